"""The characters of a typed board, by the square or the joint that each stands on."""

from collections.abc import Sequence

from donimoes_docs.diagnostics import Fault, TextError, quoted
from donimoes_docs.diagram.text.sections import TO_PLAIN
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.engine.game.square import Square
from donimoes_docs.games.tetromino_road.bitboard import SIZE, Squares, spots, squares
from donimoes_docs.games.tetromino_road.board import HIGHEST

DIGITS = "0123456789"[: HIGHEST + 1]
TOKEN_LETTERS, TETROMINO_LETTERS = "dl", "DL"
_LEGEND = f"a square is `.`, a number from 0 to {HIGHEST}, `#`, `d`, `l`, `D` or `L`"
_SPACING = "put a space or a joint between squares, and a line between rows"

Joint = tuple[Square, Square]


class Grid:
    """What is on each square, and which squares are joined."""

    def __init__(self, lines: Sequence[Phrase]) -> None:
        self.cells: dict[Square, Phrase] = {}
        self.joints: dict[Joint, Phrase] = {}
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
        refuse(faults)

    def _read(self, down: int, across: int, mark: Phrase) -> Fault | None:
        spot, is_joint = Square(down // 2, across // 2), mark.text in "|-"
        if not is_joint and mark.text not in f".#{DIGITS}{TOKEN_LETTERS}{TETROMINO_LETTERS}":
            return mark.fault(f"{quoted(mark.text)} has no meaning on this board", _LEGEND)
        if max(down, across) > 2 * SIZE - 2 or across < 0:
            return mark.fault(f"this is off the board, which is {SIZE} × {SIZE}")
        match down % 2, across % 2, mark.text:
            case 0, 0, _ if not is_joint:
                self.cells[spot] = mark
            case 0, 1, "|":
                self.joints[spot, Square(spot.row, spot.column + 1)] = mark
            case 1, 0, "-":
                self.joints[spot, Square(spot.row + 1, spot.column)] = mark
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


def refuse(faults: Sequence[Fault]) -> None:
    if faults:
        raise TextError(*sorted(faults, key=lambda fault: (fault.line, fault.column)))
