import io

import pytest
from PIL import Image, ImageChops

from donimoes_docs.diagram.drawing.picture import STYLES
from donimoes_docs.publish.pictures import png
from donimoes_docs.publish.pictures.svg import render_svg
from donimoes_docs.publish.pictures.svg_pages import svg_size

LETTERED = "K|Q T>8\n---\nK6Q15\npips:T18\narrows:(3,0)L2"


def opened(data):
    image = Image.open(io.BytesIO(data))
    assert image.format == "PNG"
    return image.convert("RGBA")


def test_a_png_has_the_size_of_its_svg_and_a_white_ground():
    image = opened(png.render_png("1|2", scale=2))
    assert image.size == svg_size(render_svg("1|2", scale=2)) == (204, 108)
    assert image.getpixel((0, 0)) == (255, 255, 255, 255)


def test_a_pip_is_where_it_belongs_and_the_bytes_repeat():
    data = png.render_png("1|2")
    image = opened(data)
    assert image.size == (102, 54)
    assert image.getpixel((0, 0)) == (255, 255, 255, 255)
    assert image.getpixel((27, 27))[0] < 60
    assert data == png.render_png("1|2")


@pytest.mark.slow
@pytest.mark.parametrize("style", STYLES)
def test_a_browser_draws_the_same_picture(style, visit, write):
    svg = render_svg(LETTERED, style=style, scale=2)
    page = visit(write("board.svg", svg).as_uri())
    seen = opened(page.locator("svg").screenshot())
    assert (
        ImageChops.difference(seen, opened(png.svg_to_png(svg))).convert("L").getextrema()[1] < 90
    )


@pytest.mark.parametrize("size", [(10_000, 10_000), (100_000, 50)])
def test_a_huge_picture_is_drawn_smaller_in_proportion(size):
    width, height = png.png_size('<svg width="{}" height="{}">'.format(*size))
    assert width * height <= png.MOST_PIXELS
    assert 4000 < width <= 16_384
    assert width / height == pytest.approx(size[0] / size[1], rel=0.05)


def test_pictures_drawn_together_are_those_drawn_alone(monkeypatch):
    monkeypatch.setattr(png, "_BATCH_PIXELS", 20_000)
    svgs = {f"{n}.png": render_svg(f"{n}|2", scale=n) for n in (1, 2, 3)} | {"a.svg": "<svg/>"}
    alone = {name: png.svg_to_png(svg) for name, svg in svgs.items() if name != "a.svg"}
    assert png.picture_files(svgs) == alone | {"a.svg": b"<svg/>"}
