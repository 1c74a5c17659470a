"""A controller for moves that are words, as a game's are: it chooses them one at a time.

A word is pressed where the scene has a target of that name, and is otherwise a button. A word that
is the only one that could come next, such as `on`, is passed over.
"""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from math import dist

from donimoes_docs.diagram.drawing.paths import Box, Point
from donimoes_docs.diagram.drawing.scene import AnyPiece, Scene
from donimoes_docs.engine.game.moves import Move, Word
from donimoes_docs.engine.game.square import Square, read_square
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import Message, in_context, joined
from donimoes_docs.play.controls.controller import Control, Controller, Intent, Role, centre
from donimoes_docs.play.controls.move_presses import Presses, boxes_of
from donimoes_docs.play.controls.seat_view import SeatView, pictured, piece_in
from donimoes_docs.play.sessions.game_session import GameSession
from donimoes_docs.tiles import Tile, TileName, read_numbers

# More numbers than this are stepped through, and not each given a button.
_MOST_NUMBERS = 9
_LEAP = 10
# How near, in cells, a touch must come to an offer.
_SNAP = 1.8
_CANCEL = Control("cancel", "button", in_context("a button", "Cancel"))


class GameController(Controller):
    """`held` is the words so far, and `turns` is how far a long list has been stepped through.

    Like pieces are told apart by a number after `#`, which only the first word has.
    """

    session: GameSession

    @property
    @abstractmethod
    def seen(self) -> SeatView: ...

    @property
    @abstractmethod
    def ways(self) -> list[Presses]: ...

    @property
    def help(self) -> str:
        left, at = self._left(self._chosen)
        words = [way.words[at] for way in left if len(way.words) > at]
        if self._chosen and at == 1 and words and isinstance(words[0], Square):
            first = left[0].words[0]
            if isinstance(first, TileName) and (numbers := read_numbers(first)):
                return Message("Choose the square for the {number}.", number=numbers[0])
        if not any(boxes_of(self.seen, word, not at) for word in words):
            return Message("Choose below.")
        if self._chosen:
            return Message("Choose a place that is marked in green.")
        return Message("Tap or drag a piece that is ringed in green.")

    def scene(self) -> Scene:
        return self.seen.scene

    def controls(self) -> list[Control]:
        chosen = self._chosen
        found = [*self._next([])] if not chosen else [*self._in_hand(chosen), *self._next(chosen)]
        is_by_button = chosen and not any(each.role == "held" for each in found)
        return [*found, _CANCEL] if is_by_button else found

    def press(self, control: Control | None, at: Point | None, is_other: bool) -> Intent:
        if not control:
            return self._touch(at) if at else None
        if control.move:
            return control.move
        if control.id.startswith("by:"):
            last = len(self._left(self._chosen)[0]) - 1
            self.turns = max(0, min(last, self.turns + int(control.id[3:])))
        elif control.role == "held" or control == _CANCEL:
            self.hold(control.id.rpartition(" ")[0] or None)
        else:
            self.hold(control.id)
            return self._only_move()
        return None

    def drop(self, start: Point, end: Point) -> Intent:
        if not self.held:
            return self._touch(start)
        if _holds(self.seen.hand.box, end):
            return None
        return self._only_move() or self._laid_as_it_lies(start, end) or self._touch(end)

    def shown(self, words: Sequence[Word]) -> str:
        return Move(*words).labelled(self.session.game.LABELS)

    @property
    def _chosen(self) -> list[str]:
        return [word.partition("#")[0] for word in (self.held or "").split()]

    def _only_move(self) -> str | None:
        moves = {way.move for way in self._left(self._chosen)[0]}
        return str(moves.pop()) if len(moves) == 1 else None

    def _laid_as_it_lies(self, start: Point, end: Point) -> str | None:
        """The move that lays a tile, dragged upright from the hand, on the squares under it."""
        held = next((each.box for each in self.controls() if each.role == "held"), None)
        squares = Scene(targets=[t for t in self.seen.table.targets if read_square(t.name)])
        touched = read_square(_name_at(squares, end))
        if not (touched and held and _holds(held, start) and held.height == 2 * held.width):
            return None
        top = touched.row - (start[1] > centre(held)[1])
        under = Square(top, touched.column), Square(top + 1, touched.column)
        ways = (way for way in self._left(self._chosen)[0] if Move(*way.words).squares == under)
        moves = {way.move for way in ways}
        return str(moves.pop()) if len(moves) == 1 else None

    def _left(self, chosen: Sequence[str]) -> tuple[list[Presses], int]:
        """The ways that go on from those presses, and the index of their next word."""
        left, at = self.ways, 0
        for name in [*chosen, None]:
            while left and all(self._is_passed_over(way, left[0], at) for way in left):
                at += 1
            if name is not None:
                left, at = [way for way in left if way.names[at : at + 1] == (name,)], at + 1
        return left, at

    def _is_passed_over(self, way: Presses, first: Presses, at: int) -> bool:
        if len(way.names) <= at + 1 or way.names[at] != first.names[at]:
            return False
        return way is not first or not boxes_of(self.seen, way.words[at], not at)

    def _in_hand(self, chosen: list[str]) -> Iterator[Control]:
        """What has been pressed so far, and the pieces that could be picked up instead."""
        typed = (self.held or "").split()
        for count in range(len(chosen)):
            id = " ".join(typed[: count + 1])
            for each in self._next(chosen[:count]):
                if each.box and each.id == id:
                    yield each._replace(role="held")
                elif each.box and not count and self._is_first(each):
                    yield each

    def _is_first(self, piece: Control) -> bool:
        """Whether it would start another move, and not go on with this one."""
        return all(each.box != piece.box for each in self._next(self._chosen))

    def _next(self, chosen: Sequence[str]) -> Iterator[Control]:
        left, at = self._left(chosen)
        before = (self.held or "").split()[: len(chosen)]
        groups: dict[str, list[Presses]] = {}
        for way in left:
            if len(way.names) > at:
                groups.setdefault(way.names[at], []).append(way)
            else:
                yield self._button(way.move, way.move)
        if len(left) > _MOST_NUMBERS and all(
            len(way.words) == at + 1 and isinstance(way.words[at], int) for way in left
        ):
            yield from self._stepper(sorted(way.move for way in left))
            return
        for name, ways in groups.items():
            word, id = ways[0].words[at], " ".join([*before, name])
            boxes = boxes_of(self.seen, word, not at)
            role: Role = "offer" if chosen else "piece"
            label = self.shown([Tile.of(*read) if (read := _halves(word)) else word])
            for index, box in enumerate(boxes[-1:] if chosen else boxes):
                drags = None if chosen else _dragged(self.seen, word, box)
                yield Control(f"{id}#{index}" if index else id, role, label, box, drags=drags)
            if not boxes and len({way.move for way in ways}) == 1:
                yield self._button(ways[0].move, ways[0].words[at if chosen else 0 :])
            elif not boxes:
                yield Control(id, "button", joined("", [label, "…"]))

    def _button(self, move: Move, words: Sequence[Word]) -> Control:
        return Control(f"move:{move}", "button", self.shown(words), move=str(move))

    def _stepper(self, moves: list[Move]) -> list[Control]:
        sizes = [1, _LEAP] if len(moves) > 2 * _LEAP else [1]
        down = [Control(f"by:-{n}", "button", f"−{n}") for n in reversed(sizes)]
        up = [Control(f"by:{n}", "button", f"+{n}") for n in sizes]
        move = moves[min(self.turns, len(moves) - 1)]
        return [*down, self._button(move, move)._replace(id="move:"), *up]

    def _touch(self, at: Point) -> Intent:
        """Where nothing legal is. The rules are asked why not, if a move can be made of it."""
        seen, parse = self.seen, self.session.game.parse
        offers = {each.box: each for each in self.controls() if each.box and each.role == "offer"}
        nearest = min(offers, key=lambda box: dist(centre(box), at), default=None)
        if under := [box for box in offers if _holds(box, at)]:
            return self.press(offers[nearest if nearest in under else under[0]], at, False)
        if self.ways and (piece := _name_at(seen.hand, at) or _name_at(seen.loose, at)):
            self.hold(None)
            is_a_move = not isinstance(parse(piece), Refusal)
            return piece if is_a_move else Refusal(Message("that piece has no move now"))
        place, (left, index) = _name_at(seen.table, at), self._left(self._chosen)
        if not nearest:
            return None
        like = next((way for way in left if len(way.words) == index + 1), None)
        tried = str(Move(*like.words[:index], place)) if like and place else ""
        if tried and not isinstance(parse(tried), Refusal):
            return tried
        if dist(centre(nearest), at) < _SNAP and not read_square(place):
            return self.press(offers[nearest], at, False)
        return Refusal(Message("no legal move goes there")) if place else None


def _dragged(seen: SeatView, word: Word, box: Box) -> AnyPiece | None:
    """What lies there in a hand, or else the piece that stands on that square."""
    if not isinstance(word, Square):
        return piece_in(seen.hand, box) or piece_in(seen.table, box)
    return piece_in(Scene(pieces=[*filter(pictured, seen.table.pieces)]), box)


def _name_at(scene: Scene, at: Point) -> str:
    return next((name for name, box in scene.targets if _holds(box, at)), "")


def _halves(word: Word) -> tuple[int, int] | None:
    return read_numbers(word) if isinstance(word, TileName) else None


def _holds(box: Box, at: Point) -> bool:
    return 0 <= at[0] - box.left <= box.width and 0 <= at[1] - box.top <= box.height
