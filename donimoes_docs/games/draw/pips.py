"""Whether hands with some totals of pips can all come from one set."""

from collections.abc import Sequence
from math import prod

from donimoes_docs.tiles import Tile

# The search keeps a bit for each way to be part-way there. This many take about 0.1 s.
_MOST_BITS = 4_000_000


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
