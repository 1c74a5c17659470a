import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort
from playwright.sync_api import expect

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


@pytest.fixture
def mkdocs(sample, write, tmp_path):
    def run(theme="mkdocs", plugin="donimoes", strict=True):
        settings = [
            "site_name: Theirs",
            "docs_dir: my bóok",
            f"theme: {{name: {theme}, font: false, highlightjs: false}}",
            f"plugins: [search, {plugin}]",
            "markdown_extensions: [admonition, footnotes]",
        ]
        build(load_config(str(write("mkdocs.yml", "\n".join(settings))), strict=strict))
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


@pytest.mark.parametrize("container", ["", "!!! tip\n\n"], ids=["plain", "in an admonition"])
def test_a_wrong_solution_fails_a_strict_build(mkdocs, sample, write, caplog, container):
    problem = (sample / "slide.md").read_text("utf-8").partition("```solution")[0]
    margin = "    " * bool(container)
    wrong = "".join(f"{margin}{line}\n" for line in ["```solution", "20R, 16U", "```"])
    write(sample / "slide.md", problem + container + wrong)
    with pytest.raises(Abort):
        mkdocs()
    assert "error[illegal-move]: 16U" in caplog.text
    assert "fault error" in (mkdocs(strict=False) / "slide/index.html").read_text("utf-8")


def test_a_warning_can_be_allowed(mkdocs, sample, write):
    write(sample / "grid.md", (sample / "grid.md").read_text("utf-8").partition("```solution")[0])
    with pytest.raises(Abort):
        mkdocs()
    assert (mkdocs(plugin="{donimoes: {allow: [missing-solution]}}") / "grid").is_dir()
