"""Markdown to tokens: CommonMark with tables, strikethrough, footnotes and heading attributes."""

import re
from collections.abc import Callable
from functools import cache, partial

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote.index import footnote_def, footnote_ref

from donimoes_docs.book.source import Source
from donimoes_docs.diagnostics import Diagnostic, FileError, Span

MOST_LEVELS = 50

_CONTAINERS = ("blockquote", "list_item", "footnote_reference")
_ATTRIBUTE = r"""(?:[#.][\w-]+|[\w-]+\s*=\s*(?:"[^"]*"|'[^']*'|“[^”]*”|[\w.-]+(?:,\s*[\w-]+(?![\w-]|\s*=))*))"""  # noqa: E501
_ATTRIBUTES = re.compile(rf"\{{:?\s*((?:{_ATTRIBUTE}(?:[\s,]+|(?=\}})))+)\}}")

_InlineRule = Callable[[StateInline, bool], bool]


def tokenize(source: Source, after_line: int) -> list[Token]:
    """Links, images, tags and notes have their offsets in `meta["at"]`, and a heading's opening
    token its attributes in `meta["attributes"]`. Raises FileError past the limit of nesting.
    """
    text = "\n" * after_line + "\n".join(source.tidy_lines[after_line:])
    return _parser().parse(text, {"source": source})


def too_deep(span: Span) -> FileError:
    message = f"this is nested {MOST_LEVELS + 1} deep, and the limit is {MOST_LEVELS} levels"
    return FileError(Diagnostic("too-deep", message, span))


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Every link is parsed, so that an unsafe one can be reported at its place."""
        return True


@cache
def _parser() -> MarkdownIt:
    # A list is two levels to markdown-it, which drops whatever is past its own limit in silence.
    parser = _Parser("commonmark", {"maxNesting": 2 * MOST_LEVELS + 10})
    parser.enable(["table", "strikethrough"])
    interrupts = ["paragraph", "reference", "blockquote"]
    parser.block.ruler.at("html_block", _comment, {"alt": interrupts})
    parser.block.ruler.before("reference", "footnote_def", footnote_def, {"alt": interrupts[:2]})
    parser.core.ruler.after("block", "nesting", _refuse_deep_nesting)
    parser.core.ruler.after("nesting", "attributes", _take_heading_attributes)
    for name in "link", "image", "autolink", "html_inline":
        parser.inline.ruler.at(name, _placed(getattr(rules_inline, name)))
    notes = partial(footnote_ref, always_match=True)
    parser.inline.ruler.after("image", "footnote_ref", _placed(notes))
    return parser


def _comment(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Only a comment is an HTML block. Under any other tag, diagrams would go unchecked."""
    begins = state.bMarks[start] + state.tShift[start]
    if not state.src.startswith("<!--", begins):
        return False
    closes = state.src.find("-->", begins + 2)
    if closes >= 0 and closes < state.eMarks[start] and _has_text_after(state, closes):
        return False
    return rules_block.html_block(state, start, end, silent)


def _has_text_after(state: StateBlock, closes: int) -> bool:
    end = state.src.find("\n", closes)
    return bool(state.src[closes + 3 : end if end >= 0 else None].strip())


def _placed(rule: _InlineRule) -> _InlineRule:
    def placed(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens) + bool(state.pending)
        matched = rule(state, silent)
        if matched and not silent and count < len(state.tokens):
            state.tokens[count].meta["at"] = start, state.pos
        return matched

    return placed


def _refuse_deep_nesting(state: StateCore) -> None:
    depth = 0
    for token in state.tokens:
        if token.type.startswith(_CONTAINERS):
            depth += token.nesting
            if depth > MOST_LEVELS and token.map:
                raise too_deep(state.env["source"].span(token.map[0] + 1))


def _take_heading_attributes(state: StateCore) -> None:
    for opening, inline in zip(state.tokens, state.tokens[1:], strict=False):
        if opening.type == "heading_open" and inline.content.endswith("}"):
            start = inline.content.rfind("{", -1000)
            match = _ATTRIBUTES.fullmatch(inline.content, start) if start >= 0 else None
            if match and not inline.content.endswith("\\", 0, start):
                opening.meta["attributes"] = re.findall(_ATTRIBUTE, match[1])
                inline.content = inline.content[:start].rstrip()
