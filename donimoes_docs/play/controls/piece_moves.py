"""A controller for a puzzle with moves: it picks up a piece, and is offered where that may go."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from math import dist
from typing import Any, NamedTuple

from donimoes_docs.diagram.drawing.paths import Box, Point
from donimoes_docs.diagram.drawing.pieces import Piece, bounds
from donimoes_docs.diagram.drawing.scene import (
    PieceTracker,
    Scene,
    around,
    box_of,
    diagram_scenes,
    names_of,
)
from donimoes_docs.diagram.drawing.square_names import edge_numbers
from donimoes_docs.diagram.model import STEPS, Diagram, Square
from donimoes_docs.engine.puzzle.gestures import (
    HANDLED,
    Drag,
    Gesture,
    arrows_along,
    gesture_of,
    piece_name,
    queued,
    square_under,
)
from donimoes_docs.engine.puzzle.puzzle import Step
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message, capitalised
from donimoes_docs.play.controls.controller import (
    Control,
    Feedback,
    Highlight,
    Intent,
    Role,
    centre,
)
from donimoes_docs.play.controls.puzzle_controller import (
    TURN,
    PuzzleController,
    centred,
    dragged,
    square_at,
    turned,
)
from donimoes_docs.play.sessions.move_session import MoveSession
from donimoes_docs.play.sessions.puzzle_session import Advice

_MOST_TRIED, _MOST_REMEMBERED = 1_000, 128
# In cells: how far a drag must go to mean anything, and how near it must end to an offer.
_LEAST_DRAG, _SNAP = 0.3, 0.72


class _Offer(NamedTuple):
    """One way to make a legal move. With no `piece` there is nothing to pick up first."""

    move: str
    label: str
    piece: Piece | None
    end: Piece | None


class PieceController(PuzzleController):
    session: MoveSession

    def __init__(self, session: MoveSession) -> None:
        self.session, self._puzzle = session, session.puzzle
        # The board's frame only ever grows, so that it stays still under the reader's hand.
        self._room: set[Square] = set()
        self._draw = lru_cache(_MOST_REMEMBERED)(session.puzzle.draw)
        self._seen: tuple[int, Hashable] | None = None
        # What the last touch was on, and whether the reader has been told that it has no move.
        self._touched: Piece | None = None
        self._is_told_stuck = False

    @property
    def tally(self) -> str:
        made, book = self.session.count, self.session.book_count
        if book is None:
            return Message("Moves: {made}", made=made)
        return Message("Moves: {made} (book: {book})", made=made, book=book)

    @property
    def help(self) -> str:
        return Message("Drag a piece, or tap it to see its moves.")

    def scene(self) -> Scene:
        self._refresh()
        pieces = [piece for piece in self._scene.pieces if piece != self._in_hand]
        if self.turns and self._in_hand:
            return replace(self._scene, pieces=[*pieces, turned(self._in_hand, self.turns)])
        return self._scene

    def controls(self) -> list[Control]:
        self._refresh()
        held, controls = self._in_hand, []
        for id, piece in self._pieces.items():
            shown = turned(piece, self.turns) if piece == held else piece
            label: str = piece_name(piece.look)
            controls.append(
                Control(id, "held" if piece == held else "piece", label, box_of(shown), drags=shown)
            )
        ways = [way for way in self._ways if way.piece in (held, None)]
        rivals = Counter(map(self._target, ways))
        for way in ways:
            box = target if rivals[target := self._target(way)] == 1 else None
            label = Message("{move}: {words}", move=way.move, words=way.label) if box else way.move
            role: Role = "offer" if box else "button"
            controls.append(Control(f"move {way.move}", role, label, box, way.move))
        if onward := self.session.next_round():
            controls.append(Control("round", "button", Message("Next round"), move=onward))
        return controls + [TURN] * (held in self._queue)

    def press(self, control: Control | None, at: Point | None, is_other: bool) -> Intent:
        held = self._in_hand
        self._touched = self._piece_at(at) if at and not (held or control) else None
        if held in self._queue and control and control.id in (TURN.id, self.held):
            self.turns += 1
            return None
        if held and at and not (control and control.move):
            # A tile under a pawn's way is somewhere to go, not something else to pick up.
            touched = control and self._pieces[control.id].look.kind
            shown = self._reaching(held, at)
            drag = Drag(shown.look, square_under(held), square_under(shown))
            is_free = not touched or (touched == "tile" and held.look.kind != "tile")
            if is_free and drag.legs and (drag.step or self._named(drag)):
                return self._attempt(held, shown)
        return super().press(control, at, is_other)

    def drop(self, start: Point, end: Point) -> Intent:
        held = self._in_hand
        self._touched = None if held else self._piece_at(start)
        if not held or dist(start, end) < _LEAST_DRAG:
            return None
        shown = dragged(turned(held, self.turns), start, end)
        ends = [
            (dist(centre(box_of(way.end)), centre(box_of(shown))), way.end.look != shown.look, way)
            for way in self._ways
            if way.piece == held and way.end
        ]
        gap, _, way = min(ends, key=lambda each: each[:2], default=(_SNAP, False, None))
        return way.move if way and gap < _SNAP else self._attempt(held, shown)

    def prompt(self) -> Feedback:
        """A piece with no move says so, and gives the rule if one rule stops all its moves."""
        piece, was_told = self._in_hand or self._touched, self._is_told_stuck
        is_stuck = not (self.session.is_over or any(way.piece == piece for way in self._ways))
        self._is_told_stuck = bool(piece) and is_stuck
        if not (piece and is_stuck):
            return Feedback([self.help] * was_told)
        name, own = piece_name(piece.look), names_of(piece.look)
        reasons = [refusal.reason for move, refusal in self._refusals if self._mover(move) in own]
        if len({each.id if isinstance(each, Message) else each for each in reasons}) == 1:
            said = Message("{piece} has no move: {reason}.", piece=name, reason=reasons[0])
        else:
            said = Message("{piece} has no move.", piece=name)
        return Feedback([capitalised(said)])

    def play(self, text: str) -> Feedback:
        done, self._is_told_stuck = len(self.session.steps), False
        feedback = super().play(text)
        if feedback.is_refused:
            return feedback
        self._refresh()
        made, gesture = self.session.steps[done:], self._last
        move = made[-1]
        if len(made) > 1 and {*made} == {move} and not (gesture.gone or gesture.route):
            gesture = self._gesture(self.session.positions[done], move, self.session.position)
            move = f"{move} ×{len(made)}"
        feedback.said = [self._sentence(move, gesture), *feedback.said]
        feedback.arrows = arrows_along(gesture.route, self._scene.pieces)
        if gesture.gone and (before := gesture.leads[0].before) and (end := gesture.leads[0].after):
            feedback.slid = before, end
        if not (self._ways or self.session.is_over or self.session.next_round()):
            feedback.said = [*feedback.said, Message("No move is left.")]
        return feedback

    def marks(self) -> list[Highlight]:
        self._refresh()
        ends = [end for _, end in self._last.leads if end and not self._last.gone]
        return [Highlight("last", box_of(end)) for end in ends]

    def advise(self, advice: Advice) -> Feedback:
        feedback = super().advise(advice)
        self._refresh()
        state = self.session.position
        if advice.move and advice.move != self.session.next_round():
            (step,) = self._steps(advice.move)
            gesture = self._gesture(state, step.move, self._puzzle.play(state, step.move))
            if gesture.leads:
                words = Message("{move}: {words}", move=advice.move, words=gesture.words)
                feedback.said = [Message("Try {move}.", move=words)]
                feedback.marks = [
                    Highlight("hint", box_of(each)) for each in gesture.leads[0] if each
                ]
                feedback.arrows = arrows_along(gesture.route, self._scene.pieces)
        return feedback

    @property
    def _in_hand(self) -> Piece | None:
        self._refresh()
        return self._pieces.get(self.held or "")

    def _refresh(self) -> None:
        """Work out the scene and the ways to move, once for each position."""
        session, puzzle = self.session, self._puzzle
        state = session.position
        if self._seen == (seen := (len(session.steps), state)):
            return
        self._seen, diagram = seen, self._draw(state)
        tried = () if session.is_over else islice(puzzle.candidates(state), _MOST_TRIED)
        results = [(move, puzzle.play(state, move)) for move in tried]
        self._refusals = [(str(move), why) for move, why in results if isinstance(why, Refusal)]
        legal = [each for each in results if not isinstance(each[1], Refusal)]
        legal = [each for each in legal if str(each[0]) != session.next_round()]
        drawn = [diagram, *(self._draw(after) for _, after in legal)]
        self._room.update(corner for each in drawn for corner in _corners(each, diagram))
        self._frame = Diagram.of_table({}, include=self._room)
        framed = diagram_scenes([diagram, self._frame])[0]
        self._scene = replace(session.scene(), box=framed.box, pieces=framed.pieces)
        self._queue = queued(diagram, framed.pieces)
        if puzzle.NUMBERED_FROM is not None:
            self._scene = self._numbered(self._scene, puzzle.NUMBERED_FROM)
        self._covered = {
            at for piece in self._handled if piece.look.kind == "tile" for at in _squares(piece)
        }
        ways = {
            (way.piece, after): way
            for move, after in reversed(legal)
            for way in self._ways_to(str(move), self._gesture(state, move, after))
        }
        self._ways = [*reversed(ways.values())]
        self._pieces = {
            f"{piece.look.kind} {piece.x:g} {piece.y:g}": piece
            for piece in self._handled
            if not session.is_over and self._can_try(piece)
        }
        self._last = Gesture()
        if session.steps and (step := self._steps(session.steps[-1])[0]).counted:
            self._last = self._gesture(session.positions[-2], step.move, state)

    def _numbered(self, scene: Scene, first: int) -> Scene:
        """With the numbers that a move gives the columns and rows of the board as it is now."""
        board = around(box_of(each) for each in self._handled if each not in self._queue)
        box, numbers = edge_numbers(bounds(self._frame), (board.left, board.top), first)
        return replace(scene, box=scene.box.with_(box), pieces=[*numbers, *scene.pieces])

    @property
    def _handled(self) -> list[Piece]:
        pieces = self._scene.pieces
        return [each for each in pieces if isinstance(each, Piece) and each.look.kind in HANDLED]

    def _gesture(self, state: Hashable, move: object, after: Hashable) -> Gesture:
        diagrams = self._draw(state), self._draw(after)
        first, second, _ = diagram_scenes([*diagrams, self._frame])
        tracker = PieceTracker()
        tracker.changes(first.pieces)
        queues = [*queued(diagrams[0], first.pieces), *queued(diagrams[1], second.pieces)]
        gesture = gesture_of(move, tracker.changes(second.pieces), queues)
        return gesture._replace(route=self._puzzle.route(state, move))

    def _piece_at(self, at: Point) -> Piece | None:
        """The top one."""
        square = square_at(at)
        return next((each for each in reversed(self._handled) if square in _squares(each)), None)

    def _mover(self, move: str) -> str | None:
        """The name of the piece that a move begins with, as `24R` does, if it begins with one."""
        names = (name for piece in self._handled for name in names_of(piece.look))
        return max(filter(move.startswith, names), key=len, default=None)

    def _ways_to(self, move: str, gesture: Gesture) -> Iterator[_Offer]:
        """A rider takes its domino along only into the open: elsewhere it would seem to walk."""
        riders = [each for each in gesture.carried if each.after]
        riders = [each for each in riders if self._covered.isdisjoint(_squares(each.after))]
        for before, after in (*gesture.leads, *riders) or [(None, None)]:
            yield _Offer(move, gesture.words, before, after)

    def _target(self, way: _Offer) -> Box | None:
        """Where to tap for it: for a tile that slides, just the square that it enters."""
        if not way.end:
            return way.piece and box_of(way.piece)
        entered = _squares(way.end) - _squares(way.piece)
        if way.piece not in self._queue and len(entered) == 1:
            ((x, y),) = entered
            return Box(x, -y, 1, 1)
        return box_of(way.end)

    def _can_try(self, piece: Piece) -> bool:
        """Whether the rules have anything to say about moving it."""
        x, y = start = square_under(piece)
        drags = [Drag(piece.look, start, (x + dx, y + dy)) for dx, dy in STEPS.values()]
        return (
            any(way.piece == piece for way in self._ways)
            or any(map(self._named, drags))
            or not self._puzzle.move_of_drag
        )

    def _named(self, drag: Drag) -> str | None:
        """The move that a drag stands for. Many notations are a piece's name and a direction."""
        if self._puzzle.move_of_drag:
            move = self._puzzle.move_of_drag(self.session.position, drag)
            return None if move is None else str(move)
        if not drag.step:
            return None
        for text in (name + drag.step for name in names_of(drag.look)):
            if [str(step.move) for step in self._steps(text)] == [text]:
                return text
        return None

    def _steps(self, text: str) -> list[Step[Any]]:
        return [step for step in self._puzzle.parse(text) if isinstance(step, Step)]

    def _reaching(self, held: Piece, at: Point) -> Piece:
        """The piece, moved just far enough to cover a point."""
        if held in self._queue:
            return centred(turned(held, self.turns), at)
        left, top, width, height = box_of(held)
        nearest = (
            min(max(at[0], left + 0.5), left + width - 0.5),
            min(max(at[1], top + 0.5), top + height - 0.5),
        )
        return dragged(held, nearest, at)

    def _attempt(self, held: Piece, shown: Piece) -> Intent:
        """A drag that ends on no offer: several steps in a line, or a move that breaks a rule."""
        start, (dx, dy) = square_under(held), (shown.x - held.x, held.y - shown.y)
        way = "LR"[dx > 0] if abs(dx) > abs(dy) else "DU"[dy > 0]
        step = Drag(held.look, start, (start[0] + STEPS[way][0], start[1] + STEPS[way][1]))
        drag = Drag(shown.look, start, square_under(shown))
        drag = drag if drag.legs else step
        if move := self._named(drag):
            return move
        is_straight = min(abs(dx), abs(dy)) < _SNAP
        if is_straight and (move := self._named(step)):
            return self._repeated(move, round(max(abs(dx), abs(dy))))
        both = _squares(held) | _squares(held._replace(x=drag.end[0], y=-drag.end[1]))
        movers = None, *names_of(held.look)
        refusals = [why for move, why in self._refusals if self._mover(move) in movers]
        blamed = [each for each in refusals if both.issubset(each.cells)]
        blamed = blamed or [each for each in refusals if {*each.cells} == _squares(held)]
        reason = Message("{piece} cannot move there", piece=piece_name(held.look))
        return blamed[0] if blamed else Refusal(reason, tuple(_squares(held)))

    def _repeated(self, move: str, most: int) -> str:
        """As often as it is legal, and once if it is not."""
        state, done = self.session.position, 0
        (step,) = self._steps(move)
        while done < most and not self._puzzle.is_solved(state):
            if isinstance(state := self._puzzle.play(state, step.move), Refusal):
                break
            done += 1
        return ", ".join([move] * max(1, done))

    def _sentence(self, move: str, gesture: Gesture) -> str:
        if not gesture.leads:
            return Message("{move}.", move=move.rstrip(":"))
        return Message("{move}: {words}.", move=move, words=gesture.words)


def _squares(piece: Piece | None) -> set[Square]:
    if not piece:
        return set()
    (x, y), (_, _, width, height) = square_under(piece), box_of(piece)
    return {(x, y), (x + int(width) - 1, y - int(height) + 1)}


def _corners(diagram: Diagram, now: Diagram) -> list[Square]:
    """Of its frame. While tiles wait in a queue there is room to lay them all round the board."""
    if not diagram.columns:
        return []
    (x, y), more = diagram.origin, int(diagram is now and bool(now.queue))
    return [(x - more, y - more), (x + diagram.columns // 2 + more, y + diagram.lines // 2 + more)]
