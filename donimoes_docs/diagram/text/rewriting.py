"""Write a changed diagram over the text that it came from, keeping all that still holds.

A line that says the same stays as it was typed. An entry of the extras keeps its spelling and its
turn in its line, and a new one follows the others of its kind.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from donimoes_docs.diagnostics import Fault, TextError
from donimoes_docs.diagram.model import (
    GRID_LETTERS,
    Diagram,
    Face,
    Marker,
    Place,
    Region,
    place_name,
    queue_lines,
)
from donimoes_docs.diagram.text.extras import TypedExtra
from donimoes_docs.diagram.text.grid import JOINTS
from donimoes_docs.diagram.text.parsing import TypedDiagram
from donimoes_docs.diagram.text.sections import TypedLine, lines_of

# What starts a new line of each kind, and what parts its entries.
_NEW_LINES = {"legend": ("", " "), "markers": ("", ", "), "pips": ("pips:", " ")}


class _Entry(NamedTuple):
    """One entry of the extras: its `words`, and the `places` that go with them."""

    words: str
    places: tuple[Place, ...] = ()


def rewrite(old: TypedDiagram, new: Diagram, blanks: Iterable[Place], shift: Place) -> str:
    """Text that reads as `new`, with an `x` at each of `blanks`.

    What lay at (0,0) in `old` is now at `shift`. Raises TextError if the letters run out.
    """
    letters = _Letters(old, new, shift)
    # What stands in place of each line, by its number. 0 is before the first.
    lines: dict[int, list[str]] = {0: []}
    lines |= {line.number: [line.typed] for line in lines_of(old.text) if old.text}

    def replace(typed: list[TypedLine], spelt: list[str]) -> None:
        lines.update({line.number: [] for line in typed})
        lines[typed[0].number if typed else 0] = spelt

    replace(old.sections.grid, _grid_lines(old, new, letters.grid, blanks))
    grid_end = old.sections.grid[-1].number if old.sections.grid else 0

    before, after = _typed_entries(old), _entries(new, letters)
    added = []
    for kind, wanted in after.items():
        if before[kind]:
            lines |= _changed_lines(kind, before[kind], wanted, shift)
        elif wanted:
            start, gap = _new_line(kind)
            added.append(start + gap.join("".join(_spelt(kind, entry)) for entry in wanted))
    separators = [line.number for line in lines_of(old.text) if line.text.strip() == "---"]
    if added and separators:
        filled = (line.number for line in old.sections.extras if line.text)
        lines[max(filled, default=separators[0])] += added
    elif added:
        lines[grid_end] += ["---", *added]
    elif any(before.values()) and not any(after.values()):
        lines.update({number: [] for number in separators})

    if new.queue != old.diagram.queue:
        queue = queue_lines(new.queue, letters.high)
        if not (mark := old.sections.queue_mark):
            last = max((n for n, spelt in lines.items() if "".join(spelt).strip()), default=0)
            lines[last] += ["===", *queue]
        elif new.queue:
            replace(old.sections.queue, queue)
        else:
            replace([mark, *old.sections.queue], [])
    return "\n".join(line for spelt in lines.values() for line in spelt)


def _moved(at: Place, shift: Place) -> Place:
    return at[0] + shift[0], at[1] + shift[1]


class _Letters:
    """The character of each cell in the new grid, and what its letters stand for."""

    def __init__(self, old: TypedDiagram, new: Diagram, shift: Place) -> None:
        self._faces = new.faces
        self._typed = {_moved(at, shift): each for at, each in old.grid.characters.items()}
        self._old_pips = {
            name: letter.number
            for name, letter in old.extras.letters.items()
            if letter.number is not None and not letter.is_marker
        }
        self._taken = {region.letter for region in new.regions}.union(self._old_pips)
        self.grid = {joint.middle: joint.character for joint in new.joints}
        self.legend: dict[str, Face | None] = {}
        self.pips: dict[str, int] = {}
        # The letter that each number over 9 is written with.
        self.high: dict[Face, str] = {}

        # A region's empty square is its letter, unless the author typed a `?` and listed it.
        places = (at for letter in old.extras.letters.values() for at in letter.places)
        listed = {_moved(at, shift) for at in old.diagram.empty_squares.intersection(places)}
        empty = new.empty_squares.difference(listed, *(joint[:2] for joint in new.joints))
        self.grid |= {at: r.letter for r in new.regions for at in r.places if at in empty}
        self.regions = [
            region._replace(places=tuple(at for at in region.places if at not in empty))
            for region in new.regions
        ]

        by_place = {Marker(_moved(at, shift), letter) for (at, letter), _ in old.extras.markers}
        stayed_first = sorted(new.markers, key=lambda m: self._typed.get(m.at) != m.letter)
        self.markers = []
        for marker in stayed_first:
            # An author who lists markers by place gets more of the same.
            is_wanted = not by_place or marker.letter in old.grid.markers.values()
            if is_wanted and marker not in by_place and self._fits_in_grid(marker):
                self.grid[marker.at] = marker.letter
                self.legend[marker.letter] = self._faces.get(marker.at)
            else:
                self.markers.append(marker)

        for at, face in new.cells:
            if at not in self.grid:
                self.grid[at] = self._character(face, self._typed.get(at, ""))
        if new.queue == old.diagram.queue:
            queued = "".join(line.text for line in old.sections.queue)
            self.pips |= {name: n for name, n in self._old_pips.items() if name in queued}
        else:
            for face in (face for tile in new.queue for face in tile):
                self._character(face)

    def _fits_in_grid(self, marker: Marker) -> bool:
        (column, line), letter = marker
        under = self._faces.get(marker.at)
        if letter not in GRID_LETTERS or letter in self._taken:
            return False
        if self.legend.get(letter, under) != under:
            return False
        if under is not None:
            return isinstance(under, int)
        near = ((column + dx, line + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        return not any(at in self._faces or at in self.grid for at in near)

    def _character(self, face: Face, typed: str = "") -> str:
        if not isinstance(face, int):
            return face
        if self._old_pips.get(typed) != face:
            if face < 10:
                return str(face)
            typed = self.high[face] = self._letter_for(face)
        self.pips[typed] = face
        return typed

    def _letter_for(self, number: int) -> str:
        known = (name for name, each in (self._old_pips | self.pips).items() if each == number)
        used = self._taken.union(self.legend, self.pips)
        # T is ten and E is eleven, where they can be.
        order = {10: "T", 11: "E"}.get(number, "") + GRID_LETTERS[2:] + GRID_LETTERS[:2]
        for letter in (*known, *(each for each in order if each not in used)):
            return letter
        raise TextError(Fault("too-large", f"no letter is left to stand for {number}"))


def _grid_lines(
    old: TypedDiagram, new: Diagram, characters: dict[Place, str], blanks: Iterable[Place]
) -> list[str]:
    if not new.lines:
        return []
    grid = dict.fromkeys(blanks, "x") | characters
    # An `x` under an extra holds open each edge of the frame that reading would otherwise trim.
    spare = sorted(new.extra_places)
    for axis, edge in (0, new.columns - 1), (1, 0), (1, new.lines - 1):
        if not any(at[axis] == edge for at in grid):
            grid[next(at for at in spare if at[axis] == edge)] = "x"
    is_odd = [column % 2 for (column, _), each in grid.items() if each not in JOINTS]
    if all(is_odd):
        grid[next((at for at in spare if at[0] == 0), (0, 0))] = "x"
    margin = 0 if any(is_odd) else old.grid.margin

    rows = [[" "] * (margin + new.columns) for _ in range(new.lines)]
    for (column, line), character in grid.items():
        rows[line][margin + column] = character
    typed = {line.text: line.typed for line in old.sections.grid}
    return [typed.get(text, text) for text in ("".join(row).rstrip() for row in reversed(rows))]


def _legend_entry(letter: str, under: Face | None) -> _Entry:
    return _Entry(letter + ("x" if under is None else str(under)))


def _region_entry(region: Region) -> _Entry:
    return _Entry(f"{region.letter}{region.condition}".replace("≠", "!="), region.places)


def _entries(new: Diagram, letters: _Letters) -> dict[str, list[_Entry]]:
    return {
        "legend": [_legend_entry(*each) for each in letters.legend.items()],
        "markers": [_Entry(letter, (at,)) for at, letter in letters.markers],
        "dice": [_Entry(str(face), (at,)) for at, face in new.dice],
        "arrows": [_Entry(arrow.route, (arrow.start,)) for arrow in new.arrows],
        "shade": [_Entry("", (at,)) for at in new.shades],
        "ring": [_Entry("", (at,)) for at in new.rings],
        "label": [_Entry(label.in_quotes, (label.at,)) for label in new.labels],
        "regions": [*map(_region_entry, letters.regions)],
        "pips": [_Entry(f"{letter}{number}") for letter, number in letters.pips.items()],
        "show": [*map(_Entry, sorted(new.options))],
    }


def _typed_entries(old: TypedDiagram) -> dict[str, list[tuple[_Entry, TypedExtra]]]:
    extras = old.extras
    entries = {
        "legend": [],
        "markers": [(_Entry(letter, (at,)), item) for (at, letter), item in extras.markers],
        "dice": [(_Entry(str(face), (at,)), item) for (at, face), item in extras.dice],
        "arrows": [(_Entry(arrow.route, (arrow.start,)), item) for arrow, item in extras.arrows],
        "shade": [(_Entry("", (at,)), item) for at, item in extras.shades],
        "ring": [(_Entry("", (at,)), item) for at, item in extras.rings],
        "label": [(_Entry(label.in_quotes, (label.at,)), item) for label, item in extras.labels],
        "regions": [],
        "pips": [],
        "show": [(_Entry(name), item) for name, item in extras.options],
    }
    for name, (number, is_marker, item, condition, places) in extras.letters.items():
        if condition:
            region = Region(name, condition, tuple(sorted(places)))
            entries["regions"].append((_region_entry(region), item))
        else:
            entries["legend" if is_marker else "pips"].append((_legend_entry(name, number), item))
    return entries


def _new_line(kind: str) -> tuple[str, str]:
    return _NEW_LINES.get(kind, (f"{kind}:", ", "))


def _spelt(kind: str, entry: _Entry) -> tuple[str, str]:
    """Its two parts, in the order that they are typed."""
    places = "".join(map(place_name, entry.places))
    return (entry.words, places) if kind == "regions" else (places, entry.words)


def _respelt(kind: str, old: _Entry, item: TypedExtra, new: _Entry) -> str:
    """The part that says the same stays as it was typed."""
    plain, typed = item.line.text[item.start : item.end], item.line.typed.expandtabs(4)
    cut = item.start + (len(plain.partition("(")[0]) if kind == "regions" else plain.find(")") + 1)
    parts = typed[item.start : cut], typed[cut : item.end]
    each_part = zip(parts, _spelt(kind, old), _spelt(kind, new), strict=True)
    return "".join(part if before == after else after for part, before, after in each_part)


def _changed_lines(
    kind: str, typed: list[tuple[_Entry, TypedExtra]], wanted: list[_Entry], shift: Place
) -> dict[int, list[str]]:
    """The lines of one kind. An entry that is new takes the turn of one that has gone."""
    unmatched, kept = Counter(wanted), {}
    for entry, item in typed:
        moved = entry._replace(places=tuple(_moved(at, shift) for at in entry.places))
        if unmatched[moved]:
            unmatched[moved] -= 1
            kept[item] = moved
    fresh = list(unmatched.elements())
    by_line: dict[TypedLine, list[tuple[TypedExtra, str]]] = defaultdict(list)
    for entry, item in typed:
        new = kept.get(item) or (fresh.pop(0) if fresh else None)
        by_line[item.line].append((item, _respelt(kind, entry, item, new) if new else ""))

    lines = {}
    for line, items in by_line.items():
        more = fresh if line == typed[-1][1].line else []
        text = "".join(_joined(kind, line, items, ["".join(_spelt(kind, each)) for each in more]))
        lines[line.number] = [line.typed if text == line.typed.expandtabs(4) else text] * bool(text)
    return lines


def _joined(
    kind: str, line: TypedLine, items: list[tuple[TypedExtra, str]], more: list[str]
) -> Iterator[str]:
    """Each of `items` has its new text, or none if it goes. `more` follow them."""
    typed = line.typed.expandtabs(4)
    gaps = ["", *(typed[left.end : right.start] for (left, _), (right, _) in pairwise(items))]
    parts = [(gap, text) for gap, (_, text) in zip(gaps, items, strict=True) if text]
    parts += [(gaps[-1] if len(items) > 1 else _new_line(kind)[1], text) for text in more]
    if parts:
        yield typed[: items[0][0].start] + parts[0][1]
        yield from (gap + text for gap, text in parts[1:])
        yield typed[items[-1][0].end :]
