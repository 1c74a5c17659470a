"""A diagram, whichever way it was spelt."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from importlib import import_module
from typing import Final, Literal, NamedTuple

# A place in a diagram, in half cells: (column, line), from 0 at the bottom left of the frame.
Place = tuple[int, int]
# A place on the table, in whole cells: (x, y), with y growing upwards.
Square = tuple[int, int]

SOLID: Final = "#"
UNKNOWN: Final = "?"
Face = int | Literal["#", "?"]
# A higher number is drawn as a numeral.
MOST_PIPS: Final = 12

# A joint's sign, the same whichever way the joint lies.
PLAIN: Final = ""
BAR: Final = "S"
Sign = Literal["", ">", "<", "^", "v", "+", "*", "S"]

OPTIONS: Final = ("paths", "peak")
STEPS: Final = {"L": (-1, 0), "R": (1, 0), "U": (0, 1), "D": (0, -1)}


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


class Marker(NamedTuple):
    at: Place
    letter: str


class Die(NamedTuple):
    at: Place
    face: int


class Arrow(NamedTuple):
    """Each leg is one of `L R U D` and a length in whole cells."""

    start: Place
    legs: tuple[tuple[str, int], ...]

    @property
    def corners(self) -> list[Place]:
        """Where the arrow starts, turns and ends."""
        places = [self.start]
        for direction, length in self.legs:
            (column, line), (dx, dy) = places[-1], STEPS[direction]
            places.append((column + 2 * dx * length, line + 2 * dy * length))
        return places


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

    def __post_init__(self) -> None:
        for unordered in ("cells", "joints", "markers", "dice"):
            object.__setattr__(self, unordered, tuple(sorted(getattr(self, unordered))))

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
        at = {(x, y): (2 * (x - left), 2 * (y - bottom)) for x, y in (*markers, *dice)}
        return cls(
            2 * (max(xs) - left) + 1,
            2 * (max(ys) - bottom) + 1,
            tuple([_cell(square, face, left, bottom) for square, face in faces.items()]),
            tuple([_joint(a, b, left, bottom) for a, b in tiles]),
            tuple([Marker(at[square], letter) for square, letter in markers.items()]),
            tuple([Die(at[square], face) for square, face in dice.items()]),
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
    def has_room_for_peak(self) -> bool:
        """Two rows and an even width."""
        return self.lines == 3 and self.columns % 4 == 3

    def showing(self, *options: str) -> "Diagram":
        return replace(self, options=self.options.union(options))

    def __str__(self) -> str:
        from donimoes_docs.diagram.printing import print_diagram

        return print_diagram(self)

    def _repr_svg_(self) -> str:
        """A notebook is one more caller of the public interface, which is above every layer."""
        return str(import_module("donimoes_docs").render_svg(self))


# The frames of a solution share nearly all their cells and joints.
@lru_cache(4096)
def _cell(square: Square, face: Face, left: int, bottom: int) -> Cell:
    return Cell((2 * (square[0] - left), 2 * (square[1] - bottom)), face)


@lru_cache(4096)
def _joint(a: Square, b: Square, left: int, bottom: int) -> Joint:
    ends = (a, b) if a[0] < b[0] or a[1] > b[1] else (b, a)
    first, second = ((2 * (x - left), 2 * (y - bottom)) for x, y in ends)
    return Joint(first, second)
