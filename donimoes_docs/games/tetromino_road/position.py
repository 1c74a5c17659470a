"""Read the board of an example block, and refuse one that the rules cannot lead to."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from donimoes_docs.diagnostics import Fault, TextError, quoted
from donimoes_docs.diagram.text.sections import TO_PLAIN
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.gamekit import Square, listing
from donimoes_docs.games.tetromino_road.board import (
    COLOURS,
    DARK,
    EVERYWHERE,
    LIGHT,
    PIECES,
    SHAPES,
    SIZE,
    TO_WIN,
    TOKENS,
    Marker,
    RoadBoard,
    Token,
)
from donimoes_docs.games.tetromino_road.roads import broken_sums, first_parted

_DIGITS = "0123456"
_SMALL_PIECES = {"#": Marker(), "d": Token(DARK), "l": Token(LIGHT)}
_PAVING = {"D": DARK, "L": LIGHT}
_LEGEND = "a square is `.`, a number from 0 to 6, `#`, `d`, `l`, `D` or `L`"
_SPACING = "put a space or a joint between squares, and a line between rows"


def read_boards(lines: Sequence[Phrase], supply: Phrase | None) -> list[RoadBoard]:
    """One board, or several if its tetrominoes touch and could be different pieces."""
    grid, board = _Grid(lines), RoadBoard()
    _refuse([*_joint_faults(grid), *_count_faults(grid)])
    for one, other in grid.joints:
        if (halves := grid.cells[one].text + grid.cells[other].text).isdigit():
            board = board.lay(halves, one, other)
    _refuse(_domino_faults(grid, board))
    for square in grid.holding(_SMALL_PIECES):
        board = board.put(_SMALL_PIECES[grid.cells[square].text], square)
    paved = grid.holding(_PAVING)
    if not (ways := list(_pavings(grid, board, paved))):
        message = "the `D` and `L` squares are not whole tetrominoes, each a different piece"
        hint = f"there is one each of {listing(PIECES)}; light's S is dark's Z, and its J dark's L"
        raise grid.cells[paved[0]].error(message, hint)
    if not supply:
        return list({way.supply: way for way in ways}.values())
    stated = _read_supply(supply)
    for way in ways:
        if set(stated) <= set(way.supply):
            return [replace(way, supply=stated)]
    kinds = {str(ways[0].pieces[shape[0]].kind): shape for shape in ways[0].shapes}
    twice = next(kind for kind in kinds if kind in stated)
    raise supply.error(f"the {twice} is in the supply, but also on {listing(kinds[twice])}")


class _Grid:
    """The character on each square, and between the squares that are joined."""

    def __init__(self, lines: Sequence[Phrase]) -> None:
        self.cells: dict[Square, Phrase] = {}
        self.joints: dict[tuple[Square, Square], Phrase] = {}
        texts = [line.text.translate(TO_PLAIN) for line in lines]
        # One stray space before every line is no offset.
        margin = (len(texts[0]) - len(texts[0].lstrip(" "))) % 2 if texts else 0
        if texts and all(text.startswith("  ") for text in texts if text):
            hint = "start it under the keys, and write `.` for each empty square on its left"
            raise lines[0].error("the board is indented, so it is not clear where a1 is", hint)
        faults = []
        for down, (line, text) in enumerate(zip(lines, texts, strict=True)):
            marks = (
                (i, Phrase(c, line.line, line.column + i)) for i, c in enumerate(text) if c != " "
            )
            found = (self._read(down, index - margin, mark) for index, mark in marks)
            # One slip shifts the rest of its line, so only the first is reported.
            if fault := next(filter(None, found), None):
                faults.append(fault)
            if faults and down >= 2 * SIZE:
                break
        _refuse(faults)

    def _read(self, down: int, across: int, mark: Phrase) -> Fault | None:
        square, is_joint = Square(down // 2, across // 2), mark.text in "|-"
        if not is_joint and mark.text not in f".#dlDL{_DIGITS}":
            return mark.fault(f"{quoted(mark.text)} has no meaning on this board", _LEGEND)
        if max(down, across) > 2 * SIZE - 2 or across < 0:
            return mark.fault(f"this is off the board, which is {SIZE} × {SIZE}")
        match down % 2, across % 2, mark.text:
            case 0, 0, _ if not is_joint:
                self.cells[square] = mark
            case 0, 1, "|":
                self.joints[square, Square(square.row, square.column + 1)] = mark
            case 1, 0, "-":
                self.joints[square, Square(square.row + 1, square.column)] = mark
            case _ if is_joint:
                lie = "side by side" if mark.text == "|" else "one above the other"
                return mark.fault(f"`{mark.text}` goes between two squares that are {lie}")
            case _:
                return mark.fault(f"`{mark.text}` is between squares", _SPACING)
        return None

    def holding(self, letters: Iterable[str]) -> list[Square]:
        return [square for square, mark in self.cells.items() if mark.text in letters]


def _refuse(faults: Iterable[Fault]) -> None:
    if in_order := sorted(faults, key=lambda fault: (fault.line, fault.column)):
        raise TextError(*in_order)


def _joint_faults(grid: _Grid) -> Iterator[Fault]:
    kinds = [set(grid.holding(letters)) for letters in (_DIGITS, *_PAVING)]
    for joint, mark in grid.joints.items():
        if not any(kind.issuperset(joint) for kind in kinds):
            what = "two numbers, nor two squares of one tetromino"
            yield mark.fault(f"`{mark.text}` joins {listing(joint)}, which are not {what}")
    joined = Counter(square for joint in grid.joints for square in joint)
    for square in kinds[0]:
        mark = grid.cells[square]
        if not joined[square]:
            hint = "join it to its other half with `|` or `-`"
            yield mark.fault(f"the {mark.text} on {square} is in no domino", hint)
        elif joined[square] > 1:
            yield mark.fault(f"the {mark.text} on {square} is in more than one domino")


def _count_faults(grid: _Grid) -> Iterator[Fault]:
    for letter, seat in _PAVING.items():
        name, paved, tokens = COLOURS[seat], grid.holding(letter), grid.holding(letter.lower())
        if len(tokens) > TOKENS:
            message = f"{name} has {TOKENS} tokens, and the board shows {len(tokens)}"
            yield grid.cells[tokens[TOKENS]].fault(message)
        if len(paved) > 4 * TO_WIN:
            yield grid.cells[paved[0]].fault(f"the game ends once {name} has {TO_WIN} tetrominoes")
        elif len(paved) % 4:
            message = f"a tetromino has four squares, and `{letter}` is on {len(paved)}"
            yield grid.cells[paved[0]].fault(message)


def _domino_faults(grid: _Grid, board: RoadBoard) -> Iterator[Fault]:
    seen: dict[object, Square] = {}
    for laid in board.tiles:
        if (first := seen.setdefault(laid.tile, at := laid.squares[0])) != at:
            message = f"the {laid.tile} is used twice, on {first} and {at}, and a set has only one"
            yield grid.cells[at].fault(message)
    for broken in broken_sums(board.numbers, board.numbers):
        yield grid.cells[broken.square].fault(f"this position is impossible: {broken.complaint}")
    free = EVERYWHERE - board.taken
    if len(ends := first_parted(board, free, free)) > 1:
        message = f"this position is impossible: the dominoes cut {ends[0]} off from {ends[1]}"
        hint = "squares without dominoes must stay in one group"
        yield grid.cells[min(board.taken)].fault(message, hint)


def _pavings(grid: _Grid, board: RoadBoard, paved: list[Square]) -> Iterator[RoadBoard]:
    """Each way to cut those squares into different pieces without cutting a joint."""
    if not paved:
        yield board
        return
    letter = grid.cells[paved[0]].text
    seat, own = _PAVING[letter], set(paved).intersection(grid.holding(letter))
    for shape in SHAPES[seat]:
        for way in board.fits(shape, own) if shape in board.supply else ():
            if paved[0] in way and all((one in way) == (two in way) for one, two in grid.joints):
                rest = [at for at in paved if at not in way]
                yield from _pavings(grid, board.paved(seat, shape, way), rest)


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
