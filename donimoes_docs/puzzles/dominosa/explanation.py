"""The steps that a person would take to solve a Dominosa problem, in words."""

from collections.abc import Iterator

from donimoes_docs.diagnostics import counted
from donimoes_docs.engine.solving.budget import Budget
from donimoes_docs.messages import listing
from donimoes_docs.puzzles.dominosa.choices import Choices, members
from donimoes_docs.puzzles.dominosa.deductions import Deduction, Notes
from donimoes_docs.puzzles.dominosa.rules import RULES

# How many pairs are tried, each time the rules run dry, for one that is soon seen to be wrong.
_MOST_TRIALS = 8

_REASONS = {
    "One Neighbour": "{need} has one neighbour left",
    "Newly Joined": "{need} is placed",
    "Newly Split": "{need} has one place left",
    "Unique Pairs": "{need} fits in only one place",
    "Duplicate Neighbours": "{need} makes {about} whichever way it joins",
    "Shared Space": "every place for {need} uses {about}",
    "Neck": "{need} is the only way into an area of {cells}, which is {parity}",
}


def explain(choices: Choices, answer: int | None, budget: Budget) -> tuple[str, ...]:
    """Steps that end at `answer` or, where the search proved that there is none, at a dead end."""
    return tuple(_steps(Notes(choices, choices.allowed, choices.given), answer, budget))


def _steps(notes: Notes, answer: int | None, budget: Budget) -> Iterator[str]:
    choices = notes.choices
    while True:
        yield from (_in_words(choices, RULES[rule], found) for rule, found in notes.deduce())
        if notes.is_complete:
            return
        if notes.impossible is not None:
            yield f"There is no answer: {_dead_end(notes, notes.impossible)}."
            return
        doubtful = _doubtful(notes)
        if refuted := _refute(notes, [p for p in doubtful if not (answer or 0) >> p & 1], budget):
            pair, why = refuted
            notes.mark(split=1 << pair)
            yield f"Guess: {why}, so split {_pairs(choices, 1 << pair)}."
        elif answer:
            pair = next(pair for pair in doubtful if answer >> pair & 1)
            notes.mark(joined=1 << pair)
            yield f"Guess: no rule applies, so try it and join {_pairs(choices, 1 << pair)}."
        else:
            yield "There is no answer: every series of guesses from here reaches a dead end."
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
    later = f"{counted(steps, 'step')} later " if steps else ""
    return pair, f"if {_pairs(notes.choices, 1 << pair)} is joined, then {later}{end}"


def _in_words(choices: Choices, rule: str, found: Deduction) -> str:
    reason = _REASONS[rule].format(
        need=_need(choices, found.need),
        about=_need(choices, found.about),
        cells=counted(found.about, "cell"),
        parity="odd" if found.about % 2 else "even",
    )
    action = "join" if found.joined else "split"
    return f"{rule}: {reason}, so {action} {_pairs(choices, found.joined or found.split)}."


def _dead_end(notes: Notes, need: int) -> str:
    name = _need(notes.choices, need)
    if need < len(notes.choices.squares):
        return f"{name} has no neighbour left"
    return f"{name} is used twice" if notes.left(need) else f"{name} has no place"


def _need(choices: Choices, need: int) -> str:
    if need >= len(choices.squares):
        return f"the {choices.needs[need]} domino"
    square = choices.squares[need]
    return f"the {choices.grid.numbers[square]} at {choices.grid.name(square)}"


def _pairs(choices: Choices, pairs: int) -> str:
    return listing(choices.grid.name_pair(choices.pairs[pair]) for pair in members(pairs))
