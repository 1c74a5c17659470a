"""The puzzle or game that a command names: ours, an installed one, or a book's own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Generic

import click

from donimoes_docs.book.files.chapter_files import open_settings
from donimoes_docs.cli.terminal import printable, say, show_diagnostics
from donimoes_docs.diagnostics import Diagnostic, FileError, quoted, suggest
from donimoes_docs.engine.puzzle.puzzle import AnyPuzzle
from donimoes_docs.engine.workers import WorkerError
from donimoes_docs.plugins.crashes import PluginError
from donimoes_docs.plugins.hooks import Loaded
from donimoes_docs.plugins.registry import Catalogue, Registry

_BOOK_FOLDERS = Path(), Path("rules")


class Nearby(Generic[Loaded]):
    """One kind of shelf, from the books in this folder and in `rules`."""

    def __init__(self, kind: Callable[[Catalogue], Registry[Loaded]]) -> None:
        self._faults: list[Diagnostic] = []
        books = (open_settings(folder, self._faults)[0] for folder in _BOOK_FOLDERS)
        self._shelves = [kind(Catalogue.of(b.folder, b.puzzles, b.games)) for b in books]

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(name for shelf in self._shelves for name in shelf))

    def shelf_with(self, name: str) -> Registry[Loaded] | None:
        owners = (shelf for shelf in self._shelves if name in shelf.own)
        return next(owners, self._shelves[0] if name in self._shelves[0] else None)

    def unknown(self, name: str) -> str:
        """What to say of that name. A fault in the settings, which may be why, is shown now."""
        show_diagnostics(self._faults, err=True)
        noun = self._shelves[0].noun
        return printable(f"there is no {noun} {quoted(name)}: {suggest(name, list(self))}")


@contextmanager
def in_use(shelf: Registry[Loaded], name: str) -> Iterator[Loaded]:
    """A plug-in that fails, while it loads or within the block, ends the command with a message."""
    ours = click.ClickException, click.exceptions.Exit, click.Abort, FileError, BrokenPipeError
    try:
        with shelf.using(name, *ours, WorkerError) as loaded:
            yield loaded
    except (PluginError, WorkerError) as error:
        raise click.ClickException(printable(str(error))) from None


def warn_of_near_misses(shelf: Registry[Loaded], name: str) -> None:
    for message in shelf.near_misses(name):
        say(printable(f"warning: {message}"), err=True)


@contextmanager
def chosen_puzzle(name: str) -> Iterator[AnyPuzzle]:
    name, nearby = name.lower(), Nearby(lambda catalogue: catalogue.puzzles)
    if (shelf := nearby.shelf_with(name)) is None:
        raise click.BadParameter(nearby.unknown(name), param_hint="'PUZZLE'")
    with in_use(shelf, name) as puzzle:
        warn_of_near_misses(shelf, name)
        yield puzzle
