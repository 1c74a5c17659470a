"""The `domin` block: a board, one turn at most, and claims about what follows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from donimoes_docs.diagnostics import Fault, TextError, counted, quoted, suggest
from donimoes_docs.diagram.drawing.scene import Drawing
from donimoes_docs.engine.examples.block import Block
from donimoes_docs.engine.examples.figure import Panel, Panels, Part, Remark, Stages, Tally, Worked
from donimoes_docs.engine.examples.options import Fixed, contradiction
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.engine.examples.runner import Play, Run, Truth
from donimoes_docs.engine.game.pictures.board_scene import cross, outline
from donimoes_docs.engine.game.square import MOST_COLUMNS
from donimoes_docs.gamekit import (
    Board,
    Message,
    Move,
    Pile,
    Refusal,
    Square,
    board_scene,
    capitalised,
    joined,
    listing,
)
from donimoes_docs.games.domin.game import ZOOM, Domin
from donimoes_docs.games.domin.pieces import ELEMENTS, PLACED, TOSSES, WEIGHTS, Element
from donimoes_docs.games.domin.reactions import Step
from donimoes_docs.games.domin.rules import PLAYERS, DominTable
from donimoes_docs.games.domin.story import sentences, working

_PIECE = re.compile(r"([a-z]+)([0-9]{0,9})")
_MOST_MOVES = 100
_MOST_POINTS = 1_000_000
# A block shows one turn, which is not the last that the limit allows.
_TURNS_LEFT = 2

# A board, and the text of each of its squares.
TypedBoard = tuple[Board[Element], dict[Square, Phrase]]


def judge_block(text: str, fixed: Fixed = ()) -> Worked:
    inputs, claims = ("players", "turn", "bank", "play"), ("legal", "scores", "next")
    block = Block(text, inputs, claims, boards=True)
    start, claimed = _read_tables(block)
    # A block may show only a part of the board.
    size = dict(fixed).get("size")
    if isinstance(size, int) and max(start.board.rows, start.board.columns) > size:
        raise contradiction(block.board[0], "size", size)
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
    parted = groupby(block.board_lines(), lambda line: bool(line.text))
    typed = [list(rows) for is_row, rows in parted if is_row]
    if len(typed) > 2:
        hint = "a blank line starts a new board, so put none between rows"
        raise typed[2][0].error("a block holds two boards at most: before and after", hint)
    boards = [_read_board(rows, players) for rows in typed]
    if not boards:
        at = block.get("play") or Phrase("", 1)
        raise at.error("this block needs a board, after a blank line", "a row is like `. fire2 .`")
    (board, _), hands = boards[0], ((),) * players
    table = DominTable(hands, Pile(), seat, banks, board, banks, Pile(), _TURNS_LEFT).scored()
    return table, boards[1] if boards[1:] else None


def _read_board(lines: Sequence[Phrase], players: int) -> TypedBoard:
    rows = [line.words() or [line] for line in lines]
    width = len(rows[0])
    if max(width, len(rows)) > MOST_COLUMNS:
        size = f"{counted(width, 'column')} and {counted(len(rows), 'row')}"
        message = f"the board has {size}, and the limit is {MOST_COLUMNS} of each"
        raise lines[0].error(message, code="too-large")
    board, words, faults = Board[Element](width, len(rows)), {}, []
    for row, (line, texts) in enumerate(zip(lines, rows, strict=True)):
        if len(texts) != width:
            message = f"this row has {counted(len(texts), 'square')}, and the first has {width}"
            faults.append(line.fault(message, "write `.` for each empty square"))
            continue
        for column, word in enumerate(texts):
            words[square := Square(row, column)] = word
            if isinstance(piece := _read_piece(word, players), Element):
                board = board.put(piece, square)
            elif word.text != ".":
                faults.append(piece)
    if faults:
        raise TextError(*faults)
    return board, words


def _read_piece(word: Phrase, players: int) -> Element | Fault:
    if not (match := _PIECE.fullmatch(word.text.lower())):
        return word.fault(f"{quoted(word.text)} is neither `.` nor a piece like `fire2`")
    element, owner = match.groups()
    if element in WEIGHTS and element not in ELEMENTS:
        return word.fault(f"this position is impossible: {element} never stays on the board")
    if element not in ELEMENTS:
        return word.fault(f"{quoted(element)} is no element", suggest(element, ELEMENTS))
    if not owner:
        return word.fault(f"{element} needs its owner's seat, as in `{element}1`")
    if not 1 <= int(owner) <= players:
        hint = "`players` says how many seats there are"
        return word.fault(f"there is no seat {owner}: the seats are 1 to {players}", hint)
    return Element(int(owner), element)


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
    move = Domin().parse(" ".join(words[:-1] if is_gamble else words))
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
    return run.table.turn or run.tables[-2].seat_after(1 + run.tables[-2].skips)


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
    board, (stated, words) = run.table.board, claimed
    start = words[Square(0, 0)]
    if run.refused:
        yield start.fault("the board after cannot be worked out: the play is not legal")
    elif stated.extent != board.extent:
        size = f"{counted(board.rows, 'row')} of {counted(board.columns, 'square')}"
        message = f"the board after is {size}, as it was before"
        yield Block.wrong(start, message, "a blank line starts the second board")
    else:
        for square, word in words.items():
            if (truth := board.pieces.get(square)) != stated.pieces.get(square):
                why = _last_word_on(square, _steps(run.table))
                yield Block.wrong(word, f"{square} is `{truth or '.'}`, not `{word.text}`: {why}")


def _last_word_on(square: Square, steps: Sequence[Step]) -> str:
    """Why a square holds what it does after those steps."""
    if told := [sentence for about, sentence in sentences(steps) if square in about]:
        return told[-1][0].lower() + told[-1][1:-1]
    is_placed = any(step.square == square for step in steps)
    return "it is placed there, and no neighbour reacts" if is_placed else "nothing changes it"


# What the page shows


def _boards(run: Run[DominTable]) -> tuple[Panel, ...]:
    """Before, a dashed ring is where a move aims. After, a solid one is what has changed."""
    before, after, has_changed = run.start.board, run.table.board, bool(_steps(run.table))
    if run.refused:
        crosses = [cross(square, ZOOM) for square in run.refused.move.squares if square in after]
        earlier = [_panel(before, Message("Before"))] if has_changed else []
        return *earlier, _panel(after, Message("Not allowed"), *crosses)
    if not has_changed:
        return (_panel(before, ""),)
    aims = [outline([at], "ink", ZOOM, dash=0.07) for turn in run.turns for at in turn.move.squares]
    changed = (at for at in after.squares if before.pieces.get(at) != after.pieces.get(at))
    rings = [outline([square], "ink", ZOOM) for square in changed]
    return _panel(before, Message("Before"), *aims), _panel(after, Message("After"), *rings)


def _panel(board: Board[Element], caption: str, *marks: Drawing) -> Panel:
    scene = board_scene(board, zoom=ZOOM)
    return Panel(replace(scene, pieces=[*scene.pieces, *marks]).picture(), caption)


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
    if not run.table.board.empty:
        return Message("Seat {seat} is next in order, but the board is full.", seat=_next_seat(run))
    if run.turns and not _placing(run.table):
        return Message("Seat {seat}'s turn goes on.", seat=_next_seat(run))
    return Message("Seat {seat} plays next.", seat=_next_seat(run))
