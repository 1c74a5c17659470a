"""Which file each page goes to, and what each anchor is called there."""

import posixpath
from collections.abc import Iterator
from pathlib import PurePosixPath
from urllib.parse import quote

from donimoes_docs.book.nodes import (
    Anchor,
    Definition,
    Heading,
    Illustration,
    InlineTile,
    Rewriter,
    Target,
    Text,
    every,
    plain_text,
    walk,
)
from donimoes_docs.book.text.slugs import Slugs, heading_slug
from donimoes_docs.publish.edition.page_parts import Answer, Box, Page, Panel, Piece


class Places:
    """Each source file keeps its name. A heading's id is the one that GitHub will give it.

    `openers` has each file's first page. A title of level 0 belongs in the front matter.
    """

    def __init__(self, pages: list[Page]) -> None:
        self.files: dict[str, list[Piece]] = {}
        self.openers: dict[str, Page] = {}
        self._places: dict[Anchor, tuple[str, str]] = {}
        names = list(dict.fromkeys(page.source.relative for page in pages if page.source))
        stems = Slugs(PurePosixPath(name).stem.lower() for name in names)
        part = None
        for page in pages:
            if page.source or len(names) == 1:
                name = page.source.relative if page.source else names[0]
            else:
                name = f"{stems.take(page.slug)}.md"
            self.openers.setdefault(name, page)
            pieces = self.files.setdefault(name, [])
            if page.part and page.part.level and page.part not in (part, page.heading):
                pieces.append(page.part)
            part = page.part
            pieces += [page.heading, *page.pieces]
        for name, pieces in self.files.items():
            ids = Slugs()
            for anchor, text in _targets(pieces):
                self._places[anchor] = name, ids.take(heading_slug(text)) if text else ""

    def id_of(self, anchor: Anchor) -> str:
        return self._places[anchor][1]

    def address(self, anchor: Anchor, here: str) -> str:
        name, fragment = self._places.get(anchor, (here, ""))
        path = "" if name == here and fragment else way(here, name)
        return f"{path}#{quote(fragment)}" if fragment else path


def way(here: str, there: str) -> str:
    """The address of one exported file from another."""
    return quote(posixpath.relpath(f"/{there}", f"/{posixpath.dirname(here)}"))


def _targets(pieces: list[Piece]) -> Iterator[tuple[Anchor, str]]:
    """Headings come first, since GitHub numbers repeats without regard to our own anchors."""
    for heading in every(Heading, pieces):
        yield heading.anchor, _words(heading) if heading.level else ""
    for node in walk(pieces, stop_at=()):
        kinds = Answer | Target | Definition | Illustration | Panel | Box
        if isinstance(node, kinds) and node.anchor:
            yield node.anchor, node.anchor.id.replace(":", "-")


def _words(heading: Heading) -> str:
    """A tile is an image, which gives an id nothing. An id keeps the spaces beside it."""
    if not any(every(InlineTile, heading.children)):
        return heading.text
    marked = Rewriter(lambda node: [Text("?") if isinstance(node, InlineTile) else node])
    return plain_text(marked(heading.children))
