"""Khufu, by Don Kirkby, after David Parlett's Ninety-Nine."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, groupby
from random import Random
from typing import ClassVar

from donimoes_docs.engine.game.moves import read_move
from donimoes_docs.engine.game.seats import left_of, with_seat
from donimoes_docs.engine.game.table import FACE_DOWN
from donimoes_docs.engine.game.tricks import suit_on_top
from donimoes_docs.gamekit import (
    PASS,
    Counts,
    Dealer,
    Game,
    Message,
    Move,
    Option,
    Refusal,
    Scene,
    Tile,
    Trick,
    full_set,
    game_winner,
    in_context,
    in_rows,
    joined,
    listing,
    noted,
    plural,
    suit_name,
    tile_row,
    titled,
    trick_scene,
)
from donimoes_docs.games.khufu import bot
from donimoes_docs.games.khufu.counts import counts_of
from donimoes_docs.games.khufu.story import TASKS, consequences, move_remark, table_notes
from donimoes_docs.games.khufu.table import (
    DUMMY,
    HIGHEST,
    HIGHEST_PRICE,
    PREMIUM_POINTS,
    PREMIUMS,
    SEATS,
    SIZES,
    TRICKS,
    Call,
    KhufuTable,
    Premium,
    Suits,
    bid_of,
    highest_first,
    scores,
    tricks_bid,
)

_CALLS = [[Move(size, price) for price in range(HIGHEST_PRICE + 1)] for size in SIZES]
_EXPECTED = {
    "auction": Message("this is the auction: call `big N` or `small N`, or `pass`"),
    "bid": Message("it is time to bid: lay two tiles aside, as in `bid 52 40`"),
    "premium": Message("this is the round of premiums: `declare`, `reveal` or `pass`"),
    "tricks": Message("a trick is being played: name one tile"),
}


class Khufu(Game[KhufuTable]):
    NOTATION = ("big|small NUMBER", "pass", "bid TILE TILE", "declare", "reveal", "TILE")

    LABELS: ClassVar = {
        **SIZES,
        **PREMIUMS,
        "pass": in_context("auction", "pass"),
        "bidding": in_context("Khufu", "bidding"),
        "none": in_context("Khufu", "none"),
        "tricks": in_context("Khufu", "tricks"),
        "full": in_context("Khufu", "full"),
    }
    players = Option(3, Message("With two, seat 3 is a dummy."), (2, 3))
    bidding = Option(
        "full",
        Message("For learning: none scores only tricks, and tricks has no auction."),
        ("none", "tricks", "full"),
    )
    target = Option(100, Message("The score that ends the game."), range(1, 1001))

    def deal(self, dealer: Dealer[KhufuTable]) -> KhufuTable:
        earlier = dealer.earlier
        leader = dealer.first(self._left_of(earlier[-1].leader) if earlier else dealer.lot())
        suits = Suits("big", dealer.choose("trump", full_set(HIGHEST)))
        rest = [tile for tile in full_set(HIGHEST) if tile != suits.turned]
        size = TRICKS if self.bidding == "none" else TRICKS + 2
        hands, unused = dealer.deal(rest, size, seats=len(SEATS), whole=True)
        # The last two tiles dealt to the dummy are its bid.
        dummy_bid = hands[-1][TRICKS:] if self.players < DUMMY else ()
        hands = tuple(highest_first(t for t in hand if t not in dummy_bid) for hand in hands)
        trick, aside = self._trick(suits, leader, leader), ((), (), dummy_bid)
        table = KhufuTable(hands, unused, leader, (0, 0, 0), leader, "tricks", suits, trick, aside)
        if self.bidding == "none":
            return table
        turn = self._left_of(leader)
        return table.but(stage="auction" if self.bidding == "full" else "bid", turn=turn)

    def moves(self, table: KhufuTable) -> Sequence[Move]:
        match table.stage:
            case "auction":
                calls = [call for of_size in _CALLS for call in of_size[table.lowest_price :]]
                return [*calls, PASS] if table.call else calls
            case "bid":
                return [bid_of(*pair) for pair in combinations(table.hand, 2)]
            case "premium":
                return [*map(Move, _premiums_over(table.premium)), PASS]
            case "tricks":
                return list(map(Move, table.trick.playable(table.hands[table.trick.next_seat - 1])))

    def play(self, table: KhufuTable, move: Move) -> KhufuTable | Refusal:
        match table.stage, move:
            case "auction", ("big" | "small" as size, int(price)):
                return self._call(table, Call(table.seat, str(size), price))
            case "auction", ("pass",):
                return self._pass_in_auction(table)
            case "bid", ("bid", Tile() as one, Tile() as other):
                return self._bid(table, one, other)
            case "premium", ("declare" | "reveal" | "pass" as kind,):
                return self._premium(table, str(kind))
            case "tricks", (Tile() as tile,):
                return self._play_tile(table, tile)
        return Refusal(_EXPECTED[table.stage])

    def view(self, table: KhufuTable, seat: int) -> KhufuTable:
        if table.turn is None:
            return table.showing(*SEATS)
        hands, bids = [seat], [seat]
        # A premium is shown, and the dummy's hand is turned up, only once all bidding is over.
        if table.stage == "tricks":
            hands += SEATS[self.players :]
            if premium := table.premium:
                bids += [premium.seat]
                hands += [premium.seat] if premium.kind == "reveal" else []
        aside = tuple(
            tiles if each in bids else (FACE_DOWN,) * len(tiles)
            for each, tiles in enumerate(table.aside, 1)
        )
        return table.showing(*hands).but(aside=aside)

    def winners(self, totals: Sequence[int], hands: Sequence[KhufuTable]) -> Sequence[int]:
        return game_winner(totals, self.target)

    def parse(self, text: str) -> Move | Refusal:
        """`big3` is a call too, and a bid may be just its tiles, in either order."""
        text = re.sub("(?i)(big|small)(?=[0-9])", r"\1 ", text)
        match read_move(text, ["bid TILE TILE", "TILE TILE"]), text.lower().split():
            case (*_, Tile() as one, Tile() as other), _:
                return bid_of(one, other)
            case _, ["bid", *_]:
                return Refusal(Message("a bid is the two tiles that you lay aside: `bid 52 40`"))
        return super().parse(text)

    def picture(self, view: KhufuTable) -> Scene:
        """The last trick stays on the table until the next is led."""
        is_between = bool(view.taken) and not view.trick.tiles
        trick = view.taken[-1] if is_between else view.trick
        scene = in_rows([turned_scene(view.suits, view.stage != "auction"), trick_scene(trick)])
        return noted(scene, *table_notes(view, is_between, self.players, self.target))

    def picture_hand(self, view: KhufuTable, seat: int) -> Scene:
        """By suit, with trumps ringed, over the seat's tricks and its bid."""
        hand, aside, suits = view.hands[seat - 1], view.aside[seat - 1], view.suits
        trumps = [t for t in hand if view.stage != "auction" and suits.belongs(t, suits.trumps)]
        row = tile_row(suits_on_top(suits, _sorted(suits, hand)), dict.fromkeys(trumps, "accent"))
        if hand and FACE_DOWN not in hand:
            sizes = SIZES if view.stage == "auction" else [suits.size]
            lines = [
                f"  {SIZES[size]:7}{_by_suit(replace(suits, size=size), hand)}" for size in sizes
            ]
            row = replace(row, lines=lines)
        won = plural("{count} trick", "{count} tricks", view.won[seat - 1])
        facts = [won] if view.taken else []
        if aside and FACE_DOWN not in aside:
            bid = tricks_bid(aside)
            facts.append(Message("bid {bid} with the {tiles}", bid=bid, tiles=listing(aside)))
        note = joined(", ", facts)
        lines = [f"  {line.strip()}" for line in (note, *row.lines) if line]
        return replace(titled(row, "", note), lines=lines)

    def score_parts(self, table: KhufuTable, seat: int) -> Sequence[tuple[str, int]]:
        score, aside = scores(table)[seat - 1], table.aside[seat - 1]
        parts = [(Message("Tricks taken"), score.tricks)]
        if aside:
            bid = {"bid": tricks_bid(aside), "tiles": listing(aside)}
            parts.append((Message("bid {bid} with the {tiles}", **bid), score.exact))
        if score.premium:
            parts.append((Message("Premium"), score.premium))
        if score.auction:
            parts.append((Message("Paid in the auction"), score.auction))
        return parts

    def prompt(self, view: KhufuTable) -> str:
        if view.stage != "tricks":
            return TASKS[view.stage]
        seat = view.trick.next_seat
        whose = [Message("Play from the dummy's hand.")] if seat != view.turn else []
        return joined(" ", [*whose, view.trick.prompt(view.hands[seat - 1])])

    def announce(self, before: KhufuTable, move: Move, after: KhufuTable) -> Sequence[str]:
        own = move_remark(before, move, after)
        said = [own] if own else super().announce(before, move, after)
        return [*said, *consequences(before, after)]

    def greedy(self, view: KhufuTable, moves: Sequence[Move], rng: Random) -> Move:
        return bot.choose(view, moves, self.players)

    def counts(self, hands: Sequence[KhufuTable]) -> Counts:
        return counts_of(hands, self.players)

    def _left_of(self, seat: int) -> int:
        return left_of(seat, self.players)

    def _call(self, table: KhufuTable, call: Call) -> KhufuTable | Refusal:
        if table.call and call.price <= table.call.price:
            last = table.call.shown
            return Refusal(Message("{call} does not top {last}", call=call.shown, last=last))
        if call.price > HIGHEST_PRICE:
            return Refusal(
                Message("{call} is over the limit of {most}", call=call.shown, most=HIGHEST_PRICE)
            )
        return table.but(call=call, passes=0, turn=self._left_of(table.seat))

    def _pass_in_auction(self, table: KhufuTable) -> KhufuTable | Refusal:
        seat = table.seat
        if table.call is None:
            return Refusal(
                Message(
                    "seat {seat} opens the auction and may not pass, but 0 will do",
                    to_you="you open the auction and may not pass, but 0 will do",
                    seat=seat,
                )
            )
        if table.passes + 1 < self.players:
            return table.but(passes=table.passes + 1, turn=self._left_of(seat))
        suits = replace(table.suits, size=table.call.size)
        trick, turn = table.trick._replace(ranking=suits), self._left_of(table.leader)
        paid = tuple(score.auction for score in scores(table))
        return table.but(stage="bid", suits=suits, trick=trick, turn=turn, points=paid)

    def _bid(self, table: KhufuTable, one: Tile, other: Tile) -> KhufuTable | Refusal:
        if one == other:
            return Refusal(Message("a bid is two different tiles"))
        after = table.without(one)
        after = after if isinstance(after, Refusal) else after.without(other)
        if isinstance(after, Refusal):
            return after
        return after.but(
            aside=with_seat(table.aside, table.seat, (one, other)),
            stage="premium" if table.seat == table.leader else "bid",
            turn=self._left_of(table.seat),
        )

    def _premium(self, table: KhufuTable, kind: str) -> KhufuTable | Refusal:
        if kind in _premiums_over(table.premium):
            table = table.but(premium=Premium(table.seat, kind))
        elif kind != "pass":
            return Refusal(Message("a declare already stands, and only a reveal displaces it"))
        if table.seat == table.leader or not _premiums_over(table.premium):
            return table.but(stage="tricks", turn=table.leader)
        return table.but(turn=self._left_of(table.seat))

    def _trick(self, suits: Suits, leader: int, runner: int) -> Trick:
        """With a dummy, `runner` plays both the first tile and the third."""
        if self.players == len(SEATS):
            return Trick.clockwise(suits, leader, self.players)
        return Trick(suits, (leader, self._left_of(runner), runner if leader == DUMMY else DUMMY))

    def _play_tile(self, table: KhufuTable, tile: Tile) -> KhufuTable | Refusal:
        seat = table.trick.next_seat
        hand = table.hands[seat - 1]
        trick = table.trick.play(tile, hand)
        if isinstance(trick, Refusal):
            return trick
        hands = with_seat(table.hands, seat, tuple(held for held in hand if held != tile))
        if not trick.is_complete:
            return table.but(hands=hands, trick=trick, turn=self._left_of(table.seat))
        winner = trick.winner
        runner = winner if winner <= self.players else table.seat
        table = table.but(
            hands=hands,
            turn=runner,
            trick=self._trick(table.suits, winner, runner),
            taken=(*table.taken, trick),
            won=with_seat(table.won, winner, table.won[winner - 1] + 1),
        )
        if len(table.taken) < TRICKS:
            return table
        return table.but(points=tuple(map(sum, scores(table)))).ended()


def _premiums_over(standing: Premium | None) -> list[str]:
    """Only a reveal displaces a declare, and nothing displaces a reveal."""
    to_beat = PREMIUM_POINTS[standing.kind] if standing else 0
    return [kind for kind, points in PREMIUM_POINTS.items() if points > to_beat]


def turned_scene(suits: Suits, is_settled: bool = True) -> Scene:
    row = tile_row([suit_on_top(suits.turned, suits.trumps)], {suits.turned: "accent"})
    note = Message("{suit} trump", suit=suit_name(suits.trumps)) if is_settled else ""
    return titled(row, Message("Turned up"), note)


def _sorted(suits: Suits, hand: Sequence[Tile]) -> list[Tile]:
    return sorted(hand, key=lambda tile: (suits.suit(tile), suits.value(tile)), reverse=True)


def suits_on_top(suits: Suits, tiles: Sequence[Tile]) -> list[tuple[int, int]]:
    return [suit_on_top(tile, suits.suit(tile)) for tile in tiles]


def _by_suit(suits: Suits, hand: Sequence[Tile]) -> str:
    return "  ".join(
        f"{suit_name(suit)}{'*' * (suit == suits.trumps)}[{' '.join(map(str, tiles))}]"
        for suit, tiles in groupby(_sorted(suits, hand), suits.suit)
    )
