"""A book, a plug-in, a theme and a MkDocs site, as they were stored."""

import html
import json
import os
import re
import subprocess
import sys

import pytest
from pypdf import PdfReader

from donimoes_docs import build_book, check_book

PROBLEMS = [
    ("unmatched", "1", "verified", 1),
    ("unmatched", "2", "verified", 1),
    ("unmatched", "3", "missing", None),
    ("dominosa", "1", "verified", None),
    ("capturing", "1", "verified", 2),
    ("adding", "1", "verified", 4),
    ("mirror", "1", "verified", 14),
    ("drivers", "1", "verified", 9),
    ("bee", "1", "verified", 2),
    ("fujisan", "1", "verified", 11),
    ("barges", "1", "verified", 2),
    ("barges", "2", "verified", 1),
    ("barges", "3", "verified", 3),
    ("barges", "4", "missing", None),
    ("mooring", "1", "verified", None),
]
EXAMPLES = {
    "move": "verified verified computed verified",
    "khufu": "verified verified computed",
    "draw": "verified verified verified verified verified",
    "tetromino-road": "verified",
    "domin": "verified",
    "dungeon": "verified verified",
    "odds": "verified",
}
AS_TYPED = [
    "Pick [1-3] barges.",
    "A mooring costs $5 and a pump-out $10 more.",
    "Here a ~ b holds.",
    "It suits 3~5 players, or 2~4 teams.",
    "The tank is 50%% full and the bilge 20%% dry.",
    ":::",
    "Meet at 10:30:15 by gate {2}.",
    '<definition name="page" template="/layout.jsp"/>',
    "type Boat = { name: string; feet: int }",
    "5|5 is not drawn",
]
WORDS = [
    "Bring patience, dominoes, a motor and rope.", "Ten yards will do.", "閘", "Then cast off.",
    "Text, of every kind.", "Never hurry a swan.", "Spare windlass", "Lean on the beam.", "Dinghy",
    'print("ahoy")', "plain indented words", "A crowded basin", "One shove", "A modest bid",
    "The last word.", "The Towpath Club", "Pastimes for a slow canal", "Free to copy on any barge",
]  # fmt: skip


def squeezed(text):
    return "".join(text.split())


def faults(report):
    return [each for each in report.diagnostics if each.severity != "note"]


@pytest.fixture(scope="module")
def site(copy_of, tmp_path_factory):
    folder = tmp_path_factory.mktemp("built") / "site"
    report = build_book(copy_of("book"), folder, strict=True)
    assert (faults(report), report.ok, report.written) == ([], True, True)
    return folder


@pytest.fixture(scope="module")
def pages(site):
    return "".join(page.read_text("utf-8") for page in sorted(site.rglob("*.html")))


@pytest.fixture(scope="module")
def pdf(site):
    return PdfReader(site / "lock-keeper.pdf")


def test_the_verdicts(copy_of):
    report = check_book(copy_of("book"), strict=True)
    data = report.as_dict()
    assert (faults(report), report.ok, data["diagrams"]) == ([], True, 22)
    assert [(p["puzzle"], p["name"], p["status"], p["moves"]) for p in data["problems"]] == PROBLEMS
    assert [(each["kind"], each["status"]) for each in data["examples"]] == [
        (kind, status) for kind, statuses in EXAMPLES.items() for status in statuses.split()
    ]


def test_the_site_has_every_word(pages):
    text = squeezed(html.unescape(re.sub(r"<[^>]*>", "", pages)))
    assert [each for each in AS_TYPED + WORDS if squeezed(each) not in text] == []
    assert "for the editor" not in pages
    for kept in ('id="towpath"', "Tiles in a basin", "Still water", 'lang="en-GB"'):
        assert kept in pages


@pytest.mark.slow
def test_the_pdf_has_every_word_on_its_paper(pdf):
    text = squeezed("".join(page.extract_text() for page in pdf.pages))
    wanted = [*AS_TYPED, *WORDS, "978-0-00-000000-2"]
    assert [each for each in wanted if squeezed(each) not in text] == []
    assert (round(pdf.pages[1].mediabox.width), round(pdf.pages[1].mediabox.height)) == (420, 595)


def test_the_addresses_of_the_site(site):
    files = {path.relative_to(site).as_posix() for path in site.rglob("*")}
    assert {"index.html", "404.html", "sitemap.xml", "robots.txt", ".donimoes-files"} <= files
    assert any(name.endswith("tally.csv") for name in files)
    assert "https://example.org/locks/" in (site / "sitemap.xml").read_text("utf-8")


def test_the_theme_fills_its_blocks_and_reads_the_settings(site):
    home = (site / "index.html").read_text("utf-8")
    assert re.search(r"<title>Afloat: [^<]*Lock Keeper", home)
    assert '<meta name="canal" content="Lock Keeper">' in home.partition("</head>")[0]
    assert "Never hurry a swan." in home.partition('<div id="hull">')[2]
    assert re.search(r'(?s)<pre id="settings">(.*?)</pre>', home)[1].strip().splitlines() == [
        "title=Lock Keeper",
        "subtitle=Pastimes for a slow canal",
        "author=The Towpath Club",
        "language=en-GB",
        "licence=Free to copy on any barge",
        "isbn=978-0-00-000000-2",
        "cover=art/cover.svg",
        "site_url=https://example.org/locks/",
        "paper=a5",
        "style=joyful",
        "chapters=index.md,puzzles,examples.md,prose.md",
        "fonts=art/one-glyph.ttf",
        "allow=remote-image",
        "puzzles=barges,mooring",
    ]


def test_our_styles_use_every_variable_of_the_theme(site):
    home = (site / "index.html").read_text("utf-8")
    *ours, theirs = re.findall(r'<link[^>]* href="([^"?]*\.css)', home)
    styles = "".join((site / name).read_text("utf-8") for name in ours)
    variables = re.findall(r"(--[a-z-]+):", (site / theirs).read_text("utf-8"))
    assert (theirs, len(variables)) == ("extra.css", 9)
    assert [name for name in variables if not re.search(rf"var\({name}[,)]", styles)] == []


def test_an_export_keeps_names_front_matter_and_prose(donimoes, copy_of, tmp_path):
    assert donimoes("export", copy_of("book"), "-o", tmp_path, "--images", "svg").exit_code == 0
    assert "layout: another-generator" in (tmp_path / "index.md").read_text("utf-8")
    assert "60R" in (tmp_path / "solutions.md").read_text("utf-8")
    assert list(tmp_path.glob("images/*.svg")) and list(tmp_path.glob("files/**/*.csv"))
    prose = html.unescape((tmp_path / "prose.md").read_text("utf-8")).replace("\\", "")
    assert [each for each in AS_TYPED if each not in prose] == []


@pytest.mark.parametrize(
    ("right", "wrong", "code", "plug_ins_words"),
    [
        ("1R, 3L", "1R, 9L", "illegal-move", "no barge is numbered 9"),
        ("1R, 3L", "1U", "illegal-move", "aground: "),
        ("1R, 3L", "1R", "goal-not-reached", "the fleet sprawls over 3 by 3"),
        ("1R, 3L", "1R, ?", "unreadable-move", "a push is like `3L`"),
        ("east 4", "sink", "unreadable-move", "barges do not sink"),
        ("4|0\n", "4 0\n", "bad-problem", "no fleet: "),
        ("1|5\n\n2|6", "1|5\n\n2|4", "wrong-answer", "that is no tidy mooring"),
    ],
)
def test_a_plug_in_is_heard(copy_of, right, wrong, code, plug_ins_words):
    book = copy_of("book")
    chapter = book / "puzzles/2-own.md"
    chapter.write_text(chapter.read_text("utf-8").replace(right, wrong), "utf-8")
    for other in ("puzzles/1-built-in.md", "examples.md"):
        (book / other).write_text("# Ashore\n", "utf-8")
    (fault,) = faults(check_book(book))
    assert fault.code == code
    assert plug_ins_words in " ".join([fault.message, *fault.hints])


def test_a_plug_in_is_searched_and_generated(donimoes, copy_of, monkeypatch):
    monkeypatch.chdir(copy_of("book"))
    solved = donimoes("solve", "barges", "-", "--format", "json", input="1|0\n\n  2|0\n\n    3|0")
    assert json.loads(solved.stdout)["moves"] == 2
    flags = ["--set", 5, "--moves", 2, "--count", 1, "--seed", 1, "--seconds", 60]
    made = donimoes("generate", "barges", *flags)
    assert (made.exit_code, made.stdout.count("```solution")) == (0, 1)


@pytest.mark.slow
def test_mkdocs_with_an_installed_puzzle(copy_of):
    folder, package = copy_of("mkdocs"), copy_of("book")
    record = package / "barges-1.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: barges\nVersion: 1\n")
    (record / "entry_points.txt").write_text(
        "[donimoes.puzzles]\nbarges = barges:Barges\nmooring = barges:Mooring\n"
    )
    (folder / "docs/own.md").write_bytes((package / "puzzles/2-own.md").read_bytes())
    path = os.pathsep.join(filter(None, [str(package), os.environ.get("PYTHONPATH")]))
    result = subprocess.run(
        [sys.executable, "-m", "mkdocs", "build", "--strict"],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": path},
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, result.stderr
    assert "A lone dinghy" in (folder / "site/index.html").read_text("utf-8")
    assert list((folder / "site/donimoes").rglob("*.svg"))
