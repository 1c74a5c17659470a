"""The few HTML tags that an author may use. Each becomes a node, so none is ever passed on."""

import re
from collections.abc import Mapping
from functools import lru_cache
from html import unescape
from typing import NamedTuple, get_args

from donimoes_docs.book.nodes import Style

STYLES: dict[str, Style] = {style: style for style in get_args(Style)}
STYLES |= {"b": "strong", "i": "em", "del": "s", "ins": "u"}
# Only their content is kept.
WRAPPERS = ("span", "font")
HARMLESS = (*sorted(STYLES), "br", "a", "img", *WRAPPERS)
COMMENT = "!--"

COMMENTS = re.compile(r"(?s)<!--.*?(?:-->|\Z)")
_TAG = re.compile(r"<(/?)([A-Za-z][A-Za-z0-9-]*)")
_ATTRIBUTE = re.compile(r"""\s([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'=<>`]+))""")
# The attributes that need no value.
_SWITCH = re.compile(r"(?i)alt|class|download|hidden|inert|ismap|itemscope|style|title|data-.*")


class Tag(NamedTuple):
    name: str
    closes: bool = False
    attributes: Mapping[str, str] = {}


def is_prose(html: str, paragraph: str) -> bool:
    """Whether words between `<` and `>` only start like a tag that we keep, and would be lost.

    `<I pass this turn>` has words for attributes, and the key in `Press <S>` is never closed.
    """
    tag = read_tag(html)
    if tag is None or tag.closes or tag.name == COMMENT:
        return False
    if tag.attributes.keys() & {"href", "src", "class", "id", "style"}:
        return False
    name, *words = _ATTRIBUTE.sub("", html).strip("</>").split()
    if not all(map(_SWITCH.fullmatch, words)):
        return True
    return len(name) == 1 and name.isupper() and tag.name not in _closed(paragraph)


@lru_cache(maxsize=1)
def _closed(paragraph: str) -> set[str]:
    return {name.lower() for closes, name in _TAG.findall(paragraph) if closes}


def read_tag(html: str) -> Tag | None:
    """One tag or comment that markdown has matched, or None if it is not a harmless one."""
    if html.startswith("<!--"):
        return Tag(COMMENT)
    match = _TAG.match(html)
    if match is None or match[2].lower() not in HARMLESS:
        return None
    found = _ATTRIBUTE.findall(html)
    attributes = {name.lower(): unescape("".join(value)) for name, *value in found}
    return Tag(match[2].lower(), bool(match[1]), attributes)
