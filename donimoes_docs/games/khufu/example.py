"""The `khufu` block: an auction, a bid, a trick and a hand's scores, in any mixture."""

from collections.abc import Collection, Sequence
from itertools import chain, product

from donimoes_docs.diagnostics import counted, quoted
from donimoes_docs.engine.examples.block import Block
from donimoes_docs.engine.examples.figure import (
    Panel,
    Panels,
    Part,
    Remark,
    Tally,
    Worked,
    not_allowed,
)
from donimoes_docs.engine.examples.options import Fixed, contradiction
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.engine.examples.runner import Play, Run, Truth
from donimoes_docs.engine.game.pictures.scene_parts import SCALE
from donimoes_docs.engine.game.seats import seat_name
from donimoes_docs.engine.game.table import FACE_DOWN
from donimoes_docs.gamekit import (
    Message,
    Move,
    Pile,
    Refusal,
    Tile,
    Trick,
    capitalised,
    in_rows,
    joined,
    listing,
    plural,
    suit_name,
    tile_row,
    titled,
    trick_scene,
)
from donimoes_docs.games.khufu.game import Khufu, suits_on_top, turned_scene
from donimoes_docs.games.khufu.story import bonuses_remark
from donimoes_docs.games.khufu.table import (
    HIGHEST,
    HIGHEST_BID,
    PREMIUM_POINTS,
    SEATS,
    SIZES,
    TRICKS,
    Call,
    KhufuTable,
    Premium,
    Score,
    Suits,
    scores,
    tricks_bid,
)

_INPUTS = ("trump", "trick", "hands", "bid-tiles", "auction", "bids", "tricks", "premium")
_CLAIMS = ("winner", "legal", "bid", "scores")

_GAME = Khufu()
_SUITS = Suits("big", FACE_DOWN)
# Seat 1 leads, so seat 2 opens. Each part of a block fills in what it names.
_START = KhufuTable(((),) * 3, Pile(), 2, (0,) * 3, 1, "auction", _SUITS, Trick(_SUITS, SEATS))


def judge_block(text: str, fixed: Fixed = ()) -> Worked:
    block = Block(text, (*_INPUTS, "suits"), _CLAIMS)
    if bidding := dict(fixed).get("bidding"):
        _hold_to_bidding(block, str(bidding))
    used: set[Tile] = set()
    parts: list[Part] = []
    call = None
    if stated := block.get("auction"):
        call, parts = _judge_auction(block, stated)
    size = block.read("suits", _read_size, "big")
    is_settled = bool(call or not stated)
    if call:
        # `suits` is an input, but a claim where an auction decides it.
        size = call.size
        block.claim("suits", _read_size, size, f"the last bid is seat {call.seat}'s {call.shown}")
    elif not is_settled:
        for claim in "suits", "winner", "scores":
            block.unanswered(claim, "the auction is not legal")
    if key := block.first_of("winner", "hands", "trick", "trump"):
        suits = Suits(size, block.need("trump", key).tile(HIGHEST, used))
        tiles, hands = _read_trick(block, used)
        if is_settled:
            parts += _judge_trick(block, suits, tiles, hands)
    if not block.first_of("auction", "trick"):
        block.unanswered("legal", "the block has no `trick` or `auction`")
    if key := block.first_of("bid", "bid-tiles"):
        parts += _judge_bid(block, block.need("bid-tiles", key), used)
    if key := block.first_of("scores", "premium", "bids", "tricks"):
        ended = _read_ending(block, key).but(call=call)
        if is_settled:
            parts += _judge_scores(block, ended)
    if not block.first_of(*_INPUTS, *_CLAIMS):
        hint = "give `trump` and `trick`, `bid-tiles`, an `auction`, or `bids` and `tricks`"
        raise Phrase("", 1).error("this block has nothing to show", hint)
    return block.finish(*parts)


def _hold_to_bidding(block: Block, bidding: str) -> None:
    """With no auction, suits are big. With no bids, there is no premium either."""
    is_at_odds = {
        "auction": bidding != "full",
        "suits": bidding != "full" and block.read("suits", _read_size, "big") != "big",
        "bid-tiles": bidding == "none",
        "premium": bidding == "none",
        "bids": bool(block.words("bids")) == (bidding == "none"),
    }
    for key in filter(block.get, is_at_odds):
        if is_at_odds[key]:
            raise contradiction(block.need(key), "bidding", bidding)


def _read_size(stated: Phrase) -> str:
    return stated.choice(SIZES)


def _judge_auction(block: Block, stated: Phrase) -> tuple[Call | None, list[Part]]:
    """The call that wins it, if it is legal."""
    plays = [Play(phrase, _read_call(phrase)) for phrase in stated.split(",;")]
    run = Run(_GAME, _START, _while_in_auction).play(plays)
    run.judge_legality(block)
    parts = _calls_parts([turn.move for turn in run.turns])
    if run.refused:
        return None, [*parts, *run.remarks]
    if run.table.stage != "auction" and (call := run.table.call):
        return call, [*parts, Remark(_auction_remark(call))]
    reason = Message(
        "the auction is not over, as seat {seat} has yet to call: "
        "it takes three passes in a row, counting the last caller's",
        seat=run.table.seat,
    )
    block.legality(stated.fault(reason, code="illegal-move"))
    return None, [*parts, not_allowed(reason)]


def _while_in_auction(table: KhufuTable, play: Play) -> KhufuTable | Refusal:
    if table.stage != "auction":
        return Refusal(Message("the auction is already over: every seat has passed in a row"))
    return table


def _read_call(phrase: Phrase) -> Move:
    move = _GAME.parse(phrase.text)
    if isinstance(move, Move) and phrase.text.lower().startswith((*SIZES, "pass")):
        return move
    hint = "calls look like `big 0, small 2, pass`, with commas between them"
    raise phrase.error(f"{quoted(phrase.text)} is not a call", hint)


def _read_trick(block: Block, used: set[Tile]) -> tuple[list[Tile], list[tuple[Tile, ...]]]:
    if not (key := block.first_of("winner", "hands", "trick")):
        return [], []
    played, held = block.need("trick", key), block.get("hands")
    # A tile is played from a hand, so it may be named in both.
    before = set(used)
    trick = [word.tile(HIGHEST, before) for word in played.words()]
    if not 1 <= len(trick) <= len(SEATS):
        raise played.error(f"a trick has one tile from each of three seats, not {len(trick)}")
    hands = held.hands(HIGHEST, used) if held else []
    used.update(trick)
    if held and len(hands) != len(SEATS):
        raise held.error(f"there are three hands, not {len(hands)}", "put `/` between hands")
    # A hand may be cut down to the tiles that matter.
    for seat, hand in enumerate(hands, 1):
        if held and not 1 <= len(hand) <= TRICKS:
            size = f"a hand has 1 to {TRICKS} tiles before a trick"
            raise held.error(f"{size}, but seat {seat} has {len(hand)}")
    return trick, hands


def _judge_trick(
    block: Block, suits: Suits, tiles: Sequence[Tile], hands: Sequence[tuple[Tile, ...]]
) -> list[Part]:
    """Without `hands`, each seat holds only the tile that it plays."""
    held = tuple(hands or (tuple(tiles[seat - 1 : seat]) for seat in SEATS))
    start = _START.but(stage="tricks", turn=1, hands=held, suits=suits, trick=Trick(suits, SEATS))
    run = Run(_GAME, start).play(map(Play, block.words("trick"), map(Move, tiles)))
    run.judge(block, {"winner": _winner})
    # The page shows every tile of the trick, and rings each that is not allowed.
    trick = Trick(suits, SEATS, tuple(tiles))
    refused = [
        tile
        for at, tile in enumerate(tiles)
        if tile not in Trick(suits, SEATS, tuple(tiles[:at])).playable(held[at])
    ]
    return [*_trick_parts(suits, trick, hands, refused), *run.remarks]


def _winner(run: Run[KhufuTable]) -> Truth | str:
    if not run.table.taken:
        return f"the trick has only {counted(len(run.turns), 'tile')} of three"
    (trick,) = run.table.taken
    return Truth(Phrase.number, trick.winner, _why_it_wins(run.table.suits, trick))


def _judge_bid(block: Block, stated: Phrase, used: set[Tile]) -> list[Part]:
    tiles = tuple(word.tile(HIGHEST, used) for word in stated.words())
    if len(tiles) != 2:
        raise stated.error(f"a bid is two tiles, not {len(tiles)}")
    bid = tricks_bid(tiles)
    why = f"a bid adds the smaller numbers, {tiles[0].low} + {tiles[1].low}"
    block.claim("bid", Phrase.number, bid, why)
    return _bid_parts(tiles, bid)


def _read_ending(block: Block, key: str) -> KhufuTable:
    """`bids: none` is the learning game."""
    bid, won = block.need("bids", key), block.need("tricks", key)
    bids, tricks = bid.numbers(0, HIGHEST_BID), won.numbers(0, TRICKS)
    for phrase, numbers in (bid, bids or SEATS), (won, tricks):
        if len(numbers) != len(SEATS):
            raise phrase.error(f"give one number for each of three seats, not {len(numbers)}")
    if sum(tricks) != TRICKS:
        raise won.error(f"a hand has {TRICKS} tricks, but these add up to {sum(tricks)}")
    if (aside := _tiles_for(bids)) is None:
        raise bid.error(f"one set has too few high tiles for bids of {listing(bids)} at once")
    premium = block.read("premium", _read_premium, None)
    if not bids and (premium or block.get("auction")):
        raise bid.error("a hand with no bids has no premium or auction")
    return _START.but(aside=aside, won=tuple(tricks), premium=premium)


def _tiles_for(bids: Sequence[int]) -> tuple[tuple[Tile, ...], ...] | None:
    """Two tiles of one set for each bid, if there are any."""
    for pairs in product(*([(low, bid - low) for low in range(bid // 2 + 1)] for bid in bids)):
        lows = list(chain(*pairs))
        tiles = [Tile(low, low + lows[:at].count(low)) for at, low in enumerate(lows)]
        if all(tile.high <= HIGHEST for tile in tiles):
            return tuple(zip(tiles[::2], tiles[1::2], strict=True))
    return None


def _read_premium(stated: Phrase) -> Premium | None:
    match stated.words():
        case []:
            return None
        case [seat, kind] if seat.text.isdigit():
            return Premium(seat.number(1, len(SEATS)), kind.choice(PREMIUM_POINTS))
    raise stated.error("a premium is a seat and its kind, as in `2 declare` or `1 reveal`")


def _judge_scores(block: Block, ended: KhufuTable) -> list[Part]:
    by_seat = scores(ended)
    totals = [sum(score) for score in by_seat]
    stated = block.read("scores", Phrase.numbers, totals)
    differing = [seat for seat in SEATS if stated[seat - 1 : seat] != [totals[seat - 1]]]
    why = "; ".join(f"seat {n} has {_itemised(by_seat[n - 1])}" for n in differing or SEATS)
    block.claim("scores", Phrase.numbers, totals, why, " ".join(map(str, totals)))
    return _score_parts(ended)


def _itemised(score: Score) -> str:
    extras = {"exact bid": score.exact, "premium": score.premium, "auction": score.auction}
    more = "".join(f" + {points} for the {name}" for name, points in extras.items() if points)
    return counted(score.tricks, "trick") + more


# What the page shows


def _calls_parts(calls: Sequence[Move]) -> list[Part]:
    """A column for each seat, from the opener, and a row for each round."""
    size, opener = len(SEATS), _START.seat
    head = tuple(map(seat_name, (*SEATS[opener - 1 :], *SEATS[: opener - 1])))
    cells: list[str] = [call.labelled(Khufu.LABELS) for call in calls]
    cells += [""] * (-len(calls) % size)
    rows = tuple(tuple(cells[at : at + size]) for at in range(0, len(cells), size))
    return [Tally(head, rows)] if calls else []


def _auction_remark(call: Call) -> Message:
    return Message(
        "Seat {seat} wins the auction, so suits are {size}. Seats {others} score {price} each.",
        seat=call.seat,
        size=SIZES[call.size],
        others=listing(seat for seat in SEATS if seat != call.seat),
        price=call.price,
    )


def _why_it_wins(suits: Suits, trick: Trick) -> Message:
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


def _trick_parts(
    suits: Suits, trick: Trick, hands: Sequence[Sequence[Tile]], refused: Collection[Tile]
) -> list[Part]:
    parts: list[Part] = []
    if hands:
        rows = [
            titled(tile_row(suits_on_top(suits, h)), seat_name(n)) for n, h in enumerate(hands, 1)
        ]
        held = (
            Message("The hands before the trick")
            if len(set(map(len, hands))) == 1
            else Message("Some of the tiles held before the trick")
        )
        parts.append(Panels((Panel(in_rows(rows).picture(SCALE), held),)))
    shown = in_rows([turned_scene(suits), trick_scene(trick, refused)]).picture(SCALE)
    caption = Message("{size} suits, with each tile's suit on top", size=SIZES[suits.size])
    parts.append(Panels((Panel(shown, capitalised(caption)),)))
    if trick.is_complete and not refused:
        seat, why = trick.winner, _why_it_wins(suits, trick)
        parts.append(Remark(Message("Seat {seat} takes the trick: {why}.", seat=seat, why=why)))
    return parts


def _bid_parts(tiles: Sequence[Tile], bid: int) -> list[Part]:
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


def _score_parts(table: KhufuTable) -> list[Part]:
    """A column for each seat, so that the table fits a phone however many items it has."""
    by_seat = scores(table)
    items = {
        Message("Tricks bid"): table.bids,
        Message("Tricks taken"): [score.tricks for score in by_seat],
        Message("Exact bid"): [score.exact for score in by_seat if table.bids],
        Message("Premium"): [score.premium for score in by_seat if table.premium],
        Message("Auction"): [score.auction for score in by_seat if table.call],
        Message("Score"): list(map(sum, by_seat)),
    }
    rows = tuple((name, *map(str, row)) for name, row in items.items() if row)
    tally = Tally((Message("Item"), *map(seat_name, SEATS)), rows)
    return [tally, Remark(bonuses_remark(table))] if table.bids else [tally]
