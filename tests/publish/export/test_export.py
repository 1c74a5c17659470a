import re
import string

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from PIL import Image

from donimoes_docs import check_book
from donimoes_docs.publish.export.escaping import as_paragraph, code_span, escaped

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
TEXT = st.text(string.punctuation + "a1é \n", min_size=1, max_size=30)


@pytest.mark.slow
@given(TEXT)
@settings(max_examples=400)
def test_any_text_reads_back_as_typed(text):
    tokens = MARKDOWN.parse(as_paragraph(escaped(text)))
    children = [child for token in tokens for child in token.children or ()]
    assert {token.type for token in tokens} <= {"paragraph_open", "inline", "paragraph_close"}
    assert " ".join(child.content for child in children).split() == text.split()
    assert {child.type for child in children} <= {"text", "softbreak"}


@given(TEXT.filter(lambda text: "\n" not in text))
def test_any_code_reads_back_as_typed(text):
    [code] = MARKDOWN.parseInline(code_span(text))[0].children
    assert (code.type, code.content) == ("code_inline", text)


@pytest.mark.parametrize(
    "markdown",
    [
        "*a* **b** ~~c~~ ***d*** *a **b** c* **(a)** x**y**z",
        'x<strong>"a"</strong>y <em>a</em><em>b</em> H<sub>2</sub>O',
        "one\\\ntwo `a``b` \\![a](https://example.org/a_(b) 'a \"title\"')",
        "- a\n  - b\n- c\n\n3. d\n\n   e\n\n4. f",
        "> a\n>\n> - b\n>\n> ````python\n> ```\n> ````",
        "| a | b\\|c |\n|:-:|--:|\n| `x\\|y` | one<br>two |",
        "## C\\# and \\#\n\n***\n\n1\\. a\n\\- b",
    ],
)
def test_markdown_means_the_same_after_export(donimoes, write, tmp_path, markdown):
    markdown = f"# Title\n\n{markdown}\n"
    assert donimoes("export", write("a.md", markdown), "-o", tmp_path / "out").exit_code == 0
    exported = (tmp_path / "out/a.md").read_text("utf-8")
    assert MARKDOWN.render(exported) == MARKDOWN.render(markdown)


def test_a_folder_gets_pictures_contents_solutions_and_working_links(donimoes, sample, tmp_path):
    out = tmp_path / "out"
    assert donimoes("export", sample, "-o", out).exit_code == 0
    text = {path.name: path.read_text("utf-8") for path in out.glob("*.md")}
    assert "- [Sliders](slide.md#sliders)" in text["index.md"]
    assert "[^1]: Short, to be quick." in text["index.md"]
    assert "[Solution](solutions.md#sliders-solution-1)" in text["slide.md"]
    listed = '1. <a id="sliders-solution-1"></a>20R, 20R, 16U ([problem](slide.md#problem-1))'
    assert listed in text["solutions.md"]
    assert not any("```" in each or "{puzzle" in each for each in text.values())
    assert [Image.open(path).format for path in (out / "images").iterdir()] == ["PNG"] * 5
    faults = [each for each in check_book(out).diagnostics if each.code.endswith(("link", "image"))]
    assert [each.message for each in faults if "sliders-solution-1" not in each.message] == []


def test_a_file_gets_its_solutions_at_its_end(donimoes, sample, tmp_path):
    donimoes("export", sample / "grid.md", "-o", tmp_path / "out", "--images", "svg")
    text = (tmp_path / "out/grid.md").read_text("utf-8")
    headings = [line for line in text.split("\n") if line.startswith("#")]
    assert headings[1:] == ["## Problem 1", "## Solutions", "### Dominosa", "#### Solution 1"]
    assert "[Solution](#solution-1)" in text
    assert (tmp_path / "out/images/grid-2.svg").read_text("utf-8").startswith("<svg")


def test_markdown_that_we_did_not_write_is_never_replaced(donimoes, sample, write):
    notes = write("out/grid.md", "My only copy.")
    result = donimoes("export", sample, "-o", notes.parent)
    assert (result.exit_code, notes.read_text()) == (1, "My only copy.")
    assert "error[bad-output]" in result.output
    notes.unlink()
    for _ in "first", "again":
        assert donimoes("export", sample, "-o", notes.parent, "--images", "svg").exit_code == 0


def test_a_fault_is_quoted_at_its_place(donimoes, sample, write, tmp_path):
    write(sample / "slide.md", (sample / "slide.md").read_text("utf-8").replace("20R, 20R", "20R"))
    assert donimoes("export", sample, "-o", tmp_path / "out", "--keep-going").exit_code == 1
    solutions = (tmp_path / "out/solutions.md").read_text("utf-8")
    assert "> **Error in move 2 of Sliders problem 1:** 16U" in solutions


@pytest.mark.slow
def test_the_real_book_gives_201_pngs(donimoes, corpus, tmp_path):
    assert donimoes("export", corpus / "rules.md", "-o", tmp_path).exit_code == 1
    assert list(tmp_path.iterdir()) == []
    assert donimoes("export", corpus / "rules.md", "-o", tmp_path, "--keep-going").exit_code == 1
    assert len(list(tmp_path.glob("images/*.png"))) == 201
    assert (tmp_path / "rules.md").read_text("utf-8").count("> **Error") == 2


def exported(donimoes, write, text):
    source = write("a.md", text)
    donimoes("export", source, "-o", source.parent / "out", "--images", "svg", "--keep-going")
    return (source.parent / "out/a.md").read_text("utf-8")


def problems(*names, solution="20R, 20R, 16U"):
    body = f"```domino\n2|0\n\n  1 3|4\n  -\n  6\n```\n```solution\n{solution}\n```\n"
    return "# Slides {puzzle=unmatched}\n" + "".join(f"## Problem {n}\n{body}" for n in names)


@pytest.mark.parametrize(
    ("names", "start", "label"),
    [
        (["1", "2"], "<ol>", "</a>20R"),
        (["3", "4"], '<ol start="3">', "</a>20R"),
        (["1", "3"], "<ul>", "<strong>3</strong>: 20R"),
        (["1", "1b"], "<ul>", "<strong>1b</strong>: 20R"),
    ],
)
def test_solutions_are_a_numbered_list_where_it_shows_their_numbers(
    donimoes, write, names, start, label
):
    back = MARKDOWN.render(exported(donimoes, write, problems(*names)).partition("Solutions")[2])
    assert (start in back, label in back, back.count("<li>")) == (True, True, 2)


def test_the_fault_of_an_empty_solution_is_still_a_quote(donimoes, write):
    assert "<blockquote>" in MARKDOWN.render(exported(donimoes, write, problems("1", solution="")))


def test_a_heading_keeps_the_id_that_github_gives_it(donimoes, write):
    text = problems("1") + "## Solutions\n1. 20R, 20R, 16U\n## Slides solution 1\n"
    assert "[here](#slides-solution-1)" in exported(
        donimoes, write, text + "[here](#slides-solution-1)"
    )


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("---\nlayout: page\ntags: [a, b]\n---\n# T\n", "---\nlayout: page\ntags: [a, b]\n---\n"),
        ("---\ntitle: T\ntoc: true\n...\nText.\n", "---\ntitle: T\ntoc: true\n---\n"),
        ("\n---\n  layout: page\n---\nText.\n", '---\nlayout: page\ntitle: "A"\n---\n'),
        ("---\ntitle: a: b\n---\n# T\n", "# T\n"),
    ],
)
def test_the_authors_front_matter_is_kept(donimoes, write, typed, kept):
    assert exported(donimoes, write, typed).startswith(kept)


def test_an_examples_steps_and_table_are_a_list_and_a_table(donimoes, write):
    html = MARKDOWN.render(exported(donimoes, write, "```domin\nplay: bonus\n\nrock1 .\n```\n"))
    assert "<li>Seat 1 uses a bonus and banks 3.</li>" in html
    assert re.findall("<td>(.*)</td>", html) == ["1", "3", "3", "6", "2", "0", "0", "0"]
