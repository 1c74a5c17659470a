"""A bot that builds towards tetrominoes, and keeps its opponent's far off."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from random import Random

from donimoes_docs.gamekit import Move, Refusal, Square
from donimoes_docs.games.tetromino_road.board import (
    AROUND,
    EVERYWHERE,
    PIECES,
    SHAPES,
    SIZE,
    TOKENS,
    RoadBoard,
    Token,
)
from donimoes_docs.games.tetromino_road.roads import forced_rounds
from donimoes_docs.games.tetromino_road.rules import END, kind_of, next_to_mark, place

# Weighing more dominoes than this costs more time than it gains in wins.
_MOST_WEIGHED = 20
# What the nearest tetromino is worth, by the tokens that it still needs.
_WORTH = 1000, 300, 60, 10
_BITS = {square: 1 << SIZE * square.row + square.column for square in EVERYWHERE}


def choose(board: RoadBoard, seat: int, moves: Sequence[Move], rng: Random) -> Move:
    def worth(move: Move) -> float:
        kind = kind_of(move)
        after = board.lay(*move) if kind == "domino" else place(board, seat, move)
        assert not isinstance(after, Refusal), "the bot is given only legal moves"
        own, other = _prospects(after, seat, 3 - seat, marking=kind != "token")
        # The domino comes before this turn's token, so the mover is a token further on.
        return own - (0.5 if kind == "domino" else 1.5) * other + rng.random()

    if lays := [move for move in moves if move[0] == "tetromino"]:
        return max(lays, key=worth)
    if dominoes := [move for move in moves if kind_of(move) == "domino"]:
        # A domino away from everything forces next to nothing.
        near = _beside(dominoes, board.taken) or dominoes
        return max(rng.sample(near, min(len(near), _MOST_WEIGHED)), key=worth)
    tokens = [move for move in moves if move[0] == "token"]
    useful = _beside(tokens, board.footing) or tokens[:_MOST_WEIGHED]
    completing = [
        move
        for move in (useful if _prospects(board, seat)[0] > _WORTH[1] else ())
        if _prospects(board.put(Token(seat), move[1]), seat)[0] > _WORTH[0]
    ]
    # Marking first shows where a token is worth most.
    square = next_to_mark(board, seat)
    if square and (not completing or _prospects(board, seat, marking=True)[0] >= _WORTH[1]):
        return Move("mark", square)
    return max(completing or useful, key=worth, default=END)


def _beside(moves: list[Move], squares: Iterable[Square]) -> list[Move]:
    near = {each for square in squares for each in AROUND[square]}
    return [move for move in moves if not near.isdisjoint(move)]


def _prospects(board: RoadBoard, *seats: int, marking: bool = False) -> list[int]:
    """For each seat, the worth of its nearest tetromino, plus one for each way to lay one as near.

    With `marking`, that is once every forced square is marked.
    """
    marked = {square for now in forced_rounds(board) for square in now} if marking else set()
    ready, worths = _bits(board.footing | marked), []
    empty = _bits(EVERYWHERE - board.taken - marked)
    for seat in seats:
        own = board.tokens_of(seat) - marked
        ways = _ways(board.supply, seat, ready, empty, _bits(own))[: TOKENS - len(own) + 1]
        worths.append(next((worth + n for worth, n in zip(_WORTH, ways, strict=False) if n), 0))
    return worths


def _ways(supply: str, seat: int, ready: int, empty: int, own: int) -> list[int]:
    """How many places for a tetromino lack no token, one, two and three.

    A set of squares is a bit for each, so that a piece is tried at every corner at once.
    """
    usable, ways = ready | empty, [0, 0, 0, 0]
    for (i, j, k), corners in _turnings(supply, seat).items():
        if room := corners & usable & usable >> i & usable >> j & usable >> k:
            a, b, c, d = empty, empty >> i, empty >> j, empty >> k
            odd, two = a ^ b ^ c ^ d, a & b ^ c & d ^ (a ^ b) & (c ^ d)
            anchored = own | own >> i | own >> j | own >> k
            ways[0] += (room & anchored & ~(a | b | c | d)).bit_count()
            ways[1] += (room & odd & ~two).bit_count()
            ways[2] += (room & two & ~odd).bit_count()
            ways[3] += (room & two & odd).bit_count()
    return ways


@lru_cache(256)
def _turnings(supply: str, seat: int) -> dict[tuple[int, ...], int]:
    """By how many bits a piece's other squares follow its first: where the first can be."""
    corners: dict[tuple[int, ...], int] = {}
    if len(supply) != 1:
        return {gaps: at for piece in supply for gaps, at in _turnings(piece, seat).items()}
    for first, *rest in RoadBoard().fits(SHAPES[seat][PIECES.index(supply)]):
        gaps = tuple(_BITS[at].bit_length() - _BITS[first].bit_length() for at in rest)
        corners[gaps] = corners.get(gaps, 0) | _BITS[first]
    return corners


def _bits(squares: Iterable[Square]) -> int:
    return sum(map(_BITS.__getitem__, squares))
