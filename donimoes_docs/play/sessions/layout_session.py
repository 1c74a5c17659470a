"""A layout puzzle in play: `34 r1c1 r1c2` lays a tile with its 3 on r1c1, and `x r1c1` lifts it."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from donimoes_docs.diagnostics import quoted
from donimoes_docs.diagram.drawing.paths import Box
from donimoes_docs.diagram.drawing.pieces import Piece, bounds, pieces_of
from donimoes_docs.diagram.drawing.scene import Scene, diagram_scene
from donimoes_docs.diagram.drawing.square_names import square_names
from donimoes_docs.diagram.model import Diagram, Square
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.puzzle.layout import Domino, Layout, beside
from donimoes_docs.engine.puzzle.pencil_marks import PencilMarks
from donimoes_docs.engine.puzzle.puzzle import LayoutPuzzle
from donimoes_docs.engine.puzzle.tile_tray import TileTray, TrayBoard
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message
from donimoes_docs.play.sessions.mistakes import mistakes_among, taking_back
from donimoes_docs.play.sessions.puzzle_session import Advice, Outlook, PuzzleSession
from donimoes_docs.play.sessions.square_marks import SQUARE, pencilled, true_of, typed, with_mark
from donimoes_docs.tiles import read_numbers

_SECONDS_FOR_A_REASON = 0.3

_LAY = re.compile(rf"(\S+?)\s*{SQUARE}[-–\s]*{SQUARE}")
_LIFT = re.compile(rf"x\s*{SQUARE}")


class LayoutSession(PuzzleSession[Layout]):
    """`answer` is the book's. It gives the board and the tiles where the problem does not."""

    def __init__(
        self, puzzle: LayoutPuzzle[Any], problem: Any, diagram: Diagram, answer: Layout | None
    ) -> None:
        self._can_search = bool(puzzle.verify_partial)
        tray = TileTray.of(puzzle, problem, diagram)
        if answer and not (tray.board.squares and tray.board.tiles):
            tiles = tuple(sorted(domino.tile for domino in answer.dominoes))
            tray = TileTray(puzzle, problem, TrayBoard(frozenset(answer.numbers), tiles))
        self.tray, self.board, self._diagram = tray, tray.board, diagram
        self._answers = [answer.at(self.board.bounds)] if answer else []
        self.names_box, self.names = square_names(self.draw(tray.start))
        # Most deductions add only a pencil mark to the board as it was.
        self._drawn = lru_cache(1)(self._draw_joined)
        super().__init__(tray.start)

    @property
    def marks(self) -> PencilMarks:
        """The reader's pencil marks, which are moves that leave the position as it is."""
        marks = PencilMarks()
        for text in self.history:
            for step in text.lower().split(","):
                if isinstance(more := with_mark(marks, step.strip(), self.board), PencilMarks):
                    marks = more
        return marks

    @property
    def is_over(self) -> bool:
        return self.tray.is_full(self.position)

    def draw(self, layout: Layout) -> Diagram:
        return self.board.draw(layout).with_regions_of(self._diagram)

    def scene(self) -> Scene:
        return diagram_scene(self._with_tray(self.position))

    def marked_scene(self, marks: PencilMarks) -> Scene:
        """The board and its tray, where the `joined` dominoes are laid on those that are given."""
        layout, box, pieces = self._drawn(marks.joined)
        return Scene(box, [*pencilled(pieces, marks, layout, self.board), *self.names])

    def _draw_joined(self, joined: frozenset[Domino]) -> tuple[Layout, Box, list[Piece]]:
        layout = Layout((*self.board.given, *sorted(joined)))
        diagram = self._with_tray(layout)
        return layout, bounds(diagram).with_(self.names_box), pieces_of(diagram)

    def _with_tray(self, layout: Layout) -> Diagram:
        whole = self.board.draw(layout, self.board.tray(layout).elements())
        return whole.with_regions_of(self._diagram)

    @property
    def laid(self) -> Sequence[Domino]:
        """Those that are the reader's own."""
        return self.position.dominoes[len(self.board.given) :]

    def places(self, layout: Layout, numbers: tuple[int, int], way: str) -> Iterator[Domino]:
        """On each two empty squares, with the second to the right or down."""
        empty = self.board.squares - layout.numbers.keys()
        for square in sorted(empty):
            if beside(square, way) in empty:
                yield Domino(square, beside(square, way), numbers)

    def laying(self, domino: Domino) -> str:
        return " ".join([domino.name, *map(self.board.name, domino.squares)])

    def lifting(self, domino: Domino) -> str:
        return f"x {self.board.name(domino.first)}"

    def described(self, domino: Domino) -> Message:
        place = "–".join(map(self.board.name, domino.squares))
        return Message("domino {tile} on {place}", tile=domino.name, place=place)

    def play(self, text: str) -> Sequence[str] | Refusal:
        return self._play_steps(text, self._after)

    def outlook(self, position: Layout, budget: Budget) -> Outlook:
        from donimoes_docs.engine.search.tiling import find_answers

        laid = set(position.dominoes)
        known = next((each for each in self._answers if laid <= set(each.dominoes)), None)
        if known and (advice := self._deduced(position, known, budget)):
            return advice
        # The search gives a reason, so it has a first, short turn even where the answer is known.
        allowed = Budget(_SECONDS_FOR_A_REASON, progress=budget.progress) if known else budget
        if self._can_search:
            answers = find_answers(self.tray, position, allowed, most=1)
            if answers.found and (steps := answers.found[0]):
                self._answers.append(found := Layout((*laid, *(step.domino for step in steps))))
                domino, reason = steps[0]
                forced = Advice(self.laying(domino), reason, domino.squares)
                return self._deduced(position, found, budget) or forced
            if answers.is_settled:
                return "lost"
        for domino in known.dominoes if known else ():
            if domino not in laid:
                place = "–".join(map(self.board.name, domino.squares))
                reason = Message("Try the {tile} on {place}.", tile=domino.name, place=place)
                return Advice(self.laying(domino), reason, domino.squares)
        return "unknown"

    def way_back(self, verdict: str, budget: Budget) -> Advice:
        from donimoes_docs.engine.search.tiling import find_answers

        def can_finish(dominoes: list[Domino], budget: Budget) -> bool:
            if not self._can_search:
                return False
            layout = Layout((*self.board.given, *dominoes))
            found = find_answers(self.tray, layout, budget, most=1).found
            for steps in found:
                self._answers.append(Layout((*layout.dominoes, *(step.domino for step in steps))))
            return bool(found)

        if not (self._answers or can_finish([], budget)):
            return Advice(reason=verdict)
        trusted = max(({*self.laid} & {*each.dominoes} for each in self._answers), key=len)
        wrong = mistakes_among(self.laid, trusted, can_finish, budget)
        return Advice(
            ", ".join(map(self.lifting, wrong)),
            taking_back(verdict, [*map(self.described, wrong)]),
            mistakes=tuple(domino.squares for domino in wrong),
        )

    def _deduced(self, position: Layout, answer: Layout, budget: Budget) -> Advice | None:
        """The puzzle's own next step towards an answer that holds the position."""
        deductions = self.tray.puzzle.deductions
        if deductions is None:
            return None
        marks = true_of(answer, self.marks)._replace(joined=frozenset(position.dominoes))
        step = next(deductions(self.tray.problem, marks, answer, budget), None)
        if step is None:
            return None
        moves = [*map(self.laying, step.marks.joined), *typed(step.marks, self.board)]
        return Advice(", ".join(moves), step.words, step.cells)

    def _after(self, layout: Layout, step: str) -> Layout | Refusal:
        marked = with_mark(PencilMarks(), step, self.board)
        if marked is not None:
            return marked if isinstance(marked, Refusal) else layout
        if lift := _LIFT.fullmatch(step):
            return self._without(layout, self.board.bounds.square(lift[1]))
        lay = _LAY.fullmatch(step)
        if not (lay and (numbers := read_numbers(lay[1]))):
            reason = Message(
                "cannot read {step}: `34 r1c1 r1c2` lays the 3 on row 1, column 1 "
                "and the 4 beside it, and `x r1c1` takes that tile back",
                step=quoted(step),
            )
            return Refusal(reason)
        domino = Domino.over(*map(self.board.bounds.square, lay.group(2, 3)), numbers=numbers)
        return domino if isinstance(domino, Refusal) else self.tray.place(layout, domino)

    def _without(self, layout: Layout, square: Square) -> Layout | Refusal:
        domino = layout.owners.get(square)
        if domino is None or domino in self.board.given:
            reason = Message("you have laid no tile on {square}", square=self.board.name(square))
            return Refusal(reason, (square,) if square in self.board.squares else ())
        return Layout(tuple(each for each in layout.dominoes if each != domino))
