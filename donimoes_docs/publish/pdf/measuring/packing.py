"""How large the boards of a grid are, and which share a row. Lengths are in points."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from donimoes_docs.publish.pdf.measuring.tile_sizes import Purpose, Size
from donimoes_docs.publish.pdf.page_layout import PageLayout

# What the page's least and largest tile are multiplied by.
_SCALES: dict[Purpose, tuple[float, float]] = {
    "play": (1, 1),
    "pencil": (1.3, 1.2),
    "answer": (0.85, 0.85),
    "badged answer": (1.3, 1.1),
}
_ROUNDING = 0.01


class CardShape(NamedTuple):
    """A card's board in cells, and the height of its `words` in a row of one, two and so on.

    Under the `least` tile, it would be too small to use.
    """

    width: float
    height: float
    words: Sequence[float]
    least: float


class CardRow(NamedTuple):
    """It has equal `columns`, which the `cards` may not fill. They are given by their places."""

    columns: int
    cards: range
    height: float


class SizedRow(NamedTuple):
    """`tiles` has the size of each of its boards, and `above` the space over it.

    One that `fills_page` takes the rest of it. One whose height is fixed has `spare` room in it.
    """

    row: CardRow
    tiles: list[float]
    above: float
    fills_page: bool = False
    spare: float | None = None


@dataclass
class _Sheet:
    """How many rows a page takes, and the room that they leave."""

    rows: int
    left: float


class Packer:
    def __init__(self, page: PageLayout, purpose: Purpose) -> None:
        self._page = page
        self._scales = _SCALES[purpose]
        self.row_gap = 1.7 * page.type
        gutter = 1.5 * page.type
        # The width of a column, by the number of them in a row, from the most to the fewest.
        self.columns = {
            count: (page.text_width + gutter) / count - gutter
            for count in range(page.most_in_a_row, 0, -1)
        }

    def packed(
        self,
        cards: Sequence[CardShape],
        sizes: Sequence[Size],
        room_for: Callable[[float], float] | None,
    ) -> Iterator[SizedRow]:
        """At the tile that suits these `sizes`.

        With `room_for`, which gives the room on the page of a first row, it fills its last page.
        """
        page, tile, gaps = self._page, self._usual_tile(sizes), [self.row_gap] * len(cards)
        if room_for and not any(page.is_tall(card.width, card.height, tile) for card in cards):
            tile, gaps = self._filling(cards, tile, room_for(self._rows(cards, tile)[0].height))
        for row, gap in zip(self._rows(cards, tile), gaps, strict=False):
            own, width = [cards[index] for index in row.cards], self.columns[row.columns]
            if page.is_tall(own[0].width, own[0].height, tile):
                yield SizedRow(row, [tile], gap, fills_page=True)
            else:
                most = self._highest_board(max(card.words[row.columns - 1] for card in own))
                tiles = [min(tile, width / card.width, most / card.height) for card in own]
                yield SizedRow(row, tiles, gap)

    def _usual_tile(self, sizes: Sequence[Size]) -> float:
        """The one tile size for boards of these sizes: the largest of those that pack them best."""
        page = self._page
        least, most = (tile * by for tile, by in zip(page.grid_tiles, self._scales, strict=True))
        most = self._limited(most, sizes)
        widths = sorted(
            {width for width, _ in sizes if width * most <= page.text_width + _ROUNDING}
        )

        def rows(tile: float) -> float:
            return sum(1 / self._most_beside(width * tile) for width in widths)

        tiles = [most, *(tile for tile in self._snug(widths) if least <= tile < most)]
        return min(tiles, key=lambda tile: (rows(tile), -tile))

    def _rows(self, cards: Sequence[CardShape], tile: float) -> list[CardRow]:
        """A row has as many columns as its boards allow. A short last row matches the one above."""
        page = self._page
        allowed = [
            1 if page.is_tall(width, height, tile) else self._most_beside(width * tile)
            for width, height, *_ in cards
        ]
        rows, start, count = [], 0, len(cards)
        while start < len(cards):
            count = min(page.most_in_a_row, max(len(cards) - start, count))
            while min(allowed[start : start + count]) < count:
                count -= 1
            own = cards[start : start + count]
            words = max(card.words[count - 1] for card in own)
            board = min(self._highest_board(words), max(card.height for card in own) * tile)
            rows.append(CardRow(count, range(start, start + len(own)), board + words))
            start += count
        return rows

    def _filling(
        self, cards: Sequence[CardShape], usual: float, room: float
    ) -> tuple[float, list[float]]:
        """The largest tile that takes as many pages as the `usual` one, and the gap above each row.

        If no such tile leaves them all well filled, one page fewer or one more may. A grid that
        fits the `room` on its first page keeps its rows. The gaps even out each page.
        """
        page = self._page
        first = self._paged(cards, usual, room)
        plans = {usual: first}
        for tile in self._tiles_to_try(cards, usual):
            sheets = self._paged(cards, tile, room)
            keeps_rows = (sheets[0].rows, len(sheets)) == (first[0].rows, 1)
            if sheets[0].rows and (len(first) > 1 or keeps_rows):
                plans[tile] = sheets

        def taking(more: int) -> list[float]:
            return sorted((t for t in plans if len(plans[t]) == len(first) + more), reverse=True)

        def is_even(tile: float) -> bool:
            *full, last = (sheet.left / page.text_height for sheet in plans[tile])
            return last < 1 / 2 and all(left < 1 / 3 for left in full)

        tile = next(filter(is_even, [*taking(0), *taking(-1), *taking(1)]), taking(0)[0])
        gaps = [
            self.row_gap + max(0, min(sheet.left / (sheet.rows + 1), 2 * page.type))
            for sheet in plans[tile]
            for _ in range(sheet.rows)
        ]
        return tile, [self.row_gap, *gaps[1:]]

    def _tiles_to_try(self, cards: Sequence[CardShape], usual: float) -> list[float]:
        page, sizes = self._page, {(card.width, card.height) for card in cards}
        most = self._limited(1.3 * self._scales[1] * page.grid_tiles[1], sizes)
        steps = [most * 0.93**step for step in range(10)]
        return [
            tile
            for tile in (*steps, *self._snug({width for width, _ in sizes}))
            if 0.85 * usual <= tile <= most and not any(page.is_tall(*each, tile) for each in sizes)
        ]

    def _paged(self, cards: Sequence[CardShape], tile: float, room: float) -> list[_Sheet]:
        """The first page has only `room`, and may take no row."""
        sheets = [_Sheet(0, room + self.row_gap + _ROUNDING)]
        for row in self._rows(cards, tile):
            if row.height + self.row_gap > sheets[-1].left:
                sheets.append(_Sheet(0, self._page.text_height + self.row_gap))
            sheets[-1].rows += 1
            sheets[-1].left -= row.height + self.row_gap
        return sheets

    def _highest_board(self, words: float) -> float:
        """A row is no more than half of a page, lest it leave that much of the last one empty."""
        page = self._page
        half = (page.text_height - self.row_gap) / 2 - _ROUNDING
        return max(0.7 * page.tallest, min(page.tallest, half - words))

    def _most_beside(self, width: float) -> int:
        return next((n for n, column in self.columns.items() if width <= column + _ROUNDING), 1)

    def _snug(self, widths: Iterable[float]) -> list[float]:
        """Tile sizes at which boards of these widths just fill their columns."""
        return [column / width for width in widths for column in self.columns.values()]

    def _limited(self, tile: float, sizes: Iterable[Size]) -> float:
        """`tile`, or less if a board needs it. One that is illegible anyway has no say."""
        page = self._page
        limits = (min(page.text_width / width, page.tallest / height) for width, height in sizes)
        return min([tile, *(limit for limit in limits if limit >= page.least_grid_tile)])
