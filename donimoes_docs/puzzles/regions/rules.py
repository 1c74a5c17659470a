"""Regions, after Pips from The New York Times.

Cover the board with the given tiles, each once and either way round, so that every region's
condition holds. Neighbouring tiles need not match, and a tile may cross a region's edge.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import final

from donimoes_docs.diagram.model import BAR, UNKNOWN, Cell, Diagram, Square
from donimoes_docs.diagram.text.parsing import parse_diagram
from donimoes_docs.engine.budget import Budget, Outcome
from donimoes_docs.engine.puzzle.grades import WantedLayout
from donimoes_docs.engine.puzzle.layout import Layout, numbers_of, square_of
from donimoes_docs.engine.puzzle.pencil_marks import Deduction, PencilMarks
from donimoes_docs.engine.puzzle.puzzle import LayoutPuzzle
from donimoes_docs.engine.puzzle.search_aids import Narrowing
from donimoes_docs.engine.puzzle.tile_tray import (
    MOST_TILES,
    TileTray,
    TrayBoard,
    can_cover,
    in_reading_order,
)
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message, plural
from donimoes_docs.puzzles.regions.problem import Area, Problem

# On a larger board the rules would take longer than the search, so its own steps are given.
_MOST_EXPLAINED = 55


@final
class Regions(LayoutPuzzle[Problem]):
    GOAL_TEXT = Message("Lay all the dominoes so that each region's numbers fit its badge.")
    SETS = range(2, 13)
    PATIENCE = 8

    def start(self, diagram: Diagram) -> Problem | Refusal:
        """Empty squares, and a queue of just enough tiles. Some dominoes may be laid already."""
        board = TrayBoard.read(diagram)
        areas = tuple(
            Area(
                letter, condition, tuple(in_reading_order(square_of(diagram, at) for at in places))
            )
            for letter, condition, places in diagram.regions
        )
        return next(_faults_in_posing(diagram, board, areas), None) or Problem(board, areas)

    def verify(self, problem: Problem, answer: Diagram) -> Refusal | None:
        return problem.board.judge(answer, partial(self.verify_partial, problem))

    def verify_partial(self, problem: Problem, layout: Layout) -> Refusal | None:
        for area in problem.areas:
            if refusal := _broken(area, layout.numbers):
                return refusal
        return None

    def narrowing(self, problem: Problem, squares: Sequence[Square]) -> Narrowing:
        from donimoes_docs.puzzles.regions.narrowing import RegionNarrowing

        return RegionNarrowing(problem, squares)

    def solve(self, start: Problem, budget: Budget) -> Outcome:
        from donimoes_docs.engine.search.tiling import solve_tiling

        outcome = solve_tiling(TileTray(self, start, start.board), budget)
        if outcome.solution is None or len(start.board.tiles) > _MOST_EXPLAINED:
            return outcome
        answer = Layout.read(parse_diagram(outcome.solution))
        assert isinstance(answer, Layout)
        steps = self.deductions(start, PencilMarks(), answer.at(start.board.bounds), budget)
        return replace(outcome, explanation=tuple(step.words for step in steps))

    def deductions(
        self, problem: Problem, marks: PencilMarks, answer: Layout, budget: Budget
    ) -> Iterator[Deduction]:
        from donimoes_docs.puzzles.regions.explanation import deductions

        return deductions(problem, marks, answer, budget)

    def grade(self, problem: Problem) -> str | None:
        from donimoes_docs.puzzles.regions.deductions import grade

        return grade(problem)

    def scatter_layout(self, wanted: WantedLayout, rng: Random) -> Diagram | None:
        from donimoes_docs.puzzles.regions.generation import scatter

        return scatter(wanted, rng)


def _broken(area: Area, numbers: Mapping[Square, int]) -> Refusal | None:
    """What the squares that are covered so far do against a region's condition."""
    (kind, wanted), region = area.condition, area.letter
    covered = tuple(square for square in area.squares if square in numbers)
    shown = [numbers[square] for square in covered]
    total, is_full = sum(shown), covered == area.squares
    if kind == "total" and (total > wanted or (is_full and total < wanted)):
        reason = Message(
            "region {region} must add up to {wanted}, not {total}",
            region=region,
            wanted=wanted,
            total=total,
        )
    elif kind == "less" and total >= wanted:
        reason = Message(
            "region {region} must add up to less than {wanted}, but adds up to {total}",
            region=region,
            wanted=wanted,
            total=total,
        )
    elif kind == "more" and is_full and total <= wanted:
        reason = Message(
            "region {region} must add up to more than {wanted}, but adds up to {total}",
            region=region,
            wanted=wanted,
            total=total,
        )
    elif kind == "same" and len(set(shown)) > 1:
        reason = Message(
            "the numbers in region {region} must all be the same, but it has {low} and {high}",
            region=region,
            low=min(shown),
            high=max(shown),
        )
    elif kind == "different" and len(set(shown)) < len(shown):
        twice = max(shown, key=shown.count)
        covered = tuple(square for square in covered if numbers[square] == twice)
        reason = Message(
            "the numbers in region {region} must all be different, but it repeats {number}",
            region=region,
            number=twice,
        )
    else:
        return None
    return Refusal(reason, covered)


def _faults_in_posing(
    diagram: Diagram, board: TrayBoard, areas: Sequence[Area]
) -> Iterator[Refusal]:
    blanked = tuple(Cell(at, 0 if face == UNKNOWN else face) for at, face in diagram.cells)
    if isinstance(cells := numbers_of(replace(diagram, cells=blanked)), Refusal):
        yield cells
        return
    empty = board.squares - Layout(board.given).numbers.keys()
    if not empty:
        yield Refusal(Message("a Regions problem has empty squares, and this diagram has none"))
    if loose := tuple(cells.keys() - board.squares):
        reason = Message("a number on the board must be part of a whole domino")
        yield Refusal(reason, tuple(sorted(loose)))
    for joint in diagram.joints:
        ends = square_of(diagram, joint.first), square_of(diagram, joint.second)
        if joint.sign == BAR or not empty.isdisjoint(ends):
            yield Refusal(Message("this puzzle has no bars, and joins no empty squares"), ends)
    for area in areas:
        if not area.squares or not board.squares.issuperset(area.squares):
            yield Refusal(Message("region {region} is not on the board", region=area.letter))
    if len(board.tiles) < len(diagram.queue):
        yield Refusal(Message("each tile in the queue must show both its numbers"))
    if len(cells) > 2 * MOST_TILES:
        yield Refusal(Message("a board may take {most} tiles at most", most=MOST_TILES))
    if len(empty) != 2 * len(board.tiles):
        reason = plural(
            "the board has {count} empty square, and the tiles in the queue cover {covered}",
            "the board has {count} empty squares, and the tiles in the queue cover {covered}",
            len(empty),
            covered=2 * len(board.tiles),
        )
        yield Refusal(reason)
    if not can_cover(empty):
        yield Refusal(Message("no dominoes can cover this shape"))
