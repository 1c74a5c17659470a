"""Letters for pictures, from the fonts that ship with the package and those that a book adds."""

from collections.abc import Iterable
from functools import cache, lru_cache
from io import BytesIO
from typing import TYPE_CHECKING, Any
from unicodedata import normalize

from donimoes_docs.diagram.drawing.lettering import EM, Fonts, Glyph, lacking
from donimoes_docs.publish.resources import templates_folder

if TYPE_CHECKING:
    from donimoes_docs.book.model import Book
    from donimoes_docs.diagram.drawing.picture import Picture

# The face that pictures are lettered in, and those that are tried after a book's own.
_FIRST = "SourceSans3-Semibold.otf"
_LAST = ("DejaVuSans.ttf", "SourceSerif4-Regular.otf")


def fonts_of(book: "Book | None" = None) -> Fonts:
    """No font of ours is opened until a picture needs a letter from it."""
    if not (book and book.settings.fonts):
        return _fonts(())
    from donimoes_docs.publish.fonts import added_fonts

    return _fonts(tuple(font.data for font in added_fonts(book, [])))


def unlettered(book: "Book") -> set[str]:
    """The characters of its labels and its rows' names that no font has an outline for."""
    return set(lacking(words, fonts_of(book))) if (words := _typed_words(book)) else set()


def glyphs_for(book: "Book", more: str) -> dict[str, Glyph]:
    """For where no font can be opened: the letters of its labels, its translations and `more`."""
    text, fonts = _typed_words(book) + book.language.own_words + more, fonts_of(book)
    characters = sorted(set(normalize("NFC", text + text.upper())))
    return {c: glyph for c in characters if not c.isascii() and (glyph := fonts(c))}


def _typed_words(book: "Book") -> str:
    from donimoes_docs.book import nodes

    words = [label.text for block in book.diagrams for label in block.diagram.labels]
    tiles = nodes.every(nodes.TilesBlock, book.blocks, stop_at=())
    words += [row.name for block in tiles for row in block.rows]
    return " ".join(words)


def unlettered_translations(book: "Book", pictures: Iterable["Picture"]) -> set[str]:
    """The same, of the book's own translations. Only drawing tells which of them are lettered."""
    fonts, asked = fonts_of(book), set[str]()

    def noting(character: str) -> Glyph | None:
        asked.add(character)
        return fonts(character)

    absent = set(lacking(book.language.own_words, fonts))
    for picture in pictures if absent else ():
        picture.svg(translations=book.language.translations(), fonts=noting)
    return absent & asked


@lru_cache(4)
def _fonts(added: tuple[bytes, ...]) -> Fonts:
    @cache
    def opened() -> list[Any]:
        from fontTools.ttLib import TTFont

        folder = templates_folder() / "fonts"
        first, *last = ((folder / name).read_bytes() for name in (_FIRST, *_LAST))
        return [TTFont(BytesIO(data), fontNumber=0, lazy=True) for data in (first, *added, *last)]

    @cache
    def glyph(character: str) -> Glyph | None:
        return next(filter(None, (_outline(font, character) for font in opened())), None)

    return glyph


def _outline(font: Any, character: str) -> Glyph | None:
    from fontTools.pens.basePen import BasePen

    contours: list[list[list[int]]] = []
    scale = EM / font["head"].unitsPerEm

    def step(*points: tuple[float, float]) -> None:
        contours[-1].append([round(n * scale) for x, y in points for n in (x, -y)])

    def start(point: tuple[float, float]) -> None:
        contours.append([])
        step(point)

    try:
        glyphs = font.getGlyphSet()
        glyph = glyphs[font.getBestCmap()[ord(character)]]
        # This pen takes composite letters apart, and makes every curve a cubic one.
        pen = BasePen(glyphs)
        pen._moveTo, pen._lineTo, pen._curveToOne = start, step, step
        glyph.draw(pen)
        return round(glyph.width * scale), contours
    except Exception:  # It lacks the letter, or fontTools raises whatever a damaged one causes.
        return None
