"""Publish domino rulebooks whose solutions and worked examples are checked by a rule engine.

`__all__` is the whole public interface. Each name is imported on first use, so that a command
loads only what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from donimoes_docs.check.checking import check_book
    from donimoes_docs.check.report import Report
    from donimoes_docs.diagnostics import Diagnostic, TextError
    from donimoes_docs.diagram.model import Diagram
    from donimoes_docs.diagram.text.parsing import parse_diagram
    from donimoes_docs.engine.puzzle.layout import Layout
    from donimoes_docs.engine.puzzle.notation import read_steps
    from donimoes_docs.engine.puzzle.puzzle import Puzzle, Step
    from donimoes_docs.engine.refusal import Refusal
    from donimoes_docs.publish.building import build_book
    from donimoes_docs.publish.pictures.png import render_png
    from donimoes_docs.publish.pictures.svg import render_svg

__all__ = [
    "Diagnostic",
    "Diagram",
    "Layout",
    "Puzzle",
    "Refusal",
    "Report",
    "Step",
    "TextError",
    "build_book",
    "check_book",
    "parse_diagram",
    "read_steps",
    "render_png",
    "render_svg",
]

_MODULES = {
    "Diagnostic": "diagnostics",
    "Diagram": "diagram.model",
    "Layout": "engine.puzzle.layout",
    "Puzzle": "engine.puzzle.puzzle",
    "Refusal": "engine.refusal",
    "Report": "check.report",
    "Step": "engine.puzzle.puzzle",
    "TextError": "diagnostics",
    "build_book": "publish.building",
    "check_book": "check.checking",
    "parse_diagram": "diagram.text.parsing",
    "read_steps": "engine.puzzle.notation",
    "render_png": "publish.pictures.png",
    "render_svg": "publish.pictures.svg",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    # A notebook comes by its diagrams through these names, so this is soon enough to teach them.
    import_module(f"{__name__}.diagram.model").Diagram._repr_svg_ = _in_a_notebook
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def _in_a_notebook(diagram: "Diagram") -> str:
    from donimoes_docs.publish.pictures.svg import render_svg

    return render_svg(diagram)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
