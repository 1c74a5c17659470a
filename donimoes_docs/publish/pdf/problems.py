"""Grids of problems and pictured solutions, and lists of written solutions."""

from collections.abc import Callable, Iterator, Sequence

from donimoes_docs.book.nodes import Paragraph, plain_text
from donimoes_docs.publish.edition.page_parts import Answer, Card, Printed
from donimoes_docs.publish.pdf.blocks import POINTER_WIDTH, BlockWriter
from donimoes_docs.publish.pdf.figures import fitting_tile
from donimoes_docs.publish.pdf.measuring.flow import Block, Position, solid
from donimoes_docs.publish.pdf.measuring.lines import Words
from donimoes_docs.publish.pdf.measuring.packing import Outline, Packer, Row
from donimoes_docs.publish.pdf.measuring.room import Room
from donimoes_docs.publish.pdf.measuring.tile_sizes import Grid
from donimoes_docs.publish.pdf.typst_code import NOTHING, Code, Value, call, points

# In characters. A longer solution is not held on one page.
_LONGEST_BRIEF = 420
# In ems: the room that a grid leaves on its first page, in case the text above it takes more.
_SLACK = 0.5


class ProblemWriter:
    def __init__(self, writer: BlockWriter) -> None:
        self._writer = writer
        self._figures = writer.figures

    def grid(
        self, cards: Sequence[Card], grid: Grid, room: Room, start: Callable[[Block], Position]
    ) -> Iterator[Block]:
        """`start` says where a first row would end. A grid that may grow fills its last page."""
        page, packer = room.page, Packer(room.page, grid.purpose)
        outlines = [_outline(card, sorted(packer.columns.values())[::-1], room) for card in cards]
        tile = packer.usual_tile(grid.sizes)
        gaps = [packer.row_gap] * len(cards)
        is_plain = not any(card.faults for card in cards) and not any(
            page.is_tall(each.width, each.height, tile) for each in outlines
        )
        if cards and grid.may_grow and is_plain and page.purpose != "handout":
            first = packer.rows(outlines, tile)[0].height
            used = start(solid(NOTHING, first + _SLACK * page.type, packer.row_gap, None)).used
            tile, gaps = packer.filling(outlines, tile, page.text_height - used + first)
        for row, gap in zip(packer.rows(outlines, tile), gaps, strict=False):
            own = [cards[index] for index in row.cards]
            block = self._row(own, row, tile, gap, room.narrowed(packer.columns[row.columns]))
            yield block._replace(above=gap, below=packer.row_gap)
            yield from (self._writer.blocks(c.faults, room.inside(0)) for c in own if c.faults)

    def _row(self, cards: Sequence[Card], row: Row, tile: float, gap: float, room: Room) -> Block:
        page, room = room.page, room.inside(0)
        boards = [card.board.panels[0] for card in cards]
        is_stacked = any(_is_crowded(card, room.width, room) for card in cards)
        if page.is_tall(*boards[0].cells, tile):
            [card] = cards
            top = call(
                "card-top", self._title(card, room), is_stacked, self._text(card.before, room)
            )
            foot = self._foot(card, room)
            return self._figures.page_filler(
                boards[0], card.board.span, tile, room, before=top, after=foot
            )
        made = []
        for card, board in zip(cards, boards, strict=True):
            title, before = self._title(card, room), self._text(card.before, room)
            own = fitting_tile(board, tile, room.width, page.tallest)
            picture = self._figures.picture(board, own, card.board.span)
            made.append((title, before, picture.code, self._foot(card, room)))
        highest = min(page.tallest, max(board.cells[1] for board in boards) * tile)
        lengths = map(points, (room.width, highest, gap))
        code = call("card-row", made, *lengths, is_stacked, _is_level(cards, room))
        return solid(code, row.height, None, None)

    def _title(self, card: Card, room: Room) -> dict[str, Value]:
        return self._writer.title(card.heading, room.bold(1), card.pointers)

    def _text(self, blocks: Sequence[Printed], room: Room) -> Code:
        return self._writer.blocks(blocks, room.sans(0.88)).code

    def _foot(self, card: Card, room: Room) -> Code:
        caption = self._figures.caption(card.board.panels[0].caption, card.board.span, room).code
        after = self._text(card.after, room)
        return NOTHING if caption == after == NOTHING else call("card-foot", caption, after)

    def answers(self, answers: Sequence[Answer], room: Room) -> Block:
        """Where the moves need the width, the label and the pointer have a line of their own."""
        page = room.page
        is_narrow = page.most_in_a_row < 3 and (page.is_narrow or not all(map(_is_brief, answers)))
        room = room._replace(size=min(page.type, 10), depth=2)
        made = room.stack(*(self._answer(each, is_narrow, room) for each in answers))
        return made._replace(code=call("answers", made.code))

    def _answer(self, answer: Answer, is_narrow: bool, room: Room) -> Block:
        em, is_headed = room.page.type, is_narrow or len(answer.label) > 3
        own = room if is_headed else room.inside((2.4 + POINTER_WIDTH) * em, 0)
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
    title = room.faces.bold[card.heading.text]
    return len(card.pointers) > 1 or (title + POINTER_WIDTH) * room.page.type > width


def _is_level(cards: Sequence[Card], room: Room) -> bool:
    """Whether the words above each board are sure to take the same room: none, or one line."""
    small, width = room.sans(0.88), 0.9 * room.width
    lines = {sum(each.lines(width) for each in _words(card.before, small)) for card in cards}
    return len(cards) == 1 or lines in ({0}, {1})


def _words(blocks: Sequence[Printed], room: Room) -> list[Words]:
    return [Words(each.children, room) for each in blocks if isinstance(each, Paragraph)]


def _outline(card: Card, widths: Sequence[float], room: Room) -> Outline:
    [board], em, small = card.board.panels, room.page.type, room.sans(0.88)
    title = Words(card.heading.children, room.bold(1)._replace(leading=0.45))
    texts = _words((*card.before, *card.after), small)
    texts += [Words(board.caption, small)] if board.caption else []

    def height(width: float) -> float:
        pointers = 1.3 * em * len(card.pointers) * _is_crowded(card, width, room)
        words = sum(each.height(width) + 0.8 * em for each in texts)
        return title.height(width) + 1.35 * em + pointers + words

    return Outline(*board.cells, [*map(height, widths)])
