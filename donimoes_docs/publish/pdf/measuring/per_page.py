"""Grids with a set number of boards to a page, at one tile size. Lengths are in points."""

import math
from collections.abc import Iterator, Sequence

from donimoes_docs.book.settings.lengths import INCH
from donimoes_docs.publish.pdf.measuring.packing import CardRow, CardShape, Packer, SizedRow
from donimoes_docs.publish.pdf.page_layout import PageLayout

_LIFE_SIZE = INCH
# On a page that they share with text, the last row may have only this share of its usual room.
_LEAST_SHARE = 0.6
_ROUNDING = 0.1

_Plan = list[SizedRow]


class PageDivider:
    """A page holds the `most` boards, or fewer where one would be under its `least` tile."""

    def __init__(
        self, page: PageLayout, packer: Packer, most: int, cards: Sequence[CardShape]
    ) -> None:
        self._page, self._most, self._cards = page, most, cards
        self._gap, self._widths = packer.row_gap, packer.columns

    def rows(self, here: float, overleaf: float) -> Iterator[SizedRow]:
        """The first has the room `here` or, under any heading that goes with it, `overleaf`."""
        whole, start, usual = self._page.text_height, 0, self._most
        rooms = [here, overleaf, whole]
        while start < len(self._cards):
            plans = (self._plan(start, room, usual) for room in rooms)
            plan = next(filter(None, plans), [self._row(range(start, start + 1), 1, whole)])
            yield from (self._at_most(row, _smallest_tile(plan)) for row in plan)
            end = plan[-1].row.cards.stop
            start, usual, rooms = end, end - start if start else usual, [whole]

    def _plan(self, start: int, room: float, usual: int) -> _Plan:
        """In the columns that give all that were asked for, or else use the room best."""
        wanted = min(self._most, len(self._cards) - start)

        def merit(plan: _Plan) -> tuple[bool, float]:
            count = plan[-1].row.cards.stop - start
            # Boards that are a little larger are not worth a page that is half empty.
            filled = 1 - sum(row.spare or 0 for row in plan) / sum(row.row.height for row in plan)
            return count == wanted, count * _smallest_tile(plan) * math.sqrt(filled)

        plans = (self._fullest(start, columns, room, usual) for columns in self._widths)
        return max(filter(None, plans), key=merit, default=[])

    def _fullest(self, start: int, columns: int, room: float, usual: int) -> _Plan:
        """The last few boards are no larger than they would be among the `usual` number."""
        left = len(self._cards) - start
        for count in range(min(self._most, left), 0, -1):
            own, among = range(start, start + count), max(count, usual * (count == left))
            is_even = among % columns == self._most % columns == 0
            if is_even and (plan := self._shared(own, columns, among, room)):
                return plan
        return []

    def _shared(self, cards: range, columns: int, among: int, room: float) -> _Plan:
        """Rows of equal height, unless one needs more. None at all, if they do not fit."""
        rows = [cards[at : at + columns] for at in range(0, len(cards), columns)]
        needs = [self._need(row, columns) for row in rows]
        whole = self._page.text_height + self._gap
        free = room - _ROUNDING - self._gap * (len(rows) - 1)
        if sum(needs) > free:
            return []
        even = min(free / len(rows), whole / (among // columns) - self._gap)
        heights = [max(even, need) for need in needs]
        if sum(heights) > free + _ROUNDING / 2:
            heights = [need + (free - sum(needs)) / len(rows) for need in needs]
        plan = [self._row(row, columns, height) for row, height in zip(rows, heights, strict=True)]
        most_rows = (room + self._gap) / whole * (self._most // columns) + 1 - _LEAST_SHARE
        is_ample = len(rows) == 1 and _smallest_tile(plan) >= self._page.grid_tiles[1]
        return plan if len(rows) <= most_rows or is_ample else []

    def _need(self, row: range, columns: int) -> float:
        """The least height of a row. It is endless where a board needs a wider column."""
        own, width = [self._cards[index] for index in row], self._widths[columns]
        if columns > 1 and any(card.least * card.width > width for card in own):
            return math.inf
        boards = (min(card.least, width / card.width) * card.height for card in own)
        return max(boards) + max(card.words[columns - 1] for card in own)

    def _row(self, row: range, columns: int, height: float) -> SizedRow:
        own, width = [self._cards[index] for index in row], self._widths[columns]
        free = max(height - max(card.words[columns - 1] for card in own), height / 10)
        tiles = [min(_LIFE_SIZE, width / card.width, free / card.height) for card in own]
        return SizedRow(
            CardRow(columns, row, height), tiles, self._gap, spare=free - _highest(own, tiles)
        )

    def _at_most(self, sized: SizedRow, tile: float) -> SizedRow:
        """The row at that tile size, except for a board that would then be under its `least`."""
        own = [self._cards[index] for index in sized.row.cards]
        tiles = [
            min(was, max(tile, card.least)) for card, was in zip(own, sized.tiles, strict=True)
        ]
        freed = _highest(own, sized.tiles) - _highest(own, tiles)
        return sized._replace(tiles=tiles, spare=(sized.spare or 0) + freed)


def _highest(cards: Sequence[CardShape], tiles: Sequence[float]) -> float:
    return max(card.height * tile for card, tile in zip(cards, tiles, strict=True))


def _smallest_tile(plan: _Plan) -> float:
    return min(tile for row in plan for tile in row.tiles)
