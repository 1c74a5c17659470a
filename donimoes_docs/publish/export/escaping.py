"""Text as markdown that reads back as the same text."""

import re

# `$` starts mathematics on GitHub, and `{{` or `{%` a template tag in Jekyll.
_MARKUP = re.compile(r"[\\`*\[\]<~${]|(?<=\{)%|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|!\Z|%(?=%)")
_MARKS = {"em": "*", "strong": "**", "s": "~~"}
_BLOCK_START = re.compile(r"(?m)^([#>+=|:-]|!(?=!!)|\?(?=\?\?))|^([0-9]+)([.)])(?= |$)")


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def as_paragraph(markdown: str) -> str:
    """No line of it may start a heading, a list or a table."""
    lines = "\n".join(filter(None, (line.strip(" ") for line in markdown.split("\n"))))
    return _BLOCK_START.sub(lambda m: f"\\{m[1]}" if m[1] else f"{m[2]}\\{m[3]}", lines)


def on_one_line(markdown: str) -> str:
    return markdown.replace("\\\n", "<br>").replace("\n", " ").strip(" ")


def styled(style: str, text: str, before: str, after: str, is_beside_style: bool) -> str:
    """Markdown's own marks where they are sure to be read as marks, and HTML elsewhere."""
    opens = text[:1].isalnum() or (not before.strip() and text[:1] not in " \n*~\\")
    closes = text[-1:].isalnum() or (not after.strip() and text[-1:] not in " \n*~")
    if style in _MARKS and opens and closes and not is_beside_style and before not in ("*", "~"):
        return f"{_MARKS[style]}{text}{_MARKS[style]}"
    return f"<{style}>{text}</{style}>"


def code_span(text: str) -> str:
    ticks = _ticks(text, 1)
    is_padded = "`" in text or (text[:1] == text[-1:] == " " and text.strip(" "))
    return f"{ticks} {text} {ticks}" if is_padded else f"{ticks}{text}{ticks}"


def code_block(text: str, language: str) -> str:
    """It always names a language, so that nothing takes it for a diagram."""
    ticks = _ticks(text, 3)
    return f"{ticks}{re.sub('[`{}]', '', language) or 'text'}\n{text}\n{ticks}"


def destination(address: str, title: str = "") -> str:
    address = re.sub(r"[()\\<>]|&(?=#?\w+;)", r"\\\g<0>", address).replace(" ", "%20")
    quoted = on_one_line(escaped(title)).replace('"', '\\"')
    return f'({address} "{quoted}")' if title else f"({address})"


def indented(markdown: str, first: str, rest: str) -> str:
    head, *tail = markdown.split("\n")
    return "\n".join([(first + head).rstrip(), *(rest + t if t else rest.rstrip() for t in tail)])


def _ticks(text: str, fewest: int) -> str:
    return "`" * max([fewest, *(len(run) + 1 for run in re.findall("`+", text))])
