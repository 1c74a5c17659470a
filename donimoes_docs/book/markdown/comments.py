"""`<!-- -->` and `%% %%` comments, which may hold blank lines and whole blocks."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from markdown_it import rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from donimoes_docs.book.markdown.callouts import text_of
from donimoes_docs.book.markdown.elements import Element
from donimoes_docs.book.text.source import Excerpt, Source
from donimoes_docs.diagnostics import Diagnostic, Span

PERCENT_COMMENT = re.compile(r"%%(?<![\w%]%%)(?!%)(?:[^%]|%(?!%))++%%")
_MARKS = re.compile(
    r"\\.|(?<!`)(`++).{1,2000}?(?<!`)\1(?!`)"
    rf"|(?P<whole><!(?=--).*?-->|{PERCENT_COMMENT.pattern})"
    r"|(?P<start><!--|(?<![\w%])%%(?!%))|(?P<end>(?<![\d%])%%$)",
    re.S | re.M,
)
_SECOND_START = re.compile(r"\n.*<!--")


def comment_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """It starts a line and ends one. No other HTML is a block, or diagrams would go unchecked."""
    text = text_of(state, start, ("<!--", "%%"))
    is_html = text.startswith("<!--")
    if not text or text.startswith("%%%") or (not is_html and "%%" in text[2:]):
        return False
    begins = state.bMarks[start] + state.tShift[start]
    stop = _end_of_comment(state, "<!--" if is_html else "%%", begins + 2, end)
    if stop is None and not is_html:
        return False
    stop = stop or state.eMarks[end - 1]
    last = bisect_left(state.eMarks, stop)
    if state.src[stop : state.eMarks[last]].strip():
        return False
    if not silent:
        token = state.push("comment", "", 0)
        token.map, token.content, state.line = [start, last + 1], state.src[begins:stop], last + 1
    return True


def commented_paragraph(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A paragraph, which goes on to the end of any comment that starts in it."""
    rules_block.paragraph(state, start, end, silent)
    opening, inline = state.tokens[-3:-1]
    read = 0
    while mark := next((m for m in _marks(inline.content, read) if m["start"]), None):
        first = state.line
        stop = _end_of_comment(state, mark[0], state.eMarks[first - 1], end)
        if stop is None:
            break
        last = bisect_left(state.eMarks, stop)
        rules_block.paragraph(state, last, end, silent)
        rest = state.tokens[-2].content
        del state.tokens[-3:]
        inline.content += "\n" + state.getLines(first, last, state.blkIndent, True) + rest
        opening.map = inline.map = [start, state.line]
        read = mark.start()
    return True


def percent_comment(state: StateInline, silent: bool) -> bool:
    match = PERCENT_COMMENT.match(state.src, state.pos, state.posMax)
    if match:
        if not silent:
            state.push("comment", "", 0)
        state.pos = match.end()
    return bool(match)


def _end_of_comment(state: StateBlock, mark: str, after: int, end: int) -> int | None:
    """`%%` also starts a comment, so over several lines it ends one only at a line's end."""
    closer = "%%" if mark == "%%" else "-->"
    found = state.src.find(closer, after, state.eMarks[end - 1])
    if found < 0:
        return None
    stop = found + len(closer)
    rest = state.src[stop : state.eMarks[bisect_left(state.eMarks, stop)]]
    return None if mark == "%%" and (rest.strip() or state.src[found - 1].isdigit()) else stop


def _marks(text: str, start: int = 0) -> Iterator[re.Match[str]]:
    """Each whole comment outside code, as far as the first mark that lacks its other half."""
    for match in _MARKS.finditer(text, start) if "<!--" in text or "%%" in text else ():
        if match.lastgroup:
            yield match
            if match["start"]:
                return


def comments_in(root: Element, source: Source) -> Iterator[tuple[Span, str]]:
    """Where each comment starts, and its text. One that is not closed may be only its mark."""
    for element in root.walk():
        if element.name == "comment" and element.token:
            yield source.span(element.line), element.token.content
        elif element.words:
            excerpt = Excerpt(source, element.words.line, element.words.text)
            yield from ((excerpt.span_of(*mark.span()), mark[0]) for mark in _marks(excerpt.text))


def unclosed_comments(comments: list[tuple[Span, str]], source: Source) -> Iterator[Diagnostic]:
    """A file's only `%%` is text."""
    suspect = None
    has_several = source.text.count("%%") > 1
    for span, text in comments:
        if text.startswith("<!--"):
            if not text.endswith("-->") or _SECOND_START.search(text):
                hints = "end it with `-->`", "to mean the text, write `\\<!--`"
                yield _unclosed(span, hints)
        elif text != "%%":
            # One that lacks its end takes the next one's start, and a later mark is left over.
            suspect = span if "```" in text or "\n#" in text else suspect
        elif has_several:
            hints = "end it with `%%` at the end of a line", "to mean the text, write `\\%%`"
            yield _unclosed(suspect or span, hints)
            suspect = None


def _unclosed(span: Span, hints: tuple[str, ...]) -> Diagnostic:
    message = "this comment is not closed, so there is no telling what it should hide"
    return Diagnostic("unclosed-block", message, span, hints)
