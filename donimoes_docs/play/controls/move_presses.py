"""The presses that make each of a game's moves: one for each of its words."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from donimoes_docs.diagram.drawing.paths import Box
from donimoes_docs.engine.game.game import AnyGame
from donimoes_docs.engine.game.moves import Move, Word
from donimoes_docs.engine.game.pieces import Shape, at_top_left, quarter_turns
from donimoes_docs.engine.game.square import Square
from donimoes_docs.play.controls.seat_view import SeatView
from donimoes_docs.tiles import Tile, TileName, read_numbers

_MOST_REORDERED = 4


class Presses(NamedTuple):
    """`words` are in the order that they are pressed, and `names` are those of their targets."""

    move: Move
    words: tuple[Word, ...]
    names: tuple[str, ...]


def presses_for(
    game: AnyGame, moves: Sequence[Move], shapes: Sequence[Shape] = ()
) -> list[Presses]:
    """`shapes` lie off the board. A move that lays one starts by pressing it, and not a word."""
    outlines = {turn: shape for shape in shapes for turn in quarter_turns(shape.squares)}
    ways = []
    for move in moves:
        is_named = not outlines or not move.squares or type(move[0]) is not str or move[0] in shapes
        shape = None if is_named else outlines.get(at_top_left(move.squares))
        for order in _orders(game, move):
            words = (shape, *order[1:]) if shape else order
            ways.append(Presses(move, words, tuple(map(name_of, words))))
    return ways


@lru_cache(4096, typed=True)
def name_of(word: Word) -> str:
    numbers = read_numbers(word) if isinstance(word, TileName) else None
    return str(Tile.of(*numbers) if numbers else word)


def boxes_of(seen: SeatView, word: Word, is_first: bool) -> list[Box]:
    """Where it can be pressed. A number is no tile, and after the first, a word is not in hand."""
    name = name_of(word)
    if isinstance(word, int) and read_numbers(name):
        return []
    in_hand = is_first or isinstance(word, Tile | TileName)
    for scene in [seen.hand] * in_hand + [seen.table]:
        if boxes := [box for each, box in scene.targets if each == name]:
            return boxes
    return []


def _orders(game: AnyGame, move: Move) -> Iterator[tuple[Word, ...]]:
    """Tiles or squares that end a move come in any order, if the game reads them so.

    The halves of a tile go to its squares in order, and the higher is placed first.
    """
    at = len(move)
    while at and isinstance(move[at - 1], Tile | Square) and type(move[at - 1]) is type(move[-1]):
        at -= 1
    head, run = move[:at], move[at:]
    if not 1 < len(run) <= _MOST_REORDERED:
        yield move
        return
    turned = game.parse(str(Move(*head, *run[::-1])))
    if isinstance(turned, Move) and turned.in_reading_order == move.in_reading_order:
        yield from ((*head, *order) for order in permutations(run))
    elif any(isinstance(word, TileName) and name_of(word) != word for word in head):
        yield move.from_other_end
    else:
        yield move
