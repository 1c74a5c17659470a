"""A board of squares. Each may hold half a tile, and a piece on top of that."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import filterfalse
from typing import Any, Generic, NamedTuple, NoReturn, Self, TypeVar

from donimoes_docs.engine.game.moves import Move, Word
from donimoes_docs.engine.game.pieces import Piece, Shape, quarter_turns
from donimoes_docs.engine.game.square import MOST_COLUMNS, Square, rectangle
from donimoes_docs.engine.game.table import FACE_DOWN, HasSecrets, Table
from donimoes_docs.engine.refusal import Refusal, Typo
from donimoes_docs.messages import Message
from donimoes_docs.squares import groups
from donimoes_docs.tiles import Tile, read_numbers, tile_name

Value = TypeVar("Value")
AnyPiece = TypeVar("AnyPiece", bound=Piece)

# North, east, south and west, and then the diagonals.
_STEPS = (-1, 0), (0, 1), (1, 0), (0, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)
# An endless board shows room for a tile on every side.
_MARGIN = 2
_FIRST_PAIRS = (Square(0, 0), Square(0, 1)), (Square(0, 0), Square(1, 0))


class ImpossibleError(ValueError):
    """What no board allows. For a move that a game does not list, this is the reason."""


class _BySquare(dict[Square, Value]):
    """A board's own dict, which an author cannot change by mistake."""

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("a board never changes: `put`, `remove` and `lay` each give a new one")

    __setitem__ = __delitem__ = __ior__ = pop = popitem = clear = update = setdefault = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return _BySquare, (dict(self),)


class LaidTile(NamedTuple):
    """Its `squares` are in reading order, and its `numbers` are theirs."""

    squares: tuple[Square, Square]
    numbers: tuple[int, int]
    is_face_down: bool = False

    @property
    def tile(self) -> Tile:
        return FACE_DOWN if self.numbers == FACE_DOWN else Tile.of(*self.numbers)


@dataclass(frozen=True)
class Board(HasSecrets, Generic[AnyPiece]):
    """With no size it is endless. It never changes: each method that would gives a new one.

    `numbers` are those that are face up. `shapes` are the squares of each piece that has several.
    """

    columns: int = 0
    rows: int = 0
    tiles: tuple[LaidTile, ...] = field(default=(), kw_only=True)
    numbers: Mapping[Square, int] = field(default=_BySquare(), kw_only=True, compare=False)
    pieces: Mapping[Square, AnyPiece] = field(default=_BySquare(), kw_only=True)
    shapes: tuple[tuple[Square, ...], ...] = field(default=(), kw_only=True)

    def __post_init__(self) -> None:
        is_sized = 0 < self.columns <= MOST_COLUMNS and 0 < self.rows <= MOST_COLUMNS
        if not is_sized and (self.columns or self.rows):
            raise ValueError(f"a board has 1 to {MOST_COLUMNS} columns, and 1 to as many rows")

    # Its squares

    def __contains__(self, square: Square | str) -> bool:
        row, column = _square(square)
        return not self.rows or (0 <= row < self.rows and 0 <= column < self.columns)

    @cached_property
    def extent(self) -> tuple[range, range]:
        """The rows and the columns. Of an endless board, those in use and a margin."""
        if self.rows:
            return range(self.rows), range(self.columns)
        rows, columns = zip(*self.taken or _FIRST_PAIRS[0], strict=True)
        return (
            range(min(rows) - _MARGIN, max(rows) + _MARGIN + 1),
            range(min(columns) - _MARGIN, max(columns) + _MARGIN + 1),
        )

    @property
    def squares(self) -> tuple[Square, ...]:
        return rectangle(*self.extent)

    @cached_property
    def taken(self) -> frozenset[Square]:
        """The squares with a tile or a piece."""
        return frozenset(self.pieces).union(*[laid.squares for laid in self.tiles])

    @property
    def empty(self) -> list[Square]:
        return list(filterfalse(self.taken.__contains__, self.squares))

    def neighbours(self, square: Square | str, diagonal: bool = False) -> tuple[Square, ...]:
        return _neighbours(square, self.rows, self.columns, diagonal)

    def rays(self, square: Square | str, diagonal: bool = False) -> list[tuple[Square, ...]]:
        """Each straight line from the square to the edge, without the square itself."""
        (rows, columns), rays = self.extent, []
        for near in self.neighbours(square, diagonal):
            line = [_square(square), near]
            while (further := line[-2].beyond(line[-1])).row in rows and further.column in columns:
                line.append(further)
            rays.append(tuple(line[1:]))
        return rays

    def groups(self, squares: Iterable[Square], diagonal: bool = False) -> list[list[Square]]:
        """Those squares, parted into the groups that hang together."""
        return sorted(map(sorted, groups(squares, lambda at: self.neighbours(at, diagonal))))

    def refuse_squares(self, squares: Collection[Square]) -> Refusal | None:
        """A square that is off the board is a slip of the pen, and breaks no rule."""
        for square in squares:
            if square not in self:
                reason = Message(
                    "{square} is off the board, which runs from a1 to {last}",
                    square=square,
                    last=self.squares[-1],
                )
                return Typo(reason)
        return None

    # Tiles

    def tile_at(self, square: Square | str) -> LaidTile | None:
        at = _square(square)
        return next((laid for laid in self.tiles if at in laid.squares), None)

    def placements(self, tiles: Iterable[Tile]) -> list[Move]:
        """Each way to lay one on empty squares. On an endless board it must touch something."""
        turnings = [numbers for low, high in tiles for numbers in ((low, high), (high, low))]
        names = dict.fromkeys(tile_name(*numbers) for numbers in turnings if numbers != FACE_DOWN)
        return [_move(name, *pair) for pair in self._empty_pairs() for name in names]

    def _empty_pairs(self) -> Iterable[tuple[Square, ...]]:
        if self.rows:
            return self.fits(_DOMINO)
        if not self.taken:
            return _FIRST_PAIRS
        taken, around = self.taken, self.neighbours
        beside = {near for square in taken for near in around(square)} - taken
        pairs = ((one, other) for one in beside for other in around(one) if other not in taken)
        return sorted({(min(pair), max(pair)) for pair in pairs})

    def contacts(self, tile: Word, one: Word, other: Word) -> list[tuple[int, int]]:
        """If it were laid there: each of its numbers, with each number that it would touch."""
        halves, numbers = _numbers(tile), self.numbers
        around = _around_pair(one, other)
        return [(halves[half], numbers[near]) for half, near in around if near in numbers]

    def lay(self, tile: Word, one: Word, other: Word, *, face_down: bool = False) -> Self:
        """The first number goes on square `one`. That of a Tile is its higher."""
        (first, second), numbers = self._on_board(one, other), _numbers(tile)
        if second not in self.neighbours(first):
            reason = Message("{one} and {other} are not side by side", one=first, other=second)
            raise ImpossibleError(reason)
        _refuse_taken((first, second), self.taken)
        if second < first:
            first, second, numbers = second, first, (numbers[1], numbers[0])
        return self._with_tile(LaidTile((first, second), numbers, face_down))

    def lift(self, square: Word) -> Self:
        """Without the tile that covers that square."""
        gone = self._tile_on(square)
        numbers = {at: number for at, number in self.numbers.items() if at not in gone.squares}
        tiles = tuple(laid for laid in self.tiles if laid is not gone)
        return replace(self, tiles=tiles, numbers=_BySquare(numbers))

    def flip(self, square: Word) -> Self:
        """With the tile that covers that square turned over."""
        laid = self._tile_on(square)
        return self.lift(square)._with_tile(laid._replace(is_face_down=not laid.is_face_down))

    def concealed(self) -> Self:
        if not any(laid.is_face_down for laid in self.tiles):
            return self
        hidden = (t._replace(numbers=FACE_DOWN) if t.is_face_down else t for t in self.tiles)
        return replace(self, tiles=tuple(hidden))

    def _tile_on(self, square: Word) -> LaidTile:
        if not (laid := self.tile_at(_square(square))):
            raise ImpossibleError(Message("there is no tile on {square}", square=square))
        return laid

    def _with_tile(self, laid: LaidTile) -> Self:
        is_hidden = laid.is_face_down or laid.numbers == FACE_DOWN
        shown = {} if is_hidden else dict(zip(laid.squares, laid.numbers, strict=True))
        tiles = tuple(sorted((*self.tiles, laid)))
        return replace(self, tiles=tiles, numbers=_BySquare({**self.numbers, **shown}))

    # Pieces

    def squares_of(self, seat: int, kind: str | int | None = None) -> list[Square]:
        """Where that seat's pieces are, or those of one kind."""
        pieces = self.pieces.items()
        return sorted(at for at, p in pieces if p.seat == seat and kind in (None, p.kind))

    def fits(
        self, shape: Shape, within: Iterable[Square] | None = None, *, turn_over: bool = False
    ) -> list[tuple[Square, ...]]:
        """Each way to lay the shape on empty squares, or `within` those, in any quarter turn."""
        sides = (shape.squares, shape.mirrored.squares) if turn_over else (shape.squares,)
        room = frozenset(self.empty if within is None else within)
        return [way for way, squares in _ways_to_lie(sides, *self.extent) if squares <= room]

    def put(self, piece: AnyPiece, *squares: Word) -> Self:
        """One piece, over all those squares. It takes the place of any that was there."""
        if not isinstance(piece, Piece) or not squares:
            raise TypeError("`put` takes a Piece and its squares, as in `put(Piece(1), 'a1')`")
        covered = tuple(sorted(self._on_board(*squares)))
        return self._with_pieces(covered, dict.fromkeys(covered, piece))

    def remove(self, *squares: Word) -> Self:
        """Without any piece that is on those squares."""
        return self._with_pieces(self._on_board(*squares), {})

    def move(self, start: Word, end: Word) -> Self:
        """The piece takes the place of any that is on `end`."""
        (row, column), (to_row, to_column) = source, _ = self._on_board(start, end)
        if source not in self.pieces:
            raise ImpossibleError(Message("there is no piece on {square}", square=source))
        shape = next((shape for shape in self.shapes if source in shape), [source])
        moved = [Square(r + to_row - row, c + to_column - column) for r, c in shape]
        return self.remove(source).put(self.pieces[source], *moved)

    def _with_pieces(self, cleared: Collection[Square], added: dict[Square, AnyPiece]) -> Self:
        broken = [shape for shape in self.shapes if any(at in shape for at in cleared)]
        pieces = _BySquare(self.pieces)
        for square in set(cleared).union(*broken):
            dict.pop(pieces, square, None)
        dict.update(pieces, added)
        shapes = [shape for shape in self.shapes if shape not in broken]
        shapes += [tuple(added)] if len(added) > 1 else []
        return replace(self, pieces=pieces, shapes=tuple(sorted(shapes)))

    def _on_board(self, *words: Word) -> list[Square]:
        squares = [*map(_square, words)]
        if refusal := self.refuse_squares(squares):
            raise ImpossibleError(refusal.reason)
        return squares


_DOMINO = Shape("domino", "##")
# A playtest lists the same few thousand placements over and over.
_move = lru_cache(2**15)(Move)


def boards_of(table: Table[Any]) -> Iterator[Board[Any]]:
    """Each field that is a board, and each board of a field that has one for every seat."""
    for value in vars(table).values():
        parts = value if type(value) is tuple else [value]
        yield from (part for part in parts if isinstance(part, Board))


def off_the_board(table: Table[Any], move: Move) -> Refusal | None:
    """Why not, if the table has boards and the move's squares are on none of them."""
    refusals = [board.refuse_squares(move.squares) for board in boards_of(table)]
    return refusals[0] if refusals and all(refusals) else None


def _square(word: object) -> Square:
    if isinstance(word, Square):
        return word
    if isinstance(word, str):
        return Square.named(word)
    raise TypeError(f"{word!r} is not a Square, or the name of one")


@lru_cache(4096)
def _around_pair(one: Word, other: Word) -> list[tuple[int, Square]]:
    """The squares that touch a tile, each with the half that it touches."""
    squares = _square(one), _square(other)
    around = ((n, near) for n in (0, 1) for near in _neighbours(squares[n], 0, 0, False))
    return [(half, near) for half, near in around if near not in squares]


@lru_cache(1024)
def _numbers(tile: Word) -> tuple[int, int]:
    if isinstance(tile, Tile):
        return tile.high, tile.low
    if isinstance(tile, str) and (numbers := read_numbers(tile)):
        return numbers
    raise TypeError(f"{tile!r} is not a Tile, or the name of one")


def _refuse_taken(squares: Iterable[Square], taken: Collection[Square]) -> None:
    for square in squares:
        if square in taken:
            raise ImpossibleError(Message("{square} is not empty", square=square))


@lru_cache(2**14)
def _neighbours(
    square: Square | str, rows: int, columns: int, diagonal: bool
) -> tuple[Square, ...]:
    row, column = _square(square)
    around = [Square(row + down, column + across) for down, across in _STEPS[: 4 + 4 * diagonal]]
    return tuple(at for at in around if not rows or (0 <= at[0] < rows and 0 <= at[1] < columns))


@lru_cache(128)
def _ways_to_lie(
    sides: tuple[tuple[Square, ...], ...], rows: range, columns: range
) -> list[tuple[tuple[Square, ...], frozenset[Square]]]:
    squares = rectangle(rows, columns)
    ways = {
        tuple(Square(top + row, left + column) for row, column in turned)
        for side in sides
        for turned in quarter_turns(side)
        for top, left in squares
    }
    return [(way, frozenset(way)) for way in sorted(filter(set(squares).issuperset, ways))]
