from itertools import combinations_with_replacement
from random import Random

import pytest

from donimoes_docs.games.draw.ending import unreachable
from donimoes_docs.tiles import full_set


@pytest.mark.parametrize("seed", range(6))
def test_totals_are_reachable_just_when_some_deal_makes_them(seed):
    tiles = Random(seed).sample(full_set(4), 6)
    dealt = {(0, 0, 0)}
    for tile in tiles:
        dealt |= {
            tuple(sorted(total + tile.pips * (seat == taker) for seat, total in enumerate(totals)))
            for totals in dealt
            for taker in range(3)
        }
    for totals in combinations_with_replacement(range(14), 3):
        assert (not unreachable(totals, tiles)) == (totals in dealt), totals


def test_the_tiles_that_nobody_holds_must_add_up_too():
    no_ones = [tile for tile in full_set(18) if tile.pips != 1]
    assert unreachable([800, 900, 1000, 718], no_ones) == [718, 800, 900, 1000]
    assert not unreachable([800, 900, 1000, 717], no_ones)
