"""A record as a reader follows it: what is seen and said at the deal, and after each move."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from donimoes_docs.diagnostics import TextError
from donimoes_docs.diagram.drawing.paths import Box
from donimoes_docs.diagram.drawing.scene import Scene, around, in_rows, overlaid, stacked
from donimoes_docs.engine.bots.best_play import WIN
from donimoes_docs.engine.examples.figure import not_allowed
from donimoes_docs.engine.game.board import boards_of
from donimoes_docs.engine.game.game import AnyGame, AnyTable
from donimoes_docs.engine.game.moves import DRAW, Move
from donimoes_docs.engine.game.news import news
from donimoes_docs.engine.game.pictures.table_scene import hand_scenes, table_scene, whole_scene
from donimoes_docs.engine.game.played_hand import Quiz, Record, Turn
from donimoes_docs.engine.game.table import Pile
from donimoes_docs.messages import Message, joined, listing
from donimoes_docs.tiles import Tile, tile_name

# The player's width over its height, and the most cells that it shows at a comfortable size.
_SCREEN_SHAPE, _AMPLE_HEIGHT = 1.5, 18


class Moment(NamedTuple):
    """`title` names the move, and `said` is what came of it."""

    title: str
    said: Sequence[str]
    table: AnyTable


def moments(record: Record) -> list[Moment]:
    """The deal, and then one for each turn."""
    found = [Moment(Message("The deal"), (), record.deal)]
    for number, turn in enumerate(record.turns, 1):
        name, move = record.names[turn.seat - 1], turn.move.labelled(record.game.LABELS)
        title = Message("{number}. {name}: {move}", number=number, name=name, move=move)
        if turn.refusal:
            said = [not_allowed(turn.refusal).text]
        else:
            heard = news(record.game, found[-1].table, turn.move, turn.table)
            # A game that has no words of its own for a move only repeats the title.
            said = [each for each in heard if each != f"Seat {turn.seat}: {move}."]
        found.append(Moment(title, said, turn.table))
    return found


def in_a_column(game: AnyGame, before: AnyTable, turn: Turn[AnyTable]) -> Message:
    """The move, with any tiles that it drew and any points that it gave its seat."""
    seat = turn.seat - 1
    drawn = Counter(turn.table.hands[seat]) - Counter(before.hands[seat])
    gain = turn.table.points[seat] - before.points[seat]
    results: list[object] = [tile for tile in drawn.elements() if isinstance(tile, Tile)]
    if results and turn.move != DRAW:
        results = [Message("draws {tiles}", tiles=listing(results))]
    results += [f"{gain:+}".replace("-", "−")] if gain else []
    results += [Message("not allowed")] if turn.refusal else []
    move = turn.move.labelled(game.LABELS)
    if not results:
        return move
    return Message("{thing} ({note})", thing=move, note=joined(", ", results))


def scene_at(record: Record, table: AnyTable) -> Scene:
    """Every hand is face up. A seat's score is left out while it is 0."""
    return whole_scene(record.game, table, [each or None for each in table.points], record.names)


def secrets(table: AnyTable) -> Iterator[Message]:
    """What lies face down, as far as a record lists it. In a quiz, both sides know it."""
    for name, part in vars(table).items():
        if isinstance(part, Pile) and (order := _listed(part)):
            if name == "boneyard":
                yield Message("The boneyard, in order: {tiles}.", tiles=joined(", ", order))
            else:
                title = name.replace("_", " ").capitalize()
                yield Message("{title}: {things}.", title=title, things=joined(", ", order))
    for laid in (laid for board in boards_of(table) for laid in board.tiles if laid.is_face_down):
        halves = Move(tile_name(*laid.numbers), *laid.squares)
        yield Message("Face down: {tile}.", tile=halves.shown)


def _listed(pile: Pile[object]) -> list[object]:
    order = []
    with suppress(TextError):
        while pile:
            top, pile = pile.draw()
            order.append(top)
    return order


def margin_words(margin: int) -> Message:
    if abs(margin) == WIN:
        return Message("a win") if margin > 0 else Message("a loss")
    signed = f"{margin:+}".replace("-", "−") if margin else "0"
    return Message("a margin of {number}", number=signed)


def answer_remarks(game: AnyGame, quiz: Quiz) -> Iterator[Message]:
    """What the best moves get, and what each of the others does."""
    for margin, lines in groupby(quiz.lines, lambda line: line.margin):
        moves = listing([line.move.labelled(game.LABELS) for line in lines], "or")
        if margin == quiz.margin:
            yield Message("Play {moves}, for {margin}.", moves=moves, margin=margin_words(margin))
        else:
            yield Message(
                "After {moves}, it is {margin}.", moves=moves, margin=margin_words(margin)
            )


def steady_scenes(record: Record) -> list[Scene]:
    """One for each moment, all in one box, so that what has not been played stays put."""
    tables = [record.deal, *(turn.table for turn in record.turns)]
    pictures = [table_scene(record.game, table) for table in tables]
    laid = _in_one_box(max(pictures, list(_pinned(pictures)), key=_stillness))
    held = [hand_scenes(record.game, table, table.points, record.names) for table in tables]
    by_seat = [_in_one_box([*map(_centred, hands)]) for hands in zip(*held, strict=True)]
    pairs = list(zip(laid, map(in_rows, zip(*by_seat, strict=True)), strict=True))
    # A screen is wider than it is high, so the hands may do better beside a large table.
    ways = [stacked, _side_by_side]
    best = min(ways, key=lambda way: _room_needed(way(pairs[0]).box))
    return [best(pair) for pair in pairs]


def _room_needed(box: Box) -> float:
    return max(box.width / _SCREEN_SHAPE, box.height, _AMPLE_HEIGHT)


def _side_by_side(scenes: Iterable[Scene]) -> Scene:
    left, right = scenes
    return overlaid([left, right.at(left.box.width + 1, (left.box.height - right.box.height) / 2)])


def _in_one_box(scenes: list[Scene]) -> list[Scene]:
    box = around(scene.box for scene in scenes)
    return [replace(scene, box=box).at(0, 0) for scene in scenes]


def _centred(scene: Scene) -> Scene:
    return scene.at(-scene.box.width / 2, scene.box.top)


def _pinned(scenes: Iterable[Scene]) -> Iterator[Scene]:
    """Each is moved so that most of its targets are where they were in the one before."""
    places: dict[str, Box] = {}
    for scene in scenes:
        left, top = scene.box[:2]
        shifts = Counter(
            (round(places[name].left - box.left, 3), round(places[name].top - box.top, 3))
            for name, box in scene.targets
            if name in places
        )
        east, south = max(shifts, key=shifts.__getitem__, default=(0, 0))
        moved = scene.at(left + east, top + south)
        places = dict(reversed(moved.targets))
        yield moved


def _stillness(scenes: Iterable[Scene]) -> int:
    """How often a piece lies where it lay in the scene before."""
    frames = ({(look, round(x, 2), round(y, 2)) for look, x, y in s.pieces} for s in scenes)
    return sum(len(before & after) for before, after in pairwise(frames))
