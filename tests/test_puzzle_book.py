"""The manual's recipe for a puzzle book, with four problems where it asks for a dozen."""

import re
from pathlib import Path
from zipfile import ZipFile

import pytest
from pypdf import PdfReader

from donimoes_docs import check_book

RECIPE = (Path(__file__).parents[1] / "docs" / "puzzle-book.md").read_text("utf-8")
COMMANDS = re.findall(r"(?m)^donimoes (.*)", RECIPE)


def test_the_recipe_makes_as_many_problems_as_its_title_says():
    assert sum(map(int, re.findall(r"--count (\d+)", " ".join(COMMANDS)))) == 120


@pytest.mark.slow
def test_the_recipe_makes_three_editions(donimoes, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in re.findall(r"(?s)Save this as `(.*?)`:\n\n```\w+\n(.*?)```", RECIPE):
        write(name, text)
    for command in COMMANDS:
        small = re.sub(r"--count \d+", "--count 4 --seed 1 --seconds inf", command)
        result = donimoes(*small.split())
        assert result.exit_code == 0, result.output

    report = check_book("puzzles", strict=True)
    assert (report.diagnostics, len(report.verdicts)) == ((), 36)
    editions = []
    for folder, size in ("paperback", [432, 648]), ("large-print", [612, 792]):
        pages = PdfReader(f"{folder}/interior.pdf").pages
        assert [pages[0].trimbox.width, pages[0].trimbox.height] == size
        editions.append(" ".join(page.extract_text() for page in pages))
    with ZipFile("120-domino-puzzles.epub") as epub:
        editions.append("".join(epub.read(n).decode() for n in epub.namelist() if ".xhtml" in n))
    for text in editions:
        grades = re.findall(r"☆\s*(\w+)", text)
        assert grades == (["Easy"] * 4 + ["Medium"] * 4 + ["Hard"] * 4) * 3
