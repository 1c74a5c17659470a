"""A puzzle's move as a hand makes it, worked out from the pictures before and after it."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from donimoes_docs.diagram.drawing.pieces import Look, Piece
from donimoes_docs.diagram.drawing.scene import AnyPiece, Change, names_of
from donimoes_docs.diagram.model import STEPS, Arrow, Diagram, Place, Route, Square, places_along
from donimoes_docs.messages import Message, joined, listing, plural

# What a hand can pick up, from the bottom of the pile.
HANDLED = ("tile", "cell", "marker", "die")
_STANDING = ("marker", "die")
_MOST_TOLD = 4


class Drag(NamedTuple):
    """A piece, as it is held, from its left or top square to another."""

    look: Look
    start: Square
    end: Square

    @property
    def legs(self) -> tuple[tuple[str, int], ...]:
        """Across, then up or down."""
        dx, dy = self.end[0] - self.start[0], self.end[1] - self.start[1]
        return tuple((ways[by > 0], abs(by)) for ways, by in (("LR", dx), ("DU", dy)) if by)

    @property
    def step(self) -> str:
        """Its direction, if it goes just one square."""
        return self.legs[0][0] if sum(length for _, length in self.legs) == 1 else ""


class Motion(NamedTuple):
    """One piece before and after a move. It is None where it is not on the table."""

    before: Piece | None
    after: Piece | None


class Gesture(NamedTuple):
    """Any of the `leads` makes the move, and takes the `carried` along. The `gone` then leave.

    `route` is the way that the lead goes, where the puzzle tells it.
    """

    leads: tuple[Motion, ...] = ()
    carried: tuple[Motion, ...] = ()
    gone: tuple[Piece, ...] = ()
    is_from_queue: bool = False
    route: Route | None = None

    @property
    def words(self) -> str:
        """`die 2, one square left`."""
        if self.route and self.leads:
            told = _gone_along(piece_name(_piece(self.leads[0]).look), self.route[1])
        else:
            each = [_told(lead, self.is_from_queue) for lead in self.leads[:_MOST_TOLD]]
            told = each[0] if len(each) == 1 else listing(each)
        if not self.gone:
            return told
        gone = listing(piece_name(piece.look) for piece in self.gone)
        return Message("{move}, which takes off {pieces}", move=told, pieces=gone)


def queued(diagram: Diagram, pieces: Sequence[AnyPiece]) -> Sequence[AnyPiece]:
    """Those of a diagram's pieces that wait in its queue, and the fence before them."""
    return pieces[-len(diagram.queue) - bool(diagram.columns) :] if diagram.queue else ()


def gesture_of(move: object, changes: Iterable[Change], queues: Collection[AnyPiece]) -> Gesture:
    """`queues` holds what was queued before the move, and what is after it."""
    handled = [Motion._make(each[1:]) for each in changes if _piece(each).look.kind in HANDLED]
    if len(handled) == 1 and not queues and all(handled[0]):
        return Gesture((handled[0],))
    motions = [each for each in handled if not (each.before in queues and each.after in queues)]
    gone = [before for before, after in motions if before and not after]
    come = [after for before, after in motions if after and not before]
    if len(gone) == len(come) == 1 and gone[0].look.kind == come[0].look.kind:
        return Gesture((Motion(gone[0], come[0]),))
    # A piece that slides and is then taken is in no picture at the end of its slide.
    for piece in gone:
        for way, (dx, dy) in STEPS.items():
            if str(move) in [name + way for name in names_of(piece.look)]:
                end = piece._replace(x=piece.x + dx, y=piece.y - dy)
                return Gesture((Motion(piece, end),), gone=tuple(gone))
    moved = [each for each in motions if each.before and each.after and any(_shift(*each))]
    if not moved:
        return Gesture(tuple(motions or handled))
    lowest = min(HANDLED.index(_piece(each).look.kind) for each in moved)
    leads = tuple(each for each in moved if _piece(each).look.kind == HANDLED[lowest])
    carried = tuple(each for each in moved if each not in leads)
    return Gesture(leads, carried, tuple(gone), leads[0].before in queues)


def arrows_along(route: Route | None, pieces: Iterable[AnyPiece]) -> list[Piece]:
    """One arrow, if there is a route. It is broken at each die and marker, so as to hide none."""
    if route is None:
        return []
    (x, y), legs = route
    standing = {
        (round(2 * (left - x)), round(2 * (top + y)))
        for look, left, top in pieces
        if isinstance(look, Look) and look.kind in _STANDING
    }
    runs, along = _way_of(legs)
    return [Piece(Look("arrow", runs=runs, obstacles=tuple(sorted(standing & along))), x, -y)]


@lru_cache(256)
def _way_of(
    legs: tuple[tuple[str, int], ...],
) -> tuple[tuple[tuple[Place, Place], ...], set[Place]]:
    """Its straight runs, and every half cell on them, with y down."""
    runs = tuple(pairwise((column, -line) for column, line in Arrow((0, 0), legs).corners))
    return runs, {at for run in runs for at in places_along(*run)}


def square_under(piece: Piece) -> Square:
    return round(piece.x), -round(piece.y)


@lru_cache(1024)
def piece_name(look: Look) -> Message:
    name = next(iter(names_of(look)), "?")
    if look.kind == "tile":
        return Message("domino {tile}", tile=name)
    if look.kind == "die":
        return Message("die {die}", die=name)
    if look.kind == "cell":
        return Message("number {number}", number=look.faces[0] if look.faces else name)
    return Message("piece {letter}", letter=name)


def _piece(motion: Motion | Change) -> Piece:
    piece = motion.before or motion.after
    assert isinstance(piece, Piece)
    return piece


def _shift(before: Piece | None, after: Piece | None) -> tuple[float, float]:
    return (after.x - before.x, after.y - before.y) if before and after else (0, 0)


def _told(motion: Motion, is_from_queue: bool) -> Message:
    (before, after), name = motion, piece_name(_piece(motion).look)
    if not after:
        return Message("{piece}, taken off", piece=name)
    if is_from_queue or not before:
        return Message("{piece}, laid on the board", piece=name)
    return _gone_by(name, *_shift(before, after))


@lru_cache(1024)
def _gone_by(name: Message, dx: float, dy: float) -> Message:
    legs = [
        _leg(ways[by > 0], round(abs(by))) for ways, by in (("LR", dx), ("UD", dy)) if abs(by) > 0.5
    ]
    if legs:
        return Message("{piece}, {way}", piece=name, way=listing(legs))
    return Message("{piece}, turned", piece=name)


@lru_cache(1024)
def _gone_along(name: Message, legs: tuple[tuple[str, int], ...]) -> Message:
    first, *later = (_leg(*leg) for leg in legs)
    way = joined(", ", [first, *(Message("then {way}", way=leg) for leg in later)])
    return Message("{piece}, {way}", piece=name, way=way)


def _leg(direction: str, length: int) -> Message:
    if direction == "L":
        return plural("one square left", "{count} squares left", length)
    if direction == "R":
        return plural("one square right", "{count} squares right", length)
    if direction == "U":
        return plural("one square up", "{count} squares up", length)
    return plural("one square down", "{count} squares down", length)
