"""The few HTML tags that an author may use. Each becomes a node, so none is ever passed on."""

import re
from collections.abc import Mapping
from html import unescape
from typing import NamedTuple, get_args

from donimoes_docs.book.nodes import Style

STYLES: dict[str, Style] = {style: style for style in get_args(Style)}
STYLES |= {"b": "strong", "i": "em", "del": "s", "ins": "u"}
HARMLESS = (*sorted(STYLES), "br", "a", "img")
COMMENT = "!--"

COMMENTS = re.compile(r"(?s)<!--.*?(?:-->|\Z)")
_TAG = re.compile(r"<(/?)([A-Za-z][A-Za-z0-9-]*)")
_ATTRIBUTE = re.compile(r"""\s([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'=<>`]+))""")


class Tag(NamedTuple):
    name: str
    closes: bool = False
    attributes: Mapping[str, str] = {}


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
