"""Worked examples and records of a hand: pictures with the words that explain them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from donimoes_docs.book import nodes
from donimoes_docs.book.nodes import plain_text
from donimoes_docs.publish.edition.page_parts import Box, Figure, Panel, Printed
from donimoes_docs.publish.pdf.figures import (
    GUTTER,
    LARGEST_PANEL,
    FigureWriter,
    cells_wide,
    height_limit,
    row_width,
)
from donimoes_docs.publish.pdf.inlines import InlineWriter
from donimoes_docs.publish.pdf.measuring.flow import MeasuredBlock, solid
from donimoes_docs.publish.pdf.measuring.room import Room
from donimoes_docs.publish.pdf.typst_code import NOTHING, call, points

_NUMBER = re.compile(r"[-+−–]?[0-9][0-9.,/ ]*%?|[-–—]?")
# The cells' worth of room that an example of words alone needs beside its source.
_TEXT_CELLS = 11
# In ems: from the line down an example's side, and the least that words take beside a record.
_INDENT = 0.9
_LEAST_WORDS = 11


class _Moment(NamedTuple):
    """A picture of a record, with the title before it and all that follows it."""

    title: Printed
    panel: Panel
    body: Sequence[Printed]


class ExampleWriter:
    """`blocks` sets whatever is not a picture."""

    def __init__(
        self, inlines: InlineWriter, blocks: Callable[[Sequence[Printed], Room], MeasuredBlock]
    ) -> None:
        self._inlines, self._blocks = inlines, blocks
        self._references = inlines.references
        self._figures = FigureWriter(inlines)

    def box(self, box: Box, room: Room) -> MeasuredBlock:
        cells = max(cells_wide(p) if isinstance(p, Figure) else _TEXT_CELLS for p in box.blocks)
        return self._figures.with_source(box.source, cells, lambda own: self._held(box, own), room)

    def _held(self, box: Box, room: Room) -> MeasuredBlock:
        """A line down its side holds it together, unless it is only pictures."""
        em, name = room.page.type, (nodes.Target(box.anchor),) if box.anchor else ()
        is_bare = len(box.blocks) == 1 and isinstance(box.blocks[0], Figure)
        has_line = bool(not is_bare or name or box.caption)
        room = room.inside(_INDENT * em * has_line)._replace(depth=1)
        caption = MeasuredBlock(NOTHING)
        if name or box.caption:
            words = self._inlines.text(name + box.caption, box.span, room.bold(0.96))
            caption = words._replace(code=call("example-caption", words.code), below=em).sticky()
        if box.player or box.quiz:
            body, share = self._record(box, room), 1.0
        elif width := _width_beside_words(box.blocks, room):
            body, share = self._beside(box.blocks, width, room), 1.0
        else:
            body, share = self._stacked(box.blocks, room), 0.8
        both = room.stack(caption, body)
        is_whole = room.holds_whole(both.height, share)
        code = call("example", both.code, has_line, is_whole)
        return both.inside(code, 1.2 * room.page.gap, 0.4 * em * has_line).whole(is_whole)

    def _beside(self, parts: Sequence[Printed], width: float, room: Room) -> MeasuredBlock:
        pictures = self._part(parts[0], room.narrowed(width + 0.1))
        words = self._stacked(parts[1:], room.inside(width + 0.1 + GUTTER * room.page.type, 0))
        taller = max(pictures, words, key=lambda each: each.height)
        return taller.inside(call("side-by-side", pictures.code, words.code, points(width + 0.1)))

    def _stacked(self, parts: Sequence[Printed], room: Room) -> MeasuredBlock:
        """The last part is never alone on a page, unless the one before is too tall to go too."""
        blocks = []
        for number, part in enumerate(parts, 1):
            block = self._part(part, room)
            leads = number == len(parts) - 1 and block.height < room.page.tallest / 2
            code = call("example-part", block.code, leads)
            blocks.append(block.inside(code, room.page.type).sticky(leads))
        return room.stack(*blocks)

    def _part(self, part: Printed, room: Room) -> MeasuredBlock:
        """An example's pictures share its width, and its numbers line up."""
        if isinstance(part, Figure):
            return self._figures.panels(part, room)
        if isinstance(part, nodes.Table):
            return self._blocks([replace(part, alignments=_numbers_to_the_right(part))], room)
        words = self._blocks([part], room.sans(0.96))
        return words._replace(code=call("explained", words.code))

    def _record(self, record: Box, room: Room) -> MeasuredBlock:
        """Words stand beside their picture where both have room. A page turns between moments."""
        em, moments = room.page.type, [*_moments(record.blocks)]
        most = room.width - (GUTTER + _LEAST_WORDS) * em
        widths = [_record_tile(each.panel, room) * each.panel.cells[0] for each in moments]
        left = min(max([0.4 * room.width, *(each for each in widths if 0.8 * each <= most)]), most)
        rule = solid(call("moment-rule"), 0, 0.8 * em, 0.8 * em).sticky()
        blocks: list[MeasuredBlock] = []
        for number, (moment, width) in enumerate(zip(moments, widths, strict=True)):
            has_room = 0.8 * width <= most and not room.page.is_large_print
            beside = has_room and self._moment_beside(moment, left, room, not number)
            blocks += rule, beside or self._moment_stacked(moment, room)
        return room.stack(*blocks[1:])

    def _moment_beside(
        self, moment: _Moment, width: float, room: Room, is_deal: bool
    ) -> MeasuredBlock | None:
        """None if the words are too many. The deal's moves must not wrap for the sake of it."""
        page, mark, most = room.page, self._references.mark(), room.page.tallest
        if is_deal:
            most = min(most, self._words([moment.title, *moment.body], room).height + page.type)
            self._references.undo(mark)
        right = room.inside(width + GUTTER * page.type, 0)
        words = self._words([moment.title, *moment.body], right)
        if words.height > most:
            self._references.undo(mark)
            return None
        tile = room.narrowed(width).fitting_tile(moment.panel, _record_tile(moment.panel, room))
        picture = self._figures.picture(moment.panel, room.zoomed(tile))
        code = call("moment-beside", picture.code, words.code, points(width))
        return solid(code, max(picture.height, words.height), None, None)

    def _moment_stacked(self, moment: _Moment, room: Room) -> MeasuredBlock:
        """The picture is a little smaller, if two may then share a page."""
        page = room.page
        title, body = self._words([moment.title], room), self._words(moment.body, room)
        words = room.stack(title, body).height
        is_brief = words < 0.3 * page.tallest
        snug = (page.tallest - (words + 2 * page.type) * is_brief) / moment.panel.cells[1]
        least = max(0.75 * page.tile, room.least_tile(moment.panel))
        tile = min(_record_tile(moment.panel, room), max(snug, least))
        picture = self._figures.picture(moment.panel, room.zoomed(tile))
        code = call("moment-stacked", title.code, picture.code, body.code, is_brief)
        return room.stack(room.stack(title, picture).whole(), body).inside(code).whole(is_brief)

    def _words(self, blocks: Sequence[Printed], room: Room) -> MeasuredBlock:
        words = self._blocks(blocks, room.sans(0.96))
        return words._replace(code=call("explaining", words.code))


def _width_beside_words(parts: Sequence[Printed], room: Room) -> float:
    """That of the pictures, where they come first and the rest has room beside them. Else 0."""
    page, (first, *rest) = room.page, parts
    if not isinstance(first, Figure) or not rest or any(isinstance(p, Figure) for p in rest):
        return 0
    letters = max([29, *(_letters_wide(part) for part in rest if isinstance(part, nodes.Table))])
    spare = room.width - (GUTTER + 0.5 * letters) * page.type
    if page.is_large_print or row_width(first.panels, page.tile, page) > spare:
        return 0
    largest = row_width(first.panels, LARGEST_PANEL * page.tile, page)
    return min(spare, max(0.3 * room.width, largest))


def _letters_wide(table: nodes.Table) -> int:
    columns = zip(table.head, *table.rows, strict=True)
    return sum(max(len(plain_text(cell)) for cell in column) + 2 for column in columns)


def _numbers_to_the_right(table: nodes.Table) -> tuple[Literal["left", "right"], ...]:
    return tuple(
        "right" if all(_NUMBER.fullmatch(plain_text(row[n])) for row in table.rows) else "left"
        for n in range(len(table.head))
    )


def _moments(blocks: Sequence[Printed]) -> Iterator[_Moment]:
    pictured = [(n, each) for n, each in enumerate(blocks) if isinstance(each, Figure)]
    ends = [*(n - 1 for n, _ in pictured[1:]), len(blocks)]
    for (n, figure), end in zip(pictured, ends, strict=True):
        yield _Moment(blocks[n - 1], figure.panels[0], blocks[n + 1 : end])


def _record_tile(panel: Panel, room: Room) -> float:
    page = room.page
    height = height_limit(panel.cells[1], 0.75 * page.tile, page)
    return room.fitting_tile(panel, page.tile, height)
