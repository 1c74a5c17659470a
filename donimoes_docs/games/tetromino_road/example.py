"""The `tetromino-road` block: a board, one placement at most, and the roads that are forced."""

from collections.abc import Iterable, Iterator, Mapping

from donimoes_docs.diagnostics import quoted
from donimoes_docs.diagram.drawing.scene import AnyPiece, Scene, overlaid
from donimoes_docs.engine.examples.block import Block
from donimoes_docs.engine.examples.figure import Panel, Panels, Part, Remark, Stages, Worked
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.engine.examples.runner import Play, Run, Truth
from donimoes_docs.engine.game.pictures.board_scene import Frame, cross, framed_scene, outline
from donimoes_docs.engine.game.square import read_square
from donimoes_docs.gamekit import (
    Message,
    Move,
    Pile,
    Refusal,
    Square,
    capitalised,
    joined,
    listing,
    plural,
)
from donimoes_docs.games.tetromino_road import game, roads
from donimoes_docs.games.tetromino_road.board import COLOURS, HIGHEST, SIZE, Marker, RoadBoard
from donimoes_docs.games.tetromino_road.position import read_boards
from donimoes_docs.games.tetromino_road.rules import RoadTable, Rules, game_over
from donimoes_docs.tiles import TileName

_MOST_REASONS = 4
# Two boards of this width fit side by side on a page.
_WIDTH, _FEWEST_ROWS, _FEWEST_COLUMNS = 6, 3, 6


def judge_block(text: str) -> Worked:
    block = Block(text, ("turn", "supply", "play"), ("legal", "roads"), boards=True)
    seats = {str(colour): seat for seat, colour in COLOURS.items()}
    seat = seats[block.read("turn", lambda turn: turn.choice(seats), "dark")]
    before, *others = read_boards(block.board_lines(), block.get("supply"))
    play = block.input_for("legal", "play")
    plays = [Play(play, _read_play(play, before))] if play else []
    tables = (RoadTable(((), ()), Pile(), seat, (0, 0), each, seat) for each in (before, *others))
    run, *other_runs = (Run(Rules(), table, _holding).play(plays) for table in tables)
    if play and any(bool(other.refused) != bool(run.refused) for other in other_runs):
        message = "the board's tetrominoes could be different pieces, so this one may be gone"
        hint = "join each piece's squares with `|` and `-`, or state the `supply`"
        raise play.error(message, hint)
    placed = after = run.table.board
    move, causes = plays[0].move if plays else Move(), dict[Square, str]()
    for now in roads.forced_rounds(placed.numbers, placed.roads):
        causes |= {square: roads.explain(after, square) for square in now}
        for square in now:
            after = after.put(Marker(kind=list(causes).index(square) + 1), square)
    run.judge(block, {"roads": lambda _: _roads(block.need("roads"), after, causes)})

    supply = []
    if before.supply and (block.get("supply") or "tetromino" in move):
        shown = game.supply_scene(before.supply, seat).picture()
        supply = [Panels((Panel(shown, game.supply_title(seat)),))]
    if run.refused:
        facts = {"piece": game.describe(move), "reason": run.refused.refusal}
        sentence = Message("{side} may not place {piece}: {reason}", side=COLOURS[seat], **facts)
        remark = Remark(Message("{sentence}.", sentence=capitalised(sentence)))
        return block.finish(Panels((_refused(before, move),)), remark, *supply)
    frame, marks = _corner(after.taken), Scene()
    if move:
        alt = Message("Just placed: {piece}.", piece=game.describe(move))
        marks = Scene(pieces=[outline(move.squares, "accent")], alt=alt)
    boards = [_panel(before, frame, Message("Before") if move or causes else "", Scene())]
    boards += [_panel(after, frame, Message("After"), marks)] if move or causes else []
    told = game.deed(capitalised(COLOURS[seat]), seat, before, move, placed) if move else ()
    return block.finish(Panels(tuple(boards)), *_account(told, placed, causes), *supply)


def _holding(table: RoadTable, play: Play) -> RoadTable | Refusal:
    """The mover holds whatever it places. A board that shows a game already won takes nothing."""
    hand = tuple(word.tile for word in play.move if isinstance(word, TileName))
    return game_over(table.board) or table.but(hands=(hand, hand))


def _read_play(play: Phrase, board: RoadBoard) -> Move:
    if isinstance(move := Rules().parse(play.text), Refusal):
        raise play.error(move.reason)
    if move[0] in ("mark", "end", "pass"):
        forms = "`52 d1 d2`, `token b4` or `tetromino a1 b1 c1 b2`"
        raise play.error(f"`play` is one placement: {forms}")
    if isinstance(move[0], TileName):
        tile = play._replace(text=move[0]).tile(HIGHEST)
        if laid := next((laid for laid in board.tiles if laid.tile == tile), None):
            raise play.error(f"the {tile} is used twice: it is already on {listing(laid.squares)}")
    return move


def _roads(stated: Phrase, after: RoadBoard, causes: Mapping[Square, str]) -> Truth:
    claimed, truth = _read_squares(stated), sorted(causes)
    reasons = [f"{at} is forced, as {why}" for at, why in causes.items() if at not in claimed]
    reasons += [f"{at} is not forced, as {_spared(after, at)}" for at in claimed if at not in truth]
    shown = " ".join(map(str, truth)) or "none"
    return Truth(_read_squares, truth, "; ".join(reasons[:_MOST_REASONS]), shown)


def _spared(board: RoadBoard, square: Square) -> str:
    if square in board.numbers or square in board.roads:
        return "a domino covers it" if square in board.numbers else "it is road already"
    waiting = roads.last_chances(board.numbers).get(square)
    sums = f"a {waiting[0].lack} there would meet every sum" if waiting else "no sum depends on it"
    return f"{sums}, it has an open neighbour, and no two roads need it to join them"


def _read_squares(stated: Phrase) -> list[Square]:
    found = []
    for word in stated.words():
        if not (square := read_square(word.text)) or square not in RoadBoard():
            raise word.error(f"{quoted(word.text)} is not a square from a1 to h8")
        if square in found:
            raise word.error(f"{square} is named twice")
        found.append(square)
    return sorted(found)


# What the page shows


def _corner(used: Iterable[Square]) -> Frame:
    """As much of the board as is used, and one more row and column."""
    rows, columns = map(max, zip((_FEWEST_ROWS - 2, _FEWEST_COLUMNS - 2), *used, strict=True))
    rows, columns = (SIZE if last + 3 >= SIZE else last + 2 for last in (rows, columns))
    return Frame(range(rows), range(columns), lettering=(columns + (columns < SIZE) / 2) / _WIDTH)


def _panel(board: RoadBoard, frame: Frame, caption: str, marks: Scene) -> Panel:
    scene = overlaid([framed_scene(board, frame), marks])
    return Panel(scene.picture(1 / frame.lettering), caption)


def _refused(board: RoadBoard, move: Move) -> Panel:
    """A domino is shown where it would lie, since its numbers may be what is wrong."""
    squares = {square for square in move.squares if square in board}
    frame, alt = _corner(board.taken | squares), game.describe(move)
    marks: list[AnyPiece] = [
        outline([at], "bad") if "tetromino" in move else cross(at) for at in sorted(squares)
    ]
    is_domino = isinstance(move[0], TileName) and len(squares - board.taken) == 2
    if is_domino and len(board.groups(squares)) == 1:
        _, tile = framed_scene(RoadBoard().lay(*move), frame).pieces
        marks = [tile, outline(squares, "bad")]
    shown = Scene(pieces=marks, alt=Message("Not allowed: {reason}.", reason=alt))
    return _panel(board, frame, Message("Not allowed"), shown)


def _account(told: Iterable[str], board: RoadBoard, causes: Mapping[Square, str]) -> Iterator[Part]:
    if not causes:
        yield Remark(joined(" ", [*told, Message("No square is forced to be road.")]))
        return
    lead = plural("This square is forced:", "These squares are forced:", len(causes))
    yield Remark(joined(" ", [*told, lead]))
    yield Stages(tuple(_cause(board, square, why) for square, why in causes.items()))


def _cause(board: RoadBoard, square: Square, why: str) -> Message:
    cause = Message("{square}: {why}.", square=square, why=why)
    if square not in board.tokens:
        return cause
    side = COLOURS[board.tokens[square]]
    back = Message(
        "Its token goes back, unless {side} can first lay a tetromino over it.", side=side
    )
    return joined(" ", [cause, back])
