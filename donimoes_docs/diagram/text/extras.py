"""Read the lines after `---`: what the grid's letters mean, and what lies on the board."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, cast

from donimoes_docs.diagnostics import Fault, did_you_mean, nearest, quoted, suggest
from donimoes_docs.diagram.model import OPTIONS, Arrow, Condition, Die, Label, Marker, Place
from donimoes_docs.diagram.text.sections import KEYWORDS, NARROW, TypedLine
from donimoes_docs.tiles import HIGHEST_NUMBER

MOST_LABELS = 40
LONGEST_LABEL = 80

_HALVES = r"(?:[0-9]{1,9}(?:\.[05]0?)?|\.5)"
_AT = rf"\( *(-?{_HALVES}) *, *(-?{_HALVES}) *\)"
_LEG = rf"([LRUDlrud])(?=[0.]*[1-9])({_HALVES})"
# Straight quotes take `\"` and `\\`. The others are as word processors set them.
_QUOTED = (
    r""""(?:[^"\\]|\\.)*"|“(?:[^“”"]|“[^“”]*”)*[”"]|„[^„“”]*[“”"]|«[^«»]*»|'[^']*'|‘[^‘]*’"""
    r"""|["”][^"“”]*”|»[^«»]*[«»]|「[^「」]*」"""
)
_OPTION = "|".join(OPTIONS)
_SEPARATOR = re.compile(" *[,;]? *")
_CONDITIONS = {"=": Condition("same")} | dict.fromkeys(
    ("!=", "≠", "=\u0338"), Condition("different")
)
# Spaces count for nothing, so these would be read as one number.
_SPACED_NUMBER = re.compile(r"\(?[0-9] +[0-9]")
_PLAIN = NARROW | dict.fromkeys(map(ord, "\u3000\u200b"), ord(" "))
_RESERVED = {"S": "a bar", "v": "an arrow", "x": "an empty place"}
# Text that is no diagram at all would otherwise get an error for each character.
MOST_FAULTS = 20


class TypedExtra(NamedTuple):
    """One entry of an extras line, and where it was typed."""

    text: str
    line: TypedLine
    start: int
    end: int

    def fault(self, code: str, message: str, *hints: str) -> Fault:
        return self.line.fault(code, message, self.start, *hints, length=self.end - self.start)


class Letter(NamedTuple):
    """What a letter in the grid stands for: a number, a marker, or a square of a region.

    A marker stands on its `number`, if it has one. A region may list more `places`.
    """

    number: int | None
    is_marker: bool
    item: TypedExtra
    condition: Condition | None = None
    places: tuple[Place, ...] = ()


@dataclass
class Extras:
    """What the lines have given so far. Each entry comes with where it was typed."""

    letters: dict[str, Letter] = field(default_factory=dict)
    markers: list[tuple[Marker, TypedExtra]] = field(default_factory=list)
    dice: list[tuple[Die, TypedExtra]] = field(default_factory=list)
    arrows: list[tuple[Arrow, TypedExtra]] = field(default_factory=list)
    shades: list[tuple[Place, TypedExtra]] = field(default_factory=list)
    rings: list[tuple[Place, TypedExtra]] = field(default_factory=list)
    labels: list[tuple[Label, TypedExtra]] = field(default_factory=list)
    options: list[tuple[str, TypedExtra]] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    # The lines that could not be read, and their characters. Neither gets a second error.
    unread: set[int] = field(default_factory=set)
    excused: set[str] = field(default_factory=set)

    def _number(self, digits: str, item: TypedExtra) -> int:
        if int(digits) > HIGHEST_NUMBER:
            message = f"{digits} is too high: numbers run from 0 to {HIGHEST_NUMBER}"
            self.faults.append(item.fault("bad-number", message))
        return int(digits)

    def _declare(self, letter: str, meaning: Letter) -> None:
        item = meaning.item
        if letter in _RESERVED:
            message = f"`{letter}` is {_RESERVED[letter]} in the grid, and cannot be declared"
            self.faults.append(item.fault("bad-extra", message, "choose another letter"))
            self.excused.add(letter)
        elif earlier := self.letters.get(letter):
            message = f"`{letter}` is declared twice, as `{earlier.item.text}` and `{item.text}`"
            self.faults.append(item.fault("duplicate-extra", message))
        else:
            self.letters[letter] = meaning

    def add_legend(self, match: re.Match[str], item: TypedExtra) -> None:
        number = None if match[2] == "x" else self._number(match[2], item)
        self._declare(match[1], Letter(number, True, item))

    def add_pips(self, match: re.Match[str], item: TypedExtra) -> None:
        self._declare(match[1], Letter(self._number(match[2], item), False, item))

    def add_region(self, match: re.Match[str], item: TypedExtra) -> None:
        condition = _CONDITIONS.get(match["sign"], Condition("free"))
        if number := match["number"]:
            bound = match["bound"]
            condition = Condition(
                "less" if bound == "<" else "more" if bound == ">" else "total", int(number)
            )
        places = tuple(map(_place, re.finditer(_AT, match[0])))
        self._declare(match[1], Letter(None, False, item, condition, places))

    def add_marker(self, match: re.Match[str], item: TypedExtra) -> None:
        self.markers.append((Marker(_place(match), match[3]), item))

    def add_die(self, match: re.Match[str], item: TypedExtra) -> None:
        self.dice.append((Die(_place(match), self._number(match[3], item)), item))

    def add_arrow(self, match: re.Match[str], item: TypedExtra) -> None:
        typed = re.findall(_LEG, match[3].upper())
        legs = tuple((way, int(n) if n.isdigit() else float(n)) for way, n in typed)
        self.arrows.append((Arrow(_place(match), legs), item))

    def add_shade(self, match: re.Match[str], item: TypedExtra) -> None:
        self.shades.append((_place(match), item))

    def add_ring(self, match: re.Match[str], item: TypedExtra) -> None:
        self.rings.append((_place(match), item))

    def add_label(self, match: re.Match[str], item: TypedExtra) -> None:
        # The line's `text` has lost its dashes.
        words = item.line.typed.expandtabs(4)[match.start(3) + 1 : match.end(3) - 1]
        words = " ".join(re.sub(r'\\(["\\])', r"\1", words).split())
        if not words:
            self.faults.append(item.fault("bad-extra", "this label has no words"))
        elif len(words) > LONGEST_LABEL:
            message = f"this label has {len(words):,} characters, and the limit is {LONGEST_LABEL}"
            self.faults.append(item.fault("too-large", message, "put the rest in the caption"))
        elif len(self.labels) == MOST_LABELS:
            message = f"a diagram has at most {MOST_LABELS} labels"
            self.faults.append(item.fault("too-large", message))
        self.labels.append((Label(_place(match), words), item))

    def add_option(self, match: re.Match[str], item: TypedExtra) -> None:
        name = match[0].lower()
        if name in OPTIONS:
            self.options.append((name, item))
        else:
            message = f"{quoted(name)} is not an option"
            self.faults.append(item.fault("bad-option", message, suggest(name, OPTIONS)))


class _Kind(NamedTuple):
    pattern: str
    form: str
    add: Callable[[Extras, re.Match[str], TypedExtra], None]


_KINDS = {
    "legend": _Kind(
        r"([A-Za-z])([0-9]{1,9}|x)",
        "a legend is each letter and the number under it, like `K4b0`",
        Extras.add_legend,
    ),
    "markers": _Kind(
        _AT + r"([A-Za-z0-9])(?![A-Za-z0-9])",
        "a marker is a place and one letter or digit, like `(0,1)K`",
        Extras.add_marker,
    ),
    "dice": _Kind(
        _AT + r"([0-9]{1,9})",
        "a die is a place and its top face, like `dice:(1,0)5`",
        Extras.add_die,
    ),
    "arrows": _Kind(
        rf"{_AT}((?:{_LEG})+)(?![A-Za-z0-9.])",
        "an arrow is a place and legs at least 0.5 long, like `arrows:(0,0)R2U1`",
        Extras.add_arrow,
    ),
    "shade": _Kind(_AT, "`shade:` takes places, like `shade:(0,0),(1,0)`", Extras.add_shade),
    "ring": _Kind(_AT, "`ring:` takes places, like `ring:(0,0),(1,0)`", Extras.add_ring),
    "label": _Kind(
        rf"{_AT} *({_QUOTED})(?= *(?:[,;(]|$))",
        'a label is a place and its words in quotes, like `label:(0,0)"open end"`',
        Extras.add_label,
    ),
    "regions": _Kind(
        r"([A-Za-z])(?:(?P<bound>[<>]?)(?P<number>[0-9]{1,4})|(?P<sign>!=|≠|=\u0338?))?"
        rf"(?:{_AT})*(?![^A-Za-z,;])",
        "a region is a letter and its condition, like `regions:A7,B<3,C>4,D=,E!=,F`",
        Extras.add_region,
    ),
    "pips": _Kind(
        r"([A-Za-z])([0-9]{1,9})",
        "`pips:` takes each letter and its number, like `pips:T10E11`",
        Extras.add_pips,
    ),
    "show": _Kind(
        rf"(?i:(?:{_OPTION})(?={_OPTION}))|[^,;]+",
        "`show:` takes options, like `show:peak,paths`",
        Extras.add_option,
    ),
}


def read_extras(lines: list[TypedLine]) -> Extras:
    extras = Extras()
    for typed in lines:
        line = typed._replace(text=typed.text.translate(_PLAIN).rstrip(" "))
        if line.text and (fault := next(_read_line(line, extras), None)):
            extras.faults.append(fault)
            extras.unread.add(line.number)
            extras.excused.update(line.text)
    return extras


def _place(match: re.Match[str]) -> Place:
    return round(2 * float(match[1])), round(2 * float(match[2]))


def _read_line(line: TypedLine, extras: Extras) -> Iterator[Fault]:
    """Add the line's items to `extras`, up to the first that cannot be read."""
    indexes = [index for index, character in enumerate(line.text) if character != " "]
    text = line.text.replace(" ", "")

    def item(start: int, end: int) -> TypedExtra:
        return TypedExtra(text[start:end], line, indexes[start], indexes[end - 1] + 1)

    name, position = "markers" if text.startswith("(") else "legend", 0
    if word := re.match(r"([A-Za-z]+):|([A-Za-z]{4,})\(", text):
        name, position = (word[1] or word[2]).lower(), word.end()
        if name not in KEYWORDS or word[2]:
            meant = nearest(name, KEYWORDS)
            hint = did_you_mean(f"{meant}:", f"{name}:") if meant else suggest(name, KEYWORDS)
            yield item(0, position).fault(
                "bad-extra", f"{quoted(word[0])} starts no kind of extra", hint
            )
            return
    kind = _KINDS[name]
    pattern = re.compile(kind.pattern)
    if position == len(text):
        yield item(0, position).fault("bad-extra", f"nothing is listed: {kind.form}")
    elif name in ("shade", "ring", "regions") and (gap := _SPACED_NUMBER.search(line.text)):
        message = f"a space parts two digits: {kind.form}"
        yield line.fault("bad-extra", message, gap.start(), length=len(gap[0]))
    elif name == "label":
        # Spaces count in its words.
        position, text, indexes = indexes[position], line.text, [*range(len(line.text))]
    while position < len(text):
        match = pattern.match(text, position)
        if match is None or len(extras.faults) > MOST_FAULTS:
            rest = text[position:]
            message = f"cannot read {quoted(rest)}: {kind.form}"
            yield item(position, len(text)).fault("bad-extra", message, *_advice(rest))
            return
        kind.add(extras, match, item(position, match.end()))
        position = cast(re.Match[str], _SEPARATOR.match(text, match.end())).end()


def _advice(unread: str) -> Iterator[str]:
    if unread.lower() in OPTIONS:
        yield did_you_mean(f"show:{unread.lower()}", unread)
    elif unread.lower().startswith(tuple(f"{keyword}:" for keyword in KEYWORDS)):
        yield "each kind of extra needs a line of its own"
    elif re.match(r"\([^()]*\.(?![05]0?[ ,)])", unread):
        yield "a place is in whole or half cells, like `(1.5,0)`"
    elif re.match(r"[A-Za-z]\?", unread):
        yield "a file that is not saved as UTF-8 turns `≠` into `?`: type `!=`"
    elif re.match("[A-Za-z](?:[≤≥]|[<>]=)", unread):
        yield "a bound leaves its own number out: for 3 at most, write `<4`"
