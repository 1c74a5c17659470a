"""Text that knows its place in a block, read as numbers, tiles, lists and choices."""

import re
from collections.abc import Collection
from typing import NamedTuple

from donimoes_docs.diagnostics import Fault, TextError, did_you_mean, nearest, quoted
from donimoes_docs.messages import listing
from donimoes_docs.tiles import HIGHEST_NUMBER, Tile, read_numbers


class Phrase(NamedTuple):
    """Its readers raise TextError at its line and column."""

    text: str
    line: int
    column: int = 1

    def fault(self, message: str, *hints: str, code: str = "bad-example") -> Fault:
        return Fault(code, message, self.line, self.column, max(1, len(self.text)), hints)

    def error(self, message: str, *hints: str, code: str = "bad-example") -> TextError:
        return TextError(self.fault(message, *hints, code=code))

    def _pieces(self, pattern: str) -> list["Phrase"]:
        if self.text.lower() == "none":
            return []
        return [
            Phrase(match[0], self.line, self.column + match.start())
            for match in re.finditer(pattern, self.text)
        ]

    def words(self) -> list["Phrase"]:
        """A list, split on spaces or commas. `none` is the empty list."""
        return self._pieces(r"[^\s,;]+")

    def split(self, separators: str) -> list["Phrase"]:
        """The pieces between any of the `separators`, trimmed. An empty one is left out."""
        marks = re.escape(separators)
        return self._pieces(rf"[^\s{marks}](?:[^{marks}]*[^\s{marks}])?")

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
            near = nearest(self.text, choices)
            raise self.error(message, *([did_you_mean(near)] if near else []))
        return self.text.lower()

    def yes_or_no(self) -> bool:
        return self.choice(("yes", "no")) == "yes"

    def tile(self, highest: int = HIGHEST_NUMBER, used: set[Tile] | None = None) -> Tile:
        """With `used`, the tile must not be in it yet, and is added to it."""
        numbers = read_numbers(self.text)
        if numbers is None:
            raise self.error(f"{quoted(self.text)} is not a tile", "write a tile as `62` or `6-2`")
        if max(numbers) > highest:
            raise self.error(f"{self.text} is not in the double-{highest} set")
        tile = Tile.of(*numbers)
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
