"""What follows when a piece is placed, step by step."""

from typing import NamedTuple

from donimoes_docs.gamekit import Board, Square
from donimoes_docs.games.domin.pieces import ACTS, GONE, PUSHES, Element, element


class Step(NamedTuple):
    """`square` held `before` and now holds `after`, because of `agent`, which is on `source`."""

    kind: str
    square: Square
    before: Element | None
    after: Element | None
    agent: str = ""
    source: Square | None = None


class Reactions:
    """A copy of the board's pieces that records each change made to it."""

    def __init__(self, board: Board[Element]) -> None:
        self.board, self.pieces = board, dict(board.pieces)
        self.steps: list[Step] = []

    def place(self, square: Square, piece: Element, named: str) -> None:
        self.put("place", square, piece)
        if piece.kind == "lightning":
            self.strike(square)
        elif piece.kind == "morph":
            self.morph(square, element(piece.seat, named))
        else:
            self.arrive(square, may_push=True)

    def put(
        self, kind: str, square: Square, piece: Element | None, source: Square | None = None
    ) -> None:
        agent = self.pieces[source].kind if source else ""
        self.steps.append(Step(kind, square, self.pieces.pop(square, None), piece, agent, source))
        if piece:
            self.pieces[square] = piece

    def around(self, square: Square) -> list[Square]:
        """The neighbouring pieces: north, east, south, west."""
        return [near for near in self.board.neighbours(square) if near in self.pieces]

    def act(self, kind: str, source: Square, target: Square) -> bool:
        """Returns whether the piece on `source` changed or removed the one on `target`."""
        agent = self.pieces[source]
        result = ACTS[agent.kind].get(self.pieces[target].kind)
        if result is not None:
            self.put(kind, target, None if result == GONE else element(agent.seat, result), source)
        return result is not None

    def arrive(self, square: Square, may_push: bool) -> None:
        """The piece acts on all its neighbours, and then one of them reacts."""
        kind, acted = self.pieces[square].kind, False
        for near in self.around(square):
            if may_push and PUSHES.get(kind) == self.pieces[near].kind:
                self.push(square, near)
            else:
                acted |= self.act("act", square, near)
        if acted and kind == "antimatter":
            self.put("spent", square, None)
            return
        for near in self.around(square):
            if self.act("react", near, square):
                if self.pieces[near].kind == "antimatter":
                    self.put("spent", near, None)
                return

    def push(self, source: Square, square: Square) -> None:
        piece, beyond = self.pieces[square], source.beyond(square)
        if beyond not in self.board:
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
        for target in struck:
            if self.pieces[target].kind == "metal":
                self.put("conduct", target, self.pieces[target], square)
                struck += [near for near in self.around(target) if near not in (square, *struck)]
            else:
                self.act("strike", square, target)
        self.put("spent", square, None)

    def morph(self, square: Square, into: Element) -> None:
        for near in self.around(square):
            if self.pieces[near].kind != "xenon" and self.pieces[near] != into:
                self.put("morph", near, into, square)
        self.put("spent", square, None)
