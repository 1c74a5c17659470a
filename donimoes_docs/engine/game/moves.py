"""A game's move is the words that a player types: `Move(tile, "on", other)`, `Move("bid", 30)`."""

import re
from collections.abc import Mapping, Sequence
from math import dist
from typing import Self

from donimoes_docs.diagnostics import nearest, quoted
from donimoes_docs.engine.game.square import Square, read_square
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message, in_context, joined, listing
from donimoes_docs.tiles import Tile, TileName, read_numbers, tile_name

Word = str | int | Tile | Square

_EXAMPLES = {
    "TILE": ("52", "55"),
    "HALVES": ("34", "43"),
    "NUMBER": ("3", "2"),
    "SQUARE": ("a1", "b1"),
    "SQUARES": ("a1 b1 c1 b2",) * 2,
}
SLOTS = tuple(_EXAMPLES)

# A move is typed in English, and shown in the book's language.
_WORDS = {
    str(word): word
    for word in (
        in_context("in a move", "on"),
        in_context("in a move", "pass"),
        in_context("in a move", "draw"),
        in_context("in a move", "bid"),
        in_context("in a move", "trump"),
        in_context("in a move", "across"),
        in_context("in a move", "in"),
        in_context("in a move", "line"),
        in_context("in a move", "end"),
        in_context("in a move", "side"),
    )
}


class Move(tuple[Word, ...]):
    """Rules take one apart with `match`."""

    __slots__ = ()

    def __new__(cls, *words: Word) -> Self:
        return tuple.__new__(cls, words)

    def __getnewargs__(self) -> tuple[Word, ...]:
        return tuple(self)

    def __str__(self) -> str:
        return " ".join(map(str, self))

    @property
    def squares(self) -> tuple[Square, ...]:
        return tuple([word for word in self if isinstance(word, Square)])

    @property
    def numbers(self) -> dict[Square, int]:
        """Of a move with `HALVES` and two squares: the number that goes on each."""
        halves = next(word for word in self if isinstance(word, TileName))
        return dict(zip(self.squares, halves.numbers, strict=True))

    @property
    def in_reading_order(self) -> "Move":
        """A domino on two squares is named from its left or top: `26 b1 a1` is `62 a1 b1`."""
        match [word for word in self if type(word) is not str]:
            case [Tile() | TileName() as tile, Square() as one, Square() as other] if other < one:
                is_pair = self.index(other) == self.index(one) + 1 and dist(one, other) == 1
                # A Tile does not keep the order of its numbers, which only a double can spare.
                if is_pair and (isinstance(tile, TileName) or tile.is_double):
                    return self.from_other_end
        return self

    @property
    def from_other_end(self) -> "Move":
        """With its squares, and the halves of its tile, in the other order."""
        squares = reversed(self.squares)
        return Move(*(next(squares) if isinstance(w, Square) else _turned(w) for w in self))

    @property
    def shown(self) -> Message:
        """For a sentence, where its tiles are drawn."""
        return self.labelled({})

    def labelled(self, labels: Mapping[str, str]) -> Message:
        """Shown, with a game's `LABELS` for its own words."""
        words = {**_WORDS, **labels}
        return joined(" ", (words.get(each, each) if type(each) is str else each for each in self))


PASS, DRAW = Move("pass"), Move("draw")


def read_move(text: str, notation: Sequence[str]) -> Move | Refusal:
    """By the first form that fits, such as `TILE on TILE` or `big|small NUMBER`.

    `TILE`, `NUMBER` and `SQUARE` stand for those, and `HALVES` for a tile's name that keeps the
    order of its numbers. `SQUARES` ends a form: any number of them, which are put in reading
    order. Any other word stands for itself, or for one of those between its bars.
    """
    typed = text.lower().replace(",", " ").split()
    readings = [typed, typed[1:]] if typed[:1] == ["play"] else [typed]
    for words in readings:
        for form in map(str.split, notation):
            if move := _read_form(form, words):
                return move
    reason = Message(
        "{text} is not a move: they look like {examples}",
        text=quoted(text.strip()),
        examples=listing(dict.fromkeys(map(_example, notation))),
    )
    known = set(re.split("[ |]", " ".join(notation))) - set(SLOTS)
    unknown = next((word for word in typed if word.isalpha() and word not in known), "")
    if near := unknown and nearest(unknown, known):
        reason = joined("; ", [reason, Message("did you mean `{word}`?", word=near)])
    return Refusal(reason)


def _read_form(form: list[str], words: list[str]) -> Move | None:
    start = len(form) - 1 if form[-1] == "SQUARES" else len(words)
    slots = form[:start] + ["SQUARE"] * (len(words) - start)
    if len(words) != len(slots) or len(words) < len(form) or len(form) < start:
        return None
    read = [word for word in map(_read_word, slots, words) if word is not None]
    return Move(*read[:start], *sorted(read[start:])) if len(read) == len(words) else None


def _read_word(slot: str, word: str) -> Word | None:
    if slot in ("TILE", "HALVES"):
        numbers = read_numbers(word)
        return numbers and (Tile.of if slot == "TILE" else tile_name)(*numbers)
    if slot == "NUMBER":
        return int(word) if re.fullmatch("[0-9]{1,9}", word) else None
    if slot == "SQUARE":
        return read_square(word)
    return word if word in slot.split("|") else None


def _turned(word: Word) -> Word:
    return tile_name(*reversed(word.numbers)) if isinstance(word, TileName) else word


def _example(form: str) -> str:
    slots = form.split()
    words = [
        _EXAMPLES[slot][slots[:at].count(slot) % 2] if slot in _EXAMPLES else slot.split("|")[0]
        for at, slot in enumerate(slots)
    ]
    return f"`{' '.join(words)}`"


def is_short_for(start: Move, move: Move) -> bool:
    """What is left out must begin with a word: a missing tile, square or number is a slip."""
    size = len(start)
    return move[:size] == start and len(move) > size and type(move[size]) is str
