"""Every output has a case for every kind of node, and has all its words from the Edition."""

import ast
import html
import json
import re
import subprocess
import sys
from gettext import NullTranslations
from io import BytesIO
from pathlib import Path
from typing import get_args

import pytest
from pypdf import PdfReader

import donimoes_docs
from donimoes_docs import check_book
from donimoes_docs.book import nodes
from donimoes_docs.book.settings.lengths import paper_size
from donimoes_docs.publish.edition import page_parts
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.plain_nodes import Plain
from donimoes_docs.publish.edition.words import Words
from donimoes_docs.publish.export.files import export_files
from donimoes_docs.publish.options import Options
from donimoes_docs.publish.pdf import typeset
from donimoes_docs.publish.pdf.page_layout import lay_out
from donimoes_docs.publish.pdf.references import TypstNames
from donimoes_docs.publish.pdf.typst_project import typst_project
from donimoes_docs.publish.site.pages import site_files
from donimoes_docs.publish.site.search import result_counts
from donimoes_docs.publish.site.templating import environment

PUBLISH = Path(donimoes_docs.__file__).parent / "publish"
DISPATCHES = [
    ("site/writer.py", "piece", page_parts.Piece),
    ("site/writer.py", "inline", nodes.Inline),
    ("pdf/blocks.py", "block", page_parts.Printed),
    ("pdf/inlines.py", "inline", nodes.Inline),
    ("export/writer.py", "piece", Plain),
    ("export/inlines.py", "inline", nodes.Inline),
]
# The author's words are all Greek, so any Latin word that is left is ours.
BOOK = {
    "book.toml": 'title = "Βίβλος"\nisbn = "123"\n',
    "index.md": "# Αρχή\n\nΛόγος[^1]\n\n[^1]: Σημείωση\n\n    ```domino\n    1|2\n    ```\n",
    "a.md": """\
# Ολίσθηση {puzzle=unmatched}

> ```move caption="Κίνηση"
> play: 25R
>
> 2|5
>
> 1|3 4|6
> ```

## Ένα

```domino
1|2

  3|4
```

```solution
12R
```
""",
}


class Cyrillic(NullTranslations):
    def gettext(self, message):
        return re.sub(r"(\{.*?\})|[A-Za-z]", lambda match: match[1] or "ж", message)

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)

    def pgettext(self, context, message):
        return self.gettext(message)


@pytest.fixture
def edition(write):
    paths = [write(f"book/{name}", text) for name, text in BOOK.items()]
    report = check_book(paths[0].parent, strict=True)
    assert report.diagnostics == ()
    return Edition(report, Options(images="svg"), Cyrillic())


def english(text):
    return set(re.findall(r"[A-Za-z]{2,}", re.sub(r"\{\w+\}", "", text))) - {"PDF"}


def tree(path):
    return ast.walk(ast.parse(path.read_text("utf-8")))


@pytest.mark.parametrize(("file", "subject", "kinds"), DISPATCHES)
def test_a_dispatch_has_one_case_for_each_kind_and_ends_in_assert_never(file, subject, kinds):
    ending = f"assert_never({subject})"
    [match] = (
        each
        for each in tree(PUBLISH / file)
        if isinstance(each, ast.Match) and ast.unparse(each.cases[-1].body[0]) == ending
    )
    named = [ast.unparse(case.pattern.cls).rpartition(".")[2] for case in match.cases[:-1]]
    assert sorted(named) == sorted(kind.__name__ for kind in get_args(kinds))


@pytest.mark.slow
def test_mypy_names_each_output_that_lacks_a_new_kind(tmp_path):
    shadows = []
    for path, unions in [
        (Path(nodes.__file__), ["Inline", "PlainBlock", "Block"]),
        (Path(page_parts.__file__), ["Piece"]),
    ]:
        text = path.read_text("utf-8")
        for name in unions:
            text = text.replace(
                f"\n{name} = ", f"\nclass New{name}(Node): ...\n{name} = New{name} | "
            )
        (tmp_path / path.name).write_text(text, "utf-8")
        shadows += ["--shadow-file", path.relative_to(PUBLISH.parents[1]), tmp_path / path.name]
    command = [sys.executable, "-m", "mypy", "--cache-dir", tmp_path / "cache", *shadows]
    said = subprocess.run(command, cwd=PUBLISH.parents[1], capture_output=True, text=True).stdout
    found = {
        (file.replace("\\", "/"), kind)
        for file, rest in re.findall(r"publish.(\S+):\d+: error(.*)", said)
        for kind in re.findall(r"\bNew(\w+)", rest)
    }
    assert found >= {
        *((f, "Inline") for f in ("site/writer.py", "pdf/inlines.py", "export/inlines.py")),
        *((f, "PlainBlock") for f in ("site/writer.py", "pdf/blocks.py", "export/writer.py")),
        *((f, "Piece") for f in ("site/writer.py", "pdf/chapters.py", "edition/plain_nodes.py")),
        ("edition/lowering/blocks.py", "Block"),
    }, said


def test_every_macro_that_the_site_calls_exists_and_no_other():
    called = set(re.findall(r"draw\.(\w+)\(", (PUBLISH / "site/writer.py").read_text("utf-8")))
    macros = environment(Words(NullTranslations())).get_template("blocks.html").module
    defined = {name for name in vars(macros) if not name.startswith("_")}
    assert called == defined - {"id", "centred", "facts", "play", "spoiler", "styles", "verdict"}


def test_every_function_that_a_manuscript_calls_is_known_to_typst(edition):
    called = {
        each.args[0].value
        for path in PUBLISH.glob("pdf/*.py")
        for each in tree(path)
        if isinstance(each, ast.Call) and ast.unparse(each.func) == "call"
    }
    assert {"example", "card-row", "fault"} < called
    checks = "".join(f"#assert(type({name}) == function)\n" for name in called)
    checks += "".join(f'#assert("{style}" in styles)\n' for style in get_args(nodes.Style))
    with typst_project(TypstNames(edition), None) as project:
        project.configure(lay_out(edition.settings.print, paper_size(edition.paper)))
        project.compiler.add({"main.typ": f'#import "book.typ": *\n{checks}'.encode()})
        assert project.compiler.run("main.typ")


def test_diagrams_and_examples_are_lowered_even_in_a_quote_or_a_note(edition):
    found = [*nodes.walk((p for page in edition.pages for p in page.pieces), stop_at=())]
    unlowered = set(get_args(nodes.Block)) - set(get_args(nodes.PlainBlock))
    assert not unlowered & set(map(type, found))
    assert [
        sum(isinstance(n, kind) for n in found) for kind in (page_parts.Figure, page_parts.Box)
    ] == [
        3,
        1,
    ]


def test_the_site_has_all_its_words_from_the_edition(edition):
    files = {name: make().decode() for name, make in site_files(edition).items()}
    pages = "".join(text for name, text in files.items() if name.endswith(".html"))
    spoken = re.findall(r' (?:alt|aria-label|placeholder|data-title|data-failed)="(.*?)"', pages)
    assert english(html.unescape(" ".join([re.sub("<.*?>", " ", pages), *spoken]))) == set()
    player, steps = (
        json.loads(files[f"moves/{name}.js"].partition("(")[2][:-2]) for name in ("player", 1)
    )
    words = [re.sub("<style>.*?</style>|<.*?>", " ", player)]
    words += re.findall(r' aria-label="(.*?)"', player)
    words += [*steps["names"], *(caption["said"] for caption in steps["captions"])]
    assert "ж" in words[0] and "ж" in words[-1]
    assert (
        english(html.unescape(" ".join([*words, *result_counts(edition.words)["forms"]]))) == set()
    )
    drawn = "".join(text for name, text in files.items() if name.endswith(".svg"))
    titles = re.findall("<title>(.*?)<", drawn)
    assert len(titles) == 4
    assert english(" ".join(titles)) == set()


def test_the_pdf_and_the_export_have_all_their_words_from_the_edition(edition):
    printed = " ".join(page.extract_text() for page in PdfReader(BytesIO(typeset(edition))).pages)
    files = export_files(edition)
    markdown = "".join(data.decode() for name, data in files.items() if name.endswith(".md"))
    for text in printed, re.sub(r"\]\(.*?\)|<.*?>", " ", markdown):
        assert "Ολίσθηση" in text
        assert english(text) == set()


def test_a_count_of_results_takes_its_languages_form():
    class Three(NullTranslations):
        def ngettext(self, one, many, count):
            return "abc"[0 if count % 10 == 1 and count % 100 != 11 else 1 + (count % 10 > 4)]

    assert result_counts(Words(NullTranslations())) == {
        "forms": ["No results", "{n} result", "{n} results"],
        "which": "012",
    }
    counts = result_counts(Words(Three()))
    assert [counts["forms"][int(counts["which"][n])] for n in (1, 11, 21, 25, 191)] == [*"abaca"]
