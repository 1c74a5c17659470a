"""Swap our blocks for words that any markdown reader passes through, and the words for HTML."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from donimoes_docs.book.nodes import Heading, every
from donimoes_docs.book.slugs import Slugs, file_slug
from donimoes_docs.publish.edition import Edition
from donimoes_docs.publish.mkdocs_plugin.host import HostPage
from donimoes_docs.publish.pieces import Answer, Box, InPlace, Printed
from donimoes_docs.publish.site.templating import environment
from donimoes_docs.publish.site.view import Files, View
from donimoes_docs.publish.site.writer import Writer

_STAND_IN = "donimoesblock{}end"
_STAND_INS = re.compile("<p>({0})</p>|({0})".format(_STAND_IN.format("[0-9]+")))

_Placed = TypeVar("_Placed", InPlace, Box, Heading)


class Drawing:
    """`files` gains the pictures and frames of each block that is turned into HTML.

    It carries on from `earlier`, whose words and files keep their meaning.
    """

    def __init__(self, edition: Edition, files: Files, earlier: "Drawing | None" = None) -> None:
        self._edition = edition
        self._files = files
        self._slugs: Slugs = earlier._slugs if earlier else Slugs()
        self._html: dict[str, Callable[[str], str]] = earlier._html if earlier else {}
        self._env = environment(edition.words)
        blocks, errors = edition.in_place()
        self._blocks, self._errors = _by_file(blocks), _by_file(errors)
        self._headings = _by_file(every(Heading, edition.book.blocks))

    def markdown(self, page: HostPage) -> str:
        name = page.source.name
        errors = list(self._errors[name])

        def errors_in(lines: range) -> list[Box]:
            found = [each for each in errors if each.span.line in lines]
            errors[:] = [each for each in errors if each.span.line not in lines]
            return found

        stand_ins, endings = {}, {}
        for span, excerpt, shown in self._blocks[name]:
            if shown:
                lines = page.lines_of(span, excerpt)
                stand_ins[lines] = self._stand_in(name, [shown, *errors_in(lines)])
        for _, moves, shown in self._blocks[name]:
            lines = range(moves.line, moves.line + moves.text.rstrip().count("\n") + 1)
            if not shown and (faults := errors_in(lines)):
                endings[lines[-1]] = self._stand_in(name, faults)
        headings = [each.span.line or 1 for each in self._headings[name] if each.level]
        return page.with_stand_ins(stand_ins, endings, headings)

    def html(self, html: str, root: str) -> str:
        """`root` leads from the page to our files. A blog shows one block on several pages."""

        def drawn(match: re.Match[str]) -> str:
            draw = self._html.get(match[1] or match[2])
            return draw(root) if draw else match[0]

        return _STAND_INS.sub(drawn, html)

    def _stand_in(self, name: str, shown: Sequence[Printed | Answer]) -> str:
        word = _STAND_IN.format(len(self._html))
        slug = self._slugs.take(file_slug(name.rpartition(".")[0], "page"))
        self._html[word] = partial(self._render, slug, shown)
        return word

    def _render(self, slug: str, shown: Sequence[Printed | Answer], root: str) -> str:
        return self._env.get_template("mkdocs/block.html").render(
            draw=Writer(self._env, View(self._edition, slug, self._files, root)),
            answer=shown[0] if isinstance(shown[0], Answer) else None,
            blocks=[each for each in shown if not isinstance(each, Answer)],
        )


def _by_file(placed: Iterable[_Placed]) -> dict[str, list[_Placed]]:
    grouped = defaultdict(list)
    for each in placed:
        grouped[each.span.file].append(each)
    return grouped
