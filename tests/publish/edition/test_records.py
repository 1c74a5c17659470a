"""A record in each output."""

import json
import re
from pathlib import Path

import pytest
from pypdf import PdfReader

from donimoes_docs import build_book, check_book
from donimoes_docs.book.nodes import Code, Text
from donimoes_docs.diagram.drawing.paths import UNITS
from donimoes_docs.engine.game.match import Match
from donimoes_docs.engine.records.story import steady_scenes
from donimoes_docs.engine.records.writing import write_record
from donimoes_docs.games import GAMES
from donimoes_docs.messages import Message
from donimoes_docs.plugins.registry import Catalogue
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.site.frames import record_frames

BOOK = """# Hands

```record caption="A slip"
game: draw
scoring: fives
names: <North>, South
hands: 55 64 21 / 50 43 11
boneyard: 62 30
legal: no

1: 55  # It *must* open.[^why]
2: 50
1: draw
1: 21 on 55  # Wishful.
```

[^why]: Being highest.
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("records")
    (folder / "hands.md").write_text(BOOK, "utf-8")
    assert build_book(folder / "hands.md", folder / "site", strict=True).written
    return folder / "site"


def test_the_page_reads_without_a_script(site):
    page = (site / "index.html").read_text("utf-8")
    assert "<North>" not in page and "<em>must</em>" in page
    assert (page.count("<figure"), page.count("Being highest")) == (3, 1)
    assert re.search("Wishful.*Not allowed: .*does not match", page, re.S)
    assert re.findall(r"The boneyard has (\d+)", page) == ["22", "22", "20"]
    assert "(10 points)" in page and "(0 points)" not in page


def test_the_frames_carry_the_comments(site):
    (frames,) = (path.read_text("utf-8") for path in (site / "moves").glob("*record*"))
    assert json.dumps("<em>must<")[1:-1] in frames and "does not match" in frames


def test_the_pdf_has_its_words_in_order(site):
    text = " ".join(" ".join(p.extract_text() for p in PdfReader(site / "hands.pdf").pages).split())
    order = [
        "A slip",
        "The deal",
        "boneyard has 22",
        "South (seat 2)",
        "(+10)",
        "must",
        "Wishful",
        "Not allowed",
    ]
    assert re.search(".*".join(map(re.escape, order)), text)


def test_the_export_has_the_moves_by_seat(write, donimoes, tmp_path):
    assert donimoes("export", write("hands.md", BOOK), "-o", tmp_path / "out").exit_code == 0
    text = "".join(path.read_text("utf-8") for path in (tmp_path / "out").glob("*.md"))
    _, _, first, second = (row.split(" | ") for row in re.findall(r"(?m)^\| .*", text))
    assert [re.findall(r"<small>(\d)", cell) for cell in first + second] == [
        ["1"],
        ["2"],
        ["3", "4"],
        [],
    ]
    assert text.count("![") == 3 and "It *must* open." in text
    assert text.count("The boneyard has") == 3


def test_a_record_is_worded_in_the_books_language(write, tmp_path):
    write("book/book.toml", 'language = "de"')
    assert build_book(write("book/index.md", BOOK).parent, tmp_path / "site", pdf=False).written
    files = [tmp_path / "site" / "index.html", *(tmp_path / "site" / "moves").iterdir()]
    text = "".join(Path(file).read_text("utf-8") for file in files)
    assert (
        re.findall(r"The deal|\(seat|Seat \d|[Nn]ot allowed|boneyard|does not|\d points", text)
        == []
    )


@pytest.mark.parametrize("name", GAMES)
def test_the_frames_add_up_to_each_scene_of_every_game(write, name):
    match = Match.begin(Catalogue.of().games.load(name)(), 1)
    while len(match.moves) < 8:
        match = match.playing(match.legal_moves()[0])
    report = check_book(write("a.md", write_record(name, match)))
    (worked,) = report.examples.values()
    data, scenes = (
        record_frames(worked.record, [""] * 8, Edition(report)),
        steady_scenes(worked.record),
    )
    changes, board = [frame[2:] for frame in data["frames"]], {}
    stacks = [data["captions"][frame[0]]["stack"] for frame in data["frames"]]
    for changed, stack, scene in zip(changes, stacks, scenes, strict=True):
        board |= {number: place for number, *place in changed}
        assert set(stack) == {number for number, place in board.items() if place}
        assert [board[n][1:] for n in stack] == [
            [round(x * UNITS), round(y * UNITS)] for _, x, y in scene.pieces
        ]
        assert all("<path" in data["looks"][board[number][0]] for number in stack)
    assert len({scene.box for scene in scenes}) == 1


def first_moves(write, name, count, **options):
    match = Match.begin(Catalogue.of().games.load(name)(**options), 1)
    while len(match.moves) < count and match.table.turn:
        match = match.playing(match.legal_moves()[0])
    report = check_book(write("a.md", write_record(name, match)))
    (worked,) = report.examples.values()
    return worked.record, Edition(report)


@pytest.mark.parametrize("name", ["mexican-train", "chickenfoot", "draw", "all-fives"])
def test_the_first_tile_stays_put_as_the_table_grows(write, name):
    record, _ = first_moves(write, name, 10)
    first = str(record.turns[-1].table.chain.tiles[0])
    laid = [record.game.picture(turn.table).targets for turn in record.turns]
    places = {
        tuple(round(side, 2) for side in dict(reversed(scene.targets))[first])
        for scene, targets in zip(steady_scenes(record)[1:], laid, strict=True)
        if first in dict(targets)
    }
    assert len(places) == 1


@pytest.mark.parametrize("scoring", ["marks", "points"])
def test_a_score_is_in_the_games_own_unit(write, scoring):
    record, _ = first_moves(write, "forty-two", 1, scoring=scoring)
    assert steady_scenes(record)[0].alt.count(f"(0 {scoring})") == 4


def test_what_a_player_types_is_not_shown_in_backticks(write):
    _, edition = first_moves(write, "tetromino-road", 1)
    assert edition.words.text(Message("so `pass`")) == "so “pass”"
    assert edition.words.inlines(Message("so `pass`")) == (Text("so "), Code("pass"))
    assert edition.words.inlines("so `pass`") == (Text("so `pass`"),)
