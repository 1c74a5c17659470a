"""A dungeon in words: the key to its rooms, and how each tile was laid."""

from donimoes_docs.engine.table import Bounds
from donimoes_docs.messages import listing
from donimoes_docs.tools.dungeon.layout import Placed, name, wanted_turn
from donimoes_docs.tools.dungeon.plan import Plan, Room
from donimoes_docs.tools.dungeon.themes import KINDS, WATER

_COMPASS = {"U": "north", "R": "east", "D": "south", "L": "west"}


def kind_of(room: Room) -> str:
    """`arcane`, or `arcane, great hall`."""
    return KINDS[room.kind] + ", great hall" * bool(room.hall)


def ways_out(plan: Plan, room: Room) -> str:
    """`Entrance from the south. Doors to 2 and 5. Stairs to 9.`"""
    sentences = []
    if plan.entrance.square in room.squares:
        side = plan.entrance.side
        sentences.append(f"Entrance from the {_COMPASS[side]}" if side else "Entrance by a shaft")
    if room.crossing:
        sentences.append(f"A {room.crossing} crosses it")
    for kind in "door", "secret door", "stairs", "waterfall":
        beyond = {
            plan.room_at(far).number for way, _, far in plan.ways_from(room.squares) if way == kind
        }
        if beyond:
            plural = "s" * (len(beyond) > 1 and kind != "stairs")
            direction = "from" if kind == "waterfall" and room.kind != WATER else "to"
            sentences.append(f"{kind.capitalize()}{plural} {direction} {listing(sorted(beyond))}")
    return " ".join(f"{sentence}." for sentence in sentences)


def room_numbers(plan: Plan) -> str:
    """The map for a terminal: each square's number in the key."""
    labels = {square: str(room.number) for room in plan.rooms for square in room.squares}
    left, bottom, right, top = Bounds.of(labels)
    return "\n".join(
        " ".join(f"{labels.get((x, y), '.'):>2}" for x in range(left, right + 1))
        for y in range(top, bottom - 1, -1)
    )


def how_laid(placed: Placed) -> str:
    """What follows the tile's name: `joins the 3 of 36 and turns left`."""
    if placed.host is None:
        return "can join nowhere, and starts a new group" if placed.group else "starts the dungeon"
    face = f"the {placed.inner.number} of {name(placed.host)}"
    if placed.alongside:
        return f"finds no open end, and lies alongside {face}"
    if placed.turn is None:
        return f"joins {face} and lies east–west"
    return f"joins {face} and {'goes' if placed.turn == 'straight' else 'turns'} {placed.turn}"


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
