"""Diagnostics in print: where each one goes, and what it says there."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import PurePath

from donimoes_docs.book.model import Chapter
from donimoes_docs.book.nodes import Block, Code, Heading, Inlines, Item, Paragraph, Styled, Text
from donimoes_docs.diagnostics import Diagnostic
from donimoes_docs.publish.edition.page_parts import Box


def fault_box(fault: Diagnostic, about: str = "") -> Box:
    """It is for the author, so in English. `about` names what is at fault, if it does not itself.

    A published page names the file, but not the author's folders.
    """
    span, subject = fault.span, fault.label or about
    lead = fault.severity.capitalize() + (f" in {subject}:" if subject else ":")
    place = span._replace(file=PurePath(span.file).name)
    lines: list[Inlines] = [
        (Styled("strong", (Text(lead),)), *_ticked(f" {fault.public_message or fault.message}")),
        *(_ticked(f"Hint: {hint}") for hint in fault.hints),
        (Styled("small", (Text(f"{place} · {fault.code}"),)),),
    ]
    blocks = tuple(Paragraph(span, line) for line in lines)
    return Box(span, "fault", blocks, severity=fault.severity)


def _ticked(message: str) -> Inlines:
    """A diagnostic's `quoted text` is code."""
    parts = message.split("`")
    if len(parts) % 2 == 0:
        return (Text(message),)
    return tuple(Code(part) if n % 2 else Text(part) for n, part in enumerate(parts) if part)


def place_faults(
    diagnostics: Sequence[Diagnostic], chapters: list[Chapter], keys: Iterable[Item | Heading]
) -> dict[Block | Item, list[Diagnostic]]:
    """Each goes to the last block or solution that starts before it, or else to the title."""
    starts: dict[str, list[Block | Item]] = defaultdict(list)
    blocks = (block for chapter in chapters for block in (chapter.heading, *chapter.blocks))
    for holder in *blocks, *(each for each in keys if isinstance(each, Item)):
        starts[holder.span.file].append(holder)
    for holders in starts.values():
        holders.sort(key=_line)
    placed: dict[Block | Item, list[Diagnostic]] = defaultdict(list)
    for diagnostic in diagnostics:
        holders = starts.get(diagnostic.span.file) or [chapters[0].heading]
        index = bisect_right(holders, _line(diagnostic), key=_line)
        placed[holders[max(0, index - 1)]].append(diagnostic)
    return placed


def _line(placed: Block | Item | Diagnostic) -> int:
    return placed.span.line or 0
