"""Obsidian's `%% comments %%`, `[[links]]` and `![[embeds]]`, as tokens."""

import re

from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from donimoes_docs.book.markdown.callouts import text_of

COMMENT = re.compile(r"%%(?<![\w%]%%)(?!%)(?:[^%]|%(?!%))++%%")
# A page's name has a letter in it, so `[[1|2]]` is a tile in brackets.
_LINK = re.compile(r"(!?)\[\[(?=[^\[\]|\n]{0,300}?[^\W\d_])([^\[\]|\n]++)(?:\|([^\[\]\n]*+))?\]\]")


def block_comment(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """It starts one line and ends another, and may hold blank lines."""
    text = text_of(state, start, "%%")
    if not text or text.startswith("%%%") or "%%" in text[2:]:
        return False
    for line in range(start + 1, end):
        text = state.src[state.bMarks[line] : state.eMarks[line]].rstrip()
        if "%%" in text or (text and state.sCount[line] < state.blkIndent):
            break
    else:
        return False
    if not text.endswith("%%") or text.count("%%") > 1 or text[-3:-2].isdigit():
        return False
    if not silent:
        token = state.push("html_block", "", 0)
        token.map, token.content, state.line = [start, line + 1], "<!-- -->", line + 1
    return True


def comment(state: StateInline, silent: bool) -> bool:
    match = state.src[state.pos] == "%" and COMMENT.match(state.src, state.pos, state.posMax)
    if match:
        if not silent:
            state.push("html_inline", "", 0).content = "<!-- -->"
        state.pos = match.end()
    return bool(match)


def link(state: StateInline, silent: bool) -> bool:
    """Like a note, it hides from a link that is looking ahead."""
    match = None if silent else _LINK.match(state.src, state.pos, state.posMax)
    if match is None or state.src.startswith("(", match.end()):
        return False
    token = state.push("wiki_embed" if match[1] else "wiki_link", "", 0)
    token.content, token.meta = match[0], {"name": match[2].strip(), "text": match[3] or ""}
    state.pos = match.end()
    return True
