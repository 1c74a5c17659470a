"""A controller for a layout puzzle: it takes a tile from the tray or board, turns and lays it."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from typing import cast

from donimoes_docs.diagram.drawing.paths import Box, Point
from donimoes_docs.diagram.drawing.pieces import Look, Piece
from donimoes_docs.diagram.drawing.scene import Scene, box_of, diagram_scenes
from donimoes_docs.diagram.model import UNKNOWN, Face
from donimoes_docs.engine.puzzle.gestures import piece_name, square_under
from donimoes_docs.engine.puzzle.layout import Domino, Layout, beside
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message, capitalised, plural
from donimoes_docs.play.controls.controller import (
    Control,
    Feedback,
    Highlight,
    Intent,
    Role,
    box_over,
)
from donimoes_docs.play.controls.puzzle_controller import (
    TURN,
    PuzzleController,
    centred,
    dragged,
    turned,
)
from donimoes_docs.play.controls.tray import tray_for
from donimoes_docs.play.sessions.layout_session import LayoutSession
from donimoes_docs.play.sessions.puzzle_session import Advice
from donimoes_docs.play.sessions.square_marks import pencilled
from donimoes_docs.tiles import read_numbers

_SLOT, _SMALL_SLOT = (2.1, 1.1), (1.9, 0.95)
# A tile that is turned in the tray needs room above and below.
_ROOM_TO_TURN = 0.2


class LayoutController(PuzzleController):
    session: LayoutSession

    def __init__(self, session: LayoutSession) -> None:
        self.session = session
        self._lay_out = lru_cache(1)(self._lay_out_afresh)

    @property
    def tally(self) -> str:
        board = self.session.board
        return plural(
            "{laid} of {count} tile laid",
            "{laid} of {count} tiles laid",
            len(board.squares) // 2 - len(board.given),
            laid=len(self.session.laid),
        )

    @property
    def help(self) -> str:
        return Message("Drag a tile to the board. Tap it, and tap again, to turn it.")

    def scene(self) -> Scene:
        board, box, tiles = self._laid_out()
        session = self.session
        ground = [_emptied(piece) for piece in board.pieces if isinstance(piece, Piece)]
        ground = pencilled(ground, session.marks, session.position, session.board) + session.names
        pieces = [*ground, *(tile for tile in tiles.values() if tile not in ground)]
        if held := tiles.get(self.held or ""):
            pieces = [*(piece for piece in pieces if piece != held), turned(held, self.turns)]
        under = [Piece(_empty(ground), x, -y) for x, y in Layout(tuple(self.session.laid)).numbers]
        regions = sum(piece.look.kind == "region" for piece in pieces)
        pieces[regions:regions] = under
        return replace(self.session.scene(), box=box, pieces=pieces)

    def controls(self) -> list[Control]:
        session, controls = self.session, []
        for id, tile in {}.items() if session.is_over else self._laid_out()[2].items():
            label: str = piece_name(tile.look)
            if id.startswith("laid"):
                label = self.session.described(_domino(tile))
            shown = turned(tile, self.turns) if id == self.held else tile
            role: Role = "held" if id == self.held else "piece"
            controls.append(Control(id, role, label, box_of(shown), drags=shown))
        if not (held := self._in_hand):
            return controls
        layout, shown = self._without_held(), turned(held, self.turns)
        for domino in session.places(layout, _domino(shown).numbers, "RD"[shown.look.upright]):
            if domino != self._lifted:
                is_legal = isinstance(session.tray.place(layout, domino), Layout)
                box, move = box_over(*domino.squares), self._laying(domino)
                role = "offer" if is_legal else "place"
                controls.append(
                    Control(f"lay {domino.first}", role, self.session.described(domino), box, move)
                )
        if lifted := self._lifted:
            lifting = session.lifting(lifted)
            controls.append(Control("lift", "button", Message("Take back"), move=lifting))
        return [*controls, TURN]

    def press(self, control: Control | None, at: Point | None, is_other: bool) -> Intent:
        held = self._in_hand
        if control and control.role == "piece" and is_other:
            self.hold(control.id)
            self.turns += 1
            return None
        if held and control and control.id in (TURN.id, self.held):
            self.turns += 1
            return self._flipped_in_place(held)
        if held and at and not control:
            return self._put_down(centred(turned(held, self.turns), at))
        return super().press(control, at, is_other)

    def drop(self, start: Point, end: Point) -> Intent:
        held = self._in_hand
        return held and self._put_down(dragged(turned(held, self.turns), start, end))

    def play(self, text: str) -> Feedback:
        before = self.session.position.dominoes
        held, turns = self.held, self.turns
        feedback = super().play(text)
        if feedback.is_refused:
            self.held, self.turns = held, turns
            return feedback
        new = [each for each in self.session.laid if each not in before]
        if new:
            said = Message("{move}.", move=self.session.described(new[-1]))
        elif self.session.position.dominoes == before:
            said = Message("Pencilled in.")
        else:
            said = Message("Taken back.")
        return replace(feedback, said=[capitalised(said), *feedback.said])

    def advise(self, advice: Advice) -> Feedback:
        feedback = super().advise(advice)
        if advice.move and (numbers := read_numbers(advice.move.split()[0])):
            first, second = advice.cells
            feedback.marks = [Highlight("hint", box_over(first, second))]
            for id, tile in self._laid_out()[2].items():
                for turns in range(4) if id.startswith("tray") else ():
                    look = turned(tile, turns).look
                    if (look.faces, look.upright) == (numbers, first[0] == second[0]):
                        self.held, self.turns = id, turns
        return feedback

    @property
    def _in_hand(self) -> Piece | None:
        return self._laid_out()[2].get(self.held or "")

    @property
    def _lifted(self) -> Domino | None:
        """The held tile, if it is one that lies on the board."""
        return next((each for each in self.session.laid if _id(each) == self.held), None)

    def _without_held(self) -> Layout:
        lifted = self._lifted
        return Layout(tuple(each for each in self.session.position.dominoes if each != lifted))

    def _laid_out(self) -> tuple[Scene, Box, dict[str, Piece]]:
        """The board, the box round it and the tray, and each tile that can be picked up."""
        return self._lay_out(self.session.position, self.shape)

    def _lay_out_afresh(self, layout: Layout, shape: float) -> tuple[Scene, Box, dict[str, Piece]]:
        session = self.session
        diagram = session.draw(layout)
        (board,) = diagram_scenes([diagram])
        is_small, tiles = bool(diagram.regions), {}
        size = _SMALL_SLOT if is_small else _SLOT
        box, slots = tray_for(
            board.box.with_(session.names_box), len(session.board.tiles), size, shape
        )
        for domino in session.laid:
            x, y = domino.first
            look = Look("tile", domino.numbers, domino.directions == "UD", is_small=is_small)
            tiles[_id(domino)] = Piece(look, x, -y)
        used = Counter(domino.tile for domino in session.laid)
        for number, (tile, slot) in enumerate(zip(session.board.tiles, slots, strict=True)):
            used[tile] -= 1
            if used[tile] < 0:
                look = Look("tile", cast(tuple[Face, ...], tuple(tile)), is_small=is_small)
                tiles[f"tray {number}"] = centred(Piece(look, 0, 0), slot)
        room = Box(box.left, box.top - _ROOM_TO_TURN, box.width, box.height + 2 * _ROOM_TO_TURN)
        return board, room, tiles

    def _put_down(self, shown: Piece) -> Intent:
        """Off the board altogether, a tile goes back to the tray."""
        domino, lifted = _domino(shown), self._lifted
        if self.session.board.squares.isdisjoint(domino.squares):
            self.hold(None)
            return lifted and self.session.lifting(lifted)
        if domino == lifted:
            return None
        after = self.session.tray.place(self._without_held(), domino)
        return after if isinstance(after, Refusal) else self._laying(domino)

    def _flipped_in_place(self, held: Piece) -> Intent:
        """Half a turn leaves a tile on its own squares, so it is laid there if the rules allow."""
        intent = self._put_down(turned(held, 2)) if self._lifted and self.turns % 4 == 2 else None
        return intent if isinstance(intent, str) else None

    def _laying(self, domino: Domino) -> str:
        lifting = [self.session.lifting(self._lifted)] if self._lifted else []
        return ", ".join([*lifting, self.session.laying(domino)])


def _id(domino: Domino) -> str:
    return f"laid {domino.first}"


def _domino(tile: Piece) -> Domino:
    first = square_under(tile)
    numbers = cast(tuple[int, int], tile.look.faces)
    return Domino(first, beside(first, "RD"[tile.look.upright]), numbers)


def _emptied(piece: Piece) -> Piece:
    """On a board with no regions, an empty square is drawn as one and not as a `?`."""
    is_empty = piece.look.kind == "cell" and piece.look.faces == (UNKNOWN,)
    return piece._replace(look=Look("cell", (0,))) if is_empty else piece


def _empty(ground: list[Piece]) -> Look:
    """What shows where a tile is dragged away."""
    has_regions = ground[0].look.kind == "region"
    return Look("cell", is_small=True) if has_regions else Look("cell", (0,))
