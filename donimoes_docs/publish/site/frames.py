"""What the site's player shows for a solution. The rule engine makes it, so no script has rules."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, get_args

from donimoes_docs.diagram.markup import dark_rules, look_markup
from donimoes_docs.diagram.model import Diagram
from donimoes_docs.diagram.pieces import Kind, Look, Piece, bounds, frames_of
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
    tracker = _Tracker()
    first, *rest = map(tracker.changes, frames_of(diagrams))
    markups = [look_markup(look, style) for look in tracker.looks]
    failure = replay.failure
    return {
        "box": [round(side * UNITS, 1) for side in bounds(*diagrams)],
        "unit": UNITS,
        "looks": markups,
        "dark": dark_rules("".join(markups), style, scope=".player-board.dark"),
        "order": sorted(range(len(tracker.layers)), key=tracker.layers.__getitem__),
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
    """Follows each piece from one frame to the next."""

    def __init__(self) -> None:
        self.looks: dict[Look, int] = {}
        self.layers: list[int] = []
        self._numbers: dict[Piece, int] = {}
        self._present: set[Piece] = set()

    def changes(self, frame: Sequence[Piece]) -> list[list[float]]:
        present = set(frame)
        left, arrived = self._present - present, present - self._present
        self._present = present
        gone: dict[Look, list[int]] = defaultdict(list)
        for piece in sorted(left, key=self._numbers.__getitem__):
            gone[piece.look.identity].append(self._numbers.pop(piece))
        changes: list[list[float]] = []
        for piece in sorted(arrived, key=frame.index) if len(arrived) < len(frame) else frame:
            if same := gone.get(piece.look.identity):
                number = same.pop(0)
            else:
                number = len(self.layers)
                self.layers.append(_LAYERS[piece.look.kind])
            self._numbers[piece] = number
            look = self.looks.setdefault(piece.look, len(self.looks))
            changes.append([number, look, round(piece.x * UNITS), round(piece.y * UNITS)])
        return changes + [[number] for numbers in gone.values() for number in numbers]
