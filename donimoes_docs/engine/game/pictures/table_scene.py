"""The whole table: a game's own picture, and each seat's hand and total."""

from collections.abc import Sequence

from donimoes_docs.diagram.drawing.scene import Scene, in_rows, stacked
from donimoes_docs.diagram.model import Diagram
from donimoes_docs.engine.game.game import AnyGame, AnyTable
from donimoes_docs.engine.game.pictures.board_scene import picture_scene
from donimoes_docs.engine.game.pictures.scene_parts import titled
from donimoes_docs.engine.puzzle.puzzle import returned


def table_scene(game: AnyGame, view: AnyTable) -> Scene:
    """The game's own picture."""
    picture = game.picture(view)
    if isinstance(picture, Diagram):
        return picture_scene(picture)
    return returned("picture", picture, Scene)


def whole_scene(
    game: AnyGame, view: AnyTable, totals: Sequence[int | None], names: Sequence[str]
) -> Scene:
    """The game's picture, over each seat's hand and total."""
    return stacked([table_scene(game, view), in_rows(hand_scenes(game, view, totals, names))])


def hand_scenes(
    game: AnyGame, view: AnyTable, totals: Sequence[int | None], names: Sequence[str]
) -> list[Scene]:
    """Seats that have neither hands nor points are left out. So is a total of None."""
    seats = range(1, len(names) + 1)
    hands = [returned("picture_hand", game.picture_hand(view, seat), Scene) for seat in seats]
    if not any(totals) and not any(hand.pieces for hand in hands):
        return hands
    scores = ["" if n is None else returned("score_name", game.score_name(n), str) for n in totals]
    return [titled(*each) for each in zip(hands, names, scores, strict=True)]
