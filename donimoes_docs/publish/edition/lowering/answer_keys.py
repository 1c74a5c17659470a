"""Give every solution its place in print. `solution` blocks go to a chapter at the back."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from donimoes_docs.book.model import Book, Chapter, Problem, Solution
from donimoes_docs.book.nodes import (
    Anchor,
    Block,
    Callout,
    Captioned,
    Definition,
    Heading,
    Inline,
    Item,
    ItemList,
    LineBreak,
    Paragraph,
    Styled,
    Target,
    Text,
    made_heading,
    walk,
)
from donimoes_docs.book.structure.headings import title_key
from donimoes_docs.book.text.slugs import Slugs, heading_slug
from donimoes_docs.book.text.source import Excerpt
from donimoes_docs.check.report import Judgement, Report
from donimoes_docs.messages import Message
from donimoes_docs.publish.edition.words import Words

_TITLE = Message("Solutions")
_OTHERS = Message("Other solutions")
_UNCHECKED = Judgement("unchecked")


@dataclass(frozen=True, eq=False)
class PlacedSolution:
    """One solution: where it is printed, what it answers, and how it fared.

    `number` counts the book's solutions from 1.
    """

    number: int
    anchor: Anchor
    problem: Problem | None
    judgement: Judgement


def place_solutions(
    report: Report, quizzes: Mapping[Solution, tuple[Problem | None, Judgement]], words: Words
) -> tuple[list[Chapter], dict[Item | Heading, PlacedSolution]]:
    """The chapters with all solutions in them, and the item or heading that prints each one."""
    book = report.book
    judged = {**judged_solutions(report), **quizzes}
    printed = {solution.printed: solution for solution in judged if solution.printed}
    chapters = list(book.chapters)
    if waiting := {each: judged[each][0] for each in judged if not each.printed}:
        chapters = _with_back_chapter(book, waiting, printed, words)

    chapters = [replace(each, blocks=tuple(_opened(each.blocks, printed))) for each in chapters]
    keys: dict[Item | Heading, PlacedSolution] = {}
    for chapter in chapters:
        ids: Slugs | None = None
        for block in chapter.heading, *chapter.blocks:
            if isinstance(block, Heading) and block in printed:
                keys[block] = PlacedSolution(len(keys) + 1, block.anchor, *judged[printed[block]])
            elif isinstance(block, ItemList) and not printed.keys().isdisjoint(block.items):
                ids = ids or _ids(chapter)
                for item in block.items:
                    solution = printed.get(item)
                    problem, judgement = judged[solution] if solution else (None, _UNCHECKED)
                    anchor = Anchor(chapter.slug, ids.take(_id(problem)))
                    keys[item] = PlacedSolution(len(keys) + 1, anchor, problem, judgement)
    return chapters, keys


def judged_solutions(report: Report) -> dict[Solution, tuple[Problem | None, Judgement]]:
    """Every solution of the book, with its problem if it has one."""
    judged: dict[Solution, tuple[Problem | None, Judgement]] = {
        solution: (verdict.problem, judgement)
        for verdict in report.verdicts
        for solution, judgement in verdict.judgements.items()
    }
    return judged | dict.fromkeys(report.book.orphans, (None, _UNCHECKED))


def _opened(blocks: Iterable[Block], printed: Container[object]) -> Iterator[Block]:
    """Listed solutions have their own way to hide, so a callout round them is only a label."""
    for block in blocks:
        inside = walk(block.blocks) if isinstance(block, Callout) else ()
        is_keyed = any(isinstance(each, Item | Heading) and each in printed for each in inside)
        if is_keyed and isinstance(block, Callout):
            if block.title:
                yield Paragraph(block.span, (Styled("strong", block.title),))
            yield from _opened(block.blocks, printed)
        else:
            yield block


def _ids(chapter: Chapter) -> Slugs:
    kinds = Heading | Target | Captioned | Definition
    found = (each for each in walk([chapter.heading, *chapter.blocks]) if isinstance(each, kinds))
    return Slugs(each.anchor.id for each in found if each.anchor)


def _id(problem: Problem | None) -> str:
    words = f"{problem.group} solution {problem.name}" if problem else "solution"
    return heading_slug(words.strip())


def _with_back_chapter(
    book: Book,
    waiting: dict[Solution, Problem | None],
    printed: dict[Item | Block, Solution],
    words: Words,
) -> list[Chapter]:
    """The author's own "Solutions" chapter takes them, where there is one."""
    chapters = list(book.chapters)
    name = words.text(_TITLE)
    names = title_key(_TITLE), title_key(name)
    own = (each for each in chapters[:0:-1] if title_key(each.heading.text) in names)
    if (back := next(own, None)) is None:
        slug = Slugs.for_pages(chapter.slug for chapter in chapters).take(heading_slug(_TITLE))
        top = chapters[-1].part or chapters[-1].heading
        files = {chapter.source for chapter in chapters if chapter.source}
        level = 1 if len(files) > 1 else top.level if len(chapters) > 1 else 2
        anchor = Anchor(slug, heading_slug(_TITLE))
        back = Chapter(made_heading(name, anchor, level=level), (), None)
        chapters.append(back)
    ids, slug, above = _ids(back), back.slug, max(0, back.heading.level - 1)

    def heading(text: str, wanted: str, depth: int) -> Heading:
        anchor = Anchor(slug, ids.take(wanted or "section"))
        return made_heading(words.text(text), anchor, depth, above + depth)

    titles = {chapter.slug: chapter.heading.text for chapter in chapters}
    groups: dict[tuple[str, str], list[Solution]] = defaultdict(list)
    for solution, problem in waiting.items():
        page = problem.heading.anchor.page if problem else ""
        is_named = problem and problem.group and problem.group != problem.heading.text
        title = problem.group if problem and is_named else titles.get(page, _OTHERS)
        groups[page, title].append(solution)

    blocks: list[Block] = []
    order = [*titles, ""]
    for (_, title), solutions in sorted(groups.items(), key=lambda each: order.index(each[0][0])):
        blocks.append(heading(title, heading_slug(title), 2))
        items: list[Item] = []
        pictured: list[Block] = []
        for solution in solutions:
            if isinstance(solution.answer, Excerpt):
                lines = _lines(solution.answer.text)
                moves = [Paragraph(solution.span, lines)] if solution.answer.text else []
                items.append(Item(solution.span, None, (*moves, *solution.caption)))
                printed[items[-1]] = solution
            else:
                problem = waiting[solution]
                made = replace(heading(_caption(problem), _id(problem), 3), span=solution.span)
                pictured += [made, solution.answer]
                printed[made] = solution
        if items:
            blocks.append(ItemList(items[0].span, tuple(items), tight=True))
        blocks += pictured
    chapters[chapters.index(back)] = replace(back, blocks=(*back.blocks, *blocks))
    return chapters


def _caption(problem: Problem | None) -> str:
    if problem and problem.name == problem.heading.text:
        return problem.name
    return Message("Solution {name}", name=problem.name) if problem else Message("Solution")


def _lines(text: str) -> tuple[Inline, ...]:
    """A line that ends a sentence keeps its break. Other lines were only wrapped."""
    sentences = [" ".join(part.split()) for part in re.split(r"(?<=\.) *\n", text.strip())]
    return tuple(node for each in sentences for node in (LineBreak(), Text(each)))[1:]
