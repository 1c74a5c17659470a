import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from donimoes_docs import build_book

PHONE = {"width": 360, "height": 700}
PAGES = ["index", "slide", "grid", "цель", "wrong", "odd", "solutions", "404"]
WRONG = "# Slips {puzzle=unmatched}\n## Problem 1\n```domino\n2|0\n\n  1 3|4\n  -\n  6\n```\n"
ODD = "# Odd\n\nשלום עולם!\n\n게임\n\n```domino\n" + "1|2 " * 30 + "\n```\n"
BEE = """\
# Bee Donimoes
## Problem 1
```domino
0 1|3 2|0
-
1 2|1 0|0

2 1 3 3|3
- - -
2 1 0 3|2
```
```solution
Moves for 3: 1R2, 1D1L1, 1U2, 2L2D1, 1D2.
```
"""


@pytest.fixture(scope="module")
def folder(make_sample, tmp_path_factory):
    book = make_sample(tmp_path_factory.mktemp("browser") / "book")
    (book / "wrong.md").write_text(WRONG + "```solution\n20R, 16U\n```\n", encoding="utf-8")
    (book / "odd.md").write_text(ODD, encoding="utf-8")
    (book / "bee.md").write_text(BEE, encoding="utf-8")
    assert build_book(book, book.parent / "sub-path", keep_going=True).written
    return book.parent / "sub-path"


@pytest.fixture(scope="module")
def site(folder, host):
    return host(folder)


def places(page):
    return page.eval_on_selector_all(".player-board > g", "all => all.map(g => g.style.transform)")


def open_player(visit, address, **options):
    page = visit(address, **options)
    page.get_by_role("button", name="Hints").click()
    expect(page.locator(".player-status")).to_have_text("The start")
    return page


def test_a_solution_steps_to_its_end_and_back_one_hint_at_a_time(visit, site):
    page = open_player(visit, site + "slide.html")
    moves, start = page.locator(".player-moves button"), places(page)
    expect(moves).to_have_count(0)

    page.get_by_role("button", name="Next move").click()
    expect(moves).to_have_text(["20R"])
    assert sum(a != b for a, b in zip(start, places(page), strict=True)) == 1

    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".player-status")).to_have_text("Move 3 of 3: 16U. Solved!")
    expect(page.locator(".player-moves [aria-current]")).to_have_text("16U")

    page.get_by_role("button", name="Back").click()
    expect(page.locator(".player-status")).to_have_text("Move 2 of 3: 20R")
    page.keyboard.press("Home")
    assert places(page) == start
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Hints")).to_be_focused()


def test_a_drag_gives_nothing_away_and_show_all_asks_first(visit, site):
    page = open_player(visit, site + "slide.html", has_touch=True, viewport=PHONE)
    stage, moves = page.locator(".player-stage"), page.locator(".player-moves button")
    stage.tap()
    stage.drag_to(stage, target_position={"x": 10, "y": 10})
    page.keyboard.press("End")
    page.get_by_role("button", name="Show all").dblclick()
    page.get_by_role("button", name="Show all").tap()
    expect(moves).to_have_count(0)
    page.get_by_role("button", name="Show every move?").tap()
    expect(moves).to_have_count(3)
    expect(page.locator(".player-status")).to_have_text("The start")
    page.keyboard.press("End")
    expect(page.locator(".player-status")).to_contain_text("Solved")
    page.reload()
    expect(page.locator(".player-status")).to_have_text("The start")
    expect(moves).to_have_count(0)

    for _ in range(3):
        page.keyboard.down("ArrowRight")
    expect(moves).to_have_count(1)
    page.get_by_role("button", name="Hide").tap()
    page.reload()
    expect(page.locator(".player-status")).to_have_text("The start")
    expect(moves).to_have_count(0)


@pytest.mark.parametrize("how", ["Escape", "Back"])
def test_closing_the_player_returns_to_its_button(visit, site, how):
    page = visit(site + "slide.html", viewport={"width": 360, "height": 300})
    page.evaluate("location.hash = document.querySelector('main h1').id")
    button = page.get_by_role("button", name="Hints")
    button.click()
    expect(page.locator(".player-status")).to_have_text("The start")
    page.go_back() if how == "Back" else page.keyboard.press(how)
    expect(page).not_to_have_url(re.compile("#/"))
    expect(button).to_be_focused()
    expect(button).to_be_in_viewport()


def test_a_move_is_marked_and_told_and_the_place_outlasts_a_reload_and_back(visit, site):
    page = open_player(visit, site + "slide.html", viewport={"width": 667, "height": 300})
    expect(page.locator(":root")).to_have_css("overflow-y", "hidden")
    expect(page.get_by_role("button", name="Next move")).to_be_in_viewport(ratio=1)
    page.keyboard.press("ArrowRight")
    page.reload()
    expect(page.locator(".player-words")).to_have_text("domino 20, one square right")
    expect(page.locator(".player-marks .last")).to_have_count(1)
    expect(page.get_by_role("img", name="domino 20 at row 1, column 1")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.get_by_role("button", name="Hints").click()
    expect(page.locator(".player-status")).to_have_text("Move 1 of 3: 20R")


def test_the_heading_of_a_first_round_is_no_hint(visit, site):
    page = open_player(visit, site + "bee.html")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".player-status")).to_have_text("Move 1 of 5: 1R2")


def test_a_wrong_solution_never_ends_as_solved(visit, site):
    page = open_player(visit, site + "wrong.html")
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    expect(page.locator(".player-status")).to_contain_text("Wrong: 16U")


def test_frames_and_the_index_load_only_on_demand(visit, site):
    page = visit(site + "slide.html")
    loaded = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert any("diagrams/" in name for name in loaded)
    assert not [name for name in loaded if re.search(r"moves/|search\.js|stemmer\.js", name)]


def test_the_player_and_search_work_from_a_folder_with_no_server(visit, folder):
    page = open_player(visit, (folder / "slide.html").as_uri())
    page.keyboard.press("Escape")
    page.get_by_role("searchbox").fill("dominosa")
    expect(page.locator(".found a").first).to_contain_text("Dominosa")


@pytest.mark.parametrize(
    ("query", "heading"),
    [
        ("sliders problem 1", "Problem 1"),
        ("sliding rectangles", "Sliders"),
        ("ПРЯМОУГ", "Цель"),
        ("cafe", "Цель"),
        ("게임", "Odd"),
    ],
)
def test_search_leads_to_the_section(visit, site, query, heading):
    page = visit(site)
    page.get_by_role("searchbox").fill(query)
    expect(page.locator(".found [role=status]")).to_have_text("1 result")
    page.keyboard.press("Enter")
    expect(page.locator(":target")).to_have_text(heading)


@pytest.mark.parametrize("query", ["20R", "가을"], ids=["a solution", "other Korean syllables"])
def test_search_does_not_find(visit, site, query):
    page = visit(site)
    page.get_by_role("searchbox").fill(query)
    expect(page.locator(".found [role=status]")).to_have_text("No results")


def test_links_lead_from_a_problem_to_its_solution_and_back(visit, site):
    page = visit(site)
    page.get_by_role("link", name="a puzzle").click()
    page.get_by_role("link", name="Solution of Sliders problem 1").click()
    expect(page.get_by_text("20R, 20R, 16U")).to_be_visible()
    expect(page.get_by_text("20R, 16U", exact=True)).to_be_hidden()
    page.get_by_role("link", name="Problem: Sliders problem 1").click()
    expect(page).to_have_url(site + "slide.html#problem-1")


def test_the_book_reads_on_a_phone_without_javascript(visit, site):
    page = visit(site, java_script_enabled=False, viewport=PHONE)
    expect(page.get_by_role("searchbox")).to_be_hidden()
    page.get_by_role("button", name="Chapters").click()
    page.locator(".chapters").get_by_role("link", name="Solutions").click()
    expect(page.get_by_text("20R, 20R, 16U")).to_be_hidden()
    page.get_by_text("Checked: 3 moves").click()
    expect(page.get_by_text("20R, 20R, 16U")).to_be_visible()


def test_the_shade_is_remembered_and_reaches_the_diagrams(visit, site):
    page = visit(site + "slide.html")
    light = page.locator(".card img").screenshot()
    page.get_by_role("button", name="Dark page").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(22, 24, 29)")
    dark = visit(site + "slide.html", color_scheme="dark").locator(".card img").screenshot()
    assert page.locator(".card img").screenshot() == dark != light


@pytest.mark.parametrize(
    "options", [{"viewport": PHONE}, {"color_scheme": "dark"}], ids=["phone", "dark desktop"]
)
def test_no_page_scrolls_sideways_or_breaks_an_accessibility_rule(visit, site, options):
    def audit():
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
        violations = Axe().run(page).response["violations"]
        assert [(v["id"], v["nodes"][0]["html"]) for v in violations] == [], page.url

    page = open_player(visit, site + "slide.html", **options)
    page.keyboard.press("ArrowRight")
    audit()
    for name in PAGES:
        page.goto(f"{site}{name}.html")
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        audit()
    page.get_by_role("searchbox").fill("slide")
    expect(page.locator(".found [role=status]")).to_have_text(re.compile("[0-9] result"))
    audit()


def test_a_wide_board_stays_legible_on_a_phone_and_hebrew_starts_at_the_right(visit, site):
    page = visit(site + "odd.html", viewport=PHONE)
    assert page.locator("figure img").bounding_box()["width"] >= 60 * 14
    edge = """paragraph => {
        const range = document.createRange();
        range.selectNodeContents(paragraph);
        return range.getBoundingClientRect().left;
    }"""
    assert page.get_by_text("שלום").evaluate(edge) > PHONE["width"] / 2
