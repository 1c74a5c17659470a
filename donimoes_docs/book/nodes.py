"""The text of a book as a tree. Every string in it is plain text, never markup."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from operator import is_
from types import UnionType
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar, dataclass_transform

from donimoes_docs.book.text.source import Excerpt
from donimoes_docs.diagnostics import Span
from donimoes_docs.diagram.model import Diagram, Face, Row

HOME = "index"
FACTS = "players", "time", "equipment"


class Anchor(NamedTuple):
    """A place that a link can reach: a page's slug, and an id that is unique on that page."""

    page: str
    id: str


@dataclass(frozen=True, eq=False)
class Asset:
    """A file of the author's that is published with the book, under a safe and unique `name`.

    `kind` is the format of an image's bytes, such as `jpeg` or `svg`, and empty for other files.
    `size` is in pixels, where the file states one. Its `fragment`, such as `#page=3`, goes
    after the file's address.
    """

    name: str
    data: bytes
    kind: str = ""
    size: tuple[int, int] | None = None
    fragment: str = ""


@dataclass_transform(eq_default=False, frozen_default=True, field_specifiers=(field,))
class Node:
    """Its children are the nodes that its fields hold, alone or in plain tuples of any depth.

    Each kind is a dataclass. It is mypy that keeps it frozen, since Python takes three times as
    long to define a frozen one, and every command defines them all.
    """

    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __init_subclass__(cls, eq: bool = False) -> None:
        cls.__doc__ = cls.__doc__ or cls.__name__  # Or `dataclass` would work one out.
        dataclass(cls, eq=eq, unsafe_hash=eq, repr=False)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"


class Text(Node, eq=True):
    """Running text. A line end in it is only a space."""

    text: str


class Code(Node, eq=True):
    text: str


class LineBreak(Node, eq=True):
    pass


Style = Literal["em", "strong", "s", "u", "mark", "small", "sub", "sup", "kbd", "code"]


class Styled(Node, eq=True):
    """`style` is the name of the HTML element."""

    style: Style
    children: "Inlines"


class Link(Node, eq=True):
    """`target` is a place in the book, one of its files, or a safe address outside it.

    With no `children`, the Edition names the place. Such a link has a `span`, and so has one of
    Obsidian's. `is_term` says that we added it, from a word to the glossary.
    """

    target: Anchor | Asset | str
    children: "Inlines"
    title: str = ""
    span: Span | None = None
    is_term: bool = False


class Size(NamedTuple):
    number: int
    unit: Literal["px", "%"]

    def __str__(self) -> str:
        return f"{self.number}{self.unit}"


class Image(Node, eq=True):
    """One that `is_in_line` stands among words and has no size, so it is as tall as they are."""

    asset: Asset
    alt: str
    title: str = ""
    span: Span = Span("")
    width: Size | None = None
    height: Size | None = None
    is_in_line: bool = False


class InlineTile(Node, eq=True):
    first: Face
    second: Face

    def __str__(self) -> str:
        return f"{self.first}-{self.second}"


class Target(Node, eq=True):
    """An unseen place that links can reach."""

    anchor: Anchor


class Footnote(Node):
    """Every reference to one note is the same object."""

    blocks: "Blocks"


Inline = Text | Code | LineBreak | Styled | Link | Image | InlineTile | Target | Footnote
Inlines = tuple[Inline, ...]


class Aligned(Node):
    is_centred: bool = field(default=False, kw_only=True)


class Captioned(Aligned):
    """With an `anchor` it is a numbered figure."""

    caption: Inlines = field(default=(), kw_only=True)
    anchor: Anchor | None = field(default=None, kw_only=True)


class Fact(NamedTuple):
    """`key` is one of FACTS. The Edition gives it its `label`."""

    key: str
    value: str
    label: str = ""


class HouseRule(NamedTuple):
    """An option as it is typed on a heading or in front matter, and the game named there or above.

    Only that game can tell whether it is one.
    """

    name: str
    value: str
    span: Span
    is_in_front_matter: bool = False
    game: str | None = None


class Heading(Aligned):
    """`depth` is 1 for a page's title and never skips a level; `level` is as the author typed it.

    `text` has no styles and no footnotes: it is for contents, bookmarks and navigation.
    `puzzle` and `game` are the ids of those whose section it opens. `grade` is one of GRADES.
    With a game come the `house_rules` that are in force there, the outermost first, and in an
    Edition the `options` that they fix.
    """

    span: Span
    depth: int
    level: int
    children: Inlines
    text: str
    anchor: Anchor
    description: str = ""
    facts: tuple[Fact, ...] = ()
    puzzle: str | None = None
    game: str | None = None
    grade: str | None = None
    house_rules: tuple[HouseRule, ...] = ()
    options: tuple[tuple[str, int | str], ...] = ()


class Paragraph(Aligned):
    span: Span
    children: Inlines


class Illustration(Captioned):
    """An author's image that stands alone. `children` may also be a link round it, or several."""

    span: Span
    children: Inlines


class Item(Node):
    """`number` is the one typed on an item of an ordered list. Only a task has `is_done`."""

    span: Span
    number: int | None
    blocks: "Blocks"
    is_done: bool | None = None


class ItemList(Node):
    """The paragraphs of a `tight` list have no space between them."""

    span: Span
    items: tuple[Item, ...]
    tight: bool

    @property
    def start(self) -> int | None:
        """The first number of an ordered list, and None for bullets."""
        return self.items[0].number


class Quote(Node):
    span: Span
    blocks: "Blocks"


CalloutKind = Literal["note", "tip", "important", "warning", "caution", "example", "hint"]
Fold = Literal["", "shut", "open"]


class Callout(Node):
    """With no `title`, the Edition names its kind. One with a `fold` can be hidden."""

    span: Span
    kind: CalloutKind
    title: Inlines
    blocks: "Blocks"
    fold: Fold = ""


class Definition(Node):
    """Only a term of the glossary has an `anchor`."""

    span: Span
    term: Inlines
    meanings: tuple["Blocks", ...]
    anchor: Anchor | None = None


class Definitions(Node):
    span: Span
    entries: tuple[Definition, ...]


class Table(Aligned):
    span: Span
    alignments: tuple[Literal["left", "center", "right"], ...]
    head: tuple[Inlines, ...]
    rows: tuple[tuple[Inlines, ...], ...]


class CodeBlock(Node):
    span: Span
    text: str
    language: str = ""


class Rule(Node):
    span: Span


class PageBreak(Node):
    span: Span


class DiagramBlock(Captioned):
    """`scale` multiplies the tile size. With `shows_source`, `excerpt.text` stands beside it.

    `puzzle` is the one whose section it is in.
    """

    span: Span
    excerpt: Excerpt
    diagram: Diagram
    alt: str = ""
    scale: float = 1.0
    shows_source: bool = False
    puzzle: str | None = None


class TilesBlock(Captioned):
    """Rows of loose tiles, shown as a diagram is. One with an error has no `rows`."""

    span: Span
    excerpt: Excerpt
    rows: tuple[Row, ...]
    alt: str = ""
    scale: float = 1.0
    shows_source: bool = False
    numerals: bool = False


class BrokenDiagram(Node):
    """A diagram with an error. Only a book that is published with its faults shows one."""

    span: Span
    excerpt: Excerpt


class ExampleBlock(Captioned):
    """`kind` is the fence's name. `puzzle` and `game` are those whose section it is in.

    A record's `comments` each have the number of their line in the block.
    """

    span: Span
    excerpt: Excerpt
    kind: str
    puzzle: str | None
    shows_source: bool = False
    scale: float = 1.0
    comments: tuple[tuple[int, Inlines], ...] = ()
    game: str | None = None
    house_rules: tuple[HouseRule, ...] = ()


class Contents(Node):
    """Where the table of contents goes."""

    span: Span


class Index(Node):
    """Where the index goes."""

    span: Span


# Each output has a case for each of these. The other kinds of block are lowered by the Edition.
PlainBlock = (
    Heading | Paragraph | Illustration | ItemList | Quote | Callout | Definitions | Table
    | CodeBlock | Rule | PageBreak
)  # fmt: skip
Block = PlainBlock | DiagramBlock | BrokenDiagram | TilesBlock | ExampleBlock | Contents | Index
Blocks = tuple[Block, ...]

_Node = TypeVar("_Node", bound=Node)
_Kinds = type | UnionType | tuple[type, ...]


def children(node: Node) -> list[Node]:
    """The blocks and inlines directly inside a node, in reading order."""
    return _held(vars(node).values(), [])


def _held(values: Iterable[object], found: list[Node]) -> list[Node]:
    for value in values:
        if isinstance(value, Node):
            found.append(value)
        elif type(value) is tuple:
            _held(value, found)
    return found


def walk(nodes: Iterable[Node], stop_at: _Kinds = Footnote) -> Iterator[Node]:
    """Each node and then all that is inside it, unless it is of a kind to `stop_at`.

    With `stop_at=()` that includes the text of each footnote, at its first mention.
    """
    waiting, entered = list(nodes)[::-1], set[Footnote]()
    while waiting:
        yield (node := waiting.pop())
        if isinstance(node, (Text, stop_at)):
            continue
        if isinstance(node, Footnote):
            if node in entered:
                continue
            entered.add(node)
        waiting += children(node)[::-1]


def every(kind: type[_Node], nodes: Iterable[Node], stop_at: _Kinds = Footnote) -> Iterator[_Node]:
    """The nodes of one kind that `walk` meets."""
    return (node for node in walk(nodes, stop_at) if isinstance(node, kind))


class Rewriter:
    """Rebuilds trees from the top down. `change` gives the nodes that take a node's place.

    A node with no change inside it stays the same object. One that is met twice, as a footnote
    may be, gives the same objects both times.
    """

    def __init__(self, change: Callable[[Node], Iterable[Node]]) -> None:
        self._change = change
        self._done: dict[int, tuple[Node, list[Node]]] = {}

    def __call__(self, nodes: Iterable[Node]) -> tuple[Any, ...]:
        rewritten: tuple[Any, ...] = self._field(tuple(nodes))
        return rewritten

    # Plain loops: a comprehension costs a frame, and the deepest tree allowed would overflow.
    def _node(self, node: Node) -> list[Node]:
        if done := self._done.get(id(node)):
            return done[1]
        made = []
        for each in self._change(node):
            changed = {}
            for name, old in vars(each).items():
                may_hold = old if type(old) is tuple else isinstance(old, Node)
                if may_hold and (new := self._field(old)) is not old:
                    changed[name] = new
            made.append(replace(each, **changed) if changed else each)
        self._done[id(node)] = node, made  # While the node is kept, no other can take its id.
        return made

    def _field(self, old: Any) -> Any:
        if isinstance(old, Node):
            [only] = self._node(old)
            return only
        if type(old) is not tuple:
            return old
        new: list[Any] = []
        for each in old:
            new += self._node(each) if isinstance(each, Node) else [self._field(each)]
        return old if len(new) == len(old) and all(map(is_, new, old)) else tuple(new)


def made_heading(text: str, anchor: Anchor, depth: int = 1, level: int | None = None) -> Heading:
    """A heading that no file holds."""
    return Heading(Span(""), depth, depth if level is None else level, (Text(text),), text, anchor)


def plain_text(inlines: Iterable[Inline]) -> str:
    """The words alone, on one line, without footnotes."""
    return " ".join("".join(_words(inlines)).split())


def _words(inlines: Iterable[Inline]) -> Iterator[str]:
    for inline in inlines:
        match inline:
            case Text() | Code():
                yield inline.text
            case Styled() | Link():
                yield from _words(inline.children)
            case Image():
                yield inline.alt
            case InlineTile():
                yield str(inline)
            case LineBreak():
                yield " "
