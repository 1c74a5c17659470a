"""Judge a `khufu` block: an auction, a bid, a trick and a hand's scores, in any mixture."""

from collections import Counter
from collections.abc import Sequence
from itertools import product

from donimoes_docs.diagnostics import Fault, counted, quoted
from donimoes_docs.engine.examples.block import Block
from donimoes_docs.engine.examples.figure import Part, Worked
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.engine.game import Pass
from donimoes_docs.engine.puzzle import Refusal
from donimoes_docs.games.khufu import figures, rules
from donimoes_docs.games.khufu.moves import HIGHEST, Call, read_call
from donimoes_docs.games.khufu.rules import SEATS, TRICKS, Auction, Ranking, Stake
from donimoes_docs.messages import listing
from donimoes_docs.tiles import Tile, full_set

_INPUTS = ("trump", "trick", "hands", "bid-tiles", "auction", "bids", "tricks", "premium")
_CLAIMS = ("winner", "legal", "bid", "scores")
_OPENER = 2


def judge_block(text: str) -> Worked:
    block = Block(text, (*_INPUTS, "suits"), _CLAIMS)
    used: set[Tile] = set()
    parts: list[Part] = []
    auction, refused = None, None
    if calls := block.get("auction"):
        auction, refused = _auction(calls)
        parts += figures.auction_parts(auction, refused)
    suits = _suits(block, auction, refused)
    is_settled = not refused
    if not is_settled:
        for claim in "winner", "scores":
            block.unanswered(claim, "the auction is not legal")
    if key := block.first_of("winner", "hands", "trick", "trump"):
        turned = block.need("trump", key).tile(HIGHEST, used)
        trick, hands = _read_trick(block, used)
        if is_settled:
            ranking = Ranking(suits, turned)
            refused = _judge_trick(block, ranking, trick, hands)
            parts += figures.trick_parts(ranking, trick, hands, refused)
    if block.first_of("auction", "trick"):
        block.legality(refused)
    else:
        block.unanswered("legal", "the block has no `trick` or `auction`")
    if key := block.first_of("bid", "bid-tiles"):
        parts += _bid(block, block.need("bid-tiles", key), used)
    if key := block.first_of("scores", "premium", "bids", "tricks"):
        bids, tricks, stake = _read_hand(block, key)
        if is_settled:
            parts += _scores(block, bids, tricks, stake, auction)
    if not block.first_of(*_INPUTS, *_CLAIMS):
        hint = "give `trump` and `trick`, `bid-tiles`, an `auction`, or `bids` and `tricks`"
        raise Phrase("", 1).error("this block has nothing to show", hint)
    return block.finish(*parts)


def _auction(stated: Phrase) -> tuple[Auction, Fault | None]:
    """The auction as far as it is legal, and what is wrong with the rest."""
    auction = Auction(len(SEATS), _OPENER)
    for phrase, call in [(phrase, _read_call(phrase)) for phrase in stated.split(",;")]:
        heard = auction.hear(call)
        if isinstance(heard, Refusal):
            return auction, phrase.illegal(heard.reason)
        auction = heard
    if auction.is_over:
        return auction, None
    message = (
        f"the auction is not over, as seat {auction.to_call} has yet to call: "
        "it takes three passes in a row, counting the last caller's"
    )
    return auction, stated.illegal(message)


def _read_call(phrase: Phrase) -> Call | Pass:
    if call := read_call(phrase.text):
        return call
    hint = "calls look like `big 0, small 2, pass`, with commas between them"
    raise phrase.error(f"{quoted(phrase.text)} is not a call", hint)


def _suits(block: Block, auction: Auction | None, refused: Fault | None) -> str:
    """`suits` is an input, but a claim where an auction decides it."""
    stated = block.read("suits", lambda phrase: phrase.choice(rules.SUITS), "big")
    if refused:
        block.unanswered("suits", "the auction is not legal")
    elif auction and (call := auction.standing):
        why = f"the last bid is seat {auction.bidder}'s {call}"
        block.claim("suits", lambda _: stated, call.suits, why)
        return call.suits
    return stated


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
    block: Block, ranking: Ranking, trick: Sequence[Tile], hands: Sequence[Sequence[Tile]]
) -> Fault | None:
    for index, (hand, tile) in enumerate(zip(hands, trick, strict=False)):
        if refusal := ranking.refuse(f"seat {index + 1}", hand, tile, trick[:index]):
            block.unanswered("winner", "the trick is not legal")
            return block.need("trick").words()[index].illegal(refusal.reason)
    if len(trick) == len(SEATS):
        winner = trick.index(ranking.best(trick)) + 1
        block.claim("winner", Phrase.number, winner, figures.why_it_wins(ranking, trick))
    else:
        block.unanswered("winner", f"the trick has only {counted(len(trick), 'tile')} of three")
    return None


def _bid(block: Block, stated: Phrase, used: set[Tile]) -> list[Part]:
    tiles = [word.tile(HIGHEST, used) for word in stated.words()]
    if len(tiles) != 2:
        raise stated.error(f"a bid is two tiles, not {len(tiles)}")
    why = f"a bid adds the smaller numbers, {tiles[0].low} + {tiles[1].low}"
    block.claim("bid", Phrase.number, rules.tricks_bid(tiles), why)
    return figures.bid_parts(tiles)


def _read_hand(block: Block, key: str) -> tuple[list[int], list[int], Stake | None]:
    """`bids: none` is the learning game."""
    bid, won = block.need("bids", key), block.need("tricks", key)
    bids, tricks = bid.numbers(0, rules.HIGHEST_BID), won.numbers(0, TRICKS)
    for phrase, numbers in (bid, bids or SEATS), (won, tricks):
        if len(numbers) != len(SEATS):
            raise phrase.error(f"give one number for each of three seats, not {len(numbers)}")
    if sum(tricks) != TRICKS:
        raise won.error(f"a hand has {TRICKS} tricks, but these add up to {sum(tricks)}")
    if not _can_all_be_bid(bids):
        raise bid.error(f"one set has too few high tiles for bids of {listing(bids)} at once")
    stake = block.read("premium", _read_stake, None)
    if not bids and (stake or block.get("auction")):
        raise bid.error("a hand with no bids has no premium or auction")
    return bids, tricks, stake


def _can_all_be_bid(bids: Sequence[int]) -> bool:
    stock = Counter(tile.low for tile in full_set(HIGHEST))
    ways = [[(low, bid - low) for low in range(bid // 2 + 1)] for bid in bids]
    return any(Counter(n for pair in pairs for n in pair) <= stock for pairs in product(*ways))


def _read_stake(stated: Phrase) -> Stake | None:
    match stated.words():
        case []:
            return None
        case [seat, kind] if seat.text.isdigit():
            return Stake(seat.number(1, len(SEATS)), kind.choice(rules.PREMIUM_POINTS))
    raise stated.error("a premium is a seat and its kind, as in `2 declare` or `1 reveal`")


def _scores(
    block: Block,
    bids: Sequence[int],
    tricks: Sequence[int],
    stake: Stake | None,
    auction: Auction | None,
) -> list[Part]:
    scores = rules.score_hand(bids, tricks, stake, auction)
    totals = [score.total for score in scores]
    stated = block.read("scores", Phrase.numbers, totals)
    differing = [seat for seat in SEATS if stated[seat - 1 : seat] != [totals[seat - 1]]]
    why = "; ".join(f"seat {seat} has {scores[seat - 1]}" for seat in differing or SEATS)
    block.claim("scores", Phrase.numbers, totals, why, " ".join(map(str, totals)))
    return figures.score_parts(bids, scores, stake, auction)
