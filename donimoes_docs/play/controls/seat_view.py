"""A game's table as one seat sees it, arranged for the shape of the screen."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from donimoes_docs.diagram.drawing.paths import Box
from donimoes_docs.diagram.drawing.scene import (
    AnyPiece,
    Drawing,
    Scene,
    around,
    in_rows,
    overlaid,
    stacked,
)
from donimoes_docs.engine.game.game import AnyGame, AnyTable
from donimoes_docs.engine.game.pictures.scene_parts import titled
from donimoes_docs.engine.game.pictures.table_scene import table_scene
from donimoes_docs.engine.game.pieces import Piece, Shape
from donimoes_docs.engine.game.seats import seat_name
from donimoes_docs.engine.game.table import FACE_DOWN
from donimoes_docs.engine.puzzle.puzzle import returned
from donimoes_docs.messages import Message, joined
from donimoes_docs.tiles import read_numbers

_GAP, _SPACE, _MOST_ROWS = 0.3, 0.12, 5
# In pixels: the widths that a piece in the hand may have, the largest cell of a table, and the
# room round a table for lettering that has been enlarged.
_PIECE_WIDTHS, _LARGEST_CELL, _MARGIN = (46, 40, 35, 31, 28), 52, 7


class _Arrangement(NamedTuple):
    """`cell` is the hand's, and `room` is what it leaves for the table. Both are in pixels.

    The hand is wrapped after every `across` pieces, or left as it is if that is None.
    """

    across: int | None
    cell: float
    room: tuple[float, float]
    is_beside: bool


class SeatView(NamedTuple):
    """`table` and `hand` are the parts of `scene` that a move may name. `loose` has the targets of
    the pieces on the table that are in no play yet: the tiles of other hands, and any `shapes`.

    The table lies above the scene's box. The page shows it in `window`, where it can be zoomed.
    """

    scene: Scene = Scene(Box(0, 0, 1, 1))
    table: Scene = Scene()
    hand: Scene = Scene()
    loose: Scene = Scene()
    shapes: Sequence[Shape] = ()
    window: Box | None = None
    arrangement: _Arrangement | None = None


def is_hidden(view: AnyTable, seat: int) -> bool:
    return all(each == FACE_DOWN for each in view.hands[seat - 1])


def seat_view(
    game: AnyGame, view: AnyTable, seat: int, size: tuple[float, float], before: SeatView
) -> SeatView:
    """The seat's hand lies under the table or beside it, on a stage of that `size` in pixels.

    It stays arranged as it was `before` for as long as it can, so that the reader can aim at it.
    """
    width, height = size
    others = _other_hands(game, view, seat)
    table = stacked([others, table_scene(game, view)])
    own = returned("picture_hand", game.picture_hand(view, seat), Scene)
    narrowest = min((1, *(box.width for _, box in own.targets)))

    def table_cell(way: _Arrangement) -> float:
        fits = zip(way.room, table.box[2:], strict=True)
        return min(_LARGEST_CELL, *(max(1, room - 2 * _MARGIN) / (n or 1) for room, n in fits))

    def merit(way: _Arrangement) -> tuple[float, float]:
        # A hand is wrapped only for a clear gain.
        gain = table_cell(way) * way.cell**0.55 * (0.9 if way.across else 1)
        return min(way.cell * narrowest, _PIECE_WIDTHS[-1] - 1), gain

    ways = [*_arrangements(own, narrowest, width, height)]
    best = before.arrangement if before.arrangement in ways else max(ways, key=merit)
    assert best
    box = Box(0, 0, width / best.cell, height / best.cell)
    hand = _wrapped(own, best.across) if best.across else own
    left, top = box.width - hand.box.width, box.height - hand.box.height
    hand = hand.at(left, top / 2) if best.is_beside else hand.at(left / 2, top)
    wide, high = (room / table_cell(best) for room in best.room)
    table = table.at(-table.box.width / 2, -2 - (high + table.box.height) / 2)
    table = replace(table, box=Box(-wide / 2, -2 - high, wide, high))
    held = Message("{title}: {things}.", title=Message("Your hand"), things=own.alt)
    alt = joined(" ", filter(None, [table.alt, held if own.alt else ""]))
    scene = overlaid([table, Scene(pieces=table.badges), hand])
    window = Box(0, 0, *(room / best.cell for room in best.room))
    shapes = _shapes_in(table)
    loose = [*table.targets[: len(others.targets)], *(t for t in table.targets if t.name in shapes)]
    scene = replace(scene, box=box, alt=alt)
    return SeatView(scene, table, hand, Scene(targets=loose), shapes, window, best)


def pictured(drawn: AnyPiece) -> Piece | None:
    """The game's own piece that it is a picture of, if it is one."""
    arguments = drawn.look.arguments if isinstance(drawn, Drawing) else ()
    return next((each for each in arguments if isinstance(each, Piece)), None)


def _shapes_in(table: Scene) -> list[Shape]:
    """Those that lie off the board, where each is a target."""
    kinds = (piece.kind for piece in map(pictured, table.pieces) if piece)
    names = {name for name, _ in table.targets}
    return [kind for kind in kinds if isinstance(kind, Shape) and kind in names]


def _other_hands(game: AnyGame, view: AnyTable, seat: int) -> Scene:
    """Those that show, while the hand lasts. Their tiles can be pressed, as a dummy's must be."""
    hands = in_rows(
        titled(game.picture_hand(view, each), seat_name(each))
        for each in range(1, len(view.hands) + 1)
        if view.turn and each != seat and not is_hidden(view, each)
    )
    return replace(hands, targets=[each for each in hands.targets if read_numbers(each.name)])


def _arrangements(
    own: Scene, narrowest: float, width: float, height: float
) -> Iterator[_Arrangement]:
    """A hand has no more than half of the stage."""
    for across, box in _wrappings(own):
        wide, high = (side + _GAP * bool(side) for side in box[2:])
        for wanted in (pixels / narrowest for pixels in _PIECE_WIDTHS):
            cell = min(wanted, width / (wide or 1), height / 2 / (high or 1))
            yield _Arrangement(across, cell, (width, height - high * cell), is_beside=False)
            if width > 1.3 * height:
                cell = min(wanted, width / 2 / (wide or 1), height / (high or 1))
                yield _Arrangement(across, cell, (width - wide * cell, height), is_beside=True)


def piece_in(scene: Scene, box: Box) -> AnyPiece | None:
    """The lowest whose origin lies in that target."""
    left, top = box.left - 0.01, box.top - 0.01
    inside = (
        each
        for each in scene.pieces
        if 0 <= each.x - left < box.width and 0 <= each.y - top < box.height
    )
    return next(inside, None)


def _wrappings(hand: Scene) -> Iterator[tuple[int | None, Box]]:
    """As it is and, if it has nothing but one piece for each target, in a few equal rows."""
    yield None, hand.box
    if [piece_in(hand, box) for _, box in hand.targets] == list(hand.pieces):
        count = len(hand.targets)
        for rows in range(2, min(_MOST_ROWS, count) + 1):
            across = -(-count // rows)
            yield across, around(_grid(hand, across))


def _grid(hand: Scene, across: int) -> list[Box]:
    """Where each target goes, in rows of so many."""
    wide = max(box.width for _, box in hand.targets) + _SPACE
    high = max(box.height for _, box in hand.targets) + _SPACE
    return [
        Box(n % across * wide, n // across * high, box.width, box.height)
        for n, (_, box) in enumerate(hand.targets)
    ]


def _wrapped(hand: Scene, across: int) -> Scene:
    parts = zip(hand.targets, hand.pieces, _grid(hand, across), strict=True)
    return overlaid(
        Scene(target.box, [piece], [target]).at(place.left, place.top)
        for target, piece, place in parts
    )
