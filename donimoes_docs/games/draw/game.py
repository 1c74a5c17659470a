"""A whole game of Draw Dominoes: dealing, turns, drawing, and hands until the target is passed."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar

from donimoes_docs.diagram.picture import STYLES
from donimoes_docs.engine.game import Option, Pass, Result
from donimoes_docs.engine.playing.seats import game_winner, left_of, with_seat
from donimoes_docs.engine.puzzle import Refusal
from donimoes_docs.games.draw import bot, rules, screen
from donimoes_docs.games.draw.layout import LINES, Layout, either
from donimoes_docs.games.draw.moves import Move, Play, Take, read_move
from donimoes_docs.games.draw.state import Finished, State, Table, View
from donimoes_docs.tiles import full_set


@dataclass(frozen=True)
class Draw:
    OPTIONS: ClassVar = (
        Option("players", 2, "How many seats.", rules.PLAYERS),
        Option("set", 6, "The highest double in the set.", rules.SETS),
        Option("line", "line", "Which doubles take four tiles: none, the first or all.", LINES),
        Option("scoring", "block", "Pips left at the end, or All Fives.", rules.SCORINGS),
        Option("no-draw", False, "The Block game: pass instead of drawing."),
        Option("target", 100, "The total to exceed.", (100, 150, 200, 250)),
        Option("style", "classic", "How tiles look in the terminal.", STYLES),
    )

    players: int = 2
    set: int = 6
    line: str = "line"
    scoring: str = "block"
    no_draw: bool = False
    target: int = 100
    style: str = "classic"

    @property
    def seats(self) -> int:
        return self.players

    def start(self, rng: Random) -> State:
        return self._deal((0,) * self.players, (), rng)

    def to_move(self, state: State) -> int | None:
        return state.table.turn

    def moves(self, state: State) -> Sequence[Move]:
        if state.table.turn is None:
            return []
        plays = self._plays(state, state.table.turn)
        return plays or [Take() if self._can_draw(state) else Pass()]

    def parse(self, text: str) -> Move | Refusal:
        return read_move(text)

    def play(self, state: State, move: Move, rng: Random) -> State | Refusal:
        seat = state.table.turn
        if seat is None:
            return Refusal("the game is over")
        if isinstance(move, Play):
            after = self._lay(state, seat, move)
        elif plays := self._plays(state, seat):
            return Refusal(f"you may not {move} while you can play, as with {either(plays[:1])}")
        else:
            after = self._draw(state, seat) if isinstance(move, Take) else self._pass(state, seat)
        if isinstance(after, Refusal) or not self._is_hand_over(after):
            return after
        return self._score(after, rng)

    def view(self, state: State, seat: int) -> View:
        sizes = tuple(map(len, state.hands))
        return View(seat, state.table, state.hands[seat - 1], sizes, len(state.boneyard))

    def show(self, view: View) -> str:
        return screen.show(view, self.target, self.scoring, self.style)

    def announce(self, before: State, move: Move, after: State) -> str:
        return screen.announce(before, move, after, self.style)

    def greedy(self, view: View, moves: Sequence[Move], rng: Random) -> Move:
        return bot.choose(view, moves, self.set, self.scoring)

    def result(self, state: State) -> Result:
        hands, totals = state.history, state.table.totals
        winner = self._winner(totals)
        tallies = {
            "hands": len(hands),
            "tiles drawn from the boneyard": sum(hand.table.drawn for hand in hands),
            "passes": sum(hand.table.passes for hand in hands),
            "points in play": sum(hand.table.points_in_play for hand in hands),
            "points at the end of a hand": sum(hand.score for hand in hands),
        }
        opener_wins = sum(hand.ending.winner == hand.table.opener for hand in hands)
        rates = {
            "blocked hands": (sum(hand.is_blocked for hand in hands), len(hands)),
            "hands won by the opener": (opener_wins, len(hands)),
            "games won by the first opener": (int(winner == hands[0].table.opener), 1),
        }
        return Result(totals, (winner,) if winner else (), tallies, rates)

    def _winner(self, totals: Sequence[int]) -> int | None:
        # To reach the target is not enough.
        return game_winner(totals, self.target + 1)

    def _deal(self, totals: tuple[int, ...], history: tuple[Finished, ...], rng: Random) -> State:
        tiles = rng.sample(whole := full_set(self.set), len(whole))
        size = rules.hand_size(self.players)
        hands = tuple(tuple(tiles[size * i : size * (i + 1)]) for i in range(self.players))
        opener = history[-1].ending.winner if history else rules.opening(hands)[0]
        lacks = (frozenset[int](),) * self.players
        table = Table(len(history) + 1, opener, opener, totals, Layout(self.line), lacks)
        return State(table, hands, tuple(tiles[size * self.players :]), history)

    def _plays(self, state: State, seat: int) -> list[Play]:
        if not state.history and not state.table.layout.plays:
            return [Play(rules.opening(state.hands)[1])]
        return state.table.layout.plays_from(state.hands[seat - 1])

    def _can_draw(self, state: State) -> bool:
        return bool(state.boneyard) and not self.no_draw

    def _lay(self, state: State, seat: int, play: Play) -> State | Refusal:
        table, hand = state.table, state.hands[seat - 1]
        if play.tile not in hand:
            return Refusal(f"you do not hold the {play.tile}")
        if not table.layout.plays and Play(play.tile) not in (plays := self._plays(state, seat)):
            highest = "double" if plays[0].tile.is_double else "tile"
            return Refusal(f"the first hand must open with the highest {highest}, the {plays[0]}")
        layout = table.layout.add(play)
        if isinstance(layout, Refusal):
            return layout
        points = rules.points_for(layout.count, self.scoring)
        table = table._replace(
            turn=left_of(seat, self.players),
            layout=layout,
            totals=with_seat(table.totals, seat, table.totals[seat - 1] + points),
            points_in_play=table.points_in_play + points,
        )
        rest = tuple([tile for tile in hand if tile != play.tile])
        return state._replace(table=table, hands=with_seat(state.hands, seat, rest))

    def _draw(self, state: State, seat: int) -> State | Refusal:
        if not self._can_draw(state):
            reason = "the Block game has no drawing" if self.no_draw else "the boneyard is empty"
            return Refusal(f"{reason}, so you must `pass`")
        table, boneyard = state.table, state.boneyard
        fits = (n for n, tile in enumerate(boneyard, 1) if table.layout.plays_from([tile]))
        taken = next(fits, len(boneyard))
        lacks = with_seat(table.lacks, seat, frozenset(table.layout.open_numbers))
        return state._replace(
            table=table._replace(drawn=table.drawn + taken, lacks=lacks),
            hands=with_seat(state.hands, seat, state.hands[seat - 1] + boneyard[:taken]),
            boneyard=boneyard[taken:],
        )

    def _pass(self, state: State, seat: int) -> State | Refusal:
        if self._can_draw(state):
            return Refusal("you must `draw` while the boneyard has tiles")
        table = state.table
        lacks = with_seat(table.lacks, seat, table.lacks[seat - 1] | table.layout.open_numbers)
        turn = left_of(seat, self.players)
        return state._replace(table=table._replace(turn=turn, passes=table.passes + 1, lacks=lacks))

    def _is_hand_over(self, state: State) -> bool:
        if not all(state.hands):
            return True
        can_play = map(state.table.layout.plays_from, state.hands)
        return not self._can_draw(state) and not any(can_play)

    def _score(self, state: State, rng: Random) -> State:
        ending = rules.Ending.of(state.hands)
        score, totals = ending.score(self.scoring), state.table.totals
        totals = with_seat(totals, ending.winner, totals[ending.winner - 1] + score)
        table = state.table._replace(turn=None, totals=totals)
        history = (*state.history, Finished(table, state.hands, ending, score))
        if self._winner(totals):
            return state._replace(table=table, history=history)
        return self._deal(totals, history, rng)
