import pytest

from donimoes_docs.diagram.parsing import parse_diagram
from donimoes_docs.engine.table import Bounds, Domino, Layout, beside, is_one_group

BOARD = parse_diagram("1|2 3\n    -\n  5 4\n  -\n  6")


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
    assert is_one_group(squares) is together


def test_up_is_up_the_page():
    assert [beside((0, 0), way, 2) for way in "LRUD"] == [(-2, 0), (2, 0), (0, 2), (0, -2)]


def test_a_domino_starts_at_its_left_or_top():
    layout = Layout.read(BOARD)
    assert set(layout.dominoes) == {
        Domino((0, 2), (1, 2), (1, 2)),
        Domino((2, 2), (2, 1), (3, 4)),
        Domino((1, 1), (1, 0), (5, 6)),
    }
    assert layout.bounds == Bounds(0, 0, 2, 2)
    assert layout.draw() == BOARD


def test_contacts_are_with_other_dominoes():
    layout = Layout.read(BOARD)
    assert set(layout.contacts(layout.owners[1, 1])) == {((1, 1), (1, 2)), ((1, 1), (2, 1))}


def test_a_slide_keeps_its_place_on_the_table_when_drawn():
    layout = Layout.read(BOARD)
    slid = layout.slide(layout.owners[2, 2], "D", "it")
    assert set(Layout.read(slid.draw()).dominoes) == set(slid.dominoes) != set(layout.dominoes)
    left = Layout.read(parse_diagram("1|2\n\n3|4"))
    assert left.slide(left.owners[0, 0], "L", "it").draw().origin == (-1, 0)


def test_a_refused_slide_gives_the_cells_at_fault():
    layout = Layout.read(BOARD)
    assert layout.slide(layout.owners[0, 2], "R", "it").cells == ((2, 2),)
    assert layout.slide(layout.owners[0, 2], "L", "it").cells == ((-1, 2), (0, 2))


def test_an_empty_table_is_no_rectangle():
    assert not Layout(()).is_rectangle()
