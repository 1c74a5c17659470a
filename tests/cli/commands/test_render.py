import pytest
from PIL import Image

from donimoes_docs.publish.pictures import png
from donimoes_docs.publish.pictures.svg import render_svg

TEXT = "4|K 6\n    -\n    0\n---\nK2\n"


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.replace("\n", " \r").encode(),
        TEXT.replace("    -", "\t–").replace(" ", "\u00a0").encode(),
        TEXT.rstrip().encode(),
    ],
)
def test_a_diagram_however_it_was_saved(donimoes, write, tmp_path, saved):
    for file, given in (write("in.txt", saved), None), ("-", saved):
        out = tmp_path / "out.svg"
        assert donimoes("render", file, "-o", out, input=given).exit_code == 0
        assert out.read_bytes() == render_svg(TEXT).encode()
        out.unlink()


def test_a_png_with_a_style_and_a_scale(donimoes, tmp_path):
    out = tmp_path / "out.PNG"
    result = donimoes("render", "-", "-o", out, "--style", "joyful", "--scale", 2, input=TEXT)
    assert (result.exit_code, result.output) == (0, "")
    assert out.read_bytes() == png.render_png(TEXT, style="joyful", scale=2)


def test_a_png_that_is_drawn_smaller_says_so(donimoes, tmp_path, monkeypatch):
    monkeypatch.setattr(png, "MOST_PIXELS", 2000)
    result = donimoes("render", "-", "-o", tmp_path / "out.png", input="1|2")
    assert "102 × 54 pixels is too large for a PNG, so it has 61 × 32" in result.stderr
    with Image.open(tmp_path / "out.png") as image:
        assert image.size == (61, 32)


def test_a_fault_is_shown_at_its_place_and_the_old_picture_stays(donimoes, write):
    out = write("out.svg", "old")
    result = donimoes("render", write("in.txt", "1|2\n\n3-4"), "-o", out)
    assert result.exit_code == 1
    assert "in.txt:3:2: error[wrong-joint]" in result.stderr
    assert out.read_text() == "old"


def test_an_output_that_cannot_be_written(donimoes, write):
    result = donimoes("render", "-", "-o", write("file", "") / "out.svg", input=TEXT)
    assert result.exit_code == 1
    assert "error[bad-output]" in result.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ["-"],
        ["missing.txt", "-o", "out.svg"],
        ["-", "-o", "out.jpg"],
        ["-", "-o", "out.svg", "--style", "plaid"],
        *(["-", "-o", "out.svg", "--scale", scale] for scale in ("0", "nan", "inf", "101")),
    ],
)
def test_wrong_usage(donimoes, tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    assert donimoes("render", *arguments, input=TEXT).exit_code == 2
    assert list(tmp_path.iterdir()) == []


def test_a_labels_letter_that_no_font_has_is_reported(donimoes, tmp_path):
    out = tmp_path / "out.svg"
    result = donimoes("render", "-", "-o", out, input='1|2\n---\nlabel:(0,0)"Ж骨"'.encode())
    assert (result.exit_code, out.exists()) == (0, True)
    assert "warning[missing-glyph]: no font has `骨`," in result.output
