"""The catalogues beside this file. The tests vet them, so that no run has to."""

import re
from functools import cache
from pathlib import Path

from donimoes_docs.languages.phrasebook import Phrases, key
from donimoes_docs.languages.po import entries

SHIPPED = ("de", "es", "fr")

_TEMPLATE_HEADER = """\
# Our words in your book's language. Type each between the quotes after `msgstr`, and keep its
# {{placeholders}}. One that is left empty stays English.
# Set Plural-Forms to your language's rule, and give each plural that many forms.
msgid ""
msgstr ""
"Language: {language}\\n"
"Content-Type: text/plain; charset=UTF-8\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"

"""


def fallbacks(language: str) -> list[str]:
    """`pt-br` and `pt` for `pt_BR`."""
    parts = re.split("[-_]", language.lower())[:8]
    return ["-".join(parts[:count]) for count in range(len(parts), 0, -1)]


def catalogue_text(language: str) -> str:
    return Path(__file__).with_name(f"{language}.po").read_text("utf-8")


@cache
def shipped(language: str, context: str = "") -> Phrases:
    """With a `context`, only its few messages are read."""
    header, *blocks = catalogue_text(language).split("\n\n")
    head, *found = entries("\n".join([header, *(each for each in blocks if context in each)]))
    rule = head.forms[0].partition(" plural=")[2].partition(";")[0]
    done = (each for each in found if all(each.forms) and not each.fuzzy)
    return Phrases(rule, {key(each.context, each.id, each.plural_id): each.forms for each in done})


@cache
def message_keys() -> frozenset[str]:
    found = entries(catalogue_text(SHIPPED[0]))
    return frozenset(key(each.context, each.id, each.plural_id) for each in found)


def template(language: str) -> str:
    """A catalogue of every message, with nothing translated."""
    messages = catalogue_text(SHIPPED[0]).partition("\n\n")[2]
    emptied = re.sub(r'(?m)^(msgstr\S*) ".*(?:\n".*)*', r'\1 ""', messages)
    return _TEMPLATE_HEADER.format(language=language.replace("-", "_")) + emptied
