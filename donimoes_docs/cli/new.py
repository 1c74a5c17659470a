"""`donimoes new`."""

import shlex
import sys
from pathlib import Path
from subprocess import list2cmdline

import click

from donimoes_docs.cli.terminal import printable, say


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Start a book in DIR, with a workflow for GitHub."""
    from donimoes_docs.book.files import readable
    from donimoes_docs.publish.starter import start_book

    start_book(folder)
    name = printable(readable(str(folder)))
    say(f"Started a book in {name}. Next:\n")
    # cmd.exe does not know the single quotes that shlex writes.
    say(f"  cd {list2cmdline([name]) if sys.platform == 'win32' else shlex.quote(name)}")
    say("  donimoes serve .    # a live preview")
    say("  donimoes build .    # the site and the PDF, in site/")
