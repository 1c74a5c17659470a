"""What an author types is published, or the author is told."""

import os

import pytest

from donimoes_docs import build_book
from donimoes_docs.book.files import chapter_files
from donimoes_docs.book.nodes import Anchor, Footnote, Link, Styled, Text, plain_text
from tests.book.samples import checked, codes, picture, statuses, write_book


def blocks(report):
    return [block for chapter in report.book.chapters for block in chapter.blocks]


@pytest.mark.parametrize(
    ("front", "is_text"),
    [
        ("\n# Harbour\n\nGoal: win.\n", True),
        ("\nGoal: win.\n\nThen: go home, and: rest.\n", True),
        ("\nDate: Friday\nGoal: win.\n", True),
        ("# Harbour\nGoal: win.\n", True),
        ("Goal: win.\n\nMore words.\n", True),
        ("Goal: win.", False),
        ("# a comment\ngoal: win.", False),
        ("\ngoal: win.\nTitle: Harbour\n", False),
        ("\nlayout: page\ngoal: win.", False),
    ],
)
def test_two_rules_with_text_between_are_no_front_matter(tmp_path, front, is_text):
    report = checked(tmp_path, f"---\n{front}\n---\n\nAfter.\n")
    words = " ".join(plain_text(getattr(block, "children", ())) for block in blocks(report))
    assert ("win." in words, codes(report)) == (is_text, "")


@pytest.mark.parametrize(
    ("typed", "author", "faults"),
    [
        ("\n  - name: The Quay Club", "The Quay Club", ""),
        ("\n  - Name: North\n    url: https://example.org\n  - South", "North and South", ""),
        ("\n  name: The Quay Club\n  email: a@example.org", "The Quay Club", ""),
        ("\n  - name: {given: Seat, family: One}", "Seat One", ""),
        ("\n  - email: a@example.org", "", "bad-front-matter"),
        ("\n  - name: [a, b]", "", "bad-front-matter"),
        (" &a [*a]", "", "bad-front-matter"),
    ],
)
def test_an_author_may_be_a_map_with_a_name(tmp_path, typed, author, faults):
    report = checked(tmp_path, f"---\nauthor:{typed}\n---\n")
    assert (report.book.settings.author, codes(report)) == (author, faults)


@pytest.mark.parametrize(
    ("front", "key"),
    [
        ("author: North\nauthor: South", "`author`"),
        ("title: A\nTitle: B", "`title`"),
        ("lang: en\nlanguage: de", "`language`"),
        ("lang: en\nlanguage: en", None),
        ("tags: a\ntags: b", None),
    ],
)
def test_a_key_that_loses_a_value_is_named(tmp_path, front, key):
    found = checked(tmp_path, f"---\n{front}\n---\n").diagnostics
    assert [(d.code, d.span.line, d.message.split()[0]) for d in found] == (
        [("duplicate-key", 3, key)] if key else []
    )


@pytest.mark.parametrize(
    "text",
    [
        "Say <I pass this turn> and knock.",
        "Say <I pass> and <U turn> and <mark your tile>.",
        "If a<b and c>d, play <a big one>.",
        "Call <I bid n=3> or <small suits> or <br oken>.",
        "Press <S> to skip, and <U> to undo.",
    ],
)
def test_words_that_start_like_a_tag_are_text(tmp_path, text):
    report = checked(tmp_path, f"# T\n## {text}\n{text}")
    heading, paragraph = blocks(report)
    assert (heading.text, paragraph.children, codes(report)) == (text, (Text(text),), "")


@pytest.mark.parametrize("text", ["<I>a</I>", "<i inert>a</i>", '<i class="x" y>a</i>', "<i/>a"])
def test_a_real_tag_is_still_one(tmp_path, text):
    assert blocks(checked(tmp_path, text))[0].children == (Styled("em", (Text("a"),)),)


@pytest.mark.parametrize(
    ("text", "pages"),
    [
        ("## One\nA.\n## Two\nB.", "play=One"),
        ("## One\n### a\n## Two\n### b", "play=One"),
        ("### One\nA.\n## Two\nB.", "play=One"),
        ("Before.\n## One\nA.\n## Two\nB.", "play=Play"),
        ("Before.\n## One\nA.", "play=Play"),
        (
            "---\npuzzle: unmatched\n---\n## Problem 1<A><SOLVES-A>## Problem 2<B><SOLVES-B>",
            "play=Play",
        ),
        (
            "## One\nA.\n<UNMATCHED>### Problem 1<A><SOLVES-A>",
            "play=One unmatched-donimoes=Unmatched Donimoes",
        ),
    ],
)
def test_a_file_with_no_top_heading_is_one_chapter(tmp_path, text, pages):
    report = checked(tmp_path, {"index.md": "# Home", "play.md": text})
    found = " ".join(f"{each.slug}={each.heading.text}" for each in report.book.chapters[1:])
    assert (found, codes(report)) == (pages, "")
    assert statuses(report).count("verified") == text.count("Problem")


@pytest.mark.parametrize(
    ("front", "faults"),
    [
        ("\n# Harbour\n\nAuthor: The Quay Club\n", "unsupported-markup"),
        ("# Harbour\nAuthor: The Quay Club", "unsupported-markup"),
        ("# For the site\nauthor: The Quay Club", ""),
    ],
)
def test_a_heading_inside_front_matter_gets_a_note(tmp_path, front, faults):
    assert codes(checked(tmp_path, f"---\n{front}\n---\n")) == faults


@pytest.mark.parametrize(("fragment", "faults"), [("#dark", ""), ("#left", "unprintable-image")])
def test_an_image_keeps_its_fragment(donimoes, tmp_path, fragment, faults):
    svg = '<svg xmlns="http://www.w3.org/2000/svg"><view id="left" viewBox="0 0 4 4"/></svg>'
    book = write_book(tmp_path / "book", {"index.md": f"![a](a.svg{fragment})", "a.svg": svg})
    assert codes(build_book(book, tmp_path / "site")) == faults
    donimoes("export", book, "-o", tmp_path / "plain")
    for page in "site/index.html", "plain/index.md":
        assert f"files/a.svg{fragment}" in (tmp_path / page).read_text("utf-8")


def test_a_link_to_a_file_keeps_its_fragment(donimoes, tmp_path):
    text = "[a](extras/sheets.pdf#page=3) [b](extras/sheets.pdf?x#page=4&zoom=50) [c](extras/sheets.pdf)"  # noqa: E501
    book = write_book(tmp_path / "book", {"index.md": text, "extras/sheets.pdf": "%PDF"})
    donimoes("build", book, "-o", tmp_path / "site", "--no-pdf")
    donimoes("export", book, "-o", tmp_path / "plain")
    page = (tmp_path / "site/index.html").read_text("utf-8")
    for ending in "#page=3", "#page=4&amp;zoom=50", "":
        assert f'href="files/sheets.pdf{ending}"' in page
    assert "[a](files/sheets.pdf#page=3)" in (tmp_path / "plain/index.md").read_text("utf-8")
    assert os.listdir(tmp_path / "site/files") == ["sheets.pdf"]  # noqa: PTH208


@pytest.mark.parametrize(
    "link",
    [
        "[the ending[^1]](#ending)",
        "[the[^1] ending](#ending)",
        "[the *ending[^1]*](#ending)",
        "[the ending[^1]][end]",
        '<a href="#ending">the ending[^1]</a>',
    ],
)
def test_a_note_in_a_link_follows_the_link(tmp_path, link):
    report = checked(tmp_path, f"# Ending\n\n{link}\n\n[^1]: Late.\n\n[end]: #ending")
    link, note = blocks(report)[0].children
    assert (type(link), type(note), codes(report)) == (Link, Footnote, "")
    assert (link.target, plain_text(link.children)) == (Anchor("index", "ending"), "the ending")


@pytest.mark.parametrize(
    ("heading", "fragment", "id", "faults"),
    [
        ('<span class="gold">Trading</span>', "trading", "trading", ""),
        ('<font color="red">Trading</font> up', "trading-up", "trading-up", ""),
        ("<abbr>Trading</abbr>", "trading", "trading", ""),
        ("<blink>Trading</blink>", "trading", "trading", "unsafe-html unsafe-html"),
        ("Trading <!-- soon -->", "trading-", "trading", ""),
        ("![Coin](a.png) Trading", "-trading", "coin-trading", ""),
        ("![Coin](a.png) Trading", "coin-trading", "coin-trading", ""),
        ("`<div>` Trading", "div-trading", "div-trading", ""),
    ],
)
def test_a_headings_id_comes_from_its_text(tmp_path, heading, fragment, id, faults):
    text = f"# T\n[a](#{fragment})\n## {heading}"
    report = checked(tmp_path, {"index.md": text, "a.png": picture()})
    assert (blocks(report)[0].children[0].target.id, codes(report)) == (id, faults)


@pytest.mark.parametrize(
    "suffix", ["mhtml", "MHT", "xhtm", "shtm", "hta", "xsl", "webarchive", "php", "html~"]
)
def test_a_file_that_might_run_is_published_as_text(tmp_path, suffix):
    report = checked(tmp_path, {"a.md": f"[a](page.{suffix})", f"page.{suffix}": "<script/>"})
    (asset,) = report.book.assets
    assert (asset.name, asset.data) == (f"page-{suffix.lower().strip('~')}.txt", b"<script/>")
    assert [(each.code, each.severity) for each in report.diagnostics] == [("renamed-file", "note")]


@pytest.mark.parametrize("suffix", ["html", "HTM", "xml", "svg~"])
def test_no_kind_of_web_page_is_published(tmp_path, suffix):
    report = checked(tmp_path, {"a.md": f"[a](page.{suffix})", f"page.{suffix}": "<script/>"})
    assert (report.book.assets, codes(report)) == ((), "dead-link")


CASES = [
    ("![a](art/pic.PNG)", "", "missing-image", "`art/Pic.png`"),
    ("![a](ART/Pic.png#x)", "", "missing-image", "`art/Pic.png`"),
    ("[a](./art/pic.png)", "", "dead-link", "`art/Pic.png`"),
    ("A", 'cover = "art/pic.png"', "missing-image", "`art/Pic.png`"),
    ("A", 'chapters = ["A.md"]', "bad-setting", "`a.md`"),
]


def saved(tmp_path, text, toml):
    return checked(tmp_path, {"a.md": text, "book.toml": toml, "art/Pic.png": picture()})


@pytest.mark.parametrize(("text", "toml", "code", "name"), CASES)
def test_a_name_in_the_wrong_case_is_given_as_it_is_saved(tmp_path, text, toml, code, name):
    fault = saved(tmp_path, text, toml).diagnostics[-1]
    assert fault.code in (code, "wrong-case")
    assert name in " ".join([fault.message, *fault.hints])


@pytest.mark.parametrize(("text", "toml", "code", "name"), CASES)
def test_where_case_is_ignored_the_book_opens_with_a_warning(
    tmp_path, monkeypatch, text, toml, code, name
):
    def find_in_any_case(folder, relative):
        wanted = os.path.normpath(folder / relative).lower()
        return next((path for path in folder.rglob("*") if str(path).lower() == wanted), None)

    monkeypatch.setattr(chapter_files, "find_file", find_in_any_case)
    monkeypatch.setattr("donimoes_docs.book.content.links.find_file", find_in_any_case)
    report = saved(tmp_path, text, toml)
    assert (codes(report), report.ok) == ("wrong-case", True)
    assert name in report.diagnostics[0].message
    assert codes(saved(tmp_path, "![a](art/../art/Pic.png)", 'chapters = ["./a.md"]')) == ""


def test_a_contents_file_is_read_in_any_case_on_every_system(tmp_path):
    report = checked(tmp_path, {"a.md": "# A", "A_Contents.CSV": "heading,description\nA,Fun"})
    assert report.book.chapters[-1].heading.description == "Fun"
