from itertools import combinations
from random import Random

import pytest

from donimoes_docs.games.draw.arrangement import arrange
from donimoes_docs.games.draw.figures import layout_parts
from donimoes_docs.games.draw.layout import LINES, Layout
from donimoes_docs.tiles import full_set


def played_out(line, highest, seed):
    rng, layout, rest = Random(seed), Layout(line), list(full_set(highest))
    while plays := layout.plays_from(rest):
        layout = layout.add(rng.choice(plays))
        rest.remove(layout.plays[-1].tile)
    return layout


def gap(one, other):
    """In half cells between the centres of two halves: 2 is side by side, and less overlaps."""
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


@pytest.mark.parametrize("line", LINES)
@pytest.mark.parametrize(("highest", "seed"), [*((6, seed) for seed in range(6)), (9, 0), (12, 0)])
def test_tiles_touch_only_where_they_join(line, highest, seed):
    layout = played_out(line, highest, seed)
    main, *others = arrange(layout)
    shown = [laid.tile for laid in main] + [laid.tile for sheet in others for laid in sheet[1:]]
    assert sorted(shown) == sorted(play.tile for play in layout.plays)
    joins = {frozenset((play.tile, play.on)) for play in layout.plays if play.on}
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
    layout = played_out("line", 12, 0)
    (panel,) = layout_parts([layout], "block", None)[0].panels
    assert len(layout.plays) > 50 and panel.picture.width < 15


def test_a_branch_with_no_room_is_drawn_apart():
    panels = layout_parts([played_out("fortress", 12, 0)], "block", None)[0].panels
    assert panels[1].caption.startswith("More on the ")
    assert "<path" in panels[1].picture.svg()
