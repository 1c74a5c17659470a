"""What a person knows of a Regions problem so far: tiles laid, and pencil marks on the rest.

Squares and tiles go by their indexes in `Choices`. A set of them, or of numbers, is an int with a
bit for each. Nothing is known that the marks do not show, so each step can be checked from them.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from donimoes_docs.diagram.model import Condition
from donimoes_docs.engine.puzzle.layout import Domino
from donimoes_docs.engine.puzzle.tile_tray import TrayBoard
from donimoes_docs.engine.search.bits import is_one, members, only, set_of
from donimoes_docs.engine.search.tiling_choices import Choices
from donimoes_docs.puzzles.regions.problem import Problem, totals_allowed

# Two neighbouring squares, the left or top one first.
Pair = tuple[int, int]


class _Sum(NamedTuple):
    """The `totals` that a region may add up to, and the `pairs` that lie inside it."""

    totals: int
    squares: list[int]
    pairs: list[Pair]


class BoardChoices(Choices):
    """With the ways to lay a tile on each of the `pairs`, and each square's `neighbours`."""

    def __init__(self, board: TrayBoard) -> None:
        super().__init__(board)
        self.index = {square: n for n, square in enumerate(self.squares)}
        self.names = [board.name(square) for square in self.squares]
        pairs = dict.fromkeys((a, b) for a, b, _ in self.parts)
        self.pairs = {(a, b): self.covering[a] & self.covering[b] for a, b in pairs}
        self.neighbours = [0] * len(self.squares)
        for a, b in self.pairs:
            self.neighbours[a] |= 1 << b
            self.neighbours[b] |= 1 << a
        self.missing_totals = cache(self._missing_totals)

    def pairs_within(self, squares: list[int]) -> list[Pair]:
        inside = set_of(squares)
        return [(a, b) for a in squares for b in members(self.neighbours[a] & inside) if a < b]

    def _missing_totals(self, totals: int) -> int:
        """The ways to lay the tiles whose pips come to none of these."""
        return self.using_any(lambda a, b: not totals >> a + b & 1)

    def using_any(self, is_wanted: Callable[[int, int], bool]) -> int:
        """The ways to lay the tiles whose two numbers are wanted."""
        tiles = zip(self.tiles, self.using, strict=True)
        return sum(ways for tile, ways in tiles if is_wanted(*tile))


_choices_of = lru_cache(4)(BoardChoices)


class Notes:
    """For each square, `numbers` are those that it may show, and `partners` the squares that it
    may share a tile with. `fitting` are the ways to lay a tile that agree with both, and break no
    condition by themselves. `stock` counts each tile in the tray, and `halves` each number there.
    """

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.choices = choices = _choices_of(problem.board)
        self.regions = [
            (area.condition, [choices.index[square] for square in area.squares])
            for area in problem.areas
        ]
        self.stock = choices.stock
        tiles = zip(choices.tiles, self.stock, strict=True)
        self.halves = Counter(number for tile, count in tiles for number in tuple(tile) * count)
        self.empty = list(range(len(choices.squares)))
        self.numbers = [set_of(self.halves)] * len(self.empty)
        self.partners = choices.neighbours.copy()
        self.fitting = choices.all
        self.laid: tuple[Domino, ...] = ()
        self._sums: dict[int, _Sum] = {}
        for condition, squares in self.regions:
            self._read(condition, squares)
        for domino in problem.board.given:
            self.lay(choices.dominoes.index(domino))

    def copy(self) -> "Notes":
        """The two share the tray, which `lay` replaces and never changes."""
        twin = object.__new__(Notes)
        vars(twin).update(vars(self), numbers=self.numbers.copy(), partners=self.partners.copy())
        return twin

    @property
    def key(self) -> Hashable:
        """Equal for notes on one problem that say the same."""
        return self.laid, self.fitting, tuple(self.numbers), tuple(self.partners)

    def is_joined(self, a: int, b: int) -> bool:
        return self.partners[a] == 1 << b and self.partners[b] == 1 << a

    def open_pairs(self) -> list[Pair]:
        """Those that are neither joined nor split."""
        pairs = self.choices.pairs
        return [(a, b) for a, b in pairs if self.partners[a] >> b & 1 and not self.is_joined(a, b)]

    def joined_pairs(self) -> list[Pair]:
        """Those that have no tile yet."""
        pairs = ((a, only(self.partners[a])) for a in self.empty)
        return [(a, b) for a, b in pairs if a < b and self.is_joined(a, b)]

    def known_total(self, squares: Iterable[int]) -> int:
        """The sum of those whose numbers are known."""
        return sum([only(self.numbers[each]) for each in squares if is_one(self.numbers[each])])

    def keep(self, square: int, numbers: int) -> None:
        """The square shows one of these."""
        if dropped := self.numbers[square] & ~numbers:
            self.numbers[square] ^= dropped
            showing = self.choices.showing[square]
            self.fitting &= ~sum([ways for number, ways in showing if number & dropped])
            if square in self._sums:
                self._fit_the_sum(*self._sums[square])

    def split(self, a: int, b: int) -> None:
        self.partners[a] &= ~(1 << b)
        self.partners[b] &= ~(1 << a)
        self.fitting &= ~(self.choices.covering[a] & self.choices.covering[b])

    def join(self, a: int, b: int) -> None:
        for square, partner in (a, b), (b, a):
            for other in members(self.partners[square] & ~(1 << partner)):
                self.split(square, other)

    def lay(self, way: int) -> None:
        choices = self.choices
        (a, b, tile), domino = choices.parts[way], choices.dominoes[way]
        self.join(a, b)
        self.laid = *self.laid, domino
        self.empty = [square for square in self.empty if square not in (a, b)]
        self.stock, self.halves = self.stock.copy(), self.halves.copy()
        self.stock[tile] -= 1
        self.halves.subtract(domino.numbers)
        self.fitting &= ~(choices.pairs[a, b] | (0 if self.stock[tile] else choices.using[tile]))
        for square, number in zip((a, b), domino.numbers, strict=True):
            self.keep(square, 1 << number)
            for other in () if self.halves[number] else self.empty:
                self.keep(other, ~(1 << number))

    def _read(self, condition: Condition, squares: list[int]) -> None:
        """What a condition says at a glance: of a lone square, or of a tile inside the region."""
        pairs = self.choices.pairs_within(squares)
        if condition.kind in ("same", "different"):
            wants_double = condition.kind == "same"
            wrong = self.choices.using_any(lambda a, b: (a == b) != wants_double)
            for pair in pairs:
                self.fitting &= ~(wrong & self.choices.pairs[pair])
        elif condition.kind != "free":
            totals = totals_allowed(condition)
            if len(squares) == 1:
                self.keep(squares[0], totals)
            elif pairs:
                self._sums |= dict.fromkeys(squares, _Sum(totals, squares, pairs))
                self._fit_the_sum(totals, squares, pairs)

    def _fit_the_sum(self, totals: int, squares: list[int], pairs: list[Pair]) -> None:
        """A tile that would cover all the unknown squares of a region must complete its sum."""
        unknown = {square for square in squares if not is_one(self.numbers[square])}
        for pair in filter(unknown.issubset, pairs):
            known = self.known_total(square for square in squares if square not in pair)
            wrong = self.choices.missing_totals(totals >> known)
            self.fitting &= ~(wrong & self.choices.pairs[pair])
