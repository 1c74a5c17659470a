"""The built-in puzzles. A module is imported only when a book needs its rules."""

from importlib import import_module
from typing import NamedTuple, cast

from donimoes_docs.engine.puzzle import AnyPuzzle


class Entry(NamedTuple):
    """`title` is the heading that names the puzzle. `single` means that it is one problem."""

    title: str
    target: str
    single: bool = False


PUZZLES = {
    "unmatched": Entry("Unmatched Donimoes", "unmatched:Unmatched"),
    "capturing": Entry("Capturing Donimoes", "capturing:Capturing"),
    "mirror": Entry("Mirror Donimoes", "mirror:Mirror"),
    "bee": Entry("Bee Donimoes", "bee:Bee"),
    "fujisan": Entry("Fujisan", "fujisan:Fujisan"),
    "drivers": Entry("Donimo Drivers", "drivers:Drivers"),
    "adding": Entry("Adding Donimoes", "adding:Adding"),
    "dominosa": Entry("Dominosa", "dominosa:Dominosa"),
    "two-equal-lines": Entry("Two Equal Lines", "classics:TwoEqualLines", single=True),
    "square-of-six": Entry("Square of Six", "classics:SquareOfSix", single=True),
    "rows-and-columns": Entry("Rows and Columns", "classics:RowsAndColumns", single=True),
    "twin-rectangles": Entry("Twin Rectangles", "classics:TwinRectangles", single=True),
    "latin-square": Entry("The Latin Square", "classics:LatinSquare", single=True),
}


def load_puzzle(name: str) -> AnyPuzzle:
    module, _, attribute = PUZZLES[name].target.partition(":")
    return cast(AnyPuzzle, getattr(import_module(f"{__name__}.{module}"), attribute)())
