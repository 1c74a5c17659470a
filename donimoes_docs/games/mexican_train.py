"""Mexican Train, a traditional game: a train for each seat, and one for all, run from a hub."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from random import Random

from donimoes_docs.gamekit import (
    PASS,
    Counts,
    Dealer,
    Message,
    Move,
    Option,
    Refusal,
    Scene,
    Tile,
    hub_scene,
)
from donimoes_docs.games.train_games import EngineGame, EngineTable

MEXICAN = "m"
# How many trains the bot tries out when it plans its own.
_PATIENCE = 60


@dataclass(frozen=True, kw_only=True)
class TrainTable(EngineTable):
    """A train is named by its seat's number, or `m`. The Mexican train is never `marked`."""

    trains: Mapping[str, tuple[Tile, ...]] = field(default_factory=dict)
    marked: frozenset[str] = frozenset()

    @property
    def own(self) -> str:
        return str(self.seat)

    def last(self, train: str) -> Tile:
        return self.trains[train][-1] if self.trains[train] else self.engine

    def end(self, train: str) -> int:
        """The number that the train's next tile must have."""
        return self.chain.room[self.last(train)][0]

    @property
    def allowed(self) -> list[str]:
        """The trains on which the mover may play."""
        if self.double:
            return [train for train, tiles in self.trains.items() if self.double in tiles[-1:]]
        return sorted({self.own, MEXICAN, *self.marked})


class MexicanTrain(EngineGame[TrainTable]):
    players = Option(4, Message("How many seats."), range(2, 9))
    set = Option(12, Message("The highest double in the set."), (6, 9, 12))
    hand_size = Option(0, Message("Tiles dealt to each seat. 0 is the usual number."), range(31))

    NOTATION = ("TILE", "TILE on 1|2|3|4|5|6|7|8", "TILE on m", "draw", "pass")

    def refuse_options(self) -> Refusal | None:
        if self.players > 4 and self.set < 12 and not self.hand_size:
            return Refusal(Message("more than four seats need the double-twelve set"))
        return super().refuse_options()

    def deal(self, dealer: Dealer[TrainTable]) -> TrainTable:
        from_twelves = 15 if self.players <= 4 else 12 if self.players <= 6 else 10
        size = {6: 5, 9: 10, 12: from_twelves}[self.set]
        names = [*map(str, range(1, self.players + 1)), MEXICAN]
        table = self.set_out(dealer, TrainTable, size, len(names))
        return table.but(trains=dict.fromkeys(names, ()))

    def parse(self, text: str) -> Move | Refusal:
        match move := super().parse(text):
            case (_, "on", str(train)) if train != MEXICAN and int(train) > self.players:
                return Refusal(Message("there is no seat {seat}", seat=train))
        return move

    def plays(self, table: TrainTable) -> list[Move]:
        ends, hand = [(train, table.end(train)) for train in table.allowed], table.hand
        return [Move(tile, "on", train) for train, end in ends for tile in hand if end in tile]

    def join(self, table: TrainTable, tile: Tile, place: str | None) -> TrainTable | Refusal:
        if place not in table.allowed:
            return Refusal(_why_not(table, tile, place))
        chain = table.chain.add(tile, table.last(place))
        if isinstance(chain, Refusal):
            return Refusal(
                Message(
                    "the {tile} does not fit {train}, which ends in {number}",
                    tile=tile,
                    train=_name(place),
                    number=table.end(place),
                )
            )
        is_open = tile.is_double and not self.is_spent(chain, tile.low)
        after = table.but(
            chain=chain,
            trains={**table.trains, place: (*table.trains[place], tile)},
            marked=table.marked - {place} if place == table.own else table.marked,
            double=tile if is_open else None,
        )
        return after if is_open else after.next_turn()

    def passing(self, table: TrainTable) -> TrainTable:
        return table.but(marked=table.marked | {table.own}).next_turn()

    def layout(self, view: TrainTable) -> Scene:
        titles = {train: _title(view, train) for train in view.trains}
        return hub_scene(view.chain, view.trains, titles, view.marked, view.double)

    def demand(self, view: TrainTable) -> str:
        if not view.double:
            return ""
        return Message("The {tile} is open: the next tile must go there.", tile=view.double)

    def announce(self, before: TrainTable, move: Move, after: TrainTable) -> Sequence[str]:
        seat, tile = before.seat, move[0]
        if move == PASS and after.marked != before.marked:
            return [
                Message(
                    "Seat {seat} passes, and the train is marked.",
                    to_you="You pass, and your train is marked.",
                    seat=seat,
                )
            ]
        if not isinstance(tile, Tile):
            return super().announce(before, move, after)
        train = _name(str(move[2]))
        said = [
            Message(
                "Seat {seat} plays {tile} on {train}.",
                to_you="You play {tile} on {train}.",
                seat=seat,
                tile=tile,
                train=train,
            )
        ]
        if after.marked != before.marked:
            said.append(Message("Its marker comes off."))
        if after.turn == seat:
            said.append(
                Message(
                    "The double is open, and seat {seat} moves again.",
                    to_you="The double is open, and you move again.",
                    seat=seat,
                )
            )
        return said

    def greedy(self, view: TrainTable, moves: Sequence[Move], rng: Random) -> Move:
        """Plan a train of its own, and meanwhile shed on other trains what the plan leaves over."""
        if len(moves) == 1:
            return moves[0]
        own, hand = view.own, view.hand
        plan = _plan(view.end(own), frozenset(hand))
        is_ending = min(map(len, view.hands)) <= 2

        def merit(move: Move) -> float:
            tile, _, train = move
            assert isinstance(tile, Tile), "a seat with a choice can play"
            worth = tile.pips * (3 if is_ending else 1) + rng.random()
            if tile.is_double:
                can_cover = sum(tile.low in other for other in hand) > 1
                worth += 15 if can_cover else -10
            if train != own:
                return worth - 40 * (tile in plan) + 20
            return worth + (60 * (own in view.marked) if (tile,) == plan[:1] else -30)

        return max(moves, key=merit)

    def counts(self, hands: Sequence[TrainTable]) -> Counts:
        mexican = sum(len(hand.trains[MEXICAN]) for hand in hands)
        others = sum(len(hand.chain.links) - 1 for hand in hands) - mexican
        means = {
            "tiles in the Mexican train": (mexican, len(hands)),
            "tiles in a seat's train": (others, len(hands) * self.players),
        }
        return replace(super().counts(hands), means=means)


def _name(train: str) -> Message:
    if train == MEXICAN:
        return Message("the Mexican train")
    return Message("seat {seat}'s train", to_you="your train", seat=train)


def _title(view: TrainTable, train: str) -> Message:
    if train == MEXICAN:
        return Message("Mexican train (m)")
    if train in view.marked:
        return Message("Train {seat} (marked)", seat=train)
    return Message("Train {seat}", seat=train)


def _why_not(table: TrainTable, tile: Tile, train: str | None) -> Message:
    if table.double:
        return Message("the {tile} is open, so the next tile must join it", tile=table.double)
    if train is None:
        return Message("the {tile} fits no train that you may play on", tile=tile)
    return Message("seat {seat}'s train is not marked", seat=train)


@lru_cache(maxsize=64)
def _plan(end: int, hand: frozenset[Tile]) -> tuple[Tile, ...]:
    """A long and heavy train from that number: the best of the first few that it finds."""
    fitting: dict[int, list[Tile]] = {}
    for tile in sorted(hand, key=lambda tile: (tile.is_double, tile.pips, tile)):
        for number in {*tile}:
            fitting.setdefault(number, []).append(tile)
    best: tuple[int, tuple[Tile, ...]] = 0, ()
    waiting = [(*best, end)]
    for _ in range(_PATIENCE):
        if not waiting:
            break
        worth, train, end = waiting.pop()
        best = max(best, (worth, train))
        waiting += [
            (worth + 10 + tile.pips, (*train, tile), tile.pips - end)
            for tile in fitting.get(end, ())
            if tile not in train
        ]
    return best[1]
