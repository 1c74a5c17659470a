import pytest

from donimoes_docs.tiles import HIGHEST_NUMBER, Tile, full_set, read_numbers, tile_name


def test_a_tile_is_the_same_either_way_round():
    assert Tile.of(6, 2) == Tile.of(2, 6) == (2, 6)
    assert str(Tile.of(2, 6)) == "62"
    assert str(Tile.of(4, 12)) == "12-4"


def test_pips_and_doubles():
    assert (Tile.of(6, 2).pips, Tile.of(6, 2).is_double) == (8, False)
    assert (Tile.of(0, 0).pips, Tile.of(0, 0).is_double) == (0, True)


@pytest.mark.parametrize(("highest", "size"), [(0, 1), (6, 28), (9, 55), (12, 91), (18, 190)])
def test_a_set_holds_each_tile_once(highest, size):
    assert len(full_set(highest)) == len(set(full_set(highest))) == size


def test_every_name_reads_back_in_the_order_typed():
    for low, high in full_set(HIGHEST_NUMBER):
        assert read_numbers(tile_name(low, high)) == (low, high)
        assert read_numbers(tile_name(high, low)) == (high, low)


@pytest.mark.parametrize("name", ["62", "6-2", "6–2", "6−2", "6|2"])
def test_any_dash_or_a_bar_parts_the_numbers(name):
    assert read_numbers(name) == (6, 2)


@pytest.mark.parametrize("name", ["", "6", "124", "6-", "6-2-1", "100-1", "６２", "62\n"])
def test_other_text_names_no_tile(name):
    assert read_numbers(name) is None
