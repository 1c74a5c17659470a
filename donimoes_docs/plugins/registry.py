"""The puzzles, games and example blocks that there are: ours, a book's own, and installed ones.

What is known of one without running it is data. Its code is imported when `load` asks for it.
"""

import ast
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module, invalidate_caches
from pathlib import Path
from types import FunctionType, SimpleNamespace
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from donimoes_docs.diagnostics import FileError, Span, nearest
from donimoes_docs.diagram.model import Diagram
from donimoes_docs.engine.puzzle.puzzle import HOOKS, AnyPuzzle
from donimoes_docs.games import GAMES, SHOWN_UNDER
from donimoes_docs.messages import listing
from donimoes_docs.plugins.crashes import PluginError
from donimoes_docs.puzzles import PUZZLES, PuzzleInfo
from donimoes_docs.tools import TOOLS

if TYPE_CHECKING:
    from donimoes_docs.engine.examples.figure import Worked

Loaded = TypeVar("Loaded")

_MOVE_METHODS = ("start", "parse", "candidates", "play", "is_solved", "draw")
GAME_HOOKS = frozenset({
    "deal", "moves", "play", "picture", "view", "winners", "refuse_options", "parse", "meanings",
    "picture_hand", "score_name", "announce", "greedy", "counts", "players",
    "NOTATION", "LABELS", "LOWEST_WINS", "SIDES",
})  # fmt: skip
# The diagrams that an option is implied for.
_FITS: dict[str, Callable[[Diagram], bool]] = {
    "peak": lambda diagram: diagram.has_room_for_peak,
    "paths": lambda diagram: (diagram.columns, diagram.lines, len(diagram.cells)) == (11, 11, 36),
}


@dataclass(frozen=True)
class Registry(Generic[Loaded]):
    """All of one kind, by id. Each is a `module:Object`.

    The book's `own`, which are looked for in `folder` first, win over `ours`, and ours over those
    installed in the entry point `group`. `make` turns the object into what `load` gives, and
    `needs` names the methods that this must have. `hooks` are all the names that we ask it for.
    """

    noun: str
    ours: Mapping[str, str]
    own: Mapping[str, str] = field(default_factory=dict)
    folder: Path = Path()
    group: str = ""
    make: Callable[[Any], Loaded] | None = None
    needs: Callable[[Loaded], tuple[str, ...]] | None = None
    hooks: frozenset[str] = frozenset()
    _loaded: dict[str, Loaded] = field(default_factory=dict, init=False, compare=False, repr=False)

    def __getstate__(self) -> dict[str, Any]:
        """Another process loads them afresh."""
        return vars(replace(self, folder=self.folder.resolve()))

    def __contains__(self, name: object) -> bool:
        return name in self.own or name in self.ours or name in _installed(self.group)

    def __iter__(self) -> Iterator[str]:
        return iter({**self.ours, **self.own, **_installed(self.group)})

    def is_ours(self, name: str) -> bool:
        return name in self.ours and name not in self.own

    def target(self, name: str) -> str:
        """Of a plug-in."""
        return self.own.get(name) or _installed(self.group)[name]

    def load(self, name: str) -> Loaded:
        """Raises PluginError for a plug-in that cannot be imported or lacks a method."""
        if name not in self._loaded:
            is_ours = self.is_ours(name)
            self._loaded[name] = (
                self._made(_import(self.ours[name])) if is_ours else self._plugin(name)
            )
        return self._loaded[name]

    @contextmanager
    def using(self, name: str, *passing: type[BaseException]) -> Iterator[Loaded]:
        """Whatever a plug-in raises, as it loads or in the block, becomes a PluginError.

        The exceptions in `passing` are the caller's own. A crash in our code stays a crash.
        """
        try:
            yield self.load(name)
        except passing:
            raise
        except (Exception, SystemExit) as error:
            if self.is_ours(name) and not isinstance(error, PluginError):
                raise
            raise self.failure(name, _describe_crash(error, self._loaded.get(name))) from None

    @contextmanager
    def publishing(self, name: str, span: Span) -> Iterator[None]:
        """`using`, for when checking is over: a failure is a FileError at `span`."""
        try:
            with self.using(name):
                yield
        except PluginError as error:
            raise FileError(error.at(span)) from None

    def failure(self, name: str, cause: str) -> PluginError:
        return PluginError(f"the {self.noun} `{name}` failed: {cause}")

    def near_misses(self, name: str) -> list[str]:
        """A message for each name of a plug-in's that is nearly a hook, and that nothing uses."""
        if self.is_ours(name) or name not in self._loaded:
            return []
        found = self._loaded[name]
        kind = found if isinstance(found, type) else type(found)
        names = [each for each in _written(found) if not each.startswith("_")]
        lacking = {hook.lower(): hook for hook in self.hooks.difference(names)}
        guesses = {each: nearest(each, lacking, 0.8) for each in names if each not in self.hooks}
        return [
            f"the {self.noun} `{name}` has `{each}`{_place(found, each)}, which is never used: "
            f"did you mean `{lacking[meant]}`?"
            for each, meant in guesses.items()
            if meant
            and callable(getattr(kind, each, None))
            == (lacking[meant] != "players" and lacking[meant].islower())
            and not _is_used(kind, each)
        ]

    def _made(self, found: Any) -> Loaded:
        made: Loaded = self.make(found) if self.make else found
        return made

    def _plugin(self, name: str) -> Loaded:
        target, named = self.target(name), None
        try:
            found = self._made(named := _import(target, self.folder if name in self.own else None))
        except (Exception, SystemExit) as error:
            raise PluginError(f"cannot load `{target}`: {_describe_crash(error, named)}") from error
        needed = self.needs(found) if self.needs else ()
        written = _written(found)
        if lacking := [e for e in needed if e not in written or not callable(getattr(found, e))]:
            slip = nearest(lacking[0], set(written) - self.hooks, 0.8)
            names = listing(f"`{each}`" for each in lacking)
            guess = f", and has `{slip}`" if slip else ""
            raise PluginError(
                f"`{target}` is not a {self.noun}: it lacks {names}{guess}{_place(found, slip)}"
            )
        return found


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
        return cls(
            Registry(
                "puzzle",
                rules,
                puzzles or {},
                folder,
                "donimoes.puzzles",
                _instance,
                _methods,
                HOOKS,
            ),
            Registry(
                "game",
                _within("games", {name: entry.game for name, entry in GAMES.items()}),
                games or {},
                folder,
                "donimoes.games",
                _game_class,
                _game_methods,
                GAME_HOOKS,
            ),
            Registry("example block", examples),
        )

    @property
    def titles(self) -> Iterator[tuple[str, str]]:
        """Each puzzle that a heading can name by its title: the id, and the title."""
        return ((name, entry.title) for name, entry in PUZZLES.items())

    def entry(self, puzzle: str | None) -> PuzzleInfo:
        """What is known of a puzzle without loading it, which for a plug-in is nothing."""
        return PUZZLES.get(puzzle or "", _UNKNOWN)

    def implied_options(self, diagram: Diagram, puzzle: str | None, titles: list[str]) -> list[str]:
        """What its puzzle, or a heading above it in lower case, adds to a diagram that it fits."""
        implied = self.entry(puzzle).shows, *map(SHOWN_UNDER.get, titles)
        return [option for option in implied if option and _FITS[option](diagram)][:1]


_UNKNOWN = PuzzleInfo("", "")


def _within(package: str, targets: Mapping[str, str]) -> dict[str, str]:
    return {name: f"donimoes_docs.{package}.{target}" for name, target in targets.items()}


def _instance(found: Any) -> Any:
    """From Python 3.12, a protocol does not see what `__getattr__` supplies, so that is fetched."""
    puzzle = found() if isinstance(found, type) else found
    if not hasattr(puzzle, "__getattr__"):
        return puzzle
    return SimpleNamespace(**{e: getattr(puzzle, e) for e in HOOKS if hasattr(puzzle, e)})


def _methods(puzzle: AnyPuzzle) -> tuple[str, ...]:
    """One that cannot `play` may be a layout puzzle whose `verify` is misspelt or missing."""
    is_nearly = hasattr(puzzle, "verify_partial") or nearest("verify", dir(puzzle), 0.8)
    is_layout = hasattr(puzzle, "verify") or (is_nearly and not hasattr(puzzle, "play"))
    return ("start", "verify") if is_layout else _MOVE_METHODS


def _game_class(found: object) -> Any:
    from donimoes_docs.engine.game.game import as_game

    return as_game(found)


def _game_methods(game: object) -> tuple[str, ...]:
    return "deal", "moves", "play"


def _written(plugin: object) -> list[str]:
    """Its names, less those for which a game has only our default."""
    if not isinstance(plugin, type):
        return dir(plugin)
    classes = (
        each for each in plugin.__mro__ if each.__module__ != "donimoes_docs.engine.game.game"
    )
    return sorted({name for each in classes for name in vars(each)})


def _is_used(plugin: type, name: str) -> bool:
    """Whether its own code names this attribute again, as it would a helper's."""
    from inspect import getmembers, isroutine

    methods = (method for _, method in getmembers(plugin, isroutine))
    codes = (getattr(method, "__code__", None) for method in methods)
    for file in {code.co_filename for code in codes if code and not _is_ours(code.co_filename)}:
        with suppress(OSError):
            if re.search(rf"[.'\"]{name}\b", Path(file).read_text("utf-8", "replace")):
                return True
    return False


def _is_ours(file: str) -> bool:
    return Path(file).is_relative_to(Path(__file__).parents[1])


def _describe_crash(error: BaseException, plugin: object) -> str:
    """An exception on one line, with the last place in the plug-in's own code that it passed.

    One that we raised ourselves is placed at the first of the plug-in's members that it quotes.
    """
    from traceback import extract_tb

    quoted = (word.replace("-", "_") for word in re.findall(r"`([\w-]+)`", str(error)))
    place = _place(plugin, next((word for word in quoted if word in _written(plugin)), None))
    if isinstance(error, PluginError):
        return f"{error}{place}"
    importlib = Path(import_module.__code__.co_filename).parent
    ours = str(Path(__file__).parents[1]), str(importlib), "<"
    frames = [
        frame
        for frame in extract_tb(error.__traceback__)
        if not frame.filename.startswith(ours) and Path(frame.filename).parent != importlib.parent
    ]
    place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else place
    return f"{type(error).__name__}: {error}{place}"


def _place(plugin: object, member: str | None) -> str:
    """The file and line where an author wrote that member of the plug-in, or else its class."""
    classes = (plugin if isinstance(plugin, type) else type(plugin)).__mro__
    owner = next((each for each in classes if member in vars(each)), classes[0])
    # `inspect` would go by the module's name, which may now be that of another book's.
    members = (value for each in owner.__mro__ for value in vars(each).values())
    files = (value.__code__.co_filename for value in members if isinstance(value, FunctionType))
    if (file := next((each for each in files if not each.startswith("<")), "")) and _is_ours(file):
        return ""
    with suppress(OSError):
        text, start = Path(file).read_text("utf-8", "replace"), rf"(?ms)^ *class {owner.__name__}\b"
        written = re.search(rf"{start}.*?^[ \t]+(def {member}\b|{member} *[:=])", text)
        if found := written or re.search(start, text):
            line = text.count("\n", 0, found.end()) + 1
            return f" ({Path(file).name}, line {line})"
    return ""


def _import(target: str, folder: Path | None = None) -> object:
    name, _, attribute = target.partition(":")
    if folder and name.endswith(".py") and (folder / name).is_file():
        raise PluginError("in book.toml, name the module without its `.py`")
    try:
        module = (folder and _import_from(folder, name)) or import_module(name)
    except ModuleNotFoundError as error:
        if folder and error.name == name:
            file = f"{name.replace('.', '/')}.py"
            raise PluginError(
                f"book.toml has no `{file}` beside it, and none is installed"
            ) from None
        raise
    if not hasattr(module, attribute) and (meant := nearest(attribute, dir(module))):
        raise PluginError(f"`{name}` has no `{attribute}`: did you mean `{meant}`?")
    return getattr(module, attribute)


def _import_from(folder: Path, module: str) -> object:
    """Import afresh from the book's folder: two books may each have a `puzzle.py`."""
    top = module.partition(".")[0]
    if not ((folder / f"{top}.py").is_file() or (folder / top).is_dir()):
        return None

    def forget() -> dict[str, Any]:
        names = [name for name in sys.modules if name.partition(".")[0] == top]
        return {name: sys.modules.pop(name) for name in names}

    shadowed, wrote_bytecode = forget(), sys.dont_write_bytecode
    sys.path.insert(0, str(folder.resolve()))
    sys.dont_write_bytecode = True  # `check` writes nothing
    invalidate_caches()
    try:
        return import_module(module)
    finally:
        sys.path.remove(str(folder.resolve()))
        sys.dont_write_bytecode = wrote_bytecode
        sys.modules.update(shadowed)


@cache
def _installed(group: str) -> dict[str, str]:
    if not group:
        return {}
    from importlib.metadata import entry_points

    return {point.name.lower(): point.value for point in entry_points(group=group)}


def imported_by(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """The top-level modules that a plug-in's source imports by name."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (each.name.partition(".")[0] for each in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]
