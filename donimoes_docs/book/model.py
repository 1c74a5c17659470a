"""A whole book, read once. The checks, the site, the PDF and the export all start from it."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, islice
from typing import NamedTuple

from donimoes_docs.book.files.language import ENGLISH, Language
from donimoes_docs.book.nodes import (
    Anchor,
    Asset,
    Block,
    Blocks,
    BrokenDiagram,
    DiagramBlock,
    ExampleBlock,
    Heading,
    Item,
)
from donimoes_docs.book.settings.book_toml import Settings
from donimoes_docs.book.text.source import Excerpt, Source
from donimoes_docs.diagnostics import Diagnostic, Span
from donimoes_docs.plugins.registry import Catalogue

# Trying every unread solution for every problem would take quadratic time.
_MOST_UNREAD = 100


@dataclass(frozen=True, eq=False)
class Chapter:
    """One page of the site. `blocks` follow `heading`, and hold the deeper headings.

    `part` groups consecutive chapters. `source` is None for a chapter that no file holds.
    """

    heading: Heading
    blocks: Blocks
    source: Source | None
    part: Heading | None = None

    @property
    def slug(self) -> str:
        return self.heading.anchor.page


@dataclass(frozen=True, eq=False)
class Solution:
    """Moves, or the diagram of an answer.

    `printed` is where the author put it: most often a list's item, or a heading. It is None for a
    `solution` block beside its problem, which is printed at the back of the book. `is_block` says
    that it was typed in such a block. `pictures` are the other diagrams that are printed with it.
    `caption` is that of a block of moves, and goes under them. A diagram has its own.
    `beside` is what a block leaves behind in the callout, quote, item or note that held it.
    `length` is the number of moves that its label gives, as "Solution (12 moves):" does.
    """

    span: Span
    answer: Excerpt | DiagramBlock | BrokenDiagram
    printed: Item | Block | None = None
    is_block: bool = False
    pictures: tuple[DiagramBlock, ...] = ()
    caption: Blocks = ()
    beside: Blocks = ()
    length: int | None = None


@dataclass(frozen=True, eq=False)
class Problem:
    """`puzzle` is an id, where a heading gives one. `group` is the text of that heading.

    A problem has one solution, unless the book is at fault. `lengths` are the numbers of moves
    that its text gives for the shortest. An Edition makes a problem of each quiz too, whose board
    is its record, and whose solution is all caption.
    """

    puzzle: str | None
    group: str
    name: str
    heading: Heading
    board: DiagramBlock | BrokenDiagram | ExampleBlock | None
    solutions: tuple[Solution, ...] = ()
    lengths: tuple[tuple[Span, int], ...] = ()
    # The section that names its puzzle, and so has the rules.
    rules: Anchor | None = None

    def __str__(self) -> str:
        if self.name == self.heading.text:
            return self.name
        return f"{self.group} problem {self.name}".strip()


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """What `3`, `03` and the starred `3*` share."""
    return re.sub("^0+(?=[0-9])", "", unicodedata.normalize("NFKC", name).casefold()).rstrip("*†")


class Attempt(NamedTuple):
    """Moves or a diagram that stand by a board, and that the author has not called its solution.

    They are replayed all the same. They must solve it, or if they are `is_example`, be legal. Those
    that solve it become its solution, if the board `is_problem`.
    """

    solution: Solution
    problem: Problem
    is_example: bool
    is_problem: bool


class Unanswered(NamedTuple):
    """A board under a numbered label, with no solution, and whether that label says "Problem"."""

    problem: Problem
    says_problem: bool


class Unread(NamedTuple):
    """A solution that is not checked, with its problem's `name_key` and puzzle, where known."""

    span: Span
    name: str | None
    puzzle: str | None


class Doubtful(NamedTuple):
    """Text with the shape of moves that is taken for no solution, and the problem's board above it.

    It may be a size or a step of the rules. But while a problem lacks a solution, it may be that.
    """

    span: Span
    board: DiagramBlock | BrokenDiagram | None


class KeyedBlock(NamedTuple):
    """Code or prose that has the `key: value` lines of an example block."""

    span: Span
    excerpt: Excerpt
    puzzle: str | None
    is_code: bool


class Allowance(NamedTuple):
    """A kind of diagnostic that the author accepts in some lines of a file."""

    code: str
    file: str
    lines: range


@dataclass(frozen=True, eq=False)
class Book:
    """The first chapter is the home page. `diagnostics` are those found while reading.

    A book that has `drafts` is checked whole, and published `without_drafts`.
    """

    settings: Settings
    catalogue: Catalogue
    sources: tuple[Source, ...] = ()
    chapters: tuple[Chapter, ...] = ()
    diagrams: tuple[DiagramBlock, ...] = ()
    examples: tuple[ExampleBlock, ...] = ()
    problems: tuple[Problem, ...] = ()
    orphans: tuple[Solution, ...] = ()
    assets: tuple[Asset, ...] = ()
    cover: Asset | None = None
    allowances: tuple[Allowance, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()
    back: Asset | None = None
    attempts: tuple[Attempt, ...] = ()
    unanswered: tuple[Unanswered, ...] = ()
    unread: tuple[Unread, ...] = ()
    keyed_blocks: tuple[KeyedBlock, ...] = ()
    doubtful: tuple[Doubtful, ...] = ()
    language: Language = ENGLISH
    drafts: tuple[Source, ...] = ()
    without_drafts: "Book | None" = None

    def unread_solution(self, problem: Problem) -> Span | None:
        """Where a solution stands that is not checked, and may be meant for this problem."""
        place = problem.heading.span
        candidates = chain(self._unread[name_key(problem.name)], self._unread[None])
        for span, name, puzzle in islice(candidates, _MOST_UNREAD):
            is_before = span.file == place.file and (span.line or 0) < (place.line or 0)
            if puzzle in (None, problem.puzzle) and not (name is None and is_before):
                return span
        return None

    @cached_property
    def _unread(self) -> dict[str | None, list[Unread]]:
        by_name = defaultdict(list)
        for each in self.unread:
            by_name[each.name].append(each)
        return by_name

    def is_exercise(self, problem: Problem) -> bool:
        """Whether the author leaves it without a solution on purpose."""
        return self.allows(Diagnostic("missing-solution", "", problem.heading.span))

    def allows(self, diagnostic: Diagnostic) -> bool:
        code, span = diagnostic.code, diagnostic.span
        return code in self.settings.allow or (span.line or 0) in self._allowed[code, span.file]

    @cached_property
    def _allowed(self) -> dict[tuple[str, str], set[int]]:
        allowed = defaultdict[tuple[str, str], set[int]](set)
        for code, file, lines in set(self.allowances):
            allowed[code, file].update(lines)
        return allowed

    def order_of(self, span: Span) -> tuple[int, int, int]:
        """A key that sorts places as the book is read. Any other file comes first."""
        return self._file_numbers.get(span.file, -1), span.line or 0, span.column or 0

    @cached_property
    def _file_numbers(self) -> dict[str, int]:
        return {source.name: number for number, source in enumerate(self.sources)}

    @property
    def blocks(self) -> list[Block]:
        """Those directly in the chapters, with the headings of parts and chapters."""
        return [b for each in self.chapters for b in (each.part, each.heading, *each.blocks) if b]

    @property
    def source_lines(self) -> dict[str, list[str]]:
        return {source.name: source.lines for source in self.sources}
