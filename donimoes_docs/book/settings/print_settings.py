"""The `[print]` table of `book.toml`. The flags of `donimoes print` are read by the same rules."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from donimoes_docs.book.settings.lengths import INCH, inches, length, paper_size
from donimoes_docs.diagnostics import nearest, quoted, suggest
from donimoes_docs.messages import listing

_CHOICES = {
    "printer": ("kdp", "lulu", "ingram", "none"),
    "ink": ("black", "colour", "standard-colour"),
    "stock": ("white", "cream"),
}
_COUNTS = {"columns": ("1", "2", "3"), "per_page": ("1", "2", "4", "6")}
_SIDES = ("inside", "outside", "top", "bottom")
_TYPE_SIZES = 7, 24
_SPINES = 0.02 * INCH, 4 * INCH
_SPELLINGS = {"color": "colour", "standard-color": "standard-colour", "ingramspark": "ingram"}
_SYNONYMS = {"no_solutions": "solutions", "trim": "paper", "font": "text_font", "colour": "accent"}


class Unfit(Exception):
    """A value that will not do: a message, then hints."""


@dataclass(frozen=True)
class PrintSettings:
    """Each field is a key. Lengths are in points, and what is empty or 0 is left to us."""

    printer: str = ""
    paper: str = ""
    ink: str = ""
    stock: str = "white"
    spine: float = 0
    only: tuple[str, ...] = ()
    columns: int = 1
    solutions: bool = True
    per_page: int = 0
    large_print: bool = False
    margins: Mapping[str, float] = field(default_factory=dict)
    font_size: float = 0
    text_font: str = ""
    heading_font: str = ""
    accent: str = ""
    typography: bool = False
    curly_quotes: bool = True
    recto: bool = False
    ornament: bool = False
    dedication: str = ""
    blurb: str = ""
    back: str = ""


PRINT_KEYS = [each.name for each in fields(PrintSettings)]


def print_value(key: str, value: object) -> Any:
    """What `PrintSettings` holds for a value as it was typed. Raises Unfit."""
    if key not in PRINT_KEYS:
        meant = _SYNONYMS.get(key.lower().replace("-", "_")) or nearest(key, PRINT_KEYS)
        guess = f": did you mean `{meant}`?" if meant else ""
        hint = f"the keys of `[print]` are {listing(PRINT_KEYS)}"
        raise Unfit(f"unknown key {quoted(key)} in `[print]`{guess}", hint)
    if isinstance(getattr(PrintSettings(), key), bool):
        return switch(key, value)
    if key in _COUNTS:
        return _count(key, value)
    readers = {"only": _ids, "margins": _margins, "font_size": _font_size}
    return readers[key](value) if key in readers else _from_text(key, string(key, value))


def switch(key: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise Unfit(f"`{key}` takes `true` or `false`, in small letters and without quotes")
    return value


def string(key: str, value: object) -> str:
    if not isinstance(value, str):
        example = "0.5in" if key == "spine" else "…"
        raise Unfit(f'`{key}` takes a string in quotes, like `{key} = "{example}"`')
    return value.strip()


def paper(text: str) -> str:
    try:
        paper_size(text)
    except ValueError as error:
        raise Unfit(*error.args) from None
    return text.lower()


def _from_text(key: str, text: str) -> str | float:
    if key in _CHOICES:
        choice = _SPELLINGS.get(text.lower(), text.lower())
        if choice not in _CHOICES[key]:
            raise Unfit(f"{quoted(text)} is no choice of {key}", suggest(choice, _CHOICES[key]))
        return choice
    if key == "spine":
        if not _SPINES[0] <= (spine := _length(key, text)) <= _SPINES[1]:
            raise Unfit(f"`spine` must be from {' to '.join(map(inches, _SPINES))}")
        return spine
    if key == "accent":
        if not (match := re.fullmatch(r"#?((?:[0-9a-f]{3}){1,2})", text.lower())):
            raise Unfit(f"`accent` takes a colour in hex, like `#1a6b5c`, not {quoted(text)}")
        return "#" + "".join(digit * (6 // len(match[1])) for digit in match[1])
    return paper(text) if key == "paper" else text


def _length(key: str, value: object) -> float:
    if not isinstance(value, str):
        raise Unfit(f'`{key}` takes a length with its unit, in quotes, like `"0.5in"` or `"12mm"`')
    try:
        return length(value)
    except ValueError as error:
        raise Unfit(f"`{key}` will not do: {error}") from None


def _ids(value: object) -> tuple[str, ...]:
    items = value.split(",") if isinstance(value, str) else value
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise Unfit('`only` takes the ids of headings, like `only = ["setup", "scoring"]`')
    return tuple(filter(None, (item.strip() for item in items)))


def _count(key: str, value: object) -> int:
    if str(value) not in _COUNTS[key]:
        raise Unfit(f"`{key}` must be {listing(_COUNTS[key], 'or')}")
    return int(str(value))


def _margins(value: object) -> dict[str, float]:
    sides = value if isinstance(value, dict) else dict.fromkeys(_SIDES, value)
    for side in sides.keys() - _SIDES:
        raise Unfit(f"`margins` has no side {quoted(side)}", f"the sides are {listing(_SIDES)}")
    return {side: _length("margins", each) for side, each in sides.items()}


def _font_size(value: object) -> float:
    if isinstance(value, str) and value.strip()[-1:].isdigit():
        value += "pt"
    size = value if isinstance(value, int | float) else _length("font_size", value)
    if not _TYPE_SIZES[0] <= size <= _TYPE_SIZES[1]:
        raise Unfit("`font_size` must be from {}pt to {}pt".format(*_TYPE_SIZES))
    return float(size)
