"""The signs on a map. Each is drawn about (0, 0), in a square one unit wide.

A kind's shape tells it apart as surely as its colour does, for a map that is printed in grey.
"""

import math
from typing import TYPE_CHECKING

from donimoes_docs.messages import in_context
from donimoes_docs.tools.dungeon.themes import CHASM, KINDS

if TYPE_CHECKING:
    from donimoes_docs.diagram.drawing.canvas import Canvas

# By kind.
FLOORS = (
    "faint",
    "pale-blue",
    "pale-grey",
    "pale-orange",
    "pale-red",
    "pale-yellow",
    "pale-purple",
)
HUES = ("white", "blue", "grey", "brown", "red", "yellow", "purple")
# Half the width of a doorway or a flight of stairs.
OPENING = 0.18


def emblem(canvas: "Canvas", kind: int) -> None:
    hue = HUES[kind]
    match KINDS[kind]:
        case "chasm":
            crack = [(-0.2, -0.27), (0.1, -0.12), (0.02, -0.01), (0.22, 0.27), (-0.13, 0.06)]
            canvas.polygon([*crack, (-0.05, -0.07)], fill=hue)
        case "water":
            for y in -0.14, 0, 0.14:
                wave = [
                    (-0.24 + 0.02 * n, y + 0.035 * math.sin(n * math.pi / 6)) for n in range(25)
                ]
                canvas.line(wave, stroke=hue, line_width=0.045)
        case "corridor":
            for x, y in (-0.16, 0.06), (0.02, -0.1):
                canvas.rect(x, y - 0.14, 0.135, 0.22, fill=hue, radius=0.065)
                canvas.rect(x + 0.015, y + 0.11, 0.105, 0.1, fill=hue, radius=0.04)
        case "storage":
            canvas.rect(-0.2, -0.2, 0.4, 0.4, stroke=hue, line_width=0.06, radius=0.01)
            for side in -0.2, 0.2:
                canvas.line([(side, -0.2), (-side, 0.2)], stroke=hue, line_width=0.04)
        case "martial":
            for turn in -45, 45:
                with canvas.group(turn=turn):
                    blade = [(0, -0.36), (0.04, -0.27), (0.04, 0.17), (-0.04, 0.17), (-0.04, -0.27)]
                    canvas.polygon(blade, fill=hue)
                    canvas.line([(-0.09, 0.18), (0.09, 0.18)], stroke=hue, line_width=0.045)
                    canvas.line([(0, 0.18), (0, 0.31)], stroke=hue, line_width=0.05)
        case "religious":
            canvas.polygon([(0, -0.27), (0.27, -0.1), (-0.27, -0.1)], fill=hue)
            for x in -0.19, -0.04, 0.11:
                canvas.rect(x, -0.07, 0.08, 0.22, fill=hue)
            canvas.rect(-0.25, 0.17, 0.5, 0.06, fill=hue)
        case "arcane":
            spokes = [(n * math.pi / 5, 0.12 if n % 2 else 0.29) for n in range(10)]
            canvas.polygon([(r * math.sin(a), 0.02 - r * math.cos(a)) for a, r in spokes], fill=hue)


def badge(canvas: "Canvas", number: int, *, is_elsewhere: bool = False) -> None:
    """A room's number in the key. One that `is_elsewhere` lies beyond this part of the map."""
    colour, dash = ("muted", 0.06) if is_elsewhere else ("ink", 0)
    canvas.circle(0, 0, 0.26, fill="paper", stroke=colour, line_width=0.03, dash=dash)
    canvas.text(0, 0, str(number), size=0.44 if number < 10 else 0.38, colour=colour)


def pillars(canvas: "Canvas", kind: int, half_height: float) -> None:
    """A great hall two squares wide. The pillars stand clear of any door."""
    y = half_height - 0.12
    if kind != CHASM:
        canvas.rect(-0.8, -y, 1.6, 2 * y, fill="paper", opacity=0.6)
    canvas.rect(-0.8, -y, 1.6, 2 * y, stroke=HUES[kind], line_width=0.03)
    for x in -0.8, -0.2, 0.2, 0.8:
        for side in -y, y:
            canvas.circle(x, side, 0.075, fill="ink", stroke="paper", line_width=0.02)


def door(canvas: "Canvas") -> None:
    """In a wall that runs north and south, as are the signs below."""
    canvas.rect(-0.07, -OPENING, 0.14, 2 * OPENING, fill="paper", stroke="ink", line_width=0.035)


def secret_door(canvas: "Canvas") -> None:
    canvas.rect(-0.125, -0.14, 0.25, 0.28, fill="ink", stroke="paper", line_width=0.02, radius=0.05)
    canvas.text(0, 0, in_context("secret door", "S"), size=0.3, colour="paper", room=0.22)


def treads(canvas: "Canvas", length: float) -> None:
    """Stairs that run east from (0, 0). The treads taper, as no bridge's planks do."""
    count = round(length / 0.125)
    for step in range(count + 1):
        x, half = step * length / count, OPENING * (1 - 0.75 * step / count)
        canvas.line([(x, -half), (x, half)], line_width=0.035)


def waterfall(canvas: "Canvas") -> None:
    """It pours eastwards."""
    canvas.rect(-0.2, -OPENING, 0.42, 2 * OPENING, fill="pale-blue")
    for y in -0.11, 0, 0.11:
        canvas.line([(-0.2, y), (0.14, y)], stroke="blue", line_width=0.04)
    for y in -0.14, 0.14, 0:
        canvas.circle(0.24 - abs(y) / 4, y, 0.08, fill="white", stroke="blue", line_width=0.02)


def ferry(canvas: "Canvas") -> None:
    hull = [(-0.28, 0.06), (0.28, 0.06), (0.17, 0.22), (-0.17, 0.22)]
    canvas.polygon(hull, fill="brown", stroke="ink", line_width=0.025)
    canvas.polygon(
        [(-0.03, -0.29), (0.2, 0), (-0.03, 0)], fill="paper", stroke="ink", line_width=0.025
    )
    canvas.line([(-0.03, -0.29), (-0.03, 0.06)], line_width=0.035)


def planks(canvas: "Canvas") -> None:
    """Half a square of rope bridge, eastwards from (0, 0)."""
    for side in -0.085, 0.085:
        canvas.line([(0, side), (0.49, side)], stroke="wood", line_width=0.02)
    for step in range(4):
        canvas.rect(step * 0.143 - 0.05, -0.115, 0.1, 0.23, fill="wood")


def entrance(canvas: "Canvas") -> None:
    """An arrow that comes in from the east."""
    canvas.arrow([(0.85, 0), (0.15, 0)], stroke="bad", line_width=0.09)


def shaft(canvas: "Canvas") -> None:
    canvas.circle(0, 0, 0.17, fill="bad", stroke="paper")
    canvas.polygon([(-0.09, -0.06), (0.09, -0.06), (0, 0.1)], fill="paper")
