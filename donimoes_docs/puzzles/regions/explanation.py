"""The steps that a person would take to solve a Regions problem, in words, a tile at a time."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import Any

from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.puzzle.layout import Layout
from donimoes_docs.engine.puzzle.pencil_marks import Deduction, PencilMarks
from donimoes_docs.engine.search.bits import members, set_of
from donimoes_docs.messages import Message, joined, plural
from donimoes_docs.puzzles.regions.deductions import (
    RULES,
    Finding,
    Rule,
    deduce,
    either,
    names,
    pair_name,
    shows,
)
from donimoes_docs.puzzles.regions.notes import Notes
from donimoes_docs.puzzles.regions.problem import Problem

# A rule, and what it looks at.
_Look = tuple[Rule, Any]
# Up to this many numbers are named as what a square is, and not by what it cannot be.
_FEW_NUMBERS = 3


def deductions(
    problem: Problem, marks: PencilMarks, answer: Layout, budget: Budget
) -> Iterator[Deduction]:
    """Each step follows from the marks alone, so a hint is the step that an explanation has there.

    It tells only what the next tile depends on. Where no rule leads to a tile, `answer` does.
    """
    notes, trials = _notes_of(problem, marks), _Trials()
    while notes.empty:
        if not (looks := _looks_to_a_tile(notes, trials, budget)):
            if not (guess := _guess(notes, answer, has_time=budget.spend(0))):
                return
            yield guess
            continue
        rule, found = next((rule, f) for rule, subject in looks if (f := rule.find(notes, subject)))
        words = Message(
            "{rule}: {reason}, so {outcome}.",
            rule=rule.name,
            reason=found.reason,
            outcome=found.outcome or _outcome(notes, found),
        )
        yield _marked(notes, found, words)


def _guess(notes: Notes, answer: Layout, has_time: bool) -> Deduction | None:
    """None if the answer is a wrong one. Without time to try the rules, nothing is said of them."""
    dominoes, right = notes.choices.dominoes, set(answer.dominoes)
    way = next((way for way in members(notes.fitting) if dominoes[way] in right), None)
    if way is None:
        return None
    tile, place = dominoes[way].name, pair_name(notes, notes.choices.parts[way][:2])
    if has_time:
        words = Message(
            "{rule}: no rule leads to a tile, so try the {tile} on {place}.",
            rule=Message("Guess"),
            tile=tile,
            place=place,
        )
    else:
        words = Message("Try the {tile} on {place}.", tile=tile, place=place)
    return _marked(notes, Finding("", lay=way), words)


def _notes_of(problem: Problem, marks: PencilMarks) -> Notes:
    notes = Notes(problem)
    index = notes.choices.index
    for domino in sorted(marks.joined - {*notes.laid}):
        notes.lay(notes.choices.dominoes.index(domino))
    for square, numbers in marks.numbers:
        notes.keep(index[square], set_of(numbers))
    for first, second in marks.linked:
        notes.join(index[first], index[second])
    for first, second in marks.parted:
        notes.split(index[first], index[second])
    return notes


def _looks_to_a_tile(notes: Notes, trials: "_Trials", budget: Budget) -> list[_Look]:
    """The last one lays it. There are none if the rules run dry, or the budget does."""
    trial = notes.copy()
    before, tried = notes, list[tuple[Notes, _Look]]()
    for rule, subject, found in deduce(trial, RULES):
        if not budget.spend(0):
            break
        if found.lay is not None:
            needed = [(rule, subject)]
            for earlier, look in reversed(tried):
                if not trials.lay_a_tile(earlier, needed):
                    needed.insert(0, look)
            return needed
        tried.append((before, (rule, subject)))
        before = trial.copy()
    return []


class _Trials:
    """One step after another tries much the same looks from the same notes, so they are kept."""

    def __init__(self) -> None:
        self._lays: dict[Hashable, bool] = {}

    def lay_a_tile(self, notes: Notes, looks: list[_Look]) -> bool:
        if (key := (notes.key, *looks)) not in self._lays:
            self._lays[key] = _lays_a_tile(notes.copy(), looks)
        return self._lays[key]


def _lays_a_tile(notes: Notes, looks: list[_Look]) -> bool:
    for rule, subject in looks:
        if found := rule.find(notes, subject):
            if found.lay is not None:
                return True
            found.mark(notes)
    return False


def _outcome(notes: Notes, found: Finding) -> str:
    if found.lay is not None:
        tile, (a, b, _) = notes.choices.dominoes[found.lay].name, notes.choices.parts[found.lay]
        return Message("lay the {tile} on {place}", tile=tile, place=pair_name(notes, (a, b)))
    if found.split:
        return Message("split {pair}", pair=pair_name(notes, found.split))
    kept, dropped = defaultdict[int, list[int]](list), defaultdict[int, list[int]](list)
    for square, numbers in found.numbers.items():
        gone = notes.numbers[square] ^ numbers
        if numbers.bit_count() <= max(_FEW_NUMBERS, gone.bit_count()):
            kept[numbers].append(square)
        else:
            dropped[gone].append(square)
    said = [shows(notes, squares, numbers) for numbers, squares in kept.items()]
    said += [
        plural(
            "{squares} is not {numbers}",
            "{squares} are not {numbers}",
            len(squares),
            squares=names(notes, squares),
            numbers=either(numbers),
        )
        for numbers, squares in dropped.items()
    ]
    if found.join:
        said.insert(0, Message("join {pair}", pair=pair_name(notes, found.join)))
    return joined("; ", said)


def _marked(notes: Notes, found: Finding, words: str) -> Deduction:
    """Make the step's marks in the notes, and give it in the board's own squares."""
    found.mark(notes)
    at = notes.choices.squares
    if found.lay is not None:
        domino = notes.choices.dominoes[found.lay]
        return Deduction(words, PencilMarks(frozenset([domino])), (domino.squares,))
    linked, parted = (
        frozenset([(at[pair[0]], at[pair[1]])] if pair else [])
        for pair in (found.join, found.split)
    )
    numbers = frozenset((at[each], frozenset(members(n))) for each, n in found.numbers.items())
    pair = found.join or found.split or ()
    alone = {*found.squares, *(() if found.outcome else found.numbers)} - {*pair}
    rings = *linked, *parted, *((at[each], at[each]) for each in sorted(alone))
    return Deduction(words, PencilMarks(linked=linked, parted=parted, numbers=numbers), rings)
