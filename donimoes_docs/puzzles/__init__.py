"""The built-in puzzles. A module is imported only when a book needs its rules."""

from typing import NamedTuple


class Entry(NamedTuple):
    """`title` is the heading that names the puzzle. `single` means that it is one problem.

    The answer to a `layout` is a diagram. `shows` is an option for the diagrams in its section.
    With `numerals`, its diagrams follow the book's setting of that name.
    """

    title: str
    target: str
    single: bool = False
    layout: bool = False
    shows: str = ""
    numerals: bool = False


PUZZLES = {
    "unmatched": Entry("Unmatched Donimoes", "unmatched.rules:Unmatched"),
    "capturing": Entry("Capturing Donimoes", "capturing.rules:Capturing"),
    "mirror": Entry("Mirror Donimoes", "mirror.rules:Mirror"),
    "bee": Entry("Bee Donimoes", "bee.rules:Bee"),
    "fujisan": Entry("Fujisan", "fujisan.rules:Fujisan", shows="peak"),
    "drivers": Entry("Donimo Drivers", "drivers.rules:Drivers"),
    "adding": Entry("Adding Donimoes", "adding.rules:Adding"),
    "dominosa": Entry("Dominosa", "dominosa.rules:Dominosa", layout=True, numerals=True),
    "regions": Entry("Regions", "regions.rules:Regions", layout=True),
    "two-equal-lines": Entry(
        "Two Equal Lines", "classics.rules:TwoEqualLines", single=True, layout=True
    ),
    "square-of-six": Entry("Square of Six", "classics.rules:SquareOfSix", single=True, layout=True),
    "rows-and-columns": Entry(
        "Rows and Columns", "classics.rules:RowsAndColumns", single=True, layout=True
    ),
    "twin-rectangles": Entry(
        "Twin Rectangles", "classics.rules:TwinRectangles", single=True, layout=True
    ),
    "latin-square": Entry(
        "The Latin Square", "classics.rules:LatinSquare", single=True, layout=True
    ),
}
