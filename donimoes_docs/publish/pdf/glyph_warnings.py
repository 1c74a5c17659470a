"""Characters that no font has. Typst prints an empty box for one, and says nothing."""

import html
import re
import unicodedata
from collections.abc import Iterator

from donimoes_docs.book import nodes
from donimoes_docs.book.markdown.html_tags import COMMENTS
from donimoes_docs.book.model import Book
from donimoes_docs.book.text.source import Excerpt, Source
from donimoes_docs.diagnostics import Diagnostic, Span
from donimoes_docs.messages import listing
from donimoes_docs.publish.fonts import added_fonts, setting_span, shipped_characters
from donimoes_docs.publish.pdf.svg_warnings import drawings, lettering
from donimoes_docs.publish.pictures.font_outlines import unlettered

# Text with no match needs no font opened. A test holds that the fonts have all the rest.
UNUSUAL = re.compile(r"[^\t\n -~\xa0-\u017f\u2010-\u2027←-↓−≠≤≥€]")
# Joiners, direction marks and variation selectors, which have no shape of their own.
_INVISIBLE = re.compile(
    r"[\u034f\u061c\u180b-\u180f\u200b-\u200f\u2028-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff"
    r"\U000e0000-\U000e0fff]"
)
_TYPED = re.compile(rf"&#?\w{{1,32}};|{UNUSUAL.pattern}")
_MOST_NAMED = 8
_HINT = 'add a font that has it to `book.toml`, like `fonts = ["fonts/NotoSansSC.otf"]`'


def missing_glyphs(book: Book) -> list[Diagnostic]:
    """A warning for each line with such characters, and an error for each unusable font."""
    diagnostics: list[Diagnostic] = []
    fonts = added_fonts(book, diagnostics)
    typed = set(UNUSUAL.findall("".join(_printed(book))))
    drawn = [(UNUSUAL.findall(lettering(root)), span) for root, span in drawings(book)]
    translated = set(UNUSUAL.findall(book.language.own_words))
    unusual = typed.union(translated, *(characters for characters, _ in drawn))
    lacking = {each for each in unusual if not _INVISIBLE.match(each)}
    if lacking:
        known = shipped_characters().union(*(font.characters for font in fonts))
        lacking = {each for each in lacking if ord(each) not in known}
    for characters, span in drawn:
        if boxes := [each for each in dict.fromkeys(characters) if each in lacking]:
            diagnostics.append(_warning(boxes, span))
    diagnostics += translation_warnings(book, lacking & translated)
    return diagnostics + glyph_warnings(book, lacking & typed | unlettered(book))


def translation_warnings(book: Book, lacking: set[str]) -> Iterator[Diagnostic]:
    """One for each of the book's catalogues, where nearly every line might deserve one."""
    for source, _ in book.language.own if lacking else ():
        places = [
            (span, characters)
            for span, characters in _places(source, lacking)
            if not source.lines[(span.line or 1) - 1].lstrip().startswith("#")
        ]
        if places:
            yield _warning([*dict.fromkeys(c for _, each in places for c in each)], places[0][0])


def glyph_warnings(book: Book, lacking: set[str]) -> list[Diagnostic]:
    """One for each line that has any of these characters."""
    diagnostics: list[Diagnostic] = []
    unplaced = set(lacking)
    catalogues = [source for source, _ in book.language.own]
    for source in [each for each in book.sources if lacking and each not in catalogues]:
        for span, characters in _places(source, lacking):
            diagnostics.append(_warning(characters, span))
            unplaced -= set(characters)
    if unplaced:
        # These come from a file's name, or from an escape in the settings or the front matter.
        diagnostics.append(_warning(sorted(unplaced), setting_span(book, "title")))
    return diagnostics


def _places(source: Source, lacking: set[str]) -> Iterator[tuple[Span, list[str]]]:
    text = COMMENTS.sub(lambda match: re.sub(".", " ", match[0]), source.text)
    for number, line in enumerate(text.split("\n"), 1):
        found = [
            (match, character)
            for match in _TYPED.finditer(line)
            for character in html.unescape(match[0])
            if character in lacking
        ]
        if found:
            first = found[0][0]
            span = Span(source.name, number, first.start() + 1, len(first[0]))
            yield span, list(dict.fromkeys(character for _, character in found))


def _warning(characters: list[str], span: Span) -> Diagnostic:
    names = [
        f"U+{ord(each):04X}"
        if unicodedata.category(each).startswith("C")
        else f"`{each}` (U+{ord(each):04X})"
        for each in characters[:_MOST_NAMED]
    ]
    if len(characters) > _MOST_NAMED:
        names.append(f"{len(characters) - _MOST_NAMED:,} more")
    message = f"no font has {listing(names, 'or')}, so an empty box or a `?` is printed"
    return Diagnostic("missing-glyph", message, span, (_HINT,))


def _printed(book: Book) -> Iterator[str]:
    """All the text in the PDF's pages. Addresses and alt text are not in them."""
    settings = book.settings
    yield from (settings.title, settings.subtitle, settings.author, settings.licence, settings.isbn)
    yield from (settings.print.dedication, settings.print.blurb)
    roots = book.blocks
    for solution in *book.orphans, *(s for problem in book.problems for s in problem.solutions):
        if isinstance(solution.answer, Excerpt):
            yield solution.answer.text
        else:
            roots.append(solution.answer)
    for node in nodes.walk(roots, stop_at=()):
        match node:
            case nodes.Text(text) | nodes.Code(text) | nodes.CodeBlock(text=text):
                yield text
            case nodes.Heading():
                yield node.description + "".join(fact.value for fact in node.facts)
            case nodes.DiagramBlock() | nodes.TilesBlock():
                yield node.excerpt.text * node.shows_source
            case nodes.ExampleBlock():
                yield node.excerpt.text
            case nodes.BrokenDiagram():
                yield node.excerpt.text
