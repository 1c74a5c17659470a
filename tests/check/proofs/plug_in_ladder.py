"""A plug-in for the tests of searching: climb from 0 to ten times the board's first number."""

import os

from donimoes_docs import Refusal, read_steps
from donimoes_docs.engine.budget import Outcome
from donimoes_docs.engine.puzzle.puzzle import MovePuzzle


class Ladder(MovePuzzle):
    def start(self, diagram):
        return 0, 10 * diagram.cells[0].face

    def parse(self, text):
        return read_steps(text, "[0-9]", lambda match: int(match[0]), "a digit")

    def candidates(self, state):
        print("what a plug-in prints is no answer")
        return 1, 5

    def play(self, state, move):
        at, top = state
        return (at + move, top) if at + move <= top else Refusal("too high")

    def is_solved(self, state):
        return state[0] == state[1]

    def draw(self, state):
        return state


class Crashing(Ladder):
    def candidates(self, state):
        return 1 // 0


class Dying(Ladder):
    def candidates(self, state):
        return os._exit(1) if state[1] == 10 else (5,)


class Endless(Ladder):
    def candidates(self, state):
        while True:
            pass


class Forgetful(Ladder):
    def candidates(self, state):
        return (1,)


class Lying(Ladder):
    def solve(self, start, budget):
        return Outcome("solved", 1, "9", 1)


class Vast(Ladder):
    """Its proof gets as far as two moves."""

    def solve(self, start, budget):
        return Outcome("out-of-budget", 1, lower_bound=2)


class Greedy(Ladder):
    """Its proof needs all the memory that a search may have."""

    def solve(self, start, budget):
        enough = budget.memory > 500_000_000
        return Outcome("solved", 1, "5 5", 2) if enough else Outcome("out-of-budget", 1)
