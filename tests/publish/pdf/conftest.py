import re
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from pathlib import Path

import pytest
import typst
from PIL import Image, ImageOps
from pypdf import PdfReader

from donimoes_docs.check.checking import check_book
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.options import Options
from donimoes_docs.publish.pdf import typeset

# Inside, outside, top and bottom, in points.
MARGINS = {
    "letter": (90, 72, 64.8, 59),
    "a4": (82.2, 65.2, 76.5, 73.7),
    "a5": (56.7, 42.5, 56.7, 51),
    "pocket": (39.6, 28.8, 44.6, 41.8),
}
# Typst clips an SVG to its frame, just after the mark that holds its alt text.
CLIP = re.compile(rb"/Alt.*>>BDC\sq (\S+) (\S+) m \S+ \S+ l (\S+) (\S+) l")


@dataclass
class Printed:
    """A PDF, read back. Pages count from 1."""

    data: bytes
    paper: str
    scratch: Path

    @cached_property
    def reader(self):
        return PdfReader(BytesIO(self.data))

    @cached_property
    def pages(self):
        texts = (" ".join(page.extract_text().split()) for page in self.reader.pages)
        return dict(enumerate(texts, 1))

    @property
    def text(self):
        return " ".join(self.pages.values())

    def lines(self, number):
        return self.reader.pages[number - 1].extract_text().split("\n")

    def pages_with(self, words):
        return [number for number, text in self.pages.items() if words in text]

    def bookmarks(self, items=None, level=1):
        found = []
        for item in self.reader.outline if items is None else items:
            if isinstance(item, list):
                found += self.bookmarks(item, level + 1)
            else:
                found.append((level, item.title, self.reader.get_destination_page_number(item) + 1))
        return found

    def links(self, number):
        """The pages and addresses that a page links to."""
        found = []
        for link in (
            each.get_object() for each in self.reader.pages[number - 1].get("/Annots", [])
        ):
            if "/Dest" in link:
                place = link["/Dest"]
                if not isinstance(place, list):
                    place = self.reader.named_destinations[place].dest_array
                found.append(self.reader.get_page_number(place[0].get_object()) + 1)
            else:
                found.append(link["/A"]["/URI"])
        return found

    def tags(self, kind):
        found, waiting = [], [self.reader.root_object["/StructTreeRoot"]]
        while waiting:
            node = waiting.pop().get_object()
            if isinstance(node, list):
                waiting += reversed(node)
            elif isinstance(node, dict):
                found += [node] * (node.get("/S") == f"/{kind}")
                waiting += [node["/K"]] if "/K" in node else []
        return found

    @cached_property
    def figures(self):
        """The page, left edge, top edge, width and height of each vector picture."""
        found = []
        for number, page in enumerate(self.reader.pages, 1):
            for corners in CLIP.findall(page.get_contents().get_data()):
                left, top, right, low = map(float, corners)
                found.append((number, left, top, right - left, top - low))
        return found

    @cached_property
    def inks(self):
        """Each page as a picture at one pixel to the point, with its ink bright."""
        (self.scratch / "read.pdf").write_bytes(self.data)
        main = self.scratch / "read.typ"
        main.write_text(
            "#set page(width: auto, height: auto, margin: 0pt)\n"
            f'#for n in range({len(self.reader.pages)}) {{ page(image("read.pdf", page: n + 1)) }}'
        )
        pngs = typst.compile(main, format="png", ppi=72, ignore_system_fonts=True)
        pictures = (
            Image.open(BytesIO(png)) for png in (pngs if isinstance(pngs, list) else [pngs])
        )
        return [ImageOps.invert(picture.convert("L")) for picture in pictures]

    def spills(self):
        """The pages with ink in a side margin, or below the page number."""
        inside, outside, _, bottom = MARGINS[self.paper]
        found = []
        for number, ink in enumerate(self.inks, 1):
            left, right = (inside, outside) if number % 2 else (outside, inside)
            box = ink.getbbox()
            floor = round(ink.height - bottom)
            gap = ink.crop((0, floor + 5, ink.width, floor + 12)).getbbox()
            if box and (box[0] < left - 3 or box[2] > ink.width - right + 3 or gap):
                found.append(number)
        return found

    def gaps(self):
        """The pages that are mostly empty, though the next has a running head and so runs on."""
        top = round(MARGINS[self.paper][2]) - 6
        runs_on = [ink.crop((0, 0, ink.width, top)).getbbox() for ink in self.inks[1:]]
        return [
            n for n, is_inside in enumerate(runs_on, 1) if is_inside and self._fullness(n) < 0.45
        ]

    def _fullness(self, number):
        """How far down the type area a page's ink reaches, from 0 to 1."""
        _, _, top, bottom = MARGINS[self.paper]
        ink = self.inks[number - 1]
        area = ink.crop((0, round(top), ink.width, round(ink.height - bottom)))
        box = area.getbbox()
        return box[3] / area.height if box else 0


@pytest.fixture
def printed(write, tmp_path):
    """Set a path, one file's text, or a folder given as a dictionary of its files."""

    def printed(source, paper="letter", booklet=False):
        if isinstance(source, str):
            source = write("alone.md", source)
        elif isinstance(source, dict):
            for name, content in source.items():
                write(f"book/{name}", content)
            source = tmp_path / "book"
        data = typeset(Edition(check_book(source), Options(paper=paper, booklet=booklet)))
        return Printed(data, paper, tmp_path)

    return printed


@pytest.fixture
def picture():
    """The bytes of a plain picture in one of Pillow's formats."""

    def picture(kind, size=(60, 40)):
        data = BytesIO()
        Image.new("RGB", size, "teal").save(data, kind)
        return data.getvalue()

    return picture


@pytest.fixture
def board():
    """A fence of lying tiles, `width` by `height` cells."""

    def board(width, height, words=""):
        rows = "\n\n".join([" ".join(["1|2"] * (width // 2))] * height)
        return f"```domino {words}\n{rows}\n```\n\n"

    return board


@pytest.fixture
def font():
    """The bytes of a font that has one square glyph, for these characters."""

    def font(characters, family="Squares"):
        from fontTools.fontBuilder import FontBuilder
        from fontTools.pens.ttGlyphPen import TTGlyphPen

        pen = TTGlyphPen(None)
        pen.moveTo((100, 0))
        for corner in (100, 700), (800, 700), (800, 0):
            pen.lineTo(corner)
        pen.closePath()
        names = [".notdef", *(f"g{ord(each)}" for each in characters)]
        builder = FontBuilder(1000)
        builder.setupGlyphOrder(names)
        builder.setupCharacterMap({ord(each): f"g{ord(each)}" for each in characters})
        builder.setupGlyf(dict.fromkeys(names, pen.glyph()))
        builder.setupHorizontalMetrics(dict.fromkeys(names, (900, 100)))
        builder.setupHorizontalHeader(ascent=800, descent=-200)
        builder.setupNameTable({"familyName": family, "styleName": "Regular", "psName": family})
        builder.setupOS2(fsType=0)
        builder.setupPost()
        data = BytesIO()
        builder.save(data)
        return data.getvalue()

    return font
