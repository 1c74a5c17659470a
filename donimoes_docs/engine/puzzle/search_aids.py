"""What a built-in puzzle may give a search, to make it quicker than the plain rules."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Protocol


class Narrowing(Protocol):
    """`numbers` has, for each square, the bit `1 << number` for each number that it may show."""

    def fits(self, first: int, second: int, pair: tuple[int, int]) -> bool:
        """Whether those two squares may ever hold that domino."""

    def narrow(self, numbers: list[int]) -> bool:
        """Drop some that no answer has. False if there is none, as when a rule is broken."""

    def outlook(self, numbers: Sequence[int], empty: Sequence[int]) -> Hashable:
        """Equal where the covered squares ask the same of the empty ones."""


class Packing(Protocol):
    """The positions that one start can reach, in a form that is small and quick to play on."""

    def pack(self, state: Any) -> Any:
        """A state in that form. States that pack alike are equally far from the goal."""

    def successors(self, position: Any) -> Iterable[Any]:
        """The position after each legal move."""

    def is_goal(self, position: Any) -> bool:
        """Whether the goal is reached."""


class GuidedPacking(Packing, Protocol):
    @property
    def bound(self) -> Callable[[Any], int] | None:
        """No goal is fewer moves away. It is 0 at a goal, and a move changes it by 1 at most.

        It is given only where every move can be undone by one move.
        """

    def estimate(self, position: Any) -> tuple[Hashable, int]:
        """What it shares with positions that are much the same, and its gap: 0 at a goal."""
