"""Play in the studio, by the same requests as on a site, and the solution that comes of it."""

import json
from typing import Any

from donimoes_docs.engine.puzzle.pencil_marks import PencilMarks
from donimoes_docs.engine.puzzle.puzzle import Step
from donimoes_docs.engine.search.shortest import write_moves
from donimoes_docs.play import requests
from donimoes_docs.play.open_problem import controller_for
from donimoes_docs.play.sessions.layout_session import LayoutSession
from donimoes_docs.play.sessions.number_grid_session import NumberGridSession
from donimoes_docs.studio import Json, page, workspace


def play(request: Json) -> Json:
    """`asked` is the player's own request."""
    if request["asked"]["do"] == "open":
        edition = page.shown[request["chapter"]].edition
        requests.start(json.dumps(workspace.current().rules(edition)))
    view: Json = json.loads(requests.answer(json.dumps(request["asked"])))
    return view


def played(request: Json) -> Json:
    """The player's `moves` on a problem's `board`, as its solution would be typed."""
    puzzles = page.shown[request["chapter"]].edition.book.catalogue.puzzles
    puzzle: Any = puzzles.load(request["puzzle"])
    session = controller_for(puzzle, request["board"], request["solution"]).session
    for move in request["moves"]:
        session.play(move)
    if isinstance(session, NumberGridSession):
        return {"solution": str(session.draw(PencilMarks(session.position.joined)))}
    if isinstance(session, LayoutSession):
        return {"solution": str(session.board.draw(session.position))}
    steps = (step for move in request["moves"] for step in puzzle.parse(move))
    return {"solution": write_moves(puzzle, [s.move for s in steps if isinstance(s, Step)])}
