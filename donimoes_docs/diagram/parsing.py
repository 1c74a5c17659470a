"""Text to a Diagram."""

import re
from collections.abc import Iterator

from donimoes_docs.diagnostics import Fault, TextError
from donimoes_docs.diagram.extras import Extras, Item, read_extras
from donimoes_docs.diagram.grid import FACES, JOINTS, Grid, misspelt
from donimoes_docs.diagram.model import SOLID, Cell, Diagram, Face, Marker, Place
from donimoes_docs.diagram.sections import Line, Sections, split_sections

MOST_CELLS = 200
PEAK_NEEDS = "`peak` needs two rows and an even width"
# A file that is no diagram at all would otherwise get an error for each character.
_MOST_FAULTS = 20


def parse_diagram(text: str) -> Diagram:
    """Read a diagram. Raises TextError, a ValueError, with each fault's line, column and cause."""
    sections = split_sections(text)
    _refuse_if_too_large(sections)
    extras = read_extras(sections.extras)
    grid = Grid(sections.grid, extras)
    faults = sections.faults + extras.faults + grid.faults
    queue = _read_queue(sections, extras, faults)
    # These follow from the frame and the letters, so an earlier fault can be their only cause.
    if not (grid.faults or sections.faults):
        faults += _misplaced(grid, extras)
        typed = grid.letters.union(*(line.text for line in sections.queue))
        faults += [
            letter.item.fault("unused-letter", f"`{name}` is declared, but is not in the grid")
            for name, letter in extras.letters.items()
            if name not in typed
        ]
    if faults:
        raise TextError(*sorted(faults, key=lambda f: (f.line, f.column))[:_MOST_FAULTS])

    diagram = Diagram(
        grid.columns,
        grid.lines,
        tuple(Cell(*cell) for cell in grid.faces.items()),
        tuple(grid.joints),
        (*(Marker(*marker) for marker in grid.markers.items()), *(m for m, _ in extras.markers)),
        tuple(die for die, _ in extras.dice),
        tuple(arrow for arrow, _ in extras.arrows),
        queue,
        frozenset(extras.options),
    )
    if not (diagram.cells or diagram.markers or diagram.dice or diagram.arrows or queue):
        first = sections.grid[0] if sections.grid else Line(1, "", "")
        raise TextError(first.fault("empty-diagram", "there is nothing to draw", first.indent))
    if "peak" in extras.options and not diagram.has_room_for_peak:
        raise TextError(extras.options["peak"].fault("bad-option", PEAK_NEEDS))
    return diagram


def is_diagram_enough(diagram: Diagram) -> bool:
    """Whether text that parses, but is not marked as a diagram, was meant as one."""
    return bool(diagram.joints or diagram.queue) or diagram.lines > 1


def is_nearly_diagram(text: str) -> bool:
    """Whether text that does not parse is a diagram with a typo, and not code."""
    sections = split_sections(text)
    rows = [line.text for line in sections.grid or sections.queue if line.text]
    grid = "\n".join(rows)
    if not ("|" in grid or len(rows) > 1) or grid.count("=") + grid.count(",") > 1:
        return False
    if re.search(r"[^\W\d_]{3}", grid):
        return False
    known = {*FACES, *JOINTS, "x", *read_extras(sections.extras).letters}
    visible = len(grid) - grid.count(" ") - grid.count("\n")
    return 3 * sum(map(grid.count, known)) >= 2 * visible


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


def _misplaced(grid: Grid, extras: Extras) -> Iterator[Fault]:
    def off_board(places: list[Place], item: Item) -> Iterator[Fault]:
        for column, line in places:
            if not (0 <= column < grid.columns and 0 <= line < grid.lines):
                size = f"{(grid.columns + 1) // 2} × {(grid.lines + 1) // 2}"
                message = f"({column // 2},{line // 2}) is off the board, which is {size} cells"
                yield item.fault("off-board", message, "(0,0) is the bottom left")
                return

    lettered = {at: f"the grid's `{letter}`" for at, letter in grid.markers.items()}
    for kind, pieces, taken in ("markers", extras.markers, lettered), ("dice", extras.dice, {}):
        for piece, item in pieces:
            yield from off_board([piece.at], item)
            if piece.at in taken:
                message = f"two {kind} are on one place: {taken[piece.at]} and `{item.text}`"
                yield item.fault("duplicate-extra", message)
            taken[piece.at] = f"`{item.text}`"
    for arrow, item in extras.arrows:
        yield from off_board(arrow.corners, item)


def _read_queue(
    sections: Sections, extras: Extras, faults: list[Fault]
) -> tuple[tuple[Face, Face], ...]:
    if sections.queue_mark is None:
        return ()
    message = "a queue is one row of upright tiles"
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
                faults.append(misspelt(character, line, index))
            return ()
        tiles.append((numbers[typed[0]], numbers[typed[2]]))
        last = index
    return tuple(tiles)
