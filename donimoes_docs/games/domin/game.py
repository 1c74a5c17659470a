"""Domin as a Game: hands, the deal, and the end."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar

from donimoes_docs.engine.game import Option, Result
from donimoes_docs.engine.playing.seats import leaders, with_seat
from donimoes_docs.engine.playing.spots import MOST_COLUMNS
from donimoes_docs.engine.puzzle import Refusal
from donimoes_docs.games.domin import bot, rules
from donimoes_docs.games.domin.board import Board, Step
from donimoes_docs.games.domin.moves import AIMED_SPELLS, Move, choices, parse
from donimoes_docs.games.domin.pieces import ORDER_PIECES, POINTS, PRICES, WEIGHTS
from donimoes_docs.games.domin.rules import FEWEST_PLAYERS, MOST_PLAYERS, Table
from donimoes_docs.games.domin.story import tell
from donimoes_docs.games.domin.view import View, show

_TURNS_A_SQUARE = 4
_EVENTS = {
    "react": "reactions",
    "push": "pushes to an empty square",
    "topple": "pushes off the board",
    "blocked": "pushes blocked",
    "conduct": "metal struck by lightning",
}
_REPORTED = (
    "turns",
    "captures",
    "pieces removed",
    *_EVENTS.values(),
    *(f"used: {piece}" for piece in WEIGHTS if piece not in (*POINTS, "cross")),
    *(f"spells: {spell}" for spell in PRICES),
)


@dataclass(frozen=True)
class State:
    """`steps` are the last move's, and `events` whatever a report counts."""

    table: Table
    hands: tuple[tuple[str, ...], ...]
    turns_left: int
    steps: tuple[Step, ...] = ()
    events: tuple[str, ...] = ()


@dataclass(frozen=True)
class Domin:
    OPTIONS: ClassVar[tuple[Option, ...]] = (
        Option("players", 2, "How many seats play.", range(FEWEST_PLAYERS, MOST_PLAYERS + 1)),
        Option("size", 8, "Squares along each side of the board.", range(2, MOST_COLUMNS + 1)),
        Option("hand", 3, "Pieces in each hand.", range(1, 11)),
    )

    players: int = 2
    size: int = 8
    hand: int = 3

    @property
    def seats(self) -> int:
        return self.players

    def start(self, rng: Random) -> State:
        table = Table(Board(self.size, self.size, {}), (0,) * self.players)
        hands = tuple(self._draw(self.hand, rng) for _ in range(self.players))
        return State(table, hands, _TURNS_A_SQUARE * self.size**2)

    def _draw(self, count: int, rng: Random) -> tuple[str, ...]:
        dealt = [piece for piece in WEIGHTS if self.players > 2 or piece not in ORDER_PIECES]
        return tuple(rng.choices(dealt, [WEIGHTS[piece] for piece in dealt], k=count))

    def to_move(self, state: State) -> int | None:
        return None if state.table.board.is_full or not state.turns_left else state.table.seat

    def moves(self, state: State) -> Sequence[Move]:
        if self.to_move(state) is None:
            return []
        table = state.table
        empty, moves = table.board.empty_spots, []
        for piece in dict.fromkeys(state.hands[table.seat - 1]):
            for choice in choices(piece) or [""]:
                if Move(piece).is_placement:
                    moves += [Move(piece, choice, spot) for spot in empty]
                else:
                    aims = sorted(table.board.pieces) if choice in AIMED_SPELLS else [None]
                    tried = [Move(piece, choice, spot) for spot in aims]
                    moves += [move for move in tried if not rules.refusal(table, move)]
        return moves

    def parse(self, text: str) -> Move | Refusal:
        return parse(text)

    def play(self, state: State, move: Move, rng: Random) -> State | Refusal:
        seat = self.to_move(state)
        if seat is None:
            return Refusal("the game is over")
        hand = list(state.hands[seat - 1])
        if move.piece not in hand:
            return Refusal(f"you hold no {move.piece}")
        # A refused gamble must not use up a toss, or a typo would change the rest of the game.
        tossed = move.choice == "gamble" and not rules.refusal(state.table, move)
        outcome = rules.play(state.table, move, lucky=tossed and rng.random() < 0.5)
        if isinstance(outcome, Refusal):
            return outcome
        table, steps = outcome
        hand.remove(move.piece)
        hands = with_seat(state.hands, seat, (*hand, *self._draw(1, rng)))
        events = (*state.events, *_events(move, steps))
        return State(table, hands, state.turns_left - move.is_placement, tuple(steps), events)

    def view(self, state: State, seat: int) -> View:
        return View(seat, state.table, state.hands, state.turns_left)

    def show(self, view: View) -> str:
        return show(view)

    def announce(self, before: State, move: Move, after: State) -> str:
        return "\n  ".join(tell(before.table, move, after.steps, after.table))

    def greedy(self, view: View, moves: Sequence[Move], rng: Random) -> Move:
        return bot.choose(view, moves, rng)

    def result(self, state: State) -> Result:
        table, scores = state.table, state.table.scores
        left = Counter(piece.element for piece in table.board.pieces.values())
        tallies = {f"points: {element}": left[element] * POINTS[element] for element in POINTS}
        tallies["points: bank"] = sum(table.banks)
        events = Counter(state.events)
        unused = [f"used: {piece}" for piece in ORDER_PIECES if self.players == 2]
        tallies |= {name: events[name] for name in _REPORTED if name not in unused}
        rates = {"games ended by the turn limit": (int(not table.board.is_full), 1)}
        return Result(scores, leaders(scores), tallies, rates)


def _events(move: Move, steps: Sequence[Step]) -> Iterator[str]:
    if move.is_placement:
        yield "turns"
    if move.piece == "cross":
        yield f"spells: {move.choice}"
    elif move.piece not in POINTS:
        yield f"used: {move.piece}"
    for kind, _, before, after, _, _ in steps:
        if kind in _EVENTS:
            yield _EVENTS[kind]
        if before and after and before.owner != after.owner:
            yield "captures"
        elif not after and kind not in ("push", "spent"):
            yield "pieces removed"
