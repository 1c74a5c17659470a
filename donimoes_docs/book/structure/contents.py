"""Chapter descriptions for the table of contents, from `NAME_contents.csv` beside `NAME.md`."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from donimoes_docs.book.files.chapter_files import find_file, open_source, readable
from donimoes_docs.book.files.letter_case import LetterCase
from donimoes_docs.book.files.privacy import PublicFiles
from donimoes_docs.book.structure.headings import title_key
from donimoes_docs.book.structure.outline import Outline
from donimoes_docs.book.structure.section import Section
from donimoes_docs.book.text.source import Source
from donimoes_docs.book.text.spelling import Guesses
from donimoes_docs.diagnostics import Diagnostic, FileError, quoted

_HEADER = ("heading", "description")


def contents_file(chapter: Path, case: LetterCase) -> Path | None:
    name = f"{readable(chapter.stem)}_contents.csv"
    return find_file(chapter.parent, case.other_spelling(chapter.parent, name) or name)


def describe_sections(
    outlines: list[Outline], public: PublicFiles, diagnostics: list[Diagnostic]
) -> list[Source]:
    """Give sections their descriptions. Returns the files that were read."""
    sources, case = [], LetterCase()
    for outline in outlines:
        if path := contents_file(outline.source.path, case):
            try:
                public.require(path)
                sources.append(open_source(path, path.parent))
            except FileError as error:
                diagnostics.append(error.diagnostic)
                continue
            # Of headings with one text, a chapter's comes first, and then this file's.
            sections = [section for each in (outline, *outlines) for section in each.sections]
            sections.sort(key=lambda section: section.depth)
            titles = {title_key(section.text): section for section in reversed(sections)}
            diagnostics += _describe(sources[-1], titles)
    return sources


def _describe(source: Source, titles: dict[str, Section]) -> Iterator[Diagnostic]:
    rows, delimiter, fault = _read_rows(source)
    guesses = Guesses()
    keys = [[title_key(cell) for cell in cells] for _, cells in rows]
    header = next((n for n, row in enumerate(keys) if _HEADER[0] in row), None)
    names = keys[header] if header is not None else list(_HEADER)
    heading = names.index(_HEADER[0])
    column = names.index(_HEADER[1]) if _HEADER[1] in names else heading + 1
    for line, cells in rows[0 if header is None else header + 1 :]:
        title = cells[heading].strip() if heading < len(cells) else ""
        if section := titles.get(title_key(title)) if title else None:
            # A comma in a last column that nobody put in quotes is part of the description.
            words = cells[column : None if column >= len(names) - 1 else column + 1]
            text = " ".join(delimiter.join(words).rstrip(delimiter + " \n").split())
            section.description = text or section.description
        elif title_key(title) != _HEADER[0]:
            meant = guesses.nearest(title, titles)
            hints = (f"did you mean {quoted(titles[meant].text)}?",) if meant else ()
            message = f"the book has no heading {quoted(title)}"
            yield Diagnostic("bad-contents", message, source.span(line), hints)
    if fault:
        yield fault


def _read_rows(source: Source) -> tuple[list[tuple[int, list[str]]], str, Diagnostic | None]:
    """The rows that hold anything, each with its first line, up to any that cannot be read."""
    header = re.search(r"""(?im)^[^\n]*?\b(?:heading|description)["' ]*([,;\t|])""", source.text)
    first = header or re.search(r"([,;\t])", source.text)
    delimiter = first[1] if first else ","
    lines = [line.rstrip(" \u00a0") + "\n" for line in source.lines]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            if reader.line_num > line and "".join(lines[line - 1 : reader.line_num]).count('"') % 2:
                raise csv.Error("a quotation mark is never closed")
            if '"' not in lines[line - 1]:
                cells = lines[line - 1].split(delimiter)  # with the space after each comma
            if "".join(cells).strip() and not cells[0].lower().startswith("sep="):
                rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        message = f"cannot read this row: {error}"
        return rows, delimiter, Diagnostic("bad-contents", message, source.span(line))
    return rows, delimiter, None
