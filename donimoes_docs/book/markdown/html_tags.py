"""The few HTML tags that an author may use. Each becomes a node, so none is ever passed on."""

import re
from collections.abc import Mapping
from functools import lru_cache
from html import unescape
from typing import NamedTuple, get_args

from donimoes_docs.book.nodes import Style

STYLES: dict[str, Style] = {style: style for style in get_args(Style)}
STYLES |= {"b": "strong", "i": "em", "del": "s", "ins": "u", "strike": "s"}
STYLES |= {"tt": "code", "samp": "code", "pre": "code", "cite": "em", "dfn": "em", "var": "em"}
# Only their content is kept.
WRAPPERS = ("span", "font", "picture", "source", "abbr", "big", "nobr", "wbr")
# Left open, one of these is more likely a word in angle brackets.
NEED_AN_END = ("strike", "tt", "samp", "pre", "cite", "dfn", "var", "abbr", "big", "nobr")
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCKS = (
    "p", "div", "center", "section", "blockquote", "details", "summary", "figure", "figcaption",
    "ul", "ol", "li", "dl", "dt", "dd", "table", "caption", "thead", "tbody", "tfoot", "tr", "th",
    "td", "colgroup", "col", "hr", "header", "footer", "nav", "main", "article", "aside", *HEADINGS,
)  # fmt: skip
EMPTY = ("hr", "col", "br", "img", "wbr", "source")
NEED_NO_END = (
    "p", "li", "tr", "td", "th", "caption", "dt", "dd", "thead", "tbody", "tfoot", "colgroup",
)  # fmt: skip
HARMLESS = (*sorted(STYLES), "br", "a", "img", *WRAPPERS)
COMMENT = "!--"

COMMENTS = re.compile(r"(?s)<!--.*?(?:-->|\Z)")
_TAG = re.compile(r"<(/?)([A-Za-z][A-Za-z0-9-]*)")
_ATTRIBUTE = re.compile(r"""\s([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'=<>`]+))""")
# The attributes that need no value.
_SWITCH = re.compile(
    r"(?i)alt|class|download|hidden|inert|ismap|itemscope|style|title|data-.*"
    r"|open|markdown|border|noshade|nowrap|compact|reversed|center"
)
_MARKS_A_TAG = {"href", "src", "class", "id", "style"}


class Tag(NamedTuple):
    name: str
    closes: bool = False
    attributes: Mapping[str, str] = {}


def is_prose(html: str, paragraph: str) -> bool:
    """Whether words between `<` and `>` only start like a tag that we keep, and would be lost.

    `<I pass this turn>` has words for attributes, and the key in `Press <S>` is never closed.
    """
    tag = read_tag(html)
    if tag is None or tag.closes or tag.name in (COMMENT, *BLOCKS):
        return False
    if tag.attributes.keys() & _MARKS_A_TAG:
        return False
    is_key = len(tag.name) == 1 and html[1].isupper()
    return has_words(html) or (is_key and tag.name not in closed_in(paragraph))


def has_words(html: str) -> bool:
    """Whether plain words stand in place of a tag's attributes."""
    if any(name.lower() in _MARKS_A_TAG for name, *_ in _ATTRIBUTE.findall(html)):
        return False
    return not all(map(_SWITCH.fullmatch, _ATTRIBUTE.sub("", html).strip("</>").split()[1:]))


def style_of(attributes: Mapping[str, str], name: str) -> str:
    """The value of one property in `style`."""
    rules = (rule.partition(":") for rule in attributes.get("style", "").lower().split(";"))
    return next((value.strip() for key, _, value in rules if key.strip() == name), "")


def is_hidden(attributes: Mapping[str, str]) -> bool:
    styles = style_of(attributes, "display"), style_of(attributes, "visibility")
    return "hidden" in attributes or styles[0].startswith("none") or styles[1].startswith("hidden")


def alignment(attributes: Mapping[str, str]) -> str:
    side = style_of(attributes, "text-align") or attributes.get("align", "").lower()
    return side if side in ("left", "center", "right") else ""


@lru_cache(maxsize=1)
def closed_in(paragraph: str) -> set[str]:
    return {name.lower() for closes, name in _TAG.findall(paragraph) if closes}


def read_tag(html: str) -> Tag | None:
    """One tag or comment that markdown has matched, or None if it is not a harmless one."""
    if html.startswith("<!--"):
        return Tag(COMMENT)
    match = _TAG.match(html)
    if match is None or match[2].lower() not in (*HARMLESS, *BLOCKS):
        return None
    found = _ATTRIBUTE.findall(html)
    attributes = {name.lower(): unescape("".join(value)) for name, *value in found}
    switches = {"hidden", "open"} & {*_ATTRIBUTE.sub("", html).lower().strip("</>").split()}
    attributes |= dict.fromkeys(switches, "")
    return Tag(match[2].lower(), bool(match[1]), attributes)
