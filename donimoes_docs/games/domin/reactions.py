"""What follows when a piece is placed."""

from donimoes_docs.engine.game.square_names import Spot, neighbours
from donimoes_docs.games.domin.board import Board, Kind, Step
from donimoes_docs.games.domin.pieces import ACTS, GONE, PUSHES, Piece


def placing(board: Board, spot: Spot, piece: Piece, named: str = "") -> list[Step]:
    """The steps of placing a piece on an empty square. A morph needs the element `named`."""
    chain = _Chain(board)
    chain.put("place", spot, piece)
    if piece.element == "lightning":
        chain.strike(spot)
    elif piece.element == "morph":
        chain.morph(spot, named)
    else:
        chain.arrive(spot, may_push=True)
    return chain.steps


class _Chain:
    """A copy of the board that records each change made to it."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.pieces = dict(board.pieces)
        self.steps: list[Step] = []

    def put(self, kind: Kind, spot: Spot, piece: Piece | None, source: Spot | None = None) -> None:
        agent = self.pieces[source].element if source else ""
        self.steps.append(Step(kind, spot, self.pieces.get(spot), piece, agent, source))
        if piece:
            self.pieces[spot] = piece
        else:
            del self.pieces[spot]

    def around(self, spot: Spot) -> list[Spot]:
        """The neighbouring pieces: north, east, south, west."""
        near = neighbours(spot, self.board.rows, self.board.columns)
        return [other for other in near if other in self.pieces]

    def act(self, kind: Kind, source: Spot, target: Spot) -> bool:
        """Returns whether the piece on `source` changed or removed the one on `target`."""
        element, owner = self.pieces[source]
        outcome = ACTS[element].get(self.pieces[target].element)
        if outcome is None:
            return False
        self.put(kind, target, None if outcome == GONE else Piece(outcome, owner), source)
        return True

    def arrive(self, spot: Spot, may_push: bool) -> None:
        """The piece acts on all its neighbours, and then one of them reacts."""
        element = self.pieces[spot].element
        acted = False
        for near in self.around(spot):
            if may_push and PUSHES.get(element) == self.pieces[near].element:
                self.push(spot, near)
            else:
                acted |= self.act("act", spot, near)
        if acted and element == "antimatter":
            self.put("spent", spot, None)
            return
        for near in self.around(spot):
            if self.act("react", near, spot):
                if self.pieces[near].element == "antimatter":
                    self.put("spent", near, None)
                return

    def push(self, source: Spot, spot: Spot) -> None:
        piece = self.pieces[spot]
        beyond = Spot(2 * spot.row - source.row, 2 * spot.column - source.column)
        if not self.board.holds(beyond):
            self.put("topple", spot, None, source)
        elif beyond in self.pieces:
            self.put("blocked", spot, piece, source)
            self.act("act", spot, beyond)
        else:
            self.put("land", beyond, piece, spot)
            self.put("push", spot, None, source)
            self.arrive(beyond, may_push=False)

    def strike(self, spot: Spot) -> None:
        struck = self.around(spot)
        seen = {spot, *struck}
        for target in struck:
            piece = self.pieces[target]
            if piece.element == "metal":
                self.put("conduct", target, piece, spot)
                touching = [near for near in self.around(target) if near not in seen]
                struck += touching
                seen.update(touching)
            else:
                self.act("strike", spot, target)
        self.put("spent", spot, None)

    def morph(self, spot: Spot, element: str) -> None:
        into = Piece(element, self.pieces[spot].owner)
        for near in self.around(spot):
            if self.pieces[near].element != "xenon" and self.pieces[near] != into:
                self.put("morph", near, into, spot)
        self.put("spent", spot, None)
