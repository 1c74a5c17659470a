import re
from io import BytesIO

import pytest
from PIL import Image

from donimoes_docs.book.markdown import parser
from donimoes_docs.book.reading import read_book
from donimoes_docs.check.checking import check
from donimoes_docs.check.verdicts import problems
from donimoes_docs.publish.building import pdf_name
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.lowering.paging import Paging
from donimoes_docs.publish.preview.live_book import LiveBook
from donimoes_docs.publish.site.pages import site_files

PLUG_IN = """\
from donimoes_docs.puzzles.unmatched.rules import Unmatched

class Own(Unmatched):
    pass
"""
BOARD = "```domino\n2|0\n\n  1 3|4\n  -\n  6\n```\n"
MORE = {
    "book.toml": 'language = "de"\nplay = "off"\n[puzzles]\nown = "own:Own"\n',
    "own.py": PLUG_IN,
    "own.md": f"# Own {{puzzle=own}}\n## Problem 1\n{BOARD}```solution\n20R, 20R, 16U\n```\n",
    "far.md": f"# Far {{puzzle=unmatched}}\nA rectangle, as in [](words.md#pair).\n"
    f"## Problem 7\n{BOARD}",
    "key.md": "# Key\n## Far Solutions {puzzle=unmatched}\n7. 20R, 20R, 16U\n",
    "words.md": "# Words\n```domino #pair\n1|2\n```\n## Glossary\nRectangle\n: A box.\n## Index\n",
    "_locale/de.po": 'msgid "Previous"\nmsgstr "Davor"\n',
    "_theme/main.html": '{% extends "base.html" %}{% block head %}<!-- Ours -->{% endblock %}',
}


def opened(source):
    book = LiveBook(source, lambda report: None)
    book.read()
    return book


def page(source, name):
    return opened(source).file(name).decode()


def replacing(name, old, new):
    def edit(book):
        text = (book / name).read_text("utf-8")
        assert old in text
        (book / name).write_text(text.replace(old, new), "utf-8")

    return edit


def another_photo(book):
    photo = BytesIO()
    Image.new("RGB", (80, 60), "red").save(photo, "PNG")
    (book / "photo.png").write_bytes(photo.getvalue())


EDITS = {
    "text": replacing("slide.md", "Slide the", "More lines.\n\nPush the"),
    "a solution in another file": replacing("key.md", "16U", "16U, 16D, 16U"),
    "a wrong solution": replacing("key.md", "16U", "16D"),
    "a board": replacing("far.md", "3|4", "3|5"),
    "an example": replacing("slide.md", "play: 25R", "play: 25L"),
    "a heading": replacing("grid.md", "# Dominosa", "# Grids {puzzle=dominosa}"),
    "a link's target": replacing("slide.md", "## Problem 1", "## Problem 2"),
    "a figure's number": replacing("slide.md", "```move", "```move #first"),
    "a term": replacing("words.md", "Rectangle", "Slide"),
    "an image": another_photo,
    "book.toml": replacing("book.toml", "play =", 'style = "joyful"\nplay ='),
    "the language": replacing("book.toml", '"de"', '"fr"'),
    "a theme": replacing("_theme/main.html", "Ours", "Mine"),
    "a translation": replacing("_locale/de.po", "Davor", "Vorher"),
    "a plug-in": replacing("own.py", "pass", "is_solved = lambda self, state: False"),
    "a file added": lambda book: (book / "about.md").write_text("# About\n```domino #a\n1|2\n```"),
    "a file added with a page's name": lambda book: (book / "Words!.md").write_text("# Others"),
    "a file renamed": lambda book: (book / "words.md").rename(book / "terms.md"),
    "a file removed": lambda book: (book / "key.md").unlink(),
}


def built(source):
    """The report and the site of a build."""
    report = check(read_book(source))
    pdf = pdf_name(report.book.settings)
    files = site_files(Edition(report), overrides=source / "_theme", pdf=pdf)
    return report, {name: make() for name, make in files.items()}


@pytest.mark.slow
@pytest.mark.parametrize("edit", EDITS.values(), ids=list(EDITS))
def test_after_an_edit_the_preview_is_a_fresh_build(sample, write, edit):
    for name, text in MORE.items():
        write(sample / name, text)
    live = opened(sample)
    first, before = built(sample)
    assert not first.faults
    assert live.file("index.html")

    edit(sample)
    shown = live.read()
    report, files = built(sample)
    assert files != before
    assert shown.as_dict() == report.as_dict()
    fresh = opened(sample)
    for name in reversed(files):
        if report.faults:  # Only a preview has the strip that lists them.
            assert live.file(name) == fresh.file(name)
        else:
            assert re.sub(rb" data-grid='[^']*'", b"", live.file(name)) == files[name]


def test_only_what_changed_is_read_and_judged_and_one_page_is_made(sample, monkeypatch):
    calls = []

    def count(holder, name, describe):
        real = getattr(holder, name)
        monkeypatch.setattr(holder, name, lambda *a: calls.append(describe(*a)) or real(*a))

    count(parser, "_parse", lambda source, _: source.relative)
    count(problems, "_replay", lambda puzzle, start, moves, board: moves)
    count(Paging, "page", lambda paging, number: paging.titles[number].slug)
    live = opened(sample)
    assert "20R, 20R, 16U" in calls
    calls.clear()
    replacing("slide.md", "Slide the", "More lines.\n\nPush the")(sample)
    live.read()
    assert b"Push the" in live.file("slide.html")
    assert calls == ["slide.md", "slide"]


def test_a_wrong_move_is_explained_at_its_problem_with_its_place(sample):
    (sample / "puzzles").mkdir()
    (sample / "slide.md").rename(sample / "puzzles/slide.md")
    replacing("puzzles/slide.md", "16U", "16D")(sample)
    card = page(sample, "slide.html").partition('class="card"')[2].partition("</main>")[0]
    assert "16D" in card
    assert ">puzzles/slide.md:24:11 · illegal-move" in card
    assert "illegal-move" in page(sample, "solutions.html").partition("</main>")[0]


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("book.toml", 'titel = "A"', ">book.toml:1:1</a> unknown key <code>titel"),
        ("_theme/main.html", "{% if %}", ">_theme/main.html:1</a> this template fails"),
        ("slide.md", ">" * 60 + " deep", ">slide.md:1:1</a>"),
        ("index.md", "[gone](gone.md)", ">index.md:1:1</a>"),
    ],
)
def test_a_fault_anywhere_is_shown_on_every_page(sample, write, name, content, said):
    write(sample / name, content)
    told = []
    live = LiveBook(sample, told.append)
    live.read()
    for each in "grid.html", "index.html", "404.html":
        assert said in live.file(each).decode()
    assert any(name in fault.span.file.replace("\\", "/") for fault in told[-1].faults)


def test_a_source_that_is_gone_is_explained_at_every_address(tmp_path):
    assert "unreadable-file" in page(tmp_path / "gone.md", "404.html")


def test_a_puzzle_that_cannot_draw_itself_is_shown_as_a_fault(sample, write):
    blind = 'def draw(self, state): raise SystemExit("no pen")'
    write(sample / "own.py", PLUG_IN.replace("pass", blind))
    write(sample / "book.toml", '[puzzles]\nown = "own:Own"\n')
    write(sample / "own.md", MORE["own.md"])
    assert "SystemExit: no pen" in page(sample, "own.html").partition("</main>")[0]


def test_a_renamed_file_is_followed_through_several_saves(sample):
    live = opened(sample)
    text = (sample / "grid.md").read_bytes()
    (sample / "grid.md").unlink()
    (sample / "other.md").write_text("# Other\n\nWords.\n")
    live.read()
    assert live.renamed("grid.html") is live.file("grid.html") is None
    (sample / "board.md").write_bytes(text)
    live.read()
    assert live.renamed("grid.html") == "board.html"
    (sample / "board.md").rename(sample / "last.md")
    live.read()
    assert (live.renamed("grid.html"), live.renamed("last.html")) == ("last.html", None)


def test_a_renamed_heading_is_followed_in_a_book_of_one_file(write):
    chapters = "# Book\n\n## {} {{puzzle=bee}}\n\nFirst.\n\n## {} {{puzzle=mirror}}\n\nSecond.\n"
    source = write("book.md", chapters.format("One", "Two"))
    live = opened(source)
    write(source, chapters.format("Eins", "Zwei"))
    live.read()
    assert [*map(live.renamed, ["one.html", "two.html"])] == ["eins.html", "zwei.html"]
