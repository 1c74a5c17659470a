"""A game on the page: the form, each turn, the bots' pace, and whose eyes the table is for."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from donimoes_docs.diagram.drawing.paths import Point
from donimoes_docs.engine.examples.options import Fixed, seated
from donimoes_docs.engine.game.board import boards_of
from donimoes_docs.engine.game.game import AnyGame, AnyTable
from donimoes_docs.engine.game.match import Match, verdict
from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.game.seats import seat_name
from donimoes_docs.engine.game.square import Square
from donimoes_docs.engine.records.writing import write_record
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message, in_context, joined
from donimoes_docs.play.controls.controller import Control, Feedback, Highlight, Intent
from donimoes_docs.play.controls.game_moves import GameController
from donimoes_docs.play.controls.move_presses import Presses, boxes_of, name_of, presses_for
from donimoes_docs.play.controls.seat_view import SeatView, is_hidden, seating
from donimoes_docs.play.game_setup import Setup, read_setup
from donimoes_docs.play.sessions.puzzle_session import Advice
from donimoes_docs.play.sessions.session import GameSession
from donimoes_docs.tiles import Tile, TileName

# In milliseconds: how long a move stays in view before the next, by the length of its news.
_PAUSE, _PAUSE_A_LETTER, _LONGEST_PAUSE = 550, 16, 4000
_LOGGED = 60


class GameFlow(GameController):
    """`history` starts with the setup. `_viewer` has the device, or is None while it is passed."""

    _viewer: int | None
    # Each is kept with what it was worked out from.
    _seated: tuple[Match, object, SeatView] | None = None
    _hinted: tuple[Match, Move] | None = None
    _ways: tuple[Match, list[Presses]] | None = None

    def __init__(self, name: str, kind: type[AnyGame], fixed: Fixed = ()) -> None:
        self._name, self._read_setup = name, partial(read_setup, kind, fixed=fixed)
        game = seated(kind, dict(fixed))
        usual = self._read_setup(
            {} if isinstance(game, Refusal) else {"players": str(game.players)}
        )
        assert isinstance(usual, Setup)
        self._begin(usual)
        self._form: Setup | None = usual
        self._has_begun = False

    @property
    def history(self) -> Sequence[str]:
        return [str(self._setup), *self.session.history] if self._has_begun else []

    @property
    def seating(self) -> SeatView:
        if self._form or not self._viewer:
            return SeatView()
        match, key = self.session.match, (self._viewer, self.shape)
        if not self._seated or self._seated[0] is not match or self._seated[1] != key:
            view = self._seen_by(self._viewer)
            self._seated = match, key, seating(match.game, view, *key)
        return self._seated[2]

    @property
    def ways(self) -> list[Presses]:
        if not self._is_to_move:
            return []
        match = self.session.match
        if not self._ways or self._ways[0] is not match:
            self._ways = match, presses_for(match.game, match.legal_moves())
        return self._ways[1]

    def answer(self, request: dict[str, Any]) -> Feedback | None:
        match request["do"]:
            case "open":
                return self._resume(request.get("moves", ()))
            case "form":
                self._form = None if self._form and self._has_begun else self._setup
                return self._report()
            case "choose":
                return self._choose(request["values"], request["begins"])
            case "step":
                return self._step() if self._is_waiting else Feedback()
            case "press" if self._is_waiting:
                return self._step()
            case "press" if request.get("control") == "go:on" and self._onward:
                return self._go_on()
            case "undo":
                return self._undo()
            case "play" | "hint" if self._form or not self._viewer:
                return self._report()
            case "play" if self.session.person and not self._is_to_move:
                return self.refuse(Refusal(Message("it is not your turn")))
            case "hint" if not self._is_to_move:
                return self.refuse(Refusal(Message("it is not your turn")))
        return None

    def extras(self) -> dict[str, Any]:
        """`GameView` in `scripts/player/game.js` describes them."""
        match, is_shown = self.session.match, not self._form
        letters = len(" ".join(self._log[-1][1])) if self._log else 0
        pause = min(_LONGEST_PAUSE, _PAUSE + _PAUSE_A_LETTER * letters)
        return {
            "isOver": is_shown and self.session.is_over,
            "form": self._form.fields() if self._form else None,
            "seats": [*map(self._seat, range(1, len(match.table.hands) + 1))] * is_shown,
            "log": [joined(" ", said) for _, said in self._log[-_LOGGED:]],
            "pause": pause if self._is_waiting else None,
            "isToMove": self._is_to_move,
            "curtain": self._passing if is_shown and not self._viewer else "",
            "record": self._record if is_shown else "",
        }

    def controls(self) -> list[Control]:
        return [Control("go:on", "button", self._onward)] if self._onward else super().controls()

    def marks(self) -> list[Highlight]:
        """Where a hint points, or else where the last move went."""
        if self._hinted and self._hinted[0] is self.session.match:
            found = (boxes_of(self.seating, w, not at) for at, w in enumerate(self._hinted[1]))
            return [Highlight("hint", box) for boxes in found for box in boxes[-1:]]
        moves = self.session.match.moves
        # Where each seat has a board, only the squares of the seat to move have names.
        is_shared = len([*boards_of(self.session.match.table)]) < 2
        words = moves[-1][1] if moves and is_shared else Move()
        placed = [word for word in words if isinstance(word, Square)]
        placed_tile = [word for word in words[:1] if isinstance(word, Tile | TileName)]
        names = {*map(name_of, placed or placed_tile)}
        return [Highlight("last", box) for name, box in self.seating.table.targets if name in names]

    def press(self, control: Control | None, at: Point | None, is_other: bool) -> Intent:
        return super().press(control, at, is_other) if self._is_to_move else None

    def prompt(self) -> Feedback:
        return Feedback([self.help] if self._is_to_move else [])

    def play(self, text: str) -> Feedback:
        match, self._hinted = self.session.match, None
        report = super().play(text)
        return report if report.is_refused else self._tell(match, report.said)

    def advise(self, advice: Advice) -> Feedback:
        move = self.session.game.parse(advice.move)
        assert not isinstance(move, Refusal)
        self._hinted = self.session.match, move
        said = in_context("a game", "Try {move}.", move=self.shown(move))
        return replace(super().advise(advice), said=[said])

    @property
    def _people(self) -> list[int]:
        return [seat for seat, bot in enumerate(self.session.bots, 1) if not bot]

    @property
    def _is_to_move(self) -> bool:
        return bool(not self._form and self._viewer and self._viewer == self.session.person)

    @property
    def _is_waiting(self) -> bool:
        """For a bot's move, or for the last one to be seen before the device is passed."""
        is_open = not self._form and self._viewer and self.session.match.table.turn
        return bool(is_open and not self._is_to_move)

    @property
    def _passing(self) -> str:
        return Message("Pass the device to seat {seat}.", seat=self.session.seat)

    @property
    def _onward(self) -> str:
        """The one button, when play waits for it."""
        if self._form:
            return ""
        if self.session.is_over:
            return Message("Play again")
        if not self.session.match.table.turn:
            return Message("Next hand")
        return "" if self._viewer else Message("I am seat {seat}", seat=self.session.seat)

    @property
    def _record(self) -> str:
        match = self.session.match
        return "" if match.table.turn else write_record(self._name, match)

    def _seen_by(self, seat: int) -> AnyTable:
        view: AnyTable = self.session.game.view(self.session.match.table, seat)
        return view

    def _seat(self, seat: int) -> dict[str, Any]:
        match, viewer = self.session.match, self._viewer
        view = self._seen_by(viewer) if viewer else None
        is_counted = view and seat != viewer and is_hidden(view, seat)
        total, gain = match.totals[seat - 1], match.table.points[seat - 1]
        note = match.game.picture_hand(view, seat).alt if is_counted else ""
        if not match.table.turn:
            note = f"{gain:+}".replace("-", "−") * bool(gain)
        elif seat == viewer:
            note = in_context("a seat", "You")
        return {
            "name": seat_name(seat),
            "total": match.game.score_name(total),
            "note": note,
            "isTurn": seat == match.table.turn,
            "hasWon": seat in match.winners,
        }

    def _begin(self, setup: Setup) -> None:
        self._setup, self._form, self._has_begun = setup, None, True
        self.session = GameSession(setup.game, setup.bots, setup.seed, is_paced=True)
        # Each move's news, with the match as it was before it.
        self._log: list[tuple[Match, Sequence[str]]] = []
        self._hide()

    def _hide(self) -> None:
        """From everyone, if there is anyone to hide it from."""
        self.hold(None)
        is_open = len(self._people) == 1 or not self.session.match.table.turn
        self._viewer = self._people[0] if is_open else None

    def _choose(self, values: dict[str, str], begins: bool) -> Feedback:
        setup = self._read_setup(values)
        if isinstance(setup, Refusal):
            return self.refuse(setup)
        self._form = setup
        if setup.refusal:
            return self.refuse(setup.refusal)
        if begins:
            self._begin(setup)
        return self._report()

    def _resume(self, history: Sequence[str]) -> Feedback:
        setup = self._read_setup(history[0]) if history else None
        if not isinstance(setup, Setup) or setup.refusal:
            return self._report()
        self._begin(setup)
        return self._replay(history[1:])

    def _replay(self, moves: Sequence[str]) -> Feedback:
        """As far as they are still legal."""
        session = self.session
        for move in moves:
            while not (session.is_over or session.person or session.is_search_to_move):
                self._advance()
            if session.is_search_to_move:
                self._advance(move)
                if session.history[-1] != move:
                    break
            elif self.play(move).is_refused:
                break
        while session.match.table.turn and not session.person:
            self._advance()
        self._hide()
        return self._report(*(self._log[-1][1] if self._log else ()))

    def _advance(self, recalled: str = "") -> Feedback:
        match = self.session.match
        return self._tell(match, self.session.advance(recalled))

    def _step(self) -> Feedback:
        match, person = self.session.match, self.session.person
        if not person or not self._viewer:
            return self._advance()
        sees = match.game.view
        is_same = sees(match.table, person) == sees(match.table, self._viewer)
        self._viewer = person if is_same else None
        return self._report()

    def _go_on(self) -> Feedback:
        if self.session.is_over:
            self._form = self._setup
        elif not self.session.match.table.turn:
            self._advance()
            self._hide()
        else:
            self._viewer = self.session.seat
            missed: list[str] = []
            for match, said in self._log:
                missed = [] if match.table.turn == self._viewer else [*missed, *said]
            return self._report(*missed)
        return self._report()

    def _undo(self) -> Feedback:
        if self._form or not self.session.undo():
            return Feedback()
        match = self.session.match
        at = next((at for at, (before, _) in enumerate(self._log) if before is match), 0)
        del self._log[at:]
        self.hold(None)
        if self._viewer != self.session.person:
            self._hide()
        return self._report(Message("Taken back."))

    def _tell(self, before: Match, said: Sequence[str]) -> Feedback:
        """A deal starts the log afresh."""
        self._log = [*self._log, (before, said)] if before.table.turn else []
        return self._report(*said)

    def _report(self, *said: str) -> Feedback:
        """With what is now wanted of the reader."""
        session = self.session
        if self._form:
            return Feedback([Message("Choose the options, and who plays.")])
        if not self._viewer:
            return Feedback([self._passing])
        if self._is_to_move:
            is_new = len(session.history) < 3
            return Feedback([*said, Message("Your turn."), *[self.help] * is_new])
        if session.is_over:
            # The verdict comes first, since the news may be long.
            match, outcome = session.match, verdict(session.match)
            is_won = self._people == [self._viewer] and self._viewer in match.winners
            cheer = [Message("You win!")] * (is_won and not match.is_drawn)
            return Feedback([*cheer, outcome, *(each for each in said if each != outcome)])
        return Feedback(
            said or [Message("Hand {number} is dealt.", number=len(session.match.hands))]
        )
