"""Read a file's headings, and their attributes, as a tree of sections."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath

from markdown_it.token import Token

from donimoes_docs.book.markdown.attributes import named
from donimoes_docs.book.markdown.elements import Document, Element
from donimoes_docs.book.markdown.front_matter import FrontMatter, read_front_matter
from donimoes_docs.book.markdown.html_tags import read_tag
from donimoes_docs.book.markdown.parser import read_document
from donimoes_docs.book.model import Allowance
from donimoes_docs.book.nodes import FACTS, HouseRule
from donimoes_docs.book.settings.book_toml import why_not_allowed
from donimoes_docs.book.structure.headings import puzzle_titled
from donimoes_docs.book.structure.section import Section
from donimoes_docs.book.text.source import Source
from donimoes_docs.diagnostics import Diagnostic, Span, nearest, quoted, suggest
from donimoes_docs.engine.puzzle.grades import GRADES
from donimoes_docs.plugins.registry import Catalogue

_UNREAD_ATTRIBUTE = re.compile(
    r"(?i)\{:?\s*(?:(?:puzzle|allow)\b|(?:game|grade|players|time|equipment)\s*=)"
)
_UNREAD_HOUSE_RULE = re.compile(r"(?i)\bgame\s*=\s*[\w-]+[\s,]+\w")
HEADING_ATTRIBUTES = "puzzle", "allow", "game", "grade", *FACTS
_LIKE_OURS = "name", "title"  # HTML's own


@dataclass(eq=False)
class Outline:
    """`sections` are in order, the root first, and then one for each heading of `document`."""

    source: Source
    front: FrontMatter
    document: Document
    sections: list[Section]

    @cached_property
    def section_of(self) -> dict[Element, Section]:
        """That which each heading opens."""
        return dict(zip(self.document.headings, self.sections[1:], strict=True))

    @property
    def stem(self) -> str:
        return PurePosixPath(self.source.relative).stem

    def allowances(self) -> Iterator[Allowance]:
        """A heading's allowance lasts until the next heading that is not below it."""
        ends = [len(self.source.lines) + 1] * 7
        for section in reversed(self.sections):
            start = (section.span.line or 1) if section.parent else 0
            for code in section.allowed:
                yield Allowance(code, self.source.name, range(start, ends[section.level]))
            ends[section.level :] = [start] * (len(ends) - section.level)


def read_outline(source: Source, catalogue: Catalogue, diagnostics: list[Diagnostic]) -> Outline:
    front = read_front_matter(source, diagnostics)
    document = read_document(source, front.end, diagnostics)
    title = front.values.get("title", "")
    current = Section(catalogue, source, front.spans.get("title", source.span(1)), 0, title)
    current.own_puzzle = puzzle_titled(title)
    current.description = front.values.get("description", "")
    current.own_house_rules += front.house_rules
    for key in HEADING_ATTRIBUTES:
        if front.values.get(key):
            faults = _apply(current, key, front.values[key], front.spans[key])
            # In front matter, `game` may be another generator's key.
            diagnostics += (
                replace(f, code="unsupported-markup") if key == "game" else f for f in faults
            )

    sections = [current]
    outermost = set(document.root.inside)
    for element in document.root.walk():
        if element.is_heading:
            level, text = int(element.name[1]), heading_text(element.tokens)
            parent = next(section for section in current.outwards() if section.level < level)
            current = Section(catalogue, source, source.span(element.line), level, text, parent)
            current.is_nested = element not in outermost
            current.is_centred = element.is_centred
            current.own_puzzle = puzzle_titled(text)
            diagnostics += _read_attributes(current, element.braces)
            if "{" in element.text and _UNREAD_ATTRIBUTE.search(_typed_text(element.text)):
                message = "these attributes cannot be read, so they are published as text"
                hint = "end the heading with them, as in `## Taxi Ranks {puzzle=drivers}`"
                is_error = bool(_UNREAD_HOUSE_RULE.search(element.text))
                diagnostics.append(
                    Diagnostic("bad-attribute", message, current.span, (hint,), is_error=is_error)
                )
            parent.children.append(current)
            sections.append(current)
        elif element in outermost and element.name not in ("comment", "note"):
            current.is_empty = False
    return Outline(source, front, document, sections)


def _typed_text(text: str) -> str:
    """Less any code and escaped braces, which are meant as text."""
    return re.sub(r"`[^`]*`|\\.", "", text)


def heading_text(tokens: list[Token]) -> str:
    """A heading that is only an `<img>` has its alt text."""
    is_bare = not any(t.content.strip() for t in tokens if t.type == "text")

    def words(token: Token) -> str:
        if token.type == "html_inline":
            tag = read_tag(token.content)
            if tag is None or tag.name == "img":
                return token.content if tag is None else tag.attributes.get("alt", "") * is_bare
            return " " * (tag.name == "br")
        if token.type == "wiki_link":
            return str(token.meta["text"] or token.meta["name"])
        return " " if token.type.endswith("break") else token.content

    return " ".join("".join(map(words, tokens)).split())


def _read_attributes(section: Section, attributes: Iterable[str]) -> Iterator[Diagnostic]:
    given: dict[str, tuple[str, str]] = {}
    for typed in (each for each in attributes if not each.startswith(".")):
        key, value = ("#", typed[1:]) if typed.startswith("#") else named(typed)
        line = section.span.line or 1
        index = section.source.tidy_lines[line - 1].rfind(typed)
        span = section.source.span(line, index, len(typed)) if index >= 0 else section.span
        first, first_value = given.setdefault(key, (typed, value))
        if first_value.lower() != value.lower() and key != "allow":
            message = f"this heading has both {quoted(first)} and {quoted(typed)}"
            yield Diagnostic("bad-attribute", message, span, ("remove one",), is_error=True)
        elif key == "#":
            section.own_id = value
        else:
            yield from _apply(section, key, value, span)
    # Under a game, it is the game that judges them.
    for rule in () if section.game else section.own_house_rules:
        message = f"a heading has no attribute {quoted(rule.name)}"
        hints = (
            suggest(rule.name, HEADING_ATTRIBUTES),
            "a game's option needs `game=` here or above",
        )
        is_typo = rule.name not in _LIKE_OURS and nearest(rule.name, HEADING_ATTRIBUTES, 0.7)
        yield Diagnostic("bad-attribute", message, rule.span, hints, may_suit_a_host=not is_typo)


def _apply(section: Section, key: str, value: str, span: Span) -> Iterator[Diagnostic]:
    if key == "puzzle":
        section.own_puzzle = value.lower()
        if section.own_puzzle not in section.catalogue.puzzles:
            missing = section.catalogue.puzzles.why_missing(value)
            yield Diagnostic("unknown-puzzle", missing[0], span, missing[1:])
    elif key == "game":
        if value.lower() in section.catalogue.games:
            section.own_game = value.lower()
        else:
            missing = section.catalogue.games.why_missing(value)
            yield Diagnostic("bad-attribute", missing[0], span, missing[1:])
    elif key == "grade":
        if value.lower() in GRADES:
            section.grade = value.lower()
        else:
            hint = suggest(value, GRADES)
            yield Diagnostic("bad-attribute", f"there is no grade {quoted(value)}", span, (hint,))
    elif key in FACTS:
        section.facts[key] = value
    elif key == "allow":
        for code in re.findall(r"[^\s,]+", value.lower()):
            if why := why_not_allowed(code):
                yield Diagnostic("bad-attribute", why[0], span, why[1:])
            else:
                section.allowed.append(code)
    else:
        section.own_house_rules.append(HouseRule(key, value, span))
