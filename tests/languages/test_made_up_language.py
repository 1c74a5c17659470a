"""Our rulebook, with every message and all its prose in Cyrillic letters, shows no English."""

import json
import re
import shutil
from html.parser import HTMLParser
from io import BytesIO
from pathlib import Path
from string import ascii_lowercase

import pytest
from pypdf import PdfReader

from donimoes_docs import build_book
from donimoes_docs.book.nodes import Heading, every
from donimoes_docs.diagram.drawing import canvas
from donimoes_docs.languages.po import entries
from donimoes_docs.languages.shipped import template

pytestmark = pytest.mark.slow

RULES = Path(__file__).parents[2] / "rules"
CYRILLIC = "абцдефгхийклмнопярстувшжыз"
MARKED = str.maketrans(ascii_lowercase + ascii_lowercase.upper(), CYRILLIC + CYRILLIC.upper())
WORD = r"\b[A-Za-z][a-z]+\b"
# What markdown or the engine reads, and so must stay as it is.
SYNTAX = (
    r"(?m)^ *(`{3,})(?s:.*?)^ *\1$|^#.*|`[^`]+`|\]\([^)]*\)|</?[a-z][^>]*>|&\w+;|\{[^}]*\}"
    r"|^ *(?:!!!|\?\?\?|:::) *\w+|^(?:title|puzzle|game|allow):.*"
    r"|^(?:description|players|time|equipment):"
)
# What the player's data holds for its script, or for the rules.
UNSEEN = {
    "key",
    "kind",
    "ending",
    "puzzle",
    "game",
    "board",
    "solution",
    "record",
    "lines",
    "options",
}
PROSE_IN_FENCES = r'(?<=  # ).*|(?<=caption=")[^"]*'


def marked(text, kept):
    return re.sub(
        f"{kept}|(?P<word>{WORD})", lambda m: m[0].translate(MARKED if m["word"] else {}), text
    )


def catalogue():
    def string(text):
        return '"{}"'.format(text.replace("\\", "\\\\").replace('"', '\\"'))

    for entry in entries(template("qaa"))[1:]:
        one, many = (string(marked(id, r"\{[^}]*\}")) for id in (entry.id, entry.plural_id))
        yield f"msgctxt {string(entry.context)}\nmsgid {string(entry.id)}"
        if entry.plural_id:
            yield f"msgid_plural {string(entry.plural_id)}\nmsgstr[0] {one}\nmsgstr[1] {many}"
        else:
            yield f"msgstr {one}"


class Page(HTMLParser):
    """`said` is what a reader sees or hears, but for `code`."""

    HEARD = ("alt", "title", "aria-label", "placeholder", "data-title", "data-failed")

    def __init__(self, html):
        super().__init__()
        self.said, self.code, self._within = [], [], ""
        # The script fills in the placeholders of these sentences.
        self.feed(re.sub(r"<p data-words=.*?</p>", lambda m: re.sub(r"\{\w+\}", " ", m[0]), html))

    def handle_starttag(self, tag, attributes):
        self._within = self._within or (tag in ("script", "style", "code", "pre") and tag)
        self.said += [value for name, value in attributes if name in self.HEARD and value]
        self.said += strings(json.loads(dict(attributes).get("data-counts", "[]")))

    def handle_endtag(self, tag):
        self._within = self._within != tag and self._within

    def handle_data(self, text):
        if self._within not in ("script", "style"):
            (self.code if self._within else self.said).append(text)


def strings(data):
    """Those in some JSON, less drawings, styles and placeholders."""
    if isinstance(data, dict | list):
        values = [data[key] for key in data.keys() - UNSEEN] if isinstance(data, dict) else data
        return [text for each in values for text in strings(each)]
    if not isinstance(data, str) or "[fill=" in data:
        return []
    return Page(re.sub(r"\{\w+\}", " ", data)).said


def typed_in_fences(text):
    """Labels, names of rows and pools, and the lines of solutions."""
    for name, options, body in re.findall(r"(?ms)^ *```(\w*)(.*?)\n(.*?)^ *```$", text):
        yield from re.findall(r'"([^"\n]+)"', f"{options}\n{body}")
        own = {"tiles": "^(.*?):", "odds": "^pool: (.*)", "solution": "[^:\n]+"}
        yield from map(str.strip, re.findall(own.get(name, "(?!)"), body, re.MULTILINE))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The site's folder, the lettering, and the phrases that are the author's own."""
    folder = shutil.copytree(RULES, tmp_path_factory.mktemp("made-up") / "book")
    typed = []
    for path in folder.rglob("*.md"):
        text = path.read_text("utf-8")
        typed += typed_in_fences(text)
        text = re.sub(PROSE_IN_FENCES, lambda match: marked(match[0], "`[^`]+`"), text)
        path.write_text(marked(text, SYNTAX), "utf-8")
    toml = re.sub("(?m)^language.*", "", (folder / "book.toml").read_text("utf-8"))
    (folder / "book.toml").write_text(f'language = "qaa"\n{toml}', "utf-8")
    (folder / "_locale").mkdir()
    (folder / "_locale/qaa.po").write_text("\n".join(catalogue()), "utf-8")

    lettered, letter = set(), canvas.letter
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(canvas, "letter", lambda w, *a, **k: lettered.add(w) or letter(w, *a, **k))
        report = build_book(folder, folder.parent / "site")
    assert report.written, report.diagnostics
    settings = report.book.settings
    typed += [settings.title, settings.subtitle, settings.author, settings.licence]
    typed += [heading.text for heading in every(Heading, report.book.blocks)]
    return folder.parent / "site", lettered, sorted(filter(None, set(typed)), key=len, reverse=True)


def english(texts, typed):
    """Each English word, with one text that shows it."""
    own = re.compile("|".join(rf"(?<!\w){re.escape(each)}(?!\w)" for each in typed))
    texts = {" ".join(text.split()) for text in texts if re.search(WORD, text)}
    return {word: text[:200] for text in texts for word in re.findall(WORD, own.sub(" ", text))}


def pages(site, pattern):
    found = [Page(path.read_text("utf-8")) for path in site.rglob(pattern)]
    assert found
    return found


@pytest.mark.parametrize("pattern", ["*.html", "*.svg"])
def test_the_pages_and_the_pictures_titles(built, pattern):
    site, _, typed = built
    assert english((text for page in pages(site, pattern) for text in page.said), typed) == {}


def test_the_lettering(built):
    _, lettered, typed = built
    assert any(set(text) & set(CYRILLIC) for text in lettered)
    assert english(lettered, typed) == {}


def test_the_players_data(built):
    site, _, typed = built
    scripts = [path.read_text("utf-8") for path in site.glob("moves/*.js")]
    calls = (re.fullmatch(r"(?s)donimoes\.loaded\((.*)\)\s*", each) for each in scripts)
    frames = [json.loads(f"[{call[1]}]") for call in calls if call]
    assert frames
    assert english((text for each in frames for text in strings(each)), typed) == {}


def test_the_pdf(built):
    site, _, typed = built
    pdf = PdfReader(BytesIO(next(site.glob("*.pdf")).read_bytes()))
    assert pdf.root_object["/Lang"] == "qaa"
    code = [
        line for page in pages(site, "*.html") for text in page.code for line in text.split("\n")
    ]
    own = {word for text in (*typed, *code) for word in re.findall(WORD, text)}
    found = english((line for page in pdf.pages for line in page.extract_text().split("\n")), typed)
    assert {word: text for word, text in found.items() if word not in own} == {}
