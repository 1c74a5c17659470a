"""A quiz is set as a problem, and its answer stays with the solutions."""

import pytest

from donimoes_docs import check_book
from donimoes_docs.book.nodes import CodeBlock, Paragraph, every, plain_text
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.page_parts import Answer, Box, Pointer
from donimoes_docs.publish.print.selection import select
from donimoes_docs.publish.site.search import search_entries

QUIZ = """```record source
hands: 66 54 53 32 / 65 44 41
best: 53 on 65  # Starve them of fours.
margin: 4

1: 66  # Forced.
2: 65
```
"""
BOOK = f"""---
game: draw
no-draw: yes
secret: hush
---
# Block

## Problem 7

{QUIZ}
> [!HINT]-
> Count the fours.

## More

{QUIZ}
{QUIZ}"""


@pytest.fixture
def edition(tmp_path):
    (tmp_path / "a.md").write_text(BOOK, "utf-8")
    report = check_book(tmp_path / "a.md")
    assert not report.diagnostics
    return Edition(report)


def text_of(pages):
    pieces = [piece for page in pages for piece in page.pieces]
    listings = [box.source for box in every(Box, pieces)] + [
        c.text for c in every(CodeBlock, pieces)
    ]
    return " ".join([*(plain_text(p.children) for p in every(Paragraph, pieces)), *listings])


def test_the_answers_are_with_the_solutions(edition):
    *problems, solutions = edition.pages
    answers = [*every(Answer, solutions.pieces)]
    assert [answer.label for answer in answers] == ["Problem 7", "Quiz 1", "Quiz 2"]
    pointers = [each for page in problems for each in every(Pointer, page.pieces)]
    assert [each.target for each in pointers] == [answer.anchor for answer in answers]
    assert "a margin of +4" in text_of([solutions]) and "Starve" in text_of([solutions])
    posed = text_of(problems)
    assert "Quiz 2. Seat 1 to play" in posed and "Forced." in posed and "hands: 66" in posed
    assert not any(word in posed for word in ("best", "margin", "Starve"))


def test_no_worksheet_or_search_has_an_answer_or_a_hint(edition):
    for text in text_of(select(edition, [], False)), str(search_entries(edition)):
        assert "Seat 1 to play" in text
        assert not any(word in text for word in ("margin", "Starve", "Count the"))
    assert text_of(select(edition, ["problem-7"], True)).count("Starve") == 1


def test_a_host_has_the_answer_in_place(edition):
    blocks, _ = edition.in_place()
    assert [each.answer.title for each in blocks] == ["Solution"] * 3


def test_a_margin_alone_sets_no_problem_and_keeps_its_comment(tmp_path):
    text = QUIZ.replace("margin: 4\n", "").replace("best: 53 on 65", "margin: 4")
    (tmp_path / "a.md").write_text(f"# A {{game=draw no-draw=yes}}\n\n{text}", "utf-8")
    (page,) = Edition(check_book(tmp_path / "a.md")).pages
    assert "The deal" in text_of([page]) and "Starve them of fours. hands:" in text_of([page])


def test_one_that_cannot_be_worked_out_keeps_its_answer_back(tmp_path):
    for quiz in QUIZ.replace("2: 65", "2: 11"), QUIZ.replace("hands:", "hand:"):
        (tmp_path / "a.md").write_text(f"# A {{game=draw no-draw=yes}}\n\n{quiz}", "utf-8")
        shown = text_of(Edition(check_book(tmp_path / "a.md")).pages)
        assert "Forced." in shown and "Starve" not in shown and "53 on 65" not in shown
