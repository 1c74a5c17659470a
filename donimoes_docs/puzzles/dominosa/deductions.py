"""The rules by which a person solves Dominosa. Each joins or splits pairs of neighbours."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from donimoes_docs.engine.search.bits import first_of, members
from donimoes_docs.messages import Message
from donimoes_docs.puzzles.dominosa.choices import Choices

# The rules of deduction, from the easiest. The first four only count, and share the lowest grade.
RULES = (
    Message("One Neighbour"),
    Message("Newly Joined"),
    Message("Newly Split"),
    Message("Unique Pairs"),
    Message("Duplicate Neighbours"),
    Message("Shared Space"),
    Message("Neck"),
    Message("Guess"),
)
EASIEST_GRADE = RULES.index("Unique Pairs")
NECK = RULES.index("Neck")


class Finding(NamedTuple):
    """What a rule finds at a need. `about` is the other need involved, or a Neck's area."""

    need: int
    joined: int = 0
    split: int = 0
    about: int = 0


class Notes:
    """A solver's pencil marks. `allowed` are the pairs that are not split, joined ones included."""

    def __init__(self, choices: Choices, allowed: int, joined: int) -> None:
        self.choices = choices
        self.allowed = allowed
        self.joined = joined
        self.impossible: int | None = None
        # For each rule, the needs that have changed since it last looked at them.
        self._unread = [0] * NECK
        self._reread((1 << len(choices.needs)) - 1)

    @classmethod
    def fresh(cls, choices: Choices) -> "Notes":
        """With only what the problem gives."""
        return cls(choices, choices.allowed, choices.given)

    @property
    def is_complete(self) -> bool:
        return self.impossible is None and 2 * self.joined.bit_count() == len(self.choices.squares)

    def left(self, need: int) -> int:
        return self.allowed & self.choices.options[need]

    def mark(self, joined: int = 0, split: int = 0) -> None:
        for pair in members(joined):
            split |= self.choices.overlapping(pair)
        split &= self.allowed
        self.joined |= joined
        self.allowed ^= split
        self._reread(self.choices.needs_of(joined | split))

    def deduce(self, hardest: int = NECK) -> Iterator[tuple[int, Finding]]:
        """Mark what the easiest rule that applies finds, until none does. Yields its index too."""
        while self.impossible is None and not self.is_complete:
            found = self._next(hardest)
            if found is None:
                return
            self.mark(found[1].joined, found[1].split)
            yield found

    def _reread(self, needs: int) -> None:
        self._unread = [unread | needs for unread in self._unread]
        allowed, joined, options = self.allowed, self.joined, self.choices.options
        for need in members(needs):
            left = allowed & options[need]
            if self.impossible is None and (not left or (left & joined).bit_count() > 1):
                self.impossible = need

    def _next(self, hardest: int) -> tuple[int, Finding] | None:
        cells = (1 << len(self.choices.squares)) - 1
        allowed, options = self.allowed, self.choices.options
        for index, (rule, reads_cells) in enumerate(_LOCAL_RULES[: hardest + 1]):
            unread = self._unread[index] & (cells if reads_cells else ~cells)
            if not unread:
                continue
            for need in members(unread):
                if found := rule(self, need, allowed & options[need]):
                    self._unread[index] = unread >> need << need
                    return index, found
            self._unread[index] = 0
        neck = _neck(self) if hardest >= NECK else None
        return (NECK, neck) if neck else None


def _last_option(notes: Notes, need: int, left: int) -> Finding | None:
    """One Neighbour where the need is a cell, and Unique Pairs where it is a domino."""
    if left.bit_count() == 1 and not left & notes.joined:
        return Finding(need, joined=left)
    return None


def _newly_joined(notes: Notes, tile: int, left: int) -> Finding | None:
    if left & notes.joined and left & ~notes.joined:
        return Finding(tile, split=left & ~notes.joined)
    return None


def _newly_split(notes: Notes, tile: int, left: int) -> Finding | None:
    return _last_option(notes, tile, left) if left != notes.choices.options[tile] else None


def _duplicate_neighbours(notes: Notes, cell: int, left: int) -> Finding | None:
    tile = notes.choices.meets[first_of(left)][2]
    return _only_way(notes, cell, left, tile)


def _shared_space(notes: Notes, tile: int, left: int) -> Finding | None:
    first, second, _ = notes.choices.meets[first_of(left)]
    return _only_way(notes, tile, left, first) or _only_way(notes, tile, left, second)


def _only_way(notes: Notes, need: int, left: int, other: int) -> Finding | None:
    """If all the options `left` to one need meet another too, that one needs no others."""
    theirs = notes.left(other)
    if left & theirs == left != theirs:
        return Finding(need, split=theirs ^ left, about=other)
    return None


def _neck(notes: Notes) -> Finding | None:
    """An area that only one cell connects to the rest takes that cell just when it is odd."""
    for cell, size, ways_in in _areas_behind_necks(notes):
        split = notes.left(cell) & ~ways_in if size % 2 else ways_in
        if split:
            return Finding(cell, split=split, about=size)
    return None


def _areas_behind_necks(notes: Notes) -> list[tuple[int, int, int]]:
    """Each neck's cell, its area's size and the pairs that lead in, by Tarjan's walk."""
    choices = notes.choices
    order: dict[int, int] = {}
    areas = []

    def walk(cell: int) -> tuple[int, int]:
        """The earliest cell that this part of the walk touches, and all the pairs that it has."""
        earliest = order[cell] = len(order)
        pairs = notes.left(cell)
        for pair in members(notes.left(cell) & ~notes.joined):
            first, second, _ = choices.meets[pair]
            if (other := first + second - cell) in order:
                earliest = min(earliest, order[other])
                continue
            before = len(order)
            reach, beyond = walk(other)
            if reach >= order[cell]:
                areas.append((cell, len(order) - before, beyond & notes.left(cell)))
            earliest, pairs = min(earliest, reach), pairs | beyond
        return earliest, pairs

    for cell in range(len(choices.squares)):
        if cell not in order:
            walk(cell)
    return areas


# In the order of RULES, each with whether it looks at cells or at dominoes.
_LOCAL_RULES: tuple[tuple[Callable[[Notes, int, int], Finding | None], bool], ...] = (
    (_last_option, True),
    (_newly_joined, False),
    (_newly_split, False),
    (_last_option, False),
    (_duplicate_neighbours, True),
    (_shared_space, False),
)
