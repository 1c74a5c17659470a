"""`donimoes new`."""

import re
import shlex
import sys
from pathlib import Path, PureWindowsPath

import click

from donimoes_docs.cli.arguments import TypedPath
from donimoes_docs.cli.terminal import printable, say

_LONGEST_TAG = 35


@click.command("new")
@click.argument("folder", metavar="DIR", type=TypedPath(file_okay=False, path_type=Path))
@click.option(
    "--language",
    metavar="TAG",
    default="en",
    help="The book's language: en, de, es, fr, or any other to translate our words into.",
)
def command(folder: Path, language: str) -> None:
    """Start a book in DIR, with a workflow for GitHub."""
    from donimoes_docs.book.files.chapter_files import readable
    from donimoes_docs.book.settings.book_toml import LANGUAGE
    from donimoes_docs.publish.starter import start_book

    if len(language) > _LONGEST_TAG or not re.fullmatch(LANGUAGE, language):
        raise click.BadParameter("give a tag such as de or pt-BR", param_hint="--language")
    catalogue = start_book(folder, language.replace("_", "-"))
    name = printable(readable(str(folder)))
    say(f"Started a book in {name}. To write it in your browser:\n")
    say(f"  {_going_to(name)}")
    say("  donimoes studio .")
    say("\nFor the site and the PDF, in site/:\n")
    say("  donimoes build .")
    if catalogue:
        say(f"\nWe have no translation into {language}. Fill in {catalogue} to make one.")


def _going_to(folder: str) -> str:
    if sys.platform != "win32":
        return f"cd {shlex.quote(folder)}"
    # cmd knows no single quotes, and its `cd` stays on the same drive.
    verb = "pushd" if PureWindowsPath(folder).drive else "cd"
    return f"{verb} {folder}" if re.fullmatch(r"[\w.:\\-]+", folder) else f'{verb} "{folder}"'
