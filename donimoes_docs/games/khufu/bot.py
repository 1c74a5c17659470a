"""A sensible Khufu player: it bids what its hand should take, then wins or ducks to suit.

It sees only a View. Its estimates were tuned on games between three such bots.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations

from donimoes_docs.games.khufu.moves import HIGHEST, Bid, Call, Move, Pass, Play, Premium
from donimoes_docs.games.khufu.rules import SEATS, SUITS, TRICKS, Auction, Ranking, tricks_bid
from donimoes_docs.games.khufu.state import View
from donimoes_docs.tiles import Tile, full_set

# The points that it will pay in the auction to bring its bid one trick nearer its hand.
_PRICE_OF_A_TRICK = 10
# Doubts, in tricks, below which a premium is made more often than not.
_SAFE_TO_DECLARE = 0.55
_SAFE_TO_REVEAL = 0.2

_SET = full_set(HIGHEST)

# The tiles that a seat has not seen, by suit, as their values.
Unseen = Mapping[int, Sequence[int]]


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


def _power(tile: Tile, ranking: Ranking, unseen: Unseen) -> float:
    """The chance that a tile takes some trick of the hand."""
    rivals = unseen[ranking.suit(tile)]
    higher = sum(value > ranking.value(tile) for value in rivals)
    if ranking.suit(tile) == ranking.trumps:
        return 0.35 + 0.65 * 0.6**higher
    return min(0.8, 0.3 + 0.12 * len(rivals)) * 0.45**higher * 0.88 ** len(unseen[ranking.trumps])


def _powers(view: View, ranking: Ranking) -> dict[Tile, float]:
    unseen = _unseen(view, ranking)
    return {tile: _power(tile, ranking, unseen) for tile in view.hands[view.seat - 1] or ()}


def _doubt(powers: Sequence[float], bid: int) -> float:
    """How far a hand may stray from a bid: by its strength, and by its tiles of middling power."""
    return abs(sum(powers) - bid) + 0.5 * sum(power * (1 - power) for power in powers)


def _best_bid(view: View, ranking: Ranking) -> tuple[float, Bid]:
    powers = _powers(view, ranking)
    doubt, pair = min(
        (_doubt([p for tile, p in powers.items() if tile not in pair], tricks_bid(pair)), pair)
        for pair in combinations(powers, 2)
    )
    return doubt, Bid.of(*pair)


def _call(view: View, auction: Auction, moves: Sequence[Move]) -> Move:
    turned = view.table.ranking.turned
    doubts = {suits: _best_bid(view, Ranking(suits, turned))[0] for suits in SUITS}
    call = Call(min(SUITS, key=doubts.__getitem__), auction.lowest_price)
    if auction.standing is None:
        return call
    worth = (doubts[auction.standing.suits] - doubts[call.suits]) * _PRICE_OF_A_TRICK
    return call if call.price <= worth and call in moves else Pass()


def _premium(view: View, moves: Sequence[Move]) -> Move:
    powers = list(_powers(view, view.table.ranking).values())
    doubt = _doubt(powers, tricks_bid(view.aside[view.seat - 1] or ()))
    for kind, safe in ("reveal", _SAFE_TO_REVEAL), ("declare", _SAFE_TO_DECLARE):
        if doubt < safe and Premium(kind) in moves:
            return Premium(kind)
    return Pass()


def _tile(view: View, tiles: Sequence[Tile]) -> Tile:
    table, ranking = view.table, view.table.ranking
    unseen = _unseen(view, ranking)
    aside = view.aside[view.seat - 1]
    needed = tricks_bid(aside) - table.won[view.seat - 1] if aside else -1
    # With no bid, or one that is already lost, every trick is a point.
    is_alive = 0 <= needed <= TRICKS - len(table.taken)
    powers = {t: _power(t, ranking, unseen) for t in view.hands[view.seat - 1] or ()}

    def merit(tile: Tile) -> float:
        chance = _chance_of_trick(view, (*table.trick.tiles, tile), unseen, wanted=needed != 0)
        later = sum(power for held, power in powers.items() if held != tile)
        if not is_alive:
            return chance + later
        left = TRICKS - len(table.taken) - 1
        return chance * _fit(needed - 1, later, left) + (1 - chance) * _fit(needed, later, left)

    return max(tiles, key=merit)


def _fit(needed: int, expected: float, left: int) -> float:
    """Roughly the chance of taking just `needed` of the tricks `left`."""
    return 1 / (1 + (expected - needed) ** 2) if 0 <= needed <= left else 0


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
