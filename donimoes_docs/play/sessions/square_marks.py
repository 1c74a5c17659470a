"""Pencil marks on empty squares, as a reader types them and as they are drawn.

`r1c1-r1c2` says that two squares share a tile, `r1c1/r1c2` that they do not, and the same again
rubs it out. `r1c1=4 5` gives the numbers that a square may show, and `r1c1=` rubs them out.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from donimoes_docs.diagram.drawing.pieces import Look, Piece
from donimoes_docs.diagram.model import Square
from donimoes_docs.engine.puzzle.layout import Domino, Layout
from donimoes_docs.engine.puzzle.pencil_marks import PencilMarks
from donimoes_docs.engine.puzzle.tile_tray import TrayBoard
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message
from donimoes_docs.tiles import HIGHEST_NUMBER

SQUARE = r"(r[0-9]{1,3}c[0-9]{1,3})"
_PAIR = re.compile(rf"{SQUARE}\s*([-–/])\s*{SQUARE}")
_NUMBERS = re.compile(rf"{SQUARE}\s*=([0-9 ]{{0,60}})")
# Where a square has both a condition and numbers, they move down, clear of a ring round the square.
_BADGE_DROP, _NOTE_DROP = 0.16, 0.11


def with_mark(marks: PencilMarks, step: str, board: TrayBoard) -> PencilMarks | Refusal | None:
    """None if the step is no pencil mark."""
    pair, numbers = _PAIR.fullmatch(step), _NUMBERS.fullmatch(step)
    names = pair.group(1, 3) if pair else [numbers[1]] if numbers else []
    squares = [board.bounds.square(name) for name in names]
    for name, square in zip(names, squares, strict=True):
        if square not in board.squares:
            return Refusal(Message("the board has no square {square}", square=name))
    if numbers:
        shown = frozenset(map(int, numbers[2].split()))
        if max(shown, default=0) > HIGHEST_NUMBER:
            return Refusal(Message("put a space between a square's numbers, as in `r1c1=4 5`"))
        others = {each for each in marks.numbers if each[0] != squares[0]}
        return marks._replace(
            numbers=frozenset(others | {(squares[0], shown)} if shown else others)
        )
    if not pair:
        return None
    domino = Domino.over(*squares, numbers=(0, 0))
    if isinstance(domino, Refusal):
        return domino
    ends = {domino.squares}
    if pair[2] == "/":
        return marks._replace(linked=marks.linked - ends, parted=marks.parted ^ ends)
    return marks._replace(linked=marks.linked ^ ends, parted=marks.parted - ends)


def typed(marks: PencilMarks, board: TrayBoard) -> Iterator[str]:
    """The steps that make these marks."""
    for sign, pairs in ("-", marks.linked), ("/", marks.parted):
        yield from (sign.join(map(board.name, pair)) for pair in sorted(pairs))
    for square, numbers in sorted(marks.numbers):
        yield f"{board.name(square)}={' '.join(map(str, sorted(numbers)))}"


def true_of(answer: Layout, marks: PencilMarks) -> PencilMarks:
    """Without those that the answer belies."""
    tiles = {domino.squares for domino in answer.dominoes}
    numbers = frozenset(each for each in marks.numbers if answer.numbers[each[0]] in each[1])
    return marks._replace(linked=marks.linked & tiles, parted=marks.parted - tiles, numbers=numbers)


def pencilled(
    pieces: Iterable[Piece], marks: PencilMarks, layout: Layout, board: TrayBoard
) -> list[Piece]:
    """The pieces, with the marks on those squares that are still empty.

    A number that has left the tray is left out, and a region's condition makes way for numbers.
    """
    in_tray = frozenset(number for tile in board.tray(layout) for number in tile)
    noted: dict[Square, frozenset[int]] = {}
    for (x, y), numbers in sorted(marks.numbers):
        if (x, y) not in layout.numbers:
            noted[x, -y] = noted.get((x, -y), in_tray) & numbers
    drawn, badged = [], set()
    for piece in pieces:
        look, left, top = piece
        if look.kind == "badge" and (left, top) in noted:
            badged.add((left, top))
            drawn.append(Piece(look._replace(is_small=True), left, top + _BADGE_DROP))
        else:
            drawn.append(piece)
    for (column, line), numbers in noted.items():
        note = Look("note", tuple(sorted(numbers)))
        drawn.append(Piece(note, column, line + _NOTE_DROP * ((column, line) in badged)))
    for pair in sorted(marks.linked | marks.parted):
        (x1, y1), (x2, _) = pair
        if not layout.numbers.keys().isdisjoint(pair):
            continue
        if pair in marks.linked:
            drawn.append(Piece(Look("link", upright=x1 == x2), x1, -y1))
        else:
            drawn.append(bar_between(*pair))
    return drawn


@lru_cache(256)
def bar_between(first: Square, second: Square) -> Piece:
    (x1, y1), (x2, y2) = first, second
    return Piece(Look("bar", upright=y1 == y2), (x1 + x2) / 2, -(y1 + y2) / 2)
