"""A bot that makes the move which widens its lead most."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from operator import itemgetter
from random import Random
from typing import Any

from donimoes_docs.gamekit import Board, Move, Square
from donimoes_docs.games.domin.pieces import (
    ACTS,
    ELEMENTS,
    PLACED,
    PUSHES,
    WINNINGS,
    Element,
)
from donimoes_docs.games.domin.rules import GAMBLE, DominTable, banked, changes

# The neighbour through which a piece reaches squares that it does not touch.
_REACHES_THROUGH = {**PUSHES, "lightning": "metal"}
_SMALL_BOARD, _MIDDLE = Board[Element](3, 3), Square(1, 1)

# A placement without its square, such as `wild fire`.
Words = tuple[Any, ...]


def choose(view: DominTable, moves: Sequence[Move], rng: Random) -> Move:
    """A piece from the hand costs no turn, so a harmless one is used first."""
    placements = [move for move in moves if move[0] in PLACED]
    others = (move for move in moves if move[0] not in PLACED)
    gains = {move: _gain(view.board, view.seat, len(view.hands), move) for move in others}
    if not placements or any(gain >= 0 for gain in gains.values()):
        return max(gains, key=lambda move: (gains[move], move[-1] == "none"))
    _, words, square = max(_weighed(view, placements, rng), key=itemgetter(0))
    return Move(*words, square)


def _weighed(
    view: DominTable, placements: list[Move], rng: Random
) -> Iterator[tuple[float, Words, Square]]:
    """Each placement that is worth weighing, after its gain. The least exposed squares lead."""
    board, seat, seats = view.board, view.seat, len(view.hands)
    choices = [(words, *_meets(words)) for words in sorted({move[:-1] for move in placements})]
    # Where a piece meets nothing, nothing happens, so one such square stands for them all.
    settled = set()
    for square, beside in _least_exposed_first(board, rng):
        kinds = {piece.kind for piece in beside}
        for words, meets, through in choices:
            if meets.isdisjoint(kinds):
                if words in settled:
                    continue
                settled.add(words)
            if through in kinds:
                yield _gain(board, seat, seats, Move(*words, square)), words, square
            else:
                met = [piece for piece in beside if piece.kind in meets]
                yield _gain_beside(seat, seats, words, *met), words, square


def _least_exposed_first(board: Board[Element], rng: Random) -> list[tuple[Square, list[Element]]]:
    """Each empty square with the pieces beside it, by how few of its neighbours are empty."""
    squares = []
    for square in board.empty:
        around = board.neighbours(square)
        beside = list(filter(None, map(board.pieces.get, around)))
        squares.append((len(around) - len(beside) + rng.random(), square, beside))
    return [(square, beside) for _, square, beside in sorted(squares)]


@cache
def _meets(words: Words) -> tuple[set[str], str | None]:
    """The neighbours that bear on a piece's placing, and the one that it reaches through."""
    piece = str(words[-1] if words[0] == "wild" else words[0])
    if piece == "morph":
        return set(ELEMENTS), None
    through = _REACHES_THROUGH.get(piece)
    reacting = {each for each in ELEMENTS if piece in ACTS[each] or each == through}
    return reacting.union(ACTS[piece]), through


@lru_cache(2**14)
def _gain_beside(seat: int, seats: int, words: Words, *met: Element) -> float:
    """A piece that reaches only its neighbours gains the same wherever it meets the same ones."""
    pieces = dict(zip(_SMALL_BOARD.neighbours(_MIDDLE), met, strict=False))
    return _gain(replace(_SMALL_BOARD, pieces=pieces), seat, seats, Move(*words, _MIDDLE))


def _gain(board: Board[Element], seat: int, seats: int, move: Move) -> float:
    """The change in the mover's score, less the mean change in the others'."""
    gain, rival = banked(move) + (WINNINGS / 2 if move == GAMBLE else 0), -1 / (seats - 1)
    for step in changes(board, seat, move):
        if step.before:
            gain -= step.before.points * (1 if step.before.seat == seat else rival)
        if step.after:
            gain += step.after.points * (1 if step.after.seat == seat else rival)
    return gain
