"""The board editor's controls: a group for each thing at a place, the queue and the options.

A control carries the edit that it makes, so the page needs to know nothing about diagrams.
"""

from collections.abc import Callable, Iterator
from typing import Any

from donimoes_docs.diagram.editing.changes import tile_at
from donimoes_docs.diagram.editing.edited_diagram import EditedDiagram, middle_of
from donimoes_docs.diagram.editing.tools import things_at
from donimoes_docs.diagram.model import BAR, OPTIONS, SOLID, UNKNOWN, Face, Place
from donimoes_docs.diagram.text.extras import LONGEST_LABEL
from donimoes_docs.messages import Message, in_context
from donimoes_docs.studio import Json
from donimoes_docs.tiles import HIGHEST_NUMBER

_NUMBERS = range(HIGHEST_NUMBER + 1)
_FACES: list[Face] = [*_NUMBERS, UNKNOWN]
_SIGNS = {
    "": ("–", Message("No sign")),
    "<": ("←", Message("Moved left")),
    "^": ("↑", Message("Moved up")),
    "v": ("↓", Message("Moved down")),
    ">": ("→", Message("Moved right")),
    "+": ("+", in_context("a tile", "Added")),
    "*": ("×", in_context("a tile", "Crossed out")),
}
_WAYS = {
    "L": ("←", Message("Lead the tip left")),
    "U": ("↑", Message("Lead the tip up")),
    "D": ("↓", Message("Lead the tip down")),
    "R": ("→", Message("Lead the tip right")),
}
_CONDITIONS = {
    "free": Message("Any numbers"),
    "total": Message("Add up to"),
    "less": Message("Less than"),
    "more": Message("More than"),
    "same": Message("All the same"),
    "different": Message("All different"),
}
_OPTIONS = {
    "numerals": in_context("board editor", "Numerals"),
    "paths": in_context("board editor", "Paths"),
    "peak": in_context("board editor", "Peak"),
    "coordinates": in_context("board editor", "Coordinates"),
}


def groups_at(board: EditedDiagram, at: Place, first: str) -> list[Json]:
    """From the top of the pile down, but what the tool `first` makes comes before the rest."""
    first = "piece" if first in ("tile", "number", "solid") else first
    kinds = sorted(things_at(board, at), key=lambda kind: kind != first)
    groups = [_GROUPS[kind](board, at) for kind in kinds]
    if at in board.faces:
        ends = (other for other, sign in board.joints_of(at).items() if sign == BAR)
        groups += [_bar(board, middle_of(at, other)) for other in ends]
    return groups or [_group(Message("Nothing here"), at, "piece", [_pad("set-face", None)])]


def diagram_groups(board: EditedDiagram) -> list[Json]:
    tiles = [_queued(index, *tile) for index, tile in enumerate(board.queue)]
    adding = _row("buttons", _button("add-to-queue", Message("Add a tile")))
    options = (
        _button("switch-option", _OPTIONS[name], name, pressed=name in board.options)
        for name in OPTIONS
    )
    return [
        _group(in_context("board editor", "Queue"), (0, 0), "queue", [*tiles, adding]),
        _group(in_context("board editor", "Show"), (0, 0), "show", [_row("buttons", *options)]),
    ]


def _group(name: Message, at: Place, id: str, rows: list[Json]) -> Json:
    """Its edits are made `at` that place. While `id` stays the same, so do its elements."""
    return {"id": id, "name": name, "at": at, "rows": rows}


def _thing(name: Message, at: Place, kind: str, *rows: Json) -> Json:
    removing = _button("remove", in_context("board editor", "Remove"), kind, key="Delete")
    id = f"bar {at}" if kind == "bar" else kind
    return _group(name, at, id, [_row("corner", removing), *rows])


def _row(look: str, *controls: Json, caption: str = "") -> Json:
    return {"look": look, "caption": caption, "controls": [*controls]}


def _button(action: str, label: str, value: object = None, **more: object) -> Json:
    control = {"id": f"{action} {value}", "kind": "button", "label": label}
    return control | {"action": action, "value": value, **more}


def _field(action: str, label: Message, typed: str, longest: int, **more: object) -> Json:
    control = {"id": action, "kind": "field", "label": label}
    return control | {"action": action, "value": typed, "longest": longest, **more}


def _menu(action: str, label: Message, now: object, choices: dict[Any, str], id: str = "") -> Json:
    control = {"id": f"{action} {id}", "kind": "menu", "label": label, "action": action}
    listed = [{"label": text, "value": value} for value, text in choices.items()]
    return control | {"choices": listed, "chosen": [*choices].index(now)}


def _pad(action: str, now: Face | None) -> Json:
    faces = _NUMBERS if action == "set-die" else _FACES
    keys = (_button(action, str(face), face, pressed=face == now, key=str(face)) for face in faces)
    return _row("pad", *keys)


def _piece(board: EditedDiagram, at: Place) -> Json:
    cell = board.cell_under(at) or at
    face, splitting = board.faces[cell], _button("split", in_context("board editor", "Split"))
    if face == SOLID:
        rows = [_row("buttons", splitting)] * (len(board.piece(cell)) > 1)
        return _thing(Message("Solid square"), at, "piece", *rows)
    pad = _pad("set-face", face)
    if board.is_empty_square(cell):
        return _thing(Message("Empty square"), at, "piece", pad)
    if not tile_at(board, cell):
        return _thing(Message("Number {number}", number=face), at, "piece", pad)
    first, second = board.piece(cell)
    signs = (
        _button("set-sign", label, sign, text=text, pressed=sign == board.joints[first, second])
        for sign, (text, label) in _SIGNS.items()
    )
    turning = _button("turn", in_context("board editor", "Turn"), key="r")
    buttons = _row("buttons", turning, _button("swap-ends", Message("Swap ends")), splitting)
    name = Message("Tile {first}-{second}", first=board.faces[first], second=board.faces[second])
    signing = _row("signs", *signs, caption=in_context("board editor", "Sign"))
    return _thing(name, at, "piece", pad, buttons, signing)


def _die(board: EditedDiagram, at: Place) -> Json:
    face = board.extras["die"][at]
    return _thing(Message("Die {number}", number=face), at, "die", _pad("set-die", face))


def _marker(board: EditedDiagram, at: Place) -> Json:
    letter = board.extras["marker"][at]
    discs = {"b": Message("Black disc"), "w": Message("White disc")}
    controls = _row(
        "buttons",
        _field("set-marker", in_context("board editor", "Letter"), letter, 1),
        *(_button("set-marker", discs[each], each, pressed=each == letter) for each in discs),
    )
    return _thing(
        discs.get(letter) or Message("Marker {letter}", letter=letter), at, "marker", controls
    )


def _arrow(board: EditedDiagram, at: Place) -> Json:
    ways = (_button("lead-arrow", label, way, text=text) for way, (text, label) in _WAYS.items())
    leading = _row("signs", *ways, caption=in_context("of an arrow", "Tip"))
    return _thing(in_context("board editor", "Arrow"), at, "arrow", leading)


def _label(board: EditedDiagram, at: Place) -> Json:
    label, words = in_context("board editor", "Words"), board.extras["label"][at]
    field = _field("set-label", label, words, LONGEST_LABEL, opensWith="label")
    return _thing(in_context("board editor", "Label"), at, "label", _row("buttons", field))


def _region(board: EditedDiagram, at: Place) -> Json:
    letter = board.extras["region"][at]
    condition, letters = board.conditions[letter], {each: each for each in board.conditions}
    controls = [_menu("set-condition", Message("Condition"), condition.kind, {**_CONDITIONS})]
    if condition.has_number:
        label = in_context("board editor", "Total")
        controls.append(_field("set-total", label, str(condition.number), 4, isNumeric=True))
    rows = [_row("buttons", *controls)]
    if len(letters) > 1:
        rows.append(_row("buttons", _menu("join-region", Message("In region"), letter, letters)))
    return _thing(Message("Region {letter}", letter=letter), at, "region", *rows)


def _queued(index: int, top: Face, bottom: Face) -> Json:
    def controls(count: int) -> Iterator[Json]:
        now = index, top, bottom
        tops = {(index, face, bottom): str(face) for face in _FACES}
        bottoms = {(index, top, face): str(face) for face in _FACES}
        label = Message("Top of tile {count}", count=count)
        yield _menu("set-queued", label, now, tops, f"top {index}")
        label = Message("Bottom of tile {count}", count=count)
        yield _menu("set-queued", label, now, bottoms, f"bottom {index}")
        label = Message("Remove tile {count}", count=count)
        yield _button("remove-queued", label, index, text="×")
        if index:
            label = Message("Play tile {count} earlier", count=count)
            yield _button("advance-queued", label, index, text="←")

    return _row("queued", *controls(index + 1))


def _bar(board: EditedDiagram, at: Place) -> Json:
    return _thing(in_context("board editor", "Bar"), at, "bar")


_GROUPS: dict[str, Callable[[EditedDiagram, Place], Json]] = {
    "die": _die,
    "marker": _marker,
    "arrow": _arrow,
    "label": _label,
    "ring": lambda _, at: _thing(in_context("board editor", "Ring"), at, "ring"),
    "shade": lambda _, at: _thing(in_context("board editor", "Shade"), at, "shade"),
    "bar": _bar,
    "piece": _piece,
    "region": _region,
    "blank": lambda _, at: _thing(in_context("board editor", "Blank"), at, "blank"),
}
