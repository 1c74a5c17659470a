"""Boards, moves and example blocks are known by what they are, whatever their labels and places."""

import pytest

from donimoes_docs import build_book
from tests.book.samples import checked, codes, statuses, write_book

HEAD = "# Sidings {puzzle=unmatched}\n"
ONE = HEAD + "## Problem 1<A>"
TWO = ONE + "## Problem 2<B>"
GRID = "# Dominosa\n## Problem 1<GRID>"
# It has a number that the grid lacks.
MISTILED = "\n```domino\n0|0 1\n    -\n0|1 0\n```\n"
BAD = "bid-tiles: 61 42\nbid: 7"

# Each holds `{}` where the moves of the first problem go.
BESIDE = [
    "\n**Solution:** {}",
    "\n**Solution** {}",
    "\nSlide them.\nAnswer: `{}`",
    "\nThe answer is {}.",
    "\n**Lösung:** {}",
    '\nSolution → "{}"',
    "\n解答：{}",
    "\n{}",
    "\n「{}」",
    "\nSolution: ^^{}^^",
    "\n\\*\\*{}\\*\\*",
    "\n> *Solution*\n>\n> {}",
    "\n- {}",
    "\n1. {}",
    "\n    {}",
    "\n```\n{}\n```",
    "\n```answer\n{}\n```",
    "\n| Solution |\n| - |\n| {} |",
    "\nThink.[^a]\n\n[^a]: {}",
    "### Solution\n{}",
    "### Lösung\n{}",
    "### Solution: {}",
    "## Answer\n{}",
    "## Solutions\n- {}",
    "## Solutions\n    {}",
    "## Solutions\n```\n1. {}\n```",
    "## Solutions\n> 1. {}",
    "## Solutions\n| Problem | Moves |\n| - | - |\n| 1 | {} |",
    "## Solutions\n| 1 |\n| - |\n| {} |",
    "## Solutions\n- Problem 1: {}",
    "## Solutions\n**1.** {}",
    "## Solutions\n(1) {}",
    "## Solutions\n### Problem 1\n{}",
    "## Solution 1\n{}",
    "## Answer Key\n1. {}",
    "## Answer Key\n### Problem 1\n{}",
    "## Lösungen\n1. {}",
    "## Lösungen\n- Aufgabe 1 – {}",
    "## Lösung 1\n{}",
    "## Key\n| Moves | Problem |\n| - | - |\n| {} | 1 |",
    "# 答案\n1. {}",
]


@pytest.mark.parametrize("place", BESIDE)
def test_moves_are_checked_wherever_they_stand(tmp_path, place):
    right = checked(tmp_path, ONE + place.format("12R"))
    assert (statuses(right), codes(right)) == ("1:verified", "")
    for wrong in "56R", "56r", "12R, 12R", "12R, 5X":
        report = checked(tmp_path, ONE + "<SOLVES-A>" + place.format(wrong))
        faults = {"illegal-move", "goal-not-reached", "orphan-solution"}
        assert faults & {*codes(report).split()}, wrong


@pytest.mark.parametrize("place", [*BESIDE, "```solution\n{}\n```", "## Solutions\n1. {}"])
def test_moves_may_be_joined_by_arrows_and_counted(tmp_path, place):
    for right in "12R (1 move)", "12R→12L -> 12R (3 moves).", "12R → 12L → 12R":
        report = checked(tmp_path, ONE + place.format(right))
        assert (statuses(report), codes(report)) == ("1:verified", ""), right
    for wrong in "12R (2 moves)", "12R → 56R":
        report = checked(tmp_path, ONE + "<SOLVES-A>" + place.format(wrong))
        assert {"illegal-move", "wrong-claim", "orphan-solution"} & {*codes(report).split()}, wrong


@pytest.mark.parametrize(
    "sentence",
    [
        "Or {}",
        "(or {})",
        "Alternatively, `{}`.",
        "You can also play {}.",
        "{} also works.",
        "Play {} to win.",
        "## Solutions\nFor problem 1, play {}.",
        "## Solutions\nThe first is solved by {}.",
        "If you look long enough, you will see that it is solved by {}, after which it is neat.",
        "This is the oldest of them all. Play {} to win. My aunt found that in a minute.",
        "The solution to this tricky little problem, found by my aunt, is {}.",
        "You will surely find that the answer is simply to play {} and be done.",
        "Shortest solution: 1 move ({}).",
        "Fewest moves: one move. {}",
        "A reader in the USA wrote to tell me that it is solved by {}.",
        "To solve this problem, which stumped the whole of my family for a week, play {}.",
        "### Answer\nYou will be glad to hear that {} solves it, and leaves a neat square.",
    ],
)
def test_moves_that_a_sentence_offers_are_checked(tmp_path, sentence):
    book = ONE + "<SOLVES-A>\n"
    assert codes(checked(tmp_path, book + sentence.format("12R, 12L, 12R"))) == ""
    for wrong in "56R, 12R", "12R, 12L":
        assert codes(checked(tmp_path, book + sentence.format(wrong))) == "orphan-solution"


def test_a_sentence_may_offer_moves_for_another_problem(tmp_path):
    book = ONE + "<SOLVES-A>Problem 2 is solved by {} in much the same way.\n### Problem 2<B>"
    assert statuses(checked(tmp_path, book.replace("{}", "56R"))) == "1:verified 2:verified"
    assert statuses(checked(tmp_path, book.replace("{}", "12R"))) == "1:verified 2:wrong"


@pytest.mark.parametrize(
    "sentence",
    ["Play {} to win.", "It is old, and the quickest way to solve it is with {}, I am told."],
)
def test_offered_moves_may_be_one_or_follow_each_other_in_words(tmp_path, sentence):
    book = ONE + "<SOLVES-A>\n"
    for right in "12R", "12R, then 12L and then 12R":
        assert codes(checked(tmp_path, book + sentence.format(right))) == ""
    for wrong in "56R", "12R followed by 12L":
        assert codes(checked(tmp_path, book + sentence.format(wrong))) == "orphan-solution"


@pytest.mark.parametrize("text", ["You can also play {}.<SOLVES-A>", "<SOLVES-A>Oder {}"])
def test_moves_that_may_be_only_a_start_need_only_be_legal(tmp_path, text):
    assert codes(checked(tmp_path, ONE + "\n" + text.format("12R, 12L"))) == ""
    assert codes(checked(tmp_path, ONE + "\n" + text.format("56R"))) == "orphan-solution"


def test_a_long_solution_may_be_offered(tmp_path):
    book = ONE + "<SOLVES-A>\nYou can also play " + "12R, 12L, " * 50
    assert codes(checked(tmp_path, book + "12R.")) == ""
    assert codes(checked(tmp_path, book + "56R.")) == "orphan-solution"


@pytest.mark.parametrize(
    "place", ["=={}==", "Solution: ==12R==, ==12L==, =={}==", "==Answer:== {}", "Or ==**{}**==."]
)
def test_highlighted_moves_are_checked(tmp_path, place):
    right = checked(tmp_path, ONE + "<SOLVES-A>\n" + place.format("12R"))
    assert codes(right) == "unsupported-markup"
    wrong = checked(tmp_path, ONE + "<SOLVES-A>\n" + place.format("56R"))
    assert {"illegal-move", "orphan-solution"} & {*codes(wrong).split()}


@pytest.mark.parametrize("tick", [" ✓", "✔\ufe0f", " ✅"])
def test_ticked_moves_are_checked(tmp_path, tick):
    assert codes(checked(tmp_path, f"{ONE}<SOLVES-A>\n12R{tick}")) == ""
    assert codes(checked(tmp_path, f"{ONE}<SOLVES-A>\n56R{tick}")) == "orphan-solution"


@pytest.mark.parametrize(
    "key", ["| Name | Moves |\n| - | - |\n| The Bridge | {} |", "- The Bridge: {}"]
)
def test_a_key_may_name_a_problem_by_its_title(tmp_path, key):
    book = f"{HEAD}## Problem 1: The Bridge<A>## Problem 2: Tower<B><SOLVES-B>## Key\n"
    right = checked(tmp_path, book + key.format("12R"))
    assert (statuses(right), codes(right)) == ("1:verified 2:verified", "")
    assert "orphan-solution" in codes(checked(tmp_path, book + key.format("56R")))


BEE = "# Bee Donimoes\n## Problem 1\n```domino\n{}\n```\n".format(
    "3|0 1 2|3\n    -\n0 2 2 1|3\n- -\n0 0 3 2 1\n    - - -\n1|1 3 2 0"
)
FLIGHTS = "Total moves: 6. Moves for 3: 2U1, 2R2, 2D2, 1L1U1, 2U1L2, 1L2U1"


@pytest.mark.parametrize(
    "place", ["**Solution:** {}.", "## Lösungen\n1\\. {}.", "The answer is {}."]
)
def test_a_notation_may_have_labels_of_its_own(tmp_path, place):
    assert statuses(checked(tmp_path, BEE + place.format(FLIGHTS))) == "1:verified"
    wrong = FLIGHTS.replace("2R2", "2L2")
    assert statuses(checked(tmp_path, BEE + place.format(wrong))) == "1:wrong"


@pytest.mark.parametrize(
    "sentence",
    [
        "Or {}.",
        "You can also play {}.",
        "{} also works.",
        "Play `{}` to win.",
        "## Solutions\nFor problem 1, play {}.",
    ],
)
def test_a_sentence_may_offer_moves_with_their_own_labels(tmp_path, sentence):
    book = f"{BEE}```solution\n{FLIGHTS}\n```\n{sentence}"
    for right in FLIGHTS, FLIGHTS.partition(". ")[2], FLIGHTS.replace("Moves for", "Moves\nfor"):
        assert codes(checked(tmp_path, book.format(right))) == "", right
    for wrong in (
        FLIGHTS.replace("2R2", "2L2"),
        FLIGHTS.replace("6", "7"),
        f"{FLIGHTS}.\nMoves for 4: 3U1",
        f"{FLIGHTS}. Moves for 4: none",
    ):
        assert codes(checked(tmp_path, book.format(wrong))) == "orphan-solution", wrong


def test_an_answer_with_no_number_is_known_by_its_tiles(tmp_path):
    problem = "```domino\nA A ?\n\nB B C\n---\nregions:A=,B9,C<2\n===\n3 5 4\n- - -\n3 4 1\n```"
    book = f"# Regions\n## Problem 1\n{problem}\n## Answers\n```\n3|3 {{}}\n    -\n5|4 {{}}\n```"
    assert statuses(checked(tmp_path, book.format(4, 1))) == "1:verified"
    assert statuses(checked(tmp_path, book.format(1, 4))) == "1:wrong"


@pytest.mark.parametrize(
    "label",
    [
        "## Puzzle 1",
        "## Challenge #1: The Bridge",
        "## Bonus Problem 1",
        "## 1.2 Problem 1",
        "## 🧩 Problem 1",
        "## Aufgabe 1",
        "## Задача № 1",
        "## 第1题",
        "## مسألة ١",
        "## 1",
        "**Puzzle 1**",
        "**Puzzle 1.** Slide them together.\n\nIt is easy.",
        "Aufgabe 1:",
        "> ### Puzzle 1",
    ],
)
def test_a_board_under_a_numbered_label_is_a_problem(tmp_path, label):
    book = f"{HEAD}{label}<A>"
    assert codes(checked(tmp_path, book)) == "unchecked-problem"
    for key in "Solutions", "Answer Key", "Lösungen":
        right = checked(tmp_path, f"{book}## {key}\n1. 12R")
        assert (statuses(right), codes(right)) == ("1:verified", "")
        wrong = checked(tmp_path, f"{book}## {key}\n1. 56R")
        assert (statuses(wrong), codes(wrong)) == ("1:wrong", "illegal-move")


@pytest.mark.parametrize(
    ("text", "verdicts", "faults"),
    [
        (HEAD + "**Puzzle 1**<A><SOLVES-A>**Puzzle 2**<B><SOLVES-B>", "1:verified 2:verified", ""),
        (
            HEAD + "**Puzzle 1**<A>**Puzzle 2**<B>**Lösungen**\n1. 12R\n2. 56R",
            "1:verified 2:verified",
            "",
        ),
        (HEAD + "## 1. The Bridge<A>## Answers\n1. 56R", "1:wrong", "illegal-move"),
        (
            HEAD + "## The Bridge<A>## Answers\n- The Bridge: 56R",
            "The Bridge:wrong",
            "illegal-move",
        ),
        (HEAD + "## The Bridge<A>Solution: 56R", "The Bridge:wrong", "illegal-move"),
        (HEAD + "## Puzzle B<A>## Answers\n- Puzzle B: 56R", "B:wrong", "illegal-move"),
        ("## Aufgabe 1<A>## Lösungen\n1. 56R", "1:unchecked", "unchecked-problem"),
        (ONE + "Solution:\n\n1. 12R\n2. 12L\n3. 12R", "1:verified", ""),
        (ONE + "<SOLVES-A>Solution: 56R (the other way)", "1:verified", "orphan-solution"),
        (ONE + "<SOLVES-A>Hint: 56R", "1:verified", "orphan-solution"),
        (
            TWO + "## Solutions\n1. 12R\n2. 56R\n\nOr:\n\n- 34R",
            "1:verified 2:verified",
            "orphan-solution",
        ),
        (TWO + "## Answers\n    1. 12R\n    2. 12R", "1:verified 2:wrong", "illegal-move"),
        (ONE + "<SOLVES-A>Solution: 12R-12L-56R", "1:verified", "orphan-solution"),
        (
            ONE + "<SOLVES-A>## Lösungen\n| Name | Züge |\n| - | - |\n| Turm | 12R, 12L, 56R |",
            "1:verified",
            "orphan-solution",
        ),
        # A `solution` block in a numbered item
        (ONE + "## Solutions\n1. Easy:\n   ```solution\n   12R\n   ```", "1:verified", ""),
        (ONE + "## Lösungen\n1. ```solution\n   56R\n   ```", "1:wrong", "illegal-move"),
        (ONE + "## Solutions\n1. 56R\n   ```solution\n   12R\n   ```", "1:wrong", "illegal-move"),
        (
            ONE + "# Dominosa\n## Problem 1<GRID># Unmatched Donimoes Solutions\n"
            "1. ```solution\n   12R\n   ```\n## Dominosa Solution 1<TILED>",
            "1:verified 1:verified",
            "",
        ),
        (ONE + "1. Think.\n2. ```solution\n   12R\n   ```", "1:verified", ""),
        (HEAD + "## Puzzle 1<A>## Answer Key\n### Puzzle 1<SOLVES-B>", "1:wrong", "illegal-move"),
        # Answers that are diagrams
        (GRID + "## Dominosa Solution 1<TILED>Or:<TILED>", "1:verified", ""),
        (GRID + "## Dominosa Solution 1<TILED>Or:" + MISTILED, "1:wrong", "wrong-answer"),
        (GRID + "## Solution 1<SOLVES-GRID>### Another" + MISTILED, "1:wrong", "wrong-answer"),
        (GRID + "**Solution:**<TILED>", "1:verified", ""),
        (GRID + "<SOLVES-GRID>### Answer" + MISTILED, "1:wrong", "wrong-answer"),
        (GRID + "<SOLVES-GRID>Lösung:" + MISTILED, "1:verified", "orphan-solution"),
        ("# Dominosa\n## Aufgabe 1<GRID>## Lösung 1<TILED>", "1:verified", ""),
        ("# Dominosa\n## Aufgabe 1<GRID>## Lösung 1" + MISTILED, "1:wrong", "wrong-answer"),
        (GRID + "<SOLVES-GRID>## Solutions" + MISTILED, "1:wrong", "wrong-answer"),
        (GRID + "<SOLVES-GRID>## Lösungen" + MISTILED, "1:verified", "orphan-solution"),
        (GRID + "<SOLVES-GRID>A tile:\n```domino\n0|0\n```", "1:verified", ""),
        (GRID + "<SOLVES-GRID># Notes\n1. Take:\n\n       5|6", "1:verified", ""),
        # A board in a fence of another name
        (HEAD + "## Problem 1\n```plain text\n1|2\n\n  3|4\n```<SOLVES-A>", "1:verified", ""),
        (HEAD + "## Puzzle 1\n```javascript\n1|2\n\n  3|4\n```", "", "unknown-block"),
    ],
)
def test_each_is_checked_or_reported(tmp_path, text, verdicts, faults):
    report = checked(tmp_path, text)
    assert (statuses(report), codes(report)) == (verdicts, faults)


@pytest.mark.parametrize("key", ["Solutions", "Lösungen"])
@pytest.mark.parametrize(
    ("picture", "faults"),
    [
        ("1|2\n\n3|4", ""),
        ("  1>2\n\n  3|4", ""),
        ("1|2\n\n  3|4", "wrong-answer"),
        ("2|1\n\n3|4", "wrong-answer"),
    ],
)
def test_a_picture_after_the_moves_is_the_true_end(tmp_path, key, picture, faults):
    indented = "".join(f"       {line}\n" for line in picture.split("\n"))
    assert codes(checked(tmp_path, f"{ONE}## {key}\n1. 12R\n\n{indented}")) == faults


def indented(text):
    return "".join(f"    {line}\n" for line in text.split("\n"))


@pytest.mark.parametrize(
    "text",
    [
        indented(f"```khufu\n{BAD}\n```"),
        f"\\`\\`\\`khufu\n{BAD}\n\\`\\`\\`",
        "\\`\\`\\`khufu\n\nbid-tiles: 61 42\n\nbid: 7\n\n\\`\\`\\`",
        *(
            f"```{name}\n{BAD}\n```"
            for name in ("khufu-example", "example khufu", "texas42", "yaml", "")
        ),
        indented(BAD),
        BAD,
        "Bid-tiles: 61 42\n\nBid: 7",
        "```\nbid-tiles:\u00a061\u00a042\nbid:\u00a07\n```",
        "| bid-tiles: 61 42<br>bid: 7 |\n| - |",
        "| bid-tiles | 61 42 |\n| - | - |\n| bid | 7 |",
        "| Key | Value |\n| - | - |\n| bid-tiles | 61 42 |\n| bid | 7 |",
        "bank: 1 0\n\nplay: cross claim b1\n\nlegal: no\n\nwind1 rock2 .",
        "> - bid-tiles: 61 42\n> - bid: 7",
        "```\nbid-tiles: 61 4x 22\nbid: 7\nauction: 61 42\n```",
        "```\npool: d6\nsize: 3\n```",
        HEAD + "```\nplay: 56R\n\n1|2\n\n  3|4\n```",
        ONE + "<SOLVES-A>Then:\n\n" + indented("```solution\n12R\n```"),
        ONE + "<SOLVES-A>\\`\\`\\`solution\n12R\n\\`\\`\\`",
    ],
)
def test_an_example_that_is_not_in_its_fence_is_an_error(tmp_path, text):
    assert codes(checked(tmp_path, text)) == "unknown-block"


@pytest.mark.parametrize(
    "text",
    [
        f"```text\n{BAD}\n```",
        f"````markdown\n```khufu\n{BAD}\n```\n````",
        "```text\n56R\n```",
        "```drawio\n<mxfile/>\n```",
        "# Cards\n| Bid | Means |\n| - | - |\n| 3NT | No trumps |\n| A4 | Ace and four |",
        "```\n+---+---+\n| 1 | 2 |\n+---+---+\n```",
        "```yaml\nname: web\nsize: 10\nseed: 42\n```",
        "```yaml\nplayers: 2\nturn: 1\n```",
        "Players: 2-4\nTime: 20 min\nSet: 6",
        "Difficulty: HARD\n\nSize: 4x3\n\nAuthor: DK",
        "```js\nrange: false,\n\nversions: 11, 12\n\nloose: true,\n```",
        "```yaml\n" + "".join(f"{'k' * (n % 9 + 2)}: 11, 12\n" for n in range(99)) + "```",
        "Hint: 12R",
        "Or start with 56R.",
        "You can't win with 56R.",
        "You can also write 56R.",
        "It also works in 3D.",
        "Beginners often try 12L first, and then get stuck.",
        "At a first glance 12L solves the whole thing, but it splits the tiles.",
        "Does 12L solve it, do you suppose, or will it split the tiles?",
        "After the first slide, 34L solves it in a very pleasing way.",
        "Of all the slides in the solution that my aunt found, the hardest move is 34L.",
        "Wrong: my aunt used to say that 12L solves it, and was sure of that.",
        "I solved it on a train, and have kept the ticket, which was for seat 12D.",
        "To solve it, you will need 34R at some point.",
        "The move 34R is the key that lets you solve it.",
        "Solve it without ever playing 34R for an extra challenge.",
        "There is no way to solve it with 34R, as you will soon see.",
        "Nobody can solve it with 34R alone, as you will soon see.",
        "This problem won a prize, and was solved live on BBC2 in front of a crowd.",
        "Not allowed: 56R",
        "(56R?)",
        "Print it on:\n\n1. A4\n2. A5",
        "Solution: see the back of the book.",
        "The solution starts with 12R, and 34L would do as well.",
        "## Notation\nWrite a move like this: 56R",
        "# Seats {allow=orphan-solution}\n1. 12D",
        "## Writing\n- `56L` slides it left",
        "## Step 1<B>## Figure 2<B>## 2 Players<B>## 3. Setting up<B>## Moving the 5<B>",
        "## Sliding<B>`56R`",
        "## Setup\n1. Lay them out.\n\n       5|6\n\n         3|4\n2. Begin.",
        "# Dice\n| Roll | Damage |\n| - | - |\n| 1 | 2d6 |\n## Round 1<B>",
        "# Questions and Answers\n1. Can two play?\n2. Is A4 paper OK?\n\nPDF",
    ],
)
def test_ordinary_prose_code_and_pictures_are_left_alone(tmp_path, text):
    report = checked(tmp_path, f"{ONE}<SOLVES-A>\n{text}")
    assert (statuses(report), codes(report)) == ("1:verified", "")


@pytest.mark.parametrize(
    "text",
    [
        "\nLösung: 56R",
        "\nSolution: 12R (or 34L)",
        "\nThen:\n\n" + indented("```solution\n56R\n```"),
        "## Sliding Solutions\n1. 12R",
    ],
)
def test_fill_adds_no_solution_beside_an_unread_one(tmp_path, donimoes, text):
    path = write_book(tmp_path, "# Book\n## Sidings {puzzle=unmatched}\n### Problem 1<A>" + text)
    before = path.read_bytes()
    result = donimoes("fill", path)
    assert (result.exit_code, path.read_bytes()) == (1, before)
    assert "which is not read" in result.output


def test_each_solution_is_published_once(tmp_path):
    text = (
        "**Puzzle 1**<A>Solution: 12R, 12L, 12R\n\n**Puzzle 2**<B>\n**Puzzle 3**<B>\n"
        "## Solutions\n2. Easy:\n   ```solution\n   56R\n   ```\n## Key\n| 3 | 34L |\n| - | - |"
    )
    report = build_book(write_book(tmp_path, HEAD + text), tmp_path / "site", pdf=False)
    assert (statuses(report), report.faults) == ("1:verified 2:verified 3:verified", ())
    pages = "".join(page.read_text("utf-8") for page in (tmp_path / "site").glob("*.html"))
    assert [pages.count(moves) for moves in ("12R, 12L, 12R", "56R", "34L")] == [1, 1, 1]


def test_a_problem_under_a_bold_label_points_to_its_solution(tmp_path):
    text = "**Puzzle 1**<A><SOLVES-A>**Puzzle 2**<B><SOLVES-B>"
    build_book(write_book(tmp_path, HEAD + text), tmp_path / "site", pdf=False)
    page = (tmp_path / "site/index.html").read_text("utf-8")
    marks = "Puzzle 1", "#sidings-solution-1", "Puzzle 2", "#sidings-solution-2"
    places = [page.rindex(mark) for mark in marks]
    assert places == sorted(places)


LADDER = """
class Ladder:
    def start(self, diagram): return 0
    def parse(self, text): return read_steps(text, "UP|DOWN", lambda match: match[0], "up or down")
    def candidates(self, state): return ["UP"]
    def play(self, state, move): return state + (1 if move == "UP" else -1)
    def is_solved(self, state): return state == 2
    def draw(self, state): return None
"""


def ladder(text, more=""):
    return {
        "book.toml": '[puzzles]\nladder = "ladder:Ladder"',
        "ladder.py": "from donimoes_docs import read_steps" + LADDER + more,
        "a.md": "# Ladder {puzzle=ladder}\n## Problem 1<A>" + text,
    }


def test_moves_that_crash_a_plug_in_are_not_passed_over(tmp_path):
    more = '    def play(self, state, move): return state + {"UP": 1}[move]\n'
    report = checked(tmp_path, ladder("```solution\nup, up\n```\n\nup, down", more))
    assert (codes(report), report.ok) == ("bad-plugin", False)


def test_a_plug_in_knows_its_own_moves(tmp_path):
    assert statuses(checked(tmp_path, ladder("\nAnswer: up, up"))) == "1:verified"
    assert codes(checked(tmp_path, ladder("\nAnswer: up, down"))) == "goal-not-reached"


def test_a_plug_in_may_supply_its_methods_through_getattr(tmp_path):
    more = """    def lacks(self, state): return "one more rung"
class Proxy:
    def __getattr__(self, name): return getattr(Ladder(), name)
"""
    files = ladder("```solution\nup\n```", more)
    report = checked(tmp_path, files | {"book.toml": '[puzzles]\nladder = "ladder:Proxy"'})
    assert codes(report) == "goal-not-reached"
    assert "one more rung" in str(report.as_dict())


@pytest.mark.parametrize(
    ("more", "meant"),
    [
        ("    def lack(self, state): pass", "lacks"),
        ("    def scater(self, highest, rng): pass", "scatter"),
        ("    def is_solve(self, state): pass", None),
        ("    def rungs(self): pass\n    def _lack(self): pass", None),
        ("    def keys(self): pass\n    def lacks(self, state): return self.keys()", None),
    ],
)
def test_a_near_miss_in_a_hook_is_warned_of(tmp_path, more, meant):
    report = checked(tmp_path, ladder("```solution\nup, up\n```", more))
    found = [(each.code, each.message.split("`")[-2]) for each in report.diagnostics]
    assert found == ([("unknown-hook", meant)] if meant else [])
