"""A diagram while it is being changed: the same things, on a table that has no edges."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from donimoes_docs.diagram.model import (
    BAR,
    UNKNOWN,
    Cell,
    Diagram,
    Die,
    Face,
    Joint,
    Label,
    Marker,
    Place,
    Region,
    Sign,
    places_along,
)
from donimoes_docs.diagram.text.parsing import TypedDiagram
from donimoes_docs.messages import Message

IN_THE_WAY = Message("Something is in the way.")
CLOCKWISE = (2, 0), (0, -2), (-2, 0), (0, 2)
_AROUND = (0, 0), (-1, 0), (0, 1), (1, 0), (0, -1), (-1, 1), (1, 1), (-1, -1), (1, -1)


class EditError(Exception):
    """An edit cannot be made, and `reason` tells the author why."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


def plus(at: Place, step: Place) -> Place:
    return at[0] + step[0], at[1] + step[1]


def minus(at: Place, other: Place) -> Place:
    return at[0] - other[0], at[1] - other[1]


def middle_of(one: Place, other: Place) -> Place:
    return (one[0] + other[0]) // 2, (one[1] + other[1]) // 2


def in_order(one: Place, other: Place) -> tuple[Place, Place]:
    """The left or the top one first, as in a Joint."""
    return (one, other) if one[0] < other[0] or one[1] > other[1] else (other, one)


def overlapped(at: Place) -> list[Place]:
    """The places whose squares overlap that of `at`, nearest first."""
    return [plus(at, step) for step in _AROUND]


class EditedDiagram:
    """Places are those of the text that it was read from, and may go below 0."""

    def __init__(self, typed: TypedDiagram) -> None:
        diagram, characters = typed.diagram, typed.grid.characters
        self.faces = diagram.faces
        self.joints: dict[tuple[Place, Place], Sign] = {j[:2]: j.sign for j in diagram.joints}
        # Each kind of thing that lies on one place, and what it shows there.
        self.extras: dict[str, dict[Place, Any]] = {
            "die": dict(diagram.dice),
            "marker": dict(diagram.markers),
            "label": dict(diagram.labels),
            "ring": dict.fromkeys(diagram.rings),
            "shade": dict.fromkeys(diagram.shades),
            "region": {at: region.letter for region in diagram.regions for at in region.places},
            "blank": dict.fromkeys(at for at, each in characters.items() if each == "x"),
        }
        self.conditions = {region.letter: region.condition for region in diagram.regions}
        self.arrows = list(diagram.arrows)
        self.queue = list(diagram.queue)
        self.options = set(diagram.options)
        self.declared = set(typed.extras.letters)

        extra_places = diagram.extra_places
        self._has_margin = min((at[0] for at in (*characters, *extra_places)), default=0) > 0
        # An `x` that is only there to hold an edge open for an extra goes when the extra does.
        edges = (0, 0), (0, diagram.columns - 1), (1, 0), (1, diagram.lines - 1)
        on_edges = ([at for at in characters if at[axis] == edge] for axis, edge in edges)
        self._holders = extra_places.intersection(each[0] for each in on_edges if len(each) == 1)

    def cell_under(self, at: Place) -> Place | None:
        return next((near for near in overlapped(at) if near in self.faces), None)

    def joints_of(self, cell: Place) -> dict[Place, Sign]:
        """By the cell at the other end. Bars are among them."""
        others = (plus(cell, step) for step in CLOCKWISE)
        signs = ((other, self.joints.get(in_order(cell, other))) for other in others)
        return {other: sign for other, sign in signs if sign is not None}

    def piece(self, cell: Place) -> list[Place]:
        """The cells of its tile or its solid shape, or itself alone. The top left is first."""
        cells = [cell]
        for each in cells:
            joined = (other for other, sign in self.joints_of(each).items() if sign != BAR)
            cells += [other for other in joined if other not in cells]
        return sorted(cells, key=lambda at: (-at[1], at[0]))

    def is_empty_square(self, at: Place) -> bool:
        """One of a board with regions, which a tile may cover."""
        is_unknown = self.faces.get(at) == UNKNOWN
        return is_unknown and bool(self.extras["region"]) and len(self.piece(at)) == 1

    def has_room(self, at: Place, leaving: Iterable[Place] = ()) -> bool:
        """For a cell, once those that are `leaving` have gone."""
        in_the_way = self.faces.keys() & overlapped(at)
        return self.is_empty_square(at) or not in_the_way.difference(leaving)

    def ends_around(self, middle: Place) -> tuple[Place, Place] | None:
        """The two cells that a joint there would lie between."""
        pairs = ((minus(middle, step), plus(middle, step)) for step in ((1, 0), (0, -1)))
        return next((ends for ends in pairs if self.faces.keys() >= set(ends)), None)

    def arrow_over(self, at: Place) -> int | None:
        """The index of the topmost."""
        for index in reversed(range(len(self.arrows))):
            if any(at in places_along(*run) for run in pairwise(self.arrows[index].corners)):
                return index
        return None

    def put(self, at: Place, face: Face) -> None:
        """An empty square that it covers goes, with its bars."""
        if not self.has_room(at):
            raise EditError(IN_THE_WAY)
        if at in self.faces:
            self.take(at)
        self.faces[at] = face
        for near in overlapped(at):
            self.extras["blank"].pop(near, None)

    def take(self, cell: Place) -> Face:
        for other in self.joints_of(cell):
            del self.joints[in_order(cell, other)]
        return self.faces.pop(cell)

    def uncover(self, cells: Iterable[Place]) -> None:
        """On a board with regions, a piece that has gone leaves empty squares."""
        for at in cells:
            if self.extras["region"] and self.cell_under(at) is None:
                self.faces[at] = UNKNOWN

    def framed(self) -> tuple[Diagram, set[Place], Place]:
        """The diagram in the least frame that holds it, its blanks, and where (0,0) has gone.

        A left margin that the author typed stays.
        """
        extras, regions = self.extras, self.extras["region"]
        diagram = Diagram(
            0,
            0,
            tuple(map(Cell._make, self.faces.items())),
            tuple(Joint(*ends, sign) for ends, sign in self.joints.items()),
            tuple(map(Marker._make, extras["marker"].items())),
            tuple(map(Die._make, extras["die"].items())),
            tuple(self.arrows),
            tuple(self.queue),
            frozenset(self.options),
            shades=tuple(extras["shade"]),
            rings=tuple(extras["ring"]),
            labels=tuple(map(Label._make, extras["label"].items())),
            regions=tuple(
                Region(letter, condition, squares)
                for letter, condition in self.conditions.items()
                if (squares := tuple(sorted(at for at in regions if regions[at] == letter)))
            ),
        )
        extra_places = diagram.extra_places
        blanks = extras["blank"].keys() - (self._holders - extra_places)
        if not (places := extra_places.union(self.faces, blanks)):
            return diagram, set(), (0, 0)
        columns, lines = zip(*places, strict=True)
        shift = -min(0, *columns) if self._has_margin else -min(columns), -min(lines)
        right, top = plus((max(columns), max(lines)), shift)
        return diagram.shifted(shift, right + 1, top + 1), {plus(at, shift) for at in blanks}, shift
