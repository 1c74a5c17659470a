"""Our pictures, drawn for a press."""

import re
from io import BytesIO

import pytest
from fontTools.misc.arrayTools import sectRect
from PIL import Image, ImageChops, ImageFilter

from donimoes_docs import parse_diagram
from donimoes_docs.diagram.drawing.diagrams import diagram_picture
from donimoes_docs.diagram.drawing.picture import STYLES, Picture
from donimoes_docs.publish.pictures.png import svg_to_png
from donimoes_docs.publish.pictures.print_canvas import PrintCanvas, _area, _bounds
from donimoes_docs.publish.pictures.print_profile import PrintProfile

BLACK = PrintProfile("grey", least_line=0.75, least_type=7)
SHADED = "1|2 3|4\n\n5|6 4|4\n---\nshade: (0,0), (1,0)\nshow: paths"


def drawn(picture, cell=20, profile=BLACK, style="classic"):
    canvas = PrintCanvas(picture.width, picture.height, style, profile=profile, cell=cell)
    picture.paint(canvas)
    return canvas


def growths(canvas):
    return [*map(float, re.findall(r"matrix\((\S+)", canvas.markup))]


def lettered(canvas):
    with canvas.group(1, 0, scale=0.5):
        canvas.text(1, 1, "A", size=0.6)
    canvas.text(1, 0.5, "B", size=0.5)


def veiled(canvas):
    canvas.tile(0, 0, 1, 2, dim=True)
    with canvas.group(2, 0.2, scale=0.8, turn=30):
        canvas.tile(0, 0, 6, 5)
        canvas.circle(1, 0.5, 0.6, fill="red", opacity=0.4)
    canvas.rect(1.5, 0.5, 1.5, 1, fill="blue", opacity=0.3)
    canvas.die(2, 1, 3)


@pytest.mark.parametrize(
    ("cell", "scales", "least"), [(30, [0.5], 7), (20, [7 / 12], 7), (10, [0.75, 1.4], 4.5)]
)
def test_lettering_grows_to_seven_points(cell, scales, least):
    canvas = drawn(Picture(4, 1, "", lettered), cell)
    assert growths(canvas) == pytest.approx(scales, abs=0.001)
    assert canvas.smallest_type == pytest.approx(least)


def test_a_regions_badge_grows_with_its_number():
    badge, number = growths(drawn(diagram_picture(parse_diagram("3|4\n---\nregions: A7(0,0)")), 16))
    assert badge == number > 1


def test_a_line_or_a_thin_box_is_as_wide_as_the_press_needs():
    def paint(canvas):
        canvas.line([(0, 0), (1, 0)], line_width=0.2)
        canvas.rect(0, 0, 1, 0.001, fill="ink")
        with canvas.group(scale=0.5):
            canvas.line([(0, 0), (1, 0)], line_width=0.01)

    widths = re.findall(r'stroke-width="(.*?)"', drawn(Picture(1, 1, "", paint), 10).markup)
    assert [*map(float, widths)] == pytest.approx([20, 7.5, 15], rel=0.003)


@pytest.mark.parametrize(
    "picture", [Picture(4, 2, "", veiled), diagram_picture(parse_diagram(SHADED))]
)
def test_a_picture_looks_the_same_with_no_transparency(picture):
    flat = drawn(picture, profile=PrintProfile("rgb")).svg("", scale=3)
    clear = picture.svg(scale=3)
    assert ("opacity" in clear, "opacity" in flat) == (True, False)
    images = (Image.open(BytesIO(svg_to_png(each))).convert("RGB") for each in (flat, clear))
    # Only the edges of shapes may differ.
    gap = ImageChops.difference(*images).convert("L").filter(ImageFilter.MinFilter(3))
    assert gap.getextrema()[1] < 4


@pytest.mark.parametrize("style", STYLES)
def test_in_black_ink_every_colour_is_a_grey(style):
    markup = drawn(Picture(4, 2, "", veiled), style=style).markup
    colours = re.findall(r'="#(\w+)"', markup)
    assert colours
    assert [each for each in colours if each != each[:2] * 3] == []


def test_rings_that_only_colour_told_apart_differ_in_grey():
    def ring(colour):
        picture = Picture(2, 1, "", lambda canvas: canvas.tile(0, 0, 1, 2, highlight=colour))
        last = drawn(picture).markup.rpartition("<path")[2]
        return int(re.search(r'stroke="#(..)', last)[1], 16), re.findall('array="(.*?)"', last)

    for colours in ["good", "bad", "accent"], [f"seat-{n}" for n in range(1, 7)]:
        rings = [*map(ring, colours)]
        for index, (grey, dashes) in enumerate(rings):
            assert all(abs(grey - g) > 45 or dashes != d for g, d in rings[:index])


def test_in_black_ink_all_regions_have_one_black_outline():
    markup = drawn(diagram_picture(parse_diagram("A B C D\n---\nregions: A1,B2,C3,D4"))).markup
    assert re.findall(r'stroke="(#\w+)" stroke-width="5.5"', markup) == ["#000000"]


def test_a_regions_badge_clears_the_pips_however_much_it_grows():
    diagram = parse_diagram("6\n-\n6\n---\nregions: A12(0,0)")
    *_, pips, tab, _ = drawn(diagram_picture(diagram), cell=10)._paths
    assert len(pips.shapes) == 2
    assert not any(sectRect(_bounds(half, pips), _area(tab))[0] for half in pips.shapes)
