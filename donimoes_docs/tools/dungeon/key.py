"""A dungeon in words: the key to its rooms, and how each tile was laid."""

from donimoes_docs.engine.puzzle.layout import Bounds
from donimoes_docs.messages import Message, joined, listing, plural
from donimoes_docs.tools.dungeon.plan import Plan, Room
from donimoes_docs.tools.dungeon.rules import Dungeon, Placed, name, wanted_turn
from donimoes_docs.tools.dungeon.themes import KINDS, WATER

_ENTRANCES = {
    "U": Message("Entrance from the north."),
    "R": Message("Entrance from the east."),
    "D": Message("Entrance from the south."),
    "L": Message("Entrance from the west."),
    None: Message("Entrance by a shaft."),
}
_CROSSINGS = {
    "ferry": Message("A ferry crosses it."),
    "rope bridge": Message("A rope bridge crosses it."),
}


def groups_of(dungeon: Dungeon) -> Message:
    return plural("{count} group", "{count} groups", len(dungeon.roots))


def kind_of(room: Room) -> Message:
    kind = KINDS[room.kind]
    return Message("{kind}, great hall", kind=kind) if room.hall else kind


def room_title(room: Room) -> Message:
    return joined("", (room.theme.title, " (", kind_of(room), ")"))


def ways_out(plan: Plan, room: Room) -> Message:
    """`Entrance from the south. Doors to 2 and 5. Stairs to 9.`"""
    sentences = [_ENTRANCES[plan.entrance.side]] * (plan.entrance.square in room.squares)
    if room.crossing:
        sentences.append(_CROSSINGS[room.crossing])
    for kind in "door", "secret door", "stairs", "waterfall":
        ends = (far for way, _, far in plan.ways_from(room.squares) if way == kind)
        if beyond := sorted({plan.room_at(far).number for far in ends}):
            sentences.append(_ways(kind, room, len(beyond), listing(beyond)))
    return joined(" ", sentences)


def _ways(kind: str, room: Room, count: int, rooms: Message) -> Message:
    if kind == "door":
        return plural("Door to {rooms}.", "Doors to {rooms}.", count, rooms=rooms)
    if kind == "secret door":
        return plural("Secret door to {rooms}.", "Secret doors to {rooms}.", count, rooms=rooms)
    if kind == "stairs":
        return Message("Stairs to {rooms}.", rooms=rooms)
    if room.kind == WATER:
        return plural("Waterfall to {rooms}.", "Waterfalls to {rooms}.", count, rooms=rooms)
    return plural("Waterfall from {rooms}.", "Waterfalls from {rooms}.", count, rooms=rooms)


def room_numbers(plan: Plan) -> str:
    """The map for a terminal: each square's number in the key."""
    labels = {square: str(room.number) for room in plan.rooms for square in room.squares}
    left, bottom, right, top = Bounds.of(labels)
    return "\n".join(
        " ".join(f"{labels.get((x, y), '.'):>2}" for x in range(left, right + 1))
        for y in range(top, bottom - 1, -1)
    )


def how_laid(placed: Placed) -> Message:
    if placed.host is None:
        if placed.group:
            return Message("It can join nowhere, and starts a new group.")
        return Message("It starts the dungeon.")
    end = {"number": placed.inner.number, "tile": name(placed.host)}
    if placed.alongside:
        return Message("It finds no open end, and lies alongside the {number} of {tile}.", **end)
    return {
        None: Message("It joins the {number} of {tile} and lies east–west.", **end),
        "straight": Message("It joins the {number} of {tile} and goes straight.", **end),
        "left": Message("It joins the {number} of {tile} and turns left.", **end),
        "right": Message("It joins the {number} of {tile} and turns right.", **end),
    }[placed.turn]


def why_there(placed: Placed) -> str:
    """The rule that chose the tile's host, or left it with none."""
    low, high = placed.tile
    if placed.host is None:
        wanted = low if placed.tile.is_double else f"open {low} or {high}"
        return f"there is no {wanted} with room" if placed.group else "it is the first tile"
    if placed.alongside:
        return f"that is the oldest {low} with room"
    if placed.inner.number == low:
        return f"that is the oldest open {low} with room"
    return f"no open {low} has room, and that is the oldest open {high} that has"


def why_that_turn(placed: Placed, host: Placed) -> str:
    wanted = wanted_turn(placed.tile, placed.inner.number, host)
    if placed.turn != wanted:
        return f"it has no room to go {wanted}"
    if wanted == "straight":
        return f"{name(host.tile)} is the first tile of its group"
    side = "lower" if wanted == "left" else "higher"
    return f"its outer {placed.outer.number} is {side} than its matching {placed.inner.number}"
