"""What the page shows for a `khufu` block."""

from collections.abc import Sequence

from donimoes_docs.diagnostics import Fault, counted
from donimoes_docs.engine.examples.figure import Panel, Panels, Part, Remark, Tally
from donimoes_docs.engine.examples.tile_groups import Group, Standing, groups_picture
from donimoes_docs.games.khufu import rules
from donimoes_docs.games.khufu.rules import SEATS, Auction, Ranking, Score, Stake
from donimoes_docs.messages import listing
from donimoes_docs.tiles import Tile


def auction_parts(auction: Auction, refusal: Fault | None) -> list[Part]:
    """A column for each seat, from the opener, and a row for each round."""
    parts: list[Part] = []
    if auction.calls:
        first, size = auction.calls[0][0], len(SEATS)
        head = tuple(f"Seat {seat}" for seat in (*SEATS[first - 1 :], *SEATS[: first - 1]))
        cells = [str(call) for _, call in auction.calls] + [""] * (-len(auction.calls) % size)
        rows = (tuple(cells[at : at + size]) for at in range(0, len(cells), size))
        parts.append(Tally(head, tuple(rows)))
    if refusal:
        parts.append(Remark(f"Not allowed: {refusal.message}."))
    elif call := auction.standing:
        others = listing(seat for seat in SEATS if seat != auction.bidder)
        outcome = f"Seat {auction.bidder} wins the auction, so suits are {call.suits}."
        parts.append(Remark(f"{outcome} Seats {others} score {call.price} each."))
    return parts


def why_it_wins(ranking: Ranking, trick: Sequence[Tile]) -> str:
    best = ranking.best(trick)
    suit = ranking.suit(best)
    rank = "highest" if sum(ranking.suit(tile) == suit for tile in trick) > 1 else "only"
    trumps = f"with {ranking.suits} suits the {ranking.turned} makes {ranking.trumps}s trump"
    if suit == ranking.trumps:
        return f"{trumps}, and the {best} is the {rank} trump played"
    return (
        f"{trumps}, but none is played, and the {best} is the {rank} tile in the led suit, {suit}s"
    )


def trick_parts(
    ranking: Ranking, trick: Sequence[Tile], hands: Sequence[Sequence[Tile]], refusal: Fault | None
) -> list[Part]:
    def stand(tile: Tile, ring: str = "") -> Standing:
        return Standing(ranking.suit(tile), ranking.value(tile), ring)

    best = ranking.best(trick) if len(trick) == len(SEATS) and not refusal else None
    groups = [Group("Turned up", [stand(ranking.turned, "accent")], f"{ranking.trumps}s trump")]
    for index, tile in enumerate(trick):
        is_trump = ranking.suit(tile) == ranking.trumps
        follows = ranking.suit(tile) == ranking.suit(trick[0])
        deed = "trumps" if is_trump and not follows else "follows" if follows else "discards"
        note, colour = deed if index else "leads", ""
        if hands and ranking.refuse("", hands[index], tile, trick[:index]):
            note, colour = "not allowed", "bad"
        elif tile == best:
            note, colour = f"{note}, wins", "good"
        groups.append(Group(f"Seat {index + 1}", [stand(tile, colour)], note, colour or "muted"))
    caption = f"{ranking.suits.capitalize()} suits, with each tile's suit on top"
    parts: list[Part] = []
    if hands:
        held = [
            Group(f"Seat {seat}", [stand(tile) for tile in hand])
            for seat, hand in enumerate(hands, 1)
        ]
        shown = "The hands" if len(set(map(len, hands))) == 1 else "Some of the tiles held"
        parts.append(Panels((Panel(groups_picture(held), f"{shown} before the trick"),)))
    parts.append(Panels((Panel(groups_picture(groups), caption),)))
    if refusal:
        parts.append(Remark(f"Not allowed: {refusal.message}."))
    elif best:
        winner = trick.index(best) + 1
        parts.append(Remark(f"Seat {winner} takes the trick: {why_it_wins(ranking, trick)}."))
    return parts


def bid_parts(tiles: Sequence[Tile]) -> list[Part]:
    bid = rules.tricks_bid(tiles)
    total = f"{tiles[0].low} + {tiles[1].low} = {bid}"
    group = Group("Laid aside", [Standing(tile.high, tile.low) for tile in tiles], total, "ink")
    text = f"The smaller numbers bid {counted(bid, 'trick')}."
    if bid > rules.TRICKS:
        text += f" A hand has only {rules.TRICKS}, so this bid must fail."
    return [Panels((Panel(groups_picture([group])),)), Remark(text)]


def score_parts(
    bids: Sequence[int], scores: Sequence[Score], stake: Stake | None, auction: Auction | None
) -> list[Part]:
    """A column for each seat, so that the table fits a phone however many items it has."""
    items = {
        "Tricks bid": bids,
        "Tricks taken": [score.tricks for score in scores],
        "Exact bid": [score.exact for score in scores if bids],
        "Premium": [score.premium for score in scores if stake],
        "Auction": [score.auction for score in scores if auction],
        "Score": [score.total for score in scores],
    }
    rows = tuple((name, *map(str, row)) for name, row in items.items() if row)
    table = Tally(("Item", *(f"Seat {seat}" for seat in SEATS)), rows)
    return [table, Remark(_bonuses(scores, stake))] if bids else [table]


def _bonuses(scores: Sequence[Score], stake: Stake | None) -> str:
    exact = [seat for seat in SEATS if scores[seat - 1].exact]
    if len(exact) > 1:
        text = f"Seats {listing(exact)} are exact, for {scores[exact[0] - 1].exact} each."
    elif exact:
        text = f"Only seat {exact[0]} is exact, for {scores[exact[0] - 1].exact}."
    else:
        text = "No bid is exact."
    if stake:
        points = rules.PREMIUM_POINTS[stake.kind]
        fate = (
            f"adds {points}" if stake.seat in exact else f"fails, and pays the others {points} each"
        )
        text += f" Seat {stake.seat}'s {stake.kind} {fate}."
    return text
