"""The `draw` block: a run of plays, the end of a hand, who opens, or the size of a set."""

from collections.abc import Sequence

from donimoes_docs.diagnostics import counted, quoted
from donimoes_docs.diagram.drawing.picture import Picture
from donimoes_docs.engine.examples.block import Block
from donimoes_docs.engine.examples.figure import Panel, Panels, Part, Remark, Tally, Worked
from donimoes_docs.engine.examples.options import Fixed, block_options
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.engine.examples.runner import Play, Run, Truth
from donimoes_docs.engine.game.pictures.scene_parts import SCALE
from donimoes_docs.engine.game.seats import seat_name
from donimoes_docs.engine.game.table import FACE_DOWN
from donimoes_docs.gamekit import (
    Canvas,
    Message,
    Move,
    Pile,
    Tile,
    chain_scene,
    full_set,
    in_rows,
    joined,
    listing,
    plural,
    tile_row,
    titled,
)
from donimoes_docs.games.draw.ending import Ending, Hands, unreachable
from donimoes_docs.games.draw.game import PLAYERS, Draw, DrawTable, opening

_LARGEST_LYING = 9
# A block's plays name no seat, so each is made from this table, where the hand cannot end.
_ENDLESS = DrawTable(((FACE_DOWN,),) * 2, Pile([FACE_DOWN]), 1, (0, 0), 1, False, ())

_INPUTS = ("set", "line", "scoring", "hand-size", "play", "hands", "pips")
_OF_PLAYS = ("legal", "count", "points")
_OF_AN_ENDING = ("winner", "difference", "rounded", "score")
_OF_A_DEAL = ("opener", "opening")


def judge_block(text: str, fixed: Fixed = ()) -> Worked:
    block = Block(text, _INPUTS, (*_OF_PLAYS, *_OF_AN_ENDING, *_OF_A_DEAL, "size"))
    options = block_options(Draw, block, fixed)
    game, table = Draw(**options), _ENDLESS
    highest, scoring = game.set, game.scoring
    used: set[Tile] = set()
    parts: list[Part] = []
    if (of_a_deal := block.first_of(*_OF_A_DEAL)) and block.get("play"):
        message = f"`{of_a_deal}` needs the hands as dealt, but with `play` they are what is left"
        raise block.need(of_a_deal).error(message, "show the deal in a block of its own")
    if key := block.first_of(*_OF_PLAYS, "play"):
        plays = _read_plays(block.need("play", key), highest, used)
        table, parts = _judge_plays(block, game, plays)
    hands = _read_hands(held, highest, used) if (held := block.get("hands")) else []
    of_an_ending = block.first_of(*_OF_AN_ENDING, "pips")
    # Where no claim says which they are, hands of the size that is dealt are a deal.
    size = Draw(**options, players=len(hands)).dealt
    is_whole = {len(hand) for hand in hands} == {size}
    is_deal = of_a_deal or (is_whole and not of_an_ending and not table.chain.links)
    if is_deal:
        parts += _deal(block, block.need("hands", of_a_deal), hands, size, highest)
    if of_an_ending or (hands and not is_deal):
        spare = [tile for tile in full_set(highest) if tile not in used]
        ending = _read_ending(block, hands, table, spare)
        _judge_ending(block, ending, scoring)
        parts += _ending_parts(ending, scoring)
    if block.get("size") or (block.get("set") and not parts):
        why = f"a double-{highest} set has {highest + 1} × {highest + 2} ÷ 2 tiles"
        block.claim("size", Phrase.number, len(full_set(highest)), why)
        parts += _set_parts(highest)
    if not parts:
        hint = "give `play`, `hands`, `pips` or `set`"
        raise Phrase("", 1).error("this block has nothing to show", hint)
    return block.finish(*parts)


def _read_plays(stated: Phrase, highest: int, used: set[Tile]) -> list[Play]:
    plays = []
    for phrase in stated.split(",;"):
        match phrase.words():
            case [tile]:
                plays.append(Play(phrase, Move(tile.tile(highest, used))))
            case [tile, on, host] if on.text.lower() == "on":
                move = Move(tile.tile(highest, used), "on", host.tile(highest))
                plays.append(Play(phrase, move))
            case _:
                hint = "plays look like `55, 52 on 55`, with commas between them"
                raise phrase.error(f"{quoted(phrase.text)} is not a play", hint)
    if not plays:
        raise stated.error("`play` needs a tile")
    return plays


def _holding(table: DrawTable, play: Play) -> DrawTable:
    """Seat 1 makes each play, so its points are that play's."""
    return table.but(hands=((play.move[0], FACE_DOWN), (FACE_DOWN,)), turn=1, points=(0, 0))


def _judge_plays(block: Block, game: Draw, plays: Sequence[Play]) -> tuple[DrawTable, list[Part]]:
    def count(run: Run[DrawTable]) -> Truth:
        return Truth(
            Phrase.number, game.count(run.table), f"the ends are {game.end_sum(run.table)}"
        )

    def points(run: Run[DrawTable]) -> Truth:
        truth = [turn.table.points[0] for turn in run.turns]
        why = f"the block has {counted(len(truth), 'play')}"
        for turn, true, said in zip(run.turns, truth, block.need("points").numbers(), strict=False):
            if true != said:
                why = f"after `{turn.move}` the ends are {game.end_sum(turn.table)}"
                why = why if game.scoring == "fives" else "plays score only with `scoring: fives`"
                break
        return Truth(Phrase.numbers, truth, why, " ".join(map(str, truth)))

    run = Run(game, _ENDLESS, _holding).play(plays)
    run.judge(block, {"count": count, "points": points})
    return run.table, _play_parts(game, run, game.scoring == "fives" or bool(block.get("count")))


def _read_hands(stated: Phrase, highest: int, used: set[Tile]) -> list[tuple[Tile, ...]]:
    hands = stated.hands(highest, used)
    _require_seats(stated, len(hands), "put `/` between hands")
    if hands.count(()) > 1:
        raise stated.error("only one seat can be out, as that ends the hand")
    return hands


def _require_seats(stated: Phrase, seats: int, *hints: str) -> None:
    if seats not in PLAYERS:
        raise stated.error(f"a game has {listing(PLAYERS, 'or')} seats, not {seats}", *hints)


def _deal(block: Block, stated: Phrase, hands: Hands, size: int, highest: int) -> list[Part]:
    """A hand may be cut down to the tiles that matter."""
    for seat, hand in enumerate(hands, 1):
        if not 1 <= len(hand) <= size:
            dealt = f"{len(hands)} seats are dealt {size} tiles each"
            raise stated.error(f"{dealt}, but seat {seat} has {len(hand)}")
    opener, first = opening(hands)
    why = _why_it_opens(first)
    block.claim("opener", Phrase.number, opener, why)
    block.claim("opening", lambda tile: tile.tile(highest), first, why)
    return _opening_parts(hands)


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


def _judge_ending(block: Block, ending: Ending, scoring: str) -> None:
    total = f"the opponents' pips less the winner's are {ending.difference_sum}"
    block.claim("winner", Phrase.number, ending.winner, ending.why_it_wins)
    block.claim("difference", Phrase.number, ending.difference, total)
    block.claim("rounded", Phrase.number, ending.rounded, f"{total}, to the nearest 5")
    why = f"{total}, and {ending.why_it_scores(scoring)}"
    block.claim("score", Phrase.number, ending.score(scoring), why)


# What the page shows


def _play_parts(game: Draw, run: Run[DrawTable], is_counted: bool) -> list[Part]:
    panels, parts = [], list[Part]()
    if run.turns:
        scene = chain_scene(run.table.chain, game.ends(run.table) if is_counted else ())
        panels.append(Panel(scene.picture(SCALE)))
        parts += [Remark(game.count_remark(run.table))] if is_counted else []
    if run.refused and isinstance(tile := run.refused.move[0], Tile):
        panels.append(Panel(tile_row([tile], {tile: "bad"}).picture(SCALE), Message("Not allowed")))
    if run.turns and game.scoring == "fives":
        rows = (
            (turn.move.shown, game.end_sum(turn.table), str(turn.table.points[0]))
            for turn in run.turns
        )
        parts.append(Tally((Message("Play"), Message("Count"), Message("Points")), tuple(rows)))
    return [Panels(tuple(panels)), *parts, *run.remarks]


def _why_it_opens(tile: Tile) -> Message:
    if tile.is_double:
        return Message("the {tile} is the highest double held", tile=tile)
    return Message(
        "no double is held, and the {tile} is highest by its larger number, then its smaller",
        tile=tile,
    )


def _opening_parts(hands: Hands) -> list[Part]:
    seat, tile = opening(hands)
    rows = [titled(tile_row(hand, {tile: "good"}), seat_name(n)) for n, hand in enumerate(hands, 1)]
    remark = Message("Seat {seat} opens: {why}.", seat=seat, why=_why_it_opens(tile))
    return [Panels((Panel(in_rows(rows).picture(SCALE)),)), Remark(remark)]


def _ending_parts(ending: Ending, scoring: str) -> list[Part]:
    rows = [
        titled(tile_row(hand), seat_name(seat), *_held(ending, seat))
        for seat, hand in enumerate(ending.hands, 1)
    ]
    shown = in_rows(rows).picture(SCALE) if rows else _pips_picture(ending)
    score = Message(
        "Seat {seat} scores {points}.", seat=ending.winner, points=ending.score(scoring)
    )
    return [
        Panels((Panel(shown),)),
        Remark(joined(" ", [ending.remark(scoring), score])),
    ]


def _held(ending: Ending, seat: int) -> tuple[Message, str]:
    """A note of a seat's pips, and its colour."""
    pips = plural("{count} pip", "{count} pips", ending.pips[seat - 1])
    return (
        (Message("{pips}, wins", pips=pips), "good") if seat == ending.winner else (pips, "muted")
    )


def _pips_picture(ending: Ending) -> Picture:
    """Totals name no tiles, so each is a bar."""
    left, longest, step = 1.6, 4.5, 0.6

    def paint(canvas: Canvas) -> None:
        for index, pips in enumerate(ending.pips):
            y, length = (index + 0.5) * step, longest * pips / max(ending.pips)
            wins = index + 1 == ending.winner
            canvas.text(0.05, y, seat_name(index + 1), size=0.375, anchor="start", room=left - 0.15)
            canvas.rect(left, y - 0.2, length + 0.04, 0.4, fill="good" if wins else "faint")
            label, colour = _held(ending, index + 1)
            canvas.text(
                left + length + 0.2, y, label, size=0.375, anchor="start", colour=colour, room=2.9
            )

    alt = Message("The pips left, by seat: {pips}.", pips=listing(ending.pips))
    return Picture(left + longest + 3.2, len(ending.pips) * step, alt, paint)


def _set_parts(highest: int) -> list[Part]:
    """A row for each larger number, which makes a triangle. A large set stands upright."""
    tiles, upright = full_set(highest), highest > _LARGEST_LYING
    across, down = (1.1, 2.1) if upright else (2.1, 1.1)

    def paint(canvas: Canvas) -> None:
        with canvas.group(scale=SCALE):
            for low, high in tiles:
                canvas.tile(low * across + 0.05, high * down + 0.05, high, low, upright)

    text = Message("The double-{highest} set has {count} tiles.", highest=highest, count=len(tiles))
    shown = Picture((highest + 1) * across * SCALE, (highest + 1) * down * SCALE, text, paint)
    return [Panels((Panel(shown, text),))]
