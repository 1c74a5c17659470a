"""Find a Dominosa answer, and whether there is a second, by exhaustive search."""

from donimoes_docs.engine.budget import Budget, Outcome
from donimoes_docs.engine.puzzle.layout import Layout
from donimoes_docs.engine.search.bits import first_of
from donimoes_docs.puzzles.dominosa.choices import Choices
from donimoes_docs.puzzles.dominosa.grid import Grid

_FIRST_RUN = 100


def solve(grid: Grid, budget: Budget) -> Outcome:
    from donimoes_docs.puzzles.dominosa.explanation import explain  # `check` only searches

    choices = Choices(grid)
    search = _Search(choices, budget)
    is_settled = search.run()
    if search.answers:
        answer = search.answers[0]
        layout = Layout(choices.dominoes(answer))
        unique = len(search.answers) == 1 if is_settled else None
        steps = explain(choices, answer, budget)
        return Outcome(
            "solved", budget.states, str(layout.draw()), unique=unique, explanation=steps
        )
    if is_settled:
        return Outcome("unsolvable", budget.states, explanation=explain(choices, None, budget))
    return Outcome("out-of-budget", budget.states)


def has_second_answer(grid: Grid, budget: Budget) -> bool | None:
    search = _Search(Choices(grid), budget)
    return len(search.answers) > 1 if search.run() else None


def find_answer(grid: Grid, budget: Budget) -> Layout | None:
    search = _Search(Choices(grid), budget)
    search.run()
    return Layout(search.choices.dominoes(search.answers[0])) if search.answers else None


class _Search:
    """Join a pair or split it, and follow what that forces, until two answers are found.

    An early wrong choice can hide a dead end far below it. So the search counts the dead ends at
    each need, and starts again now and then with the worst needs first.
    """

    def __init__(self, choices: Choices, budget: Budget) -> None:
        self.choices = choices
        self.budget = budget
        self.answers: list[int] = []
        self.dead_ends = [1] * len(choices.needs)
        self.rivals = [
            (choices.overlapping(pair) | choices.options[tile]) & ~(1 << pair)
            for pair, (_, _, tile) in enumerate(choices.meets)
        ]

    def run(self) -> bool:
        """Whether the search ended with every answer, or with two, before the budget did."""
        everything = (1 << len(self.choices.needs)) - 1
        stack = [(self.choices.allowed, everything)]
        limit = left = _FIRST_RUN
        while stack and len(self.answers) < 2:
            if not self.budget.spend():
                return False
            if not (left := left - 1):
                limit = left = limit * 5 // 4
                stack = [(self.choices.allowed, everything)]
            if allowed := self._settle(*stack.pop()):
                stack += self._branches(allowed)
        return True

    def _settle(self, allowed: int, changed: int) -> int:
        """Drop each pair that is a rival to all of some need's options. 0 is a dead end."""
        options, rivals, needs_of = self.choices.options, self.rivals, self.choices.needs_of
        while changed:
            need = changed.bit_length() - 1
            changed ^= 1 << need
            left = allowed & options[need]
            if not left:
                self.dead_ends[need] += 1
                return 0
            doomed = allowed
            while left and doomed:
                pair = left.bit_length() - 1
                left ^= 1 << pair
                doomed &= rivals[pair]
            if doomed:
                allowed ^= doomed
                changed |= needs_of(doomed)
        return allowed

    def _branches(self, allowed: int) -> list[tuple[int, int]]:
        unsettled = [
            (count / dead_ends, options)
            for options, dead_ends in zip(self.choices.options, self.dead_ends, strict=True)
            if (count := (allowed & options).bit_count()) > 1
        ]
        if not unsettled:
            if allowed not in self.answers:
                self.answers.append(allowed)
            return []
        options = allowed & min(unsettled)[1]
        # A second answer is most often the first with a few dominoes turned.
        pair = first_of(options & sum(self.answers) or options)
        return [
            (allowed ^ dropped, self.choices.needs_of(dropped))
            for dropped in (1 << pair, allowed & self.rivals[pair])
        ]
