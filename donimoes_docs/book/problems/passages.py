"""A section's text and diagrams in reading order, out of whatever lists, quotes and tables."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from donimoes_docs.book.nodes import (
    Block,
    BrokenDiagram,
    Callout,
    Code,
    CodeBlock,
    Definition,
    DiagramBlock,
    Footnote,
    Heading,
    Illustration,
    Image,
    InlineTile,
    Item,
    LineBreak,
    Node,
    Paragraph,
    Table,
    Text,
    children,
    every,
    plain_text,
)
from donimoes_docs.book.problems.labels import (
    bold_start,
    names_a_part,
    numbered_label,
    role_of,
    split_label,
)
from donimoes_docs.book.problems.moves import MOVE, is_mostly_moves
from donimoes_docs.book.structure.headings import says
from donimoes_docs.book.structure.section import Section
from donimoes_docs.book.text.source import Excerpt

# What stands in one of these fences is only shown.
UNCHECKED = ("text", "txt", "plaintext", "markdown", "md")

# What is left of a fence or a callout that markdown did not read as one.
_FENCE_LINE = re.compile(
    r"(?m)^[ >-]*+(?:(?:\\*+[`~]){2}.*|['´‘’\"“”]{3,}[\w-]* *|(?:!!!|\?\?\?|:::).*)$"
)
# The marks of highlighting, which markdown leaves in the text.
_HIGHLIGHT = re.compile(r"==(?:(?<![\w=]==)(?=\w)|(?<=[\w.!):]==)(?![\w=]))")


class Passage(NamedTuple):
    """A paragraph, a cell, some code or a diagram.

    `top` is the outermost block that holds it, and `item` the nearest numbered item. `label` is
    what its place says of it: an item's number, the heads of a cell's row and column, a fence's
    name or a caption. `title` is the bold text that a paragraph starts with. A cell `is_in_row` if
    others stand beside it. A footnote's passages come where it is cited, and not at their lines.
    """

    block: Block
    top: Block
    item: Item | None
    excerpt: Excerpt
    label: str = ""
    title: str = ""
    is_in_row: bool = False
    is_in_note: bool = False


def passages_of(section: Section) -> list[Passage]:
    # A heading may hold the moves themselves, as in "Solution: 12R".
    label, rest = split_label(section.label)
    is_passage = label and not section.is_nested and MOVE.match(rest)
    heading = [section.titled()] if is_passage else []
    tops = *heading, *_opened(section.blocks)
    return [each for top in tops for each in _passages(section, top, top, None)]


def _opened(blocks: Iterable[Block]) -> Iterator[Block]:
    """What is in a callout is read as if it stood outside, under a line that is its title."""
    for block in blocks:
        if isinstance(block, Callout):
            is_aside = block.kind in ("hint", "tip", "example")
            if title := block.title or ((Text(block.kind),) if is_aside else ()):
                yield Paragraph(block.span, title)
            yield from _opened(block.blocks)
        else:
            yield block


def _passages(section: Section, node: Node, top: Block, item: Item | None) -> Iterator[Passage]:
    def passage(block: Block, line: int, text: str, label: str, title: str = "") -> Passage:
        excerpt = Excerpt(section.source, (block.span.line or 1) + line, _FENCE_LINE.sub("", text))
        return Passage(block, top, item, excerpt, label.strip(), title)

    number = f"{item.number}." if item else ""
    if isinstance(node, DiagramBlock):
        yield Passage(node, top, item, node.excerpt, plain_text(node.caption) or number)
        if role_of(split_label(caption := _text(node.caption))[0]) == "solution":
            words = Paragraph(node.span, node.caption)
            yield passage(words, 0, caption, "")._replace(top=words)
    elif isinstance(node, BrokenDiagram):
        yield Passage(node, top, item, node.excerpt, number)
    elif isinstance(node, Paragraph | Heading):
        title = node.text if isinstance(node, Heading) else bold_start(node.children)
        yield passage(node, 0, _with_colon(title, _text(node.children)), number, title)
        for note in every(Footnote, (e for e in node.children if not isinstance(e, Text))):
            for block in note.blocks:
                for each in _passages(section, block, block, None):
                    yield each._replace(is_in_note=True)
    elif isinstance(node, CodeBlock):
        if node.language not in UNCHECKED:
            line = 0 if _is_indented(node, section) else 1
            yield passage(node, line, node.text, f"{number} {node.language}")
    elif isinstance(node, Callout):
        for block in _opened([node]):
            yield from _passages(section, block, top, item)
    elif isinstance(node, Definition):
        term = Paragraph(node.span, (*node.term, Text(":")))
        for block in term, *(each for meaning in node.meanings for each in meaning):
            yield from _passages(section, block, block, item)
    elif isinstance(node, Illustration):
        yield from _passages(section, Paragraph(node.span, node.caption), top, item)
    elif isinstance(node, Table):
        for line, text, label, is_in_row in _cells(node):
            yield passage(node, line, text, label)._replace(is_in_row=is_in_row)
    else:
        item = node if isinstance(node, Item) and node.number is not None else item
        for child in children(node):
            yield from _passages(section, child, top, item)


def _with_colon(title: str, text: str) -> str:
    """A bold label needs no colon, so the text is given one after it."""
    if title[-1:].isalnum() and text.startswith(f"{title} ") and not is_mostly_moves(title):
        return f"{title}:{text[len(title) :]}"
    return text


def _is_indented(code: CodeBlock, section: Section) -> bool:
    """Whether its text starts on its first line, with no fence above."""
    first = code.text.partition("\n")[0]
    return bool(first) and section.source.tidy_lines[(code.span.line or 1) - 1].endswith(first)


def _cells(table: Table) -> Iterator[tuple[int, str, str, bool]]:
    """Each cell's line, text and label, and whether its row holds more."""
    heads = [_text(cell) for cell in table.head]
    for line, row in enumerate([table.head, *table.rows]):
        cells = [_text(cell) for cell in row]
        # A problem's number may stand in any column.
        named = [
            cell
            for head, cell in zip(heads, cells, strict=False)
            if (label := numbered_label(cell))
            and (label.says_problem or (label.is_plain and says(head, "problem")))
        ]
        for column, (head, text) in enumerate(zip(heads, cells, strict=False)):
            beside = cells[:column]
            others = *beside, head, *(each for each in named if each != text)
            number = next((each for each in others if numbered_label(each)), "")
            names = [
                number or "".join(beside[:1]),
                head if role_of(head) and not names_a_part(head) else "",
            ]
            is_alone = not any(beside) and not any(cells[column + 1 :])
            yield line + bool(line), text, " ".join(names), not is_alone


def _text(inlines: Iterable[Node]) -> str:
    """With its line ends, and without its notes, its highlighting or what is struck out."""
    words = []
    for inline in inlines:
        if isinstance(inline, Text | Code):
            words.append(inline.text)
        elif isinstance(inline, InlineTile):
            words.append(f"[{inline.first}|{inline.second}]")
        elif isinstance(inline, LineBreak):
            words.append("\n")
        elif not isinstance(inline, Footnote | Image) and getattr(inline, "style", "") != "s":
            words.append(_text(children(inline)))
    return _HIGHLIGHT.sub("", "".join(words))
