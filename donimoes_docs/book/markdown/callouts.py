"""Callouts as GitHub, Obsidian, MkDocs and pandoc spell them. All become the same element.

The plug-ins' own rules do not serve. Their alerts take no title, their admonition ends at two
blank lines inside a diagram, and their container ends at a `:::` inside a fence.
"""

import re
from typing import NamedTuple

from markdown_it.rules_block import StateBlock, paragraph

from donimoes_docs.book.nodes import CalloutKind, Fold

_ALIKE: dict[CalloutKind, str] = {
    "note": "info abstract summary tldr todo quote cite question help faq seealso",
    "tip": "success check done",
    "important": "",
    "warning": "attention",
    "caution": "danger error failure fail missing bug",
    "example": "",
    "hint": "details spoiler solution answer",
}
KINDS = {word: kind for kind, words in _ALIKE.items() for word in (kind, *words.split())}

_ALERT = re.compile(r"\[!([^\W\d][\w-]*)\]([+-]?)(?: +(.*))?")
COLONS = re.compile(r":{3,}+ *+(?:(\{[^{}]*+\})|([^\W\d][\w-]*+)(?=[ \[:]|$))(.*)")
CLOSING_COLONS = re.compile(r":{3,}")
# MkDocs's tab, `=== "Title"`, holds its body as an admonition does. So does `??? "Title"`.
_ADMONITION = re.compile(r"""(!!!|\?\?\?\+?|===[!+]*(?= +"))(?: *([^\W\d][\w-]*+)|(?= +"))( .*)?""")
_QUOTED_TITLE = re.compile(r"""[\w -]*+["“](.*)["”]""")
_FOLDS: dict[str, Fold] = {"-": "shut", "???": "shut", "+": "open", "???+": "open"}
_INDENT = 4


class Opening(NamedTuple):
    """`title` is markdown, and is empty where the kind's own name will do."""

    kind: CalloutKind
    title: str
    fold: Fold

    @classmethod
    def of(cls, word: str, title: str | None = "", mark: str = "") -> "Opening":
        """A kind that we do not have is shown as the nearest, under its own name."""
        word = word.lower()
        kind = KINDS.get(word, "note")
        fold = _FOLDS.get(mark, "shut" if word in ("details", "spoiler") else "")
        own = "" if word == kind else word.replace("-", " ").capitalize()
        return cls(kind, (title or "").strip() or own, fold)


def colon_opening(line: re.Match[str]) -> Opening | None:
    """None for one of pandoc's divisions that is no callout."""
    braces, word, title = line[1], line[2], line[3].strip(": ")
    if not braces:
        title = title[1:-1] if title[:1] + title[-1:] in ("[]", '""') else title
        return None if word.lower() in ("center", "centre") else Opening.of(word, title)
    words = re.findall(r"[{. ](?:callout-)?(\w+)(?![\w=-])", re.sub(r'"[^"]*"', "", braces))
    named = re.search(r'title="([^"]*)"', braces)
    mark = "-" if re.search('collapse="?true', braces) else ""
    word = next((each for each in words if each.lower() in KINDS), None)
    return Opening.of(word, named[1] if named else title, mark) if word else None


def text_of(state: StateBlock, line: int, starts: str | tuple[str, ...]) -> str:
    """The line less its margin, if it starts so and is not code."""
    begins = state.bMarks[line] + state.tShift[line]
    if not state.src.startswith(starts, begins, state.eMarks[line]) or state.is_code_block(line):
        return ""
    return state.src[begins : state.eMarks[line]].rstrip()


def alert(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The first line of a quote makes a callout of it."""
    is_first = state.tokens and state.tokens[-1].type == "blockquote_open"
    is_first = is_first and "callout" not in state.tokens[-1].meta
    match = _ALERT.fullmatch(text_of(state, start, "[!")) if is_first else None
    if match:
        quote = state.tokens[-1]
        assert quote.map is not None
        quote.meta["callout"] = Opening.of(match[1], match[3], match[2])
        quote.map[0] = start  # past any empty lines of the quote
        state.line = start + 1
        if state.line < end and state.sCount[state.line] < 0:  # it goes on with no `>`
            paragraph(state, state.line, end, silent)
    return bool(match)


def admonition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A line such as `??? What now` is prose, unless a body is indented under it."""
    match = _ADMONITION.fullmatch(text_of(state, start, ("!!!", "???", "===")))
    if match is None:
        return False
    indent, stop = max(state.sCount[start], state.blkIndent) + _INDENT, start + 1
    for line in range(start + 1, end):
        if not state.isEmpty(line):
            if state.sCount[line] < indent:
                break
            stop = line + 1
    word, rest = match[2] or "", (match[3] or "").strip()
    quoted = _QUOTED_TITLE.fullmatch(rest)
    is_evident = word.lower() in KINDS and quoted
    if stop == start + 1 and not is_evident:
        return False
    if silent:
        return True
    title = quoted[1] if quoted else "" if rest in ("inline", "inline end") else rest
    token = state.push("callout_open", "", 1)
    token.map, token.meta = [start, stop], {"callout": Opening.of(word, title, match[1])}
    outer = state.blkIndent, state.lineMax
    state.blkIndent, state.lineMax = indent, stop
    state.md.block.tokenize(state, start + 1, stop)
    state.blkIndent, state.lineMax = outer
    state.push("callout_close", "", -1)
    state.line = stop
    return True


def colons(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A token for the line alone. `element_tree.py` pairs them, or makes text of them again."""
    text = text_of(state, start, ":::")
    closes = state.env.get("has_colons") and CLOSING_COLONS.fullmatch(text)
    if not (text and (closes or COLONS.fullmatch(text))):
        return False
    if not silent:
        token = state.push("colons", "", 0)
        token.map, token.content = [start, start + 1], text
        state.env["has_colons"], state.line = True, start + 1
    return True
