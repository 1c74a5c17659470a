import pytest

from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.engine.puzzle.layout import beside
from donimoes_docs.squares import neighbours
from donimoes_docs.tools.dungeon.key import kind_of, ways_out
from donimoes_docs.tools.dungeon.plan import plan_of, steps_of
from donimoes_docs.tools.dungeon.rules import draw_tiles, lay_out, read_tiles
from donimoes_docs.tools.dungeon.themes import CORRIDOR


def planned(tiles, smoosh=False):
    return plan_of(lay_out(read_tiles(Phrase(tiles, 1)), smoosh=smoosh))


def key(tiles, smoosh=False):
    plan = planned(tiles, smoosh)
    return [f"{kind_of(room)}: {ways_out(plan, room)}" for room in plan.rooms]


def test_like_neighbours_are_one_room_and_a_double_is_its_hall():
    corridor, martial = planned("24 44").rooms
    assert (len(corridor.squares), len(martial.squares)) == (1, 3)
    assert (corridor.hall, len(martial.hall)) == ((), 2)
    assert martial.theme.title == "The Throne Room"


def test_water_falls_into_a_chasm():
    assert key("12 01") == [
        "corridor: Entrance from the south. Door to 2.",
        "water: Door to 1. Waterfall to 3.",
        "chasm: Waterfall from 2.",
    ]


@pytest.mark.parametrize(
    ("tiles", "line"),
    [
        ("12 16", "water: A ferry crosses it. Doors to 1 and 3."),
        ("02 06", "chasm: A rope bridge crosses it. Doors to 1 and 3."),
        ("12", "water: Door to 1."),
    ],
)
def test_only_a_cave_between_rooms_has_a_crossing(tiles, line):
    assert key(tiles)[1] == line


def test_islands_have_stairs_until_they_are_smooshed():
    assert key("24 56")[0] == "corridor: Entrance from the south. Door to 2. Stairs to 3."
    assert key("24 56", smoosh=True)[0] == "corridor: Entrance from the south. Doors to 2 and 3."


def test_rooms_that_only_touch_share_a_secret_door():
    plan = planned("06 04 00 05")
    (secret,) = (way for way in plan.ways if way.kind == "secret door")
    assert {plan.room_at(secret.start).kind, plan.room_at(secret.end).kind} == {5, 6}


def test_a_walled_in_corridor_is_entered_from_above():
    assert key("12 16 05 11 33 55 13 35")[0].startswith("corridor: Entrance by a shaft.")


@pytest.mark.parametrize("smoosh", [False, True])
def test_invariants(smoosh):
    for seed in range(150):
        dungeon = lay_out(draw_tiles(seed, seed % 28 + 1), smoosh=smoosh)
        numbers, plan = dungeon.numbers, plan_of(dungeon)
        rooms = {at: room.number for room in plan.rooms for at in room.squares}
        assert sum(len(room.squares) for room in plan.rooms) == len(rooms) == len(numbers)
        for square, kind in numbers.items():
            for at in set(neighbours(square)) & set(numbers):
                assert (rooms[at] == rooms[square]) == (numbers[at] == kind)
        assert len({room.theme for room in plan.rooms}) == len(plan.rooms)

        steps = [at for way in plan.ways if way.kind == "stairs" for at in steps_of(way)]
        assert len({*steps, *numbers}) == len(steps) + len(numbers)
        square, side = plan.entrance
        assert rooms[square] == 1
        assert side is None or beside(square, side) not in {*steps, *numbers}
        assert numbers[square] == CORRIDOR or CORRIDOR not in numbers.values()

        # No room hangs on the players' finding a secret door.
        links = [{rooms[w.start], rooms[w.end]} for w in plan.ways if w.kind != "secret door"]
        reached = {1}
        for _ in plan.rooms:
            reached = reached.union(*(link for link in links if link & reached))
        assert len(reached) == len(plan.rooms)
