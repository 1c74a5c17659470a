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
from donimoes_docs.publish.site.search import result_counts, search_entries
from donimoes_docs.publish.site.theme import Theme
from donimoes_docs.publish.site.view import Files, View
from donimoes_docs.publish.site.writer import Writer
from donimoes_docs.publish.studio_page.files import site_studio_files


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
    settings = edition.settings
    theme, runtime = Theme(settings, overrides), Runtime(edition)
    theme.files |= design_files(edition.book)
    files: Files = {"search.js": lambda: script("donimoes.loaded", search_entries(edition))}
    site = settings.site_url and settings.site_url.removesuffix("/") + "/"
    links, previews = _links(edition.pages, site), Previews(edition, files)
    env = theme.environment(edition.words)
    env.globals.update(
        book=settings,
        config={"site_name": settings.title, "site_url": site},
        cover=edition.book.cover,
        pdf=quote(pdf),
        nav=_navigation(edition.pages, links),
        every_page=links,
        once=_once(),
        previews=previews,
        has_shades=True,
        has_permalinks=True,
        result_counts=result_counts(edition.words),
        design_css_file=DESIGN in theme.files,
        extra_css_file="extra.css" in theme.files,
    )

    def add(name: str, template: str, root: str, **values: object) -> None:
        """`root` leads to the top of the site."""
        text = env.get_template(template).render(values, root=root, base_url=root or ".")
        if text.strip():
            files[name] = lambda: text.encode(errors="replace")

    with theme.blaming():
        for name in "404.html", "sitemap.xml":
            # The 404 page is shown at any address. Only `site_url` can say where the site starts.
            add(name, name, site and "/" + site.split("/", 3)[3], page=None)
        for chapter, link in zip(edition.pages, links, strict=True):
            view = View(edition, chapter.slug, files, runtime=runtime)
            view.names = previews.names
            values = {"page": link, "chapter": chapter, "view": view, "draw": Writer(env, view)}
            add(f"{chapter.slug}.html", "main.html", "", **values)
    if settings.studio:
        files |= site_studio_files(edition, runtime, theme.files)
    return theme.files | files | runtime.files()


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
