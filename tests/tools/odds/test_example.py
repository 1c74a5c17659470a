import random
from xml.etree import ElementTree

import pytest

from donimoes_docs.diagram.drawing.picture import STYLES
from donimoes_docs.tools.odds.example import judge_block
from tests.example_blocks import block_faults, mangle

BLOCK = "pool: d8+0\nevent: not (has 6 or total 0-1)\nchance: 4/9\nsize: 9\ndie: 0-8\n"
JUNK = [*"0679 ,.;:/%~()-–+\n\u00a0²５İ", "", "or", "none", "double", "totals: ", "9" * 5000]


@pytest.mark.parametrize(
    "text",
    [
        BLOCK,
        "totals: 1 1 2 2 3 3 4 3 3 2 2 1 1\ndie: No\nsize: 28",
        "event: tile 35\nchance: 3.6%",
        "event: total 2\nchance: 7.1%",
        "event: total 4\nchance: 10.7%",
        "event: total 6\nchance: 14.3%",
        "event: has 5\nchance: 25%",
        "event: total 13\nchance: 0",
        "pool: 2d6\nevent: total 6\nchance: 13.89%",
        "pool: petition\nevent: not double\nchance: ~70%",
        "pool: petition\nevent: double\nchance: ~30%",
        "pool: petition\nevent: tile 00\nchance: ~15%",
        "pool: 01 03\ntotals: 1 0 1",
        "pool: d10\ndie: 1 – 10",
    ],
)
def test_true_claims(text):
    assert judge_block(text).status == "verified"


def test_no_claims_are_computed():
    assert judge_block("event: double").status == judge_block("pool: d6").status == "computed"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("event: has 1 or has 2\nchance: 50%", "is 46% (13/28), not 50%: the event hits 13 of 28"),
        ("pool: double-9\nsize: 45", "is 55, not 45"),
        ("pool: 01 03\ntotals: 1 1", "is 1 0 1, not 1 1"),
        ("pool: d8+0\ndie: 1-8", "is 0-8, not 1-8"),
        ("pool: d6\ndie: no", "is 1-6, not no: each total from 1 to 6 is equally likely"),
        ("pool: 2d6\ndie: 2-12", "a total of 7 has 6 throws, but a total of 2 has 1"),
        ("pool: 01 03\ndie: 1-3", "a total of 2 has none"),
    ],
)
def test_a_wrong_claim_gets_the_truth_and_why(text, words):
    worked = judge_block(text)
    (fault,) = worked.faults
    assert (worked.status, fault.code, fault.line) == ("wrong", "wrong-claim", 2)
    assert words in fault.message


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("event: double\nodds: 1/4", (2, 1), "unknown key `odds`"),
        ("size: 3\npool: 12 34 21", (2, 13), "used twice"),
        ("pool: d6\nchance: 1/6", (2, 9), "`chance` needs `event`"),
        ("pool: d6\nevent: has 1 or tile 78", (2, 22), "not in the double-6 set"),
        ("event: double\nchance: often", (2, 9), "not a chance"),
        ("event: double\nchance: 0/0", (2, 9), "divides by zero"),
        ("die: yes", (1, 6), "a range like"),
    ],
)
def test_bad_input_is_an_error_at_its_place(text, place, words):
    (fault,) = block_faults(judge_block, text)
    assert (fault.line, fault.column) == place
    assert words in fault.message


def test_the_page_shows_the_truth_whatever_was_claimed():
    pictures, answer, fairness = judge_block("event: Total  11-12\nchance: 1/2").parts
    assert answer.text == "The chance of “total 11-12” is 1/14, or 7.14%."
    pool, chart = (panel.picture for panel in pictures.panels)
    assert pool.alt.endswith("Marked as hits: 56 and 66.")
    assert "from 0 to 12 have 1, 1, 2, 2, 3, 3, 4," in chart.alt
    assert "not a fair die" in fairness.text


def test_a_petition_lists_its_challenges():
    assert [(row[0], row[2]) for row in judge_block("pool: petition").parts[-1].rows] == [
        ("Teeth", "5/7, or 71.43%"),
        ("Jaws", "2/7, or 28.57%"),
        ("Eyes", "1/7, or 14.29%"),
    ]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("pool", ["double-6", "double-0", "d28", "2d6", "00 18-18"])
def test_both_pictures_change_with_the_hits(pool, style):
    def drawn(event):
        panels = judge_block(f"pool: {pool}\nevent: {event}").parts[0].panels
        roots = (ElementTree.fromstring(panel.picture.svg(style)) for panel in panels)
        return [[ElementTree.tostring(shape) for shape in root[1:]] for root in roots]

    for one, other in zip(drawn("double"), drawn("not double"), strict=True):
        assert one != other


def test_slips_give_faults_inside_the_block():
    chance = random.Random(1)
    for _ in range(1000):
        text = mangle(BLOCK, JUNK, chance)
        for fault in block_faults(judge_block, text):
            assert 1 <= fault.column <= len(text.split("\n")[fault.line - 1]) + 1
