"""What the site's player shows for a solution. The rule engine makes it, so no script has rules."""

from typing import Any, get_args

from donimoes_docs.diagram.markup import dark_rules, look_markup
from donimoes_docs.diagram.model import Diagram
from donimoes_docs.diagram.pieces import Kind, Look
from donimoes_docs.diagram.scene import Cast, Scene, diagram_scenes
from donimoes_docs.diagram.shapes import UNITS
from donimoes_docs.engine.replay import Replay

# Nobody steps through more, and each move costs time in every build.
MOST_FRAMES = 5000
# Every frame draws the whole board, so one larger than a double-six set gets fewer.
_MOST_CELLS_DRAWN = 56 * MOST_FRAMES

_LAYERS = {kind: layer for layer, kind in enumerate(get_args(Kind))}


def can_film(replay: Replay, board: Diagram) -> bool:
    frames = len(replay.steps)
    return 0 < frames <= MOST_FRAMES and frames * len(board.cells) <= _MOST_CELLS_DRAWN


def film(replay: Replay, style: str) -> dict[str, Any]:
    """Each piece has a number, and each frame lists only the pieces that change.

    A frame is the index of its printed step, then `[number, look, x, y]` for a piece that moves
    or appears, and `[number]` for one that leaves. `order` stacks the pieces from the bottom up.
    """
    draw = replay.puzzle.draw
    diagrams = [draw(replay.start), *(draw(played.state) for played in replay.played)]
    starts = {step.start: step for step in replay.steps}
    indexes = {start: index for index, start in enumerate(starts)}
    tracker, scenes = _Tracker(), diagram_scenes(diagrams)
    first, *rest = map(tracker.changes, scenes)
    markups = [look_markup(look, style) for look in tracker.looks]
    failure = replay.failure
    return {
        "box": [round(side * UNITS, 1) for side in scenes[0].box],
        "unit": UNITS,
        "looks": markups,
        "dark": dark_rules("".join(markups), style, scope=".player-board.dark"),
        "order": sorted(tracker.layers, key=tracker.layers.__getitem__),
        "steps": [_words(replay.text[step.start : step.end]) for step in starts.values()],
        "uncounted": [index for index, step in enumerate(starts.values()) if not step.counted],
        "start": first,
        "frames": [
            [indexes[step.start], *changes]
            for step, changes in zip(replay.steps, rest, strict=True)
        ],
        "fault": failure.message if failure else None,
    }


def _words(text: str) -> str:
    return " ".join(text.split())


class _Tracker:
    """Numbers the looks, and notes each piece's layer."""

    def __init__(self) -> None:
        self.looks: dict[Look, int] = {}
        self.layers: dict[int, int] = {}
        self._cast = Cast()

    def changes(self, scene: Scene) -> list[list[float]]:
        changes: list[list[float]] = []
        for number, piece in self._cast.changes(scene):
            changes.append([number])
            if piece and isinstance(piece.look, Look):
                self.layers[number] = _LAYERS[piece.look.kind]
                look = self.looks.setdefault(piece.look, len(self.looks))
                changes[-1] += look, round(piece.x * UNITS), round(piece.y * UNITS)
        return changes
