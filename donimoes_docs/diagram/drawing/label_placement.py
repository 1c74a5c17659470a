"""Where a diagram's labels go: near their squares, and clear of the pieces and of each other.

Positions are in cells with y down, and the square at (0,0) has its top left corner at (0, 0).
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import count, pairwise, product
from typing import NamedTuple

from donimoes_docs.diagram.drawing.borders import quarters
from donimoes_docs.diagram.drawing.lettering import text_width, wrapped
from donimoes_docs.diagram.drawing.paths import Box, Point
from donimoes_docs.diagram.model import Diagram, Place, places_along

SIZE, LINE = 0.42, 0.5
_WIDEST = 4.2
# Room is kept in spots of this many to a cell.
_FINE = 4
_SHORTEST_REACH = 0.95
# A vast board, in quarters of squares, gets one try.
_TRIES, _MOST_TO_RETRY = 10, 1000
# Many labels get fewer tries, so that no more than this many are placed in all.
_MOST_PLACED = 100
# A line starts this far from its square's centre, which is beyond any pip.
_RIM = 0.39
# What it costs, in cells of length, for a line to cross a spot of each of these.
_OVER_PIPS, _PAST_PIPS, _OVER_LINE, _OVER_WORDS = 1.5, 0.4, 3, 100
# And for the picture to grow by a cell.
_WIDER, _TALLER = 0.35, 0.25


class _Way(NamedTuple):
    """A line's heading and its cost. One that starts `aside` runs clear of the pips."""

    dx: float
    dy: float
    cost: float
    aside: float = 0


_STRAIGHT = _Way(0, -1, 0), _Way(0, 1, 0.05), _Way(1, 0, 0.1), _Way(-1, 0, 0.1)
_WAYS = (
    *_STRAIGHT,
    *(_Way(x, y, 0.7) for x in (1, -1) for y in (-1, 1)),
    *(way._replace(cost=way.cost + 1.5, aside=side) for way in _STRAIGHT for side in (_RIM, -_RIM)),
    *(_Way(x * a, y * b, 1.2) for x in (1, -1) for y in (-1, 1) for a, b in ((1, 0.4), (0.4, 1))),
)


class PlacedLabel(NamedTuple):
    """The line runs from `start`, in the square, to `end`, beside the `box` of the words."""

    lines: tuple[str, ...]
    box: Box
    start: Point
    end: Point


@lru_cache(16)
def place_labels(diagram: Diagram) -> list[PlacedLabel]:
    """Each takes the best room that is left. One that fares badly goes first in the next try."""
    covered = quarters((column, -line) for column, line in _covered(diagram))
    pieces = {(2 * x + a, 2 * y + b) for x, y in covered for a in (0, 1) for b in (0, 1)}
    order = [(at, tuple(wrapped(text, SIZE, _WIDEST))) for at, text in diagram.labels]
    if len(covered) >= _MOST_TO_RETRY:
        page = _Page(diagram, pieces)
        return [page.add(*label)[1] for label in order]
    alone = {label: _Page(diagram, pieces).add(*label)[0] for label in order}
    order.sort(key=alone.__getitem__, reverse=True)
    tries = []
    for _ in range(max(1, min(_TRIES, _MOST_PLACED // len(order)))):
        page = _Page(diagram, pieces)
        costs, placed = zip(*(page.add(*label) for label in order), strict=True)
        tries.append((sum(costs), list(placed)))
        lost = [cost - alone[label] for cost, label in zip(costs, order, strict=True)]
        if max(lost) < 1:
            break
        order.insert(0, order.pop(lost.index(max(lost))))
    return min(tries)[1]


class _Page:
    def __init__(self, diagram: Diagram, pieces: set[Place]) -> None:
        self.pieces = pieces
        self.words: set[Place] = set()
        self.lines: set[Place] = set()
        self.taken: set[Place] = set()
        top = (1 - diagram.lines) / 2
        self.whole = Box(0, top, (diagram.columns + 1) / 2, 1 - top)

    def add(self, at: Place, lines: tuple[str, ...]) -> tuple[float, PlacedLabel]:
        """The cheapest room that is left, and its cost."""
        size = max(text_width(line, SIZE) for line in lines), len(lines) * LINE
        least, best = math.inf, None
        for way in _WAYS:
            x, y = at[0] / 2 + 0.5 + way.aside * way.dy, 0.5 - at[1] / 2 + way.aside * way.dx
            start, cost, crossed = (x + _RIM * way.dx, y + _RIM * way.dy), way.cost, []
            for step in count():
                reach = _SHORTEST_REACH + (step - 1) / _FINE
                end = x + reach * way.dx, y + reach * way.dy
                crossed.append(spot := (math.floor(end[0] * _FINE), math.floor(end[1] * _FINE)))
                cost += math.hypot(way.dx, way.dy) / _FINE + self._toll(spot, way)
                if cost >= least:
                    break
                if step and self._is_free(box := _beyond(end, way, *size)):
                    grown = self.whole.with_(box)
                    cost += _WIDER * (grown.width - self.whole.width)
                    cost += _TALLER * (grown.height - self.whole.height)
                    if cost < least:
                        least, best = cost, (PlacedLabel(lines, box, start, end), crossed)
                    break
        assert best, "far enough out there is always room"
        placed, crossed = best
        self.words.update(_spots(placed.box))
        self.lines.update(crossed)
        self.taken.update(_spots(placed.box), crossed)
        self.whole = self.whole.with_(placed.box)
        return least, placed

    def _toll(self, spot: Place, way: _Way) -> float:
        x, y = spot
        # Two slanting lines can cross between spots.
        near = (x, y), (x + 1, y), (x, y + 1)
        return (
            (_PAST_PIPS if way.aside else _OVER_PIPS) * (spot in self.pieces)
            + _OVER_LINE * (not self.lines.isdisjoint(near))
            + _OVER_WORDS * (spot in self.words)
        )

    def _is_free(self, box: Box) -> bool:
        return self.pieces.isdisjoint(_spots(box)) and self.taken.isdisjoint(_spots(box))


def _beyond(end: Point, way: _Way, width: float, height: float) -> Box:
    """Words stand beside a line's end, unless it is steep."""
    x, y = end
    if abs(way.dx) == 1:
        return Box(x + 0.1 if way.dx > 0 else x - 0.1 - width, y - height / 2, width, height)
    return Box(x - width / 2, y + 0.04 if way.dy > 0 else y - 0.04 - height, width, height)


def _spots(box: Box) -> Iterator[Place]:
    """Those under a box and a little to each side."""
    left, right = box.left - 0.08, box.left + box.width + 0.08
    return product(
        range(math.floor(left * _FINE), math.ceil(right * _FINE)),
        range(math.floor(box.top * _FINE), math.ceil((box.top + box.height) * _FINE)),
    )


def _covered(diagram: Diagram) -> Iterator[Place]:
    for pieces in diagram.cells, diagram.markers, diagram.dice, diagram.labels:
        yield from (piece.at for piece in pieces)
    yield from (*diagram.shades, *diagram.rings, *diagram.axes)
    yield from (at for region in diagram.regions for at in region.places)
    for arrow in diagram.arrows:
        yield from (at for run in pairwise(arrow.corners) for at in places_along(*run))
    if diagram.has_peak:
        yield from ((diagram.columns // 2 + side, line) for side in (-1, 1) for line in (-1, 3))
