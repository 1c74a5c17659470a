"""The page: its size, margins and type size, from the paper and the author's settings."""

from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Literal

from donimoes_docs.book.model import Book
from donimoes_docs.book.settings.lengths import INCH, MM, SIZES, Size, inches
from donimoes_docs.book.settings.print_settings import PrintSettings
from donimoes_docs.diagnostics import Diagnostic, FileError
from donimoes_docs.publish.fonts import setting_span
from donimoes_docs.publish.pictures.print_profile import PrintProfile

Purpose = Literal["screen", "interior", "handout"]

# Inside, outside, top and bottom. Other papers take the same share of their sides as A5 does.
_MARGINS = {
    SIZES["letter"]: (1.25 * INCH, INCH, 0.9 * INCH, 0.82 * INCH),
    SIZES["a4"]: (29 * MM, 23 * MM, 27 * MM, 26 * MM),
    SIZES["a5"]: (20 * MM, 15 * MM, 20 * MM, 18 * MM),
    SIZES["pocket"]: (0.55 * INCH, 0.4 * INCH, 0.62 * INCH, 0.58 * INCH),
}
# These are in ems: the height that a running head or a page number needs, and the least column.
_HEAD_ROOM = 2.1
_LEAST_COLUMN = Size(14, 18)
_GUTTER = 2
# The room for "Solution, p. 100", in ems: in small type, and in type as large as the text's.
_POINTER, _LARGE_POINTER = 6.3, 8
# The least type and the least square of a large-print edition.
LARGE_TYPE, _LARGE_SQUARE = 16, 12 * MM


@dataclass(frozen=True)
class PageLayout:
    """In points, and from the trim.

    Margins reach to the text. Running heads and page numbers stand in them, but outside `safe`.
    `per_page` is 0 where the number of problems on a page is left to us.
    """

    purpose: Purpose
    width: float
    height: float
    inside: float
    outside: float
    top: float
    bottom: float
    type: float
    columns: int = 1
    gutter: float = 0
    safe: float = 0
    bleed: float = 0
    least_type: float = 0
    least_line: float = 0
    least_square: float = 0
    per_page: int = 0

    @property
    def is_large_print(self) -> bool:
        return bool(self.least_square)

    def legible(self, size: float) -> float:
        return max(size, self.least_type)

    @property
    def pointer_width(self) -> float:
        return (_LARGE_POINTER if self.is_large_print else _POINTER) * self.type

    @cached_property
    def text_width(self) -> float:
        """That of the type area, or of one column of it."""
        return (self.width - self.inside - self.outside + self.gutter) / self.columns - self.gutter

    @cached_property
    def text_height(self) -> float:
        return self.height - self.top - self.bottom

    @cached_property
    def tallest(self) -> float:
        """A block that is no taller than this cannot leave the page before it mostly empty."""
        return 0.46 * self.text_height

    @property
    def gap(self) -> float:
        """The space between paragraphs."""
        return (0.9 if self.columns > 1 else 1.2) * self.type

    @property
    def leading(self) -> float:
        """The space between lines, in ems."""
        return 0.55 if self.columns > 1 else 0.65

    @property
    def is_narrow(self) -> bool:
        """Whether nothing has room to stand beside the text."""
        return self.is_large_print or self.text_width < 4.3 * INCH

    @property
    def most_in_a_row(self) -> int:
        """Of the problems in a grid."""
        return 3 if self.text_width >= 5.5 * INCH else 2

    @property
    def title(self) -> float:
        """The size of a chapter's title."""
        return max(self._sizes[0], 1.7 * self.type * self.is_large_print)

    @property
    def tile(self) -> float:
        """A cell of a diagram in the text."""
        return self._sizes[1]

    @property
    def grid_tiles(self) -> tuple[float, float]:
        """The least and the largest cell in a grid of problems."""
        return self._sizes[2]

    @property
    def least_grid_tile(self) -> float:
        """With smaller cells, a board is illegible."""
        return 0.6 * self.grid_tiles[0]

    @cached_property
    def _sizes(self) -> tuple[float, float, tuple[float, float]]:
        if self.text_width >= 5.5 * INCH:
            return 28, 24, (16.5, 24)
        if self.columns > 1:
            return 2.2 * self.type, 1.56 * self.type, (13, 18)
        return (23, 21, (15, 22)) if self.text_width >= 3.9 * INCH else (19, 17, (13, 18))

    def is_tall(self, width: float, height: float, tile: float) -> bool:
        """Whether a picture of so many cells would lose too much by shrinking to the `tallest`.

        In large print none does, since a picture keeps the size that it needs.
        """
        fitted = min(tile, self.text_width / width) * height
        return fitted > 1.3 * self.tallest and not self.is_large_print

    def for_press(self, bleed: float, profile: PrintProfile) -> "PageLayout":
        return replace(
            self, bleed=bleed, least_type=profile.least_type, least_line=profile.least_line
        )

    def within(self, inside: float, others: float) -> "PageLayout":
        """With nothing printed nearer to the edges than this."""
        return replace(
            self,
            inside=max(self.inside, inside),
            outside=max(self.outside, others),
            top=max(self.top, others + _HEAD_ROOM * self.type),
            bottom=max(self.bottom, others + _HEAD_ROOM * self.type),
            safe=others,
        )

    def checked(self, book: Book) -> dict[str, object]:
        """What the templates need of it. Raises FileError if it leaves no room for text."""
        room = self.text_width, self.text_height
        least = [side * self.type for side in _LEAST_COLUMN]
        if room[0] < least[0] or room[1] < least[1]:
            has, needs = (" by ".join(inches(max(0, n)) for n in each) for each in (room, least))
            message = f"the text would have only {has}, and {self.type:g}pt type needs {needs}"
            fewer = "fewer columns, " * (self.columns > 1)
            hint = f"choose larger paper, {fewer}smaller `margins` or a smaller `font_size`"
            key = "margins" if book.settings.print.margins else "paper"
            raise FileError(Diagnostic("bad-setting", message, setting_span(book, key), (hint,)))
        derived = "text_width", "text_height", "tallest", "gap", "leading", "title", "pointer_width"
        return asdict(self) | {name: getattr(self, name) for name in derived}


def lay_out(asked: PrintSettings, size: Size, purpose: Purpose = "screen") -> PageLayout:
    """Only a handout has `columns`, and a screen has neither `per_page` nor `large_print`."""
    columns = asked.columns if purpose == "handout" else 1
    is_large = asked.large_print and purpose != "screen"
    across, down = min(size) / SIZES["a5"].width, size.height / SIZES["a5"].height
    inside, outside, top, bottom = _MARGINS.get(size) or (
        each * share
        for each, share in zip(_MARGINS[SIZES["a5"]], (across, across, down, down), strict=True)
    )
    type = 10.5 if size.width >= 7 * INCH else 10 if size.width >= 5 * INCH else 9
    if purpose == "handout":
        inside = outside = top = min(outside, 0.55 * INCH)
        bottom, type = top + 0.15 * INCH, type if columns == 1 else 9
    type = max(asked.font_size or type, LARGE_TYPE * is_large)
    margins = {"inside": inside, "outside": outside, "top": top, "bottom": bottom}
    inside, outside, top, bottom = (margins | dict(asked.margins)).values()
    # Even with no printer, a running head and a page number must be on the paper.
    top = max(top, (_HEAD_ROOM + 0.5) * type * (purpose != "handout"))
    bottom = max(bottom, (_HEAD_ROOM + 0.5) * type)
    return PageLayout(
        purpose,
        *size,
        inside,
        outside,
        top,
        bottom,
        type,
        columns,
        _GUTTER * type,
        least_type=LARGE_TYPE * is_large,
        least_square=_LARGE_SQUARE * is_large,
        per_page=0 if purpose == "screen" else asked.per_page,
    )
