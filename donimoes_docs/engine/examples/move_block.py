"""The `move` block: a puzzle's rule, illustrated by the engine as before and after."""

import re
from collections import deque
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from donimoes_docs.diagnostics import TextError
from donimoes_docs.diagram.drawing.diagrams import diagram_picture
from donimoes_docs.diagram.drawing.pieces import Piece
from donimoes_docs.diagram.drawing.scene import diagram_scene, names_of
from donimoes_docs.diagram.model import PLAIN, Arrow, Diagram, Joint, Sign, Square
from donimoes_docs.engine.examples.block import Block
from donimoes_docs.engine.examples.figure import Panel, Panels, Remark, Worked, not_allowed
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.engine.puzzle.layout import square_of
from donimoes_docs.engine.puzzle.puzzle import MovePuzzle, returned
from donimoes_docs.engine.puzzle.replay import Failure, Replay, replay
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message

_SLIDES: dict[Square, Sign] = {(1, 0): ">", (-1, 0): "<", (0, 1): "^", (0, -1): "v"}
# What a move calls its piece or place: a letter at its start, and its first number.
_NAMES = re.compile(r"([A-Z]?)\D*(\d*)")
_MOST_CANDIDATES = 10_000


def judge_block(puzzle: MovePuzzle[Any, Any], text: str) -> Worked:
    block = Block(text, ["play"], ["legal"], boards=True)
    play = block.need("play")
    if not block.board:
        raise play.error("a `move` block needs a diagram, after a blank line")
    start = puzzle.start(block.diagram())
    if isinstance(start, Refusal):
        raise block.board[0].error(
            Message("this is no position of the puzzle: {reason}", reason=start.reason)
        )
    played = replay(puzzle, start, play.text, to_goal=False)
    failure, refused, typo = played.failure, None, ""
    if failure:
        typed = play.text[failure.start : failure.end]
        step = Phrase(typed, play.line, play.column + failure.start)
        fault = step.fault(failure.message, *failure.hints, code=failure.code)
        refused = replace(fault, mends=failure.mends)
        if failure.code != "illegal-move":
            raise TextError(refused)
        if failure.is_typo or _names_nothing(played, failure, typed):
            typo = failure.message
    elif not played.moves:
        raise play.error("`play` needs a move")
    block.legality(refused, typo)
    remarks = [not_allowed(failure.message)] if failure else []
    if failure and played.moves:
        # The picture above it is of a move that was allowed, and may have the same name.
        said = Message("The next move is not allowed: {reason}.", reason=failure.message)
        remarks = [Remark(said)]
    return block.finish(_panels(played), *remarks)


def _names_nothing(played: Replay, failure: Failure, typed: str) -> bool:
    """A plug-in does not say which refusals are of typos. It is one if it points to no cells,
    and the move has a name that no piece has, and no candidate move either.
    """
    if failure.cells or failure.attempt is not None:
        return False
    pieces = diagram_scene(_drawn(played.puzzle, played.last)).pieces
    known = {name for piece in pieces if isinstance(piece, Piece) for name in names_of(piece.look)}
    for move in islice(played.puzzle.candidates(played.last), _MOST_CANDIDATES):
        known |= _names_in(str(move))
    return not _names_in(typed) <= known


def _names_in(move: str) -> set[str]:
    return set(_NAMES.findall(move.upper())[0]) - {""}


def _panels(played: Replay) -> Panels:
    """Before, after the last legal move, and a refused one with its cells at fault ringed."""
    puzzle, failure, text = played.puzzle, played.failure, played.text
    shown = {Message("Before"): _drawn(puzzle, played.start)}
    if played.moves:
        last = played.steps[-1]
        before, _ = deque(chain([played.start], (each.state for each in played.played)), maxlen=2)
        caption = Message("After {moves}", moves=text[: last.end])
        if failure and failure.start == last.start:
            caption = Message("After {moves}, as far as it goes", moves=text[: last.end])
        shown[caption] = _after(puzzle, before, last.move, played.last)
    # A puzzle with pieces may pass on a refusal whose attempt is only the dominoes under them.
    if failure and type(failure.attempt) is type(played.last):
        caption = Message("If {move} were played", move=text[failure.start : failure.end])
        shown[caption] = _drawn(puzzle, failure.attempt)
    *earlier, final = _in_one_frame(list(shown.values()))
    pictures = [
        *map(diagram_picture, earlier),
        diagram_picture(final, highlight=failure.cells if failure else ()),
    ]
    return Panels(tuple(map(Panel, pictures, shown)))


def _after(puzzle: MovePuzzle[Any, Any], before: object, move: object, state: object) -> Diagram:
    after = _mark_last_move(_drawn(puzzle, before), _drawn(puzzle, state))
    if route := puzzle.route(before, move):
        ((x, y), legs), (left, bottom) = route, after.origin
        return replace(after, arrows=(Arrow((2 * (x - left), 2 * (y - bottom)), legs),))
    return after


def _drawn(puzzle: MovePuzzle[Any, Any], state: object) -> Diagram:
    diagram: Diagram = returned("draw", puzzle.draw(state), Diagram)
    return diagram


def _in_one_frame(diagrams: list[Diagram]) -> list[Diagram]:
    """What did not move is at the same place in every picture."""
    drawn = [each for each in diagrams if each.lines] or diagrams
    left, bottom = (min(each.origin[axis] for each in drawn) for axis in (0, 1))
    columns = max(2 * (each.origin[0] - left) + each.columns for each in drawn)
    lines = max(2 * (each.origin[1] - bottom) + each.lines for each in drawn)
    return [each.in_frame((left, bottom), columns, lines) for each in diagrams]


def _mark_last_move(before: Diagram, after: Diagram) -> Diagram:
    """Put an arrow on a tile that has just slid, and a plus on one that has just been added."""

    def tiles(diagram: Diagram) -> dict[tuple[Square, object], Joint]:
        faces = diagram.faces
        return {
            (square_of(diagram, t.first), (faces[t.first], faces[t.second], t.is_upright)): t
            for t in diagram.tiles
        }

    was, now = tiles(before), tiles(after)
    gone, new = was.keys() - now.keys(), now.keys() - was.keys()
    if len(new) != 1 or len(gone) > 1:
        return after
    ((square, look),) = new
    sign: Sign = "+"
    for (x, y), old_look in gone:
        sign = _SLIDES.get((square[0] - x, square[1] - y), PLAIN) if look == old_look else PLAIN
    joints = (j._replace(sign=sign) if j == now[square, look] else j for j in after.joints)
    return replace(after, joints=tuple(joints))
