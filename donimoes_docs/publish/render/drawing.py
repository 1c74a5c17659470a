"""What was chosen, as one picture or as the frames of an animation."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from donimoes_docs.book.nodes import plain_text
from donimoes_docs.diagram.drawing.canvas import Canvas
from donimoes_docs.diagram.drawing.paths import Box
from donimoes_docs.diagram.drawing.picture import Picture
from donimoes_docs.diagram.drawing.pieces import Piece
from donimoes_docs.diagram.drawing.scene import Scene, box_of, drawing
from donimoes_docs.engine.puzzle.gestures import HANDLED, arrows_along
from donimoes_docs.engine.puzzle.puzzle import has_moves
from donimoes_docs.engine.puzzle.replay import replay
from donimoes_docs.messages import Message
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.page_parts import Figure, PlayableProblem, RecordPlayer
from donimoes_docs.publish.site.positions import positions_of

# In cells.
_GAP = 0.6
_CAPTION_HEIGHT, _CAPTION_SIZE, _CAPTION_WIDTH = 0.9, 0.45, 3.5


def still(figure: Figure) -> Picture:
    """Several panels, such as those before and after a move, stand in a row over their captions."""
    if len(figure.panels) == 1:
        return figure.panels[0].picture
    parts = [_captioned(each.picture, plain_text(each.caption)) for each in figure.panels]
    height = max(each.height for each in parts)

    def paint(canvas: Canvas) -> None:
        left = 0.0
        for each in parts:
            with canvas.group(left, height - each.height):
                each.paint(canvas)
            left += each.width + _GAP

    width = sum(each.width + _GAP for each in parts) - _GAP
    return Picture(width, height, " ".join(each.alt for each in parts), paint)


def frames(moves: PlayableProblem | RecordPlayer, edition: Edition) -> list[Picture]:
    """All of one size: the first position, and then one for each move, with its name."""

    def paint(picture: Picture, canvas: Canvas) -> None:
        with moves.guard():
            picture.paint(canvas)

    with moves.guard():
        named = _record(moves) if isinstance(moves, RecordPlayer) else _solution(moves, edition)
        pictures = [_captioned(scene.picture(), name) for scene, name in named]
    return [replace(each, paint=partial(paint, each)) for each in pictures]


def _record(player: RecordPlayer) -> Iterator[tuple[Scene, str]]:
    from donimoes_docs.engine.records.story import moments, steady_scenes

    record = player.record
    refusals = [None, *(turn.refusal for turn in record.turns)]
    for scene, moment, refusal in zip(
        steady_scenes(record), moments(record), refusals, strict=True
    ):
        refused = Message("{thing} ({note})", thing=moment.title, note=Message("not allowed"))
        yield scene, refused if refusal else moment.title


def _solution(posed: PlayableProblem, edition: Edition) -> Iterator[tuple[Scene, str]]:
    puzzle = edition.book.catalogue.puzzles.load(posed.puzzle)
    assert has_moves(puzzle) and isinstance(posed.solution, str)
    played = replay(puzzle, posed.start, posed.solution)
    states = [played.start, *(each.state for each in played.played)]
    box, positions = positions_of(puzzle, states)
    yield Scene(box, positions[0].pieces), Message("The start")
    number = 0
    for step, state, (before, after) in zip(
        played.steps, states[:-1], pairwise(positions), strict=True
    ):
        typed = " ".join(played.text[step.start : step.end].split())
        if step.counted:
            number += 1
            arrived = set(after.pieces) - {*before.pieces, *after.queued}
            moved = [each for each in after.pieces if each in arrived and isinstance(each, Piece)]
            name = f"{number}. {step.move if step.repeat > 1 else typed}"
            arrows = arrows_along(puzzle.route(state, step.move), after.pieces)
            yield _ringing(Scene(box, [*after.pieces, *arrows]), moved), name
        elif before.pieces != after.pieces:
            yield Scene(box, after.pieces), typed.rstrip(":")


def _ringing(scene: Scene, moved: Sequence[Piece]) -> Scene:
    """Nothing slides from one frame to the next, so a ring shows what has moved."""
    boxes = (box_of(piece) for piece in moved if piece.look.kind in HANDLED)
    rings = (drawing(0, 0, _paint_ring, box) for box in boxes)
    return replace(scene, pieces=[*scene.pieces, *rings])


def _paint_ring(canvas: Canvas, box: Box) -> None:
    canvas.rect(*box, stroke="accent", line_width=0.08, radius=0.16)


def _captioned(picture: Picture, caption: str) -> Picture:
    width = max(picture.width, _CAPTION_WIDTH)

    def paint(canvas: Canvas) -> None:
        with canvas.group((width - picture.width) / 2):
            picture.paint(canvas)
        middle = width / 2, picture.height + _CAPTION_HEIGHT / 2
        canvas.text(*middle, caption, size=_CAPTION_SIZE, room=width - 0.2)

    return Picture(width, picture.height + _CAPTION_HEIGHT, picture.alt, paint)
