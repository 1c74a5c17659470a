"""Grids of problems and pictured solutions, and lists of written solutions."""

from collections.abc import Callable, Iterator, Sequence

from donimoes_docs.book.nodes import Paragraph, plain_text
from donimoes_docs.publish.edition.page_parts import Answer, Card, Pointer, Printed
from donimoes_docs.publish.pdf.blocks import BlockWriter
from donimoes_docs.publish.pdf.measuring.flow import MeasuredBlock, PagePosition, solid
from donimoes_docs.publish.pdf.measuring.lines import MeasuredText
from donimoes_docs.publish.pdf.measuring.packing import CardShape, Packer, SizedRow
from donimoes_docs.publish.pdf.measuring.per_page import PageDivider
from donimoes_docs.publish.pdf.measuring.room import Room
from donimoes_docs.publish.pdf.measuring.tile_sizes import BoardGrid
from donimoes_docs.publish.pdf.typst_code import NOTHING, Code, Value, call, points

# In characters. A longer solution is not held on one page.
_LONGEST_BRIEF = 420
# In ems: the room that a grid leaves on its first page, in case the text above it takes more.
_SLACK = 0.5
# The most boards on a page of large print.
_MOST_LARGE = 6


class ProblemWriter:
    def __init__(self, writer: BlockWriter) -> None:
        self._writer = writer
        self._figures = writer.figures

    def grid(
        self,
        cards: Sequence[Card],
        grid: BoardGrid,
        room: Room,
        start: Callable[[MeasuredBlock], PagePosition],
    ) -> Iterator[MeasuredBlock]:
        """`start` says where a first row would end."""
        page, packer = room.page, Packer(room.page, grid.purpose)
        widths = sorted(packer.columns.values())[::-1]
        outlines = [self._outline(card, widths, room) for card in cards]

        def room_for(height: float) -> float:
            """On the page where a first row of this height would stand."""
            used = start(solid(NOTHING, height + _SLACK * page.type, packer.row_gap, None)).used
            return page.text_height - used + height

        is_problem = grid.purpose in ("play", "pencil")
        most = (is_problem and page.per_page) or _MOST_LARGE * page.is_large_print
        if most:
            here = room_for(0)
            rows = PageDivider(page, packer, most, outlines).rows(here, room_for(here + 1))
        else:
            has_faults = any(card.faults for card in cards)
            may_grow = grid.may_grow and not has_faults and page.purpose != "handout"
            rows = packer.packed(outlines, grid.sizes, room_for if may_grow else None)
        for sized in rows:
            own = [cards[index] for index in sized.row.cards]
            column = room.narrowed(packer.columns[sized.row.columns]).inside(0)
            yield self._row(own, sized, column)._replace(above=sized.above, below=packer.row_gap)
            for card in own:
                if _is_long(ticks := self._figures.tick_list(card.board, room), room):
                    yield ticks
                if card.faults:
                    yield self._writer.blocks(card.faults, room.inside(0))

    def _row(self, cards: Sequence[Card], sized: SizedRow, room: Room) -> MeasuredBlock:
        boards = [card.board.panels[0] for card in cards]
        is_stacked = any(_is_crowded(card, room.width, room) for card in cards)
        if sized.fills_page:
            [card] = cards
            top = call(
                "card-top", self._title(card, room), is_stacked, self._text(card.before, room)
            )
            foot = self._foot(card, room)
            return self._figures.page_filler(
                boards[0], card.board.span, sized.tiles[0], room, before=top, after=foot
            )
        made, highest = [], 0.0
        for card, board, tile in zip(cards, boards, sized.tiles, strict=True):
            title, before = self._title(card, room), self._text(card.before, room)
            picture = self._figures.picture(board, tile, card.board.span)
            made.append((title, before, picture.code, self._foot(card, room)))
            highest = max(highest, picture.height)
        lengths = map(points, (room.width, highest, sized.above))
        fixed = {} if sized.spare is None else {"height": sized.row.height, "spare": sized.spare}
        named = {key: points(length) for key, length in fixed.items()}
        code = call("card-row", made, *lengths, is_stacked, _is_level(cards, room), **named)
        return solid(code, sized.row.height, None, None)

    def _title(self, card: Card, room: Room) -> dict[str, Value]:
        return self._writer.title(card.heading, room.bold(1), _by_the_title(card))

    def _text(self, blocks: Sequence[Printed], room: Room) -> Code:
        return self._writer.blocks(blocks, room.sans(0.88)).code

    def _foot(self, card: Card, room: Room) -> Code:
        caption = self._figures.caption(card.board.panels[0].caption, card.board.span, room).code
        ticks, after = self._ticks(card, room).code, self._text(card.after, room)
        pointers = [self._writer.pointer(p, room) for p in card.pointers if not p.has_heading]
        if caption == ticks == after == NOTHING and not pointers:
            return NOTHING
        return call("card-foot", caption, ticks, after, pointers)

    def _ticks(self, card: Card, room: Room) -> MeasuredBlock:
        """A long list is not on the card, but follows its row."""
        ticks = self._figures.tick_list(card.board, room.narrowed(room.page.text_width))
        if not ticks.strips or _is_long(ticks, room):
            return MeasuredBlock(NOTHING)
        return self._figures.tick_list(card.board, room)

    def _outline(self, card: Card, widths: Sequence[float], room: Room) -> CardShape:
        [board], em, small = card.board.panels, room.page.type, room.sans(0.88)
        title = MeasuredText(card.heading.children, room.bold(1)._replace(leading=0.45))
        texts = _words((*card.before, *card.after), small)
        texts += [MeasuredText(board.caption, small)] if board.caption else []

        def height(width: float) -> float:
            in_line = 0 if _is_crowded(card, width, room) else len(_by_the_title(card))
            pointers = 1.3 * em * (len(card.pointers) - in_line)
            words = sum(each.height(width) + 0.8 * em for each in texts)
            ticks = self._ticks(card, room.narrowed(width))
            return (
                title.height(width)
                + 1.35 * em
                + pointers
                + words
                + ticks.height
                + (ticks.above or 0)
            )

        least = room.least_tile(board) or room.page.least_grid_tile
        return CardShape(*board.cells, [*map(height, widths)], least)

    def answers(self, answers: Sequence[Answer], room: Room) -> MeasuredBlock:
        """Where the moves need the width, the label and the pointer have a line of their own."""
        page = room.page
        is_narrow = page.is_narrow or (page.most_in_a_row < 3 and not all(map(_is_brief, answers)))
        room = room._replace(size=page.legible(min(page.type, 10)), depth=2)
        made = room.stack(*(self._answer(each, is_narrow, room) for each in answers))
        return made._replace(code=call("answers", made.code))

    def _answer(self, answer: Answer, is_narrow: bool, room: Room) -> MeasuredBlock:
        em, is_headed = room.page.type, is_narrow or len(answer.label) > 3
        own = room if is_headed else room.inside(2.4 * em + room.page.pointer_width, 0)
        name = self._writer.references.place(answer.anchor)
        body, faults = (self._writer.blocks(each, own) for each in (answer.blocks, answer.faults))
        is_wrong, is_brief = answer.mark.status == "wrong", _is_brief(answer)
        code = call(
            "answer",
            name,
            answer.label,
            self._writer.pointer(answer.back, room) if answer.back else None,
            body.code,
            faults.code,
            is_headed=is_headed,
            is_brief=is_brief,
            is_wrong=is_wrong,
        )
        padding = (0.6 + 1.3 * is_headed + 1.4 * is_wrong) * em
        return own.stack(body, faults).inside(code, 0.6 * em, padding).whole(is_brief)


def _is_brief(answer: Answer) -> bool:
    lines = [each.children for each in answer.blocks if isinstance(each, Paragraph)]
    length = sum(len(plain_text(line)) + 30 * len(line) for line in lines)
    return len(lines) == len(answer.blocks) and length <= _LONGEST_BRIEF


def _is_crowded(card: Card, width: float, room: Room) -> bool:
    """Whether its title leaves the pointers no room, so that they go under the line."""
    title = room.faces.bold[card.heading.text] * room.page.type
    return len(_by_the_title(card)) > 1 or title + room.page.pointer_width > width


def _by_the_title(card: Card) -> list[Pointer]:
    """The others stand under the board."""
    return [pointer for pointer in card.pointers if pointer.has_heading]


def _is_long(ticks: MeasuredBlock, room: Room) -> bool:
    return ticks.height > room.page.text_height / 3


def _is_level(cards: Sequence[Card], room: Room) -> bool:
    """Whether the words above each board are sure to take the same room: none, or one line."""
    small, width = room.sans(0.88), 0.9 * room.width
    lines = {sum(each.lines(width) for each in _words(card.before, small)) for card in cards}
    return len(cards) == 1 or lines in ({0}, {1})


def _words(blocks: Sequence[Printed], room: Room) -> list[MeasuredText]:
    return [MeasuredText(each.children, room) for each in blocks if isinstance(each, Paragraph)]
