"""The board editor's two requests. `templates/studio/board/types.js` describes the answers."""

from dataclasses import replace
from typing import Any, NamedTuple

from donimoes_docs.diagnostics import TextError
from donimoes_docs.diagram.drawing.paths import UNITS
from donimoes_docs.diagram.drawing.pieces import bounds, pieces_of
from donimoes_docs.diagram.drawing.styles import style_named
from donimoes_docs.diagram.drawing.svg_elements import ROOT_ATTRIBUTES, dark_rules, pieces_markup
from donimoes_docs.diagram.editing.edited_diagram import EditedDiagram, EditError
from donimoes_docs.diagram.editing.edits import Edit, Edited, apply_edit
from donimoes_docs.diagram.model import BAR, Diagram, place_name
from donimoes_docs.diagram.text.parsing import parse_diagram, read_typed
from donimoes_docs.messages import Message, in_context, joined
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.studio import Json, page
from donimoes_docs.studio.board_controls import diagram_groups, groups_at


class _Tool(NamedTuple):
    """Its button shows the diagram `sample`, or else the lines of `icon`."""

    label: Message
    hint: Message
    sample: str = ""
    icon: str = ""


_TOOLS = {
    "move": _Tool(
        in_context("board editor", "Move"),
        Message("Drag anything to move it, or press it to change it."),
        icon="M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
    ),
    "tile": _Tool(
        in_context("board editor", "Tile"),
        Message("Press a square, or drag across two, and then choose the numbers."),
        "1|2",
    ),
    "number": _Tool(
        in_context("board editor", "Number"),
        Message("Press a square for a number that is in no tile."),
        "3",
    ),
    "marker": _Tool(
        in_context("board editor", "Marker"),
        Message("Press a square to put a marker on it."),
        "A\n---\nAx",
    ),
    "die": _Tool(
        in_context("board editor", "Die"),
        Message("Press a square to put a die on it."),
        "x\n---\ndice:(0,0)5",
    ),
    "arrow": _Tool(
        in_context("board editor", "Arrow"),
        Message("Drag from the arrow's start to its tip, round any corners."),
        icon="M5 20V9h14M14 4l5 5-5 5",
    ),
    "label": _Tool(
        in_context("board editor", "Label"),
        Message("Press the square that the label points to, and type its words."),
        icon="M8 4h13v9H8zM11.5 8.5h6M8 13l-5 7",
    ),
    "shade": _Tool(
        in_context("board editor", "Shade"),
        Message("Press or drag over squares to shade them, and again to clear them."),
        "x\n---\nshade:(0,0)",
    ),
    "ring": _Tool(
        in_context("board editor", "Ring"),
        Message("Press or drag over squares to ring them, and again to clear them."),
        "x\n---\nring:(0,0)",
    ),
    "region": _Tool(
        in_context("board editor", "Region"),
        Message("Drag over squares to make a region, or out of a region to enlarge it."),
        "A\n---\nregions:A=",
    ),
    "bar": _Tool(
        in_context("board editor", "Bar"),
        Message("Press the line between two numbers that are not one tile."),
        "1S2",
    ),
    "solid": _Tool(
        in_context("board editor", "Solid"),
        Message("Press for a solid square, or drag to join several."),
        "#",
    ),
    "blank": _Tool(
        in_context("board editor", "Blank"),
        Message("Press an empty square to keep it inside the picture."),
        icon="M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M10 10l4 4M14 10l-4 4",
    ),
    "erase": _Tool(
        in_context("board editor", "Erase"),
        Message("Press or drag over things to remove them."),
        icon="M9 20l-5-5L14 5l7 7-8 8zM9 10l7 7M13 20h8",
    ),
}
_WORDS = {
    "editor": Message("Board editor"),
    "board": in_context("board editor", "Board"),
    "tools": in_context("board editor", "Tools"),
    "halves": Message("Half steps"),
    "keys": Message(
        "The arrow keys choose a square, and Enter presses it. Space starts a drag, and ends it."
    ),
}


def tools(request: Json) -> Json:
    """What is the same for every diagram."""
    edition = page.shown[request["chapter"]].edition
    return {
        "words": _worded(_WORDS, edition),
        "tools": [
            {"name": name, "icon": icon, "isBetween": name == "bar"}
            | _worded({"label": label, "hint": hint}, edition)
            | (_drawing(parse_diagram(sample), edition) if sample else {})
            for name, (label, hint, sample, icon) in _TOOLS.items()
        ],
    }


def show(request: Json) -> Json:
    """The board of `text` after any `edit`, with the controls for the place that is selected."""
    edition = page.shown[request["chapter"]].edition
    try:
        typed = read_typed(request["text"])
    except TextError as error:
        fault = Message("Mend the text to draw here: {cause}.", cause=error.faults[0].message)
        return {"fault": edition.words.text(fault)}
    column, line = request["selected"]
    edited, reason = Edited(typed, (0, 0), (column, line)), ""
    if edit := request.get("edit"):
        path = [(column, line) for column, line in edit["path"]]
        try:
            edited = apply_edit(typed, Edit(edit["action"], path, edit.get("value")))
        except EditError as error:
            reason = error.reason
    typed, shift, selected = edited
    board, diagram = EditedDiagram(typed), typed.diagram
    groups = groups_at(board, selected, first=request["tool"])
    things = joined(", ", [group["name"] for group in groups])
    bars = (joint.middle for joint in diagram.joints if joint.sign == BAR)
    told = {
        "reason": reason,
        "status": Message("{place}: {things}", place=place_name(selected), things=things),
        "groups": [*groups, *diagram_groups(board)],
    }
    return {
        "text": typed.text,
        "shift": shift,
        "selected": selected,
        "frame": (diagram.columns, diagram.lines),
        "spots": [*board.faces, *bars, *sorted(diagram.extra_places), *board.extras["blank"]],
        "blanks": sorted(board.extras["blank"].keys() - diagram.extra_places),
        **_drawing(diagram, edition),
        **_worded(told, edition),
    }


def _drawing(diagram: Diagram, edition: Edition) -> Json:
    """In half cells, with the middle of the place (column, line) at (column, -line)."""
    # The editor shows the queue and the coordinates in its own way.
    diagram = replace(diagram, queue=(), options=diagram.options - {"coordinates"})
    shapes = pieces_markup(pieces_of(diagram), style_named(edition.style, edition.fonts))
    by_system, by_choice = (
        dark_rules(shapes, edition.style, scope=f":root{shade} .board-editor")
        for shade in (':not([data-shade="light"])', '[data-shade="dark"]')
    )
    left, top, width, height = bounds(diagram)
    return {
        "markup": f"<style>@media (prefers-color-scheme:dark){{{by_system}}}{by_choice}</style>"
        f'<g {ROOT_ATTRIBUTES} transform="translate(-1 -1) scale({2 / UNITS})">{shapes}</g>',
        "box": (2 * left - 1, 2 * top - 1, 2 * width, 2 * height),
    }


def _worded(data: Json, edition: Edition) -> Json:
    """Each message in it, however deep, in the book's language."""

    def worded(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: worded(each) for key, each in value.items()}
        if isinstance(value, list):
            return [*map(worded, value)]
        return edition.words.text(value) if isinstance(value, Message) else value

    return {key: worded(each) for key, each in data.items()}
