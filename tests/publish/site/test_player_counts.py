from gettext import NullTranslations

import pytest

from donimoes_docs.book.nodes import Anchor, Fact, Heading
from donimoes_docs.diagnostics import Span
from donimoes_docs.publish.edition.words import Words
from donimoes_docs.publish.site.player_counts import players_of, range_in

ENGLISH = Words(NullTranslations())


def players(**known):
    return players_of(Heading(Span(""), 1, 1, (), "", Anchor("a", "a"), **known), ENGLISH)


@pytest.mark.parametrize(
    ("fact", "counts"),
    [
        ("2-4", (2, 3, 4)),
        ("2 – 4", (2, 3, 4)),
        ("Two to four", (2, 3, 4)),
        ("de 2 à 3", (2, 3)),
        ("2, 4 or 6", (2, 4, 6)),
        ("4, in two pairs", (4,)),
        ("2-3 (best with 5)", (2, 3)),
        ("10+", (10, 11, 12)),
        ("11-999", (11, 12)),
        ("２〜３人", (2, 3)),
        ("any number", ()),
        ("9" * 5000, ()),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_the_fact_is_read_as_people_write_it(fact, counts):
    assert players(facts=(Fact("players", fact),), description="For 7 players") == counts


@pytest.mark.parametrize(
    ("description", "counts"),
    [
        ("is a race. (1-3 players, double-six dominoes, 6 dice)", (1, 2, 3)),
        ("With 28 tiles, for two or three players.", (2, 3)),
        ("A 2-player game.", (2,)),
        ("Roll two dice.", ()),
    ],
)
def test_a_description_may_say_it(description, counts):
    assert players(description=description) == counts


def test_a_puzzle_is_for_one_unless_it_says_otherwise():
    assert players(puzzle="bee") == (1,)
    assert players(puzzle="bee", description="1-2 players") == (1, 2)


def test_in_rules_only_a_range_counts():
    assert range_in("You need two to four players.", ENGLISH) == (2, 3, 4)
    assert range_in("If the first three players pass", ENGLISH) == ()
    assert range_in("Skip only with three or more players", ENGLISH) == ()
