"""Run a game's example or record: from a position, make its moves, then check its claims.

A block reads its own position and plays, and says how to work out each of its claims.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import zip_longest
from typing import Generic, NamedTuple, Self

from donimoes_docs.diagnostics import Mend, mending
from donimoes_docs.engine.examples.block import Block
from donimoes_docs.engine.examples.figure import Remark, not_allowed
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.engine.game.board import off_the_board
from donimoes_docs.engine.game.dealer import State
from donimoes_docs.engine.game.game import AnyTable, Game
from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.game.played_hand import Turn
from donimoes_docs.engine.game.referee import Unclear, make_move, moves_of
from donimoes_docs.engine.game.table import Pile
from donimoes_docs.engine.game.tile_count import tiles_in
from donimoes_docs.engine.refusal import Refusal, Typo
from donimoes_docs.messages import Message, listing
from donimoes_docs.tiles import Tile, TileName

_MOST_HINTED, _NEAREST_HINTED = 8, 5


class Play(NamedTuple):
    """A move, where it is typed, and the seat that is said to make it, if one is."""

    typed: Phrase
    move: Move
    seat: int | None = None


class Truth(NamedTuple):
    """What a claim should say, and why. `shown` is the value as it would be typed."""

    read: Callable[[Phrase], object]
    value: object
    why: str
    shown: object = None


class Run(Generic[State]):
    """Plays made through the game's own rules. `turns` are the legal ones, up to one `refused`.

    A block that names no hands has a `set_up`, which readies the table before each play.
    """

    def __init__(
        self,
        game: Game[State],
        start: State,
        set_up: Callable[[State, Play], State | Refusal] = lambda table, _: table,
    ) -> None:
        self.game, self.start, self._set_up = game, start, set_up
        self.turns: list[Turn[State]] = []
        self.refused: Turn[State] | None = None
        self._typed, self._typo = Phrase("", 1), ""

    @property
    def table(self) -> State:
        """After the last legal move."""
        return self.turns[-1].table if self.turns else self.start

    @property
    def tables(self) -> list[State]:
        """The start, and the table after each legal move."""
        return [self.start, *(turn.table for turn in self.turns)]

    @property
    def remarks(self) -> list[Remark]:
        """What the page says of a refusal."""
        return [not_allowed(self.refused.refusal)] if self.refused else []

    def play(self, plays: Iterable[Play]) -> Self:
        """Raises TextError for a play that could mean more than one move."""
        for play in plays:
            self._typed = play.typed
            table = self._set_up(self.table, play)
            if isinstance(table, Refusal):
                last_seat = self.turns[-1].seat if self.turns else self.start.seat
                self.refused = Turn(last_seat, play.move, self.table, play.typed.line, table.reason)
                break
            seat, made = play.seat or table.seat, self._make(table, play)
            if isinstance(made, Refusal):
                self.refused = Turn(seat, play.move, self.table, play.typed.line, made.reason)
                self._typo = _typo_in(table, play.move, made)
                break
            self.turns.append(Turn(seat, *made, play.typed.line))
        return self

    def _make(self, table: State, play: Play) -> tuple[Move, State] | Refusal:
        if play.seat and table.turn not in (None, play.seat):
            seats = {"turn": table.turn, "seat": play.seat}
            return Refusal(Message("it is the turn of seat {turn}, not seat {seat}", **seats))
        made = make_move(self.game, table, play.move)
        if isinstance(made, Unclear):
            raise play.typed.error(made.reason)
        return made

    def judge(self, block: Block, claims: "Claims[State]") -> None:
        """Hold the block to `legal` and to its claims. A refused play has no result to claim."""
        self.judge_legality(block)
        if self.refused:
            for key in claims:
                block.unanswered(key, f"`{self.refused.move}` is not legal")
        else:
            self.judge_claims(block, claims)

    def judge_legality(self, block: Block, *hints: str) -> None:
        reason = self.refused and self.refused.refusal
        fault = self._typed.fault(reason, *hints, code="illegal-move") if reason else None
        block.legality(fault, self._typo)

    def judge_claims(self, block: Block, claims: "Claims[State]") -> None:
        """Only a claim that is stated is worked out, so one may take a search."""
        for key in filter(block.get, claims):
            truth = claims[key](self)
            if isinstance(truth, Truth):
                block.claim(key, *truth)
            else:
                block.unanswered(key, truth)

    def legal_instead(self) -> list[str]:
        """A hint of what the refused seat could have played. Of many moves, the most like it."""
        if not self.refused or self.table.turn != self.refused.seat:
            return []
        moves = [*map(str, moves_of(self.game, self.table))]
        lead = "can play"
        if len(moves) > _MOST_HINTED:
            lead = f"has {len(moves):,} legal moves, such as"
            moves.sort(key=partial(_unlikeness, str(self.refused.move)))
            del moves[_NEAREST_HINTED:]
        hint = f"seat {self.refused.seat} {lead} {listing((f'`{m}`' for m in moves), 'or')}"
        return [mending(hint, *map(Mend, moves))] if moves else []


def _unlikeness(typed: str, move: str) -> tuple[bool, int, int]:
    """By the first word, which is most often the piece, then the other words, then the letters."""
    typed_words, words = typed.split(), move.split()
    letters = sum(one != other for one, other in zip_longest(typed, move))
    return typed_words[:1] != words[:1], len(set(typed_words) ^ set(words)), letters


# For each key, what is true after the run, or else why the run cannot tell.
Claims = Mapping[str, Callable[[Run[State]], Truth | str]]


def _typo_in(table: AnyTable, move: Move, refusal: Refusal) -> str:
    """Says so if a refused move names what the position does not show, or a host not yet laid."""
    if isinstance(slip := off_the_board(table, move) or refusal, Typo):
        return slip.reason
    shown = tiles_in([part for part in vars(table).values() if not isinstance(part, Pile)])
    laid = shown - tiles_in(table.hands)
    for before, word in zip(("", *move), move, strict=False):
        tile = word.tile if isinstance(word, TileName) else word
        if isinstance(tile, Tile) and before == "on" and tile not in laid:
            return f"the {tile} is not on the table"
        if isinstance(tile, Tile) and tile not in shown:
            return f"the {tile} is in no hand, and not on the table"
    return ""
