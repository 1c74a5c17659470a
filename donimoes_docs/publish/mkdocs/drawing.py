"""The HTML of each thing that we put in a host's page."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar
from urllib.parse import quote

from donimoes_docs.book import nodes
from donimoes_docs.book.markdown.callouts import Opening
from donimoes_docs.book.nodes import Anchor, Asset
from donimoes_docs.diagnostics import Span
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.page_parts import Answer, Box, InPlace, Printed
from donimoes_docs.publish.edition.words import CALLOUT_TITLES
from donimoes_docs.publish.mkdocs.swaps import Swap, swaps
from donimoes_docs.publish.site.templating import environment
from donimoes_docs.publish.site.view import Files, View
from donimoes_docs.publish.site.writer import HtmlWriter

_Placed = TypeVar("_Placed", InPlace, Box, Swap)


class Host(NamedTuple):
    """`urls` has the address of each file's page. `files` gains the pictures and frames of what
    is drawn, which go to `folder` in the site.
    """

    urls: Mapping[str, str]
    files: Files
    folder: str


class _HostView(View):
    """`urls` has the address of each of our pages in the host's site, by its slug."""

    def __init__(
        self, edition: Edition, slug: str, host: Host, root: str, urls: Mapping[str, str]
    ) -> None:
        super().__init__(edition, slug, host.files, root + quote(host.folder))
        self._site_root, self._urls = root, urls

    def href(self, target: Anchor | Asset | str) -> str:
        if isinstance(target, Anchor):
            return f"{self._site_root}{self._urls.get(target.page, '')}#{quote(target.id)}"
        return super().href(target)


class BlockDrawer:
    """`root` leads from a page to the site's root, since a blog shows one block on several pages.

    `blocks` and `swaps` are by file.
    """

    def __init__(self, edition: Edition, host: Host) -> None:
        self.edition, self._host = edition, host
        blocks, errors = edition.in_place()
        self.blocks, self._errors = _by_file(blocks), _by_file(errors)
        self.swaps = _by_file(swaps(edition))
        self._shown = {(b.span.file, b.span.line): b for b in blocks}
        self._swapped = {swap[:2]: swap.shown for each in self.swaps.values() for swap in each}
        self._urls = {c.slug: host.urls[c.source.name] for c in edition.book.chapters if c.source}
        self._env = environment(edition.words)
        self._env.globals["has_shades"] = True

    def block(self, root: str, file: str, lines: range, slug: str) -> str | None:
        """With the errors in it. Its files are named after `slug`."""
        placed = self._shown.get((file, lines.start))
        if not (placed and placed.shown):
            return None
        parts = filter(None, [placed.shown, placed.answer])
        return self._blocks(root, slug, [*parts, *self.errors_in(file, lines)])

    def errors(self, root: str, file: str, lines: Container[int], slug: str) -> str:
        found = self.errors_in(file, lines)
        return self._blocks(root, slug, found) if found else ""

    def errors_in(self, file: str, lines: Container[int]) -> list[Box]:
        return [each for each in self._errors[file] if (each.span.line or 1) in lines]

    def swap(self, root: str, span: Span, typed: str) -> str | None:
        shown, draw = self._swapped.get((span, typed)), self._writer(root)
        if shown is None:
            return None
        if isinstance(shown, tuple):
            return str(self._macros.words(draw.inlines(shown)))
        if isinstance(shown, nodes.Heading):
            grade = draw.blocks(self.edition.lowering.grade_line(shown))
            return f"{self._macros.facts(shown.facts)}{self._macros.block(grade)}"
        return str(self._macros.block(draw.blocks([shown])))

    def tile(self, root: str, tile: nodes.InlineTile) -> str:
        return str(self._macros.tile(self._writer(root).inlines((tile,)), str(tile)))

    def term(self, root: str, anchor: Anchor, text: str) -> str:
        link = nodes.Link(anchor, (nodes.Text(text),), is_term=True)
        return str(self._macros.words(self._writer(root).inlines((link,))))

    def callout_title(self, opening: Opening) -> str:
        return opening.title or self.edition.words.text(CALLOUT_TITLES[opening.kind])

    def callout_parts(self, opening: Opening) -> list[str]:
        """The HTML before its title, between that and its body, and after."""
        shell = nodes.Callout(Span(""), opening.kind, (), (), opening.fold)
        return [each.strip() for each in str(self._macros.callout(shell, "\0")).split("\0")]

    @cached_property
    def _macros(self) -> Any:
        return self._env.get_template("mkdocs/text.html").module

    def _writer(self, root: str, slug: str = "") -> HtmlWriter:
        return HtmlWriter(self._env, _HostView(self.edition, slug, self._host, root, self._urls))

    def _blocks(self, root: str, slug: str, shown: Sequence[Printed | Answer]) -> str:
        return self._env.get_template("mkdocs/block.html").render(
            draw=self._writer(root, slug),
            parts=[(each, isinstance(each, Answer)) for each in shown],
        )


def _by_file(placed: Iterable[_Placed]) -> dict[str, list[_Placed]]:
    grouped = defaultdict(list)
    for each in placed:
        grouped[each.span.file].append(each)
    return grouped
