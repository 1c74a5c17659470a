"""The seventeen pieces: what each is worth, what it does to another, and how often it is dealt."""

from typing import NamedTuple

# The normal elements.
POINTS = {"fire": 2, "wind": 1, "water": 1, "ice": 2, "rock": 3, "wood": 3, "metal": 2}
# What can stay on the board.
ELEMENTS = (*POINTS, "xenon", "antimatter")
# Placed as they are, and placed with a normal element named.
PLAIN_PIECES = (*ELEMENTS, "lightning")
NAMING_PIECES = ("wild", "morph")
ORDER_PIECES = ("skip", "reverse")

GONE = ""

# What each piece turns a neighbour into.
ACTS: dict[str, dict[str, str]] = {
    "fire": {"ice": "water", "wood": "fire"},
    "wind": {"water": "ice"},
    "water": {"fire": "wind", "metal": "rock"},
    "ice": {"wood": GONE, "rock": GONE},
    "rock": {},
    "wood": {"water": "wood", "wind": GONE},
    "metal": {"rock": GONE, "ice": GONE},
    "xenon": {},
    "antimatter": dict.fromkeys(POINTS, GONE),
    "lightning": {"wood": "fire", "ice": "water", "rock": GONE, "water": "wind", "wind": "water"},
}
PUSHES = {"wind": "fire", "rock": "water"}
SEASONS = {
    "winter": ("water", "ice"),
    "spring": ("water", "wood"),
    "summer": ("ice", "water"),
    "fall": ("wood", GONE),
}

BONUS = 3
PRICES = {"gamble": 3, "banish": 2, "claim": 4, "none": 0}
WINNINGS = 6

WEIGHTS = {
    **dict.fromkeys(POINTS, 12),
    **dict.fromkeys(("xenon", "antimatter", "lightning", "morph", "cross", *ORDER_PIECES), 2),
    "wild": 3,
    "bonus": 3,
    "season": 1,
}


class Piece(NamedTuple):
    element: str
    owner: int

    @property
    def points(self) -> int:
        return POINTS.get(self.element, 0)

    def __str__(self) -> str:
        return f"{self.element}{self.owner}"
