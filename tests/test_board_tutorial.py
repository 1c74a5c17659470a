"""Run the games of docs/boards.md as printed, and then get their records and rules wrong."""

import json
import re
from pathlib import Path

import pytest

from donimoes_docs import build_book, check_book

PAGE = (Path(__file__).parents[1] / "docs" / "boards.md").read_text(encoding="utf-8")


def fences(language):
    return [text for _, text in re.findall(rf"(?ms)^(`{{3,}}){language}\n(.*?)^\1$", PAGE)]


STONES, QUILT, CROWDING = fences("python")
(SETTINGS,), (CHAPTER,), (CONSOLE,) = map(fences, ("toml", "markdown", "console"))


@pytest.fixture
def book(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def book(chapter=CHAPTER, stones=STONES):
        for name, rules in {"stones": stones, "quilt": QUILT, "crowding": CROWDING}.items():
            write(f"{name}.py", rules)
        more = 'quilt = "quilt:Quilt"\ncrowding = "crowding:Crowding"\n'
        write("book.toml", SETTINGS + more)
        write("index.md", chapter)

    return book


def changed(old, new, text=CHAPTER):
    assert text.count(old) == 1
    return text.replace(old, new)


def record(text):
    return f"# Title\n\n```record\n{text}\n```\n"


def faults():
    return [(each.code, each.span.line, each.message) for each in check_book(".").diagnostics]


def test_the_record_is_verified_and_drawn_without_hands(book, donimoes):
    book()
    assert donimoes("check", ".").output == CONSOLE.split("\n", 1)[1]
    assert build_book(".", "site", pdf=False, strict=True).written
    page = Path("site/index.html").read_text("utf-8")
    assert "a face-down tile on a1 and b1" in page and "Seat 2 wins." in page
    assert "no tiles" not in page and "0 points" not in page


@pytest.mark.slow
@pytest.mark.parametrize("game", ["stones", "quilt", "crowding"])
def test_a_playtest_keeps_the_contract_and_writes_a_record(book, donimoes, monkeypatch, game):
    monkeypatch.setattr("donimoes_docs.plugins.game_contract.hold_to_contract.__defaults__", (40,))
    book()
    result = donimoes("playtest", game, "--games", 3, "--record", "hand.md", "--format", "json")
    assert json.loads(result.stdout)["draws"] == 0
    assert "winners: " in Path("hand.md").read_text("utf-8")
    assert check_book(".").summary().startswith("0 diagrams; 2 examples (2 verified); 0 errors")


@pytest.mark.slow
def test_a_game_that_everyone_can_lose(book, donimoes, monkeypatch):
    monkeypatch.setattr("donimoes_docs.plugins.game_contract.hold_to_contract.__defaults__", (1,))
    book(record("game: quilt\nhands: 66 / 11\nboneyard: 22\nwinners: none\n\n1: 66 a1 b1"))
    assert faults() == []
    figures = json.loads(donimoes("playtest", "quilt", "--games=7", "--format=json").stdout)
    assert [seat["wins"] for seat in figures["seats"]] == [7 - figures["lost"]] * 2
    report = donimoes("playtest", "quilt", "--games=1").stdout
    assert "95% interval" in report and "Mean score" not in report


def test_the_terminal_shows_the_board(book, donimoes):
    book()
    shown = donimoes("play", "stones", "--seed", 1, input="a1 z9\n").stdout
    assert re.search(r"\n1  [0-6]@1", shown) and "z9 is off the board" in shown


LAID = "game: quilt\nhands: 62 / 21 33\nboneyard: 55 44\n"


@pytest.mark.parametrize(
    ("text", "move", "same"),
    [
        (f"{LAID}\n1: 62 a1 b1\n2: ", "12 d1 c1", "21 c1 d1"),
        (f"{LAID}\n1: 26 a1 b1\n2: ", "21 -a1 −a0", "12 -a0 -a1"),
        ("game: crowding\n\n1: ", "t b2 c1 a1 b1", "T a1 b1 c1 b2"),
    ],
)
def test_one_placement_is_one_move_however_it_is_typed(book, text, move, same):
    for typed in move, same:
        book(record(text + typed))
        assert faults() == []
        book(record(f"legal: no\n{text}{typed}"))
        assert [code for code, *_ in faults()] == ["wrong-claim"]


@pytest.mark.parametrize(
    ("old", "new", "code", "line", "message"),
    [
        ("winners: 2", "winners: 1", "wrong-claim", 5, "`winners` is 2, not 1"),
        ("winners: 2", "winners: draw", "wrong-claim", 5, "`winners` is 2, not draw"),
        ("winners: 2", "hands: 11 / 00", "bad-example", 5, "deals no hands"),
        ("3|3 5", "4|4 5", "bad-example", 11, "the 44 is used more often"),
        ("3|3 5", "7|3 5", "bad-example", 11, "the 73 is not among the tiles"),
        ("3|3 5", "?|? 5", "bad-example", 7, "whole tiles, and nothing else"),
        ("3|3 5", "3 3 5", "bad-example", 7, "whole tiles, and nothing else"),
        ("3|3 5", "    5", "bad-example", 7, "leaves a3 bare"),
        ("5|5 3\n", "5|5 3 1|1\n", "bad-example", 7, "has a tile on g4"),
        ("5|5 3\n", "5|5 3\n---\ndice: (0,0)3\n", "bad-example", 7, "and nothing else"),
        ("5|5 3\n", "5|5 3\nover: no\n", "bad-example", 14, "keys come before the diagram"),
        ("1: a1 a3", "1: b1 a3", "illegal-move", 15, "there is no piece on b1"),
    ],
)
def test_a_wrong_record(book, old, new, code, line, message):
    book(changed(old, new))
    ((*place, said),) = faults()
    assert place == [code, line] and message in said


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("game: stones\n\n1: a1 a3", "the record has none"),
        ("game: crowding\n\n1|2\n\n1: o a1 b1 a2 b2", "expected a line like `key: value`"),
        ("game: crowding\nwinners: 1\n\n1: o a1 b1 a2 b2", "seat 2 is to move"),
        ("game: crowding\nlegal: no\n\n1: o e1 f1 e2 f2", "f1 is off the board"),
        ("game: crowding\nlegal: no\n\n2: o e1 f1 e2 f2", "f1 is off the board"),
    ],
)
def test_a_bad_record(book, text, message):
    book(record(text))
    ((code, _, said),) = faults()
    assert code == "bad-example" and message in said


@pytest.mark.parametrize(
    ("old", "new", "cause", "line"),
    [
        ('"f4"', '"g4"', "g4 is off the board", 16),
        ("cover(Board(6, 4)", "cover(Board(6, 40)", "1 to 26 columns", 15),
        ("cover(Board(6, 4)", "cover(Board(5, 5)", "cannot cover these 25 squares", 15),
        ("Piece(2)", "2", "`put` takes a Piece", 16),
        ("move(start, end).flip(start)", "move(end, start)", "there is no piece on", 33),
        ("move(start, end).flip(start)", "move(start, end).lift(start)", "loses the", 31),
        ("start, end = move", "start, end = move; table.board.pieces.clear()", "never changes", 32),
        ("lost_by(after.seat)", "lost_by(0)", "there is no seat 0", 34),
        ("if self.moves(after) else after.lost_by(after.seat)", "", "has no move", 20),
    ],
)
def test_a_mistake_in_the_rules_is_reported_at_its_line(book, donimoes, old, new, cause, line):
    book(stones=changed(old, new, STONES))
    said = " ".join(donimoes("playtest", "stones", "--games", 1).stderr.split())
    assert cause in said and f"(stones.py, line {line})" in said


@pytest.mark.parametrize("chapter", [CHAPTER, "# Stones {game=stones}"])
def test_a_single_file_is_told_why_it_lacks_its_books_game(book, write, chapter):
    book(stones="open('ran', 'w').close()")
    write("more/a.md", chapter)
    (fault,) = check_book("more/a.md").diagnostics
    assert fault.message == "the game `stones` is in book.toml, which is not read for a single file"
    assert fault.hints[0].endswith("`donimoes check .`") and not Path("ran").exists()


def test_the_nearest_of_many_legal_moves_are_hinted(book):
    book(record("game: crowding\n\n1: o a1 b1 a2 b2\n2: i a2 b2 c2 d2"))
    (fault,) = check_book(".").diagnostics
    assert re.match(r"seat 2 has \d+ legal moves, such as `i ", fault.hints[0])


@pytest.mark.parametrize(
    ("old", "new"), [("@dataclass(frozen=True)\n", ""), ("board: Board =", "board =")]
)
def test_a_table_that_lacks_its_field_is_told_what_is_missing(book, old, new):
    book(stones=changed(old, new, STONES))
    (fault,) = check_book(".").diagnostics
    assert "needs `@dataclass(frozen=True)` above it, and each field a type" in fault.message


def test_the_last_picture_does_not_repeat_its_title(book, donimoes):
    book()
    donimoes("export", ".", "-o", "out")
    text = Path("out/index.md").read_text("utf-8")
    assert text.count("Seat 2: f2 d2") == 1 and "Seat 2 wins." in text


def test_a_move_that_draws_a_tile_says_so(book, donimoes):
    book(record("game: quilt\nhands: 62 / 21\nboneyard: 16 55\n\n1: 62 a1 b1"))
    donimoes("export", ".", "-o", "out")
    assert "(draws " in Path("out/index.md").read_text("utf-8")
