"""A record as a reader follows it: what is seen and said at the deal, and after each move."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from donimoes_docs.diagram.scene import Scene, stacked
from donimoes_docs.diagram.shapes import Box
from donimoes_docs.engine.examples.figure import not_allowed
from donimoes_docs.engine.game import AnyTable
from donimoes_docs.engine.playing.match import hands_scene, news, whole_scene
from donimoes_docs.engine.playing.record import Record, Turn
from donimoes_docs.messages import Message, joined
from donimoes_docs.tiles import Tile


class Moment(NamedTuple):
    """`title` names the move, and `said` is what came of it."""

    title: str
    said: Sequence[str]
    table: AnyTable


def moments(record: Record) -> list[Moment]:
    """The deal, and then one for each turn."""
    found = [Moment(Message("The deal"), (), record.deal)]
    for number, turn in enumerate(record.turns, 1):
        title = Message(
            "{number}. {name}: {move}",
            number=number,
            name=record.names[turn.seat - 1],
            move=turn.move.shown,
        )
        if turn.refusal:
            said = [not_allowed(turn.refusal).text]
        else:
            said = list(news(record.game, found[-1].table, turn.move, turn.table))
        found.append(Moment(title, said, turn.table))
    return found


def in_a_column(before: AnyTable, turn: Turn) -> Message:
    """The move, with any tiles that it drew and any points that it gave its seat."""
    seat = turn.seat - 1
    drawn = Counter(turn.table.hands[seat]) - Counter(before.hands[seat])
    gain = turn.table.points[seat] - before.points[seat]
    results: list[object] = [tile for tile in drawn.elements() if isinstance(tile, Tile)]
    results += [f"{gain:+}".replace("-", "−")] if gain else []
    results += [Message("not allowed")] if turn.refusal else []
    if not results:
        return turn.move.shown
    return Message("{thing} ({note})", thing=turn.move.shown, note=joined(", ", results))


def scene_at(record: Record, table: AnyTable) -> Scene:
    """Every hand is face up."""
    return whole_scene(record.game, table, table.points, record.names)


def steady_scenes(record: Record) -> list[Scene]:
    """One for each moment, all in one box, so that the hands stay put as the table grows."""
    tables = [record.deal, *(turn.table for turn in record.turns)]
    laid = _in_one_box([record.game.picture(table) for table in tables])
    held = [hands_scene(record.game, table, table.points, record.names) for table in tables]
    return [stacked(pair) for pair in zip(laid, _in_one_box(held), strict=True)]


def _in_one_box(scenes: list[Scene]) -> list[Scene]:
    width, height = max(s.box.width for s in scenes), max(s.box.height for s in scenes)
    centred = (s.at((width - s.box.width) / 2, (height - s.box.height) / 2) for s in scenes)
    return [replace(s, box=Box(0, 0, width, height)) for s in centred]
