"""A symbol for each element, between -1 and 1 both ways."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from donimoes_docs.gamekit import Canvas

Path = Sequence[Sequence[float]]


class _Symbol(NamedTuple):
    """`holes` are cut out of `solids`, and `lines` go on top."""

    solids: Sequence[Path] = ()
    holes: Sequence[Path] = ()
    lines: Sequence[Path] = ()


def _regular(corners: int, radius: float, inner: float | None = None) -> list[tuple[float, float]]:
    """With `inner`, every other corner is that far out, which makes a star."""
    radii = radius, radius if inner is None else inner
    angles = [math.tau * corner / corners for corner in range(corners)]
    return [(radii[n % 2] * math.sin(a), -radii[n % 2] * math.cos(a)) for n, a in enumerate(angles)]


_SPOKES, _HUB = _regular(6, 0.98), _regular(6, 0.58)
# fmt: off
_SYMBOLS = {
    "fire": _Symbol(
        [[(0.1, -1.05), (0.1, -0.5, 0.8, -0.3, 0.8, 0.3), (0.8, 0.75, 0.45, 1, 0, 1),
          (-0.45, 1, -0.8, 0.75, -0.8, 0.3), (-0.8, 0, -0.65, -0.25, -0.5, -0.45), (-0.3, -0.1),
          (-0.35, -0.5, -0.2, -0.8, 0.1, -1.05)]],
        [[(0, 0.1), (0.5, 0.55, 0.3, 0.82, 0, 0.82), (-0.3, 0.82, -0.5, 0.55, 0, 0.1)]],
    ),
    "wind": _Symbol(lines=[
        [(-1, -0.35), (0.1, -0.35), (0.6, -0.35, 0.5, -1.05, 0, -0.85)],
        [(-0.8, 0.1), (0.95, 0.1)],
        [(-1, 0.52), (0.3, 0.52), (0.75, 0.52, 0.7, 1.05, 0.3, 0.95)],
    ]),
    "water": _Symbol([[
        (0, -1.05), (0.3, -0.5, 0.7, -0.1, 0.7, 0.3), (0.7, 0.7, 0.4, 1, 0, 1),
        (-0.4, 1, -0.7, 0.7, -0.7, 0.3), (-0.7, -0.1, -0.3, -0.5, 0, -1.05),
    ]]),
    "ice": _Symbol(lines=[*(_SPOKES[n::3] for n in range(3)), [*_HUB, _HUB[0]]]),
    "rock": _Symbol(
        [[(-1, 0.85), (-0.85, -0.05), (-0.3, -0.75), (0.4, -0.6), (0.9, 0.1), (1, 0.85)]],
        [[(0.4, -0.6), (0.2, 0.1), (0.45, 0.85), (0.02, 0.1)]],
    ),
    "wood": _Symbol([[
        (0, -1.05), (0.6, -0.2), (0.3, -0.2), (0.85, 0.6), (0.16, 0.6), (0.16, 1), (-0.16, 1),
        (-0.16, 0.6), (-0.85, 0.6), (-0.3, -0.2), (-0.6, -0.2),
    ]]),
    "metal": _Symbol([_regular(6, 1)], [_regular(24, 0.42)]),
    "xenon": _Symbol([_regular(36, 0.95)], [_regular(36, 0.75)],
                     [[(-0.3, -0.3), (0.3, 0.3)], [(0.3, -0.3), (-0.3, 0.3)]]),
    "antimatter": _Symbol([_regular(16, 1.05, 0.58)], [_regular(24, 0.34)]),
}
# fmt: on


def paint_symbol(canvas: Canvas, element: str, colour: str, ground: str) -> None:
    solids, holes, lines = _SYMBOLS[element]
    with canvas.group(0.5, 0.4, scale=0.21):
        for paths, fill in (solids, colour), (holes, ground):
            for path in paths:
                canvas.polygon(path, fill=fill)
        for path in lines:
            canvas.line(path, stroke=colour, line_width=0.2)
