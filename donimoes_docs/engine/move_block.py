"""The `move` block: a puzzle's rule, illustrated by the engine as before and after."""

from dataclasses import replace
from typing import Any

from donimoes_docs.diagnostics import Fault, TextError
from donimoes_docs.diagram.drawing import diagram_picture
from donimoes_docs.diagram.model import PLAIN, Arrow, Diagram, Joint, Place, Sign, Square
from donimoes_docs.diagram.parsing import parse_diagram
from donimoes_docs.engine.example import Block, Phrase
from donimoes_docs.engine.figure import Panel, Panels, Remark, Worked
from donimoes_docs.engine.puzzle import Puzzle, Refusal
from donimoes_docs.engine.replay import Replay, replay
from donimoes_docs.engine.table import square_of

_SLIDES: dict[Square, Sign] = {(1, 0): ">", (-1, 0): "<", (0, 1): "^", (0, -1): "v"}


def work(puzzle: Puzzle[Any, Any], text: str) -> Worked:
    block = Block(text, ["play"], ["legal"], boards=True)
    play = block.need("play")
    start = puzzle.start(_board(block, play))
    if isinstance(start, Refusal):
        raise block.board[0].error(f"this is no position of the puzzle: {start.reason}")
    played = replay(puzzle, start, play.text, to_goal=False)
    failure, refused = played.failure, None
    if failure:
        typed = play.text[failure.start : failure.end]
        step = Phrase(typed, play.line, play.column + failure.start)
        refused = step.fault(failure.message, *failure.hints, code=failure.code)
        # `legal: no` claims that a rule is broken, which a typo does not show.
        if failure.code != "illegal-move":
            raise TextError(refused)
    elif not played.moves:
        raise play.error("`play` needs a move")
    block.legality(refused)
    remarks = [Remark(f"Not allowed: {failure.message}.")] if failure else []
    return block.finish(_panels(played), *remarks)


def _panels(played: Replay) -> Panels:
    """Before, and after the last legal move. The cells at fault in a refusal are ringed."""
    failure = played.failure
    cells = failure.cells if failure else ()
    states = [played.start, *(each.state for each in played.played)]
    first = _drawn(played.puzzle, played.start)
    if failure and not played.moves:
        caption = f"{played.text[failure.start : failure.end]} is not allowed"
        return Panels((Panel(diagram_picture(first, highlight=cells), caption),))
    before, after = _in_one_frame(first, _drawn(played.puzzle, states[-1]))
    after = _mark_last_move(_drawn(played.puzzle, states[-2]), after)
    last = played.played[-1].step
    # A puzzle whose pieces travel may define `route(state, move)`: a square, and the legs from it.
    if hasattr(played.puzzle, "route") and (route := played.puzzle.route(states[-2], last.move)):
        ((x, y), legs), (left, bottom) = route, after.origin
        after = replace(after, arrows=(Arrow((2 * (x - left), 2 * (y - bottom)), legs),))
    caption = f"After {played.text[: last.end]}"
    if failure and failure.start == last.start:
        caption += ", as far as it goes"
    return Panels((
        Panel(diagram_picture(before), "Before"),
        Panel(diagram_picture(after, highlight=cells), caption),
    ))  # fmt: skip


def _drawn(puzzle: Puzzle[Any, Any], state: object) -> Diagram:
    diagram: object = puzzle.draw(state)
    if not isinstance(diagram, Diagram):
        raise TypeError(f"`draw` must return a Diagram, not {type(diagram).__name__}")
    return diagram


def _board(block: Block, play: Phrase) -> Diagram:
    if not block.board:
        raise play.error("a `move` block needs a diagram, after a blank line")
    try:
        return parse_diagram("\n".join(line.text for line in block.board))
    except TextError as error:
        above = block.board[0].line - 1
        faults: list[Fault] = [replace(fault, line=fault.line + above) for fault in error.faults]
        raise TextError(*faults) from None


def _in_one_frame(before: Diagram, after: Diagram) -> tuple[Diagram, Diagram]:
    """What did not move is at the same place in both pictures."""
    drawn = [each for each in (before, after) if each.lines] or [before]
    left, bottom = (min(each.origin[axis] for each in drawn) for axis in (0, 1))
    columns = max(2 * (each.origin[0] - left) + each.columns for each in drawn)
    lines = max(2 * (each.origin[1] - bottom) + each.lines for each in drawn)

    def framed(diagram: Diagram) -> Diagram:
        def moved(place: Place) -> Place:
            x, y = diagram.origin
            return place[0] + 2 * (x - left), place[1] + 2 * (y - bottom)

        return replace(
            diagram,
            columns=columns,
            lines=lines,
            origin=(left, bottom),
            cells=tuple(cell._replace(at=moved(cell.at)) for cell in diagram.cells),
            joints=tuple(Joint(moved(a), moved(b), sign) for a, b, sign in diagram.joints),
            markers=tuple(marker._replace(at=moved(marker.at)) for marker in diagram.markers),
            dice=tuple(die._replace(at=moved(die.at)) for die in diagram.dice),
            arrows=tuple(arrow._replace(start=moved(arrow.start)) for arrow in diagram.arrows),
        )

    return framed(before), framed(after)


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
