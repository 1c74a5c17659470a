"""A file's tree of elements to nodes, filed under the sections of a file's outline."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, TypeVar, cast

from markdown_it.rules_block.table import escapedSplit

from donimoes_docs.book.content.captions import lone_image, read_caption
from donimoes_docs.book.content.fences import Fence
from donimoes_docs.book.content.inlines import InlineReader
from donimoes_docs.book.content.links import Links
from donimoes_docs.book.content.unsupported import unsupported_markup
from donimoes_docs.book.markdown.comments import PERCENT_COMMENT
from donimoes_docs.book.markdown.elements import Element, InlineSource
from donimoes_docs.book.markdown.inline_tiles import TYPED
from donimoes_docs.book.markdown.parser import tokenize_line
from donimoes_docs.book.model import Solution
from donimoes_docs.book.nodes import (
    Block,
    Blocks,
    BrokenDiagram,
    Callout,
    Captioned,
    Contents,
    Definition,
    Definitions,
    DiagramBlock,
    ExampleBlock,
    Footnote,
    Illustration,
    Image,
    Index,
    Inlines,
    Item,
    ItemList,
    PageBreak,
    Paragraph,
    Quote,
    Rewriter,
    Rule,
    Styled,
    Table,
    Target,
    Text,
    every,
)
from donimoes_docs.book.problems.solution_headings import lists_answers
from donimoes_docs.book.structure.outline import Outline
from donimoes_docs.book.structure.section import Section
from donimoes_docs.book.text.source import Excerpt
from donimoes_docs.diagnostics import Diagnostic, FileError, Span, counted, quoted
from donimoes_docs.engine.records.text import comments

_PAGE_BREAK = re.compile(r"(?i)\s*<!--\s*page[- ]?break\s*-->\s*")
# What markdown hides from the reader of a numbered solution, and so from its checker.
_HIDDEN = (
    r"<!--(?:(?!<!--)[\s\S])*?-->|\[\^[^\[\]\s]+\]|&nbsp;|\\$"
    r"|</?(?:br|b|i|u|em|strong|code|kbd|mark) ?/?>"
    rf"|{PERCENT_COMMENT.pattern}"
)
_Shown = TypeVar("_Shown", bound=Captioned)


class BlockReader:
    """Reads one file. Afterwards each section has its heading, blocks and solutions."""

    def __init__(self, outline: Outline, links: Links, diagnostics: list[Diagnostic]) -> None:
        self.diagrams: list[DiagramBlock] = []
        self.examples: list[ExampleBlock] = []
        self._source = outline.source
        self._root = outline.document.root
        self._links = links
        self._diagnostics = diagnostics
        self._section = outline.sections[0]
        self._sections = outline.section_of
        self._definitions: dict[str, Element] = {}
        self._notes: dict[Element, Footnote] = {}
        self._is_in_note = False
        self._depth = 0  # the open items, quotes and notes, in which no list is outermost
        self._asides = 0  # the open callouts and meanings
        self._in_item: list[Solution] | None = None

    def read(self) -> None:
        for note in self._root.walk():
            if note.name == "note" and note.token:
                label = note.token.meta["label"]
                if self._definitions.setdefault(label.lower(), note) is not note:
                    self._warn("bad-footnote", f"the note {quoted(label)} is defined twice", note)
        holder = self._section
        for element in self._root.inside:
            blocks = list(self._block(element))
            if element.is_heading:
                holder = self._section
                blocks = [Contents(holder.span)] if holder.is_contents else []
                blocks += [Index(holder.span)] if holder.is_index else []
            holder.blocks += blocks
        for label, note in self._definitions.items():
            if note not in self._notes:
                self._warn("bad-footnote", f"nothing refers to the note {quoted(label)}", note)

    def _span(self, element: Element) -> Span:
        return self._source.span(element.line)

    def _warn(self, code: str, message: str, element: Element, *hints: str) -> None:
        self._diagnostics.append(Diagnostic(code, message, self._span(element), hints))

    def _inside(self, holder: Element) -> Blocks:
        is_aside = holder.name in ("callout", "dd")
        self._asides += is_aside
        self._depth += not is_aside
        solutions, count = self._section.solutions, len(self._section.solutions)
        blocks = tuple(block for element in holder.inside for block in self._block(element))
        solutions[count:] = (replace(e, beside=e.beside or blocks) for e in solutions[count:])
        self._asides -= is_aside
        self._depth -= not is_aside
        return blocks

    def _block(self, element: Element) -> Iterator[Block]:
        match element.name:
            case _ if element.is_heading:
                self._section = self._sections[element]
                yield self._section.titled(self._inlines(element))
            case "text":
                if element.text == r"\newpage":
                    yield PageBreak(self._span(element))
                elif children := self._inlines(element):
                    yield from self._paragraph(element, children)
            case "place" if element.anchor:
                yield Paragraph(self._span(element), (Target(element.anchor),))
            case "callout":
                yield from self._callout(element)
            case "dl":
                yield self._definitions_list(element)
            case "code":
                yield from self._fence(element)
            case "ul" | "ol":
                yield self._list(element)
            case "blockquote":
                if blocks := self._inside(element):
                    yield Quote(self._span(element), blocks)
            case "table":
                yield self._table(element)
            case "hr":
                yield Rule(self._span(element))
            case "comment" if element.token and _PAGE_BREAK.fullmatch(element.token.content):
                yield PageBreak(self._span(element))

    def _inlines(self, element: Element) -> Inlines:
        if (words := element.words) is None:
            return ()
        excerpt = Excerpt(self._source, words.line, words.text)
        self._diagnostics += unsupported_markup(excerpt)
        reader = InlineReader(excerpt, self._links, self._note, self._diagnostics)
        try:
            return reader.read(words.tokens)
        except FileError as error:
            self._diagnostics.append(error.diagnostic)
            return (Text(words.text),)

    def _paragraph(self, element: Element, children: Inlines) -> Iterator[Block]:
        span, image = self._span(element), lone_image(element.tokens, children)
        is_figure = element.id or element.caption
        if not (image or (is_figure and any(every(Image, children)))):
            yield Paragraph(span, children, is_centred=element.is_centred)
            yield from self._caption_alone(element, span)
            return
        title, anchor = image or ("", None)
        shown = Rewriter(lambda node: [] if anchor and node == Target(anchor) else [node])(children)
        yield self._captioned(Illustration(span, shown, anchor=anchor), element, title)

    def _caption_alone(self, element: Element, span: Span) -> Iterator[Block]:
        """That of a `<figure>` round text or code."""
        if element.caption or element.anchor:
            yield self._captioned(Illustration(span, ()), element, "")

    def _captioned(self, block: _Shown, element: Element, own: str) -> _Shown:
        """A `<figure>` round it may give it a caption and an id."""
        words = element.caption or InlineSource(element.line, own)
        anchor = block.anchor or element.anchor
        if not (words.text or anchor or element.is_centred):
            return block
        caption = read_caption(
            Excerpt(self._source, words.line, words.text),
            self._links,
            self._note,
            self._diagnostics,
            is_figure=bool(anchor or element.caption),
        )
        return replace(block, caption=caption, anchor=anchor, is_centred=element.is_centred)

    def _callout(self, element: Element) -> Iterator[Block]:
        """One whose solution went to the back is left out."""
        assert element.callout is not None
        title, blocks = self._inlines(element), self._inside(element)
        match blocks:
            # GitHub shows no title, so authors there start with a line in bold.
            case [Paragraph(children=(Styled("strong", bold),)), _, *_] if not title:
                if element.is_alert and element.inside[0].name == "text":
                    title, blocks = bold, blocks[1:]
        if blocks or not any(each.name == "code" for each in element.walk()):
            kind, _, fold = element.callout
            yield Callout(self._span(element), kind, title, blocks, fold)

    def _definitions_list(self, element: Element) -> Definitions:
        entries: list[tuple[Element, Inlines, list[Blocks]]] = []
        for part in element.inside:
            if part.name == "dt":
                entries.append((part, self._inlines(part), []))
            else:
                entries[-1][2].append(self._inside(part))
        made = (
            Definition(self._span(part), term, tuple(meanings), part.anchor)
            for part, term, meanings in entries
        )
        return Definitions(self._span(element), tuple(made))

    def _note(self, label: str, span: Span) -> Footnote | None:
        note = self._definitions.get(label.lower())
        if note is None or self._is_in_note:
            cause = "is not defined" if note is None else "cannot be inside another note"
            self._diagnostics.append(
                Diagnostic("bad-footnote", f"the note {quoted(label)} {cause}", span)
            )
            return None
        if note not in self._notes:
            # A note's diagram is no problem's board, so it is filed under a section of its own.
            section, self._is_in_note = self._section, True
            aside = Section(section.catalogue, self._source, span, section.level + 1, "", section)
            self._section = aside
            self._notes[note] = Footnote(self._inside(note))
            section.solutions += aside.solutions
            self._section, self._is_in_note = section, False
        return self._notes[note]

    def _fence(self, element: Element) -> Iterator[Block]:
        assert element.token is not None
        fence = Fence(element.token, self._section, self._diagnostics)
        found = fence.read()
        if isinstance(found, Captioned):
            found = self._captioned(found, element, fence.caption)
        elif isinstance(found, Solution) and isinstance(found.answer, DiagramBlock):
            found = replace(found, answer=self._captioned(found.answer, element, fence.caption))
        elif isinstance(found, Solution) and fence.caption:
            caption = self._captioned(Illustration(found.span, ()), element, fence.caption)
            found = replace(found, caption=(caption,))
        shown = found.answer if isinstance(found, Solution) else found
        if isinstance(shown, DiagramBlock):
            self.diagrams.append(shown)
        if isinstance(found, Solution):
            if self._in_item is None or not lists_answers(self._section):
                self._section.solutions.append(found)
                return
            self._in_item.append(found)
            answer = found.answer
            yield (
                Paragraph(found.span, (Text(answer.text),))
                if isinstance(answer, Excerpt)
                else answer
            )
            yield from found.caption
            return
        if isinstance(found, DiagramBlock | BrokenDiagram):
            self._section.diagrams.append(found)
        elif isinstance(found, ExampleBlock):
            if found.kind == "record":
                found = replace(found, comments=tuple(self._comments(found.excerpt)))
            self.examples.append(found)
        yield found
        yield from () if isinstance(found, Captioned) else self._caption_alone(element, found.span)

    def _comments(self, record: Excerpt) -> Iterator[tuple[int, Inlines]]:
        for text, line, _ in comments(record.text):
            excerpt = Excerpt(self._source, record.line + line - 1, text)
            reader = InlineReader(excerpt, self._links, self._note, self._diagnostics)
            try:
                yield line, reader.read(tokenize_line(excerpt, self._diagnostics))
            except FileError as error:
                self._diagnostics.append(error.diagnostic)

    def _list(self, element: Element) -> ItemList:
        items = []
        for each in element.inside:
            is_outermost = each.number is not None and not self._depth
            fences: list[Solution] = []
            self._in_item = fences if is_outermost else self._in_item
            is_done = each.token.meta.get("checked") if each.token else None
            items.append(Item(self._span(each), each.number, self._inside(each), is_done))
            if is_outermost:
                self._section.numbered.append((items[-1], self._item_text(each), fences))
                self._in_item = None
        is_tight = all(text.is_tight for each in element.inside for text in each.named("text"))
        return ItemList(self._span(element), tuple(items), is_tight)

    def _item_text(self, item: Element) -> Excerpt:
        """An item's own lines, with its number, its markup and its diagrams turned to spaces."""
        inner = [*item.walk()]
        kinds = {token.type for each in inner for token in (each.token, *each.tokens) if token}
        marks = r"|\*|_|`" * bool(kinds & {"em_open", "strong_open", "code_inline", "fence"})
        lines = self._source.tidy_lines[item.line - 1 : item.last_line]
        if self._asides or item.holds_tags or any(e.name in ("callout", "dl") for e in inner):
            lines = _bare_lines(item)
        drawn = {each.span.line for each in self._section.diagrams[-len(inner) :]}
        for code in (each for each in inner if each.name == "code" and each.line in drawn):
            start = code.line - item.line
            lines[start : start + len(code.lines)] = [""] * len(code.lines)
        text = "\n".join(lines)
        for hidden in r"\A *[0-9]+[.)]", f"(?m){_HIDDEN}{marks}":
            text = re.sub(hidden, lambda match: re.sub(".", " ", match[0]), text)
        return Excerpt(self._source, item.line, text)

    def _table(self, table: Element) -> Table:
        rows = [each for each in table.walk() if each.name == "tr"]
        cells = []
        for row in rows:
            if row.token and not row.token.meta.get("is_ruled"):
                self._warn_of_lost_cells(row, len(row.inside))
            cells.append(tuple(map(self._inlines, row.inside)))
        sides = cast(Any, tuple(cell.side for cell in rows[0].inside))
        head, *body = cells
        return Table(self._span(table), sides, head, tuple(body), is_centred=table.is_centred)

    def _warn_of_lost_cells(self, row: Element, columns: int) -> None:
        line = self._source.tidy_lines[row.line - 1].strip(" >")
        cells = escapedSplit(line.removeprefix("|"))
        if row.named("td") and "".join(cells[columns:]).strip():
            message = f"the table has {counted(columns, 'column')}, so the end of this row is lost"
            self._warn("bad-table", message, row, r"write a tile in a table as `1\|2`")
        elif tile := TYPED.search(line):
            message = f"the `|` in `{tile[0]}` parts two cells, so it is no tile"
            self._warn("unsupported-markup", message, row, r"in a table, write `[1\|2]`")


def _bare_lines(item: Element) -> list[str]:
    """An item's text, line for line, with no tag and no callout's title."""
    found = defaultdict[int, list[str]](list)
    for each in item.walk():
        if each.name == "code" and each.token:
            start, text = each.line + (each.token.type == "fence"), each.token.content
        elif each.words and each.name != "callout":
            start, text = each.words.line, each.words.text
        else:
            continue
        for number, line in enumerate(text.split("\n"), start - item.line):
            found[number].append(line)
    return [" ".join(found[number]) for number in range(max(found, default=0) + 1)]
