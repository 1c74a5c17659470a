"""Who opens, who wins a hand and what it scores, stated once for the game and its examples."""

from collections.abc import Sequence
from typing import NamedTuple

from donimoes_docs.tiles import Tile

PLAYERS = (2, 3, 4)
SETS = (6, 9, 12, 15, 18)
SCORINGS = ("block", "fives")

Hands = Sequence[Sequence[Tile]]


def hand_size(players: int) -> int:
    return 7 if players == 2 else 5


def opening(hands: Hands) -> tuple[int, Tile]:
    """The seat that opens the first hand, and the tile that it must play."""
    held = [(seat, tile) for seat, hand in enumerate(hands, 1) for tile in hand]
    return max(held, key=lambda item: (item[1].is_double, item[1].high, item[1].low))


def points_for(count: int, scoring: str) -> int:
    """What a play scores when it leaves the ends at `count`."""
    return count if scoring == "fives" and count % 5 == 0 else 0


def pips_in(hand: Sequence[Tile]) -> int:
    return sum(tile.pips for tile in hand)


def lightness(tile: Tile) -> tuple[int, int]:
    """No two tiles are equally light, so a hand always has one winner."""
    return tile.pips, tile.high


def hand_winner(hands: Hands) -> int:
    """A seat that is out beats even one that holds only the double blank."""
    ranks = [(pips_in(hand), sorted(map(lightness, hand))[:1]) for hand in hands]
    return ranks.index(min(ranks)) + 1


class Ending(NamedTuple):
    """The pips left at the end of a hand, by seat."""

    pips: tuple[int, ...]
    winner: int

    @classmethod
    def of(cls, hands: Hands) -> "Ending":
        return cls(tuple(map(pips_in, hands)), hand_winner(hands))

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
