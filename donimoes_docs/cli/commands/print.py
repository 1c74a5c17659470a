"""`donimoes print`."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from donimoes_docs.cli.arguments import (
    as_in_print_table,
    keep_going_option,
    output_folder_option,
    paper_option,
    source_argument,
    strict_option,
)

_setting = partial(click.option, callback=as_in_print_table)
_FOR_A_HANDOUT = {"only": "--only", "columns": "--columns", "solutions": "--no-solutions"}


@click.command("print")
@source_argument
@output_folder_option(default="print", show_default=True)
@_setting("--printer", metavar="[kdp|lulu|ingram|none]", help="Who is to print and bind the book.")
@paper_option
@_setting(
    "--ink",
    metavar="[black|colour|standard-colour]",
    help="For the pages. A printer's default is black.",
)
@_setting("--stock", metavar="[white|cream]", help="The paper, which decides the spine's width.")
@_setting("--spine", metavar="LENGTH", help="The width on the printer's cover template.")
@_setting("--per-page", metavar="[1|2|4|6]", help="So many problems to a page, as large as fit.")
@click.option(
    "--large-print", is_flag=True, default=None, help="Type of 16 pt or more, and squares of 12 mm."
)
@_setting("--only", metavar="ID,...", help="A handout of the sections with these headings.")
@_setting("--columns", metavar="N", help="A handout in 1, 2 or 3 columns.")
@click.option("--no-solutions", is_flag=True, help="A handout without solutions.")
@strict_option
@keep_going_option
def command(
    source: Path, output: Path, no_solutions: bool, strict: bool, keep_going: bool, **given: Any
) -> None:
    """Check a book, then write a printer's files, or a handout.

    SOURCE is a book's file or folder, and rules/ if left out. The flags replace the keys of
    [print] in its book.toml.
    """
    from donimoes_docs.cli.reporting import show_published
    from donimoes_docs.publish.building import print_book
    from donimoes_docs.publish.options import Options

    flags = {key: value for key, value in given.items() if value is not None}
    flags |= {"solutions": False} if no_solutions else {}
    if flags.get("only") == ():
        raise click.BadParameter("give the id of at least one heading.", param_hint="'--only'")
    for key in _FOR_A_HANDOUT:
        if key in flags and flags.setdefault("printer", "none") != "none":
            cause = f"{_FOR_A_HANDOUT[key]} is for a handout, so it cannot go with --printer."
            raise click.UsageError(cause)
    options = Options(strict=strict, keep_going=keep_going)
    show_published(*print_book(source, output, flags, options))
