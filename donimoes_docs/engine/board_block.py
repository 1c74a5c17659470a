"""The lines of an example block that hold a game's board."""

from donimoes_docs.diagnostics import quoted
from donimoes_docs.engine.example import Block, Phrase


def board_lines(block: Block) -> list[Phrase]:
    """The lines after the keys. A key among them would go unread, so it is an error."""
    if stray := next((line for line in block.board if ":" in line.text), None):
        hint = f"the board starts at {quoted(block.board[0].text)}; keep each key on one line"
        raise stray.error("keys come before the board", hint)
    return block.board
