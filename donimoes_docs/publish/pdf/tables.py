"""A table that is too wide wraps its cells, then takes smaller type, and at last is printed in
several runs of columns."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from donimoes_docs.book.nodes import Footnote, Inlines, Table, every, plain_text
from donimoes_docs.publish.pdf.inlines import InlineWriter
from donimoes_docs.publish.pdf.measuring.flow import MeasuredBlock, Strip
from donimoes_docs.publish.pdf.measuring.lines import MeasuredText
from donimoes_docs.publish.pdf.measuring.room import Room
from donimoes_docs.publish.pdf.typst_code import Code, Value, call, joined, points

# A row with more characters than this may be taller than a page, so it may break.
_LONGEST_ROW = 300
# A table of this many rows stays on one page, if none of them wraps.
SHORT_TABLE = 9
# In ems: the space on both sides of a cell's text, and that above and below it.
_ACROSS, _DOWN = 2 * 0.55, 2 * 0.52
_SIDES = {"left": Code("start"), "center": Code("center"), "right": Code("end")}


class _Column(NamedTuple):
    """Its width if only words stay whole, and if whole cells do."""

    least: float
    most: float


def table(table: Table, inlines: InlineWriter, room: Room) -> MeasuredBlock:
    page = room.page
    size = max(0.94 * page.type, page.least_type)
    room = room._replace(face=room.faces.sans, size=size, leading=0.5)
    columns = [_column(cells, room) for cells in zip(table.head, *table.rows, strict=True)]
    # The first column is printed again in each run, unless that would repeat a note.
    is_keyed = not any(every(Footnote, (each for row in table.rows for each in row[0])))
    scale, runs = _fitted([column.least for column in columns], room, is_keyed)
    is_whole = (
        len(table.rows) <= SHORT_TABLE
        and sum(column.most for column in columns) <= room.width
        and not any(map(_is_long, table.rows))
    )
    # The header is printed again on each page, so it only refers to its notes.
    notes = [note for cell in table.head for note in inlines.notes(cell)]
    blocks = []
    for run in runs:
        widths = _widths([columns[index] for index in run], scale, room.width)
        own = room._replace(size=size * scale)
        cells = _Cells(table, dict(zip(run, widths, strict=True)), inlines, own)
        blocks.append(cells.block(notes if run is runs[0] else [], is_whole))
    return room.stack(*blocks)


class _Cells(NamedTuple):
    """One run of a table's columns. `widths` has each by its place in the table."""

    table: Table
    widths: dict[int, float]
    inlines: InlineWriter
    room: Room

    def block(self, notes: Sequence[Code], is_whole: bool) -> MeasuredBlock:
        """The header's `notes` hide in the first cell below it, so that they are printed once."""
        table, room = self.table, self.room
        head, strips = None, []
        if not table.rows or any(table.head):
            titles = [*self._row(table.head, room._replace(face=room.faces.bold))]
            head, strips = [each.code for each in titles], [self._strip(titles, is_sticky=True)]
        hidden = [call("unseen", joined(notes))] if notes else []
        cells: list[Value] = []
        for row in table.rows:
            blocks = [*self._row(row, room)]
            strips.append(self._strip(blocks))
            is_long = _is_long(row)
            for block in blocks:
                code, hidden = joined([*hidden, block.code]), []
                cells.append(call("long-cell", code) if is_long else code)
        widths = [*map(points, self.widths.values())]
        sides = [_SIDES[table.alignments[index]] for index in self.widths]
        code = call("ruled-table", widths, sides, head, cells, points(room.size), is_whole)
        return MeasuredBlock(joined([*hidden, code]), tuple(strips)).whole(is_whole)

    def _row(self, row: Sequence[Inlines], room: Room) -> Iterator[MeasuredBlock]:
        for index, width in self.widths.items():
            own = room.narrowed(width - _ACROSS * room.size)
            yield self.inlines.text(row[index], self.table.span, own)

    def _strip(self, cells: Sequence[MeasuredBlock], *, is_sticky: bool = False) -> Strip:
        return Strip(max(each.height for each in cells) + _DOWN * self.room.size, 0, is_sticky)


def _is_long(row: Sequence[Inlines]) -> bool:
    return sum(len(plain_text(cell)) for cell in row) > _LONGEST_ROW


def _column(cells: Sequence[Inlines], room: Room) -> _Column:
    """Text is measured in bold and with a little to spare, so that none wraps unforeseen."""
    bold = room._replace(face=room.faces.bold)
    texts = [MeasuredText(cell, bold) for cell in cells]
    word = max(room.size, 1.04 * max(each.longest_word for each in texts))
    whole = max(room.size, 1.04 * max(each.width for each in texts))
    least = min(word, room.width / 2, 14 * room.size) + _ACROSS * room.size
    return _Column(least, max(least, min(whole + _ACROSS * room.size, 2 * room.width)))


def _fitted(widths: Sequence[float], room: Room, is_keyed: bool) -> tuple[float, list[list[int]]]:
    """How much smaller the type is, and the columns of each run."""

    def runs(scale: float) -> list[list[int]]:
        return _runs([width * scale for width in widths], room.width, is_keyed)

    smallest = min(room.size, max(6.5, room.page.least_type))
    scale = min(1, max(room.width / sum(widths), smallest / room.size))
    # The largest type that needs no more runs also evens them out.
    fewest = len(runs(scale))
    while fewest > 1 and 1.02 * scale <= 1 and len(runs(1.02 * scale)) == fewest:
        scale *= 1.02
    return scale, runs(scale)


def _runs(widths: Sequence[float], room: float, is_keyed: bool) -> list[list[int]]:
    key = [0] if is_keyed and widths[0] < room / 3 else []
    runs = [[0]]
    for index in range(1, len(widths)):
        if sum(widths[each] for each in (*runs[-1], index)) <= room + 0.01:
            runs[-1].append(index)
        else:
            runs.append([*key, index])
    return runs


def _widths(columns: Sequence[_Column], scale: float, room: float) -> list[float]:
    """Each column gets the same share of what it lacks."""
    low, high = (scale * sum(each) for each in zip(*columns, strict=True))
    share = min(1, max(0, (room - low) / (high - low))) if high > low else 0
    return [(least + (most - least) * share) * scale for least, most in columns]
