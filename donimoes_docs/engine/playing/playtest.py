"""Play whole games between bots, on all cores, and add up what happened."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any, NamedTuple

from donimoes_docs.engine.cores import cores
from donimoes_docs.engine.game import Game, Move, Result, State, View
from donimoes_docs.engine.puzzle import Refusal

AnyGame = Game[Any, Any, Any]

BOTS = ("random", "greedy")

# The normal quantile of a two-sided 95% interval.
_Z = 1.959964
# Starting a process takes about as long as playing a few games.
_FEWEST_GAMES_FOR_A_CORE = 8


class Played(NamedTuple):
    result: Result
    moves: int


@dataclass
class Report:
    """Totals over many games. They are whole numbers, so the order of adding changes none."""

    games: int = 0
    draws: int = 0
    wins: Counter[int] = field(default_factory=Counter)
    scores: Counter[int] = field(default_factory=Counter)
    lengths: list[int] = field(default_factory=list)
    tallies: Counter[str] = field(default_factory=Counter)
    rates: dict[str, tuple[int, int]] = field(default_factory=dict)
    means: dict[str, tuple[int, int]] = field(default_factory=dict)

    def add(self, played: Played) -> None:
        result = played.result
        self.games += 1
        if len(result.winners) == 1:
            self.wins[result.winners[0]] += 1
        else:
            self.draws += 1
        self.scores.update(dict(enumerate(result.scores, 1)))
        self.lengths.append(played.moves)
        self.tallies.update(result.tallies)
        _add_pairs(self.rates, result.rates)
        _add_pairs(self.means, result.means)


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


def chances_for(seed: int, number: int = 0) -> tuple[Random, Random]:
    """The table's luck and the bots' own in one game, kept apart so that no bot moves the deal."""
    return Random(f"{seed} {number} table"), Random(f"{seed} {number} bots")


def bot_move(game: Game[State, Move, View], state: State, seat: int, bot: str, rng: Random) -> Move:
    moves = game.moves(state)
    if bot == "random":
        return rng.choice(moves)
    return game.greedy(game.view(state, seat), moves, rng)


def play_listed(game: Game[State, Move, View], state: State, move: Move, rng: Random) -> State:
    """Play a move that the game itself offered."""
    after = game.play(state, move, rng)
    if isinstance(after, Refusal):
        raise RuntimeError(f"the game offered `{move}`, then refused it: {after.reason}")
    return after


def play_game(game: AnyGame, bots: Sequence[str], seed: int, number: int) -> Played:
    """Each game has its own luck, so it does not matter which core plays it."""
    table, minds = chances_for(seed, number)
    state, moves = game.start(table), 0
    while (seat := game.to_move(state)) is not None:
        state = play_listed(game, state, bot_move(game, state, seat, bots[seat - 1], minds), table)
        moves += 1
    return Played(game.result(state), moves)


def playtest(
    game: AnyGame,
    bots: Sequence[str],
    games: int,
    seed: int,
    progress: Callable[[int], None] | None = None,
) -> Report:
    """`bots` are by seat. `progress` is told how many games are over."""
    from donimoes_docs.engine.workers import in_workers

    report = Report()
    workers = min(cores(), games // _FEWEST_GAMES_FOR_A_CORE)
    play = partial(play_game, game, bots, seed)
    with in_workers(play, range(games), workers if workers > 1 else 0) as outcomes:
        for played in outcomes:
            report.add(played)
            if progress:
                progress(report.games)
    return report
