"""Split a printed solution into steps, however it was spaced and punctuated."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from donimoes_docs.diagnostics import quoted
from donimoes_docs.engine.puzzle.puzzle import Move, Step
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message

MOST_STEPS = 100_000
# Between two steps. After the last, it might be a direction.
ARROW = re.compile(r"(?:[→⇒➔➜➡⟶]\ufe0f?|[-=–—]{0,2}>)(?=\s*+\w)")
COUNT = re.compile(
    r"(?i)\(\s*([0-9]{1,9})\s+(?:moves?|zug|züge|coups?|movimientos?|jugadas?)\s*\)[\s.!]*\Z"
)

_WORD = re.compile(r"[^\s,;]+")
_BETWEEN_COMMAS = re.compile(r"[^\s,;][^,;]*")
# The most words that one step is spread over, as in `R L 5 ( + 3 )`.
_LONGEST_STEP = 12
_LINE_LENGTH = 80

_Match = tuple[re.Match[str] | None, int, int]


def read_steps(
    text: str,
    pattern: str,
    make: Callable[[re.Match[str]], Move],
    form: str,
    *,
    offset: int = 0,
) -> list[Step[Move]]:
    """Read steps that each match `pattern` once they are in upper case and have no spaces.

    `make` builds the move from the match, and a group named `repeat` is its repeat count. `form`
    tells an author what a step looks like. `offset` is where `text` starts in the whole solution.
    Commas, semicolons and white space part the steps, and the list may end in `.` or `!`. So do
    arrows, unless they belong to the notation.
    """
    compiled = re.compile(pattern)

    def legibility(sample: str) -> tuple[int, int]:
        steps = _read(sample, compiled, make, form, 0)
        return sum(not isinstance(step.move, Refusal) for step in steps), -len(steps)

    if first := ARROW.search(text):
        near = slice(max(0, first.start() - _LINE_LENGTH), first.end() + _LINE_LENGTH)
        parted = ARROW.sub(lambda arrow: ",".ljust(len(arrow[0])), text)
        text = max(text, parted, key=lambda each: legibility(each[near]))
    return _read(text, compiled, make, form, offset)


def _read(
    text: str,
    compiled: re.Pattern[str],
    make: Callable[[re.Match[str]], Move],
    form: str,
    offset: int,
) -> list[Step[Move]]:
    steps: list[Step[Move]] = []
    found = _matches(text.rstrip().rstrip(".!"), compiled)
    has_repeats = "repeat" in compiled.groupindex
    for match, start, end in islice(found, MOST_STEPS + 1):
        if match and (repeat := _repeat(match["repeat"]) if has_repeats else 1):
            steps.append(Step(make(match), offset + start, offset + end, repeat))
        else:
            steps.append(Step(_unreadable(text[start:end], form), offset + start, offset + end))
    return steps


def _matches(text: str, compiled: re.Pattern[str]) -> Iterator[_Match]:
    """Each step's match, or None if it cannot be read, and where it starts and ends."""
    for part in _BETWEEN_COMMAS.finditer(text):
        if _WORD.fullmatch(part[0]):
            yield compiled.fullmatch(part[0].upper()), *part.span()
        else:
            yield from _spaced_matches(_WORD.finditer(text, *part.span()), compiled)


def _spaced_matches(found: Iterator[re.Match[str]], compiled: re.Pattern[str]) -> Iterator[_Match]:
    """A word that is no step by itself may be the rest of the one before, as in `24 R`."""
    words = list(islice(found, _LONGEST_STEP * MOST_STEPS + 1))
    alone = [compiled.fullmatch(word[0].upper()) for word in words]
    first = 0
    while first < len(words):
        match, last, joined = alone[first], first, words[first][0]
        for after in range(first + 1, min(first + _LONGEST_STEP, len(words))):
            if alone[after]:
                break
            joined += words[after][0]
            if longer := compiled.fullmatch(joined.upper()):
                match, last = longer, after
        yield match, words[first].start(), words[last].end()
        first = last + 1


def _unreadable(word: str, form: str) -> Refusal:
    """A look-alike or invisible character is named, since the step may look right to its author."""
    if odd := re.search("[^ -~]", word[:80]):
        name = unicodedata.name(odd[0], "").lower() or Message("a control code")
        form = Message(
            "it holds U+{code:04X} ({name}), and {form}", code=ord(odd[0]), name=name, form=form
        )
    return Refusal(Message("cannot read {step}: {form}", step=quoted(word), form=form))


def list_moves(moves: Iterable[object]) -> str:
    return ", ".join(map(str, moves))


def wrap_solution(solution: str) -> str:
    """Moves in lines that suit a source file."""
    from textwrap import fill

    return "\n".join(
        fill(line, _LINE_LENGTH, break_long_words=False, break_on_hyphens=False)
        for line in solution.split("\n")
    )


def _repeat(digits: str | None) -> int:
    """0 for a count that is too long to read."""
    if not digits:
        return 1
    return int(digits) if len(digits) < 20 else 0
