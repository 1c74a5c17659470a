"""The rule of sums: a number walled in by numbers needs three for each neighbour."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from donimoes_docs.engine.game.square import Square, neighbours
from donimoes_docs.games.tetromino_road.bitboard import EVERYWHERE, SIZE, Squares, beside, spots
from donimoes_docs.messages import Message

_PLACES = {2: Message("in a corner"), 3: Message("on a side"), 4: Message("away from the edge")}


class Sum(NamedTuple):
    """The numbers that lie next to the number at `spot`, and the total that it calls for."""

    spot: Square
    terms: list[int]
    total: int

    @property
    def lack(self) -> int:
        return self.total - sum(self.terms)

    @property
    def complaint(self) -> Message:
        return Message(
            "the neighbours of {square} would total {sum}, and {where} they must total {total}",
            square=self.spot,
            sum=f"{' + '.join(map(str, self.terms))} = {sum(self.terms)}",
            where=_PLACES[self.total // 3],
            total=self.total,
        )


def sum_at(spot: Square, numbers: Mapping[Square, int]) -> Sum:
    around = neighbours(spot, SIZE, SIZE)
    return Sum(spot, [numbers[near] for near in around if near in numbers], 3 * len(around))


def walled_in(covered: Squares) -> Squares:
    """The numbers whose neighbours are all numbers."""
    return covered & ~beside(EVERYWHERE ^ covered)


def broken_sums(numbers: Mapping[Square, int], walled: Squares) -> Iterator[Sum]:
    return (total for spot in spots(walled) if (total := sum_at(spot, numbers)).lack)
