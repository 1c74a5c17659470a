"""`<pre>` as a block with no name, which is a diagram if it reads as one."""

import re
from html import unescape

from markdown_it.rules_block import StateBlock

from donimoes_docs.book.markdown.callouts import text_of
from donimoes_docs.book.markdown.html_tags import STYLES, WRAPPERS

_ATTRIBUTES = r"""(?:\s++[\w-]++=(?:"[^"<]*+"|'[^'<]*+'|[\w-]++))*+\s*+"""
_OPENING = re.compile(rf"(?i)<pre{_ATTRIBUTES}>")
_DRESSING = rf"(?i)</?(?:{'|'.join((*STYLES, *WRAPPERS))}){_ATTRIBUTES}>"
_MORE_THAN_TEXT = r"(?i)<(?:img\s|a\s|br\s?/?>|!--)"


def preformatted(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """It starts one line and ends another. Any other `<pre>` is code within a paragraph."""
    if not _OPENING.match(text_of(state, start, ("<pre", "<PRE"))):
        return False
    for last in range(start, end):
        text = state.src[state.bMarks[last] + state.tShift[last] : state.eMarks[last]].lower()
        if last > start and ("<pre" in text or (text and state.sCount[last] < state.blkIndent)):
            return False
        if "</pre>" in text:
            break
    else:
        return False
    typed = state.getLines(start, last + 1, state.sCount[start], False)
    if text.partition("</pre>")[2].strip() or re.search(_MORE_THAN_TEXT, typed):
        return False
    if not silent:
        code = unescape(re.sub(_DRESSING, "", typed)).rstrip()
        token = state.push("code_block", "", 0)
        token.map, token.content = [start, last + 1], code.removeprefix("\n") + "\n"
        token.meta = {"is_pre": True, "starts_below": code.startswith("\n")}
        state.line = last + 1
    return True
