import pytest

from donimoes_docs import Refusal, read_steps
from donimoes_docs.diagnostics import TextError
from donimoes_docs.engine.examples import move_block
from donimoes_docs.engine.examples.figure import Remark
from tests.built_in import load_puzzle

BOARD = "1|5\n\n3|4 2|5"


@pytest.fixture
def judge_block(monkeypatch):
    """Judge a block. Each panel's picture is its diagram on one line, and the cells ringed."""

    def picture(diagram, highlight=()):
        return str(diagram).replace("\n", "/"), tuple(highlight)

    monkeypatch.setattr(move_block, "diagram_picture", picture)
    return lambda keys, board=BOARD, puzzle="unmatched": move_block.judge_block(
        load_puzzle(puzzle), f"{keys}\n\n{board}"
    )


def panels(worked):
    return [(caption, *picture) for picture, caption in worked.parts[0].panels]


@pytest.mark.parametrize(
    ("keys", "status", "faults"),
    [
        ("play: 15R", "computed", []),
        ("play: 15R\nlegal: yes", "verified", []),
        ("Legal : YES\nPLAY:15r.", "verified", []),
        ("play: 15R\nlegal: no", "wrong", [("wrong-claim", 2, 8)]),
        ("play: 15R, 15R\nlegal: no", "verified", []),
        ("play: 15R, 15R\nlegal: yes", "wrong", [("illegal-move", 1, 12)]),
        ("play: 15R, 15R", "wrong", [("illegal-move", 1, 12)]),
    ],
)
def test_a_claim_is_checked_and_an_illegal_play_must_be_declared(judge_block, keys, status, faults):
    worked = judge_block(keys)
    assert worked.status == status
    assert [(fault.code, fault.line, fault.column) for fault in worked.faults] == faults


@pytest.mark.parametrize(
    ("puzzle", "board", "move"),
    [
        ("unmatched", BOARD, "16R"),
        ("unmatched", "1|5\n\n1|5", "15R"),
        ("capturing", "4|5\n\n3|4 5|6", "45R, 45L"),
        ("adding", "1 2 1\n- - -\n3 4 2", "66H21"),
        ("adding", "1 2 1\n- - -\n3 4 2", "66L"),
        ("bee", "2|2 3 3 3\n    - - -\n1|1 1 3 0\n\n0|0 0|1 2\n        -\n3|2 0|2 1", "5R1"),
        ("drivers", "3|0 3|4\n\n1|2 0|2", "6R"),
        ("mirror", "P|2 3|4\n---\nP1", "NR"),
    ],
)
def test_a_move_that_names_no_one_piece_breaks_no_rule(judge_block, puzzle, board, move):
    (fault,) = judge_block(f"play: {move}\nlegal: no", board, puzzle).faults
    assert fault.code == "bad-example" and "no rule being broken" in fault.message


def test_a_tile_added_out_of_order_breaks_a_rule(judge_block):
    board = "1 2 1 6\n- - - -\n3 4 2 6"
    assert judge_block("play: 66H21\nlegal: no", board, "adding").status == "verified"


class Stubborn:
    """A plug-in that refuses every move, and points to no cells."""

    def start(self, diagram):
        return diagram

    def parse(self, text):
        return read_steps(text, r"\w+", lambda match: match[0], "a move is a word")

    def candidates(self, diagram):
        return ["S1", "S2"]

    def play(self, diagram, move):
        return Refusal("no")

    def draw(self, diagram):
        return diagram


@pytest.mark.parametrize(
    ("move", "status"),
    [("S2", "verified"), ("51U", "verified"), ("S9", "wrong"), ("T1", "wrong"), ("16R", "wrong")],
)
def test_a_plug_in_must_know_what_a_refused_move_names(move, status):
    text = f"play: {move}\nlegal: no\n\n{BOARD}"
    assert move_block.judge_block(Stubborn(), text).status == status


def test_a_slide_is_drawn_before_and_after_in_one_frame(judge_block):
    assert panels(judge_block("play: 15L")) == [
        ("Before", "  1|5//  3|4 2|5", ()),
        ("After 15L", "1<5//  3|4 2|5", ()),
    ]


def test_an_added_domino_is_marked(judge_block):
    worked = judge_block("play: 12H21", "1 2 1\n- - -\n3 4 2", "adding")
    assert panels(worked)[1] == ("After 12H21", "1+2//1 2/- -/3 4", ())


def test_a_piece_that_travels_leaves_an_arrow(judge_block):
    worked = judge_block("play: PR2", "1 2 3 4\n- - - -\n5 5 5 5", "fujisan")
    assert "arrows:(0,1)R2" in panels(worked)[1][1]


def test_a_refused_move_gives_the_reason_and_rings_the_cells(judge_block):
    worked = judge_block("play: 34R\nlegal: no")
    assert panels(worked) == [("Before", "1|5//3|4 2|5", ((2, 0),))]
    assert worked.parts[1] == Remark("Not allowed: 34R runs into the 25.")


def test_a_refusal_is_not_taken_for_the_legal_move_pictured_above_it(judge_block):
    remark = judge_block("play: 15R, 15R\nlegal: no").parts[1]
    assert remark.text.startswith("The next move is not allowed: 15R ")


def test_the_legal_moves_before_a_refusal_are_shown(judge_block):
    assert panels(judge_block("play: 15R, 15R\nlegal: no")) == [
        ("Before", "1|5//3|4 2|5", ()),
        ("After 15R", "  1>5//3|4 2|5", ()),
        ("If 15R were played", "    1|5//3|4 2|5", ((3, 1), (3, 0))),
    ]


@pytest.mark.parametrize(
    ("puzzle", "board", "move", "captions"),
    [
        ("adding", "1|2 3|4\n===\n0\n-\n0", "12L", ["Before", "If 12L were played"]),
        ("mirror", "P|2 3|4\n---\nP1", "PdL", ["Before"]),
    ],
)
def test_a_split_is_drawn_only_as_a_whole_position(judge_block, puzzle, board, move, captions):
    worked = judge_block(f"play: {move}\nlegal: no", board, puzzle)
    assert [panel[0] for panel in panels(worked)] == captions
    assert "split" in worked.parts[1].text


def test_a_repeat_that_stops_part_way_says_so(judge_block):
    worked = judge_block("play: PR3\nlegal: no", "1|2 3|4\n\n5|6 0|0", "mirror")
    assert panels(worked)[1][0] == "After PR3, as far as it goes"


def test_a_cleared_table_can_be_drawn():
    worked = move_block.judge_block(load_puzzle("capturing"), "play: 45R\n\n4|5\n\n3|4 5|6")
    before, after = (panel.picture for panel in worked.parts[0].panels)
    assert (before.width, before.height) == (after.width, after.height)
    assert after.svg().startswith("<svg")


@pytest.mark.parametrize(
    ("keys", "board", "code", "line", "words"),
    [
        ("play: 15X\nlegal: no", BOARD, "unreadable-move", 1, "cannot read `15X`"),
        ("play: ,", BOARD, "bad-example", 1, "needs a move"),
        ("legal: yes", BOARD, "bad-example", 1, "needs `play`"),
        ("play: 15R\nlegl: yes", BOARD, "bad-example", 2, "unknown key"),
        ("play: 15R\nlegal: maybe", BOARD, "bad-example", 2, "not yes or no"),
        ("play: 15R\nplay: 15L", BOARD, "bad-example", 2, "twice"),
        ("play: 15R", "", "bad-example", 1, "needs a diagram"),
        ("play: 15R", "1|5\n\n3|4 2|", "dangling-joint", 5, ""),
        ("play: 15R", "1|5   3|4", "bad-example", 3, "not all in one group"),
    ],
)
def test_a_block_that_cannot_be_read(judge_block, keys, board, code, line, words):
    with pytest.raises(TextError) as raised:
        judge_block(keys, board)
    (fault,) = raised.value.faults
    assert (fault.code, fault.line) == (code, line)
    assert words in fault.message


def test_a_claim_below_the_diagram_is_not_passed_over(judge_block):
    with pytest.raises(TextError):
        judge_block("play: 15R", f"{BOARD}\n\nlegal: no")
