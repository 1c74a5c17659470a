"""No answer or hint reaches a worksheet, the search, a card or the index."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from pypdf import PdfReader

from donimoes_docs import check_book
from donimoes_docs.book.nodes import Footnote, Image, Text, walk
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.page_parts import Answers, Figure, IndexList
from donimoes_docs.publish.epub.package import ebook
from donimoes_docs.publish.export.files import export_files
from donimoes_docs.publish.pdf import typeset
from donimoes_docs.publish.print.selection import select
from donimoes_docs.publish.site.pages import site_files
from donimoes_docs.publish.site.previews import Previews
from donimoes_docs.publish.site.search import search_entries

BOARD = "```domino\n1|2\n\n  3|4\n```\n\n"
SOLVED = "```domino\n1|2\n\n3|4\n```\n\n"
BLOCK = "```solution\n12R\n```\n\n"
IMAGE = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7"
TOP = "# Book\n\n## Sidings {puzzle=unmatched}\n\n"
PROBLEM = f"{TOP}### Problem 1\n\nKeep this.\n\n{BOARD}"
AFTER = "\n\n## Credits\n\nThanks."


@pytest.fixture
def edition(tmp_path):
    def edition(text):
        (tmp_path / "book.md").write_text(text, encoding="utf-8")
        return Edition(check_book(tmp_path / "book.md"))

    return edition


def worksheet(edition):
    pages = select(edition, (), solutions=False)
    return [*walk((each for page in pages for each in (page.heading, *page.pieces)), stop_at=())]


def words(found):
    return " ".join(node.text for node in found if isinstance(node, Text))


@pytest.mark.parametrize(
    "rest",
    [
        "<details><summary>Secret</summary>\n\nSolution: 12R\n\nSecret.\n\n</details>",
        "> [!TIP]- Answer\n> 12R\n>\n> Secret.",
        '??? note "Answer"\n    12R',
        "::: details\nSolution: 12R\n:::",
        "Answer\n: 12R",
        "Stuck?[^a]\n\n[^a]: Solution: 12R",
        "Stuck?[^a]\n\n[^a]:\n    ```solution\n    12R\n    ```",
        "> Solution: 12R\n>\n> Secret.",
        f"::: note\nSecret.\n\n{BLOCK}Secret.\n:::",
        "> Secret.\n>\n> > ```solution\n> > 12R\n> > ```",
        "- Secret.\n\n  ```solution\n  12R\n  ```",
        "Stuck?[^a]\n\n[^a]: Secret.\n\n    ```solution\n    12R\n    ```",
        f"Step 1: 12R\n\n{BLOCK}",
        f"Tip: a secret.\n\n{BLOCK}",
        "- Solution: 12R",
        f"**Solution:** 12R\n\n{SOLVED}The secret is the top tile.",
        "Here is the secret:\n\nSolution: 12R",
        f"{BLOCK}{SOLVED}",
        f"#### Answer\n\nSecret.\n\n{BLOCK}",
        f"#### Ответ\n\nSecret.\n\n{BLOCK}",
        f"{BLOCK}### Answer\n\nSecret.",
        f"<details><summary>Подсказка</summary>\n\nSecret.\n\n{SOLVED}</details>\n\n{BLOCK}",
        f"> [!TIP]\n> Secret.\n\n{BLOCK}",
        f"Hint: a secret.\n\n{BLOCK}",
        f"*Small hint* a secret.\n\n{BLOCK}",
        f"**Hint**\n\n- Secret.\n\n{BLOCK}",
        f"The answer is a secret.\n\n{BLOCK}",
        f"#### Hint\n\nSecret.\n\n{BLOCK}",
        f"Stuck?[^a]\n\n{BLOCK}[^a]: Hint: a secret.",
        SOLVED.replace("domino", 'domino caption="The secret answer"') + BLOCK,
        SOLVED.replace("domino", 'domino alt="A secret hint"') + BLOCK,
        f"![Our secret answer, drawn by hand]({IMAGE})\n\n{BLOCK}",
        f"{BLOCK}![Secret]({IMAGE})",
        f"| Tile | Hint |\n| --- | --- |\n| 1 | Secret |\n\n{BLOCK}",
        f"```move\nplay: 12R\n\n1|2\n\n  3|4\n```\n\n{BLOCK}",
        f"## Sidings Solutions\n\nSecret.\n\n1. 12R\n\n### Remarks\n\nSecret.\n\n{SOLVED}",
        f"{BLOCK}## Sidings Solutions\n\nSecret.\n\n{SOLVED}",
        f"{BLOCK}## Hints\n\n1. Secret.",
        "## Key\n\nSecret.\n\n| Problem | Solution |\n| --- | --- |\n| 1 | 12R |",
        '```solution caption="Secret"\n12R\n```',
        f"Clue: a secret.\n\n{BLOCK}",
        f"**Spoiler:** a secret.\n\n{BLOCK}",
        f"Spoiler alert!\n\nSecret.\n\n{BLOCK}",
        f"Tips:\n\n- Secret.\n\n{BLOCK}",
        f"#### Clues\n\nSecret.\n\n{BLOCK}",
        f"> [!NOTE] A nudge\n> Secret.\n\n{BLOCK}",
        f"{BLOCK}Secret.",
        f"{BLOCK}Secret.\n\n- Secret.\n\n> [!NOTE]\n> Secret.\n\n| A |\n| - |\n| Secret |",
        f"{BLOCK}#### Why it works\n\nSecret.",
        f"#### Answer\n\n{BLOCK}#### Why it works\n\nSecret.",
        "Solution: 12R\n\n#### Why it works\n\nSecret.",
        f"{BLOCK}Hint:\n\nSecret.\n\n#### Why it works\n\nSecret.",
        "Solution: 12R\n\n**Hint:**\n\nSecret.\n\n#### Why it works\n\nSecret.",
        f"A reader in the USA told me a secret, that it is solved by 12R.\n\n{BLOCK}",
        f"<details>\n\n{BLOCK}</details>\n\nSecret.",
    ],
)
def test_nothing_gives_an_answer_away(edition, rest):
    made = edition(PROBLEM + rest + AFTER)
    sheet = worksheet(made)
    searched = str(search_entries(made))
    for text in words(sheet), searched:
        assert "Keep this." in text and "Problem 1" in text and "Thanks." in text
        assert "12R" not in text and "secret" not in text.lower()
    [board] = [node for node in sheet if isinstance(node, Figure)]
    assert not any(isinstance(node, Footnote | Answers | Image) for node in sheet)
    assert [*Previews(made, {}).names] == [board.panels[0].picture]


@pytest.mark.parametrize(
    "text",
    [
        f"{PROBLEM}Shortest solution: 1 move.\n\nPlain.\n\n{BLOCK}",
        f"{PROBLEM}Your answer: \\_\\_\\_\n\nPlain.\n\n{BLOCK}",
        f"{PROBLEM}Find a short solution: Plain.\n\n{BLOCK}",
        f"{PROBLEM}| Plain. | Answer |\n| --- | --- |\n| 1 | |\n\n{BLOCK}",
        f"{PROBLEM}> [!NOTE]\n> Plain.\n\n{BLOCK}",
        f"{TOP}### Problem 1\n\n::: note\nPlain.\n\n{BOARD}{BLOCK}:::",
        f"{PROBLEM}Step 1: 12R\n\nPlain.\n\n{BLOCK}",
        f"{PROBLEM}Hint: a secret.\n\nPlain.\n\n{BLOCK}",
        f"{PROBLEM}Solution: 12R\n\n---\n\nPlain.",
        f"{PROBLEM}{BLOCK}---\n\nPlain.",
        f"{PROBLEM}{BLOCK}---\n\n#### Source\n\nPlain.",
        f"{PROBLEM}{BLOCK}### Variations\n\nPlain.",
        f"{TOP}{BOARD}{BLOCK}### Variations\n\nPlain.",
        f"{TOP}**Puzzle 1**\n\n{BOARD}{BLOCK}### Variations\n\nPlain.",
        TOP + BOARD.replace("domino", 'domino caption="Try"') + "Solution: 12R\n\nPlain.",
        TOP + BOARD.replace("domino", 'domino caption="Try"') + f"{BLOCK}Plain.",
        f"{PROBLEM}{BLOCK}## Finding Solutions\n\nPlain.",
        f"{PROBLEM}{BLOCK}## Questions and Answers\n\nAnswer: Plain.",
        f"{PROBLEM}{BLOCK}## Strategy\n\n> [!TIP]-\n> Plain.",
        f"{TOP}### Hints\n\nPlain.\n\n### Problem 1\n\n{BOARD}{BLOCK}",
        f"{TOP}**Puzzle 1**\n\n{BOARD}Solution: 12R\n\n**Puzzle 2**\n\nPlain.\n\n{BOARD}"
        "Solution: 12R",
        f"{TOP}### Problem 1\n\n<details><summary>Hard</summary>\n\nPlain.\n\n{BOARD}</details>\n\n"
        + BLOCK,
    ],
)
def test_the_rest_stays(edition, text):
    made = edition(text)
    assert "Plain." in words(worksheet(made))
    assert "Plain." in str(search_entries(made))


@pytest.mark.parametrize(
    "posed",
    [
        f"**Puzzle 1**\n\n{BOARD}{BLOCK}Secret.",
        BOARD.replace("domino", 'domino caption="Problem 1"') + f"{BLOCK}Secret.",
        f"### Problem 1\n\n::: note\n{BOARD}{BLOCK}Secret.\n:::\n\nSecret.",
    ],
)
def test_remarks_follow_a_solution_however_its_problem_is_posed(edition, posed):
    sheet = worksheet(edition(TOP + posed))
    assert "Secret" not in words(sheet)
    assert any(isinstance(node, Figure) for node in sheet)


def test_a_footnote_of_the_problem_may_be_typed_after_its_solution(edition):
    assert "Plain." in words(worksheet(edition(f"{PROBLEM}Old.[^a]\n\n{BLOCK}[^a]: Plain.")))


@pytest.mark.parametrize("label", ["Tipp", "Hinweis", "Tipps"])
def test_labels_are_read_in_the_books_language(edition, label):
    text = f"---\nlanguage: de\n---\n{PROBLEM}{label}: geheim.\n\n{BLOCK}"
    assert "geheim" not in words(worksheet(edition(text)))


def test_a_hint_is_told_from_an_answer_and_knows_its_problem(edition):
    made = edition(
        f"{PROBLEM}??? hint\n    First.\n\n{BLOCK}### Problem 2\n\n{BOARD}Hint 1: Second.\n\n"
        "Hint for problem 1: Third.\n\n> [!NOTE]- Answer\n> 12R\n\n## Hints\n\n2. Fourth."
    )
    pieces = walk(piece for page in made.pages for piece in page.pieces)
    found = {
        words(walk([each])): made.spoilers.of(each) for each in pieces if each in made.spoilers
    }
    assert {text: (s.kind, s.problem.name) for text, s in found.items() if s.problem} == {
        "Hint First.": ("hint", "1"),
        "Hint 1: Second.": ("hint", "2"),
        "Hint for problem 1: Third.": ("hint", "1"),
        "Answer 12R": ("answer", "2"),
        "Fourth.": ("hint", "2"),
    }


def test_a_folded_diagram_is_never_a_card(edition):
    made = edition(f"# Book\n\n## Game\n\n<details>\n\n{SOLVED}</details>\n\n## Other\n\nText.")
    assert Previews(made, {}).names == {}


def test_the_index_leads_to_no_hint(edition):
    made = edition(
        f"{PROBLEM}Hint: use the fork.\n\n{BLOCK}## Glossary\n\nFork\n: A split.\n\n## Index"
    )
    [index] = [p for page in made.pages for p in page.pieces if isinstance(p, IndexList)]
    assert [len(line.places) for line in index.lines if line.text == "Fork"] == [1]


@pytest.mark.slow
@pytest.mark.parametrize(
    "rest",
    [
        '```solution caption="So *neat*"\n12R\n```',
        '## Solutions\n\n1. ```solution caption="So *neat*"\n   12R\n   ```',
    ],
)
def test_the_caption_of_moves_is_printed(edition, rest):
    made = edition(PROBLEM + rest)
    site = b"".join(make() for name, make in site_files(made).items() if name.endswith(".html"))
    assert b"So <em>neat</em>" in site
    assert b"neat" in b"".join(export_files(made).values())
    archive = ZipFile(BytesIO(ebook(made, None)))
    assert b"So <em>neat</em>" in b"".join(map(archive.read, archive.namelist()))
    pages = PdfReader(BytesIO(typeset(made, None))).pages
    assert "So neat" in " ".join(page.extract_text() for page in pages)
