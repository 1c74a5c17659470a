"""A move and its steps in words, for the page and the terminal alike."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from donimoes_docs.engine.playing.spots import Spot
from donimoes_docs.games.domin.board import Step
from donimoes_docs.games.domin.moves import Move
from donimoes_docs.games.domin.pieces import BONUS, PRICES, WINNINGS, Piece
from donimoes_docs.games.domin.rules import Table
from donimoes_docs.messages import listing


def tell(before: Table, move: Move, steps: Sequence[Step], after: Table) -> Iterator[str]:
    """One sentence for the move, and one for each thing that it led to."""
    yield f"Seat {before.seat} {_deed(before, move, after)}."
    if move.piece == "season" and not steps:
        yield "Nothing on the board changes."
    yield from (sentence for _, sentence in _sentences(steps))
    if move.is_placement and before.skips:
        missed = [f"seat {before.seat_after(n + 1)}" for n in range(before.skips)]
        yield f"Play passes over {listing(missed)}."


def last_word_on(spot: Spot, steps: Sequence[Step]) -> str:
    """Why a square holds what it does after those steps."""
    told = [sentence for about, sentence in _sentences(steps) if spot in about]
    if told:
        return told[-1][0].lower() + told[-1][1:-1]
    is_placed = any(step.spot == spot for step in steps)
    return "it is placed there, and no neighbour reacts" if is_placed else "nothing changes it"


def _sentences(steps: Sequence[Step]) -> Iterator[tuple[tuple[Spot, ...], str]]:
    """What a move led to, each with the squares that it is about."""
    for earlier, step in pairwise([*steps[:1], *steps]):
        # A push is two steps, the landing and the leaving, and one sentence.
        if step.kind == "push":
            about = step.spot, earlier.spot
            yield about, f"{_agent(step)} pushes {_subject(step)} to {earlier.spot}."
        elif step.kind not in ("place", "land"):
            yield (step.spot,), _sentence(step)


def _deed(before: Table, move: Move, after: Table) -> str:
    piece, choice, spot = move
    match piece:
        case "bonus":
            return f"uses a bonus and banks {BONUS}"
        case "skip":
            return "uses a skip, so one more seat will miss its turn"
        case "reverse":
            return "uses a reverse, and the order of play turns round"
        case "season":
            return f"uses a season and names {choice}"
        case "cross" if choice == "none":
            return "discards a cross"
        case "cross" if choice == "gamble":
            won = after.banks[before.seat - 1] > before.banks[before.seat - 1]
            toss = f"wins {WINNINGS}" if won else "loses the toss"
            return f"uses a cross, pays {PRICES[choice]} to gamble, and {toss}"
        case "cross":
            return f"uses a cross and pays {PRICES[choice]} to {choice} {spot}"
        case "wild":
            return f"places a wild on {spot} as {choice}"
        case "morph":
            return f"places a morph on {spot} and names {choice}"
    return f"places {piece} on {spot}"


def _sentence(step: Step) -> str:
    subject = _subject(step)
    opening = subject[0].upper() + subject[1:]
    match step.kind:
        case "topple":
            return f"{_agent(step)} pushes {subject} off the board."
        case "blocked":
            return f"{_agent(step)} pushes {subject}, which is blocked and stays."
        case "conduct":
            return f"{opening} is struck, and passes the lightning on."
        case "strike":
            return f"{opening} is struck, and {_fate(step.after)}."
        case "spent":
            return f"{opening} is spent, and goes."
        case "season" | "spell":
            return f"{opening} {_fate(step.after)}."
    verb = "reacts" if step.kind == "react" else "acts"
    return f"{_agent(step)} {verb}: {subject} {_fate(step.after)}."


def _agent(step: Step) -> str:
    return f"The {step.agent} on {step.source}"


def _subject(step: Step) -> str:
    assert step.before, "only placing and landing start from an empty square"
    return f"{owned(step.before)} on {step.spot}"


def _fate(piece: Piece | None) -> str:
    return f"becomes {owned(piece)}" if piece else "is removed"


def owned(piece: Piece) -> str:
    return f"seat {piece.owner}'s {piece.element}"
