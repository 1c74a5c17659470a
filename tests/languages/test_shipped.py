"""The catalogues and the starter books that we ship."""

import re

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config

from donimoes_docs import check_book
from donimoes_docs.diagram.drawing.lettering import letter
from donimoes_docs.languages.phrasebook import Phrasebook, chooser, key
from donimoes_docs.languages.po import entries
from donimoes_docs.languages.shipped import SHIPPED, catalogue_text, shipped, template
from donimoes_docs.languages.validation import vetted
from donimoes_docs.messages import Audience, Message, joined, worded
from donimoes_docs.publish.pictures.font_outlines import fonts_of
from donimoes_docs.publish.resources import templates_folder
from scripts.update_messages import messages, update

BOARD = "```domino\n1|2\n\n  3|4\n```"


@pytest.fixture(scope="module")
def in_source():
    """This fails where an id is not a literal."""
    return {key(c or "", *([id] if isinstance(id, str) else id)) for c, id, _ in messages()}


@pytest.mark.parametrize("language", SHIPPED)
def test_a_catalogue_has_every_message_and_no_other(language, in_source):
    assert set(shipped(language).forms) == in_source, "run `make messages`, and translate"


@pytest.mark.parametrize("language", SHIPPED)
def test_a_catalogue_has_every_placeholder(language):
    assert vetted(catalogue_text(language)) == (shipped(language), [])
    assert "model-translated" in catalogue_text(language).partition("msgid")[0]


@pytest.mark.parametrize("language", SHIPPED)
def test_play_can_letter_a_language_with_no_fonts(language):
    for character in filter(str.isalpha, set(catalogue_text(language))):
        assert letter(character, 0, 0, 100) == letter(character, 0, 0, 100, fonts=fonts_of())


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("donimoes_docs/a.py", 'Message(f"a {b}")'),
        ("donimoes_docs/a.py", 'Message("{a}", a=plural("one", many, 2))'),
        ("donimoes_docs/a.py", 'in_context("a", "b" if c else "d")'),
        ("templates/a.html", "{{ _(words) }}"),
    ],
)
def test_an_id_that_is_not_a_literal_is_refused(write, tmp_path, name, text):
    write(name, f"\n{text}")
    with pytest.raises(ValueError, match=":2: a message's id must be a literal"):
        list(messages(tmp_path))


def test_updating_keeps_the_header_and_translations_and_adds_and_drops_messages(write):
    header = catalogue_text("es").partition("\n\n")[0]
    path = write("es.po", f'{header}\n\nmsgid "a"\nmsgstr "á"\n\nmsgid "gone"\nmsgstr "ido"\n')
    assert update(path, [(None, "a", "a.py"), (None, ("b", "bs"), "a.py")]) == 1
    text = path.read_text("utf-8")
    assert text.startswith(header)
    assert [(each.id, each.forms) for each in entries(text)[1:]] == [("a", ["á"]), ("b", ["", ""])]


@pytest.mark.parametrize(
    ("language", "problem", "solutions", "solution"),
    [
        ("es", "Problema Puente", "Soluciones", "Solución del problema Puente"),
        ("de-CH", "Aufgabe Brücke", "Lösungen", "Lösung zu Aufgabe Brücke"),
        ("fr", "Problème Pont", "Solutions", "Solution du problème Pont"),
        ("de", "Aufgabe Nr. 3", "Lösungen", "Lösung 3"),
        ("fr", "Problème n° 3", "Solutions des problèmes", "Problème 3"),
        ("es", "Problem 3", "Solutions", "Problem 3"),
    ],
)
def test_headings_are_known_in_the_books_language(write, language, problem, solutions, solution):
    text = (
        f"---\nlang: {language}\npuzzle: unmatched\n---\n# A\n\n## {problem}\n\n{BOARD}\n\n"
        f"## {solutions}\n\n### {solution}\n\n12R\n"
    )
    report = check_book(write("a.md", text))
    assert not report.diagnostics
    assert [(v.problem.name, v.status) for v in report.verdicts] == [
        (problem.split()[-1], "verified")
    ]
    wrong = check_book(write("a.md", text.replace("12R", "12U")))
    assert [each.code for each in wrong.diagnostics] == ["illegal-move"]


@pytest.mark.parametrize(
    ("language", "solutions"), [("de-AT", "Lösungen"), ("es", "Soluciones"), ("fr", "Solutions")]
)
def test_a_new_book_is_in_its_language(donimoes, tmp_path, language, solutions):
    assert donimoes("new", tmp_path / "b", "--language", language).exit_code == 0
    built = donimoes("build", tmp_path / "b", "-o", tmp_path / "site", "--strict", "--no-pdf")
    assert built.exit_code == 0
    assert [each.status for each in check_book(tmp_path / "b").verdicts] == ["verified"]
    home = (tmp_path / "site/index.html").read_text("utf-8")
    assert f'<html lang="{language}"' in home
    assert solutions in home
    assert "Search" not in home
    assert "chapter," not in home


@pytest.mark.parametrize("language", SHIPPED)
def test_each_starter_has_the_english_ones_files_blocks_and_verdicts(donimoes, tmp_path, language):
    def outline(tag):
        folder = tmp_path / tag
        assert donimoes("new", folder, "--language", tag).exit_code == 0
        report = check_book(folder)
        assert not report.diagnostics
        return (
            sorted(path.relative_to(folder) for path in folder.rglob("*")),
            re.findall(r"(?m)^(?:# )?(\w+) =", (folder / "book.toml").read_text("utf-8")),
            [type(block) for block in report.book.blocks],
            [str(block.diagram) for block in report.book.diagrams],
            [
                (v.problem.puzzle, v.status, v.problem.solutions[0].answer.text)
                for v in report.verdicts
            ],
            [worked.status for worked in report.examples.values()],
        )

    assert outline(language) == outline("en")
    own, english = (templates_folder() / name for name in (f"starter-{language}", "starter"))
    worded = {path.name for path in english.iterdir() if path.suffix in (".md", ".toml")}
    assert {path.name for path in own.iterdir()} == worded


def test_a_new_book_in_a_language_that_we_lack_gets_a_template(donimoes, tmp_path):
    assert "_locale/pt-BR.po" in donimoes("new", tmp_path, "--language", "pt_BR").output
    found = entries((tmp_path / "_locale/pt-BR.po").read_text("utf-8"))[1:]
    assert len(found) == len(entries(catalogue_text("es"))) - 1
    assert not any(form for each in found for form in each.forms)
    assert not check_book(tmp_path).diagnostics
    assert donimoes("new", tmp_path / "c", "--language", "../x").exit_code == 2


@pytest.mark.parametrize(
    ("language", "forms"),
    [
        ("pl", [2, 0, 1, 2, 1]),
        ("ru-Cyrl-XX", [2, 0, 1, 2, 1]),
        ("ja", [0, 0, 0, 0, 0]),
        ("ar", [0, 1, 2, 3, 4]),
        ("qaa", [1, 0, 1, 1, 1]),
    ],
)
def test_a_template_has_its_languages_plurals(language, forms):
    phrases, faults = vetted(template(language))
    assert (faults, [*map(chooser(phrases.rule), [0, 1, 2, 5, 22])]) == ([], forms)
    header, *found = entries(template(language))
    (count,) = {len(each.forms) for each in found if each.plural_id}
    assert f"nplurals={count};" in header.forms[0]


@pytest.mark.slow
@pytest.mark.parametrize("theme", ["{name: mkdocs, locale: de}", "{name: material, language: de}"])
def test_the_mkdocs_plug_in_speaks_its_hosts_language(write, tmp_path, theme):
    page = f"# A {{puzzle=unmatched}}\n\n## Aufgabe 1\n\n{BOARD}\n\n```solution\n12R\n```\n"
    write("docs/index.md", page)
    config = write("mkdocs.yml", f"site_name: A\ntheme: {theme}\nplugins: [donimoes]")
    build(load_config(str(config), strict=True))
    assert "Geprüft: 1 Zug" in (tmp_path / "site/index.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("language", "glossary", "index"),
    [("de", "Glossar", "Register"), ("es", "Glosario", "Índice alfabético")],
)
def test_a_glossary_and_an_index_are_known_too(
    donimoes, write, tmp_path, language, glossary, index
):
    write("b/book.toml", f'language = "{language}"')
    write("b/index.md", "# A\n\nSniff.")
    write("b/y.md", f"# {glossary}\n\nSniff\n: Doppel.")
    write("b/z.md", f"# {index}")
    assert donimoes("build", tmp_path / "b", "-o", tmp_path / "site", "--no-pdf").exit_code == 0
    for page in "index.html", "z.html":
        assert 'href="y.html#sniff"' in (tmp_path / "site" / page).read_text("utf-8")


@pytest.mark.parametrize(
    ("language", "wanted"),
    [
        ("de", "Du legst 52 an den Zug von Ana. Ana ist am Zug. Spieler 3 ist am Zug."),
        ("es", "Juegas el 52 en el tren de Ana. Juega Ana. Juega el jugador 3."),
        ("fr", "Vous posez le 52 sur le train d’Ana. À Ana de jouer. Au joueur 3 de jouer."),
    ],
)
def test_a_seat_is_called_by_its_name_or_you(language, wanted):
    train = Message("seat {seat}'s train", seat="2")
    played = Message(
        "Seat {seat} plays {tile} on {train}.",
        to_you="You play {tile} on {train}.",
        seat=1,
        tile="52",
        train=train,
    )
    said = joined(" ", [played, *(Message("Seat {seat} to play.", seat=seat) for seat in (2, 3))])
    assert worded(said, Audience(Phrasebook([shipped(language)]), {2: "Ana"}, 1)) == wanted
