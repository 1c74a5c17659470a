"""The puzzles, games and example blocks that there are: ours, a book's own, and installed ones.

What is known of one without running it is data. Its code is imported when `load` asks for it.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Self

from donimoes_docs.diagnostics import FileError, Span, TextError, quoted, suggest
from donimoes_docs.diagram.model import Diagram
from donimoes_docs.engine.blame import is_plugins_fault
from donimoes_docs.engine.puzzle.puzzle import AnyPuzzle
from donimoes_docs.games import GAMES, SHOWN_UNDER
from donimoes_docs.memory import recall
from donimoes_docs.plugins.crashes import PluginError, crash
from donimoes_docs.plugins.hooks import EXAMPLE_BLOCK, GAME, PUZZLE, Kind, Loaded, MissingHooksError
from donimoes_docs.plugins.importing import import_target, installed
from donimoes_docs.plugins.near_misses import near_misses
from donimoes_docs.puzzles import PUZZLES, PuzzleInfo
from donimoes_docs.tools import TOOLS

if TYPE_CHECKING:
    from donimoes_docs.engine.examples.figure import Worked

# The diagrams that an option is implied for.
_FITS: dict[str, Callable[[Diagram], bool]] = {
    "peak": lambda diagram: diagram.has_room_for_peak,
    "paths": lambda diagram: (diagram.columns, diagram.lines, len(diagram.cells)) == (11, 11, 36),
}


@dataclass(frozen=True)
class Registry(Generic[Loaded]):
    """All of one kind, by id. Each is a `module:Object`.

    The book's `own`, which are looked for in `folder` first, win over `ours`, and ours over those
    that are installed. `withheld` are those that a single file would have as part of its book,
    each with that book's folder.
    """

    kind: Kind[Loaded]
    ours: Mapping[str, str]
    own: Mapping[str, str] = field(default_factory=dict)
    folder: Path = Path()
    withheld: Mapping[str, str] = field(default_factory=dict)
    _loaded: dict[str, Loaded] = field(default_factory=dict, init=False, compare=False, repr=False)
    # Each loaded plug-in as its author wrote it.
    _written: dict[str, object] = field(default_factory=dict, init=False, compare=False, repr=False)

    @property
    def noun(self) -> str:
        return self.kind.noun

    def __getstate__(self) -> dict[str, Any]:
        """Another process loads them afresh."""
        return vars(replace(self, folder=self.folder.resolve()))

    def __contains__(self, name: object) -> bool:
        return name in self.own or name in self.ours or name in installed(self.kind.group)

    def __iter__(self) -> Iterator[str]:
        return iter({**self.ours, **self.own, **installed(self.kind.group)})

    def why_missing(self, typed: str, *hints: str) -> tuple[str, ...]:
        """A message and hints. Those that are given are for an id that nothing names."""
        if (folder := self.withheld.get(typed.lower())) is None:
            return f"there is no {self.noun} {quoted(typed)}", suggest(typed, self), *hints
        return (
            f"the {self.noun} {quoted(typed)} is in book.toml, which is not read for a single file",
            f"name the book's folder in place of the file, as in `donimoes check {folder}`",
        )

    def is_ours(self, name: str) -> bool:
        return name in self.ours and name not in self.own

    def target(self, name: str) -> str:
        """Of a plug-in."""
        return self.own.get(name) or installed(self.kind.group)[name]

    def load(self, name: str) -> Loaded:
        """Raises PluginError for a plug-in that cannot be imported or lacks a method."""
        if name not in self._loaded:
            if self.is_ours(name):
                self._loaded[name] = recall(_load_ours, self.kind, self.ours[name])
            else:
                self._loaded[name] = self._load_plugin(name)
        return self._loaded[name]

    @contextmanager
    def using(self, name: str, *passing: type[BaseException]) -> Iterator[Loaded]:
        """Whatever a plug-in raises, as it loads or in the block, becomes a PluginError.

        The exceptions in `passing` are the caller's own. A crash in our code stays a crash.
        """
        try:
            yield self.load(name)
        except (Exception, SystemExit) as error:
            is_misplaced = isinstance(error, TextError) and is_plugins_fault(error)
            if isinstance(error, passing) and not is_misplaced:
                raise
            if self.is_ours(name) and not isinstance(error, PluginError):
                raise
            if name not in self._loaded:  # `load` has said why
                raise
            raise crash(self._subject(name), error, self._written.get(name)) from None

    @contextmanager
    def publishing(self, name: str, span: Span) -> Iterator[None]:
        """`using`, for when checking is over: a failure is a FileError at `span`."""
        try:
            with self.using(name):
                yield
        except PluginError as error:
            raise FileError(error.at(span)) from None

    def failure(self, name: str, cause: str) -> PluginError:
        return PluginError(f"{self._subject(name)} failed: {cause}")

    def near_misses(self, name: str) -> list[str]:
        """A message for each misspelt hook of a plug-in that is loaded."""
        if name not in self._written:
            return []
        found = near_misses(self._written[name], self.kind.hooks)
        return [f"{self._subject(name)} has {each}" for each in found]

    def _subject(self, name: str) -> str:
        return f"the {self.noun} `{name}`"

    def _load_plugin(self, name: str) -> Loaded:
        target, subject, found = self.target(name), self._subject(name), None
        try:
            found = import_target(target, self.folder if name in self.own else None)
            written = self.kind.make(found)
            loaded = self.kind.resolve(written)
        except MissingHooksError as error:
            message = f"`{target}` is not a {self.noun}: {error}"
            raise PluginError(message, f"{subject} failed: {error}") from None
        except (Exception, SystemExit) as error:
            raise crash(subject, error, found, f"cannot load `{target}`") from None
        self._written[name] = written
        return loaded


@dataclass(frozen=True)
class Catalogue:
    """A game is loaded as its class, and an example block as the function that judges it."""

    puzzles: Registry[AnyPuzzle]
    games: Registry[Any]
    examples: Registry[Callable[..., "Worked"]]

    @classmethod
    def of(
        cls,
        folder: Path = Path(),
        puzzles: Mapping[str, str] | None = None,
        games: Mapping[str, str] | None = None,
    ) -> Self:
        """`puzzles` and `games` are those that the `book.toml` in `folder` names."""
        rules = _within("puzzles", {name: entry.target for name, entry in PUZZLES.items()})
        examples = {
            "move": "donimoes_docs.engine.examples.move_block:judge_block",
            "record": "donimoes_docs.engine.records.replay:judge_record",
            **_within("games", {name: e.example for name, e in GAMES.items() if e.example}),
            **_within("tools", TOOLS),
        }
        our_games = _within("games", {name: entry.game for name, entry in GAMES.items()})
        return cls(
            Registry(PUZZLE, rules, puzzles or {}, folder),
            Registry(GAME, our_games, games or {}, folder),
            Registry(EXAMPLE_BLOCK, examples),
        )

    def withholding(self, book: str, puzzles: Iterable[str], games: Iterable[str]) -> Self:
        """For a single file in the folder `book`, whose `book.toml` names these."""
        return replace(
            self,
            puzzles=replace(self.puzzles, withheld=dict.fromkeys(puzzles, book)),
            games=replace(self.games, withheld=dict.fromkeys(games, book)),
        )

    def entry(self, puzzle: str | None) -> PuzzleInfo:
        """What is known of a puzzle without loading it, which for a plug-in is nothing."""
        return PUZZLES.get(puzzle or "", _UNKNOWN)

    def implied_options(self, diagram: Diagram, puzzle: str | None, titles: list[str]) -> list[str]:
        """What its puzzle, or a heading above it in lower case, adds to a diagram that it fits."""
        implied = self.entry(puzzle).shows, *map(SHOWN_UNDER.get, titles)
        return [option for option in implied if option and _FITS[option](diagram)][:1]


_UNKNOWN = PuzzleInfo("", "")


def _load_ours(kind: Kind[Loaded], target: str) -> Loaded:
    return kind.resolve(kind.make(import_target(target)))


def _within(package: str, targets: Mapping[str, str]) -> dict[str, str]:
    return {name: f"donimoes_docs.{package}.{target}" for name, target in targets.items()}
