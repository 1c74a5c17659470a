import io
import sys

import pytest
from PIL import Image, ImageChops

from donimoes_docs.diagram.picture import STYLES
from donimoes_docs.publish import png
from donimoes_docs.publish.svg import render_svg

LETTERED = "K|Q T>8\n---\nK6Q15\npips:T18\narrows:(3,0)L2"


def opened(data):
    image = Image.open(io.BytesIO(data))
    assert image.format == "PNG"
    return image.convert("RGBA")


@pytest.fixture
def without_cairo(monkeypatch):
    monkeypatch.setitem(sys.modules, "cairosvg", None)
    png._rasteriser.cache_clear()
    yield
    png._rasteriser.cache_clear()


def test_a_png_has_the_size_of_its_svg_and_a_white_ground():
    image = opened(png.render_png("1|2", scale=2))
    assert image.size == png.svg_size(render_svg("1|2", scale=2)) == (204, 108)
    assert image.getpixel((0, 0)) == (255, 255, 255, 255)


def test_typst_draws_where_cairo_is_missing(without_cairo):
    data = png.render_png("1|2")
    image = opened(data)
    assert image.size == (102, 54)
    assert image.getpixel((0, 0)) == (255, 255, 255, 255)
    assert image.getpixel((27, 27))[0] < 60
    assert data == png.render_png("1|2")


@pytest.mark.parametrize("style", STYLES)
def test_cairo_and_typst_draw_the_same_picture(style):
    if png._rasteriser() is not png._with_cairo:
        pytest.skip("the Cairo library is not installed")
    svg = render_svg(LETTERED, style=style, scale=2)
    one, other = (
        opened(draw(svg, *png.png_size(svg))) for draw in (png._with_cairo, png._with_typst)
    )
    assert ImageChops.difference(one, other).convert("L").getextrema()[1] < 90


@pytest.mark.parametrize("size", [(10_000, 10_000), (100_000, 50)])
def test_a_huge_picture_is_drawn_smaller_in_proportion(size):
    width, height = png.png_size('<svg width="{}" height="{}">'.format(*size))
    assert width * height <= png.MOST_PIXELS
    assert 4000 < width <= 16_384
    assert width / height == pytest.approx(size[0] / size[1], rel=0.05)


@pytest.fixture
def many(monkeypatch):
    """Enough pictures for two processes."""
    monkeypatch.setattr(png, "_SMALLEST_SHARE", 2)
    monkeypatch.setattr(png, "cores", lambda: 2)
    return [render_svg(f"{number}|0") for number in range(5)]


def test_a_child_draws_its_share_and_the_order_is_kept(many, monkeypatch):
    expected, here = [png.svg_to_png(svg) for svg in many], []
    monkeypatch.setattr(
        png, "svg_to_png", lambda svg: here.append(svg) or expected[many.index(svg)]
    )
    assert png.svgs_to_pngs(many) == expected
    assert here == many[::2]


def test_nothing_is_lost_if_a_child_fails(many, monkeypatch):
    monkeypatch.setattr("donimoes_docs.engine.workers.__name__", "no_such_module")
    assert png.svgs_to_pngs(many) == [png.svg_to_png(svg) for svg in many]
