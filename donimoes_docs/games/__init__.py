"""The built-in games. Each is imported only when a command or an example block needs it."""

from typing import NamedTuple


class BuiltInGame(NamedTuple):
    """The game's class, and the function that judges its example block, each as `module:Object`."""

    game: str
    example: str = ""


# A game's id also names its example block, if it has one.
GAMES = {
    "khufu": BuiltInGame("khufu.game:Khufu", "khufu.example:judge_block"),
    "tetromino-road": BuiltInGame(
        "tetromino_road.game:TetrominoRoad", "tetromino_road.example:judge_block"
    ),
    "draw": BuiltInGame("draw.game:Draw", "draw.example:judge_block"),
    "domin": BuiltInGame("domin.game:Domin", "domin.example:judge_block"),
    "all-fives": BuiltInGame("all_fives:AllFives"),
    "forty-two": BuiltInGame("forty_two:FortyTwo"),
    "mexican-train": BuiltInGame("mexican_train:MexicanTrain"),
    "chickenfoot": BuiltInGame("chickenfoot:Chickenfoot"),
}

# Games that we only draw: the option that a heading with the game's title gives to its diagrams.
SHOWN_UNDER = {"mountains and valleys": "paths"}
