"""The command's sheet to take to the table: the map, its legend and its key, in English."""

import math
from typing import NamedTuple

from donimoes_docs.diagram.drawing.canvas import Canvas
from donimoes_docs.diagram.drawing.lettering import text_width, wrapped
from donimoes_docs.diagram.drawing.picture import Picture
from donimoes_docs.tools.dungeon import symbols
from donimoes_docs.tools.dungeon.key import kind_of, ways_out
from donimoes_docs.tools.dungeon.legend import legend_picture
from donimoes_docs.tools.dungeon.pictures import map_picture
from donimoes_docs.tools.dungeon.plan import Plan, Room
from donimoes_docs.tools.dungeon.rules import Dungeon

_MARGIN, _MEASURE = 1.2, 36
_WIDTH = _MEASURE + 2 * _MARGIN
_COLUMNS = 3
_COLUMN = _MEASURE / _COLUMNS
_HEAD = 3.2
_LARGEST_MAP = 1.7
_TEXT, _LINE, _INDENT = 0.42, 0.54, 1.15


class _Entry(NamedTuple):
    room: Room
    # Each line with its colour.
    lines: list[tuple[str, str]]

    @property
    def height(self) -> float:
        return (len(self.lines) + 1.7) * _LINE


def sheet_picture(dungeon: Dungeon, plan: Plan) -> Picture:
    chart, legend = map_picture(plan), legend_picture(plan, columns=8)
    scale = min(_LARGEST_MAP, _MEASURE / chart.width)
    legend_top = _HEAD + chart.height * scale + 0.7
    legend_scale = _MEASURE / legend.width
    legend_bottom = legend_top + legend.height * legend_scale
    key_top = legend_bottom + 1.2
    entries = [_entry(plan, room) for room in plan.rooms]
    rows = math.ceil(len(entries) / _COLUMNS)
    columns = [entries[start : start + rows] for start in range(0, len(entries), rows)]
    height = key_top + max(sum(entry.height for entry in column) for column in columns) + 0.5

    def paint(canvas: Canvas) -> None:
        canvas.rect(0, 0, _WIDTH, height, fill="paper")
        _paint_head(canvas, dungeon, plan)
        with canvas.group((_WIDTH - chart.width * scale) / 2, _HEAD, scale=scale):
            chart.paint(canvas)
        with canvas.group(_MARGIN, legend_top, scale=legend_scale):
            legend.paint(canvas)
        for y in legend_top - 0.25, legend_bottom + 0.25:
            canvas.line([(_MARGIN, y), (_WIDTH - _MARGIN, y)], stroke="faint")
        for index, column in enumerate(columns):
            y = key_top
            for entry in column:
                with canvas.group(_MARGIN + index * _COLUMN, y):
                    _paint_entry(canvas, entry)
                y += entry.height

    return Picture(_WIDTH, height, f"{chart.alt} A legend and a key follow.", paint)


def _paint_head(canvas: Canvas, dungeon: Dungeon, plan: Plan) -> None:
    """The dungeon is named for its deepest great hall or, with none, its deepest room."""
    namesake = max(plan.rooms, key=lambda room: (bool(room.hall), room.number))
    title = f"The Way to the {namesake.theme.title.removeprefix('The ')}"
    canvas.text(_MARGIN, 1.45, title, size=1.1, anchor="start")
    canvas.text(
        _MARGIN, 2.45, f"Tiles: {dungeon.order}", size=_TEXT, anchor="start", colour="muted"
    )
    with canvas.group(_WIDTH - _MARGIN - 0.4, 2.05):
        canvas.text(0, -0.95, "N", size=0.5)
        for side, fill in (-0.3, "ink"), (0.3, "paper"):
            canvas.polygon([(0, -0.6), (side, 0.5), (0, 0.25)], fill=fill, stroke="ink")


def _entry(plan: Plan, room: Room) -> _Entry:
    paragraphs = (room.theme.detail, "ink"), (ways_out(plan, room), "muted")
    measure = _COLUMN - _INDENT - 0.4
    return _Entry(
        room,
        [(line, colour) for text, colour in paragraphs for line in wrapped(text, _TEXT, measure)],
    )


def _paint_entry(canvas: Canvas, entry: _Entry) -> None:
    room = entry.room
    with canvas.group(0.45, 0.08, scale=1.5):
        symbols.badge(canvas, room.number)
    canvas.text(_INDENT, 0, room.theme.title, size=0.54, anchor="start")
    after = _INDENT + text_width(room.theme.title, 0.54) + 0.3
    canvas.text(after, 0.04, kind_of(room), size=_TEXT, anchor="start", colour="muted")
    for index, (line, colour) in enumerate(entry.lines, 1):
        canvas.text(_INDENT, 0.08 + index * _LINE, line, size=_TEXT, anchor="start", colour=colour)
