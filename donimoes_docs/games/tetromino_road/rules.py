"""The rules of Tetromino Road, by Don Kirkby, in the order of its chapter."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import ClassVar

from donimoes_docs.gamekit import (
    PASS,
    Dealer,
    Game,
    Message,
    Move,
    Refusal,
    Square,
    Table,
    Tile,
    full_set,
    in_context,
    listing,
)
from donimoes_docs.games.tetromino_road.board import (
    AROUND,
    COLOURS,
    EVERYWHERE,
    HIGHEST,
    SHAPES,
    TO_WIN,
    TOKENS,
    Marker,
    RoadBoard,
    Token,
)
from donimoes_docs.games.tetromino_road.roads import broken_sums, forced

HAND, MOST_IDLE_TURNS = 3, 2
END = Move("end")
_BARE = RoadBoard()


@dataclass(frozen=True)
class RoadTable(Table[Tile]):
    """`points` are tetrominoes laid. It is the `mover`'s turn, in which it has `placed` those kinds
    of piece. While a token is `threatened`, its owner decides.

    `marked` is each road so far with the board that forced it. `events` are for a playtest.
    """

    board: RoadBoard
    mover: int
    placed: frozenset[str] = frozenset()
    threatened: Square | None = None
    idle_turns: int = 0
    marked: tuple[tuple[RoadBoard, Square], ...] = ()
    events: tuple[str, ...] = ()

    @property
    def may_place_token(self) -> bool:
        return "token" not in self.placed and self.board.spare_tokens(self.seat) > 0


class Rules(Game[RoadTable]):
    NOTATION = (
        "HALVES SQUARE SQUARE",
        "token SQUARE",
        "tetromino SQUARES",
        "mark SQUARE",
        "end|pass",
    )
    LABELS: ClassVar = {
        "token": in_context("Tetromino Road", "token"),
        "tetromino": in_context("Tetromino Road", "tetromino"),
        "mark": in_context("Tetromino Road", "mark"),
        "end": in_context("Tetromino Road", "end the turn"),
    }

    def deal(self, dealer: Dealer[RoadTable]) -> RoadTable:
        (hands, boneyard), first = dealer.deal(full_set(HIGHEST), HAND), dealer.first()
        return RoadTable(hands, boneyard, first, (0, 0), RoadBoard(), first)

    def moves(self, table: RoadTable) -> Sequence[Move]:
        board, seat = table.board, table.seat
        tetrominoes = legal_tetrominoes(board, seat)
        if table.threatened:
            return [*(move for move in tetrominoes if table.threatened in move), PASS]
        dominoes = [] if "domino" in table.placed else list(legal_dominoes(board, table.hand))
        landings = sorted(board.landings) if table.may_place_token else []
        tokens = [Move("token", square) for square in landings]
        marks = [Move("mark", square) for square in forced(board)]
        return [*dominoes, *tokens, *tetrominoes, *marks, *([] if dominoes else [END])]

    def play(self, table: RoadTable, move: Move) -> RoadTable | Refusal:
        if table.threatened:
            return _answer_threat(table, table.threatened, move)
        match move:
            case ("pass",):
                return Refusal(Message("`pass` only gives up a forced token; `end` ends a turn"))
            case ("mark", Square() as square):
                if square not in forced(table.board):
                    return Refusal(Message("{square} is not forced to be road", square=square))
                return _force(table, square)
        return _end_turn(table) if move == END else _place_in_turn(table, move)


def kind_of(move: Move) -> str:
    """`domino`, or else the move's first word."""
    return move[0] if type(move[0]) is str else "domino"


# Your turn


def _place_in_turn(table: RoadTable, move: Move) -> RoadTable | Refusal:
    kind = kind_of(move)
    if kind == "domino" and kind in table.placed:
        return Refusal(Message("you have placed this turn's domino"))
    if kind == "token" and kind in table.placed:
        return Refusal(Message("you have placed this turn's token"))
    if isinstance(after := table.without(move[0]) if kind == "domino" else table, Refusal):
        return after
    if isinstance(board := place(table.board, table.seat, move), Refusal):
        return board
    event = kind if table.seat == table.mover else "out of turn"
    after = after.but(board=board, placed=table.placed | {kind}, events=(*table.events, event))
    after = after.scoring(table.seat, int(kind == "tetromino"))
    return after.ended() if board.winner else after


def _end_turn(table: RoadTable) -> RoadTable | Refusal:
    """Mark whatever is still forced, then draw."""
    has_placed = "domino" in table.placed
    if not has_placed and (move := next(legal_dominoes(table.board, table.hand), None)):
        return Refusal(Message("you must place a domino first, such as `{move}`", move=str(move)))
    while square := next_to_mark(table.board, table.mover):
        if (table := _force(table, square)).threatened:
            return table
    while table.boneyard and len(table.hand) < HAND:
        table = table.drawing()
    idle_turns = 0 if table.placed else table.idle_turns + 1
    events = table.events + (("turn",) if has_placed else ("turn", "no domino"))
    table = table.next_turn().but(placed=frozenset(), idle_turns=idle_turns, events=events)
    table = table.but(mover=table.seat)
    return table.ended() if idle_turns == MOST_IDLE_TURNS else table


# Placing dominoes and tokens


def place(board: RoadBoard, seat: int, move: Move) -> RoadBoard | Refusal:
    """A domino, a token or a tetromino."""
    squares, kind = tuple(sorted(move.squares)), kind_of(move)
    if refusal := game_over(board) or board.refuse_squares(squares):
        return refusal
    if kind == "tetromino":
        return _lay_tetromino(board, seat, squares)
    if kind == "token" and not board.spare_tokens(seat):
        facts = {"number": TOKENS, "side": COLOURS[seat]}
        return Refusal(Message("all {number} of {side}'s tokens are on the board", **facts))
    if kind == "domino" and squares[1] not in AROUND[squares[0]]:
        one, other = squares
        return Refusal(Message("{one} and {other} are not side by side", one=one, other=other))
    if taken := board.taken.intersection(squares):
        return Refusal(Message("{square} is not empty", square=min(taken)))
    if board.landings.isdisjoint(squares):
        return Refusal(Message("it would touch neither the edge of the board nor anything on it"))
    if kind == "token":
        return board.put(Token(seat), *squares)
    after = board.lay(*move)
    if broken := broken_sums(after.numbers, after.numbers):
        return Refusal(broken[0].complaint)
    if not _is_one_network(EVERYWHERE.difference(after.numbers)):
        return Refusal(Message("it would split the squares without dominoes into separate groups"))
    return after


def legal_dominoes(board: RoadBoard, hand: Iterable[Tile]) -> Iterator[Move]:
    """What `place` accepts. The tests that need no numbers are made once for each pair."""
    free = EVERYWHERE.difference(board.numbers)
    for pair, moves in groupby(board.placements(hand), lambda move: move[1:]):
        if board.landings.isdisjoint(pair):
            continue
        ring, left = _ring(*pair), free.difference(pair)
        # Any path can step round the domino if the free squares about it hang together.
        if _is_one_network(ring & left) or _is_one_network(left):
            walled = [at for at in ring.union(pair) - left if left.isdisjoint(AROUND[at])]
            yield from (
                move
                for move in moves
                if not walled or not broken_sums({**board.numbers, **move.numbers}, walled)
            )


@lru_cache(4096)
def _is_one_network(squares: frozenset[Square]) -> bool:
    return len(_BARE.groups(squares)) <= 1


@lru_cache(128)
def _ring(*pair: Square) -> frozenset[Square]:
    return frozenset(near for at in pair for near in _BARE.neighbours(at, True)).difference(pair)


# Tokens in the way


def next_to_mark(board: RoadBoard, mover: int) -> Square | None:
    """The order that suits a mover: the opponent's tokens first, and its own last."""
    order = {None: 1, mover: 2}
    return min(forced(board), key=lambda at: order.get(board.tokens.get(at), 0), default=None)


def _force(table: RoadTable, square: Square) -> RoadTable:
    """Mark a forced square, unless it holds a token that its owner could first lay over."""
    owner = table.board.tokens.get(square)
    if owner and any(square in move for move in legal_tetrominoes(table.board, owner)):
        return table.but(threatened=square, turn=owner)
    return _marked(table, square)


def _marked(table: RoadTable, square: Square) -> RoadTable:
    """Any token there goes back to its owner."""
    marked = *table.marked, (table.board, square)
    return table.but(board=table.board.put(Marker(), square), marked=marked)


def _answer_threat(table: RoadTable, square: Square, move: Move) -> RoadTable | Refusal:
    """Then the interrupted turn goes on."""
    if move != PASS and not (move[0] == "tetromino" and square in move):
        reason = Message(
            "your token on {square} is forced: lay a tetromino over it, or `pass`", square=square
        )
        return Refusal(reason)
    after = _marked(table, square) if move == PASS else _place_in_turn(table, move)
    if isinstance(after, Refusal):
        return after
    return after.but(threatened=None, turn=after.turn and table.mover)


# Laying a tetromino, and winning


def _lay_tetromino(board: RoadBoard, seat: int, at: tuple[Square, ...]) -> RoadBoard | Refusal:
    if len(at) != 4 or len(set(at)) != 4:
        return Refusal(Message("a tetromino covers four different squares"))
    if not (shape := next((shape for shape in SHAPES[seat] if board.fits(shape, at)), None)):
        return Refusal(Message("{squares} are not joined side to side", squares=listing(at)))
    if bare := sorted(set(at) - board.footing):
        return Refusal(Message("there is no marker or token on {squares}", squares=listing(bare)))
    facts = {"side": COLOURS[seat], "piece": shape}
    if board.tokens_of(seat).isdisjoint(at):
        return Refusal(Message("the tetromino covers none of {side}'s tokens", **facts))
    if shape not in board.supply:
        why = Message("for {side} that shape is the {piece}, which is not in the supply", **facts)
        return Refusal(why)
    return board.paved(seat, shape, at)


def legal_tetrominoes(board: RoadBoard, seat: int) -> list[Move]:
    own, footing = board.tokens_of(seat), board.footing
    if not own or len(footing) < 4:
        return []
    shapes = (shape for shape in SHAPES[seat] if shape in board.supply)
    ways = (way for shape in shapes for way in board.fits(shape, footing))
    return [Move("tetromino", *way) for way in ways if not own.isdisjoint(way)]


def game_over(board: RoadBoard) -> Refusal | None:
    if not board.winner:
        return None
    facts = {"side": COLOURS[board.winner], "number": TO_WIN}
    return Refusal(Message("the game is over: {side} has laid {number} tetrominoes", **facts))
