"""A printer's files, read back with nothing of the code that made them."""

import re
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from math import hypot
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

STROKES = b"S", b"s", b"B", b"B*", b"b", b"b*"
COLOURS = b"g", b"rg", b"k", b"sc", b"scn"
FRAME = re.compile(rb"/Alt.*>>BDC\sq (\S+) \S+ m (\S+) \S+ l")


def contents_of(page):
    contents = page.get_contents()
    return b"" if contents is None else contents.get_data()


@dataclass
class Proof:
    path: Path
    program: object

    @cached_property
    def reader(self):
        return PdfReader(self.path)

    @cached_property
    def texts(self):
        return [" ".join(page.extract_text().split()) for page in self.reader.pages]

    @property
    def text(self):
        return " ".join(self.texts)

    def box(self, name, page=0):
        """In inches."""
        return [round(float(side) / 72, 3) for side in self.reader.pages[page][name]]

    @cached_property
    def used(self):
        """Each line width and type size, in points on the page, and each colour and operator."""
        found = {"lines": set(), "type": set(), "colours": set(), "operators": set()}
        for page in self.reader.pages:
            states = [(1, 1)]
            contents = page.get_contents()
            for values, operator in [] if contents is None else contents.operations:
                scale, width = states[-1]
                found["operators"].add(operator)
                if operator == b"q":
                    states.append(states[-1])
                elif operator == b"Q":
                    states.pop()
                elif operator == b"cm":
                    states[-1] = scale * min(hypot(*values[:2]), hypot(*values[2:4])), width
                elif operator == b"w":
                    states[-1] = scale, values[0]
                elif operator in STROKES:
                    found["lines"].add(scale * width)
                elif operator == b"re":
                    found["lines"].add(scale * min(map(abs, values[2:])))
                elif operator == b"Tf":
                    found["type"].add(round(scale * values[1], 2))
                elif operator.lower() in COLOURS:
                    found["colours"].add(tuple(map(float, values)))
        return found

    @cached_property
    def pictures(self):
        """The page and width of each picture of a tagged file, from the frame that clips it."""
        return [
            (number, abs(float(right) - float(left)))
            for number, page in enumerate(self.reader.pages, 1)
            for left, right in FRAME.findall(contents_of(page))
        ]

    @property
    def images(self):
        return [each.image for page in self.reader.pages for each in page.images]

    def pixels(self, page, ppi=72):
        arguments = "-r", ppi, "-f", page, "-l", page, "-png", self.path
        return Image.open(BytesIO(self.program("pdftoppm", *arguments))).convert("RGB")


@pytest.fixture(scope="session")
def proof(program):
    return lambda path: Proof(path, program)


@pytest.fixture
def run(donimoes, write, tmp_path, proof):
    """Print a book that is given as its files. `pages` adds that many, to satisfy a printer."""

    def run(files, *flags, pages=0):
        files = {"a.md": files} if isinstance(files, str) else files
        filler = {"z.md": "# Filler\n\n" + "Text.\n\n\\newpage\n\n" * pages} if pages else {}
        for name, content in (files | filler).items():
            write(f"book/{name}", content)
        result = donimoes("print", tmp_path / "book", "-o", tmp_path / "out", *flags)
        for name in "interior", "cover", "handout":
            setattr(result, name, proof(tmp_path / "out" / f"{name}.pdf"))
        return result

    return run


@pytest.fixture
def png():
    """Upright stripes of these colours."""

    def png(*colours, size=(1500, 600), kind="PNG", ppi=300):
        stripes = Image.new("RGBA", (len(colours), 1))
        stripes.putdata([Image.new("RGBA", (1, 1), each).getpixel((0, 0)) for each in colours])
        image = stripes.resize(size, Image.Resampling.NEAREST)
        (image.convert("RGB") if kind == "JPEG" else image).save(
            data := BytesIO(), kind, dpi=(ppi, ppi)
        )
        return data.getvalue()

    return png
