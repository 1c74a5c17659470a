from textwrap import dedent

import pytest

from donimoes_docs.diagram.text.parsing import parse_diagram
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.squares import neighbours
from donimoes_docs.tiles import Tile, full_set
from donimoes_docs.tools.dungeon.rules import draw_tiles, lay_out, name, read_tiles


def laid(tiles, smoosh=False):
    return lay_out(read_tiles(Phrase(tiles, 1)), smoosh=smoosh)


@pytest.mark.parametrize(
    ("tiles", "host", "turn"),
    [
        pytest.param("25 26 56", "25", "straight", id="low face before high"),
        pytest.param("25 15", "25", "straight", id="high face when the low has no end"),
        pytest.param("01 23 13 34", "13", "right", id="oldest group before oldest tile"),
        pytest.param("12 13 23 34", "13", "right", id="oldest tile"),
        pytest.param("46 36 13", "36", "left", id="lower outer face"),
        pytest.param("46 36 35", "36", "right", id="higher outer face"),
        pytest.param("45 15 55 56", "55", "straight", id="blocked, so straight"),
        pytest.param("23 36 06 33 35", "33", "left", id="blocked twice, so left"),
        pytest.param("15 35 12 11 55 36 45", "55", "right", id="only right is free"),
        pytest.param("24 46 44 04", "44", "left", id="a double alongside opens an end"),
        pytest.param("12 23 24", None, None, id="a closed end takes nothing"),
    ],
)
def test_where_the_last_tile_goes(tiles, host, turn):
    last = laid(tiles).placed[-1]
    assert (last.host and name(last.host), last.turn) == (host, turn)


LAYOUTS = {
    "a root has its low face west": ("52", "2|5"),
    "a double root uses its west end first": ("33 34", "4|3 3|3"),
    "left of east is north": (
        "46 36 13",
        """
                1
                -
        4|6 6|3 3
        """,
    ),
    "left of west is south": (
        "46 34 13",
        """
        3 3|4 4|6
        -
        1
        """,
    ),
    "a double goes east from a north end": (
        "46 36 13 11",
        """
                1|1

                1
                -
        4|6 6|3 3
        """,
    ),
    "a double goes west when east is taken": ("46 44", "4|4 4|6"),
    "alongside tries north first": (
        "24 46 44",
        """
          4|4

        2|4 4|6
        """,
    ),
    "alongside tries east before south": (
        "02 04 14 13 11",
        """
          4 4|0 0|2
          -
          1 1|1

        3|1
        """,
    ),
    "alongside tries south before west": (
        "24 23 22 14 44",
        """
            2|2

        3|2 2|4 4|1

              4|4
        """,
    ),
    "islands go west and east by turns": ("01 23 45 66", "6|6   2|3   0|1   4|5"),
}


@pytest.mark.parametrize(("tiles", "diagram"), LAYOUTS.values(), ids=LAYOUTS)
def test_layout(tiles, diagram):
    assert str(laid(tiles).diagram()) == str(parse_diagram(dedent(diagram)))


def test_an_open_end_without_room_is_passed_over():
    # The 66 lies alongside 06, and the 22 then fills the square ahead of its open end.
    assert laid("06 26 66 24 16").orphans == []
    assert laid("06 26 66 24 22 16").orphans == [Tile(1, 6)]


def test_smoosh_closes_the_gaps():
    assert str(laid("01 23 45", smoosh=True).diagram()).strip() == "2|3 0|1 4|5"


def test_a_printed_seed_keeps_its_tiles():
    assert lay_out(draw_tiles(7)).order == "12 36 06 14 03 15 55 23 46 01 24 45"
    assert draw_tiles(7, 5) == draw_tiles(7)[:5]
    assert sorted(draw_tiles(7, 28)) == list(full_set(6))


@pytest.mark.parametrize("smoosh", [False, True])
def test_invariants(smoosh):
    for seed in range(300):
        tiles = draw_tiles(seed, seed % 28 + 1)
        dungeon = lay_out(tiles, smoosh=smoosh)
        assert [placed.tile for placed in dungeon.placed] == tiles
        assert len(dungeon.numbers) == 2 * len(tiles)
        earlier = {}
        for placed in dungeon.placed:
            assert placed.outer.square in neighbours(placed.inner.square)
            if placed.tile.is_double:
                assert placed.inner.square[1] == placed.outer.square[1]
            if placed.host:
                assert any(
                    number == placed.inner.number and square in neighbours(placed.inner.square)
                    for square, number in earlier[placed.host].faces
                )
            earlier[placed.tile] = placed
        groups = {at: placed.group for placed in dungeon.placed for at in placed.squares}
        touching_older = {
            group
            for square, group in groups.items()
            if any(groups.get(at, group) < group for at in neighbours(square))
        }
        assert touching_older == (set(range(1, len(dungeon.roots))) if smoosh else set())
