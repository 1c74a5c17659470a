from collections import Counter
from random import Random

import pytest

from donimoes_docs.engine.bots.comparison import Comparison, Statistic, paired_difference
from donimoes_docs.engine.bots.playtest import GameResult
from donimoes_docs.gamekit import Counts

FIGURE = Statistic("tallies", "x")


def difference(pairs):
    return paired_difference(FIGURE, Counter(pairs))


def test_a_count_has_the_paired_t_interval():
    """Student's sleep data, in thousandths of an hour: 0.700 to 2.460 hours."""
    first = 700, -1600, -200, -1200, -100, 3400, 3700, 800, 0, 2000
    second = 1900, 800, 1100, 100, -100, 4400, 5500, 1600, 4600, 3400
    found = difference(((a, 1), (b, 1)) for a, b in zip(first, second, strict=True))
    assert found.interval == pytest.approx((700, 2460), abs=2) and found.is_real


def test_a_few_games_prove_nothing():
    assert difference({((0, 1), (1, 1)): 9}).interval is None
    assert not difference({((0, 1), (1, 1)): 4, ((0, 1), (0, 1)): 196}).is_real


def test_the_interval_of_a_rate_holds_though_a_games_chances_go_together():
    rng = Random(1)

    def game(rate):
        chances = rng.randint(1, 9)
        return chances * (rng.random() < rate), chances

    found = [difference((game(0.3), game(0.5)) for _ in range(60)) for _ in range(400)]
    assert 368 <= sum(each.interval[0] <= 0.2 <= each.interval[1] for each in found) <= 392


def test_a_tally_that_is_not_mentioned_is_0_and_a_seat_that_is_not_there_has_no_wins():
    comparison = Comparison()
    for number in range(12):
        rare = Counts({"rare": 6} if number == 5 else {})
        comparison.add(
            (GameResult((1, 0), (1,), Counts(), (1,)), GameResult((0, 0, 1), (3,), rare, (2,)))
        )
    found = {each.figure.name: each for each in comparison.differences()}
    assert (found["rare"].first, found["rare"].second, found["rare"].is_real) == (0, 0.5, False)
    assert found["wins of seat 1"].size == -1 and found["wins of seat 1"].is_real
    assert found["wins of seat 3"][1:] == (None, 1, None)
    assert "draws" not in found
