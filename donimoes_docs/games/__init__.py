"""The built-in games. Each is imported only when a command or an example block needs it."""

from typing import NamedTuple


class Entry(NamedTuple):
    """The game's class, and the function that judges its example block, each as `module:Object`."""

    game: str
    example: str = ""


# A game's id also names its example block, if it has one.
GAMES = {
    "khufu": Entry("khufu.game:Khufu", "khufu.example:judge_block"),
    "tetromino-road": Entry(
        "tetromino_road.game:TetrominoRoad", "tetromino_road.example:judge_block"
    ),
    "draw": Entry("draw.game:Draw", "draw.example:judge_block"),
    "domin": Entry("domin.game:Domin", "domin.example:judge_block"),
    "all-fives": Entry("all_fives:AllFives"),
    "forty-two": Entry("forty_two:FortyTwo"),
    "mexican-train": Entry("mexican_train:MexicanTrain"),
    "chickenfoot": Entry("chickenfoot:Chickenfoot"),
}

# Games that we only draw: the option that a heading with the game's title gives to its diagrams.
SHOWN_UNDER = {"mountains and valleys": "paths"}
