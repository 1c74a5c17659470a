"""The filters and settings that our templates need."""

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter
from pathlib import PurePath
from typing import Any

from jinja2 import Environment, FileSystemLoader, Template
from markupsafe import Markup, escape

from donimoes_docs.diagnostics import Span, counted
from donimoes_docs.publish.pieces import unfolded
from donimoes_docs.publish.resources import templates_folder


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


def prepare(env: Environment) -> None:
    """Whatever a template prints is escaped, so an author's text stays text."""
    env.autoescape = env.trim_blocks = env.lstrip_blocks = True
    env.optimized = False  # Folding constants takes longer than it saves.
    env.filters.update(
        counted=counted,
        kind=lambda node: type(node).__name__,
        place=_place,
        runs=_runs,
        ticked=_ticked,
        unfolded=unfolded,
    )


def fragment(name: str) -> Template:
    """A template for part of a page, which may use the site's macros."""
    env = Environment(loader=FileSystemLoader([templates_folder(), templates_folder() / "site"]))
    prepare(env)
    return env.get_template(name)
