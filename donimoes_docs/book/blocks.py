"""Block tokens to nodes, filed under the sections of a file's outline."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, cast

from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token

from donimoes_docs.book.fences import Fence
from donimoes_docs.book.inlines import InlineReader
from donimoes_docs.book.links import Links
from donimoes_docs.book.markdown import tokenize_line
from donimoes_docs.book.model import Solution
from donimoes_docs.book.nodes import (
    Block,
    Blocks,
    BrokenDiagram,
    Contents,
    DiagramBlock,
    ExampleBlock,
    Footnote,
    Inlines,
    Item,
    ItemList,
    PageBreak,
    Paragraph,
    Quote,
    Rule,
    Table,
    Text,
)
from donimoes_docs.book.outline import Outline, Section
from donimoes_docs.book.solutions import lists_answers
from donimoes_docs.book.source import Excerpt
from donimoes_docs.book.tags import COMMENTS
from donimoes_docs.diagnostics import Diagnostic, FileError, Span, counted, quoted
from donimoes_docs.engine.playing.record_text import move_lines

_CODE = ("fence", "code_block")
_PAGE_BREAK = re.compile(r"(?i)\s*<!--\s*page[- ]?break\s*-->\s*")
# What markdown hides from the reader of a numbered solution, and so from its checker.
_HIDDEN = (
    r"<!--(?:(?!<!--)[\s\S])*?-->|\[\^[^\[\]\s]+\]|&nbsp;|\\$"
    r"|</?(?:br|b|i|u|em|strong|code|kbd|mark) ?/?>"
)


class BlockReader:
    """Reads one file. Afterwards each section has its heading, blocks and solutions."""

    def __init__(self, outline: Outline, links: Links, diagnostics: list[Diagnostic]) -> None:
        self.diagrams: list[DiagramBlock] = []
        self.examples: list[ExampleBlock] = []
        self._source = outline.source
        self._tokens = outline.tokens
        self._links = links
        self._diagnostics = diagnostics
        self._section = outline.sections[0]
        self._sections: dict[int, Section] = dict(
            zip(self._indexes("heading_open"), outline.sections[1:], strict=True)
        )
        self._definitions: dict[str, int] = {}
        self._notes: dict[int, Footnote] = {}
        self._is_in_note = False
        self._in_item: list[Solution] | None = None

    def read(self) -> None:
        for index in self._indexes("footnote_reference_open"):
            label = self._tokens[index].meta["label"]
            if self._definitions.setdefault(label.lower(), index) != index:
                self._warn("bad-footnote", f"the note {quoted(label)} is defined twice", index)
        holder = self._section
        for index, end in self._children(0, len(self._tokens)):
            blocks = list(self._block(index, end))
            if index in self._sections:
                holder = self._section
                blocks = [Contents(holder.span)] if holder.is_contents else []
            holder.blocks += blocks
        for label, index in self._definitions.items():
            if index not in self._notes:
                self._warn("bad-footnote", f"nothing refers to the note {quoted(label)}", index)

    def _indexes(self, kind: str) -> list[int]:
        return [index for index, token in enumerate(self._tokens) if token.type == kind]

    def _lines(self, index: int) -> list[int]:
        return self._tokens[index].map or [0, 0]

    def _span(self, index: int) -> Span:
        return self._source.span(self._lines(index)[0] + 1)

    def _warn(self, code: str, message: str, index: int, *hints: str) -> None:
        self._diagnostics.append(Diagnostic(code, message, self._span(index), hints))

    def _children(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """The indexes of the first and last token of each sibling."""
        while start < end:
            last, depth = start, int(self._tokens[start].nesting)
            while depth:
                last += 1
                depth += self._tokens[last].nesting
            yield start, last
            start = last + 1

    def _inside(self, start: int, end: int) -> Blocks:
        return tuple(
            block for pair in self._children(start + 1, end) for block in self._block(*pair)
        )

    def _block(self, index: int, end: int) -> Iterator[Block]:
        token, span = self._tokens[index], self._span(index)
        match token.type:
            case "heading_open":
                self._section = self._sections[index]
                yield self._section.titled(self._inlines(index + 1))
            case "paragraph_open":
                if self._tokens[index + 1].content == r"\newpage":
                    yield PageBreak(span)
                elif children := self._inlines(index + 1):
                    yield Paragraph(span, children)
            case "fence" | "code_block":
                yield from self._fence(token)
            case "bullet_list_open" | "ordered_list_open":
                yield self._list(index, end)
            case "blockquote_open":
                if blocks := self._inside(index, end):
                    yield Quote(span, blocks)
            case "table_open":
                yield self._table(index, end)
            case "hr":
                yield Rule(span)
            case "html_block":
                yield from self._comment(index)

    def _inlines(self, index: int) -> Inlines:
        token = self._tokens[index]
        excerpt = Excerpt(self._source, self._lines(index)[0] + 1, token.content)
        reader = InlineReader(excerpt, self._links, self._note, self._diagnostics)
        try:
            return reader.read(token.children or [])
        except FileError as error:
            self._diagnostics.append(error.diagnostic)
            return (Text(token.content),)

    def _note(self, label: str, span: Span) -> Footnote | None:
        index = self._definitions.get(label.lower())
        if index is None or self._is_in_note:
            cause = "is not defined" if index is None else "cannot be inside another note"
            self._diagnostics.append(
                Diagnostic("bad-footnote", f"the note {quoted(label)} {cause}", span)
            )
            return None
        if index not in self._notes:
            # A note's diagram is no problem's board, so it is filed under a section of its own.
            section, self._is_in_note = self._section, True
            aside = Section(section.catalogue, self._source, span, section.level + 1, "", section)
            self._section = aside
            self._notes[index] = Footnote(self._inside(*next(self._children(index, index + 1))))
            section.solutions += aside.solutions
            self._section, self._is_in_note = section, False
        return self._notes[index]

    def _fence(self, token: Token) -> Iterator[Block]:
        found = Fence(token, self._section, self._diagnostics).read()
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
            return
        if isinstance(found, DiagramBlock | BrokenDiagram):
            self._section.diagrams.append(found)
        elif isinstance(found, ExampleBlock):
            if found.kind == "record":
                found = replace(found, comments=tuple(self._comments(found.excerpt)))
            self.examples.append(found)
        yield found

    def _comments(self, record: Excerpt) -> Iterator[tuple[int, Inlines]]:
        for _, _, (text, line, _) in move_lines(record.text):
            if text:
                excerpt = Excerpt(self._source, record.line + line - 1, text)
                reader = InlineReader(excerpt, self._links, self._note, self._diagnostics)
                try:
                    yield line, reader.read(tokenize_line(excerpt))
                except FileError as error:
                    self._diagnostics.append(error.diagnostic)

    def _list(self, start: int, end: int) -> ItemList:
        items, is_tight = [], True
        for index, last in self._children(start + 1, end):
            typed = self._tokens[index].info
            is_outermost = typed and self._tokens[start].level == 0
            fences: list[Solution] = []
            self._in_item = fences if is_outermost else self._in_item
            blocks = self._inside(index, last)
            items.append(Item(self._span(index), int(typed) if typed else None, blocks))
            inner = (self._tokens[first] for first, _ in self._children(index + 1, last))
            is_tight &= all(token.hidden for token in inner if token.type == "paragraph_open")
            if is_outermost:
                self._section.numbered.append((items[-1], self._item_text(index, last), fences))
                self._in_item = None
        return ItemList(self._span(start), tuple(items), is_tight)

    def _item_text(self, index: int, last: int) -> Excerpt:
        """An item's own lines, with its number, its markup and its diagrams turned to spaces."""
        first, end = self._lines(index)
        inner = self._tokens[index:last]
        kinds = {child.type for token in inner for child in token.children or [token]}
        marks = "|[*_`]" * bool(kinds & {"em_open", "strong_open", "code_inline", "fence"})
        lines = self._source.tidy_lines[first:end]
        drawn = {each.span.line for each in self._section.diagrams[-len(inner) :]}
        for start, stop in (
            t.map for t in inner if t.type in _CODE and t.map and t.map[0] + 1 in drawn
        ):
            lines[start - first : stop - first] = [""] * (stop - start)
        text = re.sub(
            rf"(?m)\A *[0-9]+[.)]|{_HIDDEN}{marks}",
            lambda match: re.sub(".", " ", match[0]),
            "\n".join(lines),
        )
        return Excerpt(self._source, first + 1, text)

    def _table(self, start: int, end: int) -> Table:
        rows: list[list[Inlines]] = []
        alignments: list[str] = []
        for index in range(start, end):
            token = self._tokens[index]
            if token.type == "tr_open":
                if not token.meta.get("is_ruled"):
                    self._warn_of_lost_cells(index, len(alignments))
                rows.append([])
            elif token.type == "inline":
                rows[-1].append(self._inlines(index))
            elif token.type == "th_open":
                alignments.append(str(token.attrs.get("style", "left")).removeprefix("text-align:"))
        head, *body = map(tuple, rows)
        return Table(self._span(start), cast(Any, tuple(alignments)), head, tuple(body))

    def _warn_of_lost_cells(self, index: int, columns: int) -> None:
        line = self._source.tidy_lines[self._lines(index)[0]].strip(" >")
        cells = escapedSplit(line.removeprefix("|"))
        if columns and "".join(cells[columns:]).strip():
            message = f"the table has {counted(columns, 'column')}, so the end of this row is lost"
            self._warn("bad-table", message, index, r"write a tile in a table as `1\|2`")

    def _comment(self, index: int) -> Iterator[Block]:
        html = self._tokens[index].content
        if "-->" not in html:
            message = "this comment is not closed, so it swallows what follows"
            self._warn("unclosed-block", message, index, "end it with `-->`")
        elif _PAGE_BREAK.fullmatch(html):
            yield PageBreak(self._span(index))
        elif rest := COMMENTS.sub("", html).strip():
            yield Paragraph(self._span(index), (Text(rest),))
