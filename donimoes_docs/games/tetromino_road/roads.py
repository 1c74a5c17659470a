"""The rule of sums, and the three things that force a square to be road."""

from collections.abc import Iterable, Iterator, Mapping, Set
from functools import lru_cache
from typing import NamedTuple

from donimoes_docs.gamekit import Message, Square
from donimoes_docs.games.tetromino_road.board import AROUND, EVERYWHERE, HIGHEST, RoadBoard

_PLACES = {2: Message("in a corner"), 3: Message("on a side"), 4: Message("away from the edge")}


class Sum(NamedTuple):
    """The neighbours of a number must total three for each of them. `lack` is what is missing."""

    square: Square
    terms: list[int]
    lack: int

    @property
    def total(self) -> int:
        return 3 * len(AROUND[self.square])

    @property
    def complaint(self) -> Message:
        return Message(
            "the neighbours of {square} would total {sum}, and {where} they must total {total}",
            square=self.square,
            sum=f"{' + '.join(map(str, self.terms))} = {sum(self.terms)}",
            where=_PLACES[self.total // 3],
            total=self.total,
        )


def _sum_at(square: Square, numbers: Mapping[Square, int]) -> Sum:
    terms = [numbers[near] for near in AROUND[square] if near in numbers]
    return Sum(square, terms, 3 * len(AROUND[square]) - sum(terms))


def broken_sums(numbers: Mapping[Square, int], squares: Iterable[Square]) -> list[Sum]:
    """Of the numbers on those squares, for each whose neighbours are all numbers."""
    sums = (_sum_at(square, numbers) for square in sorted(squares))
    return [each for each in sums if each.lack and len(each.terms) == len(AROUND[each.square])]


def last_chances(numbers: Mapping[Square, int]) -> dict[Square, list[Sum]]:
    """For a square, the sums of the numbers that have numbers on every other side."""
    free, waiting = EVERYWHERE.difference(numbers), dict[Square, list[Sum]]()
    for square in sorted(numbers):
        if len(gaps := free.intersection(AROUND[square])) == 1:
            waiting.setdefault(min(gaps), []).append(_sum_at(square, numbers))
    return waiting


def _no_number_fits(numbers: Mapping[Square, int]) -> dict[Square, str]:
    return {
        gap: "clash" if all(0 <= need <= HIGHEST for need in needs) else "sum"
        for gap, sums in last_chances(numbers).items()
        if len(needs := {each.lack for each in sums}) > 1 or not 0 <= min(needs) <= HIGHEST
    }


def forced_rounds(
    numbers: Mapping[Square, int], roads: frozenset[Square]
) -> Iterator[dict[Square, str]]:
    """The squares that are forced, each with its cause; then those that they force, and so on."""
    free, no_number_fits = EVERYWHERE.difference(numbers), _no_number_fits(numbers)
    while True:
        causes = _forced_by_shape(free, roads) | no_number_fits
        if not (now := {gap: causes[gap] for gap in sorted(causes) if gap not in roads}):
            return
        yield now
        roads = roads.union(now)


@lru_cache(64)
def _forced_by_shape(free: frozenset[Square], roads: frozenset[Square]) -> dict[Square, str]:
    """The two causes that do not depend on which numbers the dominoes have."""
    unmarked = free - roads
    causes = {
        gap: "bottleneck"
        for gap, part in (_bottlenecks(free) if len(roads) > 1 else [])
        if gap in unmarked and not (roads <= part or roads.isdisjoint(part))
    }
    return causes | {gap: "isolation" for gap in unmarked if unmarked.isdisjoint(AROUND[gap])}


def forced(board: RoadBoard) -> dict[Square, str]:
    """As the board stands, before any of them is marked."""
    return _first_round(board.numbers, board.roads)


@lru_cache(32)
def _first_round(numbers: Mapping[Square, int], roads: frozenset[Square]) -> dict[Square, str]:
    return next(forced_rounds(numbers, roads), {})


@lru_cache(32)
def _bottlenecks(free: frozenset[Square]) -> list[tuple[Square, set[Square]]]:
    """Each square that is the only way into a part of the network, with that part.

    One walk finds them all: a branch is such a part if it touches nothing found before its stem.
    """
    # When each square was found, or -1. A domino counts as later than any.
    when = dict.fromkeys(EVERYWHERE, len(EVERYWHERE)) | dict.fromkeys(free, -1)
    found, cuts = list[Square](), []

    def earliest_touched(stem: Square) -> int:
        when[stem] = earliest = own = len(found)
        found.append(stem)
        for near in AROUND[stem]:
            if (reach := when[near]) < 0 and (reach := earliest_touched(near)) >= own:
                cuts.append((stem, set(found[when[near] :])))
            if reach < earliest:
                earliest = reach
        return earliest

    earliest_touched(min(free))
    return cuts


def first_parted(board: RoadBoard, ends: Set[Square], over: Set[Square]) -> list[Square]:
    """The first of the `ends` in each of the first two groups that they lie in."""
    return sorted(min(here) for group in board.groups(over) if (here := ends & set(group)))[:2]


def explain(board: RoadBoard, square: Square) -> Message:
    """Why it is forced."""
    cause, sums = forced(board)[square], last_chances(board.numbers).get(square, [])
    if cause == "sum":
        hopeless = next(each for each in sums if not 0 <= each.lack <= HIGHEST)
        return Message("{need}, and no domino has one", need=_need(board, hopeless))
    if cause == "clash":
        rival = next(each for each in sums if each.lack != sums[0].lack)
        return Message("{need}, but {other}", need=_need(board, sums[0]), other=_need(board, rival))
    if cause == "isolation":
        return Message("it has no open neighbour, so no domino fits")
    one, other = first_parted(board, board.roads, EVERYWHERE - {square, *board.numbers})
    ends = {"one": one, "other": other}
    return Message("every path between the roads on {one} and {other} crosses it", **ends)


def _need(board: RoadBoard, waiting: Sum) -> Message:
    working = " − ".join(map(str, [waiting.total, *waiting.terms]))
    return Message(
        "the {number} on {square} needs {sum} there",
        number=board.numbers[waiting.square],
        square=waiting.square,
        sum=f"{working} = {waiting.lack}".replace("-", "−"),
    )
