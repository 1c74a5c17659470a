"""What settings and fence words do to pictures, in the Edition that every output uses."""

import pytest

from donimoes_docs import build_book, check_book
from donimoes_docs.book.nodes import CodeBlock, every
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.page_parts import Figure
from donimoes_docs.publish.pdf import missing_glyphs

LETTERED = '```domino\n1|2\n---\nlabel:(0,0)"骨"\n```', "```tiles\n\n\n骨: 6|2\n```"
DOMINOSA = """\
# Book

    1|2

## Dominosa

    0 1

    1 1

### Problem 1

    0 0 1

    1 1 0

```solution
0|0 1
    -
1|1 0
```
"""


@pytest.fixture
def edition(write):
    def edition(text, toml=""):
        write("book/book.toml", toml)
        return Edition(check_book(write("book/a.md", text).parent))

    return edition


def panels(edition):
    figures = every(Figure, [piece for page in edition.pages for piece in page.pieces])
    return [panel for figure in figures for panel in figure.panels]


@pytest.mark.parametrize("setting", [True, False])
def test_numerals_are_for_dominosas_boards_and_answers_alone(edition, setting):
    shown = panels(edition(DOMINOSA, f"numerals = {setting}".lower()))
    assert ["digits" in panel.picture.alt for panel in shown] == [False, *[setting] * 3]


def test_numerals_take_only_true_or_false(write):
    write("book.toml", 'numerals = "no"')
    assert [d.code for d in check_book(write("a.md", "# A").parent).diagnostics] == ["bad-setting"]


def test_an_example_and_loose_tiles_take_a_scale(edition):
    text = "```odds scale=2\npool: d6\n```\n\n```tiles scale=50% numerals\n62\n```"
    assert [panel.scale for panel in panels(edition(text))] == [2, 2, 0.5]


def test_tiles_with_a_typo_are_an_error_and_what_is_not_ours_stays_code(write):
    report = check_book(write("a.md", "```tiles x=1\ngrass\n```\n\n> ```tiles\n> 62 4|o\n> ```"))
    assert [(d.code, *d.span[1:3]) for d in report.diagnostics] == [("bad-tile", 6, 6)]
    assert [block.text for block in every(CodeBlock, report.book.blocks)] == ["grass"]


@pytest.mark.parametrize("text", LETTERED)
def test_a_books_own_font_letters_its_pictures(edition, write, font, text):
    write("book/f.ttf", font("骨"))
    without, own = edition(text), edition(text, 'fonts = ["f.ttf"]')
    assert [(d.code, d.span.line) for d in missing_glyphs(without.book)] == [("missing-glyph", 4)]
    assert missing_glyphs(own.book) == []
    assert own.svg(panels(own)[0].picture) != without.svg(panels(without)[0].picture)


def test_a_site_with_no_pdf_reports_only_the_letters_of_its_pictures(write, tmp_path):
    report = build_book(write("a.md", f"{LETTERED[0]}\n\n牌"), tmp_path / "out", pdf=False)
    assert [(d.code, d.span.line) for d in report.diagnostics] == [("missing-glyph", 4)]
