"""Read a diagram's grid: tell cells from joints, and say what is wrong with either."""

import unicodedata
from collections.abc import Iterator
from typing import cast

from donimoes_docs.diagnostics import Fault
from donimoes_docs.diagram.extras import Extras
from donimoes_docs.diagram.model import BAR, PLAIN, SOLID, UNKNOWN, Face, Joint, Place, Sign
from donimoes_docs.diagram.sections import Line

FACES: dict[str, Face] = {str(n): n for n in range(10)} | {SOLID: SOLID, UNKNOWN: UNKNOWN}
JOINTS = "|-><^v+*S~"
_ACROSS_ONLY = {"|": "-", "S": "~"}
_UPRIGHT_ONLY = {"-": "|", "~": "S"}
_SIGNS = {"|": PLAIN, "-": PLAIN, "~": BAR}
_LOOK_ALIKES = {"O": "0", "o": "0", "l": "|", "I": "|", "X": "x", "s": "S", "V": "v", "_": "-"}
_LOOK_ALIKES |= {"—": "-", "│": "|", "¦": "|", "｜": "|", "!": "|", "×": "*"}


def misspelt(character: str, line: Line, index: int) -> Fault:
    """The fault in a character that is no cell, no joint and no declared letter."""
    meant = _LOOK_ALIKES.get(character)
    hints = [f"did you mean `{meant}`?"] if meant else []
    if character.isascii() and character.isalpha():
        hints.append(f"for a marker, add a legend after `---`: `{character}3` stands it on a 3")
        message = f"the letter `{character}` is not declared"
        return line.fault("undeclared-letter", message, index, *hints)
    name = f"`{character}`" if character.isprintable() else "a character"
    if not (character.isascii() and character.isprintable()):
        name += f" (U+{ord(character):04X} {unicodedata.name(character, 'control code')})"
    return line.fault("unknown-character", f"{name} has no meaning in a diagram", index, *hints)


class Grid:
    """The grid's characters by place. Making one reads them, and collects `faults`."""

    def __init__(self, rows: list[Line], extras: Extras) -> None:
        self._rows = rows[::-1]
        marked = [
            (index, line, character)
            for line in reversed(range(len(rows)))
            for index, character in enumerate(self._rows[line].text)
            if character != " "
        ]
        places = [index for index, _, character in marked if character not in JOINTS]
        # One stray space before every line is no half offset.
        self._margin = int(bool(places) and all(index % 2 for index in places))
        self.columns = max((len(row.text) - self._margin for row in rows), default=0)
        self.lines = len(rows)
        self.faces: dict[Place, Face] = {}
        self.markers: dict[Place, str] = {}
        self.joints: list[Joint] = []
        self.letters: set[str] = set()
        self.faults: list[Fault] = []
        # A misspelt character might have been anything, so its neighbours get no error.
        self._misspelt: set[Place] = set()

        joints = []
        for index, line, character in marked:
            place = index - self._margin, line
            if character in JOINTS and character not in extras.excused & {"S", "v"}:
                joints.append((place, character))
            elif character != "x":
                self._read_cell(place, character, extras)
        crowded = self._report_overlaps()
        self._join(joints, crowded)

    def _fault(self, code: str, message: str, place: Place, *hints: str) -> None:
        row = self._rows[place[1]]
        self.faults.append(row.fault(code, message, place[0] + self._margin, *hints))

    def _read_cell(self, place: Place, character: str, extras: Extras) -> None:
        if character in FACES:
            self.faces[place] = FACES[character]
        elif letter := extras.letters.get(character):
            self.letters.add(character)
            if letter.number is not None:
                self.faces[place] = letter.number
            if letter.is_marker:
                self.markers[place] = character
        else:
            self._misspelt.add(place)
            if character not in extras.excused and character not in self.letters:
                row = self._rows[place[1]]
                self.faults.append(misspelt(character, row, place[0] + self._margin))
            if character.isalpha():
                self.letters.add(character)

    def _report_overlaps(self) -> set[int]:
        """Report each run of crowded cells, and each pair of crowded rows, once."""
        taken = dict.fromkeys([*self.faces, *self.markers])
        lines: set[int] = set()
        pairs: set[int] = set()
        for column, line in taken:
            if (column - 1, line) in taken and (column - 2, line) not in taken:
                hints = "add a space or a joint", "for 10 and over, declare a letter: `pips:T10`"
                self._fault("overlapping-cells", "two cells overlap", (column, line), *hints)
                lines.add(line)
            elif line not in pairs and any((column + d, line + 1) in taken for d in (-1, 0, 1)):
                message = "this row overlaps the one above: rows need a blank line between"
                self._fault("overlapping-cells", message, (column, line))
                pairs.add(line)
                lines.update((line, line + 1))
        return lines

    def _join(self, joints: list[tuple[Place, str]], crowded: set[int]) -> None:
        halves: dict[Place, Place] = {}
        # Lines that one slip has moved sideways. Their other joints get no error of their own.
        shifted = {line + step for line in crowded for step in (-1, 1)}
        for place, character in joints:
            column, line = place
            across = (column - 1, line), (column + 1, line)
            upright = (column, line + 1), (column, line - 1)
            fitting = [p for p in (across, upright) if p[0] in self.faces and p[1] in self.faces]
            wanted = [upright] * (character not in _ACROSS_ONLY)
            wanted += [across] * (character not in _UPRIGHT_ONLY)
            if pair := next((pair for pair in fitting if pair in wanted), None):
                self._add(Joint(*pair, cast(Sign, _SIGNS.get(character, character))), halves)
            elif self._misspelt.intersection([*across, *upright]):
                continue
            elif fitting:
                other = (_ACROSS_ONLY | _UPRIGHT_ONLY)[character]
                lie = "side by side" if fitting[0] == across else "stacked"
                message = f"`{character}` cannot join cells that are {lie}: use `{other}`"
                self._fault("wrong-joint", message, place)
            elif line not in shifted:
                pair = max(wanted, key=lambda ends: sum(end in self.faces for end in ends))
                if self._report_dangling(place, character, pair, pair == upright):
                    shifted.update((line, line - 2))

    def _report_dangling(
        self, place: Place, character: str, ends: tuple[Place, Place], is_upright: bool
    ) -> bool:
        """Returns whether a line that slipped by one column would explain it."""
        sides = ("above it", "below it") if is_upright else ("on its left", "on its right")
        empty = [pair for pair in zip(sides, ends, strict=True) if pair[1] not in self.faces]
        ways = list(self._slips([end for _, end in empty])) if is_upright else []
        hints = []
        if ways:
            hints.append(f"move it one column {' or '.join(ways)}, or line up the rows")
        elif not is_upright:
            hints.append(f"a joint touches both its cells, like `1{character}2`")
        message = f"`{character}` has no cell {' or '.join(side for side, _ in empty)}"
        self._fault("dangling-joint", message, place, *hints)
        return bool(ways)

    def _slips(self, ends: list[Place]) -> Iterator[str]:
        for way, step in ("left", -1), ("right", 1):
            if all((column + step, line) in self.faces for column, line in ends):
                yield way

    def _add(self, joint: Joint, halves: dict[Place, Place]) -> None:
        ends = joint.first, joint.second
        solids = sum(self.faces[end] == SOLID for end in ends)
        if solids == 1:
            self._fault("mixed-solid", "`#` joins only `#`", joint.middle)
        elif not solids and joint.sign != BAR:
            if shared := next((end for end in ends if end in halves), None):
                column, line = halves[shared]
                other = self._rows[line].text[column + self._margin]
                lie = "above it" if line > shared[1] else "on its right"
                lie = "on its left" if column < shared[0] else lie
                this = self._rows[joint.middle[1]].text[joint.middle[0] + self._margin]
                message = (
                    f"the {self.faces[shared]} is in two tiles: "
                    f"by this `{this}`, and by the `{other}` {lie}"
                )
                self._fault("shared-half", message, joint.middle, "remove one of the two joints")
                return
            halves.update(dict.fromkeys(ends, joint.middle))
        self.joints.append(joint)
