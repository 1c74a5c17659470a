"""The table of contents. Unless the author gives it a place, it has a page at the front."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from donimoes_docs.book.nodes import Anchor, Heading, made_heading
from donimoes_docs.messages import Message
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.hints_chapter import with_hints_at_back
from donimoes_docs.publish.edition.page_parts import ContentsLine, IndexList, Page, TableOfContents
from donimoes_docs.publish.edition.plain_nodes import facts_text
from donimoes_docs.publish.pdf.measuring.flow import MeasuredBlock, PagePosition, Strip, solid
from donimoes_docs.publish.pdf.measuring.lines import MeasuredText
from donimoes_docs.publish.pdf.measuring.room import Room
from donimoes_docs.publish.pdf.references import TypstNames
from donimoes_docs.publish.pdf.typst_code import NOTHING, Value, call, points

# A book of one chapter needs no contents for fewer lines than this.
_FEWEST = 4


class _Entry(NamedTuple):
    """A line of the contents. It may start a `part`, and `is_apart` where one starts or ends."""

    title: str
    target: Anchor
    description: str
    facts: str
    is_section: bool
    part: str | None
    is_apart: bool


def printed_pages(edition: Edition) -> list[Page]:
    return with_hints_at_back(edition, _with_contents(edition))


def _with_contents(edition: Edition) -> list[Page]:
    home, *others = edition.pages
    tables = [p for page in edition.pages for p in page.pieces if isinstance(p, TableOfContents)]
    own = tuple(p for p in home.pieces if not isinstance(p, TableOfContents) or p.is_placed)
    pages = [replace(home, pieces=own), *others] if own or not others else others
    front = TableOfContents(edition.contents, is_placed=False)
    is_short = not others and len(_entries(edition, front)) < _FEWEST
    if is_short or any(table.is_placed for table in tables):
        return pages
    # A home page with nothing else on it gives its anchor to the contents.
    anchor = Anchor("", "") if own else home.heading.anchor
    return [Page(made_heading(edition.words.text(Message("Contents")), anchor), (front,)), *pages]


def contents(table: TableOfContents, references: TypstNames, room: Room) -> MeasuredBlock:
    """Among text they are close. On pages of their own, they close up if that saves one."""
    lines, page, em = [*_lines(_entries(references.edition, table))], room.page, room.page.type

    def listed(spacing: float) -> MeasuredBlock:
        return room.stack(*(_estimate(line, spacing, room) for line in lines))

    def pages(spacing: float) -> int:
        top = PagePosition(page.text_height - em, page.gap, used=page.title + em)
        return top.after(listed(spacing)).page

    spacing = 1.05 * em if table.is_placed else min((1.25 * em, 1.1 * em, 0.95 * em), key=pages)
    entries = [line._asdict() | {"target": references.label(line.target)} for line in lines]
    return listed(spacing)._replace(code=call("contents", entries, points(spacing)))


def index_lines(index: IndexList, references: TypstNames, room: Room) -> MeasuredBlock:
    lines: list[Value] = [
        {
            "letter": line.letter,
            "words": line.text,
            "targets": [references.label(anchor) for anchor, _ in line.places],
        }
        for line in index.lines
    ]
    # A short index is set in one column, since Typst fills the first before it starts the second.
    columns = 2 if len(lines) > 24 and room.width >= 28 * room.size else 1
    strips = [Strip(0.7 * room.size, room.size)] * (len(lines) // columns)
    return MeasuredBlock(call("index", lines, columns), tuple(strips))


def is_part_page(heading: Heading, part: Heading) -> bool:
    """Whether a part has text of its own, and this is the chapter that holds it."""
    return (heading.anchor, heading.text) == (part.anchor, part.text)


def _entries(edition: Edition, table: TableOfContents) -> list[ContentsLine]:
    """A book that is little more than its home page lists that page's sections."""
    home, is_front = edition.pages[0], not table.is_placed
    own: list[Heading] = []
    if is_front and any(not isinstance(piece, TableOfContents) for piece in home.pieces):
        own.append(home.heading)
    has_begun = is_front
    for piece in home.pieces if len(edition.pages) <= 2 else ():
        has_begun |= isinstance(piece, TableOfContents)
        if has_begun and isinstance(piece, Heading) and (piece.depth == 2 or piece.description):
            own.append(piece)
    return list(dict.fromkeys([*(ContentsLine(heading, None) for heading in own), *table.entries]))


def _lines(entries: Sequence[ContentsLine]) -> Iterator[_Entry]:
    last, has_chapter = None, False
    for heading, part in entries:
        is_new = part is not last
        yield _Entry(
            title=heading.text,
            target=heading.anchor,
            description=heading.description,
            facts=facts_text(heading),
            is_section=heading.depth > 1 and has_chapter,
            part=part.text if is_new and part and not is_part_page(heading, part) else None,
            is_apart=is_new,
        )
        last, has_chapter = part, has_chapter or heading.depth == 1


def _estimate(line: _Entry, spacing: float, room: Room) -> MeasuredBlock:
    """The room that `contents-entry` gives a line."""
    em = room.page.type
    room = room.inside((2.5 + 1.2 * line.is_section) * em)
    height = MeasuredText(line.title, room.bold(1.08)).height()
    if line.description:
        small = room._replace(size=room.page.legible(0.9 * em), leading=0.55)
        height += 0.52 * spacing + MeasuredText(line.description, small).height()
    if line.facts:
        height += 0.52 * spacing + MeasuredText(line.facts, room.sans(0.88)).height()
    if line.part:
        return solid(NOTHING, height + 0.7 * em + spacing, 1.6 * spacing, None)
    return solid(NOTHING, height, (1.75 if line.is_apart else 1) * spacing, None)
