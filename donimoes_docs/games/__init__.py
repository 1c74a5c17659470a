"""The built-in games. Each is imported only when a command or an example block needs it."""

from importlib import import_module
from typing import Any

# A game's id, which also names its example block: its package, and its class there in `game.py`.
GAMES = {
    "khufu": ("khufu", "Khufu"),
    "tetromino-road": ("tetromino_road", "TetrominoRoad"),
    "draw": ("draw", "Draw"),
    "domin": ("domin", "Domin"),
}


def game_class(name: str) -> Any:
    package, attribute = GAMES[name]
    return getattr(import_module(f"{__name__}.{package}.game"), attribute)
