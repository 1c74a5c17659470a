"""Play the same deals under two sets of options, and measure what differs."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from math import sqrt
from typing import NamedTuple

from donimoes_docs.engine.bots.playtest import GameResult, PlaytestResults, Z, on_all_cores

# An interval needs this many games in which its figure came up, under each set of options.
FEWEST_GAMES = 10
# The kinds of figure, in the order of the report.
_KINDS = "wins", "draws", "lost", "moves", "choices", "only_one", "tallies", "rates", "means"

# Every figure is a ratio: an amount, and the count of games or chances that it is out of.
Ratio = tuple[int, int]
Pairs = Counter[tuple[Ratio, Ratio]]


class Statistic(NamedTuple):
    kind: str
    name: str


class Difference(NamedTuple):
    """A figure under the `first` options and the `second`. It is None where it never came up.

    `interval` is that of the second less the first, with 95% confidence.
    """

    figure: Statistic
    first: float | None
    second: float | None
    interval: tuple[float, float] | None

    @property
    def size(self) -> float | None:
        return None if self.first is None or self.second is None else self.second - self.first

    @property
    def is_real(self) -> bool:
        return self.interval is not None and not self.interval[0] <= 0 <= self.interval[1]


class Comparison:
    """`results` are the totals under each set of options."""

    def __init__(self) -> None:
        self.results = PlaytestResults(), PlaytestResults()
        # For each figure, how many deals gave each pair of ratios.
        self._pairs: dict[Statistic, Pairs] = defaultdict(Counter)

    def add(self, games: tuple[GameResult, GameResult]) -> None:
        for results, played in zip(self.results, games, strict=True):
            results.add(played)
        first, second = (dict(_ratios(played)) for played in games)
        for figure in first | second:
            absent = _absent(figure)
            self._pairs[figure][first.get(figure, absent), second.get(figure, absent)] += 1

    def differences(self) -> Iterator[Difference]:
        """Without the figures that were 0 in every game, though a seat's wins are always given."""
        for figure in sorted(self._pairs, key=lambda figure: _KINDS.index(figure.kind)):
            pairs = self._pairs[figure].copy()
            pairs[_absent(figure), _absent(figure)] += self.results[0].games - pairs.total()
            found = paired_difference(figure, pairs)
            if found.first or found.second or figure.kind == "wins":
                yield found


def _ratios(played: GameResult) -> Iterator[tuple[Statistic, Ratio]]:
    for seat in range(1, len(played.scores) + 1):
        yield Statistic("wins", f"wins of seat {seat}"), (int(seat in played.winners), 1)
    yield Statistic("draws", "draws"), (int(not played.winners and not played.is_lost), 1)
    yield Statistic("lost", "games lost by every seat"), (int(played.is_lost), 1)
    moves, counts = len(played.choices), played.counts
    yield Statistic("moves", "moves a game"), (moves, 1)
    yield Statistic("choices", "moves to choose from"), (sum(played.choices), moves)
    yield Statistic("only_one", "times with only one move"), (played.choices.count(1), moves)
    yield from ((Statistic("tallies", name), (total, 1)) for name, total in counts.tallies.items())
    for kind, ratios in ("rates", counts.rates), ("means", counts.means):
        yield from (
            (Statistic(kind, name), (top, bottom)) for name, (top, bottom) in ratios.items()
        )


def _absent(figure: Statistic) -> Ratio:
    """A game that does not mention a tally had none of it. Any other figure had no chance."""
    return 0, int(figure.kind == "tallies")


def paired_difference(figure: Statistic, pairs: Pairs) -> Difference:
    """Each deal is one observation, since the chances within a game are not independent.

    The error of a ratio is by the delta method. Half a deal is added in which each side is ahead
    by one, as Agresti and Min do, so that a few chance differences are not taken for real.
    """
    amounts, counts = (
        [sum(pair[side][part] * times for pair, times in pairs.items()) for side in (0, 1)]
        for part in (0, 1)
    )
    first, second = (a / count if count else None for a, count in zip(amounts, counts, strict=True))
    games = min(sum(times for pair, times in pairs.items() if pair[side][1]) for side in (0, 1))
    if first is None or second is None or games < FEWEST_GAMES:
        return Difference(figure, first, second, None)
    variance = 1 / (counts[0] * counts[1]) + sum(
        times * ((b - second * b_count) / counts[1] - (a - first * a_count) / counts[0]) ** 2
        for ((a, a_count), (b, b_count)), times in pairs.items()
    )
    size, spread = second - first, _students_t(games - 1) * sqrt(variance * games / (games - 1))
    return Difference(figure, first, second, (size - spread, size + spread))


def _students_t(freedom: int) -> float:
    """Its two-sided 95% quantile, by Fisher's expansion. From 9 on, that is right to 0.005."""
    return Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)


def play_pairs(
    first: Callable[[int], GameResult],
    second: Callable[[int], GameResult],
    games: int,
    progress: Callable[[int], None] | None = None,
) -> Comparison:
    """`first` and `second` each play a game by its number. `progress` counts pairs of games."""
    comparison = Comparison()
    on_all_cores(partial(_play_both, first, second), games, comparison.add, progress)
    return comparison


def _play_both(
    first: Callable[[int], GameResult], second: Callable[[int], GameResult], number: int
) -> tuple[GameResult, GameResult]:
    return first(number), second(number)
