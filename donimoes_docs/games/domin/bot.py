"""A bot that takes whichever move most widens its lead."""

from collections.abc import Sequence
from random import Random

from donimoes_docs.engine.playing.spots import Spot, neighbours
from donimoes_docs.games.domin import rules
from donimoes_docs.games.domin.board import Board
from donimoes_docs.games.domin.moves import Move
from donimoes_docs.games.domin.rules import Table
from donimoes_docs.games.domin.view import View


def choose(view: View, moves: Sequence[Move], rng: Random) -> Move:
    """A piece used from the hand costs no turn and draws another, so it goes first if harmless."""
    table = view.table
    free = [(_gain(table, move), move) for move in moves if not move.is_placement]
    if harmless := [pair for pair in free if pair[0] >= 0]:
        return max(harmless, key=lambda pair: (pair[0], pair[1].choice == "none"))[1]
    placements = _distinct(table.board, [move for move in moves if move.is_placement], rng)
    options = [(_gain(table, move), move) for move in placements] or free
    return max(options, key=lambda pair: pair[0])[1]


def _distinct(board: Board, placements: list[Move], rng: Random) -> list[Move]:
    """The placements worth weighing, with the least exposed squares first."""
    exposure = {spot: _exposure(board, spot) + rng.random() for spot in board.empty_spots}
    near = {n for spot in board.pieces for n in neighbours(spot, board.rows, board.columns)}
    # Nothing happens on any square without a neighbour, so one stands for them all.
    lonely = min(exposure.keys() - near, key=exposure.__getitem__, default=None)
    ranked = [
        (exposure[move.spot], move)
        for move in placements
        if move.spot and (move.spot in near or move.spot == lonely)
    ]
    return [move for _, move in sorted(ranked)]


def _exposure(board: Board, spot: Spot) -> int:
    """From how many squares a piece there could be attacked."""
    return sum(near not in board.pieces for near in neighbours(spot, board.rows, board.columns))


def _gain(table: Table, move: Move) -> float:
    """The change in the mover's score, less the mean change in the others'."""
    gain = (rules.banked(move, lucky=True) + rules.banked(move, lucky=False)) / 2
    rival = -1 / (table.players - 1)
    for _, _, before, after, _, _ in rules.changes(table, move):
        if before:
            gain -= before.points * (1 if before.owner == table.seat else rival)
        if after:
            gain += after.points * (1 if after.owner == table.seat else rival)
    return gain
