"""Python starts in its worker under a strict Content Security Policy, with or without a server."""

import pytest
from playwright.sync_api import expect

from donimoes_docs import build_book
from donimoes_docs.publish.site.runtime import pyodide_parts

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not pyodide_parts(), reason="the runtime is not fetched"),
]

BOOK = "# Slide {puzzle=unmatched}\n\n## Problem 1\n\n```domino\n2|0\n\n  1 3|4\n  -\n  6\n```\n"
POLICY = "script-src 'self' 'wasm-unsafe-eval' blob:; worker-src 'self' blob:"
TEMPLATE = (
    '{% extends "base.html" %}{% block head %}'
    f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
    "{% endblock %}"
)
BOARD = ".player-board *"


@pytest.fixture(scope="module")
def addresses(tmp_path_factory, host):
    book = tmp_path_factory.mktemp("policy") / "book"
    (book / "_theme").mkdir(parents=True)
    (book / "_theme/main.html").write_text(TEMPLATE, "utf-8")
    (book / "index.md").write_text(BOOK, "utf-8")
    assert build_book(book, book.parent / "site", pdf=False).written
    page = (book.parent / "site/index.html").read_text("utf-8")
    (book.parent / "site/open.html").write_text(page.replace(POLICY, ""), "utf-8")
    return host(book.parent / "site"), (book.parent / "site/index.html").as_uri()


def test_play_starts_in_chromium(visit, addresses):
    for address in addresses:
        page = visit(address)
        page.locator("button[data-problem]").click()
        expect(page.locator(BOARD).first).to_be_attached(timeout=120_000)


@pytest.mark.parametrize("webkit", ["light"], indirect=True)
def test_play_starts_in_webkit(webkit, eventually, addresses):
    def run(script):
        return webkit("/execute/sync", script=script, args=[])

    # From a folder, WebKit plays only where there is no such policy.
    for address in addresses[0], addresses[1].replace("index.html", "open.html"):
        webkit("/url", url=address)
        run("document.querySelector('button[data-problem]').click()")
        eventually(lambda: run(f"return !!document.querySelector('{BOARD}')"), True, 60)
