"""Regions problems with one answer: give away every number, then tell less while one remains."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from string import ascii_letters

from donimoes_docs.diagram.model import Condition, Diagram, Region, Square
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.generating.random_boards import grade_of, random_shape
from donimoes_docs.engine.generating.scatter import deal, vary_numbers
from donimoes_docs.engine.puzzle.layout import Layout
from donimoes_docs.engine.puzzle.puzzle import LayoutPuzzle
from donimoes_docs.engine.puzzle.tile_tray import Board, TileTray, in_reading_order
from donimoes_docs.engine.search.tiling import Answers, find_answers
from donimoes_docs.puzzles.regions.problem import Area, Problem
from donimoes_docs.squares import neighbours
from donimoes_docs.tiles import full_set

_USUAL_TILES = 6, 14
_LARGEST_REGION = 5
# Some letters mean other things or look like digits, and a few are left for numbers above 9.
_LETTERS = [letter for letter in ascii_letters.swapcase() if letter not in "SvxIOl"][:-3]
_STATES_A_TRY = 400


def scatter(
    rules: LayoutPuzzle[Problem], highest: int, tiles: int | None, rng: Random
) -> Diagram | None:
    """A problem that needs no guess."""
    box = full_set(highest)
    count = tiles or min(rng.randint(*_USUAL_TILES), len(box))
    answer = _with_matches(deal(random_shape(count, rng), box, rng), rng)
    board = Board(frozenset(answer.numbers), tuple(sorted(d.tile for d in answer.dominoes)))
    areas = (Area("", Condition("total", n), (square,)) for square, n in answer.numbers.items())
    problem = Problem(board, tuple(areas))
    if not _answers(rules, problem, count + 1).unique:
        return None
    for _ in range(4 * count):
        looser = _loosened(problem, answer, rng)
        # With no guess there is one position to each tile.
        if looser != problem and _answers(rules, looser, count + 1).unique:
            problem = looser
    return _drawn(problem)


def harder(rules: LayoutPuzzle[Problem], problem: Problem, rng: Random) -> Diagram | None:
    """The same answer, with less to go on: enough less for the next grade, if that is found."""
    answers = _answers(rules, problem, _STATES_A_TRY)
    if not answers.unique:
        return None
    answer = Layout(tuple(step.domino for step in answers.found[0]))
    grade, guesses = grade_of(answers.guesses), answers.guesses
    for _ in range(6 * len(answer.dominoes)):
        looser = _loosened(problem, answer, rng)
        if looser == problem:
            continue
        answers = _answers(rules, looser, _STATES_A_TRY)
        if answers.unique and answers.guesses >= guesses:
            problem, guesses = looser, answers.guesses
            if grade_of(guesses) != grade:
                break
    return _drawn(problem)


def _answers(rules: LayoutPuzzle[Problem], problem: Problem, states: int) -> Answers:
    tray = TileTray(rules, problem, problem.board)
    return find_answers(tray, tray.start, Budget(states=states))


def _with_matches(layout: Layout, rng: Random) -> Layout:
    """Equal numbers seldom touch by chance, and a region of them needs that."""

    def matches(each: Layout) -> int:
        numbers = each.numbers
        return sum(numbers[a] == numbers[b] for d in each.dominoes for a, b in each.contacts(d))

    tiles = [domino.tile for domino in layout.dominoes]
    for _ in range(2 * len(tiles)):
        layout = max(layout, vary_numbers(layout, tiles, rng), key=matches)
    return layout


def _loosened(problem: Problem, answer: Layout, rng: Random) -> Problem:
    """One region grows, by a neighbour or by a square of one, or gets a new condition, or goes."""
    if not problem.areas:
        return problem
    area = min(rng.choices(problem.areas, k=2), key=lambda each: len(each.squares))
    others = [each for each in problem.areas if each is not area]
    squares = set(area.squares)
    near = sorted(
        {n for each in squares for n in neighbours(each)} & answer.numbers.keys() - squares
    )
    chance = rng.random()
    if chance < 0.08:
        return replace(problem, areas=tuple(others))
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
    return replace(problem, areas=(*others, Area("", condition, tuple(sorted(squares)))))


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
    if not 0 < len(areas) <= len(_LETTERS):
        return None

    def places(squares: Sequence[Square]) -> tuple[Square, ...]:
        left, bottom = board.bounds.left, board.bounds.bottom
        return tuple(sorted((2 * (x - left), 2 * (y - bottom)) for x, y in squares))

    regions = (
        Region(letter, area.condition, places(area.squares))
        for letter, area in zip(_LETTERS, areas, strict=False)
    )
    return replace(board.draw(Layout(()), board.tiles), regions=tuple(regions))
