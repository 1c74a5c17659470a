"""Play whole games between bots, on all cores, and add up what happened."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import NamedTuple, TypeVar

from donimoes_docs.engine.bots.choice import bot_move
from donimoes_docs.engine.game.game import AnyGame, Counts
from donimoes_docs.engine.game.match import Match
from donimoes_docs.engine.puzzle.puzzle import returned
from donimoes_docs.engine.workers import cores

# The normal quantile of a two-sided 95% interval.
Z = 1.959964
# Starting a process takes about as long as playing a few games.
_FEWEST_GAMES_FOR_A_CORE = 8

Outcome = TypeVar("Outcome")


class GameResult(NamedTuple):
    """With no winners it is a draw, unless it `is_lost` by all. Further scores are dummies'.

    `choices` has, for each move, how many there were to choose from.
    """

    scores: tuple[int, ...]
    winners: tuple[int, ...]
    counts: Counts
    choices: tuple[int, ...]
    is_lost: bool = False


@dataclass
class PlaytestResults:
    """Totals over many games. They are whole numbers, so the order of adding changes none."""

    games: int = 0
    draws: int = 0
    lost: int = 0
    wins: Counter[int] = field(default_factory=Counter)
    scores: Counter[int] = field(default_factory=Counter)
    lengths: list[int] = field(default_factory=list)
    # How many times there were so many moves to choose from.
    choices: Counter[int] = field(default_factory=Counter)
    tallies: Counter[str] = field(default_factory=Counter)
    rates: dict[str, tuple[int, int]] = field(default_factory=dict)
    means: dict[str, tuple[int, int]] = field(default_factory=dict)

    def add(self, played: GameResult) -> None:
        counts = played.counts
        self.games += 1
        self.wins.update(played.winners)
        self.draws += not (played.winners or played.is_lost)
        self.lost += played.is_lost
        self.scores.update(dict(enumerate(played.scores, 1)))
        self.lengths.append(len(played.choices))
        self.choices.update(played.choices)
        self.tallies.update(counts.tallies)
        _add_pairs(self.rates, counts.rates)
        _add_pairs(self.means, counts.means)


def _add_pairs(totals: dict[str, tuple[int, int]], more: Mapping[str, tuple[int, int]]) -> None:
    for name, (amount, count) in more.items():
        amount_so_far, count_so_far = totals.get(name, (0, 0))
        totals[name] = amount_so_far + amount, count_so_far + count


def wilson_interval(hits: int, chances: int) -> tuple[float, float]:
    """Where the true rate lies, with 95% confidence. It stays honest near 0 and 1."""
    middle = hits + Z**2 / 2
    spread = Z * math.sqrt(hits * (chances - hits) / chances + Z**2 / 4)
    whole = chances + Z**2
    return max(0.0, (middle - spread) / whole), min(1.0, (middle + spread) / whole)


def nth_game(
    game: AnyGame, bots: Sequence[str], seed: int, number: int
) -> tuple[Match, tuple[int, ...]]:
    """The game as it ended, and how many moves there were to choose from each time.

    Each game has its own luck, so it does not matter which core plays it. Raises Breach.
    """
    match, rng = Match.begin(game, f"{seed} {number}"), Random(f"{seed} {number} bots")
    choices = []
    try:
        while not match.is_over:
            moves = match.legal_moves()
            choices.append(len(moves))
            match = match.playing(bot_move(match, bots[match.table.seat - 1], rng, moves))
            match = match.onward()
    except Exception:
        with match.watching():
            raise
    return match, tuple(choices)


def play_game(game: AnyGame, bots: Sequence[str], seed: int, number: int) -> GameResult:
    match, choices = nth_game(game, bots, seed, number)
    winners = () if match.is_drawn else tuple(match.winners)
    counts = returned("counts", game.counts(match.earlier), Counts)
    return GameResult(match.totals, winners, counts, choices, is_lost=not match.winners)


def play_made(
    make: Callable[[], AnyGame], bots: Sequence[str], seed: int, number: int
) -> GameResult:
    """`make` gives the game again, for a process that could not import its class."""
    return play_game(make(), bots, seed, number)


def playtest(
    game: AnyGame,
    bots: Sequence[str],
    games: int,
    seed: int,
    progress: Callable[[int], None] | None = None,
    make: Callable[[], AnyGame] | None = None,
) -> PlaytestResults:
    """`bots` are by seat. `progress` is told how many games are over."""
    results = PlaytestResults()
    play = partial(play_made, make, bots, seed) if make else partial(play_game, game, bots, seed)
    on_all_cores(play, games, results.add, progress)
    return results


def on_all_cores(
    play: Callable[[int], Outcome],
    games: int,
    add: Callable[[Outcome], None],
    progress: Callable[[int], None] | None,
) -> None:
    """`play` each game by its number, and `add` what came of it, in order."""
    from donimoes_docs.engine.workers import WorkerError, in_workers

    workers, done = min(cores(), games // _FEWEST_GAMES_FOR_A_CORE), 0
    shared = in_workers(play, range(games), workers)
    try:
        with shared if workers > 1 else nullcontext(map(play, range(games))) as outcomes:
            for done, outcome in enumerate(outcomes, 1):
                add(outcome)
                if progress:
                    progress(done)
    except WorkerError:
        play(done)  # the seed repeats a game's own fault here, with the hand that shows it
        raise
