"""Keep a new problem from repeating another in all but its pips."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from donimoes_docs.diagram.model import Diagram
from donimoes_docs.diagram.text.parsing import parse_diagram
from donimoes_docs.engine.generating.symmetry import (
    Piece,
    facing_any_way,
    is_rectangle,
    layout_likeness,
    likeness,
    pieces_of,
)
from donimoes_docs.engine.puzzle.puzzle import AnyPuzzle, has_moves
from donimoes_docs.engine.puzzle.replay import Replay, replay


class KnownProblem(NamedTuple):
    """`solution` is right, and is moves or a diagram's text. It is None if there is none."""

    diagram: Diagram
    solution: str | None


def has_free_layouts(boards: Iterable[Diagram]) -> bool:
    """Whether a sample of a puzzle's boards are neither all rectangles nor all of one layout."""
    layouts, are_rectangles = set(), True
    for board in boards:
        layouts.add(layout_likeness(board))
        are_rectangles &= is_rectangle(board)
        if len(layouts) > 1 and not are_rectangles:
            return True
    return False


def traits(puzzle: AnyPuzzle, problem: KnownProblem, layouts_are_free: bool) -> set[Hashable]:
    """Two problems repeat each other if they share any of these."""
    board, solution = problem
    found = {likeness(board)}
    if layouts_are_free:
        found.add(layout_likeness(board))
    elif solution and has_moves(puzzle):
        played = replay(puzzle, puzzle.start(board), solution)
        found |= {" ".join(solution.split()), facing_any_way(_changes(played))}
    elif solution:
        found.add(layout_likeness(parse_diagram(solution)))
    return found


def _changes(played: Replay) -> Iterator[Piece]:
    """Where each move changes something. Pips count only where nothing else changes."""
    states = [played.start, *(each.state for each in played.played)]
    diagrams = map(played.puzzle.draw, states)
    for number, (before, after) in enumerate(pairwise(diagrams)):
        moved = _on_table(before, False) ^ _on_table(after, False)
        changed = moved or _on_table(before, True) ^ _on_table(after, True)
        yield from {(at, f"move {number}") for at, _ in changed}


def _on_table(diagram: Diagram, with_faces: bool) -> set[Piece]:
    left, bottom = diagram.origin
    pieces = pieces_of(diagram, with_faces)
    return {((x + 2 * left, y + 2 * bottom), what) for (x, y), what in pieces}
