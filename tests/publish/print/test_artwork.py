"""Our pictures and the author's images, on a press."""

import re
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageCms, ImageFilter

from tests.slow_cases import slow

KDP = "--printer", "kdp", "--paper", "6x9in"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100">{}</svg>'
# These two look equally light.
RED, GREEN = "#e03030", "#209020"


def with_image(name, data):
    return {"a.md": f"# Bones\n\nText.\n\n![A key]({name})", name: data}


@pytest.mark.slow
def test_flattening_leaves_a_page_looking_the_same(run, donimoes, tmp_path, proof):
    board = "```domino scale=3\n1|2 3|4\n\n5|6 4|4\n---\nshade: (0,0), (1,0)\nshow: paths\n```"
    margins = '[print]\nmargins = "1in"'
    flat = run({"a.md": board, "book.toml": margins}, *KDP, "--ink", "colour", pages=24).interior
    donimoes("build", tmp_path / "book", "-o", tmp_path / "site", "--paper", "6x9in")
    [path] = (tmp_path / "site").glob("*.pdf")
    assert b"/ca" in path.read_bytes()
    inside = 72, 72, 360, 400
    gap = ImageChops.difference(flat.pixels(4).crop(inside), proof(path).pixels(3).crop(inside))
    # Only the edges of shapes may differ.
    assert gap.convert("L").filter(ImageFilter.MinFilter(3)).getextrema()[1] < 6


@pytest.mark.parametrize("kind", ["PNG", *slow("JPEG", "WEBP", "GIF")])
def test_colours_of_one_lightness_become_different_greys(run, png, kind):
    made = run(with_image("k.png", png(RED, GREEN, kind=kind)), *KDP, pages=24)
    [image] = made.interior.images
    assert image.mode == "L"
    assert abs(image.getpixel((100, 9)) - image.getpixel((1400, 9))) > 28
    assert "warning" not in made.output.replace("0 warnings", "")


def test_colours_that_no_greys_keep_apart_are_reported(run, png):
    corners = [f"#{r}{g}{b}" for r in "0f" for g in "0f" for b in "0f"]
    many = png(*corners, "#888", "#808", "#080", "#f88")
    assert "a.md:5:1: warning[lost-colour]" in run(with_image("k.png", many), *KDP, pages=24).output


@pytest.mark.slow
def test_a_clear_image_lies_on_white(run, png):
    made = run(with_image("k.png", png("#0000", "#00000080")), *KDP, pages=24)
    [image] = made.interior.images
    assert (image.mode, image.getpixel((0, 0)), image.getpixel((1499, 0))) == ("L", 255, 127)


@pytest.mark.slow
def test_what_is_behind_a_clear_image_shows_through_it(run, png):
    files = {"a.md": "# Bones\n\n> [!TIP]\n> ![A key](k.png)", "k.png": png("#0000", "black")}
    page = run(files, *KDP, pages=24).interior.pixels(4).convert("L")
    row = [page.getpixel((x, 170)) for x in range(100, 350)]
    assert (0 in row, 255 in row) == (True, False)


def test_a_coarse_image_gives_its_line_and_ppi(run, png):
    files = with_image("k.png", png("grey", size=(300, 100), ppi=150))
    assert "a.md:5:1: warning[coarse-image]: `k.png` prints at 150 ppi" in (
        run(files, *KDP, pages=24).output
    )
    assert "Nothing was written." in run(files, *KDP, "--strict").output


@pytest.mark.slow
def test_lulu_gets_no_more_than_600_ppi(run, png):
    files = with_image("k.png", png("grey", size=(2400, 1200), ppi=1200))
    [image] = run(files, "--printer", "lulu", pages=30).interior.images
    assert image.size == pytest.approx((1200, 600), abs=1)


def test_a_plain_svg_stays_a_drawing_and_is_checked(run):
    shapes = '<path d="M0 0h99" stroke="navy" stroke-width=".1"/>'
    shapes += '<text y="50" font-size="4" fill="navy">A</text>'
    made = run(with_image("k.svg", SVG.format(shapes)), *KDP, pages=24)
    assert made.interior.images == []
    assert min(made.interior.used["lines"]) >= 0.75
    assert "a.md:5:1: warning[small-type]: text on page 4" in made.output


@pytest.mark.slow
@pytest.mark.parametrize(
    ("left", "right"), [('opacity=".5"', 'fill="#000"'), (f'fill="{RED}"', f'fill="{GREEN}"')]
)
def test_any_other_svg_becomes_a_grey_image(run, left, right):
    halves = (
        f'<rect width="100" height="100" {left}/><rect x="100" width="100" height="100" {right}/>'
    )
    made = run(with_image("k.svg", SVG.format(halves)), *KDP, pages=24)
    [image] = made.interior.images
    assert image.mode == "L"
    assert abs(image.getpixel((100, 100)) - image.getpixel((image.width - 100, 100))) > 28
    assert b"/SMask" not in made.interior.path.read_bytes()


@pytest.mark.slow
def test_an_svg_that_becomes_an_image_keeps_its_words(run):
    words = '<text y="50" font-size="40" opacity=".9">Dealer</text>'
    [image] = run(with_image("k.svg", SVG.format(words)), "--ink", "black").handout.images
    assert image.convert("L").getextrema()[0] < 50


def test_an_image_keeps_the_colours_of_its_own_profile(run):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    # Red and blue change places, and the profile loses its name.
    profile = profile.replace(b"rXYZ", b"xXYZ").replace(b"bXYZ", b"rXYZ").replace(b"xXYZ", b"bXYZ")
    profile = profile.replace("sRGB".encode("utf-16-be"), "sBGR".encode("utf-16-be"))
    profile = profile[:8] + b"\x04\x00" + profile[10:]  # A version that a PDF can hold.
    Image.new("RGB", (9, 9), "red").save(data := BytesIO(), "PNG", icc_profile=profile)
    made = run(with_image("k.png", data.getvalue()), *KDP, "--ink", "colour", pages=24)
    assert made.interior.images[0].getpixel((0, 0)) == pytest.approx((0, 0, 255), abs=2)


def test_lettering_that_stays_small_is_reported_at_its_diagram(run):
    text = "# Bones\n\n```domino scale=0.15\n1|2\n---\nshow: numerals\n```"
    assert re.search(r"a\.md:3:1: warning\[small-type\]", run(text, *KDP, pages=24).output)
