"""The filters, words and settings that our templates need."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib.util import cache_from_source
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any

import jinja2
from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader
from jinja2.bccache import Bucket
from markupsafe import Markup, escape

from donimoes_docs.diagnostics import counted
from donimoes_docs.messages import Message, in_context, plural
from donimoes_docs.publish.edition.words import Words
from donimoes_docs.publish.resources import templates_folder


class _Compiled(FileSystemBytecodeCache):
    """Our own templates are compiled once, and kept where Python keeps this module's bytecode."""

    def __init__(self) -> None:
        super().__init__(str(Path(cache_from_source(__file__)).parent))
        self._settings = jinja2.__version__ + Path(__file__).read_text("utf-8")

    def get_bucket(
        self, environment: Environment, name: str, filename: str | None, source: str
    ) -> Bucket:
        if not Path(filename or "").is_relative_to(templates_folder()):
            return Bucket(environment, "", "")
        kind = f"{name} {sys.implementation.cache_tag}"
        return super().get_bucket(environment, kind, filename, self._settings + source)

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):  # A damaged file is compiled anew.
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            if bucket.key and not sys.dont_write_bytecode:
                super().dump_bytecode(bucket)


def _runs(items: Iterable[Any], name: str) -> list[tuple[Any, list[Any]]]:
    return [(key, list(run)) for key, run in groupby(items, attrgetter(name))]


def prepare(env: Environment, words: Words) -> None:
    """Whatever a template prints is escaped, so an author's text stays text.

    `_`, `ngettext` and `pgettext` take what `Message`, `plural` and `in_context` do.
    """
    env.autoescape = env.trim_blocks = env.lstrip_blocks = True
    env.optimized = False  # Folding constants takes longer than it saves.
    env.bytecode_cache = _Compiled()
    env.filters.update(counted=counted, runs=_runs)

    def wording(make: Any) -> Any:
        return lambda *ids, **named: Markup().join(map(escape, words.parts(make(*ids, **named))))

    env.globals.update(_=wording(Message), ngettext=wording(plural), pgettext=wording(in_context))


def environment(words: Words) -> Environment:
    """For part of a page, which may use the site's macros."""
    env = Environment(loader=FileSystemLoader([templates_folder(), templates_folder() / "site"]))
    prepare(env, words)
    return env
