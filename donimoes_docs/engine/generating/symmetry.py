"""Tell a new problem from an old one that faces another way."""

from collections.abc import Hashable
from typing import Any

from donimoes_docs.diagram.model import Diagram, Place


def likeness(diagram: Diagram) -> Hashable:
    """The same for two diagrams when one is the other turned, reflected or shifted."""
    return min(
        _view(diagram, across, up, transposed)
        for across in (1, -1)
        for up in (1, -1)
        for transposed in (False, True)
    )


def _view(diagram: Diagram, across: int, up: int, transposed: bool) -> tuple[Any, ...]:
    pieces: list[tuple[Place, str]] = [(at, str(face)) for at, face in diagram.cells]
    pieces += [(joint.middle, "joint") for joint in diagram.joints]
    pieces += [(at, f"marker {letter}") for at, letter in diagram.markers]
    pieces += [(at, f"die {face}") for at, face in diagram.dice]
    pieces += [(at, f"region {each.condition}") for each in diagram.regions for at in each.places]
    turned = sorted(
        (y * up, x * across, what) if transposed else (x * across, y * up, what)
        for (x, y), what in pieces
    )
    left, bottom = turned[0][:2] if turned else (0, 0)
    return tuple([(x - left, y - bottom, what) for x, y, what in turned]), diagram.queue
