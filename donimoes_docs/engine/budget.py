"""How long a search may run, and what it found."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

# What one problem gets, unless --seconds says otherwise.
USUAL_SECONDS = 60
# What one search may hold, so that two at once stay well inside 2 GB.
MOST_BYTES = 700_000_000


class Budget:
    """Time by the clock, states seen and bytes held. `progress` is told the count of states."""

    def __init__(
        self,
        seconds: float = float("inf"),
        states: float = 4_000_000,
        progress: Callable[[int], None] | None = None,
        memory: int = MOST_BYTES,
    ) -> None:
        self.deadline = time.monotonic() + seconds
        self.most_states = states
        self.progress = progress
        self.memory = memory
        self.states = 0

    @property
    def is_late(self) -> bool:
        return time.monotonic() >= self.deadline

    def spend(self, states: int = 1) -> bool:
        """Count states that were seen. False once the budget has run out."""
        self.states += states
        if self.progress:
            self.progress(self.states)
        return self.states <= self.most_states and time.monotonic() < self.deadline


@dataclass(frozen=True)
class Outcome:
    """`solution` is in the book's notation, or a diagram's text for a layout puzzle.

    "unsolvable" is proven. Out of budget, no solution is shorter than `lower_bound`. `unique` is
    None unless a search settled it. `explanation` lists the deductions that a person would make.
    `guesses` counts the times that the placement search had to choose.
    """

    status: Literal["solved", "unsolvable", "out-of-budget"]
    states: int
    solution: str | None = None
    moves: int | None = None
    lower_bound: int | None = None
    unique: bool | None = None
    explanation: tuple[str, ...] = ()
    guesses: int | None = None
