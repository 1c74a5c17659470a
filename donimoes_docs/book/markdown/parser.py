"""Markdown to tokens: CommonMark, with what GitHub, MkDocs, pandoc and Obsidian add to it."""

import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.parser_block import ParserBlock
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.deflist.index import deflist_plugin
from mdit_py_plugins.footnote.index import footnote_def
from mdit_py_plugins.gfm_autolink.index import gfm_autolink_plugin

from donimoes_docs.book.files.source import Excerpt, Source
from donimoes_docs.book.markdown import callouts, obsidian
from donimoes_docs.book.markdown.attributes import BRACES, LONGEST_BRACES, attributes_in, named
from donimoes_docs.book.markdown.html_blocks import read_elements
from donimoes_docs.book.markdown.html_tags import is_prose
from donimoes_docs.book.markdown.html_tree import tag_line
from donimoes_docs.book.markdown.inline_tiles import reference, tile
from donimoes_docs.book.markdown.nesting import MOST_LEVELS, too_deep
from donimoes_docs.book.markdown.preformatted import preformatted
from donimoes_docs.book.markdown.ruled_tables import ruled_table
from donimoes_docs.diagnostics import Diagnostic, FileError
from donimoes_docs.tiles import CHARACTER

# Each `[` costs as many steps as links may look ahead through brackets inside brackets.
_MOST_BRACKETS = 12
_MOST_MARKS = 100_000
_RULE = re.compile(r"-[- ]*+|\*[* ]*+|_[_ ]*+")
# It starts with a word, which is no list's number, and has no bar to make it a table's head.
_PLAIN_LINE = re.compile(r"(?:[^\W\d_]|[0-9]++[^.)|\n])[^|\n]*+(?!\|)")
_INDENT = re.compile(r"\n[ \t]++")
_NOTE = re.compile(r"\[\^([^ \n\[\]]+)\]")
_TILE_CHARACTER = re.compile(CHARACTER)

_InlineRule = Callable[[StateInline, bool], bool]


def tokenize(source: Source, after_line: int, diagnostics: list[Diagnostic]) -> list[Token]:
    """Links, images, tags and notes have their offsets in `meta["at"]`, and an image or a heading's
    opening token its attributes in `meta["attributes"]`. Raises FileError past a limit.
    """
    text = "\n" * after_line + "\n".join(source.tidy_lines[after_line:])
    return _parser().parse(text, {"source": source, "depth": 0, "diagnostics": diagnostics})


def tokenize_line(text: Excerpt) -> list[Token]:
    """The inline tokens of a caption, or of a record's comment. Raises FileError past a limit."""
    _refuse_if_too_many_marks(text.text, text.source, text.line)
    return _parser().parseInline(text.text, {})[0].children or []


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Every link is parsed, so that an unsafe one can be reported at its place."""
        return True

    def normalizeLink(self, url: str) -> str:
        """An image's own bytes may be megabytes, which markdown-it would encode one by one."""
        return url if url[:5].lower() == "data:" else super().normalizeLink(url)


class _Blocks(ParserBlock):
    def tokenize(self, state: StateBlock, startLine: int, endLine: int) -> None:
        """This is called for the file, and again for each block that holds others."""
        if state.env["depth"] > MOST_LEVELS:
            raise too_deep(state.env["source"].span(startLine + 1))
        state.env["depth"] += 1
        super().tokenize(state, startLine, endLine)
        state.env["depth"] -= 1


@cache
def _parser() -> MarkdownIt:
    # A list is two levels to markdown-it, which drops whatever is past its own limit in silence.
    parser = _Parser("commonmark", {"maxNesting": 2 * MOST_LEVELS + 10, "tasklists": True})
    parser.block = _Blocks()
    parser.enable("strikethrough")
    interrupts = ["paragraph", "reference", "blockquote"]
    parser.block.ruler.at("html_block", _comment, {"alt": interrupts})
    parser.block.ruler.before("table", "ruled_table", ruled_table)
    parser.block.ruler.at("hr", _rule, {"alt": [*interrupts, "list"]})
    parser.block.ruler.before("reference", "footnote_def", footnote_def, {"alt": interrupts[:2]})
    parser.block.ruler.at("reference", reference)
    ours = callouts.admonition, callouts.colons, obsidian.block_comment, preformatted, tag_line
    for rule in ours:
        parser.block.ruler.before("html_block", rule.__name__, rule, {"alt": interrupts})
    parser.block.ruler.before("ruled_table", "alert", callouts.alert)
    _add_definitions(parser, interrupts)
    _pass_over_plain_lines(parser)
    _add_bare_addresses(parser)
    parser.core.ruler.after("block", "attributes", _take_heading_attributes)
    parser.core.ruler.after("block", "marks", _refuse_too_many_marks)
    parser.core.ruler.after("block", "elements", read_elements)
    parser.core.ruler.at("inline", _read_inlines)
    parser.inline.ruler.at("image", _placed(_image))
    for name in "link", "autolink":
        parser.inline.ruler.at(name, _placed(getattr(rules_inline, name)))
    parser.inline.ruler.at("html_inline", _placed(_tag))
    parser.inline.ruler.after("image", "footnote_ref", _placed(_note))
    parser.inline.ruler.after("image", "tile", tile)
    parser.inline.ruler.after("image", "wiki", _placed(obsidian.link))
    parser.inline.ruler.after("image", "comment", obsidian.comment)
    return parser


def _add_definitions(parser: MarkdownIt, interrupts: list[str]) -> None:
    """The plug-in also starts a meaning with `~`, which is a joint in a diagram."""
    deflist_plugin(parser)
    rules = parser.block.ruler
    theirs = rules.getRules("")[rules.get_active_rules().index("deflist")]

    def definitions(state: StateBlock, start: int, end: int, silent: bool) -> bool:
        line = start if silent else start + 1 + (start + 1 < end and state.isEmpty(start + 1))
        is_marked = line < end and state.src.startswith(
            ":", state.bMarks[line] + state.tShift[line]
        )
        return is_marked and theirs(state, start, end, silent)

    rules.at("deflist", definitions, {"alt": interrupts})


def _pass_over_plain_lines(parser: MarkdownIt) -> None:
    """Each line of a paragraph would be put twice to a dozen rules that might end it."""
    ruler = parser.block.ruler
    every_rule = ruler.getRules

    def interrupts(state: StateBlock, start: int, end: int, silent: bool) -> bool:
        if _PLAIN_LINE.match(state.src, state.bMarks[start] + state.tShift[start]):
            return False
        return any(rule(state, start, end, silent) for rule in every_rule("paragraph"))

    ruler.getRules = (  # type: ignore[method-assign]
        lambda chainName="": [interrupts] if chainName == "paragraph" else every_rule(chainName)
    )


def _add_bare_addresses(parser: MarkdownIt) -> None:
    """The plug-in would stop plain text at every `w`, and try every rule there."""
    stops = parser.inline.terminator_re.pattern
    gfm_autolink_plugin(parser)
    parser.inline.terminator_re = re.compile(rf"{stops}|www\.")
    parser.disable("gfm_autolink_email")


def _read_inlines(state: StateCore) -> None:
    """A paragraph with no markup is one token, where markdown-it makes two for each line."""
    parser = state.md.inline
    for index, token in enumerate(state.tokens):
        if token.type != "inline":
            continue
        text, token.children = token.content, token.children or []
        if (
            state.tokens[index - 1].type != "paragraph_open"
            or parser.terminator_re.search(text.replace("\n", " "))
            or "  \n" in text
        ):
            parser.parse(text, state.md, state.env, token.children)
        elif text:
            words = _INDENT.sub("\n", text.replace(" \n", "\n"))
            token.children.append(Token("text", "", 0, content=words))


def _image(state: StateInline, silent: bool) -> bool:
    if not rules_inline.image(state, silent):
        return False
    if braces := BRACES.match(state.src, state.pos, min(state.posMax, state.pos + LONGEST_BRACES)):
        state.pos = braces.end()
        if not silent:
            state.tokens[-1].meta["attributes"] = dict(map(named, attributes_in(braces)))
    return True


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
    for token in state.tokens:
        if token.type == "inline" and token.map and "source" in state.env:
            _refuse_if_too_many_marks(token.content, state.env["source"], token.map[0] + 1)


def _refuse_if_too_many_marks(text: str, source: Source, line: int) -> None:
    """Each mark is a token before any nesting is known, and a million of them take 1 GB."""
    if len(text) > _MOST_MARKS:
        marks = sum(map(text.count, "*_~[")) + len(_TILE_CHARACTER.findall(text))
        if marks > _MOST_MARKS:
            message = (
                f"this paragraph has {marks:,} of the marks `*`, `_`, `~` and `[`, "
                f"and the limit is {_MOST_MARKS:,}"
            )
            raise FileError(Diagnostic("too-large", message, source.span(line)))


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
            start = inline.content.rfind("{", -LONGEST_BRACES)
            match = BRACES.fullmatch(inline.content, start) if start >= 0 else None
            if match and not inline.content.endswith("\\", 0, start):
                opening.meta.setdefault("attributes", []).extend(attributes_in(match))
                inline.content = inline.content[:start].rstrip()
