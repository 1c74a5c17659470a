"""Run the manual: its commands, its Python, its diagrams and its links."""

import inspect
import json
import os
import re
import shlex
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import click
import pytest
from markdown_it import MarkdownIt
from markupsafe import escape
from mkdocs.commands.build import build
from mkdocs.config import load_config
from pypdf import PdfReader

import donimoes_docs
from donimoes_docs.book.text.slugs import Slugs, heading_slug
from donimoes_docs.cli import donimoes as command_line
from donimoes_docs.plugins.registry import Catalogue
from donimoes_docs.publish.resources import templates_folder
from donimoes_docs.publish.site.frames import MOST_FRAMES

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
README = ROOT / "README.md"
PAGES = sorted(DOCS.rglob("*.md"))
# A sample is no book: it may link to a page that it lacks, or show a board with no answer.
NO_FAULT_IN_A_SAMPLE = {"dead-link", "missing-solution"}


def each_of(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda p: p.relative_to(ROOT).as_posix())


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@cache
def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text("utf-8"))


def fences(page, *languages):
    fenced = (token for token in tokens(page) if token.type == "fence")
    return [token.content for token in fenced if token.info.partition(" ")[0] in languages]


def text_of(name):
    return (DOCS / name).read_text("utf-8")


def run_console(donimoes, transcript):
    for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", transcript):
        program, *arguments = shlex.split(command)
        if program == "cd":
            os.chdir(*arguments)
            continue
        result = donimoes(*arguments)
        assert (program, result.output.replace(os.sep, "/")) == ("donimoes", shown)
        assert result.exit_code == ("error[" in shown)


def follow(donimoes, name):
    """Save the files, make the changes and run the commands that a guide tells its reader to."""
    before = ""
    for token in tokens(DOCS / name):
        words = " ".join(token.content.split())
        if token.info == "console":
            run_console(donimoes, token.content)
        elif token.type == "fence" and (saved := re.search(r"Save this as `(.*?)`", before)):
            Path(saved[1]).write_text(token.content, "utf-8")
        elif edit := re.search(r"In `(.*?)`, change `(.*?)` to `(.*?)`", words):
            file = Path(edit[1])
            file.write_text(file.read_text("utf-8").replace(edit[2], edit[3]), "utf-8")
        before = words or before


@pytest.mark.parametrize("name", ["solving.md", "checking-games.md"])
def test_a_guide_goes_as_printed(donimoes, name):
    assert fences(DOCS / name, "console")
    follow(donimoes, name)


@pytest.mark.slow
def test_the_tutorial_goes_as_printed(donimoes):
    follow(donimoes, "tutorial.md")
    (name,) = re.findall(r"Print `(.*?)`", text_of("tutorial.md"))
    printed = [page.extract_text() for page in PdfReader(name).pages]
    assert "Contents" in "".join(printed)
    assert "31L, 31L, 45D" in printed[-1]
    assert "data-problem" in Path("site/slide.html").read_text("utf-8")
    (sheet,) = (page.extract_text() for page in PdfReader("print/handout.pdf").pages)
    assert ("Slide Home" in sheet, "45D" in sheet) == (True, False)


def test_the_readmes_mistake_is_caught_as_printed(donimoes):
    (transcript,) = (text for text in fences(README, "text", "console") if "$ " in text)
    Path(transcript.split()[3]).write_text(fences(README, "markdown")[0], "utf-8")
    run_console(donimoes, transcript)


def test_the_librarys_python_prints_what_is_shown(capsys):
    page = DOCS / "library.md"
    for code, shown in zip(fences(page, "python"), fences(page, "text"), strict=True):
        exec(code, {})
        assert capsys.readouterr().out == shown


def test_the_library_page_gives_each_public_name_and_true_signatures():
    cells = "".join(re.findall(r"(?m)^\| (`.*?`) \|", text_of("library.md")))
    listed = dict(re.findall(r"`(\w+)(\(.*?\))?`", cells))
    assert set(listed) == set(donimoes_docs.__all__)
    for name, shown in listed.items():
        if shown:
            parameters = inspect.signature(getattr(donimoes_docs, name)).parameters.values()
            bare = [each.replace(annotation=each.empty) for each in parameters]
            assert str(inspect.Signature(bare)) == shown


@pytest.mark.slow
def test_the_manual_is_a_book_without_a_fault():
    report = donimoes_docs.check_book(DOCS, strict=True)
    assert [str(each) for each in report.diagnostics] == []
    found = report.as_dict()
    assert found["diagrams"] >= sum(len(fences(page, "domino")) for page in PAGES)
    kinds = Catalogue.of().examples
    assert len(found["examples"]) == sum(len(fences(page, *kinds)) for page in PAGES)


def bookmarks(outline):
    for each in outline:
        yield from bookmarks(each) if isinstance(each, list) else [each.title]


@pytest.mark.slow
def test_the_manual_is_published_by_our_own_tool(donimoes):
    result = donimoes("build", DOCS, "--strict")
    assert result.exit_code == 0, result.output
    (pdf,) = Path("site").glob("*.pdf")
    printed = set(bookmarks(PdfReader(pdf).outline))
    shown = "".join(page.read_text("utf-8") for page in Path("site").glob("*.html"))
    for page in set(PAGES) - {DOCS / "README.md"}:
        title = tokens(page)[1].content.replace("`", "")
        assert title in printed
        assert f"<title>{escape(title)} " in shown


def test_each_chapter_of_the_rulebook_that_is_named_exists():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    named = re.findall(r"`(rules/\S*)`", text)
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_each_mistyped_diagram_gets_its_code():
    part = text_of("diagnostics.md").partition("### Diagrams")[2].partition("###")[0]
    cases = re.findall(r"(?m)^\| `(\S+)` \| [^|]*: `(.*?)` \|", part)
    assert len(cases) > 10
    for code, typed in cases:
        with pytest.raises(donimoes_docs.TextError) as caught:
            donimoes_docs.parse_diagram(typed.replace("\\", "").replace("/", "\n"))
        assert caught.value.faults[0].code == code


# These pages' chapters need their plug-ins, and have tests of their own.
TUTORIALS = ("plug-ins.md", "games.md", "boards.md")


@each_of([page for page in PAGES if fences(page, "markdown") and page.name not in TUTORIALS])
def test_every_sample_of_markdown_is_right(page, write):
    for sample in fences(page, "markdown"):
        found = donimoes_docs.check_book(write("sample.md", sample)).diagnostics
        assert [str(each) for each in found if each.code not in NO_FAULT_IN_A_SAMPLE] == []


def test_cmd_takes_the_manuals_commands():
    scripts = "".join(script for page in [*PAGES, README] for script in fences(page, "sh"))
    assert re.findall(r"(?m)^.*(?:'|#|\\$).*", scripts) == []


def anchors(page):
    slugs, every = Slugs(), tokens(page)
    headings = (every[n + 1] for n, token in enumerate(every) if token.type == "heading_open")
    words = ("".join(child.content for child in heading.children) for heading in headings)
    return {slugs.take(heading_slug(text)) for text in words}


def leads_somewhere(page, link):
    address = urlsplit(link)
    target = (page.parent / unquote(address.path)).resolve() if address.path else page
    if address.scheme:
        return True
    return target.exists() and (
        not address.fragment or unquote(address.fragment) in anchors(target)
    )


def links(page):
    children = (child for token in tokens(page) for child in token.children or ())
    return [link for child in children if (link := child.attrGet("href") or child.attrGet("src"))]


@each_of([*PAGES, README])
def test_every_link_leads_somewhere(page):
    assert [link for link in links(page) if not leads_somewhere(page, link)] == []


def test_no_page_holds_an_unfinished_merge():
    assert [page for page in PAGES if re.search(r"(?m)^<{7} ", page.read_text("utf-8"))] == []


def test_the_indexes_list_every_page():
    indexes = [page for page in PAGES if page.name == "README.md"]
    listed = {index.parent / link for index in indexes for link in links(index)}
    assert set(PAGES) - listed == {DOCS / "README.md"}


def subcommands(group):
    names = group.list_commands(None) if isinstance(group, click.Group) else ()
    return {name: group.get_command(None, name) for name in names}


def options_of(command):
    return [each for each in command.params if isinstance(each, click.Option)]


def flags_in(text):
    return set(re.findall(r"(?<![\w#-])--?[a-z][a-z-]*", text))


def test_the_synopsis_gives_each_command_its_own_flags():
    lines = fences(DOCS / "commands.md", "text")[0].splitlines()
    true = {}
    for name, command in subcommands(command_line).items():
        forms = subcommands(command).values() or [command]
        true[name] = set.intersection(*({each.opts[0] for each in options_of(f)} for f in forms))
    assert {line.split()[1]: flags_in(line) for line in lines} == true


def test_the_commands_page_names_every_flag_and_no_other():
    commands = [command_line]
    for command in commands:
        commands += subcommands(command).values()
    true = {flag for command in commands for each in options_of(command) for flag in each.opts}
    true |= set(command_line.context_settings["help_option_names"])
    assert flags_in(text_of("commands.md").replace("python -m", "")) == true


def test_the_json_of_check_has_the_keys_shown(donimoes):
    def shape(report):
        return {key: [*value[0]] if isinstance(value, list) else 0 for key, value in report.items()}

    donimoes("new", ".")
    Path("slide.md").write_text(fences(DOCS / "tutorial.md", "text")[0], "utf-8")
    true = json.loads(donimoes("check", ".", "--format", "json").stdout)
    shown = json.loads(*fences(DOCS / "commands.md", "json"))
    assert shape(shown) == shape(true)
    assert all(shown[key][0] in true[key] for key in ("diagnostics", "problems", "examples"))


@pytest.mark.parametrize(
    "command",
    ["solve dominosa - --explain", "playtest draw --games 1 --compare players=2,3", "odds double"],
)
def test_the_other_json_has_the_keys_listed(donimoes, command):
    result = donimoes(*command.split(), "--format", "json", input="0 0 1\n\n0 1 1")
    row = re.search(rf"(?m)^\| \[`{command.split()[0]}`.*\|(.*)\|$", text_of("commands.md"))
    assert re.findall(r"`(\w+)`", row[1]) == list(json.loads(result.stdout))


def test_the_sites_own_look_and_address_work_as_shown(write):
    page = DOCS / "site.md"
    write("book/index.md", "# Tiles")
    write("book/book.toml", *fences(page, "toml"))
    write("book/_theme/extra.css", *fences(page, "css"))
    write("book/_theme/main.html", *fences(page, "html"))
    assert donimoes_docs.build_book("book", pdf=False, strict=True).written
    home = Path("site/index.html").read_text("utf-8")
    for added in 'href="extra.css"', '"noindex"', "playing Tiles.", 'rel="canonical"':
        assert added in home
    assert 'href="/my-book/extra.css"' in Path("site/404.html").read_text("utf-8")
    assert Path("site/sitemap.xml").is_file()


def test_the_manual_names_the_themes_variables_and_blocks_and_the_limit_on_steps():
    text, theme = text_of("reference/theme.md"), templates_folder() / "site"
    variables = re.findall(r"(?m)^  (--[\w-]+):", (theme / "theme.css").read_text("utf-8"))
    blocks = re.findall(r"{% block (\w+)", (theme / "base.html").read_text("utf-8"))
    assert set(re.findall(r"`(--\w[\w-]+)`", text)) - {"--no-solutions"} == set(variables)
    assert re.findall(r"(?m)^\| `(\w+)` \|", text) == blocks
    assert f"more than {MOST_FRAMES:,} moves" in text_of("play.md")


def test_the_mkdocs_settings_work_as_shown(write):
    write("docs/index.md", "# Unmatched Donimoes\n## Problem 1\n```domino\n1|2\n\n  3|4\n```")
    build(load_config(str(write("mkdocs.yml", *fences(DOCS / "mkdocs.md", "yaml"))), strict=True))
    (picture,) = Path("site/donimoes").rglob("*.svg")
    colours = re.findall(r"#[0-9a-f]{6}", donimoes_docs.render_svg("1|2", style="joyful"))
    assert set(colours) <= set(re.findall(r"#[0-9a-f]{6}", picture.read_text("utf-8")))
