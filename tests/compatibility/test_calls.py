"""The library, as a program calls it."""

import inspect
import json

import pytest

import donimoes_docs
from donimoes_docs import (
    Diagnostic,
    Diagram,
    Layout,
    Refusal,
    Report,
    Step,
    TextError,
    build_book,
    check_book,
    parse_diagram,
    read_steps,
    render_png,
    render_svg,
)

SIGNATURES = {
    "parse_diagram": lambda text: None,
    "render_svg": lambda diagram, *, style="classic", scale=1.0: None,
    "render_png": lambda diagram, *, style="classic", scale=1.0: None,
    "check_book": lambda source="rules", *, strict=False, solve=False, seconds=None: None,
    "build_book": lambda source="rules", output="site", *, pdf=True, paper=None, booklet=False, style=None, strict=False, keep_going=False: None,  # noqa: E501
    "read_steps": lambda text, pattern, make, form: None,
    "Refusal": lambda reason, cells=(), attempt=None: None,
    "Step": lambda move, start, end: None,
}  # fmt: skip
PROBLEM = "# Yard {puzzle=unmatched}\n\n## Problem 1\n\n```domino\n6|0\n\n  5|2\n```\n"


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_signature_gains_only_optional_arguments(name):
    released = inspect.signature(SIGNATURES[name]).parameters
    now = inspect.signature(getattr(donimoes_docs, name)).parameters
    for place, old in enumerate(released.values()):
        assert now[old.name].default == old.default or old.default is old.empty
        if old.kind is not old.KEYWORD_ONLY:
            assert (list(now)[place], now[old.name].kind) == (old.name, old.kind)
    assert all(new.default is not new.empty for new in now.values() if new.name not in released)


def test_a_diagram_is_a_value_and_is_drawn():
    diagram = parse_diagram("6|2 3|3")
    assert isinstance(diagram, Diagram)
    assert {diagram} == {parse_diagram(str(diagram))}
    assert diagram._repr_svg_().startswith("<svg")
    for style in ("classic", "joyful", "delicious"):
        assert render_svg(diagram, style=style, scale=2).startswith("<svg")
    assert render_svg("6|2 3|3") == render_svg(diagram)
    assert render_png("6|2", scale=0.5).startswith(b"\x89PNG")


def test_a_diagram_of_a_table():
    faces, tiles = {(0, 0): 1, (1, 0): 2}, [((0, 0), (1, 0))]
    made = Diagram.of_table(faces, tiles, markers={(0, 0): "K"}, dice={(1, 0): 5})
    assert made == parse_diagram("1|2\n---\n(0,0)K\ndice:(1,0)5")


@pytest.mark.parametrize(
    ("code", "text"),
    {
        "empty-diagram": "x x",
        "unknown-character": "4|$",
        "undeclared-letter": "4|G",
        "dangling-joint": "4| 1",
        "wrong-joint": "4-1",
        "shared-half": "4|1|6",
        "overlapping-cells": "41|3",
        "mixed-solid": "4|#",
        "bad-separator": "4|G\n--\nG2",
        "unused-letter": "4|1\n---\nG2",
        "duplicate-extra": "4|G\n---\nG2G1",
        "bad-extra": "4|1\n---\ndice:(1,0)",
        "off-board": "4|1\n---\n(2,0)K",
        "bad-number": "4|T\n---\npips:T19",
        "bad-queue": "===\n4|1",
        "bad-option": "4|1\n---\nshow:peak",
        "too-large": "4|1 " * 101,
    }.items(),
    ids=lambda value: value[:20],
)
def test_a_text_error(code, text):
    with pytest.raises(TextError) as caught:
        parse_diagram(text)
    fault = caught.value.faults[0]
    assert isinstance(caught.value, ValueError)
    assert (fault.code, type(fault.line), type(fault.column)) == (code, int, int)
    assert all(isinstance(each, str) for each in (fault.message, *fault.hints))


def test_a_layout():
    layout = Layout.read(parse_diagram("6|0 1\n    -\n    4"))
    flat, upright = sorted(layout.dominoes)
    assert (flat.squares, flat.numbers, flat.directions) == (((0, 1), (1, 1)), (6, 0), "LR")
    assert (upright.squares, upright.numbers) == (((2, 1), (2, 0)), (1, 4))
    assert upright.directions == "UD"
    assert layout.numbers == {(0, 1): 6, (1, 1): 0, (2, 1): 1, (2, 0): 4}
    box = layout.bounds
    assert (box.left, box.bottom, box.right, box.top, box.width, box.height) == (0, 0, 2, 1, 3, 2)
    assert (layout.is_connected(), layout.is_rectangle()) == (True, False)
    slid = layout.slide(domino=upright, direction="U", name="14U")
    assert slid.draw() == parse_diagram("    1\n    -\n6|0 4")
    assert len({layout, slid, Layout.read(layout.draw())}) == 2
    blocked, adrift = layout.slide(flat, "R", "my move"), layout.slide(flat, "L", "60L")
    assert isinstance(blocked, Refusal) and blocked.cells == ((2, 1),)
    assert isinstance(blocked.reason, str) and "my move" in blocked.reason
    assert not adrift.attempt.is_connected()
    assert isinstance(Layout.read(parse_diagram("1 2")).reason, str)


def test_steps():
    first, second = read_steps("a 1, ?", r"A([0-9])", lambda match: int(match[1]), "type A1")
    assert first == Step(1, 0, 3)
    assert (second.start, second.end) == (5, 6)
    assert isinstance(second.move.reason, str) and "type A1" in second.move.reason
    refusal = Refusal("no")
    assert (refusal.reason, refusal.cells, refusal.attempt) == ("no", (), None)


def test_a_report_and_its_diagnostics(write, capfd):
    report = check_book(write("yard.md", PROBLEM + "\n```solution\n60R, 11L\n```\n"))
    (fault,) = [each for each in report.diagnostics if each.severity != "note"]
    assert isinstance(report, Report) and isinstance(fault, Diagnostic)
    assert (report.ok, report.written, type(report.summary())) == (False, False, str)
    assert (fault.severity, fault.code) == ("error", "illegal-move")
    assert (fault.span.file[-7:], fault.span.line, fault.span.column) == ("yard.md", 12, 6)
    assert fault.hints and all(isinstance(each, str) for each in (fault.message, *fault.hints))
    assert str(fault) == f"{fault.span.file}:12:6: error[illegal-move]: {fault.message}"
    assert json.loads(json.dumps(report.as_dict()))["problems"][0]["failed_step"] == 2
    assert capfd.readouterr() == ("", "")


def test_a_check_may_be_strict_and_may_search(write):
    book = write("yard.md", PROBLEM)
    assert (check_book(book).ok, check_book(str(book), strict=True).ok) == (True, False)
    assert check_book(book, solve=True, seconds=60).as_dict()["problems"][0]["shortest"] == 1


def test_a_build_reports_faults_and_raises_for_arguments(write, tmp_path):
    book, site = write("yard.md", "# Yard\n\n```domino\n1|2|3\n```\n"), tmp_path / "site"
    stopped = build_book(book, site, pdf=False)
    assert (stopped.ok, stopped.written, site.exists()) == (False, False, False)
    marked = build_book(book, site, pdf=False, style="delicious", keep_going=True)
    assert (marked.ok, marked.written) == (False, True)
    assert [each.code for each in check_book(tmp_path / "no.md").diagnostics] == ["unreadable-file"]
    for wrong in ({"paper": "papyrus"}, {"style": "papyrus"}):
        with pytest.raises(ValueError):
            build_book(book, site, **wrong)
