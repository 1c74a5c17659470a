import json
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from donimoes_docs import build_book

RULES = Path(__file__).parents[3] / "rules"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data

    def values(self, *names):
        return [values[name] for _, values in self.tags for name in names if name in values]


def broken_links(site):
    pages = {path.name: Page(path) for path in site.glob("*.html")}
    ids = {name: page.values("id") for name, page in pages.items()}
    broken = [name for name in ids if len(ids[name]) != len(set(ids[name]))]
    for name, page in pages.items():
        for address in page.values("href", "src", "data-frames", "data-problem"):
            parts = urlsplit(address)
            path, fragment = unquote(parts.path) or name, unquote(parts.fragment)
            # A link to the studio carries its text in the fragment.
            is_whole_page = not fragment or path == "studio/index.html"
            is_there = (site / path).is_file() and (is_whole_page or fragment in ids[path])
            broken += [] if parts.scheme or is_there else [f"{name}: {address}"]
    return broken


def built(source, **options):
    site = source.parent / "out"
    report = build_book(source, site, pdf=False, **options)
    assert report.written, report.diagnostics
    return site


@pytest.mark.slow
def test_every_link_of_our_rulebook_works(tmp_path):
    assert build_book(RULES, tmp_path, pdf=False, strict=True).diagnostics == ()
    assert broken_links(tmp_path) == []


@pytest.mark.slow
def test_the_real_book_has_all_its_diagrams_and_no_broken_link(corpus, tmp_path):
    build_book(corpus / "rules.md", tmp_path, keep_going=True)
    assert broken_links(tmp_path) == []
    assert len(list(tmp_path.rglob("*.svg"))) == 201
    assert len(list(tmp_path.glob("*.pdf"))) == 1
    assert Page(tmp_path / "solutions.html").values("class").count("fault error") == 2


def test_links_images_and_notes_work_in_any_alphabet(sample):
    site = built(sample)
    assert broken_links(site) == []
    assert "цель.html#цель" in map(unquote, Page(site / "index.html").values("href"))
    assert (site / "files/photo.jpg").read_bytes() == (sample / "photo.png").read_bytes()


def test_a_note_on_a_heading_is_printed_once_and_stays_out_of_the_navigation(write):
    site = built(write("a.md", "# Game\n\n## Scoring[^s]\n\nText[^s].\n\n[^s]: Pips only.\n"))
    page = Page(site / "index.html")
    assert page.text.count("Pips only.") == 1
    assert "scoring" in page.values("id")
    assert '<a href="#scoring">Scoring</a>' in (site / "index.html").read_text("utf-8")
    assert broken_links(site) == []


def test_index_and_readme_are_both_published(write):
    write("book/index.md", "# Front\n\nFirst.\n")
    site = built(write("book/README.md", "# Notes\n\nSecond.\n").parent)
    assert "First." in Page(site / "index.html").text
    assert sum("Second." in Page(path).text for path in site.glob("*.html")) == 1


def test_an_authors_text_stays_text(write):
    nasty = "</title><script>x</script> {{ 7*7 }} {% raw %} \" ' & <img onerror=x>"
    typed = "".join(c if c.isalnum() or c == " " else "\\" + c for c in nasty)
    quoted = json.dumps(nasty)
    write("book/book.toml", "".join(f"{key} = {quoted}\n" for key in ("title", "author", "isbn")))
    text = f"---\ndescription: {quoted}\n---\n# {typed}\n\n{typed}\n\n```text\n{nasty}\n```\n"
    text += f"```domino alt={quoted} caption={quoted}\n1|2\n```\n"
    write("book/index.md", text)
    site = built(write("book/two.md", text).parent)
    for name, cards in ("index.html", [""]), ("two.html", []):
        page = Page(site / name)
        assert page.text.count(nasty) >= 6
        assert page.values("alt") == [nasty, *cards]
        assert all("src" in values for tag, values in page.tags if tag == "script")
        assert page.values("onerror") == []
    index = (site / "search.js").read_text("utf-8").removeprefix("donimoes.loaded(")
    assert json.loads(index.removesuffix(")\n"))[0][2] == nasty


def test_a_fault_is_marked_after_its_block_and_names_no_folder(write):
    source = write("private/a.md", "# Game\n\nBefore.\n\n```domino\n1|2|3\n```\n\nAfter.\n")
    text = Page(built(source, keep_going=True) / "index.html").text
    assert text.index("1|2|3") < text.index("a.md:6:") < text.index("After.")
    assert "private" not in text


def test_an_author_can_add_css_and_override_a_template(sample):
    (sample / "_theme").mkdir()
    (sample / "_theme/extra.css").write_text(":root { --accent: teal }", encoding="utf-16")
    own = '{% extends "base.html" %}{% block footer %}Made by {{ book.author }}{% endblock %}'
    (sample / "_theme/main.html").write_text(own, encoding="utf-8-sig")
    site = built(sample)
    assert "extra.css" in Page(site / "grid.html").values("href")
    assert (site / "extra.css").read_bytes() == b":root { --accent: teal }"
    assert Page(site / "grid.html").text.count("Made by The project") == 1


def test_a_theme_may_use_the_commonest_names_of_an_mkdocs_theme(sample, write):
    write(sample / "book.toml", 'title = "Quay"\nsite_url = "https://example.org/quay"\n')
    names = "config.site_name", "config.site_url", "base_url", "'a.png' | url", "page and page.url"
    write(sample / "_theme/main.html", " ".join(f"{{{{ {name} }}}}" for name in names))
    write(sample / "_theme/404.html", '{% include "main.html" %}')
    site, start = built(sample), "Quay https://example.org/quay/"
    assert (site / "grid.html").read_text() == f"{start} . a.png grid.html"
    assert (site / "404.html").read_text() == f"{start} /quay/ /quay/a.png None"


def test_a_file_alone_runs_no_template(write):
    write("_theme/main.html", "{{ 1 / 0 }}")
    assert "Text." in Page(built(write("a.md", "# Game\n\nText.\n")) / "index.html").text


@pytest.mark.parametrize("slip", ["{% if %}", "{{ no.such.thing }}", '{% include "gone.html" %}'])
def test_a_broken_template_is_an_error_at_its_line(sample, write, slip):
    template = write(sample / "_theme/page.html", f"<p>\n{slip}\n")
    [fault] = build_book(sample, sample / "site", pdf=False).diagnostics
    assert (fault.code, fault.span[:2]) == ("bad-template", (str(template), 2))
    assert not (sample / "site").exists()


@pytest.mark.slow
def test_the_sites_address_gives_a_sitemap_and_a_404_page_that_works_at_any_depth(sample, write):
    assert not (built(sample) / "sitemap.xml").exists()
    write(sample / "book.toml", 'site_url = "https://example.org/a&b"\n')
    site = built(sample)
    assert "<loc>https://example.org/a&amp;b/grid.html</loc>" in (site / "sitemap.xml").read_text()
    assert {"/a&b/theme.css", "/a&b/grid.html"} <= set(Page(site / "404.html").values("href"))


def test_the_deepest_nesting_allowed_is_published(write):
    text = "".join(f"{'  ' * n}- level {n}\n" for n in range(49)) + "  " * 49 + "> "
    site = built(write("a.md", "# Deep\n\n" + text + "<b>" * 49 + "bottom" + "</b>" * 49 + "\n"))
    assert "bottom" in Page(site / "index.html").text


@pytest.mark.parametrize(
    ("language", "direction"),
    [("ar", "rtl"), ("he-IL", "rtl"), ("ku-Arab", "rtl"), ("ks-Deva", "ltr"), ("arn", "ltr")],
)
def test_the_page_runs_in_the_direction_of_its_language(write, language, direction):
    site = built(write("a.md", f"---\nlanguage: {language}\n---\nText.\n"))
    assert Page(site / "index.html").values("dir") == [direction]


def test_the_subtitle_stands_under_the_books_title_whatever_the_first_heading(sample, write):
    write(sample / "book.toml", 'title = "Tiles"\nsubtitle = "For testing"\n')
    text = Page(built(sample) / "index.html").text.partition("Solutions")[2]
    assert "".join(text.split()).startswith("TilesFortestingTableTalk")


def test_a_problem_inside_a_quote_leads_to_its_solution(sample, write):
    title, _, problem = (sample / "slide.md").read_text("utf-8").partition("## Problem 1\n")
    quoted = "".join(f"> {line}\n" for line in ["## Problem 1", *problem.splitlines()])
    write(sample / "slide.md", title + quoted)
    assert "solutions.html#sliders-solution-1" in Page(built(sample) / "slide.html").values("href")


def test_the_navigation_lists_a_section_that_is_set_as_a_card(sample):
    assert '<a href="#problem-1">Problem 1</a>' in (built(sample) / "slide.html").read_text("utf-8")
