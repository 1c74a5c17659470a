"""Judge a `domin` block."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from donimoes_docs.diagnostics import Fault, counted
from donimoes_docs.diagram.drawing.scene import Scene
from donimoes_docs.engine.examples.block import Block
from donimoes_docs.engine.examples.figure import Panel, Panels, Part, Remark, Stages, Tally, Worked
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.engine.game.game import make_move
from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.game.square import Square
from donimoes_docs.engine.game.table import Pile
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.games.domin.board import Step
from donimoes_docs.games.domin.notation import parse
from donimoes_docs.games.domin.pictures import board_scene
from donimoes_docs.games.domin.pieces import PLACED, TOSSES
from donimoes_docs.games.domin.position import TypedBoard, read_boards
from donimoes_docs.games.domin.rules import PLAYERS, DominTable, Rules, parts_of
from donimoes_docs.games.domin.story import announce, last_word_on, working
from donimoes_docs.messages import Message, capitalised, joined, listing

_MOST_MOVES = 100
_MOST_POINTS = 1_000_000
# A block shows one turn, which is not the last that the limit allows.
_TURNS_LEFT = 2


class _Play(NamedTuple):
    typed: Phrase
    move: Move
    toss: str


class _Turn(NamedTuple):
    """The table after the plays that were legal, and the first that was not.

    `seat` is next in order, even if the game is over.
    """

    table: DominTable
    seat: int
    moves: list[Move]
    steps: list[Step]
    story: list[str]
    refused: tuple[_Play, str] | None = None

    @property
    def is_ended(self) -> bool:
        return bool(self.moves) and self.moves[-1][0] in PLACED


def judge_block(text: str) -> Worked:
    inputs, claims = ("players", "turn", "bank", "play"), ("legal", "scores", "next")
    block = Block(text, inputs, claims, boards=True)
    before, claimed = _read_tables(block)
    play = block.input_for("legal", "play")
    turn = _take_turn(Rules(players=len(before.hands)), before, _read_plays(play) if play else [])
    if turn.refused:
        return _refuse(block, before, turn, claimed)

    block.legality(None)
    after = turn.table
    sums = [f"seat {seat} has {working(after, seat)}" for seat, _ in enumerate(after.hands, 1)]
    block.claim("scores", _numbers, after.points, "; ".join(sums), " ".join(map(str, after.points)))
    block.claim("next", Phrase.number, turn.seat, _why_next(before, turn))
    if claimed:
        block.judge("board", _differences(block, claimed, turn))
    return block.finish(*_parts(before, turn), *_standing(turn))


def _read_tables(block: Block) -> tuple[DominTable, TypedBoard | None]:
    players = block.read("players", lambda n: n.number(PLAYERS[0], PLAYERS[-1]), 2)
    seat = block.read("turn", lambda n: n.number(1, players), 1)
    banks = block.read("bank", _numbers, (0,) * players)
    if len(banks) != players:
        message = f"`bank` has {counted(len(banks), 'number')}, and there are {players} seats"
        raise block.need("bank").error(message)
    boards = read_boards(block.board_lines(), players)
    if not boards:
        at = block.get("play") or Phrase("", 1)
        raise at.error("this block needs a board, after a blank line", "a row is like `. fire2 .`")
    board = boards[0].board
    table = DominTable(
        ((),) * players, Pile(), seat, board.scores(banks), board, banks, Pile(), _TURNS_LEFT
    )
    return table, boards[1] if boards[1:] else None


def _numbers(stated: Phrase) -> tuple[int, ...]:
    return tuple(stated.numbers(-_MOST_POINTS, _MOST_POINTS))


def _read_plays(play: Phrase) -> list[_Play]:
    pieces = play.split(",;")
    if not pieces:
        raise play.error("`play` needs a move", "leave it out to show a position alone")
    if len(pieces) > _MOST_MOVES:
        message = f"`play` has {len(pieces):,} moves, and the limit is {_MOST_MOVES}"
        raise play.error(message, code="too-large")
    return [_read_play(typed) for typed in pieces]


def _read_play(typed: Phrase) -> _Play:
    words = typed.text.lower().split()
    is_gamble = words[:2] == ["cross", "gamble"]
    if is_gamble and words[-1] not in TOSSES:
        raise typed.error("say how the toss fell: `cross gamble won` or `cross gamble lost`")
    move = parse(" ".join(words[:-1] if is_gamble else words))
    if isinstance(move, Refusal):
        raise typed.error(move.reason)
    return _Play(typed, move, toss=words[-1])


def _take_turn(game: Rules, table: DominTable, plays: Sequence[_Play]) -> _Turn:
    turn = _Turn(table, table.seat, [], [], [])
    for play in plays:
        if turn.is_ended:
            reason = Message("the turn ended with {move}", move=turn.moves[-1].shown)
            return turn._replace(refused=(play, reason))
        # A block names no hands, so the seat holds whatever it plays, and one piece more.
        hands = ((str(play.move[0]), "xenon"),) * game.players
        table = replace(turn.table, hands=hands, tosses=Pile([play.toss]))
        made = make_move(game, table, play.move)
        if isinstance(made, Refusal):
            return turn._replace(refused=(play, made.reason))
        move, after = made
        story = [*turn.story, *announce(game, table, move, after)]
        seat = after.turn or table.next_seat
        turn = _Turn(after, seat, [*turn.moves, move], [*turn.steps, *after.steps], story)
    return turn


def _refuse(block: Block, before: DominTable, turn: _Turn, claimed: TypedBoard | None) -> Worked:
    assert turn.refused
    (typed, move, _), reason = turn.refused
    message = Message(
        "seat {seat} may not play {move}: {reason}",
        seat=before.seat,
        move=move.shown,
        reason=reason,
    )
    block.legality(typed.illegal(message))
    for key in "scores", "next":
        block.unanswered(key, "the play is not legal")
    if claimed:
        no_result = "the board after cannot be worked out: the play is not legal"
        block.judge("board", [claimed.start.fault(no_result)])
    scene = board_scene(turn.table.board, refused=parts_of(move)[2])
    panels = [_panel(board_scene(before.board), Message("Before"))] if turn.steps else []
    parts: list[Part] = [Panels((*panels, _panel(scene, Message("Not allowed"))))]
    parts += [Stages(tuple(turn.story))] if turn.story else []
    return block.finish(*parts, Remark(Message("{sentence}.", sentence=capitalised(message))))


def _why_next(before: DominTable, turn: _Turn) -> str:
    if not turn.is_ended:
        return f"seat {before.seat}'s turn goes on until it places a piece"
    facing = replace(before, direction=turn.table.direction)
    order = listing(facing.seat_after(places + 1) for places in range(len(before.hands)))
    skips = sum(move[0] == "skip" for move in turn.moves)
    skipped = f", and skips pass over {counted(skips, 'turn')}" if skips else ""
    return f"after seat {before.seat} the order is {order}{skipped}"


def _differences(block: Block, claimed: TypedBoard, turn: _Turn) -> Iterator[Fault]:
    board, stated = turn.table.board, claimed.board
    if (stated.rows, stated.columns) != (board.rows, board.columns):
        size = f"{counted(board.rows, 'row')} of {counted(board.columns, 'square')}"
        message = f"the board after is {size}, as it was before"
        yield block.wrong(claimed.start, message, "a blank line starts the second board")
        return
    for square, word in claimed.words.items():
        if (truth := board.pieces.get(square)) != stated.pieces.get(square):
            why = last_word_on(square, turn.steps)
            yield block.wrong(word, f"{square} is `{truth or '.'}`, not `{word.text}`: {why}")


def _panel(scene: Scene, caption: str = "") -> Panel:
    return Panel(scene.picture(), caption)


def _parts(before: DominTable, turn: _Turn) -> list[Part]:
    if not turn.steps:
        panels = [_panel(board_scene(before.board))]
    else:
        aims = [word for move in turn.moves for word in move if isinstance(word, Square)]
        panels = [
            _panel(board_scene(before.board, aims), Message("Before")),
            _panel(board_scene(turn.table.board, earlier=before.board), Message("After")),
        ]
    return [Panels(tuple(panels)), *([Stages(tuple(turn.story))] if turn.story else [])]


def _standing(turn: _Turn) -> list[Part]:
    """With nothing in any bank, the scores need no table."""
    seats = list(enumerate(zip(turn.table.banks, turn.table.points, strict=True), 1))
    if not any(turn.table.banks):
        each = (Message("seat {seat} has {score}", seat=n, score=score) for n, (_, score) in seats)
        scores = Message("Scores: {scores}.", scores=listing(each))
        return [Remark(joined(" ", [scores, _whose_turn(turn)]))]
    rows = [
        tuple(str(number).replace("-", "−") for number in (seat, score - bank, bank, score))
        for seat, (bank, score) in seats
    ]
    head = Message("Seat"), Message("On the board"), Message("Bank"), Message("Score")
    return [Tally(head, tuple(rows)), Remark(_whose_turn(turn))]


def _whose_turn(turn: _Turn) -> Message:
    if turn.table.board.is_full:
        return Message("Seat {seat} is next in order, but the board is full.", seat=turn.seat)
    if turn.moves and not turn.is_ended:
        return Message("Seat {seat}'s turn goes on.", seat=turn.seat)
    return Message("Seat {seat} plays next.", seat=turn.seat)
