import pytest

from donimoes_docs.diagnostics import TextError
from donimoes_docs.games.draw.example import judge_block


def judge(keys):
    return judge_block("\n".join(keys.split("  ")))


TRUE = """
play: 64  count: 10  points: 0
scoring: fives  play: 64, 44, 41, 66, 63  points: 10 0 0 0 0  count: 4
scoring: fives  play: 32, 33, 21, 14  points: 5 0 0 10
scoring: fives  play: 00, 50  points: 0 5
SCORING: Fives  play: 2–3 ; 33 ON 32,  points: 5, 0
play: 33, 31, 32, 34 on 33  legal: no
line: fortress  play: 33, 31, 32, 34 on 33, 15, 35 on 33  legal: yes  count: 16
line: fortress  play: 33, 31, 32, 34, 35, 36 on 33  legal: no
line: fortress  play: 33, 31, 11, 12, 14  count: 12
line: star  play: 33, 31, 32, 34, 15  legal: no
line: star  play: 33, 31, 32, 34, 35, 16  count: 17
line: star  play: 61, 13, 33, 30, 32, 34, 65  count: 11
line: star  play: 61, 13, 33, 30, 32, 65  legal: no
line: star  play: 33, 31, 32, 34, 35, 11, 16, 10 on 11  legal: no
play: 61, 24  legal: no
play: 61, 12, 14 on 61  legal: no
set: 12  play: 12-12, 12-3  count: 27
hands: 61 / none / 00  winner: 2  difference: 7  score: 7
hands: 00 / none  winner: 2  difference: 0
hands: 61 20 / 44 / 55  winner: 2  difference: 11
hands: 44 / 61 10  winner: 2  difference: 0
hands: 40 65 / 31 64 10 / 22 63 20  winner: 2
hands: 40 / 31 / 22  winner: 3
scoring: fives  pips: 20 3  winner: 2  difference: 17  rounded: 15  score: 3
scoring: fives  pips: 21 3  rounded: 20  score: 4
hands: 61 / 44  pips: 7 8  winner: 1
play: 61, 13  hands: 22 / 54  winner: 1
hands: 65 10 / 00 21  opener: 2  opening: 00
hands: 11 / 33 / 22  opener: 2
hands: 54 53 / 21 60  opener: 2  opening: 06
hands: 62 / 63  opening: 63
pips: 2 3 3 4  difference: 8
set: 18  pips: 700 800 900 1020  winner: 1
set: 18  size: 190
set: Double-9  size: 55
"""

WRONG = """
play: 64, 44  count: 10 => `count` is 14, not 10: the ends are 6 + 4 + 4 = 14
scoring: fives  play: 64, 44  points: 10 10 => is 10 0, not 10 10: after `44 on 64` the ends are
scoring: fives  play: 64, 44  points: 10 => the block has 2 plays
play: 64  points: 10 => only with `scoring: fives`
play: 64, 44  legal: no => `legal` is yes
line: star  play: 33, 31, 15 => the 33 needs 3 more tiles
legal: no  play: 61, 24  count: 7 => `42` is not legal
hands: 40 / 22  winner: 1 => is 2, not 1: seats 1 and 2 tie on 4, and the 22 is their lightest
pips: 9 2 5  difference: 14 => is 12, not 14: the opponents' pips less the winner's are 9 + 5 − 2
pips: 9 2 5  rounded: 15 => is 10, not 15
scoring: fives  pips: 9 2 5  score: 10 => is 2, not 10
hands: 65 / 11  opener: 1 => is 2, not 1: the 11 is the highest double
hands: 54 / 60  opening: 54 => is 60, not 54: no double is held
set: 12  size: 78 => is 91, not 78
"""

IMPOSSIBLE = """
set: 6  plays: 61 => unknown key `plays`
legal: no  play: 61, 16 => used twice
play: 61  hands: 16 / 22 => used twice
set: 9  play: 10-3 => not in the double-9 set
line: star  set: 7 => `7` is not 6, 9, 12, 15 or 18
legal: no  play: 61, 12, 62 => say `62 on 61` or `62 on 21`
legal: no  play: 61 12 => is not a play
set: 6  count: 4 => needs `play`
set: 6  score: 4 => needs `hands` or `pips`
pips: 1 2  opener: 1 => needs `hands`
set: 6  hands: 61 22 => not 1
set: 6  hands: 61 / / 22 => a hand is missing
set: 6  hands: none / 22 / none => only one seat can be out
opener: 1  hands: 22 / none => seat 2 has 0
opener: 1  hands: 22 / 11 / 60 61 62 63 64 65 => dealt 5 tiles each
play: 61  hands: 22 / 63 => seat 2 can play `63 on 61`
hands: 61 / 44  pips: 7 9 => hold 7 and 8 pips
set: 6  pips: 3 3 9 => tiles settle a tie
set: 6  pips: 90 80 => separate hands of 80 and 90 pips
set: 6  pips: 0 1 1 => separate hands of 0, 1 and 1 pips
set: 6  pips: 1 3 3 3 => separate hands of 1, 3, 3 and 3 pips
play: 10  pips: 1 9 => a hand of 1 pip
play: 55  hands: 60 / 54  opener: 1 => needs the hands as dealt
set: 6  pips: 1 2 3 4 5 => not 5
line: star => nothing to show
"""


def cases(table):
    return [row.split(" => ") for row in table.strip().split("\n")]


@pytest.mark.parametrize(("keys",), cases(TRUE))
def test_true_claims(keys):
    assert judge(keys).status == "verified"


@pytest.mark.parametrize(("keys", "words"), cases(WRONG))
def test_the_last_key_is_wrong(keys, words):
    faults = judge(keys).faults
    assert [(f.line, words in f.message) for f in faults] == [(keys.count("  ") + 1, True)], faults


@pytest.mark.parametrize(("keys", "words"), cases(IMPOSSIBLE))
def test_the_last_key_is_impossible(keys, words):
    with pytest.raises(TextError, match=f"^{keys.count('  ') + 1}:") as raised:
        judge(keys)
    assert words in str(raised.value)


def test_results_are_shown_without_claims():
    worked = judge("scoring: fives  play: 64, 44  hands: none / 55 21")
    _, count, points, hands, total = worked.parts
    assert worked.status == "computed"
    assert count.text == "The ringed ends count 6 + 4 + 4 = 14."
    assert points.rows == (("64", "6 + 4 = 10", "10"), ("44 on 64", "6 + 4 + 4 = 14", "0"))
    assert "Seat 2: 55 and 21 (13 pips)" in hands.panels[0].picture.alt
    assert "Seat 1 scores 3" in total.text


def test_ends_are_counted_only_where_they_score_or_are_claimed():
    assert [len(judge(f"play: 64, 44{claim}").parts) for claim in ("", "  count: 14")] == [1, 2]


def test_whole_hands_with_no_claim_are_a_deal():
    worked = judge("hands: 60 61 62 63 64 65 50 / 51 52 53 54 40 41 11")
    assert worked.parts[-1].text.startswith("Seat 2 opens")
