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
    "unmatched": Entry("Unmatched Donimoes", "unmatched.rules:Unmatched"),
    "capturing": Entry("Capturing Donimoes", "capturing.rules:Capturing"),
    "mirror": Entry("Mirror Donimoes", "mirror.rules:Mirror"),
    "bee": Entry("Bee Donimoes", "bee.rules:Bee"),
    "fujisan": Entry("Fujisan", "fujisan.rules:Fujisan"),
    "drivers": Entry("Donimo Drivers", "drivers.rules:Drivers"),
    "adding": Entry("Adding Donimoes", "adding.rules:Adding"),
    "dominosa": Entry("Dominosa", "dominosa.rules:Dominosa"),
    "two-equal-lines": Entry("Two Equal Lines", "classics.rules:TwoEqualLines", single=True),
    "square-of-six": Entry("Square of Six", "classics.rules:SquareOfSix", single=True),
    "rows-and-columns": Entry("Rows and Columns", "classics.rules:RowsAndColumns", single=True),
    "twin-rectangles": Entry("Twin Rectangles", "classics.rules:TwinRectangles", single=True),
    "latin-square": Entry("The Latin Square", "classics.rules:LatinSquare", single=True),
}


def load_puzzle(name: str) -> AnyPuzzle:
    module, _, attribute = PUZZLES[name].target.partition(":")
    return cast(AnyPuzzle, getattr(import_module(f"{__name__}.{module}"), attribute)())
