"""Run docs/games.md as printed, and then break its game."""

import json
import os
import pickle
import re
import subprocess
import sys
from pathlib import Path

import pytest

from donimoes_docs import build_book, check_book, gamekit
from donimoes_docs.play.game_setup import read_setup
from donimoes_docs.plugins.hooks import GAME_HOOKS
from donimoes_docs.plugins.registry import Catalogue

DOCS = Path(__file__).parents[1] / "docs"
PAGE = (DOCS / "games.md").read_text(encoding="utf-8")


def fences(language):
    return [text for _, text in re.findall(rf"(?ms)^(`{{3,}}){language}\n(.*?)^\1$", PAGE)]


RULES, MORE = fences("python")
SETTINGS, ENTRY_POINT = fences("toml")
(CHAPTER,) = fences("markdown")


@pytest.fixture
def book(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def book(rules=RULES, settings=SETTINGS, chapter=CHAPTER, folder="."):
        write(f"{folder}/seesaw.py", rules)
        write(f"{folder}/book.toml", settings)
        return write(f"{folder}/index.md", chapter)

    return book


def changed(old, new, text=RULES):
    assert text.count(old) == 1
    return text.replace(old, new)


def adding(method):
    return f"{RULES}\n    {method}\n"


MUTABLE = changed(
    "        if move == PASS:",
    "        table.log.append(1)\n        if move == PASS:",
    changed(
        "Chain = Chain()",
        "Chain = Chain()\n    log: list = __import__('dataclasses').field(default_factory=list)",
    ),
)


@pytest.mark.slow
def test_the_commands_print_what_is_shown(book, donimoes):
    book()
    for command, shown in (each.split("\n", 1) for each in fences("console")):
        result = donimoes(*command.split()[2:])
        assert (result.exit_code, result.output) == (0, shown)
    assert check_book(".").summary().startswith("0 diagrams; 2 examples (2 verified); 0 errors")


def test_the_book_is_built_with_the_line_drawn(book):
    book()
    assert build_book(".", "site", pdf=False, strict=True).written
    page = Path("site/index.html").read_text("utf-8")
    assert "Tiles played: 63 and 31 on 63." in page


def test_it_is_played_from_the_rules_folder(book, donimoes):
    book(folder="rules")
    result = donimoes("play", "Seesaw", "--players", 3, "--seat", 2, "--seed", 1, input="quit\n")
    assert (result.exit_code, "Table: [" in result.stdout) == (0, True)


@pytest.mark.parametrize(
    ("game", "move", "reason"),
    [
        ("Seesaw", "pass", "pass is not a legal move here"),
        ("Seesaw", "66 on 63", "seat 2 does not hold the 66"),
        ("Seesaw", "20 on 63", "20 on 63 is not a legal move here"),
        ("Seesaw", "draw", "draw is not a legal move here"),
        ("Explained", "pass", "you may pass only if no tile fits"),
    ],
)
def test_an_unlisted_move_is_refused_whatever_play_does(book, game, move, reason):
    chapter = changed("2: 31 on 63", f"2: {move}", CHAPTER)
    book(f"{RULES}\n{MORE}", changed("Seesaw", game, SETTINGS), chapter)
    assert [(d.code, d.message) for d in check_book(".").diagnostics] == [("illegal-move", reason)]


def test_the_second_class_draws_its_own_picture(book, donimoes):
    book(f"{RULES}\n{MORE}", changed("Seesaw", "Explained", SETTINGS))
    assert "The game is to 12." in donimoes("play", "seesaw", "--target", 12, input="").stdout


def test_another_process_can_load_it(book):
    book()
    shelf = Catalogue.of(games={"seesaw": "seesaw:Seesaw"}).games
    assert pickle.loads(pickle.dumps(shelf)).load("seesaw")().target == 30


@pytest.mark.slow
def test_an_entry_point_serves_a_lone_markdown_file(write, tmp_path):
    group, line = re.search(r'"(.*)"\]\n(.*)', ENTRY_POINT).groups()
    write("packages/seesaw.py", RULES)
    write("packages/seesaw-1.dist-info/METADATA", "Name: seesaw\nVersion: 1\n")
    write("packages/seesaw-1.dist-info/entry_points.txt", f"[{group}]\n{line}".replace('"', ""))
    paths = os.pathsep.join([str(tmp_path / "packages"), *sys.path])
    for command in ["check", write("book/index.md", CHAPTER)], ["playtest", "seesaw", "--games=1"]:
        subprocess.run(
            [sys.executable, "-m", "donimoes_docs", *command],
            env=os.environ | {"PYTHONPATH": paths},
            check=True,
        )


def test_without_its_line_in_the_settings_no_code_runs(book):
    book("open('ran', 'w').close()\n" + RULES, settings="")
    assert [d.message for d in check_book(".").diagnostics] == ["there is no game `seesaw`"]
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (changed("Seesaw(Game):", "Seesaw(Game)"), "SyntaxError"),
        (changed("Seesaw(Game):", "Seesaw:"), "must be a subclass of"),
        (changed("def moves", "def move"), "it lacks `moves`, and has `move`"),
        (changed("max(ends)", "1 // 0"), "by zero (seesaw.py, line 30)"),
        (changed("return after.next_turn()", "after.next_turn()"), "`play` must return a Table"),
        (changed("return SeesawTable", "SeesawTable"), "`deal` must return a Table"),
        (changed("target = ", "seed = "), "an option cannot be called `seed`"),
        (changed("Option(30", "Option(300"), "not among its choices"),
        (adding("def picture(self, view): return view.lime"), "(seesaw.py, line 38)"),
        (
            adding("def picture(self, view): return 'a line'"),
            "a Scene, not str (seesaw.py, line 38)",
        ),
        (adding("def picture_hand(self, view, seat): pass"), "not None (seesaw.py, line 38)"),
        (adding("def refuse_options(self): return 'no'"), "or None, not str (seesaw.py, line 38)"),
        (changed("return table.line.plays", "table.line.plays"), "not None (seesaw.py, line 19)"),
        (adding("def moves(self, table): return PASS"), "`moves` must return a list of Moves"),
        (changed("table.line.plays(table.hand)", "['63']"), "not a Move (seesaw.py, line 19)"),
        (adding("def __init__(self): pass"), "`super().__init__` (seesaw.py, line 38)"),
        (adding("def __init__(self, **options): pass"), "`__init__` must take `**options`"),
        (adding("NOTATION = ('TILE')"), "`NOTATION` must be a list of forms"),
        (adding("NOTATION = ['TILE on TYLE']"), "are in capitals (seesaw.py, line 38)"),
        (adding("NOTATION = ['TILE', 'pass']"), "(seesaw.py, line"),
        (adding("handSize = Option(5, '')"), "small letters (seesaw.py, line 38)"),
        (adding("hand_size = Option(5, '', (3, 4))"), "its choices (seesaw.py, line 38)"),
        (changed("(0,) * self.players", "(0,)"), "each of the 2 hands (seesaw.py, line 15)"),
        (changed("dealer.first()", "0"), "seat 0, which has no player (seesaw.py, line 15)"),
        (changed("scoring(table.seat", "scoring(0"), "seats count from 1 (seesaw.py, line 30)"),
        (changed("max(ends)", "max(ends) / 2"), "points are whole numbers"),
        (changed("@dataclass(frozen=True)", ""), "its class needs `@dataclass(frozen=True)`"),
        (MUTABLE, "`play` changed the table that it was given"),
    ],
    ids=lambda value: "" if "\n" in value else value[:24],
)
def test_a_broken_game_is_named_with_its_cause(book, donimoes, rules, cause):
    book(rules)
    (fault,) = json.loads(donimoes("check", ".", "--format", "json").stdout)["diagnostics"]
    assert (fault["code"], fault["line"], cause in fault["message"]) == ("bad-plugin", 3, True)
    result = donimoes("playtest", "seesaw", "--games", 1)
    assert (result.exit_code, cause in result.stderr) == (1, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (changed("game_winner(totals, self.target)", "[0]"), "not [0] (seesaw.py, line 35)"),
        (changed("game_winner(totals, self.target)", "1"), "`winners` must list seats"),
        (adding("def counts(self, hands): return {}"), "not dict (seesaw.py, line 38)"),
        (changed("full_set(6), 5", "full_set(3), 6"), "need 12 tiles, and there are 10"),
    ],
    ids=range(4),
)
def test_a_slip_that_only_a_whole_game_shows(book, donimoes, rules, cause):
    book(rules)
    result = donimoes("playtest", "seesaw", "--games", 1)
    assert (result.exit_code, cause in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("seesaw:SeeSaw", "did you mean `Seesaw`?"),
        ("seesaw.py:Seesaw", "without its `.py`"),
        ("seasaw:Seesaw", "book.toml has no `seasaw.py` beside it"),
    ],
)
def test_a_slip_in_the_settings(book, target, cause):
    book(settings=changed("seesaw:Seesaw", target, SETTINGS))
    (fault,) = check_book(".").diagnostics
    assert cause in fault.message


OWN_DEAL = "tiles = full_set(6); hands, boneyard = (tuple(tiles), tuple(tiles)), ()"


@pytest.mark.parametrize(
    ("rules", "keys", "said"),
    [
        (
            changed("hands, boneyard = dealer.deal(full_set(6), 5)", OWN_DEAL),
            "",
            "this game does not call `dealer.deal`",
        ),
        (changed("range(1, 201)", "range(10, 201, 10)"), "target: 35", "`35`"),
        (
            f"{adding('def play(self, table, move): return Refusal(str())')}{MORE}",
            "",
            "lists `63`, but `play` refuses it",
        ),
    ],
    ids=["hands that are never dealt", "a gap in a range", "a refusal with no reason"],
)
def test_a_record_that_the_game_does_not_bear_out(book, rules, keys, said):
    book(rules, chapter=f"```record\ngame: seesaw\nhands: 63 52 / 31 65\n{keys}\n\n1: 63\n```")
    (fault,) = check_book(".").diagnostics
    assert (fault.severity, said in fault.message) == ("error", True)


def test_an_illegal_move_is_told_the_legal_ones(book):
    book(chapter=changed("2: 31 on 63", "2: pass", CHAPTER))
    assert check_book(".").diagnostics[0].hints[0] == "seat 2 can play `31 on 63` or `65 on 63`"


def test_one_sentence_needs_no_list(book, donimoes):
    book(adding("def announce(self, before, move, after): return 'Up it goes.'"))
    assert "Up it goes." in donimoes("play", "seesaw", "--seat", 2, input="").stdout


def test_a_picture_that_fails_only_when_it_is_drawn(book):
    lazy = """def picture(self, view):
        from donimoes_docs.diagram.drawing.scene import Scene, drawing
        return Scene(pieces=[drawing(0, 0, lambda canvas: 1 // 0)])"""
    book(adding(lazy))
    report = build_book(".", "site", pdf=False)
    assert [(d.code, d.span.line) for d in report.diagnostics] == [("bad-plugin", 3)]
    assert "(seesaw.py, line 40)" in report.diagnostics[0].message


@pytest.mark.parametrize(
    ("rules", "meant"),
    [
        (changed("def winners", "def winner"), "winners"),
        (adding("lowest_wins = True"), "LOWEST_WINS"),
        (adding("def pictures(self, view): pass"), "picture"),
    ],
    ids=range(3),
)
def test_a_near_miss_is_warned_of(book, donimoes, rules, meant):
    book(rules)
    (warning,) = check_book(".").diagnostics
    assert (warning.code, warning.message.endswith(f"`{meant}`?")) == ("unknown-hook", True)
    assert warning.message in donimoes("play", "seesaw", input="").stderr


REFUSING = "if move == PASS:\n            from donimoes_docs.gamekit import Refusal\n            "
BREACHES = {
    "but `play` refuses it: no": changed(
        "if move == PASS:\n            ", f"{REFUSING}return Refusal('no')\n            "
    ),
    "has no move": changed(" or [PASS]", ""),
    "loses the": changed("without(tile).but(line=line)", "without(tile)"),
    "is in two places": changed("table.without(tile).but", "table.but"),
    "the hand has no end": changed(
        "not after.hand or not any(line.plays(hand) for hand in after.hands)", "False"
    ),
    "the game has no end": changed("game_winner(totals, self.target)", "()"),
    "from the boneyard": adding("def view(self, table, seat): return table"),
    "from a hidden hand": adding(
        "def view(self, table, seat): return table.showing(seat).but(line=table.hands)"
    ),
    "does not parse back": adding("NOTATION = ['TILE', 'pass']"),
    "which is not a Move": changed("[PASS]", "['pass']"),
    "which has no player": changed("return after.next_turn()", "return after.but(turn=3)"),
    "which `moves` does not list": adding("def greedy(self, view, moves, rng): return PASS"),
    "does not replay": "from random import Random\nLUCK = Random(1)\n"
    + changed("dealer.first()", "LUCK.choice([1, 2])"),
}


@pytest.mark.slow
@pytest.mark.parametrize("cause", BREACHES)
def test_a_breach_comes_with_the_hand_that_shows_it(book, donimoes, monkeypatch, cause):
    monkeypatch.setattr("donimoes_docs.engine.game.match.MOST_HANDS", 100)
    monkeypatch.setattr("donimoes_docs.engine.game.match.LONGEST_HAND", 700)
    book(BREACHES[cause])
    result = donimoes("playtest", "seesaw", "--games", 1)
    assert (result.exit_code, result.stdout) == (1, "")
    assert re.search(rf"(?s)```record\ngame: seesaw\n.*```\n.*{re.escape(cause)}", result.stderr)


@pytest.mark.slow
def test_the_manuals_bot_plays_from_the_command_line_and_is_on_the_page(book, donimoes):
    manual = (DOCS / "playtesting.md").read_text("utf-8")
    book(adding(re.search(r"(?s)```python\n +(.*?)```", manual)[1] + "\n    def bot_aid(self): 0"))
    line = "playtest seesaw --games 1 --target 5 --bots light-first,search --format json"
    seats = json.loads(donimoes(*line.split()).stdout)["seats"]
    assert [seat["bot"] for seat in seats] == ["light-first", "search"]
    line = "play seesaw --seat 2 --seed 1 --bots light_first --record hand.md"
    assert donimoes(*line.split(), input="").exit_code == 0
    hand, first = re.search(r"(?s)hands: (.*?) /.*\n1: (..)", Path("hand.md").read_text()).groups()
    assert sum(map(int, first)) == min(sum(map(int, tile)) for tile in hand.split())
    kind = Catalogue.of(Path(), {}, {"seesaw": "seesaw:Seesaw"}).games.load("seesaw")
    setup = read_setup(kind, {"seat.2": "light-first"})
    assert setup.bots == (None, "light-first")
    (seat,) = (field for field in setup.fields() if field["name"] == "seat.2")
    assert list(seat["choices"].values())[3:] == ["Strong bot", "Bot: light first"]


@pytest.mark.slow
@pytest.mark.parametrize("command", ["playtest", "play --seat 2"])
@pytest.mark.parametrize(
    ("method", "cause"),
    [
        ("def bot_mine(self, view, moves, rng): return moves[99]", "IndexError"),
        ("def bot_mine(self, view, moves, rng): pass", "chose None"),
        ("def bot_mine(self, view, moves, rng): return PASS", "chose `pass`"),
        ("def bot_mine(self, view): pass", "must take `self, view, moves, rng`"),
    ],
)
def test_a_bots_mistake_is_reported_at_its_line(book, donimoes, command, method, cause):
    book(rules := adding(method))
    result = donimoes(*command.split(), "seesaw", "--bots", "mine", input="")
    assert result.exit_code == 1 and cause in result.stderr
    assert f"(seesaw.py, line {len(rules.splitlines())})" in result.stderr


def test_the_record_of_a_crash_repeats_it(book, donimoes):
    chapter = book(changed("max(ends)", "1 // (len(line.tiles) - 4)"))
    shown = re.search("(?s)```record.*```", donimoes("playtest", "seesaw").stderr)[0]
    chapter.write_text(shown, "utf-8")
    assert "ZeroDivisionError" in check_book(".").diagnostics[0].message


@pytest.mark.slow
def test_a_switch_that_is_on_can_be_turned_off(book, donimoes):
    book(adding("fast = Option(True, 'Hurry.')"))
    for flags, value in ([], True), (["--no-fast"], False):
        result = donimoes("playtest", "seesaw", "--games", 1, "--format", "json", *flags)
        assert json.loads(result.stdout)["options"]["fast"] is value


def test_the_reference_has_each_name_and_no_other():
    def named(part):
        cells = "".join(re.findall(r"(?m)^(?:##|\|) (`.*?`)(?: \||$)", part))
        return set(re.findall(r"`(\w+)", cells))

    reference = (DOCS / "reference" / "game-parts.md").read_text("utf-8")
    game, table, dealer, *parts = re.split("\n(?=## )", reference)[1:]
    assert named("\n".join(parts)) | {"Game", "Table", "Dealer"} == set(gamekit.__all__)
    members = {name for name in vars(gamekit.Game) if name[0] != "_"} - {"OPTIONS"}
    assert named(game) - {"Game"} == members == GAME_HOOKS
    assert named(table) - {"Table"} <= {*dir(gamekit.Table), *gamekit.Table.__annotations__}
    assert named(dealer) - {"Dealer"} <= set(dir(gamekit.Dealer(2, None)))
