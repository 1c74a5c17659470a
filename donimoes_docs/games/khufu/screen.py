"""Khufu as plain text: the table that a seat sees, and what is said as each move is made."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from donimoes_docs.diagnostics import counted
from donimoes_docs.games.khufu.moves import Bid, Call, Move, Play, Premium
from donimoes_docs.games.khufu.rules import SEATS, TRICKS, Ranking, tricks_bid
from donimoes_docs.games.khufu.state import Finished, State, Table, View
from donimoes_docs.messages import listing
from donimoes_docs.tiles import Tile


def show(view: View, target: int) -> str:
    table = view.table
    lines = [f"Hand {table.number}, playing to {target}. {_trumps(table)}"]
    for seat in SEATS:
        lines += _seat(view, seat)
    return "\n".join([*lines, *_task(view)])


def _trumps(table: Table) -> str:
    ranking, turned = table.ranking, table.ranking.turned
    if table.stage == "auction":
        big, small = Ranking("big", turned).trumps, Ranking("small", turned).trumps
        return f"The {turned} is turned up: big makes {big}s trump, small {small}s."
    return f"Suits are {ranking.suits}, and the {turned} makes {ranking.trumps}s trump."


def _seat(view: View, seat: int) -> Iterator[str]:
    table, hand, aside = view.table, view.hands[seat - 1], view.aside[seat - 1]
    facts = [counted(table.totals[seat - 1], "point")]
    if table.stage in ("tricks", "over"):
        facts.append(counted(table.won[seat - 1], "trick"))
    elif seat == table.leader:
        facts.append("will lead")
    if aside:
        facts.append(f"bid {tricks_bid(aside)} with the {listing(aside)}")
    if table.stake and table.stake.seat == seat:
        facts.append(f"{table.stake.kind}s")
    name = table.name(seat).capitalize() + " (you)" * (seat == view.seat)
    yield f"  {name + ':':14}{', '.join(facts)}"
    if hand and table.stage == "auction":
        yield f"      big    {_by_suit(hand, table.ranking._replace(suits='big'))}"
        yield f"      small  {_by_suit(hand, table.ranking._replace(suits='small'))}"
    elif hand:
        yield f"      {_by_suit(hand, table.ranking)}"


def _by_suit(hand: Sequence[Tile], ranking: Ranking) -> str:
    tiles = sorted(hand, key=lambda tile: (ranking.suit(tile), ranking.value(tile)), reverse=True)
    return "  ".join(
        f"{suit}s{'*' * (suit == ranking.trumps)}[{' '.join(map(str, group))}]"
        for suit, group in groupby(tiles, ranking.suit)
    )


def _task(view: View) -> Iterator[str]:
    table = view.table
    if table.stage == "auction" and table.auction:
        standing, bidder = table.auction.standing, table.auction.bidder
        so_far = f"seat {bidder}'s {standing} stands" if standing else "nobody has called"
        yield f"Auction: {so_far}. The last call's number goes to each other seat."
    elif table.stage == "bid":
        yield "Lay two tiles aside. Their smaller numbers add up to the tricks you bid."
    elif table.stage == "premium":
        yield "Declare to show your bid for 30, or reveal your hand too for 60."
    elif table.stage == "tricks":
        plays = zip(table.trick.order, table.trick.tiles, strict=False)
        so_far = ", ".join(f"{tile} from {table.name(seat)}" for seat, tile in plays)
        yield f"Trick {len(table.taken) + 1} of {TRICKS}: {so_far or 'no tile yet'}."
        if table.is_dummy(table.playing) and table.turn == view.seat:
            yield "You play from the dummy's hand."


def announce(before: State, move: Move, after: State) -> str:
    table = before.table
    is_scored = len(after.history) > len(before.history)
    then = after.history[-1].table if is_scored else after.table
    lines = [f"Seat {table.turn} {_deed(table, move)}."]
    if table.stage == "auction" and then.stage != "auction":
        lines.append(f"The auction is over. {_trumps(then)}")
    if table.stage == "premium" and then.stage == "tricks" and then.stake:
        bid = tricks_bid(after.aside[then.stake.seat - 1])
        lines.append(f"Seat {then.stake.seat} shows a bid of {bid}.")
    if len(then.taken) > len(table.taken):
        winner = then.name(then.taken[-1].winner(then.ranking))
        lines.append(f"{winner.capitalize()} takes the trick.")
    if is_scored:
        lines += ["", f"Hand {table.number} is over.", *_scores(after.history[-1]), ""]
    return "\n".join(lines)


def _deed(table: Table, move: Move) -> str:
    match move:
        case Call():
            return f"calls {move}"
        case Bid():
            return "lays two tiles aside"
        case Premium():
            return f"{move}s"
        case Play():
            verb = "plays" if table.trick.tiles else "leads"
            return f"{verb} {move}" + " from the dummy" * table.is_dummy(table.playing)
    return "passes"


def _scores(hand: Finished) -> Iterator[str]:
    for seat, (score, aside) in enumerate(zip(hand.scores, hand.aside, strict=True), 1):
        bid = f"bid {tricks_bid(aside)}, " if aside else ""
        name, total = hand.table.name(seat).capitalize(), hand.table.totals[seat - 1]
        yield f"  {name} {bid}scores {score.total}, and now has {total}:"
        yield f"      {score}"
