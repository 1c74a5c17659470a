"""Pair the HTML tags that hold blocks, and the lines of `:::`, into a tree.

Markdown is read between them as anywhere else, so no diagram can hide inside one.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from markdown_it import rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from donimoes_docs.book.files.source import Source
from donimoes_docs.book.markdown.callouts import CLOSING_COLONS, text_of
from donimoes_docs.book.markdown.html_tags import BLOCKS, HEADINGS, has_words, read_tag
from donimoes_docs.book.markdown.nesting import MOST_LEVELS, too_deep

DIVISION = ":::"

_TAG = rf"""</?(?:{"|".join(BLOCKS)})(?:\s(?:"[^"<]*+"|'[^'<]*+'|[^<>])*+)?/?>"""
_STARTS = re.compile(_TAG, re.I)
_IN_TEXT = re.compile(
    rf"\\.|(?<!`)(`++).{{1,2000}}?(?<!`)\1(?!`)|<!--(?:(?!<!--).)*?-->|(?P<tag>{_TAG})", re.I | re.S
)
_LINK = re.compile(r"(?i)<a\s(?=[^<>]*\bhref\s*=)[^<>]*+>\s*+")
_LONGEST_TAG = 10_000
_EMPTY = ("hr", "col")
_CELLS = "td", "th", "caption"
# What a tag ends, where that has no closing tag of its own, short of the element that holds both.
_ENDS = {
    "li": (("li",), ("ul", "ol")),
    "tr": (("tr", *_CELLS), ("table",)),
    **dict.fromkeys(("td", "th"), (_CELLS, ("tr", "table"))),
    **dict.fromkeys(("dt", "dd"), (("dt", "dd"), ("dl",))),
}
NEED_NO_END = ("p", "li", "tr", *_CELLS, "dt", "dd", "thead", "tbody", "tfoot", "colgroup")
_LEVELS = "blockquote_open", "list_item_open", "footnote_reference_open", "dd_open", "callout_open"


@dataclass(eq=False)
class Element:
    """`name` is a tag's, or DIVISION. Markdown's own have none, and keep their two tokens."""

    name: str
    opening: Token
    attributes: Mapping[str, str] = field(default_factory=dict)
    inside: "list[Element | Token]" = field(default_factory=list)
    closing: Token | None = None
    depth: int = 0

    @property
    def line(self) -> int:
        return (self.opening.map or [0])[0]


def tag_line(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A line that starts with such a tag starts a paragraph, which is cut up later."""
    begins = state.bMarks[start] + state.tShift[start]
    if not (text_of(state, start, "<") and _starts_with_tag(state.src, begins)):
        return False
    state.env["has_tags"] = True
    return silent or rules_block.paragraph(state, start, end, silent)


def paragraph(line: int, text: str) -> Element:
    lines = [line, line + text.count("\n") + 1]
    inline = Token("inline", "", 0, map=lines, content=text, children=[])
    opening, closing = Token("paragraph_open", "p", 1, map=lines), Token("paragraph_close", "p", -1)
    return Element("", opening, inside=[inline], closing=closing)


def element_tree(tokens: list[Token], source: Source) -> Element:
    """Raises FileError past the limit of nesting."""
    tree, remaining = _Tree(source), iter(tokens)
    for token in remaining:
        if token.type == "paragraph_open":
            inline, closing = next(remaining), next(remaining)
            if tree.is_in_html or _starts_with_tag(inline.content) or tree.is_link(inline.content):
                tree.cut(inline, token.hidden)
            else:
                tree.add(Element("", token, inside=[inline], closing=closing))
        elif token.type == "code_block" and tree.is_in_html and _is_markup(token):
            tree.cut(token)
        elif token.type == "colons" and CLOSING_COLONS.fullmatch(token.content):
            if not tree.close(DIVISION, token):
                tree.add(paragraph((token.map or [0])[0], token.content))
        elif token.type == "colons" or token.nesting > 0:
            tree.open(Element(DIVISION * (token.type == "colons"), token))
        elif token.nesting < 0:
            tree.close("", token)
        else:
            tree.add(token)
    return tree.root


def _starts_with_tag(text: str, at: int = 0) -> bool:
    link = _LINK.match(text, at, at + _LONGEST_TAG)
    match = _STARTS.match(text, link.end() if link else at, at + _LONGEST_TAG)
    return match is not None and not has_words(match[0])


def _is_markup(code: Token) -> bool:
    """HTML is often indented, and after a blank line markdown takes that for code."""
    first = re.match(r"\s*(<[^<>]*>)", code.content)
    return first is not None and "is_pre" not in code.meta and read_tag(first[1]) is not None


class _Tree:
    def __init__(self, source: Source) -> None:
        self.root = Element("", Token("", "", 0))
        self._source = source
        self._open = [self.root]
        self._link = ""  # an `<a href>` that stands round blocks
        self._owes_end = False

    @property
    def is_in_html(self) -> bool:
        return any(each.name not in ("", DIVISION) for each in self._open)

    def is_link(self, text: str) -> bool:
        """Whether a paragraph is the start, the inside or the end of a link round blocks."""
        is_end = self._owes_end and text[:4].lower() == "</a>"
        return bool(self._link or is_end or _LINK.fullmatch(text))

    def add(self, part: Element | Token) -> None:
        self._open[-1].inside.append(part)

    def open(self, element: Element) -> None:
        if self._link and not element.name:
            self.add(paragraph(element.line, self._link))
            self._link = ""
        is_level = bool(element.name) or element.opening.type in _LEVELS
        element.depth = self._open[-1].depth + is_level
        if element.depth > MOST_LEVELS:
            raise too_deep(self._source.span(element.line + 1))
        self.add(element)
        self._open.append(element)

    def close(self, name: str, closing: Token) -> bool:
        """A tag that is closed inside a list's item ends when the list does."""
        still_open = (each for each in self._open[::-1] if each.closing is None)
        element = next((each for each in still_open if each.name == name), None)
        if element is None:
            return False
        element.closing = closing
        for index in range(len(self._open) - 1, 0, -1):
            if self._open[index].closing:
                del self._open[index:]
            elif not self._open[index].name:
                break
        return True

    def cut(self, text: Token, is_tight: bool = False) -> None:
        line = (text.map or [0])[0]
        for each in self._open:
            each.opening.meta["is_html"] = True
        for piece, is_tag in _pieces(text.content):
            if is_tag:
                self._tag(Token("tag", "", 0, map=[line, line + 1], content=piece))
            elif words := self._linked(piece.strip()):
                made = paragraph(line + piece[: -len(piece.lstrip())].count("\n"), words)
                made.opening.hidden = is_tight
                self.add(made)
            line += piece.count("\n")

    def _linked(self, words: str) -> str:
        """A link round blocks goes round the text of the first, and its end is dropped."""
        if _LINK.fullmatch(words):
            self._link = words
            return ""
        if words and self._link:
            link, self._link = self._link, ""
            self._owes_end = "</a>" not in words.lower()
            return link + words + "</a>" * self._owes_end
        if self._owes_end and words[:4].lower() == "</a>":
            self._owes_end = False
            return words[4:].lstrip()
        return words

    def _tag(self, token: Token) -> None:
        tag = read_tag(token.content)
        assert tag is not None
        last = self._open[-1].name
        if tag.closes:
            self.close(last if last in HEADINGS and tag.name in HEADINGS else tag.name, token)
            return
        if last == "p" and tag.name == "p":
            self._open.pop()
        ended, holders = _ENDS.get(tag.name, ((), ()))
        for index in range(len(self._open) - 1, 0, -1):
            if self._open[index].name in ("", *holders):
                break
            if self._open[index].name in ended:
                del self._open[index:]
        self.open(Element(tag.name, token, tag.attributes))
        if tag.name in _EMPTY or re.search(r"""[\s"'<]\w*/>$""", token.content[-20:]):
            self.close(tag.name, token)


def _pieces(text: str) -> Iterator[tuple[str, bool]]:
    at = 0
    for match in _IN_TEXT.finditer(text) if "<" in text else ():
        if match["tag"] and not has_words(match[0]):
            yield from ((text[at : match.start()], False), (match[0], True))
            at = match.end()
    yield text[at:], False
