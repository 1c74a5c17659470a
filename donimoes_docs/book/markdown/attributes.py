"""The words in braces after a heading or an image, and the id on a fence."""

import re

from donimoes_docs.book.nodes import Size

_ATTRIBUTE = r"""(?:[#.][\w-]+|#[\w-]+:[\w-]+|[\w-]+\s*=\s*(?:"[^"]*"|'[^']*'|“[^”]*”|[\w.%+–-]+(?:,\s*[\w-]+(?![\w-]|\s*=))*))"""  # noqa: E501
BRACES = re.compile(rf"\{{:?\s*((?:{_ATTRIBUTE}(?:[\s,]+|(?=\}})))+)\}}")
LONGEST_BRACES = 1000

_EACH = rf"{_ATTRIBUTE}(?![^\s,])"
_QUOTED = re.compile(r"""=\s*(?:"(?:[^"\\]|\\.)*+"|'[^']*+'|“[^”“]*+”)""")
_FENCE_ID = re.compile(r"[\s{]#([\w:-]+)(?![^\s,}])")
_SIZE = re.compile(r"([0-9]{0,5}\.?[0-9]{1,4}) ?(%|em|px|pt|mm|cm|in|)")
_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "em": 16}


def attributes_in(braces: re.Match[str]) -> list[str]:
    """Each as it is typed."""
    return re.findall(_EACH, braces[1])


def named(attribute: str) -> tuple[str, str]:
    """`#a` is an `id`, and `.a` a `class`."""
    if attribute[0] in "#.":
        return "id" if attribute[0] == "#" else "class", attribute[1:]
    key, _, value = attribute.partition("=")
    return key.strip().lower(), value.strip().strip("\"'“”")


def fence_id(info: str) -> str:
    found = "#" in info and _FENCE_ID.search(_QUOTED.sub("=x", info))
    return found[1] if found else ""


def read_size(text: str) -> Size | None:
    match = _SIZE.fullmatch(text.strip().lower())
    if match is None or not float(match[1]):
        return None
    if match[2] == "%":
        return Size(min(100, max(1, round(float(match[1])))), "%")
    return Size(max(1, round(float(match[1]) * _PIXELS[match[2]])), "px")
