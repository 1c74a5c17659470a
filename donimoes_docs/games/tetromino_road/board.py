"""The board of Tetromino Road, and its markers, tokens and tetrominoes. Seat 1 is dark."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from donimoes_docs.gamekit import Board, Canvas, Message, Piece, Refusal, Shape, Square, in_context

SIZE, TOKENS, TO_WIN, HIGHEST = 8, 3, 4, 6
DARK, LIGHT = 1, 2
COLOURS = {DARK: in_context("side", "dark"), LIGHT: in_context("side", "light")}
PIECES = "IOTSZJL"
_DARK_SIDE_UP = "####", "##/##", "###/.#.", ".##/##.", "##./.##", ".#/.#/##", "#./#./##"
# Turning a piece over mirrors it.
SHAPES = {
    DARK: [*map(Shape, PIECES, _DARK_SIDE_UP)],
    LIGHT: [shape.mirrored for shape in map(Shape, PIECES, _DARK_SIDE_UP)],
}
EVERYWHERE = frozenset(Board(SIZE, SIZE).squares)
AROUND = {square: Board(SIZE, SIZE).neighbours(square) for square in EVERYWHERE}
_EDGE = frozenset(square for square in EVERYWHERE if len(AROUND[square]) < 4)


class Tetromino(Piece):
    def __str__(self) -> str:
        return COLOURS[self.seat][0].upper()

    @property
    def name(self) -> str:
        return Message("{side}'s {piece}", side=COLOURS[self.seat], piece=self.kind)

    @property
    def colours(self) -> tuple[str, str]:
        return ("black", "white") if self.seat == DARK else ("white", "black")


class Token(Piece):
    def __str__(self) -> str:
        return COLOURS[self.seat][0]

    @property
    def name(self) -> str:
        return Message("{side} token", side=COLOURS[self.seat])

    def paint(self, canvas: Canvas, squares: Sequence[Square]) -> None:
        fill = "black" if self.seat == DARK else "white"
        canvas.circle(0.5, 0.5, 0.32, fill=fill, stroke="edge", line_width=0.06)


class Marker(Piece):
    """In an example, the `kind` of a new one is its number in the list of causes."""

    def __str__(self) -> str:
        return "#"

    @property
    def name(self) -> str:
        return Message("road marker")

    def paint(self, canvas: Canvas, squares: Sequence[Square]) -> None:
        fill = "orange" if self.kind else "pale-orange"
        canvas.rect(0.12, 0.12, 0.76, 0.76, fill=fill, stroke="orange", line_width=0.05, radius=0.1)
        if self.kind:
            canvas.text(0.5, 0.5, str(self.kind), size=0.62, colour="paper")
        else:
            canvas.polygon([(0.5, 0.32), (0.68, 0.5), (0.5, 0.68), (0.32, 0.5)], fill="orange")


@dataclass(frozen=True)
class RoadBoard(Board[Piece]):
    """`supply` names the tetrominoes that are left."""

    columns: int = SIZE
    rows: int = SIZE
    supply: str = PIECES

    @cached_property
    def tokens(self) -> dict[Square, int]:
        """The seat of each."""
        return {at: piece.seat for at, piece in self.pieces.items() if type(piece) is Token}

    @cached_property
    def roads(self) -> frozenset[Square]:
        """Markers and tetrominoes."""
        return frozenset(self.pieces).difference(self.tokens)

    @cached_property
    def footing(self) -> frozenset[Square]:
        """The squares that a tetromino may cover: markers and tokens."""
        return frozenset(self.pieces).difference(*self.shapes)

    @cached_property
    def landings(self) -> frozenset[Square]:
        """The empty squares that touch the edge, or anything on the board."""
        return _EDGE.union(*map(AROUND.__getitem__, self.taken)) - self.taken

    def tokens_of(self, seat: int) -> set[Square]:
        return {square for square, owner in self.tokens.items() if owner == seat}

    def spare_tokens(self, seat: int) -> int:
        return TOKENS - len(self.tokens_of(seat))

    def laid_by(self, seat: int) -> int:
        return sum(self.pieces[shape[0]].seat == seat for shape in self.shapes)

    @property
    def winner(self) -> int | None:
        return next((seat for seat in COLOURS if self.laid_by(seat) >= TO_WIN), None)

    def paved(self, seat: int, shape: Shape, squares: Sequence[Square]) -> "RoadBoard":
        """With that tetromino taken from the supply, and laid there."""
        laid = self.put(Tetromino(seat, shape), *squares)
        return replace(laid, supply=self.supply.replace(shape, ""))

    def refuse_squares(self, squares: Collection[Square]) -> Refusal | None:
        """A piece that only hangs over the edge is no typo. It breaks a rule."""
        refusal = super().refuse_squares(squares)
        is_partly_on = not EVERYWHERE.isdisjoint(squares)
        return Refusal(refusal.reason) if refusal and is_partly_on else refusal
