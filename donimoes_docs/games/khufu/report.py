"""What a playtest counts in a game of Khufu."""

from collections.abc import Iterable, Sequence

from donimoes_docs.engine.game import Result
from donimoes_docs.engine.playing.seats import game_winner
from donimoes_docs.games.khufu import rules
from donimoes_docs.games.khufu.state import Finished, State


def result(state: State, target: int) -> Result:
    hands, totals = state.history, state.table.totals
    winner = game_winner(totals, target)
    calls = [h.table.auction.standing for h in hands if h.table.auction]
    prices = [call.price for call in calls if call]
    tallies = {"hands": len(hands)}
    rates = {"tricks won by a trump": _share(_trumped(hands))}
    means = {}
    if any(state.aside):
        rates |= _bid_rates(hands) | _premium_rates(hands)
    if prices:
        rates |= _suit_rates(hands)
        means["auction price"] = sum(prices), len(prices)
    return Result(totals, (winner,) if winner else (), tallies, rates, means)


def _share(outcomes: Iterable[bool]) -> tuple[int, int]:
    listed = list(outcomes)
    return sum(listed), len(listed)


def _trumped(hands: Sequence[Finished]) -> Iterable[bool]:
    for hand in hands:
        ranking = hand.table.ranking
        for trick in hand.table.taken:
            yield ranking.suit(ranking.best(trick.tiles)) == ranking.trumps


def _bids(hands: Iterable[Finished]) -> list[tuple[int, bool]]:
    """Each bid that a player chose, and whether it was exact. The dummy's are only luck."""
    return [
        (rules.tricks_bid(hand.aside[index]), bool(hand.scores[index].exact))
        for hand in hands
        for index in range(hand.table.players)
    ]


def _bid_rates(hands: Sequence[Finished]) -> dict[str, tuple[int, int]]:
    bids = _bids(hands)
    rates = {"exact bids": _share(exact for _, exact in bids)}
    for tricks in range(rules.HIGHEST_BID + 1):
        rates[f"exact bids of {tricks}"] = _share(exact for bid, exact in bids if bid == tricks)
    return rates


def _suit_rates(hands: Sequence[Finished]) -> dict[str, tuple[int, int]]:
    rates = {}
    for suits in rules.SUITS:
        chosen = [hand for hand in hands if hand.table.ranking.suits == suits]
        rates[f"hands with {suits} suits"] = len(chosen), len(hands)
        rates[f"exact bids with {suits} suits"] = _share(exact for _, exact in _bids(chosen))
    return rates


def _premium_rates(hands: Sequence[Finished]) -> dict[str, tuple[int, int]]:
    rates = {}
    for kind in rules.PREMIUM_POINTS:
        made = [
            bool(hand.scores[stake.seat - 1].exact)
            for hand in hands
            if (stake := hand.table.stake) and stake.kind == kind
        ]
        rates[f"hands with a {kind}"] = len(made), len(hands)
        rates[f"{kind}s made"] = _share(made)
    return rates
