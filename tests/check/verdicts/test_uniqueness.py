import pytest

from donimoes_docs import build_book, check_book
from donimoes_docs.check.verdicts import uniqueness

TWO_ANSWERS = "0 0 0\n\n1 1 1", "0|0 0\n    -\n1|1 1"
ONE_ANSWER = "0|0 0\n\n1 1 1", TWO_ANSWERS[1]


@pytest.fixture
def book(write):
    def book(board, answer=None):
        solution = f"```solution\n{answer}\n```\n" if answer else ""
        return write("a.md", f"# Dominosa\n\n## Problem 1\n\n```domino\n{board}\n```\n\n{solution}")

    return book


def codes(report):
    return [each.code for each in report.diagnostics]


def test_a_second_answer_stops_a_build(book, tmp_path):
    report = build_book(book(*TWO_ANSWERS), tmp_path / "site", pdf=False)
    assert (codes(report), (tmp_path / "site").exists()) == (["not-unique"], False)


def test_it_is_found_where_no_answer_is_printed(book):
    assert "not-unique" in codes(check_book(book(TWO_ANSWERS[0])))


def test_a_given_domino_can_settle_it(book):
    assert codes(check_book(book(*ONE_ANSWER))) == []


def test_solve_does_not_say_it_twice(book):
    assert codes(check_book(book(*TWO_ANSWERS), solve=True)) == ["not-unique"]


def test_at_the_bound_it_is_unsettled_until_a_longer_search(book, monkeypatch):
    monkeypatch.setattr(uniqueness, "MOST_STEPS", 0)
    assert codes(check_book(book(*ONE_ANSWER))) == ["unsettled"]
    assert codes(check_book(book(*ONE_ANSWER), solve=True)) == []
