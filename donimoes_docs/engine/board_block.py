"""The lines of an example block that hold a game's board."""

from donimoes_docs.diagnostics import quoted
from donimoes_docs.engine.example import Block
from donimoes_docs.engine.phrase import Phrase


def board_lines(block: Block) -> list[Phrase]:
    """The lines after the keys, less the indent that they share with them.

    A key among them would go unread, so it is an error.
    """
    if stray := next((line for line in block.board if ":" in line.text), None):
        hint = f"the board starts at {quoted(block.board[0].text)}; keep each key on one line"
        raise stray.error("keys come before the board", hint)
    indent = block.indent
    if any(line.text[:indent].strip() for line in block.board):
        return block.board
    return [Phrase(line.text[indent:], line.line, 1 + indent) for line in block.board]
