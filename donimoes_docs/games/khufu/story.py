"""What the players of Khufu are told: of each move, and of how the hand stands."""

from collections.abc import Iterator

from donimoes_docs.gamekit import (
    Message,
    Move,
    Tile,
    joined,
    listing,
    plural,
    suit_name,
)
from donimoes_docs.games.khufu.table import (
    EXACT_POINTS,
    PREMIUM_POINTS,
    PREMIUMS,
    SEATS,
    SIZES,
    TRICKS,
    Call,
    KhufuTable,
    Suits,
    scores,
)

TASKS = {
    "auction": Message("In the auction, the last call's number goes to each other seat."),
    "bid": Message("Lay two tiles aside. Their smaller numbers add up to the tricks you bid."),
    "premium": Message("Declare to show your bid for 30, or reveal your hand too for 60."),
}


def _premium_taken(seat: int, kind: str) -> Message:
    if kind == "declare":
        return Message("Seat {seat} declares.", to_you="You declare.", seat=seat)
    return Message("Seat {seat} reveals.", to_you="You reveal.", seat=seat)


def _call_stands(call: Call) -> Message:
    return Message(
        "Seat {seat}'s {call} stands.",
        to_you="Your {call} stands.",
        seat=call.seat,
        call=call.shown,
    )


def bonuses_remark(table: KhufuTable) -> Message:
    exact = [seat for seat, score in enumerate(scores(table), 1) if score.exact]
    said = Message("No bid is exact.")
    if exact:
        said = plural(
            "Only seat {seats} is exact, for {points}.",
            "Seats {seats} are exact, for {points} each.",
            len(exact),
            seats=listing(exact),
            points=EXACT_POINTS[len(exact)],
        )
    if table.premium is None:
        return said
    seat, kind = table.premium
    named = {"seat": seat, "premium": PREMIUMS[kind], "points": PREMIUM_POINTS[kind]}
    fate = (
        Message(
            "Seat {seat}'s {premium} adds {points}.",
            to_you="Your {premium} adds {points}.",
            **named,
        )
        if seat in exact
        else Message(
            "Seat {seat}'s {premium} fails, and pays the others {points} each.",
            to_you="Your {premium} fails, and pays the others {points} each.",
            **named,
        )
    )
    return joined(" ", [said, fate])


def table_notes(view: KhufuTable, is_between: bool, players: int, target: int) -> Iterator[str]:
    yield Message("The game is to {target}.", target=target)
    for seat in SEATS[players:]:
        yield Message("Seat {seat} is the dummy.", seat=seat)
    if view.stage == "auction":
        big, small = (suit_name(Suits(size, view.suits.turned).trumps) for size in SIZES)
        yield Message("Big suits make {big} trump, and small suits {small}.", big=big, small=small)
        if view.call:
            yield _call_stands(view.call)
    else:
        yield Message("Suits are {size}.", size=SIZES[view.suits.size])
    if view.premium:
        yield _premium_taken(*view.premium)
    if view.stage != "tricks":
        yield Message("Seat {seat} will lead.", to_you="You will lead.", seat=view.leader)
    elif is_between:
        yield Message("That was trick {number} of {all}.", number=len(view.taken), all=TRICKS)
    else:
        yield Message("This is trick {number} of {all}.", number=len(view.taken) + 1, all=TRICKS)
    if view.turn and view.stage in TASKS:
        yield TASKS[view.stage]
    elif view.stage == "tricks" and view.turn and view.trick.next_seat != view.turn:
        yield Message(
            "Seat {seat} plays next from the dummy's hand.",
            to_you="You play next from the dummy's hand.",
            seat=view.turn,
        )


def move_remark(before: KhufuTable, move: Move, after: KhufuTable) -> Message | None:
    """None where the usual words for a move will do."""
    seat = before.seat
    match move:
        case ("bid", *_):
            return Message(
                "Seat {seat} lays two tiles aside.",
                to_you="You lay two tiles aside.",
                seat=seat,
            )
        case ("big" | "small", _) if after.call:
            return Message(
                "Seat {seat} calls {call}.",
                to_you="You call {call}.",
                seat=seat,
                call=after.call.shown,
            )
        case ("declare" | "reveal",) if after.premium:
            return _premium_taken(*after.premium)
        case (Tile() as tile,) if before.trick.next_seat != seat:
            return Message(
                "Seat {seat} plays {tile} from the dummy.",
                to_you="You play {tile} from the dummy.",
                seat=seat,
                tile=tile,
            )
    return None


def consequences(before: KhufuTable, after: KhufuTable) -> list[str]:
    """What a move has settled: the auction, a premium, a trick or the hand."""
    said: list[str] = []
    if before.stage == "auction" != after.stage and after.call:
        said.append(_call_stands(after.call))
    if before.stage == "premium" != after.stage and (premium := after.premium):
        bid = after.bids[premium.seat - 1]
        said.append(
            Message(
                "Seat {seat} shows a bid of {bid}.",
                to_you="You show a bid of {bid}.",
                seat=premium.seat,
                bid=bid,
            )
        )
    if len(after.taken) > len(before.taken):
        said.append(
            Message(
                "Seat {seat} takes the trick.",
                to_you="You take the trick.",
                seat=after.taken[-1].winner,
            )
        )
    if after.turn is None and after.bids:
        bids, won = listing(after.bids), listing(after.won)
        said.append(Message("The bids were {bids}, and the tricks {won}.", bids=bids, won=won))
        said.append(bonuses_remark(after))
    return said
