"""What a game says of itself. Examples, playtests and play all go through it.

A game writes `deal`, `moves` and `play`, about one hand. The rest has defaults.
"""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from donimoes_docs.diagram.drawing.scene import Scene, stacked
from donimoes_docs.diagram.model import Diagram
from donimoes_docs.engine.game.dealer import Dealer, State
from donimoes_docs.engine.game.moves import DRAW, PASS, Move, is_short_for, read_move
from donimoes_docs.engine.game.pictures.field_scene import field_scene, pieces_scene
from donimoes_docs.engine.game.pictures.scene_parts import boneyard_note, noted, tile_row
from donimoes_docs.engine.game.seats import leaders
from donimoes_docs.engine.game.table import Table
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message, listing, plural
from donimoes_docs.tiles import Tile, TileName

Value = TypeVar("Value", int, str, bool)


class Option(Generic[Value]):
    """`target = Option(100, "…")` in a game's class makes `--target` and `self.target`.

    A bool is a switch. One that is not `on_page` is left out of the site's form.
    """

    def __init__(
        self, default: Value, help: str, choices: Sequence[Value] = (), *, on_page: bool = True
    ) -> None:
        self.default: Value = default
        # A range is read as its two ends.
        has_gaps = isinstance(choices, range) and choices.step != 1
        self.choices: Sequence[Value] = tuple(choices) if has_gaps else choices
        self.help, self.on_page = help, on_page

    def __set_name__(self, owner: type, keyword: str) -> None:
        self.keyword, self.name = keyword, keyword.replace("_", "-")

    def __get__(self, game: object, owner: type | None = None) -> Value:
        return self.default


@dataclass(frozen=True)
class Counts:
    """How often each rule came into play in one game, for a playtest.

    `rates` are (hits, chances), and `means` are (total, count).
    """

    tallies: Mapping[str, int] = field(default_factory=dict)
    rates: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    means: Mapping[str, tuple[int, int]] = field(default_factory=dict)


class Game(Generic[State]):
    """A game under one choice of options. A state is a frozen Table."""

    OPTIONS: ClassVar[tuple[Option[Any], ...]] = ()
    NOTATION: ClassVar[Sequence[str]] = ("TILE", "TILE on TILE", "draw", "pass")
    # What the page calls a word of a move, an option or a choice, if not by the word itself.
    LABELS: ClassVar[Mapping[str, str]] = {}
    LOWEST_WINS: ClassVar[bool] = False
    # Seats that win together.
    SIDES: ClassVar[Collection[tuple[int, ...]]] = ()

    # The seats that make decisions. A table may have a hand and points for a dummy too.
    players: Any = 2

    def __init_subclass__(cls) -> None:
        named = {k: v for each in reversed(cls.__mro__) for k, v in vars(each).items()}
        cls.OPTIONS = tuple(value for value in named.values() if isinstance(value, Option))

    def __init__(self, **options: int | str | bool) -> None:
        if unknown := options.keys() - {option.keyword for option in self.OPTIONS}:
            raise TypeError(f"{type(self).__name__} has no option {listing(sorted(unknown), 'or')}")
        vars(self).update({option.keyword: option.default for option in self.OPTIONS} | options)

    def deal(self, dealer: Dealer[State]) -> State:
        """The start of a hand. All chance comes from the dealer."""
        raise NotImplementedError

    def moves(self, table: State) -> Sequence[Move]:
        """Every legal move. It is asked only while the hand lasts, and there is one at least."""
        raise NotImplementedError

    def play(self, table: State, move: Move) -> State | Refusal:
        """The next state, or the rule that the move breaks."""
        raise NotImplementedError

    def picture(self, view: State) -> Scene | Diagram:
        """What lies on the table. The hands and the scores are added to it.

        This one shows each field that is a Board, a Chain or a Trick, or that holds tiles or
        pieces.
        """
        fields = [(k, v) for k, v in vars(view).items() if k not in ("hands", "boneyard")]
        scene = stacked(field_scene(*field, view.turn) for field in fields)
        return noted(scene, boneyard_note(view) if view.boneyard else "")

    def view(self, table: State, seat: int) -> State:
        """What that seat may see. Bots and people are given nothing else."""
        return table.showing(seat) if table.turn else table.showing(*range(len(table.hands) + 1))

    def winners(self, totals: Sequence[int], hands: Sequence[State]) -> Sequence[int]:
        """After each hand: who has won or drawn the game, or nobody if it goes on."""
        return leaders([-total for total in totals] if self.LOWEST_WINS else totals)

    def refuse_options(self) -> Refusal | None:
        """Why these options cannot go together, if they cannot."""
        return None

    def parse(self, text: str) -> Move | Refusal:
        """A move as it is typed. Two ways to write one move must give equal moves."""
        return read_move(text, self.NOTATION)

    def meanings(self, table: State, move: Move) -> Sequence[Move]:
        """The legal moves that a shortened one may stand for: those that start with its words."""
        return [each for each in self.moves(table) if is_short_for(move, each)]

    def picture_hand(self, view: State, seat: int) -> Scene:
        """While no seat holds anything, no hand is drawn."""
        hand = view.hands[seat - 1]
        if not all(isinstance(held, Tile) for held in hand):
            return pieces_scene(hand, seat)
        if not any(view.hands):
            return Scene()
        return tile_row(sorted(hand, key=lambda tile: (tile.high, tile.low), reverse=True))

    def score_name(self, score: int) -> str:
        """A seat's total, as it is written by its hand."""
        return plural("{count} point", "{count} points", score)

    def score_parts(self, table: State, seat: int) -> Sequence[tuple[str, int]]:
        """For the score sheet of a hand that is over: what the seat scored for, and how much."""
        return ()

    def prompt(self, view: State) -> str:
        """What the seat to move must do now, if the table does not make that plain."""
        return ""

    def announce(self, before: State, move: Move, after: State) -> Sequence[str]:
        """Sentences for every seat to hear. Points and the end of the hand are added to them."""
        seat = before.seat
        if move == PASS:
            return [Message("Seat {seat} passes.", to_you="You pass.", seat=seat)]
        if move == DRAW:
            count = len(before.boneyard) - len(after.boneyard)
            return [
                plural(
                    "Seat {seat} draws {count} tile.",
                    "Seat {seat} draws {count} tiles.",
                    count,
                    to_you="You draw {tiles}.",
                    seat=seat,
                    tiles=plural("{count} tile", "{count} tiles", count),
                )
            ]
        if isinstance(move[0], Tile | TileName):
            return [
                Message(
                    "Seat {seat} plays {move}.",
                    to_you="You play {move}.",
                    seat=seat,
                    move=move.labelled(self.LABELS),
                )
            ]
        return [
            Message(
                "Seat {seat}: {move}.",
                to_you="You: {move}.",
                seat=seat,
                move=move.labelled(self.LABELS),
            )
        ]

    def greedy(self, view: State, moves: Sequence[Move], rng: Random) -> Move:
        """A sensible bot's choice. This one wins or scores at once, or sheds a heavy tile.

        A bot with a fourth argument is also given its seat's earlier views: see `ask_bot`.
        """
        seat = view.seat

        def merit(move: Move) -> tuple[int, bool, int, int, float]:
            after = view
            # A rule may turn on a tile that is face down here.
            with suppress(Exception):
                after = tried if isinstance(tried := self.play(view, move), Table) else view
            hand = after.hands[seat - 1]
            # With the other hands face down, a hand may only seem to be blocked.
            points = (after if after.turn or not hand else view).points[seat - 1]
            weight = sum(tile.pips + 1 for tile in hand if isinstance(tile, Tile))
            winners = after.declared_winners
            result = 0 if winners is None else 1 if seat in winners else -1
            return result, not hand, -points if self.LOWEST_WINS else points, -weight, rng.random()

        return max(moves, key=merit) if len(moves) > 1 else moves[0]

    def counts(self, hands: Sequence[State]) -> Counts:
        """Of a whole game, from its hands as they ended."""
        return Counts({"hands": len(hands)})


AnyGame = Game[Any]
AnyTable = Table[Any]


def typed_value(value: object) -> str:
    """An option's, as a record or a form has it."""
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)
