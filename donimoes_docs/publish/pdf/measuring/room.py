"""The place where a block is set: how wide it is, and in what type."""

from typing import NamedTuple

from donimoes_docs.publish.pdf.measuring.flow import Block, stacked
from donimoes_docs.publish.pdf.measuring.typefaces import Typeface, Typefaces
from donimoes_docs.publish.pdf.page_layout import Layout

# No picture is zoomed to less than this share of the usual tile, where its pips are still clear.
_LEAST_ZOOM = 0.75


class Room(NamedTuple):
    """Lengths are in points, except `leading`, which is in ems. `spacing` parts paragraphs.

    `depth` counts the lists, quotes, boxes and notes around it, and each callout twice.
    `zoom` makes pictures smaller, to fit what is left of a page. Where it is known that no large
    gap will come of it, the room `keeps_together` even a long example, or a long paragraph and
    its picture.
    """

    page: Layout
    faces: Typefaces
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
        return self._replace(face=self.faces.sans, size=ems * self.page.type)

    def bold(self, ems: float) -> "Room":
        return self._replace(face=self.faces.bold, size=ems * self.page.type)

    def stack(self, *blocks: Block) -> Block:
        return stacked(blocks, self.spacing)

    def zoomed(self, tile: float) -> float:
        return max(tile * self.zoom, min(tile, _LEAST_ZOOM * self.page.tile))

    def holds_whole(self, height: float, share: float) -> bool:
        """Whether a block stays on one page. It does if it is under its `share` of the tallest."""
        page = self.page
        return height <= (0.85 * page.text_height if self.keeps_together else share * page.tallest)


def type_area(page: Layout, faces: Typefaces) -> Room:
    return Room(page, faces, page.text_width, faces.serif, page.type, page.leading, page.gap)
