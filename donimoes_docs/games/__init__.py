"""The built-in games. Each is imported only when a command or an example block needs it."""

# A game's id, which also names its example block: its Game class, and its block's judge.
GAMES = {
    "khufu": ("khufu.game:Khufu", "khufu.example:work"),
    "tetromino-road": ("tetromino_road.game:TetrominoRoad", "tetromino_road.example:work"),
    "draw": ("draw.game:Draw", "draw.example:work"),
    "domin": ("domin.game:Domin", "domin.example:work"),
}
