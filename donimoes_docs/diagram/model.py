"""A diagram, whichever way it was spelt, and the one spelling that `str()` gives it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from string import ascii_letters
from typing import ClassVar, Final, Literal, NamedTuple

# A place in a diagram, in half cells: (column, line), from 0 at the bottom left of the frame.
Place = tuple[int, int]
# A place on the table, in whole cells: (x, y), with y growing upwards.
Square = tuple[int, int]
# A piece's square, and the direction and length of each leg that it goes from there.
Route = tuple[Square, tuple[tuple[str, int], ...]]

SOLID: Final = "#"
UNKNOWN: Final = "?"
Face = int | Literal["#", "?"]
# A higher number is drawn as a numeral.
MOST_PIPS: Final = 12

# A joint's sign, the same whichever way the joint lies.
PLAIN: Final = ""
BAR: Final = "S"
Sign = Literal["", ">", "<", "^", "v", "+", "*", "S"]

OPTIONS: Final = ("numerals", "paths", "peak", "coordinates")
STEPS: Final = {"L": (-1, 0), "R": (1, 0), "U": (0, 1), "D": (0, -1)}
# The letters that may stand for something in a grid, in the order that high numbers take them.
GRID_LETTERS = "TE" + "".join(c for c in ascii_letters.swapcase() if c not in "TESvx")


class Cell(NamedTuple):
    at: Place
    face: Face


class Joint(NamedTuple):
    """What lies between two cells. `first` is the left or the top one."""

    first: Place
    second: Place
    sign: Sign = PLAIN

    @property
    def is_upright(self) -> bool:
        return self.first[0] == self.second[0]

    @property
    def middle(self) -> Place:
        return (self.first[0] + self.second[0]) // 2, (self.first[1] + self.second[1]) // 2

    @property
    def character(self) -> str:
        if self.sign == PLAIN:
            return "-" if self.is_upright else "|"
        return "~" if self.sign == BAR and self.is_upright else self.sign


class Marker(NamedTuple):
    at: Place
    letter: str


class Die(NamedTuple):
    at: Place
    face: int


class Arrow(NamedTuple):
    """Each leg is one of `L R U D` and a length in cells, whole or half."""

    start: Place
    legs: tuple[tuple[str, float], ...]

    @property
    def corners(self) -> list[Place]:
        """Where the arrow starts, turns and ends."""
        places = [self.start]
        for direction, length in self.legs:
            (column, line), (dx, dy) = places[-1], STEPS[direction]
            places.append((column + dx * round(2 * length), line + dy * round(2 * length)))
        return places

    @property
    def route(self) -> str:
        """As it is typed: `R2U1`."""
        return "".join(f"{way}{length:g}" for way, length in self.legs)


class Label(NamedTuple):
    at: Place
    text: str

    @property
    def in_quotes(self) -> str:
        return '"{}"'.format(self.text.replace("\\", "\\\\").replace('"', '\\"'))


class Condition(NamedTuple):
    """What a region asks of its numbers. `number` bounds their total, for the first three kinds."""

    kind: Literal["total", "less", "more", "same", "different", "free"]
    number: int = 0

    @property
    def has_number(self) -> bool:
        return self.kind in ("total", "less", "more")

    def __str__(self) -> str:
        forms = {"total": "{}", "less": "<{}", "more": ">{}", "same": "=", "different": "≠"}
        return forms.get(self.kind, "").format(self.number)


class Region(NamedTuple):
    """Its `places` are in order, and need not touch."""

    letter: str
    condition: Condition
    places: tuple[Place, ...]


class Row(NamedTuple):
    """Loose tiles, which lie on no grid."""

    name: str
    tiles: tuple[tuple[Face, Face], ...]


@dataclass(frozen=True)
class Diagram:
    """A frame of `columns` characters by `lines` lines, and what lies in it.

    `str()` gives text that parses back to an equal diagram. A notebook shows it as a picture.
    """

    columns: int
    lines: int
    cells: tuple[Cell, ...] = ()
    joints: tuple[Joint, ...] = ()
    markers: tuple[Marker, ...] = ()
    dice: tuple[Die, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    queue: tuple[tuple[Face, Face], ...] = ()
    options: frozenset[str] = frozenset()
    # The table square under the frame's bottom left. It lines up the frames of one solution.
    origin: Square = field(default=(0, 0), compare=False)
    shades: tuple[Place, ...] = ()
    rings: tuple[Place, ...] = ()
    labels: tuple[Label, ...] = ()
    # With any of these, an unjoined `?` is an empty square.
    regions: tuple[Region, ...] = ()
    # What a notebook shows. Drawing is above this module, so the package's front supplies it.
    _repr_svg_: ClassVar[Callable[["Diagram"], str]]

    def __post_init__(self) -> None:
        values = vars(self)
        for name in "cells", "joints", "markers", "dice", "shades", "rings", "labels", "regions":
            if values[name] != ():
                values[name] = tuple(sorted(values[name]))

    @classmethod
    def of_table(
        cls,
        faces: Mapping[Square, Face],
        tiles: Iterable[tuple[Square, Square]] = (),
        *,
        markers: Mapping[Square, str] | None = None,
        dice: Mapping[Square, int] | None = None,
        queue: Iterable[tuple[Face, Face]] = (),
        options: Iterable[str] = (),
        include: Iterable[Square] = (),
    ) -> "Diagram":
        """Frame pieces that lie anywhere on the table, and the empty squares in `include`."""
        markers, dice = markers or {}, dice or {}
        squares = [*faces, *markers, *dice, *include]
        if not squares:
            return cls(0, 0, queue=tuple(queue))
        xs, ys = zip(*squares, strict=True)
        left, bottom = min(xs), min(ys)

        def place(square: Square) -> Place:
            return 2 * (square[0] - left), 2 * (square[1] - bottom)

        ends = ((a, b) if a[0] < b[0] or a[1] > b[1] else (b, a) for a, b in tiles)
        return cls(
            2 * (max(xs) - left) + 1,
            2 * (max(ys) - bottom) + 1,
            tuple(Cell(place(square), face) for square, face in faces.items()),
            tuple(Joint(place(first), place(second)) for first, second in ends),
            tuple(Marker(place(square), letter) for square, letter in markers.items()),
            tuple(Die(place(square), face) for square, face in dice.items()),
            queue=tuple(queue),
            options=frozenset(options),
            origin=(left, bottom),
        )

    @property
    def faces(self) -> dict[Place, Face]:
        return {cell.at: cell.face for cell in self.cells}

    @property
    def tiles(self) -> list[Joint]:
        """The joints that make a domino: no bars, and no parts of a solid shape."""
        faces = self.faces
        return [j for j in self.joints if j.sign != BAR and faces[j.first] != SOLID]

    @property
    def empty_squares(self) -> set[Place]:
        """Those of a board with regions that no tile covers yet."""
        unknown = {at for at, face in self.cells if face == UNKNOWN} if self.regions else set()
        return unknown and unknown - {at for tile in self.tiles for at in (tile.first, tile.second)}

    @property
    def extra_places(self) -> set[Place]:
        """Those that its extras name, each of which must be inside the frame."""
        places = {at for at, _ in (*self.markers, *self.dice, *self.labels)}
        places.update(self.shades, self.rings, *(arrow.corners for arrow in self.arrows))
        return places.union(*(region.places for region in self.regions))

    @property
    def has_room_for_peak(self) -> bool:
        """Two rows and an even width."""
        return self.lines == 3 and self.columns % 4 == 3

    @property
    def has_peak(self) -> bool:
        return "peak" in self.options and self.has_room_for_peak

    @property
    def axes(self) -> list[Place]:
        """Where `show:coordinates` puts its numbers: below the frame, and to its left."""
        if "coordinates" not in self.options:
            return []
        below = [(column, -2) for column in range(0, self.columns, 2)]
        return below + [(-2, line) for line in range(0, self.lines, 2)]

    def showing(self, *options: str) -> "Diagram":
        return replace(self, options=self.options.union(options))

    def in_frame(self, origin: Square, columns: int, lines: int) -> "Diagram":
        """The same pieces on the same table squares, in another frame that holds them."""
        dx, dy = (2 * (old - new) for old, new in zip(self.origin, origin, strict=True))
        return self.shifted((dx, dy), columns, lines, origin)

    def shifted(self, by: Place, columns: int, lines: int, origin: Square = (0, 0)) -> "Diagram":
        """Everything moved by so many half cells, into a frame of that size."""

        def moved(at: Place) -> Place:
            return at[0] + by[0], at[1] + by[1]

        return Diagram(
            columns,
            lines,
            tuple(Cell(moved(at), face) for at, face in self.cells),
            tuple(Joint(moved(a), moved(b), sign) for a, b, sign in self.joints),
            tuple(Marker(moved(at), letter) for at, letter in self.markers),
            tuple(Die(moved(at), face) for at, face in self.dice),
            tuple(Arrow(moved(at), legs) for at, legs in self.arrows),
            self.queue,
            self.options,
            origin,
            tuple(map(moved, self.shades)),
            tuple(map(moved, self.rings)),
            tuple(Label(moved(at), text) for at, text in self.labels),
            tuple(r._replace(places=tuple(map(moved, r.places))) for r in self.regions),
        )

    def with_regions_of(self, problem: "Diagram") -> "Diagram":
        """An answer or a part-filled board, under the problem's regions. Margins don't count."""
        (x1, y1), (x2, y2) = _corner(problem), _corner(self)
        faces, regions = self.faces, []
        for region in problem.regions:
            moved = ((x - x1 + x2, y - y1 + y2) for x, y in region.places)
            if places := tuple(at for at in moved if at in faces):
                regions.append(region._replace(places=places))
        return replace(self, regions=tuple(regions))

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        return "\n".join(_spelt(self))


def _corner(diagram: Diagram) -> Place:
    columns, lines = zip(*(diagram.faces or [(0, 0)]), strict=True)
    return min(columns), min(lines)


def places_along(start: Place, end: Place) -> list[Place]:
    """Every half cell of a straight run, in order and with both its ends."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    steps = abs(dx + dy) or 1
    return [(start[0] + dx * n // steps, start[1] + dy * n // steps) for n in range(steps + 1)]


def place_name(at: Place) -> str:
    """As it is typed: `(1.5,0)`."""
    return f"({at[0] / 2:.12g},{at[1] / 2:.12g})"


def _spelt(diagram: Diagram) -> list[str]:
    faces = diagram.faces
    # A region's letter in the grid takes no joint, not even a bar.
    empty = diagram.empty_squares.difference(*(joint[:2] for joint in diagram.joints))
    shown = [*faces.values(), *(face for tile in diagram.queue for face in tile)]
    large = sorted({face for face in shown if isinstance(face, int) and face > 9})
    taken = {region.letter for region in diagram.regions}
    free = [c for c in GRID_LETTERS if c not in taken]
    pips: dict[Face, str] = dict(zip(large, free, strict=False))
    characters = {at: pips.get(face, str(face)) for at, face in faces.items()}
    characters |= {at: r.letter for r in diagram.regions for at in r.places if at in empty}
    extras = {
        "": [place_name(at) + letter for at, letter in diagram.markers],
        "dice:": [f"{place_name(at)}{face}" for at, face in diagram.dice],
        "arrows:": [place_name(arrow.start) + arrow.route for arrow in diagram.arrows],
        "shade:": [*map(place_name, diagram.shades)],
        "ring:": [*map(place_name, diagram.rings)],
        "label:": [place_name(label.at) + label.in_quotes for label in diagram.labels],
        "regions:": [
            f"{letter}{condition}" + "".join(place_name(at) for at in places if at not in empty)
            for letter, condition, places in diagram.regions
        ],
        "pips:": ["".join(f"{letter}{number}" for number, letter in pips.items())] * bool(pips),
        "show:": sorted(diagram.options),
    }
    lines = _grid(diagram, characters)
    if listed := [keyword + ",".join(items) for keyword, items in extras.items() if items]:
        lines += ["---", *listed]
    if diagram.queue:
        lines += ["===", *queue_lines(diagram.queue, pips)]
    return lines


def queue_lines(queue: Sequence[tuple[Face, Face]], pips: Mapping[Face, str]) -> list[str]:
    """`pips` has the letters of the high numbers."""
    top, bottom = (" ".join(pips.get(tile[n], str(tile[n])) for tile in queue) for n in (0, 1))
    return [top, " ".join("-" * len(queue)), bottom]


def _grid(diagram: Diagram, cells: Mapping[Place, str]) -> list[str]:
    if not diagram.lines:
        return []
    rows = [[" "] * diagram.columns for _ in range(diagram.lines)]
    for (column, line), character in cells.items():
        rows[line][column] = character
    for joint in diagram.joints:
        column, line = joint.middle
        rows[line][column] = joint.character

    # An `x` holds open each edge of the frame that reading would otherwise trim.
    if all(row[-1] == " " for row in rows):
        rows[0][-1] = "x"
    for row in rows[0], rows[-1]:
        if not "".join(row).strip():
            row[0] = "x"
    if all(column % 2 for column, _ in cells) and not any("x" in row[::2] for row in rows):
        rows[0][0] = "x"
    return ["".join(row).rstrip() for row in reversed(rows)]
