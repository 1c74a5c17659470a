"""Which pieces of a chapter stay on the page of the next one."""

from collections.abc import Iterator, Sequence

from donimoes_docs.book import nodes
from donimoes_docs.book.nodes import Heading, Paragraph, every, plain_text
from donimoes_docs.publish.edition.page_parts import (
    Answers,
    Box,
    Card,
    Figure,
    Gallery,
    Panel,
    Piece,
)
from donimoes_docs.publish.pdf.measuring.room import Room

# In characters. Longer text is not held on one page, where it could leave a large gap.
_LONGEST_LEAD = 420
_LONGEST_CARD_TITLE = 120
_SHORT_LEAD = 160


def _is_plain(inlines: nodes.Inlines, longest: int) -> bool:
    """Whether the text is sure to take only a few lines."""
    length = len(plain_text(inlines))
    for node in nodes.walk(inlines):
        if isinstance(node, nodes.Image) and not node.is_in_line:
            return False
        length += 50 * isinstance(node, nodes.LineBreak)
    return length <= longest


def groups(pieces: Sequence[Piece]) -> Iterator[range]:
    """Each piece with those that stay on its page."""
    start = 0
    for index in range(len(pieces)):
        if not is_sticky(pieces, index):
            yield range(start, index + 1)
            start = index + 1


def is_sticky(pieces: Sequence[Piece], index: int) -> bool:
    """Whether a piece stays on the page of the next one."""
    match pieces[index : index + 2]:
        case [Heading(), _]:
            return True
        case [Paragraph(is_centred=True), _]:
            return False
        case [Paragraph(children=words), Heading()] if index + 2 == len(pieces):
            return _is_plain(words, _LONGEST_LEAD)
        case [Paragraph(children=words), nodes.ItemList() | nodes.CodeBlock() | Answers()]:
            return plain_text(words).endswith(":") and _is_plain(words, _LONGEST_LEAD)
        case [Paragraph(children=words), Figure() | Box(kind="example")]:
            return _is_plain(words, 2 * _LONGEST_LEAD)
        case [Paragraph(children=words), nodes.Table() | Gallery()]:
            return _is_plain(words, _LONGEST_LEAD)
    return False


def must_lead(pieces: Sequence[Piece], index: int, room: Room) -> bool:
    """Where a gap could come of it, only a paragraph that needs what follows goes along."""
    paragraph = pieces[index]
    if room.keeps_together:
        return True
    if not isinstance(paragraph, Paragraph) or not _is_plain(paragraph.children, _LONGEST_LEAD):
        return False
    words = paragraph.children
    is_tied = not index or any(isinstance(pieces[index + n], Heading) for n in (-1, 1))
    is_tied |= any(every(nodes.Footnote, words))
    return is_tied or plain_text(words).endswith(":") or _is_plain(words, _SHORT_LEAD)


def illustration(pieces: Sequence[Piece], index: int) -> tuple[Paragraph, Panel] | None:
    """The paragraph at `index` and the diagram after it, if they may stand side by side."""
    match pieces[index : index + 2]:
        case [
            Paragraph(is_centred=False) as words,
            Figure(panels=[panel], source="", is_centred=False),
        ] if _is_plain(words.children, _LONGEST_LEAD):
            return words, panel
    return None


def fits_a_grid(card: Card) -> bool:
    """Whether its words are few enough for all of it to stay on one page."""
    lines = [each.children for each in (*card.before, *card.after) if isinstance(each, Paragraph)]
    return (
        _is_plain(card.heading.children, _LONGEST_CARD_TITLE)
        and _is_plain(tuple(inline for line in lines for inline in line), _LONGEST_LEAD)
        and all(_is_plain(panel.caption, _LONGEST_CARD_TITLE) for panel in card.board.panels)
    )
