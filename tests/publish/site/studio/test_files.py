"""What a site holds of the studio."""

import re
import runpy
from pathlib import Path

import pytest

from donimoes_docs import build_book, check_book
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.site.pages import site_files
from donimoes_docs.publish.site.studio.files import _LIBRARIES
from donimoes_docs.publish.site.studio.links import shared_text

MOVE = "```move source\nplay: 25R\n\n2|5\n\n1|3 4|6\n```\n"
QUOTED = "> ~~~domino source numerals\n> 1|2\n> ~~~\n"
CHAPTER = f"# Sliders {{puzzle=unmatched}}\n\n{MOVE}\n{QUOTED}\n```domino\n3|4\n```\n"


@pytest.fixture
def site(write):
    def site(settings):
        write("book/index.md", CHAPTER)
        return site_files(Edition(check_book(write("book/book.toml", settings).parent)))

    return site


def test_a_site_holds_none_of_the_studio_unless_it_asks(site):
    files = site("")
    assert [name for name in files if re.search("studio|codemirror|python", name)] == []
    assert b"studio" not in files["index.html"]()


def test_each_block_with_its_source_opens_in_the_studio_and_works_there(site, write):
    files = site('studio = true\nplay = "off"\n')
    html = files["index.html"]().decode()

    texts = [*map(shared_text, re.findall('<a [^>]*href="studio/index.html(#.*?)"', html))]

    assert [text.partition("\n\n")[2] for text in texts] == [MOVE, QUOTED.replace("> ", "")]
    assert [check_book(write("alone.md", text)).diagnostics for text in texts] == [(), ()]
    assert {"studio/index.html", "studio/python.js", "play/LICENSE-Pyodide.txt"} <= files.keys()
    # A reader's page loads nothing of it.
    assert html.count("studio/") == len(texts)


def test_the_install_compiles_the_libraries_that_the_studio_ships():
    script = runpy.run_path(str(Path(__file__).parents[4] / "scripts/fetch_runtime.py"))
    assert script["_LIBRARIES"] == _LIBRARIES


def test_the_libraries_come_with_their_licences(site):
    licences = site("studio = true\n")["studio/LICENSE-libraries.txt"]().decode()
    parts = re.split(r"(?m)^[\w-]+ [0-9]+\.[0-9.]+$", licences)[1:]
    assert len(parts) == 8
    assert all("Copyright" in part for part in parts)


@pytest.mark.slow
@pytest.mark.parametrize("webkit", ["light"], indirect=True)
def test_in_webkit_a_reader_follows_a_blocks_link_into_the_studio(
    webkit, eventually, host, write, tmp_path
):
    def run(script):
        return webkit("/execute/sync", script=script, args=[])

    write("book/index.md", CHAPTER)
    build_book(write("book/book.toml", "studio = true").parent, tmp_path / "site", pdf=False)
    webkit("/url", url=host(tmp_path / "site"))
    webkit("/url", url=run("return document.querySelector('[href^=studio]').href"))

    page = "document.querySelector('iframe').contentDocument"
    look = f"return {page}.querySelector('.example pre')?.textContent.slice(0, 9)"
    eventually(lambda: run(look), "play: 25R", seconds=120)
