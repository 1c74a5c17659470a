"""What each printer asks of a paperback, in inches, as published in October 2026.

KDP, at kdp.amazon.com/en_US/help/topic/:
    G201857950 (files), GVBQ3CMEQW3W2VL6 (trim, margins, pages), G201953020 (cover and spine)
Lulu: assets.lulu.com/media/guides/en/lulu-book-creation-guide.pdf
IngramSpark: www.ingramspark.com/hubfs/downloads/file-creation-guide.pdf
    and www.ingramspark.com/blog/file-requirements-for-print-books

Some figures were read in guides that quote those pages, and those guides are named beside them.
None has been tried by an upload.
"""

from collections.abc import Mapping
from dataclasses import dataclass

BLEED = 0.125
LEAST_PPI = 300
# In points. Only KDP states these, and no press does better.
THINNEST_LINE = 0.75
SMALLEST_TYPE = 7
# The most ink in one place, of 4 for all four. Only IngramSpark takes CMYK.
MOST_INK = 2.4
# KDP's space for a barcode, which holds IngramSpark's 1.75 by 1.
BARCODE = 2, 1.2

Trim = tuple[float, float]


@dataclass(frozen=True, kw_only=True)
class Printer:
    """It prints each of its `trims`, and any between the two of `any_trim_within`.

    A table of steps gives, for each upper bound, the figure that holds up to it.
    The numbers of pages and `page_thickness` are by paper, as `_by_paper` gives them.
    With no thickness, the spine's width comes from the printer's own template.
    """

    name: str
    trims: tuple[Trim, ...] = ()
    any_trim_within: tuple[Trim, Trim] | None = None
    bleeds_inside: bool = False
    inside_margins: Mapping[float, float]  # steps of pages
    other_margins: float
    cover_margin: float
    fewest_pages: Mapping[str, float]
    most_pages: Mapping[str, float]
    most_pages_at: Mapping[Trim, Mapping[str, float]]
    ends_blank: bool = False
    page_thickness: Mapping[str, float]
    cover_thickness: float = 0
    spine_text_from: int
    spine_margins: Mapping[float, float]  # steps of the spine's width
    most_ppi: int = 1200  # Only Lulu states one. Finer images would only swell the file.
    takes_cmyk: bool = False
    wants_pdf_x: bool = False


def stepped(steps: Mapping[float, float], value: float) -> float:
    return steps[min((bound for bound in steps if value <= bound), default=max(steps))]


def _by_paper(white: float, cream: float, colour: float, standard: float) -> dict[str, float]:
    """For black ink on each stock, and for premium and standard colour."""
    return {"white": white, "cream": cream, "colour": colour, "standard-colour": standard}


def _on_any_paper(figure: float) -> dict[str, float]:
    return _by_paper(figure, figure, figure, figure)


PRINTERS = {
    "kdp": Printer(
        name="KDP",
        any_trim_within=((4, 6), (8.5, 11.69)),
        inside_margins={150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, 828: 0.875},
        other_margins=0.25,
        cover_margin=0.25,
        # The numbers of pages: bookbolt.kb.help, "KDP Publishing: what is the minimum/maximum
        # number of pages you can use in a book".
        fewest_pages=_by_paper(24, 24, 24, 72),
        most_pages=_by_paper(828, 776, 828, 600),
        most_pages_at={
            (8.25, 6): _by_paper(800, 750, 800, 600),
            (8.25, 8.25): _by_paper(800, 750, 800, 600),
            (8.5, 8.5): _by_paper(590, 550, 590, 600),
            (8.5, 11): _by_paper(590, 550, 590, 600),
            (8.27, 11.69): _by_paper(780, 730, 590, 600),
        },
        page_thickness=_by_paper(0.002252, 0.0025, 0.002347, 0.002252),
        spine_text_from=79,
        spine_margins={4: 0.0625},
    ),
    "lulu": Printer(
        name="Lulu",
        trims=(
            (4.25, 6.875), (5, 8), (5.5, 8.5), (5.83, 8.27), (6, 9), (6.14, 9.21), (6.625, 10.25),
            (7, 10), (7.44, 9.68), (7.5, 7.5), (8.5, 8.5), (8.27, 11.69), (8.5, 11), (9, 7),
            (11, 8.5), (11.69, 8.27),
        ),
        bleeds_inside=True,
        inside_margins={59: 0.5, 150: 0.625, 400: 1, 600: 1.125, 800: 1.25},
        other_margins=0.5,
        cover_margin=0.5,
        fewest_pages=_on_any_paper(32),
        most_pages=_on_any_paper(800),
        most_pages_at={},
        page_thickness=_on_any_paper(1 / 444),
        cover_thickness=0.06,
        spine_text_from=81,
        spine_margins={4: 0.125},
        most_ppi=600,
    ),
    "ingram": Printer(
        name="IngramSpark",
        trims=((11, 8.5),),  # oldmatemedia.com/new-trim-size
        any_trim_within=((4, 6), (8.5, 11)),
        inside_margins={1200: 0.5},
        other_margins=0.5,
        cover_margin=0.25,
        fewest_pages=_on_any_paper(18),
        most_pages=_by_paper(1200, 1050, 1200, 1200),
        most_pages_at={},
        ends_blank=True,
        page_thickness={},
        spine_text_from=48,
        spine_margins={0.349: 0.03125, 4: 0.0625},
        takes_cmyk=True,
        wants_pdf_x=True,  # help.ingramspark.com/hc/en-us/articles/6443532453901
    ),
}  # fmt: skip
