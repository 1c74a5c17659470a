"""A bot that takes whichever move most widens its lead."""

from collections.abc import Iterator, Sequence
from random import Random

from donimoes_docs.engine.game.moves import Move, Word
from donimoes_docs.engine.game.square import neighbours
from donimoes_docs.games.domin import rules
from donimoes_docs.games.domin.board import Board
from donimoes_docs.games.domin.pieces import ACTS, ELEMENTS, PLACED, POINTS, PUSHES, WINNINGS
from donimoes_docs.games.domin.rules import GAMBLE, DominTable, Rules

_ANY = frozenset(ELEMENTS)
# What each normal element acts on or pushes, and what reacts to it.
_MEETS: dict[Word, frozenset[str]] = {
    one: frozenset(
        other for other in ELEMENTS if other in (*ACTS[one], PUSHES.get(one)) or one in ACTS[other]
    )
    for one in POINTS
}


def greedy(game: Rules, view: DominTable, moves: Sequence[Move], rng: Random) -> Move:
    """A piece used from the hand costs no turn and draws another, so it goes first if harmless."""
    free = [(_gain(view, move), move) for move in moves if move[0] not in PLACED]
    if harmless := [pair for pair in free if pair[0] >= 0]:
        return max(harmless, key=lambda pair: (pair[0], pair[1][-1] == "none"))[1]
    placements = _distinct(view.board, [move for move in moves if move[0] in PLACED], rng)
    options = [(_gain(view, move), move) for move in placements] or free
    return max(options, key=lambda pair: pair[0])[1]


def _distinct(board: Board, placements: list[Move], rng: Random) -> Iterator[Move]:
    """The placements worth weighing, with the least exposed squares first."""
    squares = []
    for square in board.empty_squares:
        around = neighbours(square, board.rows, board.columns)
        beside = [board.pieces[near].element for near in around if near in board.pieces]
        # From how many squares a piece there could be attacked.
        squares.append((len(around) - len(beside) + rng.random(), square, beside))
    kinds = sorted({move[:-1] for move in placements})
    meets = [(kind, _MEETS.get(kind[0] if kind[0] != "wild" else kind[1], _ANY)) for kind in kinds]
    # Where a piece meets nothing, nothing happens, so one such square stands for them all.
    settled = set()
    for _, square, beside in sorted(squares):
        for kind, others in meets:
            if others.isdisjoint(beside):
                if kind in settled:
                    continue
                settled.add(kind)
            yield Move(*kind, square)


def _gain(table: DominTable, move: Move) -> float:
    """The change in the mover's score, less the mean change in the others'."""
    gain = 0.0 if move[0] in PLACED else rules.banked(move) + WINNINGS / 2 * (move == GAMBLE)
    seat, rival = table.seat, -1 / (len(table.hands) - 1)
    for _, _, before, after, _, _ in rules.changes(table, move):
        if before:
            gain -= POINTS.get(before.element, 0) * (1 if before.owner == seat else rival)
        if after:
            gain += POINTS.get(after.element, 0) * (1 if after.owner == seat else rival)
    return gain
