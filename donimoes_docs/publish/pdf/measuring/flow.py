"""Blocks with their heights, and where the pages will turn among them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from donimoes_docs.publish.pdf.typst_code import Code, joined


class Strip(NamedTuple):
    """What a page cannot turn in: a line, a picture, a table's row.

    The `space` above it goes at the top of a page. One that `is_sticky` stays with the next,
    and one that `ends_page` takes all that is left of it.
    """

    height: float
    space: float = 0
    is_sticky: bool = False
    ends_page: bool = False

    def under(self, space: float) -> "Strip":
        return Strip(self.height, space, self.is_sticky, self.ends_page)


class MeasuredBlock(NamedTuple):
    """Typst code, and the room that it takes. A paragraph asks for no space `above` or `below`."""

    code: Code
    strips: tuple[Strip, ...] = ()
    above: float | None = None
    below: float | None = None

    @property
    def height(self) -> float:
        return sum([strip.height + strip.space for strip in self.strips])

    def inside(
        self, code: Code, spacing: float | None = None, padding: float = 0
    ) -> "MeasuredBlock":
        """What `code` makes of it, with `spacing` above and below, and `padding` in all."""
        first, *rest = self.strips or (Strip(0),)
        return MeasuredBlock(
            code, (first._replace(height=first.height + padding), *rest), spacing, spacing
        )

    def whole(self, is_whole: bool = True) -> "MeasuredBlock":
        return self._replace(strips=(Strip(self.height),)) if is_whole else self

    def sticky(self, is_sticky: bool = True) -> "MeasuredBlock":
        return self._replace(strips=(Strip(self.height, is_sticky=True),)) if is_sticky else self


def solid(code: Code, height: float, above: float | None, below: float | None) -> MeasuredBlock:
    return MeasuredBlock(code, (Strip(height),), above, below)


def stacked(blocks: Iterable[MeasuredBlock], spacing: float) -> MeasuredBlock:
    """One under another, where paragraphs are `spacing` apart."""
    codes: list[Code] = []
    strips: list[Strip] = []
    above = below = None
    for block in blocks:
        codes.append(block.code)
        if not block.strips:
            continue
        first, *rest = block.strips
        if strips:
            first = first.under(_between(below, block.above, spacing))
        else:
            above = block.above
        strips += first, *rest
        below = block.below
    return MeasuredBlock(joined(codes), tuple(strips), above, below)


class PagePosition(NamedTuple):
    """A place in a book whose pages hold `height`, and have paragraphs `spacing` apart.

    `used` is how far down its page it is, and `below` the space that the last block asked for.
    `gap` is the most room that the last block left empty at the foot of a page.
    """

    height: float
    spacing: float
    page: int = 1
    used: float = 0
    below: float | None = None
    gap: float = 0

    def after(self, block: MeasuredBlock) -> "PagePosition":
        if not block.strips:
            return self._replace(gap=0)
        first, *rest = block.strips
        first = first.under(_between(self.below, block.above, self.spacing))
        page, used, gap = self.page, self.used, 0.0
        for run in _sticking_together([first, *rest]):
            needed = sum(strip.space + strip.height for strip in run)
            for strip in run:
                if used and used + max(needed, strip.space + strip.height) > self.height:
                    page, used, gap = page + 1, 0, max(gap, self.height - used)
                used += strip.height + (strip.space if used else 0)
                used, needed = self.height if strip.ends_page else used, 0
        return self._replace(page=page, used=used, below=block.below, gap=gap)

    def lower(self, by: float) -> "PagePosition":
        return self._replace(used=self.used + by)

    def on_a_new_page(self) -> "PagePosition":
        return self._replace(page=self.page + 1, used=0, gap=0) if self.used else self


def _between(below: float | None, above: float | None, spacing: float) -> float:
    """As in Typst, a block's own spacing overrules that of paragraphs."""
    return spacing if below is None and above is None else max(below or 0, above or 0)


def _sticking_together(strips: list[Strip]) -> Iterator[list[Strip]]:
    start = 0
    for end, strip in enumerate(strips, 1):
        if not strip.is_sticky or end == len(strips):
            yield strips[start:end]
            start = end
