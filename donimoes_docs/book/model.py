"""A whole book, read once. The checks, the site, the PDF and the export all start from it."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from donimoes_docs.book.nodes import (
    Asset,
    Block,
    Blocks,
    BrokenDiagram,
    DiagramBlock,
    ExampleBlock,
    Heading,
    Item,
)
from donimoes_docs.book.settings import Settings
from donimoes_docs.book.source import Excerpt, Source
from donimoes_docs.catalogue import Catalogue
from donimoes_docs.diagnostics import Diagnostic, Span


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

    `printed` is where the author put it: a list's item, or a heading. It is None for a `solution`
    block, which is printed at the back of the book. `is_block` says that it was typed in one.
    """

    span: Span
    answer: Excerpt | DiagramBlock | BrokenDiagram
    printed: Item | Heading | None = None
    is_block: bool = False


@dataclass(frozen=True, eq=False)
class Problem:
    """`puzzle` is an id, where a heading gives one. `group` is the text of that heading.

    A problem has one solution, unless the book is at fault.
    """

    puzzle: str | None
    group: str
    name: str
    heading: Heading
    board: DiagramBlock | BrokenDiagram | None
    solutions: tuple[Solution, ...] = ()

    def __str__(self) -> str:
        if self.name == self.heading.text:
            return self.name
        return f"{self.group} problem {self.name}".strip()


class Allowance(NamedTuple):
    """A kind of warning that the author accepts in some lines of a file."""

    code: str
    file: str
    lines: range


@dataclass(frozen=True, eq=False)
class Book:
    """The first chapter is the home page. `diagnostics` are those found while reading."""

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

    def allows(self, diagnostic: Diagnostic) -> bool:
        code, span = diagnostic.code, diagnostic.span
        return code in self.settings.allow or (span.line or 0) in self._allowed[code, span.file]

    @cached_property
    def _allowed(self) -> dict[tuple[str, str], set[int]]:
        allowed = defaultdict[tuple[str, str], set[int]](set)
        for code, file, lines in set(self.allowances):
            allowed[code, file].update(lines)
        return allowed

    @property
    def blocks(self) -> list[Block]:
        """Those directly in the chapters, with the headings of parts and chapters."""
        return [b for each in self.chapters for b in (each.part, each.heading, *each.blocks) if b]

    @property
    def source_lines(self) -> dict[str, list[str]]:
        return {source.name: source.lines for source in self.sources}
