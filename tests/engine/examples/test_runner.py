"""What every game's examples and records share, since one runner makes their moves."""

import pytest

from donimoes_docs.check.verdicts.examples import work_out
from donimoes_docs.engine.examples.block import Block
from donimoes_docs.engine.examples.runner import Run
from donimoes_docs.engine.records.replay import judge_record
from donimoes_docs.gamekit import Game, Move, Refusal, Table, full_set
from donimoes_docs.plugins.registry import Catalogue

CATALOGUE = Catalogue.of()
DRAW = "game: draw\nhands: 55 64 21 / 50 43 11\n\n1: 55\n"
KHUFU = "trump: 10\nhands: 52 65 / 54 / 66\ntrick: 52 54"
ROAD = "game: tetromino-road\nhands: 62 / 33\n\n1: "
DOMIN = "game: domin\nsize: 2\nhands: fire / ice\n\n1: "


@pytest.mark.parametrize(
    ("kind", "form", "typo", "broken_rule"),
    [
        ("record", DRAW + "2: {}", "52", "64"),
        ("record", DRAW + "2: 43 on {}", "66", "55"),
        ("record", DRAW + "2: 50 on {}\n", "64", None),
        ("record", DRAW + "1: {}", "52", "21"),
        ("record", ROAD + "{} d4 d5", "61", "62"),
        ("record", ROAD + "token {}", "a9", "d4"),
        ("record", DOMIN + "{} a1", "rock", "ice"),
        ("record", DOMIN + "fire {}", "c3", None),
        ("draw", "play: 61, 24 on {}", "11", "61"),
        ("khufu", KHUFU + " {}", "64", "65"),
        ("tetromino-road", "play: 34 {}", "i1 j1", "h1 i1"),
        ("domin", "play: fire {}\n\nwind1 .", "a2", "a1"),
    ],
)
def test_a_typo_breaks_no_rule(kind, form, typo, broken_rule):
    def judged(words, claim="legal: no\n"):
        return work_out(CATALOGUE, kind, None, claim + form.format(words))

    (fault,) = judged(typo).faults
    assert fault.code == "bad-example" and "no rule being broken" in fault.message
    (fault,) = judged(typo, "").faults
    assert fault.code == "illegal-move" and "legal: no" not in "".join(fault.hints)
    if broken_rule:
        assert judged(broken_rule).status == "verified"


def game_listing(*moves, refusal=None):
    class Listing(Game):
        NOTATION = ("put SQUARE", "put SQUARE up", "bid NUMBER", "TILE", "HALVES SQUARE SQUARE")

        def deal(self, dealer):
            return Table(*dealer.deal(full_set(6), 1), 1, (0, 0))

        def moves(self, table):
            return [self.parse(move) if isinstance(move, str) else move for move in moves]

        def play(self, table, move):
            return refusal or table.ended()

    return Listing


def status_of(game, typed, claim):
    return judge_record("g", game, f"hands: 62 / 33\nlegal: {claim}\n\n1: {typed}").status


@pytest.mark.parametrize(
    ("listed", "typed", "is_legal"),
    [
        (Move("put", "a1"), "put a1", True),
        (Move("put", "A1", "up"), "put a1", True),
        (Move("put a1"), "put a1", True),
        (Move("put", "a1"), "put b1", False),
        (Move("bid", "30"), "bid 30", True),
        (Move("bid", "7"), "bid 7", True),
        (Move("26"), "62", True),
        ("62 a1 b1", "26 b1 a1", True),
        ("62 a2 a1", "26 a1 a2", True),
        ("33 a1 b1", "33 b1 a1", True),
        ("62 a1 b1", "26 a1 b1", False),
        ("62 a1 b1", "62 b1 a1", False),
        ("62 a1 c1", "26 c1 a1", False),
    ],
)
def test_a_listed_move_is_legal_however_it_is_spelt(listed, typed, is_legal):
    statuses = [status_of(game_listing(listed), typed, claim) for claim in ("yes", "no")]
    assert statuses == (["verified", "wrong"] if is_legal else ["wrong", "verified"])


def test_a_game_that_refuses_a_move_that_it_lists_is_at_fault():
    with pytest.raises(TypeError, match="lists `put a1`, but `play` refuses it"):
        status_of(game_listing("put a1", refusal=Refusal("no")), "put a1", "no")


def test_only_a_stated_claim_is_worked_out():
    block = Block("best: 62", [], ["best", "margin"])
    claims = {"best": lambda run: "the hand is over", "margin": lambda run: pytest.fail("asked")}
    Run(Game(), Table((), (), None, ())).judge(block, claims)
    (fault,) = block.finish().faults
    assert fault.message == "`best` cannot be worked out: the hand is over"
