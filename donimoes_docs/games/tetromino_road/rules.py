"""The rules of Tetromino Road, by Don Kirkby, in the order of its chapter.

A set of squares is an integer: `&` is "and", `|` is "or", and `& ~` is "but not".
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import ClassVar

from donimoes_docs.engine.game.dealer import Dealer
from donimoes_docs.engine.game.game import Game
from donimoes_docs.engine.game.moves import PASS, Move
from donimoes_docs.engine.game.square import Square, list_squares, neighbours
from donimoes_docs.engine.game.table import Table
from donimoes_docs.engine.refusal import Refusal, Typo
from donimoes_docs.games.tetromino_road import notation
from donimoes_docs.games.tetromino_road.bitboard import (
    EVERYWHERE,
    SIZE,
    Squares,
    are_joined,
    beside,
    each,
    is_on_board,
    narrows,
    pairs,
    spots,
    square,
    squares,
)
from donimoes_docs.games.tetromino_road.board import (
    DARK,
    HIGHEST,
    LIGHT,
    SIDES,
    TOKENS,
    Board,
    Laid,
    Side,
    opponent,
)
from donimoes_docs.games.tetromino_road.notation import END, kind_of, numbers_of, spots_of
from donimoes_docs.games.tetromino_road.shapes import fits, piece_for
from donimoes_docs.games.tetromino_road.sums import Sum, broken_sums, sum_at, walled_in
from donimoes_docs.messages import Message, in_context
from donimoes_docs.tiles import Tile, full_set, tile_name

HAND = 3
TO_WIN = 4
MOST_IDLE_TURNS = 2

# A playtest lists the same few thousand moves over and over.
_move = cache(Move)


@dataclass(frozen=True)
class RoadTable(Table[Tile]):
    """`points` are tetrominoes laid. It is the `mover`'s turn, in which it has `placed` those kinds
    of piece. While a token is `threatened`, its owner decides.

    `marked` is each road so far with the board that forced it. `events` are for a playtest.
    """

    board: Board
    mover: Side
    placed: frozenset[str] = frozenset()
    threatened: Square | None = None
    idle_turns: int = 0
    marked: tuple[tuple[Board, Square], ...] = ()
    events: tuple[str, ...] = ()

    @property
    def side(self) -> Side:
        """The one that decides."""
        return self.seat - 1


class Rules(Game[RoadTable]):
    LABELS: ClassVar = {
        "token": in_context("Tetromino Road", "token"),
        "tetromino": in_context("Tetromino Road", "tetromino"),
        "mark": in_context("Tetromino Road", "mark"),
        "end": in_context("Tetromino Road", "end the turn"),
    }

    def deal(self, dealer: Dealer[RoadTable]) -> RoadTable:
        hands, boneyard = dealer.deal(full_set(HIGHEST), HAND)
        first = dealer.first()
        return RoadTable(hands, boneyard, first, (0, 0), Board({}), first - 1)

    def parse(self, text: str) -> Move | Refusal:
        return notation.parse(text)

    def moves(self, table: RoadTable) -> Sequence[Move]:
        board, side = table.board, table.side
        if table.threatened:
            return [*legal_tetrominoes(board, side, square(table.threatened)), PASS]
        dominoes = [] if "domino" in table.placed else list(legal_dominoes(board, table.hand))
        has_token = "token" not in table.placed and board.spare_tokens(side)
        return [
            *dominoes,
            *(_move("token", spot) for spot in spots(board.landings if has_token else 0)),
            *legal_tetrominoes(board, side),
            *(Move("mark", spot) for spot in spots(forced(board))),
            *([] if dominoes else [END]),
        ]

    def play(self, table: RoadTable, move: Move) -> RoadTable | Refusal:
        if table.threatened:
            return _answer_threat(table, table.threatened, move)
        match move:
            case ("pass",):
                return Refusal(Message("`pass` only gives up a forced token; `end` ends a turn"))
            case ("mark", Square() as spot):
                if spot not in spots(forced(table.board)):
                    return Refusal(Message("{square} is not forced to be road", square=spot))
                return _force(table, spot)
            case ("end",):
                return _end_turn(table)
        return _place_in_turn(table, move)


# Your turn


def _place_in_turn(table: RoadTable, move: Move) -> RoadTable | Refusal:
    kind, side = kind_of(move), table.side
    if kind == "domino" and kind in table.placed:
        return Refusal(Message("you have placed this turn's domino"))
    if kind == "token" and kind in table.placed:
        return Refusal(Message("you have placed this turn's token"))
    after = table.without(Tile.of(*numbers_of(move))) if kind == "domino" else table
    if isinstance(after, Refusal):
        return after
    board = place(table.board, side, move)
    if isinstance(board, Refusal):
        return board
    event = kind if side == table.mover else "out of turn"
    after = after.but(board=board, placed=table.placed | {kind}, events=(*table.events, event))
    after = after.scoring(table.seat, int(kind == "tetromino"))
    return after if winner(board) is None else after.ended()


def _end_turn(table: RoadTable) -> RoadTable | Refusal:
    """Mark whatever is still forced, then draw."""
    has_placed = "domino" in table.placed
    if not has_placed and (move := next(legal_dominoes(table.board, table.hand), None)):
        return Refusal(Message("you must place a domino first, such as `{move}`", move=str(move)))
    while spot := next_to_mark(table.board, table.mover):
        table = _force(table, spot)
        if table.threatened:
            return table
    while table.boneyard and len(table.hand) < HAND:
        table = table.drawing()
    table = table.next_turn().but(
        mover=opponent(table.mover),
        placed=frozenset(),
        idle_turns=0 if table.placed else table.idle_turns + 1,
        events=table.events + (("turn",) if has_placed else ("turn", "no domino")),
    )
    return table.ended() if table.idle_turns == MOST_IDLE_TURNS else table


# TileTray dominoes and tokens


def place(board: Board, side: Side, move: Move) -> Board | Refusal:
    """A domino, a token or a tetromino."""
    if refusal := game_over(board):
        return refusal
    at = spots_of(move)
    if off := [spot for spot in at if not is_on_board(spot)]:
        reason = Message("{square} is off the board, which runs from a1 to h8", square=off[0])
        # A piece that only hangs over the edge breaks a rule.
        return Refusal(reason) if len(off) < len(at) else Typo(reason)
    if move[0] == "token":
        return _place_token(board, side, squares(at))
    if move[0] == "tetromino":
        return _lay_tetromino(board, side, at)
    return _place_domino(board, numbers_of(move), *at)


def _no_room(board: Board, wanted: Squares) -> Refusal | None:
    if taken := wanted & board.items:
        return Refusal(Message("{square} is not empty", square=spots(taken)[0]))
    if not wanted & board.landings:
        return Refusal(Message("it would touch neither the edge of the board nor anything on it"))
    return None


def _place_token(board: Board, side: Side, at: Squares) -> Board | Refusal:
    if not board.spare_tokens(side):
        return Refusal(
            Message(
                "all {number} of {side}'s tokens are on the board", number=TOKENS, side=SIDES[side]
            )
        )
    dark, light = board.tokens
    tokens = (dark | at, light) if side == DARK else (dark, light | at)
    return _no_room(board, at) or board._replace(tokens=tokens)


def _place_domino(
    board: Board, halves: tuple[int, int], one: Square, other: Square
) -> Board | Refusal:
    if other not in neighbours(one, SIZE, SIZE):
        return Refusal(Message("{one} and {other} are not side by side", one=one, other=other))
    pair = square(one) | square(other)
    if refusal := _no_room(board, pair):
        return refusal
    numbers, covered = {**board.numbers, one: halves[0], other: halves[1]}, board.covered | pair
    if broken := next(broken_sums(numbers, walled_in(covered)), None):
        return Refusal(broken.complaint)
    if not is_one_network(covered):
        return Refusal(Message("it would split the squares without dominoes into separate groups"))
    return board._replace(
        numbers=numbers, covered=covered, dominoes=(*board.dominoes, (one, other))
    )


def is_one_network(covered: Squares) -> bool:
    return are_joined(EVERYWHERE ^ covered, EVERYWHERE ^ covered)


def legal_dominoes(board: Board, hand: Iterable[Tile]) -> Iterator[Move]:
    """What `place` accepts. The tests that need no numbers are made once for each pair."""
    turnings = {n: tile_name(*n) for low, high in hand for n in ((low, high), (high, low))}
    items, landings, walled = board.items, board.landings, walled_in(board.covered)
    for pair, one, other in pairs() if turnings else ():
        if pair & landings and not pair & items and is_one_network(board.covered | pair):
            newly_walled = walled_in(board.covered | pair) & ~walled
            for (first, second), name in turnings.items():
                if not newly_walled or not any(
                    broken_sums({**board.numbers, one: first, other: second}, newly_walled)
                ):
                    yield _move(name, one, other)


# Forced roads


def forced(board: Board) -> Squares:
    """The squares forced as the board stands, before any of them is marked."""
    return _no_number_fits(board) | no_domino_fits(board) | _only_way_through(board)


def last_chances(board: Board, gap: Squares) -> list[Sum]:
    """The sums of the numbers whose only neighbour that is not a number is `gap`."""
    waiting = walled_in(board.covered | gap) & beside(gap)
    return [sum_at(spot, board.numbers) for spot in spots(waiting)] if waiting else []


def _no_number_fits(board: Board) -> Squares:
    found = 0
    for gap in each(board.open & beside(board.covered)):
        needs = {waiting.lack for waiting in last_chances(board, gap)}
        if len(needs) > 1 or (needs and not 0 <= min(needs) <= HIGHEST):
            found |= gap
    return found


def no_domino_fits(board: Board) -> Squares:
    return board.open & ~beside(board.open)


def _only_way_through(board: Board) -> Squares:
    free = EVERYWHERE ^ board.covered
    return sum(
        gap for gap in each(board.open & narrows(free)) if not are_joined(board.roads, free ^ gap)
    )


def mark(board: Board, roads: Squares) -> Board:
    """Any token on those squares goes back to its owner."""
    return board._replace(markers=board.markers | roads, tokens=board.without_tokens(roads))


def mark_all(board: Board) -> tuple[Board, list[tuple[Board, Squares]]]:
    """The board once nothing is forced, and each round of marking with the board before it."""
    rounds = []
    while now := forced(board):
        rounds.append((board, now))
        board = mark(board, now)
    return board, rounds


# Tokens in the way


def next_to_mark(board: Board, mover: Side) -> Square | None:
    """The order that suits a mover: the opponent's tokens first, and its own last."""
    now = forced(board)
    first = now & board.tokens[opponent(mover)] or now & ~board.tokens[mover] or now
    return spots(first)[0] if first else None


def _force(table: RoadTable, spot: Square) -> RoadTable:
    """Mark a forced square, unless it holds a token that its owner could first lay over."""
    owner = table.board.token_owner(square(spot))
    if owner is not None and legal_tetrominoes(table.board, owner, square(spot)):
        return table.but(threatened=spot, turn=owner + 1)
    return _marked(table, spot)


def _marked(table: RoadTable, spot: Square) -> RoadTable:
    board = table.board
    return table.but(board=mark(board, square(spot)), marked=(*table.marked, (board, spot)))


def _answer_threat(table: RoadTable, spot: Square, move: Move) -> RoadTable | Refusal:
    """Then the interrupted turn goes on."""
    if move != PASS and not (move[0] == "tetromino" and spot in move):
        return Refusal(
            Message(
                "your token on {square} is forced: lay a tetromino over it, or `pass`", square=spot
            )
        )
    after = _marked(table, spot) if move == PASS else _place_in_turn(table, move)
    if isinstance(after, Refusal):
        return after
    return after.but(threatened=None, turn=after.turn and table.mover + 1)


# Laying a tetromino


def _lay_tetromino(board: Board, side: Side, at: Sequence[Square]) -> Board | Refusal:
    shape, name = squares(at), SIDES[side]
    if len(at) != 4 or shape.bit_count() != 4:
        return Refusal(Message("a tetromino covers four different squares"))
    piece = piece_for(shape, side)
    if piece is None:
        return Refusal(Message("{squares} are not joined side to side", squares=list_squares(at)))
    if bare := spots(shape & ~board.footing):
        return Refusal(
            Message("there is no marker or token on {squares}", squares=list_squares(bare))
        )
    if not shape & board.tokens[side]:
        return Refusal(Message("the tetromino covers none of {side}'s tokens", side=name))
    if piece not in board.supply:
        return Refusal(
            Message(
                "for {side} that shape is the {piece}, which is not in the supply",
                side=name,
                piece=piece,
            )
        )
    return board._replace(
        markers=board.markers & ~shape,
        tokens=board.without_tokens(shape),
        tetrominoes=(*board.tetrominoes, Laid(side, piece, shape)),
        paved=board.paved | shape,
        supply=board.supply.replace(piece, ""),
    )


def legal_tetrominoes(board: Board, side: Side, over: Squares = EVERYWHERE) -> list[Move]:
    """With `over`, only those that cover one of the side's tokens there."""
    return [
        Move("tetromino", *spots(shape))
        for _, shape in fits(board.footing, board.supply, side)
        if shape & board.tokens[side] & over
    ]


# Winning


def winner(board: Board) -> Side | None:
    return next((side for side in (DARK, LIGHT) if board.laid_by(side) >= TO_WIN), None)


def game_over(board: Board) -> Refusal | None:
    if (won := winner(board)) is None:
        return None
    return Refusal(
        Message(
            "the game is over: {side} has laid {number} tetrominoes", side=SIDES[won], number=TO_WIN
        )
    )
