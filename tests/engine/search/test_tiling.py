"""The placement search against one that tries everything, and play with its hints."""

from pathlib import Path
from random import Random

import pytest

from donimoes_docs import Layout, Refusal, check_book, parse_diagram
from donimoes_docs.diagram.model import Condition
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.generating.random_boards import random_shape
from donimoes_docs.engine.generating.scatter import deal
from donimoes_docs.engine.puzzle.layout import Domino
from donimoes_docs.engine.puzzle.puzzle import LayoutPuzzle
from donimoes_docs.engine.puzzle.tile_tray import TileTray, TrayBoard
from donimoes_docs.engine.search import tiling
from donimoes_docs.engine.search.tiling import find_answers
from donimoes_docs.puzzles.regions.problem import Area, Problem
from donimoes_docs.puzzles.regions.rules import Regions
from donimoes_docs.tiles import full_set

HOLDS = {
    "total": lambda numbers, n: sum(numbers) == n,
    "less": lambda numbers, n: sum(numbers) < n,
    "more": lambda numbers, n: sum(numbers) > n,
    "same": lambda numbers, n: len(set(numbers)) == 1,
    "different": lambda numbers, n: len(set(numbers)) == len(numbers),
    "free": lambda numbers, n: True,
}


class Plain(LayoutPuzzle):
    """Regions as a plug-in would have it, with no narrowing."""

    start, verify, verify_partial = Regions.start, Regions.verify, Regions.verify_partial


def random_problem(rng, spares):
    """Its conditions mostly hold for one layout. Tiles repeat, and a region's squares lie apart."""
    box = full_set(rng.choice([1, 2, 3, 6])) * 2
    layout = deal(random_shape(rng.choice([2, 3, 4, 4]), rng), box, rng)
    squares, areas = rng.sample(sorted(layout.numbers), len(layout.numbers)), []
    while len(squares) > rng.randrange(3):
        some = tuple(squares.pop() for _ in range(rng.randint(1, min(4, len(squares)))))
        numbers = [layout.numbers[square] for square in some]
        totals = [max(0, sum(numbers) + by) for by in (-1, 0, 1)]
        all_kinds = [Condition(kind, total) for kind in HOLDS for total in totals]
        true = [each for each in all_kinds if HOLDS[each.kind](numbers, each.number)]
        areas.append(Area("A", rng.choice(true if rng.random() < 0.9 else all_kinds), some))
    given = layout.dominoes[: rng.random() < 0.2]
    tiles = [domino.tile for domino in layout.dominoes[len(given) :]] + rng.sample(box, spares)
    return Problem(TrayBoard(frozenset(layout.numbers), tuple(tiles), given), tuple(areas))


def every_answer(problem, laid, tiles):
    numbers = Layout(laid).numbers
    empty = problem.board.squares - numbers.keys()
    if not empty:
        shown = [([numbers[square] for square in a.squares], a.condition) for a in problem.areas]
        if all(HOLDS[kind](each, number) for each, (kind, number) in shown):
            yield frozenset(laid)
        return
    x, y = min(empty, key=lambda square: (square[0], -square[1]))
    for other in empty & {(x + 1, y), (x, y - 1)}:
        for n, (a, b) in enumerate(tiles):
            for pair in {(a, b), (b, a)}:
                after = (*laid, Domino((x, y), other, pair))
                yield from every_answer(problem, after, tiles[:n] + tiles[n + 1 :])


@pytest.mark.slow
@pytest.mark.parametrize(("puzzle", "spares", "count"), [(Regions(), 0, 150), (Plain(), 1, 20)])
def test_it_finds_just_the_answers_that_trying_everything_does(monkeypatch, puzzle, spares, count):
    monkeypatch.setattr(tiling, "_FIRST_RUN", 4)  # so that it starts again on small boards too
    sizes = set()
    for seed in range(count):
        problem = random_problem(Random(seed), spares)
        board = problem.board
        true = set(every_answer(problem, board.given, board.tiles))
        tray = TileTray(puzzle, problem, board)
        answers = find_answers(tray, tray.start, Budget(), most=12)
        found = {frozenset([*board.given, *(s.domino for s in each)]) for each in answers.found}
        assert (answers.is_settled, found <= true) == (True, True), seed
        assert len(found) == min(len(true), 12), seed
        sizes.add(min(len(true), 2))
    assert sizes >= {0, 2}
    assert 1 in sizes or spares


def tray_of(text):
    diagram = parse_diagram(text)
    return TileTray.of(Regions(), Regions().start(diagram), diagram)


TEACHING = "A B B\n\n? C C\n---\nregions:A>4,B=,C3\n===\n6 2 5\n- - -\n2 0 3"


def test_a_refused_placement_has_its_reason():
    tray = tray_of(TEACHING)
    layout = tray.place(tray.start, Domino((0, 1), (1, 1), (6, 2)))
    assert list(map(str, tray.board.tray(layout))) == ["20", "53"]
    for domino, reason in [
        (Domino((2, 1), (3, 1), (2, 0)), "the 20 lies off the board"),
        (Domino((1, 1), (1, 0), (2, 0)), "the 20 cannot cover r1c2, where the 62 belongs"),
        (Domino((2, 1), (2, 0), (2, 6)), "the 26 is used more often than it is given"),
        (Domino((0, 0), (1, 0), (3, 5)), "region C must add up to 3, not 5"),
    ]:
        assert tray.place(layout, domino).reason == reason


@pytest.mark.parametrize(("chapter", "index"), [("regions", 5), ("classics", 0), ("classics", 1)])
def test_first_steps_alone_lead_to_an_answer(chapter, index):
    report = check_book(Path(__file__).parents[3] / "rules" / "puzzles" / f"{chapter}.md")
    verdict = report.verdicts[index]
    puzzle = report.book.catalogue.puzzles.load(verdict.problem.puzzle)
    tray = TileTray.of(puzzle, verdict.start, verdict.problem.board.diagram)
    layout = tray.start
    while not tray.is_full(layout):
        step = find_answers(tray, layout, Budget(), most=1).found[0][0]
        layout = tray.place(layout, step.domino)
        assert not isinstance(layout, Refusal)
    assert puzzle.verify(verdict.start, parse_diagram(str(layout.draw()))) is None
