"""The pages of the site, and the list of all its files."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from jinja2.runtime import Macro

from donimoes_docs.book.nodes import HOME
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.page_parts import Page
from donimoes_docs.publish.site.design import DESIGN, design_files
from donimoes_docs.publish.site.previews import Previews
from donimoes_docs.publish.site.runtime import Runtime
from donimoes_docs.publish.site.scripts import script
from donimoes_docs.publish.site.search import result_counts, search_entries, stemmer_script
from donimoes_docs.publish.site.theme import Theme
from donimoes_docs.publish.site.view import Files, View
from donimoes_docs.publish.site.writer import HtmlWriter


@dataclass(eq=False)
class _Link:
    """A page as the navigation knows it. An author's theme may use these names, as MkDocs's do."""

    title: str
    url: str
    canonical_url: str
    is_homepage: bool
    previous_page: "_Link | None" = field(default=None, repr=False)
    next_page: "_Link | None" = field(default=None, repr=False)


class _Part(NamedTuple):
    title: str
    children: list[_Link]
    is_section: bool = True


def site_files(edition: Edition, *, overrides: Path | None = None, pdf: str = "") -> Files:
    """Every file of the site by name, but for the PDF, whose name is `pdf`."""
    return Site(edition, overrides, pdf).all_files()


class Site:
    """A page is made when it is first asked for, and the files that it needs are known from then.

    Whatever makes one raises FileError if an author's template or plug-in fails.
    """

    def __init__(self, edition: Edition, overrides: Path | None, pdf: str) -> None:
        settings = edition.settings
        self._edition = edition
        self._theme, self._runtime = Theme(settings, overrides), Runtime(edition)
        self._theme.files |= design_files(edition.book)
        self._files: Files = {
            "search.js": lambda: script("donimoes.loaded", search_entries(edition)),
            "stemmer.js": lambda: stemmer_script(settings.language),
        }
        address = settings.site_url and settings.site_url.removesuffix("/") + "/"
        self._links = _links(edition.titles, address)
        self._previews = Previews(edition, self._files)
        self._unmade = {f"{page.slug}.html": n for n, page in enumerate(edition.titles)}
        self._env = self._theme.environment(edition.words)
        self._env.globals.update(
            book=settings,
            config={"site_name": settings.title, "site_url": address},
            cover=edition.book.cover,
            pdf=quote(pdf),
            nav=_navigation(edition.titles, self._links),
            every_page=self._links,
            once=_once(),
            previews=self._previews,
            is_preview=edition.options.is_preview,
            has_shades=True,
            has_permalinks=True,
            result_counts=result_counts(edition.words),
            design_css_file=DESIGN in self._theme.files,
            extra_css_file="extra.css" in self._theme.files,
        )
        with self._theme.blaming():
            for name in "404.html", "sitemap.xml":
                # The 404 page is shown at any address. Only `site_url` says where the site starts.
                self._add(name, name, address and "/" + address.split("/", 3)[3], page=None)

    def known_files(self) -> Files:
        """Those of the theme, and of the pages that have been made."""
        return self._theme.files | self._files

    def all_files(self) -> Files:
        for name in [*self._unmade]:
            self.make_page(name)
        files = self.known_files()
        if self._edition.settings.studio:
            from donimoes_docs.publish.site.studio.files import site_studio_files

            files |= site_studio_files(self._edition, self._runtime, self._theme.files)
        return files | self._runtime.files()

    def make_page(self, name: str) -> None:
        """It does nothing if that file is no page, or has been made."""
        if (number := self._unmade.get(name)) is None:
            return
        chapter = self._edition.page(number)
        view = View(self._edition, chapter.slug, self._files, runtime=self._runtime)
        view.names = self._previews.names_on(chapter.slug)
        with self._theme.blaming():
            draw, link = HtmlWriter(self._env, view), self._links[number]
            self._add(name, "main.html", "", page=link, chapter=chapter, view=view, draw=draw)
        del self._unmade[name]

    def _add(self, name: str, template: str, root: str, **values: object) -> None:
        """`root` leads to the top of the site."""
        text = self._env.get_template(template).render(values, root=root, base_url=root or ".")
        if text.strip():
            self._files[name] = lambda: text.encode(errors="replace")


def _links(pages: Sequence[Page], site: str) -> list[_Link]:
    links = []
    for page in pages:
        url = quote(f"{page.slug}.html")
        links.append(_Link(page.heading.text, url, site and site + url, page.slug == HOME))
    for before, after in pairwise(links):
        before.next_page, after.previous_page = after, before
    return links


def _navigation(pages: Sequence[Page], links: Sequence[_Link]) -> list[_Link | _Part]:
    entries: list[_Link | _Part] = []
    for part, run in groupby(zip(pages, links, strict=True), lambda pair: pair[0].part):
        own = [link for _, link in run]
        entries += [_Part(part.text, own)] if part else own
    return entries


def _once() -> Callable[..., str]:
    """It gives what a macro made for the first page."""
    made: dict[str, str] = {}

    def once(macro: Macro, *arguments: object) -> str:
        if macro.name not in made:
            made[macro.name] = macro(*arguments)
        return made[macro.name]

    return once
