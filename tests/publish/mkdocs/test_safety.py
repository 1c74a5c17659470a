"""Nothing unchecked is built, search gives nothing away, and no language takes another's files."""

import re

import pytest
from mkdocs.exceptions import Abort

from donimoes_docs.book.files.image_metadata import without_metadata
from tests.book.files.test_image_metadata import photo
from tests.book.samples import spelt_out, write_book
from tests.publish.mkdocs.test_plugin import run_mkdocs

PROBLEM = "# Sidings {puzzle=unmatched}\n\n## Problem 1\n<A>\n"
WRONG = "```solution\n12L\n```\n"


@pytest.fixture
def site(write, tmp_path):
    def run(pages, plugins="donimoes", theme="mkdocs", command="build", more=""):
        for name, text in pages.items():
            write(f"docs/{name}.md", spelt_out(text))
        settings = [
            "site_name: Theirs",
            f"theme: {theme}",
            f"plugins: [{plugins}]",
            "markdown_extensions: [admonition, footnotes, tables, pymdownx.details]",
            more,
        ]
        run_mkdocs(write("mkdocs.yml", "\n".join(settings)), command)
        return tmp_path / "site"

    return run


def body(site, page=""):
    html = (site / page / "index.html").read_text("utf-8")
    return html.partition('role="main"')[2].partition("<footer")[0]


@pytest.mark.parametrize(
    "pages",
    [
        {"a": ">" * 60 + " deep\n\n" + PROBLEM + WRONG},
        {"a": "a\0b\n\n" + PROBLEM + WRONG},
        {"a": "<!-- to do\n\n" + PROBLEM + WRONG},
        {"a": "%% to do\n\n" + PROBLEM + WRONG + "\n%%\ndone\n%%"},
        {"a": PROBLEM.replace("puzzle=", "puzle=") + WRONG},
        {"a": PROBLEM.replace("{puzzle=", "{puzzle=capturing puzzle=") + "<SOLVES-A>"},
        {"a": "## Problem 1\n\n```dominoe\n1|2\n\n  3|4\n```\n\n```soluton\n12L\n```"},
        {"a": "```khufo\nbid-tiles: 61 42\nbid: 7\n```"},
        *(
            {"a": PROBLEM, "b": key}
            for key in [
                "## Solutions\n\n1. 12L",
                "## Solutions\n\n2. 12L",
                "## Solutions\n\n1. 12X",
                "## Solutions\n\n1. 12L, and you are done with it",
                "## Sidngs Solutions\n\n1. 12L",
                "## Solutons\n\n1. 12L",
                "## Solution 1\n\n```soluton\n12L\n```",
                "## Key\n\n| Problem | Moves |\n|-|-|\n| 1 | 12L |",
                "## Key\n\n| Problem | Moves |\n|-|-|\n| First | 12L |",
                "## Key\n\n| Problem | Moves |\n|-|-|\n| First | 12X |",
                "# Key\n\n**Solution 1:** 12L",
            ]
        ),
    ],
)
def test_no_slip_lets_a_page_pass_as_not_ours(site, tmp_path, pages):
    with pytest.raises(Abort):
        site(pages)
    assert not list((tmp_path / "site").rglob("*"))


def test_a_preview_marks_an_error_outside_our_blocks_at_the_foot(site):
    built = site({"index": "# T\n\n[6|6]\n\n```soluton\n12L\n```\n\nEnd."}, command="serve")
    assert "unknown-block" in body(built).partition("End.")[2]


@pytest.mark.slow
@pytest.mark.parametrize("theme", ["mkdocs", "material"])
def test_answers_and_hints_are_shown_but_not_searched(site, theme):
    pages = {
        "index": PROBLEM + "Opening.\n\n> [!HINT]-\n> Secret one.\n\n??? tip\n    Secret two.\n"
        "<SOLVES-A>\n## Problem 2\n<B>\n## Strategy\n\n> [!TIP]\n> Closing [6|6].\n",
        "key": "# Sidings Solutions\n\nSecret three.\n\n2. 56R\n",
    }
    built = site(pages, "donimoes, search", theme)
    index = (built / "search/search_index.json").read_text("utf-8")
    shown = "".join(page.read_text("utf-8") for page in built.rglob("index.html"))
    for secret in "Secret one", "Secret two", "Secret three", "12R", "56R":
        assert (secret in shown, secret in index) == (True, False), secret
    assert all(word in index for word in ("Opening", "Closing", "6-6", "#strategy"))
    assert "donimoesblock" not in index + shown


def test_what_is_hidden_is_dropped_and_wrapped_japanese_is_joined(site):
    text = (
        "# The [6|6]\n\n一枚\n**場**\nに <!-- secret\n\nsecret --> %% secret %%\n\n"
        f"<div hidden>\n\nsecret\n\n{WRONG}\n</div>\n\n`[1|2]` [1|2](https://a.example) [1|2]"
    )
    html = body(site({"index": text}))
    assert ("secret" in html, "12L" in html) == (False, False)
    assert "一枚<strong>場</strong>に" in html
    assert 'id="the-66"' in html
    assert re.search(r"<code>\[1\|2\]</code> <a [^>]*>1\|2</a> <span[^>]*><img", html)


def test_a_problem_in_a_comment_is_not_shown_unchecked(site):
    assert "12L" not in body(site({"index": f"# T\n\n%%\n{WRONG}%%\n"}))


def test_a_draft_is_not_built(site):
    draft = "---\ndraft: true\n---\n"
    built = site({"ours": draft + PROBLEM + "<SOLVES-A>", "prose": draft, "done": "# Done"})
    assert [page.parent.name for page in built.rglob("index.html")] == ["done"]


def test_a_photo_loses_its_metadata_in_the_site_and_not_at_home(site, tmp_path):
    write_book(tmp_path / "docs", {"a.jpg": photo()})
    write_book(tmp_path / "overrides", {"b.jpg": photo()})
    built = site({"index": "![A](a.jpg)"}, theme="{name: mkdocs, custom_dir: overrides}")
    assert (built / "b.jpg").read_bytes() == without_metadata(photo())
    assert (built / "a.jpg").read_bytes() == without_metadata(photo()) != photo()
    assert (tmp_path / "docs/a.jpg").read_bytes() == photo()


@pytest.mark.parametrize(
    ("link", "target"),
    [
        ("docs/sheet.txt", "private/notes.md"),
        ("docs/page.md", "private/notes.md"),
        ("docs/art", "private"),
        ("docs/art/sheet.txt", "docs/.env"),
        ("overrides/sheet.txt", "private/notes.md"),
    ],
)
def test_a_symbolic_link_publishes_a_private_file_only_if_included(
    site, write, tmp_path, caplog, link, target
):
    for name in "private/notes.md", "docs/.env":
        write(name, "Secret.")
    for folder in tmp_path / "overrides", (tmp_path / link).parent:
        folder.mkdir(exist_ok=True)
    (tmp_path / link).symlink_to(tmp_path / target)
    theme = "{name: mkdocs, custom_dir: overrides}"
    with pytest.raises(Abort):
        site({"index": "# Home"}, theme=theme)
    assert not list((tmp_path / "site").rglob("*"))
    [include] = re.findall(r"(?s)private-file.*?`(include: .*?)`", caplog.text)
    built = site({}, f"{{donimoes: {{{include}}}}}", theme)
    assert any(b"Secret." in path.read_bytes() for path in built.rglob("*") if path.is_file())


def test_links_within_the_site_and_what_mkdocs_is_told_to_publish_are_fine(site, write, tmp_path):
    write("docs/.well-known/security.txt", "Write to us.")
    (tmp_path / "docs/copy.txt").symlink_to(write("docs/sheet.txt", "Rules."))
    (tmp_path / "docs/left-out.txt").symlink_to(write("private.txt", "Secret."))
    built = site({"index": "# Home"}, more='exclude_docs: "!.well-known\\nleft-out.txt"')
    assert sorted(path.name for path in built.rglob("*.txt")) == [
        "copy.txt", "security.txt", "sheet.txt",
    ]  # fmt: skip


def test_callouts_nest_and_hold_blocks(site):
    text = "> [!TIP] Lead [6|6]\n> One.\n> > [!WARNING]\n> > ```domino\n> > 1|2\n> > ```\n\n"
    text += "::: note\nTwo.\n:::\nEnd."
    html = body(site({"index": text}))
    marks = r'is-\w+|</?blockquote|alt="6-6"|<figure|One|Two|End|Warning'
    assert re.findall(marks, html) == [
        "is-tip", 'alt="6-6"', "One", "is-warning", "Warning", "<figure", "is-note", "Two", "End",
    ]  # fmt: skip


def test_an_alert_may_follow_an_empty_line_of_its_quote(site):
    assert "is-tip" in body(site({"index": "[6|6]\n\n>\n> [!TIP]\n> Lead it."}))


def test_each_language_steps_through_its_own_solution(site):
    german = PROBLEM.replace("<A>", "<B>") + "<SOLVES-B>"
    languages = "[{locale: en, name: English, default: true}, {locale: de, name: Deutsch}]"
    pages = {"index": "# Home", "p": PROBLEM + "<SOLVES-A>", "p.de": german}
    built = site(pages, f"{{i18n: {{languages: {languages}}}}}, donimoes")
    for page, move in ("p", "12R"), ("de/p", "56R"):
        [frames] = re.findall(r'data-frames="([^"]+)"', body(built, page))
        assert move in (built / page / frames).read_text("utf-8")
        assert (built / page / frames).with_name("player.js").is_file()


def test_a_quiz_folds_its_answer_away_and_keeps_it_from_the_search(site):
    record = "hands: 66 54 53 32 / 65 44 41\nbest: 53  # Starve them.\n\n1: 66\n2: 65"
    page = f"# Block {{game=draw no-draw=yes}}\n\nEasy.\n\n```record source\n{record}\n```\n"
    built = site({"index": page}, plugins="search, donimoes")
    posed, _, folded = body(built).partition("<details")
    assert "Seat 1 to play" in posed and "Starve" not in posed and "Starve" in folded
    searched = (built / "search/search_index.json").read_text("utf-8")
    assert "Easy" in searched and "Starve" not in searched and "margin" not in searched


@pytest.mark.parametrize(
    ("heading", "warned"),
    [
        ("{puzzle=unmatched grade=tough}", "there is no grade `tough`"),
        ("{puzzle=unmatched grde=easy}", "a heading has no attribute `grde`"),
        ("{puzzle=unmatched allow=nothing}", "`nothing` is not a warning's code"),
        ("{game=drw}", "there is no game `drw`"),
        ('{puzzle=unmatched data-toc-label="A" title="B" name=c align=left}', ""),
    ],
)
def test_a_slip_in_our_attributes_is_warned_of_and_the_hosts_are_not(site, caplog, heading, warned):
    site({"index": f"# Sidings {heading}\n"})
    said = [each for each in caplog.messages if "bad-attribute" in each]
    assert len(said) == bool(warned) and warned in "".join(said)
