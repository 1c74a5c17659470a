"""Domin: its rules, with its picture, its bot and what a playtest counts."""

from collections import Counter
from collections.abc import Iterator, Sequence

from donimoes_docs.engine.game.game import Counts
from donimoes_docs.engine.game.moves import Move
from donimoes_docs.games.domin import bot, pictures, story
from donimoes_docs.games.domin.board import Step
from donimoes_docs.games.domin.pieces import ORDER_PIECES, PLACED, POINTS, PRICES, WEIGHTS
from donimoes_docs.games.domin.rules import DominTable, Rules, parts_of

_EVENTS = {
    "react": "reactions",
    "push": "pushes to an empty square",
    "topple": "pushes off the board",
    "blocked": "pushes blocked",
    "conduct": "metal struck by lightning",
}
_REPORTED = (
    "turns",
    "captures",
    "pieces removed",
    *_EVENTS.values(),
    *(f"used: {piece}" for piece in WEIGHTS if piece not in (*POINTS, "cross")),
    *(f"spells: {spell}" for spell in PRICES),
)


class Domin(Rules):
    picture = pictures.picture
    picture_hand = pictures.picture_hand
    announce = story.announce
    greedy = bot.greedy

    def counts(self, hands: Sequence[DominTable]) -> Counts:
        (table,) = hands
        left = Counter(piece.element for piece in table.board.pieces.values())
        tallies = {f"points: {element}": left[element] * POINTS[element] for element in POINTS}
        tallies["points: bank"] = sum(table.banks)
        events = Counter(event for made in table.history for event in _events(*made))
        unused = [f"used: {piece}" for piece in ORDER_PIECES if self.players == 2]
        tallies |= {name: events[name] for name in _REPORTED if name not in unused}
        return Counts(tallies, {"games ended by the turn limit": (int(not table.board.is_full), 1)})


def _events(move: Move, steps: Sequence[Step]) -> Iterator[str]:
    piece, choice, _ = parts_of(move)
    if piece in PLACED:
        yield "turns"
    if piece == "cross":
        yield f"spells: {choice}"
    elif piece not in POINTS:
        yield f"used: {piece}"
    for kind, _, before, after, _, _ in steps:
        if kind in _EVENTS:
            yield _EVENTS[kind]
        if before and after and before.owner != after.owner:
            yield "captures"
        elif not after and kind not in ("push", "spent"):
            yield "pieces removed"
