import re

import pytest

from donimoes_docs.diagram.drawing.diagrams import diagram_picture
from donimoes_docs.diagram.drawing.palette import COLOURS
from donimoes_docs.diagram.drawing.picture import STYLES
from donimoes_docs.diagram.drawing.pieces import Look
from donimoes_docs.diagram.drawing.styles import style_named
from donimoes_docs.diagram.drawing.svg_elements import dark_rules, look_markup
from donimoes_docs.diagram.text.parsing import parse_diagram

TINTS = [name for name in COLOURS if name.startswith("pale-")]
HUES = [name.removeprefix("pale-") for name in TINTS]
SEATS = [f"seat-{number}" for number in range(1, 7)]


def luminance(colour):
    digits = colour[1:] if len(colour) == 7 else "".join(2 * digit for digit in colour[1:])
    levels = [level / 255 for level in bytes.fromhex(digits)]
    linear = [v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("page", ["light", "dark"])
def test_contrast(style, page):
    """WCAG asks 4.5 to 1 of text and 3 to 1 of graphics. Neither depends on hue."""
    colours = style_named(style).colours

    def contrast(*names):
        low, high = sorted(luminance(getattr(colours[name], page)) for name in names)
        return (high + 0.05) / (low + 0.05)

    text = [("pip", "tile"), ("ink", "cell"), ("black", "white")]
    text += [("ink", tint) for tint in TINTS]
    text += [("paper", c) for c in (*HUES, *SEATS, "marker", "die", "accent", "good", "bad")]
    graphics = [("edge", "paper"), ("solid", "paper"), ("arrow", "paper"), ("arrow", "tile")]
    graphics += zip(HUES, TINTS, strict=True)
    assert [pair for pair in text if contrast(*pair) < 4.5] == []
    assert [pair for pair in graphics if contrast(*pair) < 3] == []


@pytest.mark.parametrize("style", STYLES)
def test_no_two_colours_share_a_light_value(style):
    lights = [colour.light for colour in style_named(style).colours.values()]
    assert len(set(lights)) == len(lights)


def test_only_a_picture_that_follows_dark_mode_has_a_style_sheet():
    picture = diagram_picture(parse_diagram("1|2"))
    assert "<style>" not in picture.svg()
    sheet = re.search("<style>(.*)</style>", picture.svg(follow_dark_mode=True))[1]
    assert sheet.startswith("@media (prefers-color-scheme:dark)")
    assert '[fill="#fdfaf1"]{fill:#2e323b}' in sheet


def test_a_page_can_scope_the_dark_rules_of_its_own_pieces():
    rules = dark_rules(look_markup(Look("die", (1,))), scope=".night")
    assert rules.count(".night [") == rules.count("{") == 2
