import pytest

from donimoes_docs.diagnostics import TextError
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.tools.odds.pools import read_pool


def pool(text):
    return read_pool(Phrase(text, 1))


@pytest.mark.parametrize(
    ("text", "size"),
    [("double-6", 28), ("Double Nine", 55), ("double–12", 91), ("double18", 190), ("2D6", 36)],
)
def test_sizes(text, size):
    assert len(set(pool(text).draws)) == size


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("d12", "01 02 03 04 05 06 16 26 36 46 56 66"),
        ("D8 + 0", "00 01 02 03 04 05 06 16 26"),
        ("petition", "00 01 02 03 04 05 11"),
        ("65, 12-3 00", "56 3-12 00"),
    ],
)
def test_tiles(text, names):
    assert " ".join(map(str, pool(text).draws)) == names


@pytest.mark.parametrize("sides", [*range(6, 13), 28])
def test_each_die_has_one_tile_for_each_face(sides):
    die = pool(f"d{sides}")
    assert [draw.total for draw in die.draws] == list(range(1, sides + 1))
    assert die.die == (1, sides)


def test_d28_counts_through_the_set():
    totals = {str(draw): draw.total for draw in pool("d28").draws}
    assert [totals[name] for name in ("00", "06", "11", "56", "66")] == [1, 7, 8, 27, 28]


@pytest.mark.parametrize(
    ("text", "die"),
    [("02 11 03 12", (2, 3)), ("01 03", None), ("01 02 11", None), ("2d6", None)],
)
def test_a_die_is_even_and_has_no_gaps(text, die):
    assert pool(text).die == die


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("d5", "not a pool"),
        ("d20", "not a pool"),
        ("doubles", "not a pool"),
        ("double-19", "not from 0 to 18"),
        ("none", "at least one tile"),
        ("12 21", "used twice"),
        ("12 345", "not a tile"),
    ],
)
def test_a_bad_pool_is_refused(text, words):
    with pytest.raises(TextError) as caught:
        pool(text)
    assert words in caught.value.faults[0].message
