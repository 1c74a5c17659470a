"""Dark pages where they are hardest: in WebKit, and after Back."""

import base64
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import time
from http.client import HTTPConnection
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


def eventually(look, wanted):
    for _ in range(300):
        if (seen := look()) == wanted:
            break
        time.sleep(0.1)
    assert seen == wanted


@pytest.fixture
def webkit(request, tmp_path):
    """Sends a WebDriver command to WebKit, on a system of the shade that the test names."""
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        refuse = pytest.fail if os.environ.get("DONIMOES_CI") else pytest.skip
        refuse("this test needs the packages webkit2gtk-driver, xvfb and xauth")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]

    def send(path, method="POST", **values):
        connection = HTTPConnection("127.0.0.1", port, timeout=120)
        try:
            connection.request(method, path, json.dumps(values) if method == "POST" else None)
            response = connection.getresponse()
            value = json.load(response)["value"]
        finally:
            connection.close()
        assert response.status == 200, value
        return value

    def is_ready():
        try:
            return send("/status", "GET")["ready"]
        except ConnectionError:
            return False

    system = {"GTK_THEME": f"Adwaita:{request.param}", "HOME": str(tmp_path)}
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    with subprocess.Popen(command, env=os.environ | system, start_new_session=True) as driver:
        try:
            eventually(is_ready, True)
            session = "/session/" + send("/session", capabilities={})["sessionId"]
            yield lambda path, *method, **values: send(session + path, *method, **values)
            send(session, "DELETE")
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


@pytest.mark.parametrize(
    ("webkit", "system", "other"),
    [("dark", "dark", "light"), ("light", "light", "dark")],
    indirect=["webkit"],
)
def test_in_webkit_a_diagram_and_a_tile_follow_the_page(webkit, site, system, other):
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


def test_back_brings_a_cached_page_in_the_shade_last_chosen(browser, site):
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
