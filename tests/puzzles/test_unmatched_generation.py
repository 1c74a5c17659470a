from itertools import islice
from random import Random

import pytest

from donimoes_docs.engine.generating.scatter import small_rectangle
from donimoes_docs.puzzles.unmatched.generation import Maze, equal_halves


@pytest.mark.parametrize("seed", range(10))
def test_a_maze_allows_the_slides_that_the_solver_does(seed):
    board = small_rectangle(4, 8, Random(seed))
    maze, equal = Maze(board), equal_halves([domino.numbers for domino in board.dominoes])
    waiting = [maze.start]
    for state in waiting:
        following = next(islice(maze.layers([state], equal), 1, None), [])
        assert set(following) == {after for _, after in maze.successors(state)}
        waiting += following if len(waiting) < 30 else []
