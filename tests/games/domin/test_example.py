from functools import partial
from itertools import product
from random import Random
from xml.etree import ElementTree

import pytest

from donimoes_docs.diagnostics import TextError
from donimoes_docs.engine.examples.figure import Panels, Remark, Stages, Tally
from donimoes_docs.games.domin.example import judge_block
from tests.example_blocks import block_faults

NORMAL = ("fire", "wind", "water", "ice", "rock", "wood", "metal")
# The first turns the second into the third. Written out apart from the engine's own table.
CHANGES = {
    ("fire", "ice"): "water",
    ("fire", "wood"): "fire",
    ("wind", "water"): "ice",
    ("water", "fire"): "wind",
    ("water", "metal"): "rock",
    ("ice", "wood"): ".",
    ("ice", "rock"): ".",
    ("wood", "water"): "wood",
    ("wood", "wind"): ".",
    ("metal", "rock"): ".",
    ("metal", "ice"): ".",
}
PUSH = "play: bonus, rock a1\nscores: 6 4\nnext: 2\n\n. water2 . metal1\n\nrock1 . water2 rock2"

faults_of = partial(block_faults, judge_block)


def block(keys, *boards):
    return "\n\n".join([keys, *boards]).replace(" / ", "\n")


def square(element, owner):
    return element if element == "." else f"{element}{owner}"


@pytest.mark.parametrize(("placed", "waiting"), [*product(NORMAL, NORMAL)])
def test_every_pair_of_normal_elements(placed, waiting):
    is_pushed = (placed, waiting) in (("wind", "fire"), ("rock", "water"))
    changed = "." if is_pushed else CHANGES.get((placed, waiting))
    neighbour, owner = (changed, 1) if changed else (waiting, 2)
    reaction = CHANGES.get((neighbour, placed))
    first = square(reaction, owner) if reaction else f"{placed}1"
    after = f"{first} {square(neighbour, owner)}"
    assert judge_block(block(f"play: {placed} a1", f". {waiting}2", after)).status == "verified"


@pytest.mark.parametrize(
    ("play", "before", "after"),
    [
        # Acting and reacting.
        ("ice b2", "rock2 rock2 . / wood1 . wood2 / . rock2 .", "rock2 . . / . ice1 . / . . ."),
        ("fire a1", ". wood2 wood2", "fire1 fire1 wood2"),
        ("water b2", ". wind2 . / . . wood2", ". wind2 . / . ice2 wood2"),
        ("water a1", ". wood2 / wind2 .", "wood2 wood2 / wind2 ."),
        ("water b1", "wood2 . / . wind2", "wood2 ice2 / . wind2"),
        ("water b2", ". ice2 / wood2 .", ". ice2 / wood2 wood2"),
        ("water b2", ". wind2 / fire2 .", ". wind2 / wind1 ice2"),
        # Pushing.
        ("wind c1", ". fire2 .", "fire2 . wind1"),
        ("wind a1", ". / fire2 / . / wood1", "wind1 / . / fire2 / fire2"),
        ("wind a1", ". fire2 . water1", "wind1 . wind1 water1"),
        ("wind a1", ". fire2 wood1 / . wood1 .", "wind1 fire2 fire2 / . wood1 ."),
        ("wind a1", ". fire2 water1", "wind1 fire2 water1"),
        ("rock a1", ". water2 xenon1 .", "rock1 water2 xenon1 ."),
        ("wind a1", ". fire2 . antimatter1", "wind1 . . ."),
        ("wild rock a1", ". water2 .", "rock1 . water2"),
        # The other pieces.
        ("xenon b1", "antimatter2 . fire2", "antimatter2 xenon1 fire2"),
        ("antimatter b1", "rock1 . wind2 / . xenon2 .", ". . . / . xenon2 ."),
        ("antimatter a1", ". antimatter2", "antimatter1 antimatter2"),
        ("fire b1", "antimatter2 . wood2", ". . fire1"),
        ("water b1", "antimatter2 . wind2", "antimatter2 ice2 wind2"),
        ("lightning b2", ". wood2 . / ice2 . rock2", ". fire1 . / water1 . ."),
        ("lightning b1", "water2 . wind2 / . fire2 .", "wind1 . water1 / . fire2 ."),
        ("lightning b1", "xenon2 . antimatter2 / . ice2 .", "xenon2 . antimatter2 / . water1 ."),
        ("lightning a1", ". metal2 metal2 ice2 ice2", ". metal2 metal2 water1 ice2"),
        ("lightning a1", ". metal2 / metal2 water2", ". metal2 / metal2 wind1"),
        ("lightning a1", ". wood2 metal2 wood2", ". fire1 metal2 wood2"),
        ("morph ice b1", "ice2 . xenon2 / rock2 antimatter2 .", "ice1 . xenon2 / rock2 ice1 ."),
        ("season winter", "water1 water2 rock2", "ice1 ice2 rock2"),
        ("season spring", "water2 wind1 fire1", "wood2 wind1 fire1"),
        ("season summer", "ice2 fire1 water1", "water2 fire1 water1"),
        ("season fall", "wood1 wood2 ice1", ". . ice1"),
        ("cross banish b1, wind b1", "fire1 rock2", ". wind1"),
        ("bonus, cross claim b1", "wind1 rock2", "wind1 rock1"),
    ],
)
def test_the_board_after(play, before, after):
    assert faults_of(block(f"play: {play}", before, after)) == ()
    assert judge_block(block(f"play: {play}", before, before)).status == "wrong"


@pytest.mark.parametrize(
    ("keys", "board"),
    [
        ("scores: 14 0", "fire1 wind1 water1 ice1 rock1 wood1 metal1 xenon2 antimatter2"),
        ("bank: -4 2 / scores: -1 2", "rock1 ."),
        ("play: bonus, bonus / scores: 6 0 / next: 1", "."),
        ("play: cross gamble won / scores: 6 0", "rock1 ."),
        ("play: cross gamble lost / scores: 0 0", "rock1 ."),
        ("play: cross banish a1 / scores: -2 0", "rock1 ."),
        ("bank: 4 0 / play: cross claim a1 / scores: 3 0", "rock2 ."),
        ("bank: -1 0 / play: cross none / scores: -1 0", "."),
        ("turn: 2 / play: ice a1 / scores: 0 2 / next: 1", ". ."),
        ("players: 3 / play: skip, ice a1 / next: 3", ". ."),
        ("players: 3 / play: skip, skip, ice a1 / next: 1", ". ."),
        ("players: 3 / play: skip / next: 1", ". ."),
        ("players: 4 / play: reverse, ice a1 / next: 4", ". ."),
        ("players: 4 / play: reverse, reverse, ice a1 / next: 2", ". ."),
        ("players: 6 / turn: 2 / play: skip, reverse, ice a1 / next: 6", ". ."),
    ],
)
def test_scores_and_the_seat_to_play(keys, board):
    assert judge_block(block(keys, board)).status == "verified"


def test_a_move_after_the_last_square_is_filled():
    worked = judge_block("play: fire b1, bonus\nlegal: no\n\nxenon2 .")
    assert worked.status == "verified"
    assert worked.parts[-1].text == "Seat 1 may not play bonus: the turn ended with fire b1."


@pytest.mark.parametrize(
    ("play", "reason"),
    [
        ("fire a1", "a1 already holds wind"),
        ("skip", "three or more seats"),
        ("reverse", "three or more seats"),
        ("wild xenon d1", "must name a normal element"),
        ("morph lightning d1", "must name a normal element"),
        ("cross banish b1", "banish costs 2, and seat 1's score is 1"),
        ("cross gamble won", "gamble costs 3"),
        ("bonus, bonus, cross claim c1", "c1 holds xenon"),
        ("bonus, cross banish d1", "d1 is empty"),
        ("fire d1, fire e1", "the turn ended with fire d1"),
        ("fire d1, bonus", "the turn ended with fire d1"),
    ],
)
def test_illegal_play(play, reason):
    board = "wind1 rock2 xenon2 . ."
    admitted = judge_block(block(f"play: {play} / legal: no", board))
    assert admitted.status == "verified"
    assert reason in admitted.parts[-1].text
    (fault,) = faults_of(block(f"play: {play}", board))
    column = len("play: ") + len(play) - len(play.split(", ")[-1]) + 1
    assert (fault.code, fault.line, fault.column) == ("illegal-move", 1, column)


@pytest.mark.parametrize(
    ("right", "wrong", "line", "message"),
    [
        ("6 4", "6 5", 2, "`scores` is 6 4, not 6 5: seat 1 has 3 on the board and 3 in the bank"),
        ("6 4", "6", 2, "`scores` is 6 4, not 6:"),
        ("next: 2", "next: 1", 3, "`next` is 2, not 1: after seat 1 the order is 2 and 1"),
        ("next: 2", "legal: no", 3, "`legal` is yes"),
        ("rock2", "rock1", 7, "d1 is `rock2`, not `rock1`: the water on c1 acts"),
        ("rock1 .", "rock1 water2", 7, "b1 is `.`, not `water2`: the rock on a1 pushes"),
        ("rock1", "rock2", 7, "a1 is `rock1`, not `rock2`: it is placed there"),
        ("rock2", "rock2 .", 7, "the board after is 1 row of 4 squares"),
    ],
)
def test_a_wrong_claim_gives_the_right_value_and_why(right, wrong, line, message):
    (fault,) = faults_of(PUSH.replace(right, wrong))
    assert (fault.code, fault.line) == ("wrong-claim", line)
    assert fault.message.startswith(message)


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("score: 1 0\n\n.", 1, "unknown key `score`"),
        ("play: bonus", 1, "needs a board"),
        ("legal: yes\n\n.", 1, "`legal` needs `play`"),
        ("play: none\nlegal: yes\n\n.", 1, "needs a move"),
        ("play: skip\nlegal: no\nnext: 1\n\n.", 3, "`skip` is not legal"),
        ("play: skip\nlegal: no\n\n.\n\n.", 6, "the play is not legal"),
        ("play: frie a1\nlegal: no\n\n.", 1, "did you mean `fire`?"),
        ("play: fire\n\n.", 1, "`fire` is not a move"),
        ("play: fire a1 b1\n\n. .", 1, "`fire a1 b1` is not a move"),
        ("play: season autumn\n\n.", 1, "`season winter`"),
        ("play: cross gamble\n\nrock1", 1, "how the toss fell"),
        ("play: " + "bonus, " * 101 + "\n\n.", 1, "the limit is 100"),
        ("players: 7\n\n.", 1, "not from 2 to 6"),
        ("turn: 3\n\n.", 1, "not from 1 to 2"),
        ("bank: 1\n\n.", 1, "there are 2 seats"),
        (". .\n.", 2, "this row has 1 square"),
        (".\nfire3", 2, "there is no seat 3"),
        ("fire0", 1, "there is no seat 0"),
        ("fire", 1, "needs its owner"),
        ("fyre1", 1, "is no element"),
        ("fire٢", 1, "neither `.` nor a piece"),
        ("none", 1, "is no element"),
        ("lightning1", 1, "never stays on the board"),
        (". " * 27, 1, "the limit is 26"),
        (".\n\n.\n\n.", 5, "two boards at most"),
        (".\nnext: 1", 2, "keys come before the board"),
    ],
)
def test_bad_block(text, line, message):
    (fault,) = faults_of(text)
    assert fault.line == line
    assert message in fault.message


@pytest.mark.parametrize(
    "retype",
    [
        str.upper,
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace(" ", "  \t"),
        lambda text: text.replace(",", ";"),
        lambda text: text.replace("\n\n", "\n \n\n"),
    ],
)
def test_text_as_people_type_it(retype):
    assert judge_block(retype(PUSH)).status == "verified"


def test_the_page_shows_every_result_whether_claimed_or_not():
    worked = judge_block("play: bonus, rock a1\n\n. water2 . metal1")
    panels, stages, tally, remark = worked.parts
    assert worked.status == "computed"
    assert [panel.caption for panel in panels.panels] == ["Before", "After"]
    assert "seat 2's water on c1; seat 2's rock on d1" in panels.panels[1].picture.alt
    assert stages == Stages((
        "Seat 1 uses a bonus and banks 3.",
        "Seat 1 places rock on a1.",
        "The rock on a1 pushes seat 2's water on b1 to c1.",
        "The water on c1 acts: seat 1's metal on d1 becomes seat 2's rock.",
    ))  # fmt: skip
    head = "Seat", "On the board", "Bank", "Score"
    assert tally == Tally(head, (("1", "3", "3", "6"), ("2", "4", "0", "4")))
    assert remark == Remark("Seat 2 plays next.")


def test_scores_without_a_bank_are_one_sentence():
    remark = judge_block("play: fire a1\n\n. rock2 .").parts[-1]
    assert remark == Remark("Scores: seat 1 has 2 and seat 2 has 3. Seat 2 plays next.")


def test_every_element_and_owner_is_drawn_differently():
    boards = [f"{element}1" for element in (*NORMAL, "xenon", "antimatter")] + ["fire6", "."]
    pictures = [
        judge_block(block("players: 6", board)).parts[0].panels[0].picture for board in boards
    ]
    assert len({picture.svg().partition("</title>")[2] for picture in pictures}) == len(boards)


def test_mangled_blocks_are_judged_or_refused_at_a_line():
    rng, outcomes = Random(1), set()
    spare = [*NORMAL, "wild", "morph", "cross", "claim", "gamble", "won", "skip"]
    spare += ["z9", "a0", "b1", ".", "ice2", "-1", "٣", ",", ":"]
    for _ in range(600):
        words = PUSH.replace("\n", " \n ").split(" ")
        words[rng.randrange(len(words))] = rng.choice([*spare, "", "\n"])
        text = " ".join(words)
        try:
            worked = judge_block(text)
        except TextError as error:
            assert all(1 <= fault.line <= text.count("\n") + 1 for fault in error.faults)
            outcomes.add("refused")
            continue
        outcomes.add(worked.status)
        assert isinstance(worked.parts[0], Panels)
        ElementTree.fromstring(worked.parts[0].panels[-1].picture.svg())
    assert outcomes == {"refused", "wrong", "verified"}
