"""The table, what is said of a hand, and what the page shows for a `draw` block."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from donimoes_docs.diagram.drawing.picture import Picture
from donimoes_docs.diagram.drawing.scene import Scene, in_rows
from donimoes_docs.engine.examples.figure import Panel, Panels, Part, Remark, Tally
from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.game.pictures.chain_scene import chain_scene
from donimoes_docs.engine.game.pictures.scene_parts import (
    SCALE,
    boneyard_note,
    noted,
    tile_row,
    titled,
)
from donimoes_docs.engine.game.seats import seat_name
from donimoes_docs.games.draw.rules import DrawTable, Ending, Hands, Rules, lightness, opening
from donimoes_docs.messages import Message, capitalised, joined, listing, plural
from donimoes_docs.tiles import Tile, full_set

if TYPE_CHECKING:
    from donimoes_docs.diagram.drawing.canvas import Canvas

_LARGEST_LYING = 9


def picture(game: Rules, view: DrawTable) -> Scene:
    is_counted = game.scoring == "fives" and view.chain.links
    return noted(
        chain_scene(view.chain, game.ends(view) if is_counted else ()),
        _count_remark(game, view) if is_counted else "",
        boneyard_note(view),
    )


def announce(game: Rules, before: DrawTable, move: Move, after: DrawTable) -> Sequence[str]:
    said = list(Rules.announce(game, before, move, after))
    if after.turn is None:
        said.append(_ending_remark(Ending.of(after.hands), after.hands, game.scoring))
    return said


def end_sum(game: Rules, table: DrawTable) -> str:
    """`5 + 5 + 2 = 12`, with both halves of a double."""
    halves = [str(end.number) for end in game.ends(table) for _ in range(1 + end.tile.is_double)]
    count = game.count(table)
    return f"{' + '.join(halves)} = {count}" if len(halves) > 1 else str(count)


def _count_remark(game: Rules, table: DrawTable) -> Message:
    return Message("The ringed ends count {sum}.", sum=end_sum(game, table))


def play_parts(
    game: Rules, plays: Sequence[tuple[DrawTable, int]], refused: Tile | None, is_counted: bool
) -> list[Part]:
    """`plays` have the table after each and its points, and `refused` is the tile tried next."""
    panels, parts = [], list[Part]()
    if plays:
        last, _ = plays[-1]
        scene = chain_scene(last.chain, game.ends(last) if is_counted else ())
        panels.append(Panel(scene.picture(SCALE)))
        parts += [Remark(_count_remark(game, last))] if is_counted else []
    if refused:
        row = tile_row([refused], {refused: "bad"})
        panels.append(Panel(row.picture(SCALE), Message("Not allowed")))
    if plays and game.scoring == "fives":
        rows = (
            (table.chain.links[-1].move.shown, end_sum(game, table), str(points))
            for table, points in plays
        )
        parts.append(Tally((Message("Play"), Message("Count"), Message("Points")), tuple(rows)))
    return [Panels(tuple(panels)), *parts]


def why_it_opens(tile: Tile) -> Message:
    if tile.is_double:
        return Message("the {tile} is the highest double held", tile=tile)
    return Message(
        "no double is held, and the {tile} is highest by its larger number, then its smaller",
        tile=tile,
    )


def opening_parts(hands: Hands) -> list[Part]:
    seat, tile = opening(hands)
    rows = [titled(tile_row(hand, {tile: "good"}), seat_name(n)) for n, hand in enumerate(hands, 1)]
    remark = Message("Seat {seat} opens: {why}.", seat=seat, why=why_it_opens(tile))
    return [Panels((Panel(in_rows(rows).picture(SCALE)),)), Remark(remark)]


def why_it_wins(ending: Ending, hands: Hands) -> Message:
    seat, fewest = ending.winner, ending.pips[ending.winner - 1]
    if hands and not hands[seat - 1]:
        return Message("seat {seat} is out", seat=seat)
    if ending.pips.count(fewest) == 1:
        return Message("seat {seat} has the fewest pips, {pips}", seat=seat, pips=fewest)
    tied = [each for each, pips in enumerate(ending.pips, 1) if pips == fewest]
    best, next_best = sorted(min(map(lightness, hands[each - 1])) for each in tied)[:2]
    why = Message(
        "seats {seats} tie on {pips}, and the {tile} is their lightest tile",
        seats=listing(tied),
        pips=fewest,
        tile=min(hands[seat - 1], key=lightness),
    )
    if best[0] == next_best[0]:
        return Message("{why}, as its larger number is the smaller", why=why)
    return why


def difference_sum(ending: Ending) -> str:
    theirs, own = " + ".join(map(str, ending.opponents_pips)), ending.pips[ending.winner - 1]
    return f"{theirs} − {own} = {ending.difference}"


def why_it_scores(ending: Ending, scoring: str) -> Message:
    if scoring == "fives":
        return Message(
            "All Fives rounds {difference} to {rounded} and divides that by 5",
            difference=ending.difference,
            rounded=ending.rounded,
        )
    return Message("block scoring pays the whole difference")


def _ending_remark(ending: Ending, hands: Hands, scoring: str) -> Message:
    return Message(
        "{why}. The difference is {sum}, and {how}.",
        why=capitalised(why_it_wins(ending, hands)),
        sum=difference_sum(ending),
        how=why_it_scores(ending, scoring),
    )


def _held(ending: Ending, seat: int) -> tuple[Message, str]:
    """A note of a seat's pips, and its colour."""
    pips = plural("{count} pip", "{count} pips", ending.pips[seat - 1])
    return (
        (Message("{pips}, wins", pips=pips), "good") if seat == ending.winner else (pips, "muted")
    )


def ending_parts(ending: Ending, hands: Hands, scoring: str) -> list[Part]:
    rows = [
        titled(tile_row(hand), seat_name(seat), *_held(ending, seat))
        for seat, hand in enumerate(hands, 1)
    ]
    shown = in_rows(rows).picture(SCALE) if hands else _pips_picture(ending)
    score = Message(
        "Seat {seat} scores {points}.", seat=ending.winner, points=ending.score(scoring)
    )
    return [
        Panels((Panel(shown),)),
        Remark(joined(" ", [_ending_remark(ending, hands, scoring), score])),
    ]


def _pips_picture(ending: Ending) -> Picture:
    """Totals name no tiles, so each is a bar."""
    left, longest, step = 1.6, 4.5, 0.6

    def paint(canvas: "Canvas") -> None:
        for index, pips in enumerate(ending.pips):
            y, length = (index + 0.5) * step, longest * pips / max(ending.pips)
            wins = index + 1 == ending.winner
            canvas.text(0.05, y, seat_name(index + 1), size=0.375, anchor="start", room=left - 0.15)
            canvas.rect(left, y - 0.2, length + 0.04, 0.4, fill="good" if wins else "faint")
            label, colour = _held(ending, index + 1)
            canvas.text(
                left + length + 0.2, y, label, size=0.375, anchor="start", colour=colour, room=2.9
            )

    alt = Message("The pips left, by seat: {pips}.", pips=listing(ending.pips))
    return Picture(left + longest + 3.2, len(ending.pips) * step, alt, paint)


def set_parts(highest: int) -> list[Part]:
    """A row for each larger number, which makes a triangle. A large set stands upright."""
    tiles, upright = full_set(highest), highest > _LARGEST_LYING
    across, down = (1.1, 2.1) if upright else (2.1, 1.1)

    def paint(canvas: "Canvas") -> None:
        with canvas.group(scale=SCALE):
            for low, high in tiles:
                canvas.tile(low * across + 0.05, high * down + 0.05, high, low, upright)

    text = Message("The double-{highest} set has {count} tiles.", highest=highest, count=len(tiles))
    shown = Picture((highest + 1) * across * SCALE, (highest + 1) * down * SCALE, text, paint)
    return [Panels((Panel(shown, text),))]
