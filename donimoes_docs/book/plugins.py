"""The puzzles that a book can use: ours, those in its `book.toml`, and installed ones."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module, invalidate_caches
from pathlib import Path
from typing import Any, cast

from donimoes_docs.book.headings import title_key
from donimoes_docs.engine.puzzle import AnyPuzzle
from donimoes_docs.messages import listing
from donimoes_docs.puzzles import PUZZLES, load_puzzle

ENTRY_POINTS = "donimoes.puzzles"

_MOVE_METHODS = ("start", "parse", "candidates", "play", "is_solved", "draw")


class PluginError(Exception):
    """An author's puzzle cannot be loaded. The message says why."""


_BY_TITLE = {title_key(entry.title): name for name, entry in PUZZLES.items()}


def puzzle_titled(text: str) -> str | None:
    return _BY_TITLE.get(title_key(text))


def is_single(name: str | None) -> bool:
    """Whether the puzzle is itself one problem, as each of the classics is."""
    return name in PUZZLES and PUZZLES[name].single


@dataclass(frozen=True)
class Catalogue:
    """`plugins` maps ids to `module:Object`, looked for in `folder` first.

    It can be sent to another process, which loads the puzzles afresh.
    """

    folder: Path = Path()
    plugins: Mapping[str, str] = field(default_factory=dict)
    _loaded: dict[str, AnyPuzzle] = field(default_factory=dict, compare=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return Catalogue, (self.folder.resolve(), self.plugins)

    def __contains__(self, name: object) -> bool:
        return name in self.plugins or name in PUZZLES or name in _installed()

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([*PUZZLES, *self.plugins, *_installed()]))

    def is_ours(self, name: str) -> bool:
        return name in PUZZLES and name not in self.plugins

    def load(self, name: str) -> AnyPuzzle:
        """Raises PluginError for a plug-in that cannot be imported or lacks a method."""
        if name not in self._loaded:
            self._loaded[name] = load_puzzle(name) if self.is_ours(name) else self._plugin(name)
        return self._loaded[name]

    def _plugin(self, name: str) -> AnyPuzzle:
        target = self.plugins.get(name) or _installed()[name]
        module, _, attribute = target.partition(":")
        try:
            imported = _import_from(self.folder, module) if name in self.plugins else None
            found = getattr(imported or import_module(module), attribute)
            puzzle = found() if isinstance(found, type) else found
        except (Exception, SystemExit) as error:
            raise PluginError(f"cannot load `{target}`: {describe_crash(error)}") from error
        needed = ("start", "verify") if hasattr(puzzle, "verify") else _MOVE_METHODS
        if lacking := [f"`{m}`" for m in needed if not callable(getattr(puzzle, m, None))]:
            raise PluginError(f"`{target}` is not a puzzle: it lacks {listing(lacking)}")
        return cast(AnyPuzzle, puzzle)


def describe_crash(error: BaseException) -> str:
    """An exception on one line, with the last place in the plug-in's own code that it passed."""
    if isinstance(error, PluginError):
        return str(error)
    from traceback import extract_tb

    importlib = Path(import_module.__code__.co_filename).parent
    ours = str(Path(__file__).parents[1]), str(importlib), "<"
    frames = [
        frame
        for frame in extract_tb(error.__traceback__)
        if not frame.filename.startswith(ours) and Path(frame.filename).parent != importlib.parent
    ]
    place = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}{place}"


def describe_failure(name: str, error: BaseException) -> str:
    return f"the puzzle `{name}` failed: {describe_crash(error)}"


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
def _installed() -> dict[str, str]:
    from importlib.metadata import entry_points

    return {point.name.lower(): point.value for point in entry_points(group=ENTRY_POINTS)}
