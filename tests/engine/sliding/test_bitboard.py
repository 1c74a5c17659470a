from random import Random

import pytest

from donimoes_docs.diagram.text.parsing import parse_diagram
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.puzzle.layout import Layout
from donimoes_docs.engine.puzzle.puzzle import legal_moves
from donimoes_docs.puzzles.capturing.generation import add_domino
from donimoes_docs.puzzles.capturing.rules import Capturing
from donimoes_docs.puzzles.capturing.solver import PackedCapturing
from donimoes_docs.puzzles.unmatched.rules import Unmatched
from donimoes_docs.puzzles.unmatched.solver import PackedUnmatched
from donimoes_docs.tiles import full_set


def random_board(rng):
    """Some have twins, and some have numbers that add up to more than six."""
    tiles, board = full_set(rng.choice([3, 4, 6, 9])), Layout(())
    for _ in range(rng.randint(1, 7)):
        board = add_domino(board, tiles, rng)
    if rng.random() < 0.3:
        first, *rest = board.dominoes
        board = Layout((first._replace(numbers=board.dominoes[-1].numbers), *rest))
    return board


@pytest.mark.slow
@pytest.mark.parametrize(
    ("puzzle", "packed_form"),
    [(Unmatched(), PackedUnmatched), (Capturing(), PackedCapturing)],
    ids=["unmatched", "capturing"],
)
def test_the_bitboards_agree_with_the_plain_rules(puzzle, packed_form):
    rng, moves = Random(1), 0
    for _ in range(300):
        board = random_board(rng)
        bitboard = packed_form(board)
        packed = bitboard.start
        for _ in range(12):
            following, legal = dict(bitboard.successors(packed)), legal_moves(puzzle, board)
            assert set(following) == set(legal)
            assert bitboard.is_goal(packed) == puzzle.is_solved(board)
            if legal:
                move = rng.choice(legal)
                board, packed, moves = puzzle.play(board, move), following[move], moves + 1
    assert moves > 400


def test_a_twin_can_move_once_the_other_is_captured():
    puzzle = Capturing()
    start = puzzle.start(parse_diagram("2 1|0 1\n-     -\n1 2|1 3"))
    assert puzzle.solve(start, Budget()).solution == "13D, 21U"
