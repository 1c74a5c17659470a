"""Boards on one line, where `/` ends a line of the diagram, and moves played on them."""

from donimoes_docs.diagram.text.parsing import parse_diagram
from donimoes_docs.engine.puzzle.replay import replay


def begin(puzzle, board):
    return puzzle.start(parse_diagram(board.replace("/", "\n")))


def run(puzzle, board, moves, to_goal=False):
    return replay(puzzle, begin(puzzle, board), moves, to_goal=to_goal)


def after(puzzle, board, moves):
    played = run(puzzle, board, moves)
    assert played.failure is None
    return str(puzzle.draw(played.last)).replace("\n", "/")


def refusal(puzzle, board, moves):
    """Why the last of the moves is illegal."""
    failure = run(puzzle, board, moves).failure
    assert (failure.code, failure.step) == ("illegal-move", len(moves.split()))
    return failure.message
