"""The `domin` block: a board, one turn at most, and claims about what follows."""

from collections.abc import Iterator

from donimoes_docs.diagnostics import Fault, counted
from donimoes_docs.engine.examples.block import Block
from donimoes_docs.engine.examples.figure import Panel, Panels, Part, Remark, Stages, Tally, Worked
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.engine.examples.runner import Play, Run, Truth
from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.game.square import Square
from donimoes_docs.engine.game.table import Pile
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.games.domin.board import Step
from donimoes_docs.games.domin.game import Domin
from donimoes_docs.games.domin.notation import parse
from donimoes_docs.games.domin.pictures import board_scene
from donimoes_docs.games.domin.pieces import PLACED, TOSSES
from donimoes_docs.games.domin.position import TypedBoard, read_boards
from donimoes_docs.games.domin.rules import PLAYERS, DominTable, parts_of
from donimoes_docs.games.domin.story import last_word_on, working
from donimoes_docs.messages import Message, capitalised, joined, listing

_MOST_MOVES = 100
_MOST_POINTS = 1_000_000
# A block shows one turn, which is not the last that the limit allows.
_TURNS_LEFT = 2


def judge_block(text: str) -> Worked:
    inputs, claims = ("players", "turn", "bank", "play"), ("legal", "scores", "next")
    block = Block(text, inputs, claims, boards=True)
    start, claimed = _read_tables(block)
    play = block.input_for("legal", "play")
    run = Run(Domin(players=len(start.hands)), start, _holding)
    run.play(_read_plays(play) if play else [])
    run.judge(block, {"scores": _scores, "next": _next})
    if claimed:
        block.judge("board", _differences(claimed, run))
    return block.finish(Panels(_boards(run)), *_sentences(run), *_standing(run))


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


def _read_plays(play: Phrase) -> list[Play]:
    pieces = play.split(",;")
    if not pieces:
        raise play.error("`play` needs a move", "leave it out to show a position alone")
    if len(pieces) > _MOST_MOVES:
        message = f"`play` has {len(pieces):,} moves, and the limit is {_MOST_MOVES}"
        raise play.error(message, code="too-large")
    return [_read_play(typed) for typed in pieces]


def _read_play(typed: Phrase) -> Play:
    words = typed.text.lower().split()
    is_gamble = words[:2] == ["cross", "gamble"]
    if is_gamble and words[-1] not in TOSSES:
        raise typed.error("say how the toss fell: `cross gamble won` or `cross gamble lost`")
    move = parse(" ".join(words[:-1] if is_gamble else words))
    if isinstance(move, Refusal):
        raise typed.error(move.reason)
    return Play(typed, move)


def _holding(table: DominTable, play: Play) -> DominTable | Refusal:
    """The seat holds whatever it plays, and one piece more. A gamble ends with its toss."""
    if last := _placing(table):
        return Refusal(Message("the turn ended with {move}", move=last.shown))
    hands = ((str(play.move[0]), "xenon"),) * len(table.hands)
    return table.but(hands=hands, tosses=Pile(play.typed.text.lower().split()[-1:]))


def _placing(table: DominTable) -> Move | None:
    """The move that has ended the turn, if one has."""
    return next((move for move, _ in table.history if move[0] in PLACED), None)


def _steps(table: DominTable) -> list[Step]:
    return [step for _, steps in table.history for step in steps]


def _next_seat(run: Run[DominTable]) -> int:
    """Even if the game is over."""
    return run.table.turn or run.tables[-2].next_seat


def _scores(run: Run[DominTable]) -> Truth:
    points = run.table.points
    sums = [f"seat {seat} has {working(run.table, seat)}" for seat, _ in enumerate(points, 1)]
    return Truth(_numbers, points, "; ".join(sums), " ".join(map(str, points)))


def _next(run: Run[DominTable]) -> Truth:
    start = run.start
    why = f"seat {start.seat}'s turn goes on until it places a piece"
    if _placing(run.table):
        facing = start.but(direction=run.table.direction)
        order = listing(facing.seat_after(places + 1) for places in range(len(start.hands)))
        skips = sum(turn.move[0] == "skip" for turn in run.turns)
        why = f"after seat {start.seat} the order is {order}"
        why += f", and skips pass over {counted(skips, 'turn')}" if skips else ""
    return Truth(Phrase.number, _next_seat(run), why)


def _differences(claimed: TypedBoard, run: Run[DominTable]) -> Iterator[Fault]:
    board, stated = run.table.board, claimed.board
    if run.refused:
        yield claimed.start.fault("the board after cannot be worked out: the play is not legal")
    elif (stated.rows, stated.columns) != (board.rows, board.columns):
        size = f"{counted(board.rows, 'row')} of {counted(board.columns, 'square')}"
        message = f"the board after is {size}, as it was before"
        yield Block.wrong(claimed.start, message, "a blank line starts the second board")
    else:
        for square, word in claimed.words.items():
            if (truth := board.pieces.get(square)) != stated.pieces.get(square):
                why = last_word_on(square, _steps(run.table))
                yield Block.wrong(word, f"{square} is `{truth or '.'}`, not `{word.text}`: {why}")


# What the page shows


def _boards(run: Run[DominTable]) -> tuple[Panel, ...]:
    before, after, has_changed = run.start.board, run.table.board, bool(_steps(run.table))
    if run.refused:
        refused = board_scene(after, refused=parts_of(run.refused.move)[2])
        scenes = {Message("Before"): board_scene(before)} if has_changed else {}
        scenes[Message("Not allowed")] = refused
    elif has_changed:
        aims = [word for turn in run.turns for word in turn.move if isinstance(word, Square)]
        scenes = {
            Message("Before"): board_scene(before, aims),
            Message("After"): board_scene(after, earlier=before),
        }
    else:
        return (Panel(board_scene(before).picture()),)
    return tuple(Panel(scene.picture(), caption) for caption, scene in scenes.items())


def _sentences(run: Run[DominTable]) -> list[Part]:
    said = [
        sentence
        for before, turn in zip(run.tables, run.turns, strict=False)
        for sentence in run.game.announce(before, turn.move, turn.table)
    ]
    return [Stages(tuple(said))] if said else []


def _standing(run: Run[DominTable]) -> list[Part]:
    """With nothing in any bank, the scores need no table. A refused play has none."""
    if refused := run.refused:
        facts = {"seat": refused.seat, "move": refused.move.shown, "reason": refused.refusal}
        sentence = Message("seat {seat} may not play {move}: {reason}", **facts)
        return [Remark(Message("{sentence}.", sentence=capitalised(sentence)))]
    seats = list(enumerate(zip(run.table.banks, run.table.points, strict=True), 1))
    if not any(run.table.banks):
        each = (Message("seat {seat} has {score}", seat=n, score=score) for n, (_, score) in seats)
        scores = Message("Scores: {scores}.", scores=listing(each))
        return [Remark(joined(" ", [scores, _whose_turn(run)]))]
    rows = [
        tuple(str(number).replace("-", "−") for number in (seat, score - bank, bank, score))
        for seat, (bank, score) in seats
    ]
    head = Message("Seat"), Message("On the board"), Message("Bank"), Message("Score")
    return [Tally(head, tuple(rows)), Remark(_whose_turn(run))]


def _whose_turn(run: Run[DominTable]) -> Message:
    if run.table.board.is_full:
        return Message("Seat {seat} is next in order, but the board is full.", seat=_next_seat(run))
    if run.turns and not _placing(run.table):
        return Message("Seat {seat}'s turn goes on.", seat=_next_seat(run))
    return Message("Seat {seat} plays next.", seat=_next_seat(run))
