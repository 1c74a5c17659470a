"""A sensible Khufu player: it bids what its hand should take, then wins or ducks to suit.

Its estimates were tuned on games between three such bots.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain, combinations
from typing import NamedTuple

from donimoes_docs.engine.game.table import FACE_DOWN
from donimoes_docs.gamekit import PASS, Move, Tile, Trick, full_set
from donimoes_docs.games.khufu.table import (
    HIGHEST,
    SIZES,
    TRICKS,
    KhufuTable,
    Suits,
    bid_of,
    tricks_bid,
)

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


def choose(view: KhufuTable, moves: Sequence[Move], players: int) -> Move:
    if len(moves) == 1:
        return moves[0]
    if view.stage == "auction":
        return _call(view, moves)
    if view.stage == "bid":
        return _best_bid(view.hand, view.suits)[1]
    seen = chain(*view.hands, *view.aside, *(trick.tiles for trick in (*view.taken, view.trick)))
    unseen = _unseen(seen, view.suits)
    powers = _powers(view.hand, view.suits, unseen)
    if view.stage == "premium":
        return _premium(view, powers, moves)
    return Move(_tile(players, view, powers, unseen))


def _unseen(seen: Iterable[Tile], suits: Suits) -> Unseen:
    known = {suits.turned, *seen}
    values: dict[int, list[int]] = {suit: [] for suit in range(HIGHEST + 1)}
    for tile in _SET:
        if tile not in known:
            values[suits.suit(tile)].append(suits.value(tile))
    return values


def _powers(hand: Sequence[Tile], suits: Suits, unseen: Unseen) -> dict[Tile, Power]:
    """Strongest first."""
    powers = {}
    for tile in hand:
        rivals = unseen[suits.suit(tile)]
        higher = sum(value > suits.value(tile) for value in rivals)
        if suits.suit(tile) == suits.trumps:
            powers[tile] = Power(0.63**higher, 0.55**higher)
            continue
        escapes_trumps = 0.88 ** len(unseen[suits.trumps])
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


# A seat asks again at each of its calls, and then to bid.
@lru_cache(maxsize=8)
def _best_bid(hand: tuple[Tile, ...], suits: Suits) -> tuple[float, Move]:
    """The chance of being exact, and the bid that gives it."""
    powers = _powers(hand, suits, _unseen(hand, suits))
    chance, pair = max(
        (_chance_of_exactly(tricks_bid(pair), _without(powers, *pair)), pair)
        for pair in combinations(powers, 2)
    )
    return chance, bid_of(*pair)


def _without(powers: Mapping[Tile, Power], *tiles: Tile) -> list[Power]:
    return [power for tile, power in powers.items() if tile not in tiles]


def _call(view: KhufuTable, moves: Sequence[Move]) -> Move:
    chances = {size: _best_bid(view.hand, Suits(size, view.suits.turned))[0] for size in SIZES}
    size, price = max(chances, key=chances.__getitem__), view.lowest_price
    call = Move(size, price)
    if view.call is None:
        return call
    worth = (chances[size] - chances[view.call.size]) * _WORTH_OF_EXACT
    return call if worth > 0 and price <= worth and call in moves else PASS


def _premium(view: KhufuTable, powers: Mapping[Tile, Power], moves: Sequence[Move]) -> Move:
    chance = _chance_of_exactly(tricks_bid(view.aside[view.seat - 1]), _without(powers))
    for kind, safe in ("reveal", _SAFE_TO_REVEAL), ("declare", _SAFE_TO_DECLARE):
        if chance > safe and Move(kind) in moves:
            return Move(kind)
    return PASS


def _tile(players: int, view: KhufuTable, powers: Mapping[Tile, Power], unseen: Unseen) -> Tile:
    aside = view.aside[view.seat - 1]
    needed = tricks_bid(aside) - view.won[view.seat - 1] if aside else -1
    # With no bid, or one that is already lost, every trick is a point.
    is_alive = 0 <= needed <= TRICKS - len(view.taken)

    def merit(tile: Tile) -> float:
        chance = _chance_of_trick(
            players, view, _with(view.trick, tile), unseen, wanted=needed != 0
        )
        rest = _without(powers, tile)
        if not is_alive:
            return chance + sum(power.wanted for power in rest)
        if_won = _chance_of_exactly(needed - 1, rest)
        if_lost = _chance_of_exactly(needed, rest)
        return chance * if_won + (1 - chance) * if_lost

    return max(view.trick.playable(view.hands[view.trick.next_seat - 1]), key=merit)


def _with(trick: Trick, tile: Tile) -> Trick:
    return Trick(trick.ranking, trick.seats, (*trick.tiles, tile))


def _chance_of_trick(
    players: int, view: KhufuTable, trick: Trick, unseen: Unseen, wanted: bool
) -> float:
    """The chance that the bot's own seat takes a trick that starts like this."""
    seats, played = trick.seats, len(trick.tiles)
    if view.seat not in seats[:played]:
        # It leads from the dummy and plays its own tile last, to win or to duck as it wishes.
        chances = [
            _chance_to_hold(view, seats[1], trick, tile, unseen)
            if _with(trick, tile).best == tile
            else 0
            for tile in trick.playable(view.hand)
        ]
        return max(chances) if wanted else min(chances)
    mine = trick.tiles[seats.index(view.seat)]
    if trick.best != mine:
        return 0
    chance = 1.0
    for seat in seats[played:]:
        if seat > players and seats[0] == view.seat:
            ducks = [_with(trick, t).best == mine for t in trick.playable(view.hands[seat - 1])]
            chance *= any(ducks) if wanted else all(ducks)
        else:
            chance *= _chance_to_hold(view, seat, trick, mine, unseen)
    return chance


def _chance_to_hold(view: KhufuTable, seat: int, trick: Trick, mine: Tile, unseen: Unseen) -> float:
    """The chance that `seat` has no legal tile that beats `mine`."""
    suits, hand = view.suits, view.hands[seat - 1]
    led = suits.suit(trick.tiles[0])
    bar = suits.strength(mine, led)
    if FACE_DOWN not in hand:
        return all(suits.strength(tile, led) < bar for tile in trick.playable(hand))
    lacks = 1 - len(hand) / sum(map(len, unseen.values()))
    voids = {t.led for t in view.taken if not suits.belongs(t.tiles[t.seats.index(seat)], t.led)}

    def above(suit: int) -> int:
        beats = ((1 + (suit == suits.trumps), value) > bar for value in unseen[suit])
        return 0 if suit in voids else sum(beats)

    is_void = 1 if led in voids else lacks ** len(unseen[led])
    ruffs = 0 if led == suits.trumps else is_void * (1 - lacks ** above(suits.trumps))
    return lacks ** above(led) - ruffs
