"""Forty-two, credited to William Thomas and Walter Earl, of Texas, in 1887."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter
from random import Random
from typing import ClassVar

from donimoes_docs.gamekit import (
    PASS,
    Counts,
    Dealer,
    Game,
    Message,
    Move,
    Option,
    Ranking,
    Refusal,
    Scene,
    Table,
    Tile,
    Trick,
    full_set,
    in_rows,
    listing,
    plural,
    stacked,
    suit_name,
    tile_row,
    titled,
    trick_scene,
)

LEAST_BID, ALL_POINTS = 30, 42
TARGETS = {"marks": 7, "points": 250}
PARTNERS = ((1, 3), (2, 4))
TILES = full_set(6)
DOUBLES = Message("doubles")


@dataclass(frozen=True)
class Suits(Ranking):
    trumps: int | str | None = None

    def is_trump(self, tile: Tile) -> bool:
        return tile.is_double if self.trumps == DOUBLES else self.trumps in tile

    def suit(self, tile: Tile) -> int | str:
        return self.trumps if self.trumps is not None and self.is_trump(tile) else tile.high

    def belongs(self, tile: Tile, suit: int | str) -> bool:
        return suit == self.trumps if self.is_trump(tile) else suit in tile

    def value(self, tile: Tile, suit: int | str) -> int:
        if isinstance(suit, str):
            return tile.high
        return 7 if tile.is_double else tile.pips - suit

    def why_not(self, tile: Tile, suit: int | str) -> str:
        if suit in tile:
            return Message("the {tile} is a trump, which belongs to no other suit", tile=tile)
        return super().why_not(tile, suit)


# By the word that follows `trump`.
TRUMPS: dict[int | str, Suits] = {n: Suits(n) for n in range(7)}
TRUMPS |= {"doubles": Suits(DOUBLES), "none": Suits()}


def count_of(tile: Tile) -> int:
    return tile.pips if tile.pips in (5, 10) else 0


def worth(trick: Trick) -> int:
    return 1 + sum(map(count_of, trick.tiles))


@dataclass(frozen=True)
class FortyTwoTable(Table[Tile]):
    """`bids` are seats and bids, with 0 for a pass. There is a `trick` once trumps are named.

    `worths` are what the tricks that each pair has `taken` are worth.
    """

    bids: tuple[tuple[int, int], ...] = ()
    trick: Trick | None = None
    taken: tuple[Trick, ...] = ()
    worths: tuple[int, int] = (0, 0)

    @property
    def bid(self) -> int:
        return max((bid for _, bid in self.bids), default=0)

    @property
    def bidder(self) -> int:
        return max(self.bids, key=itemgetter(1))[0]

    def took(self, side: Sequence[int]) -> int:
        return self.worths[side[0] - 1]

    @property
    def is_made(self) -> bool:
        return self.took(PARTNERS[(self.bidder - 1) % 2]) >= min(self.bid, ALL_POINTS)

    @property
    def victors(self) -> tuple[int, ...]:
        """The bidders if they made it, or else the others."""
        return next(side for side in PARTNERS if (self.bidder in side) == self.is_made)


class FortyTwo(Game[FortyTwoTable]):
    NOTATION = ("bid NUMBER", "pass", "trump NUMBER", "trump doubles|none", "TILE")
    SIDES = PARTNERS
    LABELS: ClassVar = {
        "marks": Message("marks"),
        "points": Message("points"),
        "doubles": Message("doubles"),
        "none": Message("none"),
    }
    players = 4
    scoring = Option("marks", Message("Play to 7 marks, or to 250 points."), tuple(TARGETS))

    def deal(self, dealer: Dealer[FortyTwoTable]) -> FortyTwoTable:
        hands, boneyard = dealer.deal(TILES, 7, whole=True)
        return FortyTwoTable(hands, boneyard, dealer.first(), (0, 0, 0, 0))

    def moves(self, table: FortyTwoTable) -> Sequence[Move]:
        if table.trick:
            return [Move(tile) for tile in table.trick.playable(table.hand)]
        if len(table.bids) == 4:
            return [Move("trump", word) for word in TRUMPS]
        least, next_mark = max(table.bid + 1, LEAST_BID), max(table.bid, ALL_POINTS) + ALL_POINTS
        bids = [Move("bid", bid) for bid in (*range(least, ALL_POINTS + 1), next_mark)]
        return [PASS, *bids] if table.bid or len(table.bids) < 3 else bids

    def play(self, table: FortyTwoTable, move: Move) -> FortyTwoTable | Refusal:
        match move:
            case ("pass",) if len(table.bids) < 4:
                return self._bid(table, move, 0)
            case ("bid", int(bid)) if len(table.bids) < 4:
                return self._bid(table, move, bid)
            case _ if len(table.bids) < 4:
                return Refusal(Message("the bidding is not over, so `bid` or `pass`"))
            case ("trump", int(word) | str(word)) if not table.trick and word in TRUMPS:
                return table.but(trick=Trick.clockwise(TRUMPS[word], table.seat, 4))
            case _ if not table.trick:
                why = Message(
                    "trumps must be named: `trump 0` to `trump 6`, `trump doubles` or `trump none`"
                )
                return Refusal(why)
            case (Tile() as tile,):
                return self._follow(table, table.trick, tile)
        return Refusal(Message("the bid and trumps are settled, so play a tile"))

    def _bid(self, table: FortyTwoTable, move: Move, bid: int) -> FortyTwoTable | Refusal:
        if move in self.moves(table):
            after = table.but(bids=(*table.bids, (table.seat, bid)))
            return after.next_turn() if len(after.bids) < 4 else after.but(turn=after.bidder)
        if move == PASS:
            return Refusal(Message("after three passes the last seat must bid"))
        if LEAST_BID <= bid <= table.bid:
            return Refusal(Message("a bid must be higher than {bid}", bid=table.bid))
        if bid > ALL_POINTS and not bid % ALL_POINTS:
            why = Message("{bid} may be bid only over {lower}", bid=bid, lower=bid - ALL_POINTS)
            return Refusal(why)
        return Refusal(Message("a bid is from 30 to 42, or a multiple of 42"))

    def _follow(self, table: FortyTwoTable, so_far: Trick, tile: Tile) -> FortyTwoTable | Refusal:
        trick, after = so_far.play(tile, table.hand), table.without(tile)
        if isinstance(trick, Refusal):
            return trick
        assert not isinstance(after, Refusal), "the trick took the tile from this hand"
        if not trick.is_complete:
            return after.but(trick=trick).next_turn()
        winner, (odd, even) = trick.winner, table.worths
        after = after.but(
            trick=Trick.clockwise(trick.ranking, winner, 4),
            taken=(*table.taken, trick),
            worths=(odd + worth(trick), even) if winner % 2 else (odd, even + worth(trick)),
            turn=winner,
        )
        if after.hand:
            return after
        return after.but(points=_scores(self.scoring, after.bids, after.worths[0]) * 2).ended()

    def foresee(self, table: FortyTwoTable) -> tuple[Hashable, Sequence[int], Sequence[int]] | None:
        """For a quiz: all that matters now, and the points at the worst and best for seat 1."""
        if not table.trick:
            return None
        (odd, even), bids = table.worths, table.bids
        worst, best = (_scores(self.scoring, bids, took) * 2 for took in (odd, ALL_POINTS - even))
        return (table.hands, table.trick, bids, odd), worst, best

    def winners(self, totals: Sequence[int], hands: Sequence[FortyTwoTable]) -> Sequence[int]:
        home = [side for side in PARTNERS if totals[side[0] - 1] >= TARGETS[self.scoring]]
        return hands[-1].victors if len(home) > 1 else home[0] if home else ()

    def picture(self, view: FortyTwoTable) -> Scene:
        """The trick, which lies there until the next is led, and the count that each side has."""
        if not view.trick:
            sides = Message("Seats 1 and 3 play against seats 2 and 4.")
            return Scene(notes=[sides, *(_said(*bid) for bid in view.bids)])
        trick = view.trick if view.trick.tiles or not view.taken else view.taken[-1]
        piles = []
        for side in PARTNERS:
            won = [tile for each in view.taken if each.winner in side for tile in each.tiles]
            title = Message("Taken by seats {seats}", seats=listing(side))
            took = plural("{count} point", "{count} points", view.took(side))
            piles.append(titled(tile_row([tile for tile in won if count_of(tile)]), title, took))
        return titled(stacked([trick_scene(trick), in_rows(piles)]), _contract(view, trick))

    def score_name(self, score: int) -> str:
        marks = plural("{count} mark", "{count} marks", score)
        return marks if self.scoring == "marks" else super().score_name(score)

    def score_parts(self, table: FortyTwoTable, seat: int) -> Sequence[tuple[str, int]]:
        side, bid = PARTNERS[(seat - 1) % 2], table.bid
        took = table.took(side)
        score = _scores(self.scoring, table.bids, table.worths[0])[(seat - 1) % 2]
        # Only a low bid, played for points, scores what was taken.
        kept = took if score and self.scoring == "points" and bid < ALL_POINTS else 0
        parts = [(Message("The side took {points} of 42", points=took), kept)]
        if score > kept and table.is_made:
            parts.append((Message("Making the bid of {bid}", bid=bid), score - kept))
        elif score > kept:
            parts.append((Message("Defeating the bid of {bid}", bid=bid), score - kept))
        return parts

    def prompt(self, view: FortyTwoTable) -> str:
        if view.trick:
            return view.trick.prompt(view.hand)
        if len(view.bids) == 4:
            return Message("Name the trumps.")
        return Message("Bid the points that your side will take, out of 42.")

    def announce(self, before: FortyTwoTable, move: Move, after: FortyTwoTable) -> Sequence[str]:
        if not after.trick:
            return [_said(*after.bids[-1])]
        if not before.trick:
            return [Message("{contract}.", contract=_contract(after, after.trick))]
        said = list(super().announce(before, move, after))
        if not after.trick.tiles:
            seat, points = after.taken[-1].winner, worth(after.taken[-1])
            said += [
                Message(
                    "Seat {seat} wins a trick worth {points}.",
                    to_you="You win a trick worth {points}.",
                    seat=seat,
                    points=points,
                )
            ]
        if after.turn is None:
            made = Message("The bid of {bid} is made.", bid=after.bid)
            said += [made if after.is_made else Message("The bid of {bid} fails.", bid=after.bid)]
        return said

    def greedy(self, view: FortyTwoTable, moves: Sequence[Move], rng: Random) -> Move:
        if view.trick:
            return Move(_best_tile(view, view.trick)) if len(moves) > 1 else moves[0]
        word = max(TRUMPS, key=lambda word: _promise(view.hand, TRUMPS[word]))
        if len(view.bids) == 4:
            return Move("trump", word)
        least, most = max(view.bid + 1, LEAST_BID), _promise(view.hand, TRUMPS[word])
        is_partners = view.bid and (view.bidder - view.seat) % 2 == 0
        return Move("bid", least) if least <= most and not is_partners else moves[0]

    def counts(self, hands: Sequence[FortyTwoTable]) -> Counts:
        forced = [hand.is_made for hand in hands if not any(bid for _, bid in hand.bids[:3])]
        high = [hand.is_made for hand in hands if hand.bid >= ALL_POINTS]
        rates = {
            "bids made": (sum(hand.is_made for hand in hands), len(hands)),
            "hands with three passes first": (len(forced), len(hands)),
            "bids made after three passes": (sum(forced), len(forced)),
            "bids of 42 or more made": (sum(high), len(high)),
        }
        means = {"winning bid": (sum(hand.bid for hand in hands), len(hands))}
        return Counts({"hands": len(hands)}, rates, means)


@lru_cache(maxsize=256)
def _scores(scoring: str, bids: tuple[tuple[int, int], ...], odd: int) -> tuple[int, int]:
    """Of each pair, if seats 1 and 3 end with `odd` of the 42 points."""
    bidder, bid = max(bids, key=itemgetter(1))
    took = odd if bidder % 2 else ALL_POINTS - odd
    is_made = took >= min(bid, ALL_POINTS)
    if scoring == "marks" or bid >= ALL_POINTS:
        stake = max(1, bid // ALL_POINTS) if scoring == "marks" else bid
        bidders, others = (stake, 0) if is_made else (0, stake)
    else:
        bidders, others = (took, ALL_POINTS - took) if is_made else (0, ALL_POINTS - took + bid)
    return (bidders, others) if bidder % 2 else (others, bidders)


def _said(seat: int, bid: int) -> Message:
    if bid:
        return Message("Seat {seat} bids {bid}.", to_you="You bid {bid}.", seat=seat, bid=bid)
    return Message("Seat {seat} passes.", to_you="You pass.", seat=seat)


def _contract(table: FortyTwoTable, trick: Trick) -> Message:
    bid = {"seat": table.bidder, "bid": table.bid}
    if (trumps := trick.ranking.trumps) is None:
        return Message(
            "Seat {seat} plays for {bid}, with no trumps",
            to_you="You play for {bid}, with no trumps",
            **bid,
        )
    suit = suit_name(trumps)
    return Message(
        "Seat {seat} plays for {bid}, with {suit} as trumps",
        to_you="You play for {bid}, with {suit} as trumps",
        suit=suit,
        **bid,
    )


def _promise(hand: Sequence[Tile], suits: Suits) -> int:
    """Roughly the points that a side takes, when it names those trumps with this hand."""
    ranks = [suits.value(tile, suits.suit(tile)) for tile in hand if suits.is_trump(tile)]
    doubles = sum(tile.is_double and not suits.is_trump(tile) for tile in hand)
    return min(ALL_POINTS, 11 + sum(3 + r // 3 for r in ranks) + 3 * (doubles + (7 in ranks)))


def _best_tile(view: FortyTwoTable, trick: Trick) -> Tile:
    """Leads sure winners, gives count to a trick that is safe, and otherwise spends little."""
    suits = trick.ranking
    unseen = set(TILES).difference(view.hand, trick.tiles, *(each.tiles for each in view.taken))

    def merit(tile: Tile) -> tuple[int, ...]:
        after = trick._replace(tiles=(*trick.tiles, tile))
        led, is_ours = after.led, (after.winner - view.seat) % 2 == 0
        best, own = suits.strength(after.best, led), suits.strength(tile, led)
        rivals = (other for other in unseen if suits.belongs(other, led))
        if is_ours and (after.is_complete or all(suits.strength(t, led) < best for t in rivals)):
            return 2, own[0] * (not trick.tiles), count_of(tile), -own[0], -own[1]
        return 0, -count_of(tile), is_ours, -own[0], -tile.is_double, -tile.pips

    return max(trick.playable(view.hand), key=merit)
