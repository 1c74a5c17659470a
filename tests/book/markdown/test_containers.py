"""Callouts, definitions and HTML: what is inside is checked, and what only looks like one stays."""

# ruff: noqa: E501

from textwrap import indent

import pytest

from donimoes_docs.book import nodes
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.page_parts import Answers
from tests.book.samples import checked, codes, statuses

CONTAINERS = {
    "alert": lambda text: "> [!NOTE]\n" + indent(text, "> ", bool),
    "admonition": lambda text: "!!! note\n" + indent(text, "    "),
    "folded": lambda text: '???+ note "Look"\n\n' + indent(text, "    "),
    "tab": lambda text: '=== "Look"\n\n' + indent(text, "    "),
    "titled fold": lambda text: '??? "Look"\n' + indent(text, "    "),
    "colons": lambda text: f"::: note\n{text}\n:::",
    "details": lambda text: f"<details>\n<summary>Look</summary>\n\n{text}\n</details>",
    "definition": lambda text: "Look\n: Here.\n\n" + indent(text, "  "),
    "wrapper": lambda text: f'<div align="center">\n{text}\n</div>',
    "figure": lambda text: f"<figure>\n\n{text}\n<figcaption>Look</figcaption></figure>",
    "cell": lambda text: f"<table><tr><td>\n\n{text}\n\n</td></tr></table>",
}
PROBLEM = "# Sidings {puzzle=unmatched}\n\n## Problem 1\n\n"
BOARD = "```domino\n1|2\n\n  3|4\n```"


def faults(report):
    return " ".join(each.code for each in report.faults)


@pytest.mark.parametrize("name", CONTAINERS)
@pytest.mark.parametrize(("moves", "status"), [("12R", "verified"), ("12L", "wrong")])
def test_a_board_and_its_solution_are_checked_inside(tmp_path, name, moves, status):
    inside = CONTAINERS[name]
    forms = [
        f"{inside(BOARD)}\n\n" + inside(f"```solution\n{moves}\n```"),
        f"{BOARD}\n\n## Solutions\n\n" + inside(f"1. {moves}"),
        f"{BOARD}\n\n" + inside(f"Solution: {moves}"),
    ]
    for form in forms[: 2 if name == "cell" else 3]:
        report = checked(tmp_path, PROBLEM + form)
        assert (statuses(report), report.ok) == (f"1:{status}", status == "verified"), form


@pytest.mark.parametrize("name", CONTAINERS)
def test_an_example_is_judged_inside_at_its_line(tmp_path, name):
    text = CONTAINERS[name]("```khufu\nbid-tiles: 61 42\n\n\nbid: 7\n```")
    outside = checked(tmp_path, "```khufu\nbid-tiles: 61 42\n\n\nbid: 7\n```")
    report = checked(tmp_path, text)
    assert faults(report) == faults(outside) == "wrong-claim"
    assert report.faults[0].span.line - outside.faults[0].span.line == text.split("```")[0].count(
        "\n"
    )


@pytest.mark.parametrize(
    "listed",
    [
        "<ol><li>12R</li></ol>",
        "<details><summary>Show</summary>\n\n1. 12R\n   </details>",
        "1. <details><summary>Show</summary>12R</details>",
        "1. 12R %% checked twice %%",
    ],
)
def test_listed_solutions_keep_their_links(tmp_path, listed):
    report = checked(tmp_path, f"{PROBLEM}{BOARD}\n\n## Solutions\n\n{listed}")
    assert (statuses(report), codes(report)) == ("1:verified", "")
    assert any(isinstance(p, Answers) for page in Edition(report).pages for p in page.pieces)


@pytest.mark.parametrize(
    "text",
    [
        "[1-3] [19|2] [a|b] $5 and $6, a ~ b, 3~5, 50%% and 60%%",
        "Term\n~ not a meaning",
        "a\n:::\nb",
        "::: The End",
        "??? What now",
        "!!! warning do not",
        "[[1, 2], [3, 4]] and [[sic]]",
        "%% never closed",
        "xmpp:a@example.org, a@example.org",
    ],
)
def test_ordinary_text_stays_as_typed(tmp_path, text):
    report = checked(tmp_path, f"# T\n\n{text}")
    [paragraph] = report.book.chapters[0].blocks
    assert (paragraph.children, faults(report)) == ((nodes.Text(text),), "")


def test_a_link_whose_text_is_a_tile_is_the_link_that_it_was(tmp_path):
    [paragraph] = checked(tmp_path, "# T\n\n[1|2](https://a.example)").book.chapters[0].blocks
    assert paragraph.children == (nodes.Link("https://a.example", (nodes.Text("1|2"),)),)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("$$x$$", "unsupported-markup"),
        ("{{ title }}", "unsupported-markup"),
        ("::: tip\nNever closed.", "unsupported-markup"),
        ("[[No such page]]", "unsupported-markup"),
        ("<table><tr><td colspan=2>a</td></tr></table>", "unsupported-markup"),
        ("| a | b |\n|-|-|\n| [1|2] |", "unsupported-markup"),
        ('```domino caption="[a](b)"\n1|2\n```', "unsupported-markup"),
        ('```domino {#a} caption="[a](b)"\n1|2\n```', "dead-link"),
        ("```domino {#a}\n1|2\n```\n```domino {#a}\n1|2\n```", "bad-attribute"),
        ("[](#nothing)", "dead-link"),
        ("![[none.png]]", "dead-link"),
        ("![a](data:image/png;base64,AAAA)", "bad-image"),
        (
            "![a](data:image/svg+xml,%3Csvg%20xmlns='http://www.w3.org/2000/svg'%20onload='a'/%3E)",
            "bad-image",
        ),
        ("![a](/../../none.png)", "missing-image"),
        ("## A {game=drew}", "bad-attribute"),
        ("<details>\n\nNever closed.", "unsafe-html"),
        ("Each <p> scores.", "unsafe-html"),
        ("<div>" * 51, "too-deep"),
        ("> " * 30 + "<div>" * 21, "too-deep"),
        ("::: tip\n" * 51, "too-deep"),
        ("".join("    " * n + "!!! tip\n" for n in range(52)), "too-deep"),
        ("".join("  " * n + "a\n" + "  " * n + ": b\n\n" for n in range(51)), "too-deep"),
        ("🁣" * 100_001, "too-large"),
    ],
    ids=lambda text: text[:20],
)
def test_what_cannot_be_set_is_reported(tmp_path, text, code):
    assert codes(checked(tmp_path, f"# T\n\n{text}")) == code


def test_a_heading_in_a_wrapper_is_the_title_and_keeps_its_names(tmp_path):
    text = '<div align="center">\n<a name="top"></a>\n\n# The [6|6] {game=draw}\n</div>\n\n[](#top)[](#the-66)'
    report = checked(tmp_path, text)
    heading = report.book.chapters[0].heading
    assert (heading.text, heading.game, heading.is_centred) == ("The 6-6", "draw", True)
    assert [link.target for link in nodes.every(nodes.Link, report.book.blocks)] == [
        heading.anchor
    ] * 2
