"""Regions problems that the rules of a grade solve, which also proves that each has one answer.

Every number is given away at first. Then the problem tells less, for as long as those rules cope.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from random import Random
from string import ascii_letters

from donimoes_docs.diagram.model import Condition, Diagram, Region, Square
from donimoes_docs.engine.generating.scatter import Tiling
from donimoes_docs.engine.puzzle.grades import WantedLayout
from donimoes_docs.engine.puzzle.layout import Domino, Layout
from donimoes_docs.engine.puzzle.tile_tray import TrayBoard, can_cover, in_reading_order
from donimoes_docs.puzzles.regions.deductions import grade
from donimoes_docs.puzzles.regions.outlines import random_cover, random_outline
from donimoes_docs.puzzles.regions.problem import Area, Problem
from donimoes_docs.squares import neighbours
from donimoes_docs.tiles import full_set

_USUAL_TILES = {"easy": (5, 8), "medium": (7, 10), "hard": (9, 12), "expert": (10, 14)}
_LARGEST_REGION = 6
# The size of the `=` region that a problem is built round, each as often as it should be chosen.
_CENTREPIECES = 2, 3, 4, 4, 4, 4, 4, 5, 5, 6
# How many changes are tried for each tile: at least, and at most if the grade is not yet reached.
_FEWEST_CHANGES, _MOST_CHANGES = 9, 18
_DEALS = 30
# Some letters mean other things or look like digits, and a few are left for numbers above 9.
_LETTERS = [letter for letter in ascii_letters.swapcase() if letter not in "SvxIOl"][:-3]


def scatter(wanted: WantedLayout, rng: Random) -> Diagram | None:
    """A problem that needs no rule above the wanted grade, and most often one of that grade."""
    tiles = wanted.tiles or rng.randint(*_USUAL_TILES[wanted.grade])
    outline = wanted.shape or random_outline(min(tiles, len(full_set(wanted.highest))), rng)
    start = _given_away(outline, wanted, rng) if can_cover(outline) else None
    if start is None:
        return None
    problem, answer = start
    reached, tried = grade(problem, wanted.grade), {problem}
    for change in range(_MOST_CHANGES * len(answer.dominoes)):
        if reached == wanted.grade and change >= _FEWEST_CHANGES * len(answer.dominoes):
            break
        looser = _loosened(problem, answer, rng)
        if looser not in tried and (needed := grade(looser, wanted.grade)):
            problem, reached = looser, needed
        tried.add(looser)
    return _drawn(problem)


def _given_away(
    outline: Collection[Square], wanted: WantedLayout, rng: Random
) -> tuple[Problem, Layout] | None:
    """A problem with one `=` region that tells every other number, and its answer."""
    size = min(rng.choice(_CENTREPIECES), len(outline) // 2)
    for deal in range(_DEALS):
        # A small set or a tight outline may have no room for one so large.
        alike = _patch(outline, size if 2 * deal < _DEALS else 2, rng)
        answer = _dealt(random_cover(outline, rng), alike, wanted.highest, rng)
        if answer is None:
            continue
        board = TrayBoard(frozenset(outline), tuple(sorted(each.tile for each in answer.dominoes)))
        areas = [
            Area("", Condition("total", number), (square,))
            for square, number in answer.numbers.items()
            if square not in alike
        ]
        problem = Problem(board, (Area("", Condition("same"), alike), *areas))
        if grade(problem, wanted.grade):
            return problem, answer
    return None


def _patch(outline: Collection[Square], size: int, rng: Random) -> tuple[Square, ...]:
    """So many squares that hang together, or as many as there are in that part of the outline."""
    patch = {rng.choice(sorted(outline))}
    while len(patch) < size and (near := _beside(patch, outline)):
        patch.add(rng.choice(near))
    return tuple(sorted(patch))


def _beside(squares: set[Square], outline: Collection[Square]) -> list[Square]:
    return sorted({at for each in squares for at in neighbours(each) if at in outline} - squares)


def _dealt(tiling: Tiling, alike: Sequence[Square], highest: int, rng: Random) -> Layout | None:
    """With one number on all the squares that are to be `alike`, if the set has enough of it.

    Equal numbers seldom touch by chance, so each tile is the better of two at matching.
    """
    box = set(full_set(highest))
    numbers = dict.fromkeys(alike, rng.randint(0, highest))
    dominoes = []

    def matches(domino: Domino) -> int:
        ends = zip(domino.squares, domino.numbers, strict=True)
        return sum(numbers.get(at) == number for end, number in ends for at in neighbours(end))

    for first, second in sorted(tiling, key=lambda pair: -len(numbers.keys() & pair)):
        fitting = [
            Domino(first, second, (a, b))
            for low, high in sorted(box)
            for a, b in ((low, high), (high, low))
            if numbers.get(first, a) == a and numbers.get(second, b) == b
        ]
        if not fitting:
            return None
        dominoes.append(domino := max(rng.choices(fitting, k=2), key=matches))
        box.remove(domino.tile)
        numbers[first], numbers[second] = domino.numbers
    return Layout(tuple(dominoes))


def _loosened(problem: Problem, answer: Layout, rng: Random) -> Problem:
    """One region grows, by a neighbour or by a square of one, or gets a new condition, or goes.

    The first, which the problem is built round, stays as it is.
    """
    centrepiece, *areas = problem.areas
    if not areas:
        return problem
    area = min(rng.choices(areas, k=2), key=lambda each: len(each.squares))
    others = [each for each in areas if each is not area]
    squares = set(area.squares)
    near = _beside(squares, answer.numbers.keys() - centrepiece.squares)
    chance = rng.random()
    if chance < 0.08:
        return replace(problem, areas=(centrepiece, *others))
    if chance < 0.8 and near:
        shown = {answer.numbers[square] for square in squares}
        added = max(rng.choices(near, k=2), key=lambda each: {answer.numbers[each]} == shown)
        squares = squares.union([added], *(o.squares for o in others if added in o.squares))
        others = [each for each in others if added not in each.squares]
    if len(squares) > _LARGEST_REGION:
        return problem
    condition = rng.choice(list(_conditions([answer.numbers[each] for each in squares], rng)))
    if squares == set(area.squares) and condition.kind in ("total", area.condition.kind):
        return problem
    changed = Area("", condition, tuple(sorted(squares)))
    return replace(problem, areas=(centrepiece, *others, changed))


def _conditions(numbers: Sequence[int], rng: Random) -> Iterator[Condition]:
    """Those that hold, each as often as it should be chosen."""
    total, margin = sum(numbers), rng.choice([1, 1, 2])
    yield from [Condition("total", total)] * 3
    if len(numbers) > 1 and len(set(numbers)) == 1:
        yield from [Condition("same")] * 12
    if len(set(numbers)) == len(numbers) > 2:
        yield from [Condition("different")] * 2
    if total < 3 * len(numbers):
        yield Condition("less", total + margin)
    else:
        yield Condition("more", total - margin)


def _drawn(problem: Problem) -> Diagram | None:
    board, order = problem.board, in_reading_order(problem.board.squares)
    areas = sorted(problem.areas, key=lambda area: min(map(order.index, area.squares)))
    if len(areas) > len(_LETTERS):
        return None

    def places(squares: Sequence[Square]) -> tuple[Square, ...]:
        left, bottom = board.bounds.left, board.bounds.bottom
        return tuple(sorted((2 * (x - left), 2 * (y - bottom)) for x, y in squares))

    regions = (
        Region(letter, area.condition, places(area.squares))
        for letter, area in zip(_LETTERS, areas, strict=False)
    )
    return replace(board.draw(Layout(()), board.tiles), regions=tuple(regions))
