"""Chickenfoot, a traditional game: each double needs three toes before play goes on elsewhere."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from donimoes_docs.gamekit import (
    Dealer,
    Message,
    Move,
    Option,
    Refusal,
    Scene,
    Tile,
    feet_scene,
    plural,
)
from donimoes_docs.games.train_games import EngineGame, EngineTable

# The engine's four tiles, or a later double's leg and three toes.
JOINS = 4
DOUBLE_BLANK, DOUBLE_BLANK_PENALTY = Tile(0, 0), 50


class Chickenfoot(EngineGame[EngineTable]):
    players = Option(4, Message("How many seats."), range(2, 7))
    set = Option(9, Message("The highest double in the set."), (6, 9, 12))
    hand_size = Option(0, Message("Tiles dealt to each seat. 0 is the usual number."), range(31))

    def refuse_options(self) -> Refusal | None:
        if self.players > 4 and self.set == 6 and not self.hand_size:
            return Refusal(Message("the double-six set is for four seats at most"))
        return super().refuse_options()

    def deal(self, dealer: Dealer[EngineTable]) -> EngineTable:
        table = self.set_out(dealer, EngineTable, 5 if self.set == 6 else 7, JOINS)
        return table.but(double=table.engine)

    def plays(self, table: EngineTable) -> list[Move]:
        return table.chain.plays(table.hand, [table.double] if table.double else None)

    def join(self, table: EngineTable, tile: Tile, place: Tile | None) -> EngineTable | Refusal:
        if table.double and place != table.double:
            return Refusal(
                plural(
                    "the {tile} needs {count} more tile before anything is played elsewhere",
                    "the {tile} needs {count} more tiles before anything is played elsewhere",
                    self._owed(table),
                    tile=table.double,
                )
            )
        chain = table.chain.add(tile, place, JOINS)
        if isinstance(chain, Refusal):
            return chain
        double = tile if tile.is_double else table.double
        if double and (double not in chain.room or self.is_spent(chain, double.low)):
            double = None
        return table.but(chain=chain, double=double).next_turn()

    def penalty(self, hand: Sequence[Tile]) -> int:
        return super().penalty(hand) + DOUBLE_BLANK_PENALTY * (DOUBLE_BLANK in hand)

    def score_parts(self, table: EngineTable, seat: int) -> Sequence[tuple[str, int]]:
        blank = Message("Left with the {tile}", tile=DOUBLE_BLANK), DOUBLE_BLANK_PENALTY
        parts = super().score_parts(table, seat)
        return [*parts, blank] if DOUBLE_BLANK in table.hands[seat - 1] else parts

    def layout(self, view: EngineTable) -> Scene:
        return feet_scene(view.chain, view.double)

    def demand(self, view: EngineTable) -> str:
        if not view.double:
            return ""
        return plural(
            "The {tile} needs {count} more tile.",
            "The {tile} needs {count} more tiles.",
            self._owed(view),
            tile=view.double,
        )

    def announce(self, before: EngineTable, move: Move, after: EngineTable) -> Sequence[str]:
        said = [*super().announce(before, move, after)]
        if after.turn and after.double and not before.double:
            said.append(Message("Chickenfoot! The {tile} needs its toes.", tile=after.double))
        if after.turn and before.double and not after.double:
            said.append(Message("Any free end may be played on."))
        return said

    def greedy(self, view: EngineTable, moves: Sequence[Move], rng: Random) -> Move:
        """Shed doubles and costly tiles, keep a choice of numbers, and leave ends that it fits."""
        if len(moves) == 1:
            return moves[0]
        held = Counter(number for tile in view.hand for number in {*tile})

        def merit(move: Move) -> float:
            tile, _, host = move
            assert isinstance(tile, Tile) and isinstance(host, Tile), "a choice is between plays"
            worth = self.penalty([tile]) + rng.random()
            if tile.is_double:
                return worth + (12 if held[tile.low] > 1 else 4)
            left_open = tile.pips - view.chain.room[host][0]
            return worth + 4 * (held[left_open] > 1) - 2 * sum(held[n] == 1 for n in tile)

        return max(moves, key=merit)

    def _owed(self, table: EngineTable) -> int:
        """The double's missing toes, as far as the set has tiles left for them."""
        assert table.double, "a foot is open"
        laid = sum(table.double.low in tile for tile in table.chain.tiles)
        return min(len(table.chain.room[table.double]), self.set + 1 - laid)
