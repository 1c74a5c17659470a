"""Any book gives a result or a diagnostic. DONIMOES_FUZZ sets how many are tried."""

import os
import random
import re

import pytest

from donimoes_docs import build_book
from donimoes_docs.diagnostics import ALLOWABLE, ERRORS
from donimoes_docs.publish.building import export_book
from tests.book.samples import BLOCKS, contents_of, picture, write_book

TITLES = [
    "Unmatched Donimoes", "Dominosa", "Square of Six", "Problem 1", "Problem 2", "Problem A",
    "Solutions", "Unmatched Donimoes Solutions", "Dominosa Solution 1", "Solution 2", "Contents",
    "Table of Contents", "X {puzzle=unmatched}", "Y {#y}", "Z {allow=dead-link}", "", "Note[^n]",
    "[link](#y)", "![i](a.png)", "index", "404",
]  # fmt: skip
PIECES = [
    *BLOCKS.values(), "1. 12R\n2. 56R", "2. 34L,\n   34R", "1.", "1. <TILED>", "- a\n  - b", "---",
    "[^n]: A note.", "[^n]: <SOLVES-A>", "a[^n] *b* <kbd>c</kbd>", "[a](#y) [b](b.md) [c](a.png)",
    "![a](a.png)", "a | b\n-|-\n1 | ![a](a.png)[^n]", "    1|2", "    1|@", "<!-- pagebreak -->",
    "```move\nplay: 12R\n\n1|2\n\n  3|4\n```", "```odds\nevent: double\n```", "```khufu\nx\n```",
]  # fmt: skip
SLIPS = [*"#`|[]<>{}\\*_-\"'\n\t 0\u00a0\u2028\x1b\x0c\uffff骨é", "\n\n", "&#0;", "```", "\n    "]
TOML = ['title = "T"', 'title = "\\u0000"', 'cover = "a.png"', 'chapters = ["b.md"]', "", ""]


def some_text(rng):
    parts = [f"---\ntitle: {rng.choice(TITLES)}\n---"] * (rng.random() < 0.3)
    for _ in range(rng.randrange(25)):
        is_heading = rng.random() < 0.4
        part = (
            f"{'#' * rng.randint(1, 4)} {rng.choice(TITLES)}" if is_heading else rng.choice(PIECES)
        )
        if rng.random() < 0.12:
            first, rest = rng.choice(
                [("> ", "> "), ("- ", "  "), ("1. ", "   "), ("[^n]: ", "    ")]
            )
            part = first + part.replace("\n", "\n" + rest)
        parts += [part] + [f"Word{rng.randrange(10**9)}"] * (rng.random() < 0.3)
    text = "\n\n".join(parts)
    for _ in range(rng.randrange(4)):
        at = rng.randint(0, len(text))
        text = text[:at] + rng.choice(SLIPS) + text[at + rng.randrange(3) :]
    return text


@pytest.mark.parametrize("seed", range(int(os.environ.get("DONIMOES_FUZZ", "12"))))
def test_any_book_is_published_with_its_faults_marked(tmp_path, seed):
    rng = random.Random(seed)
    names = rng.sample(
        ["index.md", "b.md", "solutions.md", "c/index.md", "c/b.md"], rng.randint(1, 3)
    )
    files = {name: some_text(rng) for name in names}
    files |= {"a.png": picture(), "c/a.png": picture("GIF"), "book.toml": rng.choice(TOML)}
    book = write_book(tmp_path / "book", files)
    built = build_book(book, tmp_path / "site", keep_going=True, pdf=seed % 4 == 0)
    exported = export_book(book, tmp_path / "export", "svg", keep_going=True)
    for report in built, exported:
        assert report.written or not report.book.chapters, report.diagnostics
        assert {each.code for each in report.diagnostics} <= ERRORS | ALLOWABLE
    faults = {each.code for each in built.diagnostics}
    # No paragraph is lost, unless it is in a comment or in front matter that ran on.
    plain = [s.text for s in built.book.sources if not re.search(r"<!--(?! pagebreak -->)", s.text)]
    words = re.findall(r"\n\n(Word\d+)\n\n", "".join(plain * ("bad-front-matter" not in faults)))
    for folder, suffix in ("site", ".html"), ("export", ".md"):
        pages = [v for k, v in contents_of(tmp_path / folder).items() if k.endswith(suffix)]
        assert [word for word in words if word.encode() not in b"".join(pages)] == []
    assert not (built.ok and any(each.status == "wrong" for each in built.verdicts))
    assert not built.book.orphans or faults & {"orphan-solution", "unclosed-block", "unknown-block"}
