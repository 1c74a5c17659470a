"""Tetromino Road as a Game: seat 1 is dark and seat 2 is light."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import ClassVar

from donimoes_docs.engine.game import Option, Result
from donimoes_docs.engine.playing.seats import leaders
from donimoes_docs.engine.puzzle import Refusal
from donimoes_docs.games.tetromino_road import bot, rules, turn
from donimoes_docs.games.tetromino_road.bitboard import square
from donimoes_docs.games.tetromino_road.board import DARK, LIGHT, SIDES
from donimoes_docs.games.tetromino_road.moves import Move, Placement, describe, parse
from donimoes_docs.games.tetromino_road.roads import Cause
from donimoes_docs.games.tetromino_road.turn import State
from donimoes_docs.games.tetromino_road.view import View, show

_CAUSES: dict[Cause, str] = {
    "sum": "roads: a sum out of reach",
    "clash": "roads: two sums that clash",
    "isolation": "roads: no open neighbour",
    "bottleneck": "roads: the only path",
}
_EVENTS = (
    "turns",
    "turns with no legal domino",
    "dominoes placed",
    "tokens placed",
    "tokens forced back",
    "tetrominoes laid in turn",
    "tetrominoes laid out of turn",
)


class TetrominoRoad:
    OPTIONS: ClassVar[tuple[Option, ...]] = ()
    seats = 2

    def start(self, rng: Random) -> State:
        return turn.deal(rng)

    def to_move(self, state: State) -> int | None:
        side = turn.decider(state)
        return None if side is None else side + 1

    def moves(self, state: State) -> Sequence[Move]:
        return turn.legal_moves(state)

    def parse(self, text: str) -> Move | Refusal:
        return parse(text)

    def play(self, state: State, move: Move, rng: Random) -> State | Refusal:
        return turn.play(state, move)

    def view(self, state: State, seat: int) -> View:
        now = None if turn.decider(state) is None else state.turn
        sizes = tuple(map(len, state.hands))
        return View(seat - 1, state.board, now, state.hands[seat - 1], sizes, len(state.boneyard))

    def show(self, view: View) -> str:
        return show(view)

    def announce(self, before: State, move: Move, after: State) -> str:
        return "\n".join(_news(before, move, after))

    def greedy(self, view: View, moves: Sequence[Move], rng: Random) -> Move:
        return bot.choose(view, moves, rng)

    def result(self, state: State) -> Result:
        scores = state.board.laid_by(DARK), state.board.laid_by(LIGHT)
        causes = Counter(road.cause for road in state.marked)
        tallies = {name: causes[cause] for cause, name in _CAUSES.items()}
        by_four = int(rules.winner(state.board) is not None)
        tallies |= {event: state.events.count(event) for event in _EVENTS}
        # A winning turn is never ended.
        tallies["turns"] += by_four
        rates = {"games ended by four tetrominoes": (by_four, 1)}
        return Result(scores, leaders(scores), tallies, rates)


def _news(before: State, move: Move, after: State) -> Iterator[str]:
    side = turn.decider(before)
    assert side is not None, "no move follows the end of the game"
    who = f"Seat {side + 1} ({SIDES[side]})"
    if isinstance(move, Placement):
        yield f"{who} places {describe(move)}."
    for spot, _, why in after.marked[len(before.marked) :]:
        yield f"{spot} becomes road: {why}."
        if (owner := before.board.token_owner(square(spot))) is not None:
            yield f"The {SIDES[owner]} token on {spot} goes back."
    if after.turn.threatened:
        yield f"The token on {after.turn.threatened} is forced, and its owner may lay over it."
    if after.turn.side != before.turn.side:
        excuse = "" if before.turn.placed_domino else ", with no legal domino"
        yield f"{who} ends the turn{excuse}."
    if after.idle_turns > before.idle_turns and turn.decider(after) is None:
        yield "Two turns have passed with nothing placed, so the game is over."
