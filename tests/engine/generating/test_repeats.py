import pytest

from donimoes_docs.diagram.text.parsing import parse_diagram
from donimoes_docs.engine.generating.generate import Request, generate
from donimoes_docs.engine.generating.repeats import KnownProblem, has_free_layouts, traits
from donimoes_docs.engine.generating.symmetry import layout_likeness
from tests.built_in import load_puzzle


@pytest.mark.parametrize(
    ("boards", "are_free"),
    [
        (["1|2\n\n3|4", "1|2\n\n  3|4"], True),
        (["1|2\n\n3|4", "1|2 3|4"], False),
        (["1|2\n\n  3|4", "  5|6\n\n0|1"], False),
    ],
)
def test_layouts_are_free_unless_all_are_rectangles_or_alike(boards, are_free):
    assert has_free_layouts(map(parse_diagram, boards)) is are_free


@pytest.mark.parametrize(
    ("board", "solution", "repeats"),
    [("  5|6\n\n0|1\n\n2|3", "56L", True), ("1|2\n\n  3|4", "12R, 12R, 12L", False)],
)
def test_moves_are_compared_whatever_their_pips_and_direction(board, solution, repeats):
    def traits_of(board, solution):
        return traits(load_puzzle("unmatched"), KnownProblem(parse_diagram(board), solution), False)

    assert bool(traits_of("1|2\n\n  3|4\n\n  5|6", "12R") & traits_of(board, solution)) is repeats


@pytest.mark.slow
def test_no_two_sliding_problems_share_a_layout():
    batch = generate(load_puzzle("unmatched"), Request(6, 3, count=40, seed=1, grade="easy"))
    assert len({layout_likeness(each.diagram) for each in batch.problems}) == 40


@pytest.mark.slow
def test_no_two_grids_share_the_layout_of_their_answer():
    """Dominoes cover 4 × 3 cells in 11 ways, which are 5 once reflections are set aside."""
    batch = generate(load_puzzle("dominosa"), Request(2, 0, count=6, seed=1))
    layouts = {layout_likeness(parse_diagram(each.solution)) for each in batch.problems}
    assert (len(batch.problems), len(layouts), batch.ended) == (5, 5, "out-of-boards")
