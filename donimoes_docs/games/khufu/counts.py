"""How often each of Khufu's rules came into play, for a playtest."""

from collections.abc import Iterable, Sequence

from donimoes_docs.gamekit import Counts
from donimoes_docs.games.khufu.table import HIGHEST_BID, PREMIUM_POINTS, SIZES, KhufuTable


def _bids(hand: KhufuTable) -> list[tuple[int, bool]]:
    """Each, and whether it was exact."""
    return [(bid, bid == won) for bid, won in zip(hand.bids, hand.won, strict=False)]


def _share(outcomes: Iterable[bool]) -> tuple[int, int]:
    listed = list(outcomes)
    return sum(listed), len(listed)


def counts_of(hands: Sequence[KhufuTable], players: int) -> Counts:
    trumped = (h.suits.suit(trick.best) == h.suits.trumps for h in hands for trick in h.taken)
    rates, means = {"tricks won by a trump": _share(trumped)}, {}
    # The dummy's bids are only luck.
    bids = [(hand, *each) for hand in hands for each in _bids(hand)[:players]]
    if bids:
        rates["exact bids"] = _share(exact for _, _, exact in bids)
        for tricks in range(HIGHEST_BID + 1):
            rates[f"exact bids of {tricks}"] = _share(e for _, bid, e in bids if bid == tricks)
        taken = [(p.kind, _bids(hand)[p.seat - 1][1]) for hand in hands if (p := hand.premium)]
        for kind in PREMIUM_POINTS:
            made = [exact for each, exact in taken if each == kind]
            rates[f"hands with a {kind}"] = len(made), len(hands)
            rates[f"{kind}s made"] = _share(made)
    if prices := [hand.call.price for hand in hands if hand.call]:
        means["auction price"] = sum(prices), len(prices)
        for size in SIZES:
            rates[f"hands with {size} suits"] = _share(h.suits.size == size for h in hands)
            of_size = (exact for hand, _, exact in bids if hand.suits.size == size)
            rates[f"exact bids with {size} suits"] = _share(of_size)
    return Counts({"hands": len(hands)}, rates, means)
