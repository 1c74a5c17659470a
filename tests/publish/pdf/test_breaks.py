"""What happens where a page ends."""

import re

import pytest

# These leave three lines for a chapter's second page, on pocket paper.
SPILLING = "# One\n\n" + "Line.\n\n" * 24 + "Last.\n\n"
NEXT = "# Two\n\nFirst.\n\n" + "More.\n\n" * 45


def test_a_chapter_follows_on_from_a_few_last_lines(printed):
    pdf = printed({"book.toml": 'title = "Bones"', "a.md": SPILLING, "b.md": NEXT}, "pocket")
    assert pdf.pages_with("Last.") == pdf.pages_with("First.") == [4]
    assert pdf.bookmarks()[-1] == (1, "Two", 4)
    assert re.search(r"Two[ .]+4", pdf.pages[2])
    assert [pdf.pages[number].split()[0] for number in (4, 5)] == ["Bones", "Two"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (SPILLING + "Line.\n\n" * 8, NEXT),
        (SPILLING + "\\newpage", NEXT),
        ("# One\n\nLine.\n\n\\newpage\n\nLast.", NEXT),
        (SPILLING + "## Problem 1\n\n```domino\n1|2\n```", NEXT),
        (SPILLING, NEXT.replace("First.", "First.[^n]") + "[^n]: " + "Note. " * 90),
    ],
    ids=["more lines", "a forced break", "a tiny chapter", "a problem", "a footnote"],
)
def test_otherwise_a_chapter_starts_a_page_with_no_running_head(printed, first, second):
    pdf = printed({"a.md": first, "b.md": second}, "pocket")
    assert pdf.pages_with("Last.") == [4]
    assert pdf.pages[5].startswith("Two First.")
    assert pdf.pages_with("Note.") == [5] * ("Note." in second)


@pytest.mark.slow
@pytest.mark.parametrize(
    "form",
    [
        "## {mark}\n\n{board}",
        "## {mark}\n\nText.",
        "## Play\n\n{mark}\n\n{board}",
        "| a |\n|-|\n| {mark} |",
    ],
)
def test_a_note_goes_to_the_next_page_with_its_text(printed, board, form):
    depths = range(14, 23)
    sections = (
        "Line.\n\n" * n
        + form.format(mark=f"Mark{n}.[^{n}]", board=board(4, 6))
        + f"\n\n[^{n}]: Note{n}. {'words ' * 30}\n\n"
        for n in depths
    )
    pdf = printed("# R\n\n" + "\\newpage\n\n".join(sections), "pocket")
    for n in depths:
        assert pdf.pages_with(f"Note{n}.") == pdf.pages_with(f"Mark{n}.")[-1:]


def test_a_short_listing_is_not_split(printed):
    pdf = printed("# R\n\n" + "Line.\n\n" * 28 + "```\n" + "typed\n" * 18 + "```")
    assert pdf.pages_with("typed") == [3]


def test_contents_close_up_to_keep_to_one_page(printed):
    chapters = {f"{n:02}.md": "---\ndescription: About.\n---\n# Game\n\nText." for n in range(20)}
    assert printed(chapters).pages_with("About.") == [2]


@pytest.mark.parametrize("lines", [17, 19, 21])
def test_a_long_paragraph_stays_with_its_picture(printed, board, lines):
    lead = "Lead. " + "It takes a good many words to say. " * 6
    pdf = printed("# R\n\n" + "Line.\n\n" * lines + f"{lead}\n\n{board(12, 4)}", "a5")
    assert pdf.pages_with("Lead.") == [page for page, *_ in pdf.figures]


def test_a_picture_shrinks_a_little_rather_than_leave_a_large_gap(printed, board):
    [(*_, usual)] = printed(f"# R\n\n{board(12, 9)}", "a5").figures
    [(page, *_, height)] = printed("# R\n\n" + "Line.\n\n" * 13 + board(12, 9), "a5").figures
    assert page == 2
    assert 0.79 * usual < height < 0.95 * usual


def test_a_paragraph_that_is_taller_than_its_page_is_all_there(printed, board):
    settings = 'title = "T"\n[print]\nfont_size = 15'
    text = "# R\n\nFirst.\n\n\\newpage\n\n" + "Many words. " * 65 + "\n\n" + board(4, 2)
    pdf = printed({"book.toml": settings, "a.md": text}, "pocket")
    assert len(pdf.pages_with("Many")) > 1
