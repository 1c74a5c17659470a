"""What a printing press can print. A colour is red, green and blue, each from 0 to 1."""

from dataclasses import dataclass
from typing import Literal

Inks = Literal["grey", "rgb", "cmyk"]
Colour = tuple[float, ...]

WHITE: Colour = 1, 1, 1
# The share of red, green and blue in a grey that looks as light.
BRIGHTNESS: Colour = 0.3, 0.59, 0.11


@dataclass(frozen=True)
class PrintProfile:
    """The canvas and the templates draw to this, and with no transparency. Sizes are in points.

    SVG cannot hold CMYK, so for those inks they draw in RGB, and `print/page_marks.py` converts it.
    """

    inks: Inks
    least_line: float = 0
    least_type: float = 0


def grey(colour: Colour, mix: Colour = BRIGHTNESS) -> float:
    return sum(a * b for a, b in zip(colour, mix, strict=True))


def from_hex(text: str) -> Colour:
    """`#063` or `#006633`."""
    digits = "".join(digit * (6 // len(text[1:])) for digit in text[1:])
    return tuple(level / 255 for level in bytes.fromhex(digits))
