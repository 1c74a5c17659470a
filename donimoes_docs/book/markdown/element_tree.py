"""Build one tree from markdown's blocks, the HTML tags that hold blocks, and the lines of `:::`.

Markdown is read between tags as anywhere else, so no diagram can hide inside one.
"""

import re
from collections.abc import Iterator

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from donimoes_docs.book.markdown.callouts import CLOSING_COLONS, text_of
from donimoes_docs.book.markdown.comments import PERCENT_COMMENT, commented_paragraph
from donimoes_docs.book.markdown.elements import Element, InlineSource, paragraph
from donimoes_docs.book.markdown.html_tags import BLOCKS, EMPTY, HEADINGS, has_words, read_tag
from donimoes_docs.book.markdown.nesting import MOST_LEVELS, too_deep
from donimoes_docs.book.text.source import Source

DIVISION = ":::"

_TAG = rf"""</?(?:{"|".join(BLOCKS)})(?:\s(?:"[^"<]*+"|'[^'<]*+'|[^<>])*+)?/?>"""
_STARTS = re.compile(_TAG, re.I)
_IN_TEXT = (
    rf"(?is)\\.|(?<!`)(`++).{{1,2000}}?(?<!`)\1(?!`)|<!--(?:(?!<!--).)*?-->"
    rf"|{PERCENT_COMMENT.pattern}|(?P<tag>{_TAG})"
)
_LINK = re.compile(r"(?i)<a\s(?=[^<>]*\bhref\s*=)[^<>]*+>\s*+")
_LONGEST_TAG = 10_000
_CELLS = "td", "th", "caption"
# What a tag ends, where that has no closing tag of its own, short of the element that holds both.
_ENDS = {
    "li": (("li",), ("ul", "ol")),
    "tr": (("tr", *_CELLS), ("table",)),
    **dict.fromkeys(("td", "th"), (_CELLS, ("tr", "table"))),
    **dict.fromkeys(("dt", "dd"), (("dt", "dd"), ("dl",))),
}
# The tokens whose element is not named by their tag.
_NAMES = {
    "paragraph_open": "text",
    "fence": "code",
    "code_block": "code",
    "comment": "comment",
    "footnote_reference_open": "note",
    "colons": DIVISION,
}
_LEVELS = "blockquote", "li", "note", "dd", "callout", DIVISION


def tag_line(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A line that starts with such a tag starts a paragraph, which is cut up later."""
    begins = state.bMarks[start] + state.tShift[start]
    if not (text_of(state, start, "<") and _starts_with_tag(state.src, begins)):
        return False
    return silent or commented_paragraph(state, start, end, silent)


def element_tree(tokens: list[Token], source: Source) -> Element:
    """Raises FileError past the limit of nesting."""
    tree, remaining = _Tree(source), iter(tokens)
    for token in remaining:
        line = (token.map or [0])[0] + 1
        if token.type == "paragraph_open":
            text, _ = next(remaining).content, next(remaining)
            if tree.is_in_html or _starts_with_tag(text) or tree.is_link(text):
                tree.cut(line, text, token.hidden)
            else:
                tree.add_text(line, text, token.hidden)
        elif token.type == "inline":
            tree.innermost.words = InlineSource(line, token.content)
        elif token.type == "code_block" and tree.is_in_html and _is_markup(token):
            tree.cut(line, token.content, is_tight=False)
        elif token.type == "colons" and CLOSING_COLONS.fullmatch(token.content):
            if not tree.close(DIVISION, line):
                tree.add_text(line, token.content, is_tight=False)
        elif token.type == "colons" or token.nesting > 0:
            tree.open(_element(token, tree.innermost))
        elif token.nesting < 0:
            tree.close_markdown()
        else:
            tree.innermost.inside.append(_element(token, tree.innermost))
    return tree.root


def _element(token: Token, holder: Element) -> Element:
    first, last = token.map or (holder.line - 1, holder.last_line)
    element = Element(_NAMES.get(token.type, token.tag), first + 1, last, token)
    if opening := token.meta.get("callout"):
        element.name, element.callout = "callout", opening
        element.words = InlineSource(element.line, opening.title)
    elif element.name == "li" and token.info:
        element.number = int(token.info)
    elif element.name in ("th", "td"):
        element.side = str(token.attrs.get("style", "left")).removeprefix("text-align:")
    return element


def _is_markdown(element: Element) -> bool:
    """Whether markdown-it says where it ends."""
    return element.token is not None and element.name != DIVISION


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
        self.root = Element("", 1, len(source.lines))
        self._source = source
        self._open = [self.root]
        self._link = ""  # an `<a href>` that stands round blocks
        self._owes_end = False

    @property
    def is_in_html(self) -> bool:
        return any(each.token is None for each in self._open[1:])

    @property
    def innermost(self) -> Element:
        return self._open[-1]

    def is_link(self, text: str) -> bool:
        """Whether a paragraph is the start, the inside or the end of a link round blocks."""
        is_end = self._owes_end and text[:4].lower() == "</a>"
        return bool(self._link or is_end or _LINK.fullmatch(text))

    def add_text(self, line: int, text: str, is_tight: bool) -> None:
        element = paragraph(line, text)
        element.is_tight = is_tight
        self.innermost.inside.append(element)

    def open(self, element: Element) -> None:
        if self._link and _is_markdown(element):
            self.add_text(element.line, self._link, is_tight=False)
            self._link = ""
        element.is_closed = False
        self.innermost.inside.append(element)
        self._open.append(element)
        if sum(each.token is None or each.name in _LEVELS for each in self._open[1:]) > MOST_LEVELS:
            raise too_deep(self._source.span(element.line))

    def close_markdown(self) -> None:
        next(each for each in self._unclosed() if _is_markdown(each)).is_closed = True
        self._leave_closed()

    def close(self, name: str, line: int) -> bool:
        """A tag or a division."""
        found = (each for each in self._unclosed() if each.name == name and not _is_markdown(each))
        if element := next(found, None):
            element.is_closed, element.last_line = True, line
            self._leave_closed()
        return element is not None

    def _unclosed(self) -> Iterator[Element]:
        return (each for each in reversed(self._open) if not each.is_closed)

    def _leave_closed(self) -> None:
        """A tag that is closed inside a list's item ends when the list does."""
        for index in range(len(self._open) - 1, 0, -1):
            if self._open[index].is_closed:
                del self._open[index:]
            elif _is_markdown(self._open[index]):
                break

    def cut(self, line: int, text: str, is_tight: bool) -> None:
        """Part a paragraph into tags, and the paragraphs between them."""
        for each in self._open:
            each.holds_tags = True
        for piece, is_tag in _pieces(text):
            if is_tag:
                self._tag(piece, line)
            elif words := self._linked(piece.strip()):
                self.add_text(line + piece[: -len(piece.lstrip())].count("\n"), words, is_tight)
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

    def _tag(self, html: str, line: int) -> None:
        tag = read_tag(html)
        assert tag is not None
        last = self.innermost.name
        if tag.closes:
            self.close(last if last in HEADINGS and tag.name in HEADINGS else tag.name, line)
            return
        if last == "p" and tag.name == "p":
            self._open.pop()
        ended, holders = _ENDS.get(tag.name, ((), ()))
        for index in range(len(self._open) - 1, 0, -1):
            if _is_markdown(self._open[index]) or self._open[index].name in holders:
                break
            if self._open[index].name in ended:
                del self._open[index:]
        self.open(Element(tag.name, line, line, attributes=tag.attributes, holds_tags=True))
        if tag.name in EMPTY or re.search(r"""[\s"'<]\w*/>$""", html[-20:]):
            self.close(tag.name, line)


def _pieces(text: str) -> Iterator[tuple[str, bool]]:
    at = 0
    for match in re.finditer(_IN_TEXT, text) if "<" in text else ():
        if match["tag"] and not has_words(match[0]):
            yield from ((text[at : match.start()], False), (match[0], True))
            at = match.end()
    yield text[at:], False
