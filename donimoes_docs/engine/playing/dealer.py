"""All the chance in a hand is settled at its deal, so that a hand replays without a seed."""

from collections.abc import Sequence
from random import Random
from typing import Any, Generic, TypeVar

from donimoes_docs.engine.playing.table import Held, Pile, Table

State = TypeVar("State", bound=Table[Any])
Deal = tuple[tuple[tuple[Held, ...], ...], Pile[Held]]


class Dealer(Generic[State]):
    """Deals one hand. `earlier` are the hands before it, as they ended.

    A `key` names one thing that the dealer settles, in a word that an author can write down.
    """

    def __init__(self, players: int, rng: Random, earlier: Sequence[State] = ()) -> None:
        self.players, self.earlier, self._rng = players, earlier, rng

    @property
    def is_first_hand(self) -> bool:
        return not self.earlier

    def first(self, seat: int | None = None) -> int:
        """Who starts: that seat, or else seat 1, and then one further left each hand."""
        return seat or len(self.earlier) % self.players + 1

    def lot(self) -> int:
        """A seat, by chance."""
        return self._rng.randint(1, self.players)

    def deal(
        self,
        tiles: Sequence[Held],
        size: int,
        *,
        seats: int | None = None,
        weights: Sequence[int] | None = None,
        supply: int = 0,
    ) -> Deal[Held]:
        """A hand of `size` for each player, or for that many `seats`, and the boneyard.

        With `weights` the tiles are kinds that never run out, and `supply` of them are dealt.
        """
        rng = self._rng
        order = rng.choices(tiles, weights, k=supply) if weights else rng.sample(tiles, len(tiles))
        dealt = size * (seats or self.players)
        hands = tuple(tuple(order[start : start + size]) for start in range(0, dealt, size))
        return hands, Pile(tuple(order[dealt:]))

    def choose(self, key: str, choices: Sequence[Held], usual: Held | None = None) -> Held:
        """The `usual` choice, or with none, one by chance."""
        return self._rng.choice(choices) if usual is None else usual

    def tosses(self, key: str, sides: Sequence[Held], most: int) -> Pile[Held]:
        """How a coin or a die will fall, each time that it is needed."""
        return Pile(tuple(self._rng.choices(sides, k=most)))
