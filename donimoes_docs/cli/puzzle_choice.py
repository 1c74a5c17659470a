"""The puzzle that a command's PUZZLE argument names: ours, an installed one, or a book's own."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from donimoes_docs.book.files import open_settings
from donimoes_docs.book.plugins import Catalogue, describe_failure
from donimoes_docs.cli.terminal import printable, show_diagnostics
from donimoes_docs.diagnostics import Diagnostic, FileError, quoted, suggest
from donimoes_docs.engine.puzzle import AnyPuzzle

_BOOK_FOLDERS = Path(), Path("rules")


@contextmanager
def chosen_puzzle(name: str) -> Iterator[AnyPuzzle]:
    """A plug-in that fails, while it loads or within the block, ends the command with a message."""
    name = name.lower()
    catalogue = _catalogue_with(name)
    try:
        yield catalogue.load(name)
    except (click.ClickException, click.exceptions.Exit, click.Abort, FileError):
        raise
    except Exception as error:
        if catalogue.is_ours(name):
            raise
        raise click.ClickException(printable(describe_failure(name, error))) from None


def _catalogue_with(name: str) -> Catalogue:
    faults: list[Diagnostic] = []
    books = [Catalogue(each, open_settings(each, faults)[0].puzzles) for each in _BOOK_FOLDERS]
    for catalogue in books:
        if name in catalogue.plugins:
            return catalogue
    if name in books[0]:
        return books[0]
    show_diagnostics(faults, err=True)  # one of them may be why the name is unknown
    hint = suggest(name, {known for catalogue in books for known in catalogue.names})
    message = printable(f"there is no puzzle {quoted(name)}: {hint}")
    raise click.BadParameter(message, param_hint="'PUZZLE'")
