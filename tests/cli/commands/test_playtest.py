import json

import pytest

from donimoes_docs.games import GAMES


@pytest.mark.parametrize("game", GAMES)
def test_each_game_is_reported(donimoes, game):
    arguments = "playtest", game, "--games", 2, "--bots", "random"
    figures = json.loads(donimoes(*arguments, "--format", "json").stdout)
    partners = 2 if game == "forty-two" else 1
    assert sum(seat["wins"] for seat in figures["seats"]) == partners * (2 - figures["draws"])
    assert all(s["interval"][0] <= s["rate"] <= s["interval"][1] for s in figures["seats"])
    text = donimoes(*arguments).stdout
    assert figures["tallies"] and all(name in text for name in figures["tallies"])
    assert "95% interval" in text and f"{figures['moves']['mean']:,.1f} moves a game" in text


def test_flags_reach_the_game_wherever_they_are_typed(donimoes):
    line = "playtest --games 1 Khufu --players 2 --bidding NONE --target 5 --format json"
    figures = json.loads(donimoes(*line.split(), "--bots", "random, greedy").stdout)
    assert figures["options"] == {"players": 2, "bidding": "none", "target": 5}
    assert [seat["bot"] for seat in figures["seats"]] == ["random", "greedy", "dummy"]
    assert sum(seat["mean_score"] for seat in figures["seats"]) % 7 == 0


def test_the_title_repeats_the_run(donimoes):
    text = donimoes("playtest", "draw", "--games", 2, "--no-draw", "--seed", 9).stdout
    flags = text.split("\n")[0].removeprefix("2 games of ").split()
    assert donimoes("playtest", *flags, "--games", 2).stdout == text


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("kufu", "did you mean `khufu`?"),
        ("--games 3", "Name a game"),
        ("khufu --set 9", "No such option"),
        ("draw --players 5", "--players"),
        ("mexican-train --players 5 --set 9", "need the double-twelve set"),
        ("draw --games 0", "--games"),
        ("draw --bots gredy", "did you mean `greedy`?"),
        ("khufu --bots greedy,random", "2 bots for 3 seats"),
    ],
)
def test_wrong_usage(donimoes, line, words):
    result = donimoes("playtest", *line.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_help_names_the_games_and_the_flags_that_they_share(donimoes):
    text = donimoes("playtest", "--help").stdout
    assert [word for word in (*GAMES, "--games", "--bots") if word not in text] == []
