"""A controller for a grid of numbers: it joins two neighbours, or puts a bar between them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from donimoes_docs.diagram.alt_text import describe
from donimoes_docs.diagram.drawing.canvas import Canvas
from donimoes_docs.diagram.drawing.paths import Point
from donimoes_docs.diagram.drawing.scene import Scene, drawing
from donimoes_docs.engine.puzzle.layout import Domino, beside
from donimoes_docs.messages import Message, capitalised, plural
from donimoes_docs.play.controls.controller import (
    Control,
    Feedback,
    Highlight,
    Intent,
    box_over,
    marked,
)
from donimoes_docs.play.controls.puzzle_controller import PuzzleController, square_at
from donimoes_docs.play.controls.tray import tray_for
from donimoes_docs.play.sessions.number_grid_session import NumberGridSession
from donimoes_docs.tiles import Tile

_SLOT = 0.98, 0.56
_LEAST_DRAG = 0.35
# In cells: a tap this near the line between two numbers is on the line, and not on a number.
_LINE = 0.17


class NumberGridController(PuzzleController):
    session: NumberGridSession

    def __init__(self, session: NumberGridSession) -> None:
        self.session = session
        self._is_barring = False
        self._squares = {session.bounds.name(square): square for square in session.numbers}

    @property
    def tally(self) -> str:
        return plural(
            "{found} of {count} domino joined",
            "{found} of {count} dominoes joined",
            len(self.session.numbers) // 2,
            found=len(self.session.position.joined),
        )

    @property
    def help(self) -> str:
        return Message(
            "Tap two numbers, or the line between them, to join them. Hold the line for a bar."
        )

    def scene(self) -> Scene:
        session = self.session
        puzzle, alt = session.puzzle, describe(session.draw(session.position))
        tiles = puzzle.mark_checker.tiles_to_find(session.problem) if puzzle.mark_checker else ()
        box, slots = tray_for(session.box, len(tiles), _SLOT, self.shape)
        found = Counter(pair.tile for pair in session.position.joined)
        ticks = [
            drawing(*slot, _paint_tick, tile, min(2, found[tile]))
            for tile, slot in zip(tiles, slots, strict=True)
        ]
        return Scene(box, [*session.marked_scene(session.position).pieces, *ticks], alt=alt)

    def controls(self) -> list[Control]:
        if self.session.is_over:
            return []
        bars = Control("bars", "toggled" if self._is_barring else "toggle", Message("Bars"))
        return [*map(self._between, self.session.pairs), *self._round_held(), bars]

    def marks(self) -> list[Highlight]:
        session, fault = self.session, self.session.fault
        cells = set(fault.cells if fault else ())
        pairs = [pair for pair in sorted(session.position.joined) if cells >= {*pair.squares}]
        rest = cells.difference(*(pair.squares for pair in pairs))
        return [Highlight("fault", box_over(*pair.squares)) for pair in pairs] + marked(
            "fault", rest
        )

    def press(self, control: Control | None, at: Point | None, is_other: bool) -> Intent:
        if control and control.id == "bars":
            self._is_barring = not self._is_barring
        elif control and control.role == "offer":
            return control.move.replace("-", self._sign(is_other))
        elif control and control.role == "place":
            if at and not is_other:
                return self._tap(at)
            return control.id.replace("-", self._sign(is_other))
        return super().press(control, at, is_other)

    def drop(self, start: Point, end: Point) -> Intent:
        """From a number towards its neighbour. A slip of the finger is still a tap."""
        dx, dy = end[0] - start[0], end[1] - start[1]
        if max(abs(dx), abs(dy)) < _LEAST_DRAG:
            return self._tap(start)
        return self._towards(start, dx, dy)

    def play(self, text: str) -> Feedback:
        before = self.session.position
        feedback = super().play(text)
        if feedback.is_refused:
            return feedback
        now, fault = self.session.position, self.session.fault
        changed = (now.joined - before.joined) | (now.barred ^ before.barred)
        said = [
            Message("{move}.", move=self._between(pair).label)
            for pair in sorted(changed or before.joined - now.joined)
        ]
        if fault:
            said = [Message("{move}.", move=capitalised(fault.reason))]
        return replace(feedback, said=[*said, *feedback.said], is_refused=bool(fault))

    def _tap(self, at: Point) -> Intent:
        """On a line it marks that pair. On a number it holds that, for a tap on a neighbour."""
        dx, dy = at[0] % 1 - 0.5, at[1] % 1 - 0.5
        if max(abs(dx), abs(dy)) > 0.5 - _LINE and (move := self._towards(at, dx, dy)):
            return move
        self.hold(self.session.bounds.name(square_at(at)))
        return None

    def _towards(self, at: Point, dx: float, dy: float) -> str | None:
        """The move that marks the number there and its neighbour that way, if both exist."""
        square = square_at(at)
        ends = square, beside(square, "LR"[dx > 0] if abs(dx) > abs(dy) else "UD"[dy > 0])
        if not self.session.numbers.keys() >= {*ends}:
            return None
        return self._sign(False).join(map(self.session.bounds.name, ends))

    def _round_held(self) -> Iterator[Control]:
        """The number that is held, and each neighbour that it may be joined to."""
        if not (self.held and (held := self._squares.get(self.held))):
            return
        yield Control(self.held, "held", self.held, box_over(held, held))
        for pair in self.session.pairs:
            if held in pair.squares:
                other, between = pair.squares[pair.first == held], self._between(pair)
                box = box_over(other, other)
                yield Control(f"to {other}", "offer", between.label, box, between.id)

    def _sign(self, is_other: bool) -> str:
        return "-/"[self._is_barring != is_other]

    def _between(self, pair: Domino) -> Control:
        joined, barred = self.session.position.joined, self.session.position.barred
        return _control(pair, self.session.marking(pair, "-"), pair in joined, pair in barred)


@lru_cache(1024)
def _control(pair: Domino, move: str, is_joined: bool, is_barred: bool) -> Control:
    names = {"tile": pair.name, "place": move.replace("-", "–")}
    if is_joined:
        label = Message("{tile} at {place}, joined", **names)
    elif is_barred:
        label = Message("{tile} at {place}, barred", **names)
    else:
        label = Message("{tile} at {place}, open", **names)
    return Control(move, "place", label, box_over(*pair.squares))


def _paint_tick(canvas: Canvas, tile: Tile, times: int) -> None:
    """A tile of the set: to find, ticked off, or found twice."""
    ink, fill = (("ink", "tile"), ("faint", ""), ("bad", "pale-red"))[times]
    canvas.rect(-0.44, -0.23, 0.88, 0.46, fill=fill, stroke=ink, radius=0.08)
    canvas.line([(0, -0.14), (0, 0.14)], stroke="faint")
    for x, number in zip((-0.22, 0.22), tile, strict=True):
        canvas.text(x, 0, str(number), colour=ink, room=0.36)
    if times == 1:
        canvas.line([(-0.1, 0.02), (-0.02, 0.11), (0.11, -0.11)], stroke="good", line_width=0.06)
