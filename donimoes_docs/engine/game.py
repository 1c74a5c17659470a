"""The protocol that a game meets. Playtests, play in the terminal and the contract test use it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Protocol, TypeVar

from donimoes_docs.engine.puzzle import Refusal

State = TypeVar("State")
Move = TypeVar("Move")
View = TypeVar("View")


@dataclass(frozen=True)
class Option:
    """A game's flag: `--name`, and a keyword of its class with `_` for `-`. A bool is a switch."""

    name: str
    default: int | str | bool
    help: str
    choices: Sequence[int] | Sequence[str] = ()


@dataclass(frozen=True)
class Pass:
    """The move that declines whatever is on offer."""

    def __str__(self) -> str:
        return "pass"


@dataclass(frozen=True)
class Result:
    """How a game ended. Seats count from 1; with no single winner it is a draw.

    `tallies` count how often each rule came into play. `rates` are (hits, chances), and
    `means` are (total, count). A score past the last seat that decides is a dummy's.
    """

    scores: tuple[int, ...]
    winners: tuple[int, ...]
    tallies: Mapping[str, int] = field(default_factory=dict)
    rates: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    means: Mapping[str, tuple[int, int]] = field(default_factory=dict)


class Game(Protocol[State, Move, View]):
    """A game under one choice of options, which its class lists in `OPTIONS`.

    States are immutable, and a move's `str()` is what a person types. Bots and people are given
    a View, never a State, so they cannot see what their seat may not.
    """

    @property
    def seats(self) -> int:
        """How many seats make decisions."""

    def start(self, rng: Random) -> State:
        """The first position."""

    def to_move(self, state: State) -> int | None:
        """The seat that decides next, or None once the game is over."""

    def moves(self, state: State) -> Sequence[Move]:
        """Every legal move. There is one at least until the game is over."""

    def parse(self, text: str) -> Move | Refusal:
        """A move as a person types it."""

    def play(self, state: State, move: Move, rng: Random) -> State | Refusal:
        """The next state, or the rule that the move breaks. `rng` deals, draws and tosses."""

    def view(self, state: State, seat: int) -> View:
        """What that seat may see."""

    def show(self, view: View) -> str:
        """The table as plain text."""

    def announce(self, before: State, move: Move, after: State) -> str:
        """What the other seats see of a move and of what it led to."""

    def greedy(self, view: View, moves: Sequence[Move], rng: Random) -> Move:
        """A sensible bot's choice."""

    def result(self, state: State) -> Result:
        """The outcome of a game that is over."""
