"""The session and controller that suit a problem, which a page gives as its puzzle and its text.

Only the controller that is needed is imported, so that play starts sooner.
"""

from donimoes_docs.diagram.model import Diagram
from donimoes_docs.diagram.text.parsing import parse_diagram
from donimoes_docs.engine.puzzle.layout import Layout
from donimoes_docs.engine.puzzle.puzzle import AnyPuzzle, has_moves, is_layout
from donimoes_docs.play.controls.puzzle_controller import PuzzleController
from donimoes_docs.play.sessions.layout_session import LayoutSession
from donimoes_docs.play.sessions.number_grid_session import NumberGridSession, is_grid


def can_be_played(puzzle: AnyPuzzle, board: Diagram) -> bool:
    """With no solution to go by. A layout needs its squares and its tiles from somewhere."""
    if not is_layout(puzzle):
        return True
    return is_grid(board) or bool(board.queue or puzzle.squares_and_tiles)


def controller_for(puzzle: AnyPuzzle, board: str, solution: str) -> PuzzleController:
    """`solution` is the book's, or empty. The check has accepted both it and the board."""
    diagram = parse_diagram(board)
    start = puzzle.start(diagram)
    if has_moves(puzzle):
        from donimoes_docs.play.controls.piece_moves import PieceController
        from donimoes_docs.play.sessions.move_session import MoveSession

        return PieceController(MoveSession(puzzle, start, solution))
    assert is_layout(puzzle)
    read = Layout.read(parse_diagram(solution)) if solution else None
    answer = read if isinstance(read, Layout) else None
    if is_grid(diagram) and not puzzle.verify_partial:
        from donimoes_docs.play.controls.number_grid import NumberGridController

        return NumberGridController(NumberGridSession(puzzle, start, diagram, answer))
    from donimoes_docs.play.controls.tile_layout import LayoutController

    return LayoutController(LayoutSession(puzzle, start, diagram, answer))
