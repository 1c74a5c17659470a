"""An edition as the files of an EPUB."""

from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from uuid import NAMESPACE_URL, uuid5

from donimoes_docs.book.nodes import Anchor, Heading, Image, every
from donimoes_docs.book.settings.book_toml import Settings
from donimoes_docs.book.settings.isbn import isbn_digits
from donimoes_docs.book.settings.revision_date import revision_date
from donimoes_docs.publish.edition.blurb import read_blurb
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.page_parts import Page, TableOfContents
from donimoes_docs.publish.epub.archive import zipped
from donimoes_docs.publish.epub.cover import cover_image
from donimoes_docs.publish.epub.images import ebook_images
from donimoes_docs.publish.epub.view import EbookView
from donimoes_docs.publish.epub.xhtml import xhtml_files, xml_bytes
from donimoes_docs.publish.pictures.png import picture_files
from donimoes_docs.publish.site.design import font_faces
from donimoes_docs.publish.site.templating import environment
from donimoes_docs.publish.site.view import Files
from donimoes_docs.publish.site.writer import HtmlWriter

_TYPES = {
    "xhtml": "application/xhtml+xml",
    "ncx": "application/x-dtbncx+xml",
    "css": "text/css",
    "otf": "font/otf",
    "svg": "image/svg+xml",
    **{kind: f"image/{kind}" for kind in ("png", "jpeg", "gif")},
}
_TITLE = "title.xhtml"


def ebook(edition: Edition, theme: Path | None = None) -> bytes:
    """`theme` is the book's `_theme` folder, which may design its cover. Raises FileError."""
    settings, pages = edition.settings, _pages(edition)
    names = {page.slug: _TITLE for page in edition.pages}
    names |= {page.slug: f"chapter-{number}.xhtml" for number, page in enumerate(pages, 1)}
    pieces = [piece for page in pages for piece in (page.heading, *page.pieces)]
    shown = [*every(Image, pieces, stop_at=())]
    images, cover = ebook_images(edition, shown), cover_image(edition, theme)
    fonts, faces = font_faces(edition.book)
    files: Files = {f"cover.{cover.kind}": lambda: cover.data, **fonts}
    svgs: dict[str, str] = {}
    env = environment(edition.words)
    env.globals.update(
        book=settings,
        language=settings.language.replace("_", "-") or "en",
        identifier=_identifier(settings),
        isbn=isbn_digits(settings.isbn),
        cover=f"cover.{cover.kind}",
        images=images,
        own_contents=_own_contents(pages),
        pages=pages,
        names=names,
        href=EbookView(edition, "", files, svgs, names, images).href,
    )

    def render(name: str, **values: object) -> str:
        return env.get_template(f"ebook/{name}").render(values)

    site, own = (vars(env.get_template(f"{each}/blocks.html").module) for each in ("site", "ebook"))
    macros = SimpleNamespace(**site | own)
    html = {f"{name}.xhtml": render(f"{name}.html") for name in ("title", "contents")}
    for page in pages:
        writer = HtmlWriter(env, EbookView(edition, page.slug, files, svgs, names, images), macros)
        html[names[page.slug]] = render("chapter.html", chapter=page, draw=writer)
    made = xhtml_files(html) | {name: make() for name, make in files.items()} | picture_files(svgs)
    made["book.css"] = render("book.css", faces=faces).encode()
    made["toc.ncx"] = xml_bytes(render("toc.ncx"))
    made["package.opf"] = xml_bytes(
        render(
            "package.xml",
            types={name: _TYPES[name.rpartition(".")[2]] for name in made},
            modified=f"{revision_date(settings.date):%Y-%m-%dT%H:%M:%SZ}",
            description="\n\n".join(map(str, read_blurb(settings.print.blurb))),
            is_all_described=all(image.alt.strip() for image in shown),
            may_move=any(image.kind == "gif" for image in images.values()),
        )
    )
    container = {"META-INF/container.xml": xml_bytes(render("container.xml"))}
    return zipped(container | {f"book/{name}": data for name, data in made.items()})


def _identifier(settings: Settings) -> str:
    """It lasts from one revision to the next, and tells the volumes of a series apart."""
    volume = filter(None, [settings.subtitle, isbn_digits(settings.isbn)])
    parts = "donimoes", settings.title, settings.author, settings.language, *volume
    return uuid5(NAMESPACE_URL, ":".join(parts)).urn


def _own_contents(pages: list[Page]) -> Anchor | None:
    """The heading under which the author has placed the contents."""
    for page in pages:
        heading = page.heading
        for piece in page.pieces:
            if isinstance(piece, TableOfContents):
                return heading.anchor
            heading = piece if isinstance(piece, Heading) else heading
    return None


def _pages(edition: Edition) -> list[Page]:
    """The contents have a page of their own, and a home page that held only them is left out."""
    home, *others = edition.pages
    own = tuple(p for p in home.pieces if not isinstance(p, TableOfContents) or p.is_placed)
    return [replace(home, pieces=own), *others] if own or not others else others
