"""A game's table as one seat sees it, arranged for the shape of the screen."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from donimoes_docs.diagram.drawing.paths import Box
from donimoes_docs.diagram.drawing.scene import (
    AnyPiece,
    Scene,
    Target,
    drawing,
    in_rows,
    overlaid,
    paint_pieces,
    stacked,
)
from donimoes_docs.engine.game.game import AnyGame, AnyTable
from donimoes_docs.engine.game.match import table_scene
from donimoes_docs.engine.game.pictures.scene_parts import titled
from donimoes_docs.engine.game.seats import seat_name
from donimoes_docs.engine.game.table import FACE_DOWN
from donimoes_docs.engine.puzzle.puzzle import returned
from donimoes_docs.messages import Message, joined

if TYPE_CHECKING:
    from donimoes_docs.diagram.drawing.canvas import Canvas

_GAP, _SPACE, _MOST_ROWS = 0.5, 0.12, 4
_HAND_SCALES, _OTHERS_SCALE = (1, 1.3, 1.7, 2.2), 0.7
# A finger wants no more cells than this across the screen's shorter side.
_CELLS_FOR_A_FINGER = 9.5


class SeatView(NamedTuple):
    """`table` and `hand` are the parts of `scene` that a move may name."""

    scene: Scene = Scene(Box(0, 0, 1, 1))
    table: Scene = Scene()
    hand: Scene = Scene()


def is_hidden(view: AnyTable, seat: int) -> bool:
    return all(each == FACE_DOWN for each in view.hands[seat - 1])


def seating(game: AnyGame, view: AnyTable, seat: int, shape: float) -> SeatView:
    """The seat's hand lies under the table or beside it. Another is drawn only if it shows."""
    picture = table_scene(game, view)
    own = returned("picture_hand", game.picture_hand(view, seat), Scene)
    others = in_rows(
        titled(game.picture_hand(view, each), seat_name(each))
        for each in range(1, len(view.hands) + 1)
        if each != seat and not is_hidden(view, each)
    )
    middle = stacked([replace(_scaled(others, _OTHERS_SCALE), targets=()), picture])
    finger = min(shape, 1) / _CELLS_FOR_A_FINGER
    narrowest = min((box.width for _, box in own.targets), default=_CELLS_FOR_A_FINGER)

    def room(hand: Scene, scale: float, is_beside: bool) -> tuple[float, float]:
        (*_, wide, high), width, height = middle.box, hand.box.width, hand.box.height
        if is_beside:
            return wide + _GAP + width * scale, max(high, height * scale)
        return max(wide, width * scale), high + _GAP + height * scale

    def merit(way: tuple[Scene, float, bool]) -> float:
        width, height = room(*way)
        cell = min(shape / max(width, 1), 1 / height if height else 1, finger)
        in_hand = min(cell * way[1] * narrowest, finger)
        # A hand is wrapped only for a clear gain.
        return float(cell * in_hand**0.55 * (1 if way[0] is own else 0.85))

    sides = [False, True] if shape > 1 else [False]
    ways = [(rows, k, side) for side in sides for k in _HAND_SCALES for rows in _wrappings(own)]
    rows, scale, is_beside = best = max(ways, key=merit)
    # The box fills the screen, so that the hand keeps to its edge.
    width, height = room(*best)
    height = max(height, width / shape, 1 / finger)
    width, hand = height * shape, _scaled(rows, scale)
    free = Box(0, 0, width, height - hand.box.height - _GAP)
    left, top = (width - hand.box.width) / 2, height - hand.box.height
    if is_beside:
        free = Box(0, 0, width - hand.box.width - _GAP, height)
        left, top = width - hand.box.width, top / 2
    table = middle.at((free.width - middle.box.width) / 2, (free.height - middle.box.height) / 2)
    hand = hand.at(left, top)
    held = Message("{title}: {things}.", title=Message("Your hand"), things=own.alt)
    box, alt = Box(0, 0, width, height), joined(" ", filter(None, [table.alt, held]))
    return SeatView(replace(overlaid([table, hand]), box=box, alt=alt), table, hand)


def piece_in(scene: Scene, box: Box) -> AnyPiece | None:
    """The lowest whose origin lies in that target."""
    left, top = box.left - 0.01, box.top - 0.01
    inside = (
        each
        for each in scene.pieces
        if 0 <= each.x - left < box.width and 0 <= each.y - top < box.height
    )
    return next(inside, None)


def _wrappings(hand: Scene) -> Iterator[Scene]:
    """As it is and, if it has nothing but one piece for each target, in a few equal rows."""
    yield hand
    if not hand.targets or [piece_in(hand, box) for _, box in hand.targets] != list(hand.pieces):
        return
    wide = max(box.width for _, box in hand.targets) + _SPACE
    high = max(box.height for _, box in hand.targets) + _SPACE
    alone = [
        Scene(each.box, [piece], [each])
        for each, piece in zip(hand.targets, hand.pieces, strict=True)
    ]
    for rows in range(2, min(_MOST_ROWS, len(alone)) + 1):
        across = -(-len(alone) // rows)
        yield overlaid(
            each.at(n % across * wide, n // across * high) for n, each in enumerate(alone)
        )


def _scaled(scene: Scene, scale: float) -> Scene:
    if scale == 1:
        return scene

    def grown(box: Box) -> Box:
        return Box(*(side * scale for side in box))

    pieces = [
        drawing(each.x * scale, each.y * scale, _paint_scaled, each._replace(x=0, y=0), scale)
        for each in scene.pieces
    ]
    targets = [Target(name, grown(box)) for name, box in scene.targets]
    return replace(scene, box=grown(scene.box), pieces=pieces, targets=targets)


def _paint_scaled(canvas: "Canvas", piece: AnyPiece, scale: float) -> None:
    with canvas.group(0, 0, scale=scale):
        paint_pieces(canvas, [piece])
