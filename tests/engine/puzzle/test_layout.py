from random import Random

from donimoes_docs.diagram.text.parsing import parse_diagram
from donimoes_docs.engine.generating.scatter import random_rectangle
from donimoes_docs.engine.puzzle.layout import Bounds, Domino, Layout, beside
from donimoes_docs.engine.refusal import Refusal

BOARD = parse_diagram("1|2 3\n    -\n  5 4\n  -\n  6")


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


def test_what_a_slide_hands_on_is_what_a_fresh_layout_works_out():
    rng, outcomes = Random(1), set()
    layout = random_rectangle(3, rng)
    for _ in range(2_000):
        domino = rng.choice(layout.dominoes)
        after = layout.slide(domino, rng.choice(domino.directions), "it")
        if slid := after.attempt if isinstance(after, Refusal) else after:
            fresh = Layout(slid.dominoes)
            assert (slid.numbers, slid.owners) == (fresh.numbers, fresh.owners)
            assert (slid is after) == fresh.is_connected()
            outcomes.add(slid is after)
            layout = slid if slid is after else layout
    assert outcomes == {True, False}


def test_a_slide_must_leave_one_group_even_if_there_were_two_before():
    layout = Layout.read(parse_diagram("1|2       5|6\n\n3|4"))
    assert "separate groups" in layout.slide(layout.owners[0, 0], "L", "it").reason
    layout = Layout.read(parse_diagram("1|2   5|6"))
    assert layout.slide(layout.owners[0, 0], "R", "it").is_connected()
