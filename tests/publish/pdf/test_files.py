"""Images and fonts of the author's, and characters that no font has."""

import subprocess
import sys
import tempfile

import pytest

from donimoes_docs.book.reading import read_book
from donimoes_docs.diagnostics import FileError
from donimoes_docs.publish.fonts import shipped_characters
from donimoes_docs.publish.pdf import missing_glyphs
from donimoes_docs.publish.pdf.glyph_warnings import UNUSUAL

SVG = '<svg xmlns="http://www.w3.org/2000/svg" {}><rect width="9" height="9"/></svg>'


@pytest.fixture
def warnings(write):
    def warnings(text, toml="", **files):
        for name, data in files.items():
            write(f"book/fonts/{name}.ttf", data)
        write("book/book.toml", toml)
        return missing_glyphs(read_book(write("book/a.md", text).parent))

    return warnings


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP"])
def test_an_image_is_known_by_its_bytes(printed, picture, kind):
    pdf = printed({"a.md": '# R\n\n![Our table](photo.png "At home")', "photo.png": picture(kind)})
    assert [image.image.size for image in pdf.reader.pages[1].images] == [(60, 40)]
    assert pdf.tags("Figure")[0]["/Alt"] == "Our table"
    assert "At home" in pdf.text


def test_an_svg_keeps_its_shape(printed):
    pdf = printed({"a.md": "# R\n\n![Map](m.svg)", "m.svg": SVG.format('viewBox="0 0 90 30"')})
    [(*_, width, height)] = pdf.figures
    assert width == pytest.approx(3 * height, abs=0.1)


def test_an_image_that_typst_refuses_is_our_error_at_its_line(printed):
    with pytest.raises(FileError) as raised:
        printed({"a.md": "# R\n\n![Map](m.svg)", "m.svg": SVG.format('width="0" height="0"')})
    fault = raised.value.diagnostic
    assert (fault.code, fault.span.file[-4:], fault.span.line) == ("bad-image", "a.md", 3)


def test_a_temporary_folder_that_cannot_be_made_is_our_error(printed, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    with pytest.raises(FileError, match=r"bad-output.*temporary folder"):
        printed("# R\n\nText.")


def test_a_missing_character_is_named_at_its_place(warnings):
    [warning] = warnings("# R\n\nThe word is 骨牌 🎲.\n")
    assert (warning.code, warning.span.file[-4:]) == ("missing-glyph", "a.md")
    assert warning.span[1:3] == (3, 13)
    assert all(each in warning.message for each in ("骨", "牌", "🎲", "U+1F3B2"))


@pytest.mark.parametrize(
    "text",
    [
        "## 骨",
        "&#x9AA8;",
        "`骨`",
        "- > *骨*",
        "| 骨 |\n|-|",
        "[^n]: 骨\n\nText.[^n]",
        '```domino caption="骨"\n1|2\n```',
        "a\x07b",
    ],
)
def test_every_printed_place_is_looked_at(warnings, text):
    assert [each.span.line for each in warnings(f"# R\n\n{text}\n")] == [3]


def test_the_settings_are_looked_at(warnings):
    [warning] = warnings("# R\n", 'title = "x"\nauthor = "骨"')
    assert (warning.span.file[-9:], warning.span.line) == ("book.toml", 2)


def test_a_name_that_no_line_holds_is_still_reported(write):
    [warning] = missing_glyphs(read_book(write("骨.md", "Text.")))
    assert "骨" in warning.message


@pytest.mark.parametrize(
    "text", ["<!-- 骨 -->", "[a](https://example.org/骨)", "Ελληνικά Ходы ♠ ⚀", "♥\ufe0f a\u200db"]
)
def test_what_prints_well_or_not_at_all_is_no_fault(warnings, text):
    assert warnings(f"# R\n\n{text}\n") == []


def test_the_fonts_have_every_usual_character():
    usual = {code for code in range(32, 0x3000) if not UNUSUAL.match(chr(code))}
    assert usual <= shipped_characters()


def test_plain_text_opens_no_font(write):
    script = (
        "import sys, pathlib, donimoes_docs.book.reading as r, donimoes_docs.publish.pdf as p;"
        "p.missing_glyphs(r.read_book(pathlib.Path(sys.argv[1])));"
        "print(sorted({'fontTools', 'typst'} & set(sys.modules)))"
    )
    path = write("a.md", "# Café\n\n“Six–six” × 2…")
    assert subprocess.check_output([sys.executable, "-c", script, path]).strip() == b"[]"


@pytest.mark.parametrize("setting", ["fonts/squares.ttf", "fonts"])
def test_an_added_font_prints_what_ours_lack(warnings, printed, font, setting):
    [warning] = warnings("# R\n\n骨 *骨* `骨`\n\n牌", f'fonts = ["{setting}"]', squares=font("骨"))
    assert warning.span.line == 5
    pdf = printed({})
    assert "骨 骨 骨" in pdf.text
    assert b"Squares" in pdf.data


@pytest.mark.parametrize("name", ["fonts/none.ttf", "fonts/words.ttf", "fonts/cut.ttf", "fonts"])
def test_an_unusable_font_is_an_error_in_the_settings(warnings, printed, font, name):
    toml = f'title = "x"\nfonts = ["{name}"]'
    [error] = warnings("# R\n\nText.", toml, words="words", cut=font("骨")[:-40])
    assert (error.code, error.span.line) == ("bad-font", 2)
    with pytest.raises(FileError) as raised:
        printed({})
    assert raised.value.diagnostic == error
