"""Every way to lay one tile on a board, as a bit each, so that a set of ways is a number."""

from collections import Counter

from donimoes_docs.engine.puzzle.layout import Domino
from donimoes_docs.engine.puzzle.tile_tray import TrayBoard, in_reading_order


class Choices:
    """Squares and tiles go by their indexes. `stock` counts each tile, with the given ones.

    For each square, `covering` has the ways that cover it, and `showing` those that put each
    number there (as `1 << number`). For each tile, `using` has the ways to lay it.
    """

    def __init__(self, board: TrayBoard) -> None:
        self.squares = in_reading_order(board.squares)
        stock = Counter(sorted([*board.tiles, *(domino.tile for domino in board.given)]))
        self.tiles, self.stock = list(stock), list(stock.values())
        index = {square: n for n, square in enumerate(self.squares)}
        pairs = [
            (index[x, y], index[near])
            for x, y in self.squares
            for near in [(x + 1, y), (x, y - 1)]
            if near in index
        ]
        turns = [
            (tile, numbers)
            for tile, (low, high) in enumerate(self.tiles)
            for numbers in dict.fromkeys([(low, high), (high, low)])
        ]
        self.parts = [(a, b, tile) for a, b in pairs for tile, _ in turns]
        self.dominoes = [
            Domino(self.squares[a], self.squares[b], numbers)
            for a, b in pairs
            for _, numbers in turns
        ]
        self.all = (1 << len(self.parts)) - 1

        each_pair = sum(1 << pair * len(turns) for pair in range(len(pairs)))
        self.using = [0] * len(self.tiles)
        halves = Counter[int](), Counter[int]()
        for turn, (tile, numbers) in enumerate(turns):
            self.using[tile] |= each_pair << turn
            for half, number in zip(halves, numbers, strict=True):
                half[1 << number] |= 1 << turn
        showing = [Counter[int]() for _ in self.squares]
        for pair, ends in enumerate(pairs):
            shift = pair * len(turns)
            for square, half in zip(ends, halves, strict=True):
                showing[square].update({number: ways << shift for number, ways in half.items()})
        self.showing = [list(each.items()) for each in showing]
        self.covering = [sum(each.values()) for each in showing]
