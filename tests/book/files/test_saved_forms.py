"""However an editor saved a book, it reads the same."""

import re
import unicodedata

import pytest

from donimoes_docs.publish.building import export_book
from tests.book.samples import checked, contents_of, write_book

BOOK = {
    "book.toml": '# Réglages\ntitle = "Café"\nchapters = [\n    "règles.md",\n]\n',
    "règles_contents.csv": "heading,description\nEntrée,Très simple\n",
    "règles.md": """\
---
title: Règles
---
## Table of Contents

## Entrée {puzzle=unmatched}

See [the start](#entrée).

### Problem 1

    1|2

      3|4

### Problem 2

```domino caption="Été"
1
-
2 5
  -
  4
```

```solution
12D
```

## Entrée Solutions

1. 34L, 34R,
   12R
""",
}


def spaces(pattern, odd):
    return lambda text: re.sub(pattern, lambda m: m[0].replace(" ", odd), text).encode()


FORMS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16, big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "windows": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "tabs": lambda text: text.replace("    ", "\t").encode(),
    "trailing space": lambda text: text.replace("\n", " \n").encode(),
    "trailing non-breaking space": lambda text: text.replace("\n", "\u00a0\n").encode(),
    "non-breaking margins": spaces(r"(?m)^(?:#+|1\.)? +| = |: ", "\u00a0"),
    "no last newline": lambda text: text.rstrip().encode(),
    "end-of-file mark": lambda text: (text + "\x1a").encode(),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "en dash": lambda text: re.sub(r"(?m)^( *)-$", r"\1–", text).encode(),
    "loose moves": lambda text: text.replace("34L, 34R,", "34l ;34 r").encode(),
}


def result(folder, files):
    report = export_book(write_book(folder / "book", files), folder / "out", "svg", False)
    exported = contents_of(folder / "out")
    del exported[".donimoes-files"]
    verdicts = [(v.problem.heading.span.line, v.status, v.moves) for v in report.verdicts]
    # A solution is printed as it was typed.
    words = re.sub(r"(?s)1\..*12R", "", exported.pop("règles.md").decode()).split()
    return report.book.settings.title, report.diagnostics, verdicts, words, exported


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    found = result(tmp_path_factory.mktemp("clean"), BOOK)
    assert found[:3] == ("Café", (), [(10, "verified", 3), (16, "verified", 1)])
    assert "Très" in found[3]
    return found


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_book(tmp_path, clean, form):
    assert result(tmp_path, {name: FORMS[form](text) for name, text in BOOK.items()}) == clean


def test_a_name_is_found_whichever_way_its_accents_are_saved(tmp_path, clean):
    files = {unicodedata.normalize("NFD", name): text for name, text in BOOK.items()}
    assert result(tmp_path, files) == clean


def test_a_folder_and_a_file_in_it_may_save_their_accents_differently(tmp_path):
    files = {"a.md": "[a](été/thé.txt)", "été/" + unicodedata.normalize("NFD", "thé.txt"): ""}
    assert len(checked(tmp_path, files).book.assets) == 1


def test_an_extension_may_be_in_capitals(tmp_path, clean):
    files = {re.sub("toml|csv", lambda m: m[0].upper(), name): BOOK[name] for name in BOOK}
    assert result(tmp_path, files) == clean


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ("# A\nПравила".encode("cp1251"), "not in UTF-8"),
        ("# A\r\nCafé".encode("cp1252"), "not in UTF-8"),
        ("# Café\r".encode() + "Thé".encode("cp1252"), "not in UTF-8"),
        (b"\xef\xbb\xbf# A\n\xe9", "not in UTF-8"),
        ("# A\nB".encode("utf-16")[:-1], "not in UTF-16"),
        ("\nA".encode("utf-16-le"), "zero character"),
        (b"A long enough first line of words\nPK\0", "zero character"),
    ],
)
def test_an_ambiguous_file_is_refused_at_its_line(tmp_path, data, said):
    (fault,) = checked(tmp_path, {"a.md": data}).diagnostics
    assert (fault.code, fault.span.line) == ("bad-encoding", 2)
    assert said in fault.message
    assert "donimoes recode SOURCE --from" in fault.hints[0]
