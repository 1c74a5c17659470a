"""The table, what is said of a hand, and what the page shows for a `khufu` block."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from donimoes_docs.diagram.drawing.scene import Scene, in_rows
from donimoes_docs.engine.examples.figure import Panel, Panels, Part, Remark, Tally
from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.game.pictures.scene_parts import SCALE, noted, tile_row, titled
from donimoes_docs.engine.game.seats import seat_name
from donimoes_docs.engine.game.table import FACE_DOWN
from donimoes_docs.engine.game.tricks import Trick, suit_name, suit_on_top, trick_scene
from donimoes_docs.games.khufu import rules
from donimoes_docs.games.khufu.rules import SEATS, SIZES, TRICKS, Call, KhufuTable, Rules, Suits
from donimoes_docs.messages import Message, capitalised, in_context, joined, listing, plural
from donimoes_docs.tiles import Tile


def picture(game: Rules, view: KhufuTable) -> Scene:
    """The last trick stays on the table until the next is led."""
    is_between = bool(view.taken) and not view.trick.tiles
    trick = view.taken[-1] if is_between else view.trick
    scene = in_rows([_turned(view.suits, view.stage != "auction"), trick_scene(trick)])
    return noted(scene, *_notes(game, view, is_between))


def _turned(suits: Suits, is_settled: bool = True) -> Scene:
    row = tile_row([suit_on_top(suits.turned, suits.trumps)], {suits.turned: "accent"})
    note = Message("{suit} trump", suit=suit_name(suits.trumps)) if is_settled else ""
    return titled(row, Message("Turned up"), note)


def _notes(game: Rules, view: KhufuTable, is_between: bool) -> Iterator[str]:
    yield Message("The game is to {target}.", target=game.target)
    for seat in SEATS[game.players :]:
        yield Message("Seat {seat} is the dummy.", seat=seat)
    if view.stage == "auction":
        big, small = (suit_name(Suits(size, view.suits.turned).trumps) for size in SIZES)
        yield Message("Big suits make {big} trump, and small suits {small}.", big=big, small=small)
        yield Message("In the auction, the last call's number goes to each other seat.")
        if call := view.call:
            yield Message("Seat {seat}'s {call} stands.", seat=call.seat, call=call.shown)
    else:
        yield Message("Suits are {size}.", size=SIZES[view.suits.size])
    if view.premium:
        yield _premium_taken(*view.premium)
    if view.stage != "tricks":
        yield Message("Seat {seat} will lead.", seat=view.leader)
    elif is_between:
        yield Message("That was trick {number} of {all}.", number=len(view.taken), all=TRICKS)
    else:
        yield Message("This is trick {number} of {all}.", number=len(view.taken) + 1, all=TRICKS)
    if view.stage == "bid":
        yield Message("Lay two tiles aside. Their smaller numbers add up to the tricks you bid.")
    elif view.stage == "premium":
        yield Message("Declare to show your bid for 30, or reveal your hand too for 60.")
    elif view.stage == "tricks" and view.turn and view.trick.next_seat != view.turn:
        yield Message("Seat {seat} plays next from the dummy's hand.", seat=view.turn)


def _premium_taken(seat: int, kind: str) -> Message:
    if kind == "declare":
        return Message("Seat {seat} declares.", seat=seat)
    return Message("Seat {seat} reveals.", seat=seat)


def picture_hand(game: Rules, view: KhufuTable, seat: int) -> Scene:
    """By suit, with trumps ringed, over the seat's tricks and its bid."""
    hand, aside, suits = view.hands[seat - 1], view.aside[seat - 1], view.suits
    trumps = [t for t in hand if view.stage != "auction" and suits.belongs(t, suits.trumps)]
    row = tile_row(_standing(suits, _sorted(suits, hand)), dict.fromkeys(trumps, "accent"))
    if hand and FACE_DOWN not in hand:
        sizes = SIZES if view.stage == "auction" else [suits.size]
        lines = [f"  {SIZES[size]:7}{_by_suit(replace(suits, size=size), hand)}" for size in sizes]
        row = replace(row, lines=lines)
    facts = [plural("{count} trick", "{count} tricks", view.won[seat - 1])] * bool(view.taken)
    if aside and FACE_DOWN not in aside:
        bid = rules.tricks_bid(aside)
        facts.append(Message("bid {bid} with the {tiles}", bid=bid, tiles=listing(aside)))
    note = joined(", ", facts)
    lines = [f"  {line.strip()}" for line in (note, *row.lines) if line]
    return replace(titled(row, "", note), lines=lines)


def _sorted(suits: Suits, hand: Sequence[Tile]) -> list[Tile]:
    return sorted(hand, key=lambda tile: (suits.suit(tile), suits.value(tile)), reverse=True)


def _standing(suits: Suits, tiles: Sequence[Tile]) -> list[tuple[int, int]]:
    return [suit_on_top(tile, suits.suit(tile)) for tile in tiles]


def _by_suit(suits: Suits, hand: Sequence[Tile]) -> str:
    return "  ".join(
        f"{suit_name(suit)}{'*' * (suit == suits.trumps)}[{' '.join(map(str, tiles))}]"
        for suit, tiles in groupby(_sorted(suits, hand), suits.suit)
    )


def announce(game: Rules, before: KhufuTable, move: Move, after: KhufuTable) -> Sequence[str]:
    seat = before.seat
    said: list[str]
    match move:
        case ("bid", *_):
            said = [Message("Seat {seat} lays two tiles aside.", seat=seat)]
        case ("big" | "small", _) if after.call:
            said = [Message("Seat {seat} calls {call}.", seat=seat, call=after.call.shown)]
        case ("declare" | "reveal",) if after.premium:
            said = [_premium_taken(*after.premium)]
        case (Tile() as tile,) if before.trick.next_seat != seat:
            said = [Message("Seat {seat} plays {tile} from the dummy.", seat=seat, tile=tile)]
        case _:
            said = list(Rules.announce(game, before, move, after))
    if before.stage == "auction" != after.stage and (call := after.call):
        said.append(Message("Seat {seat}'s {call} stands.", seat=call.seat, call=call.shown))
    if before.stage == "premium" != after.stage and (premium := after.premium):
        bid = after.bids[premium.seat - 1]
        said.append(Message("Seat {seat} shows a bid of {bid}.", seat=premium.seat, bid=bid))
    if len(after.taken) > len(before.taken):
        said.append(Message("Seat {seat} takes the trick.", seat=after.taken[-1].winner))
    if after.turn is None and after.bids:
        bids, won = listing(after.bids), listing(after.won)
        said.append(Message("The bids were {bids}, and the tricks {won}.", bids=bids, won=won))
        said.append(_bonuses(after))
    return said


def _auction_remark(call: Call) -> Message:
    return Message(
        "Seat {seat} wins the auction, so suits are {size}. Seats {others} score {price} each.",
        seat=call.seat,
        size=SIZES[call.size],
        others=listing(seat for seat in SEATS if seat != call.seat),
        price=call.price,
    )


def auction_parts(opener: int, calls: Sequence[Call | None], won_by: Call | None) -> list[Part]:
    """A column for each seat, from the opener, and a row for each round. None is a pass."""
    size = len(SEATS)
    head = tuple(map(seat_name, (*SEATS[opener - 1 :], *SEATS[: opener - 1])))
    cells: list[str] = [call.shown if call else in_context("auction", "pass") for call in calls]
    cells += [""] * (-len(calls) % size)
    rows = tuple(tuple(cells[at : at + size]) for at in range(0, len(cells), size))
    parts: list[Part] = [Tally(head, rows)] if calls else []
    return [*parts, Remark(_auction_remark(won_by))] if won_by else parts


def why_it_wins(suits: Suits, trick: Trick) -> Message:
    tile, suit = trick.best, suits.suit(trick.best)
    has_rivals = sum(suits.belongs(each, suit) for each in trick.tiles) > 1
    if suit == suits.trumps and has_rivals:
        why = Message("and the {tile} is the highest trump played", tile=tile)
    elif suit == suits.trumps:
        why = Message("and the {tile} is the only trump played", tile=tile)
    elif has_rivals:
        why = Message(
            "but none is played, and the {tile} is the highest tile in the led suit, {suit}",
            tile=tile,
            suit=suit_name(suit),
        )
    else:
        why = Message(
            "but none is played, and the {tile} is the only tile in the led suit, {suit}",
            tile=tile,
            suit=suit_name(suit),
        )
    return Message(
        "with {size} suits the {turned} makes {trumps} trump, {why}",
        size=SIZES[suits.size],
        turned=suits.turned,
        trumps=suit_name(suits.trumps),
        why=why,
    )


def trick_parts(
    suits: Suits, trick: Trick, hands: Sequence[Sequence[Tile]], refused: Collection[Tile]
) -> list[Part]:
    parts: list[Part] = []
    if hands:
        rows = [titled(tile_row(_standing(suits, h)), seat_name(n)) for n, h in enumerate(hands, 1)]
        held = (
            Message("The hands before the trick")
            if len(set(map(len, hands))) == 1
            else Message("Some of the tiles held before the trick")
        )
        parts.append(Panels((Panel(in_rows(rows).picture(SCALE), held),)))
    shown = in_rows([_turned(suits), trick_scene(trick, refused)]).picture(SCALE)
    caption = Message("{size} suits, with each tile's suit on top", size=SIZES[suits.size])
    parts.append(Panels((Panel(shown, capitalised(caption)),)))
    if trick.is_complete and not refused:
        seat, why = trick.winner, why_it_wins(suits, trick)
        parts.append(Remark(Message("Seat {seat} takes the trick: {why}.", seat=seat, why=why)))
    return parts


def bid_parts(tiles: Sequence[Tile], bid: int) -> list[Part]:
    total = f"{tiles[0].low} + {tiles[1].low} = {bid}"
    shown = titled(tile_row(tiles), Message("Laid aside"), total, "ink").picture(SCALE)
    said = [
        plural(
            "The smaller numbers bid {count} trick.", "The smaller numbers bid {count} tricks.", bid
        )
    ]
    if bid > TRICKS:
        said.append(Message("A hand has only {all}, so this bid must fail.", all=TRICKS))
    return [Panels((Panel(shown),)), Remark(joined(" ", said))]


def score_parts(table: KhufuTable) -> list[Part]:
    """A column for each seat, so that the table fits a phone however many items it has."""
    scores = rules.scores(table)
    items = {
        Message("Tricks bid"): table.bids,
        Message("Tricks taken"): [score.tricks for score in scores],
        Message("Exact bid"): [score.exact for score in scores if table.bids],
        Message("Premium"): [score.premium for score in scores if table.premium],
        Message("Auction"): [score.auction for score in scores if table.call],
        Message("Score"): list(map(sum, scores)),
    }
    rows = tuple((name, *map(str, row)) for name, row in items.items() if row)
    tally = Tally((Message("Item"), *map(seat_name, SEATS)), rows)
    return [tally, Remark(_bonuses(table))] if table.bids else [tally]


def _bonuses(table: KhufuTable) -> Message:
    exact = [seat for seat, score in enumerate(rules.scores(table), 1) if score.exact]
    said = Message("No bid is exact.")
    if exact:
        said = plural(
            "Only seat {seats} is exact, for {points}.",
            "Seats {seats} are exact, for {points} each.",
            len(exact),
            seats=listing(exact),
            points=rules.EXACT_POINTS[len(exact)],
        )
    if table.premium is None:
        return said
    seat, kind = table.premium
    name = (
        in_context("premium", "declare") if kind == "declare" else in_context("premium", "reveal")
    )
    named = {"seat": seat, "premium": name, "points": rules.PREMIUM_POINTS[kind]}
    fate = (
        Message("Seat {seat}'s {premium} adds {points}.", **named)
        if seat in exact
        else Message("Seat {seat}'s {premium} fails, and pays the others {points} each.", **named)
    )
    return joined(" ", [said, fate])
