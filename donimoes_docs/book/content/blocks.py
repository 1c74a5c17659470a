"""Block tokens to nodes, filed under the sections of a file's outline."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any, TypeVar, cast

from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token

from donimoes_docs.book.content.captions import lone_image, read_caption
from donimoes_docs.book.content.fences import Fence
from donimoes_docs.book.content.inlines import InlineReader
from donimoes_docs.book.content.links import Links
from donimoes_docs.book.content.unsupported import unsupported_markup
from donimoes_docs.book.files.source import Excerpt
from donimoes_docs.book.markdown import obsidian
from donimoes_docs.book.markdown.html_tags import COMMENTS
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
from donimoes_docs.book.problems.solutions import lists_answers
from donimoes_docs.book.structure.outline import Outline, Section
from donimoes_docs.diagnostics import Diagnostic, FileError, Span, counted, quoted
from donimoes_docs.engine.records.text import move_lines

_CODE = ("fence", "code_block")
_PAGE_BREAK = re.compile(r"(?i)\s*<!--\s*page[- ]?break\s*-->\s*")
# What markdown hides from the reader of a numbered solution, and so from its checker.
_HIDDEN = (
    r"<!--(?:(?!<!--)[\s\S])*?-->|\[\^[^\[\]\s]+\]|&nbsp;|\\$"
    r"|</?(?:br|b|i|u|em|strong|code|kbd|mark) ?/?>"
    rf"|{obsidian.COMMENT.pattern}"
)
_Shown = TypeVar("_Shown", bound=Captioned)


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
        self._asides = 0  # the open callouts and meanings, in which a list is still outermost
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
                blocks += [Index(holder.span)] if holder.is_index else []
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
                    yield from self._paragraph(index, children)
            case "callout_open":
                yield from self._callout(index, end)
            case "dl_open":
                yield self._definitions_list(index, end)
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
        self._diagnostics += unsupported_markup(excerpt)
        reader = InlineReader(excerpt, self._links, self._note, self._diagnostics)
        try:
            return reader.read(token.children or [])
        except FileError as error:
            self._diagnostics.append(error.diagnostic)
            return (Text(token.content),)

    def _paragraph(self, index: int, children: Inlines) -> Iterator[Block]:
        token, span = self._tokens[index], self._span(index)
        image = lone_image(self._tokens[index + 1], children)
        if not (image or ("id" in token.meta and any(every(Image, children)))):
            yield Paragraph(span, children, is_centred="is_centred" in token.meta)
            yield from self._caption_alone(token, span)
            return
        title, anchor = image or ("", None)
        shown = Rewriter(lambda node: [] if anchor and node == Target(anchor) else [node])(children)
        yield self._captioned(Illustration(span, shown, anchor=anchor), token, title)

    def _caption_alone(self, token: Token, span: Span) -> Iterator[Block]:
        """That of a `<figure>` round text or code."""
        if token.meta.get("caption") or "anchor" in token.meta:
            yield self._captioned(Illustration(span, ()), token, "")

    def _captioned(self, block: _Shown, token: Token, own: str) -> _Shown:
        """A `<figure>` round it may give it a caption and an id."""
        line, text = token.meta.get("caption") or ((token.map or [0])[0], own)
        anchor = block.anchor or token.meta.get("anchor")
        if not (text or anchor or "is_centred" in token.meta):
            return block
        caption = read_caption(
            Excerpt(self._source, line + 1, text),
            self._links,
            self._note,
            self._diagnostics,
            is_figure=bool(anchor) or text is not own,
        )
        return replace(block, caption=caption, anchor=anchor, is_centred="is_centred" in token.meta)

    def _aside(self, start: int, end: int, levels: int) -> Blocks:
        self._asides += levels
        blocks = self._inside(start, end)
        self._asides -= levels
        return blocks

    def _callout(self, index: int, end: int) -> Iterator[Block]:
        """Its first inline token is its title. One whose solution went to the back is left out."""
        meta, title = self._tokens[index].meta, self._inlines(index + 1)
        blocks = self._aside(index + 1, end, 1)
        match blocks:
            # GitHub shows no title, so authors there start with a line in bold.
            case [Paragraph(children=(Styled("strong", bold),)), _, *_] if not title:
                if "is_alert" in meta and self._tokens[index + 2].type == "paragraph_open":
                    title, blocks = bold, blocks[1:]
        if blocks or not any(token.type == "fence" for token in self._tokens[index:end]):
            yield Callout(self._span(index), meta["kind"], title, blocks, meta["fold"])

    def _definitions_list(self, start: int, end: int) -> Definitions:
        entries: list[tuple[int, Inlines, list[Blocks]]] = []
        for index, last in self._children(start + 1, end):
            if self._tokens[index].type == "dt_open":
                entries.append((index, self._inlines(index + 1), []))
            else:
                entries[-1][2].append(self._aside(index, last, 2))
        made = (
            Definition(self._span(at), term, tuple(meanings), self._tokens[at + 1].meta.get("term"))
            for at, term, meanings in entries
        )
        return Definitions(self._span(start), tuple(made))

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
        fence = Fence(token, self._section, self._diagnostics)
        found = fence.read()
        if isinstance(found, Captioned):
            found = self._captioned(found, token, fence.caption)
        elif isinstance(found, Solution) and isinstance(found.answer, DiagramBlock):
            found = replace(found, answer=self._captioned(found.answer, token, fence.caption))
        elif isinstance(found, Solution) and fence.caption:
            caption = self._captioned(Illustration(found.span, ()), token, fence.caption)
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
        yield from () if isinstance(found, Captioned) else self._caption_alone(token, found.span)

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
            is_outermost = typed and self._tokens[start].level == self._asides
            fences: list[Solution] = []
            self._in_item = fences if is_outermost else self._in_item
            blocks = self._inside(index, last)
            is_done = self._tokens[index].meta.get("checked")
            items.append(Item(self._span(index), int(typed) if typed else None, blocks, is_done))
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
        marks = r"|\*|_|`" * bool(kinds & {"em_open", "strong_open", "code_inline", "fence"})
        lines = self._source.tidy_lines[first:end]
        has_aside = self._asides or any(t.type in ("callout_open", "dl_open") for t in inner)
        if has_aside or "is_html" in inner[0].meta:
            lines = _bare_lines(inner, first)
        drawn = {each.span.line for each in self._section.diagrams[-len(inner) :]}
        for start, stop in (
            t.map for t in inner if t.type in _CODE and t.map and t.map[0] + 1 in drawn
        ):
            lines[start - first : stop - first] = [""] * (stop - start)
        text = "\n".join(lines)
        for hidden in r"\A *[0-9]+[.)]", f"(?m){_HIDDEN}{marks}":
            text = re.sub(hidden, lambda match: re.sub(".", " ", match[0]), text)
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
        return Table(
            self._span(start),
            cast(Any, tuple(alignments)),
            head,
            tuple(body),
            is_centred="is_centred" in self._tokens[start].meta,
        )

    def _warn_of_lost_cells(self, index: int, columns: int) -> None:
        line = self._source.tidy_lines[self._lines(index)[0]].strip(" >")
        cells = escapedSplit(line.removeprefix("|"))
        if columns and "".join(cells[columns:]).strip():
            message = f"the table has {counted(columns, 'column')}, so the end of this row is lost"
            self._warn("bad-table", message, index, r"write a tile in a table as `1\|2`")
        elif tile := TYPED.search(line):
            message = f"the `|` in `{tile[0]}` parts two cells, so it is no tile"
            self._warn("unsupported-markup", message, index, r"in a table, write `[1\|2]`")

    def _comment(self, index: int) -> Iterator[Block]:
        html = self._tokens[index].content
        if "-->" not in html:
            message = "this comment is not closed, so it swallows what follows"
            self._warn("unclosed-block", message, index, "end it with `-->`")
        elif _PAGE_BREAK.fullmatch(html):
            yield PageBreak(self._span(index))
        elif rest := COMMENTS.sub("", html).strip():
            yield Paragraph(self._span(index), (Text(rest),))


def _bare_lines(tokens: list[Token], first: int) -> list[str]:
    """The text of these tokens, line for line from `first`, with no tag and no callout's title."""
    found = defaultdict[int, list[str]](list)
    for before, token in pairwise(tokens):
        if token.type in ("inline", *_CODE) and token.map and before.type != "callout_open":
            start = token.map[0] - first + (token.type == "fence")
            for number, line in enumerate(token.content.split("\n"), start):
                found[number].append(line)
    return [" ".join(found[number]) for number in range(max(found, default=0) + 1)]
