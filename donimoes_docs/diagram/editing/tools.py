"""What each tool does with a press or a drag.

A `path` is the places passed through, so a press has one. Each tool returns the place to select.
Dragging a thing with the tool that made it moves it.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise
from string import ascii_uppercase

from donimoes_docs.diagram.editing.edited_diagram import (
    CLOCKWISE,
    IN_THE_WAY,
    EditedDiagram,
    EditError,
    in_order,
    middle_of,
    minus,
    plus,
)
from donimoes_docs.diagram.model import (
    BAR,
    GRID_LETTERS,
    PLAIN,
    SOLID,
    STEPS,
    UNKNOWN,
    Arrow,
    Condition,
    Place,
)
from donimoes_docs.messages import Message

Path = Sequence[Place]

# What goes with a piece that is moved. The rest belongs to the squares.
_CARRIED = "die", "marker", "label"


def things_at(board: EditedDiagram, at: Place) -> Iterator[str]:
    """The kinds of thing there, from the top of the pile down."""
    yield from (kind for kind in ("die", "marker") if at in board.extras[kind])
    if board.arrow_over(at) is not None:
        yield "arrow"
    yield from (kind for kind in ("label", "ring", "shade") if at in board.extras[kind])
    if (ends := board.ends_around(at)) and board.joints.get(ends) == BAR:
        yield "bar"
    if board.cell_under(at):
        yield "piece"
    yield from (kind for kind in ("region", "blank") if at in board.extras[kind])


def remove(board: EditedDiagram, at: Place, kind: str) -> None:
    """Nothing happens if no such thing is there."""
    if kind in board.extras:
        board.extras[kind].pop(at, None)
    elif kind == "arrow" and (index := board.arrow_over(at)) is not None:
        del board.arrows[index]
    elif kind == "bar" and (ends := board.ends_around(at)):
        board.joints.pop(ends, None)
    elif kind == "piece" and (cell := board.cell_under(at)):
        is_square = board.is_empty_square(cell)
        cells = [cell] if board.faces[cell] == SOLID else board.piece(cell)
        for each in cells:
            board.take(each)
        if is_square:
            board.extras["region"].pop(cell, None)
        else:
            board.uncover(cells)


def relocate(board: EditedDiagram, targets: dict[Place, Place]) -> None:
    """Move the cells of one piece, each to its target, with what stands on them."""
    if not all(board.has_room(at, leaving=targets) for at in targets.values()):
        raise EditError(IN_THE_WAY)
    joints = {ends: sign for ends, sign in board.joints.items() if targets.keys() >= set(ends)}
    faces = {target: board.take(cell) for cell, target in targets.items()}
    for at, face in faces.items():
        board.put(at, face)
    board.joints |= {in_order(targets[a], targets[b]): sign for (a, b), sign in joints.items()}
    board.uncover(targets)
    middles = {middle_of(a, b): middle_of(targets[a], targets[b]) for a, b in joints}
    for kind in _CARRIED:
        _move_extras(board, kind, targets | middles)


def arrow_through(path: Path) -> Arrow:
    """A step back shortens the last leg, and a slanting step goes across first."""
    legs: list[Place] = []
    for start, end in pairwise(path):
        across, up = minus(end, start)
        for step in filter(any, ((across, 0), (0, up))):
            is_in_line = legs and bool(legs[-1][0]) == bool(step[0])
            legs += filter(any, [plus(legs.pop(), step) if is_in_line else step])
    ways = {step: way for way, step in STEPS.items()}
    lengths = (abs(sum(leg)) for leg in legs)
    return Arrow(
        path[0],
        tuple((ways[x // n, y // n], n / 2) for (x, y), n in zip(legs, lengths, strict=True)),
    )


def _move_extras(board: EditedDiagram, kind: str, targets: dict[Place, Place]) -> None:
    things = board.extras[kind]
    lifted = {target: things.pop(at) for at, target in targets.items() if at in things}
    if things.keys() & lifted:
        raise EditError(IN_THE_WAY)
    things |= lifted


def _move_piece(board: EditedDiagram, cell: Place, path: Path) -> Place:
    step = minus(path[-1], path[0])
    if any(step):
        relocate(board, {each: plus(each, step) for each in board.piece(cell)})
    return plus(cell, step)


def _move(board: EditedDiagram, path: Path) -> Place:
    start, end = path[0], path[-1]
    kinds = [kind for kind in things_at(board, start) if kind not in ("bar", "region")]
    cell, index = board.cell_under(start), board.arrow_over(start)
    arrow = None if index is None else board.arrows[index]
    is_by_an_end = arrow and start in (arrow.start, arrow.corners[-1])
    is_covered = "die" in kinds or "marker" in kinds or is_by_an_end
    if cell and not is_covered and not board.is_empty_square(cell):
        return _move_piece(board, cell, path)
    if kinds[:1] == ["arrow"] and arrow and index is not None:
        board.arrows[index] = arrow._replace(start=plus(arrow.start, minus(end, start)))
    elif kinds and kinds[0] in board.extras:
        _move_extras(board, kinds[0], {start: end})
    return end


def _erase(board: EditedDiagram, path: Path) -> Place:
    """The top thing at each place. What that uncovers stays, though the path goes on over it."""
    tops = {at: next(things_at(board, at), "") for at in path}
    empty = set(filter(board.is_empty_square, board.faces))
    for at, kind in tops.items():
        cell = board.cell_under(at)
        if kind != "piece" or (cell and (cell in empty or not board.is_empty_square(cell))):
            remove(board, at, kind)
    return path[-1]


def _tile(board: EditedDiagram, path: Path) -> Place:
    """It lies the way of the drag, and joins the single numbers that it covers."""
    cell = board.cell_under(path[0])
    across, up = minus(path[-1], path[0])

    def is_joinable(at: Place) -> bool:
        is_single = board.faces.get(at, SOLID) != SOLID and len(board.piece(at)) == 1
        return is_single and bool(across or up)

    if cell and not (board.is_empty_square(cell) or is_joinable(cell)):
        return _move_piece(board, cell, path)
    start = cell or path[0]
    if across or up:
        step = max(CLOCKWISE, key=lambda way: way[0] * across + way[1] * up)
    else:
        roomy = [way for way in CLOCKWISE if board.has_room(plus(start, way))]
        # On a board with regions, it stays on the board if it can.
        step = max(roomy or CLOCKWISE, key=lambda way: plus(start, way) in board.faces)
    ends = in_order(start, plus(start, step))
    for at in ends:
        if board.is_empty_square(at) or not is_joinable(at):
            board.put(at, 0)
    board.joints[ends] = PLAIN
    return ends[0]


def _number(board: EditedDiagram, path: Path) -> Place:
    if (cell := board.cell_under(path[0])) and not board.is_empty_square(cell):
        return _move_piece(board, cell, path)
    for at in path:
        if board.has_room(at):
            board.put(at, 0)
    return path[0]


def _solid(board: EditedDiagram, path: Path) -> Place:
    """The squares of one drag are joined."""
    laid = []
    for at in path:
        with suppress(EditError):
            if board.faces.get(at) != SOLID:
                board.put(at, SOLID)
            laid.append(at)
    if not laid:
        raise EditError(IN_THE_WAY)
    for one, other in pairwise(laid):
        if minus(other, one) in CLOCKWISE:
            board.joints[in_order(one, other)] = PLAIN
    return laid[-1]


def _bar(board: EditedDiagram, path: Path) -> Place:
    """The first line between two cells that the path meets gets a bar, or loses it."""
    for at in (*path, *(middle_of(*step) for step in pairwise(path))):
        if ends := board.ends_around(at):
            if sum(board.faces[end] == SOLID for end in ends) == 1:
                break
            if board.joints.pop(ends, None) != BAR:
                board.joints[ends] = BAR
            return ends[0]
    raise EditError(Message("A bar goes on the line between two numbers."))


def _stand(
    kind: str, first: Callable[[EditedDiagram], object], board: EditedDiagram, path: Path
) -> Place:
    """`first` gives what a new one shows."""
    if path[0] in board.extras[kind]:
        _move_extras(board, kind, {path[0]: path[-1]})
    else:
        board.extras[kind].setdefault(path[-1], first(board))
    return path[-1]


def _next_marker(board: EditedDiagram) -> str:
    used = board.declared.union(board.extras["marker"].values())
    return next((letter for letter in ascii_uppercase if letter not in used), "A")


def _arrow(board: EditedDiagram, path: Path) -> Place:
    """A press selects the arrow that is there, or starts a short one."""
    arrow = arrow_through(path)
    if not arrow.legs:
        if board.arrow_over(path[0]) is not None:
            return path[0]
        arrow = Arrow(path[0], (("R", 1),))
    board.arrows.append(arrow)
    return arrow.corners[-1]


def _paint(kind: str, board: EditedDiagram, path: Path) -> Place:
    """A path that starts on paint wipes it off."""
    painted, is_wiping = board.extras[kind], path[0] in board.extras[kind]
    for at in path:
        if is_wiping:
            painted.pop(at, None)
        elif kind != "blank" or board.cell_under(at) is None:
            painted[at] = None
    return path[-1]


def _region(board: EditedDiagram, path: Path) -> Place:
    """A path that starts in a region adds to it, and any other makes a new one."""
    regions = board.extras["region"]
    squares = [board.cell_under(at) or at for at in path]
    free = (letter for letter in sorted(GRID_LETTERS) if letter not in board.declared)
    if not (letter := regions.get(squares[0]) or next(free, "")):
        raise EditError(Message("No letter is left for another region."))
    board.conditions.setdefault(letter, Condition("free"))
    for at in squares:
        if board.cell_under(at) is None:
            board.put(at, UNKNOWN)
        if at in board.faces:
            regions[at] = letter
    return squares[0]


TOOLS: dict[str, Callable[[EditedDiagram, Path], Place]] = {
    "move": _move,
    "tile": _tile,
    "number": _number,
    "marker": partial(_stand, "marker", _next_marker),
    "die": partial(_stand, "die", lambda board: 1),
    "arrow": _arrow,
    "label": partial(_stand, "label", lambda board: "?"),
    "shade": partial(_paint, "shade"),
    "ring": partial(_paint, "ring"),
    "region": _region,
    "bar": _bar,
    "solid": _solid,
    "blank": partial(_paint, "blank"),
    "erase": _erase,
}
