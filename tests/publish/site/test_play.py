import re
from collections import Counter
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from donimoes_docs import build_book, check_book
from donimoes_docs.book.text.source import Excerpt
from donimoes_docs.engine.budget import Budget
from donimoes_docs.play.open_problem import controller_for
from donimoes_docs.publish.resources import templates_folder
from donimoes_docs.puzzles import PUZZLES

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not any(templates_folder().glob("runtime/pyodide-*")), reason="the runtime is not fetched"
    ),
]

ROOT = Path(__file__).parents[3]
PHONE, SIDEWAYS = {"width": 360, "height": 640}, {"width": 667, "height": 300}
STARTING = 120_000
OWN = {
    "unmatched": ("2|0\n\n  1 3|4\n  -\n  6", "20R, 20R, 16U"),
    "somersault": ("4 3 0 0 5\n- - - - -\n4 1 0 4 4", "S1, S2, S1, S3"),
    "stairs": ("? ? ? ?\n\n? ? 0|1\n===\n1 1 2\n- - -\n1 2 2", "2|2 1|2\n\n1|1 0|1"),
}
SETTINGS = """\
title = "Play"
play = "all"
[puzzles]
somersault = "mine:Somersault"
stairs = "mine:Stairs"
endless = "mine:Endless"
"""
ENDLESS = """
class Endless(Somersault):
    def solve(self, row, budget):
        while True:
            budget.spend(0)
"""


@pytest.fixture(scope="module")
def problems():
    """A board and its solution for each puzzle."""
    found = {}
    for problem in reversed(check_book(ROOT / "rules").book.problems):
        answer = problem.solutions[0].answer
        text = answer.text if isinstance(answer, Excerpt) else str(answer.diagram)
        found[problem.puzzle] = str(problem.board.diagram), text
    assert found.keys() == PUZZLES.keys()
    return found | OWN


@pytest.fixture(scope="module")
def folder(problems, tmp_path_factory):
    """Each puzzle's page is copied into the home page, where the rules then start just once."""
    book = tmp_path_factory.mktemp("play") / "book"
    book.mkdir()
    classes = re.findall(
        r"(?s)```python\n(from .*?)```", (ROOT / "docs/plug-ins.md").read_text("utf-8")
    )
    sections = [
        f"## {name} {{puzzle={name}}}\n### Problem 1\n"
        f"```domino\n{board}\n```\n```solution\n{text}\n```"
        for name, (board, text) in (problems | {"endless": OWN["somersault"]}).items()
    ]
    files = {"book.toml": SETTINGS, "mine.py": "\n".join([*classes[:2], ENDLESS])}
    for name, text in (files | {"index.md": "\n".join(["# Play", *sections])}).items():
        (book / name).write_text(text, "utf-8")
    site = book.parent / "sub-path"
    assert build_book(book, site, pdf=False).written
    pages = [(site / f"{name}.html").read_text("utf-8") for name in problems]
    mains = "".join(re.search("(?s)<main.*?>(.*)</main>", page)[1] for page in pages)
    home = (site / "index.html").read_text("utf-8").replace("</main>", f"{mains}</main>")
    (site / "index.html").write_text(home, "utf-8")
    return site


@pytest.fixture(scope="module")
def site(folder, host):
    return host(folder)


class Player:
    def __init__(self, page, puzzle=None):
        self.page, self.dialog, self.puzzle = page, page.get_by_role("dialog"), puzzle
        self.status = self.dialog.get_by_role("status")
        if puzzle:
            page.locator(f"[data-problem][data-title^='{puzzle} ']").click()
        self.dialog.locator("progress").wait_for(state="attached")
        self.dialog.locator("progress").wait_for(state="hidden", timeout=STARTING)

    def settle(self):
        self.dialog.locator(".player-stage:not([aria-busy=true])").wait_for(state="attached")

    def press(self, name):
        self.dialog.get_by_role("button", name=name, exact=True).click()
        self.settle()

    def keys(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)
            self.settle()

    def middle(self, selector, index=0):
        box = self.dialog.locator(selector).nth(index).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, start, end):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=2)
        mouse.up()
        self.settle()

    def mark(self, selector, is_bar):
        self.page.mouse.click(*self.middle(selector), button="right" if is_bar else "left")
        self.settle()

    def move(self, said, marks):
        self.drag(self.middle(".held" if marks == 1 else ".hint"), self.middle(".hint", marks - 1))

    def follow_hint(self):
        self.press("Hint")
        said, marks = self.status.inner_text(), self.dialog.locator(".hint").count()
        if self.puzzle == "regions" and "so lay" not in said:
            self.press("Do it")  # a pencil mark
        elif found := re.search("so (join|split) (.*)", said):
            for pair in re.findall(r"r\w+–r\w+", found[2]):
                self.mark(f"[aria-label*=' {pair},']", is_bar=found[1] == "split")
        elif marks:
            self.move(said, marks)
        else:
            self.press("Next round")
        assert not self.dialog.locator(".wrong").count(), self.status.inner_text()

    def audit(self):
        violations = Axe().run(self.page, "dialog").response["violations"]
        assert [(v["id"], v["nodes"][0]["html"]) for v in violations] == []
        size = self.page.viewport_size
        for part in self.dialog.locator("button:visible, input:visible").all():
            box = part.bounding_box()
            assert box["x"] + box["width"] <= size["width"]
            assert box["y"] + box["height"] <= size["height"]

    def close(self):
        self.dialog.get_by_role("button", name="Close").click()
        expect(self.page).not_to_have_url(re.compile("#/"))


class KeyPlayer(Player):
    """Has the arrow keys, Tab and Enter, and no pointer."""

    def press(self, name):
        self.dialog.get_by_role("button", name=name, exact=True).press("Enter")
        self.settle()

    def walk(self, to, then="Enter"):
        """By the arrow that points most nearly there, of those not yet tried from each place."""
        while not self.dialog.locator(".player-touch :focus").count():
            self.page.keyboard.press("Shift+Tab")
        visits = Counter()
        for _ in range(50):
            x, y = self.middle(".player-touch :focus")
            dx, dy = to[0] - x, to[1] - y
            if max(abs(dx), abs(dy)) < 2:
                return self.keys(then)
            ways = {"Left": -dx, "Right": dx, "Up": -dy, "Down": dy}
            visits[x, y] += 1
            self.page.keyboard.press("Arrow" + sorted(ways, key=ways.get)[-visits[x, y] % 4])
        raise AssertionError(f"the arrows lead elsewhere: {self.status.inner_text()}")

    def mark(self, selector, is_bar):
        self.walk(self.middle(selector), "Shift+" * is_bar + "Enter")

    def move(self, said, marks):
        self.walk(self.middle(".hint"))
        if marks > 1:
            move = re.match("Try (.*?):", said)[1]
            if self.dialog.locator(offer := f".offer[aria-label^='{move}:']").count():
                self.walk(self.middle(offer))
            else:
                self.press(move)


@pytest.mark.parametrize("kind", [Player, KeyPlayer])
def test_each_puzzle_is_won_on_the_board(visit, site, problems, kind):
    page = visit(site, viewport=PHONE, reduced_motion="reduce")
    loaded = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert not any("/play/" in name or "/moves/" in name for name in loaded)
    for puzzle in problems:
        player = kind(page, puzzle)
        while "Solved" not in player.status.inner_text():
            player.follow_hint()
        player.close()
    expect(page.locator(".card .verified:visible")).to_have_count(len(problems))


def test_each_puzzle_is_won_by_typing_from_a_folder(visit, folder, problems):
    page = visit((folder / "index.html").as_uri())
    puzzles = check_book(folder.parent / "book").book.catalogue.puzzles
    for puzzle, (board, solution) in problems.items():
        player = Player(page, puzzle)
        session = controller_for(puzzles.load(puzzle), board, solution).session
        player.dialog.get_by_role("textbox", name="Move").focus()
        while not session.is_over:
            session.play(move := session.advise(Budget()).move)
            page.keyboard.insert_text(move)
            page.keyboard.press("Enter")
        expect(player.status).to_contain_text("Solved")
        player.close()


def test_the_board_is_worked_by_keys_and_breaks_no_accessibility_rule(visit, site):
    page = visit(site, viewport=SIDEWAYS, color_scheme="dark")
    for puzzle, keys, said in (
        ("unmatched", "Enter ArrowRight Enter Shift+ArrowRight", "20R: domino 20"),
        ("stairs", "Enter r ArrowUp Enter", re.compile(r"Domino 11 on r1c.–r2c")),
        ("dominosa", "ArrowDown Shift+Enter", "barred"),
    ):
        player = Player(page, puzzle)
        player.keys(keys)
        expect(player.status).to_contain_text(said)
        player.audit()
        player.close()


def test_a_refusal_undo_progress_and_a_link(visit, site):
    page = visit(site, viewport=PHONE, has_touch=True)
    player, tally = Player(page, "unmatched"), page.locator(".player-tally")
    x, y = home = player.middle("[aria-label='domino 16']")
    player.drag(home, (x, y - 80))
    expect(player.status).to_have_text("Not allowed: 16U runs into the 20.")
    expect(page.locator(".player-marks .fault")).to_have_count(1)
    page.wait_for_function("() => !document.getAnimations().length")
    assert player.middle(".player-board > g:nth-of-type(2)") == pytest.approx(home, abs=1)

    for selector in "[aria-label='domino 20']", ".offer":
        page.touchscreen.tap(*player.middle(selector))
        player.settle()
    expect(tally).to_have_text("Moves: 1 (book: 3)")
    player.audit()
    for button, made in ("Undo", 0), ("Redo", 1):
        player.press(button)
        expect(tally).to_contain_text(f"Moves: {made}")
    link = page.url
    page.go_back()
    expect(player.dialog).to_have_count(0)

    page.reload()
    expect(page.locator(".card").get_by_text("In progress").locator("visible=true")).to_have_count(
        1
    )
    player = Player(page, "unmatched")
    expect(tally).to_contain_text("Moves: 1")
    player.close()
    page.goto(f"{link},20R,99U")
    expect(tally).to_contain_text("Moves: 2")
    expect(player.status).to_contain_text(re.compile("only up to .*99U.* from a link"))
    for _ in range(2):
        player.press("Undo")
    player.dialog.get_by_role("textbox", name="Move").fill("20R, 20R")
    player.keys("Enter")
    for button, made in ("Go to my own position", 1), ("Go to the link's position", 2):
        player.press(button)
        expect(tally).to_contain_text(f"Moves: {made}")

    expect(player.dialog).to_contain_text("Slide the dominoes into one solid rectangle.")
    player.dialog.get_by_role("link", name="Rules").click()
    expect(player.dialog).to_have_count(0)
    expect(page.get_by_role("heading", name="unmatched", exact=True)).to_be_in_viewport()
    page.go_back()
    expect(tally).to_contain_text("Moves: 2")


def test_no_mark_covers_a_badge_or_lies_where_a_pip_could(visit, site):
    page = visit(site, viewport=PHONE)
    player = Player(page, "regions")
    badges = page.locator(".player-board [data-above]").count()
    assert 0 < badges == page.locator(".player-touch ~ .player-above [data-above]").count()
    player.close()
    player = Player(page, "square-of-six")
    player.keys("Enter")
    # A diamond is on the line between the two squares of its offer, and no other offer has one.
    sizes = page.locator(".offer.crossed rect").evaluate_all(
        "all => all.map(rect => [rect.width.baseVal.value, rect.height.baseVal.value])"
    )
    assert sizes and all(size == [196, 96] for size in sizes)
    player.close()
    Player(page, "bee").keys("Enter")
    expect(page.locator(".offer rect").first).to_be_visible()
    expect(page.locator(".offer.crossed, .offer circle")).to_have_count(0)


def test_a_move_cuts_short_the_search_for_a_hint(visit, site):
    player = Player(visit(f"{site}endless.html"), "endless")
    typed = player.dialog.get_by_role("textbox", name="Move")
    typed.fill("S3")
    player.keys("Enter")
    player.dialog.get_by_role("button", name="Hint", exact=True).click()
    expect(player.status).to_have_text("Looking for a hint…")
    typed.fill("S2")
    player.keys("Enter")
    expect(player.status).to_contain_text("S2: ")


def test_a_failed_load_says_so_and_can_be_tried_again(visit, site):
    page = visit(site, tolerant=True)
    page.route("**/play/rules.js", lambda route: route.abort(), times=1)
    player = Player(page, "unmatched")
    expect(player.status).to_contain_text("Play could not be started")
    player.dialog.get_by_role("button", name="Try again").click()
    expect(player.status).to_contain_text("Drag a piece", timeout=STARTING)


def test_hints_need_no_webassembly(visit, site):
    page = visit(site)
    page.evaluate("delete window.WebAssembly")
    player = Player(page, "dominosa")
    expect(player.status).to_contain_text("WebAssembly")
    player.close()
    page.get_by_role("button", name="Hints: dominosa").click()
    page.get_by_role("button", name="Next move").click()
    expect(player.status).to_contain_text(re.compile(r"Step 1 of .*, so (join|split) r", re.DOTALL))
