"""Domin: its rules, with its picture, its news, its bot and what a playtest counts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from donimoes_docs.gamekit import (
    Counts,
    Message,
    Move,
    Scene,
    board_scene,
    joined,
    listing,
    noted,
    piece_row,
)
from donimoes_docs.games.domin import bot, story
from donimoes_docs.games.domin.pieces import NAMES, PLACED, POINTS, PRICES, WEIGHTS, Element
from donimoes_docs.games.domin.reactions import Step
from donimoes_docs.games.domin.rules import DominTable, Rules, parts_of

# Wide enough for an element's name to be read in print.
ZOOM = 1.5
_EVENTS = {
    "react": "reactions",
    "push": "pushes to an empty square",
    "topple": "pushes off the board",
    "blocked": "pushes blocked",
    "conduct": "metal struck by lightning",
}


class Domin(Rules):
    def picture(self, view: DominTable) -> Scene:
        return noted(board_scene(view.board, zoom=ZOOM), *_notes(view))

    def picture_hand(self, view: DominTable, seat: int) -> Scene:
        return piece_row([Element(seat, NAMES[piece]) for piece in view.hands[seat - 1]], ZOOM)

    def score_parts(self, table: DominTable, seat: int) -> Sequence[tuple[str, int]]:
        left = Counter(each.kind for each in table.board.pieces.values() if each.seat == seat)
        parts = [
            (joined(" × ", [NAMES[element], left[element]]), left[element] * worth)
            for element, worth in POINTS.items()
            if left[element]
        ]
        bank = table.banks[seat - 1]
        return [*parts, (Message("In the bank"), bank)] if bank else parts

    def announce(self, before: DominTable, move: Move, after: DominTable) -> Sequence[str]:
        """One sentence for the move, and one for each thing that it led to."""
        _, steps = after.history[-1]
        said = [story.deed(before, move, after), *(each for _, each in story.sentences(steps))]
        if move[0] == "season" and not steps:
            said.append(Message("Nothing on the board changes."))
        if move[0] in PLACED and before.skips:
            missed = map(before.seat_after, range(1, before.skips + 1))
            seats = listing(Message("seat {seat}", seat=seat) for seat in missed)
            said.append(Message("Play passes over {seats}.", seats=seats))
        return said

    def greedy(self, view: DominTable, moves: Sequence[Move], rng: Random) -> Move:
        return bot.choose(view, moves, rng)

    def counts(self, hands: Sequence[DominTable]) -> Counts:
        (table,) = hands
        left = Counter(piece.kind for piece in table.board.pieces.values())
        tallies = {f"points: {element}": left[element] * POINTS[element] for element in POINTS}
        tallies["points: bank"] = sum(table.banks)
        used = [kind for kind in WEIGHTS if kind not in (*POINTS, "cross") and self.is_used(kind)]
        names = ["turns", "captures", "pieces removed", *_EVENTS.values()]
        names += [*(f"used: {piece}" for piece in used), *(f"spells: {spell}" for spell in PRICES)]
        events = Counter(event for made in table.history for event in _events(*made))
        tallies |= {name: events[name] for name in names}
        return Counts(tallies, {"games ended by the turn limit": (int(bool(table.board.empty)), 1)})


def _notes(view: DominTable) -> Iterator[Message]:
    for seat, bank in enumerate(view.banks, 1):
        if bank:
            working = story.working(view, seat)
            yield Message(
                "Seat {seat} has {working}.",
                to_you="You have {working}.",
                seat=seat,
                working=working,
            )
    if view.turn is None:
        return
    order, left = joined(", ", map(view.seat_after, range(len(view.hands)))), view.turns_left
    yield Message("Order of play: {seats}. Turns left at most: {turns}.", seats=order, turns=left)
    if view.skips:
        yield Message("Skips pending: {skips}.", skips=view.skips)
    # What is on the board will react, so it matters as much as what is in the hand.
    in_play = {*view.hand, *(piece.kind for piece in view.board.pieces.values())}
    for piece in filter(in_play.__contains__, WEIGHTS):
        yield story.reminder(piece)


def _events(move: Move, steps: Sequence[Step]) -> Iterator[str]:
    piece, choice, _ = parts_of(move)
    yield f"spells: {choice}" if piece == "cross" else f"used: {piece}"
    if piece in PLACED:
        yield "turns"
    for kind, _, before, after, _, _ in steps:
        yield _EVENTS.get(kind, kind)
        if before and after and before.seat != after.seat:
            yield "captures"
        elif not after and kind not in ("push", "spent"):
            yield "pieces removed"
