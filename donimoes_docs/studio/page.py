"""The finished page of the chapter that is being typed, made by the site's own writer."""

from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import PurePath
from typing import Any
from urllib.parse import quote

from jinja2 import Environment
from markupsafe import Markup

from donimoes_docs.book import nodes
from donimoes_docs.book.text.source import Source
from donimoes_docs.diagnostics import Diagnostic, FileError, Span
from donimoes_docs.diagram.drawing.picture import Picture
from donimoes_docs.plugins.registry import Registry
from donimoes_docs.publish.edition import page_parts
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.page_parts import Answers, Page, Piece, TableOfContents
from donimoes_docs.publish.options import Options
from donimoes_docs.publish.site.view import View
from donimoes_docs.publish.site.writer import HtmlWriter
from donimoes_docs.studio import Json, workspace
from donimoes_docs.studio.editor_text import EditorText, diagrams_in, fault_data, fence_data

_MOST_FAULTS = 200


@dataclass
class Shown:
    """What a chapter's page may go on to ask for, each by its address in the page.

    `figures` has the last good picture of each diagram, by its line and by its text.
    """

    edition: Edition
    files: dict[str, bytes] = field(default_factory=dict)
    pictures: dict[str, Picture] = field(default_factory=dict)
    players: dict[str, Callable[[], object]] = field(default_factory=dict)
    figures: dict[int | str | None, page_parts.Figure] = field(default_factory=dict)


shown: dict[str, Shown] = {}


def show(request: Json) -> Json:
    """`known` are the addresses of the files that the page has, which are not sent again."""
    chapter, place = request["chapter"], workspace.current()
    text = EditorText(request["texts"][chapter])
    try:
        report = workspace.checked(chapter, request["texts"])
        source = next(s for s in report.book.sources if place.chapter_of(s.name) == chapter)
        diagrams = [*diagrams_in(report.book, source)]
        edition = Edition(report, Options(is_preview=True))
        edition.fonts = place.fonts(edition)
        html = _html(chapter, edition, source, diagrams) if report.book.chapters else ""
    except FileError as error:
        return {"faults": [_fault(error.diagnostic, chapter, text)], "fences": []}
    files, known = shown[chapter].files if html else {}, set(request.get("known", ()))
    faults = [_fault(each, chapter, text) for each in report.diagnostics]
    return {
        "html": html,
        "language": edition.settings.language,
        "direction": edition.settings.direction,
        "files": {n: None if n in known else b64encode(files[n]).decode() for n in files},
        "faults": sorted(faults, key=lambda each: "from" not in each)[:_MOST_FAULTS],
        "fences": [*filter(None, (fence_data(d.span, d.excerpt, text) for d in diagrams))],
    }


def picture(request: Json) -> Json:
    """As a file of its own, which is light on any page."""
    last = shown[request["chapter"]]
    return {"svg": last.edition.svg(last.pictures[request["address"]], follow_dark_mode=False)}


def player_data(request: Json) -> Json:
    return {"data": shown[request["chapter"]].players[request["address"]]()}


def _fault(fault: Diagnostic, chapter: str, text: EditorText) -> Json:
    other = workspace.current().chapter_of(fault.span.file)
    if other == chapter:
        return fault_data(fault, text)
    return fault_data(fault, None) | {"chapter": other, "file": PurePath(fault.span.file).name}


def _html(
    chapter: str,
    edition: Edition,
    source: Source,
    diagrams: list[nodes.DiagramBlock | nodes.BrokenDiagram],
) -> str:
    before, now = shown.get(chapter), Shown(edition)
    # While a diagram is typed its fence stays on its line, and otherwise its text stays the same.
    for each in diagrams:
        if before and isinstance(each, nodes.BrokenDiagram):
            keys = each.excerpt.text, each.span.line
            if last := next(filter(None, map(before.figures.get, keys)), None):
                now.figures |= dict.fromkeys(keys, last)
    pages = [*_pages_of(edition, source)]
    env = workspace.current().templates(edition)
    env.globals["has_shades"] = True
    writer = _PageWriter(env, _PageView(now, pages), now, source)
    html = env.get_template("studio/chapter.html").render(pages=pages, draw=writer)
    shown[chapter] = now
    return html


def _pages_of(edition: Edition, source: Source) -> Iterator[Page]:
    """Its own, and its share of the solutions that the book gathers at its back."""
    slugs = {title.slug for title in edition.titles if title.source is source}
    for number, title in enumerate(edition.titles):
        if title.slug in slugs:
            # The contents that a site adds to its first page would only repeat what follows.
            pieces = edition.page(number).pieces
            kept = (p for p in pieces if not isinstance(p, TableOfContents) or p.is_placed)
            yield replace(title, pieces=tuple(kept))
        elif title.source is None:
            lists = (p.answers for p in edition.page(number).pieces if isinstance(p, Answers))
            own = [a for each in lists for a in each if a.back and a.back.target.page in slugs]
            if own:
                yield replace(title, pieces=(Answers(tuple(own)),))


class _PageView(View):
    """A file's address is its digest, so a picture that stays the same is not loaded again."""

    def __init__(self, into: Shown, pages: list[Page]) -> None:
        super().__init__(into.edition, "", {})
        self._shown, self._slugs = into, {page.slug for page in pages}

    def plays(self, registry: Registry[Any], name: str) -> bool:
        return name in registry

    def href(self, target: nodes.Anchor | nodes.Asset | str) -> str:
        """That of another chapter is `#id/chapter`."""
        if not isinstance(target, nodes.Anchor):
            return super().href(target)
        if target.page in self._slugs:
            return f"#{quote(target.id)}"
        source = next(page.source for page in self._edition.titles if page.slug == target.page)
        chapter = source and workspace.current().chapter_of(source.name)
        return f"#{quote(target.id)}/{quote(chapter or '', safe='')}"

    def _drawn(self, picture: Picture, scale: float) -> str:
        address = super()._drawn(picture, scale)
        self._shown.pictures[address] = picture
        return address

    def _for_player(
        self,
        name: str,
        data: Callable[[], object],
        guard: Callable[[], AbstractContextManager[None]],
    ) -> str:
        def guarded() -> object:
            with guard():
                return data()

        self._shown.players[name] = guarded
        return name

    def _file(self, name: str, make: Callable[[], bytes]) -> str:
        data = make()
        address = f"studio-file:{sha256(data).hexdigest()[:20]}{PurePath(name).suffix}"
        self._shown.files[address] = data
        return address


class _PageWriter(HtmlWriter):
    """It notes each piece's line, keeps the last good pictures, and gives a problem its Solve."""

    def __init__(self, env: Environment, view: View, into: Shown, source: Source) -> None:
        super().__init__(env, view)
        self._studio: Any = env.get_template("studio/blocks.html").module
        self._source, self._figures, self._stale = source, into.figures, dict(into.figures)

    def _at(self, span: Span | None) -> Markup:
        is_here = span and span.line and span.file == self._source.name
        return Markup(f"<!--{span.line}-->") if span and is_here else Markup()

    def _piece(self, piece: Piece, tight: bool, boxed: bool) -> Any:
        place = self._at(getattr(piece, "span", None))
        if isinstance(piece, nodes.CodeBlock) and (last := self._stale.get(piece.span.line)):
            return place + self._studio.stale(super()._figure(last, 1))
        return place + super()._piece(piece, tight, boxed)

    def _figure(self, figure: page_parts.Figure, scale: float, boxed: bool = False) -> Any:
        if not boxed:
            self._figures[figure.span.line] = figure
        return self._at(figure.span) + super()._figure(figure, scale, boxed)

    def _buttons(self, posed: page_parts.PlayableProblem | None) -> Any:
        return super()._buttons(posed) + self._studio.solve(posed) if posed else ""
