"""A heading and what follows it, with all that it inherits from the headings above."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from donimoes_docs.book.model import Solution
from donimoes_docs.book.nodes import (
    FACTS,
    HOME,
    Anchor,
    Block,
    BrokenDiagram,
    DiagramBlock,
    Fact,
    Heading,
    HouseRule,
    Inlines,
    InlineTile,
    Item,
    Text,
    every,
    plain_text,
)
from donimoes_docs.book.structure.headings import (
    is_titled,
    problem_name,
    says,
    solutions_title,
    title_key,
)
from donimoes_docs.book.structure.vocabulary import words_for
from donimoes_docs.book.text.source import Excerpt, Source
from donimoes_docs.diagnostics import Span
from donimoes_docs.plugins.registry import Catalogue


@dataclass(eq=False)
class Section:
    """A heading and what follows it, while the book is being read.

    A file's root is a section of level 0, whose text is the front matter's title if there is one.
    """

    catalogue: Catalogue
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
    own_game: str | None = None
    own_house_rules: list[HouseRule] = field(default_factory=list)
    grade: str | None = None
    facts: dict[str, str] = field(default_factory=dict)
    is_centred: bool = False
    allowed: list[str] = field(default_factory=list)
    description: str = ""
    # Set when the pages are laid out. A file's title `stands_for` its root.
    stands_for: "Section | None" = None
    anchor: Anchor = Anchor(HOME, "")  # noqa: RUF009
    depth: int = 1
    # Set as the blocks are read. `diagrams` has those inside lists and quotes too. A numbered
    # item comes with its text, and the `solution` blocks inside it that are not among `solutions`.
    heading: Heading | None = None
    blocks: list[Block] = field(default_factory=list)
    diagrams: list[DiagramBlock | BrokenDiagram] = field(default_factory=list)
    solutions: list[Solution] = field(default_factory=list)
    numbered: list[tuple[Item, Excerpt, list[Solution]]] = field(default_factory=list)

    def outwards(self) -> "Iterator[Section]":
        """This section, then each that encloses it."""
        section: Section | None = self
        while section:
            yield section
            section = section.parent

    @cached_property
    def label(self) -> str:
        """The text, but none for a root that repeats its first heading, which counts only once."""
        is_echo = self.children and title_key(self.children[0].text) == title_key(self.text)
        return "" if is_echo and self.parent is None else self.text

    @cached_property
    def holds_problems(self) -> bool:
        return any(child.problem_name or child.holds_problems for child in self.children)

    @cached_property
    def first_diagram(self) -> DiagramBlock | BrokenDiagram | None:
        """Under the heading or its subheadings, short of the next problem. Ask after reading."""
        inner = (child.first_diagram for child in self.children if not child.problem_name)
        return self.diagrams[0] if self.diagrams else next(filter(None, inner), None)

    @cached_property
    def puzzle_section(self) -> "Section | None":
        return next((section for section in self.outwards() if section.own_puzzle), None)

    @cached_property
    def puzzle(self) -> str | None:
        return section.own_puzzle if (section := self.puzzle_section) else None

    @property
    def game(self) -> str | None:
        return next((section.own_game for section in self.outwards() if section.own_game), None)

    @property
    def house_rules(self) -> tuple[HouseRule, ...]:
        """The outermost first. Those of front matter may be for the game on the first heading."""
        above = self.parent.house_rules if self.parent else ()
        game = self.game
        if not (game or self.parent) and self.children:
            game = self.children[0].own_game
        return *above, *(rule._replace(game=game) for rule in self.own_house_rules)

    @cached_property
    def is_classic(self) -> bool:
        """Whether the heading names a puzzle that is itself one problem."""
        return self.catalogue.entry(self.own_puzzle).single

    @cached_property
    def problem_name(self) -> str | None:
        return problem_name(self.label)

    @property
    def is_contents(self) -> bool:
        title = title_key(self.text)
        named = title in words_for("table") or (
            title in words_for("contents") and not self.children
        )
        return named and self.is_empty and not self.is_nested and self.parent is not None

    @property
    def is_index(self) -> bool:
        is_bare = self.is_empty and not (self.children or self.is_nested)
        return is_bare and self.parent is not None and is_titled(self.text, "index")

    @cached_property
    def is_in_glossary(self) -> bool:
        return any(says(each.text, "glossary") for each in self.outwards())

    @cached_property
    def is_in_solutions(self) -> bool:
        is_below = self.parent is not None and self.parent.is_in_solutions
        return is_below or solutions_title(self.label) is not None

    def titled(self, children: Inlines | None = None) -> Heading:
        """The section's heading, made from its plain text unless it has been read."""
        if self.heading is None:
            children = (Text(self.text),) if children is None else children
            has_tiles = any(every(InlineTile, children))
            front = self.stands_for or self
            puzzle, facts = self.own_puzzle or front.own_puzzle, front.facts | self.facts
            is_opening = puzzle and not (self.is_in_solutions or self.problem_name)
            has_own_rules = self.parent and self.own_house_rules
            game = self.game if has_own_rules else self.own_game or front.own_game
            self.heading = Heading(
                self.span,
                self.depth,
                self.level,
                children,
                plain_text(children) if has_tiles else self.text,
                self.anchor,
                self.description,
                tuple(Fact(key, facts[key]) for key in FACTS if facts.get(key)),
                puzzle if is_opening else None,
                game,
                self.grade,
                self.house_rules if game else (),
                is_centred=self.is_centred,
            )
        return self.heading
