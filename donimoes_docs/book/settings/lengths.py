"""Lengths and paper sizes as people type them. Every figure is in points."""

import re
from typing import NamedTuple

from donimoes_docs.diagnostics import nearest, quoted
from donimoes_docs.messages import listing

INCH = 72
MM = INCH / 25.4

_UNITS = {"mm": MM, "cm": 10 * MM, "pt": 1} | dict.fromkeys(
    ("in", "inch", "inches", "in.", '"', "”", "″"), INCH
)
_NUMBER = r"([0-9]{1,6}(?:[.,][0-9]{1,8})?|\.[0-9]{1,8})\s*"
_UNIT = f"({'|'.join(map(re.escape, _UNITS))})"
_SIDES = 3 * INCH, 48 * INCH


class Size(NamedTuple):
    width: float
    height: float

    def __str__(self) -> str:
        """In the unit that gives round numbers, and as `paper` takes it."""
        if all(abs(side / MM - round(side / MM)) < 1e-6 for side in self):
            return "x".join(f"{side / MM:.0f}" for side in self) + "mm"
        return "x".join(f"{round(side / INCH, 3):g}" for side in self) + "in"


SIZES = {
    "letter": Size(8.5 * INCH, 11 * INCH),
    "a4": Size(210 * MM, 297 * MM),
    "a5": Size(148 * MM, 210 * MM),
    "pocket": Size(4.25 * INCH, 6.875 * INCH),
}


def inches(points: float) -> str:
    return f"{round(points / INCH, 3):g}in"


def length(text: str) -> float:
    """Raises ValueError, with a message for the author."""
    if not (match := re.fullmatch(_NUMBER + _UNIT, text.strip().lower())):
        raise ValueError(f"{quoted(text)} is not a length, such as `0.5in`, `12mm` or `10pt`")
    return _points(*match.groups())


def paper_size(text: str) -> Size:
    """Of a name, or a width by a height. Raises ValueError, with a message for the author."""
    typed = text.strip().lower()
    if typed in SIZES:
        return SIZES[typed]
    if not (match := re.fullmatch(rf"{_NUMBER}{_UNIT}?\s*(?:[x×*]|by)\s*{_NUMBER}{_UNIT}", typed)):
        names = listing((f"`{name}`" for name in SIZES), "or")
        advice = f"the paper must be {names}, or a size with its unit, like `6x9in` or `170x240mm`"
        if meant := nearest(typed, SIZES):
            advice = f"did you mean `{meant}`?"
        raise ValueError(f"{quoted(text)} is not a paper: {advice}")
    size = Size(_points(match[1], match[2] or match[4]), _points(match[3], match[4]))
    if not _SIDES[0] <= min(size) <= max(size) <= _SIDES[1]:
        limits = " to ".join(map(inches, _SIDES))
        raise ValueError(f"{quoted(text)} is not a paper: each side must be from {limits}")
    return size


def _points(number: str, unit: str) -> float:
    return float(number.replace(",", ".")) * _UNITS[unit]
