"""A solution that has not been replayed stops a build that has no flags."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from donimoes_docs import build_book
from tests.book.samples import checked, codes, spelt_out, statuses, write_book

HEAD = "## Sidings {puzzle=unmatched}\n"
PROBLEM = HEAD + "### Problem 1<A>"
EXERCISE = HEAD + "### Problem 1 {allow=missing-solution}<A>"
WRONG = "```solution\n12L\n```\n"
END = "\n```domino\n1|2\n\n3|4\n```\n"
MIRRORED = END.replace("1|2", "2|1")
TABLE = "| Name | Moves |\n| - | - |\n| First | {} |\n"

# Each is a book, and the codes that let it be published unchecked.
SLIPS = [
    (PROBLEM.replace("unmatched", "unmached") + WRONG, "unknown-puzzle unchecked-problem"),
    (PROBLEM.replace("puzzle=", "puzle=") + WRONG, "unchecked-problem"),
    ("## Unmatched Dominoes\n### Problem 1<A>" + WRONG, "unchecked-problem"),
    ("## Unmatched Dominoes\n### Problem 1<A>\n12L", "unchecked-problem"),
    (PROBLEM + "```soluton\n12L\n```", "unknown-block"),
    (PROBLEM + "## Sidings Solutions\n2. 12L", "orphan-solution"),
    (PROBLEM + "\n12L", "orphan-solution"),
    (PROBLEM + "\n**Solution:** 12L, and you are done", "orphan-solution"),
    (PROBLEM + "\n**Solution:** Slide 12L, and you are done.", "orphan-solution"),
    (PROBLEM + "#### Answer\nSlide the top tile to the left.", "orphan-solution"),
    (PROBLEM + "\nSolution: 12L?", "orphan-solution"),
    (PROBLEM + "<SOLVES-A>\nSolution: 12L…", "orphan-solution"),
    (PROBLEM + "## Key\n" + TABLE.format("12L"), "orphan-solution"),
    (PROBLEM + "## Key\n" + TABLE.format("12L, and you are done"), "orphan-solution"),
    (PROBLEM + "## Key\n| First | 12L |", "orphan-solution"),
    (PROBLEM + "## Key\n" + TABLE.replace("Moves", "Move").format("12l"), "orphan-solution"),
    (PROBLEM + "## Key\n| No. | Move |\n| - | - |\n| 2 | 12R |", "orphan-solution"),
    (PROBLEM + "\nSoluton: 12L, and you are done", "orphan-solution"),
    (PROBLEM + "\nThe answer: slide 12L to finish the job.", "orphan-solution"),
    (PROBLEM.replace("<A>", '\n```domino caption="Answer: 12L?"\n1|2\n```'), "orphan-solution"),
    (PROBLEM + "## Key\n- First: 12L", "orphan-solution"),
    (PROBLEM + "<SOLVES-A>### Notation\n" + TABLE.format("12L"), "orphan-solution"),
    (
        PROBLEM + "<SOLVES-A>### Problem 2<B><SOLVES-B>## Key\n" + TABLE.format("12R"),
        "orphan-solution",
    ),
    (PROBLEM + "\nSteps: 12R, 12L", "orphan-solution"),
    (PROBLEM + "#### Steps\n12R, 12L", "orphan-solution"),
    (PROBLEM + "\nExample solution: 12R, 12L", "orphan-solution"),
    (PROBLEM + "#### Hint / Solution\n12R, 12L", "orphan-solution"),
    (PROBLEM + "::: details Do not peek\n12L\n:::", "orphan-solution"),
    (PROBLEM + "<SOLVES-A>Hint: 12R, 12X", "orphan-solution"),
    (PROBLEM + "## Key\n" + TABLE.format("12X"), "orphan-solution"),
    (PROBLEM + "## Key\nFirst: 12X", "orphan-solution"),
    ("## Dominossa\n### Problem 1<GRID><TILED>", "unchecked-problem"),
    ("## Dominossa\n### Puzzle 1<GRID>## Key<TILED>", "unchecked-problem"),
    ("## My Own\n### Problem 1<A>\nSolution: slide it left", "unchecked-problem"),
    (PROBLEM + "<SOLVES-A>```text\n### Problem 2<B>", "unclosed-block"),
    ("| Problem |\n| - |\n| 1 | 12L |", "bad-table"),
]


def errors(report):
    return " ".join(each.code for each in report.diagnostics if each.severity == "error")


@pytest.mark.parametrize(("text", "faults"), SLIPS)
def test_a_slip_stops_the_build(tmp_path, text, faults):
    report = build_book(write_book(tmp_path, text), tmp_path / "site")
    assert (errors(report), report.written) == (faults, False)
    assert not (tmp_path / "site").exists()
    for each in (each for each in report.diagnostics if each.severity == "error"):
        assert each.span.line and f"allow={each.code}" in each.hints[-1]


@pytest.mark.parametrize(("text", "faults"), SLIPS)
def test_the_author_may_allow_it(tmp_path, text, faults):
    assert checked(tmp_path, {"a.md": text, "book.toml": f"allow = {faults.split()}"}).ok


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        (PROBLEM, "missing-solution"),
        ("## Unknown\n### Problem 1<A>", "unchecked-problem"),
        (PROBLEM + "```text\n12L\n```", "missing-solution"),
        (
            HEAD + "### Writing a solution\n" + TABLE.format("56L") + "### Problem 1<A><SOLVES-A>",
            "",
        ),
        (HEAD + "- Left: 56L\n### Problem 1<A><SOLVES-A>", ""),
        (PROBLEM + "## Key\n" + TABLE.format("12R"), ""),
        (PROBLEM + "#### Answer\nThe key is 12R, which closes the gap.<SOLVES-A>", ""),
        (PROBLEM + "## Solutions\n### Problem 1<A>12R", ""),
        (PROBLEM + "<SOLVES-A>Wrong answer: 12L", ""),
        (PROBLEM + "<SOLVES-A>Steps: 12R, 12L", ""),
        (PROBLEM + "<SOLVES-A>## Parts\n" + TABLE.format("12X"), ""),
        (PROBLEM + "\nHint: 12R", "missing-solution"),
        (PROBLEM + "\nNot allowed: 12L", "missing-solution"),
        (EXERCISE + "\nStep 1: 12R", ""),
        (EXERCISE + "\nAnswer: ________", ""),
        ("## Unknown\n### Problem 1<A><B>", "unchecked-problem"),
    ],
)
def test_what_claims_nothing_false_is_published(tmp_path, text, warnings):
    report = checked(tmp_path, text)
    assert (report.ok, codes(report)) == (True, warnings)


def test_the_steps_of_a_solution_must_solve_it(tmp_path):
    text = PROBLEM + "#### Solution\n- Step 1: 12R\n- Step 2: 12L"
    assert errors(checked(tmp_path, text)) == "goal-not-reached"


def test_a_remark_in_its_label_does_not_excuse_a_solution(tmp_path):
    assert (
        errors(checked(tmp_path, PROBLEM + "\nSolution (not the shortest): 12L")) == "illegal-move"
    )


@pytest.mark.parametrize(
    "solution",
    [
        "#### Solution\n12R\n",
        "#### Solution<SOLVES-A>",
        "<SOLVES-A>",
        "<SOLVES-A>**Result:**",
        "<SOLVES-A>That leaves the two tiles in a square, as you can see here.\n",
        "\n**Solution:** 12R\n",
        "\n**Solution:** 12R\n\nThat leaves the tiles like this:\n",
        "## Sidings Solutions\n1. 12R\n",
        "## Lösungen\n1. 12R\n",
        "## Solution 1<SOLVES-A>",
        "## Solution 1\n12R\n",
    ],
)
def test_a_picture_after_a_solution_is_its_end(tmp_path, solution):
    right = checked(tmp_path, PROBLEM + solution + END)
    assert (statuses(right), codes(right)) == ("1:verified", "")
    assert codes(checked(tmp_path, PROBLEM + solution + "<A>" + END)) == ""
    assert codes(checked(tmp_path, PROBLEM + solution + END + "\nExample:\n" + MIRRORED)) == ""
    for picture in MIRRORED, "<A>":
        assert codes(checked(tmp_path, PROBLEM + solution + picture)) == "wrong-answer"


@pytest.mark.parametrize(
    ("after", "verdicts"),
    [
        ("A tile looks like this.\n```domino\n1|2\n```", "1:verified"),
        (
            "> [!HINT]-\n> Look hard at how the tiles lie.\n>\n>     1|2\n>\n>       3|4",
            "1:verified",
        ),
        ('```domino caption="Tower"\n5|6\n\n  3|4\n```<SOLVES-B>', "1:verified Tower:verified"),
        ("**Tower:**<B>Solution: 56R", "1:verified Tower::verified"),
        ("Hint: think about a board like this one.<B>", "1:verified"),
        ("\n---\n\nThe next kind of board looks like this.<B>", "1:verified"),
    ],
)
def test_other_diagrams_may_follow_a_solution_block(tmp_path, after, verdicts):
    report = checked(tmp_path, f"{PROBLEM}<SOLVES-A>{after}")
    assert (statuses(report), codes(report)) == (verdicts, "")


def test_the_rules_go_on_after_a_board_that_stands_among_them(tmp_path):
    book = f"{HEAD}<A><SOLVES-A>Two tiles may also lie in this way."
    assert codes(checked(tmp_path, book + "<B>")) == ""
    assert codes(checked(tmp_path, book + MIRRORED)) == "wrong-answer"


def test_a_picture_before_a_solution_is_on_its_way(tmp_path):
    assert codes(checked(tmp_path, f"{PROBLEM}#### Solution<A>12R")) == ""
    assert codes(checked(tmp_path, f"{PROBLEM}#### Solution{MIRRORED}12R")) == "wrong-answer"


@pytest.mark.parametrize(
    "sentence",
    [
        "Shortest solution: {} moves.",
        "**Fewest moves:** {}",
        "The shortest solution is {} moves.",
        "The shortest solution takes {} moves.",
        "This one is easy. Can you solve it in just {} moves?",
        "It takes {} moves.",
        "It can be done in {} moves.",
        "The solution is {} moves long.",
        "With care, you can solve this little puzzle in {} moves.",
        "Problem 1 takes {} moves to solve.",
    ],
)
@pytest.mark.parametrize(("right", "wrong"), [("1", "3"), ("one", "twelve"), ("One", "twenty-one")])
def test_a_stated_length_is_that_of_the_solution(tmp_path, sentence, right, wrong):
    for book in f"{HEAD}### Problem 1\n{sentence}<A><SOLVES-A>", f"{PROBLEM}<SOLVES-A>{sentence}":
        assert codes(checked(tmp_path, book.replace("{}", right))) == ""
        assert codes(checked(tmp_path, book.replace("{}", wrong))) == "wrong-claim"
    assert codes(checked(tmp_path, PROBLEM + sentence.format(wrong))) == "missing-solution"


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("en", "It is solved in twenty-one moves."),
        ("de", "Sie ist in einundzwanzig Zügen lösbar."),
        ("es", "Se resuelve en veintiún movimientos."),
        ("fr", "Il se résout en vingt et un coups."),
    ],
)
def test_a_length_in_words_is_read_in_the_books_language(tmp_path, language, sentence):
    report = checked(tmp_path, f"---\nlang: {language}\n---\n{PROBLEM}<SOLVES-A>{sentence}")
    assert [each.message[-14:] for each in report.diagnostics] == ["1 move, not 21"]


@pytest.mark.parametrize(
    "sentence",
    [
        "It cannot be solved in two moves.",
        "Solve it in ten moves or fewer.",
        "Solve it in under ten moves.",
        "You can free the top tile in two moves.",
        "The obvious solution takes ten moves.",
        "The next problems are solved in ten moves.",
        "It is solved in a few moves.",
        "Most people solve it in ten moves.",
        "At first I solved it in ten moves.",
        "Shortest solution: one of many.",
        "This puzzle is two moves shorter than the last one.",
        "The shortest solution is 2 moves shorter than the obvious one.",
        "In this problem it takes two moves to free the top tile.",
        "Solve the top row in two moves, and the rest is easy.",
        "Solve it in 20 moves for a silver medal.",
        "A careless solution to the puzzle takes ten moves.",
        "Problem 2 takes nine moves.",
        "The previous puzzle needs nine moves.",
        "Stuck in two moves?",
        "First free the top tile. That takes two moves.",
    ],
)
def test_any_other_number_of_moves_is_left_alone(tmp_path, sentence):
    assert codes(checked(tmp_path, f"{PROBLEM}<SOLVES-A>{sentence}")) == ""


@pytest.mark.parametrize(
    "line",
    [
        "Solution: 56R. Shortest solution: 1 move.",
        "Solution: 56R (the shortest solution is 1 move)",
        "Shortest solution: 1 move, which is 56R.",
        "Fewest moves: 1. Solution: 56R",
    ],
)
def test_a_length_does_not_hide_the_moves_on_its_line(tmp_path, line):
    assert codes(checked(tmp_path, f"{PROBLEM}<SOLVES-A>{line}")) == "orphan-solution"


@pytest.mark.parametrize(
    "form",
    [
        "Solution ({}): 12R",
        "**Solution ({}):** 12R",
        "Solution ({}):\n\n12R",
        "## Sidings Solutions\nSolution 1 ({}): 12R",
    ],
)
def test_a_count_in_a_label_is_that_of_its_moves(tmp_path, form):
    book = PROBLEM + "\n"
    assert codes(checked(tmp_path, book + form.format("1 move"))) == ""
    for count in "12 moves", "two moves":
        assert codes(checked(tmp_path, book + form.format(count))) == "wrong-claim"


def test_moves_that_follow_their_length_are_replayed(tmp_path):
    book = PROBLEM + "<SOLVES-A>Shortest solution (1 move): "
    assert codes(checked(tmp_path, book + "12R")) == ""
    assert codes(checked(tmp_path, book + "12L")) == "illegal-move"


@pytest.mark.parametrize(
    ("text", "both"),
    [
        ("# A {puzzle=capturing puzzle=unmatched}", ["puzzle=capturing", "puzzle=unmatched"]),
        ("# A {game=draw game=khufu}", ["game=draw", "game=khufu"]),
        ('```domino caption="A" caption="B"\n1|2\n```', ['caption="A"', 'caption="B"']),
        ("---\npuzzle: bee\npuzzle: mirror\n---\n", ["`puzzle`", "line 2"]),
    ],
)
def test_a_word_with_two_values_is_an_error(tmp_path, text, both):
    (fault,) = checked(tmp_path, text).diagnostics
    assert fault.severity == "error" and all(each in fault.message for each in both)


def test_a_missing_closing_fence_is_the_only_fault(tmp_path):
    text = HEAD + "### Problem 1\n```domino\n1|2\n\n  3|4\n\nSlide them.<SOLVES-A>### Problem 2<B>"
    assert errors(checked(tmp_path, text)) == "unclosed-block"


def test_a_bold_title_starts_the_next_problem(tmp_path):
    report = checked(tmp_path, HEAD + "**Bridge**<A><SOLVES-A>**Tower**<B><SOLVES-B>")
    assert (statuses(report), codes(report)) == ("Bridge:verified Tower:verified", "")


# A slip is made in the part between « and ». `@` is the answer, which is wrong.
FRONTS = [
    "«## Sidings {puzzle=unmatched}»\n\n«### Problem 1»\n\n«```domino»\n1|2\n\n  3|4\n«```»\n\n",
    "«## Unmatched Donimoes»\n\n«### Problem 1»\n\n    1|2\n\n      3|4\n\n",
    "---\n«puzzle: unmatched»\n---\n\n«**Puzzle 1**»\n\n«```domino»\n1|2\n\n  3|4\n«```»\n\n",
]
BACKS = [
    "«```solution»\n@\n«```»\n",
    "«#### Solution»\n\n@\n",
    "«**Solution:**» @\n",
    "«## Solutions»\n\n«1.» @\n",
    "«## Solution 1»\n\n«```solution»\n@\n«```»\n",
    "«## Answers»\n\n«| Problem | Moves |»\n«| - | - |»\n«| 1 |» @ |\n",
]
LAYOUTS = [
    "«## Dominosa»\n\n«### Problem 1»\n\n«```domino»\n0 0 1\n\n1 1 0\n«```»\n\n" + back
    for back in (
        "«```solution»\n0 0 1\n- - -\n1 1 0\n«```»\n",
        "«## Dominosa Solution 1»\n\n«```domino»\n0 0 1\n- - -\n1 1 0\n«```»\n",
    )
]
EXAMPLES = [
    HEAD + "\n«```move»\n«play:» 12L\n«legal:» yes\n\n1|2\n\n  3|4\n«```»\n",
    "# Bids\n\n«```khufu»\n«bid-tiles:» 61 42\n«bid:» 7\n«```»\n",
    "# Odds\n\n«```odds»\n«event:» double\n«chance:» 1/5\n«```»\n",
]


@st.composite
def books_with_one_slip(draw):
    def pick(choices):
        return draw(st.sampled_from(choices))

    sliding = pick(FRONTS) + pick(BACKS).replace("@", pick(["12L", "12R, 12R", "56R"]))
    book = pick([sliding] * 4 + [pick(LAYOUTS), pick(EXAMPLES)])
    part = pick(list(re.finditer("«(.*?)»", book)))
    at, key = pick(range(*part.span(1))), pick("aeos2 .:#`-")
    before, here, after = book[:at], book[at], book[at + 1 :]
    swapped = after[0] + here + after[1:] if after[0] != "»" else after
    rest = pick([after, key + after, key + here + after, here * 2 + after, swapped])
    return spelt_out(re.sub("[«»]", "", before + rest))


@settings(max_examples=400)
@given(book=books_with_one_slip())
def test_one_slip_never_publishes_a_wrong_solution(tmp_path_factory, book):
    folder = tmp_path_factory.getbasetemp() / "slipped"
    report = build_book(write_book(folder, book), folder / "site")
    assert not (report.ok or report.written or (folder / "site").exists())
