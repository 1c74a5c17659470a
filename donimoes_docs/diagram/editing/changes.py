"""Changes to what is at the selected place, to the queue and to the options.

Each takes the place and a value, and may return another place to select. One that finds nothing
there to change does nothing.
"""

import re
from collections.abc import Callable
from typing import Any

from donimoes_docs.diagram.editing.edited_diagram import (
    CLOCKWISE,
    IN_THE_WAY,
    EditedDiagram,
    EditError,
    in_order,
    minus,
    plus,
)
from donimoes_docs.diagram.editing.tools import arrow_through, relocate, remove
from donimoes_docs.diagram.model import BAR, SOLID, STEPS, Condition, Face, Place, Sign
from donimoes_docs.diagram.text.extras import LONGEST_LABEL
from donimoes_docs.messages import Message

HIGHEST_TOTAL = 9999


def tile_at(board: EditedDiagram, at: Place) -> tuple[Place, Place] | None:
    """Its two cells, with the one at `at` first."""
    cell = board.cell_under(at)
    if cell and board.faces[cell] != SOLID:
        return next(((cell, other) for other in board.piece(cell) if other != cell), None)
    return None


def _set_face(board: EditedDiagram, at: Place, face: Face) -> Place:
    """The selection goes on to a tile's second half, so that two presses number it."""
    if (cell := board.cell_under(at)) is None:
        board.put(at, face)
        return at
    if board.faces[cell] == SOLID:
        return cell
    board.faces[cell] = face
    return board.piece(cell)[-1]


def _turn(board: EditedDiagram, at: Place, _: None) -> Place | None:
    """The other half swings clockwise round the selected one, to the next place with room."""
    if not (tile := tile_at(board, at)):
        return None
    pivot, other = tile
    now = CLOCKWISE.index(minus(other, pivot))
    for step in (*CLOCKWISE[now + 1 :], *CLOCKWISE[:now]):
        if board.has_room(target := plus(pivot, step), leaving=tile):
            relocate(board, {pivot: pivot, other: target})
            return pivot
    raise EditError(IN_THE_WAY)


def _swap_ends(board: EditedDiagram, at: Place, _: None) -> None:
    if tile := tile_at(board, at):
        one, other = tile
        board.faces[one], board.faces[other] = board.faces[other], board.faces[one]


def _split(board: EditedDiagram, at: Place, _: None) -> None:
    if cell := board.cell_under(at):
        for other, sign in board.joints_of(cell).items():
            if sign != BAR:
                del board.joints[in_order(cell, other)]


def _set_sign(board: EditedDiagram, at: Place, sign: Sign) -> None:
    if tile := tile_at(board, at):
        board.joints[in_order(*tile)] = sign


def _set_die(board: EditedDiagram, at: Place, face: int) -> None:
    board.extras["die"][at] = face


def _set_marker(board: EditedDiagram, at: Place, typed: str) -> None:
    if not re.fullmatch("[A-Za-z0-9]", typed.strip()):
        raise EditError(Message("A marker is one letter from A to Z, or one digit."))
    board.extras["marker"][at] = typed.strip()


def _set_label(board: EditedDiagram, at: Place, typed: str) -> None:
    words = " ".join(typed.split())
    if not 0 < len(words) <= LONGEST_LABEL:
        raise EditError(Message("A label has from 1 to {most} characters.", most=LONGEST_LABEL))
    board.extras["label"][at] = words


def _lead_arrow(board: EditedDiagram, at: Place, way: str) -> Place | None:
    """Its tip goes one square that way."""
    if (index := board.arrow_over(at)) is None:
        return None
    corners = board.arrows[index].corners
    tip = plus(plus(corners[-1], STEPS[way]), STEPS[way])
    arrow = arrow_through([*corners, tip])
    board.arrows[index : index + 1] = [arrow] if arrow.legs else []
    return tip


def _join_region(board: EditedDiagram, at: Place, letter: str) -> None:
    if letter in board.conditions:
        board.extras["region"][at] = letter


def _set_condition(board: EditedDiagram, at: Place, kind: Any) -> None:
    if letter := board.extras["region"].get(at):
        number = board.conditions[letter].number if Condition(kind).has_number else 0
        board.conditions[letter] = Condition(kind, number)


def _set_total(board: EditedDiagram, at: Place, typed: str) -> None:
    if not re.fullmatch("[0-9]{1,4}", typed.strip()):
        raise EditError(Message("Type a whole number from 0 to {most}.", most=HIGHEST_TOTAL))
    if letter := board.extras["region"].get(at):
        old = board.conditions[letter]
        board.conditions[letter] = Condition(old.kind if old.has_number else "total", int(typed))


def _add_to_queue(board: EditedDiagram, _: Place, __: None) -> None:
    board.queue.append((0, 0))


def _set_queued(board: EditedDiagram, _: Place, value: tuple[int, Face, Face]) -> None:
    index, top, bottom = value
    if index < len(board.queue):
        board.queue[index] = top, bottom


def _advance_queued(board: EditedDiagram, _: Place, index: int) -> None:
    if 0 < index < len(board.queue):
        board.queue.insert(index - 1, board.queue.pop(index))


def _remove_queued(board: EditedDiagram, _: Place, index: int) -> None:
    del board.queue[index : index + 1]


def _switch_option(board: EditedDiagram, _: Place, option: str) -> None:
    board.options ^= {option}


CHANGES: dict[str, Callable[[EditedDiagram, Place, Any], Place | None]] = {
    "remove": remove,
    "set-face": _set_face,
    "turn": _turn,
    "swap-ends": _swap_ends,
    "split": _split,
    "set-sign": _set_sign,
    "set-die": _set_die,
    "set-marker": _set_marker,
    "set-label": _set_label,
    "lead-arrow": _lead_arrow,
    "join-region": _join_region,
    "set-condition": _set_condition,
    "set-total": _set_total,
    "add-to-queue": _add_to_queue,
    "set-queued": _set_queued,
    "advance-queued": _advance_queued,
    "remove-queued": _remove_queued,
    "switch-option": _switch_option,
}
