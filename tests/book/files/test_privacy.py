"""Only what the author plainly meant to publish leaves their folder."""

import gzip
import re
from base64 import b64decode
from pathlib import Path

import pytest

from donimoes_docs import build_book, check_book
from donimoes_docs.publish.building import export_book
from donimoes_docs.publish.fonts import shipped_folder
from donimoes_docs.publish.preview.watching import Watch
from tests.book.samples import codes, contents_of, picture, write_book

OUTSIDE = {
    "private/scan.png": picture(),
    "private/diary.md": "# SECRET diary\n\n![Scan](scan.png) [Home](../book/index.md)",
    "private/notes.txt": "SECRET",
    "private/words.csv": "Home,SECRET",
    "private/de.po": 'msgid "Contents"\nmsgstr "SECRET"\n',
    "private/a.otf": (shipped_folder() / "SourceCodePro-Regular.otf").read_bytes(),
    "book/.env": "SECRET",
    "book/.gitbook/scan.png": picture(),
}


@pytest.fixture
def book(tmp_path):
    def book(text="", toml="", links=(), files=()):
        write_book(tmp_path, OUTSIDE)
        own = {"index.md": f"# Home\n\n{text}\n", "book.toml": toml, **dict(files)}
        folder = write_book(tmp_path / "book", own)
        for name, target in dict(links).items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).symlink_to(tmp_path / target)
        return folder

    return book


USES = {
    "image": {"text": "![Scan](../private/scan.png)"},
    "image from the top": {"text": "![Scan](/../private/scan.png)"},
    "tag": {"text": '<img src="../private/scan.png" alt="Scan">'},
    "hidden image": {"text": "![Scan](.gitbook/scan.png)"},
    "link": {"text": "[Notes](../private/notes.txt)"},
    "link to a link": {"text": "[Sheet](sheet.txt)", "links": {"sheet.txt": "book/.env"}},
    "wiki link": {"text": "[[sheet.txt]]", "links": {"sheet.txt": "book/.env"}},
    "embed": {"text": "![[a.png]]", "links": {"a.png": "private/scan.png"}},
    "cover": {"toml": 'cover = "../private/scan.png"'},
    "back": {"toml": 'print.back = "../private/scan.png"'},
    "font": {"toml": 'fonts = ["../private"]'},
    "linked folder": {"links": {"more": "private"}},
    "linked chapter": {"links": {"a.md": "private/notes.txt"}},
    "listed link": {"toml": 'chapters = ["index.md", "a.md"]', "links": {"a.md": "book/.env"}},
    "listed chapter": {"toml": 'chapters = ["index.md", "../private/diary.md"]'},
    "contents": {"links": {"index_contents.csv": "private/words.csv"}},
    "catalogue": {"toml": 'language = "de"', "links": {"_locale/de.po": "private/de.po"}},
    "theme": {"links": {"_theme/extra.css": "private/notes.txt"}},
}


@pytest.mark.parametrize("use", USES)
def test_a_private_file_is_an_error_and_never_leaves(book, tmp_path, use):
    folder, site = book(**USES[use]), tmp_path / "site"
    report = build_book(folder, site, pdf=use == "font")
    assert ([each.code for each in report.faults], site.exists()) == (["private-file"], False)
    build_book(folder, site, pdf=False, keep_going=True)
    for name, data in contents_of(site).items():
        assert not name.startswith("files/")
        assert not re.search(b"SECRET|" + re.escape(bytes(tmp_path / "private")), data)


@pytest.mark.parametrize("use", [use for use in USES if use != "font"])
def test_the_hint_is_the_way_to_publish_it(book, tmp_path, use):
    folder = book(**USES[use])
    (fault,) = build_book(folder, tmp_path / "site", pdf=False).faults
    line = re.search("`(include = .*)`", fault.hints[1])[1]
    (folder / "book.toml").write_text(f"{line}\n{USES[use].get('toml', '')}", "utf-8")
    assert build_book(folder, tmp_path / "site", pdf=False).written


def test_a_hidden_file_in_an_included_folder_is_still_private(book):
    folder = book("[a](../private/.key)", 'include = ["../private"]', files={"../private/.key": ""})
    assert codes(check_book(folder)) == "private-file"


def test_the_preview_watches_an_included_folder(book):
    folder = book(toml='include = ["../private"]')
    watch = Watch(folder)
    watch.follow(check_book(folder).book)
    assert (folder / "../private/scan.png").resolve() in {Path(e).resolve() for e in watch.files()}


def test_one_file_includes_folders_in_its_front_matter(book):
    text = (
        "---\ninclude: [../private, .gitbook]\n---\n![a](.gitbook/scan.png) ![[private/scan.png]]"
    )
    report = check_book(book(files={"one.md": text + " [a](../private/notes.txt)"}) / "one.md")
    assert (codes(report), len(report.book.assets)) == ("", 3)


def test_a_folder_that_chapters_names_is_published_inside_the_output(book, tmp_path):
    folder = book("[Diary](../private/diary.md)", 'chapters = ["index.md", "../private"]')
    assert codes(export_book(folder, tmp_path / "a" / "out", "svg", False)) == ""
    files = contents_of(tmp_path / "a")
    assert {"out/private/diary.md", "out/files/scan.png"} <= files.keys()
    assert b"[Diary](private/diary.md" in files["out/index.md"]


def test_two_chapters_are_not_published_under_one_name(book):
    folder = book(toml='chapters = [".", "../private"]', files={"private/diary.md": "# Mine"})
    assert codes(check_book(folder)) == "bad-setting"


def test_a_theme_publishes_only_what_a_site_uses(book, tmp_path):
    kept = ["extra.css", "art/a.png", "CNAME", "robots.txt", "rules.pdf", "key.txt"]
    stray = ["main.html.bak", "main.html~", "TODO.md", "notes.txt", "extra.css.orig", "Thumbs.db"]
    stray += ["#main.html#", "logo.psd", "node_modules/a/index.js"]
    files = {f"_theme/{name}": "" for name in kept + stray}
    files["_theme/main.html"] = '{# See TODO.md too #}<a href="rules.pdf">Rules</a>'
    folder = book(toml='include = ["_theme/key.txt"]', files=files)
    assert build_book(folder, tmp_path / "site", pdf=False).written
    assert contents_of(tmp_path / "site").keys() & {*kept, *stray} == set(kept)


def test_installed_packages_are_no_chapters(book):
    names = [
        "venv/lib/pkg/LICENSE.md",
        "a/node_modules/pkg/README.md",
        "env/pyvenv.cfg",
        "env/a.md",
    ]
    report = check_book(book(files=dict.fromkeys(names, "# Theirs")))
    assert (codes(report), len(report.book.chapters)) == ("", 1)


@pytest.mark.parametrize("name", ["two.md.txt", "part/two.MD.TXT", "book.toml.txt"])
def test_a_file_that_notepad_renamed_is_warned_of(book, name):
    (warning,) = check_book(book(files={name: ""})).faults
    assert (warning.severity, name.split("/")[-1] in warning.message) == ("warning", True)


def test_a_plug_in_is_packed_without_its_private_files(book, tmp_path):
    files = {
        "packed/__init__.py": "from donimoes_docs.puzzles.unmatched.rules import *",
        "packed/.old/draft.py": "SECRET = 1",
    }
    toml = 'play = "all"\npuzzles.mine = "packed:Unmatched"'
    folder = book("## Problem 1 {puzzle=mine}<A><SOLVES-A>", toml, files=files)
    assert codes(build_book(folder, tmp_path / "site", pdf=False)) == ""
    script = (tmp_path / "site/play/rules.js").read_text("utf-8")
    packed = gzip.decompress(b64decode(re.search(r'"packs":\["(.*?)"', script)[1]))
    assert (b"packed/__init__.py" in packed, b"SECRET" in packed) == (True, False)
    (folder / "packed/keys.py").symlink_to(folder / ".env")
    assert codes(build_book(folder, tmp_path / "site", pdf=False)) == "private-file"
