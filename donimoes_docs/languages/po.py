"""Read the entries of a `.po` file, and say at which line it cannot be read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from donimoes_docs.diagnostics import Fault, TextError, quoted

_KEYWORD = re.compile(r"(msgctxt|msgid_plural|msgid|msgstr)(?:\s*\[([0-9]{1,2})\])?(?!\w)\s*")
_STRING = re.compile(r'"((?:[^"\\]++|\\.)*+)"\s*(?:#.*)?')
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", '"': '"', "\\": "\\", "'": "'"}
_MAY_FOLLOW = {
    "": ("msgctxt", "msgid"),
    "msgctxt": ("msgid",),
    "msgid": ("msgstr", "msgid_plural"),
    "msgid_plural": ("msgstr",),
    "msgstr": ("msgid", "msgctxt", "msgstr"),
}


@dataclass
class Entry:
    """`forms` are its translations, and `lines` where each starts. A `fuzzy` one is a draft."""

    line: int
    fuzzy: bool = False
    context: str = ""
    id: str = ""
    plural_id: str = ""
    forms: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)


def refusal(line: int, cause: str, *hints: str) -> TextError:
    return TextError(Fault("bad-translation", cause, line, hints=hints))


def entries(text: str) -> list[Entry]:
    """The header is the one with no id."""
    found: list[Entry] = []
    last = ""
    for line, keyword, index, strings, fuzzy in _fields(text):
        if keyword not in _MAY_FOLLOW[last]:
            raise refusal(line, f"expected `{_MAY_FOLLOW[last][0]}` here, not `{keyword}`")
        if last in ("", "msgstr") and keyword != "msgstr":
            found.append(Entry(line, fuzzy))
        entry, value, last = found[-1], "".join(strings), keyword
        if keyword == "msgctxt":
            entry.context = value
        elif keyword == "msgid":
            entry.id = value
        elif keyword == "msgid_plural":
            entry.plural_id = value
        elif entry.forms and not entry.plural_id:
            raise refusal(line, "a message with no `msgid_plural` has one `msgstr`")
        elif int(index or 0) != len(entry.forms):
            raise refusal(line, f"expected `msgstr[{len(entry.forms)}]` here")
        else:
            entry.forms.append(value)
            entry.lines.append(line)
    if found and not found[-1].forms:
        raise refusal(found[-1].line, "this message has no `msgstr`")
    return found


def _fields(text: str) -> Iterator[tuple[int, str, str | None, list[str], bool]]:
    """Each keyword with its line, index and strings, and whether it is flagged as fuzzy."""
    held, fuzzy = None, False
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line.startswith("#~"):  # A retired message, whose flags go with it.
            fuzzy = False
        elif line.startswith("#"):
            fuzzy = fuzzy or (line.startswith("#,") and "fuzzy" in line)
        elif match := _KEYWORD.match(line):
            if held:
                yield held
            held = number, match[1], match[2], [_string(line[match.end() :], number)], fuzzy
            fuzzy = False
        elif held and line.startswith('"'):
            held[3].append(_string(line, number))
        elif line:
            hint = 'a message is a line `msgid "…"` and then a line `msgstr "…"`'
            raise refusal(number, f"cannot read {quoted(line)}", hint)
    if held:
        yield held


def _string(typed: str, line: int) -> str:
    if not (match := _STRING.fullmatch(typed)):
        cause = "the text must stand between two straight double quotes"
        raise refusal(line, cause, 'type a quote inside it as `\\"`')
    try:
        return re.sub(r"\\(.)", lambda escape: _ESCAPED[escape[1]], match[1])
    except KeyError as error:
        cause = f"`\\{error.args[0]}` means nothing here"
        raise refusal(line, cause, "type a backslash as `\\\\`") from None
