"""What a template asks about one page: addresses, pictures, footnotes and players."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import quote

from donimoes_docs.book.nodes import Anchor, Asset, DiagramBlock, Footnote
from donimoes_docs.catalogue import PluginError
from donimoes_docs.diagnostics import FileError
from donimoes_docs.diagram.canvas import CELL_PIXELS
from donimoes_docs.diagram.picture import Picture
from donimoes_docs.publish.edition import Edition
from donimoes_docs.publish.pieces import Key
from donimoes_docs.publish.site.frames import can_film, film

# A file is made only when it is wanted, so a preview draws just the page that is open.
Files = dict[str, Callable[[], bytes]]


_FILMS = "moves/"
# Pips cannot be counted on smaller cells, and a phone's column is about this wide.
_SMALLEST_CELL_PIXELS = 14
_PHONE_PIXELS = 300


class Shown(NamedTuple):
    """A picture too wide to read on a phone shrinks only to `narrowest`, and then scrolls."""

    address: str
    alt: str
    width: int
    height: int
    narrowest: int | None


def address(anchor: Anchor) -> str:
    return f"{quote(anchor.page)}.html#{quote(anchor.id)}"


def is_film(name: str) -> bool:
    return name.startswith(_FILMS)


def script(function: str, value: Any) -> bytes:
    """Data as a script, which a page can load even from a folder, with no server."""
    text = json.dumps(value, separators=(",", ":")).replace("</", "<\\/")
    return f"{function}({text})\n".encode()


class View:
    """Adds each file that the page needs to `files`. `root` leads from the page to the site."""

    def __init__(self, edition: Edition, slug: str, files: Files, root: str = "") -> None:
        self.edition = edition
        self.notes: dict[Footnote, int] = {}
        self._slug = slug
        self._files = files
        self._root = root
        self._pictures = 0

    def href(self, target: Anchor | Asset | str) -> str:
        if isinstance(target, Asset):
            return self._file(f"files/{target.name}", lambda: target.data) + target.fragment
        if isinstance(target, str):
            return target
        return f"#{quote(target.id)}" if target.page == self._slug else self._root + address(target)

    def picture(self, picture: Picture, scale: float = 1) -> Shown:
        self._pictures += 1
        name = f"diagrams/{self._slug}-{self._pictures}.svg"
        width, height = (round(n * CELL_PIXELS * scale) for n in (picture.width, picture.height))
        made = self._file(name, lambda: self.edition.svg(picture).encode())
        least = min(width, round(picture.width * _SMALLEST_CELL_PIXELS))
        narrowest = least if least > _PHONE_PIXELS else None
        return Shown(made, picture.alt, max(1, width), max(1, height), narrowest)

    def diagram(self, block: DiagramBlock, scale: float = 1) -> Shown:
        return self.picture(self.edition.picture(block), block.scale * scale)

    def note(self, note: Footnote) -> tuple[int, bool]:
        """The note's number on this page, and whether this is its first mention."""
        is_first = note not in self.notes
        return self.notes.setdefault(note, len(self.notes) + 1), is_first

    def player(self, key: Key) -> str | None:
        """The address of a solution's frames, if it has moves to step through."""
        replay, board = key.judgement.replay, key.problem and key.problem.board
        if not (replay and isinstance(board, DiagramBlock) and can_film(replay, board.diagram)):
            return None
        return self._file(f"{_FILMS}{key.number}.js", partial(self._film, key))

    def _film(self, key: Key) -> bytes:
        problem, replay = key.problem, key.judgement.replay
        assert problem and problem.puzzle and replay
        try:
            with self.edition.report.book.catalogue.puzzles.using(problem.puzzle):
                return script("donimoes.film", film(replay, self.edition.style))
        except PluginError as error:
            raise FileError(error.at(problem.heading.span)) from None

    def _file(self, name: str, make: Callable[[], bytes]) -> str:
        self._files[name] = make
        return self._root + quote(name)
