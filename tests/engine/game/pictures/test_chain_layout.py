from itertools import combinations
from random import Random

import pytest

from donimoes_docs.engine.game.chain import Chain
from donimoes_docs.engine.game.pictures.chain_layout import Spinner, arrange
from donimoes_docs.engine.game.pictures.chain_scene import chain_scene
from donimoes_docs.tiles import full_set

LINES = ("line", "star", "fortress")


def played_out(line, highest, seed):
    rng, chain, rest = Random(seed), Chain(), list(full_set(highest))
    while plays := chain.plays(rest):
        tile, *_, host = (*rng.choice(plays),) * 2
        is_first = not any(each.is_double for each in chain.tiles)
        joins = 4 if line == "fortress" or (line == "star" and is_first) else 2
        chain = chain.add(tile, host if chain.links else None, joins)
        rest.remove(tile)
    return chain


def gap(one, other):
    """In half cells between the centres of two halves: 2 is side by side, and less overlaps."""
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


@pytest.mark.parametrize("line", LINES)
@pytest.mark.parametrize(("highest", "seed"), [*((6, seed) for seed in range(6)), (9, 0), (12, 0)])
def test_tiles_touch_only_where_they_join(line, highest, seed):
    chain = played_out(line, highest, seed)
    main, *others = arrange(chain)
    shown = [laid.tile for laid in main] + [laid.tile for sheet in others for laid in sheet[1:]]
    assert sorted(shown) == sorted(play.tile for play in chain.links)
    joins = {frozenset((play.tile, play.on)) for play in chain.links if play.on}
    touching = set()
    for sheet in main, *others:
        for one, other in combinations(sheet, 2):
            pairs = [(gap(p, q), m == n) for p, m in one.halves for q, n in other.halves]
            assert min(pairs)[0] >= 2
            if min(pairs)[0] == 2:
                assert (2, True) in pairs
                touching.add(frozenset((one.tile, other.tile)))
    assert touching == joins


def test_a_long_line_winds_to_fit_a_page():
    chain = played_out("line", 12, 0)
    assert len(chain.links) > 50 and chain_scene(chain).picture(0.75).width < 15


def test_a_branch_with_no_room_is_drawn_apart():
    chain = played_out("fortress", 12, 0)
    scene = chain_scene(chain)
    assert any("More on the " in str(piece.look) for piece in scene.pieces)
    assert {target.name for target in scene.targets} == set(map(str, chain.tiles))
    assert "<path" in scene.picture().svg()


@pytest.mark.parametrize("seed", range(12))
def test_a_sniff_has_each_tile_at_the_end_or_the_side_where_it_was_played(seed):
    chain, rng = played_out("star", 6, seed), Random(seed)
    double = next(tile for tile in chain.tiles if tile.is_double)
    joined = chain.branches_from(double)[double]
    at_ends = rng.sample(joined, max(len(joined) - 2, 1))
    sheets = arrange(chain, Spinner(double, tuple(at_ends)))
    centres = {laid.tile: [centre for centre, _ in laid.halves] for laid in sheets[0]}
    beyond = {(3 * x, 3 * y) for x, y in centres[double]}
    assert {tile for tile in joined if beyond & {*centres[tile]}} == {*at_ends}
    assert {laid.tile for sheet in sheets for laid in sheet} == {*chain.tiles}
