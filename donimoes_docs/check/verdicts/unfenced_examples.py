"""Find an example block that has lost its name or its fence, and so would go unchecked."""

import re
from collections.abc import Iterator
from contextlib import suppress

from donimoes_docs.book.model import Book, KeyedBlock
from donimoes_docs.check.verdicts.examples import work_out
from donimoes_docs.diagnostics import Diagnostic, TextError
from donimoes_docs.engine.records.text import is_record
from donimoes_docs.plugins.crashes import PluginError
from donimoes_docs.plugins.registry import Catalogue

_KEY = re.compile(r" *[^\s:]+ *:")
# Two tiles, but not two round numbers.
_TILES = (
    r"(?<![\w.-])(?![0-9][05] [0-9][05]\b)"
    r"[0-9][|-]?[0-9][LRUD]?(?:[ ,/]+[0-9][|-]?[0-9][LRUD]?\b)|[0-9]\|[0-9]"
)
# Or else a move to a square.
_PIECES = _TILES + r"|(?m:^[Pp]lay *:.*\b[a-z][0-9]\b)"
# Each is tried on every judge, and a book with more than this has been told enough.
_MOST_TRIED = 200
# A judge stops at a limit of faults, and would seem to know the rest.
_MOST_KEYS = 12


def unfenced_examples(book: Book) -> Iterator[Diagnostic]:
    known: dict[tuple[str, str | None], str | None] = {}
    for each in book.keyed_blocks:
        key = each.excerpt.text, each.puzzle
        if key not in known and len(known) < _MOST_TRIED and _is_worth_trying(each):
            known[key] = _kind(book.catalogue, each)
        if kind := known.get(key):
            shown = "code" if each.is_code else "text"
            message = (
                f"this reads as a `{kind}` block, but is published as {shown}, and not checked"
            )
            hint = f"put it in a fence that starts ```{kind}"
            yield Diagnostic("unknown-block", message, each.span, (hint,))


def _is_worth_trying(each: KeyedBlock) -> bool:
    """Lines such as "Players: 2" are common in prose, and the judges take time to load."""
    return (
        each.is_code
        or each.excerpt.text.lstrip()[0].islower()
        or bool(re.search(_TILES, each.excerpt.text))
    )


def _kind(catalogue: Catalogue, each: KeyedBlock) -> str | None:
    """The kind whose judge finds a claim in it or, if it holds tiles, knows most of its keys."""
    text = each.excerpt.text
    if is_record(text) and (re.search(_TILES, text) or each.is_code):
        return "record"
    if not each.is_code:
        text = re.sub(r"(?m)^(?! *[^\s:]+ *:|[^a-z\n]*$).*", "", text)  # less any sentence after it
    keyed = [line.strip() for line in text.split("\n") if _KEY.match(line)][:_MOST_KEYS]
    is_move = each.puzzle and text.lstrip().lower().startswith("play")
    likely = {}
    for kind in (kind for kind in catalogue.examples if kind != "record"):
        with suppress(TextError, PluginError):
            worked = work_out(catalogue, kind, each.puzzle, text)
            if worked.status == "verified" or any(f.code != "bad-example" for f in worked.faults):
                return kind
        if re.search(_PIECES, "\n".join(keyed)) and (kind != "move" or is_move):
            unknown = _unknown_keys(catalogue, kind, each.puzzle, keyed)
            if 3 * unknown <= len(keyed):
                likely[kind] = unknown
    return min(likely, key=likely.__getitem__, default=None)


def _unknown_keys(catalogue: Catalogue, kind: str, puzzle: str | None, lines: list[str]) -> int:
    """The lines are tried by themselves, since a judge reads no keys after a blank line."""
    try:
        work_out(catalogue, kind, puzzle, "\n".join(lines))
    except TextError as error:
        keys = {(n, 1, len(line.partition(":")[0].rstrip())) for n, line in enumerate(lines, 1)}
        return len(keys & {(fault.line, fault.column, fault.length) for fault in error.faults})
    except PluginError:
        return len(lines)
    return 0
