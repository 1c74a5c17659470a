"""A language's messages as plain data, which JSON can carry and the standard library can use."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from gettext import c2py
from typing import NamedTuple

ENGLISH_RULE = "n != 1"


class Phrases(NamedTuple):
    """One catalogue. `rule` picks a plural's form, and `forms` has them by `key`."""

    rule: str
    forms: Mapping[str, Sequence[str]]


def key(context: str, id: str, plural_id: str = "") -> str:
    """As in a compiled catalogue. With the plural in it, a translation fits its arguments."""
    return (context and f"{context}\x04") + id + (plural_id and f"\0{plural_id}")


@cache
def chooser(rule: str) -> Callable[[int], int]:
    """Raises ValueError unless the rule is one of gettext's, in which nothing can be called."""
    return c2py(rule)


class Phrasebook:
    """The first catalogue that has a message words it, and with none it stays English.

    `Phrasebook(json.loads(json.dumps(phrasebook.catalogues)))` is the same phrasebook.
    """

    def __init__(self, catalogues: Iterable[Phrases]) -> None:
        self.catalogues = [Phrases(*each) for each in catalogues]

    def gettext(self, message: str, /) -> str:
        return self.pgettext("", message)

    def pgettext(self, context: str, message: str, /) -> str:
        wanted = key(context, message)
        return next((each[wanted][0] for _, each in self.catalogues if wanted in each), message)

    def ngettext(self, one: str, many: str, count: int, /) -> str:
        wanted = key("", one, many)
        for rule, forms in self.catalogues:
            if wanted in forms:
                try:
                    return forms[wanted][chooser(rule)(count)]
                except (ArithmeticError, IndexError):  # A rule is tried on small counts only.
                    return forms[wanted][-1]
        return one if count == 1 else many
