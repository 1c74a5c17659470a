"""The filters that our templates use."""

from collections.abc import Callable, Iterable
from itertools import groupby
from operator import attrgetter
from pathlib import PurePath
from typing import Any

from markupsafe import Markup, escape

from donimoes_docs.diagnostics import Span, counted


def _ticked(message: str) -> Markup:
    """A diagnostic's `quoted text` as code."""
    parts = message.split("`")
    if len(parts) % 2 == 0:
        return escape(message)
    code = Markup("<code>{}</code>")
    return Markup("").join(code.format(part) if n % 2 else part for n, part in enumerate(parts))


def _place(span: Span) -> str:
    """A published page names the file, but not the author's folders."""
    return str(span._replace(file=PurePath(span.file).name))


def _runs(items: Iterable[Any], name: str) -> list[tuple[Any, list[Any]]]:
    return [(key, list(run)) for key, run in groupby(items, attrgetter(name))]


FILTERS: dict[str, Callable[..., Any]] = {
    "counted": counted,
    "kind": lambda node: type(node).__name__,
    "place": _place,
    "runs": _runs,
    "ticked": _ticked,
}
