"""Which numbers each square may still show, given the conditions and the tiles that there are.

A set of numbers has the bit `1 << number` for each.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import cache, lru_cache, reduce
from operator import or_

from donimoes_docs.diagram.model import Condition, Square
from donimoes_docs.engine.search.bits import members
from donimoes_docs.puzzles.regions.problem import Problem


class RegionNarrowing:
    def __init__(self, problem: Problem, squares: Sequence[Square]) -> None:
        board, index = problem.board, {square: n for n, square in enumerate(squares)}
        tiles = [*board.tiles, *(domino.tile for domino in board.given)]
        self.halves = sorted(number for tile in tiles for number in tile)
        self.stock = stock = Counter(1 << number for number in self.halves)
        self.supply = cache(lambda numbers: sum(stock[bit] for bit in stock if bit & numbers))
        self.all_but_one = {sum(stock) - bit for bit in stock}
        self.regions = [
            (area.condition, [index[square] for square in area.squares])
            for area in problem.areas
            if area.condition.kind != "free"
        ]
        self.homes = {square: region for region in self.regions for square in region[1]}
        self.regions.append((Condition("free"), [n for n in index.values() if n not in self.homes]))

    def fits(self, first: int, second: int, pair: tuple[int, int]) -> bool:
        home = self.homes.get(first)
        if home is None or home is not self.homes.get(second):
            return True
        (kind, wanted), region = home
        if kind in ("same", "different"):
            return (pair[0] == pair[1]) == (kind == "same")
        least, most = (sum(pair) + (len(region) - 2) * self.halves[end] for end in (0, -1))
        if kind == "total":
            return least <= wanted <= most
        return least < wanted if kind == "less" else most > wanted

    def outlook(self, numbers: Sequence[int], empty: Sequence[int]) -> Hashable:
        """What the covered squares mean to each region: a total, or a set of numbers."""
        gaps, seen = set(empty), list[int]()
        for (kind, _), region in self.regions[:-1]:
            shown = [numbers[square] for square in region if square not in gaps]
            is_set = kind in ("same", "different")
            state = sum(set(shown) if is_set else map(int.bit_length, shown))
            seen.append(state if len(shown) < len(region) else 0)
        return tuple(seen)

    def narrow(self, numbers: list[int]) -> bool:
        spare = self.stock.copy()
        for each in numbers:
            if not each & each - 1:
                spare[each] -= 1
        for (kind, wanted), region in self.regions:
            if kind == "total":
                exact = adding_to(1 << wanted, tuple([numbers[square] for square in region]))
                for square, each in zip(region, exact, strict=True):
                    numbers[square] = each
            elif kind == "same":
                _all_same(numbers, region, spare)
            elif kind == "different":
                _all_different(numbers, region)
        return all(numbers) and self._share_out(numbers) and self._add_up(numbers)

    def _share_out(self, numbers: list[int]) -> bool:
        """Where some squares need every half that shows certain numbers, no other gets one."""
        kinds = Counter(numbers).items()
        for some in self.all_but_one.union(numbers):
            others = ~some
            over = self.supply(some) - sum([count for each, count in kinds if not each & others])
            if over < 0:
                return False
            if not over:
                numbers[:] = [each & others or each for each in numbers]
        return True

    def _add_up(self, numbers: list[int]) -> bool:
        """Bound each region's total by its condition, the halves left, and all the others'."""
        spare = self.halves.copy()
        for each in numbers:
            if not each & each - 1:
                if each.bit_length() - 1 not in spare:
                    return False
                spare.remove(each.bit_length() - 1)
        ranges = [
            _totals(each, [numbers[n] for n in region], spare) for each, region in self.regions
        ]
        pips = sum(self.halves)
        slack, surplus = pips - sum(r[0] for r in ranges), sum(r[1] for r in ranges) - pips
        for (_, region), (least, most) in zip(self.regions, ranges, strict=True):
            low, high = max(least, most - surplus), min(most, least + slack)
            if low > high:
                return False
            _keep_within(numbers, region, low, high)
        return all(numbers)


@lru_cache(20_000)
def adding_to(totals: int, sets: tuple[int, ...]) -> tuple[int, ...]:
    """Each set, less the numbers that the other sets cannot bring up to one of the `totals`."""
    reached = [1]  # a bit for each total that the sets so far can make
    for each in sets:
        reached.append(reduce(or_, [reached[-1] << number for number in members(each)], 0))
    wanted, kept = totals, []
    for each, before in zip(sets[::-1], reached[-2::-1], strict=True):
        useful = [number for number in members(each) if wanted >> number & before]
        kept.append(sum(1 << number for number in useful))
        wanted = reduce(or_, [wanted >> number for number in useful], 0)
    return tuple(kept[::-1])


def _all_same(numbers: list[int], region: list[int], spare: Counter[int]) -> None:
    shared, open_squares = -1, 0
    for square in region:
        shared &= numbers[square]
        open_squares += numbers[square].bit_count() > 1
    shared = sum(1 << n for n in members(shared) if spare[1 << n] >= open_squares)
    for square in region:
        numbers[square] = shared


def _all_different(numbers: list[int], region: list[int]) -> None:
    for square in region:
        if (known := numbers[square]).bit_count() == 1:
            for other in region:
                if other != square:
                    numbers[other] &= ~known


def _totals(condition: Condition, sets: list[int], spare: list[int]) -> tuple[int, int]:
    """The least and the most that a region can add up to. The first is greater if nothing fits."""
    known = least = most = count = either = 0
    for each in sets:
        if each & each - 1:
            count += 1
            either |= each
            least += (each & -each).bit_length() - 1
            most += each.bit_length() - 1
        else:
            known += each.bit_length() - 1
    kind, wanted = condition
    if count > 1:
        pool = [number for number in spare if either >> number & 1]
        pool = sorted(set(pool)) if kind == "different" else pool
        if len(pool) < count:
            return 1, 0
        least, most = max(least, sum(pool[:count])), min(most, sum(pool[-count:]))
    least, most = least + known, most + known
    if kind in ("total", "more"):
        least = max(least, wanted + (kind == "more"))
    if kind in ("total", "less"):
        most = min(most, wanted - (kind == "less"))
    return least, most


def _keep_within(numbers: list[int], region: list[int], low: int, high: int) -> None:
    ends = [
        ((numbers[n] & -numbers[n]).bit_length() - 1, numbers[n].bit_length() - 1) for n in region
    ]
    rise, fall = high - sum([end[0] for end in ends]), sum([end[1] for end in ends]) - low
    for square, (least, most) in zip(region, ends, strict=True):
        if most - least > rise:
            numbers[square] &= (2 << least + rise) - 1
        if most - least > fall:
            numbers[square] &= -1 << most - fall
