"""The files that one page needs, and their addresses."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import quote

from donimoes_docs.book.nodes import Anchor, Asset, Heading, InlineTile
from donimoes_docs.diagram.drawing.canvas import CELL_PIXELS
from donimoes_docs.diagram.drawing.picture import Picture
from donimoes_docs.diagram.drawing.svg_elements import all_dark_rules
from donimoes_docs.play.open_problem import can_be_played
from donimoes_docs.plugins.registry import Registry
from donimoes_docs.publish.edition.edition import Edition, tile_picture
from donimoes_docs.publish.edition.page_parts import (
    Box,
    Figure,
    Panel,
    PlayableProblem,
    PlayableQuiz,
    Player,
    RecordPlayer,
    digest,
    tile_stem,
)
from donimoes_docs.publish.site.frames import (
    MOST_TURNS,
    deduction_frames,
    has_deductions,
    has_frames,
    record_frames,
    solution_frames,
)
from donimoes_docs.publish.site.runtime import Runtime, editor_script, pyodide_parts
from donimoes_docs.publish.site.scripts import script
from donimoes_docs.publish.site.templating import environment

# A file is made only when it is wanted, so a preview draws just the page that is open.
Files = dict[str, Callable[[], bytes]]

STUDIO = "studio/"
_FRAMES = "moves/"
# Pips cannot be counted on smaller cells, and a phone's column is about this wide.
_SMALLEST_CELL_PIXELS = 14
_PHONE_PIXELS = 300


class SizedImage(NamedTuple):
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
    """Adds each file that the page needs to `files`. `root` leads from the page to the site.

    `names` has the file of any diagram that other pages show too.
    """

    def __init__(
        self,
        edition: Edition,
        slug: str,
        files: Files,
        root: str = "",
        runtime: Runtime | None = None,
    ) -> None:
        self.names: Mapping[Picture, str] = {}
        self._runtime = runtime
        self._edition = edition
        self._slug = slug
        self._files = files
        self._root = root
        self._pictures = self._records = 0

    def plays(self, registry: Registry[Any], name: str) -> bool:
        """Whether that puzzle or game can be played here."""
        return self._runtime is not None and self._runtime.plays(registry, name)

    def href(self, target: Anchor | Asset | str) -> str:
        if isinstance(target, Asset):
            return self._file(f"files/{target.name}", lambda: target.data) + target.fragment
        if isinstance(target, str):
            return target
        return f"#{quote(target.id)}" if target.page == self._slug else self._root + address(target)

    def source(self, image: Asset) -> str:
        return self.href(image)

    def picture(self, panel: Panel, scale: float) -> SizedImage:
        self._pictures += 1
        picture = panel.picture
        pixels = CELL_PIXELS * panel.scale * scale
        width, height = (round(cells * pixels) for cells in (picture.width, picture.height))
        made = self._drawn(picture, panel.scale * scale)
        least = min(width, round(picture.width * _SMALLEST_CELL_PIXELS))
        narrowest = least if least > _PHONE_PIXELS else None
        return SizedImage(made, picture.alt, max(1, width), max(1, height), narrowest)

    def tile(self, tile: InlineTile) -> str:
        name = f"tiles/{tile_stem(tile)}.svg"
        return self._file(name, lambda: self._edition.svg_file(tile_picture(tile)))

    def in_studio(self, shown: Figure | Box) -> str | None:
        """The address that opens a block in the site's studio, if its source is shown."""
        is_wanted = shown.source and self._runtime and self._edition.settings.studio
        if not (is_wanted and pyodide_parts() and editor_script()):
            return None
        from donimoes_docs.publish.site.studio.links import block_alone, shared_fragment

        text = block_alone(self._edition.book, shown.span, shown.source)
        return f"{self._root}{STUDIO}index.html{shared_fragment(text)}"

    def problem(self, posed: PlayableProblem) -> str | None:
        """The address of the request that opens it for play, if it can be played here."""
        registry, solution = self._edition.book.catalogue.puzzles, str(posed.solution or "")
        if not (solution or can_be_played(registry.load(posed.puzzle), posed.board)):
            return None
        if not self.plays(registry, posed.puzzle):
            return None
        request = {"puzzle": posed.puzzle, "board": str(posed.board), "solution": solution}
        return self._for_player(f"play-{posed.key}", lambda: request, posed.guard)

    def game(self, heading: Heading) -> str | None:
        """The address of the request that opens its game, if it has one that can be played here."""
        registry, name = self._edition.book.catalogue.games, heading.game
        if not (name and self.plays(registry, name)):
            return None
        options = heading.options
        stem = f"game-{name}-{digest(options)}" if options else f"game-{name}"
        return self._for_player(stem, lambda: {"game": name, "options": options}, nullcontext)

    def quiz(self, quiz: PlayableQuiz) -> str | None:
        """The address of the request that opens it for play, if it can be played here."""
        if not self.plays(self._edition.book.catalogue.games, quiz.game):
            return None
        return self._for_player(f"quiz-{quiz.key}", lambda: quiz.request, nullcontext)

    def frames(self, player: Player | PlayableProblem | None) -> str | None:
        """The address of a solution's frames or a problem's deductions, unless there are none."""
        edition = self._edition
        if isinstance(player, PlayableProblem) and has_deductions(player, edition):
            make = partial(deduction_frames, player, edition)
            return self._for_player(f"hints-{player.key}", make, player.guard)
        if isinstance(player, Player) and has_frames(player.replay, player.board):
            make = partial(solution_frames, player.replay, edition)
            return self._for_player(str(player.number), make, player.guard)
        return None

    def record(self, player: RecordPlayer, comments: list[str]) -> str | None:
        """The address of its frames, unless they would be too many. `comments` are HTML."""
        if not 0 < len(player.record.turns) <= MOST_TURNS:
            return None
        self._records += 1
        make = partial(record_frames, player.record, comments, self._edition)
        return self._for_player(f"{self._slug}-record-{self._records}", make, player.guard)

    def _for_player(
        self,
        name: str,
        data: Callable[[], object],
        guard: Callable[[], AbstractContextManager[None]],
    ) -> str:
        """The player finds its own markup beside it."""

        def make() -> bytes:
            with guard():
                return script("donimoes.loaded", data())

        self._file(f"{_FRAMES}player.js", self._player)
        return self._file(f"{_FRAMES}{name}.js", make)

    def _drawn(self, picture: Picture, scale: float) -> str:
        """The address of its file. An SVG serves for any `scale` that it is shown at."""
        name = self.names.get(picture, f"diagrams/{self._slug}-{self._pictures}.svg")
        return self._file(name, lambda: self._edition.svg_file(picture))

    def _player(self) -> bytes:
        template = environment(self._edition.words).get_template("player.html")
        dark_rules = all_dark_rules(self._edition.style, ".player.dark")
        return script("donimoes.loaded", template.render(dark_rules=dark_rules))

    def _file(self, name: str, make: Callable[[], bytes]) -> str:
        self._files[name] = make
        return self._root + quote(name)
