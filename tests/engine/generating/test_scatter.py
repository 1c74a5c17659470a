from random import Random

import pytest

from donimoes_docs.engine.generating import scatter
from donimoes_docs.engine.puzzle.layout import Layout
from donimoes_docs.puzzles.capturing.generation import add_domino
from donimoes_docs.tiles import full_set


def is_from_one_set(layout, highest):
    tiles = [domino.tile for domino in layout.dominoes]
    is_sound = set(Layout.read(layout.draw()).dominoes) == set(layout.dominoes)
    return is_sound and len(set(tiles)) == len(tiles) and set(tiles) <= set(full_set(highest))


def test_every_tiling_of_a_small_rectangle_turns_up():
    rng = Random(1)
    tilings = {tuple(scatter.random_tiling(3, 4, rng)) for _ in range(150)}
    assert len(tilings) == 11


def test_an_odd_area_has_no_tiling():
    with pytest.raises(ValueError, match="3 × 3"):
        scatter.random_tiling(3, 3, Random(1))


@pytest.mark.parametrize("highest", range(1, 7))
def test_a_whole_set_fills_a_rectangle(highest):
    layout = scatter.random_rectangle(highest, Random(highest))
    assert layout.is_rectangle()
    assert sorted(domino.tile for domino in layout.dominoes) == list(full_set(highest))


def test_a_variation_keeps_the_squares_and_the_set():
    rng = Random(1)
    layouts = [scatter.small_rectangle(3, 8, rng)]
    for _ in range(200):
        layouts.append(scatter.vary_layout(layouts[-1], full_set(3), rng))
        assert layouts[-1].numbers.keys() == layouts[0].numbers.keys()
        assert is_from_one_set(layouts[-1], 3)
    assert len(set(layouts)) > 100


def test_added_dominoes_touch_until_the_set_runs_out():
    rng, layout = Random(1), Layout(())
    for _ in range(15):
        layout = add_domino(layout, full_set(3), rng)
        assert layout.is_connected()
        assert is_from_one_set(layout, 3)
    assert len(layout.numbers) == 20
