"""Judge a `domin` block."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from donimoes_docs.diagnostics import Fault, counted
from donimoes_docs.engine.examples.block import Block
from donimoes_docs.engine.examples.figure import Panel, Panels, Part, Remark, Stages, Tally, Worked
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.engine.puzzle import Refusal
from donimoes_docs.games.domin import rules
from donimoes_docs.games.domin.board import Step
from donimoes_docs.games.domin.moves import Move, parse
from donimoes_docs.games.domin.pictures import position_picture
from donimoes_docs.games.domin.position import Typed, read_boards
from donimoes_docs.games.domin.rules import FEWEST_PLAYERS, MOST_PLAYERS, Table
from donimoes_docs.games.domin.story import last_word_on, tell
from donimoes_docs.messages import listing

_MOST_MOVES = 100
_MOST_POINTS = 1_000_000
_TOSSES = ("won", "lost")


class _Play(NamedTuple):
    typed: Phrase
    move: Move
    lucky: bool


class _Turn(NamedTuple):
    """The table after the plays that were legal, and the first that was not."""

    table: Table
    moves: list[Move]
    steps: list[Step]
    story: list[str]
    refused: tuple[_Play, str] | None = None


def judge_block(text: str) -> Worked:
    inputs, claims = ("players", "turn", "bank", "play"), ("legal", "scores", "next")
    block = Block(text, inputs, claims, boards=True)
    before, claimed = _read_tables(block)
    play = block.input_for("legal", "play")
    turn = _take_turn(before, _read_plays(play) if play else [])
    if turn.refused:
        return _refuse(block, before, turn, claimed)

    block.legality(None)
    after = turn.table
    sums = [f"seat {seat} has {after.working(seat)}" for seat in range(1, after.players + 1)]
    block.claim("scores", _numbers, after.scores, "; ".join(sums), " ".join(map(str, after.scores)))
    block.claim("next", Phrase.number, after.seat, _why_next(before, turn))
    if claimed:
        block.judge("board", _differences(block, claimed, turn))
    return block.finish(*_parts(before, turn), *_standing(turn))


def _read_tables(block: Block) -> tuple[Table, Typed | None]:
    players = block.read("players", lambda n: n.number(FEWEST_PLAYERS, MOST_PLAYERS), 2)
    seat = block.read("turn", lambda n: n.number(1, players), 1)
    banks = block.read("bank", _numbers, (0,) * players)
    if len(banks) != players:
        message = f"`bank` has {counted(len(banks), 'number')}, and there are {players} seats"
        raise block.need("bank").error(message)
    boards = read_boards(block.board_lines(), players)
    if not boards:
        at = block.get("play") or Phrase("", 1)
        raise at.error("this block needs a board, after a blank line", "a row is like `. fire2 .`")
    return Table(boards[0].board, banks, seat), boards[1] if boards[1:] else None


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
    if is_gamble and words[-1] not in _TOSSES:
        raise typed.error("say how the toss fell: `cross gamble won` or `cross gamble lost`")
    move = parse(" ".join(words[:-1] if is_gamble else words))
    if isinstance(move, Refusal):
        raise typed.error(move.reason)
    return _Play(typed, move, lucky=words[-1] == "won")


def _take_turn(table: Table, plays: Sequence[_Play]) -> _Turn:
    turn = _Turn(table, [], [], [])
    for play in plays:
        if turn.moves and turn.moves[-1].is_placement:
            return turn._replace(refused=(play, f"the turn ended with {turn.moves[-1]}"))
        outcome = rules.play(turn.table, play.move, play.lucky)
        if isinstance(outcome, Refusal):
            return turn._replace(refused=(play, outcome.reason))
        after, steps = outcome
        story = [*turn.story, *tell(turn.table, play.move, steps, after)]
        turn = _Turn(after, [*turn.moves, play.move], turn.steps + steps, story)
    return turn


def _refuse(block: Block, before: Table, turn: _Turn, claimed: Typed | None) -> Worked:
    assert turn.refused
    (typed, move, _), reason = turn.refused
    message = f"seat {before.seat} may not play {move}: {reason}"
    block.legality(typed.illegal(message))
    for key in "scores", "next":
        block.unanswered(key, "the play is not legal")
    if claimed:
        no_result = "the board after cannot be worked out: the play is not legal"
        block.judge("board", [claimed.start.fault(no_result)])
    picture = position_picture(turn.table.board, refused=move.spot)
    panels = [Panel(position_picture(before.board), "Before")] if turn.steps else []
    parts: list[Part] = [Panels((*panels, Panel(picture, "Not allowed")))]
    parts += [Stages(tuple(turn.story))] if turn.story else []
    return block.finish(*parts, Remark(f"S{message[1:]}."))


def _why_next(before: Table, turn: _Turn) -> str:
    if not any(move.is_placement for move in turn.moves):
        return f"seat {before.seat}'s turn goes on until it places a piece"
    facing = replace(before, direction=turn.table.direction)
    order = listing(facing.seat_after(places + 1) for places in range(before.players))
    skips = sum(move.piece == "skip" for move in turn.moves)
    skipped = f", and skips pass over {counted(skips, 'turn')}" if skips else ""
    return f"after seat {before.seat} the order is {order}{skipped}"


def _differences(block: Block, claimed: Typed, turn: _Turn) -> Iterator[Fault]:
    board, stated = turn.table.board, claimed.board
    if (stated.rows, stated.columns) != (board.rows, board.columns):
        size = f"{counted(board.rows, 'row')} of {counted(board.columns, 'square')}"
        message = f"the board after is {size}, as it was before"
        yield block.wrong(claimed.start, message, "a blank line starts the second board")
        return
    for spot, word in claimed.words.items():
        if (truth := board.pieces.get(spot)) != stated.pieces.get(spot):
            why = last_word_on(spot, turn.steps)
            yield block.wrong(word, f"{spot} is `{truth or '.'}`, not `{word.text}`: {why}")


def _parts(before: Table, turn: _Turn) -> list[Part]:
    if not turn.steps:
        panels = [Panel(position_picture(before.board))]
    else:
        aims = [move.spot for move in turn.moves if move.spot]
        panels = [
            Panel(position_picture(before.board, aims), "Before"),
            Panel(position_picture(turn.table.board, earlier=before.board), "After"),
        ]
    return [Panels(tuple(panels)), *([Stages(tuple(turn.story))] if turn.story else [])]


def _standing(turn: _Turn) -> list[Part]:
    """With nothing in any bank, the scores need no table."""
    table = turn.table
    if not any(table.banks):
        scores = listing(f"seat {seat} has {score}" for seat, score in enumerate(table.scores, 1))
        return [Remark(f"Scores: {scores}. {_whose_turn(turn)}")]
    rows = [
        (str(seat), *map(_signed, (table.board.points(seat), bank, table.score(seat))))
        for seat, bank in enumerate(table.banks, 1)
    ]
    head = "Seat", "On the board", "Bank", "Score"
    return [Tally(head, tuple(rows)), Remark(_whose_turn(turn))]


def _signed(number: int) -> str:
    return str(number).replace("-", "−")


def _whose_turn(turn: _Turn) -> str:
    seat = turn.table.seat
    if turn.table.board.is_full:
        return f"Seat {seat} is next in order, but the board is full."
    if turn.moves and not turn.moves[-1].is_placement:
        return f"Seat {seat}'s turn goes on."
    return f"Seat {seat} plays next."
