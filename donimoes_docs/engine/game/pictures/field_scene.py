"""The picture of a game that draws none of its own: each field of its table, by its type."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from donimoes_docs.diagram.drawing.scene import Scene, in_rows
from donimoes_docs.engine.game.board import Board
from donimoes_docs.engine.game.chain import Chain
from donimoes_docs.engine.game.pictures.board_scene import board_scene, legible_zoom, piece_row
from donimoes_docs.engine.game.pictures.chain_scene import chain_scene
from donimoes_docs.engine.game.pictures.scene_parts import tile_row, titled
from donimoes_docs.engine.game.pieces import Piece, Shape
from donimoes_docs.engine.game.seats import seat_name
from donimoes_docs.engine.game.tricks import Trick, trick_scene
from donimoes_docs.tiles import Tile


def field_scene(name: str, value: object, turn: int | None) -> Scene:
    if isinstance(value, Chain):
        return chain_scene(value)
    if isinstance(value, Trick):
        return trick_scene(value)
    if isinstance(value, Board):
        return board_scene(value, zoom=legible_zoom(value))
    things = (value,) if isinstance(value, Tile | Piece | Shape) else value
    if not isinstance(things, tuple | list) or not things:
        return Scene()
    title = name.replace("_", " ").capitalize()
    if all(isinstance(each, Board) for each in things):
        # A move's squares are those of the mover's own board.
        boards = {n: titled(board_scene(each), seat_name(n)) for n, each in enumerate(things, 1)}
        return in_rows(s if n == turn else replace(s, targets=()) for n, s in boards.items())
    if all(isinstance(each, Piece | Shape) for each in things):
        return titled(pieces_scene(things, 0), title)
    return titled(tile_row(things), title) if all(isinstance(t, Tile) for t in things) else Scene()


def pieces_scene(things: Sequence[Any], seat: int) -> Scene:
    """A word, a number or a shape is drawn as a piece of that kind."""
    pieces = [each if isinstance(each, Piece) else Piece(seat, each) for each in things]
    return piece_row(pieces, 0.6 if any(isinstance(p.kind, Shape) for p in pieces) else 1)
