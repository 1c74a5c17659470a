"""Swap our blocks for words that any markdown reader passes through, and the words for HTML."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, TypeVar
from urllib.parse import quote

from donimoes_docs.book.files.slugs import Slugs, file_slug
from donimoes_docs.book.markdown.callouts import Opening
from donimoes_docs.book.nodes import Anchor, Asset, Callout, Heading, InlineTile, Link, Text, every
from donimoes_docs.diagnostics import Span
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.glossary import Glossary
from donimoes_docs.publish.edition.page_parts import Answer, Box, InPlace, Printed
from donimoes_docs.publish.edition.words import CALLOUT_TITLES
from donimoes_docs.publish.mkdocs.host import HostPage
from donimoes_docs.publish.mkdocs.markup import Drawn
from donimoes_docs.publish.mkdocs.swaps import Shown, Swap, swaps
from donimoes_docs.publish.site.templating import environment
from donimoes_docs.publish.site.view import Files, View
from donimoes_docs.publish.site.writer import Writer

_STAND_IN = "donimoesblock{}end"
_STAND_INS = re.compile("<p>({0})</p>|({0})".format(_STAND_IN.format("[0-9]+")))

_Placed = TypeVar("_Placed", InPlace, Box, Heading, Swap)


class _HostView(View):
    """`urls` has the address of each of our pages in the host's site."""

    def __init__(
        self, edition: Edition, slug: str, files: Files, root: str, urls: Mapping[str, str]
    ) -> None:
        super().__init__(edition, slug, files, root)
        self._urls = urls

    def href(self, target: Anchor | Asset | str) -> str:
        if isinstance(target, Anchor):
            return f"{self._root}../{self._urls.get(target.page, '')}#{quote(target.id)}"
        return super().href(target)


class Drawing:
    """`files` gains the pictures and frames of each block that is turned into HTML.

    It carries on from `earlier`, whose words and files keep their meaning.
    `urls` has the address of each file's page.
    """

    def __init__(
        self,
        edition: Edition,
        files: Files,
        urls: Mapping[str, str],
        earlier: "Drawing | None" = None,
    ) -> None:
        self._edition = edition
        self._files = files
        self._slugs: Slugs = earlier._slugs if earlier else Slugs()
        self._html: dict[str, Callable[[str], str]] = earlier._html if earlier else {}
        self._env = environment(edition.words)
        self._env.globals["has_shades"] = True
        blocks, errors = edition.in_place()
        self._blocks, self._errors = _by_file(blocks), _by_file(errors)
        self._headings = _by_file(every(Heading, edition.book.blocks))
        self._glossary = Glossary(edition.book.blocks)
        self._swaps = _by_file(swaps(edition, self._glossary))
        self._urls = {c.slug: urls[c.source.name] for c in edition.book.chapters if c.source}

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
        words = [
            (span.line or 1, typed, self._word(partial(self._render_text, shown)))
            for span, typed, shown in self._swaps[name]
        ]
        return page.with_stand_ins(stand_ins, endings, headings, words)

    def drawn(self, root: str) -> Drawn:
        """For one page, which `root` leads from."""

        def term(anchor: Anchor, text: str) -> str:
            return self._render_text((Link(anchor, (Text(text),), is_term=True),), root)

        def tile(found: InlineTile) -> str:
            return str(self._macros.tile(self._writer("", root).inlines((found,)), str(found)))

        return Drawn(tile, self._callout, term, self._glossary)

    @cached_property
    def _macros(self) -> Any:
        return self._env.get_template("mkdocs/text.html").module

    def _callout(self, opening: Opening) -> tuple[Opening, list[str]]:
        title = opening.title or self._edition.words.text(CALLOUT_TITLES[opening.kind])
        shell = Callout(Span(""), opening.kind, (), (), opening.fold)
        html = str(self._macros.callout(shell, "\0")).split("\0")
        return opening._replace(title=title), [each.strip() for each in html]

    def _writer(self, slug: str, root: str) -> Writer:
        return Writer(self._env, _HostView(self._edition, slug, self._files, root, self._urls))

    def _render_text(self, shown: Shown, root: str) -> str:
        draw = self._writer("", root)
        if isinstance(shown, tuple):
            return str(self._macros.words(draw.inlines(shown)))
        if isinstance(shown, Heading):
            return str(self._macros.facts(shown.facts))
        return str(self._macros.block(draw.blocks([shown])))

    def _word(self, draw: Callable[[str], str]) -> str:
        word = _STAND_IN.format(len(self._html))
        self._html[word] = draw
        return word

    def html(self, html: str, root: str) -> str:
        """`root` leads from the page to our files. A blog shows one block on several pages."""

        def drawn(match: re.Match[str]) -> str:
            draw = self._html.get(match[1] or match[2])
            html = draw(root) if draw else match[0]
            return f"<p>{html}</p>" if match[1] and html.startswith("<span") else html

        return _STAND_INS.sub(drawn, html)

    def _stand_in(self, name: str, shown: Sequence[Printed | Answer]) -> str:
        slug = self._slugs.take(file_slug(name.rpartition(".")[0], "page"))
        return self._word(partial(self._render, slug, shown))

    def _render(self, slug: str, shown: Sequence[Printed | Answer], root: str) -> str:
        return self._env.get_template("mkdocs/block.html").render(
            draw=self._writer(slug, root),
            answer=shown[0] if isinstance(shown[0], Answer) else None,
            blocks=[each for each in shown if not isinstance(each, Answer)],
        )


def _by_file(placed: Iterable[_Placed]) -> dict[str, list[_Placed]]:
    grouped = defaultdict(list)
    for each in placed:
        grouped[each.span.file].append(each)
    return grouped
