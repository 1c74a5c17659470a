"""A grid of numbers in play: `r1c1-r1c2` joins two, `r1c1/r1c2` bars them, and again undoes it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from donimoes_docs.diagnostics import quoted
from donimoes_docs.diagram.drawing.pieces import Look, Piece, bounds, pieces_of
from donimoes_docs.diagram.drawing.scene import Scene
from donimoes_docs.diagram.drawing.square_names import square_names
from donimoes_docs.diagram.model import BAR, PLAIN, Diagram, Joint, Square
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.puzzle.layout import Bounds, Domino, Layout, beside, numbers_of, square_of
from donimoes_docs.engine.puzzle.pencil_marks import PencilMarks
from donimoes_docs.engine.puzzle.puzzle import LayoutPuzzle
from donimoes_docs.engine.puzzle.tile_tray import in_reading_order
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message
from donimoes_docs.play.sessions.mistakes import mistakes_among, taking_back
from donimoes_docs.play.sessions.puzzle_session import Advice, Outlook, PuzzleSession
from donimoes_docs.play.sessions.square_marks import SQUARE, bar_between

_MARK = re.compile(rf"{SQUARE}\s*([-–/]?)\s*{SQUARE}")


def is_grid(diagram: Diagram) -> bool:
    """Whether it is all numbers, some of them not yet joined."""
    has_loose = 2 * len(diagram.tiles) < len(diagram.cells)
    return has_loose and not diagram.queue and not isinstance(numbers_of(diagram), Refusal)


class NumberGridSession(PuzzleSession[PencilMarks]):
    """`pairs` are those that the problem leaves open. `answer` is the book's."""

    def __init__(
        self, puzzle: LayoutPuzzle[Any], problem: Any, diagram: Diagram, answer: Layout | None
    ) -> None:
        numbers = numbers_of(diagram)
        assert not isinstance(numbers, Refusal)
        self.puzzle, self.problem, self._diagram = puzzle, problem, diagram
        self.numbers, self.bounds = numbers, Bounds.of(numbers)
        self.answer = answer and answer.at(self.bounds)
        given = {
            self._pair(square_of(diagram, first), square_of(diagram, second)): sign == BAR
            for first, second, sign in diagram.joints
        }
        joined = frozenset(pair for pair, is_bar in given.items() if not is_bar)
        free = numbers.keys() - {square for pair in joined for square in pair.squares}
        pairs = [(at, beside(at, way)) for at in in_reading_order(free) for way in "RD"]
        self.pairs = [self._pair(*ends) for ends in pairs if ends[1] in free]
        self.pairs = [pair for pair in self.pairs if pair not in given]
        box, names = square_names(diagram)
        self.box = bounds(diagram).with_(box)
        ground = pieces_of(self.draw(PencilMarks()))
        self._ground = [piece for piece in ground if piece.look.kind != "coordinate"] + names
        super().__init__(PencilMarks(joined, frozenset(given) - joined))

    @property
    def is_over(self) -> bool:
        return self._is_full and not self.fault

    @property
    def fault(self) -> Refusal | None:
        """What is wrong with the marks. A reader may leave it there for now."""
        joined = sorted(self.position.joined)
        if self.puzzle.mark_checker and not self._is_full:
            return self.puzzle.mark_checker.repeats_among(self.problem, joined)
        if not self._is_full:
            return None
        return self.puzzle.verify(self.problem, self.draw(PencilMarks(self.position.joined)))

    def draw(self, marks: PencilMarks) -> Diagram:
        left, bottom = self._diagram.origin
        column, line = (at % 2 for at in self._diagram.cells[0].at)
        joints = [
            Joint(a, b, BAR if pair in marks.barred else PLAIN)
            for pair in marks.joined | marks.barred
            for a, b in [[(2 * (x - left) + column, 2 * (y - bottom) + line) for x, y in pair[:2]]]
        ]
        return replace(self._diagram, joints=tuple(joints))

    def marked_scene(self, marks: PencilMarks) -> Scene:
        """The numbers stay under the dominoes, so that a join only fades in over them."""
        numerals = "numerals" in self._diagram.options
        tiles = [piece for pair in sorted(marks.joined) for piece in _joined(pair, numerals)]
        bars = [bar_between(*pair.squares) for pair in sorted(marks.barred)]
        return Scene(self.box, [*self._ground, *tiles, *bars])

    def marking(self, pair: Domino, sign: str) -> str:
        return sign.join(map(self.bounds.name, pair.squares))

    def play(self, text: str) -> Sequence[str] | Refusal:
        return self._play_steps(text, self._after)

    def outlook(self, position: PencilMarks, budget: Budget) -> Outlook:
        checker, deductions, answer = self.puzzle.mark_checker, self.puzzle.deductions, self.answer
        own = set(answer.dominoes if answer else ())
        if not (position.joined <= own and position.barred.isdisjoint(own)):
            answer = None
        if not (checker and deductions):
            if not (answer and (left := sorted(own - position.joined))):
                return "unknown"
            reason = Message("Try joining {pair}.", pair=self.marking(left[0], "–"))
            return Advice(self.marking(left[0], "-"), reason, left[0].squares)
        if not (answer := answer or checker.answer_from(self.problem, position, budget)):
            return "lost" if budget.spend(0) else "unknown"
        step = next(deductions(self.problem, position, answer, budget))
        moves = [self.marking(pair, "-") for pair in step.marks.joined]
        moves += [self.marking(pair, "/") for pair in sorted(step.marks.barred)]
        return Advice(", ".join(moves), step.words, tuple(sorted(step.cells)))

    def way_back(self, verdict: str, budget: Budget) -> Advice:
        checker, given, now = self.puzzle.mark_checker, self.positions[0], self.position

        def answer_with(pairs: list[Domino], budget: Budget) -> Layout | None:
            marks = given.adding(PencilMarks(now.joined & {*pairs}, now.barred & {*pairs}))
            return checker.answer_from(self.problem, marks, budget) if checker else None

        if not (answer := self.answer or answer_with([], budget)):
            return Advice(reason=verdict)
        made = [pair for pair in self.pairs if pair in now.joined or pair in now.barred]
        trusted = {pair for pair in made if (pair in answer.dominoes) == (pair in now.joined)}
        wrong = mistakes_among(made, trusted, answer_with, budget)
        return Advice(
            ", ".join(self.marking(pair, "-" if pair in now.joined else "/") for pair in wrong),
            taking_back(verdict, [*map(self._mark_name, wrong)]),
            mistakes=tuple(pair.squares for pair in wrong),
        )

    @property
    def _is_full(self) -> bool:
        return 2 * len(self.position.joined) == len(self.numbers)

    def _mark_name(self, pair: Domino) -> Message:
        if pair in self.position.joined:
            return Message("the join at {place}", place=self.marking(pair, "–"))
        return Message("the bar at {place}", place=self.marking(pair, "–"))

    def _pair(self, first: Square, second: Square) -> Domino:
        return Domino(first, second, (self.numbers[first], self.numbers[second]))

    def _after(self, marks: PencilMarks, step: str) -> PencilMarks | Refusal:
        match = _MARK.fullmatch(step)
        if not match:
            reason = Message(
                "cannot read {step}: `r1c1-r1c2` joins row 1, column 1 to the next number, "
                "and `r1c1/r1c2` puts a bar between them",
                step=quoted(step),
            )
            return Refusal(reason)
        first, second = map(self.bounds.square, match.group(1, 3))
        for square in first, second:
            if square not in self.numbers:
                reason = Message("there is no number at {square}", square=self.bounds.name(square))
                return Refusal(reason)
        pair = Domino.over(first, second, numbers=(self.numbers[first], self.numbers[second]))
        if isinstance(pair, Refusal):
            return pair
        if pair not in self.pairs:
            reason = Message("the problem has settled {pair}", pair=self.marking(pair, "–"))
            return Refusal(reason, pair.squares)
        if match[2] == "/":
            return PencilMarks(marks.joined - {pair}, marks.barred ^ {pair})
        crossed = {each for each in marks.joined if {first, second} & {*each.squares}}
        return PencilMarks((marks.joined - crossed) | ({pair} - crossed), marks.barred - {pair})


@lru_cache(256)
def _joined(pair: Domino, numerals: bool) -> tuple[Piece, Piece]:
    """A tint sets it apart from the numbers that are still loose."""
    (x, y), is_upright = pair.first, pair.directions == "UD"
    tile = Look("tile", pair.numbers, is_upright, numerals=numerals)
    tint = Look("shade", squares=((0, 0), (0, 2) if is_upright else (2, 0)))
    return Piece(tile, x, -y), Piece(tint, x, -y)
