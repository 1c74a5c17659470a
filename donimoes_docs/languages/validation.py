"""Take from an author's catalogue only what is sure to word its message."""

import re
from collections import Counter
from functools import lru_cache
from string import Formatter

from donimoes_docs.diagnostics import Fault, TextError, counted, quoted
from donimoes_docs.languages.phrasebook import ENGLISH_RULE, Phrases, chooser, key
from donimoes_docs.languages.po import MOST_FORMS, Entry, entries, refusal
from donimoes_docs.languages.shipped import SHIPPED, shipped
from donimoes_docs.messages import listing

MOST_CHARACTERS = 1000
# Messages nest, so repeats would multiply.
_MOST_REPEATS = 2
_RULE = re.compile(r"(?i)\s*nplurals\s*=\s*([0-9]{1,9})\s*;\s*plural\s*=([^;]*);?\s*")
_RULE_HINT = "English has `Plural-Forms: nplurals=2; plural=(n != 1);`"
_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029]")


def vetted(
    text: str, usual_rule: str = ENGLISH_RULE, charset: str = "utf-8"
) -> tuple[Phrases, list[Fault]]:
    """Drafts, empty translations and those at fault are left out."""
    try:
        found = entries(text, charset)
        rule, count = _rule(found, text) or (usual_rule, 2)
    except TextError as error:
        return Phrases(usual_rule, {}), list(error.faults)
    forms: dict[str, list[str]] = {}
    faults: list[Fault] = []
    for entry in found:
        typed = "".join(entry.forms)
        # A space translates a comma, and no word.
        if not entry.id or entry.fuzzy or not (typed if len(entry.id) == 1 else typed.strip()):
            continue
        try:
            _vet(entry, rule, count)
            # An empty form is for fractions or for millions, where the last one reads best.
            last = [*filter(None, entry.forms)][-1]
            texts = [_CONTROLS.sub(" ", form or last) for form in entry.forms]
            if forms.setdefault(key(entry.context, entry.id, entry.plural_id), texts) != texts:
                raise refusal(entry.line, f"{quoted(entry.id)} has another translation above")
        except TextError as error:
            faults += error.faults
    unknown = forms.keys() - shipped(SHIPPED[0]).forms.keys()
    return Phrases(rule, forms), [*faults, *_unused(found, unknown)]


def _unused(found: list[Entry], keys: set[str]) -> list[Fault]:
    """One note for them all. They may be mistyped, or left from an older release."""
    unused = [each for each in found if key(each.context, each.id, each.plural_id) in keys]
    if not unused:
        return []
    first, *others = unused
    message = f"we have no message {quoted(first.id)}, so its translation is not used"
    hints = ["`msgctxt`, `msgid` and `msgid_plural` must be exactly as `donimoes new` writes them"]
    if others:
        hints.append(f"the same goes for {len(others):,} more below")
    return [Fault("unused-translation", message, first.line, hints=tuple(hints))]


def _rule(found: list[Entry], text: str) -> tuple[str, int] | None:
    """The header's rule for plurals, and its number of forms."""
    header = next((each.forms[0] for each in found if not each.id), "")
    typed = re.search("(?i)plural-forms *:(.*)", header)
    if not typed or "EXPRESSION" in typed[1]:  # A template that nobody has filled in.
        return None
    place = re.search('(?im)^[^#"\n]*+"[^\n]*plural-forms', text)
    line = text.count("\n", 0, place.start() if place else 0) + 1
    if not (match := _RULE.fullmatch(typed[1])):
        raise refusal(line, "`Plural-Forms` must give `nplurals` and then `plural`", _RULE_HINT)
    rule, count = match[2].strip(), int(match[1])
    if not 1 <= count <= MOST_FORMS:
        raise refusal(line, f"`nplurals` must be from 1 to {MOST_FORMS}", _RULE_HINT)
    try:
        chosen = [*map(chooser(rule), range(200))]
    except (ValueError, SyntaxError, ArithmeticError) as error:
        raise refusal(line, f"the rule for plurals fails: {error}"[:200], _RULE_HINT) from None
    for number, form in enumerate(chosen):
        if not 0 <= form < count:
            cause = f"the rule for plurals has no form for {number}, with `nplurals={count}`"
            raise refusal(line, cause, _RULE_HINT)
    return rule, count


@lru_cache(maxsize=4)
def _counts_served(rule: str) -> Counter[int]:
    """How many of the numbers from 1 to 199 take each form."""
    return Counter(map(chooser(rule), range(1, 200)))


def _vet(entry: Entry, rule: str, count: int) -> None:
    if entry.plural_id and len(entry.forms) != count:
        cause = f"this plural has {counted(len(entry.forms), 'form')}, and `nplurals` is {count}"
        raise refusal(entry.line, cause, "the header's `Plural-Forms` gives `nplurals`")
    one = _placeholders(entry.id, entry.line)
    many = _placeholders(entry.plural_id or entry.id, entry.line)
    for index, (form, line) in enumerate(zip(entry.forms, entry.lines, strict=True)):
        counts_served = _counts_served(rule)[index]
        if not form:
            if counts_served or index == chooser(rule)(0):
                raise refusal(line, "this form is empty, and the plural's others are not")
            continue
        needed = {_name(each) for each in many}
        if entry.plural_id and counts_served <= 1:
            # A form for one count may spell it out, and do without what the singular does.
            needed &= {_name(each) for each in one} - {"count"}
        _vet_form(_placeholders(form, line), [*dict.fromkeys(one + many)], needed, line)


def _vet_form(typed: list[str], known: list[str], needed: set[str], line: int) -> None:
    """A placeholder keeps its format or drops it, so that no translation formats anything."""
    names = [f"`{{{each}}}`" for each in known]
    hint = f"the message has {listing(names)}" if names else "type a brace as `{{` or `}}`"
    for each in typed:
        if each not in known and each not in map(_name, known):
            raise refusal(line, f"the message has no placeholder {quoted(f'{{{each}}}')}", hint)
    used = Counter(map(_name, typed))
    if lacking := [f"`{{{name}}}`" for name in sorted(needed - used.keys())]:
        raise refusal(line, f"the translation lacks {listing(lacking)}", hint)
    for name, times in used.items():
        if times > _MOST_REPEATS:
            raise refusal(line, f"`{{{name}}}` is used {times} times, and the limit is twice")


def _placeholders(text: str, line: int) -> list[str]:
    """What stands between each pair of braces."""
    if len(text) > MOST_CHARACTERS:
        cause = f"the text has {len(text):,} characters, and the limit is {MOST_CHARACTERS:,}"
        raise refusal(line, cause)
    try:
        return [
            name + (f"!{conversion}" if conversion else "") + (f":{form}" if form else "")
            for _, name, form, conversion in Formatter().parse(text)
            if name is not None
        ]
    except ValueError:
        hint = "type a brace that is no placeholder's as `{{` or `}}`"
        raise refusal(line, "a brace has no partner", hint) from None


def _name(placeholder: str) -> str:
    return placeholder.partition(":")[0]
