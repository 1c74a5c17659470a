"""HTML and near-markup as people type them in a README: no word is lost, and no tag is printed."""

import pytest

from donimoes_docs.book import nodes
from donimoes_docs.book.nodes import InlineTile, Link, Styled, Text, plain_text
from donimoes_docs.check.filling import board_of, filled
from tests.book.samples import checked, codes, statuses


def blocks(tmp_path, text):
    report = checked(tmp_path, f"# T\n\n{text}")
    assert codes(report) == ""
    return report.book.chapters[0].blocks


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("<pre>\na  *b*\n\n  <b>c</b> &lt;i&gt; <move>\n</pre>", "a  *b*\n\n  c <i> <move>"),
        ('<pre><code class="language-text">a\n    b\n</code></pre>', "a\n    b"),
        ("<div>\n<pre>&lt;p&gt;</pre>\n</div>", "<p>"),
        ("> <PRE>\n> # a\n> </PRE>", "# a"),
    ],
)
def test_pre_is_code(tmp_path, typed, code):
    assert [each.text for each in nodes.every(nodes.CodeBlock, blocks(tmp_path, typed))] == [code]


@pytest.mark.parametrize(("moves", "status"), [("12R", "verified"), ("12L", "wrong")])
def test_a_board_in_pre_is_checked(tmp_path, moves, status):
    board = "# S {puzzle=unmatched}\n\n## Problem 1\n\n<pre>\n1|2\n\n  3|4\n</pre>"
    assert statuses(checked(tmp_path, f"{board}\n\n```solution\n{moves}\n```")) == f"1:{status}"


@pytest.mark.parametrize("board", ["<pre>\n1|2\n\n  3|4\n</pre>", "<pre>1|2\n\n  3|4</pre>"])
def test_fill_writes_after_pre(tmp_path, board):
    text = f"# S {{puzzle=unmatched}}\n\n## Problem 1\n\n{board}\n"
    book = checked(tmp_path, text).book
    [problem] = book.problems
    source = board_of(problem).excerpt.source
    result, _ = filled(book, source, source.path.read_bytes(), {problem: "12R"})
    assert result.decode().rstrip() == text + "\n```solution\n12R\n```"


@pytest.mark.parametrize(("opening", "line"), [("<pre>\n", 6), ("<pre>", 5)])
def test_a_typo_in_pre_is_reported_at_its_line(tmp_path, opening, line):
    [fault] = checked(tmp_path, f"# T\n\n{opening}1|2 3|4\n\n5|6 0|$\n</pre>").faults
    assert (fault.code, fault.span.line, fault.span.column) == ("unknown-character", line, 7)


@pytest.mark.parametrize(
    "typed",
    [
        "<a {}><h3>Play</h3></a>",
        '<a {}>\n<p align="center">Play</p>\n</a>',
        "<a {}>\n\nPlay\n\n</a>",
        "<header>\n<a {}>\n<h2>Play</h2>\n<p>More</p>\n</a>\n</header>",
    ],
)
def test_a_link_round_blocks_links_the_first(tmp_path, typed):
    found = blocks(tmp_path, typed.format('href="https://a.example"') + "\n\nAfter")
    assert list(nodes.every(Link, found)) == [Link("https://a.example", (Text("Play"),))]
    words = [each.text for each in nodes.every(Text, found)]
    assert words == ["Play", *["More"] * ("More" in typed), "After"]


def test_older_tags_keep_their_words(tmp_path):
    text = '<tt>a</tt><strike>b</strike><cite>c</cite><abbr title="x">d</abbr><wbr><a>e</a>'
    styled = [Styled(s, (Text(t),)) for s, t in (("code", "a"), ("s", "b"), ("em", "c"))]
    assert blocks(tmp_path, text)[0].children == (*styled, Text("de"))


@pytest.mark.parametrize("word", ["<var>", "<big>", "<pre>", "<a>"])
def test_a_word_in_angle_brackets_is_not_lost(tmp_path, word):
    report = checked(tmp_path, f"# T\n\n{word} is typed")
    assert plain_text(report.book.chapters[0].blocks[0].children) == f"{word} is typed"
    assert codes(report) == "unsafe-html"


def test_a_tile_and_its_worth_is_no_address(tmp_path):
    [paragraph] = blocks(tmp_path, "[5|5]: ten\n[4|1]: 5.")
    assert paragraph.children == (InlineTile(5, 5), Text(": ten\n"), InlineTile(4, 1), Text(": 5."))
    [paragraph] = blocks(tmp_path, "[5|5]\n\n[5|5]: https://a.example")
    assert paragraph.children == (Link("https://a.example", (Text("5|5"),)),)


def test_an_alert_goes_on_in_a_line_with_no_mark(tmp_path):
    callout, after = blocks(tmp_path, "> [!WARNING]\nMind\nout.\n\nAfter")
    assert [plain_text(each.children) for each in callout.blocks] == ["Mind out."]
    assert after.children == (Text("After"),)


def test_top_is_the_title_and_a_space_is_no_text(tmp_path):
    up, reference = blocks(tmp_path, "[up](#top)[ ](#t)")[0].children
    assert (up.target, reference.children) == (reference.target, ())


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("![Our table](our table.png)", "a space in its path"),
        ("[a](https://a.example) {width=50%}", "leave out the space"),
        ('```domino caption="After `12R`"', "use `~~~`"),
    ],
)
def test_markup_that_markdown_gives_up_on_is_named(tmp_path, typed, cause):
    assert any(cause in each.message for each in checked(tmp_path, typed).diagnostics)
