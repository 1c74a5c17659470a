"""All the chance in a hand is settled at its deal, so that a hand replays without a seed."""

from collections.abc import Sequence
from random import Random
from typing import Any, Generic, TypeVar

from donimoes_docs.engine.game.table import Held, Pile, Table

State = TypeVar("State", bound=Table[Any])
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
        dealt = size * (seats or self.players)
        if dealt > len(order):
            raise ValueError(f"the hands need {dealt} tiles, and there are {len(order)}")
        hands = tuple(tuple(order[start : start + size]) for start in range(0, dealt, size))
        boneyard = Pile(tuple(order[dealt:]))
        self.settled |= {"hands": hands, "boneyard": boneyard}
        return hands, boneyard

    def choose(self, key: str, choices: Sequence[Held], usual: Held | None = None) -> Held:
        """The `usual` choice, or with none, one by chance."""
        self.settled[key] = choice = self._rng.choice(choices) if usual is None else usual
        return choice

    def tosses(self, key: str, sides: Sequence[Held], most: int) -> Pile[Held]:
        """How a coin or a die will fall, each time that it is needed."""
        self.settled[key] = pile = Pile(tuple(self._rng.choices(sides, k=most)))
        return pile
