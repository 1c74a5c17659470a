import json

import pytest

from donimoes_docs.games import GAMES


@pytest.mark.slow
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


@pytest.mark.slow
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
        ("draw --compare scorng=block,fives", "did you mean `scoring`?"),
        ("draw --compare scoring", "give two values"),
        ("draw --compare players=2,3,4", "give two values"),
        ("draw --compare players=2,9", "'9' is not one of"),
        ("draw --compare no-draw=no,maybe", "'maybe' is not one of 'no', 'yes'"),
        ("draw --compare players=2,2", "are the same"),
        ("draw --compare players=2,3 --players 2", "leave out `--players`"),
        ("draw --compare players=2,3 --compare set=6,9", "one option at a time"),
        ("draw --compare players=2,3 --bots greedy,random", "2 bots for 3 seats"),
        ("mexican-train --set 9 --compare players=4,5", "need the double-twelve set"),
    ],
)
def test_wrong_usage(donimoes, line, words):
    result = donimoes("playtest", *line.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_help_names_the_games_and_the_flags_that_they_share(donimoes):
    text = donimoes("playtest", "--help").stdout
    assert [word for word in (*GAMES, "--games", "--bots") if word not in text] == []


def test_the_moves_to_choose_from_are_counted(donimoes):
    line = "playtest khufu --bidding none --games 1 --target 1 --format json"
    figures = json.loads(donimoes(*line.split()).stdout)
    # Seven tricks: the leader chooses among seven tiles at most, and the last has no choices.
    assert (figures["moves"]["most"], figures["choices"]["most"]) == (21, 7)
    assert figures["choices"]["only_one"] >= 3 / 21 and 2 <= figures["choices"]["mean"] <= 4


@pytest.mark.slow
def test_a_comparison_is_of_the_games_that_each_value_plays_alone(donimoes):
    def figures(*flags):
        line = "playtest draw --games 10 --bots random --format json"
        return json.loads(donimoes(*line.split(), *flags).stdout)

    both = figures("--compare", "no-draw=no, yes")
    compare = both.pop("compare")
    assert (compare["option"], compare["values"]) == ("no-draw", [False, True])
    assert (both, compare["second"]) == (figures(), figures("--no-draw"))
    drawn = next(each for each in compare["differences"] if "drawn" in each["name"])
    assert drawn["values"] == [both["tallies"][drawn["name"]]["per_game"], 0]
    assert drawn["real"] and drawn["interval"][0] < drawn["difference"] < drawn["interval"][1] < 0


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--games 10 --compare style=classic,joyful", "No difference is real"),
        ("--games 10 --compare scoring=block,fives", "points in play: up from 0.00 to"),
        ("--games 2 --compare players=2,3", "It takes 10 games"),
    ],
)
def test_a_comparison_says_what_is_real(donimoes, flags, words):
    assert words in donimoes("playtest", "draw", "--bots", "random", *flags.split()).stdout


def test_a_long_playtest_tells_a_log_how_far_it_has_got(donimoes, monkeypatch):
    arguments = "playtest", "draw", "--games", 2, "--format", "json"
    quick = donimoes(*arguments)
    monkeypatch.setattr("donimoes_docs.cli.commands.playtest._QUIET_SECONDS", 0)
    slow = donimoes(*arguments)
    assert (quick.stderr, quick.stdout) == ("", slow.stdout)
    assert slow.stderr == "Playing draw: 1 of 2 games\nPlaying draw: 2 of 2 games\n"
