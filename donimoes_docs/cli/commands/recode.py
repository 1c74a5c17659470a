"""`donimoes recode`: rewrite a book's files as UTF-8, from the encoding that the author names."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import click

from donimoes_docs.book.files.chapter_files import (
    chapter_files,
    open_source,
    own_files,
    readable,
    settings_file,
)
from donimoes_docs.book.files.language import FOLDER, open_catalogue
from donimoes_docs.book.files.letter_case import LetterCase
from donimoes_docs.book.settings.book_toml import Settings, read_settings
from donimoes_docs.book.structure.contents import contents_file
from donimoes_docs.book.text.decoding import decode, read_bytes
from donimoes_docs.book.text.source import Source
from donimoes_docs.cli.arguments import source_argument
from donimoes_docs.cli.terminal import printable, say
from donimoes_docs.diagnostics import Diagnostic, FileError, Span, counted, quoted
from donimoes_docs.publish.resources import overrides_of
from donimoes_docs.publish.writing.single_file import refusal, write_file, writing

_THEME_TEXT = (".html", ".xml", ".css", ".typ")
# Bytes that an encoding lacks are read as U+FFFD, or in ISO 8859 as control characters.
_MISREAD = re.compile("[\0\x80-\x9f\ufffd]")
# Some other characters' bytes in UTF-8 occur by chance in a code page, as in `groß“`.
_SURELY_UTF8 = re.compile("[à-öø-ž–—‘’“”…\ufeff]")


def _known_encoding(ctx: click.Context, param: click.Parameter, name: str) -> str:
    try:
        b"\xe9".decode(name, "replace")
    except (LookupError, ValueError):
        message = f"{quoted(name)} is not the name of an encoding, as `windows-1252` is."
        raise click.BadParameter(printable(message)) from None
    return name


@click.command("recode")
@source_argument
@click.option(
    "--from",
    "encoding",
    metavar="NAME",
    required=True,
    callback=_known_encoding,
    help="The encoding that the files were saved in, such as windows-1252.",
)
def command(source: Path, encoding: str) -> None:
    """Convert a book's files to UTF-8.

    SOURCE is a book's file or folder, and rules/ if left out. Files that can already be read are
    left alone, and each original is kept as FILE.bak.
    """
    paths = {os.path.realpath(path): path for path in _text_files(source, encoding)}.values()
    texts = {path: _converted(path, encoding) for path in paths if _is_bad_encoding(path)}
    _rewrite(texts)
    for path, text in texts.items():
        sample = next((line for line in text.splitlines() if not line.isascii()), text)
        say(printable(f"{readable(str(path))} now reads {quoted(sample.strip(), 70)}"))
    if texts:
        say(f"Converted {counted(len(texts), 'file')}, and kept each original as FILE.bak.")
    else:
        say("There is nothing to convert.")


def _text_files(source: Path, encoding: str) -> Iterator[Path]:
    chapters, case = [source], LetterCase()
    if source.is_dir():
        settings, toml = Settings(source), None
        if path := settings_file(source):
            yield path
            if _is_bad_encoding(path):
                text = decode(_converted(path, encoding).encode(), path.name).clean
                toml = Source(path, path.name, path.name, text)
            else:
                toml = open_source(path, source)
            settings = read_settings(toml, [])
        chapters = chapter_files(settings, toml, None, [])
        yield from (path for path in own_files(source / FOLDER) if _is_catalogue(path))
    yield from chapters
    yield from filter(None, (contents_file(chapter, case) for chapter in chapters))
    if theme := overrides_of(source):
        yield from (path for path in own_files(theme) if path.suffix in _THEME_TEXT)


def _is_catalogue(path: Path) -> bool:
    return path.suffix.lower() == ".po"


def _is_bad_encoding(path: Path) -> bool:
    try:
        open_catalogue(path) if _is_catalogue(path) else open_source(path, path.parent)
    except FileError as error:
        if error.diagnostic.code != "bad-encoding":
            raise
        return True
    return False


def _converted(path: Path, encoding: str) -> str:
    """Raises FileError at the first line that would come out garbled."""
    name = readable(str(path))
    data = read_bytes(path, name)
    text = data.decode(encoding, "replace")
    for number, line in enumerate(re.split("\r\n?|\n", text), 1):
        if _MISREAD.search(line):
            message = f"this line is not in {quoted(encoding)}, so nothing is converted"
            hint = "name another encoding after `--from`, or convert one file at a time"
            raise FileError(Diagnostic("bad-encoding", message, Span(name, number), (hint,)))
    for number, saved in enumerate(data.splitlines(), 1):
        as_utf8 = saved.decode("utf-8", "replace")
        if "\ufffd" not in as_utf8 and _SURELY_UTF8.search(as_utf8):
            message = "this line is in UTF-8 and others are not, so nothing is converted"
            hint = "type the line that `donimoes check` names again, and save the file as UTF-8"
            raise FileError(Diagnostic("bad-encoding", message, Span(name, number), (hint,)))
    return text


def _rewrite(texts: dict[Path, str]) -> None:
    """If one file cannot be written, those before it are put back."""
    backups = {path: path.with_name(f"{path.name}.bak") for path in texts}
    for path, backup in backups.items():
        if os.path.lexists(backup):
            message = "the original would be kept under this name, so nothing is converted"
            raise refusal(backup, message, "move or delete this file, and run the command again")
        if not os.access(path, os.W_OK):
            raise refusal(path, "the file is read-only, so nothing is converted")
    kept: list[Path] = []
    try:
        for path, backup in backups.items():
            write_file(backup, read_bytes(path, readable(str(path))))
            kept.append(path)
            with writing(backup):
                shutil.copymode(path, backup)
            write_file(path, texts[path].encode())
    except (FileError, KeyboardInterrupt):
        # A move needs no room on the disk, and where it fails the copy is still there.
        for path in kept:
            with suppress(OSError):
                backups[path].replace(path.resolve())
        raise
