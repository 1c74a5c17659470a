"""The puzzle that a command's PUZZLE argument names: ours, an installed one, or a book's own."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from donimoes_docs.book.files import open_settings
from donimoes_docs.catalogue import Catalogue, PluginError, Shelf
from donimoes_docs.cli.terminal import printable, say, show_diagnostics
from donimoes_docs.diagnostics import Diagnostic, FileError, quoted, suggest
from donimoes_docs.engine.puzzle import AnyPuzzle

_BOOK_FOLDERS = Path(), Path("rules")


@contextmanager
def chosen_puzzle(name: str) -> Iterator[AnyPuzzle]:
    """A plug-in that fails, while it loads or within the block, ends the command with a message."""
    name = name.lower()
    shelf = _shelf_with(name)
    ours = click.ClickException, click.exceptions.Exit, click.Abort, FileError
    try:
        with shelf.using(name, *ours) as puzzle:
            for message in shelf.near_misses(name):
                say(printable(f"warning: {message}"), err=True)
            yield puzzle
    except PluginError as error:
        raise click.ClickException(printable(str(error))) from None


def _shelf_with(name: str) -> Shelf[AnyPuzzle]:
    faults: list[Diagnostic] = []
    books = [
        Catalogue.of(each, open_settings(each, faults)[0].puzzles).puzzles for each in _BOOK_FOLDERS
    ]
    for shelf in books:
        if name in shelf.own:
            return shelf
    if name in books[0]:
        return books[0]
    show_diagnostics(faults, err=True)  # one of them may be why the name is unknown
    hint = suggest(name, {known for shelf in books for known in shelf})
    message = printable(f"there is no puzzle {quoted(name)}: {hint}")
    raise click.BadParameter(message, param_hint="'PUZZLE'")
