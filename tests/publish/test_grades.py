"""A heading's grade, through every output."""

import pytest

from donimoes_docs import build_book, check_book
from donimoes_docs.publish.building import export_book
from tests.publish.test_markup import ebook, mkdocs, pages_in, pdf, site, words_of

BOARD = "```domino\n1|2\n\n  3|4\n```\n"
CHAPTER = f"""# Sidings {{puzzle=unmatched}}

## Problem 1 {{grade=Hard}}

{BOARD}
```solution
12R
```

## Problem 2 {{grade=easy allow=missing-solution}}

{"Too many words for a card. " * 5}

```domino
1|2 x

x 3|4

x 5|6
```
"""


def export(book, out):
    export_book(book, out, "svg", keep_going=False)
    return (out / "index.md").read_text("utf-8")


@pytest.mark.parametrize("output", [site, pdf, export, mkdocs, ebook])
def test_every_output_shows_the_grade_and_counts_the_moves(write, tmp_path, output):
    write("book/book.toml", 'title = "Sample"')
    book = write("book/index.md", CHAPTER).parent
    words = "".join(output(book, tmp_path / "out").split())
    assert words.count("★★★☆Hard·1move") == words.count("★☆☆☆EasyToomany") == 1
    assert "grade=" not in words


def test_the_grade_is_in_the_books_language(write, tmp_path):
    build_book(write("a.md", f"---\nlanguage: de\n---\n{CHAPTER}"), tmp_path / "out", pdf=False)
    assert "★★★☆ Schwer · 1 Zug" in words_of(pages_in(tmp_path / "out"))


def test_the_moves_of_a_wrong_solution_are_not_counted(write, tmp_path):
    chapter = write("a.md", CHAPTER.replace("12R", "12R, 12R"))
    build_book(chapter, tmp_path / "out", pdf=False, keep_going=True)
    assert "★★★☆ Hard</p>" in pages_in(tmp_path / "out")


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("grade=hrad", "did you mean `hard`?"),
        ("grade=3", "the choices are easy, expert, hard and medium"),
        ("garde=hard", "did you mean `grade`?"),
        ("grade=very hard", "end the heading with them"),
    ],
)
def test_a_mistyped_grade_is_reported(write, typed, hint):
    [fault] = check_book(write("a.md", CHAPTER.replace("grade=Hard", typed))).diagnostics
    assert (fault.code, fault.span.line) == ("bad-attribute", 3)
    assert hint in fault.hints[0]
