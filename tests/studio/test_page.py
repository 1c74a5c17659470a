"""The page that the studio shows for a chapter."""

import re
import sys
from base64 import b64decode

import pytest

from donimoes_docs.book.text.decoding import MOST_LINES

GOOD = "# T\n\n```domino\n1|2\n```\n"


def pictures(reply):
    return re.findall('<img src="(.*?)"', reply["html"])


def test_a_diagram_with_a_fault_keeps_its_last_good_picture(show):
    good = pictures(show(GOOD))
    for text in (
        GOOD.replace("1|2", "1|"),
        GOOD.replace("1|2", "1| \n"),
        "Up\n\n" + GOOD.replace("1|2", "1| \n"),
    ):
        broken = show(text)
        assert pictures(broken) == good
        assert 'class="stale"' in broken["html"]
        assert [*broken["files"]] == good
    assert 'class="stale"' not in show(GOOD)["html"]


def test_a_diagram_that_was_never_good_borrows_no_picture(show):
    good = pictures(show(GOOD))
    assert pictures(show(GOOD + "\n```domino\n3|\n```\n")) == good


def test_a_file_that_the_page_has_is_not_sent_again(show, ask):
    known = [*show(GOOD)["files"]]
    again = ask("page", chapter="index.md", texts={"index.md": GOOD}, known=known)
    assert again["files"] == dict.fromkeys(known)


def test_the_page_has_the_books_settings_and_the_other_chapters_faults(book, ask):
    book(index="# A\n", other="# B\n\n## Far\n\n[x](#nowhere)\n", toml='language = "de"\n')

    reply = ask(
        "page", chapter="index.md", texts={"index.md": "# A\n\n> [!TIP]\n> [b](other.md#far)\n"}
    )

    assert "Tipp" in reply["html"]
    assert 'href="#far/other.md"' in reply["html"]
    assert [(f["chapter"], f["line"], f["code"]) for f in reply["faults"]] == [
        ("other.md", 5, "dead-link")
    ]


def test_a_chapter_that_the_book_leaves_out_is_shown_with_the_reason(book, ask):
    book(index="# A\n", other="# B\n", toml='chapters = ["index.md"]\n')
    reply = ask("page", chapter="other.md", texts={"other.md": GOOD})
    assert pictures(reply)
    assert [fault["code"] for fault in reply["faults"]] == ["unlisted-file"]


@pytest.mark.slow
def test_typed_text_has_the_limits_of_a_file(show):
    assert [fault["code"] for fault in show("\n" * (MOST_LINES + 1))["faults"]] == ["too-large"]
    assert [fault["code"] for fault in show("> " * 500 + "a")["faults"]] == ["too-deep"]
    assert "refusal" not in show("")


def test_the_books_images_are_shown(book, ask, write):
    write("book/dot.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>')
    book(index="")
    reply = ask("page", chapter="index.md", texts={"index.md": "# A\n\n![A dot](dot.svg)\n"})
    assert b"<svg" in b64decode(reply["files"][pictures(reply)[0]])


def test_without_pillow_an_embedded_image_is_a_fault_at_its_line_and_the_page_stays(
    show, monkeypatch
):
    monkeypatch.setitem(sys.modules, "PIL", None)
    reply = show(GOOD + "\n![A dot](data:image/gif;base64,R0lGODlh)\n")
    assert pictures(reply)
    assert [(fault["code"], fault["line"]) for fault in reply["faults"]] == [("bad-image", 7)]
    assert "your own computer" in reply["faults"][0]["message"]
