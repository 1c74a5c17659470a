"""Read the lines after `---`: legends, markers, dice, arrows, large numbers and options."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from donimoes_docs.diagnostics import Fault, nearest, quoted, suggest
from donimoes_docs.diagram.model import OPTIONS, Arrow, Die, Marker, Place
from donimoes_docs.diagram.sections import Line
from donimoes_docs.tiles import HIGHEST_NUMBER

_AT = r"\((-?[0-9]{1,9}),(-?[0-9]{1,9})\)"
_KEYWORDS = ("dice", "arrows", "pips", "show")
_RESERVED = {"S": "a bar", "v": "an arrow", "x": "an empty place"}
# Text that is no diagram at all would otherwise get an error for each character.
MOST_FAULTS = 20


class Item(NamedTuple):
    """One entry of an extras line, and where it was typed."""

    text: str
    line: Line
    start: int
    end: int

    def fault(self, code: str, message: str, *hints: str) -> Fault:
        return self.line.fault(code, message, self.start, *hints, length=self.end - self.start)


class Letter(NamedTuple):
    """What a letter in the grid stands for: a number, a marker on one, or a marker on nothing."""

    number: int | None
    is_marker: bool
    item: Item


@dataclass
class Extras:
    letters: dict[str, Letter] = field(default_factory=dict)
    markers: list[tuple[Marker, Item]] = field(default_factory=list)
    dice: list[tuple[Die, Item]] = field(default_factory=list)
    arrows: list[tuple[Arrow, Item]] = field(default_factory=list)
    options: dict[str, Item] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    # The lines that could not be read, and their characters. Neither gets a second error.
    unread: set[int] = field(default_factory=set)
    excused: set[str] = field(default_factory=set)

    def _number(self, digits: str, item: Item) -> int:
        if int(digits) > HIGHEST_NUMBER:
            message = f"{digits} is too high: numbers run from 0 to {HIGHEST_NUMBER}"
            self.faults.append(item.fault("bad-number", message))
        return int(digits)

    def _declare(self, match: re.Match[str], item: Item, is_marker: bool) -> None:
        letter = match[1]
        if letter in _RESERVED:
            message = f"`{letter}` is {_RESERVED[letter]} in the grid, and cannot be declared"
            self.faults.append(item.fault("bad-extra", message, "choose another letter"))
            self.excused.add(letter)
        elif earlier := self.letters.get(letter):
            message = f"`{letter}` is declared twice, as `{earlier.item.text}` and `{item.text}`"
            self.faults.append(item.fault("duplicate-extra", message))
        else:
            number = None if match[2] == "x" else self._number(match[2], item)
            self.letters[letter] = Letter(number, is_marker, item)

    def add_legend(self, match: re.Match[str], item: Item) -> None:
        self._declare(match, item, is_marker=True)

    def add_pips(self, match: re.Match[str], item: Item) -> None:
        self._declare(match, item, is_marker=False)

    def add_marker(self, match: re.Match[str], item: Item) -> None:
        self.markers.append((Marker(_place(match), match[3]), item))

    def add_die(self, match: re.Match[str], item: Item) -> None:
        self.dice.append((Die(_place(match), self._number(match[3], item)), item))

    def add_arrow(self, match: re.Match[str], item: Item) -> None:
        legs = re.findall(r"([LRUD])([0-9]+)", match[3].upper())
        self.arrows.append((Arrow(_place(match), tuple((way, int(n)) for way, n in legs)), item))

    def add_option(self, match: re.Match[str], item: Item) -> None:
        name = match[0].lower()
        if name in OPTIONS:
            self.options[name] = item
        else:
            message = f"{quoted(name)} is not an option"
            self.faults.append(item.fault("bad-option", message, suggest(name, OPTIONS)))


class _Kind(NamedTuple):
    pattern: re.Pattern[str]
    form: str
    add: Callable[[Extras, re.Match[str], Item], None]


_KINDS = {
    "legend": _Kind(
        re.compile(r"([A-Za-z])([0-9]{1,9}|x)"),
        "a legend is each letter and the number under it, like `K4b0`",
        Extras.add_legend,
    ),
    "markers": _Kind(
        re.compile(_AT + r"([A-Za-z0-9])(?![A-Za-z0-9])"),
        "a marker is a place and one letter or digit, like `(0,1)K`",
        Extras.add_marker,
    ),
    "dice": _Kind(
        re.compile(_AT + r"([0-9]{1,9})"),
        "a die is a place and its top face, like `dice:(1,0)5`",
        Extras.add_die,
    ),
    "arrows": _Kind(
        re.compile(_AT + r"((?:[LRUDlrud][1-9][0-9]{0,8})+)(?![A-Za-z0-9])"),
        "an arrow is a place and legs at least 1 long, like `arrows:(0,0)R2U1`",
        Extras.add_arrow,
    ),
    "pips": _Kind(
        re.compile(r"([A-Za-z])([0-9]{1,9})"),
        "`pips:` takes each letter and its number, like `pips:T10E11`",
        Extras.add_pips,
    ),
    "show": _Kind(
        re.compile(r"(?i:peak|paths)(?=peak|paths)|[^,;]+"),
        "`show:` takes options, like `show:peak,paths`",
        Extras.add_option,
    ),
}


def read_extras(lines: list[Line]) -> Extras:
    extras = Extras()
    for line in lines:
        if line.text and (fault := next(_read_line(line, extras), None)):
            extras.faults.append(fault)
            extras.unread.add(line.number)
            extras.excused.update(line.text)
    return extras


def _place(match: re.Match[str]) -> Place:
    return 2 * int(match[1]), 2 * int(match[2])


def _read_line(line: Line, extras: Extras) -> Iterator[Fault]:
    """Add the line's items to `extras`, up to the first that cannot be read."""
    indexes = [index for index, character in enumerate(line.text) if character != " "]
    text = line.text.replace(" ", "")

    def item(start: int, end: int) -> Item:
        return Item(text[start:end], line, indexes[start], indexes[end - 1] + 1)

    name, position = "markers" if text.startswith("(") else "legend", 0
    if word := re.match(r"([A-Za-z]+):|([A-Za-z]{4,})\(", text):
        name, position = (word[1] or word[2]).lower(), word.end()
        if name not in _KEYWORDS or word[2]:
            meant = nearest(name, _KEYWORDS)
            hint = f"did you mean `{meant}:`?" if meant else suggest(name, _KEYWORDS)
            yield item(0, position).fault(
                "bad-extra", f"{quoted(word[0])} starts no kind of extra", hint
            )
            return
    kind = _KINDS[name]
    if position == len(text):
        yield item(0, position).fault("bad-extra", f"nothing is listed: {kind.form}")
    while position < len(text):
        match = kind.pattern.match(text, position)
        if match is None or len(extras.faults) > MOST_FAULTS:
            rest = text[position:]
            message = f"cannot read {quoted(rest)}: {kind.form}"
            yield item(position, len(text)).fault("bad-extra", message, *_advice(rest))
            return
        kind.add(extras, match, item(position, match.end()))
        position = match.end() + text.startswith((",", ";"), match.end())


def _advice(unread: str) -> Iterator[str]:
    if unread.lower() in OPTIONS:
        yield f"did you mean `show:{unread.lower()}`?"
    elif unread.lower().startswith(tuple(f"{keyword}:" for keyword in _KEYWORDS)):
        yield "each kind of extra needs a line of its own"
