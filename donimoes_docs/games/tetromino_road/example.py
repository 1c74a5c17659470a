"""The `tetromino-road` block: a board, one placement at most, and the roads that are forced."""

from collections.abc import Iterable, Iterator, Mapping

from donimoes_docs.diagnostics import quoted
from donimoes_docs.engine.examples.block import Block
from donimoes_docs.engine.examples.figure import Panel, Panels, Part, Remark, Stages, Worked
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.engine.examples.runner import Play, Run, Truth
from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.game.square import Square, read_square
from donimoes_docs.engine.game.table import Pile
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.games.tetromino_road import story
from donimoes_docs.games.tetromino_road.bitboard import is_on_board, spots, square
from donimoes_docs.games.tetromino_road.board import DARK, SIDES, Board
from donimoes_docs.games.tetromino_road.notation import PLACEMENTS, kind_of, numbers_of, parse
from donimoes_docs.games.tetromino_road.pictures import corner_picture, supply_scene, supply_title
from donimoes_docs.games.tetromino_road.position import read_boards
from donimoes_docs.games.tetromino_road.rules import RoadTable, Rules, game_over, mark_all
from donimoes_docs.messages import Message, capitalised, joined, listing, plural
from donimoes_docs.tiles import Tile

_MOST_REASONS = 4


def judge_block(text: str) -> Worked:
    block = Block(text, ("turn", "supply", "play"), ("legal", "roads"), boards=True)
    side = SIDES.index(block.read("turn", lambda turn: turn.choice(SIDES), str(SIDES[DARK])))
    before, *others = read_boards(block.board_lines(), block.get("supply"))
    play = block.input_for("legal", "play")
    plays = [Play(play, _read_play(play, before))] if play else []
    run, *other_runs = (
        Run(Rules(), RoadTable(((), ()), Pile(), side + 1, (0, 0), board, side), _holding).play(
            plays
        )
        for board in (before, *others)
    )
    if play and any(bool(other.refused) != bool(run.refused) for other in other_runs):
        message = "the board's tetrominoes could be different pieces, so this one may be gone"
        hint = "join each piece's squares with `|` and `-`, or state the `supply`"
        raise play.error(message, hint)
    placed, move = run.table.board, plays[0].move if plays else None
    after, rounds = mark_all(placed)
    roads = {at: story.explain(board, at)[1] for board, now in rounds for at in spots(now)}
    run.judge(block, {"roads": lambda _: _roads(block.need("roads"), after, roads)})

    supply = []
    if before.supply and (block.get("supply") or (move and move[0] == "tetromino")):
        shown = supply_scene(before.supply, side).picture()
        supply = [Panels((Panel(shown, supply_title(side)),))]
    if run.refused:
        panel = Panel(corner_picture(before, before, move, is_refused=True), Message("Not allowed"))
        facts = {"piece": story.describe(run.refused.move), "reason": run.refused.refusal}
        sentence = Message("{side} may not place {piece}: {reason}", side=SIDES[side], **facts)
        remark = Remark(Message("{sentence}.", sentence=capitalised(sentence)))
        return block.finish(Panels((panel,)), remark, *supply)
    boards = [Panel(corner_picture(after, before), Message("Before") if move or roads else "")]
    if move or roads:
        boards.append(Panel(corner_picture(after, after, move, list(roads)), Message("After")))
    told = story.deed(capitalised(SIDES[side]), before, move, placed) if move else ()
    return block.finish(Panels(tuple(boards)), *_account(told, placed, roads), *supply)


def _holding(table: RoadTable, play: Play) -> RoadTable | Refusal:
    """The mover holds whatever it places. A board that shows a game already won takes nothing."""
    if refusal := game_over(table.board):
        return refusal
    hand = (Tile.of(*numbers_of(play.move)),) if kind_of(play.move) == "domino" else ()
    return table.but(hands=(hand, hand))


def _read_play(play: Phrase, board: Board) -> Move:
    move = parse(play.text, PLACEMENTS)
    if isinstance(move, Refusal):
        raise play.error(move.reason)
    if kind_of(move) not in ("domino", "token", "tetromino"):
        raise play.error(f"`play` is one placement: {listing(PLACEMENTS, 'or')}")
    for one, other in board.dominoes:
        tile = Tile.of(board.numbers[one], board.numbers[other])
        if kind_of(move) == "domino" and tile == Tile.of(*numbers_of(move)):
            raise play.error(f"the {tile} is used twice: it is already on {one} and {other}")
    return move


def _roads(stated: Phrase, after: Board, roads: Mapping[Square, str]) -> Truth:
    claimed, truth = _read_squares(stated), sorted(roads)
    reasons = [f"{spot} is forced, as {why}" for spot, why in roads.items() if spot not in claimed]
    reasons += [
        f"{s} is not forced, as {story.why_not(after, s)}" for s in claimed if s not in truth
    ]
    shown = " ".join(map(str, truth)) or "none"
    return Truth(_read_squares, truth, "; ".join(reasons[:_MOST_REASONS]), shown)


def _read_squares(stated: Phrase) -> list[Square]:
    found = []
    for word in stated.words():
        spot = read_square(word.text)
        if spot is None or not is_on_board(spot):
            raise word.error(f"{quoted(word.text)} is not a square from a1 to h8")
        if spot in found:
            raise word.error(f"{spot} is named twice")
        found.append(spot)
    return sorted(found)


def _account(told: Iterable[str], placed: Board, roads: Mapping[Square, str]) -> Iterator[Part]:
    if not roads:
        yield Remark(joined(" ", [*told, Message("No square is forced to be road.")]))
        return
    lead = plural("This square is forced:", "These squares are forced:", len(roads))
    yield Remark(joined(" ", [*told, lead]))
    yield Stages(tuple(_cause(placed, spot, why) for spot, why in roads.items()))


def _cause(board: Board, spot: Square, why: str) -> Message:
    cause = Message("{square}: {why}.", square=spot, why=why)
    if (owner := board.token_owner(square(spot))) is None:
        return cause
    back = Message(
        "Its token goes back, unless {side} can first lay a tetromino over it.", side=SIDES[owner]
    )
    return joined(" ", [cause, back])
