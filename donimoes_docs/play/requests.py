"""Each request of the page, and the view that answers it, as in `scripts/player/types.js`."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from gettext import NullTranslations
from pathlib import Path
from typing import Any

from donimoes_docs.diagram.drawing.lettering import Fonts
from donimoes_docs.diagram.drawing.paths import UNITS, Point
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.languages.phrasebook import Phrasebook
from donimoes_docs.messages import Audience, Message, Translations, for_a_page, joined
from donimoes_docs.play.controls.controller import Control, Controller, Feedback, Intent, refused
from donimoes_docs.play.controls.puzzle_controller import PuzzleController
from donimoes_docs.play.open_problem import controller_for
from donimoes_docs.play.scene_data import Stage, in_units
from donimoes_docs.plugins.crashes import PluginError
from donimoes_docs.plugins.registry import Catalogue, Registry

_HINT_SECONDS = 3
# A phone's browser ends a page that takes much more.
_HINT_BYTES = 150_000_000
_SECONDS_UNHEEDING = 0.008

Json = dict[str, Any]
# Whether another request is waiting.
Heed = Callable[[], bool] | None


class _Overtaken(BaseException):
    """Ends a hint's search. It is no `Exception`, which a plug-in's solver might catch."""


class Play:
    """One problem or game, as the page has it open."""

    def __init__(self, controller: Controller, book: "_Book") -> None:
        self.controller, self._book = controller, book
        self._set_stage()
        self._controls: dict[str, Control] = {}
        self._feedback = Feedback()

    def answer(self, request: Json, heed: Heed = None) -> Json:
        self.controller.shape = request.get("shape") or self.controller.shape
        self.controller.height = request.get("height") or self.controller.height
        # A look at the same position, in a room of another shape, keeps any hint that is shown.
        feedback = None if request["do"] == "look" else self._do(request, heed)
        # So does a touch that only picks up a puzzle's piece, or puts it down.
        is_hinted = self._feedback.buttons and isinstance(self.controller, PuzzleController)
        if feedback is None or (is_hinted and not feedback.said):
            feedback = replace(self._feedback, said=())
        self._feedback = feedback
        if self.controller.audience != self._audience:
            self._set_stage()
        return self._view(self._feedback)

    def _set_stage(self) -> None:
        """Pictures have the seats' names in them, so new names need a new one."""
        book, self._audience = self._book, self.controller.audience
        translations = book.translations
        if self._audience:
            translations = Audience(translations, *self._audience)
        self._stage = Stage(book.style, translations, book.fonts)

    def _do(self, request: Json, heed: Heed) -> Feedback:
        controller, control = self.controller, self._controls.get(request.get("control", ""))
        if feedback := controller.answer(request, control):
            return feedback
        match request["do"]:
            case "play":
                return self._carry_out(request["move"].strip() or None)
            case "hint":
                return self._hint(heed)
            case "hold":
                controller.hold(
                    control.id if control and control.role in ("piece", "held") else None
                )
            case "press":
                at = _point(request["at"]) if request.get("at") else None
                return self._carry_out(controller.press(control, at, request.get("other", False)))
            case "drop":
                return self._carry_out(
                    controller.drop(_point(request["from"]), _point(request["to"]))
                )
        return Feedback()

    def _hint(self, heed: Heed) -> Feedback:
        due = 0.0

        def give_way(_: int) -> None:
            nonlocal due
            if heed and time.monotonic() >= due:
                if heed():
                    raise _Overtaken
                due = time.monotonic() + _SECONDS_UNHEEDING

        try:
            return self.controller.hint(
                Budget(_HINT_SECONDS, progress=give_way, memory=_HINT_BYTES)
            )
        except _Overtaken:
            return Feedback([self.controller.help])

    def _carry_out(self, intent: Intent) -> Feedback:
        if isinstance(intent, Refusal):
            return refused(intent)
        return self.controller.prompt() if intent is None else self.controller.play(intent)

    def _view(self, feedback: Feedback) -> Json:
        controller, stage = self.controller, self._stage
        before, after = feedback.slid or (None, None)
        number = stage.tracker.numbers.get(before) if before else None
        via = [] if number is None or not after else [stage.passing(number, after)]
        scene = controller.scene()
        pieces = stage.pieces(replace(scene, pieces=[*scene.pieces, *feedback.arrows]))
        self._controls = {each.id: each for each in (*feedback.buttons, *controller.controls())}
        view = {
            "box": in_units(scene.box),
            "pieces": pieces,
            "table": self._table(),
            "via": via,
            "marks": [
                [kind, *in_units(box)] for kind, box in (*controller.marks(), *feedback.marks)
            ],
            "alt": self._say(scene.alt),
            "notes": [*map(stage.sentence, scene.notes)],
            "controls": [*map(self._control, self._controls.values())],
            "said": stage.sentence(joined(" ", feedback.said)),
            "isRefused": feedback.is_refused,
            "isOver": controller.is_over,
            "tally": self._say(controller.tally),
            "history": [*controller.history],
            **self._all_said(controller.extras()),
        }
        return view | stage.new_looks()

    def _table(self) -> Json | None:
        if not (zoomed := self.controller.table()):
            return None
        table, window = zoomed
        badges = [self._stage.tracker.numbers[badge] for badge in table.badges]
        return {"box": in_units(table.box), "window": in_units(window), "badges": badges}

    def _control(self, control: Control) -> Json:
        return {
            "id": control.id,
            "role": control.role,
            "label": (self._say if control.box else self._stage.sentence)(control.label),
            "box": control.box and in_units(control.box),
            "piece": control.drags and self._stage.tracker.numbers.get(control.drags),
        }

    def _all_said(self, data: Any) -> Any:
        if isinstance(data, dict):
            return {key: self._all_said(value) for key, value in data.items()}
        if isinstance(data, list):
            return [*map(self._all_said, data)]
        return self._stage.sentence(data) if isinstance(data, Message) else data

    def _say(self, words: str) -> str:
        return for_a_page(words, self._book.translations)


@dataclass
class _Book:
    """`play` is what is open, and `name` is the id of its rules."""

    style: str = "classic"
    catalogue: Catalogue = field(default_factory=Catalogue.of)
    translations: Translations = field(default_factory=NullTranslations)
    fonts: Fonts | None = None
    play: Play | None = None
    name: str = ""
    is_game: bool = False


_book = _Book()


def start(book_json: str) -> None:
    """`folder` holds the modules of the book's own `puzzles` and `games`."""
    given = json.loads(book_json)
    _book.style, _book.play = given.get("style", "classic"), None
    _book.catalogue = Catalogue.of(
        Path(given.get("folder", ".")), given.get("puzzles"), given.get("games")
    )
    _book.fonts = given.get("glyphs", {}).get
    catalogues = given.get("translations")
    _book.translations = Phrasebook(catalogues) if catalogues else NullTranslations()


def answer(request_json: str, heed: Heed = None) -> str:
    """A view or, where an author's own code fails, `{"failure": why}`."""
    request = json.loads(request_json)
    if request["do"] == "open":
        _book.is_game = "game" in request
        _book.name = request["game" if _book.is_game else "puzzle"]
    registry: Registry[Any] = _book.catalogue.games if _book.is_game else _book.catalogue.puzzles
    try:
        with registry.using(_book.name) as rules:
            if request["do"] == "open":
                _book.play = Play(_controller(rules, request), _book)
            assert _book.play
            return json.dumps(_book.play.answer(request, heed))
    except PluginError as error:
        return json.dumps({"failure": str(error)})


def _controller(rules: Any, opening: Json) -> Controller:
    if "game" not in opening:
        return controller_for(rules, opening["board"], opening.get("solution", ""))
    from donimoes_docs.engine.records.replay import judge_record
    from donimoes_docs.play.game_flow import GameFlow
    from donimoes_docs.play.quiz_flow import QuizFlow

    name, fixed = opening["game"], tuple(dict(opening.get("options", ())).items())
    if "record" not in opening:
        return GameFlow(name, rules, fixed)
    record = judge_record(name, rules, opening["record"], fixed, may_have_no_move=True).record
    assert record, "it was checked when the site was built"
    return QuizFlow(record, opening["lines"])


def _point(at: list[float]) -> Point:
    return at[0] / UNITS, at[1] / UNITS
