"""The entries of a `.po` file, which Babel reads, and the line at which one cannot be read."""

import re
from typing import Any, NamedTuple

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import PoFileError, PoFileParser, escape

from donimoes_docs.diagnostics import Fault, TextError, quoted

MOST_FORMS = 6

_STRING = r'"((?:[^"\\]++|\\.)*+)"'
_LINE = re.compile(rf"(msg[a-z_]++(?:\s*+\[[0-9]\])?)?\s*+((?:{_STRING}\s*+)*+)(?:#.*)?")
_BYTE = r"\\(?:[0-3]?[0-7]{1,2}|x[0-9a-fA-F]{1,2})"
_ESCAPE = re.compile(rf"((?:{_BYTE})+)|\\(.)")
_HINT = 'a message is a line `msgid "…"` and then a line `msgstr "…"`'


class Entry(NamedTuple):
    """`forms` are its translations, and `lines` where each starts. A `fuzzy` one is a draft."""

    line: int
    fuzzy: bool
    context: str
    id: str
    plural_id: str
    forms: list[str]
    lines: list[int]


class _AsTyped(Catalog):
    """Babel's own catalogue merges a message that is given twice, and rewrites the header."""

    num_plurals = MOST_FORMS

    def __init__(self) -> None:
        super().__init__()
        self.typed: list[Message] = []

    def __setitem__(self, id: Any, message: Message) -> None:
        self.typed.append(message)


def refusal(line: int, cause: str, *hints: str) -> TextError:
    return TextError(Fault("bad-translation", cause, line, hints=hints))


def entries(text: str, charset: str = "utf-8") -> list[Entry]:
    """The header is the one with no id. `charset` is that of bytes which are typed as escapes."""
    lines, catalogue = _plain_lines(text, charset), _AsTyped()
    try:
        PoFileParser(catalogue, abort_invalid=True).parse(lines)
    except PoFileError as error:
        cause = str(error).rpartition(" on ")[0]
        raise refusal(error.lineno + 1, f"cannot read this message: {cause}"[:200], _HINT) from None
    messages = catalogue.typed
    starts = [*(each.lineno or 1 for each in messages), len(lines) + 1]
    if stray := _translation_lines(lines, 1, starts[0]):
        raise refusal(stray[0], "this `msgstr` has no `msgid`", _HINT)
    return [_entry(each, lines, end) for each, end in zip(messages, starts[1:], strict=True)]


def _entry(message: Message, lines: list[str], end: int) -> Entry:
    start = message.lineno or 1
    ids = [message.id] if isinstance(message.id, str) else message.id
    forms = [message.string] if isinstance(message.string, str) else [*(message.string or ())]
    places = _translation_lines(lines, start, end)
    if not places or len(ids) > 2:
        raise refusal(start, "cannot read this message", _HINT)
    for index, place in enumerate(places):
        if index == len(forms):
            raise refusal(place, "this `msgstr` has no `msgid`", _HINT)
        if not lines[place - 1].startswith((f"msgstr[{index}]", *["msgstr "] * (index == 0))):
            raise refusal(place, f"expected `msgstr[{index}]` here")
    context, plural_id = message.context or "", "".join(ids[1:])
    return Entry(start, message.fuzzy, context, ids[0], plural_id, forms[: len(places)], places)


def _translation_lines(lines: list[str], start: int, end: int) -> list[int]:
    return [number for number in range(start, end) if lines[number - 1].startswith("msgstr")]


def _plain_lines(text: str, charset: str) -> list[str]:
    """Each line in the one form that Babel reads right, since it checks no quote or escape."""
    plain: list[str] = []
    fuzzy_at = None
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line or line.startswith("#"):
            if line.startswith("#,") and "fuzzy" in line:
                fuzzy_at = len(plain)
            elif line.startswith("#~"):  # A retired message, whose flags go with it.
                fuzzy_at = None
            plain.append("")
        elif match := _LINE.fullmatch(line):
            keyword = "".join((match[1] or "").split())
            string = "".join(re.findall(_STRING, match[2]))
            plain.append(f'{keyword} "{_plain_escapes(string, charset, number)}"')
            if fuzzy_at is not None and keyword in ("msgctxt", "msgid"):
                plain[fuzzy_at] = "#, fuzzy"
            fuzzy_at = None
        elif line.startswith(("msg", '"')):
            cause = "the text must stand between two straight double quotes"
            raise refusal(number, cause, 'type a quote inside it as `\\"`')
        else:
            raise refusal(number, f"cannot read {quoted(line)}", _HINT)
    return plain


def _plain_escapes(string: str, charset: str, line: int) -> str:
    def plain(match: re.Match[str]) -> str:
        if match[1]:
            data = match[1].encode().decode("unicode_escape").encode("latin-1")
            return escape(data.decode(charset))[1:-1]
        if match[2] in "'?":
            return match[2]
        if match[2] in 'abfnrtv"\\':
            return match[0]
        raise refusal(line, f"`{match[0]}` means nothing here", "type a backslash as `\\\\`")

    try:
        return _ESCAPE.sub(plain, string)
    except UnicodeError:
        raise refusal(line, f"these escapes are not a character in {charset}") from None
