"""The lines of a `record` block, which can be told apart without knowing its game."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple
from unicodedata import normalize

from donimoes_docs.engine.examples.phrase import Phrase

# Domin on its largest board takes about 2,000.
MOST_MOVES = 5000

_MOST_LINES = 3 * MOST_MOVES
_MOVE = re.compile(r"\s*+([0-9０-９]{1,9})\s*+[:：]\s*+([^#＃]*)(?:[#＃]\s*(.*))?")
_ANSWER = re.compile(r"(?i)\s*+(?:best|margin)\s*+[:：][^#＃]*+(?:[#＃]\s*(.*))?")
_GAME = re.compile(r"(?im)^[^\S\n]*+game[^\S\n]*+[:：][^\S\n]*+(\S.*)")
_HANDS = re.compile(r"(?im)^[^\S\n]*+hands?[^\S\n]*+[:：].*(?:/|\d[|-]?\d[ ,]+\d[|-]?\d)")
# Under any key, as in `deal: 55 64` or `North: 5-5, 6-4`.
_TILES_OF_A_KEY = re.compile(r"(?m)^[^:：\n]++[:：]\W*+\d[|-]?\d\]?[ ,/]++\[?\d[|-]?\d\b")
_NAMES = re.compile(r"(?im)^[^\S\n]*+names[^\S\n]*+[:：](.*)")
# A diagram's row has one character to a square.
_DIAGRAM_ROW = re.compile(r"\s*+[^\s:](?:[\s|]++[^\s:|])*+\s*+")
_NUMBERED = re.compile(r"\s*+(?:[0-9]++[.)]|[^\W\d]++ ++[0-9]++ *+:)")


class MoveLine(NamedTuple):
    """One move as it is written."""

    seat: Phrase
    move: Phrase


def game_named(text: str) -> Phrase | None:
    """The value of the key `game`."""
    if found := _GAME.search(text):
        start = text.rfind("\n", 0, found.start(1)) + 1
        return Phrase(found[1].rstrip(), text.count("\n", 0, start) + 1, found.start(1) - start + 1)
    return None


def is_record(text: str) -> bool:
    """Whether text that nobody has called a record is one: it has two of hands, game and moves."""
    parts = _HANDS.search(text), game_named(text), next(move_lines(text), None)
    return sum(map(bool, parts)) > 1


def has_part_of_record(text: str) -> bool:
    """Whether it has a game, a hand or a numbered move. A `record` fence with none is code."""
    if any(pattern.search(text) for pattern in (_GAME, _HANDS, _TILES_OF_A_KEY)):
        return True
    return any(_MOVE.match(row) or _NUMBERED.match(row) for row in text.split("\n"))


def move_lines(text: str) -> Iterator[MoveLine]:
    for number, row in enumerate(text.split("\n", _MOST_LINES)[:_MOST_LINES], 1):
        if found := _MOVE.match(row):
            yield MoveLine(
                *(Phrase((found[n] or "").rstrip(), number, found.start(n) + 1) for n in (1, 2))
            )


def comments(text: str) -> Iterator[Phrase]:
    """Those on the moves, and on the lines that give a quiz's answer. They are markdown."""
    for number, row in enumerate(text.split("\n", _MOST_LINES)[:_MOST_LINES], 1):
        if (found := _MOVE.match(row) or _ANSWER.match(row)) and (comment := found.groups()[-1]):
            yield Phrase(comment.rstrip(), number)


def without_comment(value: Phrase) -> Phrase:
    return value._replace(text=re.split("[#＃]", value.text)[0].rstrip())


def without_answer(text: str) -> str:
    """Less the lines of `best` and `margin`."""
    return "\n".join(row for row in text.split("\n") if not _ANSWER.match(normalize("NFKC", row)))


def split_record(text: str) -> tuple[str, list[Phrase], list[MoveLine]]:
    """The keys, the lines of the dealt board, and the moves. Raises TextError for a stray line."""
    rows, lines = text.split("\n", _MOST_LINES), list(move_lines(text))
    if len(lines) > MOST_MOVES or len(rows) > _MOST_LINES:
        message = f"a record may have {MOST_MOVES:,} moves in {_MOST_LINES:,} lines at most"
        raise Phrase("", 1).error(message, code="too-large")
    first = lines[0].seat.line if lines else len(rows) + 1
    _refuse_moves_among_keys("\n".join(rows[: first - 1]))
    for number, row in enumerate(rows[first:], first + 1):
        if row.strip() and not _MOVE.match(row):
            hint = "keys come before the moves, and a comment stays on its move's line, after ` # `"
            raise Phrase(row, number).error("expected a move like `1: 55`", hint)
    head = [Phrase(row.rstrip(), number) for number, row in enumerate(rows[: first - 1], 1)]
    keys = list(takewhile(lambda row: not _DIAGRAM_ROW.fullmatch(row.text), head))
    return "\n".join(row.text for row in keys), head[len(keys) :], lines


def _refuse_moves_among_keys(head: str) -> None:
    """`1. 55`, `Seat 1: 55` and `North: 55` would be reported as faulty keys."""
    named = _NAMES.search(head)
    names = set(re.findall(r"\w+", named[1].lower())) if named else set()
    for number, (above, row) in enumerate(pairwise(head.split("\n")), 2):
        is_named = not above.strip() and row.partition(":")[0].strip().lower() in names
        if is_named or _NUMBERED.match(row):
            hint = "a move starts with its seat's number and a colon"
            raise Phrase(row, number).error("expected a move like `1: 55`", hint)
