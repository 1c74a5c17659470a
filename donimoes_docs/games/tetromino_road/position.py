"""Read the board of an example block, and refuse one that the rules cannot lead to."""

from collections import Counter
from collections.abc import Iterator, Sequence

from donimoes_docs.diagnostics import Fault, TextError, listing, quoted
from donimoes_docs.diagram.sections import SPACES
from donimoes_docs.engine.example import Phrase
from donimoes_docs.engine.spots import Spot, list_spots
from donimoes_docs.games.tetromino_road.bitboard import (
    EVERYWHERE,
    SIZE,
    Squares,
    are_joined,
    each,
    spots,
    square,
    squares,
)
from donimoes_docs.games.tetromino_road.board import (
    DARK,
    HIGHEST,
    LIGHT,
    PIECES,
    SIDES,
    TOKENS,
    Board,
    Laid,
)
from donimoes_docs.games.tetromino_road.rules import TO_WIN
from donimoes_docs.games.tetromino_road.shapes import fits
from donimoes_docs.games.tetromino_road.sums import broken_sums, walled_in
from donimoes_docs.tiles import Tile

_TYPED = str.maketrans(dict.fromkeys(SPACES, " ") | dict.fromkeys("–−‐‑", "-"))
_NUMBERS = "0123456789"[: HIGHEST + 1]
_TOKENS, _TETROMINOES = "dl", "DL"
_LEGEND = f"a square is `.`, a number from 0 to {HIGHEST}, `#`, `d`, `l`, `D` or `L`"
_SPACING = "put a space or a joint between squares, and a line between rows"

Joint = tuple[Spot, Spot]


class _Grid:
    """The characters of a board: what is on each square, and which squares are joined."""

    def __init__(self, lines: Sequence[Phrase]) -> None:
        self.cells: dict[Spot, Phrase] = {}
        self.joints: dict[Joint, Phrase] = {}
        texts = [line.text.translate(_TYPED) for line in lines]
        # One stray space before every line is no offset.
        margin = (len(texts[0]) - len(texts[0].lstrip(" "))) % 2 if texts else 0
        faults = []
        for down, (line, text) in enumerate(zip(lines, texts, strict=True)):
            marks = ((i, Phrase(c, line.line, i + 1)) for i, c in enumerate(text) if c != " ")
            found = (self._read(down, index - margin, mark) for index, mark in marks)
            # One slip shifts the rest of its line, so only the first is reported.
            if fault := next(filter(None, found), None):
                faults.append(fault)
            if faults and down >= 2 * SIZE:
                break
        _refuse(faults)

    def _read(self, down: int, across: int, mark: Phrase) -> Fault | None:
        spot, is_joint = Spot(down // 2, across // 2), mark.text in "|-"
        if not is_joint and mark.text not in f".#{_NUMBERS}{_TOKENS}{_TETROMINOES}":
            return mark.fault(f"{quoted(mark.text)} has no meaning on this board", _LEGEND)
        if max(down, across) > 2 * SIZE - 2 or across < 0:
            return mark.fault(f"this is off the board, which is {SIZE} × {SIZE}")
        match down % 2, across % 2, mark.text:
            case 0, 0, _ if not is_joint:
                self.cells[spot] = mark
            case 0, 1, "|":
                self.joints[spot, Spot(spot.row, spot.column + 1)] = mark
            case 1, 0, "-":
                self.joints[spot, Spot(spot.row + 1, spot.column)] = mark
            case _ if is_joint:
                lie = "side by side" if mark.text == "|" else "one above the other"
                return mark.fault(f"`{mark.text}` goes between two squares that are {lie}")
            case _:
                return mark.fault(f"`{mark.text}` is between squares", _SPACING)
        return None

    def holding(self, letters: str) -> Squares:
        return squares(spot for spot, mark in self.cells.items() if mark.text in letters)

    def first(self, some: Squares) -> Phrase:
        return self.cells[spots(some)[0]]


def read_board(lines: Sequence[Phrase], supply: Phrase | None) -> Board:
    """With no `supply` stated, it is every piece that is not on the board."""
    grid = _Grid(lines)
    _refuse([*_joint_faults(grid), *_token_faults(grid)])
    covered = grid.holding(_NUMBERS)
    dominoes = tuple(joint for joint in grid.joints if squares(joint) & covered)
    numbers = {spot: int(grid.cells[spot].text) for spot in spots(covered)}
    _refuse(list(_domino_faults(grid, dominoes, numbers)))
    laid = _tetrominoes(grid, supply)
    left = "".join(piece for piece in PIECES if all(piece != one.piece for one in laid))
    return Board(
        numbers,
        dominoes,
        covered,
        markers=grid.holding("#"),
        tokens=(grid.holding(_TOKENS[DARK]), grid.holding(_TOKENS[LIGHT])),
        tetrominoes=laid,
        paved=grid.holding(_TETROMINOES),
        supply=_read_supply(supply) if supply else left,
    )


def _refuse(faults: Sequence[Fault]) -> None:
    if faults:
        raise TextError(*sorted(faults, key=lambda fault: (fault.line, fault.column)))


def _joint_faults(grid: _Grid) -> Iterator[Fault]:
    kinds = [grid.holding(letters) for letters in (_NUMBERS, *_TETROMINOES)]
    for joint, mark in grid.joints.items():
        if all(squares(joint) & ~kind for kind in kinds):
            what = "two numbers, nor two squares of one tetromino"
            yield mark.fault(f"`{mark.text}` joins {list_spots(joint)}, which are not {what}")
    joined = Counter(spot for joint in grid.joints for spot in joint)
    for spot in spots(kinds[0]):
        mark = grid.cells[spot]
        if not joined[spot]:
            hint = "join it to its other half with `|` or `-`"
            yield mark.fault(f"the {mark.text} on {spot} is in no domino", hint)
        elif joined[spot] > 1:
            yield mark.fault(f"the {mark.text} on {spot} is in more than one domino")


def _token_faults(grid: _Grid) -> Iterator[Fault]:
    for name, letter in zip(SIDES, _TOKENS, strict=True):
        tokens = spots(grid.holding(letter))
        if len(tokens) > TOKENS:
            message = f"{name} has {TOKENS} tokens, and the board shows {len(tokens)}"
            yield grid.cells[tokens[TOKENS]].fault(message)


def _domino_faults(
    grid: _Grid, dominoes: Sequence[Joint], numbers: dict[Spot, int]
) -> Iterator[Fault]:
    seen: dict[Tile, Spot] = {}
    for one, other in dominoes:
        tile = Tile.of(numbers[one], numbers[other])
        if seen.setdefault(tile, one) != one:
            message = f"the {tile} is used twice, on {seen[tile]} and {one}, and a set has only one"
            yield grid.cells[one].fault(message)
    covered = squares(numbers)
    for broken in broken_sums(numbers, walled_in(covered)):
        yield grid.cells[broken.spot].fault(f"this position is impossible: {broken}")
    free = EVERYWHERE ^ covered
    if not are_joined(free, free):
        first = free & -free
        cut_off = next(one for one in each(free) if not are_joined(first | one, free))
        start, end = spots(first | cut_off)
        message = f"this position is impossible: the dominoes cut {start} off from {end}"
        yield grid.first(covered).fault(message, "squares without dominoes must stay in one group")


def _read_supply(supply: Phrase) -> str:
    """`I O T`, or `IOT`."""
    pieces = ""
    for word in supply.words():
        for index, letter in enumerate(word.text):
            at, piece = Phrase(letter, word.line, word.column + index), letter.upper()
            if piece not in list(PIECES):
                raise at.error(f"{quoted(letter)} is not {listing(PIECES, 'or')}")
            if piece in pieces:
                raise at.error(f"the {piece} is named twice, and there is only one")
            pieces += piece
    return "".join(sorted(pieces, key=PIECES.index))


def _tetrominoes(grid: _Grid, supply: Phrase | None) -> tuple[Laid, ...]:
    """Which pieces the `D` and `L` squares are. Joints are needed only where that is unclear."""
    for name, letter in zip(SIDES, _TETROMINOES, strict=True):
        paved = grid.holding(letter)
        if paved.bit_count() > 4 * TO_WIN:
            raise grid.first(paved).error(f"the game ends once {name} has {TO_WIN} tetrominoes")
        if paved.bit_count() % 4:
            message = f"a tetromino has four squares, and `{letter}` is on {paved.bit_count()}"
            raise grid.first(paved).error(message)
    paved = grid.holding(_TETROMINOES)
    ways = list(_cuts(grid, paved, PIECES))
    if not ways:
        message = "the `D` and `L` squares are not whole tetrominoes, each a different piece"
        hint = f"there is one each of {listing(PIECES)}; light's S is dark's Z, and its J dark's L"
        raise grid.first(paved).error(message, hint)
    if supply:
        stated = _read_supply(supply)
        for way in ways:
            if not any(laid.piece in stated for laid in way):
                return way
        twice = next(laid for laid in ways[0] if laid.piece in stated)
        where = list_spots(spots(twice.squares))
        raise supply.error(f"the {twice.piece} is in the supply, but also on {where}")
    if len({frozenset(laid.piece for laid in way) for way in ways}) > 1:
        hint = "join each piece's squares with `|` and `-`, or state the `supply`"
        raise grid.first(paved).error("these squares could be different tetrominoes", hint)
    return ways[0]


def _cuts(grid: _Grid, paved: Squares, pieces: str) -> Iterator[tuple[Laid, ...]]:
    """Each way to cut the squares into different pieces without cutting a joint."""
    if not paved:
        yield ()
        return
    first = spots(paved)[0]
    letter = grid.cells[first].text
    side = _TETROMINOES.index(letter)
    joints = [squares(joint) for joint in grid.joints]
    for piece, shape in fits(paved & grid.holding(letter), pieces, side):
        if shape & square(first) and all(joint & shape in (0, joint) for joint in joints):
            for rest in _cuts(grid, paved ^ shape, pieces.replace(piece, "")):
                yield Laid(side, piece, shape), *rest
