"""HTML elements as the tokens that their markdown would give. No attribute is passed on."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from donimoes_docs.book.files.source import Source
from donimoes_docs.book.markdown.callouts import COLONS, KINDS, Opening, colon_opening
from donimoes_docs.book.markdown.html_tags import HEADINGS, alignment
from donimoes_docs.book.markdown.html_tree import (
    DIVISION,
    NEED_NO_END,
    Element,
    element_tree,
    paragraph,
)
from donimoes_docs.book.nodes import FACTS
from donimoes_docs.diagnostics import Diagnostic

_Parts = Sequence[Element | Token]

_ID = re.compile(r"[\w:.-]+")
_LISTS = "ul", "ol", "bullet_list_open", "ordered_list_open"
_ITEMS = "li", "list_item_open"
_MOST_COLUMNS = 40
_ONLY_ANCHORS = re.compile(r"""(?i)(?:<a\s+(?:name|id)\s*=[^<>=]*+>\s*+(?:</a>\s*+)?)++""")


def read_elements(state: StateCore) -> None:
    if state.env.get("has_tags") or state.env.get("has_colons") or _ends_link(state):
        flat = _Flat(state.env["source"], state.env["diagnostics"])
        flat.parts(element_tree(state.tokens, state.env["source"]).inside)
        state.tokens[:], level = flat.tokens, 0
        for token in state.tokens:
            token.level = level - (token.nesting < 0)
            level += token.nesting
    if not state.inlineMode and ("<a" in state.src.lower() or state.env.get("has_tags")):
        state.tokens[:] = _with_anchors_in_headings(state.tokens)


def _ends_link(state: StateCore) -> bool:
    return not state.inlineMode and "\n\n</a>" in state.src


def _with_anchors_in_headings(tokens: list[Token]) -> list[Token]:
    """`<a name="setup"></a>` on the line before a heading is a name for that heading."""
    kept: list[Token] = []
    for token in tokens:
        is_heading = token.type == "inline" and kept[-1].type == "heading_open"
        is_after_text = is_heading and len(kept) > 3 and kept[-2].type == "paragraph_close"
        if is_after_text and _ONLY_ANCHORS.fullmatch(kept[-3].content):
            names = re.findall(r"""=\s*["']?([^"'<>]+)""", kept[-3].content)
            kept[-1].meta["names"] = [name.strip(" /") for name in names]
            del kept[-4:-1]
        kept.append(token)
    return kept


def _kind(part: Element | Token) -> str:
    return part.type if isinstance(part, Token) else part.name or part.opening.type


def _elements(parts: _Parts, *names: str) -> list[Element]:
    return [each for each in parts if isinstance(each, Element) and each.name in names]


def _lines(parts: _Parts) -> list[tuple[int, str]] | None:
    """Each paragraph's line and text, with a list's marks. None if anything else is there."""
    found: list[tuple[int, str]] = []
    for part in parts:
        kind = _kind(part)
        if isinstance(part, Token):
            if kind not in ("inline", "html_block"):
                return None
            found += [((part.map or [0])[0], part.content)] if kind == "inline" else []
        elif kind in _LISTS:
            for number, item in enumerate(part.inside, 1):
                if (inner := _lines([item])) is None:
                    return None
                mark = f"{number}. " if kind in ("ol", "ordered_list_open") else "• "
                found += [(line, mark + text) for line, text in inner[:1]] + inner[1:]
        elif kind in (*_ITEMS, "paragraph_open", "p", "div", "center", *HEADINGS):
            if (inner := _lines(part.inside)) is None:
                return None
            found += inner
        else:
            return None
    return found


def _rows(parts: _Parts) -> list[list[Element]] | None:
    """None if a table holds anything but rows of cells."""
    rows: list[list[Element]] = []
    for part in parts:
        kind = _kind(part)
        if kind in ("caption", "colgroup", "col", "html_block"):
            continue
        if isinstance(part, Token) or kind not in ("tr", "thead", "tbody", "tfoot"):
            return None
        if kind != "tr":
            if (inner := _rows(part.inside)) is None:
                return None
            rows += inner
        elif _lines([e for e in part.inside if _kind(e) not in ("td", "th")]) != []:
            return None
        else:
            rows.append(_elements(part.inside, "td", "th"))
    return rows


def _grid(rows: list[list[Element]]) -> list[list[Element | None]] | None:
    """A cell that spans several leaves the others empty. None if that is too wide."""

    def span(cell: Element, name: str) -> int:
        text = cell.attributes.get(name, "")
        return int(text) if re.fullmatch("[1-9][0-9]{0,3}", text) else 1

    grid: list[list[Element | None]] = []
    taken_until: dict[int, int] = {}
    for number, row in enumerate(rows):
        placed: list[Element | None] = []
        grid.append(placed)
        for cell in row:
            while taken_until.get(len(placed), 0) > number:
                placed.append(None)
            for count in range(span(cell, "colspan")):
                taken_until[len(placed)] = number + span(cell, "rowspan")
                placed.append(None if count else cell)
            if len(placed) > _MOST_COLUMNS:
                return None
    width = max(map(len, grid), default=0)
    return [row + [None] * (width - len(row)) for row in grid] if width else None


class _Flat:
    def __init__(self, source: Source, diagnostics: list[Diagnostic]) -> None:
        self.tokens: list[Token] = []
        self._source = source
        self._diagnostics = diagnostics
        self._is_centred = False

    def parts(self, parts: _Parts) -> None:
        for part in parts:
            if isinstance(part, Token):
                self._add(part)
            elif part.name == DIVISION:
                self._division(part)
            elif part.name:
                self._closed(part)
            else:
                self._add(part.opening)
                self.parts(part.inside)
                self.tokens += [part.closing] if part.closing else []

    def _add(self, token: Token) -> Token:
        if self._is_centred:
            token.meta["is_centred"] = True
        self.tokens.append(token)
        return token

    def _report(self, code: str, message: str, element: Element, *hints: str) -> None:
        span = self._source.span(element.line + 1)
        self._diagnostics.append(Diagnostic(code, message, span, hints))

    def _open(self, kind: str, line: int, tag: str = "") -> Token:
        return self._add(Token(f"{kind}_open", tag, 1, map=[line, line + 1]))

    def _close(self, kind: str) -> None:
        self.tokens.append(Token(f"{kind}_close", "", -1))

    def _holding(self, kind: str, element: Element) -> Token:
        opening = self._open(kind, element.line)
        self.parts(element.inside)
        self._close(kind)
        return opening

    def _words(self, kind: str, line: int, lines: list[tuple[int, str]], tag: str = "") -> Token:
        opening = self._open(kind, line, tag)
        self.parts(paragraph(lines[0][0] if lines else line, _joined(lines)).inside)
        self._close(kind)
        return opening

    def _division(self, element: Element) -> None:
        """One that is never closed stays as it was typed."""
        text = element.opening.content
        line = COLONS.fullmatch(text)
        assert line is not None
        if element.closing is None:
            if line[1] or line[2].lower() in KINDS:
                message = "this `:::` is never closed, so it is shown as text"
                self._report("unsupported-markup", message, element, "end it with a line of `:::`")
            self.parts([paragraph(element.line, text), *element.inside])
        elif opening := colon_opening(line):
            self._callout(opening, element.line, element.inside)
        else:
            was_centred = self._is_centred
            self._is_centred |= bool(re.search(r"(?i)\bcent(?:er|re)\b", text))
            self.parts(element.inside)
            self._is_centred = was_centred

    def _callout(self, opening: Opening, line: int, inside: _Parts) -> None:
        self.tokens += opening.tokens(line)
        self.parts(inside)
        self._close("callout")

    def _closed(self, element: Element) -> None:
        """A tag that is left open ends at the next heading, lest it swallow the book."""
        rest: _Parts = ()
        if element.closing is None and element.name not in ("li", "td", "th", "tr", "dd"):
            own = [*takewhile(lambda part: _kind(part) != "heading_open", element.inside)]
            own = own[:1] if element.name in ("p", "summary", *HEADINGS) else own
            element.inside, rest = own, element.inside[len(own) :]
            if element.name not in NEED_NO_END:
                hints = f"end it with `</{element.name}>`", "to mean the text, write `\\<`"
                self._report("unsafe-html", f"`<{element.name}>` is not closed", element, *hints)
        was_centred, side = self._is_centred, alignment(element.attributes)
        self._is_centred = element.name == "center" or (side == "center" if side else was_centred)
        self._element(element)
        self._is_centred = was_centred
        self.parts(rest)

    def _element(self, element: Element) -> None:
        name, line = element.name, element.line
        own_id = element.attributes.get("id", "")
        own_id = own_id if _ID.fullmatch(own_id) else ""
        if name in HEADINGS and (lines := _lines(element.inside)):
            opening = self._words("heading", line, lines, name)
            opening.meta["attributes"] = [f"#{own_id}"] if own_id else []
            return
        if name == "figure" and self._figure(element, own_id):
            return
        if own_id:
            self.parts([paragraph(line, f'<a id="{own_id}"></a>')])
        if name == "hr":
            self._add(Token("hr", "", 0, map=[line, line + 1]))
        elif name == "blockquote":
            self._holding("blockquote", element)
        elif name == "details":
            self._details(element)
        elif name in ("ul", "ol") and _elements(element.inside, "li"):
            self._list(element)
        elif name == "dl" and _elements(element.inside[:1], "dt"):
            self._definitions(element)
        elif name == "table":
            self._table(element)
        elif not (name == "p" and self._facts(element)):
            self.parts(element.inside)

    def _facts(self, element: Element) -> bool:
        """The line under a title in an export. Its facts are that title's again."""
        values = {key: element.attributes.get(f"data-{key}") for key in FACTS}
        typed = [f'{key}="{value}"' for key, value in values.items() if value]
        if typed and self.tokens and self.tokens[-1].type == "heading_close":
            self.tokens[-3].meta.setdefault("attributes", []).extend(typed)
            return True
        return bool(typed) and not self.tokens

    def _details(self, element: Element) -> None:
        summary = next(iter(_elements(element.inside, "summary")), None)
        lines = _lines(summary.inside) if summary and summary.closing else None
        classes = element.attributes.get("class", "").lower().split()
        kind = KINDS[next((word for word in classes if word in KINDS), "hint")]
        is_open = re.search(r"(?i)\sopen\b", element.opening.content)
        opening = Opening(kind, _joined(lines or []), "open" if is_open else "shut")
        inside = [part for part in element.inside if lines is None or part is not summary]
        self._callout(opening, lines[0][0] if lines else element.line, inside)

    def _figure(self, element: Element, own_id: str) -> bool:
        """Gives its caption and id to its last paragraph or fence, if it has one."""
        captions = _elements(element.inside, "figcaption")
        lines = _lines([part for each in captions for part in each.inside])
        if lines is None:
            return False
        start = len(self.tokens)
        self.parts([part for part in element.inside if part not in captions])
        kinds = "paragraph_open", "fence", "code_block"
        if shown := [token for token in self.tokens[start:] if token.type in kinds]:
            shown[-1].meta["id"] = own_id
            shown[-1].meta["caption"] = (lines[0][0], _joined(lines)) if lines else None
        else:
            self.parts(captions)
        return True

    def _grouped(self, element: Element, *names: str) -> Iterator[Element]:
        """Whatever stands between two of these belongs to the first."""
        groups = _elements(element.inside, *names)
        last, early = None, list[Element | Token]()
        for part in element.inside:
            if isinstance(part, Element) and part.name in names:
                last = part
            else:
                (last.inside if last else early).append(part)
        groups[0].inside[:0] = early
        return iter(groups)

    def _list(self, element: Element) -> None:
        def number(attribute: str, holder: Element, otherwise: int) -> int:
            text = holder.attributes.get(attribute, "")
            return int(text) if re.fullmatch("[0-9]{1,8}", text) else otherwise

        kind = "ordered_list" if element.name == "ol" else "bullet_list"
        self._open(kind, element.line)
        count = number("start", element, 1) - 1
        for item in self._grouped(element, "li"):
            count = number("value", item, count + 1)
            texts = [e for e in _elements(item.inside, "") if e.opening.type == "paragraph_open"]
            for text in texts:
                text.opening.hidden = len(texts) == 1
            opening = self._holding("list_item", item)
            opening.info, opening.meta["is_html"] = str(count) * (element.name == "ol"), True
        self._close(kind)

    def _definitions(self, element: Element) -> None:
        self._open("dl", element.line)
        for part in self._grouped(element, "dt", "dd"):
            lines = _lines(part.inside) if part.name == "dt" else None
            if part.name == "dt":
                self._words("dt", part.line, lines or [])
            if lines is None:
                self._holding("dd", part)
        self._close("dl")

    def _table(self, table: Element) -> None:
        grid = _grid(_rows(table.inside) or [])
        cells = [cell for row in grid or () for cell in row if cell]
        texts = {cell: _lines(cell.inside) for cell in cells}
        if grid is None or None in texts.values():
            message = "this is more than a table of text, so its cells are set one under another"
            self._report("unsupported-markup", message, table)
            self.parts(table.inside)
            return
        if any(
            cell.attributes.get(n, "1") != "1" for cell in cells for n in ("colspan", "rowspan")
        ):
            message = "a cell that spans several is set in the first of them"
            self._report("unsupported-markup", message, table)
        self.parts(_elements(table.inside, "caption"))
        if any(cell and cell.name == "td" and texts[cell] for cell in grid[0]):
            grid.insert(0, [None] * len(grid[0]))
        self._open("table", table.line)
        for row in grid:
            line = next((cell.line for cell in row if cell), table.line)
            self._open("tr", line).meta["is_ruled"] = True
            for cell, last in zip(row, grid[-1], strict=True):
                kind = "th" if row is grid[0] else "td"
                opening = self._words(kind, line, (cell and texts[cell]) or [])
                sides = (alignment(each.attributes) for each in (last, cell) if each)
                if side := next(filter(None, sides), ""):
                    opening.attrs["style"] = f"text-align:{side}"
            self._close("tr")
        self._close("table")


def _joined(lines: list[tuple[int, str]]) -> str:
    return "<br>".join(text for _, text in lines)
