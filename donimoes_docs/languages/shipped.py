"""The catalogues beside this file. The tests vet them, so that no run has to.

Babel is imported on use, so that a book in English never waits for it.
"""

import re
from contextlib import suppress
from functools import cache
from pathlib import Path

from donimoes_docs.languages.phrasebook import ENGLISH_RULE, Phrases, key

SHIPPED = ("de", "es", "fr")

_TEMPLATE_HEADER = """\
# Our words in your book's language. Type each between the quotes after `msgstr`, and keep its
# {{placeholders}}. One that is left empty stays English.
# Plural-Forms is the rule that picks which form of a plural goes with a number, n.
msgid ""
msgstr ""
"Language: {language}\\n"
"Content-Type: text/plain; charset=UTF-8\\n"
"Plural-Forms: nplurals={forms}; plural={rule};\\n"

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
    from donimoes_docs.languages.po import entries

    header, *blocks = catalogue_text(language).split("\n\n")
    head, *found = entries("\n".join([header, *(each for each in blocks if context in each)]))
    rule = head.forms[0].partition(" plural=")[2].partition(";")[0]
    done = (each for each in found if all(each.forms) and not each.fuzzy)
    return Phrases(rule, {key(each.context, each.id, each.plural_id): each.forms for each in done})


def template(language: str) -> str:
    """A catalogue of every message, with nothing translated."""
    forms, rule = _plural_rule(language)
    messages = catalogue_text(SHIPPED[0]).partition("\n\n")[2]
    string = r' ".*(?:\n".*)*'
    messages = re.sub(f"(?m)^msgstr{string}", 'msgstr ""', messages)
    empty_forms = "".join(f'\nmsgstr[{number}] ""' for number in range(forms))
    messages = re.sub(rf"(?:\nmsgstr\[[0-9]\]{string})+", empty_forms, messages)
    header = _TEMPLATE_HEADER.format(language=language.replace("-", "_"), forms=forms, rule=rule)
    return header + messages


def _plural_rule(language: str) -> tuple[int, str]:
    """The number of forms, and the rule. A language that Babel does not know gets English's."""
    from babel import UnknownLocaleError
    from babel.messages.plurals import get_plural

    for tag in fallbacks(language):
        with suppress(UnknownLocaleError, ValueError):
            plural = get_plural(tag.replace("-", "_"))
            return plural.num_plurals, plural.plural_expr
    return 2, ENGLISH_RULE
