"""What a published page holds: plain blocks, figures, and a few ways to arrange those.

All their words are in the book's language already.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from hashlib import sha256
from typing import TYPE_CHECKING, Literal, NamedTuple, cast

from donimoes_docs.book.nodes import (
    Aligned,
    Anchor,
    Block,
    Heading,
    Inlines,
    InlineTile,
    Node,
    Paragraph,
    PlainBlock,
    every,
)
from donimoes_docs.book.text.source import Excerpt, Source
from donimoes_docs.diagnostics import Span
from donimoes_docs.diagram.drawing.picture import Picture
from donimoes_docs.diagram.model import Diagram
from donimoes_docs.engine.puzzle.replay import Replay

if TYPE_CHECKING:
    from donimoes_docs.engine.game.played_hand import Record


class Panel(Node):
    """`scale` multiplies the tile size."""

    picture: Picture
    caption: Inlines = ()
    scale: float = 1
    anchor: Anchor | None = None

    @property
    def cells(self) -> tuple[float, float]:
        """Its width and height once scaled. Neither is 0."""
        picture, scale = self.picture, self.scale
        return max(picture.width * scale, 0.01), max(picture.height * scale, 0.01)


class Figure(Aligned):
    """One picture, or several side by side, wrapping where the page is narrow.

    `source` is text to show beside it. An answer is hidden where a reader can ask to see it.
    """

    span: Span
    panels: tuple[Panel, ...]
    source: str = ""
    is_answer: bool = False
    posed: "PlayableProblem | None" = None


@dataclass(frozen=True, eq=False)
class PlayableProblem:
    """A problem that its `puzzle` accepts as `start`, for a reader to play. See `Player.guard`.

    `solution` is one that was verified. `key` stays the same as long as the problem does.
    `goal` is a line for the player, or empty, and `rules` is where the book explains the puzzle.
    """

    title: str
    key: str
    puzzle: str
    board: Diagram
    start: object
    solution: str | Diagram | None
    guard: Callable[[], AbstractContextManager[None]]
    goal: str
    rules: Anchor | None


@dataclass(frozen=True, eq=False)
class PlayableQuiz:
    """A position of a `game` for a reader to play. `request` opens it in `play/requests.py`."""

    title: str
    key: str
    game: str
    request: Mapping[str, object]


@dataclass(frozen=True, eq=False)
class RecordPlayer:
    """A hand that a reader can step through. For `guard`, see `Player`.

    `comments` says, by the index of its turn, where each is among the blocks of the Box.
    """

    title: str
    record: "Record"
    comments: Mapping[int, int]
    guard: Callable[[], AbstractContextManager[None]]


class Box(Node):
    """Blocks that are set apart from the text. Only a fault has a `severity`."""

    span: Span
    kind: Literal["example", "fault"]
    blocks: tuple["Printed", ...]
    caption: Inlines = ()
    source: str = ""
    severity: str = ""
    player: RecordPlayer | None = None
    anchor: Anchor | None = None
    quiz: PlayableQuiz | None = None

    @property
    def comments(self) -> list[Inlines]:
        """Those of a record, one for each turn, with their links and notes as printed."""
        places = self.player.comments if self.player else {}
        turns = range(len(self.player.record.turns) if self.player else 0)
        return [
            cast(Paragraph, self.blocks[places[n]]).children if n in places else () for n in turns
        ]


# What may stand anywhere, even inside a list or a note.
Printed = PlainBlock | Figure | Box


def printed(blocks: Iterable[Block]) -> tuple[Printed, ...]:
    """The blocks of a list's item, a quote or the like in an Edition, which has lowered them."""
    return cast(tuple[Printed, ...], blocks)


class VerdictMark(NamedTuple):
    """How a solution fared. `status` is `verified`, `wrong` or `unchecked`."""

    status: str
    text: str


@dataclass(frozen=True, eq=False)
class Player:
    """Moves that a reader can step through. `number` is unique in the book.

    Draw them within `guard()`, which makes a FileError of a failure in an author's own code.
    """

    number: int
    title: str
    board: Diagram
    replay: Replay
    guard: Callable[[], AbstractContextManager[None]]


class Pointer(Node):
    """A link from a problem to its solution or, with `is_back`, from the solution to it.

    `label` says it in full, for a screen reader, and `paged` with a `{page}` to fill, for paper.
    It `has_heading` unless its problem has only a label in the text.
    """

    target: Anchor
    text: str
    label: str
    paged: str
    mark: VerdictMark
    is_back: bool
    player: Player | None = None
    has_heading: bool = True


class Card(Node):
    """A problem or a pictured solution, with a line or two of text. `family` is its puzzle."""

    heading: Heading
    before: tuple[Printed, ...]
    board: Figure
    after: tuple[Printed, ...]
    pointers: tuple[Pointer, ...]
    faults: tuple[Box, ...]
    family: str

    @property
    def pieces(self) -> tuple[Printed | Pointer, ...]:
        """The same as running text."""
        return self.heading, *self.before, self.board, *self.after, *self.pointers, *self.faults


class Gallery(Node):
    """Consecutive cards, to be packed in a grid at one tile size."""

    cards: tuple[Card, ...]


class Answer(Node):
    """An entry in a list of solutions. `label` is its number, or its problem's name."""

    anchor: Anchor
    label: str
    title: str
    mark: VerdictMark
    blocks: tuple[Printed, ...]
    back: Pointer | None
    player: Player | None
    faults: tuple[Box, ...] = ()


class Answers(Node):
    answers: tuple[Answer, ...]


class InPlace(NamedTuple):
    """What replaces a block in a host's page. It is None for moves that the host prints itself.

    A quiz is `shown`, and has an `answer` too.
    """

    span: Span
    excerpt: Excerpt
    shown: Printed | Answer | None
    answer: Answer | None = None


class ContentsLine(NamedTuple):
    """A line of the table of contents, and the part of the book that it is in."""

    heading: Heading
    part: Heading | None


class TableOfContents(Node):
    """`is_placed` says that the author asked for it here."""

    entries: tuple[ContentsLine, ...]
    is_placed: bool


class IndexLine(NamedTuple):
    """Each of the `places` has its chapter's title. The first is where it is explained."""

    letter: str
    text: str
    places: tuple[tuple[Anchor, str], ...]


class IndexList(Node):
    lines: tuple[IndexLine, ...] = ()


def digest(*things: object) -> str:
    """For the name of a file, under which a reader's progress is kept."""
    return sha256(" ".join(map(str, things)).encode(errors="replace")).hexdigest()[:10]


def tile_stem(tile: InlineTile) -> str:
    """What to call its file."""
    return f"tile-{tile}".replace("?", "x")


# What may stand directly on a page. `plain.py` has simpler forms of the last four, and of a Box.
Piece = Printed | Answers | Gallery | Pointer | TableOfContents | IndexList


@dataclass(frozen=True, eq=False)
class Page:
    """A chapter, ready to publish. `source` is None for one that no file holds."""

    heading: Heading
    pieces: tuple[Piece, ...]
    source: Source | None = None
    part: Heading | None = None

    @property
    def slug(self) -> str:
        return self.heading.anchor.page

    @property
    def headings(self) -> list[Heading]:
        return [*every(Heading, self.pieces)]
