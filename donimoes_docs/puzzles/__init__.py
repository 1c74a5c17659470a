"""The built-in puzzles. A module is imported only when a book needs its rules."""

from typing import NamedTuple


class PuzzleInfo(NamedTuple):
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
    "unmatched": PuzzleInfo("Unmatched Donimoes", "unmatched.rules:Unmatched"),
    "capturing": PuzzleInfo("Capturing Donimoes", "capturing.rules:Capturing"),
    "mirror": PuzzleInfo("Mirror Donimoes", "mirror.rules:Mirror"),
    "bee": PuzzleInfo("Bee Donimoes", "bee.rules:Bee"),
    "fujisan": PuzzleInfo("Fujisan", "fujisan.rules:Fujisan", shows="peak"),
    "drivers": PuzzleInfo("Donimo Drivers", "drivers.rules:Drivers"),
    "adding": PuzzleInfo("Adding Donimoes", "adding.rules:Adding"),
    "dominosa": PuzzleInfo("Dominosa", "dominosa.rules:Dominosa", layout=True, numerals=True),
    "regions": PuzzleInfo("Regions", "regions.rules:Regions", layout=True),
    "two-equal-lines": PuzzleInfo(
        "Two Equal Lines", "classics.rules:TwoEqualLines", single=True, layout=True
    ),
    "square-of-six": PuzzleInfo(
        "Square of Six", "classics.rules:SquareOfSix", single=True, layout=True
    ),
    "rows-and-columns": PuzzleInfo(
        "Rows and Columns", "classics.rules:RowsAndColumns", single=True, layout=True
    ),
    "twin-rectangles": PuzzleInfo(
        "Twin Rectangles", "classics.rules:TwinRectangles", single=True, layout=True
    ),
    "latin-square": PuzzleInfo(
        "The Latin Square", "classics.rules:LatinSquare", single=True, layout=True
    ),
}
