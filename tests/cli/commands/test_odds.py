import json

import pytest


def test_prints_the_fraction_the_percentage_and_the_hits(donimoes):
    result = donimoes("odds", "total 4")
    assert (result.exit_code, result.stdout) == (0, "3/28 = 10.71%\n3 of 28 tiles: 04 13 22\n")


def test_the_event_needs_no_quotes(donimoes):
    assert donimoes("odds", "total", "4").stdout == donimoes("odds", "total 4").stdout


def test_an_event_that_cannot_happen_is_an_answer(donimoes):
    result = donimoes("odds", "total 1", "--pool", "2d6")
    assert (result.exit_code, result.stdout) == (0, "0 = 0.00%\n0 of 36 throws\n")


def test_json(donimoes):
    result = donimoes("odds", "Double", "--pool", "petition", "--format", "json")
    assert json.loads(result.stdout) == {
        "event": "double",
        "pool": "petition",
        "size": 7,
        "chance": "2/7",
        "percent": 28.57,
        "hits": ["00", "11"],
    }


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "EVENT"),
        ([""], "the event is empty"),
        (["doubel"], "did you mean `double`?"),
        (["double", "--pool", "d20"], "not a pool"),
        (["double", "--pool", "12 21"], "used twice"),
        (["\x1b[31m"], "does not start an event"),
    ],
)
def test_wrong_usage(donimoes, arguments, words):
    result = donimoes("odds", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr
    assert "\x1b" not in result.stderr
