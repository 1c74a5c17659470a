"""A file as one tree, whether its blocks were typed as markdown or as HTML."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from markdown_it.token import Token

from donimoes_docs.book.markdown.callouts import Opening
from donimoes_docs.book.markdown.html_tags import HEADINGS
from donimoes_docs.book.nodes import Anchor
from donimoes_docs.diagnostics import Span


@dataclass(eq=False)
class InlineSource:
    """A run of inline markdown that starts at `line`. It gains its `tokens` last of all."""

    line: int
    text: str
    tokens: list[Token] = field(default_factory=list)


@dataclass(eq=False)
class Element:
    """One block, from `line` to `last_line`, both counted from 1.

    `name` is that of the HTML element, or one of `text` (a paragraph), `code`, `comment`,
    `callout`, `note` (a footnote's text) and `place` (an id alone). `token` is the one that
    markdown-it opened it with, and is None for an HTML tag.
    """

    name: str
    line: int
    last_line: int
    token: Token | None = None
    words: InlineSource | None = None  # of a paragraph, heading, term or cell, or a callout's title
    inside: "list[Element]" = field(default_factory=list)
    attributes: Mapping[str, str] = field(default_factory=dict)  # of a tag
    is_closed: bool = True
    holds_tags: bool = False
    is_centred: bool = False
    is_tight: bool = False  # a paragraph of a tight list
    number: int | None = None  # of a list's item
    side: str = "left"  # of a cell
    callout: Opening | None = None
    caption: InlineSource | None = None  # from the `<figure>` round it
    id: str = ""
    braces: list[str] = field(default_factory=list)  # a heading's attributes, as they are typed
    names: list[str] = field(default_factory=list)  # from `<a name>` before a heading
    anchor: Anchor | None = None  # set when the book's link targets are named

    @property
    def is_heading(self) -> bool:
        return self.name in HEADINGS

    @property
    def is_alert(self) -> bool:
        """Whether it is a callout that is typed as a quote."""
        return bool(self.callout and self.token and self.token.type == "blockquote_open")

    @property
    def text(self) -> str:
        return self.words.text if self.words else ""

    @property
    def tokens(self) -> list[Token]:
        return self.words.tokens if self.words else []

    @property
    def lines(self) -> range:
        return range(self.line, self.last_line + 1)

    def walk(self) -> "Iterator[Element]":
        """Everything inside it, in reading order."""
        waiting = self.inside[::-1]
        while waiting:
            yield (element := waiting.pop())
            waiting += element.inside[::-1]

    def named(self, *names: str) -> "list[Element]":
        """Those directly inside it."""
        return [each for each in self.inside if each.name in names]


class Document(NamedTuple):
    """The tree, and what is no longer in it: each comment's start and text, the `hidden`
    elements, and the `divisions` between two lines of `:::`, of which only callouts stay.
    """

    root: Element
    comments: list[tuple[Span, str]]
    hidden: list[Element]
    divisions: list[Element]

    @property
    def headings(self) -> list[Element]:
        return [each for each in self.root.walk() if each.is_heading]

    @property
    def lines_not_prose(self) -> list[range]:
        blocks = (
            each.lines
            for each in self.root.walk()
            if each.name in ("code", "comment") or (each.name == "table" and each.token)
        )
        comments = (
            range(span.line, span.line + text.count("\n") + 1)
            for span, text in self.comments
            if span.line and "\n" in text
        )
        return [*comments, *(each.lines for each in self.hidden), *blocks]


def paragraph(line: int, text: str) -> Element:
    return Element("text", line, line + text.count("\n"), words=InlineSource(line, text))
