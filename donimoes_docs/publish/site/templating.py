"""The filters, words and settings that our templates need."""

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter
from typing import Any

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup, escape

from donimoes_docs.diagnostics import counted
from donimoes_docs.messages import Message, in_context, plural
from donimoes_docs.publish.edition.words import Words
from donimoes_docs.publish.resources import templates_folder


def _runs(items: Iterable[Any], name: str) -> list[tuple[Any, list[Any]]]:
    return [(key, list(run)) for key, run in groupby(items, attrgetter(name))]


def prepare(env: Environment, words: Words) -> None:
    """Whatever a template prints is escaped, so an author's text stays text.

    `_`, `ngettext` and `pgettext` take what `Message`, `plural` and `in_context` do.
    """
    env.autoescape = env.trim_blocks = env.lstrip_blocks = True
    env.optimized = False  # Folding constants takes longer than it saves.
    env.filters.update(counted=counted, runs=_runs)

    def wording(make: Any) -> Any:
        return lambda *ids, **named: Markup().join(map(escape, words.parts(make(*ids, **named))))

    env.globals.update(_=wording(Message), ngettext=wording(plural), pgettext=wording(in_context))


def environment(words: Words) -> Environment:
    """For part of a page, which may use the site's macros."""
    env = Environment(loader=FileSystemLoader([templates_folder(), templates_folder() / "site"]))
    prepare(env, words)
    return env
