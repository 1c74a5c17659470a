"""Give each HTML element and `:::` in the tree the shape that its markdown would have.

A wrapper gives way to what is inside it, and no attribute is passed on.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from donimoes_docs.book.markdown.callouts import COLONS, KINDS, Opening, colon_opening
from donimoes_docs.book.markdown.element_tree import DIVISION
from donimoes_docs.book.markdown.elements import Element, InlineSource, paragraph
from donimoes_docs.book.markdown.html_tables import grid_of, spans_several
from donimoes_docs.book.markdown.html_tags import HEADINGS, NEED_NO_END, alignment
from donimoes_docs.book.nodes import FACTS
from donimoes_docs.book.text.source import Source
from donimoes_docs.diagnostics import Diagnostic

_ID = re.compile(r"[\w:.-]+")
_ONLY_ANCHORS = re.compile(r"""(?i)(?:<a\s+(?:name|id)\s*=[^<>=]*+>\s*+(?:</a>\s*+)?)++""")


def reshape_html(root: Element, source: Source, diagnostics: list[Diagnostic]) -> None:
    root.inside = _Shaper(source, diagnostics).shaped(root.inside)
    for holder in root, *root.walk():
        holder.inside = _given_to_headings(holder.inside, is_root=holder is root)


class _Shaper:
    def __init__(self, source: Source, diagnostics: list[Diagnostic]) -> None:
        self._source = source
        self._diagnostics = diagnostics
        self._is_centred = False

    def shaped(self, elements: Sequence[Element]) -> list[Element]:
        made: list[Element] = []
        for element in elements:
            if element.name == DIVISION:
                made += self._division(element)
            elif element.token or element.name == "text":
                made.append(self._holding(element))
            else:
                made += self._tag(element)
        return made

    def _holding(self, element: Element) -> Element:
        element.is_centred = self._is_centred
        element.inside = self.shaped(element.inside)
        return element

    def _report(self, code: str, message: str, element: Element, *hints: str) -> None:
        self._diagnostics.append(Diagnostic(code, message, self._source.span(element.line), hints))

    def _division(self, element: Element) -> list[Element]:
        """One that is never closed stays as it was typed."""
        line = COLONS.fullmatch(element.token.content) if element.token else None
        assert line is not None
        if not element.is_closed:
            if line[1] or line[2].lower() in KINDS:
                message = "this `:::` is never closed, so it is shown as text"
                self._report("unsupported-markup", message, element, "end it with a line of `:::`")
            return self.shaped([paragraph(element.line, line[0]), *element.inside])
        if opening := colon_opening(line):
            return [self._callout(element, opening, element.line)]
        was_centred = self._is_centred
        self._is_centred |= bool(re.search(r"(?i)\bcent(?:er|re)\b", line[0]))
        made = self.shaped(element.inside)
        self._is_centred = was_centred
        return made

    def _callout(self, element: Element, opening: Opening, title_line: int) -> Element:
        element.name, element.callout = "callout", opening
        element.words = InlineSource(title_line, opening.title)
        return self._holding(element)

    def _tag(self, element: Element) -> list[Element]:
        """A tag that is left open ends at the next heading, lest it swallow the book."""
        rest: list[Element] = []
        if not element.is_closed and element.name not in ("li", "td", "th", "tr", "dd"):
            own = [*takewhile(lambda each: not (each.is_heading and each.token), element.inside)]
            own = own[:1] if element.name in ("p", "summary", *HEADINGS) else own
            element.inside, rest = own, element.inside[len(own) :]
            if element.name not in NEED_NO_END:
                hints = f"end it with `</{element.name}>`", "to mean the text, write `\\<`"
                self._report("unsafe-html", f"`<{element.name}>` is not closed", element, *hints)
        was_centred, side = self._is_centred, alignment(element.attributes)
        self._is_centred = element.name == "center" or (side == "center" if side else was_centred)
        made = [*self._by_name(element)]
        self._is_centred = was_centred
        return made + self.shaped(rest)

    def _by_name(self, element: Element) -> Iterator[Element]:
        name, line = element.name, element.line
        own_id = element.attributes.get("id", "")
        own_id = own_id if _ID.fullmatch(own_id) else ""
        if name in HEADINGS and (words := _as_words(element)) and words.text:
            element.words, element.inside = words, []
            element.braces = [f"#{own_id}"] if own_id else []
            yield self._holding(element)
            return
        if name == "figure" and all(map(_as_words, element.named("figcaption"))):
            yield from self._figure(element, own_id)
            return
        if own_id:
            yield Element("place", line, line, id=own_id)
        if name in ("hr", "blockquote"):
            yield self._holding(element)
        elif name == "details":
            yield self._details(element)
        elif name in ("ul", "ol") and _tags(element, "li"):
            yield self._list(element)
        elif name == "dl" and [each.name for each in element.inside[:1]] == ["dt"]:
            yield self._definitions(element)
        elif name == "table":
            yield from self._table(element)
        elif name == "p" and _facts(element):
            element.inside = self.shaped(element.inside)
            yield element  # for `_given_to_headings`
        else:
            yield from self.shaped(element.inside)

    def _details(self, element: Element) -> Element:
        summary = next(iter(element.named("summary")), None)
        title = _as_words(summary) if summary and summary.is_closed else None
        classes = element.attributes.get("class", "").lower().split()
        kind = KINDS[next((word for word in classes if word in KINDS), "hint")]
        element.inside = [each for each in element.inside if not (title and each is summary)]
        title = title or InlineSource(element.line, "")
        opening = Opening(kind, title.text, "open" if "open" in element.attributes else "shut")
        return self._callout(element, opening, title.line)

    def _figure(self, figure: Element, own_id: str) -> list[Element]:
        """Its last paragraph or fence, if it has one, takes its caption and its id."""
        captions = figure.named("figcaption")
        caption = _as_words(replace(figure, inside=[e for each in captions for e in each.inside]))
        figure.inside = self.shaped([each for each in figure.inside if each not in captions])
        shown = [each for each in figure.walk() if each.name in ("text", "code")]
        if not shown:
            return figure.inside + self.shaped(captions)
        shown[-1].id, shown[-1].caption = own_id, caption if caption and caption.text else None
        return figure.inside

    def _list(self, element: Element) -> Element:
        count = _number(element, "start", 1) - 1
        element.inside = _grouped(element, "li")
        for item in element.inside:
            count = _number(item, "value", count + 1)
            item.number = count if element.name == "ol" else None
            texts = item.named("text")
            for text in texts:
                text.is_tight = len(texts) == 1
            self._holding(item)
        return element

    def _definitions(self, element: Element) -> Element:
        parts, element.inside = _grouped(element, "dt", "dd"), []
        for part in parts:
            term = _as_words(part) if part.name == "dt" else None
            if part.name == "dt":
                element.inside.append(
                    replace(part, words=term or InlineSource(part.line, ""), inside=[])
                )
            if term is None:
                element.inside.append(self._holding(replace(part, name="dd")))
        return element

    def _table(self, table: Element) -> list[Element]:
        grid = grid_of(table)
        cells = [cell for row in grid for cell in row if cell]
        texts = {cell: words for cell in cells if (words := _as_words(cell))}
        if not grid or len(texts) < len(cells):
            message = "this is more than a table of text, so its cells are set one under another"
            self._report("unsupported-markup", message, table)
            return self.shaped(table.inside)
        if any(map(spans_several, cells)):
            message = "a cell that spans several is set in the first of them"
            self._report("unsupported-markup", message, table)
        if any(cell and cell.name == "td" and texts[cell].text for cell in grid[0]):
            grid.insert(0, [None] * len(grid[0]))
        captions, table.inside = self.shaped(table.named("caption")), []
        for row in grid:
            line = next((cell.line for cell in row if cell), table.line)
            table.inside.append(made := Element("tr", line, line))
            for cell, last in zip(row, grid[-1], strict=True):
                sides = (alignment(each.attributes) for each in (last, cell) if each)
                words = texts[cell] if cell else InlineSource(line, "")
                side = next(filter(None, sides), "left")
                made.inside.append(Element("td", line, line, words=words, side=side))
        table.is_centred = self._is_centred
        return [*captions, table]


def _tags(holder: Element, *names: str) -> list[Element]:
    return [each for each in holder.named(*names) if each.token is None]


def _number(element: Element, attribute: str, otherwise: int) -> int:
    text = element.attributes.get(attribute, "")
    return int(text) if re.fullmatch("[0-9]{1,8}", text) else otherwise


def _grouped(holder: Element, *names: str) -> list[Element]:
    """Whatever stands between two of these belongs to the first."""
    groups, early = list[Element](), list[Element]()
    for element in holder.inside:
        if element.name in names:
            groups.append(element)
        else:
            (groups[-1].inside if groups else early).append(element)
    groups[0].inside[:0] = early
    return groups


def _as_words(element: Element) -> InlineSource | None:
    """What is inside as one run, with a break between paragraphs. None if it is more than text."""
    lines = _lines(element.inside)
    if lines is None:
        return None
    return InlineSource(
        lines[0].line if lines else element.line, "<br>".join(each.text for each in lines)
    )


def _lines(elements: Sequence[Element]) -> list[InlineSource] | None:
    found: list[InlineSource] = []
    for element in elements:
        if element.name == "text" and element.words:
            found.append(element.words)
        elif element.name in ("ul", "ol"):
            for number, item in enumerate(element.inside, 1):
                if (inner := _lines([item])) is None:
                    return None
                mark = f"{number}. " if element.name == "ol" else "• "
                found += [
                    InlineSource(first.line, mark + first.text) for first in inner[:1]
                ] + inner[1:]
        elif element.name in ("li", "p", "div", "center", *HEADINGS) and not element.words:
            if (inner := _lines(element.inside)) is None:
                return None
            found += inner
        elif element.name != "comment":
            return None
    return found


def _facts(element: Element) -> list[str]:
    values = {key: element.attributes.get(f"data-{key}") for key in FACTS}
    return [f'{key}="{value}"' for key, value in values.items() if value]


def _given_to_headings(elements: list[Element], is_root: bool) -> list[Element]:
    """A heading takes the names just before it, and the line of facts that an export puts after."""
    kept: list[Element] = []
    for element in elements:
        last = kept[-1] if kept else None
        if element.name == "p":
            if last and last.is_heading:
                last.braces += _facts(element)
            elif last or not is_root:
                kept += element.inside
            continue
        if element.is_heading and last and (names := _names(last)):
            element.names = names
            kept.pop()
        kept.append(element)
    return kept


def _names(element: Element) -> list[str]:
    """Those of an element that is nothing but a place to link to."""
    if element.name == "text" and element.words and _ONLY_ANCHORS.fullmatch(element.words.text):
        return [
            name.strip(" /") for name in re.findall(r"""=\s*["']?([^"'<>]+)""", element.words.text)
        ]
    return [element.id] if element.name == "place" else []
