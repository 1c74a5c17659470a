"""Chinese and Japanese have no spaces between words, so a wrapped line of them gains none."""

import re

from markdown_it.token import Token

_PUNCTUATION = "\u3000-\u303f\uff01-\uff0f\uff1a-\uff20\uff5b-\uff65"
# Han, kana, Bopomofo and the full-width forms. Korean has spaces.
_UNSPACED = "\u2e80-\u312f\u3190-\u31ff\u3400-\u9fff\uf900-\ufaff\uff00-\uff9f\U00020000-\U0003ffff"
_FIRST_UNSPACED = _UNSPACED[0]
_SHARED = "0-9“”‘’…—·"
# A line end that is no space. It is slow to compile, and most books never need it.
WRAP = (
    f"(?<=[{_UNSPACED}])\n(?=[{_UNSPACED}{_SHARED}])|(?<=[{_SHARED}])\n(?=[{_UNSPACED}])"
    f"|(?<=[{_PUNCTUATION}])\n|\n(?=[{_PUNCTUATION}])"
)


def without_wraps(tokens: list[Token]) -> list[Token]:
    """Inline tokens, less each such line end. A style or a link may start or stop at one."""
    shown = [_shown(token) for token in tokens]
    whole = "".join(shown)
    if max(whole, default="") < _FIRST_UNSPACED:
        return tokens
    wraps = {match.start() for match in re.finditer(WRAP, whole)}
    kept, at = [], 0
    for token, text in zip(tokens, shown, strict=True):
        if not (token.type == "softbreak" and at in wraps):
            kept.append(token)
        at += len(text)
    return kept


def _shown(token: Token) -> str:
    match token.type:
        case "softbreak":
            return "\n"
        case "text" | "code_inline":
            return token.content
        case "tile":
            return "0"  # It stands among words as a number does.
        case "html_inline" | "comment" | "footnote_ref":
            return ""
    return "" if token.nesting else " "
