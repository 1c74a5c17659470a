import random

import pytest

from donimoes_docs.engine.examples.figure import Panels, Tally
from donimoes_docs.tools.dungeon.example import judge_block
from donimoes_docs.tools.dungeon.rules import draw_tiles, lay_out
from tests.example_blocks import block_faults, mangle

TILES = "tiles: 46 36 13 25 66 12\n"
CLAIMS = (
    "groups: 2\norphans: 25\n"
    "joins: 36 on 46 straight, 13 on 36 left, 66 on 46, 12 on 13\n"
    "rooms: arcane 4, chasm 0, water 2\n"
)
JUNK = [*"0679 ,;:-–\n\u00a0²５", "", "on", "none", "left", "seed: ", "smoosh: yes\n", "9" * 5000]


def test_true_claims_are_verified_and_no_claims_are_computed():
    assert judge_block(TILES + CLAIMS).status == "verified"
    assert judge_block(TILES).status == judge_block("seed: 3\nsmoosh: yes").status == "computed"


@pytest.mark.parametrize(
    "text",
    [
        "TILES : 64, 6-3,3–1\u00a052\nJoins: 63 ON 64 Straight;  31 on 63\nOrphans: 5-2",
        "tiles: 01 23 45\norphans: 54 32",
        "tiles: 33\nrooms: Commerce 2\norphans: none\njoins: none",
    ],
)
def test_as_people_type_it(text):
    assert judge_block(text).status == "verified"


@pytest.mark.parametrize(
    ("claim", "words"),
    [
        ("groups: 1", "is 2, not 1: 46 starts the first group, and 25 can join nowhere"),
        ("orphans: none", "is 25, not none"),
        ("orphans: 46 25", "is 25, not 46 25"),
        ("joins: 13 on 36 right", "turns left, as its outer 1 is lower than its matching 3"),
        ("joins: 36 on 46 left", "goes straight, as 46 is the first tile of its group"),
        ("joins: 12 on 25", "joins the 1 of 13 and turns right, as that is the oldest open 1"),
        ("joins: 13 on 46", "as no open 1 has room, and that is the oldest open 3 that has"),
        ("joins: 66 on 36", "lies alongside the 6 of 46, as that is the oldest 6 with room"),
        ("joins: 25 on 12", "starts a new group, as there is no open 2 or 5 with room"),
        ("joins: 46 on 36", "starts the dungeon, as it is the first tile"),
        ("joins: 05 on 25", "05 is not one of the tiles"),
        ("joins: none", "36 joins the 6 of 46"),
        ("rooms: water 2, arcane 3", "arcane is 4, not 3: there is a 6 on 46, 36 and 66"),
        ("rooms: chasm 1", "chasm is 0, not 1: no tile has a 0"),
    ],
)
def test_a_wrong_claim_gets_the_truth_and_why(claim, words):
    worked = judge_block(TILES + claim)
    (fault,) = worked.faults
    assert (worked.status, fault.code, fault.line) == ("wrong", "wrong-claim", 2)
    assert words in fault.message


def test_a_blocked_turn_is_explained():
    (fault,) = judge_block("tiles: 45 15 55 56\njoins: 56 on 55 right").faults
    assert fault.message.endswith("goes straight, as it has no room to go right")
    assert fault.hints == ("write `56 on 55 straight`",)


def test_every_wrong_claim_is_reported_at_its_place():
    worked = judge_block(TILES + "groups: 3\njoins: 36 on 46, 13 on 46, 12 on 46")
    assert [(fault.line, fault.column) for fault in worked.faults] == [(2, 9), (3, 18), (3, 28)]


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("tiles: 12\ngropus: 1", (2, 1), "unknown key `gropus`"),
        ("groups: 1\ntiles: 12 34 21", (2, 14), "used twice"),
        ("tiles: 12 17", (1, 11), "not in the double-6 set"),
        ("tiles: 123", (1, 8), "not a tile"),
        ("tiles: none", (1, 8), "from 1 to 28"),
        ("groups: 1", (1, 1), "needs `tiles` or `seed`"),
        ("tiles: 12\nseed: 4", (2, 7), "both choose"),
        ("seed: -1", (1, 7), "not from 0"),
        ("seed: 1\nsmoosh: maybe", (2, 9), "yes or no"),
        (TILES + "orphans: 25 52", (2, 13), "used twice"),
        (TILES + "joins: 36 46", (2, 8), "not a join"),
        (TILES + "joins: 36 on 46, 63 on 46", (2, 18), "used twice"),
        (TILES + "joins: 36 on 46 up", (2, 17), "straight, left or right"),
        (TILES + "joins: 66 on 46 left", (2, 17), "a double has no turn"),
        (TILES + "rooms: water", (2, 8), "a count after each kind"),
        (TILES + "rooms: kitchen 1", (2, 8), "`kitchen` is not"),
        (TILES + "rooms: storage 2, commerce 2", (2, 19), "counted twice"),
    ],
)
def test_bad_input_is_an_error_at_its_place(text, place, words):
    (fault,) = block_faults(judge_block, text)
    assert (fault.line, fault.column) == place
    assert words in fault.message


def test_the_page_shows_the_truth_whatever_was_claimed():
    pictures, legend, key, faces, laying = judge_block(TILES + "groups: 5").parts
    assert isinstance(pictures, Panels)
    captions = [panel.caption for panel in pictures.panels + legend.panels]
    assert captions == ["6 tiles in 2 groups", "The map, north at the top", "Legend"]
    assert laying.rows[2] == ("13", "It joins the 3 of 36 and turns left.")
    assert "chasm 0, water 2, corridor 2" in faces.text
    assert isinstance(key, Tally) and key.rows[0][0].startswith("1. ")


def test_a_seed_and_its_tiles_give_the_same_key():
    key = judge_block("seed: 9").parts[-3]
    assert isinstance(key, Tally)
    assert key == judge_block(f"tiles: {lay_out(draw_tiles(9)).order}").parts[-3]


def test_slips_give_faults_inside_the_block():
    chance = random.Random(1)
    for _ in range(400):
        text = mangle(TILES + CLAIMS, JUNK, chance)
        for fault in block_faults(judge_block, text):
            assert 1 <= fault.column <= len(text.split("\n")[fault.line - 1]) + 1
