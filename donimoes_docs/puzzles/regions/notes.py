"""What a person knows of a Regions problem so far: tiles laid, and pencil marks on the rest.

Squares and tiles go by their indexes in `Choices`. A set of them, or of numbers, is an int with a
bit for each. Nothing is known that the marks do not show, so each step can be checked from them.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from copy import copy
from functools import lru_cache

from donimoes_docs.diagram.model import Condition
from donimoes_docs.engine.puzzle.layout import Domino
from donimoes_docs.engine.puzzle.tile_tray import TrayBoard
from donimoes_docs.engine.search.bits import is_one, members, only, set_of
from donimoes_docs.engine.search.tiling_choices import Choices
from donimoes_docs.puzzles.regions.problem import Problem, totals_allowed

# Two neighbouring squares, the left or top one first.
Pair = tuple[int, int]


class BoardChoices(Choices):
    """With the ways to lay a tile on each of the `pairs`, and each square's `neighbours`."""

    def __init__(self, board: TrayBoard) -> None:
        super().__init__(board)
        self.index = {square: n for n, square in enumerate(self.squares)}
        pairs = dict.fromkeys((a, b) for a, b, _ in self.parts)
        self.pairs = {(a, b): self.covering[a] & self.covering[b] for a, b in pairs}
        self.neighbours = [0] * len(self.squares)
        for a, b in self.pairs:
            self.neighbours[a] |= 1 << b
            self.neighbours[b] |= 1 << a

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
        self.stock = choices.stock.copy()
        tiles = zip(choices.tiles, self.stock, strict=True)
        self.halves = Counter(number for tile, count in tiles for number in tuple(tile) * count)
        self.empty = list(range(len(choices.squares)))
        self.numbers = [set_of(self.halves)] * len(self.empty)
        self.partners = choices.neighbours.copy()
        self.fitting = choices.all
        self.laid: tuple[Domino, ...] = ()
        self._sums: dict[int, list[tuple[int, list[int]]]] = {}
        for condition, squares in self.regions:
            self._read(condition, squares)
        for domino in problem.board.given:
            self.lay(choices.dominoes.index(domino))

    def copy(self) -> "Notes":
        twin = copy(self)
        twin.stock, twin.halves = self.stock.copy(), self.halves.copy()
        twin.numbers, twin.partners = self.numbers.copy(), self.partners.copy()
        return twin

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
            for totals, squares in self._sums.get(square, ()):
                self._fit_the_sum(totals, squares)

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
        self.stock[tile] -= 1
        self.halves.subtract(domino.numbers)
        self.fitting &= ~(choices.pairs[a, b] | (0 if self.stock[tile] else choices.using[tile]))
        for square, number in zip((a, b), domino.numbers, strict=True):
            self.keep(square, 1 << number)
            for other in () if self.halves[number] else self.empty:
                self.keep(other, ~(1 << number))

    def _read(self, condition: Condition, squares: list[int]) -> None:
        """What a condition says at a glance: of a lone square, or of a tile inside the region."""
        if condition.kind in ("same", "different"):
            wants_double = condition.kind == "same"
            wrong = self.choices.using_any(lambda a, b: (a == b) != wants_double)
            for pair in self._pairs_within(squares):
                self.fitting &= ~(wrong & self.choices.pairs[pair])
        elif condition.kind != "free":
            totals = totals_allowed(condition)
            if len(squares) == 1:
                self.keep(squares[0], totals)
            for square in squares:
                self._sums.setdefault(square, []).append((totals, squares))
            self._fit_the_sum(totals, squares)

    def _fit_the_sum(self, totals: int, squares: list[int]) -> None:
        """A tile that would cover all the unknown squares of a region must complete its sum."""
        unknown = {square for square in squares if not is_one(self.numbers[square])}
        for pair in self._pairs_within(squares) if len(unknown) <= 2 else ():
            if unknown.issubset(pair):
                self._keep_tiles_on(pair, totals >> self.known_total({*squares} - {*pair}))

    def _keep_tiles_on(self, pair: Pair, totals: int) -> None:
        wrong = self.choices.using_any(lambda a, b: not totals >> a + b & 1)
        self.fitting &= ~(wrong & self.choices.pairs[pair])

    def _pairs_within(self, squares: list[int]) -> list[Pair]:
        inside, neighbours = set_of(squares), self.choices.neighbours
        return [(a, b) for a in squares for b in members(neighbours[a] & inside) if a < b]
