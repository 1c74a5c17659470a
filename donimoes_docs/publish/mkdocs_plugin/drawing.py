"""Swap our blocks for words that any markdown reader passes through, and the words for HTML."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar

from donimoes_docs.book.model import Problem, Solution
from donimoes_docs.book.nodes import (
    HOME,
    Anchor,
    BrokenDiagram,
    DiagramBlock,
    ExampleBlock,
    Heading,
)
from donimoes_docs.book.slugs import Slugs, file_slug
from donimoes_docs.book.source import Excerpt
from donimoes_docs.check.report import Judgement, Report
from donimoes_docs.diagnostics import Diagnostic, Span
from donimoes_docs.publish.answer_keys import judged_solutions
from donimoes_docs.publish.edition import Edition
from donimoes_docs.publish.mkdocs_plugin.checking import all_blocks
from donimoes_docs.publish.mkdocs_plugin.host import HostPage
from donimoes_docs.publish.pieces import Key
from donimoes_docs.publish.site.filters import fragment
from donimoes_docs.publish.site.view import Files, View

_STAND_IN = "donimoesblock{}end"
_STAND_INS = re.compile("<p>({0})</p>|({0})".format(_STAND_IN.format("[0-9]+")))

_Drawn = DiagramBlock | BrokenDiagram | ExampleBlock
_T = TypeVar("_T")


class _Block(NamedTuple):
    """`key` is set for a `solution` block, which stays where it is, hidden until asked for."""

    span: Span
    excerpt: Excerpt
    drawn: _Drawn | None
    key: Key | None = None


class Drawing:
    """`files` gains the pictures and frames of each block that is turned into HTML.

    It carries on from `earlier`, whose words and files keep their meaning.
    """

    def __init__(self, report: Report, files: Files, earlier: "Drawing | None" = None) -> None:
        self._edition = Edition(report)
        self._files = files
        self._slugs: Slugs = earlier._slugs if earlier else Slugs()
        self._html: dict[str, Callable[[str], str]] = earlier._html if earlier else {}
        self._template = fragment("mkdocs/block.html")

        judged = judged_solutions(report)
        self._blocks = _by_file((each.span, each) for each in _blocks(report, judged))
        self._listed = _by_file(
            (each.span, each.answer)
            for each in judged
            if each.printed and isinstance(each.answer, Excerpt)
        )
        self._errors = _by_file((d.span, d) for d in report.diagnostics if d.severity == "error")
        self._headings = _by_file(
            (block.span, block.span.line or 1)
            for block in all_blocks(report.book)
            if isinstance(block, Heading) and block.level
        )

    def markdown(self, page: HostPage) -> str:
        name = page.source.name
        errors = list(self._errors[name])

        def errors_in(lines: range) -> list[Diagnostic]:
            found = [each for each in errors if each.span.line in lines]
            errors[:] = [each for each in errors if each.span.line not in lines]
            return found

        stand_ins, endings = {}, {}
        for block in self._blocks[name]:
            lines = page.lines_of(block.span, block.excerpt)
            stand_ins[lines] = self._stand_in(name, block, errors_in(lines))
        for moves in self._listed[name]:
            lines = range(moves.line, moves.line + moves.text.rstrip().count("\n") + 1)
            if faults := errors_in(lines):
                endings[lines[-1]] = self._stand_in(name, None, faults)
        return page.with_stand_ins(stand_ins, endings, self._headings[name])

    def html(self, html: str, root: str) -> str:
        """`root` leads from the page to our files. A blog shows one block on several pages."""

        def drawn(match: re.Match[str]) -> str:
            draw = self._html.get(match[1] or match[2])
            return draw(root) if draw else match[0]

        return _STAND_INS.sub(drawn, html)

    def _stand_in(self, name: str, block: _Block | None, faults: list[Diagnostic]) -> str:
        word = _STAND_IN.format(len(self._html))
        slug = self._slugs.take(file_slug(name.rpartition(".")[0], "page"))
        self._html[word] = partial(self._render, slug, block, faults)
        return word

    def _render(self, slug: str, block: _Block | None, faults: list[Diagnostic], root: str) -> str:
        view = View(self._edition, slug, self._files, root)
        return self._template.render(view=view, block=block, faults=faults)


def _blocks(
    report: Report, judged: dict[Solution, tuple[Problem | None, Judgement]]
) -> Iterator[_Block]:
    hidden = [solution for solution in judged if not solution.printed]
    for number, solution in enumerate(hidden, 1):
        answer, key = solution.answer, Key(number, Anchor(HOME, ""), *judged[solution])
        if isinstance(answer, Excerpt):
            yield _Block(solution.span._replace(line=answer.line - 1), answer, None, key)
        else:
            yield _Block(answer.span, answer.excerpt, answer, key)
    book, answers = report.book, {solution.answer for solution in hidden}
    broken = (block for block in all_blocks(book) if isinstance(block, BrokenDiagram))
    others: list[_Drawn] = [*book.diagrams, *book.examples, *broken]
    yield from (_Block(each.span, each.excerpt, each) for each in others if each not in answers)


def _by_file(placed: Iterable[tuple[Span, _T]]) -> dict[str, list[_T]]:
    grouped = defaultdict(list)
    for span, each in placed:
        grouped[span.file].append(each)
    return grouped
