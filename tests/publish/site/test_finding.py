"""A reader finds a way round the site, in Chromium."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from donimoes_docs import build_book

pytestmark = pytest.mark.slow

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True}
FILLER = "Lay a tile and draw another.\n\n" * 60
LONG = f"""\
# Long {{players=2-4}}

## Play

{FILLER}A spin**ner** is the double [5|5].

> [!TIP]- A hint
> Keep the aardvark.

{FILLER}
## Map

```dungeon
tiles: 46 36 13 25 66 12
```
"""
PAIR = "# Pair {players=2}\n\nTwo players take 3 tiles.\n\n```domino\n" + "1|2 " * 16 + "\n```\n"


@pytest.fixture(scope="module")
def folder(make_sample, tmp_path_factory):
    book = make_sample(tmp_path_factory.mktemp("finding") / "book")
    (book / "long.md").write_text(LONG, encoding="utf-8")
    (book / "pair.md").write_text(PAIR, encoding="utf-8")
    assert build_book(book, book.parent / "site", pdf=False).written
    return book.parent / "site"


@pytest.fixture(scope="module")
def site(folder, host):
    return host(folder)


def find(page, query):
    page.get_by_role("searchbox").fill(query)
    page.keyboard.press("Enter")


def audit(page):
    violations = Axe().run(page).response["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in violations] == []


def test_search_lands_on_the_word_and_marks_it(visit, folder):
    page = visit((folder / "index.html").as_uri(), **PHONE)
    marks = page.locator("main mark")
    find(page, "spinner")
    page.wait_for_url("**/long.html#play")
    # The words are marked again once the page has loaded.
    page.evaluate("new Promise((done) => setTimeout(done))")
    expect(marks).to_have_text(["spin", "ner"])
    expect(marks.first).to_be_in_viewport()
    assert page.url.endswith("/long.html#play")

    find(page, "aardvarks")
    expect(marks).to_have_text(["aardvark"])
    expect(marks).to_be_in_viewport()

    find(page, "5|5")
    expect(marks.get_by_alt_text("5-5")).to_be_in_viewport()


@pytest.mark.parametrize("query", ["3 players", "three-player"])
def test_a_number_of_players_finds_a_game_by_its_range(visit, site, query):
    page = visit(site)
    page.get_by_role("searchbox").fill(query)
    expect(page.locator(".found strong").first).to_have_text("Long")
    page.get_by_role("searchbox").fill("7 players")
    expect(page.locator(".found [role=status]")).to_have_text("No results")


def test_enter_is_honoured_once_the_index_arrives(visit, site):
    page, held = visit(site), []
    page.route("**/search.js", lambda route: held.append(route))
    with page.expect_request("**/search.js"):
        find(page, "aardvark")
    expect(page.locator(".found [role=status]")).to_have_text("Searching…")
    held[0].continue_()
    expect(page.locator("main mark")).to_be_in_viewport()
    audit(page)


def test_an_index_that_failed_to_load_is_tried_again(visit, site):
    page = visit(site, tolerant=True)
    page.route("**/search.js", lambda route: route.abort())
    find(page, "aardvark")
    expect(page.locator(".found [role=status]")).to_contain_text("could not be loaded")
    page.unroute("**/search.js")
    page.keyboard.press("Enter")
    expect(page.locator("main mark")).to_be_in_viewport()


@pytest.mark.parametrize("options", [{}, PHONE], ids=["desktop", "phone"])
def test_the_bar_stays_in_reach_and_typing_leaves_the_page_still(visit, site, options):
    page = visit(site + "long.html", **options)
    page.evaluate("scrollTo(0, 1500)")
    box = page.get_by_role("searchbox").bounding_box()
    assert box["y"] >= 0
    page.mouse.click(box["x"] + 20, box["y"] + 10)
    page.keyboard.type("double")
    expect(page.locator(".found a").first).to_be_in_viewport()
    assert page.evaluate("scrollY") == 1500


@pytest.mark.parametrize(
    ("opener", "opened", "has_scripts"),
    [(".menu", ".chapters", True), (".menu", ".chapters", False), (".finder", ".is-open", True)],
)
def test_a_tap_outside_closes_and_presses_nothing(visit, site, opener, opened, has_scripts):
    page = visit(site + "long.html", java_script_enabled=has_scripts, **PHONE)
    hint = page.locator("main summary")
    hint.scroll_into_view_if_needed()
    box = page.locator(opener).bounding_box()
    page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    expect(page.locator(opened)).to_be_visible()
    if has_scripts:
        audit(page)
    expect(hint).to_be_in_viewport()
    page.touchscreen.tap(335, hint.bounding_box()["y"] + 10)
    expect(page.locator(opened)).to_be_hidden()
    expect(page.get_by_text("aardvark")).to_be_hidden()
    page.touchscreen.tap(335, hint.bounding_box()["y"] + 10)
    expect(page.get_by_text("aardvark")).to_be_visible()


def test_a_headings_link_is_copied(visit, site):
    page = visit(site + "long.html", permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("heading", name="Map", exact=True).get_by_role("link").click()
    expect(page.get_by_text("The link is copied.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == page.url == site + "long.html#map"


def test_a_map_can_be_enlarged(visit, site):
    page = visit(site + "long.html", **PHONE)
    figure = page.locator("figure", has_text="The map")
    figure.get_by_role("button", name="Enlarge").click()
    large = page.get_by_role("dialog").get_by_role("img")
    width = large.bounding_box()["width"]
    assert width > 1.4 * figure.get_by_role("img").bounding_box()["width"]
    page.get_by_role("button", name="Larger").click()
    assert large.bounding_box()["width"] > 1.4 * width
    audit(page)
    page.keyboard.press("Escape")
    expect(figure.get_by_role("button")).to_be_focused()


def test_back_closes_the_magnifier_and_closing_it_leaves_no_step_behind(visit, site):
    page = visit(site, **PHONE)
    page.goto(site + "long.html")
    enlarge = page.locator("figure", has_text="The map").get_by_role("button", name="Enlarge")
    enlarge.click()
    page.go_back()
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(enlarge).to_be_in_viewport()
    enlarge.click()
    page.get_by_role("dialog").get_by_role("button", name="Close").click()
    page.wait_for_function("history.state === null")
    page.go_back()
    expect(page).to_have_url(site)


def test_only_a_figure_that_is_cut_off_says_that_it_scrolls(visit, site):
    page = visit(site + "pair.html", **PHONE)
    note = page.get_by_text("Scroll sideways")
    expect(note).to_be_visible()
    page.set_viewport_size({"width": 1400, "height": 700})
    expect(note).to_be_hidden()


def test_the_list_of_sections_follows_the_scrolling(visit, site):
    page = visit(site + "long.html")
    current = page.locator(".sections [aria-current]")
    for top, section in (1500, ["Play"]), (99999, ["Map"]), (1500, ["Play"]):
        page.evaluate("top => scrollTo(0, top)", top)
        expect(current).to_have_text(section)


def test_the_cards_are_narrowed_by_number_of_players(visit, site):
    page = visit(site)
    titles = page.locator(".contents a:visible")
    for count, shown in ("1", ["Dominosa", "Sliders"]), ("2", ["Long", "Pair"]), ("3", ["Long"]):
        page.get_by_role("radio", name=count).check()
        expect(titles).to_have_text(shown)
    titles.click()
    page.wait_for_url("**/long.html*")
    page.go_back()
    expect(titles).to_have_text(["Long"])
    page.reload()
    expect(titles).to_have_text(["Long"])
    expect(page.get_by_role("radio", name="3")).to_be_checked()
    page.get_by_role("radio", name="Any").check()
    expect(titles).to_have_count(6)
