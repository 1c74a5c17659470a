"""A bot that builds towards tetrominoes, and keeps its opponent's far off."""

from collections.abc import Sequence
from random import Random

from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.games.tetromino_road import rules
from donimoes_docs.games.tetromino_road.bitboard import Squares, beside, spots
from donimoes_docs.games.tetromino_road.board import Board, Side, opponent
from donimoes_docs.games.tetromino_road.notation import END, kind_of
from donimoes_docs.games.tetromino_road.rules import RoadTable, Rules
from donimoes_docs.games.tetromino_road.shapes import poses
from donimoes_docs.tiles import TileName

# Weighing more dominoes than this costs more time than it gains in wins.
_MOST_WEIGHED = 20
# What the nearest tetromino is worth, by the tokens that it still needs.
_WORTH = (1000, 300, 60, 10)


def greedy(game: Rules, view: RoadTable, moves: Sequence[Move], rng: Random) -> Move:
    board, side = view.board, view.side
    if lays := [move for move in moves if move[0] == "tetromino"]:
        return _best(board, side, lays, rng)
    if dominoes := [move for move in moves if isinstance(move[0], TileName)]:
        return _best(board, side, _shortlist(board, dominoes, rng), rng)
    useful = _useful(board, moves)
    completing = [t for t in useful if rules.legal_tetrominoes(_after(board, side, t), side)]
    # Marking first shows where a token is worth most.
    spot = rules.next_to_mark(board, side)
    if spot and (not completing or _prospects(rules.mark_all(board)[0], side) >= _WORTH[1]):
        return Move("mark", spot)
    if tokens := completing or useful:
        return _best(board, side, tokens, rng)
    return END


def _shortlist(board: Board, dominoes: list[Move], rng: Random) -> list[Move]:
    """A domino away from every item forces next to nothing."""
    near = set(spots(beside(board.items)))
    touching = [move for move in dominoes if not near.isdisjoint(move)] or dominoes
    return rng.sample(touching, min(len(touching), _MOST_WEIGHED))


def _useful(board: Board, moves: Sequence[Move]) -> list[Move]:
    tokens = [move for move in moves if move[0] == "token"]
    near = set(spots(beside(board.footing)))
    return [token for token in tokens if token[1] in near] or tokens[:_MOST_WEIGHED]


def _after(board: Board, side: Side, move: Move) -> Board:
    after = rules.place(board, side, move)
    assert not isinstance(after, Refusal), "the bot is given only legal moves"
    return after


def _best(board: Board, side: Side, choices: Sequence[Move], rng: Random) -> Move:
    def worth(move: Move) -> float:
        after = _after(board, side, move)
        if move[0] != "token":
            after, _ = rules.mark_all(after)
        # The domino comes before this turn's token, so the mover is a token further on.
        urgency = 0.5 if kind_of(move) == "domino" else 1.5
        return _prospects(after, side) - urgency * _prospects(after, opponent(side)) + rng.random()

    return max(choices, key=worth)


def _prospects(board: Board, side: Side) -> int:
    """The worth of the side's nearest tetromino, plus one for each way to lay one as near."""
    ways = _ways(board, side)[: board.spare_tokens(side) + 1]
    return next((worth + count for worth, count in zip(_WORTH, ways, strict=False) if count), 0)


def _ways(board: Board, side: Side) -> list[int]:
    """How many places for a tetromino lack no token, one, two and three."""
    ready, own = board.footing, board.tokens[side]
    empty = board.open & ~ready
    usable = ready | empty
    ways = [0, 0, 0, 0]
    for piece, _, (a, b, c, d), corners in poses(side).values():
        if piece in board.supply:
            room = corners & usable >> a & usable >> b & usable >> c & usable >> d
            odd, two, four = _add(empty >> a, empty >> b, empty >> c, empty >> d)
            anchored = own >> a | own >> b | own >> c | own >> d
            ways[0] += (room & anchored & ~(odd | two | four)).bit_count()
            ways[1] += (room & odd & ~two).bit_count()
            ways[2] += (room & two & ~odd).bit_count()
            ways[3] += (room & two & odd).bit_count()
    return ways


def _add(a: Squares, b: Squares, c: Squares, d: Squares) -> tuple[Squares, Squares, Squares]:
    """For every square at once, the binary digits of how many of the four sets hold it."""
    return a ^ b ^ c ^ d, a & b ^ c & d ^ (a ^ b) & (c ^ d), a & b & c & d
