"""All the chance in a hand is settled at its deal, so that a hand replays without a seed."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, Generic, TypeVar

from donimoes_docs.engine.game.board import Board, LaidTile
from donimoes_docs.engine.game.square import Square
from donimoes_docs.engine.game.table import Held, Pile, Table
from donimoes_docs.tiles import Tile, tile_name

State = TypeVar("State", bound=Table[Any])
AnyBoard = TypeVar("AnyBoard", bound=Board[Any])
Deal = tuple[tuple[tuple[Held, ...], ...], Pile[Held]]


class Dealer(Generic[State]):
    """Deals one hand. `earlier` are the hands before it, as they ended.

    `settled` is all that it has decided, by the keys of a record.
    """

    def __init__(self, players: int, rng: Random, earlier: Sequence[State] = ()) -> None:
        self.players, self.earlier, self._rng = players, earlier, rng
        self.settled: dict[str, object] = {}

    @property
    def is_first_hand(self) -> bool:
        return not self.earlier

    def first(self, seat: int | None = None) -> int:
        """Who starts: that seat, or else seat 1, and then one further left each hand."""
        self.settled["first"] = seat = seat or len(self.earlier) % self.players + 1
        return seat

    def lot(self) -> int:
        """A seat, by chance."""
        return self.first(self._rng.randint(1, self.players))

    def deal(
        self,
        tiles: Sequence[Held],
        size: int,
        *,
        seats: int | None = None,
        whole: bool = False,
        weights: Sequence[int] | None = None,
        supply: int = 0,
    ) -> Deal[Held]:
        """A hand of `size` for each player, or for that many `seats`, and the boneyard.

        A record may cut hands down to the tiles that matter, unless they must be `whole`.
        With `weights` the tiles are kinds that never run out, and `supply` of them are dealt.
        """
        rng = self._rng
        order = rng.choices(tiles, weights, k=supply) if weights else rng.sample(tiles, len(tiles))
        seats = seats or self.players
        dealt = size * seats
        if dealt > len(order):
            raise ValueError(f"the hands need {dealt} tiles, and there are {len(order)}")
        hands = tuple(tuple(order[seat * size : (seat + 1) * size]) for seat in range(seats))
        boneyard = Pile(tuple(order[dealt:]))
        self.settled |= {"hands": hands, "boneyard": boneyard} if size else {"boneyard": boneyard}
        return hands, boneyard

    def cover(
        self,
        board: AnyBoard,
        tiles: Sequence[Tile],
        squares: Iterable[Square | str] | None = None,
        *,
        face_down: bool = False,
    ) -> tuple[AnyBoard, list[Tile]]:
        """The board with its empty squares, or those `squares`, covered; and the tiles left."""
        if squares is None and not board.rows:
            raise ValueError("on an endless board, `cover` needs the squares to cover")
        named = board.empty if squares is None else squares
        wanted = sorted({Square.named(at) if isinstance(at, str) else at for at in named})
        if not 0 < len(wanted) <= 2 * len(tiles):
            raise ValueError(f"{len(tiles)} tiles cannot cover {len(wanted)} squares")
        if "board" in self.settled:
            raise ValueError("`cover` can be called once in a deal")
        self.settled["board"] = dealt = self._tiling(board, tiles, wanted)
        left = list(tiles)
        for laid in dealt:
            board = board.lay(tile_name(*laid.numbers), *laid.squares, face_down=face_down)
            left.remove(laid.tile)
        return board, left

    def _tiling(
        self, board: Board[Any], tiles: Sequence[Tile], squares: list[Square]
    ) -> list[LaidTile]:
        pairs = _paired_at_random(board, squares, self._rng)
        drawn = self._rng.sample(tiles, len(pairs))
        turned = [self._rng.choice([(low, high), (high, low)]) for low, high in drawn]
        return [*map(LaidTile, pairs, turned)]

    def choose(self, key: str, choices: Sequence[Held], usual: Held | None = None) -> Held:
        """The `usual` choice, or with none, one by chance."""
        self.settled[key] = choice = self._rng.choice(choices) if usual is None else usual
        return choice

    def tosses(self, key: str, sides: Sequence[Held], most: int) -> Pile[Held]:
        """How a coin or a die will fall, each time that it is needed."""
        self.settled[key] = pile = Pile(tuple(self._rng.choices(sides, k=most)))
        return pile


def _paired_at_random(
    board: Board[Any], squares: list[Square], rng: Random
) -> list[tuple[Square, Square]]:
    """On a chessboard a domino covers a dark square and a light one, so this is a matching."""
    inside = set(squares)
    partners: dict[Square, Square] = {}

    def finds_partner(dark: Square, asked: set[Square]) -> bool:
        """It may take another's, if that one can find a new one."""
        around = [near for near in board.neighbours(dark) if near in inside]
        for light in rng.sample(around, len(around)):
            if light not in asked:
                asked.add(light)
                if light not in partners or finds_partner(partners[light], asked):
                    partners[light] = dark
                    return True
        return False

    darks = [square for square in squares if sum(square) % 2]
    rng.shuffle(darks)
    if 2 * len(darks) != len(squares) or not all(finds_partner(dark, set()) for dark in darks):
        raise ValueError(f"dominoes cannot cover these {len(squares)} squares exactly")
    return sorted((min(pair), max(pair)) for pair in partners.items())
