"""Other generators' markup, which we publish as it was typed. Each gets a note."""

import re
from collections.abc import Iterator

from donimoes_docs.book.text.source import Excerpt
from donimoes_docs.diagnostics import Diagnostic, quoted

_KNOWN = {
    r"\$\$[^$]++\$\$": "mathematics",
    r"\{\{[^{}\n]++\}\}|\{%[^{}\n]+%\}": "a template's tag",
    r"(?<![\w=])==[^\s=][^=\n]*+==(?![\w=])": "highlighting (write `<mark>`)",
    r"\^\[[^\[\]\n]++\]": "a note in the line (write `[^1]`)",
    r"(?<!\))\{:[^{}\n]++\}|(?<=\])\{[.#][^{}\n]++\}": "an attribute of ordinary text",
    r"(?<=\)) +\{ ?(?:width|height)=[^{}\n]++\}": "an image's size (leave out the space before it)",
    r"!\[[^\[\]\n]*+\]\([^\s()<]++ +[^\s\"'()][^()\"\n]*+\)": "an image with a space in its path",
    r"^```+ ?\w[^`\n=]*+=[^`\n]*+`(?!``).*": "a fence whose first line has a backtick (use `~~~`)",
    r"^\*\[[^\]\n]++\]:": "an abbreviation (write a glossary)",
    r"^\[\[?_?(?i:toc)_?\]\]?$": "a table of contents (write an empty heading `Contents`)",
    r"^--8<--.*|^/// \w.*": "a snippet or block of MkDocs",
    r"^(?:!!!|\?\?\?\+?) [a-z]+$": "a callout with nothing indented under it",
    r"^\[![A-Z]+\]": "a callout that is not the first line of a quote",
    r"(?<!\S)%%(?![^%]++%%|%)": "a comment that is not closed",
    r"(?<![\w:]):[a-z][a-z_]{2,30}:(?![\w:])": "an emoji's name (write the character)",
}
# Where each choice starts with a plain character, `re` skips all others at once.
_SIGN = re.compile(
    r"!\[|```|\{ ?[wh]|\$\$|\{[{%:.#]|==|\^\[|\*\[|t(?i:oc)_?\]|T(?i:oc)_?\]|8<|///|!!!|\?\?\?"
    r"|\[!|%%|:[a-z_]+:"
)
_LITERAL = r"\\.|(?<!`)(`++)[^`]++\1|<!--[^>]*+>|%%[^%]++%%"
_FOUND = "|".join([_LITERAL, *(f"({pattern})" for pattern in _KNOWN)])


def unsupported_markup(text: Excerpt) -> Iterator[Diagnostic]:
    """The first of each kind in a paragraph."""
    seen = {None, 1}
    for match in re.finditer(_FOUND, text.text, re.M) if _SIGN.search(text.text) else ():
        if match.lastindex and match.lastindex not in seen:
            seen.add(match.lastindex)
            what = [*_KNOWN.values()][match.lastindex - 2]
            message = f"{quoted(match[0])} is shown as text: it looks like {what}"
            yield Diagnostic("unsupported-markup", message, text.span_of(*match.span()))
