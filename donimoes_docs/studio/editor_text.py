"""Places in the editor's text: of faults, of diagrams, and of what is to be written there."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate
from pathlib import Path
from unicodedata import normalize

from donimoes_docs.book.files.chapter_files import open_source
from donimoes_docs.book.markdown.front_matter import read_front_matter
from donimoes_docs.book.markdown.parser import read_document
from donimoes_docs.book.model import Book
from donimoes_docs.book.nodes import BrokenDiagram, DiagramBlock, walk
from donimoes_docs.book.text.source import Excerpt, Source
from donimoes_docs.diagnostics import Diagnostic, Span
from donimoes_docs.studio import Json

_OPENING = re.compile(r"([^`~]*)(?:```|~~~)")
INDENT = "    "
_MOST_COMPOSED = 1000
_MOST_MENDS = 8


class EditorText:
    """The editor counts in UTF-16 from the start of the text, with accents as they were typed."""

    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self._units = text.encode("utf-16-le", "surrogatepass")
        self._starts = [*accumulate((_length(line) + 1 for line in self.lines), initial=0)]

    def offset(self, line: int, column: int) -> int:
        line = min(line, len(self.lines))
        typed, count = self.lines[line - 1], column - 1
        if column < _MOST_COMPOSED and not typed.isascii():
            while count < len(typed) and len(normalize("NFC", typed[: count + 1])) < column:
                count += 1
        return self._starts[line - 1] + _length(typed[:count])

    def between(self, start: int, end: int | None = None) -> str:
        units = self._units[2 * start : None if end is None else 2 * end]
        return units.decode("utf-16-le", "surrogatepass")

    def end_of(self, line: int) -> int:
        return self._starts[min(line, len(self.lines))] - 1

    def range(self, span: Span) -> Json:
        """One with no column is its whole line."""
        line, column = span.line or 1, span.column or 1
        end = self.offset(line, column + span.length) if span.column else self.end_of(line)
        return {"from": self.offset(line, column), "to": end}


def _length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def fault_data(fault: Diagnostic, text: EditorText | None) -> Json:
    """With no `text`, it is in another file than the one that is open."""
    data = {
        "severity": fault.severity,
        "code": fault.code,
        "message": fault.labelled,
        "hints": fault.hints,
        "line": fault.span.line,
        "column": fault.span.column,
        "mends": _mends(fault, text) if text else [],
    }
    return data | text.range(fault.span) if text else data


def _mends(fault: Diagnostic, text: EditorText) -> list[Json]:
    """Of many, those most like what was typed. One whose word is not found once is left out."""
    place, edits = text.range(fault.span), []
    typed = text.between(place["from"], place["to"])
    for new, old in fault.mends:
        edges = r"(?<![^\W_])" * (len(old) > 1), r"(?![^\W_])" * (len(old) > 1)
        found = [*re.finditer(re.escape(old).join(edges) if old else "^.*", typed, re.IGNORECASE)]
        if len(found) == 1:
            start = place["from"] + _length(typed[: found[0].start()])
            was = found[0][0]
            edits.append({"from": start, "to": start + _length(was), "insert": new, "was": was})
    edits.sort(key=lambda edit: -SequenceMatcher(None, edit["was"], edit["insert"]).ratio())
    return edits[:_MOST_MENDS]


def fence_data(opening: Span, excerpt: Excerpt, text: EditorText) -> Json | None:
    """From the end of its opening line to the end of its last, before the closing one.

    Each line inside starts with `margin`. A diagram in HTML gives None.
    """
    line, lines = opening.line or 1, excerpt.source.tidy_lines
    if excerpt.line == line:
        return _indented_data(excerpt, text)
    if not (marks := _OPENING.match(lines[line - 1])):
        return None
    has_a_line = bool(excerpt.text) or (line < len(lines) and not lines[line].strip(" >"))
    last = line + excerpt.text.count("\n") + has_a_line
    return {
        "start": text.offset(line, 1),
        "from": text.end_of(line),
        "to": text.end_of(last),
        "margin": _margin(marks[1]),
        "text": excerpt.text,
    }


def _indented_data(excerpt: Excerpt, text: EditorText) -> Json | None:
    """Its first edit puts it in a fence, since only there is every board read as a diagram."""
    first = excerpt.text.partition("\n")[0].expandtabs(4).rstrip()
    whole = excerpt.source.tidy_lines[excerpt.line - 1].expandtabs(4).rstrip()
    if not whole.endswith(INDENT + first):
        return None
    lead = whole.removesuffix(INDENT + first)
    start, margin = text.offset(excerpt.line, 1), _margin(lead)
    return {
        "start": start,
        "from": start,
        "to": text.end_of(excerpt.line + excerpt.text.count("\n")),
        "margin": margin,
        "text": excerpt.text,
        "lacks": [f"{lead}```domino", f"\n{margin}```"],
    }


def _margin(lead: str) -> str:
    """What keeps a line in the same quote or list item as one that starts with `lead`."""
    return re.sub("[^>]", " ", lead)


def diagrams_in(book: Book, source: Source) -> Iterator[DiagramBlock | BrokenDiagram]:
    solutions = [*book.orphans, *(each for problem in book.problems for each in problem.solutions)]
    found = [*walk(book.blocks, stop_at=()), *book.diagrams, *(each.answer for each in solutions)]
    drawn = (each for each in found if isinstance(each, DiagramBlock | BrokenDiagram))
    yield from {each.span: each for each in drawn if each.span.file == source.name}.values()


def place_block(request: Json) -> Json:
    """The edit that puts `block` after whatever holds the `line`, with blank lines round it.

    One with a heading goes at the end, so that no text of the author's comes under that heading.
    """
    text, source = EditorText(request["text"]), open_source(Path(), Path(), request["text"])
    front = read_front_matter(source, []).end
    blocks = read_document(source, front, []).root.inside
    line = len(text.lines) if request["block"].startswith("#") else max(request["line"], front)
    line = max([line, *(each.last_line for each in blocks if each.line <= line)])
    line = min(line, len(text.lines))
    while line and not text.lines[line - 1].strip():
        line -= 1
    has_gap = line < len(text.lines) and not text.lines[line].strip()
    at, before = (text.end_of(line), "\n\n") if line else (0, "")
    after = "" if line and has_gap else "\n"
    return {"from": at, "to": at, "insert": before + request["block"].strip("\n") + after}
