"""Dark pages where they are hardest: in WebKit, and after Back."""

import base64
import re
import shutil
from io import BytesIO

import pytest
from PIL import Image

from donimoes_docs import build_book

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
