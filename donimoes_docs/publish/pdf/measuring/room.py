"""The place where a block is set: how wide it is, and in what type."""

import math
from typing import NamedTuple

from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.page_parts import Panel
from donimoes_docs.publish.pdf.measuring.flow import MeasuredBlock, stacked
from donimoes_docs.publish.pdf.measuring.legibility import LeastCells
from donimoes_docs.publish.pdf.measuring.typefaces import Typeface, Typefaces, typefaces
from donimoes_docs.publish.pdf.page_layout import PageLayout

# No picture is zoomed to less than this share of the usual tile, where its pips are still clear.
_LEAST_ZOOM = 0.75
# The share of a page that a picture may take for the sake of large print.
_MOST_OF_A_PAGE = 0.8


class Room(NamedTuple):
    """Lengths are in points, except `leading`, which is in ems. `spacing` parts paragraphs.

    `depth` counts the lists, quotes, boxes and notes around it, and each callout twice.
    `zoom` makes pictures smaller, to fit what is left of a page. Where it is known that no large
    gap will come of it, the room `keeps_together` even a long example, or a long paragraph and
    its picture.
    """

    page: PageLayout
    faces: Typefaces
    least_cells: LeastCells
    width: float
    face: Typeface
    size: float
    leading: float
    spacing: float
    depth: int = 0
    zoom: float = 1
    keeps_together: bool = False

    def inside(self, indent: float, depth: int = 1) -> "Room":
        return self._replace(width=max(self.width - indent, self.size), depth=self.depth + depth)

    def narrowed(self, width: float) -> "Room":
        return self._replace(width=width)

    def sans(self, ems: float) -> "Room":
        return self._replace(face=self.faces.sans, size=self.page.legible(ems * self.page.type))

    def bold(self, ems: float) -> "Room":
        return self._replace(face=self.faces.bold, size=self.page.legible(ems * self.page.type))

    def stack(self, *blocks: MeasuredBlock) -> MeasuredBlock:
        return stacked(blocks, self.spacing)

    def least_tile(self, panel: Panel) -> float:
        """What large print needs, as far as the page allows. In other print it is 0."""
        if not self.page.is_large_print:
            return 0
        across, down = panel.cells
        most = min(self.page.text_width / across, _MOST_OF_A_PAGE * self.page.text_height / down)
        return min(self.least_cells[panel.picture] / panel.scale, most)

    def fitting_tile(self, panel: Panel, tile: float, height: float = math.inf) -> float:
        """`tile`, or less to fit the room's width and this height."""
        across, down = panel.cells
        return min(max(min(tile, height / down), self.least_tile(panel)), self.width / across)

    def zoomed(self, tile: float) -> float:
        if self.page.is_large_print:
            return tile
        return max(tile * self.zoom, min(tile, _LEAST_ZOOM * self.page.tile))

    def holds_whole(self, height: float, share: float) -> bool:
        """Whether a block stays on one page. It does if it is under its `share` of the tallest."""
        page = self.page
        return height <= (0.85 * page.text_height if self.keeps_together else share * page.tallest)


def type_area(page: PageLayout, edition: Edition) -> Room:
    faces, least = typefaces(edition.book), LeastCells(edition, page)
    return Room(page, faces, least, page.text_width, faces.serif, page.type, page.leading, page.gap)
