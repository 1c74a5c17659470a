"""The text of a book as a tree. Every string in it is plain text, never markup."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from donimoes_docs.book.source import Excerpt
from donimoes_docs.diagnostics import Span
from donimoes_docs.diagram.model import Diagram

HOME = "index"


class Anchor(NamedTuple):
    """A place that a link can reach: a page's slug, and an id that is unique on that page."""

    page: str
    id: str


@dataclass(frozen=True, eq=False)
class Asset:
    """A file of the author's that is published with the book, under a safe and unique `name`.

    `kind` is the format of an image's bytes, such as `jpeg` or `svg`, and empty for other files.
    `size` is in pixels, where the file states one.
    """

    name: str
    data: bytes
    kind: str = ""
    size: tuple[int, int] | None = None


@dataclass(frozen=True)
class Text:
    """Running text. A line end in it is only a space."""

    text: str


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class LineBreak:
    pass


Style = Literal["em", "strong", "s", "u", "mark", "small", "sub", "sup", "kbd", "code"]


@dataclass(frozen=True)
class Styled:
    """`style` is the name of the HTML element."""

    style: Style
    children: "Inlines"


@dataclass(frozen=True)
class Link:
    """`target` is a place in the book, one of its files, or a safe address outside it."""

    target: Anchor | Asset | str
    children: "Inlines"
    title: str = ""


@dataclass(frozen=True)
class Image:
    asset: Asset
    alt: str
    title: str = ""


@dataclass(frozen=True, eq=False)
class Footnote:
    """Every reference to one note is the same object."""

    blocks: "Blocks"


Inline = Text | Code | LineBreak | Styled | Link | Image | Footnote
Inlines = tuple[Inline, ...]


@dataclass(frozen=True, eq=False)
class Heading:
    """`depth` is 1 for a page's title and never skips a level; `level` is as the author typed it.

    `text` has no styles and no footnotes: it is for contents, bookmarks and navigation.
    """

    span: Span
    depth: int
    level: int
    children: Inlines
    text: str
    anchor: Anchor
    description: str = ""


@dataclass(frozen=True, eq=False)
class Paragraph:
    span: Span
    children: Inlines


@dataclass(frozen=True, eq=False)
class Item:
    """`number` is the one typed on an item of an ordered list."""

    span: Span
    number: int | None
    blocks: "Blocks"


@dataclass(frozen=True, eq=False)
class ItemList:
    """The paragraphs of a `tight` list have no space between them."""

    span: Span
    items: tuple[Item, ...]
    tight: bool

    @property
    def start(self) -> int | None:
        """The first number of an ordered list, and None for bullets."""
        return self.items[0].number


@dataclass(frozen=True, eq=False)
class Quote:
    span: Span
    blocks: "Blocks"


@dataclass(frozen=True, eq=False)
class Table:
    span: Span
    alignments: tuple[Literal["left", "center", "right"], ...]
    head: tuple[Inlines, ...]
    rows: tuple[tuple[Inlines, ...], ...]


@dataclass(frozen=True, eq=False)
class CodeBlock:
    span: Span
    text: str
    language: str = ""


@dataclass(frozen=True, eq=False)
class Rule:
    span: Span


@dataclass(frozen=True, eq=False)
class PageBreak:
    span: Span


@dataclass(frozen=True, eq=False)
class DiagramBlock:
    """`scale` multiplies the tile size. With `shows_source`, `excerpt.text` stands beside it."""

    span: Span
    excerpt: Excerpt
    diagram: Diagram
    caption: str = ""
    alt: str = ""
    scale: float = 1.0
    shows_source: bool = False


@dataclass(frozen=True, eq=False)
class BrokenDiagram:
    """A diagram with an error. Only a book that is published with its faults shows one."""

    span: Span
    excerpt: Excerpt


@dataclass(frozen=True, eq=False)
class ExampleBlock:
    """`kind` is the fence's name, and `puzzle` the one whose section it is in."""

    span: Span
    excerpt: Excerpt
    kind: str
    puzzle: str | None
    caption: str = ""
    shows_source: bool = False


@dataclass(frozen=True, eq=False)
class Contents:
    """Where the table of contents goes."""

    span: Span


Block = (
    Heading | Paragraph | ItemList | Quote | Table | CodeBlock | Rule | PageBreak
    | DiagramBlock | BrokenDiagram | ExampleBlock | Contents
)  # fmt: skip
Blocks = tuple[Block, ...]


def made_heading(text: str, anchor: Anchor, depth: int = 1, level: int | None = None) -> Heading:
    """A heading that no file holds."""
    return Heading(Span(""), depth, depth if level is None else level, (Text(text),), text, anchor)


def plain_text(inlines: Iterable[Inline]) -> str:
    """The words alone, on one line, without footnotes."""
    return " ".join("".join(_words(inlines)).split())


def _words(inlines: Iterable[Inline]) -> Iterator[str]:
    for inline in inlines:
        match inline:
            case Text(text) | Code(text) | Image(alt=text):
                yield text
            case LineBreak():
                yield " "
            case Styled(children=children) | Link(children=children):
                yield from _words(children)
