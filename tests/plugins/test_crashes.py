"""Who is blamed when a plug-in fails, and what is published about it."""

import pytest
from pypdf import PdfReader

from donimoes_docs import build_book, check_book

PUZZLE = """from donimoes_docs import parse_diagram, read_steps
class Steps:
    def start(self, diagram): return 0
    def parse(self, text): return read_steps(text, "UP", lambda match: "UP", "say UP")
    def candidates(self, state): return ["UP"]
    def play(self, state, move): return state + 1
    def is_solved(self, state): return state == 1
    def draw(self, state): return parse_diagram("1|2")
"""
GAME = """from donimoes_docs import parse_diagram
from donimoes_docs.gamekit import PASS, Game, Scene, Table, full_set
class Idle(Game):
    def deal(self, dealer): return Table(*dealer.deal(full_set(6), 1), 1, (0, 0))
    def moves(self, table): return [PASS]
    def play(self, table, move): return table.ended()
    def picture(self, view): return Scene()
"""
HEADING = "# Steps {puzzle=steps}\n\n"
PROBLEM = HEADING + "## Problem 1\n\n```domino\n1|2\n```\n\n```solution\nUP\n```\n"
MOVE = HEADING + "```move\nplay: UP\n\n1|2\n```\n"
RECORD = "# Idle\n\n```record\ngame: idle\nhands: 62 / 33\n\n1: pass\n```\n"


@pytest.fixture
def book(write):
    """Each method that is named runs `code` before it returns."""

    def book(chapter, method="", code=""):
        def changed(rules):
            lines = rules.split("\n")
            return "\n".join(
                line.replace("): return", f"): {code}; return")
                if f"def {method}(" in line
                else line
                for line in lines
            )

        write("book/steps.py", changed(PUZZLE))
        write("book/idle.py", changed(GAME))
        write("book/book.toml", 'puzzles.steps = "steps:Steps"\ngames.idle = "idle:Idle"')
        return write("book/index.md", chapter).parent

    return book


@pytest.mark.parametrize(
    ("chapter", "method", "place"),
    [
        (RECORD, "deal", "idle.py, line 4"),
        (RECORD, "moves", "idle.py, line 5"),
        (RECORD, "play", "idle.py, line 6"),
        (RECORD.replace("hands", "legal: no\nhands"), "play", "idle.py, line 6"),
        (RECORD, "picture", "idle.py, line 7"),
        (MOVE, "start", "steps.py, line 3"),
        (MOVE, "parse", "steps.py, line 4"),
        (MOVE, "draw", "steps.py, line 8"),
        (PROBLEM, "play", "steps.py, line 6"),
    ],
)
def test_a_bad_diagram_in_a_plug_in_is_not_the_books_fault(book, chapter, method, place):
    (fault,) = check_book(book(chapter, method, 'parse_diagram("x x")')).diagnostics
    assert (fault.code, fault.message.endswith(f"({place})")) == ("bad-plugin", True)


def test_a_bad_deal_in_the_book_is_not_the_plug_ins_fault(book):
    (fault,) = check_book(book(RECORD.replace("62", "99"))).diagnostics
    assert (fault.code != "bad-plugin", fault.span.line) == (True, 5)


@pytest.mark.parametrize(
    ("chapter", "method", "code"),
    [
        (PROBLEM, "start", "open(__file__ + '.json')"),
        (MOVE, "draw", r"{}[r'C:\Users\My Name\secret']"),
        (RECORD, "picture", "__import__('sys').exit('~/secret')"),
    ],
)
def test_a_page_has_the_kind_and_place_of_a_crash_but_not_its_words(
    book, tmp_path, chapter, method, code
):
    report = build_book(book(chapter, method, code), tmp_path / "site", pdf=False, keep_going=True)
    page = (tmp_path / "site" / "index.html").read_text("utf-8")
    private = tmp_path.name, "secret"
    assert any(word in report.diagnostics[0].message for word in private)
    assert ".py, line" in page
    assert not any(word in page for word in private)


@pytest.mark.slow
def test_no_output_has_the_path_that_a_plug_in_failed_to_load(book, write, tmp_path):
    folder = book(PROBLEM)
    write("book/steps.py", "open(__file__ + '.secret')")
    build_book(folder, tmp_path / "site", keep_going=True)
    (pdf,) = (tmp_path / "site").glob("*.pdf")
    text = "".join(page.extract_text() for page in PdfReader(pdf).pages)
    assert ("FileNotFoundError" in text, "secret" in text) == (True, False)
    files = (path for path in (tmp_path / "site").rglob("*") if path.is_file())
    assert not any(b"steps.py.secret" in path.read_bytes() for path in files)


@pytest.mark.parametrize("name", ["solve", "write", "route", "packing", "remark_on"])
def test_a_helper_may_have_any_name_that_the_manual_does_not_use(book, write, name):
    folder = book(PROBLEM + MOVE.removeprefix(HEADING))
    write("book/steps.py", f"{PUZZLE}    def {name}(self): pass\n")
    report = check_book(folder, solve=name in ("solve", "write"))
    assert report.diagnostics == ()


def test_a_plug_in_may_state_its_goal_and_only_as_a_string(book, write, tmp_path):
    folder = book(PROBLEM)
    settings = folder / "book.toml"
    settings.write_text(f'play = "all"\n{settings.read_text("utf-8")}', "utf-8")
    write("book/steps.py", f"{PUZZLE}    GOAL_TEXT = 'Go <up>.'\n")
    assert build_book(folder, tmp_path / "site", pdf=False).written
    pages = "".join(page.read_text("utf-8") for page in (tmp_path / "site").glob("*.html"))
    assert 'data-goal="Go &lt;up&gt;." data-rules="#steps"' in pages
    write("book/steps.py", f"{PUZZLE}    GOAL_TEXT = 21\n")
    (fault,) = check_book(folder).diagnostics
    assert "its `GOAL_TEXT` is not a string (steps.py, line 9)" in fault.message


def test_a_method_that_is_only_inherited_from_the_protocol_is_lacking(book, write):
    folder = book(PROBLEM)
    rules = PUZZLE.replace("import ", "import Puzzle, ").replace("Steps:", "Steps(Puzzle):")
    write("book/steps.py", rules.replace("is_solved", "is_soved"))
    (fault,) = check_book(folder).diagnostics
    assert fault.message.endswith("lacks `is_solved`, and has `is_soved` (steps.py, line 7)")
