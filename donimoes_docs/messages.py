"""Words for a book's reader, kept as values until an output words them in the book's language.

    Message("{move} runs into the {tile}", move=move, tile=tile)
    plural("{count} move", "{count} moves", len(moves))

A message is a `str` that reads as its English, so a plain string may stand wherever one can. What
`+`, `join` or an f-string makes of it is plain English for good: put messages together as the
arguments of another, or with `joined` and `listing`. An id is a literal, and a whole phrase.
"""

import re
from collections.abc import Iterable, Iterator
from gettext import NullTranslations
from string import Formatter
from typing import Any, Protocol, Self

# In a message, what a player types is between backticks.
TYPED = re.compile(r"`([^`]+)`")


class Translations(Protocol):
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
        for text, name, form, _ in Formatter().parse(self._template(translations)):
            yield text
            if name is not None:
                value = self.arguments[name]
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
        yield first[:1].upper() + first[1:] if type(first) is str else first
        yield from rest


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
    return _restored(_Capitalised, text[:1].upper() + text[1:], "", {"text": text})


def parts(text: object, translations: Translations) -> Iterator[object]:
    """Those of a message. Anything else is its own one part."""
    return text.parts(translations) if isinstance(text, Message) else iter([text])


def worded(text: object, translations: Translations) -> str:
    return "".join(map(str, parts(text, translations)))


def for_a_page(text: object, translations: Translations) -> str:
    """Worded for a reader. Backticks are only for a terminal."""
    # A message already reads as its English, and alt text has many parts to put together.
    words = str(text) if type(translations) is NullTranslations else worded(text, translations)
    if "`" not in words or not isinstance(text, Message):
        return words
    marks = Message("“{words}”", words=r"\1")
    return TYPED.sub(worded(marks, translations), words)
