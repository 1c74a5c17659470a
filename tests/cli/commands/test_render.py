import builtins
from itertools import pairwise

import pytest
from PIL import Image, ImageChops, ImageSequence
from pypdf import PdfReader

from donimoes_docs.publish.pictures import gif, png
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
    assert (result.exit_code, result.stdout, result.stderr) == (0, "", f"Wrote {out}\n")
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


BOARD = "2|0\n\n  1 3|4\n  -\n  6"
CHAPTER = f"""\
# Sliders {{puzzle=unmatched}}

```domino {{#fig:first}}
1|2
```

## Words alone

## Problems

### Problem 1

```domino
{BOARD}
```

```solution
20R, 20R, 16U
```

## More

> [!NOTE]
> ```domino scale=2
> 5|5
> ```

```domino
6|6
```
"""
RECORD = """\
```record
game: all-fives
hands: 32 52 60 / 22 64 11

1: 32
2: 22 on 32
```
"""


@pytest.fixture
def render(donimoes, write, tmp_path):
    """Gives the result, and the file's path."""

    def render(text, name, *arguments):
        out = tmp_path / name
        return donimoes("render", write("in.md", text), "-o", out, *arguments), out

    return render


@pytest.mark.parametrize("text", [TEXT, f"```domino\n{TEXT}```\n", f"Words.\n\n~~~\n{TEXT}~~~"])
def test_a_fence_gives_the_same_picture_as_its_diagram(donimoes, render, text):
    _, out = render(text, "out.svg")
    assert out.read_bytes() == render_svg(TEXT).encode()
    out.unlink()
    donimoes("render", "-", "-o", out, input=text)
    assert out.read_bytes() == render_svg(TEXT).encode()


@pytest.mark.parametrize(
    ("only", "diagram", "scale"),
    [
        ("fig:first", "1|2", 1),
        ("#sliders", "1|2", 1),
        ("problem-1", BOARD, 1),
        ("Problems", BOARD, 1),
        ("more", "5|5", 2),
    ],
)
def test_only_picks_a_figure_or_the_first_picture_under_a_heading(render, only, diagram, scale):
    _, out = render(CHAPTER, "out.svg", "--only", only)
    assert out.read_bytes() == render_svg(diagram, scale=scale).encode()


@pytest.mark.parametrize(
    ("text", "name", "only", "said"),
    [
        (CHAPTER, "out.png", [], "4 pictures here. Give --only one of these ids:\n  fig-first\n"),
        (CHAPTER, "out.png", [], "  problem-1\n  more\nThese have no id: "),
        (CHAPTER, "out.png", ["--only", "words-alone"], "`words-alone` leads to no picture"),
        (CHAPTER, "out.png", ["--only", "problme-1"], "did you mean `problem-1`?"),
        (CHAPTER, "out.gif", ["--only", "more"], "leads to no record or solution in moves"),
        ("# Words\n\nAnd no more.\n", "out.svg", [], "there is no picture here"),
        (TEXT, "out.gif", [], "a GIF plays a solution or a record"),
        (TEXT, "out.svg", ["--only", "a"], "this file is one diagram"),
    ],
)
def test_no_picture_is_guessed(render, text, name, only, said):
    result, out = render(text, name, *only)
    assert (result.exit_code, out.exists()) == (2, False)
    assert said in result.stderr


def test_a_folder_is_read_with_its_settings_and_an_id_may_name_its_page(donimoes, write, tmp_path):
    write("book/book.toml", 'style = "joyful"')
    for name, tile in ("a", "1|2"), ("b", "3|4"):
        write(f"book/{name}.md", f"# {name}\n\n## Start\n\n```domino\n{tile}\n```\n")
    command = "render", tmp_path / "book", "-o", (out := tmp_path / "out.svg"), "--only"
    assert "Name one of: a#start, b#start" in donimoes(*command, "start").stderr
    donimoes(*command, "b#start")
    assert out.read_bytes() == render_svg("3|4", style="joyful").encode()


@pytest.mark.parametrize(("name", "only"), [("out.svg", "fig:first"), ("out.gif", "problem-1")])
def test_nothing_is_drawn_from_a_chapter_whose_solution_is_wrong(render, name, only):
    result, out = render(CHAPTER.replace("16U", "16D"), name, "--only", only)
    assert (result.exit_code, out.exists()) == (1, False)
    assert "in.md:22:11: error[illegal-move]" in result.stderr


def test_a_pdf_is_one_vector_page_of_the_pictures_size(render):
    _, out = render("1|2", "out.pdf", "--scale", 2)
    [page] = PdfReader(out, strict=True).pages
    assert [*page.mediabox] == pytest.approx([0, 0, 204 * 0.75, 108 * 0.75])
    assert not page.images


def test_an_eps_is_all_vectors_even_where_a_shade_shows_through(render):
    _, out = render("1|2\n---\nshade:(0,0)", "out.eps")
    header, _, page = out.read_text().partition("%%EndProlog")
    assert header.startswith("%!PS-Adobe-3.0 EPSF") and "CreationDate" not in header
    assert " c " in page and "image" not in page.lower()


def test_without_cairo_the_way_to_install_it_is_given(render, monkeypatch):
    def importing(name, *rest, real=builtins.__import__):
        if name == "cairosvg":
            raise OSError('no library called "cairo-2" was found')
        return real(name, *rest)

    monkeypatch.setattr(builtins, "__import__", importing)
    result, out = render(TEXT, "out.eps")
    assert (result.exit_code, out.exists()) == (1, False)
    assert "apt install libcairo2" in result.stderr


@pytest.mark.parametrize(("text", "count"), [(CHAPTER, 4), (RECORD, 3)])
def test_a_gif_has_the_start_and_a_frame_for_each_move(render, text, count):
    result, out = render(text, "out.gif")
    assert result.exit_code == 0, result.output
    with Image.open(out) as image:
        frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(image)]
    assert (len(frames), len({frame.size for frame in frames})) == (count, 1)
    for before, after in pairwise(frames):
        _, top, _, bottom = ImageChops.difference(before, after).getbbox()
        assert top < after.height - 48 and bottom > after.height - 24  # the board, and the name


@pytest.mark.parametrize(
    ("limit", "said"), [("MOST_FRAMES", "has 4"), ("MOST_PIXELS", "a scale of")]
)
def test_a_gif_past_a_limit_is_refused(render, monkeypatch, limit, said):
    monkeypatch.setattr(gif, limit, 3 if limit == "MOST_FRAMES" else 50_000)
    result, out = render(CHAPTER, "out.gif")
    assert (result.exit_code, out.exists(), said in result.stderr) == (1, False, True)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["pdf", "eps", "gif"])
def test_only_an_empty_file_or_an_unchanged_one_of_ours_is_replaced(render, write, kind):
    def exit_code():
        return render(CHAPTER, f"out.{kind}", "--only", "problem-1")[0].exit_code

    out = write(f"out.{kind}", "")
    assert exit_code() == 0
    ours = out.read_bytes()
    assert (exit_code(), out.read_bytes()) == (0, ours)
    for changed in ours + b" ", ours[:99] + b"~" + ours[100:], b"Mine.":
        out.write_bytes(changed)
        assert (exit_code(), out.read_bytes()) == (1, changed)
