"""What follows when a piece is placed."""

from donimoes_docs.engine.game.square import Square, neighbours
from donimoes_docs.games.domin.board import Board, Kind, Step
from donimoes_docs.games.domin.pieces import ACTS, GONE, PUSHES, Piece


def placing(board: Board, square: Square, piece: Piece, named: str = "") -> list[Step]:
    """The steps of placing a piece on an empty square. A morph needs the element `named`."""
    chain = _Chain(board)
    chain.put("place", square, piece)
    if piece.element == "lightning":
        chain.strike(square)
    elif piece.element == "morph":
        chain.morph(square, named)
    else:
        chain.arrive(square, may_push=True)
    return chain.steps


class _Chain:
    """A copy of the board that records each change made to it."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.pieces = dict(board.pieces)
        self.steps: list[Step] = []

    def put(
        self, kind: Kind, square: Square, piece: Piece | None, source: Square | None = None
    ) -> None:
        agent = self.pieces[source].element if source else ""
        self.steps.append(Step(kind, square, self.pieces.get(square), piece, agent, source))
        if piece:
            self.pieces[square] = piece
        else:
            del self.pieces[square]

    def around(self, square: Square) -> list[Square]:
        """The neighbouring pieces: north, east, south, west."""
        near = neighbours(square, self.board.rows, self.board.columns)
        return [other for other in near if other in self.pieces]

    def act(self, kind: Kind, source: Square, target: Square) -> bool:
        """Returns whether the piece on `source` changed or removed the one on `target`."""
        element, owner = self.pieces[source]
        outcome = ACTS[element].get(self.pieces[target].element)
        if outcome is None:
            return False
        self.put(kind, target, None if outcome == GONE else Piece(outcome, owner), source)
        return True

    def arrive(self, square: Square, may_push: bool) -> None:
        """The piece acts on all its neighbours, and then one of them reacts."""
        element = self.pieces[square].element
        acted = False
        for near in self.around(square):
            if may_push and PUSHES.get(element) == self.pieces[near].element:
                self.push(square, near)
            else:
                acted |= self.act("act", square, near)
        if acted and element == "antimatter":
            self.put("spent", square, None)
            return
        for near in self.around(square):
            if self.act("react", near, square):
                if self.pieces[near].element == "antimatter":
                    self.put("spent", near, None)
                return

    def push(self, source: Square, square: Square) -> None:
        piece = self.pieces[square]
        beyond = Square(2 * square.row - source.row, 2 * square.column - source.column)
        if not self.board.holds(beyond):
            self.put("topple", square, None, source)
        elif beyond in self.pieces:
            self.put("blocked", square, piece, source)
            self.act("act", square, beyond)
        else:
            self.put("land", beyond, piece, square)
            self.put("push", square, None, source)
            self.arrive(beyond, may_push=False)

    def strike(self, square: Square) -> None:
        struck = self.around(square)
        seen = {square, *struck}
        for target in struck:
            piece = self.pieces[target]
            if piece.element == "metal":
                self.put("conduct", target, piece, square)
                touching = [near for near in self.around(target) if near not in seen]
                struck += touching
                seen.update(touching)
            else:
                self.act("strike", square, target)
        self.put("spent", square, None)

    def morph(self, square: Square, element: str) -> None:
        into = Piece(element, self.pieces[square].owner)
        for near in self.around(square):
            if self.pieces[near].element != "xenon" and self.pieces[near] != into:
                self.put("morph", near, into, square)
        self.put("spent", square, None)
