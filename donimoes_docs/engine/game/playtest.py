"""Play whole games between bots, on all cores, and add up what happened."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import NamedTuple

from donimoes_docs.engine.cores import cores
from donimoes_docs.engine.game.game import AnyGame, Counts
from donimoes_docs.engine.game.match import Match
from donimoes_docs.engine.puzzle.puzzle import returned

# The normal quantile of a two-sided 95% interval.
_Z = 1.959964
# Starting a process takes about as long as playing a few games.
_FEWEST_GAMES_FOR_A_CORE = 8


class Played(NamedTuple):
    """With no winners it is a draw, unless it `is_lost` by all. Further scores are dummies'."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]
    counts: Counts
    moves: int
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
    tallies: Counter[str] = field(default_factory=Counter)
    rates: dict[str, tuple[int, int]] = field(default_factory=dict)
    means: dict[str, tuple[int, int]] = field(default_factory=dict)

    def add(self, played: Played) -> None:
        counts = played.counts
        self.games += 1
        self.wins.update(played.winners)
        self.draws += not (played.winners or played.is_lost)
        self.lost += played.is_lost
        self.scores.update(dict(enumerate(played.scores, 1)))
        self.lengths.append(played.moves)
        self.tallies.update(counts.tallies)
        _add_pairs(self.rates, counts.rates)
        _add_pairs(self.means, counts.means)


def _add_pairs(totals: dict[str, tuple[int, int]], more: Mapping[str, tuple[int, int]]) -> None:
    for name, (amount, count) in more.items():
        amount_so_far, count_so_far = totals.get(name, (0, 0))
        totals[name] = amount_so_far + amount, count_so_far + count


def wilson_interval(hits: int, chances: int) -> tuple[float, float]:
    """Where the true rate lies, with 95% confidence. It stays honest near 0 and 1."""
    middle = hits + _Z**2 / 2
    spread = _Z * math.sqrt(hits * (chances - hits) / chances + _Z**2 / 4)
    whole = chances + _Z**2
    return max(0.0, (middle - spread) / whole), min(1.0, (middle + spread) / whole)


def nth_game(game: AnyGame, bots: Sequence[str], seed: int, number: int) -> Match:
    """Each game has its own luck, so it does not matter which core plays it. Raises Breach."""
    match, rng = Match.begin(game, f"{seed} {number}"), Random(f"{seed} {number} bots")
    try:
        while not match.is_over:
            match = match.playing(match.choice(bots, rng))
            match = match.onward()
    except Exception:
        with match.watching():
            raise
    return match


def play_game(game: AnyGame, bots: Sequence[str], seed: int, number: int) -> Played:
    match = nth_game(game, bots, seed, number)
    winners = () if match.is_drawn else tuple(match.winners)
    moves = sum(len(hand.moves) for hand in match.hands)
    counts = returned("counts", game.counts(match.earlier), Counts)
    return Played(match.totals, winners, counts, moves, is_lost=not match.winners)


def _play_made(make: Callable[[], AnyGame], bots: Sequence[str], seed: int, number: int) -> Played:
    return play_game(make(), bots, seed, number)


def playtest(
    game: AnyGame,
    bots: Sequence[str],
    games: int,
    seed: int,
    progress: Callable[[int], None] | None = None,
    make: Callable[[], AnyGame] | None = None,
) -> PlaytestResults:
    """`bots` are by seat. `progress` is told how many games are over.

    `make` gives the game again, for a process that could not import its class.
    """
    from donimoes_docs.engine.workers import WorkerError, in_workers

    report = PlaytestResults()
    workers = min(cores(), games // _FEWEST_GAMES_FOR_A_CORE)
    play = partial(_play_made, make, bots, seed) if make else partial(play_game, game, bots, seed)
    shared = in_workers(play, range(games), workers)
    try:
        with shared if workers > 1 else nullcontext(map(play, range(games))) as outcomes:
            for played in outcomes:
                report.add(played)
                if progress:
                    progress(report.games)
    except WorkerError:
        play(report.games)  # the seed repeats a game's own fault here, with the hand that shows it
        raise
    return report
