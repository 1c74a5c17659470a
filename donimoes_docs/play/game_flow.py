"""A game on the page: the form, each turn, the bots' pace, and whose eyes the table is for."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from donimoes_docs.diagram.drawing.paths import Box, Point
from donimoes_docs.diagram.drawing.scene import Scene, around
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.examples.options import Fixed, seated
from donimoes_docs.engine.game.game import AnyGame, AnyTable
from donimoes_docs.engine.game.match import Match
from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.game.news import verdict
from donimoes_docs.engine.game.seats import seat_name
from donimoes_docs.engine.puzzle.puzzle import returned
from donimoes_docs.engine.records.writing import write_record
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message, in_context, joined
from donimoes_docs.play.controls.controller import (
    Control,
    Feedback,
    Highlight,
    Intent,
    do_it,
    left_out,
    refused,
)
from donimoes_docs.play.controls.game_moves import GameController
from donimoes_docs.play.controls.move_presses import Presses, boxes_of, presses_for
from donimoes_docs.play.controls.seat_view import SeatView, is_hidden, seat_view
from donimoes_docs.play.game_setup import Setup, read_setup
from donimoes_docs.play.move_log import LoggedMove, changed_targets, lines_by_seat, news_for
from donimoes_docs.play.score_sheet import has_points, score_sheet
from donimoes_docs.play.sessions.game_session import NEXT_HAND, GameSession

# In milliseconds: how long a move stays in view before the next, by the length of its news.
_PAUSE, _PAUSE_A_LETTER, _LONGEST_PAUSE = 550, 16, 4000
_NOT_YOUR_TURN = Refusal(Message("it is not your turn"))


class GameFlow(GameController):
    """`history` starts with the setup. `_viewer` has the device, or is None while it is passed."""

    _viewer: int | None
    _form: Setup | None
    _log: list[LoggedMove]
    # Each is kept with what it was worked out from.
    _seen: tuple[Match, object, SeatView] | None = None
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
        self._show_form(usual)
        self._has_begun = False

    @property
    def history(self) -> Sequence[str]:
        return [str(self._setup), *self.session.history] if self._has_begun else []

    @property
    def is_over(self) -> bool:
        return not self._form and self.session.is_over

    @property
    def seen(self) -> SeatView:
        if self._form or not self._viewer:
            return SeatView()
        match, size = self.session.match, (self.shape * self.height, self.height)
        key = self._viewer, size
        if not self._seen or self._seen[0] is not match or self._seen[1] != key:
            view, before = (
                self._seen_by(self._viewer),
                self._seen[2] if self._seen else SeatView(),
            )
            self._seen = match, key, seat_view(match.game, view, *key, before)
        return self._seen[2]

    @property
    def ways(self) -> list[Presses]:
        if not self._is_to_move:
            return []
        match = self.session.match
        if not self._ways or self._ways[0] is not match:
            self._ways = match, presses_for(match.game, match.legal_moves(), self.seen.shapes)
        return self._ways[1]

    def answer(self, request: dict[str, Any], control: Control | None) -> Feedback | None:
        match request["do"]:
            case "open":
                return self._resume(request.get("moves", ()))
            case "form":
                self._show_form(None if self._form and self._has_begun else self._setup)
                return self._status()
            case "choose":
                return self._choose(request["values"], request["begins"])
            case "step":
                return self._step() if self._is_waiting else Feedback()
            case "press" if self._is_waiting:
                return self._step()
            case "press" if control and control == self._onward:
                return self._go_on()
            case "undo":
                return self._undo()
            case "play" | "hint" if self._form or not self._viewer:
                return self._status()
            case "play" if self.session.person and not self._is_to_move:
                return refused(_NOT_YOUR_TURN)
            case "hint" if not self._is_to_move:
                return refused(_NOT_YOUR_TURN)
        return None

    def extras(self) -> dict[str, Any]:
        """`GameView` in `scripts/player/game.js` describes them."""
        is_shown, task = not self._form, self._task
        letters = len(self._log[-1].line) if self._log else 0
        pause = min(_LONGEST_PAUSE, _PAUSE + _PAUSE_A_LETTER * letters)
        return {
            "form": self._form.fields() if self._form else None,
            "seats": self._seats() if is_shown else [],
            "notes": [note for note in self.seen.scene.notes if note not in task],
            "news": lines_by_seat(self._news),
            "log": [logged.line for logged in self._log],
            "sheet": self._sheet if is_shown else None,
            "pause": pause if self._is_waiting else None,
            "isToMove": self._is_to_move,
            "canUndo": self.session.can_undo,
            "curtain": self._passing if is_shown and not self._viewer else "",
            "record": self._record if is_shown else "",
        }

    def table(self) -> tuple[Scene, Box] | None:
        return (self.seen.table, self.seen.window) if self.seen.window else None

    def controls(self) -> list[Control]:
        return [self._onward] if self._onward else super().controls()

    def marks(self) -> list[Highlight]:
        """Where a hint points, or else all that has changed since the viewer's last turn."""
        if self._hinted and self._hinted[0] is self.session.match:
            found = (boxes_of(self.seen, w, not at) for at, w in enumerate(self._hinted[1]))
            return [Highlight("hint", box) for boxes in found for box in boxes[-1:]]
        news, viewer = self._news, self._viewer
        if not (news and viewer):
            return []
        before = self.session.game.view(news[0].before.table, viewer)
        now, seen = self._seen_by(viewer), self.seen
        drawn = {*map(str, now.hands[viewer - 1])} - {*map(str, before.hands[viewer - 1])}
        marks = [Highlight("last", box) for name, box in seen.hand.targets if name in drawn]
        for names in changed_targets(news, before, now):
            boxes = [box for name, box in seen.table.targets if name in names]
            if len(names) > 2:  # A ring round each square would hide the shape.
                marks += [Highlight("tint", box) for box in boxes]
            elif boxes:
                marks.append(Highlight("last", around(boxes)))
        return marks

    def press(self, control: Control | None, at: Point | None, is_other: bool) -> Intent:
        return super().press(control, at, is_other) if self._is_to_move else None

    def prompt(self) -> Feedback:
        return Feedback([self.help]) if self.held else self._status()

    def play(self, text: str) -> Feedback:
        match, self._hinted = self.session.match, None
        said = self.session.play(text)
        self.hold(None)
        return refused(said) if isinstance(said, Refusal) else self._tell(match, said)

    def hint(self, budget: Budget) -> Feedback:
        self.hold(None)
        move = self.session.hint()
        self._hinted = self.session.match, move
        said = in_context("a game", "Try {move}.", move=self.shown(move))
        return Feedback([said], buttons=[do_it(str(move))])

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
    def _onward(self) -> Control | None:
        """The one button, when play waits for it. A second tap on one cannot press the next."""
        if self._form:
            return None
        if self.session.is_over:
            return Control("go:again", "button", Message("Play again"))
        if not self.session.match.table.turn:
            return Control("go:deal", "button", Message("Next hand"))
        if not self._viewer:
            return Control("go:sit", "button", Message("I am seat {seat}", seat=self.session.seat))
        return None

    @property
    def _news(self) -> Sequence[LoggedMove]:
        return news_for(self._viewer, self._log) if self._viewer and not self._form else []

    @property
    def _task(self) -> str:
        """The game's own prompt, for the person who is to move."""
        if not self._is_to_move:
            return ""
        return returned("prompt", self.session.game.prompt(self._seen_by(self.session.seat)), str)

    @property
    def _sheet(self) -> dict[str, Any] | None:
        match = self.session.match
        return None if match.table.turn else score_sheet(match, self._seen_by(self.session.seat))

    @property
    def _record(self) -> str:
        match = self.session.match
        return "" if match.table.turn else write_record(self._name, match)

    def _seen_by(self, seat: int) -> AnyTable:
        view: AnyTable = self.session.game.view(self.session.match.table, seat)
        return view

    def _seats(self) -> list[dict[str, Any]]:
        match, viewer = self.session.match, self._viewer
        view, is_scored = self._seen_by(viewer) if viewer else None, has_points(match)
        names, reader = self.audience or ({}, None)

        def note(seat: int) -> str:
            is_counted = view and view.turn and seat != viewer and is_hidden(view, seat)
            return match.game.picture_hand(view, seat).alt if is_counted else ""

        return [
            {
                "number": seat if seat in names or seat == reader else None,
                "name": seat_name(seat),
                "total": match.game.score_name(total) if is_scored else "",
                "note": note(seat),
                "isTurn": seat == match.table.turn,
                "hasWon": seat in match.winners,
            }
            for seat, total in enumerate(match.totals, 1)
        ]

    def _begin(self, setup: Setup) -> None:
        self._setup, self._has_begun, self._log = setup, True, []
        self.session = GameSession(setup.game, setup.bots, setup.seed, is_paced=True)
        self._show_form(None)
        self._hide()

    def _show_form(self, form: Setup | None) -> None:
        """The form calls seats by their numbers. Only a person who plays alone is "you"."""
        reader = self._people[0] if len(self._people) == 1 else None
        self._form, self.audience = form, None if form else (self._setup.names, reader)

    def _hide(self) -> None:
        """From everyone, if there is anyone to hide it from."""
        self.hold(None)
        is_open = len(self._people) == 1 or not self.session.match.table.turn
        self._viewer = self._people[0] if is_open else None

    def _choose(self, values: dict[str, str], begins: bool) -> Feedback:
        setup = self._read_setup(values)
        if isinstance(setup, Refusal):
            return refused(setup)
        self._show_form(setup)
        if setup.refusal:
            return refused(setup.refusal)
        if begins:
            self._begin(setup)
        return self._status()

    def _resume(self, history: Sequence[str]) -> Feedback:
        if not history:
            return self._status()
        setup = self._read_setup(history[0])
        if isinstance(setup, Refusal):
            return refused(setup)
        if setup.refusal:
            return refused(setup.refusal)
        self._begin(setup)
        return self._replay(history[1:])

    def _replay(self, moves: Sequence[str]) -> Feedback:
        """As far as they are legal. The reader is told of the first that is not."""
        stopped = None
        for move in moves:
            if isinstance(refusal := self._repeat(move), Refusal):
                stopped = left_out(move, refusal)
                break
        while self.session.match.table.turn and not self.session.person:
            self._advance()
        self._hide()
        status = self._status()
        return Feedback([*stopped.said, *status.said], is_refused=True) if stopped else status

    def _repeat(self, move: str) -> Feedback | Refusal:
        """One step of a `history`, after whatever the seed settles."""
        session = self.session
        while not (session.is_over or session.person or session.is_search_to_move):
            if move == NEXT_HAND and not session.match.table.turn:
                return self._advance()
            self._advance()
        match = session.match
        if session.is_search_to_move:
            if move not in map(str, match.legal_moves()):
                return Refusal(Message("{move} is not a legal move here", move=move))
            return self._advance(move)
        said = session.play(move)
        return said if isinstance(said, Refusal) else self._tell(match, said)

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
        return self._status()

    def _go_on(self) -> Feedback:
        if self.session.is_over:
            self._show_form(self._setup)
        elif not self.session.match.table.turn:
            self._advance()
            self._hide()
        else:
            self._viewer = self.session.seat
        return self._status()

    def _undo(self) -> Feedback:
        if self._form or not self.session.undo():
            return Feedback()
        match = self.session.match
        at = next((at for at, logged in enumerate(self._log) if logged.before is match), 0)
        del self._log[at:]
        self.hold(None)
        if self._viewer != self.session.person:
            self._hide()
        return self._status(Message("Taken back."))

    def _tell(self, before: Match, said: Sequence[str]) -> Feedback:
        """A deal starts the log afresh."""
        if before.table.turn:
            _, move = self.session.match.moves[-1]
            self._log.append(LoggedMove(before, move, said, joined(" ", said)))
        else:
            self._log.clear()
        return self._status()

    def _status(self, *said: str) -> Feedback:
        """With what is now wanted of the reader."""
        session = self.session
        if self._form:
            return Feedback([Message("Choose the options, and who plays.")])
        if not self._viewer:
            return Feedback([self._passing])
        if self._is_to_move:
            is_new = len(session.history) < 3
            task = self._task or (self.help if is_new else "")
            return Feedback([*said, Message("Your turn."), *[task] * bool(task)])
        if session.is_over:
            match = session.match
            is_won = self._people == [self._viewer] and self._viewer in match.winners
            return Feedback(
                [Message("You win!") if is_won and not match.is_drawn else verdict(match)]
            )
        if turn := session.match.table.turn:
            return Feedback([Message("Seat {seat} to play.", seat=turn)])
        return Feedback([Message("Hand {number} is over.", number=len(session.match.hands))])
