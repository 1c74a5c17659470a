from functools import partial
from random import Random
from xml.etree import ElementTree

import pytest

from donimoes_docs.diagnostics import TextError
from donimoes_docs.engine.examples.figure import Panels, Remark, Stages
from donimoes_docs.games.tetromino_road.example import judge_block
from tests.example_blocks import block_faults

KNOCK_ON = "play: 23 c3 d3\nroads: c2 c1 b2\n\n3|4 . 1 0 #\n      - -\n. . . 3 0"
# The 1 on c2 has 2, 3 and 4 around it, and c3 is its last neighbour.
INLAND = ". . 2|0\n\n. 3 1|4\n  -\n. 6"
THREE_LAID = "D D D D . D D\n\n. . . . . D D\n\nD D D\n\n. D\n\n.\n\nd #\n\n. # #"

faults_of = partial(block_faults, judge_block)


def words_of(text):
    parts = judge_block(text).parts
    items = [item for part in parts if isinstance(part, Stages) for item in part.items]
    return " ".join([*(part.text for part in parts if isinstance(part, Remark)), *items])


@pytest.mark.parametrize(
    ("keys", "board"),
    [
        ("play: 34 h7 h8", ""),
        ("play: 3-4 d3 e3", ".\n\n. . . l"),
        ("play: token d3", ".\n\n. . . #"),
        ("play: token c2", "1|1 0|0"),
        ("play: token c2", "L L L L"),
        ("play: token h1\nturn: light", "d d d"),
        ("play: 45 a2 b2", "3|2"),
        ("play: 54 b2 a2", "3|2"),
        ("play: 46 b2 b3", "1|2 4|5"),
        ("play: 35 c3 c4", INLAND),
        ("play: tetromino d1 a1 c1 b1", "# l # d"),
        ("play: tetromino b1 c1 a2 b2\nsupply: S", ". # d\n\n# #"),
        ("play: tetromino b1 c1 a2 b2\nsupply: Z\nturn: light", ". # l\n\n# #"),
        ("play: tetromino a1 a2 a3 b3\nsupply: L", "d\n\n#\n\n# #"),
        ("play: tetromino a1 a2 a3 b3\nsupply: J\nturn: light", "l\n\n#\n\n# #"),
        ("play: tetromino a1 b1 c1 a2\nsupply: L", "d # #\n\n#"),
    ],
)
def test_legal_play(keys, board):
    assert judge_block(f"{keys}\nlegal: yes\n\n{board}").status == "verified"
    (fault,) = faults_of(f"{keys}\nlegal: no\n\n{board}")
    assert "`legal` is yes" in fault.message


@pytest.mark.parametrize(
    ("keys", "board", "reason"),
    [
        ("play: 34 h1 i1", "", "i1 is off the board"),
        ("play: 34 a1 c1", "", "not side by side"),
        ("play: 34 a1 a1", "", "not side by side"),
        ("play: 34 a1 b1", ". d", "b1 is not empty"),
        ("play: token a1", "#", "a1 is not empty"),
        ("play: 34 c3 d3", ".\n\n. #", "touch neither"),
        ("play: token b2", "#", "touch neither"),
        ("play: token h1", "d d d", "all 3 of dark's tokens"),
        ("play: 54 a2 b2", "3|2", "2 + 5 = 7, and in a corner they must total 6"),
        ("play: 56 b2 b3", "1|2 4|5", "4 + 5 + 1 = 10, and on a side they must total 9"),
        ("play: 45 c3 c4", INLAND, "= 13, and away from the edge"),
        ("play: 15 a1 b1", ".\n\n3|2", "the neighbours of a1 would total 5 + 3 = 8"),
        ("play: 26 a2 b2", ". 1|4", "separate groups"),
        ("play: tetromino a1 b1 c1", "d # #", "four different squares"),
        ("play: tetromino a1 b1 c1 c1", "d # #", "four different squares"),
        ("play: tetromino a1 b1 c1 e1", "d # # . #", "not joined"),
        ("play: tetromino a1 b1 c1 d1", "d # . #", "no marker or token on c1"),
        ("play: tetromino a1 b1 c1 d1", "d # # L L\n\n. . . L L", "no marker or token on d1"),
        ("play: tetromino a1 b1 c1 d1", "l # # #", "none of dark's tokens"),
        ("play: tetromino a1 b1 c1 d1\nsupply: none", "d # # #", "the I, which is not in"),
        ("play: tetromino a1 b1 c1 d1", "d # # # L L L L", "the I, which is not in"),
        ("play: tetromino b1 c1 a2 b2\nsupply: Z", ". # d\n\n# #", "the S, which"),
        ("play: tetromino a1 a2 a3 b3\nsupply: L\nturn: light", "l\n\n#\n\n# #", "the J, which"),
        ("play: token h8", THREE_LAID.replace("d", "D").replace("#", "D"), "the game is over"),
    ],
)
def test_illegal_play(keys, board, reason):
    admitted = f"{keys}\nlegal: no\n\n{board}"
    assert judge_block(admitted).status == "verified"
    assert reason in words_of(admitted)
    (fault,) = faults_of(f"{keys}\n\n{board}")
    assert (fault.code, fault.line) == ("illegal-move", 1)
    assert reason in fault.message


@pytest.mark.parametrize(
    ("keys", "board", "cause"),
    [
        ("play: 40 c1 d1\nroads: b2", "6|6", "needs 9 − 4 − 6 = −1 there"),
        ("play: 34 c1 d1\nroads: none", "6|2", "No square is forced"),
        ("play: 15 c1 d1\nroads: b2", "1|2", "needs 9 − 1 − 1 = 7 there"),
        ("play: 25 c1 d1\nroads: none", "1|2", "No square is forced"),
        ("play: 46 a2 a3\nroads: b2", "1|2 3|5", "= 5 there, but the 4 on a2 needs 9 − 1 − 6 = 2"),
        ("play: 43 a2 a3\nroads: none", "1|2 3|5", "No square is forced"),
        ("play: 25 a2 a3\nroads: a1", ". #", "no open neighbour"),
        ("play: 25 a2 a3\nroads: none", ". l", "No square is forced"),
        ("play: 41 a2 b2\nroads: c1 b1", "# . . . #", "between the roads on a1 and e1"),
        ("play: 41 a2 b2\nroads: none", "#", "No square is forced"),
        ("play: 41 a2 b2\nroads: b1 c1", "# . . . D D D D", "between the roads on a1 and e1"),
        ("play: 53 c1 d1\nroads: b2", "6|6\n\n. l", "unless light can first lay"),
        ("roads: a1", "d #\n\n#", "unless dark can first lay"),
        ("play: tetromino b1 c1 a2 b2\nroads: a1", ". # d\n\nl l", "no open neighbour"),
    ],
)
def test_forced_roads(keys, board, cause):
    assert judge_block(f"{keys}\n\n{board}").status == "verified"
    assert cause in words_of(f"{keys}\n\n{board}")


def test_a_knock_on_is_listed_after_its_cause():
    (stages,) = [part for part in judge_block(KNOCK_ON).parts if isinstance(part, Stages)]
    assert [item[:2] for item in stages.items] == ["c2", "c1", "b2"]


def test_wrong_roads_give_the_right_ones_and_why():
    (fault,) = faults_of("play: 53 c1 d1\nroads: a1 a2\n\n6|6")
    assert (fault.code, fault.line, fault.column) == ("wrong-claim", 2, 8)
    assert fault.message.startswith("`roads` is b2, not a1 a2: b2 is forced, as the 6 on b1 needs")
    assert "a1 is not forced, as a domino covers it" in fault.message
    assert "a2 is not forced, as a 0 there would meet every sum" in fault.message


def test_a_block_without_claims_is_computed():
    text = KNOCK_ON.replace("roads: c2 c1 b2\n", "")
    assert judge_block(text).status == "computed"
    assert words_of(text) == words_of(KNOCK_ON)


def test_the_fourth_tetromino_wins():
    words = words_of(f"play: tetromino a6 b6 b7 c7\n\n{THREE_LAID}")
    assert "Dark lays the Z" in words
    assert "takes back the token on a6" in words
    assert "dark wins" in words


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("rodes: b2\n\n0|1", 1, "unknown key `rodes`"),
        ("legal: yes\n\n0|1", 1, "`legal` needs `play`"),
        ("play: token d4\nlegal: no\nroads: none", 3, "`token d4` is not legal"),
        ("turn: red", 1, "not dark or light"),
        ("play: end", 1, "one placement"),
        ("play: 34 a1\nlegal: no", 1, "is not a move"),
        ("play: 37 a1 b1\nlegal: no", 1, "not in the double-6 set"),
        ("play: 10 c1 d1\nlegal: no\n\n0|1", 1, "the 10 is used twice"),
        ("roads: j1", 1, "not a square"),
        ("roads: a1 a1\n\n. #\n\n#", 1, "a1 is named twice"),
        ("supply: I Q", 1, "`Q` is not I, O"),
        ("supply: I I", 1, "named twice"),
        ("supply: I\n\nD D D D", 1, "the I is in the supply, but also on a1"),
        ("0|1\nroads: none", 2, "keys come before the board"),
        ("0|1\n\n. . 1|0", 3, "the 10 is used twice"),
        ("0|7", 1, "`7` has no meaning"),
        (". 3", 1, "in no domino"),
        ("1|2|3", 1, "more than one domino"),
        ("#|#", 1, "not two numbers"),
        ("1|2\n    -\n. . #", 2, "not two numbers"),
        ("1-2", 1, "one above the other"),
        ("1\n|\n2", 2, "side by side"),
        (". .\n. #", 2, "between squares"),
        (".#", 1, "between squares"),
        (". . . . . . . . #", 1, "off the board"),
        (".\n\n" * 8 + "#", 17, "off the board"),
        ("l l l\n\nl", 3, "light has 3 tokens"),
        ("3|2\n\n5|4", 1, "they must total 6"),
        (". 1|4\n\n2|6", 1, "cut a1 off"),
        ("D D D", 1, "a tetromino has four squares"),
        ("D D . D D", 1, "not whole tetrominoes"),
        ("D D D D L L L L", 1, "each a different piece"),
        ("D D D D D\n\n" * 4, 1, "the game ends once dark has 4"),
        ("play: tetromino e1 f1 e2 f2" + "\n\nD D D D d #" * 3, 1, "may be gone"),
        ("roads: none\n\n    3|2", 3, "the board is indented"),
    ],
)
def test_bad_block(text, line, message):
    fault = faults_of(text)[0]
    assert fault.line == line
    assert message in fault.message


def test_tetrominoes_need_no_joints_where_the_verdict_is_the_same():
    assert judge_block("play: token e2\nlegal: yes" + "\n\nD D D D" * 3).status == "verified"


def test_a_fault_on_an_indented_board_keeps_its_column():
    (fault,) = faults_of("  roads: none\n\n  . x")
    assert (fault.line, fault.column) == (3, 5)


def test_joints_settle_which_tetrominoes_are_laid():
    play = "play: tetromino e1 f1 g1 h1\nlegal: {}\n\n"
    two_squares = "D|D|D|D # # # d\n\nD|D D|D\n- - - -\nD|D D|D"
    assert "each a different piece" in faults_of(play.format("no") + two_squares)[0].message
    o_j_l = "D|D D|D # # # d\n-     -\nD D|D D\n- - - -\nD D|D D"
    assert judge_block(play.format("yes") + o_j_l).status == "verified"


@pytest.mark.parametrize(
    "retype",
    [
        str.upper,
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace("-", "–"),
        lambda text: text.replace("c2 c1 b2", "b2, c1; c2"),
        lambda text: "\n".join(f" {line}  " for line in text.split("\n")),
        lambda text: "\n".join(f"    {line}" for line in text.split("\n")),
        lambda text: text.replace("3|4 .", "3|4  ").replace(". . . 3", "      3"),
    ],
)
def test_text_as_people_type_it(retype):
    assert judge_block(retype(KNOCK_ON)).status == "verified"


def test_the_page_shows_before_and_after_at_one_size():
    before, after = judge_block(KNOCK_ON).parts[0].panels
    assert (before.caption, after.caption) == ("Before", "After")
    assert before.picture.width == after.picture.width
    assert before.picture.height == after.picture.height
    assert "road marker on f1." in before.picture.alt
    assert "road marker on c1, f1, b2 and c2. Just placed: the 23 on c3" in after.picture.alt


def test_mangled_blocks_are_judged_or_refused_at_a_line():
    rng, outcomes = Random(1), set()
    seeds = (
        KNOCK_ON,
        f"play: tetromino a6 b6 b7 c7\n\n{THREE_LAID}",
        "play: token b2\nlegal: no\n\nd",
    )
    for _ in range(600):
        letters = list(rng.choice(seeds))
        for _ in range(rng.randint(1, 2)):
            letters[rng.randrange(len(letters))] = rng.choice([*"0679|-#.dlDLabz:\n ٣ß", ""])
        text = "".join(letters)
        try:
            worked = judge_block(text)
        except TextError as error:
            assert all(1 <= fault.line <= text.count("\n") + 1 for fault in error.faults)
            outcomes.add("refused")
            continue
        outcomes.add(worked.status)
        for part in worked.parts:
            for panel in part.panels[-1:] if isinstance(part, Panels) else ():
                ElementTree.fromstring(panel.picture.svg())
    assert outcomes == {"refused", "wrong", "verified", "computed"}
