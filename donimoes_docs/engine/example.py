"""Read an example block: `key: value` lines, then boards. A stated claim is always checked."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple, TypeVar

from donimoes_docs.diagnostics import Fault, TextError, counted, listing, quoted, suggest
from donimoes_docs.engine.figure import Part, Worked
from donimoes_docs.tiles import HIGHEST_NUMBER, Tile, read_numbers

Value = TypeVar("Value")

_ENTRY = re.compile(r"\s*([^\s:]+)\s*:\s*(.*)")
_MOST_CHARACTERS = 200_000
_MOST_FAULTS = 20
# An East Asian keyboard's wide letters, digits and signs.
_NARROW = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}


class Phrase(NamedTuple):
    """Text of a block that knows its line and column. Its readers raise TextError there."""

    text: str
    line: int
    column: int = 1

    def fault(self, message: str, *hints: str, code: str = "bad-example") -> Fault:
        return Fault(code, message, self.line, self.column, max(1, len(self.text)), hints)

    def error(self, message: str, *hints: str, code: str = "bad-example") -> TextError:
        return TextError(self.fault(message, *hints, code=code))

    def _pieces(self, pattern: str) -> list["Phrase"]:
        return [
            Phrase(match[0], self.line, self.column + match.start())
            for match in re.finditer(pattern, self.text)
        ]

    def words(self) -> list["Phrase"]:
        """A list, split on spaces or commas. `none` is the empty list."""
        return [] if self.text.lower() == "none" else self._pieces(r"[^\s,;]+")

    def split(self, separators: str) -> list["Phrase"]:
        """The pieces between any of the `separators`, trimmed. An empty one is left out."""
        marks = re.escape(separators)
        return [] if self.text.lower() == "none" else self._pieces(
            rf"[^\s{marks}](?:[^{marks}]*[^\s{marks}])?"
        )  # fmt: skip

    def number(self, lowest: int = 0, highest: int = 1_000_000) -> int:
        digits = self.text.replace("−", "-").replace("–", "-")
        if not re.fullmatch(r"[-+]?[0-9]{1,9}", digits):
            raise self.error(f"{quoted(self.text)} is not a whole number")
        if not lowest <= int(digits) <= highest:
            raise self.error(f"{self.text} is not from {lowest:,} to {highest:,}")
        return int(digits)

    def choice(self, choices: Collection[str]) -> str:
        """One of the lower-case `choices`, typed in any case."""
        if self.text.lower() not in choices:
            message = f"{quoted(self.text)} is not {listing(choices, 'or')}"
            raise self.error(message, suggest(self.text, choices))
        return self.text.lower()

    def yes_or_no(self) -> bool:
        return self.choice(("yes", "no")) == "yes"

    def ends(self, highest: int = HIGHEST_NUMBER) -> tuple[int, int]:
        """A tile's two numbers, in the order typed."""
        numbers = read_numbers(self.text)
        if numbers is None:
            raise self.error(f"{quoted(self.text)} is not a tile", "write a tile as `62` or `6-2`")
        if max(numbers) > highest:
            raise self.error(f"{self.text} is not in the double-{highest} set")
        return numbers

    def tile(self, highest: int = HIGHEST_NUMBER, used: set[Tile] | None = None) -> Tile:
        """With `used`, the tile must not be in it yet, and is added to it."""
        tile = Tile.of(*self.ends(highest))
        if used is not None:
            if tile in used:
                raise self.error(f"the {self.text} is used twice, and a set has only one")
            used.add(tile)
        return tile

    def hands(self, highest: int, used: set[Tile]) -> list[tuple[Tile, ...]]:
        """Lists of tiles between slashes, by seat."""
        hands = self.split("/")
        if len(hands) != self.text.count("/") + 1:
            raise self.error("a hand is missing", "put `/` between hands; an empty one is `none`")
        return [tuple(word.tile(highest, used) for word in hand.words()) for hand in hands]

    def numbers(self, lowest: int = 0, highest: int = 1_000_000) -> list[int]:
        return [word.number(lowest, highest) for word in self.words()]


class Block:
    """A block's values by key, and its boards.

    `finish` refuses any claim that `claim` was not called for, so none can pass unchecked.
    """

    def __init__(
        self, text: str, inputs: Collection[str], claims: Collection[str], boards: bool = False
    ) -> None:
        if len(text) > _MOST_CHARACTERS:
            size = counted(len(text), "character")
            message = f"the block holds {size}, and the limit is {_MOST_CHARACTERS:,}"
            raise TextError(Fault("too-large", message))
        self._values: dict[str, Phrase] = {}
        self._faults: list[Fault] = []
        self._checked = 0
        # The lines after the keys, where `boards` allows any, without outer blank lines.
        self.board: list[Phrase] = []
        keys = [*inputs, *claims]
        lines = [Phrase(line.rstrip(), n) for n, line in enumerate(text.split("\n"), 1)]
        for index, line in enumerate(lines):
            if len(self._faults) == _MOST_FAULTS:
                break
            if entry := _ENTRY.fullmatch(line.text.translate(_NARROW)):
                self._add(line, entry, keys)
            elif line.text and boards:
                self.board = lines[index:]
                break
            elif line.text:
                hint = "each value stays on its key's line"
                self._faults.append(line.fault("expected a line like `key: value`", hint))
        while self.board and not self.board[-1].text:
            self.board.pop()
        if self._faults:
            raise TextError(*self._faults)
        self._unchecked = {key for key in claims if key in self._values}

    def _add(self, line: Phrase, entry: re.Match[str], keys: Sequence[str]) -> None:
        key = Phrase(entry[1], line.line, entry.start(1) + 1)
        name = key.text.lower()
        if name not in keys:
            self._faults.append(key.fault(f"unknown key {quoted(name)}", suggest(name, keys)))
        elif name in self._values:
            self._faults.append(key.fault(f"`{name}` is given twice"))
        elif not entry[2]:
            self._faults.append(key.fault(f"`{name}` has no value", "an empty list is `none`"))
        else:
            self._values[name] = Phrase(entry[2], line.line, entry.start(2) + 1)

    def get(self, key: str) -> Phrase | None:
        return self._values.get(key)

    def first_of(self, *keys: str) -> str | None:
        """The first of these keys that the block has."""
        return next((key for key in keys if key in self._values), None)

    def read(self, key: str, reader: Callable[[Phrase], Value], default: Value) -> Value:
        return reader(self._values[key]) if key in self._values else default

    def need(self, key: str, needed_by: str | None = None) -> Phrase:
        """The value of a key that the block, or its key `needed_by`, cannot do without."""
        if key not in self._values:
            at = self._values[needed_by] if needed_by else Phrase("", 1)
            raise at.error(f"{f'`{needed_by}`' if needed_by else 'this block'} needs `{key}`")
        return self._values[key]

    def claim(
        self,
        key: str,
        reader: Callable[[Phrase], Value],
        truth: Value,
        why: str,
        shown: object = None,
    ) -> None:
        """If the block states `key`, hold it to `truth`. `shown` is the truth as it is typed."""
        if stated := self.get(key):
            shown = truth if shown is None else shown
            message = f"`{key}` is {shown}, not {stated.text[:60]}: {why}"
            self.judge(key, [] if reader(stated) == truth else [self.wrong(stated, message)])

    def judge(self, key: str, faults: Iterable[Fault]) -> None:
        """Record a claim that the caller has checked itself, with whatever was wrong in it."""
        self._unchecked.discard(key)
        self._checked += 1
        self._faults += faults

    def unanswered(self, key: str, why: str) -> None:
        """If the block states `key`, refuse it: the inputs give no such result."""
        if stated := self.get(key):
            self.judge(key, [stated.fault(f"`{key}` cannot be worked out: {why}")])

    @staticmethod
    def wrong(at: Phrase, message: str, *hints: str) -> Fault:
        return at.fault(message, *hints, code="wrong-claim")

    def legality(self, refused: Fault | None) -> None:
        """Hold `legal` to whether the play was refused. An illegal play needs `legal: no`."""
        stated = self.get("legal")
        says_legal = stated.yes_or_no() if stated else True
        faults = [refused] if refused and says_legal else []
        if stated and not says_legal and not refused:
            faults = [self.wrong(stated, "`legal` is yes, not no: the play breaks no rule")]
        if stated or faults:
            self.judge("legal", faults)

    def finish(self, *parts: Part) -> Worked:
        faults = self._faults + [
            self._values[key].fault(f"`{key}` cannot be worked out from this block's inputs")
            for key in self._unchecked
        ]
        if faults:
            return Worked("wrong", parts, tuple(sorted(faults, key=lambda f: (f.line, f.column))))
        return Worked("verified" if self._checked else "computed", parts)
