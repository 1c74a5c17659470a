"""A checked book, lowered and worded once. Each output is a function of this alone."""

from functools import cache, cached_property

from donimoes_docs.book.nodes import InlineTile
from donimoes_docs.check.report import Report
from donimoes_docs.diagnostics import Diagnostic
from donimoes_docs.diagram.drawing.picture import Picture
from donimoes_docs.messages import Translations
from donimoes_docs.publish.edition.glossary import cross_referenced
from donimoes_docs.publish.edition.lowering.blocks import Lowering
from donimoes_docs.publish.edition.lowering.faults import fault_box
from donimoes_docs.publish.edition.lowering.in_place import in_place
from donimoes_docs.publish.edition.lowering.paging import Paging
from donimoes_docs.publish.edition.page_parts import Box, ContentsLine, InPlace, Page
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
        self._marked = [d for d in report.faults if options.marks_warnings or d.severity == "error"]
        self._svgs: dict[tuple[Picture, float, bool], str] = {}

    @cached_property
    def pages(self) -> list[Page]:
        """The first is the home page."""
        return cross_referenced(self._unlinked_pages, self.spoilers, self.settings.language)

    @property
    def contents(self) -> tuple[ContentsLine, ...]:
        return self._paging.contents

    @cached_property
    def spoilers(self) -> Spoilers:
        """The answers and hints in `pages`."""
        return Spoilers(self.book, self._unlinked_pages, self.words)

    @cached_property
    def unspoilt_pages(self) -> list[Page]:
        """The same pages with no answer or hint. One that held only those has just its title."""
        return [*map(self.spoilers.removed_from, self.pages)]

    @cached_property
    def _unlinked_pages(self) -> list[Page]:
        return self._paging.pages()

    @cached_property
    def _paging(self) -> Paging:
        return Paging(self._report, self.words, self._marked)

    @cached_property
    def lowering(self) -> Lowering:
        """For a host that takes some of the text, one node at a time."""
        return Lowering(self._report, self.words)

    def in_place(self) -> tuple[list[InPlace], list[Box]]:
        """Our blocks and our faults one by one, for a host that has pages of its own."""
        return [*in_place(self._report, self.words)], [*map(fault_box, self._marked)]

    def svg(self, picture: Picture, scale: float = 1, *, follow_dark_mode: bool = True) -> str:
        """Drawn once for all outputs. Only a browser reads its dark colours."""
        if (key := (picture, scale, follow_dark_mode)) not in self._svgs:
            self._svgs[key] = picture.svg(
                self.style,
                scale=scale,
                follow_dark_mode=follow_dark_mode,
                translations=self.words.translations,
                fonts=self.fonts,
            )
        return self._svgs[key]

    def tile_svg(self, tile: InlineTile, *, follow_dark_mode: bool = True) -> str:
        """It is twice as wide as it is high."""
        return self.svg(tile_picture(tile), follow_dark_mode=follow_dark_mode)


@cache
def tile_picture(tile: InlineTile) -> Picture:
    return Picture(2, 1, str(tile), lambda canvas: canvas.tile(0, 0, tile.first, tile.second))
