"""Text to a Diagram."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from donimoes_docs.diagnostics import Fault, TextError, quoted
from donimoes_docs.diagram.model import (
    SOLID,
    UNKNOWN,
    Cell,
    Diagram,
    Face,
    Marker,
    Place,
    Region,
    place_name,
)
from donimoes_docs.diagram.text.extras import MOST_FAULTS, Extras, TypedExtra, read_extras
from donimoes_docs.diagram.text.grid import FACES, JOINTS, TypedGrid, misspelt
from donimoes_docs.diagram.text.sections import Sections, TypedLine, split_sections

MOST_CELLS = 200
PEAK_NEEDS = "`peak` needs two rows and an even width"
# These bound the time that reading and drawing take. A full board with a marker and a die on
# every cell is within them.
_MOST_CHARACTERS = 1_200_000
_MOST_LINES = 10_000
_LONGEST_ARROWS = MOST_CELLS**2
_MOST_MARKED = 1000
# Enough of a block to tell a diagram from code.
_SAMPLE = 20_000
_DECLARES = "[A-Za-z] *[0-9x]|(?i:regions) *:"


class TypedDiagram(NamedTuple):
    """A diagram, and how each part of it was typed."""

    diagram: Diagram
    text: str
    sections: Sections
    grid: TypedGrid
    extras: Extras


def parse_diagram(text: str) -> Diagram:
    """Read a diagram. Raises TextError, a ValueError, with each fault's line, column and cause."""
    diagram, _, sections, grid, _ = read_typed(text)
    if not diagram.cells and diagram == Diagram(grid.columns, grid.lines, options=diagram.options):
        first = sections.grid[0] if sections.grid else TypedLine(1, "", "")
        raise TextError(first.fault("empty-diagram", "there is nothing to draw", first.indent))
    return diagram


def read_typed(text: str) -> TypedDiagram:
    """As `parse_diagram`, but the diagram may be empty."""
    _refuse_if_too_long(text)
    sections = split_sections(text)
    _refuse_if_too_large(sections)
    extras = read_extras(sections.extras)
    grid = TypedGrid(sections.grid, extras)
    faults = sections.faults + list(islice(grid.faults(), MOST_FAULTS + 1))
    # These follow from the frame and the letters, so an earlier fault can be their only cause.
    if sections.extras and not faults:
        faults += islice(_misplaced(grid, extras), MOST_FAULTS + 1)
        typed = grid.letters.union(*(line.text for line in sections.queue))
        faults += [
            letter.item.fault("unused-letter", f"`{name}` is declared, but is not in the grid")
            for name, letter in extras.letters.items()
            if not (name in typed or letter.places or letter.item.line.number in extras.unread)
        ]
    queue = _read_queue(sections, extras, faults)
    if faults := faults + extras.faults:
        raise TextError(*_first_of(faults))

    diagram = Diagram(
        grid.columns,
        grid.lines,
        (*map(Cell._make, grid.faces.items()), *(Cell(at, UNKNOWN) for at in grid.regions)),
        tuple(grid.joints),
        (*(Marker(*marker) for marker in grid.markers.items()), *(m for m, _ in extras.markers)),
        tuple(die for die, _ in extras.dice),
        tuple(arrow for arrow, _ in extras.arrows),
        queue,
        frozenset(name for name, _ in extras.options),
        shades=tuple(at for at, _ in extras.shades),
        rings=tuple(at for at, _ in extras.rings),
        labels=tuple(label for label, _ in extras.labels),
        regions=tuple(_regions(grid, extras)),
    )
    if "peak" in diagram.options and not diagram.has_room_for_peak:
        raise TextError(dict(extras.options)["peak"].fault("bad-option", PEAK_NEEDS))
    return TypedDiagram(diagram, text, sections, grid, extras)


def is_diagram_enough(diagram: Diagram) -> bool:
    """Whether text that parses, but is not marked as a diagram, was meant as one."""
    return bool(diagram.joints or diagram.queue) or diagram.lines > 1


def is_nearly_diagram(text: str) -> bool:
    """Whether text that does not parse is a diagram with a typo, and not code."""
    sections = split_sections(text[:_SAMPLE])
    rows = [line.text for line in sections.grid or sections.queue if line.text]
    grid = "\n".join(rows)
    if not ("|" in grid or len(rows) > 1) or grid.count("=") + grid.count(",") > 1:
        return False
    if re.search(r"[^\W\d_]{3}", grid):
        return False
    # The typo may be in the legend, so its letters count even where it cannot be read.
    legends = (line.text for line in sections.extras if re.search(_DECLARES, line.text))
    letters = re.findall("[A-Za-z]", re.sub(r"[A-Za-z]{4,7} *:|\(.*", "", "\n".join(legends)))
    known = {*FACES, *JOINTS, "x", *letters}
    visible = len(grid) - grid.count(" ") - grid.count("\n")
    return 3 * sum(map(grid.count, known)) >= 2 * visible


def _first_of(faults: list[Fault]) -> list[Fault]:
    first = sorted(faults, key=lambda fault: (fault.line, fault.column))[:MOST_FAULTS]
    if len(faults) > MOST_FAULTS:
        hint = f"only the first {MOST_FAULTS} faults of a diagram are shown"
        first[-1] = replace(first[-1], hints=(*first[-1].hints, hint))
    return first


def _refuse_if_too_long(text: str) -> None:
    lines = max(text.count("\n"), text.count("\r"))
    lines += not text.endswith(("\n", "\r"))
    for size, most, unit in (
        (lines, _MOST_LINES, "lines"),
        (len(text), _MOST_CHARACTERS, "characters"),
    ):
        if size > most:
            message = (
                f"the diagram has {size:,} {unit}, and the limit is "
                f"{MOST_CELLS} × {MOST_CELLS} cells in {most:,} {unit}"
            )
            raise TextError(Fault("too-large", message))


def _refuse_if_too_large(sections: Sections) -> None:
    for lines in filter(None, (sections.grid, sections.queue)):
        widest = max(lines, key=lambda line: len(line.text))
        width, height = (len(widest.text) + 1) // 2, (len(lines) + 1) // 2
        if max(width, height) > MOST_CELLS:
            message = (
                f"the diagram is {width:,} × {height:,} cells, "
                f"and the limit is {MOST_CELLS} × {MOST_CELLS}"
            )
            at = widest if width > MOST_CELLS else lines[0]
            raise TextError(at.fault("too-large", message, at.indent))


def _regions(grid: TypedGrid, extras: Extras) -> Iterator[Region]:
    for name, letter in extras.letters.items():
        if letter.condition:
            typed = (at for at, each in grid.regions.items() if each == name)
            yield Region(name, letter.condition, tuple(sorted([*typed, *letter.places])))


def _misplaced(grid: TypedGrid, extras: Extras) -> Iterator[Fault]:
    def off_board(places: list[Place], item: TypedExtra) -> Iterator[Fault]:
        for column, line in places:
            if not (0 <= column < grid.columns and 0 <= line < grid.lines):
                size = f"{(grid.columns + 1) // 2} × {(grid.lines + 1) // 2}"
                message = f"{place_name((column, line))} is off the board, which is {size} cells"
                yield item.fault("off-board", message, "(0,0) is the bottom left")
                return

    lettered = {at: f"the grid's `{letter}`" for at, letter in grid.markers.items()}
    in_regions = {at: f"the grid's `{letter}`" for at, letter in grid.regions.items()}
    listed = [(at, letter.item) for letter in extras.letters.values() for at in letter.places]
    for kind, pieces, taken in (
        ("markers", [(marker.at, item) for marker, item in extras.markers], lettered),
        ("dice", [(die.at, item) for die, item in extras.dice], {}),
        ("shades", extras.shades, {}),
        ("rings", extras.rings, {}),
        ("labels", [(label.at, item) for label, item in extras.labels], {}),
        ("regions", listed, in_regions),
    ):
        for at, item in pieces:
            yield from off_board([at], item)
            if at in taken:
                message = f"two {kind} are on one place: {taken[at]} and {quoted(item.text)}"
                yield item.fault("duplicate-extra", message)
            taken[at] = quoted(item.text)
    regions = [(at, extras.letters[name].item) for at, name in grid.regions.items()] + listed
    for kind, marked in ("shade", extras.shades), ("ring", extras.rings), ("regions", regions):
        if len(marked) > _MOST_MARKED:
            message = f"`{kind}:` covers {len(marked):,} squares, and the limit is {_MOST_MARKED:,}"
            yield marked[_MOST_MARKED][1].fault("too-large", message)
    length = 0.0
    for arrow, item in extras.arrows:
        yield from (faults := list(off_board(arrow.corners, item)))
        length += 0 if faults else sum(cells for _, cells in arrow.legs)
        if length > _LONGEST_ARROWS:
            message = f"the arrows are too long: the limit is {_LONGEST_ARROWS:,} cells in all"
            yield item.fault("too-large", message)
            return


def _read_queue(
    sections: Sections, extras: Extras, faults: list[Fault]
) -> tuple[tuple[Face, Face], ...]:
    if sections.queue_mark is None:
        return ()
    message = "the queue must be one row of upright tiles"
    hint = "type three lines: the top numbers, a `-` under each, and the bottom numbers"
    if len(sections.queue) != 3:
        at = sections.queue[0] if sections.queue else sections.queue_mark
        faults.append(at.whole_fault("bad-queue", message, hint))
        return ()
    numbers = {name: face for name, face in FACES.items() if face != SOLID} | {
        name: letter.number
        for name, letter in extras.letters.items()
        if letter.number is not None and not letter.is_marker
    }
    width = max(len(line.text) for line in sections.queue)
    tiles: list[tuple[Face, Face]] = []
    last = -2
    for index, typed in enumerate(zip(*(q.text.ljust(width) for q in sections.queue), strict=True)):
        if typed == (" ", " ", " "):
            continue
        fits = typed[0] in numbers and index > last + 1, typed[1] == "-", typed[2] in numbers
        if not all(fits):
            line, character = sections.queue[fits.index(False)], typed[fits.index(False)]
            if character in (*FACES, *JOINTS, *extras.letters, " ", "x"):
                faults.append(line.fault("bad-queue", message, index, hint))
            elif character not in extras.excused:
                code, cause, hints = misspelt(character, "".join(extras.letters))
                faults.append(line.fault(code, cause, index, *hints))
            return ()
        tiles.append((numbers[typed[0]], numbers[typed[2]]))
        last = index
    return tuple(tiles)
