"""The filters, words and settings that our templates need."""

from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter
from typing import Any

from jinja2 import BytecodeCache, Environment, FileSystemLoader
from jinja2.bccache import Bucket
from markupsafe import Markup, escape

from donimoes_docs.diagnostics import counted
from donimoes_docs.messages import Message, in_context, plural
from donimoes_docs.publish.edition.words import Words
from donimoes_docs.publish.resources import templates_folder

# The folder in which a browser finds the studio's templates, as Python.
COMPILED_TEMPLATES = "compiled-templates"


class _Compiled(BytecodeCache):
    """Jinja2 checks each against its source, so a preview compiles only a template that changed."""

    def __init__(self) -> None:
        self._code: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._code.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.bytecode_to_string()


_COMPILED = _Compiled()


def _runs(items: Iterable[Any], name: str) -> list[tuple[Any, list[Any]]]:
    return [(key, list(run)) for key, run in groupby(items, attrgetter(name))]


def prepare(env: Environment, words: Words) -> None:
    """Whatever a template prints is escaped, so an author's text stays text.

    `_`, `ngettext` and `pgettext` take what `Message`, `plural` and `in_context` do.
    """
    env.autoescape = env.trim_blocks = env.lstrip_blocks = True
    env.optimized = False  # Folding constants takes longer than it saves.
    env.bytecode_cache = _COMPILED
    env.filters.update(counted=counted, runs=_runs)

    def wording(make: Any) -> Any:
        return lambda *ids, **named: Markup().join(map(escape, words.parts(make(*ids, **named))))

    env.globals.update(_=wording(Message), ngettext=wording(plural), pgettext=wording(in_context))


def environment(words: Words) -> Environment:
    """For part of a page, which may use the site's macros."""
    env = Environment(loader=FileSystemLoader([templates_folder(), templates_folder() / "site"]))
    prepare(env, words)
    return env
