"""Words for a book's reader, kept as values until an output words them in the book's language.

    Message("{move} runs into the {tile}", move=move, tile=tile)
    plural("{count} move", "{count} moves", len(moves))
    Message("Seat {seat} passes.", to_you="You pass.", seat=seat)

A message is a `str` that reads as its English, so a plain string may stand wherever one can. What
`+`, `join` or an f-string makes of it is plain English for good: put messages together as the
arguments of another, or with `joined` and `listing`. An id is a literal, and a whole phrase.
"""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from gettext import NullTranslations
from string import Formatter
from typing import Any, Protocol, Self
from unicodedata import normalize

from donimoes_docs.tiles import Tile, TileName

# In a message, what a player types is between backticks.
TYPED = re.compile(r"`([^`]+)`")


class Translations(Hashable, Protocol):
    """The part of a gettext catalogue that words a message."""

    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, one: str, many: str, count: int, /) -> str: ...

    def pgettext(self, context: str, message: str, /) -> str: ...


class Message(str):
    """`id` is the English, with a `{name}` for each of its `arguments`."""

    __slots__ = ("arguments", "id")
    id: str
    arguments: dict[str, Any]

    def __new__(cls, id: str, /, **arguments: object) -> Self:
        message = str.__new__(cls, id.format_map(arguments))
        message.id, message.arguments = id, arguments
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (type(self), str(self), self.id, self.arguments)

    def parts(self, translations: Translations) -> Iterator[object]:
        """Its text in that language, in which an argument such as a tile is still itself."""
        template, arguments = self._template(translations), self.arguments
        if isinstance(translations, Audience) and "seat" in arguments:
            template, arguments = translations.addressed(template, arguments)
        for text, name, form, _ in Formatter().parse(template):
            yield text
            if name is not None:
                value = arguments[name]
                yield from (
                    [_number(value, form, translations)] if form else parts(value, translations)
                )

    def _template(self, translations: Translations) -> str:
        return translations.gettext(self.id)


class _Plural(Message):
    __slots__ = ()

    def _template(self, translations: Translations) -> str:
        one, many = self.arguments["_forms"]
        return translations.ngettext(one, many, self.arguments["count"])


class _InContext(Message):
    __slots__ = ()

    def _template(self, translations: Translations) -> str:
        return translations.pgettext(self.arguments["_context"], self.id)


class _Joined(Message):
    __slots__ = ()

    def parts(self, translations: Translations) -> Iterator[object]:
        for index, item in enumerate(self.arguments["items"]):
            yield self.arguments["separator"] if index else ""
            yield from parts(item, translations)


class _Capitalised(Message):
    __slots__ = ()

    def parts(self, translations: Translations) -> Iterator[object]:
        rest = (part for part in parts(self.arguments["text"], translations) if part != "")
        first = next(rest, "")
        yield _with_capital(first) if type(first) is str else first
        yield from rest


class Audience:
    """Translations for the people at one game. Some seats have `names`, and the `reader` is "you".

    A message is about the seat in its argument `seat`. Its argument `to_you`, if it has one, is
    the id to use when that is the reader's.
    """

    def __init__(
        self, translations: Translations, names: Mapping[int, str], reader: int | None
    ) -> None:
        self._translations, self._reader = translations, str(reader or "")
        self._names = {str(seat): name for seat, name in names.items()}

    def gettext(self, message: str, /) -> str:
        return self._translations.gettext(message)

    def ngettext(self, one: str, many: str, count: int, /) -> str:
        return self._translations.ngettext(one, many, count)

    def pgettext(self, context: str, message: str, /) -> str:
        return self._translations.pgettext(context, message)

    def addressed(self, template: str, arguments: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        """A translated message and its arguments, as these people are to read it."""
        seat = str(arguments["seat"])
        if seat == self._reader and "to_you" in arguments:
            return self.gettext(arguments["to_you"]), arguments
        if not (name := self._names.get(seat)):
            return template, arguments
        has_vowel = normalize("NFD", name)[0].lower() in "aeiou"
        phrases = _NAMING_AT_A_VOWEL if has_vowel else _NAMING
        for phrase in phrases._template(self).split(";"):
            numbered, _, named = (side.strip() for side in phrase.partition("="))
            numbered, named = numbered.replace("#", "{seat}"), named.replace("NAME", "{_name}")
            for case in (_with_capital, str) if "{seat}" in numbered else ():
                template = case(named).join(re.split(rf"\b{re.escape(case(numbered))}", template))
        return template, arguments | {"_name": name}


def _with_capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _number(value: object, form: str, translations: Translations) -> str:
    text = format(value, form)
    if "," not in text:
        return text
    return text.replace(",", worded(in_context("between thousands", ","), translations))


def _restored(kind: type[Message], english: str, id: str, arguments: dict[str, Any]) -> Message:
    message = str.__new__(kind, english)
    message.id, message.arguments = id, arguments
    return message


def plural(one: str, many: str, count: int, /, **arguments: object) -> Message:
    """Either form may name `{count}`."""
    return _Plural(one if count == 1 else many, count=count, _forms=(one, many), **arguments)


def in_context(context: str, id: str, /, **arguments: object) -> Message:
    """For English that means two things, such as `draw`. `context` tells a translator which."""
    return _InContext(id, _context=context, **arguments)


# A language lists each of its ways to refer to a seat, with what that becomes if the seat has a
# name: `del jugador # = de NAME; jugador # = NAME`.
_NAMING = in_context("naming a seat", "seat # = NAME")
_NAMING_AT_A_VOWEL = in_context("naming a seat, if the name starts with a vowel", "seat # = NAME")


def joined(separator: str, items: Iterable[object]) -> Message:
    """The `separator` is the same in every language."""
    kept = tuple(items)
    english = separator.join(map(str, kept))
    return _restored(_Joined, english, "", {"separator": separator, "items": kept})


def listing(items: Iterable[object], last: str = "and") -> Message:
    """`a, b and c`. `last` is `and` or `or`."""
    kept = tuple(items)
    if len(kept) < 2:
        return joined("", kept)
    first = joined(", ", kept[:-1])
    if last == "or":
        return Message("{first} or {last}", first=first, last=kept[-1])
    return Message("{first} and {last}", first=first, last=kept[-1])


def capitalised(text: str) -> Message:
    """The text as the start of a sentence."""
    return _restored(_Capitalised, _with_capital(text), "", {"text": text})


def parts(text: object, translations: Translations) -> Iterator[object]:
    """Those of a message. Anything else is its own one part."""
    return text.parts(translations) if isinstance(text, Message) else iter([text])


def worded(text: object, translations: Translations) -> str:
    return "".join(map(str, parts(text, translations)))


def words_and_tiles(text: object, translations: Translations) -> Iterator[str | TileName]:
    """Runs of words, and between them each tile, which every output draws."""
    words = ""
    for part in parts(text, translations):
        if isinstance(part, Tile | TileName):
            yield from (words, TileName(part))
            words = ""
        else:
            words += str(part)
    yield words


def for_a_page(text: object, translations: Translations) -> str:
    """Worded for a reader. Backticks are only for a terminal."""
    # A message already reads as its English, and alt text has many parts to put together.
    words = str(text) if type(translations) is NullTranslations else worded(text, translations)
    return with_quotes(words, translations) if isinstance(text, Message) else words


def with_quotes(words: str, translations: Translations) -> str:
    """In place of a worded message's backticks."""
    if "`" not in words:
        return words
    return TYPED.sub(worded(Message("“{words}”", words=r"\1"), translations), words)
