"""What answers each request of the studio's page. See `templates/studio/scripts/types.js`."""

import json
from collections.abc import Callable

from donimoes_docs.diagnostics import FileError
from donimoes_docs.publish.site.studio.links import shared_fragment, shared_text
from donimoes_docs.studio import Json, board, editor_text, page, playing, solutions, workspace

_ANSWERS: dict[str, Callable[[Json], Json]] = {
    "page": page.show,
    "picture": page.picture,
    "player": page.player_data,
    "place": editor_text.place_block,
    "board": board.show,
    "board-tools": board.tools,
    "play": playing.play,
    "played": playing.played,
    "solve": solutions.solve,
    "stop": solutions.stop,
    "write": solutions.write,
    "share": lambda request: {"fragment": shared_fragment(request["text"])},
    "unpack": lambda request: {"text": shared_text(request["fragment"])},
    "decode": workspace.decode_file,
    "chapters": lambda request: workspace.on_disk().chapters(),
    "read": lambda request: workspace.on_disk().read(request),
    "save": lambda request: workspace.on_disk().save(request),
    "add": lambda request: workspace.on_disk().add(request),
    "pdf": lambda request: workspace.on_disk().pdf(request),
}


def start(book_json: str) -> None:
    """The worker calls this once, with the settings of the book that the studio belongs to."""
    workspace.use(workspace.BrowserWorkspace(json.loads(book_json)))


def answer(request: str) -> str:
    """JSON in and out. What cannot be done gives `{"refusal": why}`."""
    asked = json.loads(request)
    try:
        return json.dumps(_ANSWERS[asked["do"]](asked))
    except FileError as error:
        fault = error.diagnostic
        return json.dumps({"refusal": ": ".join([fault.message, *fault.hints[:1]])})
