import pytest

from donimoes_docs.diagnostics import TextError
from donimoes_docs.engine.examples.figure import Tally
from donimoes_docs.games.khufu.example import judge_block

SOLD = "auction: big 0, small 4, pass, pass, pass"


def judged(lines):
    return judge_block(lines.replace(" | ", "\n"))


@pytest.mark.parametrize(
    "lines",
    [
        "trump: 10 | trick: 52 54 66 | winner: 2",
        "trump: 10 | trick: 55 54 11 | winner: 3",
        "trump: 63 | trick: 55 62 60 | winner: 2",
        "suits: small | trump: 61 | trick: 32 62 55 | winner: 2",
        "suits: small | trump: 61 | trick: 32 62 11 | winner: 3",
        "Suits : SMALL | TRUMP: 1–6 | trick: 2-3,\xa026;  ５５ | winner: 2",
        "trump: 10 | hands: 52 00 / 54 11 / 66 43 | trick: 52 54 66 | legal: yes | winner: 2",
        "trump: 10 | hands: 52 00 / 54 11 / 66 43 | trick: 52 11 | legal: no",
        "trump: 10 | hands: 52 00 / 65 11 / 66 43 | trick: 52 11 66 | legal: yes",
        "suits: small | trump: 10 | hands: 55 00 / 65 11 / 66 43 | trick: 55 11 66 | legal: no",
        "trump: 10 | hands: 52 65 / 54 / 66 | trick: 52 54 65 | legal: no",
        "suits: small | bid-tiles: 50 43 | bid: 3",
        "trump: 10 | hands: 52 / 54 11 / 66 | trick: 52 11 66 | legal: no",
        "bid-tiles: 66 55 | bid: 11",
        f"{SOLD} | legal: yes | suits: small",
        f"{SOLD} | trump: 61 | trick: 32 62 55 | winner: 2",
        "auction: big 0, pass, pass, small 1, pass, big 100, pass, pass, pass | suits: big",
        "auction: pass, big 0, pass, pass, pass | legal: no",
        "auction: big 2, small 2, pass, pass, pass | legal: no",
        "auction: big 101, pass, pass, pass | legal: no",
        "auction: big 2, pass, pass | legal: no",
        "auction: big 2, pass, pass, pass, pass | legal: no",
        "bids: 1 2 4 | tricks: 1 2 4 | scores: 11 12 14",
        "bids: 1 2 3 | tricks: 1 2 4 | scores: 21 22 4",
        "bids: 1 9 3 | tricks: 1 2 4 | scores: 31 2 4",
        "bids: 0 0 0 | tricks: 1 2 4 | premium: none | scores: 1 2 4",
        "bids: 1 2 3 | tricks: 1 2 4 | premium: 2 declare | scores: 21 52 4",
        "bids: 1 2 3 | tricks: 1 2 4 | premium: 2 reveal | scores: 21 82 4",
        "bids: 1 2 3 | tricks: 1 2 4 | premium: 3 declare | scores: 51 52 4",
        "bids: 1 2 3 | tricks: 1 2 4 | premium: 3 reveal | scores: 81 82 4",
        f"{SOLD} | bids: 1 2 3 | tricks: 1 2 4 | scores: 25 26 4",
        "bids: none | tricks: 1 2 4 | scores: 1 2 4",
    ],
)
def test_true_claims_are_verified(lines):
    worked = judged(lines)
    assert (worked.status, worked.faults) == ("verified", ())


@pytest.mark.parametrize(
    ("lines", "line", "words"),
    [
        (
            "trump: 10 | trick: 55 54 11 | winner: 1",
            3,
            "is 3, not 1: with big suits the 10 makes 1s",
        ),
        ("bid: 9 | bid-tiles: 50 43", 1, "is 3, not 9: a bid adds the smaller numbers, 0 + 3"),
        (f"{SOLD} | suits: big", 2, "is small, not big: the last bid is seat 3's small 4"),
        (f"{SOLD} | legal: no", 2, "`legal` is yes"),
        ("bids: 1 2 3 | tricks: 1 2 4 | scores: 21 32 4", 3, "seat 2 has 2 tricks + 20 for the"),
        ("bids: 1 2 3 | tricks: 1 2 4 | scores: 21 22", 3, "is 21 22 4"),
        ("bids: 1 2 3 | tricks: 1 2 4 | scores: 21 22 4 0", 3, "is 21 22 4"),
        ("trump: 10 | hands: 52 00 / 54 11 / 66 43 | trick: 52 11 66", 3, "follow with the 54"),
        ("auction: big 2, pass, pass", 1, "not over, as seat 2 has yet to call"),
        ("auction: pass | legal: no | suits: big", 3, "the auction is not legal"),
        ("auction: pass | legal: no | bids: 1 1 1 | tricks: 7 0 0 | scores: 7 0 0", 5, "not legal"),
        (
            "trump: 10 | hands: 52 / 54 / 66 53 | trick: 53 54 66 | legal: no | winner: 2",
            5,
            "not legal",
        ),
        ("trump: 10 | trick: 55 54 | winner: 1", 3, "only 2 tiles"),
        ("bid-tiles: 50 43 | legal: yes", 2, "no `trick` or `auction`"),
    ],
)
def test_a_wrong_claim_says_what_is_true_and_why(lines, line, words):
    worked = judged(lines)
    (fault,) = worked.faults
    assert (worked.status, fault.line) == ("wrong", line)
    assert words in fault.message


@pytest.mark.parametrize(
    ("lines", "line", "words"),
    [
        ("trump: 10 | trik: 55 54 11", 2, "unknown key"),
        ("trump: 10 | trick: 55 45 54", 2, "used twice"),
        ("trump: 10 | trick: 55 01 54", 2, "used twice"),
        ("trump: 10 | trick: 55 11 54 | bid-tiles: 11 00", 3, "used twice"),
        ("trump: 10 | trick: 55 11 54 | hands: 55 10 / 11 20 / 54 30", 3, "used twice"),
        ("trump: 70", 1, "not in the double-6 set"),
        ("trick: 55 54 11", 1, "needs `trump`"),
        ("trump: 10 | winner: 1", 2, "needs `trick`"),
        ("trump: 10 | bid: 1", 2, "needs `bid-tiles`"),
        ("tricks: 1 2 4 | scores: 1 2 4", 2, "needs `bids`"),
        ("trump: 10 | trick: 55 54 11 00", 2, "not 4"),
        ("trump: 10 | trick: 55 54 | hands: 55 / 54", 3, "three hands"),
        ("trump: 10 | trick: 55 | hands: 55 / none / 11", 3, "seat 2 has 0"),
        ("trump: 10 | trick: 55 | hands: 55 / 54 / 60 61 62 63 64 65 66 00", 3, "seat 3 has 8"),
        ("bid-tiles: 50", 1, "two tiles"),
        ("auction: big 0 pass | legal: no", 1, "not a call"),
        ("bids: 1 2 3 | tricks: 1 2 3", 2, "add up to 6"),
        ("bids: 1 2 | tricks: 1 2 4", 1, "three seats"),
        ("bids: 12 0 0 | tricks: 1 2 4", 1, "0 to 11"),
        ("bids: 11 11 0 | tricks: 1 2 4", 1, "too few high tiles"),
        ("bids: 1 2 3 | tricks: 1 2 4 | premium: 4 reveal", 3, "1 to 3"),
        ("bids: none | tricks: 1 2 4 | premium: 1 reveal", 1, "no premium"),
        ("suits: big", 1, "nothing to show"),
    ],
)
def test_an_impossible_block_is_an_error_at_its_line(lines, line, words):
    with pytest.raises(TextError) as raised:
        judged(lines)
    (fault,) = raised.value.faults
    assert fault.line == line and words in fault.message


def test_results_are_shown_without_claims():
    worked = judged(
        f"{SOLD} | trump: 61 | trick: 32 62 11 | bid-tiles: 50 43 | bids: 1 2 3 | tricks: 1 2 4"
    )
    calls, _, trick, winner, _, bid, scores, _ = worked.parts
    assert worked.status == "computed"
    assert calls == Tally(
        ("Seat 2", "Seat 3", "Seat 1"), (("big 0", "small 4", "pass"), ("pass", "pass", ""))
    )
    assert "Seat 3: 11 (trumps, wins)" in trick.panels[0].picture.alt
    assert winner.text.startswith("Seat 3 takes the trick")
    assert "3 tricks" in bid.text
    assert scores.head == ("Item", "Seat 1", "Seat 2", "Seat 3")
    assert [" ".join(row) for row in scores.rows] == [
        "Tricks bid 1 2 3",
        "Tricks taken 1 2 4",
        "Exact bid 20 20 0",
        "Auction 4 4 0",
        "Score 25 26 4",
    ]


def test_hands_that_are_cut_down_are_not_shown_as_whole():
    hands = judged("trump: 10 | hands: 52 / 54 11 / 66 | trick: 52").parts[0]
    assert hands.panels[0].caption.startswith("Some of the tiles")
