"""A diagram in words, for someone who cannot see it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from donimoes_docs.diagram.model import (
    BAR,
    SOLID,
    UNKNOWN,
    Arrow,
    Diagram,
    Face,
    Place,
    Region,
    Row,
    Sign,
    Square,
)
from donimoes_docs.messages import Message, in_context, joined, listing, plural

# A double-nine set. A listener can't hold more, so a larger board is only summed up.
_MOST_CELLS = 110
_MOST_ITEMS = 16
_LONGEST_LIST = 55
_MARKERS = {"b": in_context("marker", "black"), "w": in_context("marker", "white")}


def describe(diagram: Diagram, faults: Sequence[Square] = ()) -> Message:
    """What there is, each row from the top, and then what lies on the board."""
    sentences = [_summary(diagram)] if diagram.columns else []
    if len(diagram.cells) <= _MOST_CELLS:
        sentences += _rows(diagram)
    sentences += _extras(diagram, faults)
    return joined(" ", sentences) or Message("An empty table.")


def describe_rows(rows: Sequence[Row]) -> Message:
    def told(row: Row) -> Message:
        tiles = joined(", ", (_tile(*faces) for faces in row.tiles)) or Message("no tiles")
        if row.name:
            return Message("{name}: {tiles}.", name=row.name, tiles=tiles)
        return Message("Tiles: {tiles}.", tiles=tiles)

    return joined(" ", map(told, rows))


def _summary(diagram: Diagram) -> Message:
    tiles, empty = len(diagram.tiles), len(diagram.empty_squares)
    solid = sum(cell.face == SOLID for cell in diagram.cells)
    unjoined = len(diagram.cells) - solid - empty - 2 * tiles
    counts = (
        plural("{count:,} domino", "{count:,} dominoes", tiles),
        plural("{count:,} unjoined number", "{count:,} unjoined numbers", unjoined),
        plural("{count:,} solid square", "{count:,} solid squares", solid),
        plural("{count:,} empty square", "{count:,} empty squares", empty),
    )
    size = {"width": _count(diagram.columns - 1), "height": _count(diagram.lines - 1)}
    if pieces := listing(each for each in counts if each.arguments["count"]):
        return Message("{pieces}, {width} wide and {height} high.", pieces=pieces, **size)
    return Message("An empty board, {width} wide and {height} high.", **size)


def _rows(diagram: Diagram) -> Iterator[Message]:
    """A domino is told once, in the row of its left or top half."""
    faces, empty = diagram.faces, diagram.empty_squares
    letters = {at: region.letter for region in diagram.regions for at in region.places}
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
        if tile := tiles.get(at):
            words = _signed(_tile(face, faces[tile.second], tile.is_upright), tile.sign)
        elif at in empty:
            words = letters.get(at) or in_context("square", "empty")
        else:
            words = _face(face)
        if not follows:
            words = Message("{piece} at column {column}", piece=words, column=_count(column))
        rows.setdefault(line, []).append(words)
        next_column[line] = column + 2
    for line in sorted(rows, reverse=True):
        row = _count(diagram.lines - 1 - line)
        yield Message("Row {row}: {pieces}.", row=row, pieces=joined(", ", rows[line]))


def _extras(diagram: Diagram, faults: Sequence[Square]) -> Iterator[Message]:
    def where(at: Place) -> Message:
        row, column = _count(diagram.lines - 1 - at[1]), _count(at[0])
        return Message("row {row} column {column}", row=row, column=column)

    def standing(piece: object, at: Place) -> Message:
        return Message("{piece} at {place}", piece=piece, place=where(at))

    told = diagram.empty_squares if len(diagram.cells) <= _MOST_CELLS else set()
    for region in diagram.regions:
        if not told.issuperset(region.places):
            places = _some([*map(where, region.places)])
            yield Message("Region {letter} covers {places}.", letter=region.letter, places=places)
        yield _condition(region)
    if markers := [standing(_MARKERS.get(letter, letter), at) for at, letter in diagram.markers]:
        yield Message("Markers: {markers}.", markers=_some(markers))
    if dice := [standing(face, at) for at, face in diagram.dice]:
        yield Message("Dice: {dice}.", dice=_some(dice))
    if arrows := [_arrow(arrow, where(arrow.start)) for arrow in diagram.arrows]:
        yield Message("Arrows: {arrows}.", arrows=_some(arrows))
    if bars := [
        Message("below {place}", place=where(joint.first))
        if joint.is_upright
        else Message("right of {place}", place=where(joint.first))
        for joint in diagram.joints
        if joint.sign == BAR
    ]:
        yield Message("Bars: {bars}.", bars=_some(bars))
    if diagram.shades:
        yield Message("Shaded: {places}.", places=_some([*map(where, diagram.shades)]))
    if diagram.rings:
        yield Message("Ringed: {places}.", places=_some([*map(where, diagram.rings)]))
    for at, text in diagram.labels:
        yield Message("The label “{text}” points to {place}.", text=text, place=where(at))
    if queue := [_tile(*faces) for faces in diagram.queue]:
        yield Message("Queue: {tiles}.", tiles=_some(queue, _LONGEST_LIST))
    left, bottom = diagram.origin
    if wrong := [where((2 * (x - left), 2 * (y - bottom))) for x, y in faults]:
        yield Message("At fault: {places}.", places=_some(wrong))
    if diagram.has_peak:
        yield Message("The two middle columns are the peak.")
    if "paths" in diagram.options:
        yield Message("Paths join neighbours that differ by 0 or 1.")
    if "numerals" in diagram.options:
        yield Message("The numbers are shown as digits.")


def _condition(region: Region) -> Message:
    named = {"letter": region.letter, "number": region.condition.number}
    match region.condition.kind:
        case "total":
            return Message("The numbers in region {letter} add up to {number}.", **named)
        case "less":
            return Message("The numbers in region {letter} add up to less than {number}.", **named)
        case "more":
            return Message("The numbers in region {letter} add up to more than {number}.", **named)
        case "same":
            return Message("The numbers in region {letter} are all the same.", **named)
        case "different":
            return Message("The numbers in region {letter} are all different.", **named)
        case "free":
            return Message("Region {letter} takes any numbers.", **named)


def _arrow(arrow: Arrow, start: Message) -> Message:
    legs = [_leg(way, f"{length:g}") for way, length in arrow.legs[:_MOST_ITEMS]]
    route = legs[0]
    for leg in legs[1:]:
        route = Message("{first} then {next}", first=route, next=leg)
    return Message(
        "from {place} {route}", place=start, route=_cut(route, len(arrow.legs) - len(legs))
    )


def _leg(way: str, length: str) -> Message:
    return {
        "L": Message("left {length}", length=length),
        "R": Message("right {length}", length=length),
        "U": Message("up {length}", length=length),
        "D": Message("down {length}", length=length),
    }[way]


def _some(items: Sequence[str], most: int = _MOST_ITEMS) -> Message:
    return _cut(joined(", ", items[:most]), len(items) - most)


def _cut(items: Message, more: int) -> Message:
    if more <= 0:
        return items
    return plural("{items} and {count:,} more", "{items} and {count:,} more", more, items=items)


def _signed(tile: str, sign: Sign) -> str:
    if not sign:
        return tile
    return {
        ">": Message("{tile} moved right", tile=tile),
        "<": Message("{tile} moved left", tile=tile),
        "^": Message("{tile} moved up", tile=tile),
        "v": Message("{tile} moved down", tile=tile),
        "+": Message("{tile} added", tile=tile),
        "*": Message("{tile} crossed out", tile=tile),
    }[sign]


@lru_cache(1024)
def _tile(first: Face, second: Face, upright: bool = False) -> Message:
    if first == second == UNKNOWN:
        return Message("face down upright") if upright else Message("face down")
    if upright:
        return Message("{top} over {bottom}", top=_face(first), bottom=_face(second))
    return joined("-", (_face(first), _face(second)))


def _face(face: Face) -> str:
    if face == SOLID:
        return in_context("square", "solid")
    return in_context("number", "unknown") if face == UNKNOWN else str(face)


def _count(half_cells: int) -> str:
    """A row or column, from 1."""
    return f"{half_cells / 2 + 1:g}"
