import re
from pathlib import Path
from random import Random

import pytest

from donimoes_docs import check_book
from donimoes_docs.engine.bots.choice import bot_move
from donimoes_docs.engine.game.match import Match
from donimoes_docs.engine.game.news import news
from donimoes_docs.engine.game.referee import make_move
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.gamekit import Move, built_in
from donimoes_docs.games import GAMES
from donimoes_docs.plugins.game_class import as_game

MANUAL = (Path(__file__).parents[3] / "docs/house-rules.md").read_text("utf-8")
KNOCK = Move("knock")


def house_game(name):
    class House(built_in(name)):
        NOTATION = (*built_in(name).NOTATION, "knock")

        def parse(self, text):
            return KNOCK if text == "knock" else super().parse(text)

        def moves(self, table):
            usual = list(super().moves(table))
            return [*(usual[1:] or usual), KNOCK]

        def play(self, table, move):
            return table.ended() if move == KNOCK else super().play(table, move)

    return as_game(House)()


@pytest.mark.parametrize("name", GAMES)
def test_every_game_takes_a_move_more_and_a_move_less(name):
    game, usual, rng = house_game(name), built_in(name)(), Random(0)
    match = Match.begin(game, 1)
    for _ in range(12):
        table, moves = match.table, match.legal_moves()
        assert bot_move(match, "greedy", rng) in moves
        assert f"Seat {table.seat}: knock." in news(game, table, *make_move(game, table, KNOCK))
        if (forbidden := usual.moves(table)[0]) not in moves:
            for typed in forbidden, Move(forbidden[0]):
                made = make_move(game, table, typed)
                assert isinstance(made, Refusal) or made[0] in moves
        match = match.playing(rng.choice(moves[:-1]))


def test_a_mistyped_id_is_named():
    with pytest.raises(ValueError, match="did you mean `mexican-train`"):
        built_in("mexican_train")


def checked(tmp_path, source):
    (tmp_path / "house.py").write_text(source, "utf-8")
    (tmp_path / "book.toml").write_text(re.search(r"(?s)```toml\n(.*?)```", MANUAL)[1], "utf-8")
    record = "hands: 66 55 / 65 10\nscores: -6 0\n\n1: 66\n2: 65\n1: 55"
    text = f"# House {{game=house-draw fine=7}}\n\n```record\n{record}\n```\n"
    (tmp_path / "index.md").write_text(text, "utf-8")
    return check_book(tmp_path).diagnostics


def test_the_manuals_game_works(tmp_path):
    assert not checked(tmp_path, re.search(r"(?s)```python\n(.*?)```", MANUAL)[1])


def test_a_misspelt_override_is_reported(tmp_path):
    source = re.search(r"(?s)```python\n(.*?)```", MANUAL)[1]
    (fault,) = checked(tmp_path, source + "\n    def winner(self, totals, hands):\n        pass\n")
    assert fault.code == "unknown-hook" and "did you mean `winners`" in fault.message
