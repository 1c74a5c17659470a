import pytest

from donimoes_docs.squares import groups, is_connected, joins_round


@pytest.mark.parametrize(
    ("squares", "together"),
    [
        ([], True),
        ([(5, -5)], True),
        ([(0, 0), (2, 0), (1, 0), (2, 1)], True),
        ([(0, 0), (1, 1)], False),
        ([(0, 0), (0, 1), (2, 0), (2, 1)], False),
    ],
)
def test_squares_touch_along_edges_only(squares, together):
    assert is_connected(squares) is together


def test_squares_of_any_kind_are_parted_into_groups():
    found = groups([1, 2, 3, 7, 8, 10], lambda n: (n - 1, n + 1))
    assert sorted(map(sorted, found)) == [[1, 2, 3], [7, 8], [10]]


def test_a_slide_may_cut_a_square_off():
    group = {(1, 0), (2, 0), (0, 1)}
    assert not joins_round(group, (0, 0))
    assert joins_round(group | {(1, 1)}, (0, 0))
