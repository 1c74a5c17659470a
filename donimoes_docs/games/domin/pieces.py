"""The seventeen pieces: what each is worth, what it does to another, and how often it is dealt."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from donimoes_docs.gamekit import Canvas, Message, Piece, Square, in_context
from donimoes_docs.games.domin.symbols import paint_symbol

# The normal elements.
POINTS = {"fire": 2, "wind": 1, "water": 1, "ice": 2, "rock": 3, "wood": 3, "metal": 2}
# What can stay on the board.
ELEMENTS = (*POINTS, "xenon", "antimatter")
NAMING_PIECES = ("wild", "morph")
# To place one of these ends the turn. The rest are used from the hand.
PLACED = frozenset((*ELEMENTS, "lightning", *NAMING_PIECES))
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
TOSSES = ("won", "lost")

WEIGHTS = {
    **dict.fromkeys(POINTS, 12),
    **dict.fromkeys(("xenon", "antimatter", "lightning", "morph", "cross", *ORDER_PIECES), 2),
    "wild": 3,
    "bonus": 3,
    "season": 1,
}

# What a reader calls each piece, season and spell. A move is always typed in English.
NAMES = {
    str(name): name
    for name in (
        in_context("Domin", "fire"),
        in_context("Domin", "wind"),
        in_context("Domin", "water"),
        in_context("Domin", "ice"),
        in_context("Domin", "rock"),
        in_context("Domin", "wood"),
        in_context("Domin", "metal"),
        in_context("Domin", "xenon"),
        in_context("Domin", "antimatter"),
        in_context("Domin", "lightning"),
        in_context("Domin", "wild"),
        in_context("Domin", "morph"),
        in_context("Domin", "bonus"),
        in_context("Domin", "skip"),
        in_context("Domin", "reverse"),
        in_context("Domin", "season"),
        in_context("Domin", "cross"),
        in_context("Domin", "winter"),
        in_context("Domin", "spring"),
        in_context("Domin", "summer"),
        in_context("Domin", "fall"),
        in_context("Domin", "gamble"),
        in_context("Domin", "banish"),
        in_context("Domin", "claim"),
    )
}


@dataclass(frozen=True)
class Element(Piece):
    """It shows its seat as well as its colour, for print in grey."""

    kind: str = ""

    @property
    def points(self) -> int:
        return POINTS.get(self.kind, 0)

    @property
    def name(self) -> str:
        return Message(
            "seat {seat}'s {element}",
            to_you="your {element}",
            seat=self.seat,
            element=NAMES[self.kind],
        )

    def paint(self, canvas: Canvas, squares: Sequence[Square]) -> None:
        (colour, ink), has_symbol = self.colours, self.kind in ELEMENTS
        canvas.rect(0.09, 0.09, 0.82, 0.82, fill=colour, radius=0.11)
        if has_symbol:
            paint_symbol(canvas, self.kind, ink, colour)
        y, size = 0.76 if has_symbol else 0.5, 0.165 if len(self.kind) > 7 else 0.24
        with canvas.legible(0.5, y, size, is_spare=has_symbol):
            canvas.text(0.5, y, NAMES[self.kind], size=size, colour=ink, room=0.78)
        canvas.text(0.8, 0.22, str(self.seat), size=0.22, colour=ink)


# A bot tries the same few pieces over and over.
element = cache(Element)
