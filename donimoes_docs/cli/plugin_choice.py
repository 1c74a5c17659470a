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


class NearbyPlugins(Generic[Loaded]):
    """The puzzles or the games that the book in a folder has, or those in `.` and `rules`."""

    def __init__(
        self, kind: Callable[[Catalogue], Registry[Loaded]], folder: Path | None = None
    ) -> None:
        self._faults: list[Diagnostic] = []
        folders = [folder] if folder else _BOOK_FOLDERS
        books = (open_settings(each, self._faults)[0] for each in folders)
        self._registries = [kind(Catalogue.of(b.folder, b.puzzles, b.games)) for b in books]

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(name for registry in self._registries for name in registry))

    def registry_with(self, name: str) -> Registry[Loaded] | None:
        owners = (registry for registry in self._registries if name in registry.own)
        return next(owners, self._registries[0] if name in self._registries[0] else None)

    def unknown(self, name: str) -> str:
        """What to say of that name. A fault in the settings, which may be why, is shown now."""
        show_diagnostics(self._faults, err=True)
        noun = self._registries[0].noun
        return printable(f"there is no {noun} {quoted(name)}: {suggest(name, list(self))}")


@contextmanager
def in_use(registry: Registry[Loaded], name: str) -> Iterator[Loaded]:
    """A plug-in that fails, while it loads or within the block, ends the command with a message."""
    ours = click.ClickException, click.exceptions.Exit, click.Abort, FileError, BrokenPipeError
    try:
        with registry.using(name, *ours, WorkerError) as loaded:
            yield loaded
    except (PluginError, WorkerError) as error:
        raise click.ClickException(printable(str(error))) from None


def warn_of_near_misses(registry: Registry[Loaded], name: str) -> None:
    for message in registry.near_misses(name):
        say(printable(f"warning: {message}"), err=True)


@contextmanager
def chosen_puzzle(name: str, folder: Path | None = None) -> Iterator[AnyPuzzle]:
    name, nearby = name.lower(), NearbyPlugins(lambda catalogue: catalogue.puzzles, folder)
    if (registry := nearby.registry_with(name)) is None:
        raise click.BadParameter(nearby.unknown(name), param_hint="'PUZZLE'")
    with in_use(registry, name) as puzzle:
        warn_of_near_misses(registry, name)
        yield puzzle
