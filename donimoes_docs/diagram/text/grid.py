"""Read a diagram's grid: tell cells from joints, and say what is wrong with either."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import get_args

from donimoes_docs.diagnostics import Fault, did_you_mean
from donimoes_docs.diagram.model import BAR, PLAIN, SOLID, UNKNOWN, Face, Joint, Place, Sign
from donimoes_docs.diagram.text.extras import Extras
from donimoes_docs.diagram.text.sections import TypedLine
from donimoes_docs.diagram.text.typos import Symptom, causes

FACES: dict[str, Face] = {str(n): n for n in range(10)} | {SOLID: SOLID, UNKNOWN: UNKNOWN}
JOINTS = "|-><^v+*S~"
_ACROSS_ONLY = {"|": "-", "S": "~"}
_UPRIGHT_ONLY = {"-": "|", "~": "S"}
_SIGNS: dict[str, Sign] = {sign: sign for sign in get_args(Sign)}
_SIGNS |= {"|": PLAIN, "-": PLAIN, "~": BAR}
_LOOK_ALIKES = {"O": "0", "o": "0", "l": "|", "I": "|", "X": "x", "s": "S", "V": "v", "_": "-"}
_LOOK_ALIKES |= {"—": "-", "│": "|", "¦": "|", "｜": "|", "!": "|", "×": "*"}


@lru_cache(256)
def misspelt(
    character: str, declared: str, has_regions: bool = False
) -> tuple[str, str, tuple[str, ...]]:
    """The code, message and hints for a character that is no cell, joint or declared letter."""
    meant = _LOOK_ALIKES.get(character) or str(unicodedata.digit(character, ""))
    if character.swapcase() in declared:
        meant = character.swapcase()
    hints: tuple[str, ...] = (did_you_mean(meant, character),) if meant else ()
    if character.isascii() and character.isalpha():
        if has_regions:
            hints += (f"for a region, add `{character}` and its condition to `regions:`",)
        else:
            hints += (f"for a marker, add a legend after `---`: `{character}3` stands it on a 3",)
        return "undeclared-letter", f"the letter `{character}` is not declared", hints
    name = f"`{character}`" if character.isprintable() else "a character"
    if not (character.isascii() and character.isprintable()):
        name += f" (U+{ord(character):04X} {unicodedata.name(character, 'unnamed')})"
    return "unknown-character", f"{name} has no meaning in a diagram", hints


def _has_cells(rows: list[TypedLine], first: int) -> bool:
    """Whether there is more than joints in every other column, from the `first`."""
    return any(row.text[first::2].strip(" " + JOINTS) for row in rows)


class TypedGrid:
    """The grid's characters by place. Making one reads them, and notes what is wrong."""

    def __init__(self, rows: list[TypedLine], extras: Extras) -> None:
        self._rows = rows[::-1]
        # One stray space before every line is no half offset.
        self.margin = int(not _has_cells(rows, 0) and _has_cells(rows, 1))
        self.columns = max((len(row.text) - self.margin for row in rows), default=0)
        self.lines = len(rows)
        self.characters = {
            (column, line): character
            for line in reversed(range(len(rows)))
            for column, character in enumerate(self._rows[line].text, -self.margin)
            if character != " "
        }
        self.faces: dict[Place, Face] = {}
        self.markers: dict[Place, str] = {}
        # The empty squares that a region's letter stands for.
        self.regions: dict[Place, str] = {}
        self.joints: list[Joint] = []
        self.letters: set[str] = set()
        self._declared = "".join(extras.letters)
        self._has_regions = any(letter.condition for letter in extras.letters.values())
        self._symptoms: list[Symptom] = []
        # A misspelt character might have been anything, so its neighbours get no error.
        self._misspelt: set[Place] = set()

        joints, signs = [], set(JOINTS) - (extras.excused & {"S", "v"})
        for place, character in self.characters.items():
            if character in FACES:
                self.faces[place] = FACES[character]
            elif character in signs:
                joints.append((place, character))
            elif character != "x":
                self._read_letter(place, character, extras)
        self._report_overlaps()
        self._join(joints)

    def faults(self) -> Iterator[Fault]:
        for (column, line), code, message, hints, _ in causes(self._symptoms):
            yield self._rows[line].fault(code, message, column + self.margin, *hints)

    def _fault(
        self, code: str, message: str, place: Place, *hints: str, lines: tuple[int, ...] = ()
    ) -> None:
        self._symptoms.append(Symptom(place, code, message, hints, lines))

    def _read_letter(self, place: Place, character: str, extras: Extras) -> None:
        if letter := extras.letters.get(character):
            self.letters.add(character)
            if letter.number is not None:
                self.faces[place] = letter.number
            if letter.is_marker:
                self.markers[place] = character
            if letter.condition:
                self.regions[place] = character
        else:
            self._misspelt.add(place)
            if character not in extras.excused and character not in self.letters:
                fault = misspelt(character, self._declared, self._has_regions)
                self._symptoms.append(Symptom(place, *fault))
            if character.isalpha():
                self.letters.add(character)

    def _report_overlaps(self) -> None:
        taken = dict.fromkeys([*self.faces, *self.markers, *self.regions])
        crowded: set[int] = set()
        for place in taken:
            column, line = place
            if (column - 1, line) in taken:
                hints = "add a space or a joint", "for 10 and over, declare a letter: `pips:T10`"
                self._fault("overlapping-cells", "two cells overlap", place, *hints)
            elif line not in crowded and (
                (column - 1, line + 1) in taken
                or (column, line + 1) in taken
                or (column + 1, line + 1) in taken
            ):
                message = "this row overlaps the one above: rows need a blank line between"
                self._fault("overlapping-cells", message, place, lines=(line, line + 1))
                crowded.add(line)

    def _join(self, joints: list[tuple[Place, str]]) -> None:
        halves: dict[Place, Place] = {}
        faces = self.faces
        for place, character in joints:
            column, line = place
            across = (column - 1, line), (column + 1, line)
            upright = (column, line + 1), (column, line - 1)
            fits_across = across[0] in faces and across[1] in faces
            fits_upright = upright[0] in faces and upright[1] in faces
            sign = _SIGNS[character]
            if fits_across and character not in _UPRIGHT_ONLY:
                self._add(Joint(*across, sign), place, halves)
            elif fits_upright and character not in _ACROSS_ONLY:
                self._add(Joint(*upright, sign), place, halves)
            elif self._misspelt.intersection([*across, *upright]):
                continue
            elif fits_across or fits_upright:
                other = (_ACROSS_ONLY | _UPRIGHT_ONLY)[character]
                lie = "side by side" if fits_across else "stacked"
                message = f"`{character}` cannot join cells that are {lie}: use `{other}`"
                self._fault("wrong-joint", message, place)
            else:
                wanted = [upright] * (character not in _ACROSS_ONLY)
                wanted += [across] * (character not in _UPRIGHT_ONLY)
                pair = max(wanted, key=lambda ends: (ends[0] in faces) + (ends[1] in faces))
                self._report_dangling(place, character, pair)

    def _report_dangling(self, place: Place, character: str, ends: tuple[Place, Place]) -> None:
        is_upright = ends[0][0] == ends[1][0]
        sides = ("above it", "below it") if is_upright else ("on its left", "on its right")
        empty = {end: side for end, side in zip(ends, sides, strict=True) if end not in self.faces}
        hints = []
        if letter := next((self.markers[end] for end in empty if end in self.markers), None):
            hints.append(f"`{letter}x` stands on nothing, so it is no half of a tile")
        elif letter := next((self.regions[end] for end in empty if end in self.regions), None):
            hints.append(f"`{letter}` is an empty square of a region, so it is no half of a tile")
        elif not is_upright:
            hints.append(f"a joint touches both its cells, like `1{character}2`")
        elif ways := " or ".join(self._slips(list(empty))):
            hints.append(f"move it one column {ways}, or line up the rows")
        lines = (place[1], *(line for _, line in empty if len(empty) == 1)) if is_upright else ()
        message = f"`{character}` has no cell {' or '.join(empty.values())}"
        self._fault("dangling-joint", message, place, *hints, lines=lines)

    def _slips(self, ends: list[Place]) -> Iterator[str]:
        for way, step in ("left", -1), ("right", 1):
            if all((column + step, line) in self.faces for column, line in ends):
                yield way

    def _add(self, joint: Joint, middle: Place, halves: dict[Place, Place]) -> None:
        first, second, sign = joint
        solids = (self.faces[first] == SOLID) + (self.faces[second] == SOLID)
        if solids == 1:
            self._fault("mixed-solid", "`#` joins only `#`", middle)
        elif not solids and sign != BAR:
            if first in halves or second in halves:
                shared = first if first in halves else second
                column, line = halves[shared]
                other = self._rows[line].text[column + self.margin]
                lie = "above it" if line > shared[1] else "on its right"
                lie = "on its left" if column < shared[0] else lie
                this = self._rows[middle[1]].text[middle[0] + self.margin]
                message = (
                    f"the {self.faces[shared]} is in two tiles: "
                    f"by this `{this}`, and by the `{other}` {lie}"
                )
                lines = {line, middle[1], shared[1]}
                hint, between = "remove one of the two joints", tuple(lines) * (len(lines) > 1)
                self._fault("shared-half", message, middle, hint, lines=between)
                return
            halves[first] = halves[second] = middle
        self.joints.append(joint)
