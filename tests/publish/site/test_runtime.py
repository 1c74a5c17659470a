import gzip
import json
from base64 import b64decode
from pathlib import Path

import mdurl
import pytest

from donimoes_docs import check_book
from donimoes_docs.play import requests
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.site import runtime
from donimoes_docs.publish.site.scripts import joined_script


@pytest.fixture
def make(write, tmp_path, monkeypatch):
    """A book's Runtime and Edition, on an install whose Pyodide is a stand-in or is missing."""

    def make(play, parts=("pyodide-1.js",), more=""):
        for name in *parts, "LICENSE-Pyodide.txt":
            write(f"install/runtime/{name}", name)
        monkeypatch.setattr(runtime, "templates_folder", lambda: tmp_path / "install")
        write("book/book.toml", f'play = "{play}"\n{more}\n[puzzles]\nmine = "mine:Mine"')
        write("book/mine.py", "import json, donimoes_docs\nfrom parts.more import Mine")
        write("book/parts/more.py", "class Mine: ...")
        write("book/private.py", "ANSWERS = 1")
        write("book/index.md", "# A")
        edition = Edition(check_book(tmp_path / "book"))
        return runtime.Runtime(edition), edition

    return make


def rules_in(files):
    data = json.loads(files["play/rules.js"]().partition(b"(")[2][:-2])
    return data["book"], names_in(data["packs"])


def names_in(packs):
    headers = (gzip.decompress(b64decode(pack)).partition(b"\n")[0] for pack in packs)
    return [name for header in headers for name in json.loads(header)]


@pytest.mark.parametrize(
    ("play", "playable"), [("off", []), ("built-in", ["mirror"]), ("all", ["mirror", "mine"])]
)
def test_the_setting_says_what_is_played_and_published(make, play, playable):
    made, edition = make(play)
    puzzles = edition.book.catalogue.puzzles
    assert not made.files()
    assert [name for name in ("mirror", "mine", "nobody") if made.plays(puzzles, name)] == playable
    assert bool(made.files()) == bool(playable) and not edition.diagnostics
    if playable:
        book, names = rules_in(made.files())
        theirs = [name for name in names if not name.startswith("donimoes_docs/")]
        assert theirs == (["mine.py", "parts/more.py"] if play == "all" else [])
        assert list(book["puzzles"]) == playable[1:]
        assert "donimoes_docs/puzzles/mirror/rules.py" in {name.removesuffix("c") for name in names}
        assert {"play/pyodide-1.js", "play/LICENSE-Pyodide.txt"} < made.files().keys()


def test_play_is_lettered_in_a_books_own_script(make, write):
    write("book/_locale/ru.po", 'msgid "Seat {seat}"\nmsgstr "Место {seat}"')
    made, edition = make("built-in", more='language = "ru"')
    assert made.plays(edition.book.catalogue.games, "domin")
    book, _ = rules_in(made.files())
    deal = {"do": "choose", "values": {"seed": "2"}, "begins": True}

    def letters(book):
        requests.start(json.dumps(book))
        requests.answer('{"do": "open", "game": "domin"}')
        return json.loads(requests.answer(json.dumps(deal)))["looks"]

    assert set("Место") <= book["glyphs"].keys()
    assert letters(book) != letters(book | {"glyphs": {}})


def test_the_packed_rules_do_not_say_which_system_packed_them():
    assert b64decode(runtime.packed({"a.py": b""}))[9] == 255


@pytest.mark.skipif(not runtime.pyodide_parts(), reason="the runtime is not fetched")
def test_a_folder_goes_as_bytecode_only_while_all_of_it_is_as_it_was_compiled():
    top = Path(mdurl.__file__).parent
    modules = {f"mdurl/{path.name}": path.read_bytes() for path in sorted(top.glob("*.py"))}
    assert names_in(runtime.module_packs(modules)) == [f"{name}c" for name in modules]
    modules["mdurl/__init__.py"] += b"# Changed"
    assert names_in(runtime.module_packs(modules)) == [*modules]


def test_an_install_with_no_runtime_says_so_once(make):
    made, edition = make("built-in", parts=())
    assert not any(made.plays(edition.book.catalogue.puzzles, name) for name in ("mirror", "bee"))
    assert not made.files()
    assert [(each.code, each.severity) for each in edition.diagnostics] == [("no-play", "note")]


def test_a_joined_script_has_each_module_once_and_before_its_use():
    text = joined_script("player/runtime").decode()
    assert "\nimport " not in text and "\nexport " not in text
    assert text.index("const $loading =") < text.index("const { loadData } = $loading;")
