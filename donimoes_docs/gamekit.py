"""The parts that a game is written with. These names are kept for good."""

from donimoes_docs.diagram.scene import Scene, in_rows, stacked
from donimoes_docs.engine.game import Counts, Game, Option
from donimoes_docs.engine.playing.chain import Chain
from donimoes_docs.engine.playing.chain_scene import chain_scene
from donimoes_docs.engine.playing.dealer import Dealer
from donimoes_docs.engine.playing.moves import DRAW, PASS, Move
from donimoes_docs.engine.playing.scenes import boneyard_note, noted, tile_row, titled
from donimoes_docs.engine.playing.seats import game_winner
from donimoes_docs.engine.playing.sprawl_scenes import feet_scene, hub_scene
from donimoes_docs.engine.playing.table import Table, pips_in
from donimoes_docs.engine.playing.tricks import Ranking, Trick, suit_name, trick_scene
from donimoes_docs.engine.puzzle import Refusal
from donimoes_docs.messages import Message, listing, plural
from donimoes_docs.tiles import Tile, full_set

__all__ = [
    "DRAW", "PASS", "Chain", "Counts", "Dealer", "Game", "Message", "Move", "Option", "Ranking",
    "Refusal", "Scene", "Table", "Tile", "Trick",
    "boneyard_note", "chain_scene", "feet_scene", "full_set", "game_winner", "hub_scene", "in_rows",
    "listing", "noted", "pips_in", "plural", "stacked", "suit_name", "tile_row", "titled",
    "trick_scene",
]  # fmt: skip
