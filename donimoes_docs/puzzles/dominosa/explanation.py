"""The steps that a person would take to solve a Dominosa problem, in words."""

from collections.abc import Iterator

from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.puzzle.layout import Layout
from donimoes_docs.engine.puzzle.pencil_marks import Deduction, PencilMarks
from donimoes_docs.engine.search.bits import members
from donimoes_docs.messages import Message, listing, plural
from donimoes_docs.puzzles.dominosa.choices import Choices
from donimoes_docs.puzzles.dominosa.deductions import RULES, Finding, Notes
from donimoes_docs.puzzles.dominosa.grid import Grid

# How many pairs are tried, each time the rules run dry, for one that is soon seen to be wrong.
_MOST_TRIALS = 8


def explain(choices: Choices, answer: int | None, budget: Budget) -> tuple[str, ...]:
    """Steps that end at `answer` or, where the search proved that there is none, at a dead end."""
    return tuple(_steps(Notes.fresh(choices), answer, budget))


def deductions(grid: Grid, answer: Layout, budget: Budget) -> Iterator[Deduction]:
    """Each step with its marks. A join needs no bars round it."""
    choices = Choices(grid)
    notes = Notes.fresh(choices)
    allowed, joined = notes.allowed, notes.joined
    for words in _steps(notes, choices.among(answer.dominoes), budget):
        new = notes.joined ^ joined
        split = 0 if new else notes.allowed ^ allowed
        marks = PencilMarks(frozenset(choices.dominoes(new)), frozenset(choices.dominoes(split)))
        rings = tuple(pair.squares for pair in sorted(choices.dominoes(new | split)))
        yield Deduction(words, marks, rings)
        allowed, joined = notes.allowed, notes.joined


def _steps(notes: Notes, answer: int | None, budget: Budget) -> Iterator[str]:
    choices = notes.choices
    while True:
        yield from (_in_words(choices, RULES[rule], found) for rule, found in notes.deduce())
        if notes.is_complete:
            return
        if notes.impossible is not None:
            yield Message(
                "There is no answer: {reason}.", reason=_dead_end(notes, notes.impossible)
            )
            return
        doubtful = _doubtful(notes)
        if refuted := _refute(notes, [p for p in doubtful if not (answer or 0) >> p & 1], budget):
            pair, why = refuted
            notes.mark(split=1 << pair)
            yield _so_split(RULES[-1], why, _pairs(choices, 1 << pair))
        elif answer:
            pair = next(pair for pair in doubtful if answer >> pair & 1)
            notes.mark(joined=1 << pair)
            yield Message(
                "{rule}: no rule applies, so try it and join {pairs}.",
                rule=RULES[-1],
                pairs=_pairs(choices, 1 << pair),
            )
        else:
            yield Message(
                "There is no answer: every series of guesses from here reaches a dead end."
            )
            return


def _doubtful(notes: Notes) -> list[int]:
    """The pairs that are neither joined nor split, from those with the fewest rivals."""
    lefts = [notes.left(need) & ~notes.joined for need in range(len(notes.choices.needs))]
    return list(
        dict.fromkeys(p for left in sorted(lefts, key=int.bit_count) for p in members(left))
    )


def _refute(notes: Notes, pairs: list[int], budget: Budget) -> tuple[int, str] | None:
    """The pair which, if joined, reaches a dead end in the fewest steps, and how."""
    refuted = []
    for pair in pairs[:_MOST_TRIALS]:
        if not budget.spend(0):
            break
        trial = Notes(notes.choices, notes.allowed, notes.joined)
        trial.mark(joined=1 << pair)
        steps = sum(1 for _ in trial.deduce())
        if trial.impossible is not None:
            refuted.append((steps, pair, _dead_end(trial, trial.impossible)))
    if not refuted:
        return None
    steps, pair, end = min(refuted)
    tried = _pairs(notes.choices, 1 << pair)
    if not steps:
        return pair, Message("if {pair} is joined, then {end}", pair=tried, end=end)
    return pair, plural(
        "if {pair} is joined, then {count} step later {end}",
        "if {pair} is joined, then {count:,} steps later {end}",
        steps,
        pair=tried,
        end=end,
    )


def _in_words(choices: Choices, rule: str, found: Finding) -> str:
    reason, pairs = _reason(choices, rule, found), _pairs(choices, found.joined or found.split)
    if found.joined:
        return Message("{rule}: {reason}, so join {pairs}.", rule=rule, reason=reason, pairs=pairs)
    return _so_split(rule, reason, pairs)


def _so_split(rule: str, reason: str, pairs: str) -> str:
    return Message("{rule}: {reason}, so split {pairs}.", rule=rule, reason=reason, pairs=pairs)


def _reason(choices: Choices, rule: str, found: Finding) -> str:
    it = _need(choices, found.need)
    match rule:
        case "One Neighbour":
            return Message("{cell} has one neighbour left", cell=it)
        case "Newly Joined":
            return Message("{domino} is placed", domino=it)
        case "Newly Split":
            return Message("{domino} has one place left", domino=it)
        case "Unique Pairs":
            return Message("{domino} fits in only one place", domino=it)
        case "Duplicate Neighbours":
            domino = _need(choices, found.about)
            return Message("{cell} makes {domino} whichever way it joins", cell=it, domino=domino)
        case "Shared Space":
            cell = _need(choices, found.about)
            return Message("every place for {domino} uses {cell}", domino=it, cell=cell)
    return plural(
        "{cell} is the only way into an area of {count} cell, which is {parity}",
        "{cell} is the only way into an area of {count:,} cells, which is {parity}",
        found.about,
        cell=it,
        parity=Message("odd") if found.about % 2 else Message("even"),
    )


def _dead_end(notes: Notes, need: int) -> str:
    it = _need(notes.choices, need)
    if need < len(notes.choices.squares):
        return Message("{cell} has no neighbour left", cell=it)
    if notes.left(need):
        return Message("{domino} is used twice", domino=it)
    return Message("{domino} has no place", domino=it)


def _need(choices: Choices, need: int) -> str:
    if need >= len(choices.squares):
        return Message("the {tile} domino", tile=choices.needs[need])
    grid, square = choices.grid, choices.squares[need]
    return Message(
        "the {number} at {square}", number=grid.numbers[square], square=grid.name(square)
    )


def _pairs(choices: Choices, pairs: int) -> str:
    names = [choices.grid.name_pair(choices.pairs[pair]) for pair in members(pairs)]
    return names[0] if len(names) == 1 else listing(names)
