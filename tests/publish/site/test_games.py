import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from donimoes_docs import build_book, check_book
from donimoes_docs.games import GAMES
from tests.publish.site.test_play import PHONE, SIDEWAYS, Player, pytestmark  # noqa: F401

ROOT = Path(__file__).parents[3]
SHORT = {
    "domin": {"Board": "3"},
    "mexican-train": {"Players": "2", "Set": "6"},
    "chickenfoot": {"Players": "2", "Set": "6"},
}
# The same deals each time, and bots that do not pause.
HURRIED = """
Math.random = () => 2e-9;
const wait = setTimeout;
window.setTimeout = (act, time, ...more) => wait(act, more[0]?.do === "step" ? 0 : time, ...more);
"""
READY = "[data-go=hint][aria-disabled=false], [data-id='go:on']"
FOLLOW_HINTS = """async (ready) => {
  const find = (selector) => document.querySelector(selector);
  const until = async (selector) => {
    while (find(".player-stage").ariaBusy === "true" || !find(selector))
      await new Promise((go) => setTimeout(go, 20));
    return find(selector);
  };
  while (await until(ready), find("[data-go=record]").hidden) {
    find("[data-go=hint]").click();
    (await until("[data-id=hint]")).click();
  }
}"""


@pytest.fixture
def book(tmp_path):
    source = re.search(r"(?s)```python\n(.*?)```", (ROOT / "docs/games.md").read_text("utf-8"))[1]
    files = {
        "book.toml": 'title = "Games"\nplay = "all"\n[games]\nseesaw = "seesaw:Seesaw"\n',
        "seesaw.py": source,
        "index.md": "# Games\n" + "".join(f"## {n} {{game={n}}}\n" for n in [*GAMES, "seesaw"]),
    }
    (tmp_path / "book").mkdir()
    for name, text in files.items():
        (tmp_path / "book" / name).write_text(text, "utf-8")
    return tmp_path / "book"


class Table(Player):
    def __init__(self, page, game=None):
        if game:
            page.locator(f"[data-game][data-title='{game}']").click()
        super().__init__(page)

    def deal(self, choices):
        for label, choice in choices.items():
            self.dialog.get_by_label(label, exact=True).select_option(choice)
            self.settle()
        self.press("Deal")
        self.wait()

    def wait(self):
        self.dialog.locator(READY).first.wait_for()
        self.settle()


def test_a_hand_of_every_game_is_played_and_copied(book, host, visit):
    assert build_book(book, book.parent / "site", pdf=False).written
    granted = ["clipboard-read", "clipboard-write"]
    site = host(book.parent / "site")
    page = visit(site, viewport=PHONE, permissions=granted, reduced_motion="reduce")
    page.evaluate(f"() => {{ {HURRIED} }}")
    records = []
    for game in [*GAMES, "seesaw"]:
        table = Table(page, game)
        table.deal(SHORT.get(game, {}))
        if game == "khufu":
            table.audit()
        page.evaluate(FOLLOW_HINTS, READY)
        expect(table.status).to_contain_text("The hand is over.")
        table.press("Copy the record")
        expect(table.status).to_contain_text("is copied")
        records.append(page.evaluate("navigator.clipboard.readText()"))
        table.close()
    (book / "index.md").write_text("\n".join(["# Hands\n", *records]), "utf-8")
    assert [re.search("game: (.*)", each)[1] for each in records] == [*GAMES, "seesaw"]
    assert not [each for each in check_book(book).diagnostics if each.severity != "note"]

    # A game is kept. A new one is played by drag, by keyboard and by typing.
    page.set_viewport_size(SIDEWAYS)
    table = Table(page, "domin")
    expect(table.status).to_contain_text("The hand is over.")
    table.audit()
    table.press("Play again")
    page.set_viewport_size(PHONE)
    table.audit()
    table.deal({"Board": "4"})
    table.drag(table.middle(".player-touch .piece"), table.middle(".player-touch"))
    table.wait()
    table.dialog.locator(".player-touch [tabindex='0']").focus()
    table.keys("Enter ArrowUp ArrowUp Enter")
    table.wait()
    expect(table.dialog.locator(".player-touch :focus")).to_have_count(1)
    table.press("Notes and moves so far")
    expect(table.dialog.locator(".game-log ol li", has_text="Seat 1 places")).to_have_count(2)
    table.audit()
    table.dialog.get_by_role("textbox", name="Move").fill("fire z9")
    table.keys("Enter")
    expect(table.status).to_contain_text("Not allowed")

    board, seats = map(table.dialog.locator, [".player-board", ".game-seats"])
    before = page.url, board.get_attribute("aria-label"), seats.inner_text()
    page.reload()
    table = Table(page)
    expect(table.status).to_contain_text("Your turn")
    assert (page.url, board.get_attribute("aria-label"), seats.inner_text()) == before

    table.press("New game")
    table.deal({"Seat 2": "person"})
    expect(table.dialog.locator(".player-board > *")).to_have_count(0)
    table.audit()
    table.press("I am seat 1")
    expect(table.status).to_contain_text("Your turn")


def test_a_quiz_of_an_extended_game_is_failed_and_then_solved(tmp_path, host, visit):
    manual = (ROOT / "docs/house-rules.md").read_text("utf-8")
    record = "hands: 66 54 53 32 / 65 44 41\nbest: 53\n\n1: 66\n2: 65"
    files = {
        "book.toml": 'play = "all"\n' + re.search(r"(?s)```toml\n(.*?)```", manual)[1],
        "house.py": re.search(r"(?s)```python\n(.*?)```", manual)[1],
        "index.md": f"# House {{game=house-draw no-draw=yes}}\n\n```record\n{record}\n```\n",
    }
    (tmp_path / "book").mkdir()
    for name, text in files.items():
        (tmp_path / "book" / name).write_text(text, "utf-8")
    assert build_book(tmp_path / "book", tmp_path / "site", pdf=False).written
    page = visit(host(tmp_path / "site"), viewport=PHONE, reduced_motion="reduce")
    page.evaluate(f"() => {{ {HURRIED} }}")
    page.locator("[data-title='Quiz 1']").click()
    table = Table(page)

    def play(*moves):
        for move in moves:
            table.wait()
            table.dialog.get_by_label("Move", exact=True).fill(move)
            table.keys("Enter")

    play("54", "pass")
    expect(table.status).to_contain_text("Your first mistake was")
    table.audit()
    table.press("Try again")
    play("53", "32")
    expect(table.status).to_contain_text("Solved! Your result is a margin of +4.")
    table.close()
    expect(page.get_by_text("Solved", exact=True)).to_be_visible()

    table = Table(page, "House")
    expect(table.dialog.get_by_label("Fine")).to_be_visible()
    expect(table.dialog.get_by_label("No drawing")).to_have_count(0)
