"""Warn of an example block that has lost its name or its fence, and so would go unchecked."""

import re
from collections.abc import Callable, Iterable, Iterator

from donimoes_docs.book.model import Book, Lookalike
from donimoes_docs.catalogue import Catalogue, PluginError
from donimoes_docs.check.examples import work_out
from donimoes_docs.diagnostics import Diagnostic, Span, TextError
from donimoes_docs.engine.playing.record_text import is_record

_KEY = re.compile(r"( *)([^\s:]+) *:")
# Two tiles, but not two round numbers.
_TILES = re.compile(
    r"(?<![\w.-])(?![0-9][05] [0-9][05]\b)"
    r"[0-9][|-]?[0-9][LRUD]?(?:[ ,/]+[0-9][|-]?[0-9][LRUD]?\b)|[0-9]\|[0-9]"
)
# Each is tried on every judge, and a book with more than this has been told enough.
_MOST_TRIED = 200
# How far above its first key a block's mistyped fence may be.
_FENCE_LINES = 3


def under_unknown_block(diagnostics: Iterable[Diagnostic]) -> Callable[[Span], bool]:
    """Tells whether a place is at the start of a block that has been warned of already."""
    warned = {
        (each.span.file, each.span.line) for each in diagnostics if each.code == "unknown-block"
    }
    return lambda at: any((at.file, (at.line or 0) - n) in warned for n in range(_FENCE_LINES))


def unnamed_examples(book: Book) -> Iterator[Diagnostic]:
    is_warned_of = under_unknown_block(book.diagnostics)
    known: dict[tuple[str, str | None], str | None] = {}
    for each in book.lookalikes:
        if is_warned_of(each.excerpt.span(1, 1)):
            continue
        key = each.excerpt.text, each.puzzle
        if key not in known and len(known) < _MOST_TRIED and _is_worth_trying(each):
            known[key] = _kind(book.catalogue, each)
        if kind := known.get(key):
            shown = "code" if each.is_code else "text"
            message = (
                f"this reads as a `{kind}` block, but is published as {shown}, and not checked"
            )
            hint = f"put it in a fence that starts ```{kind}, or ```text to show it unchecked"
            yield Diagnostic("unknown-block", message, each.span, (hint,))


def _is_worth_trying(each: Lookalike) -> bool:
    """Lines such as "Players: 2" are common in prose, and the judges take time to load."""
    return (
        each.is_code
        or each.excerpt.text.lstrip()[0].islower()
        or bool(_TILES.search(each.excerpt.text))
    )


def _kind(catalogue: Catalogue, each: Lookalike) -> str | None:
    """The kind whose judge finds a claim in it or, if it holds tiles, knows most of its keys."""
    text = each.excerpt.text
    if is_record(text) and (_TILES.search(text) or each.is_code):
        return "record"
    if not each.is_code:
        text = re.sub(r"(?m)^(?! *[^\s:]+ *:|[^a-z\n]*$).*", "", text)  # less any sentence after it
    lines = enumerate(text.split("\n"), 1)
    keys = {(n, len(key[1]) + 1, len(key[2])) for n, line in lines if (key := _KEY.match(line))}
    likely = {}
    for kind in (kind for kind in catalogue.examples if kind != "record"):
        try:
            worked = work_out(catalogue, kind, each.puzzle, text)
            if worked.status == "verified" or any(f.code != "bad-example" for f in worked.faults):
                return kind
            unknown = 0
        except TextError as error:
            unknown = len(
                keys & {(fault.line, fault.column, fault.length) for fault in error.faults}
            )
            is_moved = kind != "move" or (each.puzzle and text.lstrip().lower().startswith("play"))
            unknown = unknown if is_moved else len(keys)
        except PluginError:
            continue
        if 3 * unknown <= len(keys) and _TILES.search(text):
            likely[kind] = unknown
    return min(likely, key=likely.__getitem__, default=None)
