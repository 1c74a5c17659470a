"""Tricks under a ranking unlike Khufu's: that of Forty-two, where a tile has two suits."""

from dataclasses import dataclass

import pytest

from donimoes_docs.engine.game.tricks import Ranking, Trick, trick_scene
from tests.built_in import tiles_named


@dataclass(frozen=True)
class TwoSuits(Ranking):
    trumps: int | str | None = None

    def is_trump(self, tile):
        return tile.is_double if self.trumps == "doubles" else self.trumps in tile

    def suit(self, tile):
        return self.trumps if self.is_trump(tile) else tile.high

    def belongs(self, tile, suit):
        return suit == self.trumps if self.is_trump(tile) else suit in tile

    def value(self, tile, suit):
        return tile.low if suit == "doubles" else 7 if tile.is_double else tile.pips - suit


def tiles(names):
    return tuple(tiles_named(names.split()))


def trick_of(trumps, names):
    return Trick.clockwise(TwoSuits(trumps), 3, 4)._replace(tiles=tiles(names))


@pytest.mark.parametrize(
    ("trumps", "names", "winner"),
    [
        (None, "42 64 66 43", 4),
        (None, "42 64 44 43", 1),
        (None, "42 66 22 21", 3),
        (0, "42 64 44 10", 2),
        (2, "42 66 62 44", 1),
        ("doubles", "64 00 65 11", 2),
    ],
)
def test_the_highest_trump_wins_or_else_the_highest_of_the_suit_led(trumps, names, winner):
    trick = trick_of(trumps, names)
    assert (trick.seats, trick.is_complete, trick.winner) == ((3, 4, 1, 2), True, winner)


@pytest.mark.parametrize(
    ("trumps", "lead", "playable"),
    [
        (None, "", "64 44 41 20"),
        (None, "42", "64 44 41"),
        (6, "42", "44 41"),
        (2, "42", "20"),
        ("doubles", "42", "64 41"),
        ("doubles", "55", "44"),
        (None, "53", "64 44 41 20"),
    ],
)
def test_a_seat_follows_suit_if_it_can(trumps, lead, playable):
    trick, hand = trick_of(trumps, lead), tiles("64 44 41 20")
    assert tuple(trick.playable(hand)) == tiles(playable)
    assert tuple(t for t in hand if isinstance(trick.play(t, hand), Trick)) == tiles(playable)


def test_a_refusal_names_its_rule():
    trick, (held, stranger) = trick_of("doubles", "55"), tiles("64 65")
    assert trick.play(stranger, [held]).reason == "seat 4 does not hold the 65"
    assert trick.play(held, tiles("64 44 00")).reason == (
        "doubles were led, and the 64 is not one of them, so seat 4 must follow with the 44 or 00"
    )


def test_the_scene_says_what_each_tile_does():
    trick = trick_of(0, "42 64 66 10")
    assert trick_scene(trick).alt == (
        "Seat 3: 42 (leads). Seat 4: 46 (follows). Seat 1: 66 (discards). "
        "Seat 2: 01 (trumps, wins)."
    )
    assert trick_scene(trick, tiles("66")).alt.endswith("66 (not allowed). Seat 2: 01 (trumps).")
    assert "wins" not in trick_scene(trick_of(0, "42 64")).alt
