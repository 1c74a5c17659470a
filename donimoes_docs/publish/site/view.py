"""The files that one page needs, and their addresses."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import quote

from donimoes_docs.book.nodes import Anchor, Asset, InlineTile
from donimoes_docs.catalogue import Shelf
from donimoes_docs.diagram.canvas import CELL_PIXELS
from donimoes_docs.diagram.picture import Picture
from donimoes_docs.messages import Message
from donimoes_docs.publish.edition import Edition
from donimoes_docs.publish.pieces import Panel, Player, RecordPlayer, tile_stem
from donimoes_docs.publish.site.frames import MOST_TURNS, has_frames, record_frames, solution_frames
from donimoes_docs.publish.site.runtime import Runtime
from donimoes_docs.publish.site.scripts import script

# A file is made only when it is wanted, so a preview draws just the page that is open.
Files = dict[str, Callable[[], bytes]]

_FRAMES = "moves/"
# Pips cannot be counted on smaller cells, and a phone's column is about this wide.
_SMALLEST_CELL_PIXELS = 14
_PHONE_PIXELS = 300

# The script fills in each `{name}` that is left.
_PLAYER_WORDS = {
    "close": Message("Close"),
    "start": Message("Start"),
    "back": Message("Back"),
    "next": Message("Next move"),
    "reveal": Message("Show all"),
    "list": Message("Moves so far"),
    "first": Message("The start"),
    "move": Message(
        "Move {number} of {all}: {move}", number="{number}", all="{all}", move="{move}"
    ),
    "solved": Message("{place}. Solved!", place="{place}"),
    "wrong": Message("{place}. Wrong: {reason}", place="{place}", reason="{reason}"),
    "board": Message("The board. {place}", place="{place}"),
}


class Shown(NamedTuple):
    """A picture too wide to read on a phone shrinks only to `narrowest`, and then scrolls."""

    address: str
    alt: str
    width: int
    height: int
    narrowest: int | None


def address(anchor: Anchor) -> str:
    return f"{quote(anchor.page)}.html#{quote(anchor.id)}"


def holds_frames(name: str) -> bool:
    return name.startswith(_FRAMES)


class View:
    """Adds each file that the page needs to `files`. `root` leads from the page to the site."""

    def __init__(
        self,
        edition: Edition,
        slug: str,
        files: Files,
        root: str = "",
        runtime: Runtime | None = None,
    ) -> None:
        self._runtime = runtime
        self._edition = edition
        self._slug = slug
        self._files = files
        self._root = root
        self._pictures = self._records = 0

    def plays(self, shelf: Shelf[Any], name: str) -> bool:
        """Whether that puzzle or game can be played here."""
        return self._runtime is not None and self._runtime.plays(shelf, name)

    def href(self, target: Anchor | Asset | str) -> str:
        if isinstance(target, Asset):
            return self._file(f"files/{target.name}", lambda: target.data) + target.fragment
        if isinstance(target, str):
            return target
        return f"#{quote(target.id)}" if target.page == self._slug else self._root + address(target)

    def source(self, image: Asset) -> str:
        return self.href(image)

    def picture(self, panel: Panel, scale: float) -> Shown:
        self._pictures += 1
        picture = panel.picture
        pixels = CELL_PIXELS * panel.scale * scale
        width, height = (round(cells * pixels) for cells in (picture.width, picture.height))
        made = self._drawn(picture)
        least = min(width, round(picture.width * _SMALLEST_CELL_PIXELS))
        narrowest = least if least > _PHONE_PIXELS else None
        return Shown(made, picture.alt, max(1, width), max(1, height), narrowest)

    def tile(self, tile: InlineTile) -> str:
        name = f"tiles/{tile_stem(tile)}.svg"
        return self._file(name, lambda: self._edition.tile_svg(tile).encode())

    def frames(self, player: Player | None) -> str | None:
        """The address of a player's frames, unless they would be too many."""
        if not (player and has_frames(player.replay, player.board)):
            return None
        return self._file(f"{_FRAMES}{player.number}.js", partial(self._frames, player))

    def record(self, player: RecordPlayer, comments: list[str]) -> str | None:
        """The address of its frames, unless they would be too many. `comments` are HTML."""
        if not 0 < len(player.record.turns) <= MOST_TURNS:
            return None

        def make() -> bytes:
            with player.guard():
                frames = record_frames(player.record, comments, self._edition)
            words = _PLAYER_WORDS | {"first": Message("The deal")}
            return script("donimoes.frames", frames, self._worded(words))

        self._records += 1
        return self._file(f"{_FRAMES}{self._slug}-record-{self._records}.js", make)

    def _drawn(self, picture: Picture) -> str:
        name = f"diagrams/{self._slug}-{self._pictures}.svg"
        return self._file(name, lambda: self._edition.svg(picture).encode())

    def _frames(self, player: Player) -> bytes:
        with player.guard():
            frames = solution_frames(player.replay, self._edition)
            return script("donimoes.frames", frames, self._worded(_PLAYER_WORDS))

    def _worded(self, data: dict[str, Any]) -> dict[str, Any]:
        say = self._edition.words.text
        return {key: say(each) if isinstance(each, Message) else each for key, each in data.items()}

    def _file(self, name: str, make: Callable[[], bytes]) -> str:
        self._files[name] = make
        return self._root + quote(name)
