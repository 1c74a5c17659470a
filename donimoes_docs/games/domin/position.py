"""Read the boards of an example block."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from donimoes_docs.diagnostics import Fault, TextError, counted, quoted, suggest
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.engine.game.square import MOST_COLUMNS, Square
from donimoes_docs.games.domin.board import Board
from donimoes_docs.games.domin.pieces import ELEMENTS, WEIGHTS, Piece

_PIECE = re.compile(r"([a-z]+)([0-9]{0,9})")


class TypedBoard(NamedTuple):
    """A board, and the text of each of its squares."""

    board: Board
    words: dict[Square, Phrase]

    @property
    def start(self) -> Phrase:
        return self.words[Square(0, 0)]


def read_boards(lines: Sequence[Phrase], players: int) -> list[TypedBoard]:
    """The board before and, if it is there, the board claimed."""
    groups = [list(rows) for is_row, rows in groupby(lines, lambda row: bool(row.text)) if is_row]
    if len(groups) > 2:
        hint = "a blank line starts a new board, so put none between rows"
        raise groups[2][0].error("a block holds two boards at most: before and after", hint)
    return [_read_board(rows, players) for rows in groups]


def _read_board(lines: Sequence[Phrase], players: int) -> TypedBoard:
    rows = [line.words() or [line] for line in lines]
    width = len(rows[0])
    if max(width, len(rows)) > MOST_COLUMNS:
        size = f"{counted(width, 'column')} and {counted(len(rows), 'row')}"
        message = f"the board has {size}, and the limit is {MOST_COLUMNS} of each"
        raise lines[0].error(message, code="too-large")
    words, pieces, faults = {}, {}, []
    for row, (line, texts) in enumerate(zip(lines, rows, strict=True)):
        if len(texts) != width:
            message = f"this row has {counted(len(texts), 'square')}, and the first has {width}"
            faults.append(line.fault(message, "write `.` for each empty square"))
            continue
        for column, word in enumerate(texts):
            words[Square(row, column)] = word
            piece = _read_square(word, players)
            if isinstance(piece, Fault):
                faults.append(piece)
            elif piece:
                pieces[Square(row, column)] = piece
    if faults:
        raise TextError(*faults)
    return TypedBoard(Board(len(rows), width, pieces), words)


def _read_square(word: Phrase, players: int) -> Piece | Fault | None:
    if word.text == ".":
        return None
    match = _PIECE.fullmatch(word.text.lower())
    if match is None:
        return word.fault(f"{quoted(word.text)} is neither `.` nor a piece like `fire2`")
    element, owner = match.groups()
    if element in WEIGHTS and element not in ELEMENTS:
        return word.fault(f"this position is impossible: {element} never stays on the board")
    if element not in ELEMENTS:
        return word.fault(f"{quoted(element)} is no element", suggest(element, ELEMENTS))
    if not owner:
        return word.fault(f"{element} needs its owner's seat, as in `{element}1`")
    if not 1 <= int(owner) <= players:
        hint = "`players` says how many seats there are"
        return word.fault(f"there is no seat {owner}: the seats are 1 to {players}", hint)
    return Piece(element, int(owner))
