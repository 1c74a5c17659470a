"""A bot that builds towards tetrominoes, and keeps its opponent's far off."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, reduce
from operator import or_
from random import Random

from donimoes_docs.gamekit import Move, Refusal, Square
from donimoes_docs.games.tetromino_road.board import (
    AROUND,
    DARK,
    EVERYWHERE,
    SHAPES,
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
# A place is four squares that a tetromino could cover. A set of places is a number with a bit for
# each, so that all of them are tried at once.
_PLACES = [place for shape in SHAPES[DARK] for place in RoadBoard().fits(shape)]
_BITS = {place: 1 << index for index, place in enumerate(_PLACES)}
_COVERING = {at: sum(bit for place, bit in _BITS.items() if at in place) for at in EVERYWHERE}


def choose(board: RoadBoard, seat: int, moves: Sequence[Move], rng: Random) -> Move:
    def worth(move: Move) -> float:
        if kind_of(move) == "domino":
            own, other = _prospects(board, seat, 3 - seat, marking=True, domino=move.numbers)
            # The domino comes before this turn's token, so the mover is a token further on.
            return own - 0.5 * other + rng.random()
        after = place(board, seat, move)
        assert not isinstance(after, Refusal), "the bot is given only legal moves"
        own, other = _prospects(after, seat, 3 - seat, marking=move[0] == "tetromino")
        return own - 1.5 * other + rng.random()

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


def _prospects(
    board: RoadBoard, *seats: int, marking: bool = False, domino: Mapping[Square, int] = {}
) -> list[int]:
    """For each seat, the worth of its nearest tetromino, plus one for each way to lay one as near.

    That is once the numbers of a `domino` are laid and, with `marking`, every forced square marked.
    """
    rounds = forced_rounds({**board.numbers, **domino}, board.roads) if marking else ()
    marked = {square for now in rounds for square in now}
    ready = board.footing | marked
    none, *some = _by_tokens_lacking(ready, blocked=(board.taken - ready).union(domino))
    worths = []
    for seat in seats:
        own, fitting = board.tokens_of(seat) - marked, _fitting(board.supply, seat)
        nearest_first = [none & _covering(own), *some][: TOKENS - len(own) + 1]
        ways = [(places & fitting).bit_count() for places in nearest_first]
        worths.append(next((worth + n for worth, n in zip(_WORTH, ways, strict=False) if n), 0))
    return worths


def _by_tokens_lacking(ready: Iterable[Square], blocked: Iterable[Square]) -> list[int]:
    """The open places that lack no marker or token, then those that lack one, two and three."""
    # The places that have at least so many of their squares ready.
    open_places, one, two, three, four = ~_covering(blocked), 0, 0, 0, 0
    for square in ready:
        places = _COVERING[square] & open_places
        four |= three & places
        three |= two & places
        two |= one & places
        one |= places
    return [four, three & ~four, two & ~three, one & ~two]


def _covering(squares: Iterable[Square]) -> int:
    """The places that cover any of those squares."""
    return reduce(or_, map(_COVERING.__getitem__, squares), 0)


@cache
def _fitting(supply: str, seat: int) -> int:
    """The places that have the shape of one of those pieces, with that seat's side up."""
    shapes = (shape for shape in SHAPES[seat] if shape in supply)
    return sum(_BITS[place] for shape in shapes for place in RoadBoard().fits(shape))
