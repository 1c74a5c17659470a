"""What docs/library.md promises to keep. A change here breaks somebody's code."""

import inspect
import subprocess
import sys
from importlib import import_module

import pytest

import donimoes_docs

SIGNATURES = {
    "parse_diagram": "(text)",
    "render_svg": "(diagram, *, style='classic', scale=1.0)",
    "render_png": "(diagram, *, style='classic', scale=1.0)",
    "check_book": "(source='rules', *, strict=False, solve=False, seconds=None)",
    "build_book": (
        "(source='rules', output='site', *, pdf=True, paper=None, booklet=False, style=None,"
        " strict=False, keep_going=False)"
    ),
    "read_steps": "(text, pattern, make, form)",
    "Refusal": "(reason, cells=(), attempt=None)",
    "Step": "(move, start, end)",
}
MEMBERS = {
    "Diagnostic": "severity code message hints span",
    "Diagram": "of_table _repr_svg_",
    "Layout": "read dominoes numbers bounds is_connected is_rectangle slide draw",
    "Puzzle": "start parse candidates play is_solved draw",
    "Report": "ok written diagnostics summary as_dict",
}
HEAVY = {"PIL", "fontTools", "jinja2", "mkdocs", "rich", "typst"}


def test_the_public_names():
    assert set(donimoes_docs.__all__) == {*SIGNATURES, *MEMBERS, "TextError"}
    assert set(donimoes_docs.__all__) <= set(dir(donimoes_docs))
    assert issubclass(donimoes_docs.TextError, ValueError)
    assert not hasattr(donimoes_docs, "read_book")


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_signature_is_kept(name):
    parameters = inspect.signature(getattr(donimoes_docs, name)).parameters.values()
    bare = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    assert str(bare).startswith((SIGNATURES[name], SIGNATURES[name][:-1] + ","))


@pytest.mark.parametrize("name", MEMBERS)
def test_a_class_keeps_its_members(name):
    kind = getattr(donimoes_docs, name)
    assert set(MEMBERS[name].split()) <= {*dir(kind), *getattr(kind, "__dataclass_fields__", ())}


def test_a_type_checker_sees_the_names_that_python_does():
    source = inspect.getsource(donimoes_docs)
    typed = {}
    for line in source.splitlines():
        if line.startswith("    from donimoes_docs."):
            _, module, _, *names = line.replace(",", "").split()
            typed |= {name: getattr(import_module(module), name) for name in names}
    assert typed == {name: getattr(donimoes_docs, name) for name in donimoes_docs.__all__}


def test_a_fault_in_the_book_is_reported_and_not_raised(write, tmp_path, capfd):
    missing = donimoes_docs.check_book(tmp_path / "absent.md")
    blocked = donimoes_docs.build_book(write("a.md", "# A"), write("file", "") / "site", pdf=False)
    assert [each.code for each in missing.diagnostics] == ["unreadable-file"]
    assert [each.code for each in blocked.diagnostics] == ["bad-output"]
    assert (missing.ok, blocked.ok, blocked.written) == (False, False, False)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("name", ["paper", "style"])
def test_a_wrong_argument_is_raised(write, tmp_path, name):
    with pytest.raises(ValueError, match=f"the {name} must be"):
        donimoes_docs.build_book(write("a.md", "# A"), tmp_path / "site", **{name: "other"})


def modules_loaded_by(code):
    """In a fresh process, since this one has loaded everything."""
    script = f"import sys\ntry:\n    {code}\nfinally:\n    print(*sys.modules, file=sys.stderr)"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr
    names = result.stderr.split()
    return {*names, *(name.partition(".")[0] for name in names)}


def test_importing_the_package_loads_nothing_more():
    loaded = modules_loaded_by("import donimoes_docs")
    assert [name for name in loaded if name.startswith("donimoes_docs")] == ["donimoes_docs"]
    assert not loaded & {*HEAVY, "click", "markdown_it", "yaml"}


def test_drawing_an_svg_needs_no_library():
    loaded = modules_loaded_by("import donimoes_docs; donimoes_docs.render_svg('6|2')")
    assert not loaded & {*HEAVY, "click", "markdown_it", "yaml"}


@pytest.mark.slow
def test_check_loads_no_heavy_library(donimoes, tmp_path):
    donimoes("new", tmp_path)
    arguments = ["check", str(tmp_path)]
    loaded = modules_loaded_by(f"from donimoes_docs import cli; cli.donimoes({arguments!r})")
    assert "donimoes_docs.puzzles.unmatched" in loaded
    assert not loaded & {*HEAVY, "donimoes_docs.publish", "donimoes_docs.engine.search.shortest"}


@pytest.mark.slow
def test_the_rules_load_no_solver_generator_or_hints():
    code = "from donimoes_docs.plugins.registry import Catalogue; ours = Catalogue.of().puzzles"
    loaded = modules_loaded_by(f"{code}; list(map(ours.load, ours.ours))")
    assert "donimoes_docs.puzzles.classics.rules" in loaded
    last_words = {name.rpartition(".")[2] for name in loaded if name.startswith("donimoes_docs")}
    assert not last_words & {"search", "solver", "generating", "deductions", "gestures"}
