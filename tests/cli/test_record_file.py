import pytest

from donimoes_docs import check_book
from donimoes_docs.games.forty_two import FortyTwo
from donimoes_docs.play.sessions.game_session import GameSession


def statuses(path):
    return [each["status"] for each in check_book(path).as_dict()["examples"]]


@pytest.mark.slow
def test_a_playtest_writes_its_first_hand_and_reports_the_same(donimoes, tmp_path):
    path, command = tmp_path / "new" / "hand.md", ["playtest", "khufu", "--players=2", "--games=1"]
    for seed in 1, 2:
        result = donimoes(*command, "--seed", seed, "--record", path)
        assert result.output == donimoes(*command, "--seed", seed).output
        assert statuses(path) == ["verified"]
    assert "players: 2" in path.read_text("utf-8")


@pytest.mark.slow
@pytest.mark.parametrize("wins", [True, False])
def test_play_writes_each_hand_and_a_partner_wins_too(donimoes, tmp_path, wins):
    for seed in range(40):
        session, typed = GameSession(FortyTwo(), [None, *["random"] * 3], seed), []
        while not session.is_over:
            typed.append(session.moves()[0])
            session.play(typed[-1])
        if (1 in session.match.winners) == wins:
            break
    command = ["play", "forty-two", "--seed", seed, "--bots", "random", "--record"]
    result = donimoes(*command, tmp_path / "a.md", input="\n".join(typed))
    assert ("You win!" in result.stdout) == wins
    assert statuses(tmp_path / "a.md") == ["verified"] * len(session.match.earlier)
    donimoes(*command, tmp_path / "a.md", input=typed[0])
    assert statuses(tmp_path / "a.md") == ["verified"]
    assert "over: no" in (tmp_path / "a.md").read_text("utf-8")


@pytest.mark.parametrize("command", ["play", "playtest"])
@pytest.mark.parametrize("text", ["# My chapter\n", "```record\ngame: draw\n\n1: 55 # Mine\n```\n"])
def test_an_authors_own_file_is_not_replaced(donimoes, write, command, text):
    path = write("a.md", text)
    result = donimoes(command, "draw", "--record", path, input="")
    assert (result.exit_code, result.stdout, path.read_text("utf-8")) == (1, "", text)
    assert "bad-output" in result.stderr
