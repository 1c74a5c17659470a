"""A diagram in words, for someone who cannot see it."""

from collections.abc import Iterator, Sequence

from donimoes_docs.diagnostics import counted
from donimoes_docs.diagram.model import BAR, SOLID, UNKNOWN, Diagram, Face, Place, Square
from donimoes_docs.diagram.pieces import has_peak
from donimoes_docs.messages import listing

# A double-nine set. A listener can't hold more, so a larger board is only summed up.
_MOST_CELLS = 110
_MOST_ITEMS = 16
_SIGNS = {
    ">": "moved right",
    "<": "moved left",
    "^": "moved up",
    "v": "moved down",
    "+": "added",
    "*": "crossed out",
}
_WAYS = {"L": "left", "R": "right", "U": "up", "D": "down"}
_MARKERS = {"b": "black", "w": "white"}


def describe(diagram: Diagram, faults: Sequence[Square] = ()) -> str:
    """What there is, each row from the top, and then what lies on the board."""
    sentences = [_summary(diagram)] if diagram.columns else []
    if len(diagram.cells) <= _MOST_CELLS:
        sentences += _rows(diagram)
    sentences += _extras(diagram, faults)
    return " ".join(f"{sentence}." for sentence in sentences) or "An empty table."


def _summary(diagram: Diagram) -> str:
    tiles = len(diagram.tiles)
    solid = sum(cell.face == SOLID for cell in diagram.cells)
    parts = [
        counted(count, *nouns)
        for count, *nouns in (
            (tiles, "domino", "dominoes"),
            (len(diagram.cells) - solid - 2 * tiles, "unjoined number", ""),
            (solid, "solid square", ""),
        )
        if count
    ]
    width, height = (diagram.columns + 1) / 2, (diagram.lines + 1) / 2
    return f"{listing(parts) or 'An empty board'}, {width:g} wide and {height:g} high"


def _rows(diagram: Diagram) -> Iterator[str]:
    """A domino is told once, in the row of its left or top half."""
    faces = diagram.faces
    tiles = {tile.first: tile for tile in diagram.tiles}
    seconds = {tile.second for tile in tiles.values()}
    rows: dict[int, list[str]] = {}
    next_column: dict[int, int] = {}
    for at, face in diagram.cells:
        column, line = at
        follows = column == next_column.get(line, 0)
        if at in seconds:
            if follows:
                next_column[line] = column + 2
            continue
        words = "solid" if face == SOLID else _face(face)
        if tile := tiles.get(at):
            words = _tile(face, faces[tile.second], tile.is_upright)
            words += f" {_SIGNS[tile.sign]}" if tile.sign else ""
        rows.setdefault(line, []).append(
            words if follows else f"{words} at column {_count(column)}"
        )
        next_column[line] = column + 2
    for line in sorted(rows, reverse=True):
        yield f"Row {_count(diagram.lines - 1 - line)}: {', '.join(rows[line])}"


def _extras(diagram: Diagram, faults: Sequence[Square]) -> Iterator[str]:
    def where(at: Place) -> str:
        return f"row {_count(diagram.lines - 1 - at[1])} column {_count(at[0])}"

    left, bottom = diagram.origin
    lists = {
        "Markers": [
            f"{_MARKERS.get(m.letter, m.letter)} at {where(m.at)}" for m in diagram.markers
        ],
        "Dice": [f"{die.face} at {where(die.at)}" for die in diagram.dice],
        "Arrows": [
            f"from {where(arrow.start)} "
            + _some([f"{_WAYS[way]} {length}" for way, length in arrow.legs], " then ")
            for arrow in diagram.arrows
        ],
        "Bars": [
            f"{'below' if joint.is_upright else 'right of'} {where(joint.first)}"
            for joint in diagram.joints
            if joint.sign == BAR
        ],
        "Queue": [_tile(*faces, upright=False) for faces in diagram.queue],
        "At fault": [where((2 * (x - left), 2 * (y - bottom))) for x, y in faults],
    }
    for title, items in lists.items():
        if items:
            yield f"{title}: {_some(items, ', ', 55 if title == 'Queue' else _MOST_ITEMS)}"
    if has_peak(diagram):
        yield "The two middle columns are the peak"
    if "paths" in diagram.options:
        yield "Paths join neighbours that differ by 0 or 1"


def _some(items: list[str], separator: str, most: int = _MOST_ITEMS) -> str:
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return separator.join(items[:most]) + rest


def _tile(first: Face, second: Face, upright: bool) -> str:
    if first == second == UNKNOWN:
        return "face down upright" if upright else "face down"
    return f"{_face(first)}{' over ' if upright else '-'}{_face(second)}"


def _face(face: Face) -> str:
    return "unknown" if face == UNKNOWN else str(face)


def _count(half_cells: int) -> str:
    """A row or column, from 1."""
    return f"{half_cells / 2 + 1:g}"
