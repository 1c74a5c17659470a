import pytest

from donimoes_docs.cli.move_list import in_brief
from donimoes_docs.games import GAMES
from donimoes_docs.play.sessions.game_session import GameSession
from donimoes_docs.plugins.registry import Catalogue
from tests.slow_cases import slow_among


def script(name, seed):
    """Moves that take seat 2 through a whole game against random bots, and its scores."""
    game = Catalogue.of().games.load(name)()
    session = GameSession(game, ["random", None, *["random"] * (game.players - 2)], seed)
    typed = []
    while not session.is_over:
        typed.append(session.moves()[-1])
        session.play(typed[-1])
    return typed, session.match.totals


@pytest.mark.parametrize("name", slow_among(GAMES, "chickenfoot", "mexican-train"))
def test_a_whole_game_with_a_slip_before_each_move(donimoes, name):
    moves, scores = script(name, 4)
    typed = "".join(f"oops\n {move.upper()}\r\n" for move in moves)
    result = donimoes("play", name, "--seat", 2, "--seed", 4, "--bots", "random", input=typed)
    assert result.exit_code == 0
    assert result.stdout.count("Try again") == result.stdout.count("Legal moves") == len(moves)
    assert f"Game over: seat 1 has {scores[0]}, seat 2 has {scores[1]}" in result.stdout


@pytest.mark.parametrize("typed", [b"", b"quit\n", b"\xff\x1b[2J\n", b"9" * 100_000])
def test_leaving_is_clean(donimoes, typed):
    result = donimoes("play", "draw", "--seed", 1, input=typed)
    assert result.exit_code == 0 and result.stdout.endswith("You left the game.\n")
    assert "\x1b" not in result.stdout and result.stdout.count("Try again") <= 1


def test_an_illegal_move_is_asked_again_with_its_rule(donimoes):
    typed = "big 101\nmoves 7\ntable\n"
    text = donimoes("play", "khufu", "--seed", 3, input=typed).stdout
    assert "Try again: big 101 is over the limit of 100" in text
    assert "\nbig 7, small 7\n" in text and text.count("Legal moves") == 2


def test_a_seat_must_exist(donimoes):
    result = donimoes("play", "khufu", "--players", 2, "--seat", 3)
    assert result.exit_code == 2 and "seats 1 to 2" in result.stderr


def test_many_moves_are_folded():
    calls = [f"{suits} {price}" for suits in ("big", "small") for price in range(3, 101)]
    assert in_brief([*calls, "pass"]).split("\n")[1:] == ["  big | small + 3 to 100", "  pass"]
    places = [f"fire {column}{row}" for row in (1, 2, 3) for column in "abcdefgh"]
    places.remove("fire b2")
    assert in_brief(places).endswith("fire + a1 to h1, a2, c2 to h2, a3 to h3")
