"""Judge a `khufu` block: an auction, a bid, a trick and a hand's scores, in any mixture."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, product

from donimoes_docs.diagnostics import Fault, counted, quoted
from donimoes_docs.engine.examples.block import Block
from donimoes_docs.engine.examples.figure import Part, Worked, not_allowed
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.engine.game.game import make_move
from donimoes_docs.engine.game.moves import PASS, Move
from donimoes_docs.engine.game.table import FACE_DOWN, Pile
from donimoes_docs.engine.game.tricks import Trick
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.games.khufu import pictures, rules
from donimoes_docs.games.khufu.rules import HIGHEST, SEATS, TRICKS, Call, KhufuTable, Premium, Suits
from donimoes_docs.messages import Message, listing
from donimoes_docs.tiles import Tile

_INPUTS = ("trump", "trick", "hands", "bid-tiles", "auction", "bids", "tricks", "premium")
_CLAIMS = ("winner", "legal", "bid", "scores")

_GAME = rules.Rules()
_SUITS = Suits("big", FACE_DOWN)
# Seat 1 leads, so seat 2 opens. Each part of a block fills in what it names.
_START = KhufuTable(((),) * 3, Pile(), 2, (0,) * 3, 1, "auction", _SUITS, Trick(_SUITS, SEATS))


def judge_block(text: str) -> Worked:
    block = Block(text, (*_INPUTS, "suits"), _CLAIMS)
    used: set[Tile] = set()
    parts: list[Part] = []
    call, refused = None, None
    if stated := block.get("auction"):
        calls, call, refused = _auction(stated)
        parts += pictures.auction_parts(_START.seat, calls, call)
        parts += [not_allowed(refused.message)] if refused else []
    size = block.read("suits", lambda phrase: phrase.choice(rules.SIZES), "big")
    is_settled = not refused
    if not is_settled:
        for claim in "suits", "winner", "scores":
            block.unanswered(claim, "the auction is not legal")
    elif call:
        # `suits` is an input, but a claim where an auction decides it.
        size, why = call.size, f"the last bid is seat {call.seat}'s {call.shown}"
        block.claim("suits", lambda phrase: phrase.choice(rules.SIZES), size, why)
    if key := block.first_of("winner", "hands", "trick", "trump"):
        suits = Suits(size, block.need("trump", key).tile(HIGHEST, used))
        tiles, hands = _read_trick(block, used)
        if is_settled:
            refused, shown = _trick(block, suits, tiles, hands)
            parts += shown
    if block.first_of("auction", "trick"):
        block.legality(refused)
    else:
        block.unanswered("legal", "the block has no `trick` or `auction`")
    if key := block.first_of("bid", "bid-tiles"):
        parts += _bid(block, block.need("bid-tiles", key), used)
    if key := block.first_of("scores", "premium", "bids", "tricks"):
        ended = replace(_read_ending(block, key), call=call)
        if is_settled:
            parts += _scores(block, ended)
    if not block.first_of(*_INPUTS, *_CLAIMS):
        hint = "give `trump` and `trick`, `bid-tiles`, an `auction`, or `bids` and `tricks`"
        raise Phrase("", 1).error("this block has nothing to show", hint)
    return block.finish(*parts)


def _auction(stated: Phrase) -> tuple[list[Call | None], Call | None, Fault | None]:
    """The calls as far as they are legal, and then the one that wins or else what is wrong."""
    table, calls = _START, list[Call | None]()
    for phrase, move in [(phrase, _read_call(phrase)) for phrase in stated.split(",;")]:
        if table.stage != "auction":
            reason = Message("the auction is already over: every seat has passed in a row")
            return calls, None, phrase.illegal(reason)
        made = make_move(_GAME, table, move)
        if isinstance(made, Refusal):
            return calls, None, phrase.illegal(made.reason)
        _, table = made
        calls.append(None if move == PASS else table.call)
    if table.stage != "auction":
        return calls, table.call, None
    reason = Message(
        "the auction is not over, as seat {seat} has yet to call: "
        "it takes three passes in a row, counting the last caller's",
        seat=table.seat,
    )
    return calls, None, stated.illegal(reason)


def _read_call(phrase: Phrase) -> Move:
    move = _GAME.parse(phrase.text)
    if isinstance(move, Move) and phrase.text.lower().startswith((*rules.SIZES, "pass")):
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


def _trick(
    block: Block, suits: Suits, tiles: Sequence[Tile], hands: Sequence[tuple[Tile, ...]]
) -> tuple[Fault | None, list[Part]]:
    """Without `hands`, each seat holds only the tile that it plays."""
    held = tuple(hands or (tuple(tiles[seat - 1 : seat]) for seat in SEATS))
    table = replace(_START, stage="tricks", hands=held, suits=suits)
    trick, refused = Trick(suits, SEATS), dict[Tile, Fault]()
    for seat, tile in enumerate(tiles, 1):
        made = make_move(_GAME, replace(table, turn=seat, trick=trick), Move(tile))
        if isinstance(made, Refusal):
            refused[tile] = block.need("trick").words()[seat - 1].illegal(made.reason)
        trick = trick._replace(tiles=(*trick.tiles, tile))
    parts = pictures.trick_parts(suits, trick, hands, refused)
    if first := next(iter(refused.values()), None):
        block.unanswered("winner", "the trick is not legal")
        return first, [*parts, not_allowed(first.message)]
    if trick.is_complete:
        block.claim("winner", Phrase.number, trick.winner, pictures.why_it_wins(suits, trick))
    else:
        block.unanswered("winner", f"the trick has only {counted(len(tiles), 'tile')} of three")
    return None, parts


def _bid(block: Block, stated: Phrase, used: set[Tile]) -> list[Part]:
    tiles = tuple(word.tile(HIGHEST, used) for word in stated.words())
    if len(tiles) != 2:
        raise stated.error(f"a bid is two tiles, not {len(tiles)}")
    table = replace(_START, stage="bid", hands=((), tiles, ()))
    made = make_move(_GAME, table, rules.bid_of(*tiles))
    if isinstance(made, Refusal):
        raise stated.error(made.reason)
    (bid,) = made[1].bids
    why = f"a bid adds the smaller numbers, {tiles[0].low} + {tiles[1].low}"
    block.claim("bid", Phrase.number, bid, why)
    return pictures.bid_parts(tiles, bid)


def _read_ending(block: Block, key: str) -> KhufuTable:
    """`bids: none` is the learning game."""
    bid, won = block.need("bids", key), block.need("tricks", key)
    bids, tricks = bid.numbers(0, rules.HIGHEST_BID), won.numbers(0, TRICKS)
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
    return replace(_START, aside=aside, won=tuple(tricks), premium=premium)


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
            return Premium(seat.number(1, len(SEATS)), kind.choice(rules.PREMIUM_POINTS))
    raise stated.error("a premium is a seat and its kind, as in `2 declare` or `1 reveal`")


def _scores(block: Block, ended: KhufuTable) -> list[Part]:
    scores = rules.scores(ended)
    totals = [sum(score) for score in scores]
    stated = block.read("scores", Phrase.numbers, totals)
    differing = [seat for seat in SEATS if stated[seat - 1 : seat] != [totals[seat - 1]]]
    why = "; ".join(f"seat {n} has {_itemised(scores[n - 1])}" for n in differing or SEATS)
    block.claim("scores", Phrase.numbers, totals, why, " ".join(map(str, totals)))
    return pictures.score_parts(ended)


def _itemised(score: rules.Score) -> str:
    extras = {"exact bid": score.exact, "premium": score.premium, "auction": score.auction}
    more = "".join(f" + {points} for the {name}" for name, points in extras.items() if points)
    return counted(score.tricks, "trick") + more
