"""Obsidian's `[[links]]` and `![[embeds]]`, as tokens."""

import re

from markdown_it.rules_inline import StateInline

# A page's name has a letter in it, so `[[1|2]]` is a tile in brackets.
_LINK = re.compile(r"(!?)\[\[(?=[^\[\]|\n]{0,300}?[^\W\d_])([^\[\]|\n]++)(?:\|([^\[\]\n]*+))?\]\]")


def link(state: StateInline, silent: bool) -> bool:
    """Like a note, it hides from a link that is looking ahead."""
    match = None if silent else _LINK.match(state.src, state.pos, state.posMax)
    if match is None or state.src.startswith("(", match.end()):
        return False
    token = state.push("wiki_embed" if match[1] else "wiki_link", "", 0)
    token.content, token.meta = match[0], {"name": match[2].strip(), "text": match[3] or ""}
    state.pos = match.end()
    return True
