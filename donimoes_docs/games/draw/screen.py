"""Draw Dominoes as plain text: the table that a seat sees, and what is said of each move."""

import textwrap
from collections.abc import Iterable, Iterator

from donimoes_docs.diagnostics import counted
from donimoes_docs.games.draw.layout import Layout, shared_number
from donimoes_docs.games.draw.moves import Move, Play, Take
from donimoes_docs.games.draw.state import Finished, State, View
from donimoes_docs.messages import listing
from donimoes_docs.tiles import Tile

_LOOKS = {"classic": "[{}|{}]", "joyful": "({}*{})", "delicious": "{{{}~{}}}"}
_WIDTH = 79


def show(view: View, target: int, scoring: str, style: str) -> str:
    table, layout = view.table, view.table.layout
    lines = [f"Hand {table.number}, playing past {target}. The boneyard has {view.boneyard}."]
    for seat, (total, size) in enumerate(zip(table.totals, view.sizes, strict=True), 1):
        name = f"Seat {seat}{' (you)' * (seat == view.seat)}:"
        lines.append(f"  {name:14}{counted(total, 'point')}, {counted(size, 'tile')}")
    if layout.plays:
        lines += [*_arms(layout, style), _open_ends(layout)]
    else:
        lines.append("The table is empty.")
    if layout.plays and scoring == "fives":
        lines.append(f"The ends count {layout.count}.")
    lines.append(f"Your tiles: {_tiles(view.hand, style) or 'none'}")
    return "\n".join(textwrap.fill(line, _WIDTH, subsequent_indent="    ") for line in lines)


def _tiles(tiles: Iterable[Tile], style: str) -> str:
    faces = sorted(((tile.high, tile.low) for tile in tiles), reverse=True)
    return " ".join(_LOOKS[style].format(*pair) for pair in faces)


def _arms(layout: Layout, style: str) -> Iterator[str]:
    """The main line from end to end, then each branch from the double that it leaves."""
    look, branches = _LOOKS[style], layout.branches
    forks: list[tuple[Tile, Tile]] = []

    def follow(host: Tile, tiles: list[Tile]) -> list[tuple[int, int]]:
        faces = []
        while tiles:
            tile = tiles[0]
            near = shared_number(tile, host)
            faces.append((near, tile.pips - near))
            host, tiles = tile, branches[tile]
            forks.extend((host, other) for other in tiles[1:])
        return faces

    first = layout.plays[0].tile
    onward, *others = [[tile] for tile in branches[first]] or [[]]
    right, left = follow(first, onward), follow(first, others[0] if others else [])
    forks += [(first, tile) for [tile] in others[1:]]
    facing = right[0][0] if right else first.low
    faces = [*(pair[::-1] for pair in reversed(left)), (first.pips - facing, facing), *right]
    yield "Table: " + " ".join(look.format(*pair) for pair in faces)
    while forks:
        host, tile = forks.pop(0)
        arm = " ".join(look.format(*pair) for pair in follow(host, [tile]))
        yield f"  from {look.format(*host)}: {arm}"


def _open_ends(layout: Layout) -> str:
    if star := layout.unfinished_star:
        return f"Only the {star} is open, until it has {len(layout.room[star])} more."
    ends = [
        f"{number} on the {tile}"
        for tile, numbers in layout.room.items()
        for number in dict.fromkeys(numbers)
    ]
    return f"Open: {listing(ends)}."


def announce(before: State, move: Move, after: State, style: str) -> str:
    table = before.table
    finished = after.history[len(before.history) :]
    then = finished[0].table if finished else after.table
    if isinstance(move, Play):
        host, points = then.layout.plays[-1].on, then.points_in_play - table.points_in_play
        deed = f"plays {_tiles([move.tile], style)}"
        deed += f" on {_tiles([host], style)}" if host else " to open"
        deed += f" and scores {points}" * bool(points)
    elif isinstance(move, Take):
        deed = f"draws {counted(then.drawn - table.drawn, 'tile')}"
    else:
        deed = "passes"
    lines = [f"Seat {table.turn} {deed}."]
    for hand in finished:
        lines += ["", *_ending(hand, style), ""]
    return "\n".join(lines)


def _ending(hand: Finished, style: str) -> Iterator[str]:
    winner = hand.ending.winner
    how = "nobody can play" if hand.is_blocked else f"seat {winner} is out"
    yield f"Hand {hand.table.number} is over: {how}."
    for seat, (tiles, pips) in enumerate(zip(hand.hands, hand.ending.pips, strict=True), 1):
        if tiles:
            line = f"  Seat {seat} holds {counted(pips, 'pip')}: {_tiles(tiles, style)}"
            yield textwrap.fill(line, _WIDTH, subsequent_indent="    ")
    yield (
        f"Seat {winner} wins by {hand.ending.difference} and scores {hand.score}. "
        f"The totals are {listing(hand.table.totals)}."
    )
