"""A checked book, lowered and worded once. Each output is a function of this alone."""

from dataclasses import replace
from functools import cache, cached_property

from donimoes_docs.book.nodes import Anchor, Index, InlineTile
from donimoes_docs.check.report import Report
from donimoes_docs.diagnostics import Diagnostic
from donimoes_docs.diagram.drawing.picture import Picture
from donimoes_docs.messages import Translations
from donimoes_docs.publish.edition.glossary import Glossary, LinkedPage, book_index, terms_in
from donimoes_docs.publish.edition.lowering.blocks import Lowering
from donimoes_docs.publish.edition.lowering.faults import fault_box
from donimoes_docs.publish.edition.lowering.in_place import in_place
from donimoes_docs.publish.edition.lowering.paging import Paging
from donimoes_docs.publish.edition.page_parts import Box, ContentsLine, IndexList, InPlace, Page
from donimoes_docs.publish.edition.spoilers import Spoilers
from donimoes_docs.publish.edition.words import Words
from donimoes_docs.publish.options import Options
from donimoes_docs.publish.pictures.font_outlines import fonts_of

_USUAL = Options()


class Edition:
    """An output takes its text from `pages`. `book` is for files: the cover, assets and fonts.

    It adds to `diagnostics` whatever only it can find out.
    """

    def __init__(
        self, report: Report, options: Options = _USUAL, translations: Translations | None = None
    ) -> None:
        self.book = report.book
        self.settings = report.book.settings
        self.options = options
        self.paper = options.paper or self.settings.paper
        self.style = options.style or self.settings.style
        self.words = Words(translations or report.book.language.translations())
        self.fonts = fonts_of(report.book)
        self.diagnostics: list[Diagnostic] = []
        self._report = report
        self._marked = [d for d in report.faults if options.is_preview or d.severity == "error"]
        self._linked_pages: dict[int, LinkedPage] = {}
        self._unspoilt: dict[int, Page] = {}
        self._svg_files: dict[Picture, bytes] = {}
        self._tile_svgs: dict[tuple[InlineTile, bool], str] = {}

    @cached_property
    def pages(self) -> list[Page]:
        """The first is the home page."""
        return [*map(self.page, range(len(self.titles)))]

    @property
    def titles(self) -> list[Page]:
        """The same pages with nothing on them, which is quick."""
        return self._paging.titles

    def page(self, number: int) -> Page:
        """One of `pages`, counted from 0. It needs the others only if it holds the index."""
        page = self._linked(number).page
        if not any(isinstance(piece, IndexList) for piece in page.pieces):
            return page
        pieces = (self._index if isinstance(each, IndexList) else each for each in page.pieces)
        return replace(page, pieces=tuple(pieces))

    @property
    def contents(self) -> tuple[ContentsLine, ...]:
        return self._paging.contents

    @property
    def fault_anchors(self) -> dict[Diagnostic, Anchor]:
        """Where a preview shows each fault."""
        return self._paging.faults.anchors

    @cached_property
    def spoilers(self) -> Spoilers:
        """The answers and hints in `pages`."""
        for number in range(len(self.titles)):
            self._linked(number)
        return self._spoilers

    @cached_property
    def unspoilt_pages(self) -> list[Page]:
        """The same pages with no answer or hint. One that held only those has just its title."""
        return [*map(self.unspoilt_page, range(len(self.pages)))]

    def unspoilt_page(self, number: int) -> Page:
        """One of those, which needs only the pages that `page` does."""
        if number not in self._unspoilt:
            self._unspoilt[number] = self._spoilers.removed_from(self.page(number))
        return self._unspoilt[number]

    def _linked(self, number: int) -> LinkedPage:
        if number not in self._linked_pages:
            page = self._paging.page(number)
            self._spoilers.read(page)
            self._linked_pages[number] = self.glossary.linked(page, self._spoilers)
        return self._linked_pages[number]

    @cached_property
    def _spoilers(self) -> Spoilers:
        """Those of the pages that have been made so far."""
        return Spoilers(self.book, self._paging.quizzes)

    @cached_property
    def glossary(self) -> Glossary:
        terms = terms_in(self.book.blocks, self.lowering.inlines)
        return Glossary(terms, is_indexed=self._paging.has(Index))

    @cached_property
    def _index(self) -> IndexList:
        linked = [*map(self._linked, range(len(self.titles)))]
        return book_index(self.glossary, linked, self._spoilers, self.settings.language)

    @cached_property
    def _paging(self) -> Paging:
        return Paging(self._report, self.words, self._marked, self.options.is_preview)

    @cached_property
    def lowering(self) -> Lowering:
        """For a host that takes some of the text, one node at a time."""
        return Lowering(self._report, self.words)

    def in_place(self) -> tuple[list[InPlace], list[Box]]:
        """Our blocks and our faults one by one, for a host that has pages of its own."""
        return [*in_place(self._report, self.words)], [*map(fault_box, self._marked)]

    def svg(self, picture: Picture, scale: float = 1, *, follow_dark_mode: bool = True) -> str:
        """Only a browser reads its dark colours."""
        return picture.svg(
            self.style,
            scale=scale,
            follow_dark_mode=follow_dark_mode,
            translations=self.words.translations,
            fonts=self.fonts,
        )

    def svg_file(self, picture: Picture) -> bytes:
        """The site and its PDF share one copy, which is drawn once."""
        if picture not in self._svg_files:
            self._svg_files[picture] = self.svg(picture).encode()
        return self._svg_files[picture]

    def tile_svg(self, tile: InlineTile, *, follow_dark_mode: bool = True) -> str:
        """It is twice as wide as it is high, and is drawn once however often it is shown."""
        if (key := (tile, follow_dark_mode)) not in self._tile_svgs:
            self._tile_svgs[key] = self.svg(tile_picture(tile), follow_dark_mode=follow_dark_mode)
        return self._tile_svgs[key]


@cache
def tile_picture(tile: InlineTile) -> Picture:
    return Picture(2, 1, str(tile), lambda canvas: canvas.tile(0, 0, tile.first, tile.second))
