"""The course of a game: what a turn holds, who decides next, and when play ends."""

from dataclasses import dataclass, replace
from random import Random

from donimoes_docs.engine.game import Pass
from donimoes_docs.engine.playing.seats import with_seat
from donimoes_docs.engine.playing.spots import Spot
from donimoes_docs.engine.puzzle import Refusal
from donimoes_docs.games.tetromino_road import roads, rules
from donimoes_docs.games.tetromino_road.bitboard import spots, square
from donimoes_docs.games.tetromino_road.board import DARK, HIGHEST, Board, Side, opponent
from donimoes_docs.games.tetromino_road.moves import (
    Domino,
    End,
    Mark,
    Move,
    Placement,
    Tetromino,
    Token,
)
from donimoes_docs.tiles import Tile, full_set

HAND = 3
_MOST_IDLE_TURNS = 2


@dataclass(frozen=True)
class Turn:
    """`threatened` is a forced square whose token's owner is deciding whether to lay over it."""

    side: Side = DARK
    placed_domino: bool = False
    placed_token: bool = False
    laid_tetromino: bool = False
    threatened: Spot | None = None


@dataclass(frozen=True)
class State:
    """`marked` is every road marked so far, and `events` whatever else a report counts."""

    board: Board
    hands: tuple[tuple[Tile, ...], ...]
    boneyard: tuple[Tile, ...]
    turn: Turn = Turn()
    idle_turns: int = 0
    marked: tuple[roads.Road, ...] = ()
    events: tuple[str, ...] = ()


def deal(rng: Random) -> State:
    tiles = list(full_set(HIGHEST))
    rng.shuffle(tiles)
    hands = tuple(tiles[:HAND]), tuple(tiles[HAND : 2 * HAND])
    return State(Board({}), hands, tuple(tiles[2 * HAND :]))


def decider(state: State) -> Side | None:
    if rules.winner(state.board) is not None or state.idle_turns >= _MOST_IDLE_TURNS:
        return None
    if state.turn.threatened:
        return state.board.token_owner(square(state.turn.threatened))
    return state.turn.side


def legal_moves(state: State) -> list[Move]:
    board, turn, side = state.board, state.turn, decider(state)
    if side is None:
        return []
    if turn.threatened:
        return [*rules.legal_tetrominoes(board, side, square(turn.threatened)), Pass()]
    dominoes = [] if turn.placed_domino else list(rules.legal_dominoes(board, state.hands[side]))
    return [
        *dominoes,
        *([] if turn.placed_token else rules.legal_tokens(board, side)),
        *rules.legal_tetrominoes(board, side),
        *map(Mark, spots(roads.forced(board))),
        *([] if dominoes else [End()]),
    ]


def play(state: State, move: Move) -> State | Refusal:
    side = decider(state)
    if side is None:
        return Refusal("the game is over")
    if state.turn.threatened:
        return _answer(state, side, state.turn.threatened, move)
    match move:
        case Pass():
            return Refusal("`pass` only gives up a forced token; `end` ends a turn")
        case Mark(spot):
            if spot not in spots(roads.forced(state.board)):
                return Refusal(f"{spot} is not forced to be road")
            return _force(state, spot)
        case End():
            return _end(state)
    return _place(state, side, move)


def _place(state: State, side: Side, move: Placement) -> State | Refusal:
    turn, hand = state.turn, state.hands[side]
    match move:
        case Domino() if turn.placed_domino:
            return Refusal("you have placed this turn's domino")
        case Domino() if move.tile not in hand:
            return Refusal(f"you do not hold the {move.tile}")
        case Token() if turn.placed_token:
            return Refusal("you have placed this turn's token")
    board = rules.place(state.board, side, move)
    if isinstance(board, Refusal):
        return board
    match move:
        case Domino():
            state = _holding(state, tuple(tile for tile in hand if tile != move.tile))
            turn, event = replace(turn, placed_domino=True), "dominoes placed"
        case Token():
            turn, event = replace(turn, placed_token=True), "tokens placed"
        case Tetromino():
            turn = replace(turn, laid_tetromino=True, threatened=None)
            event = "tetrominoes laid " + ("in turn" if side == turn.side else "out of turn")
    return replace(state, board=board, turn=turn, events=(*state.events, event))


def _answer(state: State, owner: Side, spot: Spot, move: Move) -> State | Refusal:
    if isinstance(move, Pass):
        return _mark(replace(state, turn=replace(state.turn, threatened=None)), spot)
    if isinstance(move, Tetromino) and spot in move.spots:
        return _place(state, owner, move)
    return Refusal(f"your token on {spot} is forced: lay a tetromino over it, or `pass`")


def _force(state: State, spot: Spot) -> State:
    """Mark a forced square, unless it holds a token that its owner could first lay over."""
    owner = state.board.token_owner(square(spot))
    if owner is not None and rules.legal_tetrominoes(state.board, owner, square(spot)):
        return replace(state, turn=replace(state.turn, threatened=spot))
    return _mark(state, spot)


def _mark(state: State, spot: Spot) -> State:
    evicted = state.board.token_owner(square(spot)) is not None
    return replace(
        state,
        board=roads.mark(state.board, square(spot)),
        marked=(*state.marked, roads.explain(state.board, spot)),
        events=(*state.events, "tokens forced back") if evicted else state.events,
    )


def next_to_mark(board: Board, mover: Side) -> Spot | None:
    """The order that suits a mover: the opponent's tokens have the fewest markers to lay on."""
    now = roads.forced(board)
    first = now & board.tokens[opponent(mover)] or now & ~board.tokens[mover] or now
    return spots(first)[0] if first else None


def _end(state: State) -> State | Refusal:
    turn, hand = state.turn, state.hands[state.turn.side]
    if not turn.placed_domino and (possible := next(rules.legal_dominoes(state.board, hand), None)):
        return Refusal(f"you must place a domino first, such as `{possible}`")
    while spot := next_to_mark(state.board, turn.side):
        state = _force(state, spot)
        if state.turn.threatened:
            return state
    drawn = state.boneyard[: HAND - len(hand)]
    placed = turn.placed_domino or turn.placed_token or turn.laid_tetromino
    events = ("turns",) if turn.placed_domino else ("turns", "turns with no legal domino")
    return replace(
        _holding(state, hand + drawn),
        boneyard=state.boneyard[len(drawn) :],
        turn=Turn(opponent(turn.side)),
        idle_turns=0 if placed else state.idle_turns + 1,
        events=state.events + events,
    )


def _holding(state: State, hand: tuple[Tile, ...]) -> State:
    return replace(state, hands=with_seat(state.hands, state.turn.side + 1, hand))
