"""Records, markup, print settings, a translation, a game and an output folder, as stored."""

import html
import json
import re
import zipfile

import pytest
from pypdf import PdfReader

from donimoes_docs import build_book, check_book

WORDS = [
    "Willkommen an Bord.", "der Liste", "20 Minuten", "eine Laterne", "Sie liegt am Kai.",
    "Die ersten Steine", "Das Becken", "Doppel behalten", "Es schließt eine Reihe.",
    "Der Anker hält.", "Glatte Planken", "Niemals rennen.", "Welcher Stein?", "Zähle die Leeren.",
    "Die Flut kommt.", "Im Laderaum", "Dort ist es dunkel.", "Austeilen", "vierfach", "Backbord",
    "Die Steine, die niemand bekam.", "Über Bord", "Bug", "Heck",
    "nothing goes overboard while a tile fits",
]  # fmt: skip
NEVER_SHOWN = ["Nur für die Redaktion", "Ungeprüft achtern", "[6|6]", "[!TIP]", "!!!", ":::", "[["]


def faults(report):
    return [each for each in report.diagnostics if each.severity != "note"]


def found_in(text, phrases):
    """The phrases that the text has, whatever spaces and hyphens the typesetting has added."""
    squeezed = re.sub(r"[\s\xad-]", "", text)
    return [each for each in phrases if re.sub(r"[\s-]", "", each) in squeezed]


def without_tags(markup):
    return html.unescape(re.sub(r"(?s)<script.*?</script>|<[^>]*>", "", markup))


@pytest.fixture(scope="module")
def site(copy_of, tmp_path_factory):
    folder = tmp_path_factory.mktemp("built") / "site"
    report = build_book(copy_of("4cb7ac9/book"), folder, strict=True)
    assert (faults(report), report.written) == ([], True)
    return folder


def test_the_verdicts(copy_of):
    report = check_book(copy_of("4cb7ac9/book"), strict=True)
    data = report.as_dict()
    assert (faults(report), data["diagrams"]) == ([], 3)
    problems = [(each["name"], each["status"], each["moves"]) for each in data["problems"]]
    assert problems == [("1", "verified", 1), ("2", "verified", 1)]
    examples = [(each["kind"], each["status"]) for each in data["examples"]]
    assert examples == [("record", "verified")] * 10


@pytest.mark.parametrize(
    ("right", "wrong", "code"),
    [("fine: 3", "fine: 2", "wrong-claim"), ("1: 31 on 63", "1: dump 31", "illegal-move")],
)
def test_the_game_plug_in_judges_its_record(copy_of, right, wrong, code):
    book = copy_of("4cb7ac9/book")
    chapter = book / "partien.md"
    chapter.write_text(chapter.read_text("utf-8").replace(right, wrong), "utf-8")
    assert [each.code for each in faults(check_book(book))] == [code]


@pytest.mark.slow
def test_the_game_plug_in_is_playtested(donimoes, copy_of, monkeypatch):
    monkeypatch.chdir(copy_of("4cb7ac9/book"))
    result = donimoes("playtest", "ballast", "--fine", 1, "--games", 2, "--format", "json")
    data = json.loads(result.stdout)
    assert (result.exit_code, data["games"], data["options"]["fine"]) == (0, 2, 1)


@pytest.mark.slow
def test_the_site_has_every_word_and_the_translation(site):
    text = without_tags("".join(page.read_text("utf-8") for page in sorted(site.rglob("*.html"))))
    wanted = [*WORDS, "Volle Fahrt voraus", "Gelotet: ein Zug"]
    assert found_in(text, wanted + NEVER_SHOWN) == wanted


@pytest.mark.slow
def test_the_pdf_has_every_word_in_the_books_own_design(site):
    text = "".join(page.extract_text() for page in PdfReader(site / "am-hafen.pdf").pages)
    design = ["Logbuch: Am Hafen, Der Hafenverein", "Für die Nachtschicht", "Blatt 7"]
    wanted = [*WORDS, *design, "978-0-306-40615-7"]
    assert found_in(text, wanted + NEVER_SHOWN) == wanted


@pytest.mark.slow
def test_the_paperback_follows_the_print_settings(donimoes, copy_of, tmp_path):
    book = copy_of("4cb7ac9/book")
    with (book / "partien.md").open("a", encoding="utf-8") as chapter:
        chapter.write("\n\\newpage\n\nGenug Seiten für die Druckerei.\n" * 8)
    result = donimoes("print", book, "-o", tmp_path)
    assert result.exit_code == 0, result.output
    page = PdfReader(tmp_path / "interior.pdf").pages[0].trimbox
    assert (round(page.width), round(page.height), "cream" in result.output) == (432, 648, True)
    assert "lange Wache" in PdfReader(tmp_path / "cover.pdf").pages[0].extract_text()


@pytest.mark.slow
def test_the_e_book_has_every_word(donimoes, copy_of, tmp_path):
    assert donimoes("ebook", copy_of("4cb7ac9/book"), "-o", tmp_path / "a.epub").exit_code == 0
    with zipfile.ZipFile(tmp_path / "a.epub") as epub:
        names = [name for name in epub.namelist() if name.endswith((".xhtml", ".opf"))]
        text = without_tags("".join(epub.read(name).decode() for name in names))
    wanted = [*WORDS, "urn:isbn:9780306406157", "Spiele für eine lange Wache."]
    assert found_in(text, wanted + NEVER_SHOWN) == wanted


def test_a_windows_1252_book_opens_whole_after_its_migration(donimoes, copy_of, tmp_path):
    book = copy_of("4cb7ac9/windows-1252")
    assert {each.code for each in faults(check_book(book))} == {"bad-encoding"}
    assert donimoes("recode", book, "--from", "windows-1252").exit_code == 0
    report = build_book(book, tmp_path, pdf=False, strict=True)
    assert (faults(report), report.as_dict()["problems"][0]["status"]) == ([], "verified")
    wanted = [
        "Écluses", "L’amicale du canal", "Un café coûte 2 € – « déjà » payé, à cœur.", "Marée",
        "Une traversée brève",
    ]  # fmt: skip
    assert found_in(without_tags((tmp_path / "index.html").read_text("utf-8")), wanted) == wanted


def test_an_output_folder_is_published_into_again(donimoes, copy_of):
    published = copy_of("4cb7ac9/published")
    source, export = published / "source", published / "export"
    (source / "shed.md").unlink()
    (source / "index.md").write_text("# Yard\n\nSwept clean.\n", "utf-8")
    (export / "CNAME").write_text("example.org", "utf-8")
    assert donimoes("export", source, "-o", export, "--images", "svg").exit_code == 0
    assert "Swept clean." in (export / "index.md").read_text("utf-8")
    left = {path.name for path in export.rglob("*.*")} & {"shed.md", "index-1.svg"}
    assert (left, (export / "CNAME").exists()) == (set(), True)


def test_an_output_folder_holds_no_chapters(copy_of):
    report = check_book(copy_of("4cb7ac9/published"), strict=True)
    assert (faults(report), report.as_dict()["diagrams"]) == ([], 1)
