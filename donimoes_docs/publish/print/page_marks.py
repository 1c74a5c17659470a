"""Marks that Typst cannot be told how to draw, mended on the finished page.

These are a theme's, an author's SVG's, and any colour that must be CMYK, which SVG cannot hold.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import hypot
from typing import Any, NamedTuple

from pikepdf import Matrix, Name, Operator, Page, parse_content_stream, unparse_content_stream

from donimoes_docs.publish.pictures.print_profile import Colour, PrintProfile
from donimoes_docs.publish.print.inks import separated

Instruction = tuple[Sequence[Any], str]

_FILL_COLOURS = {1: "g", 3: "rg", 4: "k"}
_COLOURS = {"sc", "scn", *_FILL_COLOURS.values()}
_PATH = {"m", "l", "c", "v", "y", "h", "re"}
_STROKES = {"S", "s", "B", "B*", "b", "b*"}
# So that rounding never takes a line back under the least.
_SPARE = 1.001


class _State(NamedTuple):
    matrix: Matrix = Matrix()
    line_width: float = 1

    @property
    def sides(self) -> tuple[float, float]:
        """How long a unit across and a unit up are on the page."""
        return hypot(self.matrix.a, self.matrix.b), hypot(self.matrix.c, self.matrix.d)


@dataclass
class Marks:
    """What a page holds. `images` has the largest width and height of each, by its name."""

    colours: set[Colour] = field(default_factory=set)
    type_sizes: set[float] = field(default_factory=set)
    images: dict[str, tuple[float, float]] = field(default_factory=dict)


def read_marks(page: Page) -> Marks:
    marks = Marks()
    for values, operator, state in _instructions(page):
        # A gradient or a pattern is chosen by its name.
        if operator.lower() in _COLOURS and not isinstance(values[0], Name):
            marks.colours.add(_colour(values))
        elif operator == "Tf":
            marks.type_sizes.add(float(values[1]) * state.sides[1])
        elif operator == "Do":
            name = str(values[0])
            marks.images[name] = max(state.sides, marks.images.get(name, (0, 0)))
    return marks


def mended(page: Page, profile: PrintProfile) -> bytes:
    """Its content, in the profile's inks and with no line too thin."""
    done: list[Instruction] = []
    path: list[Instruction] = []
    for values, operator, state in _instructions(page):
        if operator in _PATH:
            path.append((values, operator))
        elif operator.lower() in _COLOURS:
            inks = [round(each, 3) for each in separated(_colour(values), profile.inks)]
            setter = _FILL_COLOURS[len(inks)]
            done.append((inks, setter.upper() if operator.isupper() else setter))
        elif operator not in ("cs", "CS", "gs"):
            across, up = (_SPARE * profile.least_line / (side or 1) for side in state.sides)
            if operator in _STROKES:
                done.append(([max(state.line_width, across, up)], "w"))
            done += _thickened(path, across, up) if operator == "f" else path
            done.append((values, operator))
            path = []
    return unparse_content_stream([(values, Operator(name)) for values, name in done])


def _instructions(page: Page) -> Iterator[tuple[Sequence[Any], str, _State]]:
    states = [_State()]
    for each in parse_content_stream(page):
        values: Any = each.operands
        operator = str(each.operator)
        if operator == "q":
            states.append(states[-1])
        elif operator == "Q":
            states.pop()
        elif operator == "cm":
            states[-1] = states[-1]._replace(matrix=Matrix(*map(float, values)) @ states[-1].matrix)
        elif operator == "w":
            states[-1] = states[-1]._replace(line_width=float(values[0]))
        yield values, operator, states[-1]


def _thickened(
    path: list[Instruction], least_width: float, least_height: float
) -> list[Instruction]:
    """A rule may be drawn as a thin box."""
    corners = [values for values, operator in path if operator in ("m", "l")]
    if len(corners) not in (4, 5) or len(path) > len(corners) + 1:
        return path
    xs, ys = ([float(corner[axis]) for corner in corners] for axis in (0, 1))
    width, height = max(xs) - min(xs), max(ys) - min(ys)
    if not (0 < width < least_width or 0 < height < least_height):
        return path
    wider, taller = max(width, least_width), max(height, least_height)
    return [([min(xs) - (wider - width) / 2, min(ys) - (taller - height) / 2, wider, taller], "re")]


def _colour(values: Sequence[Any]) -> Colour:
    """From grey, RGB or CMYK."""
    levels = tuple(map(float, values))
    if len(levels) == 4:
        return tuple((1 - each) * (1 - levels[3]) for each in levels[:3])
    return (levels * 3)[:3]
