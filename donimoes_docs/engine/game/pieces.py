"""What stands on a board besides tiles: each seat's pieces, dice, and shapes of several squares."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Self

from donimoes_docs.diagram.drawing.borders import border
from donimoes_docs.diagram.drawing.paths import Paint
from donimoes_docs.diagram.drawing.pips import face_shapes
from donimoes_docs.engine.game.square import Square
from donimoes_docs.messages import Message
from donimoes_docs.squares import is_connected, neighbours

if TYPE_CHECKING:
    from donimoes_docs.diagram.drawing.canvas import Canvas

# By seat, so that grey print tells them apart: corners, radius, and the first corner's bearing.
_OUTLINES = (48, 0.39, 0), (4, 0.5, 0), (6, 0.43, 30), (4, 0.5, 45), (5, 0.45, 0), (5, 0.45, 180)


class Shape(str):
    """A polyomino, such as `Shape("t", "###/.#.")`. In a move or a hand it is just its name."""

    rows: str

    def __new__(cls, name: str, rows: str) -> Self:
        if set(rows) - set("#./") or "#" not in rows or not is_connected(_squares_of(rows)):
            raise ValueError(f"a shape is rows of `#` and `.` that hang together, not {rows!r}")
        shape = str.__new__(cls, name)
        shape.rows = rows
        return shape

    def __getnewargs__(self) -> tuple[str, str]:  # type: ignore[override]
        return str(self), self.rows

    @property
    def squares(self) -> tuple[Square, ...]:
        return _squares_of(self.rows)

    @property
    def mirrored(self) -> "Shape":
        """As it is when turned over."""
        rows = self.rows.split("/")
        return Shape(self, "/".join(row.ljust(max(map(len, rows)), ".")[::-1] for row in rows))


@lru_cache(256)
def _squares_of(rows: str) -> tuple[Square, ...]:
    marks = ((r, c, mark) for r, row in enumerate(rows.split("/")) for c, mark in enumerate(row))
    return at_top_left(Square(row, column) for row, column, mark in marks if mark == "#")


def at_top_left(squares: Iterable[Square]) -> tuple[Square, ...]:
    """Moved as far north and west as they go, in reading order."""
    placed = sorted(squares)
    top, left = placed[0].row, min(square.column for square in placed)
    return tuple(Square(row - top, column - left) for row, column in placed)


def quarter_turns(squares: tuple[Square, ...]) -> list[tuple[Square, ...]]:
    """Each one that is different."""
    turns = [squares]
    for _ in range(3):
        turns.append(at_top_left(Square(column, -row) for row, column in turns[-1]))
    return list(dict.fromkeys(turns))


@dataclass(frozen=True)
class Piece:
    """Seat 0 is nobody's. A piece whose `kind` is a number is a die."""

    seat: int = 0
    kind: str | int = ""

    def __post_init__(self) -> None:
        if not isinstance(self.seat, int) or self.seat < 0:
            raise TypeError(f"a Piece starts with its seat, or 0 for nobody's, not {self.seat!r}")

    def __str__(self) -> str:
        """For a terminal: `@1`, `king2`, or `(5)1` for a die."""
        kind = f"({self.kind})" if isinstance(self.kind, int) else self.kind or "@"
        return f"{kind}{self.seat or ''}"

    @property
    def name(self) -> str:
        """For a screen reader."""
        kind = self.kind
        if isinstance(kind, int):
            kind = Message("die showing {face}", face=kind)
        kind = kind or Message("piece")
        if not self.seat:
            return kind
        return Message(
            "seat {seat}'s {element}", to_you="your {element}", seat=self.seat, element=kind
        )

    @property
    def colours(self) -> tuple[str, str]:
        """Its own, and that of its lettering."""
        if not self.seat:
            return "die" if isinstance(self.kind, int) else "solid", "paper"
        return f"seat-{(self.seat - 1) % len(_OUTLINES) + 1}", "paper"

    def paint(self, canvas: "Canvas", squares: Sequence[Square]) -> None:
        """Each of its `squares` is 1 wide, and they start at (0, 0)."""
        fill, ink = self.colours
        if len(squares) > 1:
            places = [(2 * column, 2 * row) for row, column in squares]
            canvas.shapes(Paint(fill, "edge", 5), [border(places, 10, 6)])
        else:
            paint_counter(canvas, self)
        if isinstance(self.kind, int):
            paint_pips(canvas, self.kind, ink, 0.5, 0.72)
            return
        high, wide = (max(each) + 1 for each in zip(*squares, strict=True))
        row, column = max(squares, key=lambda at: sum(near in squares for near in neighbours(at)))
        x, y = (wide / 2, high / 2) if len(squares) == high * wide else (column + 0.5, row + 0.5)
        text = self.kind if len(self.kind) > 1 else self.kind.upper() or str(self.seat or "")
        size = 0.3 if len(text) > 2 else 0.5 if len(squares) == 1 else 0.66
        with canvas.legible(x, y, size, is_spare=len(squares) > 1):
            canvas.text(x, y, text, size=size, colour=ink, room=0.64)


def paint_counter(canvas: "Canvas", piece: Piece) -> None:
    """A piece of one square, with nothing written on it."""
    fill, _ = piece.colours
    if isinstance(piece.kind, int):
        canvas.rect(0.14, 0.14, 0.72, 0.72, fill=fill, stroke="paper", radius=0.14)
        return
    corners, radius, bearing = (
        _OUTLINES[(piece.seat - 1) % len(_OUTLINES)] if piece.seat else (8, 0.42, 22.5)
    )
    angles = [math.radians(bearing + 360 * corner / corners) for corner in range(corners)]
    points = [(0.5 + radius * math.sin(a), 0.5 - radius * math.cos(a)) for a in angles]
    canvas.polygon(points, fill=fill, stroke="paper")


def paint_pips(canvas: "Canvas", number: int, colour: str, y: float, scale: float) -> None:
    for _, paint, shapes in face_shapes(number, 50, 100 * y, colour, scale=scale):
        canvas.shapes(paint, shapes)
