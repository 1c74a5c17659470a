import http.client
import re
import subprocess
import sys
import threading
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from donimoes_docs.publish.preview.live_book import LiveBook
from donimoes_docs.publish.preview.server import PreviewServer

LONG = "# Long\n\n" + "".join(
    f"## Part {n}\n\n<details><summary>Hint</summary>\n\nSecret {n}.\n\n</details>\n\n"
    for n in range(30)
)


@pytest.fixture
def port(sample):
    command = [sys.executable, "-m", "donimoes_docs", "serve", str(sample), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield int(re.search(r":(\d+)/", next(x for x in server.stdout if "Serving" in x))[1])
        finally:
            server.kill()


def test_the_page_follows_the_source_through_a_fault_and_back(port, sample, visit):
    page = visit(f"http://127.0.0.1:{port}/slide.html", tolerant=True)
    chapter = sample / "slide.md"
    sound = chapter.read_bytes()
    chapter.write_bytes(sound.replace(b"play: 25R", b"play: 25U\nlegal: yes"))
    expect(page.locator(".example + .fault")).to_contain_text("25U")
    chapter.write_bytes(sound + b"\nMended.\n")
    expect(page.locator("main")).to_contain_text("Mended.")
    expect(page.locator(".fault")).to_have_count(0)


def test_a_fault_in_another_chapter_is_named_and_linked(port, sample, visit):
    page = visit(f"http://127.0.0.1:{port}/grid.html", tolerant=True)
    banner = page.get_by_role("complementary", name="Faults in the book")
    expect(banner).to_have_count(0)
    saved = sample / "slide.tmp"
    saved.write_bytes((sample / "slide.md").read_bytes().replace(b"20R, 20R", b"20R"))
    saved.replace(sample / "slide.md")
    expect(banner).to_contain_text(re.compile(r"1 error\s+slide.md:24:6 16U runs into"))
    banner.get_by_role("link").click()
    expect(page.locator(".card .fault")).to_be_in_viewport()


def test_a_save_or_a_rename_keeps_the_place_and_the_open_hints(port, sample, write, visit):
    page = visit(f"http://127.0.0.1:{port}/index.html", tolerant=True)
    chapter = write(sample / "long.md", LONG)
    expect(page.locator("nav.chapters")).to_contain_text("Long")
    page.goto(f"http://127.0.0.1:{port}/long.html#part-2")
    page.locator("main summary").nth(15).click()
    top = page.evaluate("scrollY")

    def is_in_place(address):
        expect(page).to_have_url(re.compile(f"{address}#part-2$"))
        expect(page.locator("main details[open]")).to_contain_text(["Secret 15."])
        expect(page.locator("main details[open]")).to_have_count(1)
        return page.evaluate("scrollY") == top

    write(chapter, LONG + "The end.")
    expect(page.locator("main")).to_contain_text("The end.")
    assert is_in_place("long.html")
    chapter.rename(sample / "longer.md")
    assert is_in_place("longer.html")


@pytest.mark.slow
@pytest.mark.parametrize("webkit", ["light"], indirect=True)
def test_webkit_does_not_go_back_to_the_heading(sample, write, port, webkit, eventually):
    def run(script):
        return webkit("/execute/sync", script=script, args=[])

    write(sample / "slide.md", LONG)
    webkit("/url", url=f"http://127.0.0.1:{port}/slide.html#part-2")
    eventually(
        lambda: run("return [document.title.slice(0, 4), location.hash]"), ["Long", "#part-2"]
    )
    run("scrollTo({top: 1500, behavior: 'instant'})")
    write(sample / "slide.md", LONG + "The end.")
    state = "return [document.body.innerText.includes('The end.'), location.hash, scrollY]"
    eventually(lambda: run(state), [True, "#part-2", 1500])


def test_the_square_under_the_pointer_is_named(port, visit):
    page = visit(f"http://127.0.0.1:{port}/slide.html")
    board = page.locator(".card .board img")
    box = board.bounding_box()
    for across, down, name in (1 / 8, 5 / 6, "(0,0)"), (7 / 8, 1 / 2, "(3,1)"):
        board.hover(position={"x": box["width"] * across, "y": box["height"] * down})
        expect(page.get_by_role("tooltip")).to_have_text(name)
    page.locator("h1").hover()
    expect(page.get_by_role("tooltip")).to_be_hidden()


def test_the_server_stops_before_its_socket_is_closed(tmp_path):
    before = set(threading.enumerate())
    with PreviewServer(0, LiveBook(tmp_path, print)) as server:
        with suppress(KeyboardInterrupt), server.serving():
            (thread,) = set(threading.enumerate()) - before
            raise KeyboardInterrupt
        thread.join(30)
        assert not thread.is_alive()


@pytest.mark.slow
def test_only_the_site_is_served_and_only_to_this_machine(port, donimoes, sample):
    def get(path, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", port)
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read()[:5]

    assert get("/table-talk.pdf") == (200, b"%PDF-")
    assert get("/../book.toml")[0] == get("/book.toml")[0] == 404
    assert get("/", Host="example.org")[0] == 403
    taken = donimoes("serve", sample, "--port", port)
    assert (taken.exit_code, f"cannot use port {port}" in taken.output) == (1, True)
