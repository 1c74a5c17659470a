"""The `move` block: a puzzle's rule, illustrated by the engine as before and after."""

from dataclasses import replace
from typing import Any

from donimoes_docs.diagnostics import Fault, TextError
from donimoes_docs.diagram.drawing import diagram_picture
from donimoes_docs.diagram.model import PLAIN, Diagram, Joint, Place, Sign, Square
from donimoes_docs.diagram.parsing import parse_diagram
from donimoes_docs.engine.example import Block, Phrase
from donimoes_docs.engine.figure import Panel, Panels, Remark, Worked
from donimoes_docs.engine.puzzle import Puzzle, Refusal
from donimoes_docs.engine.replay import replay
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
        step = Phrase(
            play.text[failure.start : failure.end], play.line, play.column + failure.start
        )
        refused = step.fault(failure.message, *failure.hints, code=failure.code)
        # `legal: no` claims that a rule is broken, which a typo does not show.
        if failure.code != "illegal-move":
            raise TextError(refused)
    elif not played.moves:
        raise play.error("`play` needs a move")
    block.legality(refused)

    states = [start, *(each.state for each in played.played)]
    before, after = _in_one_frame(puzzle.draw(start), puzzle.draw(states[-1]))
    cells = failure.cells if failure else ()
    if not played.moves:
        panels = [Panel(diagram_picture(before, highlight=cells), f"{step.text} is not allowed")]
    else:
        done = play.text[: played.played[-1].step.end]
        after = _mark_last_move(puzzle.draw(states[-2]), after)
        panels = [
            Panel(diagram_picture(before), "Before"),
            Panel(diagram_picture(after, highlight=cells), f"After {done}"),
        ]
    remarks = [Remark(f"Not allowed: {failure.message}.")] if failure else []
    return block.finish(Panels(tuple(panels)), *remarks)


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
