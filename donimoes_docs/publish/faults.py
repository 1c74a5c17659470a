"""Find the place in print of each diagnostic."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from donimoes_docs.book.model import Chapter
from donimoes_docs.book.nodes import Block, Heading, Item
from donimoes_docs.diagnostics import Diagnostic
from donimoes_docs.publish.pieces import Answers, Faults, Gallery, Page


def faults_on(page: Page) -> Iterator[Diagnostic]:
    for piece in page.pieces:
        match piece:
            case Faults(diagnostics):
                yield from diagnostics
            case Gallery(holders) | Answers(holders):
                yield from (fault for holder in holders for fault in holder.faults)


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
