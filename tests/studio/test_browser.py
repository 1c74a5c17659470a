"""What an author does in the studio, on its own server and in Pyodide.

The tests of each way share one page, since starting Pyodide takes seconds.
"""

import threading
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import Page, expect

from donimoes_docs.cli.commands.studio import command
from donimoes_docs.publish.site.studio.links import shared_fragment, shared_text
from donimoes_docs.studio.server import StudioServer
from tests.publish.site.test_games import FOLLOW_HINTS, HURRIED, READY

PROBLEM = """\
# Sliders {puzzle=unmatched}

## Problem 1

```domino
2|0

  1 3|4
  -
  6
```
"""
SOLVED = PROBLEM + "\n```solution\n20R, 20R, 16U\n```\n"
DESKTOP = {"width": 1300, "height": 900}
only_served = pytest.mark.parametrize("studio", ["served"], indirect=True)
only_static = pytest.mark.parametrize("studio", ["static"], indirect=True)


@dataclass
class Studio:
    tab: Page
    folder: Path

    def __post_init__(self):
        self.source = self.tab.get_by_role("textbox", name="Source")
        self.faults = self.tab.get_by_role("list", name="Faults").get_by_role("listitem")
        self.page = self.tab.frame_locator("iframe[title=Page]")

    def button(self, name):
        return self.tab.get_by_role("button", name=name, exact=True)

    def settle(self):
        self.tab.wait_for_selector(".sheet[aria-busy=false]", state="attached", timeout=120_000)

    def write(self, text):
        self.source.focus()
        self.tab.keyboard.press("ControlOrMeta+a")
        self.tab.keyboard.insert_text(text)
        self.settle()

    def holds(self, text):
        """The editor has only the lines in view in its element, so these texts are short."""
        expect(self.source.locator(".cm-line")).to_have_text(text.split("\n"))

    def downloaded(self, button):
        with self.tab.expect_download() as download:
            button.click()
        return Path(download.value.path()).read_bytes()

    def is_accessible(self):
        for frame in self.tab.frames:
            results = Axe().run(frame, options={"iframes": False, "preload": False})
            assert results.violations_count == 0, results.generate_report()


@pytest.fixture(scope="module", params=["served", "static"])
def studio(request, long_visit, tmp_path_factory):
    folder = tmp_path_factory.mktemp("studio")
    options = {"viewport": DESKTOP, "reduced_motion": "reduce"}
    if request.param == "static":
        command.main(["-o", str(folder)], standalone_mode=False)
        studio = Studio(long_visit((folder / "index.html").as_uri(), **options), folder)
        studio.settle()
        yield studio
        studio.tab.close()
        return
    (folder / "index.md").write_bytes(b"# Home\r\n")
    with StudioServer(folder, 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        studio = Studio(long_visit(server.address, **options), folder)
        studio.settle()
        yield studio
        studio.tab.close()
        server.shutdown()


@pytest.fixture(autouse=True)
def tidy_up(studio):
    """Leave the shared page usable for the next test, wherever this one stopped."""
    yield
    studio.tab.locator("dialog[open]").evaluate_all("all => all.forEach((one) => one.close())")
    studio.tab.set_viewport_size(DESKTOP)


def test_a_fault_is_underlined_and_mended_at_one_press(studio):
    studio.write(SOLVED.replace("16U", "16L"))

    expect(studio.tab.locator(".cm-lintRange-error")).to_have_text("16L")
    expect(studio.faults).to_contain_text(["the legal moves here are"])
    studio.is_accessible()
    studio.button("Change to 16U").click()

    studio.holds(SOLVED)
    expect(studio.faults).to_have_count(0)
    expect(studio.page.get_by_text("Checked: 3 moves")).to_be_visible()


@only_served
def test_a_diagram_is_typed_key_by_key_as_it_is_shown(studio):
    studio.write(" ")
    studio.tab.keyboard.press("Backspace")

    studio.tab.keyboard.type(PROBLEM)

    assert studio.source.locator(".cm-line").all_text_contents() == PROBLEM.split("\n")


def test_a_diagram_with_a_fault_is_dimmed(studio):
    studio.write(SOLVED)
    good = studio.page.locator("figure img").get_attribute("src")

    studio.write(SOLVED.replace("3|4", "3|"))

    expect(studio.page.locator("figure img")).to_have_attribute("src", good)
    expect(studio.page.locator("figure img")).to_have_css("opacity", "0.35")


def test_the_page_follows_the_typing_and_keeps_its_place(studio):
    studio.write("# Long\n\n" + "A line.\n\n" * 40 + "> [!HINT]-\n> Secret\n\nThe end")
    studio.page.locator("summary").click()
    frame = studio.tab.frames[1]
    place = frame.evaluate("scrollY")

    studio.source.press_sequentially(" is near.")

    expect(studio.page.get_by_text("The end is near.")).to_be_visible()
    expect(studio.page.get_by_text("Secret")).to_be_visible()
    assert frame.evaluate("scrollY") == place > 0


def test_the_moves_that_were_played_become_the_solution(studio):
    studio.write(PROBLEM)
    studio.page.get_by_role("button", name="Play").click()
    expect(studio.button("Hint")).to_be_enabled()
    expect(studio.button("Use as solution")).to_be_hidden()
    for move in "20R", "20R", "16U":
        studio.tab.get_by_role("textbox", name="Move").fill(move)
        studio.tab.keyboard.press("Enter")

    studio.button("Use as solution").click()

    studio.holds(SOLVED)


def test_solve_replaces_a_solution_as_one_step_of_undo(studio):
    wrong = SOLVED.replace("20R, 20R", "16D")
    studio.write(wrong)

    studio.page.get_by_role("button", name="Solve").click()

    studio.holds(SOLVED)
    studio.button("Undo").click()
    studio.holds(wrong)


def test_a_search_lets_the_page_follow_and_can_be_stopped(studio, hard_board):
    text = PROBLEM.partition("2|0")[0] + hard_board + "\n```\n"
    studio.write(text)
    studio.page.get_by_role("button", name="Solve").click()
    expect(studio.button("Stop")).to_be_visible()

    studio.write(text + "\nMeanwhile")
    expect(studio.page.get_by_text("Meanwhile")).to_be_visible()
    studio.button("Stop").click()

    expect(studio.tab.get_by_text("The search was stopped.")).to_be_visible()
    studio.holds(text + "\nMeanwhile")


def test_a_hand_that_was_played_is_inserted_as_a_record(studio):
    studio.write("# Fives {game=all-fives}\n")
    studio.page.get_by_role("button", name="Play").click()
    studio.tab.evaluate(f"() => {{ {HURRIED} }}")
    studio.tab.locator(".game-form .player-main").click()
    studio.tab.evaluate(FOLLOW_HINTS, [READY, -1])

    studio.button("Insert as a record").click()

    expect(studio.page.locator(".record")).to_be_visible()
    expect(studio.faults).to_have_count(0)


def test_a_picture_downloads_as_svg_and_as_png(studio):
    studio.write("# T\n\n```domino\n1|2\n```\n")
    studio.page.locator("figure").hover()

    svg = studio.downloaded(studio.page.get_by_role("button", name="Download as SVG"))
    png = studio.downloaded(studio.page.get_by_role("button", name="Download as PNG"))

    assert svg.startswith(b"<svg ")
    picture = Image.open(BytesIO(png)).convert("L")
    assert picture.width > 1.5 * picture.height > 100
    assert picture.getextrema()[0] < 60 < 240 < picture.getextrema()[1]


def test_every_example_of_the_menu_is_inserted_and_works(studio):
    studio.write("# Examples\n")
    for example in studio.tab.locator("#examples button").all():
        studio.button("Insert").click()
        example.click()
        expect(studio.source).to_be_focused()
    studio.settle()

    expect(studio.page.locator(".example")).to_have_count(8)
    expect(studio.faults).to_have_count(0)


def test_a_phone_has_the_text_and_the_page_in_tabs(studio):
    studio.write(SOLVED)
    studio.tab.set_viewport_size({"width": 360, "height": 700})
    studio.tab.emulate_media(color_scheme="dark")
    expect(studio.tab.locator("iframe")).to_be_hidden()

    studio.tab.get_by_role("tab", name="Page").click()

    expect(studio.page.get_by_role("button", name="Solve")).to_be_visible()
    expect(studio.source).to_be_hidden()
    assert studio.tab.evaluate("document.documentElement.scrollWidth") == 360
    studio.is_accessible()


def test_unsaved_text_survives_a_reload_and_a_closed_tab(studio):
    studio.write("# Not saved")
    other = Studio(studio.tab.context.new_page(), studio.folder)
    # The text needs no Python, so this tab is spared its start.
    other.tab.route("**/python.js", lambda route: route.abort())
    other.tab.goto(studio.tab.url)
    other.holds("# Not saved")

    other.source.press("End")
    other.tab.keyboard.insert_text(" yet")
    other.tab.reload()
    other.holds("# Not saved yet")
    other.tab.close()

    studio.holds("# Not saved yet")


@only_served
def test_a_studio_on_another_port_says_where_unsaved_text_is(studio):
    studio.write("# Left here")
    port = urlsplit(studio.tab.url).port
    with StudioServer(studio.folder, 0) as server, studio.tab.context.new_page() as other:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        other.goto(server.address)
        Studio(other, studio.folder).settle()
        notice = other.locator("#notice").inner_text()
        server.shutdown()
    assert f"--port {port}" in notice


@only_served
def test_a_save_asks_before_it_replaces_a_change_on_disk(studio):
    file = studio.folder / "index.md"
    studio.write("# Mine\n")
    file.write_bytes(b"# Theirs\r\n")

    studio.button("Save").click()

    expect(studio.tab.get_by_role("dialog")).to_contain_text("− # Theirs")
    studio.is_accessible()
    assert file.read_bytes() == b"# Theirs\r\n"
    studio.button("Save my text").click()
    expect(studio.tab.get_by_text("Saved", exact=True)).to_be_visible()
    assert file.read_bytes() == b"# Mine\r\n"


@only_served
def test_a_chapter_is_added_and_the_book_is_given_as_a_pdf(studio):
    studio.write("# Unsaved")
    studio.button("New chapter").click()
    studio.tab.get_by_label("Title").fill("Next One")
    studio.tab.keyboard.press("Enter")

    studio.holds("# Next One\n\n")
    assert (studio.folder / "next-one.md").is_file()
    assert studio.downloaded(studio.button("PDF")).startswith(b"%PDF")
    studio.tab.get_by_role("combobox", name="Chapter").select_option("index.md")
    studio.holds("# Unsaved")


@only_static
def test_a_file_is_opened_and_downloaded(studio, write):
    studio.write("# Mine")
    assert studio.downloaded(studio.button("Save")) == b"# Mine"

    studio.tab.locator("#file").set_input_files(write("a.md", "# Café\r\n".encode("utf-16")))

    studio.holds("# Café\n")


@only_static
def test_a_link_holds_the_chapter_and_asks_before_it_replaces_one(studio):
    studio.write(SOLVED)
    studio.button("Share").click()
    studio.tab.wait_for_url("**#text=*")
    link = studio.tab.url
    assert shared_text("#" + link.partition("#")[2]) == SOLVED
    studio.write("# Mine")

    studio.tab.goto(link)
    studio.button("Keep mine").click()
    studio.holds("# Mine")

    studio.tab.wait_for_url("**/index.html")
    studio.tab.goto(link)
    assert studio.downloaded(studio.button("Save mine, then replace")) == b"# Mine"
    studio.holds(SOLVED)


@only_static
def test_a_strangers_text_runs_nothing_and_loads_nothing(studio):
    text = (
        '---\nlanguage: de\ninclude: ["/"]\n---\n# Stranger {puzzle=os:system}\n\n'
        "<script>top.ran = 1</script>\n\n<img src=x onerror='top.ran = 1'>\n\n"
        "[Press](javascript:top.ran=1) ![Far](https://book.example/a.png)\n\n"
        "[Ours](/book/donimoes_docs/tiles.py) {{ 7 * 7 }}\n\n> [!TIP]\n> Ende\n\n"
        '```domino\n1|2\n---\nlabel:(0,0)"Жук"\n```\n'
    )
    studio.downloaded(studio.button("Save"))

    studio.tab.goto(studio.tab.url.partition("#")[0] + shared_fragment(text))

    expect(studio.page.get_by_text("Tipp")).to_be_visible()
    expect(studio.page.get_by_text("{{ 7 * 7 }}")).to_be_visible()
    expect(
        studio.page.locator("main :is(script, [onerror], [href^=javascript], [href^=blob])")
    ).to_have_count(0)
    assert studio.tab.evaluate("window.ran") is None
