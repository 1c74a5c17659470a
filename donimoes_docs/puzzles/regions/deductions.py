"""The rules by which a person solves Regions. Each looks at one thing, and says what follows."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple

from donimoes_docs.engine.puzzle.grades import GRADES
from donimoes_docs.engine.search.bits import is_one, members, only, set_of
from donimoes_docs.messages import Message, listing, plural
from donimoes_docs.puzzles.regions.narrowing import adding_to
from donimoes_docs.puzzles.regions.notes import Notes, Pair
from donimoes_docs.puzzles.regions.problem import Problem, totals_allowed


class Finding(NamedTuple):
    """What follows from a `reason`, which is about the `squares`.

    It is the `numbers` that some squares may still show, a pair to `join` or to `split`, or a way
    to `lay` a tile. `outcome` says it, where a list of those squares would be a long way round.
    """

    reason: str
    squares: Sequence[int] = ()
    numbers: Mapping[int, int] = {}
    join: Pair | None = None
    split: Pair | None = None
    lay: int | None = None
    outcome: str = ""

    def mark(self, notes: Notes) -> None:
        for square, numbers in self.numbers.items():
            notes.keep(square, numbers)
        if self.join:
            notes.join(*self.join)
        if self.split:
            notes.split(*self.split)
        if self.lay is not None:
            notes.lay(self.lay)


class Rule(NamedTuple):
    """`find` looks at one of the `subjects`: a square, a pair, a region, a tile or some numbers."""

    name: str
    grade: str
    subjects: Callable[[Notes], Iterable[Any]]
    find: Callable[[Notes, Any], Finding | None]


def deduce(notes: Notes, rules: Sequence[Rule]) -> Iterator[tuple[Rule, Any, Finding]]:
    """Mark what the first of the rules that applies finds, until none does."""
    index = 0
    while notes.empty and index < len(rules):
        rule, index = rules[index], index + 1
        for subject in rule.subjects(notes):
            if found := rule.find(notes, subject):
                found.mark(notes)
                yield rule, subject, found
                index = 0


def grade(problem: Problem, hardest: str = GRADES[-1]) -> str | None:
    """That of the hardest rule that it needs, or None if those up to `hardest` are too few."""
    notes, allowed = Notes(problem), GRADES[: GRADES.index(hardest) + 1]
    rules = [rule for rule in RULES if rule.grade in allowed]
    used = {rule.grade for rule, _, _ in deduce(notes, rules)}
    return None if notes.empty else max(used, key=GRADES.index, default=GRADES[0])


def _only_tile(notes: Notes, square: int) -> Finding | None:
    ways = notes.fitting & notes.choices.covering[square]
    if not is_one(ways):
        return None
    reason = Message("nothing else fits on {square}", square=names(notes, [square]))
    return Finding(reason, lay=only(ways))


def _one_neighbour(notes: Notes, square: int) -> Finding | None:
    partners = notes.partners[square]
    if not is_one(partners) or notes.is_joined(square, partner := only(partners)):
        return None
    reason = Message("{cell} has one neighbour left", cell=names(notes, [square]))
    return Finding(reason, join=(min(square, partner), max(square, partner)))


def _what_a_sum_leaves(notes: Notes, region: int) -> Finding | None:
    condition, squares = notes.regions[region]
    if not (numbers := _adding_to(notes, squares, totals_allowed(condition))):
        return None
    letter, wanted = notes.problem.areas[region].letter, condition.number
    if condition.kind == "total":
        reason = Message("region {region} must add up to {wanted}", region=letter, wanted=wanted)
    elif condition.kind == "less":
        reason = Message(
            "region {region} must add up to less than {wanted}", region=letter, wanted=wanted
        )
    else:
        reason = Message(
            "region {region} must add up to more than {wanted}", region=letter, wanted=wanted
        )
    if any(is_one(notes.numbers[square]) for square in squares):
        known = notes.known_total(squares)
        reason = Message("{condition} and has {known} so far", condition=reason, known=known)
    return Finding(reason, squares, numbers)


def _all_alike(notes: Notes, region: int) -> Finding | None:
    """The reason names one square, so it is the one with the fewest numbers that tells anything."""
    squares = notes.regions[region][1]
    for square in sorted(squares, key=lambda each: notes.numbers[each].bit_count()):
        if numbers := _kept(notes, squares, notes.numbers[square]):
            reason = Message(
                "the numbers in region {region} are all the same, and {known}",
                region=notes.problem.areas[region].letter,
                known=shows(notes, [square], notes.numbers[square]),
            )
            return Finding(reason, squares, numbers)
    return None


def _all_different(notes: Notes, region: int) -> Finding | None:
    squares = notes.regions[region][1]
    known = [square for square in squares if is_one(notes.numbers[square])]
    taken = set_of(only(notes.numbers[square]) for square in known)
    if not (numbers := _kept(notes, [each for each in squares if each not in known], ~taken)):
        return None
    reason = Message(
        "the numbers in region {region} are all different, and it has {numbers} already",
        region=notes.problem.areas[region].letter,
        numbers=listing(members(taken)),
    )
    return Finding(reason, squares, numbers)


def _too_few(notes: Notes, region: int) -> Finding | None:
    """A half is not spare if a square outside the region is known to need it."""
    inside = [square for square in notes.regions[region][1] if square in notes.empty]
    outside = [notes.numbers[square] for square in notes.empty if square not in inside]
    scarce = set_of(
        number
        for number, count in notes.halves.items()
        if count - outside.count(1 << number) < len(inside)
        and any(notes.numbers[square] >> number & 1 for square in inside)
    )
    if not scarce:
        return None
    reason = plural(
        "region {region} needs {count} half, and no spare half shows {numbers}",
        "region {region} needs {count} equal halves, and too few spare halves show {numbers}",
        len(inside),
        region=notes.problem.areas[region].letter,
        numbers=either(scarce),
    )
    return Finding(reason, inside, _kept(notes, inside, ~scarce))


def _one_home(notes: Notes, tile: int) -> Finding | None:
    """If it fits there either way round, its squares are known but it cannot be laid yet."""
    choices = notes.choices
    if not (ways := notes.fitting & choices.using[tile]):
        return None
    a, b, _ = choices.parts[only(ways)]
    if ways & ~choices.pairs[a, b]:
        return None
    name = choices.dominoes[only(ways)].name
    reason = Message("the {tile} fits only on {pair}", tile=name, pair=pair_name(notes, (a, b)))
    if is_one(ways):
        return Finding(reason, lay=only(ways))
    numbers = _kept(notes, (a, b), set_of(choices.tiles[tile]))
    join = None if notes.is_joined(a, b) else (a, b)
    return Finding(reason, (a, b), numbers, join) if numbers or join else None


def _counting(notes: Notes, some: int) -> Finding | None:
    """Each half in the tray that shows one of `some` numbers needs a square, and the other way."""
    count = sum([notes.halves[number] for number in members(some)])
    may = [square for square in notes.empty if notes.numbers[square] & some]
    must = [square for square in may if not notes.numbers[square] & ~some]
    if len(may) == len(must) or count not in (len(may), len(must)):
        return None
    numbers = either(some)
    if count == len(must):
        reason = plural(
            "{count} half in the tray shows {numbers}, and {squares} needs it",
            "{count} halves in the tray show {numbers}, and {squares} need them",
            count,
            numbers=numbers,
            squares=names(notes, must),
        )
        others = _kept(notes, [square for square in may if square not in must], ~some)
        outcome = Message("no other empty square is {numbers}", numbers=numbers)
        return Finding(reason, must, others, outcome=outcome)
    reason = plural(
        "{count} half in the tray shows {numbers}, and only {squares} can take it",
        "{count} halves in the tray show {numbers}, and only {squares} can take them",
        count,
        numbers=numbers,
        squares=names(notes, may),
    )
    return Finding(reason, may, _kept(notes, may, some))


def _other_half(notes: Notes, pair: Pair) -> Finding | None:
    numbers = {square: shown for square in pair if (shown := _fewer_shown(notes, square))}
    if not numbers:
        return None
    ways = members(notes.fitting & notes.choices.pairs[pair])
    fits = [notes.choices.dominoes[way].name for way in ways]
    reason = Message(
        "the tile on {pair} can only be {tiles}",
        pair=pair_name(notes, pair),
        tiles=listing(fits, "or"),
    )
    return Finding(reason, pair, numbers)


def _nothing_fits(notes: Notes, pair: Pair) -> Finding | None:
    if notes.fitting & notes.choices.pairs[pair]:
        return None
    reason = Message("no tile in the tray fits on {pair}", pair=pair_name(notes, pair))
    return Finding(reason, split=pair)


def _cut_off(notes: Notes, pair: Pair) -> Finding | None:
    a, b = pair
    partners, taken = notes.partners, 1 << a | 1 << b
    starts, odd = (partners[a] | partners[b]) & ~taken, []
    while starts:
        area = edge = starts & -starts
        while edge:
            square = only(edge)
            reached = partners[square] & ~(area | taken)
            area, edge = area | reached, edge ^ 1 << square | reached
        starts &= ~area
        odd += [area] * (area.bit_count() % 2)
    if not odd:
        return None
    squares = list(members(min(odd, key=int.bit_count)))
    reason = plural(
        "a tile on {pair} would leave {count} square, {square}, with no partner",
        "a tile on {pair} would cut off {count} squares round {square}, which is an odd number",
        len(squares),
        pair=pair_name(notes, pair),
        square=names(notes, squares[:1]),
    )
    return Finding(reason, squares, split=pair)


def _no_partner(notes: Notes, square: int) -> Finding | None:
    if not (shown := _fewer_shown(notes, square)):
        return None
    reason = Message(
        "with {numbers} on {square}, no tile in the tray has another half that fits beside it",
        numbers=either(notes.numbers[square] & ~shown),
        square=names(notes, [square]),
    )
    return Finding(reason, list(members(notes.partners[square])), {square: shown})


def _shared_space(notes: Notes, tile: int) -> Finding | None:
    choices = notes.choices
    ways = notes.fitting & choices.using[tile]
    for square in choices.parts[only(ways)][:2] if ways else ():
        numbers = _kept(notes, [square], set_of(choices.tiles[tile]))
        if numbers and not ways & ~choices.covering[square]:
            reason = Message(
                "every place for the {tile} uses {square}",
                tile=choices.dominoes[only(ways)].name,
                square=names(notes, [square]),
            )
            homes = [each for way in members(ways) for each in choices.parts[way][:2]]
            return Finding(reason, homes, numbers)
    return None


def _grand_total(notes: Notes, _: None) -> Finding | None:
    """The tray's pips, less those that are spoken for, are left for the other squares."""
    taken, rest = 0, set(notes.empty)
    for (kind, wanted), squares in notes.regions:
        covered = [square for square in squares if square not in notes.empty]
        if kind == "total" and rest.issuperset({*squares} - {*covered}):
            taken += wanted - notes.known_total(covered)
            rest -= {*squares}
    taken += notes.known_total(rest)
    unknown = sorted(square for square in rest if not is_one(notes.numbers[square]))
    pips = sum(notes.halves.elements())
    if pips < taken or not (numbers := _adding_to(notes, unknown, 1 << pips - taken)):
        return None
    reason = Message(
        "the pips in the tray add up to {pips}, and the exact sums and the known numbers still "
        "need {taken}, which leaves {left} for {squares}",
        pips=pips,
        taken=taken,
        left=pips - taken,
        squares=names(notes, unknown),
    )
    return Finding(reason, unknown, numbers)


def _kept(notes: Notes, squares: Iterable[int], numbers: int) -> dict[int, int]:
    """What is left for each square that may show anything but these numbers."""
    before = notes.numbers
    return {square: before[square] & numbers for square in squares if before[square] & ~numbers}


def _adding_to(notes: Notes, squares: Sequence[int], totals: int) -> dict[int, int]:
    """What is left for each square that may show a number which spoils the sum."""
    before = tuple([notes.numbers[square] for square in squares])
    changes = zip(squares, before, adding_to(totals, before), strict=True)
    return {square: after for square, was, after in changes if after != was}


def _fewer_shown(notes: Notes, square: int) -> int:
    """The numbers that the tiles which fit would put on a square, or 0 if that is no news."""
    shown = sum([number for number, ways in notes.choices.showing[square] if ways & notes.fitting])
    return 0 if shown == notes.numbers[square] else shown


@lru_cache(1_000)
def either(numbers: int) -> str:
    return listing(members(numbers), "or")


def names(notes: Notes, squares: Iterable[int]) -> str:
    return listing(notes.choices.names[each] for each in squares)


def pair_name(notes: Notes, pair: Pair) -> str:
    return "–".join(notes.choices.names[each] for each in pair)


def shows(notes: Notes, squares: Sequence[int], numbers: int) -> str:
    return plural(
        "{squares} is {numbers}",
        "{squares} are each {numbers}",
        len(squares),
        squares=names(notes, squares),
        numbers=either(numbers),
    )


def _squares(notes: Notes) -> list[int]:
    return notes.empty


def _lone_squares(notes: Notes) -> list[int]:
    return [square for square in notes.empty if not is_one(notes.partners[square])]


def _tiles(notes: Notes) -> list[int]:
    return [tile for tile, count in enumerate(notes.stock) if count]


def _regions(*kinds: str) -> Callable[[Notes], list[int]]:
    return lambda notes: [n for n, each in enumerate(notes.regions) if each[0].kind in kinds]


def _numbers(at_a_time: int) -> Callable[[Notes], Iterable[int]]:
    return lambda notes: map(set_of, combinations(sorted(+notes.halves), at_a_time))


# From the easiest.
RULES = (
    Rule(Message("Only Tile"), "easy", _squares, _only_tile),
    Rule(Message("One Neighbour"), "easy", _squares, _one_neighbour),
    Rule(
        Message("What a Sum Leaves"), "easy", _regions("total", "less", "more"), _what_a_sum_leaves
    ),
    Rule(Message("All Alike"), "easy", _regions("same"), _all_alike),
    Rule(Message("All Different"), "easy", _regions("different"), _all_different),
    Rule(Message("Too Few"), "easy", _regions("same"), _too_few),
    Rule(Message("One Home"), "medium", _tiles, _one_home),
    Rule(Message("Counting"), "medium", _numbers(1), _counting),
    Rule(Message("Other Half"), "medium", Notes.joined_pairs, _other_half),
    Rule(Message("Nothing Fits"), "medium", Notes.open_pairs, _nothing_fits),
    Rule(Message("Cut Off"), "hard", Notes.open_pairs, _cut_off),
    Rule(Message("Shared Space"), "hard", _tiles, _shared_space),
    Rule(Message("No Partner"), "hard", _lone_squares, _no_partner),
    Rule(Message("Counting Two"), "expert", _numbers(2), _counting),
    Rule(Message("Grand Total"), "expert", lambda notes: [None], _grand_total),
)
