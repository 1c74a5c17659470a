"""Diagrams, the author's images and listings, each at the size that suits its place."""

import math
from collections.abc import Callable, Sequence

from donimoes_docs.book import nodes
from donimoes_docs.book.model import Book
from donimoes_docs.book.nodes import plain_text
from donimoes_docs.diagnostics import Span
from donimoes_docs.engine.puzzle.puzzle import is_layout
from donimoes_docs.publish.edition.page_parts import Figure, Panel
from donimoes_docs.publish.pdf.inlines import InlineWriter, size_of
from donimoes_docs.publish.pdf.measuring.flow import MeasuredBlock, Strip, solid
from donimoes_docs.publish.pdf.measuring.lines import image_height
from donimoes_docs.publish.pdf.measuring.room import Room
from donimoes_docs.publish.pdf.page_layout import PageLayout
from donimoes_docs.publish.pdf.typst_code import NOTHING, Code, Value, call, points

# In ems: the space between pictures that stand side by side, and the least that each takes.
GUTTER = 1.6
_NARROWEST = 5
# An example's pictures are what it is read for, so low ones are larger than a diagram in the text.
LARGEST_PANEL = 1.2
# In bytes. A longer caption is not held on its picture's page, or beside a paragraph.
_LONGEST_CAPTION = 400
_LONGEST_CAPTION_BESIDE = 200
# In ems: a listing's type and the space round it. Then a letter's width, in ems of that type.
_CODE_SIZE, _CODE_INSET, _CODE_LETTER = 0.85, 0.7, 0.6
# In ems of a tick list's type: the space between its names, and that between its rows.
_TICK_GAP, _TICK_LEADING = 0.9, 0.7


class FigureWriter:
    def __init__(self, inlines: InlineWriter) -> None:
        self._inlines = inlines
        self._references = inlines.references
        self._tile_names: dict[Figure, list[str]] = {}

    def figure(self, figure: Figure, room: Room) -> MeasuredBlock:
        def body(room: Room) -> MeasuredBlock:
            if len(figure.panels) > 1:
                return self.panels(figure, room)
            is_free = not room.depth and not figure.source
            return self.diagram(figure.panels[0], figure.span, room, is_free=is_free)

        cells = figure.panels[0].cells[0] if len(figure.panels) == 1 else cells_wide(figure)
        shown = self.with_source(figure.source, cells, body, room)
        ticks = self.tick_list(figure, room)
        return room.stack(shown, ticks) if ticks.strips else shown

    def tick_list(self, board: Figure, room: Room) -> MeasuredBlock:
        """The tiles to find in a problem, in even rows."""
        if board not in self._tile_names:
            self._tile_names[board] = _tiles_to_find(board, self._references.edition.book)
        if not (names := self._tile_names[board]):
            return MeasuredBlock(NOTHING)
        own = room.sans(0.8)
        width = (max(map(own.face.__getitem__, names)) + _TICK_GAP) * own.size
        most = max(1, (room.width - own.size * (1.1 - _TICK_GAP)) // width)
        count = math.ceil(len(names) / math.ceil(len(names) / most))
        rows = [" ".join(names[at : at + count]) for at in range(0, len(names), count)]
        line = Strip(own.face.cap_height * own.size, _TICK_LEADING * own.size)
        strips = Strip(line.height + own.size), *[line] * (len(rows) - 1)
        code = call("tick-list", rows, points(own.size))
        return MeasuredBlock(code, strips, 0.5 * room.page.type, room.page.gap)

    def diagram(self, panel: Panel, span: Span, room: Room, *, is_free: bool) -> MeasuredBlock:
        """Only one that `is_free`, and not in a list, a quote or a note, can fill a page."""
        page, caption = room.page, self.caption(panel.caption, span, room)
        is_brief = _length(panel.caption) < _LONGEST_CAPTION
        if is_free and is_brief and page.is_tall(*panel.cells, page.tile):
            centred = call("align", Code("center"), caption.code)
            return self.page_filler(panel, span, page.tile, room, after=centred)
        tile = room.zoomed(room.fitting_tile(panel, page.tile, page.tallest))
        return _captioned(self.picture(panel, tile, span), caption, room, is_brief)

    def page_filler(
        self, panel: Panel, span: Span, tile: float, room: Room, **words: Value
    ) -> MeasuredBlock:
        """It takes the rest of its page, with any words `before` and `after` it."""
        picture = self._references.picture(panel, tile, span, may_shrink=True)
        code = call("page-filler", picture, **words)
        return MeasuredBlock(code, (Strip(room.page.tallest, ends_page=True),))

    def picture(self, panel: Panel, tile: float, span: Span | None = None) -> MeasuredBlock:
        code = call("drawn", self._references.picture(panel, tile, span))
        return solid(code, tile * panel.cells[1], None, None)

    def caption(self, caption: nodes.Inlines, span: Span, room: Room) -> MeasuredBlock:
        if not caption:
            return MeasuredBlock(NOTHING)
        words = self._inlines.text(caption, span, room.sans(0.88))
        return words._replace(code=call("captioned", words.code), above=0.6 * room.page.type)

    def beside(self, words: nodes.Paragraph, panel: Panel, room: Room) -> MeasuredBlock | None:
        """A small diagram beside the paragraph that leads to it, unless the paper is narrow."""
        page = room.page
        width = (0.39 if page.most_in_a_row >= 3 else 0.33) * page.text_width
        is_small = 0.87 * page.tile * panel.cells[0] <= width
        if not is_small or page.is_narrow or page.is_tall(*panel.cells, page.tile):
            return None
        if _length(panel.caption) >= _LONGEST_CAPTION_BESIDE:
            return None
        text = self._inlines.text(words.children, words.span, room.inside(width + page.gap, 0))
        tile = room.zoomed(room.narrowed(width).fitting_tile(panel, page.tile, page.tallest))
        caption = self.caption(panel.caption, words.span, room.narrowed(width))
        shown = room.stack(self.picture(panel, tile, words.span), caption)
        code = call("illustrated", text.code, shown.code, points(width))
        return solid(code, max(text.height, shown.height), 1.1 * page.gap, 1.1 * page.gap)

    def panels(self, figure: Figure, room: Room) -> MeasuredBlock:
        """Pictures side by side at one tile size, in as few rows as leave them legible."""
        page, rows = room.page, _rows(figure.panels, room)
        highest = max(panel.cells[1] for panel in figure.panels)
        height = height_limit(highest, 0.91 * page.tile, page)
        wanted = max(0.5 * page.tallest / highest / len(rows), page.tile)
        tile = min(wanted, LARGEST_PANEL * page.tile, height / highest)
        while any(len(row) > 1 and row_width(row, tile, page) > room.width for row in rows):
            tile *= 0.98
        tile = max(tile, *map(room.least_tile, figure.panels))
        made = room.stack(*(self._row(row, tile, figure.span, room) for row in rows))
        return made.inside(call("block", made.code, width=Code("100%")))

    def _row(self, row: Sequence[Panel], tile: float, span: Span, room: Room) -> MeasuredBlock:
        """Narrow pictures share what room is left, for the sake of their captions."""
        page, em = room.page, room.page.type
        spare = (room.width - row_width(row, tile, page)) / len(row)
        owns = (max(panel.cells[0] * tile, _NARROWEST * em) for panel in row)
        widths = [own + max(0, min(9 * em - own, spare)) for own in owns]
        pictures, captions = [], []
        for panel, width in zip(row, widths if len(row) > 1 else [room.width], strict=True):
            own = room.narrowed(width)
            pictures.append(self.picture(panel, own.zoomed(own.fitting_tile(panel, tile)), span))
            captions.append(self.caption(panel.caption, span, own))
        if len(row) == 1:
            shown = room.stack(*pictures, *captions)
            return solid(call("panel", shown.code), shown.height, page.gap, page.gap)
        words = max(each.height for each in captions)
        cells = [each.code for each in (*pictures, *(captions if words else ()))]
        height = max(each.height for each in pictures) + (words and words + 0.6 * em)
        return solid(call("panels", [*map(points, widths)], cells), height, page.gap, page.gap)

    def illustration(self, shown: nodes.Illustration, room: Room) -> MeasuredBlock:
        """One of the author's images, or several over one caption."""
        span, page = shown.span, room.page
        caption = self.caption(shown.caption, span, room)
        name = shown.anchor and self._references.place(shown.anchor)
        match shown.children:
            case (nodes.Image(asset, alt) as image,):
                found = self._references.image(asset, span), alt or None, size_of(image), name
                is_brief = _length(shown.caption) < _LONGEST_CAPTION
                height = image_height(image, room)
                code = call("photograph", *found, caption.code, is_brief, not room.depth)
                body = solid(code, min(height, page.tallest), None, None)
                return _captioned(body, caption, room, is_brief)._replace(code=code)
        body = self._inlines.text(shown.children, span, room)
        code = call("arranged", name, body.code)
        return _captioned(body._replace(code=code), caption, room, is_whole=False)

    def with_source(
        self, source: str, cells: float, body: Callable[[Room], MeasuredBlock], room: Room
    ) -> MeasuredBlock:
        """The text of a block beside what it shows, which is `cells` wide, or else above it."""
        if not source:
            return body(room)
        page, em, lines = room.page, room.page.type, _lines(source)
        natural = max(map(len, lines)) * _CODE_LETTER * _CODE_SIZE + 2 * _CODE_INSET
        width = max(natural * em + 1, 0.36 * room.width)
        is_short = len(lines) * 1.25 * _CODE_SIZE * em < page.tallest
        has_room = width + page.gap + 0.75 * cells * page.tile <= room.width
        if is_short and has_room and not page.is_large_print:
            mark = self._references.mark()
            typed, shown = (
                listing(source, room.narrowed(width)),
                body(room.inside(width + page.gap, 0)),
            )
            height = max(typed.height, shown.height)
            if height <= (1.3 if room.keeps_together else 0.6) * page.tallest:
                code = call("with-source", typed.code, shown.code, points(width))
                return solid(code, height, 1.2 * page.gap, 1.2 * page.gap)
            self._references.undo(mark)
        shown = body(room)
        together = listing(source, room).height + shown.strips[0].height
        is_sticky = is_short and (room.keeps_together or together <= 0.8 * page.tallest)
        both = room.stack(listing(source, room, is_sticky=is_sticky), shown)
        is_whole = room.keeps_together and room.holds_whole(both.height, 1)
        return both.inside(call("set-apart", both.code, is_whole), 1.2 * page.gap).whole(is_whole)


def listing(text: str, room: Room, *, is_sticky: bool = False) -> MeasuredBlock:
    """Long lines make the type smaller, down to 6.5 pt, and then wrap."""
    page, lines = room.page, _lines(text)
    inset = _CODE_INSET * page.type
    width = max(room.width - 2 * inset - 0.5, page.type)
    fitting = width / max(1, *map(len, lines)) / _CODE_LETTER
    size = max(6.5, page.least_type, min(fitting, _CODE_SIZE * page.type))
    count = sum(math.ceil(len(line) * _CODE_LETTER * size / (width + 0.1)) or 1 for line in lines)
    strips = Strip(0.66 * size + 2 * inset), *[Strip(0.66 * size, 0.55 * size)] * (count - 1)
    is_whole = MeasuredBlock(NOTHING, strips).height <= 0.8 * page.tallest + 2 * inset
    code = call("listing", "\n".join(lines), points(size), is_whole, is_sticky)
    # Other scripts' letters may be wider.
    if count > len(lines) or not text.isascii():
        code = call("breaking", points(min(width, page.text_width / 2)), code)
    return MeasuredBlock(code, strips).whole(is_whole).sticky(is_sticky)


def height_limit(cells: float, least: float, page: PageLayout) -> float:
    """A crowded table, `cells` high, takes most of a page before its tile is less than `least`."""
    return max(page.tallest, min(cells * least, 0.82 * page.text_height))


def row_width(row: Sequence[Panel], tile: float, page: PageLayout) -> float:
    widths = (max(panel.cells[0] * tile, _NARROWEST * page.type) for panel in row)
    return sum(widths) + GUTTER * page.type * (len(row) - 1)


def cells_wide(figure: Figure) -> float:
    return sum(panel.cells[0] + 1 for panel in figure.panels)


def _tiles_to_find(board: Figure, book: Book) -> list[str]:
    posed = board.posed
    puzzle = posed and book.catalogue.puzzles.load(posed.puzzle)
    if not (posed and puzzle and is_layout(puzzle) and puzzle.mark_checker):
        return []
    return [f"{tile.low}–{tile.high}" for tile in puzzle.mark_checker.tiles_to_find(posed.start)]


def _rows(panels: Sequence[Panel], room: Room) -> list[Sequence[Panel]]:
    least = max(0.78 * room.page.tile, *map(room.least_tile, panels))
    for count in sorted({math.ceil(len(panels) / n) for n in range(1, len(panels) + 1)})[::-1]:
        rows = [panels[start : start + count] for start in range(0, len(panels), count)]
        if all(row_width(row, least, room.page) <= room.width for row in rows):
            break
    return rows


def _captioned(
    picture: MeasuredBlock, caption: MeasuredBlock, room: Room, is_whole: bool
) -> MeasuredBlock:
    both = room.stack(picture.sticky(bool(caption.strips)), caption).whole(is_whole)
    code = call("diagram", picture.code, caption.code, is_whole)
    return MeasuredBlock(code, both.strips, room.page.gap, 1.2 * room.page.gap)


def _length(caption: nodes.Inlines) -> int:
    return len(plain_text(caption).encode())


def _lines(text: str) -> list[str]:
    return text.rstrip().expandtabs(4).split("\n")
