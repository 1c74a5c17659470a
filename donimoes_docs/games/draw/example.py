"""Judge a `draw` block: a run of plays, the end of a hand, who opens, or the size of a set."""

from collections.abc import Sequence

from donimoes_docs.diagnostics import Fault, counted, quoted
from donimoes_docs.engine.examples.block import Block
from donimoes_docs.engine.examples.figure import Part, Worked, not_allowed
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.engine.game.chain import Link
from donimoes_docs.engine.game.game import Unclear, make_move
from donimoes_docs.engine.game.table import FACE_DOWN, Pile
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.games.draw import pictures, rules
from donimoes_docs.games.draw.pips import unreachable
from donimoes_docs.games.draw.rules import LINES, DrawTable, Ending, Hands, Rules
from donimoes_docs.messages import listing
from donimoes_docs.tiles import Tile, full_set

# A block's plays name no seat, so each is made from this table, where the hand cannot end.
_ENDLESS = DrawTable(((FACE_DOWN,),) * 2, Pile([FACE_DOWN]), 1, (0, 0), 1, False, ())

_INPUTS = ("set", "line", "scoring", "play", "hands", "pips")
_OF_PLAYS = ("legal", "count", "points")
_OF_AN_ENDING = ("winner", "difference", "rounded", "score")
_OF_A_DEAL = ("opener", "opening")


def judge_block(text: str) -> Worked:
    block = Block(text, _INPUTS, (*_OF_PLAYS, *_OF_AN_ENDING, *_OF_A_DEAL, "size"))
    highest = block.read("set", _read_set, rules.SETS[0])
    line = block.read("line", lambda stated: stated.choice(LINES), LINES[0])
    scoring = block.read("scoring", lambda stated: stated.choice(rules.SCORINGS), "block")
    used: set[Tile] = set()
    parts: list[Part] = []
    game, table = Rules(set=highest, line=line, scoring=scoring), _ENDLESS
    if (of_a_deal := block.first_of(*_OF_A_DEAL)) and block.get("play"):
        message = f"`{of_a_deal}` needs the hands as dealt, but with `play` they are what is left"
        raise block.need(of_a_deal).error(message, "show the deal in a block of its own")
    if key := block.first_of(*_OF_PLAYS, "play"):
        plays = _read_plays(block.need("play", key), highest, used)
        table, parts = _plays(block, game, plays)
    hands = _read_hands(held, highest, used) if (held := block.get("hands")) else []
    of_an_ending = block.first_of(*_OF_AN_ENDING, "pips")
    # Where no claim says which they are, hands of the size that is dealt are a deal.
    is_whole = {len(hand) for hand in hands} == {rules.hand_size(len(hands))}
    is_deal = of_a_deal or (is_whole and not of_an_ending and not table.chain.links)
    if is_deal:
        parts += _deal(block, block.need("hands", of_a_deal), hands, highest)
    if of_an_ending or (hands and not is_deal):
        spare = [tile for tile in full_set(highest) if tile not in used]
        ending = _read_ending(block, hands, table, spare)
        _judge_ending(block, ending, hands, scoring)
        parts += pictures.ending_parts(ending, hands, scoring)
    if block.get("size") or (block.get("set") and not parts):
        why = f"a double-{highest} set has {highest + 1} × {highest + 2} ÷ 2 tiles"
        block.claim("size", Phrase.number, len(full_set(highest)), why)
        parts += pictures.set_parts(highest)
    if not parts:
        hint = "give `play`, `hands`, `pips` or `set`"
        raise Phrase("", 1).error("this block has nothing to show", hint)
    return block.finish(*parts)


def _read_set(stated: Phrase) -> int:
    number = stated._replace(text=stated.text.lower().removeprefix("double-"))
    return int(number.choice([str(highest) for highest in rules.SETS]))


def _read_plays(stated: Phrase, highest: int, used: set[Tile]) -> list[tuple[Phrase, Link]]:
    plays = []
    for phrase in stated.split(",;"):
        match phrase.words():
            case [tile]:
                plays.append((phrase, Link(tile.tile(highest, used))))
            case [tile, on, host] if on.text.lower() == "on":
                plays.append((phrase, Link(tile.tile(highest, used), host.tile(highest))))
            case _:
                hint = "plays look like `55, 52 on 55`, with commas between them"
                raise phrase.error(f"{quoted(phrase.text)} is not a play", hint)
    if not plays:
        raise stated.error("`play` needs a tile")
    return plays


def _plays(
    block: Block, game: Rules, plays: Sequence[tuple[Phrase, Link]]
) -> tuple[DrawTable, list[Part]]:
    table, made = _ENDLESS, list[tuple[DrawTable, int]]()
    refused: Fault | None = None
    for phrase, play in plays:
        hands = (play.tile, FACE_DOWN), (FACE_DOWN,)
        after = make_move(game, table.but(hands=hands, turn=1, points=(0, 0)), play.move)
        if isinstance(after, Unclear):
            raise phrase.error(after.reason)
        if isinstance(after, Refusal):
            refused = phrase.illegal(after.reason)
            break
        table = after[1]
        made.append((table, table.points[0]))
    block.legality(refused)
    is_counted = game.scoring == "fives" or bool(block.get("count"))
    parts = pictures.play_parts(game, made, play.tile if refused else None, is_counted)
    if refused:
        for key in "count", "points":
            block.unanswered(key, f"`{play.move}` is not legal")
        return table, [*parts, not_allowed(refused.message)]
    why = f"the ends are {pictures.end_sum(game, table)}"
    block.claim("count", Phrase.number, game.count(table), why)
    _judge_points(block, game, made)
    return table, parts


def _judge_points(block: Block, game: Rules, made: Sequence[tuple[DrawTable, int]]) -> None:
    points = [true for _, true in made]
    stated = block.read("points", Phrase.numbers, points)
    why = f"the block has {counted(len(points), 'play')}"
    for (table, true), said in zip(made, stated, strict=False):
        if true != said:
            why = f"after `{table.chain.links[-1].move}` the ends are "
            why += pictures.end_sum(game, table)
            why = why if game.scoring == "fives" else "plays score only with `scoring: fives`"
            break
    block.claim("points", Phrase.numbers, points, why, " ".join(map(str, points)))


def _read_hands(stated: Phrase, highest: int, used: set[Tile]) -> list[tuple[Tile, ...]]:
    hands = stated.hands(highest, used)
    _require_seats(stated, len(hands), "put `/` between hands")
    if hands.count(()) > 1:
        raise stated.error("only one seat can be out, as that ends the hand")
    return hands


def _require_seats(stated: Phrase, seats: int, *hints: str) -> None:
    if seats not in rules.PLAYERS:
        raise stated.error(f"a game has {listing(rules.PLAYERS, 'or')} seats, not {seats}", *hints)


def _deal(block: Block, stated: Phrase, hands: Hands, highest: int) -> list[Part]:
    """A hand may be cut down to the tiles that matter."""
    size = rules.hand_size(len(hands))
    for seat, hand in enumerate(hands, 1):
        if not 1 <= len(hand) <= size:
            dealt = f"{len(hands)} seats are dealt {size} tiles each"
            raise stated.error(f"{dealt}, but seat {seat} has {len(hand)}")
    opener, opening = rules.opening(hands)
    why = pictures.why_it_opens(opening)
    block.claim("opener", Phrase.number, opener, why)
    block.claim("opening", lambda tile: tile.tile(highest), opening, why)
    return pictures.opening_parts(hands)


def _read_ending(block: Block, hands: Hands, table: DrawTable, spare: Sequence[Tile]) -> Ending:
    """`spare` are the tiles that the block has not named."""
    stated = block.get("pips")
    if not hands:
        if stated is None:
            key = block.first_of(*_OF_AN_ENDING) or ""
            raise block.need(key).error(f"`{key}` needs `hands` or `pips`")
        return _read_pips(stated, spare)
    ending = Ending.of(hands)
    if stated and tuple(stated.numbers()) != ending.pips:
        raise stated.error(f"these hands hold {listing(ending.pips)} pips")
    for seat, hand in enumerate(hands, 1):
        if table.chain.links and all(hands) and (plays := table.chain.plays(hand, table.hosts)):
            message = f"the hand is not over: nobody is out, and seat {seat} can play `{plays[0]}`"
            raise block.need("hands").error(message)
    return ending


def _read_pips(stated: Phrase, spare: Sequence[Tile]) -> Ending:
    pips = stated.numbers()
    _require_seats(stated, len(pips))
    if pips.count(min(pips)) > 1:
        message = f"more than one seat has {counted(min(pips), 'pip')}, and tiles settle a tie"
        raise stated.error(message, "give `hands` instead")
    if light := unreachable(pips, spare):
        hands = f"separate hands of {listing(light)} pips"
        hands = hands if light[1:] else f"a hand of {counted(light[0], 'pip')}"
        raise stated.error(f"the set has too few tiles to spare for {hands}")
    return Ending(tuple(pips), pips.index(min(pips)) + 1)


def _judge_ending(block: Block, ending: Ending, hands: Hands, scoring: str) -> None:
    total = f"the opponents' pips less the winner's are {pictures.difference_sum(ending)}"
    block.claim("winner", Phrase.number, ending.winner, pictures.why_it_wins(ending, hands))
    block.claim("difference", Phrase.number, ending.difference, total)
    block.claim("rounded", Phrase.number, ending.rounded, f"{total}, to the nearest 5")
    why = f"{total}, and {pictures.why_it_scores(ending, scoring)}"
    block.claim("score", Phrase.number, ending.score(scoring), why)
