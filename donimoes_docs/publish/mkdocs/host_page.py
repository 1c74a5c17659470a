"""Put a stand-in at each place in a page where the book's reader found something of ours."""

import re
from collections import defaultdict
from functools import partial

from donimoes_docs.book.markdown.attributes import BRACES, attributes_in, named
from donimoes_docs.book.markdown.elements import Element, InlineSource
from donimoes_docs.book.markdown.front_matter import read_front_matter
from donimoes_docs.book.markdown.inline_tiles import SHAPE, read_tile, tiles_in
from donimoes_docs.book.markdown.parser import read_document, tokenize_line
from donimoes_docs.book.structure.outline import HEADING_ATTRIBUTES
from donimoes_docs.book.text.slugs import Slugs, file_slug
from donimoes_docs.book.text.source import Excerpt, Source
from donimoes_docs.publish.mkdocs.drawing import BlockDrawer
from donimoes_docs.publish.mkdocs.editing import Editor
from donimoes_docs.publish.mkdocs.stand_ins import Draw, StandIns

_INDENT = 4


class HostPage:
    """`markdown` is what the host is given: the page after the first `front_lines`."""

    def __init__(
        self,
        source: Source,
        front_lines: int,
        drawer: BlockDrawer,
        stand_ins: StandIns,
        slugs: Slugs,
    ) -> None:
        self._source, self._front_lines = source, front_lines
        self._drawer, self._stand_ins, self._slugs = drawer, stand_ins, slugs
        self._document = read_document(source, read_front_matter(source, []).end, [])
        self._elements = [*self._document.root.walk()]
        self._text = Editor(source)
        self._unmarked = set(range(1, len(source.lines) + 1))

        # A later step may replace text that an earlier one has changed, or copy it.
        alerts = [each for each in self._elements if each.is_alert and self._unquote(each)]
        self._drop_hidden()
        self._set_tiles()
        self._drop_our_attributes()
        self._set_swaps()
        self._set_blocks()
        for element in reversed(self._elements):
            if element in alerts or (element.callout and element in self._document.divisions):
                self._set_callout(element)
        self._drop_other_divisions()
        self._text.append(len(source.lines), f"\n\n{self._errors(self._unmarked)}")
        self.markdown = self._text.result(front_lines)

    def markdown_for_search(self, kept: set[int]) -> str:
        """With only its headings, and the blocks that start at these lines."""
        blocks = (e for e in self._elements if e.name in ("text", "code", "table", "callout"))
        left_out = {line for each in blocks if each.line not in kept for line in each.lines}
        return self._text.result(self._front_lines, without=left_out)

    def _word(self, draw: Draw) -> str:
        return self._stand_ins.word(draw, self._drawer)

    def _slug(self) -> str:
        return self._slugs.take(file_slug(self._source.name.rpartition(".")[0], "page"))

    def _errors(self, lines: range | set[int]) -> str:
        file = self._source.name
        return self._word(partial(BlockDrawer.errors, file=file, lines=lines, slug=self._slug()))

    def _unquote(self, alert: Element) -> bool:
        """Take away the `>` that makes it. One that starts a list's item stays a quote."""
        margin = self._text.line(alert.line).partition("[!")[0]
        if margin.strip(" >"):
            return False
        own = re.compile(rf"(?: *>){{{margin.count('>') - 1}}} *(> ?)")
        for line in alert.lines:
            if quote := own.match(self._text.text, self._text.place(line)):
                self._text.replace(*quote.span(1))
        return True

    def _drop_hidden(self) -> None:
        """An HTML comment of one line stays, since the host may read it: `<!-- more -->`."""
        text, end = self._text, 0
        for span, typed in self._document.comments:
            closer = "%%" if typed.startswith("%%") else "-->"
            if len(typed) > 4 and typed.endswith(closer) and (closer == "%%" or "\n" in typed):
                start = text.text.find(typed.split("\n")[0], max(end, text.place(span.line or 1)))
                if start >= 0:
                    end = text.text.find(closer, start + 2) + len(closer)
                    text.replace(start, end)
        for element in self._document.hidden:
            start, end = text.place(element.line), text.end_of(element.last_line)
            whole = rf"(?is)<{element.name}\s[^>]*(?:hidden|none).*</{element.name}\s*>"
            if found := re.compile(whole).search(text.text, start, end):
                text.replace(*found.span())

    def _set_tiles(self) -> None:
        """The reader's words have lost their margins, so each shape is found again in its turn."""
        places = defaultdict[str, list[re.Match[str]]](list)
        for shape in SHAPE.finditer(self._text.text):
            places[shape[0].replace("\\", "")].append(shape)
        for words in self._runs_of_words():
            for below, typed, is_tile in tiles_in(words.text, words.tokens):
                earliest = self._text.place(words.line + below)
                if place := next((p for p in places[typed] if p.start() >= earliest), None):
                    places[typed].remove(place)
                    if is_tile and self._text.between(*place.span()):
                        draw = partial(BlockDrawer.tile, tile=read_tile(typed))
                        word = self._stand_ins.span(draw, self._drawer, typed)
                        self._text.replace(*place.span(), word)

    def _runs_of_words(self) -> list[InlineSource]:
        runs = [each.words for each in self._elements if each.words]
        for caption in (each.caption for each in self._elements if each.caption):
            tokens = tokenize_line(Excerpt(self._source, caption.line, caption.text), [])
            runs.append(InlineSource(caption.line, caption.text, tokens))
        return runs

    def _drop_our_attributes(self) -> None:
        text = self._text
        for heading in (each for each in self._elements if each.is_heading and each.braces):
            lines = text.place(heading.line), text.end_of(heading.last_line)
            for braces in [*BRACES.finditer(text.text, *lines)][-1:]:
                rest = [e for e in attributes_in(braces) if named(e)[0] not in HEADING_ATTRIBUTES]
                if rest != attributes_in(braces):
                    text.replace(*braces.span(), f"{{{' '.join(rest)}}}" if rest else "")

    def _set_swaps(self) -> None:
        text, found_until = self._text, dict[tuple[int, str], int]()
        ends = {each.line: each.last_line for each in self._elements if each.is_heading}
        # An image that stands alone is swapped whole, after any part of it.
        for span, typed, _ in sorted(
            self._drawer.swaps[self._source.name], key=lambda s: len(s[1])
        ):
            word, line = (
                self._word(partial(BlockDrawer.swap, span=span, typed=typed)),
                span.line or 1,
            )
            if not typed:
                text.append(ends.get(line, self._front_lines), f"\n\n{word}\n\n")
            elif (index := text.line(line).find(typed, found_until.get((line, typed), 0))) >= 0:
                found_until[line, typed] = index + len(typed)
                text.replace(text.place(line, index), text.place(line, index + len(typed)), word)

    def _set_blocks(self) -> None:
        """Moves in text stay as they are, with any error after them or at the page's foot."""
        file = self._source.name
        codes = {each.line: each for each in self._elements if each.name == "code"}
        fenced = {line for each in codes.values() for line in each.lines}
        for span, moves, shown, _ in self._drawer.blocks[file]:
            lines = range(moves.line, moves.line + moves.text.rstrip().count("\n") + 1)
            if shown and (code := codes.get(span.line or 0)):
                draw = partial(BlockDrawer.block, file=file, lines=code.lines, slug=self._slug())
                self._replace_block(code, self._word(draw))
                self._unmarked -= set(code.lines)
            elif not shown and self._drawer.errors_in(file, lines):
                is_row = self._text.line(lines[-1]).rstrip().endswith("|")
                if not (is_row or lines[-1] in fenced):
                    self._text.append(lines[-1], f" {self._errors(lines)}")
                    self._unmarked -= set(lines)

    def _replace_block(self, code: Element, word: str) -> None:
        assert code.token is not None
        text, line, padding = self._text, self._text.line(code.line), ""
        if code.token.markup or "is_pre" in code.token.meta:
            index = line.index(code.token.markup or "<")
        else:
            index = max(0, len(line) - len(code.token.content.split("\n")[0]) - _INDENT)
            # The host indents what is in a list by four spaces, whatever its mark.
            padding = " " * (-index % _INDENT) if line[:index].isspace() else ""
        margin = text.margin(code.line, index) + padding
        # A second blank line would end a footnote.
        is_first = bool(line[:index].strip(" >"))
        before = f"\n{margin}" if text.has_text(code.line - 1) and not is_first else padding
        after = f"\n{margin}" * text.has_text(code.last_line + 1)
        start, end = text.place(code.line, index), text.end_of(code.last_line)
        text.replace(start, end, before + word + after)

    def _set_callout(self, callout: Element) -> None:
        """The host reads its title and its body, between three stand-ins."""
        assert callout.callout is not None
        text, line = self._text, self._text.line(callout.line)
        index = line.index("[!" if callout.is_alert else ":::")
        title = self._drawer.callout_title(callout.callout)
        if (at := line.rfind(title, index)) >= 0:
            title = text.between(*(text.place(callout.line, n) for n in (at, at + len(title))))
        before, between, after = map(self._fixed, self._drawer.callout_parts(callout.callout))
        new_line = "\n" + text.margin(callout.line, index)
        opening = new_line + (2 * new_line).join([before, title, between]) + new_line
        text.replace(text.place(callout.line, index), text.end_of(callout.line), opening)
        if not callout.is_alert:
            self._drop_colons(callout.last_line)
        text.append(callout.last_line, 2 * new_line + after + new_line)

    def _fixed(self, html: str) -> str:
        return self._word(lambda _drawer, _root: html)

    def _drop_other_divisions(self) -> None:
        for division in self._document.divisions:
            if not division.callout:
                self._drop_colons(division.line)
                self._drop_colons(division.last_line)

    def _drop_colons(self, line: int) -> None:
        start = self._text.place(line, self._text.line(line).index(":::"))
        self._text.replace(start, self._text.end_of(line))
