"""How many can play, read from what the author says of a game."""

import re
from functools import lru_cache

from donimoes_docs.book.nodes import Heading
from donimoes_docs.messages import in_context, plural
from donimoes_docs.publish.edition.words import Words

# "3 or more" stops here, and so does any larger number.
_MOST = 12
_SPELT = (
    *("one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)
_NUMBER = rf"(?<!\d)\d{{1,3}}(?!\d)|\b(?:{'|'.join(_SPELT)})\b"
_TO = r"\s?(?:[-–—~〜]|\b(?:to|bis|a|à)\b)\s?"
_OR_MORE = r"\s?\+| or more| oder mehr| o más| ou plus"
_SPAN = re.compile(rf"({_NUMBER})(?:{_TO}({_NUMBER})|({_OR_MORE}))?", re.IGNORECASE)
_SPANS = rf"{_SPAN.pattern}(?:(?:,|,? (?:or|oder|o|ou)) {_SPAN.pattern}){{0,{_MOST}}}"


def players_of(heading: Heading, words: Words) -> tuple[int, ...]:
    """By its `players` fact, or else its description. Failing those, a puzzle is for one."""
    for fact in heading.facts:
        if fact.key == "players":
            # What follows the numbers is a remark, as in "4, in two pairs".
            numbers = re.search(_SPANS, fact.value, re.IGNORECASE)
            return _counts(numbers[0]) if numbers else ()
    return _players_in(heading.description, words) or ((1,) if heading.puzzle else ())


def range_in(text: str, words: Words) -> tuple[int, ...]:
    """Rules speak of "the other three players" too, so there only a range with two ends counts."""
    counts = _players_in(text, words)
    return counts if len(counts) > 1 and _MOST not in counts else ()


def _players_in(text: str, words: Words) -> tuple[int, ...]:
    """The first such phrase as "2-4 players" or "two or three players"."""
    nouns, pattern = _patterns(words)
    phrase = nouns.search(text) and pattern.search(text)
    return _counts(phrase[1]) if phrase else ()


@lru_cache(1)
def _patterns(words: Words) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """The word for players, which is quick to find and seldom there, and the whole phrase."""
    forms = (re.escape(_players(n, words).replace(str(n), "").strip()) for n in (1, 2, 5))
    nouns = re.compile("|".join(forms), re.IGNORECASE)
    return nouns, re.compile(rf"({_SPANS})[ -]?(?:{nouns.pattern})", re.IGNORECASE)


def phrases(counts: tuple[int, ...], words: Words) -> list[str]:
    """What a reader may type to find a game for any of these."""
    spelt = in_context(
        "numbers that a reader may type in a search",
        "one two three four five six seven eight nine ten eleven twelve",
    )
    names = dict(enumerate(words.text(spelt).split(), 1))
    found = []
    for count in counts:
        people = words.text(plural("{count} person", "{count} people", count))
        for phrase in _players(count, words), people:
            found += [phrase, phrase.replace(str(count), names.get(count, str(count)))]
    return found


def _players(count: int, words: Words) -> str:
    return words.text(plural("{count} player", "{count} players", count))


def _counts(spans: str) -> tuple[int, ...]:
    counts: set[int] = set()
    for least, most, more in _SPAN.findall(spans):
        last = _MOST if more else min(_value(most or least), _MOST)
        counts.update(range(max(1, _value(least)), last + 1))
    return tuple(sorted(counts))


def _value(number: str) -> int:
    if number.isdecimal():
        return int(number)
    return next(n for n, word in enumerate(_SPELT, 1) if re.fullmatch(word, number, re.IGNORECASE))
