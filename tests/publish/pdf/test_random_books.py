"""Any mixture of blocks is set whole, inside the margins."""

import random
import re
from itertools import count

import pytest

from donimoes_docs.book.settings.lengths import SIZES
from tests.slow_cases import slow


class Author:
    """Writes at random, and signs each paragraph with a number."""

    def __init__(self, seed, board):
        self.chance = random.Random(seed)
        self.board = board
        self.numbers = count()
        self.notes = []

    def size(self, most):
        return int(most ** self.chance.random() ** 2)

    def words(self, most=200, is_note=False):
        forms = ["tile"] * 30 + ["*a*", "**bone**", "`1|2`", "[up](#top)", "![i](i.png)", "<br>"]
        words = self.chance.choices(forms, k=self.size(most))
        words.append("W" * self.size(80))
        if not is_note and self.chance.random() < 0.1:
            self.notes.append(f"[^n{len(self.notes)}]: {self.words(60, is_note=True)}")
            words.append(f"[^n{len(self.notes) - 1}]")
        return f"x {' '.join(words)} Q{next(self.numbers)}q"

    def diagram(self):
        words = self.chance.choice(["", "", "source", "scale=3", "scale=0.1", 'caption="A tile"'])
        return self.board(2 * self.size(20), self.size(30), words).strip()

    def table(self):
        width, height = self.size(14), self.size(12)
        rows = [[self.words(9).replace("|", "") for _ in range(width)] for _ in range(height)]
        return "\n".join(f"|{'|'.join(row)}|" for row in (rows[0], "-" * width, *rows[1:]))

    def nested(self):
        first, rest = self.chance.choice([("- ", "  "), ("99. ", "    "), ("> ", "> ")])
        return first + self.blocks(3).replace("\n", "\n" + rest)

    def block(self):
        makers = [self.words] * 3 + [self.diagram] * 2 + [self.table, self.nested]
        makers += [
            lambda: f"{self.chance.choice(['#', '##', '##'])} {self.words(20)}",
            lambda: f"### Problem {next(self.numbers)}\n\n{self.diagram()}",
            lambda: "```\n" + f"{'y' * self.size(200)}\n" * self.size(70) + "```",
            lambda: self.chance.choice(["---", "![i](i.png)"]),
        ]
        return self.chance.choice(makers)()

    def blocks(self, most):
        return "\n\n".join(self.block() for _ in range(self.chance.randint(1, most)))

    def book(self):
        return "\n\n".join(["# Top", self.blocks(30), *self.notes])


@pytest.mark.parametrize("seed", [0, *slow(1, 2, 3)])
def test_a_random_book_is_whole(printed, board, picture, seed):
    author = Author(seed, board)
    text = author.book()
    image = picture("PNG", (author.size(2000), author.size(2000)))
    pdf = printed({"a.md": text, "i.png": image}, list(SIZES)[seed % 4])
    assert set(re.findall(r"Q\d+q", text)) == set(re.findall(r"Q\d+q", pdf.text))
    # Titles and table headers are printed more than once.
    prose = " ".join(line for line in text.split("\n") if line.startswith(("x", "[^")))
    assert [mark for mark in re.findall(r"Q\d+q", prose) if pdf.text.count(mark) > 1] == []
    assert pdf.spills() == []
