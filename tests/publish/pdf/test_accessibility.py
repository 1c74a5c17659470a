from pathlib import Path

import pytest

from donimoes_docs import build_book

RULES = Path(__file__).parents[3] / "rules"
CLAIM = b"pdfuaid:part"


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("![A table](t.png)", []),
        ("![](t.png)", ["missing-alt"]),
        ("##\n\nText.", ["not-accessible"]),
        ("骨", ["not-accessible"]),
    ],
)
def test_the_standard_is_claimed_or_a_note_gives_the_line(write, picture, tmp_path, text, notes):
    write("t.png", picture("PNG"))
    report = build_book(write("a.md", f"# Bones\n\n{text}"), tmp_path / "site")
    found = [(each.code, each.span.line) for each in report.diagnostics if each.severity == "note"]
    assert found == [(code, 3) for code in notes]
    assert (CLAIM in (tmp_path / "site/bones.pdf").read_bytes()) == (not notes)


@pytest.fixture(autouse=True)
def _quick_java(monkeypatch):
    monkeypatch.setenv("JAVA_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")


def assert_passes(source, folder, program):
    build_book(source, folder, keep_going=True)
    [pdf] = folder.glob("*.pdf")
    verdict = program("verapdf", "--flavour", "ua1", "--format", "text", "--verbose", pdf)
    assert verdict.startswith(b"PASS"), verdict


@pytest.mark.slow
def test_our_book_passes_verapdf(tmp_path, program):
    assert_passes(RULES, tmp_path, program)


@pytest.mark.slow
def test_a_real_book_passes_verapdf(corpus, tmp_path, program):
    assert_passes(corpus / "rules.md", tmp_path, program)
