"""A Regions problem: the board, its tiles, and what each region asks."""

from dataclasses import dataclass
from typing import NamedTuple

from donimoes_docs.diagram.model import Condition, Square
from donimoes_docs.engine.puzzle.tile_tray import TrayBoard


class Area(NamedTuple):
    """A region, on the table's squares."""

    letter: str
    condition: Condition
    squares: tuple[Square, ...]


@dataclass(frozen=True)
class Problem:
    board: TrayBoard
    areas: tuple[Area, ...]


def totals_allowed(condition: Condition) -> int:
    """The bit `1 << total` for each total that meets a condition on a sum."""
    kind, number = condition
    return {"total": 1 << number, "less": (1 << number) - 1, "more": -2 << number}[kind]
