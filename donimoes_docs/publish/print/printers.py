"""What each printer asks of a paperback, in inches, as published in October 2026.

KDP, at kdp.amazon.com/en_US/help/topic/:
    G201857950 (files), GVBQ3CMEQW3W2VL6 (trim, margins, pages), G201953020 (cover and spine)
Lulu: assets.lulu.com/media/guides/en/lulu-book-creation-guide.pdf
IngramSpark: www.ingramspark.com/hubfs/downloads/file-creation-guide.pdf
    and www.ingramspark.com/blog/file-requirements-for-print-books

Some figures were read in guides that quote those pages. None has been tried by an upload.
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
    """`trims` is a fixed list or, if `is_range`, the smallest and the largest.

    A table of steps gives, for each upper bound, the figure that holds up to it.
    `page_thickness` and `most_pages` are by paper: `white`, `cream`, or that for `colour` ink.
    With no thickness, the spine's width comes from the printer's own template.
    """

    name: str
    trims: tuple[Trim, ...]
    is_range: bool
    bleeds_inside: bool = False
    inside_margins: Mapping[float, float]  # steps of pages
    other_margins: float
    cover_margin: float
    fewest_pages: int
    most_pages: Mapping[str, int]
    most_pages_at: Mapping[Trim, int]
    ends_blank: bool = False
    page_thickness: Mapping[str, float]
    cover_thickness: float = 0
    spine_text_from: int
    spine_margins: Mapping[float, float]  # steps of the spine's width
    most_ppi: int = 1200  # Only Lulu states one. Finer images would only swell the file.
    takes_cmyk: bool = False


def stepped(steps: Mapping[float, float], value: float) -> float:
    return steps[min((bound for bound in steps if value <= bound), default=max(steps))]


PRINTERS = {
    "kdp": Printer(
        name="KDP",
        trims=((4, 6), (8.5, 11.69)),
        is_range=True,
        inside_margins={150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75, 828: 0.875},
        other_margins=0.25,
        cover_margin=0.25,
        fewest_pages=24,
        most_pages={"white": 828, "cream": 776, "colour": 828},
        most_pages_at={(8.5, 11): 590},
        page_thickness={"white": 0.002252, "cream": 0.0025, "colour": 0.002347},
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
        is_range=False,
        bleeds_inside=True,
        inside_margins={59: 0.5, 150: 0.625, 400: 1, 600: 1.125, 800: 1.25},
        other_margins=0.5,
        cover_margin=0.5,
        fewest_pages=32,
        most_pages={"white": 800, "cream": 800, "colour": 800},
        most_pages_at={},
        page_thickness={"white": 1 / 444, "cream": 1 / 444, "colour": 1 / 444},
        cover_thickness=0.06,
        spine_text_from=81,
        spine_margins={4: 0.125},
        most_ppi=600,
    ),
    "ingram": Printer(
        name="IngramSpark",
        trims=((4, 6), (8.5, 11)),
        is_range=True,
        inside_margins={1200: 0.5},
        other_margins=0.5,
        cover_margin=0.25,
        fewest_pages=18,
        most_pages={"white": 1200, "cream": 1050, "colour": 1200},
        most_pages_at={},
        ends_blank=True,
        page_thickness={},
        spine_text_from=48,
        spine_margins={0.349: 0.03125, 4: 0.0625},
        takes_cmyk=True,
    ),
}  # fmt: skip
