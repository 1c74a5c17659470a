"""What the site's player shows for a solution or a record. No script has rules: they run here."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, get_args

from donimoes_docs.diagram.canvas import Canvas
from donimoes_docs.diagram.markup import dark_rules, look_markup
from donimoes_docs.diagram.model import Diagram
from donimoes_docs.diagram.pieces import Kind, Look
from donimoes_docs.diagram.scene import AnyPiece, Cast, Scene, Sketch, diagram_scenes
from donimoes_docs.diagram.shapes import UNITS
from donimoes_docs.engine.replay import Replay
from donimoes_docs.messages import joined
from donimoes_docs.publish.edition import Edition

if TYPE_CHECKING:
    from donimoes_docs.engine.playing.record import Record

# Nobody steps through more, and each move costs time in every build.
MOST_FRAMES = 5000
# Every frame draws the whole board, so one larger than a double-six set gets fewer.
_MOST_CELLS_DRAWN = 56 * MOST_FRAMES
# Every frame of a record lays out the whole table afresh.
MOST_TURNS = 500

_LAYERS = {kind: layer for layer, kind in enumerate(get_args(Kind))}


def has_frames(replay: Replay, board: Diagram) -> bool:
    frames = len(replay.steps)
    return 0 < frames <= MOST_FRAMES and frames * len(board.cells) <= _MOST_CELLS_DRAWN


def solution_frames(replay: Replay, edition: Edition) -> dict[str, Any]:
    """A frame is the index of its printed step, then its changes.

    `order` stacks the pieces from the bottom up.
    """
    draw = replay.puzzle.draw
    diagrams = [draw(replay.start), *(draw(played.state) for played in replay.played)]
    starts = {step.start: step for step in replay.steps}
    indexes = {start: index for index, start in enumerate(starts)}
    tracker, scenes = Tracker(edition), diagram_scenes(diagrams)
    first, *rest = map(tracker.changes, scenes)
    failure = replay.failure
    return tracker.drawn(scenes[0]) | {
        "steps": [_words(replay.text[step.start : step.end]) for step in starts.values()],
        "uncounted": [index for index, step in enumerate(starts.values()) if not step.counted],
        "start": first,
        "frames": [
            [indexes[step.start], *changes]
            for step, changes in zip(replay.steps, rest, strict=True)
        ],
        "fault": edition.words.text(failure.message) if failure else None,
    }


def record_frames(record: "Record", comments: Sequence[str], edition: Edition) -> dict[str, Any]:
    """As a solution's. A game's pieces have no fixed order, so each frame has one in `stacks`.

    `told` has, for each frame, what happened, the author's comment as HTML, the game's notes, and
    the picture in words.
    """
    from donimoes_docs.engine.playing.record_story import moments, steady_scenes

    say, tracker, scenes = edition.words.text, Tracker(edition), steady_scenes(record)
    changes, stacks = [], []
    for scene in scenes:
        changes.append(tracker.changes(scene))
        stacks.append([tracker.numbers[piece] for piece in scene.pieces])
    story = moments(record)
    return tracker.drawn(scenes[0], margin=0.1) | {
        "steps": [say(moment.title) for moment in story[1:]],
        "uncounted": list(range(len(record.turns))),
        "start": changes[0],
        "frames": [[index, *each] for index, each in enumerate(changes[1:])],
        "fault": next((say(turn.refusal) for turn in record.turns if turn.refusal), None),
        "stacks": stacks,
        "told": [
            [say(joined(" ", moment.said)), html, say(joined(" ", scene.notes)), say(scene.alt)]
            for moment, html, scene in zip(story, ["", *comments], scenes, strict=True)
        ],
    }


def _words(text: str) -> str:
    return " ".join(text.split())


class Tracker:
    """Follows the pieces through a run of scenes. Each piece has a number, and so has each look."""

    def __init__(self, edition: Edition) -> None:
        self.numbers: dict[AnyPiece, int] = {}
        self._edition = edition
        self._looks: dict[Look | Sketch, int] = {}
        self._layers: dict[int, int] = {}
        self._cast = Cast()

    def changes(self, scene: Scene) -> list[list[float]]:
        """`[number, look, x, y]` for a piece that moves or comes, and `[number]` for one gone."""
        changes: list[list[float]] = []
        for number, _, piece in self._cast.changes(scene):
            changes.append([number])
            if piece:
                self.numbers[piece] = number
                self._layers[number] = (
                    _LAYERS[piece.look.kind] if isinstance(piece.look, Look) else 0
                )
                look = self._looks.setdefault(piece.look, len(self._looks))
                changes[-1] += look, round(piece.x * UNITS), round(piece.y * UNITS)
        return changes

    def drawn(self, scene: Scene, margin: float = 0) -> dict[str, Any]:
        """All that the changes so far refer to, in that scene's box."""
        markups = [*map(self._markup, self._looks)]
        left, top, width, height = scene.box
        box = left - margin, top - margin, width + 2 * margin, height + 2 * margin
        return {
            "box": [round(side * UNITS, 1) for side in box],
            "unit": UNITS,
            "looks": markups,
            "dark": dark_rules("".join(markups), self._edition.style, scope=".player-board.dark"),
            "order": sorted(self._layers, key=self._layers.__getitem__),
        }

    def _markup(self, look: Look | Sketch) -> str:
        style, fonts, words = self._edition.style, self._edition.fonts, self._edition.words
        if isinstance(look, Look):
            return look_markup(look, style, fonts)
        canvas = Canvas(0, 0, style, translations=words.translations, fonts=fonts)
        look.paint(canvas, *look.arguments)
        return canvas.markup
