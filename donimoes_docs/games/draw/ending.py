"""The end of a hand of Draw Dominoes: who wins it, what that scores, and why."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from donimoes_docs.gamekit import Message, Tile, capitalised, listing, pips_in

Hands = Sequence[Sequence[Tile]]

# `unreachable` keeps a bit for each way to be part-way there. This many take about 0.1 s.
_MOST_BITS = 4_000_000


def lightness(tile: Tile) -> tuple[int, int]:
    """No two tiles are equally light, so a hand always has one winner."""
    return tile.pips, tile.high


class Ending(NamedTuple):
    """The pips left, by seat, and the `hands` that hold them, if those are known."""

    pips: tuple[int, ...]
    winner: int
    hands: Hands = ()

    @classmethod
    def of(cls, hands: Hands) -> "Ending":
        """A seat that is out beats even one that holds only the double blank."""
        ranks = [(pips_in(hand), sorted(map(lightness, hand))[:1]) for hand in hands]
        return cls(tuple(map(pips_in, hands)), ranks.index(min(ranks)) + 1, hands)

    @property
    def opponents_pips(self) -> list[int]:
        return [pips for seat, pips in enumerate(self.pips, 1) if seat != self.winner]

    @property
    def difference(self) -> int:
        return sum(self.opponents_pips) - self.pips[self.winner - 1]

    @property
    def rounded(self) -> int:
        return (self.difference + 2) // 5 * 5

    def score(self, scoring: str) -> int:
        return self.rounded // 5 if scoring == "fives" else self.difference

    @property
    def why_it_wins(self) -> Message:
        seat, fewest = self.winner, self.pips[self.winner - 1]
        if self.hands and not self.hands[seat - 1]:
            return Message("seat {seat} is out", to_you="you are out", seat=seat)
        if self.pips.count(fewest) == 1:
            return Message(
                "seat {seat} has the fewest pips, {pips}",
                to_you="you have the fewest pips, {pips}",
                seat=seat,
                pips=fewest,
            )
        tied = [each for each, pips in enumerate(self.pips, 1) if pips == fewest]
        best, next_best = sorted(min(map(lightness, self.hands[each - 1])) for each in tied)[:2]
        why = Message(
            "seats {seats} tie on {pips}, and the {tile} is their lightest tile",
            seats=listing(tied),
            pips=fewest,
            tile=min(self.hands[seat - 1], key=lightness),
        )
        if best[0] == next_best[0]:
            return Message("{why}, as its larger number is the smaller", why=why)
        return why

    @property
    def difference_sum(self) -> str:
        theirs, own = " + ".join(map(str, self.opponents_pips)), self.pips[self.winner - 1]
        return f"{theirs} − {own} = {self.difference}"

    def why_it_scores(self, scoring: str) -> Message:
        if scoring == "fives":
            return Message(
                "All Fives rounds {difference} to {rounded} and divides that by 5",
                difference=self.difference,
                rounded=self.rounded,
            )
        return Message("block scoring pays the whole difference")

    def remark(self, scoring: str) -> Message:
        return Message(
            "{why}. The difference is {sum}, and {how}.",
            why=capitalised(self.why_it_wins),
            sum=self.difference_sum,
            how=self.why_it_scores(scoring),
        )


def unreachable(totals: Sequence[int], tiles: Sequence[Tile]) -> list[int]:
    """Some of the totals that the tiles cannot make at once, or none.

    The lightest are tried first. Many heavy hands are too much to search, but there are so many
    ways to make them that only their sum is in doubt.
    """
    ordered = sorted(totals)
    for size in range(1, len(ordered) + 1):
        light = ordered[:size]
        weights = [tile.pips for tile in tiles if tile.pips <= light[-1]]
        unheld = sum(weights) - sum(light)
        # What nobody holds is one more hand, and the heaviest hand takes whatever is left.
        if unheld < 0 or not _can_make(sorted([*light, unheld])[:-1], weights):
            return light
    return []


def _can_make(totals: Sequence[int], weights: Sequence[int]) -> bool:
    """A bit's place, in mixed radix, has a digit for the pips that each hand still lacks.

    A tile subtracts from one digit. Each radix is wide enough that a borrow leaves a digit above
    its total, where `valid` clears it.
    """
    radixes = [total + min(total, max(weights, default=0)) + 1 for total in totals]
    while prod(radixes) > _MOST_BITS:
        radixes.pop()
    hands = [(total, prod(radixes[:at])) for at, total in enumerate(totals[: len(radixes)])]
    valid = 1
    for total, unit in hands:
        valid = sum(valid << lack * unit for lack in range(total + 1))
    reached = 1 << sum(total * unit for total, unit in hands)
    for weight in weights:
        before = reached
        for total, unit in hands:
            if weight <= total:
                reached |= before >> weight * unit & valid
    return bool(reached & 1)
