"""A diagram's text and an edit give new text, or the reason why not."""

from typing import Any, NamedTuple

from donimoes_docs.diagnostics import TextError
from donimoes_docs.diagram.editing.changes import CHANGES
from donimoes_docs.diagram.editing.edited_diagram import EditedDiagram, EditError, plus
from donimoes_docs.diagram.editing.tools import TOOLS, Path
from donimoes_docs.diagram.model import Place
from donimoes_docs.diagram.text.parsing import TypedDiagram, read_typed
from donimoes_docs.diagram.text.rewriting import rewrite
from donimoes_docs.messages import Message


class Edit(NamedTuple):
    """One of `TOOLS` along a `path`, or one of `CHANGES` at the path's start, with its `value`."""

    action: str
    path: Path
    value: Any = None


class Edited(NamedTuple):
    """The frame may have moved: what lay at (0,0) is now at `shift`."""

    typed: TypedDiagram
    shift: Place
    selected: Place


def change(board: EditedDiagram, edit: Edit) -> Place:
    """Returns the place to select. Raises EditError."""
    action, path, value = edit
    if action in TOOLS:
        return TOOLS[action](board, path)
    return CHANGES[action](board, path[0], value) or path[0]


def apply_edit(typed: TypedDiagram, edit: Edit) -> Edited:
    """Raises EditError. Only text with no fault is a TypedDiagram, so no other is overwritten."""
    board = EditedDiagram(typed)
    before = board.framed()
    selected = change(board, edit)
    after = diagram, blanks, shift = board.framed()
    if after == before:
        return Edited(typed, (0, 0), selected)
    if "peak" in diagram.options and not diagram.has_room_for_peak:
        raise EditError(Message("The peak needs a board of two rows and an even width."))
    try:
        written = read_typed(rewrite(typed, diagram, blanks, shift))
    except TextError as error:
        cause = error.faults[0].message
        raise EditError(Message("A diagram cannot hold that: {cause}.", cause=cause)) from error
    return Edited(written, shift, plus(selected, shift))
