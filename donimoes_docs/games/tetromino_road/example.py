"""Judge a `tetromino-road` block."""

from collections.abc import Iterator, Sequence

from donimoes_docs.diagnostics import quoted
from donimoes_docs.engine.examples.block import Block
from donimoes_docs.engine.examples.figure import Panel, Panels, Part, Remark, Stages, Worked
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.engine.playing.spots import Spot, list_spots, read_spot
from donimoes_docs.engine.puzzle import Refusal
from donimoes_docs.games.tetromino_road import roads, rules
from donimoes_docs.games.tetromino_road.bitboard import is_on_board, spots, square
from donimoes_docs.games.tetromino_road.board import DARK, LIGHT, SIDES, Board, Side
from donimoes_docs.games.tetromino_road.moves import (
    PLACEMENTS,
    Domino,
    Placement,
    Tetromino,
    describe,
    parse,
)
from donimoes_docs.games.tetromino_road.pictures import frame_for, position_picture, supply_picture
from donimoes_docs.games.tetromino_road.position import read_boards
from donimoes_docs.games.tetromino_road.roads import Road
from donimoes_docs.tiles import Tile

_MOST_REASONS = 4


def judge_block(text: str) -> Worked:
    block = Block(text, ("turn", "supply", "play"), ("legal", "roads"), boards=True)
    side = SIDES.index(block.read("turn", lambda turn: turn.choice(SIDES), SIDES[DARK]))
    before, *others = read_boards(block.board_lines(), block.get("supply"))
    play = block.input_for("legal", "play")
    move = _read_play(play, before) if play else None
    placed = rules.place(before, side, move) if move else before
    if play and move:
        _require_one_verdict(play, [rules.place(board, side, move) for board in (before, *others)])
    supply = _supply(before, side) if block.get("supply") or isinstance(move, Tetromino) else []

    if isinstance(placed, Refusal):
        assert play and move, "only a play can be refused"
        reason = f"{SIDES[side]} may not place {describe(move)}: {placed.reason}"
        block.legality(play.illegal(reason))
        block.unanswered("roads", "the play is not legal")
        picture = position_picture(frame_for(before, move), before, move, is_refused=True)
        panels = Panels((Panel(picture, "Not allowed"),))
        return block.finish(panels, Remark(f"{reason[0].upper()}{reason[1:]}."), *supply)

    block.legality(None)
    after, marked = roads.mark_all(placed)
    _check_roads(block, after, marked)
    frame = frame_for(after, move)
    if move or marked:
        boards = [
            Panel(position_picture(frame, before), "Before"),
            Panel(position_picture(frame, after, move, [road.spot for road in marked]), "After"),
        ]
    else:
        boards = [Panel(position_picture(frame, before))]
    account = _account(before, side, move, placed, marked)
    return block.finish(Panels(tuple(boards)), *account, *supply)


def _read_play(play: Phrase, board: Board) -> Placement:
    move = parse(play.text, PLACEMENTS)
    if isinstance(move, Refusal):
        raise play.error(move.reason)
    if not isinstance(move, Placement):
        raise play.error(f"`play` is one placement: {PLACEMENTS}")
    for one, other in board.dominoes:
        tile = Tile.of(board.numbers[one], board.numbers[other])
        if isinstance(move, Domino) and tile == move.tile:
            raise play.error(f"the {tile} is used twice: it is already on {one} and {other}")
    return move


def _require_one_verdict(play: Phrase, outcomes: Sequence[Board | Refusal]) -> None:
    if len({isinstance(outcome, Refusal) for outcome in outcomes}) > 1:
        message = "the board's tetrominoes could be different pieces, so this one may be gone"
        raise play.error(
            message, "join each piece's squares with `|` and `-`, or state the `supply`"
        )


def _check_roads(block: Block, after: Board, marked: Sequence[Road]) -> None:
    if not (stated := block.get("roads")):
        return
    claimed, truth = _read_squares(stated), sorted(road.spot for road in marked)
    reasons = [f"{spot} is forced, as {why}" for spot, _, why in marked if spot not in claimed]
    reasons += [
        f"{s} is not forced, as {roads.why_not(after, s)}" for s in claimed if s not in truth
    ]
    shown = " ".join(map(str, truth)) or "none"
    block.claim("roads", _read_squares, truth, "; ".join(reasons[:_MOST_REASONS]), shown)


def _read_squares(stated: Phrase) -> list[Spot]:
    found = []
    for word in stated.words():
        spot = read_spot(word.text)
        if spot is None or not is_on_board(spot):
            raise word.error(f"{quoted(word.text)} is not a square from a1 to h8")
        if spot in found:
            raise word.error(f"{spot} is named twice")
        found.append(spot)
    return sorted(found)


def _supply(board: Board, side: Side) -> list[Panels]:
    caption = f"The supply to choose from, {SIDES[side]} side up"
    return [Panels((Panel(supply_picture(board.supply, side), caption),))] if board.supply else []


def _account(
    before: Board, side: Side, move: Placement | None, placed: Board, marked: Sequence[Road]
) -> Iterator[Part]:
    told = [*_deed(before, side, move, placed)] if move else []
    if marked:
        told.append("This square is forced:" if len(marked) == 1 else "These squares are forced:")
    yield Remark(" ".join(told if marked else [*told, "No square is forced to be road."]))
    if marked:
        yield Stages(tuple(_cause(placed, road) for road in marked))


def _deed(before: Board, side: Side, move: Placement, placed: Board) -> Iterator[str]:
    who = SIDES[side].capitalize()
    if not isinstance(move, Tetromino):
        yield f"{who} places {describe(move)}."
        return
    laid = placed.tetrominoes[-1]
    yield f"{who} lays the {laid.piece} on {list_spots(move.spots)}."
    for owner in DARK, LIGHT:
        if tokens := spots(before.tokens[owner] & laid.squares):
            noun = "token" if len(tokens) == 1 else "tokens"
            yield f"{SIDES[owner].capitalize()} takes back the {noun} on {list_spots(tokens)}."
    if rules.winner(placed) == side:
        yield f"That makes {rules.TO_WIN} tetrominoes, so {SIDES[side]} wins."


def _cause(board: Board, road: Road) -> str:
    owner = board.token_owner(square(road.spot))
    cause = f"{road.spot}: {road.why}."
    if owner is None:
        return cause
    return f"{cause} Its token goes back, unless {SIDES[owner]} can first lay a tetromino over it."
