from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest

from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.tools.odds.chance import disagreement, percentage


@pytest.mark.parametrize("places", range(4))
def test_percentages_round_as_decimal_does(places):
    for size in 7, 8, 16, 28, 36, 160, 190:
        for hits in range(size + 1):
            exact = Decimal(100 * hits) / size
            rounded = exact.quantize(Decimal(10) ** -places, ROUND_HALF_UP)
            assert percentage(Fraction(hits, size), places) == f"{rounded}%"


@pytest.mark.parametrize(
    "text",
    ["1/8", "2 / 16", "1 in 8", "13%", "12.5 %", "12,50%", "~14.5%", "≈ 10.5%"],
)
def test_right_figures(text):
    assert disagreement(Phrase(text, 1), Fraction(1, 8)) is None


@pytest.mark.parametrize(
    ("text", "truth"),
    [
        ("1/7", "1/8 (12.50%)"),
        ("13", "1/8 (12.50%)"),
        ("12%", "13% (1/8)"),
        ("13.0%", "12.5% (1/8)"),
        ("~14.51%", "12.50% (1/8)"),
        ("~10%", "12.50% (1/8)"),
    ],
)
def test_a_wrong_figure_is_corrected_in_its_own_form(text, truth):
    assert disagreement(Phrase(text, 1), Fraction(1, 8)) == truth


@pytest.mark.parametrize(
    ("text", "chance", "is_right"),
    [
        ("~2%", 0, False),
        ("~0.1%", 0, False),
        ("~0%", 0, True),
        ("~99%", 1, False),
        ("~100%", 1, True),
        ("~101%", Fraction(189, 190), False),
    ],
)
def test_nothing_is_near_never_or_always(text, chance, is_right):
    assert (disagreement(Phrase(text, 1), Fraction(chance)) is None) == is_right
