"""Read an event, such as `has 5 and not double`, as the draws of a pool that it hits."""

import re
from collections.abc import Callable
from itertools import pairwise

from donimoes_docs.diagnostics import TextError, quoted, suggest
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.messages import Message, in_context, joined
from donimoes_docs.tiles import HIGHEST_NUMBER, read_numbers, tile_name
from donimoes_docs.tools.odds.pools import Draw, Pool

MOST_CHARACTERS = 2_000
DEEPEST_NESTING = 50

_TOKEN = re.compile(r"[0-9]+(?:\s*[-–−|]\s*[0-9]+)?|[^\W\d_]+|\S")
_DASH = re.compile(r"\s*[-–−]\s*")
_OPENERS = ("total", "has", "tile", "double", "not")
# An event is typed in English, and shown word for word in the book's language.
_WORDS = {
    str(word): word
    for word in (
        in_context("event", "total"),
        in_context("event", "has"),
        in_context("event", "tile"),
        in_context("event", "double"),
        in_context("event", "not"),
        in_context("event", "and"),
        in_context("event", "or"),
    )
}


def hits_of(event: Phrase, pool: Pool) -> tuple[Draw, ...]:
    """The draws that `event` hits, in the pool's order."""
    if len(event.text) > MOST_CHARACTERS:
        size = f"{len(event.text):,} characters, and the limit is {MOST_CHARACTERS:,}"
        raise event.error(f"the event holds {size}", code="too-large")
    hits = _Reader(event, pool).whole()
    return tuple(draw for draw in pool.draws if draw in hits)


def worded_event(text: str) -> Message:
    pieces = re.split("([a-z]+)", " ".join(text.lower().split()))
    shown: list[str] = []
    for word, piece in pairwise(["", *pieces]):
        name = _TOKEN.search(piece) if word == "tile" else None
        if name and (numbers := read_numbers(_DASH.sub("-", name[0]).replace(" ", ""))):
            shown += piece[: name.start()], tile_name(*numbers), piece[name.end() :]
        else:
            shown.append(_WORDS.get(piece, piece))
    return joined("", shown)


class _Reader:
    """Recursive descent, with a method for each strength of binding: `or`, `and`, `not`."""

    def __init__(self, event: Phrase, pool: Pool) -> None:
        self.pool = pool
        self.last = event
        # Reversed, so that the next token is popped off the end.
        self.ahead = [
            Phrase(_DASH.sub("-", token[0].lower()), event.line, event.column + token.start())
            for token in _TOKEN.finditer(event.text)
        ][::-1]

    def whole(self) -> set[Draw]:
        if not self.ahead:
            raise self.last.error("the event is empty", "try `total 6` or `has 5 and not double`")
        hits = self.either(0)
        if self.ahead:
            raise self.stray(self.ahead[-1])
        return hits

    def either(self, depth: int) -> set[Draw]:
        hits = self.both(depth)
        while self.skip("or"):
            hits |= self.both(depth)
        return hits

    def both(self, depth: int) -> set[Draw]:
        hits = self.single(depth)
        while self.skip("and"):
            hits &= self.single(depth)
        return hits

    def single(self, depth: int) -> set[Draw]:
        if depth > DEEPEST_NESTING:
            message = f"the event is nested past the limit of {DEEPEST_NESTING} levels"
            raise self.last.error(message, code="too-deep")
        word = self.take("an event")
        match word.text:
            case "not":
                return set(self.pool.draws) - self.single(depth + 1)
            case "(":
                hits = self.either(depth + 1)
                if self.skip(")"):
                    return hits
                raise self.stray(self.ahead[-1]) if self.ahead else word.error("`(` is not closed")
            case "double":
                return self.where(lambda draw: draw.tile.is_double)
            case "has":
                number = self.take("a number").number(0, HIGHEST_NUMBER)
                return self.where(lambda draw: number in draw.tile)
            case "tile":
                tile = self.take("a tile").tile(self.pool.highest)
                return self.where(lambda draw: draw.tile == tile)
            case "total":
                lowest, highest = read_range(self.take("a number or a range"))
                return self.where(lambda draw: lowest <= draw.total <= highest)
        hint = suggest(word.text, _OPENERS)
        if word.text[0].isdigit():
            hint = "each number needs its own word, as in `has 5 or has 6`"
        raise word.error(f"{quoted(word.text)} does not start an event", hint)

    def where(self, is_hit: Callable[[Draw], bool]) -> set[Draw]:
        return set(filter(is_hit, self.pool.draws))

    def take(self, wanted: str) -> Phrase:
        if not self.ahead:
            raise self.last.error(f"{quoted(self.last.text)} needs {wanted} after it")
        self.last = self.ahead.pop()
        return self.last

    def skip(self, word: str) -> bool:
        found = bool(self.ahead) and self.ahead[-1].text == word
        if found:
            self.last = self.ahead.pop()
        return found

    @staticmethod
    def stray(word: Phrase) -> TextError:
        if word.text == ")":
            return word.error("`)` closes nothing")
        return word.error(f"expected `and` or `or` before {quoted(word.text)}")


def read_range(phrase: Phrase) -> tuple[int, int]:
    """`4-8`, or `6` for the range from 6 to 6."""
    numbers = _DASH.split(" ".join(phrase.text.split()))
    if len(numbers) > 2 or not all(number.isdecimal() for number in numbers):
        raise phrase.error(f"{quoted(phrase.text)} is not a number, or a range like `4-8`")
    lowest, highest = (phrase._replace(text=numbers[end]).number() for end in (0, -1))
    if lowest > highest:
        raise phrase.error(f"{lowest}-{highest} runs backwards", f"write `{highest}-{lowest}`")
    return lowest, highest
