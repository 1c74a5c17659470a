import re

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort
from playwright.sync_api import expect

from donimoes_docs.publish.mkdocs import pages
from donimoes_docs.publish.mkdocs.late_fences import our_fences

NESTED = """\
---
title: Notes
---

<div class="mine">Their own HTML.</div>

!!! note "Inside"

    ```domino
    1|2
    ```

    Still inside.

> ```domino
> 3|4
> ```

1. An item.

    ```domino
    5|6
    ```

Indented:

    1|2 3|4

````text
```domino
0|0
```
````
"""
FOREIGN = """\
# Troubleshooting

## Problem 1: it will not start

```
| a | b |
|---|---|
| 1 | 2 |
```

```drawio
donimoesblock999end
```

````markdown
```domino
1|2
```
````

<!--
```solution
20R
```
-->

## Solutions

1. Turn it off and on.
"""


def run_mkdocs(settings, command="build", strict=False):
    config = load_config(str(settings), strict=strict and command == "build")
    config.plugins.on_startup(command=command, dirty=False)
    build(config)


@pytest.fixture
def mkdocs(sample, write, tmp_path):
    def run(
        theme="mkdocs",
        plugin="donimoes",
        strict=True,
        extensions="admonition",
        more="",
        command="build",
    ):
        settings = [
            "site_name: Theirs",
            "docs_dir: my bóok",
            f"theme: {{name: {theme}, font: false, highlightjs: false}}",
            more,
            f"plugins: [search, {plugin}]",
            f"markdown_extensions: [footnotes, {extensions}]",
        ]
        run_mkdocs(write("mkdocs.yml", "\n".join(settings)), command, strict)
        return tmp_path / "site"

    return run


@pytest.mark.parametrize("theme", ["mkdocs", "material"])
def test_blocks_are_drawn_and_solutions_play(mkdocs, host, visit, theme):
    page = visit(host(mkdocs(theme)) + "slide/", tolerant=True)
    expect(page.locator("h1#sliders")).to_have_text("Sliders")
    widths = page.eval_on_selector_all(".donimoes img", "all => all.map(i => i.naturalWidth)")
    assert len(widths) == 3
    assert all(widths)
    expect(page.get_by_text("20R, 20R, 16U")).to_be_hidden()
    page.get_by_role("button", name="Hints").click()
    page.get_by_role("button", name="Next move").click()
    expect(page.locator(".player-status")).to_have_text("Move 1 of 3: 20R")


def test_blocks_stay_inside_their_containers(mkdocs, sample, write, host, visit):
    write(sample / "notes.md", NESTED)
    page = visit(host(mkdocs()) + "notes/", tolerant=True)
    for container in ".admonition", "blockquote", "ol > li":
        expect(page.locator(f"{container} > .donimoes img")).to_have_count(1)
    expect(page.locator(".donimoes img")).to_have_count(4)
    expect(page.locator(".admonition")).to_contain_text("Still inside.")
    expect(page.locator(".mine")).to_have_text("Their own HTML.")
    expect(page.locator("pre")).to_contain_text("0|0")


@pytest.mark.slow
@pytest.mark.parametrize("container", ["", "!!! tip\n\n"], ids=["plain", "in an admonition"])
def test_a_wrong_solution_fails_a_build_and_is_marked_in_a_preview(
    mkdocs, sample, write, caplog, container, tmp_path
):
    problem = (sample / "slide.md").read_text("utf-8").partition("```solution")[0]
    margin = "    " * bool(container)
    wrong = "".join(f"{margin}{line}\n" for line in ["```solution", "20R, 16U", "```"])
    write(sample / "slide.md", problem + container + wrong)
    with pytest.raises(Abort):
        mkdocs(strict=False)
    assert "error[illegal-move]: 16U" in caplog.text
    assert not list((tmp_path / "site").rglob("*"))
    assert "fault error" in (mkdocs(command="serve") / "slide/index.html").read_text("utf-8")


def test_a_warning_stops_a_quiet_strict_build_unless_it_is_allowed(mkdocs, sample, write, caplog):
    caplog.set_level("ERROR", "mkdocs")
    write(sample / "grid.md", (sample / "grid.md").read_text("utf-8").partition("```solution")[0])
    with pytest.raises(Abort):
        mkdocs()
    assert (mkdocs(plugin="{donimoes: {allow: [missing-solution]}}") / "grid").is_dir()


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [FOREIGN, "# Help\n\n## Solutions\n\n1. Turn it off.\n", ">" * 60 + " deep\n", "a\0b\n"],
    ids=["near misses", "a list of solutions", "past our limit", "a zero byte"],
)
def test_a_page_with_no_block_of_ours_is_left_alone(mkdocs, sample, write, text):
    def body(site):
        return (site / "help/index.html").read_text("utf-8").partition('role="main"')[2]

    write(sample / "help.md", text)
    with_us = body(mkdocs()).partition("<footer")[0]
    assert with_us == body(mkdocs(plugin="", strict=False)).partition("<footer")[0] != ""


def test_our_styles_touch_nothing_of_the_hosts(mkdocs, sample, write, host, visit):
    write(sample / "film.md", '<div class="player">A film</div>\n')
    page = visit(host(mkdocs()) + "film/", tolerant=True)
    expect(page.locator(".player")).to_have_css("padding", "0px")


@pytest.mark.parametrize("name", ["slide.md", "back.md"], ids=["same page", "another page"])
def test_a_wrong_numbered_solution_is_marked_in_its_item(mkdocs, sample, write, name):
    write(sample / "slide.md", (sample / "slide.md").read_text("utf-8").partition("```solution")[0])
    with (sample / name).open("a", encoding="utf-8") as file:
        file.write("## Solutions\n\n1. 20R,\n   16U\n\nAfter.\n")
    html = (mkdocs(command="serve") / name.removesuffix(".md") / "index.html").read_text("utf-8")
    assert re.search(
        r"(?s)<li>20R,\s+16U <div.*fault error.*</div>\s*</li>\s*</ol>\s*<p>After", html
    )


def test_a_broken_diagram_is_marked_and_an_orphan_is_folded_away(mkdocs, sample, write):
    write(
        sample / "odd.md", "> ```domino\n> 1|2|3\n> ```\n\n## Solution 9\n\n```solution\n12R\n```"
    )
    html = (mkdocs(command="serve") / "odd/index.html").read_text("utf-8")
    assert html.index("1|2|3") < html.index("shared-half") < html.index("</blockquote>")
    assert html.index("<details") < html.index("Not checked") < html.index("12R")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("```record\ngame: draw\n```", ["record"]),
        ("> ~~~record\n> hands: 55 / 50\n>\n> 1: 55\n> ~~~", ["record"]),
        ("```record\nid: 7\n```\ngame: draw", []),
    ],
)
def test_a_record_is_ours_only_if_it_is_of_a_game(text, names):
    assert list(our_fences(text)) == names


def test_a_block_that_a_snippet_adds_does_not_pass_in_silence(mkdocs, sample, write, caplog):
    snippet = write("snippet.md", "```solution\n16U\n```\n")
    write(sample / "more.md", '--8<-- "snippet.md"\n')
    snippets = f"{{pymdownx.snippets: {{base_path: ['{snippet.parent}']}}}}"
    with pytest.raises(Abort):
        mkdocs(extensions=snippets)
    assert "[unknown-block]: a `solution` block" in caplog.text
    assert mkdocs(plugin="{donimoes: {allow: [unknown-block]}}", extensions=snippets).is_dir()


@pytest.mark.parametrize(
    ("opening", "holder"),
    [
        ("A[^a]\n\n[^a]: Note.", ".footnote li"),
        ("Term\n:   Meaning.", "dd"),
        ('=== "Tab"', ".tabbed-content"),
        ("??? tip", "details.tip"),
    ],
)
def test_a_block_stays_in_the_hosts_own_containers(
    mkdocs, sample, write, host, visit, opening, holder
):
    write(sample / "notes.md", opening + "\n\n    ```domino\n    1|2\n    ```\n")
    extensions = "def_list, pymdownx.superfences, pymdownx.tabbed, pymdownx.details"
    site = mkdocs(extensions=extensions, more="use_directory_urls: false")
    page = visit(host(site) + "notes.html", tolerant=True)
    assert page.locator(f"{holder} > .donimoes img").evaluate("image => image.naturalWidth")


@pytest.mark.slow
def test_a_blog_post_is_checked_and_drawn_wherever_it_is_shown(mkdocs, sample, write, caplog):
    slide = (sample / "slide.md").read_text("utf-8").replace("20R, 20R", "20R")
    write(sample / "blog/posts/a.md", "---\ndate: 2024-01-02\nslug: a\n---\n" + slide)
    site = mkdocs("material", "donimoes, blog", command="serve")
    assert "blog/posts/a.md:28:6: error[illegal-move]" in caplog.text
    for page in site / "blog", site / "blog/2024/01/02/a", site / "blog/archive/2024":
        pictures = re.findall(r'src="([^"]+svg)"', (page / "index.html").read_text("utf-8"))
        assert [(page / each).is_file() for each in pictures] == [True] * 3


def test_a_book_with_a_contents_file_builds(mkdocs, sample, write):
    write(sample / "slide.md", (sample / "slide.md").read_text("utf-8") + "## Table of Contents\n")
    write(sample / "slide_contents.csv", "heading,description\nSliders,A puzzle.\n")
    assert "Checked: 3 moves" in (mkdocs() / "slide/index.html").read_text("utf-8")


BOARD = "## Problem 1\n\n```domino\n1|2\n\n  3|4\n```\n\n"
HOOKS = {
    "include": """
from mkdocs.plugins import event_priority

@event_priority(100)
def on_page_markdown(markdown, **_):
    return markdown.replace("DIRECTIVE", {0!r})
""",
    "read": """
def on_page_read_source(page, **_):
    return page.file.content_string.replace("DIRECTIVE", {0!r})
""",
}


@pytest.fixture(params=HOOKS)
def rewritten(request, write, tmp_path):
    """Build a site in which a hook puts `text` for each DIRECTIVE, and give its pages."""

    def run(text, **typed):
        for name, page in typed.items():
            write(f"docs/{name}.md", page)
        hook = write("hook.py", HOOKS[request.param].format(text))
        settings = f"site_name: Theirs\nplugins: [donimoes]\nhooks: ['{hook}']"
        run_mkdocs(write("mkdocs.yml", settings), "serve")
        return {name: (tmp_path / f"site/{name}/index.html").read_text("utf-8") for name in typed}

    return run


@pytest.mark.parametrize("moves", ["12R", "56R"])
def test_text_that_another_plug_in_adds_is_kept_and_checked(rewritten, caplog, moves):
    added = f"Their words.\n\n```solution\n{moves}\n```"
    html = rewritten(added, a=f"---\npuzzle: unmatched\n---\n{BOARD}DIRECTIVE")["a"]
    assert ("Their words." in html, "DIRECTIVE" in html, "puzzle:" in html) == (True, False, False)
    assert ("Checked: 1 move" in html, "fault error" in html) == (moves == "12R", moves == "56R")
    assert len(caplog.records) == ("line 15 is then: 56R" in caplog.text) == (moves == "56R")


@pytest.mark.parametrize("name", ["a", "z"], ids=["built before", "built after"])
def test_a_solution_is_checked_against_a_problem_added_elsewhere(rewritten, caplog, name):
    typed = {"m": "# Sidings {puzzle=unmatched}\n\nDIRECTIVE", name: "## Solutions\n\n1. 56R\n"}
    html = rewritten(BOARD, **typed)
    assert ["error[illegal-move]" in record.message for record in caplog.records] == [True]
    assert name == "a" or "fault error" in html[name]


@pytest.mark.parametrize("name", ["a", "z"], ids=["built before", "built after"])
@pytest.mark.parametrize("moves", ["12R", "56R"])
def test_a_solution_block_shows_the_verdict_on_the_rewritten_problem(rewritten, name, moves):
    problem = f"# Sidings {{puzzle=unmatched}}\n\nDIRECTIVE\n\n{BOARD.replace('1|2', '5|6')}"
    typed = {"m": problem, name: f"## Solution 1\n\n```solution\n{moves}\n```\n"}
    html = rewritten(BOARD + "<!--", **typed)[name]
    assert ("Checked: 1 move" in html, "fault error" in html) == (moves == "12R", moves == "56R")


@pytest.mark.parametrize("rewritten", ["include"], indirect=True)
def test_included_text_is_never_taken_for_mkdocs_metadata(rewritten):
    assert "Goal: win." in rewritten(f"Goal: win.\n\n{BOARD}", a="DIRECTIVE")["a"]


def test_rewritten_pages_keep_their_own_pictures_and_are_checked_together_once(
    rewritten, tmp_path, monkeypatch
):
    sizes, check = [], pages.check_site
    monkeypatch.setattr(pages, "check_site", lambda s, t: (sizes.append(len(s)), check(s, t))[1])
    typed = {
        name: f"DIRECTIVE\n\n```domino\n{n}|0\n```" for n, name in enumerate(["a b", "a-b", "c"])
    }
    html = rewritten("Their words.", **typed)
    names = [re.search(r"donimoes/diagrams/.*?svg", page)[0] for page in html.values()]
    assert len({(tmp_path / "site" / name).read_bytes() for name in names}) == 3
    assert sizes.count(3) == 1


@pytest.mark.parametrize("rewritten", ["read"], indirect=True)
def test_front_matter_that_a_hook_gives_is_read(rewritten, caplog):
    html = rewritten("---\npuzzle: unmatched\n---", a=f"DIRECTIVE\n{BOARD}```solution\n12R\n```")
    assert ("Checked: 1 move" in html["a"], caplog.text) == (True, "")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("```text/> ```/```domino/```", []),
        ("```text/- ```/```domino/```", []),
        ("> ```text/> a//```domino", ["domino"]),
        ("- > ```move/  > ```/~~~ {.Solution}", ["move", "solution"]),
    ],
)
def test_a_fence_ends_where_markdown_ends_it(text, names):
    assert list(our_fences(text.replace("/", "\n"))) == names


def test_a_page_with_only_loose_tiles_is_drawn_and_other_tiles_stay_code(write, tmp_path):
    write("docs/a.md", "```tiles\nHand: 6|2\n```\n\n```tiles\ngrass water\n```\n")
    settings = write("mkdocs.yml", "site_name: Theirs\nplugins: [donimoes]")
    run_mkdocs(settings, strict=True)
    html = (tmp_path / "site/a/index.html").read_text("utf-8")
    assert 'alt="Hand: 6-2."' in html
    assert "grass water\n</code>" in html
