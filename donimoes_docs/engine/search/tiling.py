"""Cover a board with its tiles, and tell whether there is a second way to.

The search drops every way to lay a tile that the rules refuse, and then tries each way that is
left for the square or the tile that has the fewest. A choice among several is a guess.
"""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from donimoes_docs.diagram.model import Square
from donimoes_docs.engine.budget import Budget, Outcome
from donimoes_docs.engine.puzzle.layout import Domino, Layout
from donimoes_docs.engine.puzzle.tile_tray import MOST_TILES, TileTray, can_cover
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.engine.search.bits import members
from donimoes_docs.engine.search.tiling_choices import Choices
from donimoes_docs.messages import Message

_FIRST_RUN = 400
_MOST_REMEMBERED = 100_000


class Placement(NamedTuple):
    domino: Domino
    reason: str


@dataclass(frozen=True)
class Tilings:
    """Up to two, each as the steps to it. Unless `is_settled`, the budget ran out first."""

    found: tuple[tuple[Placement, ...], ...]
    is_settled: bool
    guesses: int

    @property
    def unique(self) -> bool | None:
        return len(self.found) == 1 if self.is_settled and self.found else None


def solve_tiling(tray: TileTray, budget: Budget) -> Outcome:
    answers = find_answers(tray, tray.start, budget)
    if not answers.found:
        return Outcome("unsolvable" if answers.is_settled else "out-of-budget", budget.states)
    steps = answers.found[0]
    return Outcome(
        "solved",
        budget.states,
        str(Layout((*tray.board.given, *(step.domino for step in steps))).draw()),
        unique=answers.unique,
        explanation=tuple(step.reason for step in steps),
        guesses=answers.guesses,
    )


def find_answers(tray: TileTray, layout: Layout, budget: Budget, most: int = 2) -> Tilings:
    """Those that go on from a position."""
    board = tray.board
    if max(len(board.squares) // 2, len(board.tiles)) > MOST_TILES:
        return Tilings((), False, 0)
    search = _Search(tray, budget, most)
    is_settled = search.run(layout)
    return Tilings(tuple(search.answers.values()), is_settled, search.guesses)


class _StopError(Exception):
    """This run of the search is over."""


class _Position(NamedTuple):
    """`allowed` are the ways that may yet be laid, and `stock` counts the tiles to lay.

    `numbers` has, for each square, a bit for each number that it may show.
    """

    laid: tuple[int, ...]
    allowed: int
    empty: tuple[int, ...]
    stock: tuple[int, ...]
    numbers: list[int]


class _Search:
    """An early wrong guess can hide a dead end far below it. So the search counts the dead ends
    at each need, which is a square or a tile, and starts again now and then with the worst needs
    first. It remembers the positions that led nowhere.
    """

    def __init__(self, tray: TileTray, budget: Budget, most: int) -> None:
        self.tray, self.budget, self.most = tray, budget, most
        self.ways = ways = Choices(tray.board)
        self.narrowing = tray.puzzle.narrowing(tray.problem, ways.squares)
        self.has_spares = 2 * sum(ways.stock) > len(ways.squares)
        self.needs = ways.covering + ways.using
        self.dead_ends = [1] * len(self.needs)
        self.hopeless: set[Hashable] = set()
        self.coverable: dict[tuple[int, ...], bool] = {}
        self.answers: dict[frozenset[int], tuple[Placement, ...]] = {}
        self.path: list[tuple[int, int, int]] = []  # each step's way, its need, and its rivals
        self.rng = Random(0)
        self.guesses = self.patience = 0

    def run(self, layout: Layout) -> bool:
        """Whether it ended with every answer, or with enough, before the budget did."""
        ways, size = self.ways, len(self.ways.squares)
        start = _Position((), ways.all, tuple(range(size)), tuple(ways.stock), [0] * size)
        if self.narrowing:
            fits = self.narrowing.fits
            every = enumerate(zip(ways.parts, ways.dominoes, strict=True))
            misfits = [way for way, ((a, b, _), domino) in every if not fits(a, b, domino.numbers)]
            start = start._replace(allowed=ways.all - sum(1 << way for way in misfits))
        for domino in layout.dominoes:
            start = self._lay(start, ways.dominoes.index(domino))
        if 2 * sum(ways.stock) < size or self.tray.fault(layout):
            self.budget.spend()
            return True
        patience = _FIRST_RUN
        while len(self.answers) < self.most:
            self.patience, self.path = patience, []
            with suppress(_StopError):
                self._explore(start._replace(numbers=start.numbers.copy()))
                return True
            if len(self.answers) < self.most and not self.budget.spend(0):
                return False
            patience *= 2
        return True

    def _explore(self, position: _Position) -> bool:
        """Whether an answer lies this way."""
        if not self.budget.spend() or self.patience < 0:
            raise _StopError
        if not position.empty:
            return self._finish(position)
        key = self._key(position)
        if key in self.hopeless:
            return False
        allowed = self._narrowed(position) if self._can_cover(position.empty) else 0
        if not allowed:  # not remembered, since a key does not show a rule that is broken already
            self.patience -= 1
            return False
        position = position._replace(allowed=allowed)
        need = self._scarcest(position)
        choices = list(members(allowed & self.needs[need]))
        self.rng.shuffle(choices)
        self.guesses += len(choices) > 1
        is_fruitful = False
        for way in choices:
            self.path.append((way, need, len(choices) - 1))
            is_fruitful |= self._explore(self._lay(position, way))
            self.path.pop()
        if not is_fruitful:
            self.dead_ends[need] += 1
            if len(self.hopeless) > _MOST_REMEMBERED:
                self.hopeless.clear()
            self.hopeless.add(key)
        return is_fruitful

    def _key(self, position: _Position) -> Hashable:
        if self.narrowing is None:
            return tuple(sorted(position.laid))
        outlook = self.narrowing.outlook(position.numbers, position.empty)
        return position.empty, position.stock, outlook

    def _can_cover(self, empty: tuple[int, ...]) -> bool:
        if empty not in self.coverable:
            if len(self.coverable) > _MOST_REMEMBERED:
                self.coverable.clear()
            squares: set[Square] = {self.ways.squares[square] for square in empty}
            self.coverable[empty] = can_cover(squares)
        return self.coverable[empty]

    def _lay(self, position: _Position, way: int) -> _Position:
        ways = self.ways
        a, b, tile = ways.parts[way]
        stock, numbers = list(position.stock), position.numbers.copy()
        stock[tile] -= 1
        numbers[a], numbers[b] = (1 << number for number in ways.dominoes[way].numbers)
        gone = ways.covering[a] | ways.covering[b] | (0 if stock[tile] else ways.using[tile])
        empty = tuple([square for square in position.empty if square not in (a, b)])
        laid = *position.laid, way
        return _Position(laid, position.allowed & ~gone, empty, tuple(stock), numbers)

    def _narrowed(self, position: _Position) -> int:
        """The ways that are left once all that follows without a guess is dropped. 0 is none."""
        ways, numbers = self.ways, position.numbers
        allowed = position.allowed if self.narrowing else self._unrefused(position)
        before = 0
        while allowed != before:
            before = allowed
            for square in position.empty:
                here = allowed & ways.covering[square]
                if not here:
                    self.dead_ends[square] += 1
                    return 0
                allowed = self._reserved(allowed, here, position.stock)
                numbers[square] = sum([bit for bit, shown in ways.showing[square] if here & shown])
            for tile, left in enumerate(position.stock):
                if left == 1 and not self.has_spares:
                    if not (here := allowed & ways.using[tile]):
                        self.dead_ends[len(numbers) + tile] += 1
                        return 0
                    allowed = self._reserved(allowed, here, position.stock)
            wide = numbers.copy()
            if self.narrowing and not self.narrowing.narrow(numbers):
                return 0
            for square in position.empty:
                if dropped := wide[square] & ~numbers[square]:
                    allowed &= ~sum([shown for bit, shown in ways.showing[square] if bit & dropped])
        return allowed

    def _reserved(self, allowed: int, options: int, stock: tuple[int, ...]) -> int:
        """One of the options will be laid, so a square or a tile that they all take is theirs."""
        a, b, tile = self.ways.parts[options.bit_length() - 1]
        taken = [self.ways.covering[a], self.ways.covering[b]]
        for ways in taken + [self.ways.using[tile]] * (stock[tile] == 1):
            if options & ways == options:
                allowed &= ~ways | options
        return allowed

    def _unrefused(self, position: _Position) -> int:
        dominoes, allowed = self.ways.dominoes, position.allowed
        laid = [dominoes[way] for way in position.laid]
        for way in members(allowed):
            if self.budget.is_late:
                raise _StopError
            if self.tray.fault(Layout((*laid, dominoes[way]))):
                allowed ^= 1 << way
        return allowed

    def _scarcest(self, position: _Position) -> int:
        """A need with one way or none comes first, so that no guess is made in vain."""
        needs = list(position.empty)
        if not self.has_spares:
            first = len(self.ways.squares)
            needs += [need for need, left in enumerate(position.stock, first) if left == 1]
        allowed, ways, dead_ends = position.allowed, self.needs, self.dead_ends
        return min(
            needs, key=lambda need: ((allowed & ways[need]).bit_count() - 1) / dead_ends[need]
        )

    def _finish(self, position: _Position) -> bool:
        """The plain rules have the last word, so a fault in a narrowing cannot pass an answer."""
        answer = frozenset(position.laid)
        if answer not in self.answers:
            layout = Layout(tuple(self.ways.dominoes[way] for way in position.laid))
            if isinstance(self.tray.fault(layout), Refusal):
                return False
            self.answers[answer] = tuple(self._step(*step) for step in self.path)
        if len(self.answers) >= self.most:
            raise _StopError
        return True

    def _step(self, way: int, need: int, rivals: int) -> Placement:
        domino, squares, name = self.ways.dominoes[way], self.ways.squares, self.tray.board.name
        tile, place = domino.name, f"{name(domino.first)}–{name(domino.second)}"
        if rivals:
            reason = Message("Try the {tile} on {place}.", tile=tile, place=place)
        elif need < len(squares):
            reason = Message(
                "Lay the {tile} on {place}: nothing else can cover {square}.",
                tile=tile,
                place=place,
                square=name(squares[need]),
            )
        else:
            reason = Message(
                "Lay the {tile} on {place}: it can lie in no other way.", tile=tile, place=place
            )
        return Placement(domino, reason)
