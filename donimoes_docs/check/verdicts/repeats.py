"""Notice a problem that the book has posed before."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence

from donimoes_docs.book.nodes import DiagramBlock
from donimoes_docs.check.report import Verdict
from donimoes_docs.diagnostics import Diagnostic
from donimoes_docs.diagram.model import Diagram
from donimoes_docs.engine.generating.symmetry import (
    is_rectangle,
    layout_likeness,
    likeness,
    rough_likeness,
)

# Fewer dominoes than four can lie in so few ways that only their pips tell problems apart.
_FEWEST_CELLS = 8
_HINT = "a board that is turned or reflected counts too: replace it, or `donimoes generate` another"


def repeated_problems(verdicts: Sequence[Verdict]) -> Iterator[Diagnostic]:
    """Few boards are even roughly alike, and only those are turned every way and compared."""
    same_pips = defaultdict[Hashable, list[tuple[int, Diagram]]](list)
    any_pips = defaultdict[Hashable, list[tuple[int, Diagram]]](list)
    for index, verdict in enumerate(verdicts):
        puzzle, block = verdict.problem.puzzle, verdict.problem.board
        if verdict.start is None or not isinstance(block, DiagramBlock):
            continue
        board = block.diagram
        same_pips[puzzle, rough_likeness(board)].append((index, board))
        if verdict.moves and len(board.cells) >= _FEWEST_CELLS and not is_rectangle(board):
            any_pips[puzzle, verdict.moves, rough_likeness(board, False)].append((index, board))
    found: dict[int, tuple[int, str]] = {}
    for groups, key, what in (
        (any_pips, layout_likeness, "the same layout of tiles and as many moves"),
        (same_pips, likeness, "the same board"),
    ):
        for group in groups.values():
            found |= {later: (first, what) for later, first in _repeats(group, key)}
    for later, (first, what) in found.items():
        problem, earlier = verdicts[later].problem, verdicts[first].problem
        message = f"{problem} has {what} as {earlier}, at {earlier.heading.span}"
        yield Diagnostic("repeated-problem", message, problem.heading.span, (_HINT,))


def _repeats(
    boards: list[tuple[int, Diagram]], key: Callable[[Diagram], Hashable]
) -> Iterator[tuple[int, int]]:
    """The index of each board that has an earlier one's key, and that one's."""
    firsts: dict[Hashable, int] = {}
    for index, board in boards if len(boards) > 1 else ():
        if (first := firsts.setdefault(key(board), index)) != index:
            yield index, first
