"""The parts of a printed book, and the ways between them."""

import re

import pytest

SENTENCE = "Each player draws seven tiles and stands them on edge. "
CHAPTERS = {
    "book.toml": 'title = "Bones"\nauthor = "The Club"\nlanguage = "fr-CA"\n',
    "games/alpha.md": "---\ntitle: Alpha\ndescription: A race to empty your hand.\n---\n"
    + "## Play\n\n"
    + (SENTENCE * 8 + "\n\n") * 24,
    "games/beta.md": "# Beta\n\nSee [цель](../omega.md#цель) and <https://example.org/a?b=1>.",
    "omega.md": "# Omega\n\n## Ходы\n\n\\newpage\n\n## Цель\n\nText.",
}


@pytest.mark.slow
def test_bookmarks_nest_chapters_in_their_parts(printed):
    pdf = printed(CHAPTERS)
    assert [mark[:2] for mark in pdf.bookmarks()] == [
        (1, "Sommaire"),
        (1, "Games"),
        (2, "Alpha"),
        (3, "Play"),
        (2, "Beta"),
        (1, "Omega"),
        (2, "Ходы"),
        (2, "Цель"),
    ]
    for _, title, page in pdf.bookmarks():
        assert title in pdf.pages[page]


@pytest.mark.slow
def test_contents_give_descriptions_pages_and_links(printed):
    pdf = printed(CHAPTERS)
    marks = {title: page for _, title, page in pdf.bookmarks()}
    assert (marks["Sommaire"], marks["Alpha"]) == (2, 3)
    assert "A race to empty your hand." in pdf.pages[2]
    listed = {name: int(page) for name, page in re.findall(r"(\w+)[ .]+(\d+)", pdf.pages[2])}
    names = ["Alpha", "Beta", "Omega"]
    assert [listed[name] for name in names] == [marks[name] for name in names]
    assert list(dict.fromkeys(pdf.links(2))) == [marks[name] for name in names]


def test_contents_go_where_the_author_says(printed):
    pdf = printed(
        {"index.md": "# Bones\n\nHello.\n\n## Contents\n\n## Thanks\n\nAll.", "a.md": "# One\n\nx"}
    )
    assert re.search(r"Hello\. Contents Thanks[ .]+2 One[ .]+3 Thanks", pdf.pages[2])


def test_contents_without_a_place_have_a_page_at_the_front(printed):
    pdf = printed({"index.md": "# Bones\n\nHello.", "a.md": "# One\n\nText."})
    assert re.search(r"^Contents Bones[ .]+3 One[ .]+4", pdf.pages[2])
    assert pdf.pages_with("Hello.") == [3]


def test_a_book_of_one_chapter_can_list_its_sections(printed):
    pdf = printed("# Bones\n\n## Contents\n\n## Play\n\nText.")
    assert re.search(r"^Bones Contents Play[ .]+2 Play", pdf.pages[2])


def test_links_reach_headings_and_addresses(printed):
    pdf = printed(CHAPTERS)
    marks = {title: page for _, title, page in pdf.bookmarks()}
    assert marks["Цель"] == marks["Ходы"] + 1
    assert pdf.links(marks["Beta"]) == [marks["Цель"], "https://example.org/a?b=1"]


def test_a_link_with_no_place_in_print_is_plain_text(printed):
    text = f"# Rules\n\n[sheet](sheet.txt) [long](https://example.org/{'a' * 9000})"
    pdf = printed({"a.md": text, "sheet.txt": "1"})
    assert "sheet long" in pdf.pages[2]
    assert pdf.links(2) == []


def test_running_heads_and_page_numbers(printed):
    pdf = printed(CHAPTERS)
    assert "Bones" not in pdf.pages[3]
    assert "Bones" in pdf.pages[4]
    assert "Alpha" in pdf.pages[5]
    assert all(pdf.pages[number].endswith(f" {number}") for number in range(2, len(pdf.pages)))


def test_metadata_tags_and_embedded_fonts(printed):
    pdf = printed(CHAPTERS | {"z.md": "# Z\n\n```domino\n1|2\n```\n\n| a |\n|-|\n| b |\n\n- c"})
    assert (pdf.reader.metadata.title, pdf.reader.metadata.author) == ("Bones", "The Club")
    assert pdf.reader.metadata.creation_date is None
    assert pdf.reader.root_object["/Lang"] == "fr-CA"
    assert pdf.reader.root_object["/MarkInfo"]["/Marked"]
    assert all(pdf.tags(kind) for kind in ("H1", "H2", "P", "Table", "TH", "L", "Link"))
    [figure] = pdf.tags("Figure")
    assert "1-2" in figure["/Alt"]
    fonts = [font for page in pdf.reader.pages for font in page["/Resources"]["/Font"].values()]
    assert fonts
    for font in fonts:
        descriptor = font["/DescendantFonts"][0]["/FontDescriptor"]
        assert "/FontFile2" in descriptor or "/FontFile3" in descriptor


@pytest.mark.parametrize(
    ("typed", "kept"), [("zh-Hant-TW", "zh-TW"), ("es-419", "es"), ("de-1996", "de")]
)
def test_any_language_tag_is_taken(printed, typed, kept):
    pdf = printed({"book.toml": f'language = "{typed}"', "a.md": "# One\n\nText."})
    assert pdf.reader.root_object["/Lang"] == kept


def test_a_cover_and_a_page_for_the_licence(printed, picture):
    toml = 'title = "Bones"\ncover = "c.png"\nlicence = "CC BY 4.0"\nisbn = "ISBN 978-1-23"\n'
    pdf = printed({"book.toml": toml, "c.png": picture("PNG"), "a.md": "# One\n\nText."})
    assert len(pdf.reader.pages[0].images) == 1
    assert [pdf.pages[n] for n in (2, 3, 4)] == ["", "Bones", "Bones CC BY 4.0 ISBN 978-1-23"]


@pytest.mark.parametrize(
    ("paper", "size"),
    [("letter", (612, 792)), ("a4", (595, 842)), ("a5", (420, 595)), ("pocket", (306, 495))],
)
def test_papers_have_their_size_and_mirrored_margins(printed, paper, size):
    pdf = printed("# Rules\n\n```\nleft\n```\n\n\\newpage\n\n```\nright\n```\n", paper)
    for page in pdf.reader.pages:
        assert (round(page.mediabox.width), round(page.mediabox.height)) == size
    verso, recto = (ink.getbbox() for ink in pdf.inks[1:])
    assert recto[0] > verso[0] + 8
    assert recto[0] == pytest.approx(size[0] - verso[2], abs=2)


def test_a_booklet_is_in_order_for_folding(printed):
    text = "# Rules\n\n" + "\n\n\\newpage\n\n".join(f"Leaf{n}." for n in range(2, 7))
    pdf = printed(text, "a5", booklet=True)
    assert [re.findall(r"Leaf(\d)", side) for side in pdf.pages.values()] == [
        [],
        ["2"],
        ["6", "3"],
        ["4", "5"],
    ]
    first = pdf.reader.pages[0].mediabox
    assert (round(first.width), round(first.height)) == (839, 595)
    title, second = (ink.getbbox() for ink in pdf.inks[:2])
    assert title[0] > 420 > second[2]


def test_page_breaks_never_make_an_empty_page(printed):
    breaks = "\n\n\\newpage\n\n\\newpage\n\n"
    pdf = printed({"a.md": f"# One\n\nFirst.{breaks}Second.{breaks}", "b.md": "# Two\n\nThird."})
    assert [pdf.pages_with(word) for word in ("First.", "Second.", "Third.")] == [[3], [4], [5]]


@pytest.mark.parametrize("booklet", [False, True])
def test_the_same_source_gives_the_same_bytes(printed, booklet):
    assert printed(CHAPTERS, booklet=booklet).data == printed(CHAPTERS, booklet=booklet).data


def test_diagrams_print_in_their_light_colours(printed):
    pdf = printed("# Rules\n\n```domino scale=4\n0|0\n```")
    [(page, left, top, width, height)] = pdf.figures
    ink = pdf.inks[page - 1]
    assert ink.getpixel((left + width / 4, ink.height - top + height / 2)) < 20
    assert len(pdf.reader.pages[page - 1].images) == 0
