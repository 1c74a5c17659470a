"""Typst with a book's settings, fonts and theme, and its failures as our own diagnostics."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from donimoes_docs.book.files.chapter_files import readable
from donimoes_docs.book.files.theme_files import read_theme_file, theme_files
from donimoes_docs.book.model import Book
from donimoes_docs.diagnostics import Diagnostic, FileError, Span, cause_of, quoted
from donimoes_docs.messages import Message
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.page_parts import Page
from donimoes_docs.publish.fonts import added_fonts, chosen_fonts, setting_span
from donimoes_docs.publish.pdf.chapters import write_chapters
from donimoes_docs.publish.pdf.measuring.room import type_area
from donimoes_docs.publish.pdf.page_layout import PageLayout
from donimoes_docs.publish.pdf.references import TypstNames
from donimoes_docs.publish.pdf.typst_code import call, printable
from donimoes_docs.publish.pdf.typst_compiler import Compiler, TypstError

MAIN = "main.typ"
_HOOKS = "book.typ"


@contextmanager
def typst_project(references: TypstNames, theme: Path | None) -> Iterator["TypstProject"]:
    """`theme` is the book's `_theme` folder. Whatever goes wrong inside raises FileError."""
    book = references.edition.book
    faults: list[Diagnostic] = []
    fonts = added_fonts(book, faults)
    if faults:
        raise FileError(faults[0])
    try:
        with TemporaryDirectory(prefix="donimoes-", ignore_cleanup_errors=True) as scratch:
            project = TypstProject(references, Compiler(Path(scratch), fonts), theme)
            try:
                yield project
            except TypstError as failure:
                raise FileError(project.diagnose(failure)) from None
    except OSError as error:
        cause = f"cannot write to the temporary folder: {cause_of(error)}"
        raise FileError(_cannot_set(book, cause)) from None


class TypstProject:
    """`write` makes MAIN ready for the `compiler`. A cover needs only `configure`."""

    def __init__(self, references: TypstNames, compiler: Compiler, theme: Path | None) -> None:
        self.references, self.compiler = references, compiler
        self.book = references.edition.book
        self.theme = theme if theme and (theme / _HOOKS).is_file() else None
        self._written: set[str] = set()
        compiler.add({f"_theme/{_HOOKS}": b""})
        own = theme_files(self.theme, self.book.settings) if self.theme else {}
        compiler.add({f"_theme/{name}": read_theme_file(path) for name, path in own.items()})

    def write(self, pages: Sequence[Page], layout: PageLayout, **more: object) -> int:
        """With every file that `references` has by then. Gives about how many pages it takes.

        A picture for a press whose width is known is left out, for the caller to draw.
        It may be written again for another layout. A file that has been changed since stays so.
        """
        self.configure(layout, **more)
        self.references.undo(0)
        area = type_area(layout, self.references.edition)
        made = write_chapters(self.references, pages, area, is_foreseeable=not self.theme)
        references = self.references
        new = references.files.keys() - self._written
        new -= references.undrawn.keys() & references.widths.keys()
        self.compiler.add({MAIN: made.code.encode()})
        self.compiler.add({name: references.files[name] for name in new})
        self._written |= new
        return made.pages

    def configure(self, layout: PageLayout, **more: object) -> None:
        families, profile = self.compiler.families, self.references.profile
        settings = _settings(self.references.edition) | {
            "page": layout.checked(self.book),
            "fonts": [name for names in families.values() for name in names],
            "cover": None,
            "inks": profile and profile.inks,
        }
        for key, (name, fonts) in chosen_fonts(self.book).items():
            settings[key] = [each for font in fonts for each in families[font]][:1] or [name]
        self.compiler.add({"settings.json": json.dumps(settings | more).encode()})

    def diagnose(self, failure: TypstError) -> Diagnostic:
        """Each of the author's images is set by itself, to find one at fault."""
        for asset, (file, span) in self.references.images.items():
            self.compiler.add({"trial.typ": f"#{call('image', file).code}".encode()})
            try:
                self.compiler.run("trial.typ")
            except TypstError:
                message = f"the image {quoted(asset.name)} is in a form that a PDF cannot hold"
                return Diagnostic("bad-image", message, span, ("save it again as PNG or JPEG",))
        if self.theme:
            place = re.search(r"_theme[/\\]([^:\n]+):([0-9]+)", failure.report)
            name, line = (place[1], int(place[2])) if place else (_HOOKS, None)
            span = Span(readable(str(self.theme / name)), line)
            return Diagnostic("bad-template", f"this template fails: {failure}", span)
        if self.book.settings.fonts and "font" in str(failure):
            message = "a font is damaged, or may not be embedded in a PDF"
            return Diagnostic("bad-font", message, setting_span(self.book, "fonts"))
        return _cannot_set(self.book, str(failure))


def _settings(edition: Edition) -> dict[str, Any]:
    settings, asked, say = edition.settings, edition.settings.print, edition.words.text
    isbn = printable(settings.printed_isbn)
    tag = re.match(r"(?i)([a-z]{2,3})\b(?:-[a-z]{4}\b)?(?:-([a-z]{2})\b)?", settings.language)
    return {
        "title": printable(settings.title),
        "subtitle": printable(settings.subtitle),
        "author": printable(settings.author),
        "licence": _paragraphs(settings.licence),
        "dedication": [line.strip() for line in printable(asked.dedication).splitlines()],
        "isbn": isbn and say(Message("ISBN {number}", number=isbn)),
        "on-page": say(Message("(page {page})", page="{page}")),
        "wrong": say(Message("Wrong solution")),
        "language": tag[1].lower() if tag else "en",
        "direction": settings.direction,
        "region": tag[2] if tag else None,
        "accent": asked.accent or None,
        "typography": asked.typography,
        "curly-quotes": asked.curly_quotes,
        "recto": asked.recto,
        "ornament": asked.ornament,
    }


def _paragraphs(text: str) -> list[str]:
    return [
        " ".join(each.split()) for each in re.split(r"\n\s*\n", printable(text)) if each.strip()
    ]


def _cannot_set(book: Book, cause: str) -> Diagnostic:
    span = Span(setting_span(book, "title").file)
    hint = "`build --no-pdf` makes the site alone"
    return Diagnostic("bad-output", f"the PDF cannot be made: {cause}", span, (hint,))
