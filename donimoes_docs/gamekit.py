"""The parts that a game is written with. These names are kept for good."""

from functools import cache
from pkgutil import resolve_name
from typing import Any

from donimoes_docs.diagnostics import quoted, suggest
from donimoes_docs.diagram.drawing.canvas import Canvas
from donimoes_docs.diagram.drawing.scene import Scene, in_rows, stacked
from donimoes_docs.engine.game.board import Board
from donimoes_docs.engine.game.chain import Chain
from donimoes_docs.engine.game.dealer import Dealer
from donimoes_docs.engine.game.extending import extendable
from donimoes_docs.engine.game.game import Counts, Game, Option
from donimoes_docs.engine.game.moves import DRAW, PASS, Move
from donimoes_docs.engine.game.pictures.board_scene import board_scene, piece_row
from donimoes_docs.engine.game.pictures.chain_scene import chain_scene
from donimoes_docs.engine.game.pictures.hub_scene import feet_scene, hub_scene
from donimoes_docs.engine.game.pictures.scene_parts import boneyard_note, noted, tile_row, titled
from donimoes_docs.engine.game.pieces import Piece, Shape
from donimoes_docs.engine.game.seats import game_winner
from donimoes_docs.engine.game.square import Square
from donimoes_docs.engine.game.table import Pile, Table, pips_in
from donimoes_docs.engine.game.tricks import Ranking, Trick, suit_name, trick_scene
from donimoes_docs.engine.refusal import Refusal, Typo
from donimoes_docs.games import GAMES
from donimoes_docs.messages import Message, capitalised, in_context, joined, listing, plural
from donimoes_docs.tiles import Tile, full_set

__all__ = [
    "DRAW", "PASS", "Board", "Canvas", "Chain", "Counts", "Dealer", "Game", "Message", "Move",
    "Option", "Piece", "Pile", "Ranking", "Refusal", "Scene", "Shape", "Square", "Table", "Tile",
    "Trick", "Typo", "board_scene", "boneyard_note", "built_in", "capitalised", "chain_scene",
    "feet_scene", "full_set", "game_winner", "hub_scene", "in_context", "in_rows", "joined",
    "listing", "noted", "piece_row", "pips_in", "plural", "stacked", "suit_name", "tile_row",
    "titled", "trick_scene",
]  # fmt: skip


@cache
def built_in(name: str) -> Any:
    """The class of one of our games, to extend through the methods of `Game`."""
    if name not in GAMES:
        raise ValueError(f"there is no built-in game {quoted(name)}: {suggest(name, GAMES)}")
    return extendable(resolve_name(f"donimoes_docs.games.{GAMES[name].game}"))
