"""Files, pages, front matter, the contents file and `book.toml`."""

import pytest

from donimoes_docs.book.reading import read_book
from tests.book.samples import checked, codes, picture, write_book


def pages(report):
    return " ".join(
        (f"{each.part.text}/" if each.part else "") + f"{each.slug}={each.heading.text}"
        for each in report.book.chapters
    )


def files(book):
    return [source.relative for source in book.sources if source.relative != "book.toml"]


def test_files_go_in_natural_order(tmp_path):
    names = ["index.md", "README.md", "2-b.md", "10-a.MD", "Éa.md", "f/index.md", "f/a.md", "z.md"]
    hidden = ["_draft.md", ".git/a.md", "_parts/a.md", "~$lock.md", "notes.txt"]
    report = checked(tmp_path, dict.fromkeys(names[::-1] + hidden, "Text."))
    assert (files(report.book), codes(report)) == (names, "")


def test_chapters_set_the_order_and_what_they_omit_is_reported(tmp_path):
    book = dict.fromkeys(["a.md", "b.md", "c/1.md", "c/2.md", "d.md"], "Text.")
    report = checked(tmp_path, book | {"book.toml": 'chapters = ["b.md", "c", "./a.md"]'})
    assert files(report.book) == ["b.md", "c/1.md", "c/2.md", "a.md"]
    assert [(d.code, d.span.file[-4:]) for d in report.diagnostics] == [("unlisted-file", "d.md")]


def test_output_is_no_chapter_but_a_chapter_beside_it_is_not_lost_in_silence(tmp_path):
    book = dict.fromkeys(["a.md", "old/a.md", "old/mine.md", "new/yours.md"], "Text.")
    book = read_book(
        write_book(tmp_path, book | {"old/.donimoes-files": '["a.md"]'}), tmp_path / "new"
    )
    assert files(book) == ["a.md"]
    assert [(d.code, d.span.file) for d in book.diagnostics] == [
        ("unlisted-file", str(tmp_path / name)) for name in ("new/yours.md", "old/mine.md")
    ]


def test_links_that_lead_nowhere_or_in_circles_do_not_stop_the_rest(tmp_path):
    (tmp_path / "again").symlink_to(tmp_path)
    (tmp_path / "loop.md").symlink_to("loop.md")
    (tmp_path / "gone.md").symlink_to("nowhere")
    report = checked(tmp_path, {"a.md": "[b](loop.md) ![c](loop.md)"})
    assert files(report.book) == ["a.md"]
    assert codes(report) == "unreadable-file unreadable-file dead-link missing-image"


@pytest.mark.parametrize(
    ("book", "expected"),
    [
        ("", "index=Book"),
        ("Words alone.", "index=Book"),
        ("# Go\n## Setup\n## Play", "index=Go"),
        ("---\ntitle: Go\n---\n# Go\n## Setup", "index=Go"),
        ("# Box\n## Go\n### Setup\n## Stop\n### Setup", "index=Box go=Go stop=Stop"),
        (
            "---\ntitle: Box\n---\n# Games\n## Go\n### Setup\n# Puzzles\n## Dominosa",
            "index=Box Games/go=Go Puzzles/dominosa=Dominosa",
        ),
        (
            "---\ntitle: Box\n---\n# Puzzles\n### About\nText.\n## Dominosa\n# Notes",
            "index=Box Puzzles/puzzles=Puzzles Puzzles/dominosa=Dominosa notes=Notes",
        ),
        ({"index.md": "# A", "README.md": "# B"}, "index=A b=B"),
        (
            {"02_first-steps.md": "Text.", "b.md": "# B"},
            "index=First steps 02-first-steps=First steps b=B",
        ),
        (
            {"index.md": "# A", "games/go.md": "# Go", "404.md": "# N"},
            "index=A 404-1=N Games/go=Go",
        ),
        ({"index.md": "# A", "x/go.md": "# Go", "y/go.md": "# Go"}, "index=A X/x-go=Go Y/y-go=Go"),
    ],
)
def test_a_book_falls_into_pages(tmp_path, book, expected):
    assert pages(checked(tmp_path, book)) == expected


def test_ids_come_from_letters_and_stay_when_chapters_move(tmp_path):
    book = {"a.md": "# A\n## Ходы\n## Цель\n## Цель\n## ?", "b.md": "# B\n## Цель"}
    for order in '["a.md", "b.md"]', '["b.md", "a.md"]':
        chapters = checked(tmp_path, book | {"book.toml": f"chapters = {order}"}).book.chapters
        assert {each.slug: [b.anchor.id for b in each.blocks] for each in chapters[1:]} == {
            "a": ["ходы", "цель", "цель-1", "section"],
            "b": ["цель"],
        }


@pytest.mark.parametrize(
    ("front", "title", "faults"),
    [
        ("title: No\nlayout: page\n---", "No", ""),
        ('Title: "A: 1984"\nauthor: [A, B]\n...', "A: 1984", ""),
        ("\nA rule above a paragraph.\n\n---", "Book", ""),
        ("title: A: B\n---", "Book", "bad-front-matter"),
        ("title: [A]\n---", "Book", "bad-front-matter"),
        ("title: A\nlang: English!\n---", "A", "bad-front-matter"),
        ("title: A", "Book", "bad-front-matter"),
    ],
)
def test_front_matter(tmp_path, front, title, faults):
    report = checked(tmp_path, f"---\n{front}\n\nText.\n")
    assert (report.book.settings.title, codes(report)) == (title, faults)


def test_every_setting_is_read(tmp_path):
    values = {
        "title": "T", "subtitle": "S", "author": "A", "language": "pt-BR", "licence": "L",
        "isbn": "1", "cover": "c.png", "site_url": "https://example.com/b/", "paper": "a5",
    }  # fmt: skip
    toml = "".join(f'{key} = "{value}"\n' for key, value in values.items())
    report = checked(tmp_path, {"a.md": "# A", "c.png": picture(), "book.toml": toml})
    assert {key: getattr(report.book.settings, key) for key in values} == values
    assert (report.book.cover.kind, codes(report)) == ("png", "unknown-language")


@pytest.mark.parametrize(
    ("toml", "said"),
    [
        ('titel = "T"', "did you mean `title`?"),
        ('license = "MIT"', "did you mean `licence`?"),
        ("[book]", "no table heading"),
        ("title = “T”", "straight quotes"),
        ('cover = "art\\cover.png"', "write a path with `/`"),
        ("isbn = 978", "a string in quotes"),
        ('paper = "a6"', "is not a paper"),
        ('site_url = "example.com"', "starts with `https://`"),
        ('allow = ["illegal-move"]', "cannot be allowed"),
        ('allow = ["dead-links"]', "did you mean `dead-link`?"),
        ("fonts = [1]", "a list of strings"),
        ('chapters = ["a.md", "aa.md"]', "did you mean `a.md`?"),
        ('chapters = ["a.md", "a.md"]', "listed twice"),
        ('chapters = ["a.md", ".."]', "outside the book's folder"),
        ('[puzzles]\ntitle = "T"', "put `title` above `[puzzles]`"),
    ],
)
def test_a_bad_setting_says_what_to_do(tmp_path, toml, said):
    (fault,) = checked(tmp_path, {"a.md": "# A", "book.toml": f"# Settings\n{toml}"}).diagnostics
    assert (fault.code, fault.span.line) == ("bad-setting", 2)
    assert said in " ".join([fault.message, *fault.hints])


@pytest.mark.parametrize(
    ("csv", "faults"),
    [
        ('heading,description\nGo,"Fast, fun"\n', ""),
        ("heading,description\nthe  GO , Fast, fun\n\n,\n", ""),
        ("sep=;\nDescription;Heading;Page\nFast, fun;Go;3\n", ""),
        ("My contents\nheading\tdescription\nGo\tFast, fun", ""),
        ('Go,"Fast,\nfun"', ""),
        ('heading,description\nGo,"Fast, fun"\nGoo,Slow', "bad-contents"),
        ('heading,description\nGo,"Fast, fun"\nGo,"No end\nGo,Slow', "bad-contents"),
    ],
)
def test_a_contents_file_describes_chapters(tmp_path, csv, faults):
    book = {"a.md": "# Box\n## Table of Contents\n## Go\n### Setup", "a_contents.csv": csv}
    report = checked(tmp_path, book)
    home, chapter = report.book.chapters
    assert type(home.blocks[-1]).__name__ == "Contents"
    assert (chapter.heading.description, codes(report)) == ("Fast, fun", faults)


@pytest.mark.parametrize(
    "body",
    [
        "import nothing_of_this_name",
        "class Mine: pass",
        "class Mine:\n    def start(self, d): return 1 / 0\n    verify = start",
        "class Mine:\n    def start(self, d): raise SystemExit(0)\n    verify = start",
    ],
)
def test_a_plug_in_that_fails_is_an_error_and_never_a_pass(tmp_path, body):
    book = {"a.md": "## Problem 1 {puzzle=mine}<GRID><SOLVES-GRID>", "mine.py": body}
    report = checked(tmp_path, book | {"book.toml": '[puzzles]\nmine = "mine:Mine"'})
    assert (codes(report), report.verdicts[0].status) == ("bad-plugin", "unchecked")


def test_a_file_alone_runs_no_code(tmp_path):
    write_book(tmp_path, {"book.toml": '[puzzles]\nmine = "mine:Mine"', "mine.py": "1 / 0"})
    report = checked(tmp_path, "## Problem 1 {puzzle=mine}<A>")
    assert sorted(codes(report).split()) == ["unchecked-problem", "unknown-puzzle"]


def test_a_home_page_with_no_heading_takes_the_books_title(write):
    write("book/book.toml", 'title = "Table Talk"')
    folder = write("book/index.md", "Welcome.").parent
    assert read_book(folder).chapters[0].heading.text == "Table Talk"
