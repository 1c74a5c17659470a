"""A file's headings as a tree of sections, with the puzzle that each is about."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from markdown_it.token import Token

from donimoes_docs.book.front_matter import FrontMatter, read_front_matter
from donimoes_docs.book.markdown import tokenize
from donimoes_docs.book.model import Allowance, Solution
from donimoes_docs.book.nodes import (
    HOME,
    Anchor,
    Block,
    BrokenDiagram,
    DiagramBlock,
    Heading,
    Inlines,
    Item,
    Text,
)
from donimoes_docs.book.plugins import Catalogue, puzzle_titled, title_key
from donimoes_docs.book.settings import why_not_allowed
from donimoes_docs.book.source import Excerpt, Source
from donimoes_docs.book.tags import read_tag
from donimoes_docs.diagnostics import Diagnostic, Span, quoted, suggest

_PROBLEM = re.compile(r"(?i)problem\s+#?((\S+?)[.:,]?(?:\s.*)?)")


@dataclass(eq=False)
class Section:
    """A heading and what follows it, while the book is being read.

    A file's root is a section of level 0, whose text is the front matter's title if there is one.
    """

    source: Source
    span: Span
    level: int
    text: str
    parent: "Section | None" = None
    children: "list[Section]" = field(default_factory=list)
    is_nested: bool = False  # inside a list, a quote or a note
    is_empty: bool = True  # nothing stands between its heading and the next
    own_id: str = ""
    own_puzzle: str | None = None
    allowed: list[str] = field(default_factory=list)
    description: str = ""
    # Set when the pages are laid out.
    anchor: Anchor = Anchor(HOME, "")  # noqa: RUF009
    depth: int = 1
    # Set as the blocks are read. `diagrams` has those inside lists and quotes too.
    heading: Heading | None = None
    blocks: list[Block] = field(default_factory=list)
    diagrams: list[DiagramBlock | BrokenDiagram] = field(default_factory=list)
    solutions: list[Solution] = field(default_factory=list)
    numbered: list[tuple[Item, Excerpt]] = field(default_factory=list)

    def outwards(self) -> "Iterator[Section]":
        """This section, then each that encloses it."""
        section: Section | None = self
        while section:
            yield section
            section = section.parent

    def inwards(self) -> "Iterator[Section]":
        """This section, then all that it encloses, in order."""
        yield self
        for child in self.children:
            yield from child.inwards()

    @property
    def puzzle_section(self) -> "Section | None":
        return next((section for section in self.outwards() if section.own_puzzle), None)

    @property
    def puzzle(self) -> str | None:
        return section.own_puzzle if (section := self.puzzle_section) else None

    @property
    def problem_name(self) -> str | None:
        """`3` for "Problem 3" and for "Problem 3: The Bridge"."""
        if match := _PROBLEM.fullmatch(self.text):
            return match[2] if re.search("[0-9]", match[2]) or len(match[2]) == 1 else match[1]
        return None

    @property
    def is_contents(self) -> bool:
        title = title_key(self.text)
        named = title == "table of contents" or (title == "contents" and not self.children)
        return named and self.is_empty and not self.is_nested and self.parent is not None

    @property
    def is_in_solutions(self) -> bool:
        return any(title_key(each.text).endswith("solutions") for each in self.outwards())

    def titled(self, children: Inlines | None = None) -> Heading:
        """The section's heading, made from its plain text unless it has been read."""
        if self.heading is None:
            children = (Text(self.text),) if children is None else children
            self.heading = Heading(
                self.span,
                self.depth,
                self.level,
                children,
                self.text,
                self.anchor,
                self.description,
            )
        return self.heading


@dataclass(eq=False)
class Outline:
    """`sections` are in order, the root first, and then one for each heading among `tokens`."""

    source: Source
    front: FrontMatter
    tokens: list[Token]
    sections: list[Section]

    @property
    def stem(self) -> str:
        return PurePosixPath(self.source.relative).stem

    def allowances(self) -> Iterator[Allowance]:
        for index, section in enumerate(self.sections):
            for code in section.allowed:
                later = (
                    s.span.line for s in self.sections[index + 1 :] if s.level <= section.level
                )
                end = next(later, None) or len(self.source.lines) + 1
                start = section.span.line if section.parent else None
                yield Allowance(code, self.source.name, range(start or 1, end))


def read_outline(source: Source, puzzles: Catalogue, diagnostics: list[Diagnostic]) -> Outline:
    front = read_front_matter(source, diagnostics)
    tokens = tokenize(source, front.end)
    title = front.values.get("title", "")
    current = Section(source, front.spans.get("title", source.span(1)), 0, title)
    current.own_puzzle = puzzle_titled(title)
    current.description = front.values.get("description", "")
    for key in "puzzle", "allow":
        if front.values.get(key):
            diagnostics += _apply(current, key, front.values[key], front.spans[key], puzzles)

    sections = [current]
    in_note = False
    for index, token in enumerate(tokens):
        if token.type == "heading_open" and token.map:
            level, text = int(token.tag[1]), _heading_text(tokens[index + 1])
            parent = next(section for section in current.outwards() if section.level < level)
            current = Section(source, source.span(token.map[0] + 1), level, text, parent)
            current.is_nested = token.level > 0
            current.own_puzzle = puzzle_titled(text)
            for attribute in token.meta.get("attributes", ()):
                diagnostics += _read_attribute(current, attribute, puzzles)
            parent.children.append(current)
            sections.append(current)
        elif token.level == 0 and token.type.startswith("footnote_reference"):
            in_note = token.nesting > 0
        elif token.level == 0 and token.nesting >= 0 and token.type != "html_block" and not in_note:
            current.is_empty = False
    return Outline(source, front, tokens, sections)


def _heading_text(inline: Token) -> str:
    def words(token: Token) -> str:
        if token.type == "html_inline":
            tag = read_tag(token.content)
            return token.content if tag is None else " " * (tag.name == "br")
        return " " if token.type.endswith("break") else token.content

    return " ".join("".join(map(words, inline.children or ())).split())


def _read_attribute(section: Section, typed: str, puzzles: Catalogue) -> Iterator[Diagnostic]:
    key, _, value = (part.strip() for part in typed.partition("="))
    if typed.startswith("#"):
        section.own_id = typed[1:]
    elif not typed.startswith("."):
        line = section.span.line or 1
        index = section.source.tidy_lines[line - 1].rfind(typed)
        span = section.source.span(line, index, len(typed)) if index >= 0 else section.span
        yield from _apply(section, key.lower(), value.strip("\"'“”"), span, puzzles)


def _apply(
    section: Section, key: str, value: str, span: Span, puzzles: Catalogue
) -> Iterator[Diagnostic]:
    if key == "puzzle":
        section.own_puzzle = value.lower()
        if section.own_puzzle not in puzzles:
            message = f"there is no puzzle {quoted(value)}"
            yield Diagnostic("unknown-puzzle", message, span, (suggest(value, puzzles.names),))
    elif key == "allow":
        for code in re.findall(r"[^\s,]+", value.lower()):
            if why := why_not_allowed(code):
                yield Diagnostic("bad-attribute", why[0], span, why[1:])
            else:
                section.allowed.append(code)
    else:
        message = f"a heading has no attribute {quoted(key)}"
        yield Diagnostic("bad-attribute", message, span, (suggest(key, ("puzzle", "allow")),))
