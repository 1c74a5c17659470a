"""Dark pages where they are hardest: in WebKit, and after Back."""

import base64
import re
import shutil
from io import BytesIO

import pytest
from PIL import Image

from donimoes_docs import build_book
from donimoes_docs.publish.resources import templates_folder

pytestmark = pytest.mark.slow

BOOK = "# Tiles\n\nPlay the [0|0].\n\n```domino\n0|0\n```\n"
FACES = {(0xFD, 0xFA, 0xF1): "light", (0x2E, 0x32, 0x3B): "dark"}
BLANK_HALVES = """return [...document.images].map(image => image.getBoundingClientRect())
    .map(box => [box.x + box.width / 4, box.y + box.height / 2].map(n => n * devicePixelRatio))"""


@pytest.fixture(scope="module")
def site(tmp_path_factory, host):
    folder = tmp_path_factory.mktemp("shade")
    (folder / "book.md").write_text(BOOK, encoding="utf-8")
    assert build_book(folder / "book.md", folder / "site", pdf=False).written
    html = (folder / "site/index.html").read_text("utf-8")
    (folder / "site/scriptless.html").write_text(re.sub("<script.*?</script>", "", html), "utf-8")
    return host(folder / "site")


@pytest.mark.parametrize(
    ("webkit", "system", "other"),
    [("dark", "dark", "light"), ("light", "light", "dark")],
    indirect=["webkit"],
)
def test_in_webkit_a_diagram_and_a_tile_follow_the_page(webkit, eventually, site, system, other):
    def run(script):
        return webkit("/execute/sync", script=script, args=[])

    def faces():
        screen = Image.open(BytesIO(base64.b64decode(webkit("/screenshot", "GET")))).convert("RGB")
        return [FACES.get(screen.getpixel((int(x), int(y)))) for x, y in run(BLANK_HALVES)]

    for name in "scriptless", "index":
        webkit("/url", url=f"{site}{name}.html")
        eventually(faces, [system] * 2)
    for shade in other, system:
        run("document.querySelector('button[data-shade]').click()")
        eventually(faces, [shade] * 2)


def test_no_style_needs_light_dark_which_older_browsers_lack():
    sheets = [*templates_folder().glob("*/*.css")]
    assert sheets and not [each.name for each in sheets if "light-dark(" in each.read_text("utf-8")]


def test_a_dark_page_has_the_authors_colours_and_a_light_ground_for_their_picture(visit, tmp_path):
    (tmp_path / "book/_theme").mkdir(parents=True)
    (tmp_path / "book/index.md").write_text("# Art\n\n![A sketch](sketch.png 'Ours')\n", "utf-8")
    (tmp_path / "book/_theme/extra.css").write_text(
        ":root { --paper: var(--on-light, #ffe) var(--on-dark, #001);"
        " --ink: light-dark(#100, #eff); }",
        "utf-8",
    )
    Image.new("RGBA", (60, 60)).save(tmp_path / "book/sketch.png")
    assert build_book(tmp_path / "book", tmp_path / "site", pdf=False).written
    page = visit((tmp_path / "site/index.html").as_uri(), color_scheme="dark")

    def colours():
        look = "body => [getComputedStyle(body).backgroundColor, getComputedStyle(body).color]"
        return page.locator("body").evaluate(look)

    def middle(picture):
        shot = Image.open(BytesIO(picture.screenshot())).convert("RGB")
        return shot.getpixel((shot.width // 2, shot.height // 2))

    assert colours() == ["rgb(0, 0, 17)", "rgb(238, 255, 255)"]
    assert middle(page.locator("main img")) == (255, 255, 255)
    page.locator("main img").click()
    assert middle(page.locator(".magnifier img")) == (255, 255, 255)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Dark page").click()
    assert colours() == ["rgb(255, 255, 238)", "rgb(17, 0, 0)"]
    assert middle(page.locator("main img")) == (255, 255, 238)


def test_back_brings_a_cached_page_in_the_shade_last_chosen(browser, eventually, site):
    with browser.browser_type.launch(
        executable_path=next(
            filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"]))
        ),
        args=["--disable-background-networking", "--disable-component-update"],
        ignore_default_args=["--disable-back-forward-cache"],
    ) as caching:
        context = caching.new_context()
        page = context.new_page()
        page.goto(site)
        # Playwright loses hold of a page that comes out of the cache, so the page leaves a note.
        page.evaluate("""() => addEventListener("pageshow", ({ persisted }) => {
            const button = document.querySelector("button[data-shade]");
            const shade = getComputedStyle(document.body).colorScheme;
            localStorage.note = [persisted, shade, button.ariaPressed];
        })""")
        page.goto(site + "404.html")
        page.get_by_role("button", name="Dark page").click()
        page.evaluate("history.back()")
        other = context.new_page()
        other.goto(site + "scriptless.html")
        eventually(lambda: other.evaluate("localStorage.note"), "true,dark,true")
