"""What `[print]` and `_theme/book.typ` change."""

import re
from pathlib import Path

import pytest
from pypdf import PdfReader

from donimoes_docs import build_book, check_book

DOCS = Path(__file__).parents[3] / "docs"
TWO = {"a.md": "# One\n\nFirst.", "b.md": "# Two\n\nSecond.\n\n## Deep\n\nThird."}


@pytest.fixture
def built(write, tmp_path):
    def built(files):
        for name, content in (TWO | files).items():
            write(f"book/{name}", content)
        return build_book(tmp_path / "book", tmp_path / "site")

    return built


@pytest.mark.parametrize(
    ("paper", "size"),
    [("6x9in", (432, 648)), ("170 × 240 MM", (482, 680)), ("11in x 21,5cm", (792, 609))],
)
def test_any_paper(printed, paper, size):
    box = printed("# One\n\nText.", paper).reader.pages[0].mediabox
    assert (round(box.width), round(box.height)) == size


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('paper = "6x9"', "with its unit"),
        ('paper = "6x900in"', "from 3in to 48in"),
        ('printer = "kpd"', "`kdp`"),
        ("spine = 0.3", '"0.5in"'),
        ('accent = "green"', "in hex"),
        ('margins = { left = "1in" }', "the sides are inside"),
        ("margins = 1", "with its unit"),
        ("font_size = nan", "from 7pt to 24pt"),
        ('recto = "yes"', "`true` or `false`"),
        ("columns = 0", "1, 2 or 3"),
        ("only = 3", "ids of headings"),
        ('blurp = "x"', "did you mean `blurb`"),
        ('author = "x"', "above `[print]`"),
        ('back = "none.png"', "none.png"),
    ],
)
def test_a_bad_key_says_what_to_change_at_its_line(write, line, words):
    write("book/book.toml", f'paper = "a5"\n[print]\n{line}')
    [fault] = check_book(write("book/a.md", "# One").parent).diagnostics
    assert (fault.severity, fault.span.line) == ("error", 3)
    assert words in " ".join([fault.message, *fault.hints])


@pytest.mark.parametrize(
    ("line", "words"),
    [('margins = "4in"', "smaller `margins`"), ('text_font = "X"', "Source Sans")],
)
def test_what_only_a_build_finds_is_at_its_line_too(built, line, words):
    report = built({"book.toml": f"[print]\n{line}"})
    [fault] = report.diagnostics
    assert (report.written, fault.span.line, words in " ".join(fault.hints)) == (False, 2, True)


def test_the_front_runs_in_order_and_blank_pages_are_blank(printed):
    toml = 'title = "Bones"\nlicence = "Free"\n[print]\nrecto = true\ndedication = "For you"'
    pages = printed(TWO | {"book.toml": toml}).pages.values()
    starts = [
        "Bones",
        "Bones Free",
        "For you",
        "",
        "Contents O",
        "",
        "One First.",
        "",
        "Two Second",
    ]
    assert [text[:10] for text in pages] == starts


def test_the_title_page_has_a_tile_only_if_asked(printed):
    for toml, has_tile in ("", False), ("[print]\nornament = true", True):
        content = printed(TWO | {"book.toml": toml}).reader.pages[0].get_contents()
        assert (b"c" in (operator for _, operator in content.operations)) == has_tile


def test_margins_and_type_size(printed):
    toml = '[print]\nmargins = { inside = "2in", outside = "10mm" }\nfont_size = "14pt"'
    pdf = printed(TWO | {"book.toml": toml})
    left, _, right, _ = pdf.inks[2].getbbox()
    assert (left, 612 - right) == pytest.approx((144, 28.3), abs=1.5)
    assert b" 14 Tf" in pdf.reader.pages[2].get_contents().get_data()


@pytest.mark.parametrize(("language", "said"), [("en", "“it’s *6’s*”"), ("de", "„it’s *6’s*“")])
def test_quotes_are_curled_but_not_in_code(printed, language, said):
    toml = f'language = "{language}"'
    pdf = printed({"book.toml": toml, "a.md": '# One\n\nSay "it\'s *6\'s*" and `"a\'"`.'})
    assert said.replace("*", "") in pdf.text
    assert '"a\'"' in pdf.text


def test_typography_hyphenates(printed):
    text = "# One\n\n" + "Responsibility notwithstanding, international tournaments continue. " * 20
    for toml, is_broken in ("", False), ("[print]\ntypography = true", True):
        lines = printed({"book.toml": toml, "a.md": text}, "pocket").lines(2)
        assert any(line.rstrip().endswith(("-", "\xad")) for line in lines) == is_broken


@pytest.mark.parametrize("name", ["squares", "fonts/s.ttf"])
def test_fonts_and_accent_reach_the_pdf_and_the_site(built, font, tmp_path, name):
    toml = f'title = "B"\nfonts = ["fonts"]\n[print]\ntext_font = "{name}"\naccent = "#F00"'
    data = font("First.")
    assert built({"book.toml": toml, "fonts/s.ttf": data}).written
    site = tmp_path / "site"
    assert b"Squares" in (site / "b.pdf").read_bytes()
    assert b"1 0 0 scn" in PdfReader(site / "b.pdf").pages[-1].get_contents().get_data()
    css = (site / "design.css").read_text("utf-8")
    assert (site / re.search(r"url\((.*?)\)", css)[1]).read_bytes() == data
    assert "--text-font: text_font" in css
    assert "--accent: var(--on-light, #ff0000)" in css
    assert 'href="design.css"' in (site / "index.html").read_text("utf-8")


def test_every_hook_in_the_manual_works(built, tmp_path):
    theme = """#import "words.typ": word
#let style(body) = { show "First": word; body }
#let title-page(book) = title[Behold #book.title]
#let chapter-title(body) = [Chapter #body]
#let section-title(body, depth) = [Depth #depth #body]
#let running-head(words) = [Head #words]
#let page-number(number) = [Leaf #number]
#let front-cover(book) = []
"""
    manual = (DOCS / "reference/page-layout.md").read_text("utf-8")
    assert sorted(re.findall(r"\| `([\w-]+\(.*\))`", manual)) == sorted(
        re.findall(r"#let (.*?\)) =", theme)
    )
    files = {"_theme/book.typ": theme, "_theme/words.typ": '#let word = "Styled"'}
    report = built(files | {"book.toml": 'title = "B"', "c.md": "# C\n\nx\n\n\\newpage\n\ny"})
    assert report.diagnostics == ()
    text = " ".join(page.extract_text() for page in PdfReader(tmp_path / "site/b.pdf").pages)
    for words in "Styled", "Behold B", "Chapter One", "Depth 2 Deep", "Head B", "Leaf 3":
        assert words in text
    assert not [*(tmp_path / "site").glob("*.typ")]


def test_the_manuals_design_works(built):
    manual = "".join(
        (DOCS / page).read_text("utf-8") for page in ("pdf.md", "reference/page-layout.md")
    )
    toml, theme = (re.search(rf"(?s)```{kind}\n(.*?)```", manual)[1] for kind in ("toml", "typst"))
    report = built({"book.toml": toml, "_theme/book.typ": theme})
    assert (report.written, report.diagnostics) == (True, ())


def test_a_fault_in_a_theme_has_its_line(built):
    [fault] = built({"_theme/book.typ": "\n#let page-number(n) = nothing"}).diagnostics
    assert (fault.code, fault.span.file[-8:], fault.span.line) == ("bad-template", "book.typ", 2)
