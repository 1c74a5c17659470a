"""What a published page holds besides the author's own blocks."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from donimoes_docs.book.model import Problem
from donimoes_docs.book.nodes import Anchor, Block, Blocks, DiagramBlock, Heading, ItemList, Quote
from donimoes_docs.book.source import Source
from donimoes_docs.check.report import Judgement
from donimoes_docs.diagnostics import Diagnostic


@dataclass(frozen=True, eq=False)
class Key:
    """One solution: where it is printed, what it answers, and how it fared.

    `number` counts the book's solutions from 1.
    """

    number: int
    anchor: Anchor
    problem: Problem | None
    judgement: Judgement

    @property
    def is_wrong(self) -> bool:
        return self.judgement.status == "wrong"


@dataclass(frozen=True, eq=False)
class Pointer:
    """A link from a problem to its solution or, with `is_back`, from the solution to it."""

    key: Key
    is_back: bool = False

    @property
    def target(self) -> Anchor:
        problem = self.key.problem
        return problem.heading.anchor if self.is_back and problem else self.key.anchor


@dataclass(frozen=True, eq=False)
class Faults:
    """What is wrong with the piece before this one."""

    diagnostics: tuple[Diagnostic, ...]


@dataclass(frozen=True, eq=False)
class Card:
    """A problem or a pictured solution. `blocks` are `board` and a line or two of text."""

    heading: Heading
    board: DiagramBlock
    blocks: Blocks
    pointers: tuple[Pointer, ...]
    faults: tuple[Diagnostic, ...]


@dataclass(frozen=True, eq=False)
class Gallery:
    """Consecutive cards, to be packed in a grid at one tile size."""

    cards: tuple[Card, ...]


@dataclass(frozen=True, eq=False)
class Answer:
    """An entry in a list of solutions. `label` is its number, or its problem's name."""

    key: Key
    label: str
    blocks: Blocks
    faults: tuple[Diagnostic, ...]


@dataclass(frozen=True, eq=False)
class Answers:
    answers: tuple[Answer, ...]


Piece = Block | Gallery | Answers | Pointer | Faults
_Piece = TypeVar("_Piece", bound=Piece)


def unfolded(pieces: Iterable[_Piece]) -> Iterator[_Piece | Block]:
    """Each piece, then the blocks inside it if it is a list, a quote or a gallery."""
    for piece in pieces:
        yield piece
        match piece:
            case ItemList(items=items):
                yield from unfolded(block for item in items for block in item.blocks)
            case Quote(blocks=blocks):
                yield from unfolded(blocks)
            case Gallery(cards=cards):
                yield from (block for card in cards for block in (card.heading, *card.blocks))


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


class Entry(NamedTuple):
    """A line of the table of contents, and the part of the book that it is in."""

    heading: Heading
    part: Heading | None
