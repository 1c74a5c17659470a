"""Which parts of the pages are answers or hints. Whatever must not give one away asks here.

An answer is a solution, with what wraps it, introduces it and follows it in its problem. A hint is
whatever a problem keeps folded, and a tip or a worked example under its board. A heading, a title,
a label or a caption that says so also makes one. A problem's own heading and board never are one.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from donimoes_docs.book import nodes
from donimoes_docs.book.model import Book, Problem
from donimoes_docs.book.nodes import Footnote, Heading, Node, Paragraph, every, plain_text, walk
from donimoes_docs.book.problems.labels import counts_a_problem
from donimoes_docs.book.structure.vocabulary import understanding
from donimoes_docs.diagnostics import Span
from donimoes_docs.publish.edition.page_parts import (
    Answers,
    Box,
    Card,
    Figure,
    Gallery,
    Page,
    Piece,
    Pointer,
)
from donimoes_docs.publish.edition.spoiler_labels import (
    SpoilerKind,
    SpoilerLabel,
    leading_spoiler_label,
    spoiler_label,
    word_set,
)

# These hold no blocks of the author's, but in their footnotes.
_Leaf = Heading | Paragraph | nodes.Illustration | nodes.Table | nodes.CodeBlock | Figure | Box
_LeafOrAnswers = _Leaf | Answers
# These are never one themselves, and are slow to look up.
_Words = nodes.Text | nodes.Styled | nodes.Link
_List = nodes.ItemList | nodes.Definitions


class Spoiler(NamedTuple):
    """`problem` is None where it is for several, or for none that can be told."""

    kind: SpoilerKind
    problem: Problem | None


class Spoilers:
    """It knows the very nodes of the pages that it is given. What is inside one goes with it."""

    def __init__(self, book: Book, quizzes: Sequence[Problem]) -> None:
        self._language = book.language
        self._finder = _Finder(book, quizzes)
        self._waiting: list[Page] = []

    def read(self, page: Page) -> None:
        """It is put off until there is a question, since some outputs have none."""
        self._waiting.append(page)

    @property
    def _found(self) -> dict[Node, Spoiler]:
        while self._waiting:
            with understanding(self._language):
                self._finder.read(self._waiting.pop(0))
        return self._finder.found

    @property
    def hinted(self) -> set[Problem]:
        """The problems that have a hint of their own."""
        return {problem for kind, problem in self._found.values() if kind == "hint" and problem}

    def of(self, node: Node) -> Spoiler | None:
        return self._found.get(node)

    def __contains__(self, node: Node) -> bool:
        return not isinstance(node, _Words) and node in self._found

    def removed_from(self, page: Page) -> Page:
        """It keeps its title, even if that is one."""
        pieces = nodes.Rewriter(self._kept)(page.pieces)
        title = replace(page.heading, children=nodes.Rewriter(self._kept)(page.heading.children))
        return replace(page, heading=title, pieces=pieces)

    def _kept(self, node: Node) -> list[Node]:
        if isinstance(node, Gallery):
            return [node] if any(map(self._kept, node.cards)) else []
        if isinstance(node, Card):
            return [] if node.heading in self or node.board in self else [node]
        return [] if node in self else [node]


class _Finder:
    """Reads a page in order. `_inside` is the problem being read, and `_last` the latest one."""

    def __init__(self, book: Book, quizzes: Sequence[Problem]) -> None:
        self.found: dict[Node, Spoiler] = {}
        self._inside: Problem | None = None
        self._last: Problem | None = None
        problems = *book.problems, *quizzes
        self._names = {p: (word_set(p.group), word_set(p.name)) for p in problems}
        self._starts = {
            part.span: problem
            for problem in problems
            for part in (problem.heading, problem.board)
            if part and part.span.file
        }
        solutions = [(s, problem) for problem in book.problems for s in problem.solutions]
        self._answers: dict[Span, Spoiler] = {}
        headings = _Headings(book)
        for solution, problem in *solutions, *((each, None) for each in book.orphans):
            places = [part.span for part in (solution.printed, *solution.pictures) if part]
            # A `solution` block is printed at the back, and leaves its heading behind.
            places += headings.above(solution.span) if not solution.printed else []
            self._answers |= dict.fromkeys(places, Spoiler("answer", problem))
        self._remarks = dict(self._unlabelled(book))

    def _unlabelled(self, book: Book) -> Iterator[tuple[Span, Spoiler]]:
        """Moves shown on a problem's board, and whatever shared a wrapper with its solution."""
        for solution, posed, is_example, _ in book.attempts:
            problem = self._starts.get(posed.heading.span)
            if problem and is_example and solution.printed:
                yield solution.printed.span, Spoiler("hint", problem)
        for problem in book.problems:
            for solution in problem.solutions:
                spans = [e.span for e in walk(solution.beside) if isinstance(e, nodes.Block)]
                if self._starts.keys().isdisjoint(spans):
                    yield from ((span, Spoiler("answer", problem)) for span in spans)

    def read(self, page: Page) -> None:
        self._last = None
        self._section(page.heading, [*_unpacked(page.pieces)], None)

    def _section(self, heading: Heading, body: Sequence[Node], usual: Spoiler | None) -> None:
        """If it poses no problem and does not say what it is, it is the `usual`."""
        outer = self._inside
        if not self._poses([heading, *body]) and (spoiler := self._headed(heading, body) or usual):
            self._mark_section([heading, *body], spoiler)
        else:
            self._look_inside(heading)
            self._blocks(body, heading)
        self._inside = outer

    def _headed(self, heading: Heading, body: Sequence[Node]) -> Spoiler | None:
        """A section that poses no problem goes by its title, or else by what it prints."""
        label = spoiler_label(heading.text)
        if label and (spoiler := self._labelled(label)):
            return spoiler
        if label and not label.subject and (self._last or (heading.depth == 1 and self._names)):
            is_beside = self._last and self._last.heading.depth <= heading.depth
            return Spoiler(label.kind, self._last if is_beside else None)
        own = body[: _end_of_section(body, 0)]
        if spoiler := self._answer_in([heading, *(body if label else own)]):
            return spoiler
        # A heading over nothing but sections of answers, and a few words to introduce them.
        inner = [*_sections(body[len(own) :])]
        if inner and all(isinstance(each, Paragraph) for each in own):
            found = [self._headed(title, blocks) for title, blocks in inner]
            if all(each and each.kind == "answer" for each in found):
                return Spoiler("answer", None)
        return None

    def _mark_section(self, blocks: Sequence[Node], whole: Spoiler) -> None:
        """Among several, a numbered heading, paragraph or item says which problem it is for."""
        spoiler, titles = whole, word_set(blocks[0].text if isinstance(blocks[0], Heading) else "")
        for block in blocks:
            if isinstance(block, Heading):
                spoiler = whole._replace(problem=self._named(titles | word_set(block.text)))
                spoiler = spoiler if spoiler.problem else whole
            self.found[block] = spoiler
            for item in block.items if isinstance(block, nodes.ItemList) else ():
                problem = self._named(titles | {str(item.number)})
                self.found[item] = spoiler._replace(problem=spoiler.problem or problem)

    def _blocks(self, blocks: Sequence[Node], heading: Heading | None = None) -> None:
        """`running` is a spoiler that takes the blocks after it, until a rule or a problem.

        The last `answer` also takes a problem's subheadings, though a hint has come between.
        """
        end = _end_of_section(blocks, 0)
        running: Spoiler | None = None
        answer: Spoiler | None = None
        before: Node | None = None
        for block in blocks[:end]:
            if isinstance(block, Pointer) and not block.is_back:
                continue
            running = self._solved_between(before, block) or running
            answer = running if running and running.kind == "answer" else answer
            if isinstance(block, nodes.Rule | nodes.PageBreak) or self._poses([block]):
                running = answer = None
                self._look_inside(block)
            elif spoiler := self._spoiler(block) or running:
                self.found[block] = spoiler
                is_lead = isinstance(before, Paragraph) and _introduces(before)
                if before and is_lead and not self._poses([before]):
                    self.found.setdefault(before, spoiler)
                running = spoiler if _runs_on(block, spoiler) else running
            elif remark := self._remark_in(block):
                self.found[block] = remark
            else:
                self._look_inside(block)
            before = block
        # Under a puzzle's own heading, the sections after an answer may be more of its rules.
        is_problem = heading and heading.span in self._starts and not heading.puzzle
        for inner, body in _sections(blocks[end:]):
            remark = self._solved_between(before, inner) or answer or running
            is_remark = is_problem and remark and remark.kind == "answer"
            self._section(inner, body, remark if is_remark else None)

    def _solved_between(self, before: Node | None, after: Node) -> Spoiler | None:
        """It goes by the lines, since a `solution` block has left for the back of the book."""
        problem = self._inside
        start, end = getattr(before, "span", None), getattr(after, "span", None)
        if not (problem and start and end) or _stands_among_rules(problem):
            return None
        is_solved = any(_in_order(start, each.span, end) for each in problem.solutions)
        return Spoiler("answer", problem) if is_solved else None

    def _look_inside(self, node: Node) -> None:
        """At its footnotes, or its blocks. A wrapper with nothing else in it goes with them."""
        if isinstance(node, _Leaf):
            if problem := self._starts.get(node.span):
                self._inside = self._last = problem
            for note in every(Footnote, [node]):
                self._blocks([note])
            return
        inner = _blocks_of(node)
        if isinstance(node, _List):
            for entry in inner:
                self._blocks([entry])
        else:
            self._blocks(inner)
        if inner and all(each in self.found for each in inner):
            self.found[node] = self.found[inner[0]]

    def _spoiler(self, block: Node) -> Spoiler | None:
        """What a block that poses no problem is, as a whole."""
        if not isinstance(block, _List) and (answer := self._answer_in([block])):
            return answer
        label = self._label(block)
        is_prose = isinstance(block, Paragraph) and not _is_picture(block)
        if label and (spoiler := self._labelled(label, is_prose)):
            return spoiler
        problem = self._inside
        match block:
            case Footnote(blocks=()):
                return Spoiler("answer", problem)  # It held only a `solution` block.
            case nodes.Callout(fold="shut") if (
                label and label.kind == "answer" and not label.subject
            ):
                return Spoiler("answer", problem)
            case _ if problem is None:
                return None
            case nodes.Callout(fold="shut" | "open") | nodes.Callout(kind="hint"):
                return Spoiler("hint", problem)
            case Figure(span) | Box(span) | nodes.Illustration(span) | Paragraph(span) if (
                not is_prose
                and any(_in_order(problem.heading.span, s.span, span) for s in problem.solutions)
            ):
                return Spoiler("answer", problem)
            case nodes.Callout(span, kind="tip") | Box(span, kind="example") if problem.board:
                is_under_board = _in_order(problem.heading.span, problem.board.span, span)
                return Spoiler("hint", problem) if is_under_board else None
        return None

    def _remark_in(self, block: Node) -> Spoiler | None:
        leaves = _leaves([block]) if self._remarks and not isinstance(block, _List) else ()
        return next(filter(None, (self._remarks.get(each.span) for each in leaves)), None)

    def _label(self, block: Node) -> SpoilerLabel | None:
        if isinstance(block, Paragraph) and not _is_picture(block):
            found = leading_spoiler_label(block.children)
            return found[0] if found else None
        return next(filter(None, map(spoiler_label, _titles(block))), None)

    def _labelled(self, label: SpoilerLabel, is_prose: bool = False) -> Spoiler | None:
        """A label counts in a problem, or where it names problems. "Finding Solutions" does not.

        At the start of a paragraph it has one word more at most, as "A hint" has.
        """
        kind, subject, says_problem = label
        if self._inside:
            problem = (self._named(subject) if says_problem else None) or self._inside
            others = subject.difference(*self._names[problem])
            is_sentence = is_prose and sum(not word.isdigit() for word in others) > 1
            return None if is_sentence else Spoiler(kind, problem)
        if subject and any(subject <= group | name for group, name in self._names.values()):
            return Spoiler(kind, self._named(subject))
        return None

    def _named(self, said: frozenset[str]) -> Problem | None:
        """The problem whose name is among the words: in the group that they name, or this one."""
        named = [p for p, (_, name) in self._names.items() if name and name <= said]
        here = self._last and self._last.group
        for fitting in (
            [p for p in named if p.group and self._names[p][0] <= said],
            [p for p in named if p.group == here],
            named,
        ):
            if len(fitting) == 1:
                return fitting[0]
        return None

    def _poses(self, blocks: Iterable[Node]) -> bool:
        return any(each.span in self._starts for each in _leaves(blocks))

    def _answer_in(self, blocks: Iterable[Node]) -> Spoiler | None:
        found = set()
        for node in walk(blocks, stop_at=_LeafOrAnswers):
            if isinstance(node, Answers) or (isinstance(node, Figure) and node.is_answer):
                found.add(Spoiler("answer", self._inside))
            elif isinstance(node, _Leaf | nodes.Item) and node.span in self._answers:
                found.add(self._answers[node.span])
        return Spoiler("answer", None) if len(found) > 1 else next(iter(found), None)


class _Headings:
    """Where the book's headings stand."""

    def __init__(self, book: Book) -> None:
        self._spans = defaultdict[str, list[Span]](list)
        for block in book.blocks:
            if isinstance(block, Heading):
                self._spans[block.span.file].append(block.span)

    def above(self, span: Span) -> list[Span]:
        """The nearest before a place, if there is one."""
        spans = self._spans[span.file]
        return spans[: bisect(spans, span.line or 0, key=lambda each: each.line or 0)][-1:]


def _unpacked(pieces: Iterable[Piece]) -> Iterator[Node]:
    for piece in pieces:
        if isinstance(piece, Gallery):
            yield from (each for card in piece.cards for each in card.pieces)
        else:
            yield piece


def _end_of_section(blocks: Sequence[Node], start: int, depth: int | None = None) -> int:
    """Where the next heading stands that is no deeper than `depth`, or is of any depth."""
    for at in range(start, len(blocks)):
        if isinstance(block := blocks[at], Heading) and (depth is None or block.depth <= depth):
            return at
    return len(blocks)


def _sections(blocks: Sequence[Node]) -> Iterator[tuple[Heading, Sequence[Node]]]:
    """Each outermost heading with all that is under it, of blocks that start with a heading."""
    at = 0
    while at < len(blocks):
        heading = blocks[at]
        assert isinstance(heading, Heading)
        end = _end_of_section(blocks, at + 1, heading.depth)
        yield heading, blocks[at + 1 : end]
        at = end


def _blocks_of(node: Node) -> list[Node]:
    return [each for each in nodes.children(node) if not isinstance(each, nodes.Inline)]


def _leaves(blocks: Iterable[Node]) -> Iterator[_Leaf]:
    return (each for each in walk(blocks, stop_at=_LeafOrAnswers) if isinstance(each, _Leaf))


def _titles(block: Node) -> list[str]:
    """The words that name a block: a title, a term, a caption, a description or a column's head."""
    match block:
        case nodes.Callout(title=title) | nodes.Definition(term=title) | Box(caption=title):
            return [plain_text(title)]
        case nodes.Illustration():
            return [plain_text(block.caption), plain_text(block.children)]
        case Paragraph():
            return [plain_text(block.children)]
        case nodes.Table(head=head, rows=rows):
            # An empty column is for the reader to fill.
            return [
                plain_text(title) for title, *cells in zip(head, *rows, strict=False) if any(cells)
            ]
        case Figure(panels=panels):
            return [text for p in panels for text in (plain_text(p.caption), p.picture.alt)]
    return []


def _is_picture(paragraph: Paragraph) -> bool:
    return any(not image.is_in_line for image in every(nodes.Image, paragraph.children))


def _introduces(paragraph: Paragraph) -> bool:
    """Whether it ends with a colon, or is a title in bold."""
    match paragraph.children:
        case [nodes.Styled("strong")]:
            return True
    return plain_text(paragraph.children).endswith((":", "："))


def _runs_on(block: Node, spoiler: Spoiler) -> bool:
    """An answer in the open takes the remarks after it, and a bare label what it announces."""
    if isinstance(block, Paragraph) and spoiler.kind == "hint":
        _, rest = leading_spoiler_label(block.children) or (None, "")
        return not rest or _introduces(block)
    if spoiler.problem and _stands_among_rules(spoiler.problem):
        return False
    return spoiler.kind == "answer" and isinstance(block, _LeafOrAnswers)


def _stands_among_rules(problem: Problem) -> bool:
    """A quiz does, and so does a board with only a caption, unless that is like "Problem 2"."""
    board, heading = problem.board, problem.heading
    if board is None or board.span != heading.span:
        return False
    return isinstance(board, nodes.ExampleBlock) or not counts_a_problem(heading.text)


def _in_order(first: Span, second: Span, third: Span) -> bool:
    """Whether they stand so in one file. The first may hold the second."""
    lines = [each.line or 0 for each in (first, second, third)]
    return first.file == second.file == third.file and lines[0] <= lines[1] < lines[2]
