from gettext import NullTranslations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from donimoes_docs.diagnostics import TextError
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.tiles import TileName
from donimoes_docs.tools.odds.events import hits_of, worded_event
from donimoes_docs.tools.odds.pools import read_pool


def hits(event, pool="double-6"):
    return hits_of(Phrase(event, 1), read_pool(Phrase(pool, 1)))


@pytest.mark.parametrize(
    ("event", "names"),
    [
        ("total 6", "06 15 24 33"),
        ("total 10-12", "46 55 56 66"),
        ("TOTAL 10 – 12", "46 55 56 66"),
        ("has 5", "05 15 25 35 45 55 56"),
        ("tile 65 or tile 1-0", "01 56"),
        ("tile 6|5", "56"),
        ("double and total 0-4", "00 11 22"),
        ("tile 01 or double and has 6", "01 66"),
        ("(tile 01 or double) and has 6", "66"),
        ("not double and total 2", "02"),
        ("not not tile 23", "23"),
        ("total 13", ""),
    ],
)
def test_hits(event, names):
    assert " ".join(map(str, hits(event))) == names


def test_a_tile_with_both_numbers_counts_once():
    assert len(hits("has 5 or has 6")) == 13


def test_two_dice_make_a_tile_in_two_ways():
    assert [len(hits(event, "2d6")) for event in ("tile 56", "tile 55", "total 6")] == [2, 1, 5]


NUMBERS = st.integers(0, 6)
# An event beside the same test in Python, whose `not`, `and` and `or` bind as ours do.
EVENTS = st.recursive(
    st.just(("double", "a == b"))
    | NUMBERS.map(lambda n: (f"has {n}", f"{n} in (a, b)"))
    | st.integers(0, 20).map(lambda n: (f"total {n}", f"a + b == {n}"))
    | st.builds(lambda n, m: (f"total {n}-{n + m}", f"{n} <= a + b <= {n + m}"), NUMBERS, NUMBERS)
    | st.builds(lambda n, m: (f"tile {n}{m}", f"{{a, b}} == {{{n}, {m}}}"), NUMBERS, NUMBERS),
    lambda events: st.builds(
        lambda form, one, other: tuple(map(form.format, one, other)),
        st.sampled_from(["not {}", "({})", "{} and {}", "{} or {}", "not ({} or {})"]),
        events,
        events,
    ),
    max_leaves=12,
)
PAIRS = {
    "double-6": [(a, b) for a in range(7) for b in range(7) if a <= b],
    "double-12": [(a, b) for a in range(13) for b in range(13) if a <= b],
    "2d6": [(a, b) for a in range(1, 7) for b in range(1, 7)],
}


@given(EVENTS)
def test_against_brute_force(event):
    ours, python = event
    is_hit = eval(f"lambda a, b: {python}")
    for pool, pairs in PAIRS.items():
        expected = [pair for pair in pairs if is_hit(*pair)]
        assert [draw[:2] for draw in hits(ours, pool)] == expected
        assert len(hits(f"not ({ours})", pool)) == len(pairs) - len(expected)


@pytest.mark.parametrize(
    ("event", "column", "words"),
    [
        (" ", 1, "empty"),
        ("has", 1, "needs a number"),
        ("has 5 or", 7, "needs an event"),
        ("has 5 or 6", 10, "does not start an event"),
        ("has 5 has 6", 7, "expected `and` or `or`"),
        ("doubel", 1, "does not start an event"),
        ("(double", 1, "not closed"),
        ("double)", 7, "closes nothing"),
        ("total 8-4", 7, "backwards"),
        ("total six", 7, "not a number"),
        ("tile 77", 6, "not in the double-6 set"),
        ("has 19", 5, "not from 0 to 18"),
        pytest.param("(" * 60, 51, "limit of 50 levels", id="deep"),
        pytest.param("double or " * 300, 1, "limit is 2,000", id="long"),
    ],
)
def test_a_bad_event_is_refused_at_its_word(event, column, words):
    with pytest.raises(TextError) as caught:
        hits(event)
    (fault,) = caught.value.faults
    assert fault.column == column
    assert words in fault.message


def test_only_a_tile_of_an_event_is_drawn():
    worded = worded_event("(TILE 5 - 6) or total 10 or tile 00")
    assert worded == "(tile 56) or total 10 or tile 00"
    assert [p for p in worded.parts(NullTranslations()) if isinstance(p, TileName)] == ["56", "00"]
