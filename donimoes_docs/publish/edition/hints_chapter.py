"""A page cannot fold a hint away, so a PDF has the problems' hints in a chapter at the back."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from donimoes_docs.book import nodes
from donimoes_docs.book.model import Problem
from donimoes_docs.book.nodes import Anchor, Heading, Node, Paragraph, made_heading, walk
from donimoes_docs.book.structure.vocabulary import understanding
from donimoes_docs.messages import Message
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.page_parts import (
    Answer,
    Answers,
    Card,
    ContentsLine,
    Gallery,
    Page,
    Piece,
    Pointer,
    Printed,
    TableOfContents,
    VerdictMark,
    printed,
)
from donimoes_docs.publish.edition.spoiler_labels import spoiler_label, word_set
from donimoes_docs.publish.edition.spoilers import Spoiler

# No chapter of the author's can have this slug.
_SLUG = "/hints"
_NO_MARK = VerdictMark("unchecked", "")
_Movable = Printed | nodes.Item | nodes.Definition | nodes.Footnote


def with_hints_at_back(edition: Edition, pages: Sequence[Page]) -> list[Page]:
    """Their chapter comes before any last chapters of solutions, and is in the contents."""
    spoilers, mover = edition.spoilers, _Mover(edition)
    slugs = {problem.heading.anchor.page for problem in spoilers.hinted}
    left = [mover.without_hints(page) if page.slug in slugs else page for page in pages]
    if not mover.hints:
        return [*pages]
    last_changed = max(n for n, page in enumerate(pages) if left[n] is not page)
    later = range(last_changed + 1, len(pages))
    keys = (n for n in later if (found := spoilers.of(pages[n].heading)) and found.kind == "answer")
    at = next(keys, len(pages))
    following = pages[at] if at < len(pages) else None
    part = following.part if following and following.part is pages[at - 1].part else None
    chapter = replace(mover.chapter(), part=part)
    return [_listing(chapter, following, page) for page in (*left[:at], chapter, *left[at:])]


class _Mover:
    """`hints` has the blocks that have been taken from the pages so far."""

    def __init__(self, edition: Edition) -> None:
        self._edition, self._spoilers, self._say = edition, edition.spoilers, edition.words.text
        self.hints: dict[Problem, list[Printed]] = defaultdict(list)
        self._anchors = {p: Anchor(_SLUG, str(n)) for n, p in enumerate(edition.book.problems)}

    def without_hints(self, page: Page) -> Page:
        """A pointer takes their place, and the grids that they parted are joined."""
        staying = {*self._staying(page)}

        def take(node: Node) -> list[Node]:
            problem = None if node in staying else self._hinted(node)
            if not problem or problem.heading.anchor.page != page.slug:
                return [node]
            self.hints[problem] += self._blocks(node, problem)
            return []

        rewrite, pieces = nodes.Rewriter(take), list[Piece]()
        for piece in page.pieces:
            count = len(self.hints)
            for kept in rewrite([piece]):
                if isinstance(kept, Gallery) and pieces and isinstance(last := pieces[-1], Gallery):
                    pieces[-1] = Gallery(last.cards + kept.cards)
                else:
                    pieces.append(kept)
            for problem in [*self.hints][count:]:
                pieces = _pointing(pieces, problem, self._pointer(problem))
        return page if pieces == [*page.pieces] else replace(page, pieces=tuple(pieces))

    def chapter(self) -> Page:
        titles = {page.slug: page.heading.text for page in self._edition.titles}
        groups: dict[tuple[str, str], list[Answer]] = defaultdict(list)
        for problem in filter(self.hints.__contains__, self._edition.book.problems):
            slug, is_named = problem.heading.anchor.page, problem.group != problem.heading.text
            title = problem.group if problem.group and is_named else titles[slug]
            groups[slug, title].append(self._entry(problem))
        pieces: list[Piece] = []
        for number, ((_, title), entries) in enumerate(groups.items()):
            heading = made_heading(self._say(title), Anchor(_SLUG, f"group-{number}"), 2)
            pieces += heading, Answers(tuple(entries))
        return Page(made_heading(self._say(Message("Hints")), Anchor(_SLUG, "")), tuple(pieces))

    def _staying(self, page: Page) -> Iterator[Node]:
        """A section that the author has given to several problems' hints, and each card's frame."""
        section: Heading | None = None
        for piece in page.heading, *page.pieces:
            if isinstance(piece, Heading) and (not section or piece.depth <= section.depth):
                section = piece if self._spoilers.of(piece) == Spoiler("hint", None) else None
            if section:
                yield from walk([piece], stop_at=())
            elif isinstance(piece, Gallery):
                yield from (part for card in piece.cards for part in (card.heading, card.board))

    def _hinted(self, node: Node) -> Problem | None:
        """The one problem that all of it is a hint for."""
        spoilers = self._spoilers
        if node not in spoilers or not isinstance(node, _Movable):
            return None
        match [*{spoilers.of(each) for each in walk([node], stop_at=()) if each in spoilers}]:
            case [Spoiler("hint", problem)] if not isinstance(node, nodes.PageBreak):
                return problem
        return None

    def _blocks(self, hint: Node, problem: Problem) -> Sequence[Printed]:
        match hint:
            case Heading():
                return self._title(hint, hint.children, problem)
            case nodes.Callout():
                return [*self._title(hint, hint.title, problem), *printed(hint.blocks)]
            case nodes.Item() | nodes.Footnote():
                return printed(hint.blocks)
            case nodes.Definition():
                return [nodes.Definitions(hint.span, (hint,))]
        assert isinstance(hint, Printed)
        return [hint]

    def _title(
        self, hint: Heading | nodes.Callout, title: nodes.Inlines, problem: Problem
    ) -> list[Paragraph]:
        """None for one that says no more than "Hint for problem 3"."""
        with understanding(self._edition.book.language):
            label = spoiler_label(nodes.plain_text(title))
        is_bare = label and label.subject <= word_set(f"{problem.group} {problem.name}")
        if is_bare and not any(nodes.every(nodes.Footnote, title)):
            return []
        return [Paragraph(hint.span, (nodes.Styled("strong", title),))]

    def _pointer(self, problem: Problem) -> Pointer:
        words = self._say(Message("Hint, p. {page}", page="{page}"))
        anchor = self._anchors[problem]
        return Pointer(anchor, "", "", words, _NO_MARK, is_back=False, has_heading=False)

    def _entry(self, problem: Problem) -> Answer:
        words = self._say(Message("Problem, p. {page}", page="{page}"))
        back = Pointer(problem.heading.anchor, "", "", words, _NO_MARK, is_back=True)
        blocks, name = tuple(self.hints[problem]), self._say(problem.name)
        return Answer(self._anchors[problem], name, name, _NO_MARK, blocks, back, None)


def _pointing(pieces: list[Piece], problem: Problem, pointer: Pointer) -> list[Piece]:
    """It goes on the problem's card, or else beside its heading, or else after all of them."""

    def is_own(card: Card) -> bool:
        return card.heading.anchor == problem.heading.anchor

    for at, piece in enumerate(pieces):
        if isinstance(piece, Gallery) and any(map(is_own, piece.cards)):
            cards = (
                replace(card, pointers=(*card.pointers, pointer)) if is_own(card) else card
                for card in piece.cards
            )
            return [*pieces[:at], Gallery(tuple(cards)), *pieces[at + 1 :]]
    last = next((each for each in reversed(pieces) if isinstance(each, Heading)), None)
    has_heading = last is not None and last.anchor == problem.heading.anchor
    return [*pieces, replace(pointer, has_heading=has_heading)]


def _listing(chapter: Page, following: Page | None, page: Page) -> Page:
    """The page, with the chapter in any table of contents on it."""

    def listed(table: TableOfContents) -> TableOfContents:
        entries, anchor = [*table.entries], following and following.heading.anchor
        places = (n for n, line in enumerate(entries) if line.heading.anchor == anchor)
        entries.insert(next(places, len(entries)), ContentsLine(chapter.heading, chapter.part))
        return replace(table, entries=tuple(entries))

    pieces = (listed(each) if isinstance(each, TableOfContents) else each for each in page.pieces)
    return replace(page, pieces=tuple(pieces))
