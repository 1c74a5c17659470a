"""Our SVG stays portable: CairoSVG draws it as Typst draws our PNG."""

from io import BytesIO

import cairosvg
import pytest
from PIL import Image, ImageChops, ImageFilter

from donimoes_docs.diagram.drawing.picture import STYLES
from donimoes_docs.publish.pictures.png import svg_to_png
from donimoes_docs.publish.pictures.svg import render_svg

TILES = "1|2 3|4\n\n5|6 0|6\n"
DIAGRAMS = {
    "tiles": "1|2 5 3\n    -\n?|? 6",
    "solid": "#|# 1",
    "high numbers": "T|E\n---\npips:T10 E18",
    "queue": TILES + "===\n1 2\n- -\n3 4",
    "regions": "A A ?\n\nB B C\n---\nregions:A=, B9, C<2",
    "signs": "1S2 3>4 5+6\n~\n1 0*0",
    **{
        extra: f"{TILES}---\n{extra}"
        for extra in (
            "(0,1)K, (1,0)b, (2,0)w",
            "dice:(1,0)5",
            "arrows:(0,0)R2U1",
            "shade:(0,0), (1,0)",
            "ring:(0,0), (1,0)",
            'label:(0,0)"open Ж"',
            "show:numerals",
            "show:paths",
            "show:peak",
            "show:coordinates",
        )
    },
}
MOST_DIFFERENCE = 8  # of 255


def difference(svg, other):
    theirs = cairosvg.svg2png(other.encode(), background_color="white")
    images = (Image.open(BytesIO(each)).convert("RGB") for each in (svg_to_png(svg), theirs))
    # An edge may lie half a pixel apart, so only what is 3 pixels thick counts, as every line is.
    thick = ImageChops.difference(*images).convert("L").filter(ImageFilter.MinFilter(3))
    return thick.getextrema()[1]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("diagram", DIAGRAMS.values(), ids=list(DIAGRAMS))
def test_cairosvg_draws_what_we_do(diagram, style):
    svg = render_svg(diagram, style=style, scale=3)
    assert difference(svg, svg) <= MOST_DIFFERENCE


@pytest.mark.parametrize("other", ["1|3", "1+2", "1|2\n---\nshade:(0,0)"])
def test_one_pip_or_a_shade_would_show(other):
    assert difference(render_svg("1|2", scale=3), render_svg(other, scale=3)) > MOST_DIFFERENCE
