import pytest

from donimoes_docs import check_book

# It scores only with `scoring=fives`.
FIVES = "```record\ngame: draw\nhands: 55 64 / 50 43\nscores: 10 0\n\n1: 55\n```\n"


def record(keys, moves="1: 55"):
    return f"```record\n{keys}\n\n{moves}\n```\n"


@pytest.fixture
def faults(tmp_path):
    def check(text):
        (tmp_path / "a.md").write_text(text, "utf-8")
        found = check_book(tmp_path / "a.md").diagnostics
        return [(d.code, d.span.line) for d in found if d.severity == "error"]

    return check


@pytest.mark.parametrize(
    "above",
    [
        "# A {game=draw scoring=fives}",
        "# A {Scoring=Fives, game=draw hand-size=5 players=4}",
        "# A {game=draw scoring=fives}\n## B {game=draw}\n### C",
        "# A {game=draw scoring=block}\n## B {scoring=fives}",
        "---\ngame: draw\nscoring: fives\nno-draw: true\nlink: x\nstyle: dark\ntags: [a]\n---\n# A",
        "---\nscoring: fives\n---\n# A {game=draw}",
    ],
)
def test_options_hold_for_the_records_below(faults, above):
    assert faults(f"{above}\n\n{FIVES}") == []


@pytest.mark.parametrize(
    "above", ["# A {game=draw scoring=fives}\n# B", "# A {game=forty-two scoring=points}\n## B"]
)
def test_they_stop_with_their_section_and_their_game(faults, above):
    assert faults(f"{above}\n\n{FIVES}") == [("wrong-claim", 7)]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("# A {game=draw hand-sise=5}", 1),
        ("# A {game=draw tiles=5}", 1),
        ("# A {game=draw scoring=fivs}", 1),
        ("# A {game=draw hand-size=15}", 1),
        ("# A {game=tetromino-road size=5}", 1),
        ("# A {game=draw}\n## B {no-draw=maybe}", 2),
        ("---\ngame: draw\nhand_size: 5\n---\n# A", 3),
        ("---\ngame: draw\nscore: fives\n---\n# A", 3),
        ("---\ngame: draw\nset: [6, 9]\n---\nText.", 3),
        ("---\ngame: draw\nset: 6\nset: 9\n---\n# A", 4),
        (f"# A {{scoring=fives}}\n{FIVES}", 1),
        (f"# A {{game=drow scoring=fives}}\n{FIVES}", 1),
        (f"---\nscoring: fives\n---\n# A\n{FIVES}", 2),
    ],
)
def test_a_slip_is_an_error(faults, text, line):
    assert faults(text) == [("bad-house-rule", line)]


def test_a_rule_that_cannot_be_read_is_an_error(faults):
    assert faults("# A {game=draw no-draw}") == [("bad-attribute", 1)]


@pytest.mark.parametrize(
    ("rules", "block"),
    [
        ("draw scoring=fives", record("scoring: block\nhands: 55 / 50")),
        ("draw hand-size=1", record("hands: 55 64 / 50")),
        ("all-fives hand-size=2", record("hand-size: 3\nhands: 55 / 50")),
        ("draw line=star", "```draw\nline: line\nplay: 55\n```"),
        ("draw hand-size=1", "```draw\nhands: 55 64 / 50\nopener: 1\n```"),
        (
            "khufu bidding=tricks",
            "```khufu\nauction: big 1, pass, pass, pass\n```",
        ),
        ("domin size=2", "```domin\n. . .\n. . .\n```"),
    ],
)
def test_a_block_may_not_contradict_its_heading(faults, rules, block):
    assert (
        faults(f"# A\n\n{block}".replace("record\n", f"record\ngame: {rules.split()[0]}\n")) == []
    )
    assert faults(f"# A {{game={rules}}}\n\n{block}") == [("bad-example", 4)]


def test_an_example_block_follows_them(faults):
    block = "```draw\nplay: 64\npoints: 10\n```"
    assert faults(f"# A {{game=draw scoring=fives}}\n\n{block}") == []
    assert faults(f"# A {{game=draw}}\n\n{block}") == [("wrong-claim", 5)]


def test_options_need_suit_only_some_number_of_players(faults):
    assert faults("# A {game=mexican-train set=6 hand-size=10}") == []
