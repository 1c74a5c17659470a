"""Markdown to a tree: CommonMark, with what GitHub, MkDocs, pandoc and Obsidian add to it."""

import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.parser_block import ParserBlock
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType
from mdit_py_plugins.deflist.index import deflist_plugin
from mdit_py_plugins.footnote.index import footnote_def
from mdit_py_plugins.gfm_autolink.index import gfm_autolink_plugin

from donimoes_docs.book.markdown import callouts, comments, obsidian
from donimoes_docs.book.markdown.attributes import BRACES, LONGEST_BRACES, attributes_in, named
from donimoes_docs.book.markdown.element_tree import DIVISION, element_tree, tag_line
from donimoes_docs.book.markdown.elements import Document, Element
from donimoes_docs.book.markdown.hidden import drop_hidden_blocks, shown_tokens
from donimoes_docs.book.markdown.html_elements import reshape_html
from donimoes_docs.book.markdown.html_tags import is_prose
from donimoes_docs.book.markdown.inline_tiles import reference, tile
from donimoes_docs.book.markdown.line_wraps import without_wraps
from donimoes_docs.book.markdown.nesting import MOST_LEVELS, too_deep
from donimoes_docs.book.markdown.preformatted import preformatted
from donimoes_docs.book.markdown.ruled_tables import ruled_table
from donimoes_docs.book.text.source import Excerpt, Source
from donimoes_docs.diagnostics import Diagnostic, FileError
from donimoes_docs.memory import recall
from donimoes_docs.tiles import CHARACTER

# Each `[` costs as many steps as links may look ahead through brackets inside brackets.
_MOST_BRACKETS = 12
_MOST_MARKS = 100_000
_RULE = re.compile(r"-[- ]*+|\*[* ]*+|_[_ ]*+")
_NOTE = re.compile(r"\[\^([^ \n\[\]]+)\]")

# Our own blocks, by the character that starts them.
_MARKED_BLOCKS = {
    **dict.fromkeys("!?=", (callouts.admonition,)),
    ":": (callouts.colons,),
    "<": (preformatted, tag_line, comments.comment_block),
    "%": (comments.comment_block,),
}


def read_document(source: Source, after_line: int, diagnostics: list[Diagnostic]) -> Document:
    """Links, images, tags, tiles and notes have their offsets in their token's `meta["at"]`, and
    an image its attributes in `meta["attributes"]`. Raises FileError past a limit.
    """
    document, found = recall(_parse, source, after_line)
    diagnostics += found
    return document


def _parse(source: Source, after_line: int) -> tuple[Document, list[Diagnostic]]:
    parser, tokens, diagnostics = _parser(), list[Token](), list[Diagnostic]()
    text = "\n" * after_line + "\n".join(source.tidy_lines[after_line:])
    env = {"source": source, "depth": 0}
    parser.block.parse(text, parser, env, tokens)
    root = element_tree(tokens, source)

    found = [*comments.comments_in(root, source)]
    diagnostics += comments.unclosed_comments(found, source)
    hidden = [*drop_hidden_blocks(root, source, diagnostics)]
    divisions = [each for each in root.walk() if each.name == DIVISION and each.is_closed]
    reshape_html(root, source, diagnostics)

    for element in root.walk():
        if element.is_heading:
            _take_braces(element)
        if words := element.words:
            words.tokens = tokenize_line(Excerpt(source, words.line, words.text), diagnostics, env)
    return Document(root, found, hidden, divisions), diagnostics


def tokenize_line(
    text: Excerpt, diagnostics: list[Diagnostic], env: EnvType | None = None
) -> list[Token]:
    """Inline tokens. `env` has a file's link references. Raises FileError past a limit."""
    _refuse_if_too_many_marks(text.text, text.source, text.line)
    tokens = _parser().parseInline(text.text, env)[0].children or []
    tokens = shown_tokens(tokens, text, diagnostics)
    return tokens if text.text.isascii() else without_wraps(tokens)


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
    parser.block.ruler.at("html_block", _marked_block, {"alt": interrupts})
    parser.block.ruler.at("paragraph", comments.commented_paragraph)
    parser.block.ruler.before("table", "ruled_table", ruled_table)
    parser.block.ruler.at("hr", _rule, {"alt": [*interrupts, "list"]})
    parser.block.ruler.before("reference", "footnote_def", footnote_def, {"alt": interrupts[:2]})
    parser.block.ruler.at("reference", reference)
    parser.block.ruler.before("ruled_table", "alert", callouts.alert)
    _add_definitions(parser, interrupts)
    gfm_autolink_plugin(parser)
    parser.disable(["gfm_autolink_email", "image", "autolink", "html_inline"])
    parser.inline.ruler.at("link", _marked_inline)
    return parser


def _marked_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    begins = state.bMarks[start] + state.tShift[start]
    for rule in _MARKED_BLOCKS.get(state.src[begins : begins + 1], ()):
        if rule(state, start, end, silent):
            return True
    return False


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


def _image(state: StateInline, silent: bool) -> bool:
    if not rules_inline.image(state, silent):
        return False
    if braces := BRACES.match(state.src, state.pos, min(state.posMax, state.pos + LONGEST_BRACES)):
        state.pos = braces.end()
        if not silent:
            state.tokens[-1].meta["attributes"] = dict(map(named, attributes_in(braces)))
    return True


def _rule(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """markdown-it's own reads a line of `- - - x` slowly, and again at each level of its list."""
    begins = state.bMarks[start] + state.tShift[start]
    is_rule = _RULE.fullmatch(state.src, begins, state.eMarks[start])
    return bool(is_rule) and rules_block.hr(state, start, end, silent)


def _refuse_if_too_many_marks(text: str, source: Source, line: int) -> None:
    """Each mark is a token before any nesting is known, and a million of them take 1 GB."""
    if len(text) > _MOST_MARKS:
        marks = sum(map(text.count, "*_~[")) + len(re.findall(CHARACTER, text))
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


# Links, images, tags and our own inlines, by the character that starts them.
_MARKED_INLINES: dict[str, tuple[Callable[[StateInline, bool], bool], ...]] = {
    "[": (rules_inline.link, obsidian.link, tile, _note),
    "!": (_image, obsidian.link),
    "<": (rules_inline.autolink, _tag),
    "%": (comments.percent_comment,),
}


def _marked_inline(state: StateInline, silent: bool) -> bool:
    """The first token of each is given its place in the text."""
    if silent and state.level > _MOST_BRACKETS:
        state.pos = state.posMax  # as markdown-it does at its own limit
        return True
    start, count = state.pos, len(state.tokens) + bool(state.pending)
    for rule in _MARKED_INLINES.get(state.src[start], ()):
        if rule(state, silent):
            if not silent and count < len(state.tokens):
                state.tokens[count].meta["at"] = start, state.pos
            return True
    return False


def _take_braces(heading: Element) -> None:
    if heading.words and (text := heading.words.text).endswith("}"):
        start = text.rfind("{", -LONGEST_BRACES)
        match = BRACES.fullmatch(text, start) if start >= 0 else None
        if match and not text.endswith("\\", 0, start):
            heading.braces += attributes_in(match)
            heading.words.text = text[:start].rstrip()
