"""Colours by what they mean, each with a value for a light page and for a dark one.

Dark mode finds a shape by its light value, so no two colours of a style may share one.
"""

from collections.abc import Mapping
from typing import NamedTuple


class Colour(NamedTuple):
    light: str
    dark: str


Palette = Mapping[str, Colour]

# `ink` reads on any pale colour, and `paper` on any other hue or seat.
COLOURS: Palette = {
    "paper": Colour("#fff", "#16181d"),
    "ink": Colour("#1f2328", "#e8e6e1"),
    "muted": Colour("#656c76", "#9ea5b0"),
    "faint": Colour("#cdd1d6", "#434954"),
    "accent": Colour("#1f5fa8", "#7db4f5"),
    "good": Colour("#1d7a3e", "#62c985"),
    "bad": Colour("#c4262e", "#ff8580"),
    "black": Colour("#111", "#050505"),
    "white": Colour("#fefefe", "#f4f4f4"),
    "wood": Colour("#e5b061", "#dc9f45"),
    "seat-1": Colour("#1c62b0", "#78b2f6"),
    "seat-2": Colour("#c2510a", "#f7a05e"),
    "seat-3": Colour("#12775c", "#57cba8"),
    "seat-4": Colour("#8a3fa8", "#cf9be8"),
    "seat-5": Colour("#86690a", "#e0c354"),
    "seat-6": Colour("#b52d5f", "#f58fb4"),
    "red": Colour("#c62f35", "#ff8c88"),
    "orange": Colour("#bd5308", "#fba55f"),
    "yellow": Colour("#8f6d00", "#ecd05a"),
    "green": Colour("#2a7d34", "#7ad382"),
    "teal": Colour("#0a7880", "#5ed0d4"),
    "blue": Colour("#2260bd", "#86b8ff"),
    "purple": Colour("#7443b8", "#c4a4f7"),
    "pink": Colour("#bb2f7d", "#f99bcd"),
    "brown": Colour("#7d5230", "#d4ab88"),
    "grey": Colour("#5b636e", "#aeb5bf"),
    "pale-red": Colour("#fcd9d6", "#57292b"),
    "pale-orange": Colour("#fee2c4", "#573619"),
    "pale-yellow": Colour("#fcf0b4", "#4b4217"),
    "pale-green": Colour("#d6efcd", "#244527"),
    "pale-teal": Colour("#c9eeec", "#174447"),
    "pale-blue": Colour("#d5e5fc", "#223a5e"),
    "pale-purple": Colour("#e7dbf9", "#3f305c"),
    "pale-pink": Colour("#fbdaec", "#552843"),
    "pale-brown": Colour("#eadbc9", "#44362a"),
    "pale-grey": Colour("#eceef1", "#2a2e36"),
    # The parts of pieces. A style changes these.
    "tile": Colour("#fdfaf1", "#2e323b"),
    "edge": Colour("#2b2e34", "#b9bdc6"),
    "pip": Colour("#202227", "#f1eee6"),
    "divider": Colour("#8d8c88", "#7c828e"),
    "back": Colour("#bcc7d6", "#3d4c63"),
    "cell": Colour("#f5f4f0", "#22252c"),
    "cell-edge": Colour("#a3a29c", "#5f6673"),
    "solid": Colour("#3c424c", "#8d95a3"),
    "marker": Colour("#27364b", "#c9d8ee"),
    "die": Colour("#a82a2f", "#f0938d"),
    "arrow": Colour("#66748a", "#9aa8bd"),
    "path": Colour("#7d8ea3", "#8fa3bd"),
    "tint": Colour("#d98e04", "#f2bb4b"),
}

# In black ink, each colour is the grey that looks as light. But those that are set against each
# other are much alike in that, so they take these percentages of white, and their lines these
# dashes, in line widths.
_LIGHTNESS = {
    "paper": 100, "white": 100, "ink": 0, "black": 0, "bad": 0, "good": 46, "accent": 26,
    "seat-1": 6, "seat-2": 52, "seat-3": 29, "seat-4": 62, "seat-5": 18, "seat-6": 41,
    "blue": 14, "red": 34, "green": 26, "orange": 44,
    "pale-red": 70, "pale-orange": 84, "pale-yellow": 95, "pale-green": 90, "pale-teal": 88,
    "pale-blue": 78, "pale-purple": 73, "pale-pink": 92, "pale-brown": 81,
}  # fmt: skip
GREYS: Palette = {
    name: Colour(grey, grey)
    for name, lightness in _LIGHTNESS.items()
    for grey in ["#" + f"{round(2.55 * lightness):02x}" * 3]
}
DASHES = {"bad": 1.4, "seat-3": 3, "seat-4": 1.4, "seat-5": 0.1, "seat-6": 5}
