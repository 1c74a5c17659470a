"""A picture of tiles that stand in labelled groups: hands, a trick, a bid."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from donimoes_docs.diagram.picture import Picture
from donimoes_docs.messages import listing
from donimoes_docs.tiles import tile_name

if TYPE_CHECKING:
    from donimoes_docs.diagram.canvas import Canvas

SCALE = 0.75

# Room for three hands of five.
_WIDEST = 18.5
_MOST_IN_A_ROW = 14
_STEP, _ROW, _GAP, _MARGIN = 1.12, 2.12, 0.7, 0.1
_LABEL_SIZE, _LABEL_HEIGHT = 0.5, 0.75
# A generous mean, in font sizes, so that `check` need not load the lettering to measure it.
_LETTER_WIDTH = 0.5


class Standing(NamedTuple):
    """An upright tile. `ring` is a colour."""

    top: int
    bottom: int
    ring: str = ""


class Group(NamedTuple):
    """`title` goes above the tiles, and `note` below them in `colour`."""

    title: str
    tiles: Sequence[Standing]
    note: str = ""
    colour: str = "muted"

    @property
    def rows(self) -> list[Sequence[Standing]]:
        starts = range(0, len(self.tiles) or 1, _MOST_IN_A_ROW)
        return [self.tiles[start : start + _MOST_IN_A_ROW] for start in starts]

    @property
    def width(self) -> float:
        letters = max(len(self.title), len(self.note))
        return max(len(self.rows[0]) * _STEP, letters * _LETTER_WIDTH * _LABEL_SIZE, _STEP)

    @property
    def height(self) -> float:
        return len(self.rows) * _ROW + _LABEL_HEIGHT * (bool(self.title) + bool(self.note))

    def __str__(self) -> str:
        tiles = listing(tile_name(tile.top, tile.bottom) for tile in self.tiles) or "no tiles"
        return f"{self.title}: " * bool(self.title) + tiles + f" ({self.note})" * bool(self.note)


def groups_picture(groups: Sequence[Group]) -> Picture:
    """Left to right, wrapping where a page would be too narrow."""
    placed = list(_flow(groups))
    width = max(x + group.width for x, _, group in placed) + _MARGIN
    height = max(y + group.height for _, y, group in placed) + _MARGIN

    def paint(canvas: "Canvas") -> None:
        with canvas.group(scale=SCALE):
            for x, y, group in placed:
                _paint_group(canvas, x + group.width / 2, y, group)

    return Picture(width * SCALE, height * SCALE, "; ".join(map(str, groups)) + ".", paint)


def _flow(groups: Sequence[Group]) -> Iterator[tuple[float, float, Group]]:
    x = y = bottom = _MARGIN
    for group in groups:
        if x > _MARGIN and x + group.width > _WIDEST:
            x, y = _MARGIN, bottom + _GAP / 2
        yield x, y, group
        x, bottom = x + group.width + _GAP, max(bottom, y + group.height)


def _paint_group(canvas: "Canvas", middle: float, y: float, group: Group) -> None:
    if group.title:
        canvas.text(middle, y + 0.33, group.title, size=_LABEL_SIZE)
        y += _LABEL_HEIGHT
    if not group.tiles:
        canvas.rect(middle - 0.45, y + 0.05, 0.9, 1.9, stroke="muted", radius=0.13, dash=0.12)
    left = middle - (len(group.rows[0]) * _STEP - _STEP + 1) / 2
    for row in group.rows:
        for index, tile in enumerate(row):
            canvas.tile(left + index * _STEP, y, tile.top, tile.bottom, True, highlight=tile.ring)
        y += _ROW
    if group.note:
        canvas.text(middle, y + 0.33, group.note, size=_LABEL_SIZE, colour=group.colour)
