from xml.etree import ElementTree

import pytest

from donimoes_docs.diagram.drawing.picture import STYLES
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.tools.dungeon import symbols
from donimoes_docs.tools.dungeon.legend import legend_picture
from donimoes_docs.tools.dungeon.painting import numbered_square
from donimoes_docs.tools.dungeon.pictures import close_ups, map_picture, tiles_picture
from donimoes_docs.tools.dungeon.plan import plan_of
from donimoes_docs.tools.dungeon.rules import draw_tiles, lay_out, read_tiles
from donimoes_docs.tools.dungeon.sheet import sheet_picture


def planned(tiles):
    return plan_of(lay_out(read_tiles(Phrase(tiles, 1))))


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("tiles", ["00", "12 16 05 11 33 55 13 35", "06 04 00 05 01 23"])
def test_every_picture_is_svg_that_describes_itself(tiles, style):
    dungeon = lay_out(read_tiles(Phrase(tiles, 1)))
    plan = plan_of(dungeon)
    for picture in tiles_picture(dungeon), map_picture(plan), legend_picture(plan):
        svg = ElementTree.fromstring(picture.svg(style, follow_dark_mode=True))
        assert svg.findtext("{*}title") == picture.alt


def test_the_legend_lists_only_the_signs_in_use():
    assert legend_picture(planned("24")).alt.endswith("signs are entrance and door.")
    assert legend_picture(planned("12 01 11 56")).alt.endswith(
        "signs are great hall, entrance, door, stairs and waterfall."
    )


@pytest.fixture
def numbered(monkeypatch):
    """The number of each room's own badge, as it is painted."""
    numbers = []

    def badge(canvas, number, *, is_elsewhere=False):
        if not is_elsewhere:
            numbers.append(number)

    monkeypatch.setattr(symbols, "badge", badge)
    return numbers


@pytest.mark.parametrize("seed", range(6))
def test_close_ups_of_a_wide_map_show_each_room_once(seed, numbered):
    plan = plan_of(lay_out(draw_tiles(seed, 20), smoosh=seed % 2 == 1))
    for panel in close_ups(plan):
        assert panel.picture.width < map_picture(plan).width
        panel.picture.svg()
    assert sorted(numbered) == [room.number for room in plan.rooms]


def test_a_narrow_map_needs_no_close_ups():
    assert close_ups(planned("24 46")) == []


def test_the_sheet_numbers_each_room_on_the_map_and_in_the_key(numbered):
    dungeon = lay_out(draw_tiles(3))
    plan = plan_of(dungeon)
    sheet_picture(dungeon, plan).svg()
    assert numbered == 2 * [room.number for room in plan.rooms]


def test_no_number_hides_a_ferry():
    plan = plan_of(lay_out(draw_tiles(4)))
    (pool,) = (room for room in plan.rooms if room.crossing and len(set(room.landings)) == 1)
    assert pool.landings[0] == pool.squares[0]
    assert numbered_square(plan, pool) == pool.squares[1]
