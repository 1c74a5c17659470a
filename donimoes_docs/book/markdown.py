"""Markdown to tokens: CommonMark with tables, strikethrough, footnotes and heading attributes."""

import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.parser_block import ParserBlock
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote.index import footnote_def

from donimoes_docs.book.ruled_tables import ruled_table
from donimoes_docs.book.source import Excerpt, Source
from donimoes_docs.book.tags import is_prose
from donimoes_docs.diagnostics import Diagnostic, FileError, Span

MOST_LEVELS = 50

# Each `[` costs as many steps as links may look ahead through brackets inside brackets.
_MOST_BRACKETS = 12
_MOST_MARKS = 100_000
_RULE = re.compile(r"-[- ]*+|\*[* ]*+|_[_ ]*+")
_NOTE = re.compile(r"\[\^([^ \n\[\]]+)\]")
_ATTRIBUTE = r"""(?:[#.][\w-]+|[\w-]+\s*=\s*(?:"[^"]*"|'[^']*'|“[^”]*”|[\w.-]+(?:,\s*[\w-]+(?![\w-]|\s*=))*))"""  # noqa: E501
_ATTRIBUTES = re.compile(rf"\{{:?\s*((?:{_ATTRIBUTE}(?:[\s,]+|(?=\}})))+)\}}")

_InlineRule = Callable[[StateInline, bool], bool]


def tokenize(source: Source, after_line: int) -> list[Token]:
    """Links, images, tags and notes have their offsets in `meta["at"]`, and a heading's opening
    token its attributes in `meta["attributes"]`. Raises FileError past the limit of nesting.
    """
    text = "\n" * after_line + "\n".join(source.tidy_lines[after_line:])
    return _parser().parse(text, {"source": source, "depth": 0})


def tokenize_line(text: Excerpt) -> list[Token]:
    """The inline tokens of a record's comment."""
    return _parser().parseInline(text.text, {"source": text.source})[0].children or []


def too_deep(span: Span) -> FileError:
    message = f"this is nested {MOST_LEVELS + 1} deep, and the limit is {MOST_LEVELS} levels"
    return FileError(Diagnostic("too-deep", message, span))


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Every link is parsed, so that an unsafe one can be reported at its place."""
        return True


class _Blocks(ParserBlock):
    def tokenize(self, state: StateBlock, startLine: int, endLine: int) -> None:
        """This is called for the file, and again for each quote, list item and note."""
        if state.env["depth"] > MOST_LEVELS:
            raise too_deep(state.env["source"].span(startLine + 1))
        state.env["depth"] += 1
        super().tokenize(state, startLine, endLine)
        state.env["depth"] -= 1


@cache
def _parser() -> MarkdownIt:
    # A list is two levels to markdown-it, which drops whatever is past its own limit in silence.
    parser = _Parser("commonmark", {"maxNesting": 2 * MOST_LEVELS + 10})
    parser.block = _Blocks()
    parser.enable("strikethrough")
    interrupts = ["paragraph", "reference", "blockquote"]
    parser.block.ruler.at("html_block", _comment, {"alt": interrupts})
    parser.block.ruler.before("table", "ruled_table", ruled_table)
    parser.block.ruler.at("hr", _rule, {"alt": [*interrupts, "list"]})
    parser.block.ruler.before("reference", "footnote_def", footnote_def, {"alt": interrupts[:2]})
    parser.core.ruler.after("block", "attributes", _take_heading_attributes)
    parser.core.ruler.after("block", "marks", _refuse_too_many_marks)
    for name in "link", "image", "autolink":
        parser.inline.ruler.at(name, _placed(getattr(rules_inline, name)))
    parser.inline.ruler.at("html_inline", _placed(_tag))
    parser.inline.ruler.after("image", "footnote_ref", _placed(_note))
    return parser


def _comment(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Only a comment is an HTML block. Under any other tag, diagrams would go unchecked."""
    begins = state.bMarks[start] + state.tShift[start]
    if not state.src.startswith("<!--", begins):
        return False
    _, closes, after = state.src[begins + 2 : state.eMarks[start]].partition("-->")
    return not (closes and after.strip()) and rules_block.html_block(state, start, end, silent)


def _rule(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """markdown-it's own reads a line of `- - - x` slowly, and again at each level of its list."""
    begins = state.bMarks[start] + state.tShift[start]
    is_rule = _RULE.fullmatch(state.src, begins, state.eMarks[start])
    return bool(is_rule) and rules_block.hr(state, start, end, silent)


def _refuse_too_many_marks(state: StateCore) -> None:
    """Each mark is a token before any nesting is known, and a million of them take 1 GB."""
    for token in state.tokens:
        if token.type == "inline" and token.map and len(token.content) > _MOST_MARKS:
            marks = sum(map(token.content.count, "*_~["))
            if marks > _MOST_MARKS:
                message = (
                    f"this paragraph has {marks:,} of the marks `*`, `_`, `~` and `[`, "
                    f"and the limit is {_MOST_MARKS:,}"
                )
                span = state.env["source"].span(token.map[0] + 1)
                raise FileError(Diagnostic("too-large", message, span))


def _tag(state: StateInline, silent: bool) -> bool:
    start = state.pos
    if not rules_inline.html_inline(state, True):
        return False
    html, state.pos = state.src[start : state.pos], start
    return not is_prose(html, state.src) and rules_inline.html_inline(state, silent)


def _note(state: StateInline, silent: bool) -> bool:
    """The plug-in's own rule takes quadratic time on a run of `[^`.

    A link looks ahead silently, and gives up at any token that starts with `[`. It sees no note.
    """
    match = None if silent else _NOTE.match(state.src, state.pos, state.posMax)
    if match:
        state.push("footnote_ref", "", 0).meta = {"label": match[1]}
        state.pos = match.end()
    return bool(match)


def _placed(rule: _InlineRule) -> _InlineRule:
    def placed(state: StateInline, silent: bool) -> bool:
        if silent and state.level > _MOST_BRACKETS:
            state.pos = state.posMax  # as markdown-it does at its own limit
            return True
        start, count = state.pos, len(state.tokens) + bool(state.pending)
        matched = rule(state, silent)
        if matched and not silent and count < len(state.tokens):
            state.tokens[count].meta["at"] = start, state.pos
        return matched

    return placed


def _take_heading_attributes(state: StateCore) -> None:
    for opening, inline in zip(state.tokens, state.tokens[1:], strict=False):
        if opening.type == "heading_open" and inline.content.endswith("}"):
            start = inline.content.rfind("{", -1000)
            match = _ATTRIBUTES.fullmatch(inline.content, start) if start >= 0 else None
            if match and not inline.content.endswith("\\", 0, start):
                opening.meta["attributes"] = re.findall(_ATTRIBUTE, match[1])
                inline.content = inline.content[:start].rstrip()
