import http.client
import re
import subprocess
import sys
import threading
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from donimoes_docs.publish.preview.live_book import preview
from donimoes_docs.publish.preview.server import PreviewServer
from donimoes_docs.publish.preview.watching import fingerprint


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
    expect(banner).to_have_text("1 error in Solutions (1)")
    banner.get_by_role("link").click()
    expect(page.locator(".answers .fault")).to_be_in_viewport()


def test_the_server_stops_before_its_socket_is_closed():
    before = set(threading.enumerate())
    with PreviewServer(0) as server:
        with suppress(KeyboardInterrupt), server.serving():
            (thread,) = set(threading.enumerate()) - before
            raise KeyboardInterrupt
        thread.join(30)
        assert not thread.is_alive()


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


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("book.toml", "title = ", "bad-setting"),
        ("_theme/main.html", "{% if %}", "bad-template"),
        ("slide.md", ">" * 60 + " deep", "too-deep"),
        ("index.md", "[gone](gone.md)", "dead-link"),
    ],
)
def test_a_fault_anywhere_is_shown_on_the_first_page(sample, write, name, content, code):
    before = fingerprint(sample)
    write(sample / name, content)
    assert fingerprint(sample) != before
    assert code in preview(sample)[1]["index.html"]().decode()


def test_a_source_that_is_gone_is_explained_at_every_address(tmp_path):
    assert "unreadable-file" in preview(tmp_path / "gone.md")[1]["404.html"]().decode()


def test_a_puzzle_that_cannot_draw_itself_is_shown_as_a_fault(sample, write):
    code = """\
from donimoes_docs.puzzles.unmatched.rules import Unmatched

class Blind(Unmatched):
    def draw(self, state):
        raise SystemExit("no pen")
"""
    write(sample / "blind.py", code)
    write(sample / "book.toml", '[puzzles]\nblind = "blind:Blind"\n')
    problem = (sample / "slide.md").read_text("utf-8").partition("## Problem")[2]
    write(sample / "more.md", "# More {puzzle=blind}\n## Problem" + problem)
    assert "SystemExit: no pen" in preview(sample)[1]["more.html"]().decode()
