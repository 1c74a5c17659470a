"""How hard a problem is, and what a layout puzzle is told of the problem that is wanted."""

from typing import NamedTuple

from donimoes_docs.diagram.model import Square

GRADES = ("easy", "medium", "hard", "expert")


class WantedLayout(NamedTuple):
    """A problem of that `grade`, from the double-`highest` set.

    `shape` is the squares to cover, and `tiles` how many to lay. Where both are None, the puzzle
    chooses. It may offer an easier problem, and the caller decides whether that will do.
    """

    highest: int
    grade: str
    tiles: int | None = None
    shape: frozenset[Square] | None = None
