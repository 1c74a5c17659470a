"""A sensible Khufu player: it bids what its hand should take, then wins or ducks to suit.

It sees only a View. Its estimates were tuned on games between three such bots.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from donimoes_docs.engine.game import Pass
from donimoes_docs.games.khufu.moves import HIGHEST, Bid, Call, Move, Play, Premium
from donimoes_docs.games.khufu.rules import SEATS, SUITS, TRICKS, Auction, Ranking, tricks_bid
from donimoes_docs.games.khufu.state import View
from donimoes_docs.tiles import Tile, full_set

# The points that an exact bid usually earns.
_WORTH_OF_EXACT = 20
# Above these estimates, 58% and 65% of bids were exact in 2,500 hands between three such bots.
_SAFE_TO_DECLARE = 0.8
_SAFE_TO_REVEAL = 0.9

_SET = full_set(HIGHEST)

# The tiles that a seat has not seen, by suit, as their values.
Unseen = Mapping[int, Sequence[int]]


class Power(NamedTuple):
    """The chances that a tile takes some trick of the hand, if played to win and to duck."""

    wanted: float
    unwanted: float


def choose(view: View, moves: Sequence[Move]) -> Move:
    table = view.table
    if len(moves) == 1:
        return moves[0]
    if table.stage == "auction" and table.auction:
        return _call(view, table.auction, moves)
    if table.stage == "bid":
        return _best_bid(view, table.ranking)[1]
    if table.stage == "premium":
        return _premium(view, moves)
    return Play(_tile(view, [move.tile for move in moves if isinstance(move, Play)]))


def _unseen(view: View, ranking: Ranking) -> Unseen:
    table = view.table
    seen = {ranking.turned, *table.trick.tiles}
    seen.update(*(tiles for tiles in (*view.hands, *view.aside) if tiles))
    seen.update(*(trick.tiles for trick in table.taken))
    values: dict[int, list[int]] = {suit: [] for suit in range(HIGHEST + 1)}
    for tile in _SET:
        if tile not in seen:
            values[ranking.suit(tile)].append(ranking.value(tile))
    return values


def _powers(view: View, ranking: Ranking, unseen: Unseen) -> dict[Tile, Power]:
    """Each tile of the hand, strongest first."""
    powers = {}
    for tile in view.hands[view.seat - 1] or ():
        rivals = unseen[ranking.suit(tile)]
        higher = sum(value > ranking.value(tile) for value in rivals)
        if ranking.suit(tile) == ranking.trumps:
            powers[tile] = Power(0.63**higher, 0.55**higher)
            continue
        escapes_trumps = 0.88 ** len(unseen[ranking.trumps])
        meets_its_suit = min(1, 0.42 + 0.16 * len(rivals))
        chance = escapes_trumps * meets_its_suit
        powers[tile] = Power(chance * 0.8**higher, 0.6 * chance * 0.3**higher)
    return dict(sorted(powers.items(), key=lambda item: item[1], reverse=True))


def _chance_of_exactly(needed: int, powers: Sequence[Power]) -> float:
    """As if the tiles were played in this order, each to win or to duck, whichever is better."""
    if not 0 <= needed <= len(powers):
        return 0
    # By the tricks still needed, with no tiles left and then with more and more.
    chances = [1.0] + [0.0] * needed
    for wanted, unwanted in reversed(powers):
        chances = [
            lose + (win - lose) * (wanted if win > lose else unwanted)
            for win, lose in zip([0.0, *chances], chances, strict=False)
        ]
    return chances[needed]


def _best_bid(view: View, ranking: Ranking) -> tuple[float, Bid]:
    """The chance of being exact, and the bid that gives it."""
    powers = _powers(view, ranking, _unseen(view, ranking))
    chance, pair = max(
        (_chance_of_exactly(tricks_bid(pair), _without(powers, *pair)), pair)
        for pair in combinations(powers, 2)
    )
    return chance, Bid.of(*pair)


def _without(powers: Mapping[Tile, Power], *tiles: Tile) -> list[Power]:
    return [power for tile, power in powers.items() if tile not in tiles]


def _call(view: View, auction: Auction, moves: Sequence[Move]) -> Move:
    turned = view.table.ranking.turned
    chances = {suits: _best_bid(view, Ranking(suits, turned))[0] for suits in SUITS}
    call = Call(max(SUITS, key=chances.__getitem__), auction.lowest_price)
    if auction.standing is None:
        return call
    worth = (chances[call.suits] - chances[auction.standing.suits]) * _WORTH_OF_EXACT
    return call if worth > 0 and call.price <= worth and call in moves else Pass()


def _premium(view: View, moves: Sequence[Move]) -> Move:
    ranking = view.table.ranking
    powers = _powers(view, ranking, _unseen(view, ranking))
    chance = _chance_of_exactly(tricks_bid(view.aside[view.seat - 1] or ()), _without(powers))
    for kind, safe in ("reveal", _SAFE_TO_REVEAL), ("declare", _SAFE_TO_DECLARE):
        if chance > safe and Premium(kind) in moves:
            return Premium(kind)
    return Pass()


def _tile(view: View, tiles: Sequence[Tile]) -> Tile:
    table, ranking = view.table, view.table.ranking
    unseen = _unseen(view, ranking)
    aside = view.aside[view.seat - 1]
    needed = tricks_bid(aside) - table.won[view.seat - 1] if aside else -1
    # With no bid, or one that is already lost, every trick is a point.
    is_alive = 0 <= needed <= TRICKS - len(table.taken)
    powers = _powers(view, ranking, unseen)

    def merit(tile: Tile) -> float:
        chance = _chance_of_trick(view, (*table.trick.tiles, tile), unseen, wanted=needed != 0)
        rest = _without(powers, tile)
        if not is_alive:
            return chance + sum(power.wanted for power in rest)
        if_won = _chance_of_exactly(needed - 1, rest)
        if_lost = _chance_of_exactly(needed, rest)
        return chance * if_won + (1 - chance) * if_lost

    return max(tiles, key=merit)


def _chance_of_trick(view: View, trick: tuple[Tile, ...], unseen: Unseen, wanted: bool) -> float:
    """The chance that the bot's own seat takes a trick that starts with these tiles."""
    table, ranking = view.table, view.table.ranking
    order = table.trick.order
    if view.seat not in order[: len(trick)]:
        # It leads from the dummy and plays its own tile last, to win or to duck as it wishes.
        own = ranking.playable(view.hands[view.seat - 1] or (), trick)
        chances = [
            _chance_to_hold(view, order[1], trick, tile, unseen)
            if ranking.best((*trick, tile)) == tile
            else 0
            for tile in own
        ]
        return max(chances) if wanted else min(chances)
    mine = trick[order.index(view.seat)]
    if ranking.best(trick) != mine:
        return 0
    chance = 1.0
    for seat in order[len(trick) : len(SEATS)]:
        if table.is_dummy(seat) and order[0] == view.seat:
            tiles = ranking.playable(view.hands[seat - 1] or (), trick)
            ducks = [ranking.best((*trick, tile)) == mine for tile in tiles]
            chance *= any(ducks) if wanted else all(ducks)
        else:
            chance *= _chance_to_hold(view, seat, trick, mine, unseen)
    return chance


def _chance_to_hold(
    view: View, seat: int, trick: Sequence[Tile], mine: Tile, unseen: Unseen
) -> float:
    """The chance that `seat` has no legal tile that beats `mine`."""
    ranking = view.table.ranking
    led, bar = ranking.suit(trick[0]), ranking.strength(mine, trick[0])
    if hand := view.hands[seat - 1]:
        return all(ranking.strength(t, trick[0]) < bar for t in ranking.playable(hand, trick))
    lacks = 1 - view.sizes[seat - 1] / sum(map(len, unseen.values()))
    voids = _shown_voids(view, seat)

    def above(suit: int) -> int:
        beats = ((suit == ranking.trumps, suit == led, value) > bar for value in unseen[suit])
        return 0 if suit in voids else sum(beats)

    is_void = 1 if led in voids else lacks ** len(unseen[led])
    ruffs = 0 if led == ranking.trumps else is_void * (1 - lacks ** above(ranking.trumps))
    return lacks ** above(led) - ruffs


def _shown_voids(view: View, seat: int) -> set[int]:
    """The suits that a seat has failed to follow."""
    suit = view.table.ranking.suit
    return {
        suit(trick.tiles[0])
        for trick in view.table.taken
        if suit(trick.tiles[trick.order.index(seat)]) != suit(trick.tiles[0])
    }
