import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from donimoes_docs import build_book, check_book
from donimoes_docs.games import GAMES
from tests.publish.site.test_play import PHONE, SIDEWAYS, Player, pytestmark  # noqa: F401

ROOT = Path(__file__).parents[3]
TALL_PHONE = {"width": 390, "height": 720}
SHORT = {
    "domin": {"Board": "3"},
    "mexican-train": {"Players": "3", "Set": "9"},
    "chickenfoot": {"Players": "2", "Set": "6"},
}
RECORD = f"""
```record
game: seesaw
hands: 63 52 / 31 65

1: 63  # {"A comment that takes several lines on a phone. " * 5}
```
"""
# The same deals each time, and bots that do not pause.
HURRIED = """
Math.random = () => 2e-9;
const wait = setTimeout;
window.setTimeout = (act, time, ...more) => wait(act, more[0]?.do === "step" ? 0 : time, ...more);
"""
READY = "[data-go=hint][aria-disabled=false], [data-id^='go:']"
# What is cut off, too small to read or too small to press.
FAULTS = """() => {
  const dialog = document.querySelector("dialog.player"), faults = [];
  const shown = (selector) =>
    [...dialog.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  for (const each of shown(".player-status, .player-comment, .player-choices button")) {
    const { top, bottom, left, right } = each.getBoundingClientRect();
    const isSeen = [top + 2, bottom - 2].every((y) =>
      each.contains(document.elementFromPoint((left + right) / 2, y)));
    if (!isSeen || each.scrollHeight > each.clientHeight + 3)
      faults.push(`cut: ${each.textContent}`);
  }
  for (const each of shown(":not(svg *, style)")) {
    const hasText = [...each.childNodes].some((node) => node.data?.trim());
    if (hasText && parseFloat(getComputedStyle(each).fontSize) < 12)
      faults.push(`small: ${each.textContent}`);
  }
  for (const each of shown("[data-size]:not([display=none])")) {
    const scale = each.closest("svg > g").getScreenCTM().a * each.transform.baseVal[0].matrix.a;
    if (each.dataset.size * scale < 12) faults.push(`small lettering: ${each.dataset.size}`);
  }
  for (const each of shown("button, .player-touch rect")) {
    const { width, height } = each.getBoundingClientRect();
    if (Math.min(width, height) < 24) faults.push(`small to press: ${each.parentNode.ariaLabel}`);
  }
  return faults;
}"""
FOLLOW_HINTS = f"""async ([ready, moves]) => {{
  const find = (selector) => document.querySelector(selector), faults = [];
  const until = async (selector) => {{
    while (find(".player-stage").ariaBusy === "true" || !find(selector)) {{
      if (!find("[data-go=retry]").hidden) throw Error(find(".player-status").textContent);
      await new Promise((go) => setTimeout(go, 20));
    }}
    // The table is fitted to a new size of window only when the next frame is drawn.
    const look = {FAULTS};
    for (let frame = 0; frame < 5 && look().length; frame++)
      await new Promise(requestAnimationFrame);
    faults.push(...look());
    return find(selector);
  }};
  while (await until(ready), moves-- && !find("[data-id^='go:']")) {{
    find("[data-go=hint]").click();
    (await until("[data-id=hint]")).click();
  }}
  return faults;
}}"""

# From inside the page, since a busy machine could not send it in time.
SECOND_TAP = """([clientX, clientY]) => {
  window.hasTapped = false;
  const watcher = new MutationObserver(() => {
    watcher.disconnect();
    const under = document.elementFromPoint(clientX, clientY);
    const tap = { clientX, clientY, bubbles: true, cancelable: true, detail: 2 };
    for (const type of ["pointerdown", "click"]) under.dispatchEvent(new PointerEvent(type, tap));
    window.hasTapped = true;
  });
  watcher.observe(document.querySelector(".player-choices > span"), { childList: true });
}"""


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    tmp_path = tmp_path_factory.mktemp("games")
    source = re.search(r"(?s)```python\n(.*?)```", (ROOT / "docs/games.md").read_text("utf-8"))[1]
    files = {
        "book.toml": 'title = "Games"\nplay = "all"\n[games]\nseesaw = "seesaw:Seesaw"\n',
        "seesaw.py": source,
        "index.md": "# Games\n"
        + "".join(f"## {n} {{game={n}}}\n" for n in [*GAMES, "seesaw"])
        + RECORD,
    }
    (tmp_path / "book").mkdir()
    for name, text in files.items():
        (tmp_path / "book" / name).write_text(text, "utf-8")
    return tmp_path / "book"


@pytest.fixture(scope="module")
def page(book, host, long_visit):
    """The tests share it, so that the rules start once."""
    assert build_book(book, book.parent / "site", pdf=False).written
    granted = ["clipboard-read", "clipboard-write"]
    site = host(book.parent / "site")
    page = long_visit(site, viewport=PHONE, permissions=granted, reduced_motion="reduce")
    page.evaluate(f"() => {{ {HURRIED} }}")
    return page


@pytest.fixture(autouse=True)
def start_afresh(page):
    yield
    page.evaluate("document.querySelector('dialog.player')?.close()")
    page.wait_for_function("!location.hash")
    page.evaluate("localStorage.clear()")
    page.set_viewport_size(PHONE)


class Table(Player):
    def __init__(self, page, game=None):
        if game:
            page.locator(f"[data-game][data-title='{game}']").click()
        super().__init__(page)

    def press(self, name):
        """After a touch elsewhere, so that it is no second tap."""
        self.page.mouse.click(20, 20)
        super().press(name)

    def deal(self, choices):
        for label, choice in choices.items():
            self.dialog.get_by_label(label, exact=True).select_option(choice)
            self.settle()
        self.press("Deal")
        self.wait()

    def wait(self):
        self.dialog.locator(READY).first.wait_for()
        self.settle()

    def follow_hints(self, moves=-1):
        assert self.page.evaluate(FOLLOW_HINTS, [READY, moves]) == []

    def double_tap(self, name):
        """The second tap comes as soon as the first has been answered."""
        self.page.mouse.click(20, 20)
        x, y = self.middle(f"button:text-is('{name}')")
        self.page.evaluate(SECOND_TAP, [x, y])
        self.page.mouse.click(x, y)
        self.page.wait_for_function("window.hasTapped")
        self.settle()


def test_a_hand_of_every_game_is_legible_on_a_phone_and_can_be_copied(page, book):
    records = []
    for game in [*GAMES, "seesaw"]:
        page.set_viewport_size(TALL_PHONE)
        table = Table(page, game)
        table.deal(SHORT.get(game, {}))
        table.follow_hints(3)
        page.set_viewport_size(PHONE)
        table.follow_hints()
        expect(table.dialog.locator(".game-sheet")).to_contain_text("total wins")
        expect(table.dialog.locator(".game-seats")).to_be_visible()
        assert table.dialog.locator(".player-top").bounding_box()["height"] < 50
        if game == "khufu":
            table.audit()
        table.dialog.locator("[data-go=table]").click()
        page.set_viewport_size(TALL_PHONE)
        table.follow_hints()
        table.press("Copy the record")
        expect(table.status).to_contain_text("is copied")
        records.append(page.evaluate("navigator.clipboard.readText()"))
        table.close()
    (book / "index.md").write_text("\n".join(["# Hands\n", *records]), "utf-8")
    assert [re.search("game: (.*)", each)[1] for each in records] == [*GAMES, "seesaw"]
    assert not [each for each in check_book(book).diagnostics if each.severity != "note"]


def test_a_double_tap_shows_nothing_and_nothing_is_left_for_the_next_person(page):
    table = Table(page, "khufu")
    table.deal({"Seat 2": "person", "Seat 3": "person"})
    expect(table.dialog.locator(".player-board g")).to_have_count(0)
    box = table.dialog.locator(".player-typed input")
    # Through the auction and the bids, to the round in which one button reveals a hand.
    for _ in range(20):
        table.double_tap(table.dialog.locator("[data-id='go:sit']").inner_text())
        expect(table.status).to_contain_text("Your turn")
        expect(table.dialog.locator("[data-id=cancel]")).to_have_count(0)
        expect(box).to_have_value("")
        if table.dialog.get_by_role("button", name="reveal").count():
            break
        box.evaluate("box => box.value = 'bid 66 65'")
        table.follow_hints(1)
    expect(table.dialog.get_by_role("button", name="reveal")).to_be_visible()


def test_a_large_table_zooms_and_pans_while_the_hand_stays(page):
    table = Table(page, "mexican-train")
    table.deal({})
    table.follow_hints(8)
    expect(table.dialog.locator(".badge:visible")).to_have_count(5)
    tile, held = ".player-board > svg > g", ".player-board > g"
    before, hand = table.dialog.locator(tile).first.bounding_box(), table.middle(held)
    table.press("Zoom in")
    after = table.dialog.locator(tile).first.bounding_box()
    assert after["width"] == pytest.approx(1.6 * before["width"], abs=1)
    x, y = table.middle(tile)
    table.drag((30, 200), (90, 200))
    assert table.middle(tile)[0] > x + 15 and table.middle(tile)[1] == pytest.approx(y, abs=1)
    assert table.middle(held) == hand and page.evaluate(FAULTS) == []


def test_a_records_comment_is_shown_whole(page):
    page.get_by_role("button", name="Step through").click()
    page.get_by_role("button", name="Next move").click()
    expect(page.locator(".player-comment")).to_contain_text("several lines")
    expect(page.locator(".player-status .player-tile")).to_have_count(1)
    assert page.evaluate(FAULTS) == []


def test_a_game_is_played_by_drag_by_keyboard_and_by_typing_and_is_kept(page):
    table = Table(page, "domin")
    table.audit()
    table.deal({"Board": "4"})
    table.drag(table.middle(".player-touch .piece"), (160, 260))
    table.wait()
    table.dialog.locator(".player-touch [tabindex='0']").focus()
    table.keys("Enter ArrowUp ArrowUp Enter")
    table.wait()
    expect(table.dialog.locator(".player-touch :focus")).to_have_count(1)
    table.press("Notes and moves so far")
    expect(table.dialog.locator(".game-log ol li", has_text="You place")).to_have_count(2)
    table.dialog.get_by_role("textbox", name="Move").fill("fire z9")
    table.keys("Enter")
    expect(table.status).to_contain_text("Not allowed")

    board, seats = map(table.dialog.locator, [".player-board", ".game-seats"])
    before = board.get_attribute("aria-label"), seats.inner_text()
    table.close()
    page.set_viewport_size(SIDEWAYS)
    table = Table(page, "domin")
    expect(table.status).to_contain_text("Your turn")
    assert (board.get_attribute("aria-label"), seats.inner_text()) == before
    table.audit()


def test_a_link_names_its_bad_move_and_leaves_the_readers_own_game(page):
    table = Table(page, "domin")
    table.deal({"Board": "4"})
    link = page.url
    table.follow_hints(1)
    table.wait()
    own = page.url
    table.close()
    page.goto(f"{link},fly")
    expect(table.status).to_contain_text(re.compile("only up to .*fly.* from a link"))
    table.follow_hints(2)
    table.press("Go to my own position")
    expect(page).to_have_url(own)
