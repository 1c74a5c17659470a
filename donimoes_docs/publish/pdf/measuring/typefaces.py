"""How wide letters are, from the fonts' own tables. Kerning is left out."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from io import BytesIO
from typing import NamedTuple

from donimoes_docs.book.model import Book
from donimoes_docs.publish.fonts import Font, added_fonts, chosen_fonts, shipped_folder

# The box that is printed for a character which no font has, in ems.
_MISSING = 0.65


class _Metrics(NamedTuple):
    """In ems. Typst takes a line to be as high as its capitals."""

    widths: dict[int, float]
    cap_height: float


class Typeface(dict[str, float]):
    """The width of any text, in ems. It takes a font's file, and then those that fill its gaps.

    Those are opened only if it has one.
    """

    def __init__(self, files: Iterator[bytes]) -> None:
        self._unopened = files
        self._opened = [_metrics(next(files))]
        self.cap_height = self._opened[0].cap_height
        self["\n"] = self["\t"] = self[" "]

    def __missing__(self, text: str) -> float:
        self[text] = self._letter(text) if len(text) == 1 else sum(map(self.__getitem__, text))
        return self[text]

    def _letter(self, letter: str) -> float:
        for font in self._opened:
            if ord(letter) in font.widths:
                return font.widths[ord(letter)]
        if file := next(self._unopened, None):
            self._opened.append(_metrics(file))
            return self._letter(letter)
        return _MISSING


class Typefaces(NamedTuple):
    """Those of the text, of tables and captions, and of headings, as `design.typ` lists them."""

    serif: Typeface
    sans: Typeface
    bold: Typeface


def typefaces(book: Book) -> Typefaces:
    chosen = chosen_fonts(book)

    def files(key: str, family: str, style: str) -> Iterator[bytes]:
        family, own = chosen.get(key, (family, []))
        if own:
            yield _nearest(own, 700 if style == "Bold" else 400).data
        else:
            paths = shipped_folder().glob(f"{family.replace(' ', '')}*")
            yield max(paths, key=lambda path: path.stem.endswith(f"-{style}")).read_bytes()
        yield from (font.data for font in added_fonts(book, []))
        yield (shipped_folder() / "DejaVuSans.ttf").read_bytes()

    return Typefaces(
        serif=Typeface(files("text_font", "Source Serif 4", "Regular")),
        sans=Typeface(files("heading_font", "Source Sans 3", "Regular")),
        bold=Typeface(files("heading_font", "Source Sans 3", "Bold")),
    )


def _nearest(fonts: Sequence[Font], weight: int) -> Font:
    def distance(font: Font) -> tuple[bool, float]:
        return font.style != "normal", abs(float(font.weights.split()[0]) - weight)

    return min(fonts, key=distance)


@lru_cache(maxsize=8)
def _metrics(file: bytes) -> _Metrics:
    from fontTools.ttLib import TTFont

    font = TTFont(BytesIO(file), fontNumber=0, lazy=True)
    # Made-up names spare fontTools from reading every outline's own.
    font.setGlyphOrder([str(number) for number in range(font["maxp"].numGlyphs)])
    em, advances = font["head"].unitsPerEm, font["hmtx"].metrics
    widths = {
        code: advances[glyph][0] / em
        for code, glyph in font.getBestCmap().items()
        if glyph in advances
    }
    cap_height = getattr(font.get("OS/2"), "sCapHeight", 0) or font["hhea"].ascent
    return _Metrics(widths, cap_height / em)
