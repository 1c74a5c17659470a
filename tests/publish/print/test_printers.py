"""Each printer's files, against its published figures."""

from pathlib import Path

import pytest
from PIL import ImageChops, ImageOps

from donimoes_docs.book.reading import read_book
from donimoes_docs.book.settings.print_settings import PrintSettings
from donimoes_docs.diagnostics import FileError
from donimoes_docs.publish.building import print_book
from donimoes_docs.publish.options import Options
from donimoes_docs.publish.print import finishing
from donimoes_docs.publish.print.order import Order
from tests.slow_cases import slow_among

RULES = Path(__file__).parents[3] / "rules"
KDP = "--printer", "kdp", "--paper", "6x9in"
BOOK = """# Bones

See [the end](#end) and <https://example.org>.[^n] H<sub>2</sub>O, <small>small</small>.

[^n]: A note.

```domino
1|2 3|4

5|6 0|0
---
shade: (0,0)
ring: (2,0)
```

| a | b |
|---|---|
| 1 | 2 |

## End
"""
NARROW = '[print]\nmargins = "0.1in"\nfont_size = 7\n'
# For 44 pages: the bleed, the inside and other margins, and the spine.
FIGURES = {
    "kdp": (0, 0.375, 0.25, 44 * 0.002252),
    "lulu": (0.125, 0.5, 0.5, 44 / 444 + 0.06),
    "ingram": (0, 0.5, 0.5, 0.2),
}


def flags_for(printer):
    return "--printer", printer, "--paper", "6x9in", *["--spine", "0.2in"] * (printer == "ingram")


def assert_is_flat(pdf):
    data = pdf.path.read_bytes()
    for key in b"/Annots", b"/Outlines", b"/SMask", b"/ExtGState", b"/Group", b"/ICCBased":
        assert key not in data
    assert b"gs" not in pdf.used["operators"]
    assert min(pdf.used["lines"]) >= 0.75
    assert min(pdf.used["type"]) >= 7
    for page in pdf.reader.pages:
        for font in page["/Resources"].get("/Font", {}).values():
            assert {"/FontFile2", "/FontFile3"} & set(
                font["/DescendantFonts"][0]["/FontDescriptor"]
            )


def margins(pdf, page, bleed):
    """From the trim to the ink, in inches: inside, outside, top and bottom."""
    image = pdf.pixels(page, 144)
    left, top, right, low = ImageOps.invert(image).getbbox()
    sides = [each / 144 - bleed for each in (left, image.width - right, top, image.height - low)]
    return sides if page % 2 else [sides[1], sides[0], *sides[2:]]


@pytest.mark.parametrize("printer", slow_among(FIGURES, "lulu", "ingram"))
def test_the_files_meet_the_figures(run, printer):
    bleed, inside, others, spine = FIGURES[printer]
    made = run({"a.md": BOOK, "book.toml": NARROW}, *flags_for(printer), pages=39)
    assert made.exit_code == 0
    assert "book.toml:2:1: note[narrow-margin]" in made.output
    assert "6x9in, 44 pages, black ink" in made.output
    interior, cover = made.interior, made.cover
    assert len(interior.texts) == 44
    assert interior.texts[-1] == ""
    for page in range(44):
        whole = [0, 0, 6 + 2 * bleed, 9 + 2 * bleed]
        assert interior.box("/MediaBox", page) == interior.box("/BleedBox", page) == whole
        assert interior.box("/TrimBox", page) == [bleed, bleed, 6 + bleed, 9 + bleed]
    for page in 3, 4, 6, 7:
        found = margins(interior, page, bleed)
        assert inside <= found[0]
        assert others <= min(found[1:]) < others + 0.1
    assert {len(colour) for colour in interior.used["colours"]} == {1}
    assert cover.box("/MediaBox") == [0, 0, round(12.25 + spine, 3), 9.25]
    assert cover.box("/TrimBox") == [0.125, 0.125, round(12.125 + spine, 3), 9.125]
    channels = {len(colour) for colour in cover.used["colours"]}
    assert channels == ({4} if printer == "ingram" else {1, 3})
    assert_is_flat(interior)
    assert_is_flat(cover)


@pytest.mark.slow
def test_the_inside_margin_follows_the_pages(run):
    made = run({"a.md": BOOK, "book.toml": NARROW}, *KDP, pages=148)
    assert len(made.interior.texts) == 152
    assert 0.5 <= margins(made.interior, 7, 0)[0] < 0.55
    assert "inside margin is 0.521in" in made.output
    assert made.cover.text.count("Bones") == 3


@pytest.mark.slow
def test_ingram_ends_on_a_blank_page_even_after_an_even_number(run):
    texts = run("# Bones\n\nText.", *flags_for("ingram"), pages=14).interior.texts
    assert [bool(text) for text in texts[17:]] == [True, False, False]


@pytest.mark.parametrize(
    ("flags", "thickness"), [(["--stock", "cream"], 0.0025), (["--ink", "color"], 0.002347)]
)
def test_the_spine_follows_the_paper(run, flags, thickness):
    made = run("# Bones\n\nText.", *KDP, *flags, pages=56)
    assert made.cover.box("/MediaBox")[2] == round(12.25 + 60 * thickness, 3)
    assert made.cover.text.count("Bones") == 2


@pytest.mark.slow
def test_colour_for_ingram_is_cmyk_within_its_limit(run, png):
    files = {"a.md": BOOK + "![Key](k.png)", "k.png": png("#000040", "red", "black")}
    made = run(files, *flags_for("ingram"), "--ink", "colour", pages=20)
    colours = made.interior.used["colours"]
    assert {len(colour) for colour in colours} == {4}
    assert (0, 0, 0, 1) in colours
    assert 1.5 < max(map(sum, colours)) <= 2.401
    [image] = made.interior.images
    navy, red, black = (image.getpixel((x, 0)) for x in (0, 750, 1499))
    assert (red, black) == ((0, 255, 255, 0), (0, 0, 0, 255))
    assert 2.3 * 255 < sum(navy) <= 2.4 * 255


@pytest.mark.parametrize(
    ("flags", "pages", "words"),
    [
        (["--printer", "kdp", "--paper", "9x9in"], 30, "from 4x6in to 8.5x11.69in"),
        (["--printer", "ingram", "--paper", "a4"], 30, "prints no book of 210x297mm"),
        (["--printer", "lulu", "--paper", "170x240mm"], 40, "6x9in, 6.14x9.21in"),
        (["--printer", "kdp"], 18, "has 22 pages at 8.5x11in, and KDP needs at least 24"),
        (["--printer", "kdp", "--ink", "standard-colour"], 30, "KDP needs at least 72"),
        (["--printer", "lulu", "--paper", "a5"], 26, "needs at least 32"),
        (["--printer", "ingram"], 20, "for 26 pages at 8.5x11in"),
        (["--printer", "kdp", "--ink", "colour", "--stock", "cream"], 30, "--stock white"),
    ],
)
def test_what_the_printer_lacks_is_an_error(run, tmp_path, flags, pages, words):
    made = run("# Bones\n\nText.", *flags, pages=pages)
    assert (made.exit_code, (tmp_path / "out").exists()) == (1, False)
    assert "error[unfit-for-printer]" in made.output
    assert words in made.output


@pytest.mark.parametrize(
    ("paper", "limits"),
    [
        ("6x9in", (828, 776, 828, 600)),
        ("8.25x6in", (800, 750, 800, 600)),
        ("8.25x8.25in", (800, 750, 800, 600)),
        ("8.5x8.5in", (590, 550, 590, 600)),
        ("letter", (590, 550, 590, 600)),
        ("a4", (780, 730, 590, 600)),
    ],
)
def test_kdps_most_pages_follow_the_size_and_the_paper(write, paper, limits):
    book = read_book(write("a.md", "# Bones"))
    choices = {}, {"stock": "cream"}, {"ink": "colour"}, {"ink": "standard-colour"}
    for choice, most in zip(choices, limits, strict=True):
        order = Order(book, PrintSettings(printer="kdp", paper=paper, **choice), flags=())
        assert order.pages(most) == most
        with pytest.raises(FileError, match=f"binds at most {most}"):
            order.pages(most + 1)


def test_ingram_prints_letter_on_its_side(run):
    flags = "--printer", "ingram", "--paper", "11x8.5in", "--spine", "0.2in"
    assert run("# Bones\n\nText.", *flags, pages=16).interior.box("/TrimBox") == [0, 0, 11, 8.5]


@pytest.mark.slow
def test_a_themes_colours_and_lines_are_fitted_to_the_press(run):
    rules = "#line(length: 1cm, stroke: 0.1pt + blue) #rect(height: 0.1pt, fill: cmyk(red))"
    theme = f"#let chapter-title(body) = [#text(fill: red, body) {rules}]"
    interior = run({"a.md": BOOK, "_theme/book.typ": theme}, *KDP, pages=24).interior
    assert_is_flat(interior)
    assert b"re" in interior.used["operators"]
    assert {len(colour) for colour in interior.used["colours"]} == {1}


def test_our_own_pages_are_drawn_right_and_need_no_mending(run, monkeypatch):
    pages = []
    monkeypatch.setattr(finishing, "mended", lambda page, profile: pages.append(page) or b"")
    more = "\n~~A~~ <u>B</u> <kbd>K</kbd>, <small>[6|2]</small>.\n\n---\n\n> [!TIP]\n> - [x] C\n"
    interior = run(BOOK + more, *KDP, pages=24).interior
    assert pages == []
    assert_is_flat(interior)


@pytest.mark.parametrize("size", [7, 9])
def test_type_inside_small_type_is_still_legible(run, size):
    small = "<small><small>`a`</small></small> <sub><code>*b*</code> `c`<sup>2</sup></sub>"
    wide = f"```\n{'long ' * 40}\n```\n\n{'| heading ' * 12}|\n{'|---' * 12}|\n{'| `d` ' * 12}|"
    text = f"# Bones\n\n{small}[^n]\n\n{wide}\n\n[^n]: {small}\n\n    - [x] `e`\n"
    made = run({"a.md": text, "book.toml": f"[print]\nfont_size = {size}"}, *KDP, pages=24)
    assert min(made.interior.used["type"]) == 7


@pytest.mark.slow
def test_a_run_repeats_its_bytes_and_a_failed_one_leaves_them(run, tmp_path, png):
    def written():
        return {path.name: path.read_bytes() for path in (tmp_path / "out").glob("*.pdf")}

    toml = '[print]\nprinter = "kdp"\npaper = "6x9in"\n'
    files = {"a.md": BOOK + "![Key](k.png)", "k.png": png("red"), "book.toml": toml}
    run(files, pages=24)
    first = written()
    assert run({}).exit_code == 0
    assert run({"book.toml": 'isbn = "978-0-306-40615-8"\n' + toml}).exit_code == 1
    assert (written(), len(first)) == (first, 2)


@pytest.mark.parametrize("fill", ["gradient.linear(red, blue)", "red.transparentize(50%)"])
def test_a_gradient_or_transparency_in_a_theme_is_refused(run, fill):
    theme = f"#let chapter-title(body) = text(fill: {fill}, body)"
    made = run({"a.md": BOOK, "_theme/book.typ": theme}, *KDP, pages=24)
    assert "book.typ: error[unfit-for-printer]: page 3 has a gradient" in made.output


@pytest.mark.slow
def test_our_own_book_is_fit_to_print(tmp_path, proof):
    report, _ = print_book(RULES, tmp_path, {"printer": "lulu", "paper": "6x9in"}, Options())
    assert (report.written, report.faults) == (True, ())
    interior = proof(tmp_path / "interior.pdf")
    assert_is_flat(interior)
    for page in range(5, len(interior.reader.pages) - 1, 7):
        red, green, blue = interior.pixels(page, 30).split()
        assert not ImageChops.difference(red, green).getbbox()
        assert not ImageChops.difference(red, blue).getbbox()
        inside, *others = margins(interior, page, 0.125)
        assert inside >= 0.625
        assert min(others) >= 0.5


@pytest.mark.slow
def test_each_chapter_of_a_bound_book_starts_a_page(run):
    chapters = {
        f"{n}.md": f"# Game {n}\n\n" + "Line.\n\n" * n + "Last.\n" for n in range(27, 36, 2)
    }
    texts = run(chapters, *KDP, pages=20).interior.texts
    assert any(text.count("Line.") < 4 and "Last." in text for text in texts)
    assert not any("Game" in text.partition("Last.")[2] for text in texts)
