from dataclasses import dataclass
from functools import cached_property

from donimoes_docs.engine.game.tile_count import tiles_in
from donimoes_docs.gamekit import Pile, Table, Tile


@dataclass(frozen=True)
class Heaviest(Table):
    @cached_property
    def heaviest(self):
        return max(self.hand, key=lambda tile: tile.pips)


@dataclass(frozen=True)
class WithPiles(Table):
    tosses: Pile
    stocks: tuple


def test_no_seat_is_shown_what_is_in_any_pile():
    pile = Pile((Tile(1, 2), Tile(5, 6)))
    seen = WithPiles(((),), pile, 1, (0,), pile, (pile, pile)).showing(1)
    assert {seen.boneyard, seen.tosses, *seen.stocks} == {pile.face_down()}


def test_a_cached_property_is_never_stale_and_is_no_field():
    light, heavy = Tile(1, 2), Tile(5, 6)
    table = Heaviest(((light, heavy),), Pile(), 1, (0,))
    assert table.heaviest == heavy
    assert table.without(heavy).heaviest == light
    assert tiles_in(table) == {light: 1, heavy: 1}
