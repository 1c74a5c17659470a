"""A hand for moves that are words, as a game's are: it chooses them one at a time.

A word is pressed where the scene has a target of that name, and is otherwise a button. Words that
every move left has in common are passed over.
"""

from donimoes_docs.browser.hand import Control, Hand, Role, Wish
from donimoes_docs.diagram.pieces import Piece
from donimoes_docs.diagram.scene import Scene, box_of
from donimoes_docs.diagram.shapes import Box, Point
from donimoes_docs.engine.session import Session
from donimoes_docs.messages import Message


class ChoosingHand(Hand):
    """`held` is the words so far."""

    def __init__(self, session: Session) -> None:
        self.session = session

    @property
    def help(self) -> str:
        return Message("Drag a piece, or tap it to see its moves.")

    def controls(self) -> list[Control]:
        scene, moves = self.session.scene(), [text.split() for text in self.session.moves()]
        chosen = (self.held or "").split()
        controls = []
        for word in dict.fromkeys(move[0] for move in moves):
            box = _box(scene, word)
            if box or not chosen:
                role: Role = "button" if not box else "held" if [word] == chosen[:1] else "piece"
                controls.append(Control(word, role, word, box, drags=_tile_in(scene, box)))
        left = [move for move in moves if chosen and move[: len(chosen)] == chosen]
        at = len(chosen)
        while left and all(len(move) > at + 1 and move[at] == left[0][at] for move in left):
            at += 1
        for words in dict.fromkeys(tuple(move[: at + 1]) for move in left):
            id, box = " ".join(words), _box(scene, words[-1]) if len(words) > at else None
            move = id if len(words) <= at else ""
            label = id if box or move else words[-1]
            controls.append(Control(f"{id} ", "offer" if box else "button", label, box, move))
        return controls

    def press(self, control: Control | None, at: Point | None, is_other: bool) -> Wish:
        if not control or control.move:
            return super().press(control, at, is_other)
        words = control.id.split()
        left = [text for text in self.session.moves() if text.split()[: len(words)] == words]
        if len(left) == 1:
            return left[0]
        self.hold(None if control.role == "held" else " ".join(words))
        return None

    def drop(self, start: Point, end: Point) -> Wish:
        controls = self.controls()
        offers = [each for each in controls if each.role == "offer" and _holds(each.box, end)]
        held = [each for each in controls if each.role == "held" and not _holds(each.box, end)]
        if offers:
            return self.press(offers[0], end, False)
        left = [text for text in self.session.moves() if text.split()[0] == self.held]
        return left[0] if held and len(left) == 1 else None


def _box(scene: Scene, word: str) -> Box | None:
    """A tile's name may have its numbers in either order."""
    boxes = dict(scene.targets)
    other = "-".join(word.split("-")[::-1]) if "-" in word else word[::-1]
    return boxes.get(word) or (boxes.get(other) if word[:1].isdigit() else None)


def _tile_in(scene: Scene, box: Box | None) -> Piece | None:
    tiles = [each for each in scene.pieces if isinstance(each, Piece) and each.look.kind == "tile"]
    return next((tile for tile in tiles if box_of(tile) == box), None)


def _holds(box: Box | None, at: Point) -> bool:
    return bool(box and 0 <= at[0] - box.left <= box.width and 0 <= at[1] - box.top <= box.height)
