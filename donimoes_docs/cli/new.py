"""`donimoes new`."""

import re
import shlex
import sys
from pathlib import Path, PureWindowsPath

import click

from donimoes_docs.cli.arguments import TypedPath
from donimoes_docs.cli.terminal import printable, say


@click.command("new")
@click.argument("folder", metavar="DIR", type=TypedPath(file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Start a book in DIR, with a workflow for GitHub."""
    from donimoes_docs.book.files import readable
    from donimoes_docs.publish.starter import start_book

    start_book(folder)
    name = printable(readable(str(folder)))
    say(f"Started a book in {name}. For a live preview:\n")
    say(f"  {_going_to(name)}")
    say("  donimoes serve .")
    say("\nFor the site and the PDF, in site/:\n")
    say("  donimoes build .")


def _going_to(folder: str) -> str:
    if sys.platform != "win32":
        return f"cd {shlex.quote(folder)}"
    # cmd knows no single quotes, and its `cd` stays on the same drive.
    verb = "pushd" if PureWindowsPath(folder).drive else "cd"
    return f"{verb} {folder}" if re.fullmatch(r"[\w.:\\-]+", folder) else f'{verb} "{folder}"'
