"""The search takes a plain question, in Chromium."""

import pytest
from playwright.sync_api import expect

from donimoes_docs import build_book
from donimoes_docs.publish.site.search import _STEMMED, stemmer_script

pytestmark = pytest.mark.slow

GLOSSARY = "# Glossary\n\nSpinner\n: A double with four arms.\n\nPip\n: One spot.\n"
ROUNDS = "".join(f"## Round {n}\n\nShuffle again.\n\n" for n in range(1, 71))
CHAPTERS = {
    "en": {
        "trains": "# Trains {players=2-4}\n\n## Spinner\n\nA spinner spins.\n\n"
        "## Scoring\n\nThe loser scores every pip.\n\n## Moving\n\nA tile slides.",
        "duel": "# Duel {players=2}\n\nThis game has three rounds, and people like it.",
        "rounds": f"# Rounds\n\n{ROUNDS}",
        "glossary": GLOSSARY,
    },
    "de": {
        "zug": "# Zug {players=2-4}\n\n## Eins\n\nDie Aufgabe ist neu.\n\n"
        "## Material\n\nMit den Würfeln.\n\n## Ende\n\nNach neun Runden.",
    },
    "es": {"tren": "# Tren {players=2-4}\n\n## Turno\n\nSe roba una ficha."},
    "fr": {"train": "# Train {players=2-4}\n\n## Tour\n\nOn pioche un domino."},
}


@pytest.fixture(scope="module")
def pages(tmp_path_factory, long_visit):
    """The first page of each language's site, opened from its folder."""
    pages = {}
    for language, chapters in CHAPTERS.items():
        book = tmp_path_factory.mktemp(language) / "book"
        book.mkdir()
        (book / "book.toml").write_text(f'language = "{language}"', "utf-8")
        for name, text in {"index": "# Start", **chapters}.items():
            (book / f"{name}.md").write_text(text, "utf-8")
        assert build_book(book, book.parent / "site", pdf=False).written
        pages[language] = long_visit((book.parent / "site/index.html").as_uri())
    return pages


@pytest.mark.parametrize(
    ("language", "query", "first"),
    [
        ("en", "games for three people", "Trains"),
        ("en", "How is a game of Trains scored?", "Trains › Scoring"),
        ("en", "sliding", "Trains › Moving"),
        ("en", "spinner", "Glossary › Spinner"),
        ("en", "what are pips", "Glossary › Pip"),
        ("en", "the", "Trains › Scoring"),
        ("de", "Aufgaben", "Zug › Eins"),
        ("de", "Wuerfel", "Zug › Material"),
        ("de", "neuen", "Zug › Eins"),
        ("de", "Spiele fuer drei Personen", "Zug"),
        ("es", "¿Cuándo robamos las fichas?", "Tren › Turno"),
        ("es", "juegos para tres jugadores", "Tren"),
        ("fr", "quand faut-il piocher ?", "Train › Tour"),
        ("fr", "jeux pour trois personnes", "Train"),
    ],
)
def test_the_best_section_comes_first(pages, language, query, first):
    box, names = pages[language].get_by_role("searchbox"), pages[language].locator(".found strong")
    box.fill("")
    expect(names).to_have_count(0)
    box.fill(query)
    expect(names.first).to_have_text(first)


def test_a_contraction_is_no_word_to_look_for(pages):
    pages["en"].get_by_role("searchbox").fill("what's a spinner? I don't")
    expect(pages["en"].locator(".found strong")).to_have_text(
        ["Glossary › Spinner", "Trains › Spinner"]
    )


def test_a_result_leads_to_another_form_of_the_word(pages, visit):
    page = visit(pages["de"].url)
    page.get_by_role("searchbox").fill("die Wuerfel")
    page.keyboard.press("Enter")
    expect(page.locator("main mark")).to_have_text(["Würfeln"])


def test_slash_goes_to_the_box_and_the_keys_reach_every_result(pages, visit):
    page = visit(pages["en"].url)
    page.keyboard.type("/shuffle/")
    expect(page.get_by_role("searchbox")).to_have_value("shuffle/")
    expect(page.locator(".found [role=status]")).to_have_text("70 results")
    for place in range(70):
        page.locator(".found a").nth(place).wait_for()
        page.keyboard.press("ArrowDown")
    expect(page.locator(".found a:focus")).to_contain_text("Round 70")


def test_every_language_has_a_stemmer_that_runs(visit):
    page = visit("about:blank")
    page.evaluate("window.donimoes = { loaded: (value) => (window.stemmer = value) }")
    for language in *_STEMMED, "en-GB", "ja":
        page.evaluate("window.stemmer = null")
        page.add_script_tag(content=stemmer_script(language).decode())
        assert page.evaluate("[stemmer.stem('xyz'), stemmer.isStopWord('xyz')]") == ["xyz", False]
