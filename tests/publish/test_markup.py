"""Every construct of the text through every output.

To add an output, put a function in OUTPUTS that gives all the words that its reader gets.
"""

# ruff: noqa: E501

import re
from base64 import b64encode
from gettext import NullTranslations
from html import unescape
from io import BytesIO
from zipfile import ZipFile

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from PIL import Image
from pypdf import PdfReader

from donimoes_docs import build_book, check_book
from donimoes_docs.book import nodes
from donimoes_docs.messages import Message
from donimoes_docs.publish.building import export_book, write_ebook
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.words import Words
from donimoes_docs.publish.options import Options
from donimoes_docs.tiles import Tile, tile_name


def png(width, height):
    data = BytesIO()
    Image.new("RGB", (width, height), "teal").save(data, "PNG")
    return data.getvalue()


# What is typed, and the words that a reader must then get. An image gives its alt text.
CONSTRUCTS = {
    "tiles": ("Lead [6|2], [12|0], [?|?] or 🁤 first.", "Lead 6-2, 12-0, ?-? or 0-1 first."),
    "a tile's worth": ("[5|5]: ten", "5-5: ten"),
    "no tiles": (r"Not \[5|4], `[5|3]`, [1-3], $5, 3~5.", "Not [5|4], [5|3], [1-3], $5, 3~5."),
    "tile in a cell": ("| Tile | Pips |\n|---|--:|\n| [5\\|5] | 10 |", "Tile Pips 5-5 10"),
    "alert": ("> [!NOTE]\n> Shuffle well.", "Note Shuffle well."),
    "titled alert": ("> [!TIP] Keep a [4|4]\n> It ends a line.", "Keep a 4-4 It ends a line."),
    "admonition": (
        '!!! warning "Mind the gap"\n    No tile floats.',
        "Mind the gap No tile floats.",
    ),
    "colons": ("::: caution\nNever peek.\n:::", "Caution Never peek."),
    "nested": (
        "::: important\nOuter words.\n\n::: example\nInner words.\n:::\n:::",
        "Important Outer words. Example Inner words.",
    ),
    "details": ("<details><summary>Stuck</summary>\n\nGo left.\n\n</details>", "Stuck Go left."),
    "folded": ("??? hint\n    Count the blanks.", "Hint Count the blanks."),
    "fence": (
        '```domino {#opening} caption="After *the* [6|6]"\n6|6\n```',
        "Figure 1. After the 6-6",
    ),
    "image": ('![Our map](map.png "The **whole** map"){#map width=50%}', "Figure 2. The whole map"),
    "example": (
        '```khufu {#bid} caption="One bid"\nbid-tiles: 61 42\n```',
        "Figure 3. One bid",
    ),
    "references": ("See [](#opening) and stop.", "See Figure 1"),
    "heading's title": ("Read [](glossary.md#glossary) too.", "Read Glossary"),
    "image in a line": ("Take a ![token](/map.png) now.", "Take a"),
    "data": (f"![A dot](data:image/png;base64,{b64encode(png(9, 9)).decode()})\n\nDot.", "Dot."),
    "definitions": ("Pass\n: To play *no* tile.", "Pass To play no tile."),
    "terms": ("Draw from the boneyard. Two spinners, one boneyard.", "Draw from the boneyard."),
    "tasks": ("- [x] Shuffle it\n- [ ] Deal it", "Deal it"),
    "addresses": ("At www.example.org or https://example.org/a.", "At www.example.org or"),
    "wrappers": (
        '<div align="center" onclick="evil()">\n    <p style="evil">Set <font>apart</font></p>\n</div>',
        "Set apart",
    ),
    "table": (
        "<table>\n<tr><th>Seat<th>Score\n<tr><td>North</td><td align=right>12</td></tr>\n</table>",
        "Seat Score North 12",
    ),
    "list": ("<ul><li>Apples<ol><li>Pears</li></ol></li></ul>\n<hr>", "Pears"),
    "figure": (
        '<figure><img src="/map.png" alt="Small" width="80"><figcaption>Tiny</figcaption></figure>',
        "Tiny",
    ),
    "heading": ('<h2>Scoring</h2>\n\n<a name="here"></a>Go [back](#here).', "Scoring Go back"),
    "wiki": ("Open [[Glossary|the list]] %% secret %% at 50%% off.", "Open the list"),
    "embed": ("![[map.png|60]]\n\n%%\nsecret\n\nsecret\n%%\n\nEmbedded.", "Embedded."),
    "facts": ('## Block {game=draw players=2-4 time="20 min"}', "Players 2-4 Time 20 min"),
}
RULES = "---\nplayers: 3\nequipment: [a set, dice]\n---\n# Rules\n\n"
RULES += "\n\n".join(typed for typed, _ in CONSTRUCTS.values())
FILES = {
    "index.md": "# Sample\n\nIt has one of everything, [](rules.md#map) too.",
    "rules.md": RULES,
    "glossary.md": "# Glossary {players=1}\n\nBoneyard\n: Spare tiles.\n\nSpinner\n: A [3|3].\n\n## Index",
    "book.toml": 'chapters = ["index.md", "rules.md", "glossary.md"]',
}
RAW = "[!", "!!!", "???", ":::", "{#", "<div", "<p", "<t", "[[", "secret", "evil", "[6|", "players="


def words_of(html):
    body = re.sub(r"(?s)<(script|style|head)\b.*?</\1>|<span hidden>.*?</span>", "", html)
    body = re.sub(r'<img[^>]* alt="([^"]*)"[^>]*>', r"\1", body)
    return unescape(re.sub(r"<[^>]*>", "", body))


def pages_in(folder):
    return "".join(path.read_text("utf-8") for path in sorted(folder.rglob("*.html")))


def site(book, out):
    assert build_book(book, out, pdf=False, strict=True).diagnostics == ()
    assert "evil" not in pages_in(out)
    return words_of(pages_in(out))


def pdf(book, out):
    assert build_book(book, out, strict=True).diagnostics == ()
    return "".join(page.extract_text() for page in PdfReader(out / "sample.pdf").pages)


def export(book, out):
    """Read back as a book."""
    assert export_book(book, out, "svg", keep_going=False).written
    return site(out, out / "again")


def mkdocs(book, out):
    out.mkdir()
    (out / "mkdocs.yml").write_text(
        f"site_name: Sample\ndocs_dir: {book}\nplugins: [donimoes]\n"
        "markdown_extensions: [admonition, attr_list, def_list, tables, pymdownx.details]"
    )
    build(load_config(str(out / "mkdocs.yml"), strict=True))
    return words_of(pages_in(out / "site"))


def ebook(book, out):
    file = out / "sample.epub"
    assert write_ebook(book, file, Options(pdf=False, images="svg", strict=True)).diagnostics == ()
    with ZipFile(file) as archive:
        pages = [archive.read(name).decode() for name in archive.namelist() if ".xhtml" in name]
    return words_of("".join(pages))


OUTPUTS = [site, pdf, export, mkdocs, ebook]


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    for name, text in FILES.items():
        (folder / name).write_text(text, "utf-8")
    (folder / "map.png").write_bytes(png(400, 120))
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("output", OUTPUTS)
def test_every_construct_is_set_in_every_output(book, tmp_path, output):
    def squeezed(text):
        return re.sub(r"[\s:|·✓★×»!]", "", text).replace("i", "").replace("?H", "H")

    words = output(book, tmp_path / "out")
    found = squeezed(words)
    assert [name for name, (_, shown) in CONSTRUCTS.items() if squeezed(shown) not in found] == []
    assert squeezed("Players 3 Equipment a set, dice") in found
    assert [mark for mark in RAW if mark in words] == []


def test_the_site_links_figures_terms_and_the_index_and_finds_them(book, tmp_path):
    site(book, tmp_path)
    home, rules, glossary, search = (
        (tmp_path / name).read_text("utf-8")
        for name in ("index.html", "rules.html", "glossary.html", "search.js")
    )
    assert '<a href="rules.html#map">Figure 2</a>' in home
    assert "<dd>a set, dice</dd>" in home
    terms = re.findall(r'<a href="glossary.html#(\w+)" class="term">(\w+)', rules)
    assert terms == [("boneyard", "boneyard"), ("spinner", "spinners")]
    for wanted in 'id="map"', "width: 50%", ' in-line"', '<details class="callout is-hint">':
        assert wanted in rules
    assert '<a href="http://www.example.org">' in rules
    index = re.findall(
        r'<a (?:class="use" )?href="(.*?)">(\w+)', glossary.split('class="index"')[1]
    )
    assert index[:3] == [
        ("rules.html#block", "Block"),
        ("#boneyard", "Boneyard"),
        ("rules.html#use%3A1", "Rules"),
    ]
    for wanted in "Lead 6-2", "Keep a 4-4", "Count the blanks", "The whole map", "Pass", "20 min":
        assert wanted in search


@pytest.mark.slow
def test_paper_adds_the_page_of_a_link_that_leaves_its_own(book, tmp_path):
    words = " ".join(pdf(book, tmp_path).split())
    assert re.search(r"Figure 2 \(page [0-9]+\) too", words)
    assert "Go back." in words
    assert re.search(r"Boneyard ?[0-9]+, [0-9]+", words)


def test_an_export_reads_back_the_same(book, tmp_path):
    def kinds(folder):
        pieces = [
            p for page in Edition(check_book(folder)).pages for p in (page.heading, *page.pieces)
        ]
        found = [(n.kind, n.fold, n.title) for n in nodes.every(nodes.Callout, pieces)]
        found += [n.facts for n in nodes.every(nodes.Heading, pieces) if n.facts]
        found += [n.is_done for n in nodes.every(nodes.Item, pieces) if n.is_done is not None]
        found += [n.width for n in nodes.every(nodes.Image, pieces) if n.width]
        return sorted(map(str, [*found, *nodes.every(nodes.InlineTile, pieces)]))

    export_book(book, tmp_path / "one", "svg", keep_going=False)
    export_book(tmp_path / "one", tmp_path / "two", "svg", keep_going=False)
    assert kinds(tmp_path / "one") == kinds(book)
    one, two = ((tmp_path / name / "rules.md").read_text("utf-8") for name in ("one", "two"))
    assert re.sub(r"\w+/rules-", "", two) == re.sub(r"\w+/rules-", "", one)


def test_a_tile_in_our_own_words_is_drawn():
    message = Message("{a} meets {b} at {c}", a=Tile.of(2, 6), b=tile_name(4, 12), c="62")
    assert Words(NullTranslations()).inlines(message) == (
        nodes.InlineTile(6, 2),
        nodes.Text(" meets "),
        nodes.InlineTile(4, 12),
        nodes.Text(" at 62"),
    )
