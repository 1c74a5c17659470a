"""Games of one hand for each double, which is set out before the deal as that hand's engine."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from donimoes_docs.gamekit import (
    DRAW,
    PASS,
    Chain,
    Counts,
    Dealer,
    Game,
    Message,
    Move,
    Refusal,
    Scene,
    Table,
    Tile,
    boneyard_note,
    full_set,
    joined,
    noted,
    pips_in,
)


@dataclass(frozen=True, kw_only=True)
class EngineTable(Table[Tile]):
    """`chain` starts with the engine. `double` is one that must be played on before all else."""

    chain: Chain
    opener: int
    double: Tile | None = None
    has_drawn: bool = False
    passes: int = 0

    @property
    def engine(self) -> Tile:
        return self.chain.links[0].tile


State = TypeVar("State", bound=EngineTable)


class EngineGame(Game[State]):
    """A seat that cannot play draws one tile, and then plays or passes. Pips held count against it.

    A game has the options `set` and `hand_size`. It writes `deal`, with `set_out`, and `plays`,
    `join`, `layout` and `demand`.
    """

    LOWEST_WINS = True
    set: Any = 6
    hand_size: Any = 0

    def plays(self, table: State) -> list[Move]:
        """Each way for the mover to play a tile."""
        raise NotImplementedError

    def join(self, table: State, tile: Tile, place: Any) -> State | Refusal:
        """Lay a tile that has left the mover's hand, and settle whose turn it is.

        `place` is the word after `on`. It is None only if the tile can go nowhere.
        """
        raise NotImplementedError

    def layout(self, view: State) -> Scene:
        raise NotImplementedError

    def demand(self, view: State) -> str:
        """What an open double asks for, if there is one."""
        raise NotImplementedError

    def refuse_options(self) -> Refusal | None:
        if self.hand_size * self.players >= len(full_set(self.set)):
            return Refusal(Message("the set has too few tiles for hands of that size"))
        return None

    def passing(self, table: State) -> State:
        return table.next_turn()

    def penalty(self, hand: Sequence[Tile]) -> int:
        return pips_in(hand)

    def set_out(self, dealer: Dealer[State], kind: type[State], size: int, arms: int) -> State:
        """The engine, with room for `arms` tiles, and hands that are usually of `size`."""
        doubles = [Tile(number, number) for number in range(self.set, -1, -1)]
        engine = dealer.choose("engine", doubles, doubles[len(dealer.earlier) % len(doubles)])
        rest = [tile for tile in full_set(self.set) if tile != engine]
        hands, boneyard = dealer.deal(rest, self.hand_size or size)
        chain, first = Chain().add(engine, joins=arms), dealer.first()
        assert isinstance(chain, Chain), "any tile starts a chain"
        return kind(hands, boneyard, first, (0,) * self.players, chain=chain, opener=first)

    def is_spent(self, chain: Chain, number: int) -> bool:
        """Every tile of that number is on the table."""
        return bool(sum(number in link.tile for link in chain.links) > self.set)

    def moves(self, table: State) -> Sequence[Move]:
        return self.plays(table) or [DRAW if table.boneyard and not table.has_drawn else PASS]

    def play(self, table: State, move: Move) -> State | Refusal:
        tile = move[0]
        after = self._lay(table, tile, move) if isinstance(tile, Tile) else self._wait(table, move)
        if isinstance(after, Refusal) or (all(after.hands) and not self._is_blocked(after)):
            return after
        return after.but(points=tuple(map(self.penalty, after.hands))).ended()

    def winners(self, totals: Sequence[int], hands: Sequence[State]) -> Sequence[int]:
        return super().winners(totals, hands) if hands[-1].engine == Tile(0, 0) else ()

    def score_parts(self, table: State, seat: int) -> Sequence[tuple[str, int]]:
        hand = table.hands[seat - 1]
        if not hand:
            return []
        sums = " + ".join(map(str, sorted((tile.pips for tile in hand), reverse=True)))
        return [(Message("Pips left: {sum}", sum=sums), pips_in(hand))]

    def prompt(self, view: State) -> str:
        if self.plays(view):
            return self.demand(view)
        way_on = Message("Nothing fits, so pass.")
        if self.moves(view)[0] == DRAW:
            way_on = Message("Nothing fits, so draw a tile.")
        return joined(" ", filter(None, [self.demand(view), way_on]))

    def picture(self, view: State) -> Scene:
        drawn, demand = view.turn and view.has_drawn, self.demand(view) if view.turn else ""
        note = Message(
            "Seat {seat} has drawn, and must play or pass.",
            to_you="You have drawn, and must play or pass.",
            seat=view.turn,
        )
        return noted(self.layout(view), demand, boneyard_note(view), note if drawn else "")

    def counts(self, hands: Sequence[State]) -> Counts:
        tallies = {
            "hands": len(hands),
            "tiles drawn from the boneyard": sum(hand.boneyard.taken for hand in hands),
            "passes": sum(hand.passes for hand in hands),
            "doubles played": sum(t.is_double for hand in hands for t in hand.chain.tiles[1:]),
        }
        by_opener = sum(not hand.hands[hand.opener - 1] for hand in hands)
        rates = {
            "blocked hands": (sum(all(hand.hands) for hand in hands), len(hands)),
            "hands in which the first seat went out": (by_opener, len(hands)),
        }
        return Counts(tallies, rates)

    def _lay(self, table: State, tile: Tile, move: Move) -> State | Refusal:
        after = table.without(tile)
        if isinstance(after, Refusal):
            return after
        after = after.but(has_drawn=False) if after.has_drawn else after
        return self.join(after, tile, move[2] if len(move) > 2 else None)

    def _wait(self, table: State, move: Move) -> State | Refusal:
        if plays := self.plays(table):
            return Refusal(
                Message("you may not draw while you can play, as with `{play}`", play=str(plays[0]))
                if move == DRAW
                else Message(
                    "you may not pass while you can play, as with `{play}`", play=str(plays[0])
                )
            )
        if move == PASS:
            if table.boneyard and not table.has_drawn:
                return Refusal(Message("you must `draw` a tile before you may pass"))
            return self.passing(table.but(has_drawn=False, passes=table.passes + 1))
        if table.has_drawn:
            return Refusal(Message("you have drawn your one tile, so you must `pass`"))
        if not table.boneyard:
            return Refusal(Message("the boneyard is empty, so you must `pass`"))
        return table.drawing().but(has_drawn=True)

    def _is_blocked(self, table: State) -> bool:
        if table.boneyard:
            return False
        ends = [table.double] if table.double else table.chain.room.values()
        numbers = {number for end in ends for number in end}
        return all(numbers.isdisjoint(tile) for hand in table.hands for tile in hand)
