"""What the site's player steps through: a solution, a record, or a problem's deductions.

No script has rules: they run here. `Steps` in `scripts/player/types.js` describes the data.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import sha256
from itertools import pairwise
from typing import TYPE_CHECKING, Any, get_args

from donimoes_docs.diagram.drawing.paths import Box
from donimoes_docs.diagram.drawing.pieces import Kind, Look, Piece
from donimoes_docs.diagram.drawing.scene import AnyPiece, Change, around, box_of
from donimoes_docs.diagram.model import Diagram
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.puzzle.gestures import (
    HANDLED,
    Gesture,
    arrows_along,
    gesture_of,
    piece_name,
)
from donimoes_docs.engine.puzzle.layout import Layout
from donimoes_docs.engine.puzzle.pencil_marks import PencilMarks
from donimoes_docs.engine.puzzle.puzzle import is_layout
from donimoes_docs.engine.puzzle.replay import Replay
from donimoes_docs.messages import Message, joined
from donimoes_docs.play.controls.controller import box_over
from donimoes_docs.play.scene_data import Stage, in_units
from donimoes_docs.play.sessions.layout_session import LayoutSession
from donimoes_docs.play.sessions.number_grid_session import NumberGridSession, is_grid
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.page_parts import PlayableProblem
from donimoes_docs.publish.site.positions import positions_of

if TYPE_CHECKING:
    from donimoes_docs.engine.game.played_hand import Record

# Nobody steps through more, and each move costs time in every build.
MOST_FRAMES = 5000
# A frame may draw the whole board, so one larger than a double-six set gets fewer.
_MOST_CELLS_DRAWN = 56 * MOST_FRAMES
# Every frame of a record lays out the whole table afresh.
MOST_TURNS = 500

# A double-twelve set's grid.
_MOST_DEDUCED = 182
# A reader's place is kept for as long as this many frames start the same.
_KEYED = 8
_NONE = Gesture()

# A tile that joins two cells lies over them.
_LAYERS = {kind: layer for layer, kind in enumerate(get_args(Kind))}
_LAYERS["tile"], _LAYERS["cell"] = _LAYERS["cell"], _LAYERS["tile"]


def has_frames(replay: Replay, board: Diagram) -> bool:
    frames = len(replay.steps)
    return 0 < frames <= MOST_FRAMES and frames * len(board.cells) <= _MOST_CELLS_DRAWN


def solution_frames(replay: Replay, edition: Edition) -> dict[str, Any]:
    """A step that is printed with a count, as `2L4` is, has a frame for each of its moves."""
    puzzle, states = replay.puzzle, [replay.start, *(played.state for played in replay.played)]
    box, positions = positions_of(puzzle, states)
    frames, remark_on = _Frames(edition), puzzle.remark_on
    start = frames.changes(positions[0].pieces)
    frames.add(start, name=Message("The start"), said=remark_on(replay.start))
    for step, (earlier, state), (before, after) in zip(
        replay.steps, pairwise(states), pairwise(positions), strict=True
    ):
        route = puzzle.route(earlier, step.move)
        changes = frames.changes([*after.pieces, *arrows_along(route, after.pieces)])
        typed = " ".join(replay.text[step.start : step.end].split())
        if step.counted:
            gesture = gesture_of(step.move, changes, [*before.queued, *after.queued])
            gesture = gesture._replace(route=route)
            said, remark = gesture.words, remark_on(state)
            said = Message("{move}. {remark}", move=said, remark=remark) if remark else said
            name = str(step.move) if step.repeat > 1 else typed
            frames.add(changes, gesture=gesture, name=name, said=said, kind="move")
        elif changes:
            frames.add(changes, name=typed.rstrip(":"), said=Message("Next round"))
    return frames.data(box, replay.failure.message if replay.failure else "", "solved")


def has_deductions(posed: PlayableProblem, edition: Edition) -> bool:
    """They lead to the book's answer, since a build never searches."""
    puzzle = edition.book.catalogue.puzzles.load(posed.puzzle)
    is_small = isinstance(posed.solution, Diagram) and len(posed.board.cells) <= _MOST_DEDUCED
    return is_small and is_layout(puzzle) and bool(puzzle.deductions)


def deduction_frames(posed: PlayableProblem, edition: Edition) -> dict[str, Any]:
    puzzle = edition.book.catalogue.puzzles.load(posed.puzzle)
    assert is_layout(puzzle) and isinstance(posed.solution, Diagram)
    answer = Layout.read(posed.solution)
    assert isinstance(answer, Layout) and puzzle.deductions
    session: NumberGridSession | LayoutSession
    if is_grid(posed.board):
        session = NumberGridSession(puzzle, posed.start, posed.board, answer)
        marks, answer = session.position, answer.at(session.bounds)
    else:
        session = LayoutSession(puzzle, posed.start, posed.board, answer)
        marks, answer = PencilMarks(), answer.at(session.board.bounds)
    frames, scenes = _Frames(edition), [session.marked_scene(marks)]
    frames.add(frames.changes(scenes[0].pieces), name=Message("The start"))
    for number, step in enumerate(puzzle.deductions(posed.start, marks, answer, Budget()), 1):
        marks = marks.adding(step.marks)
        scenes.append(session.marked_scene(marks))
        changes, rings = frames.changes(scenes[-1].pieces), [box_over(*r) for r in step.rings]
        frames.add(changes, rings, name=str(number), said=step.words, kind="step")
    return frames.data(around(scene.box for scene in scenes), "", "solved")


def record_frames(record: "Record", comments: Sequence[str], edition: Edition) -> dict[str, Any]:
    """`comments` are HTML. A game's pieces have no fixed order, so each frame has its `stack`."""
    from donimoes_docs.engine.records.story import moments, steady_scenes

    frames, scenes, story = _Frames(edition), steady_scenes(record), moments(record)
    names = [Message("The deal"), *(moment.title for moment in story[1:])]
    for scene, moment, name, comment in zip(scenes, story, names, ["", *comments], strict=True):
        changes = frames.changes(scene.pieces)
        frames.add(
            changes,
            name=name,
            said=joined(" ", moment.said),
            comment=comment,
            notes=joined(" ", scene.notes),
            alt=scene.alt,
            stack=tuple(frames.stage.tracker.numbers[piece] for piece in scene.pieces),
        )
    left, top, width, height = scenes[0].box
    box = Box(left - 0.1, top - 0.1, width + 0.2, height + 0.2)
    return frames.data(box, next((turn.refusal for turn in record.turns if turn.refusal), ""), "")


class _Frames:
    """Frames share their captions, since a long solution has few that differ."""

    def __init__(self, edition: Edition) -> None:
        self.stage = Stage(edition.style, edition.words.translations, edition.fonts)
        self._say = edition.words.text
        self._captions: dict[tuple[tuple[str, object], ...], int] = {}
        self._frames: list[list[object]] = []

    def changes(self, pieces: Sequence[AnyPiece]) -> list[Change]:
        return self.stage.tracker.changes(pieces)

    def add(
        self,
        changes: Iterable[Change],
        marks: Sequence[Box] = (),
        gesture: Gesture = _NONE,
        **caption: object,
    ) -> None:
        ends: dict[object, Piece | None] = dict(gesture.leads)
        stage = self.stage
        marks = marks or [box_of(end) for end in ends.values() if end and not gesture.gone]
        index = self._captions.setdefault(tuple(caption.items()), len(self._captions))
        frame: list[object] = [index, [*map(in_units, marks)]]
        for number, before, after in changes:
            end = ends.get(before) if before and not after else None
            gone = stage.passing(number, end) if end else [number]
            frame.append(stage.placed(number, after) if after else gone)
        self._frames.append(frame)

    def data(self, box: Box, fault: str, ending: str) -> dict[str, Any]:
        say, looks = self._say, self.stage.looks
        captions = [
            {
                key: self._worded(key, value) if isinstance(value, Message) else value
                for key, value in each
            }
            for each in self._captions
        ]
        kinds = [look.kind if isinstance(look, Look) else "peak" for look in looks]
        fault = self.stage.sentence(fault)
        return self.stage.new_looks() | {
            "key": sha256(ascii([captions[:_KEYED], self._frames[:_KEYED]]).encode()).hexdigest()[
                :10
            ],
            "box": in_units(box),
            "layers": [_LAYERS[kind] for kind in kinds],
            "names": [say(_name(look)) if isinstance(look, Look) else "" for look in looks],
            "captions": captions,
            "frames": self._frames,
            "fault": fault,
            "ending": "wrong" if fault else ending,
        }

    def _worded(self, key: str, words: Message) -> str:
        return self._say(words) if key == "alt" else self.stage.sentence(words)


@lru_cache(1024)
def _name(look: Look) -> str:
    """For a listener, who is told where each piece lies."""
    name = piece_name(look) if look.kind in HANDLED else ""
    return Message("{piece} upright", piece=name) if look.kind == "tile" and look.upright else name
