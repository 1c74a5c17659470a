"""A pool with its hits marked, and the bar chart of its totals."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from donimoes_docs.diagram.drawing.picture import Picture
from donimoes_docs.messages import Message, joined, listing
from donimoes_docs.tools.odds.pools import Draw, Pool

if TYPE_CHECKING:
    from donimoes_docs.diagram.drawing.canvas import Canvas

# A pool is many tiles, so they are drawn smaller than a diagram's.
_SCALE = 0.7
_GAP = 0.2
_LABEL = 0.42
# In the chart: the tallest bar, and the room above it for its count and the legend.
_TALLEST, _HEADROOM = 2.6, 0.65


def pool_picture(pool: Pool, hits: Sequence[Draw] | None) -> Picture:
    """With no event, `hits` is None and nothing is marked. A die's tiles show their totals."""
    size = len(pool.draws)
    rows = 6 if pool.is_dice else math.ceil(size / max(14, math.sqrt(2 * size)))
    columns = math.ceil(size / rows)
    shows_totals = pool.die is not None
    across, down = (2.3, 1.2) if pool.is_dice else (1 + _GAP, 2 + _GAP + 0.8 * shows_totals)

    def paint(canvas: "Canvas") -> None:
        with canvas.group(scale=_SCALE):
            for index, draw in enumerate(pool.draws):
                x, y = _GAP + index % columns * across, _GAP + index // columns * down
                is_hit = hits is not None and draw in hits
                is_miss = hits is not None and not is_hit
                if pool.is_dice:
                    _paint_throw(canvas, x, y, draw, is_hit, is_miss)
                else:
                    ring = "accent" if is_hit else ""
                    canvas.tile(x, y, draw.first, draw.second, True, highlight=ring, dim=is_miss)
                if shows_totals:
                    colour = "muted" if is_miss else "ink"
                    canvas.text(x + 0.5, y + 2.42, str(draw.total), size=0.65, colour=colour)

    sentences = [
        Message("The {size} of two dice.", size=pool.size)
        if pool.is_dice
        else Message("The {size} of the pool {name}.", size=pool.size, name=pool.name)
    ]
    if hits:
        sentences.append(Message("Marked as hits: {hits}.", hits=listing(d.name for d in hits)))
    elif hits is not None:
        sentences.append(Message("Marked as hits: none."))
    alt = joined(" ", sentences)
    return Picture((columns * across + _GAP) * _SCALE, (rows * down + _GAP) * _SCALE, alt, paint)


def _paint_throw(
    canvas: "Canvas", x: float, y: float, draw: Draw, is_hit: bool, is_miss: bool
) -> None:
    if is_hit:
        canvas.rect(x, y, 2, 1, fill="pale-blue", stroke="accent", line_width=0.09, radius=0.2)
    canvas.die(x + 0.09, y, draw.first)
    canvas.die(x + 0.91, y, draw.second)
    if is_miss:
        canvas.rect(x, y, 2, 1, fill="paper", radius=0.2, opacity=0.62)


def chart_picture(pool: Pool, hits: Sequence[Draw] | None) -> Picture:
    """A bar for each total. Its hits are the dark part at its foot."""
    totals = pool.totals
    hit_totals = Counter(draw.total for draw in (pool.draws if hits is None else hits))
    step = min(0.8, 11.4 / len(totals))
    width = max(5, len(totals) * step + 0.4)
    left = (width - len(totals) * step) / 2
    unit = min(0.8, _TALLEST / max(totals.values()))
    base = _HEADROOM + unit * max(totals.values())
    # Two-digit labels need half a cell each.
    label_every = math.ceil(0.5 / step)
    key = min(2, width - 3.5)

    def paint(canvas: "Canvas") -> None:
        for index, (total, count) in enumerate(totals.items()):
            middle = left + (index + 0.5) * step
            for height, fill in (count * unit, "faint"), (hit_totals[total] * unit, "accent"):
                if height:
                    canvas.rect(middle - 0.4 * step, base - height, 0.8 * step, height, fill=fill)
            canvas.text(middle, base - count * unit - 0.27, str(count), size=0.36, colour="muted")
            if index % label_every == 0:
                canvas.text(middle, base + 0.35, str(total), size=_LABEL)
        canvas.line([(left, base), (width - left, base)])
        axis = Message("Total, renumbered") if pool.is_renumbered else Message("Total of the pips")
        text = partial(canvas.text, y=base + 0.95, size=_LABEL, colour="muted")
        if hits is None:
            text(width / 2, text=axis, room=width - 0.2)
        else:
            text(0.2, text=axis, anchor="start", room=width - key - 0.35)
            canvas.rect(width - key, base + 0.8, 0.3, 0.3, fill="accent")
            text(width - key + 0.43, text=Message("Hits"), anchor="start", room=key - 0.48)

    bars = {"low": min(totals), "high": max(totals), "counts": listing(totals.values())}
    alt = (
        Message("A bar chart. The totals from {low} to {high} have {counts} throws.", **bars)
        if pool.is_dice
        else Message("A bar chart. The totals from {low} to {high} have {counts} tiles.", **bars)
    )
    return Picture(width, base + 1.3, alt, paint)
