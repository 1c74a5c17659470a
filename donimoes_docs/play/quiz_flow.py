"""A quiz on the page: a game with no form and no secrets, which ends by telling how it went."""

from collections.abc import Sequence
from typing import Any

from donimoes_docs.engine.game.game import AnyTable
from donimoes_docs.engine.game.pictures.scene_parts import noted
from donimoes_docs.engine.game.played_hand import Record
from donimoes_docs.engine.records.story import margin_words, secrets
from donimoes_docs.messages import Message
from donimoes_docs.play.controls.controller import Control, Feedback
from donimoes_docs.play.controls.seat_view import SeatView
from donimoes_docs.play.game_flow import GameFlow
from donimoes_docs.play.sessions.quiz_session import QuizSession


class QuizFlow(GameFlow):
    """The reader moves for each seat of the side that is to play at the end of the `record`."""

    session: QuizSession

    def __init__(self, record: Record, lines: Sequence[tuple[int, Sequence[str]]]) -> None:
        self.session = QuizSession(record.game, record.table, lines)
        self._name, self._form, self._viewer, self._log = record.name, None, record.table.seat, []

    @property
    def history(self) -> Sequence[str]:
        return self.session.history

    @property
    def seen(self) -> SeatView:
        seen = super().seen
        return seen._replace(scene=noted(seen.scene, *secrets(self.session.match.table)))

    def answer(self, request: dict[str, Any], control: Control | None) -> Feedback | None:
        if request["do"] == "undo":
            for _ in range(request.get("count", 1) - 1):
                self._undo()
        return super().answer(request, control)

    def extras(self) -> dict[str, Any]:
        return super().extras() | {"isQuiz": True}

    @property
    def is_over(self) -> bool:
        """The page takes a problem that is over to be solved."""
        return self.session.is_over and not self.session.outcome.mistake

    @property
    def _onward(self) -> Control | None:
        has_failed = self.session.is_over and not self.is_over
        return Control("go:again", "button", Message("Try again")) if has_failed else None

    @property
    def _record(self) -> str:
        return ""

    @property
    def _sheet(self) -> None:
        return None

    def _seen_by(self, seat: int) -> AnyTable:
        return self.session.match.table

    def _hide(self) -> None:
        self.hold(None)

    def _resume(self, history: Sequence[str]) -> Feedback:
        return self._replay(history)

    def _go_on(self) -> Feedback:
        while self.history:
            self._undo()
        return self._status()

    def _status(self, *said: str) -> Feedback:
        session = self.session
        self._viewer = session.person or self._viewer
        if session.is_over:
            return Feedback([*self._verdict(), *said])
        turn = Message("Seat {seat} to play.", seat=session.match.table.seat)
        task = [self._task] if self._task else [self.help] * (not session.history)
        return Feedback([*said, turn, *task])

    def _verdict(self) -> list[str]:
        margin, best, mistake = self.session.outcome
        got = Message("Your result is {margin}.", margin=margin_words(margin))
        if not mistake:
            return [Message("Solved!"), got, Message("No play does better.")]
        return [
            got,
            Message("The best play gets {margin}.", margin=margin_words(best)),
            Message("Your first mistake was {move}.", move=self.shown(mistake)),
        ]
