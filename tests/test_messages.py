import copy
import pickle
from gettext import NullTranslations

import pytest

from donimoes_docs.diagnostics import Diagnostic, Span
from donimoes_docs.messages import (
    Message,
    capitalised,
    in_context,
    joined,
    listing,
    parts,
    plural,
    worded,
)
from donimoes_docs.tiles import Tile


class German:
    def gettext(self, message):
        return {
            "{move} runs into the {tile}": "auf die {tile} stößt {move}",
            "{first} and {last}": "{first} und {last}",
            "{first} or {last}": "{first} oder {last}",
        }[message]

    def ngettext(self, one, many, count):
        assert (one, many) == ("{count} move", "{count:,} moves")
        return "{count} Zug" if count == 1 else "{count:,} Züge"

    def pgettext(self, context, message):
        return {"result": "unentschieden", "move": "ziehen", "between thousands": "."}[context]


def moves(count):
    return plural("{count} move", "{count:,} moves", count)


BLOCKED = Message("{move} runs into the {tile}", move="16U", tile=Tile.of(2, 0))
CASES = [
    (BLOCKED, "16U runs into the 20", "auf die 20 stößt 16U"),
    (moves(1), "1 move", "1 Zug"),
    (moves(1200), "1,200 moves", "1.200 Züge"),
    (in_context("result", "draw"), "draw", "unentschieden"),
    (capitalised(in_context("move", "draw")), "Draw", "Ziehen"),
    (listing([1, "{x}", moves(2)]), "1, {x} and 2 moves", "1, {x} und 2 Züge"),
    (listing("ab", "or"), "a or b", "a oder b"),
    (listing([moves(1)]), "1 move", "1 Zug"),
    (listing([]), "", ""),
    (joined("; ", [moves(1), BLOCKED.arguments["tile"]]), "1 move; 20", "1 Zug; 20"),
]


@pytest.mark.parametrize(("message", "english", "german"), CASES)
def test_a_message_is_its_english_until_it_is_worded(message, english, german):
    assert message == english == worded(message, NullTranslations())
    for each in message, pickle.loads(pickle.dumps(message)), copy.deepcopy(message):
        assert worded(each, German()) == german


def test_a_plain_string_is_left_alone():
    assert worded("{move} runs into the {tile}", German()) == "{move} runs into the {tile}"


def test_a_tile_is_still_a_tile_among_the_parts():
    assert Tile.of(2, 0) in parts(capitalised(BLOCKED), German())


def test_a_diagnostic_holds_plain_strings():
    diagnostic = Diagnostic("illegal-move", BLOCKED, Span("a.md"), (moves(2),))
    assert [type(text) for text in (diagnostic.message, *diagnostic.hints)] == [str, str]
