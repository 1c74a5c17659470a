"""Domin in words: a move, the steps that it led to, and what each piece does."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from donimoes_docs.gamekit import Message, Move, Square, capitalised, joined
from donimoes_docs.games.domin import pieces
from donimoes_docs.games.domin.pieces import BONUS, NAMES, POINTS, PRICES, WINNINGS
from donimoes_docs.games.domin.reactions import Step
from donimoes_docs.games.domin.rules import DominTable, parts_of


def deed(before: DominTable, move: Move, after: DominTable) -> Message:
    seat, (piece, choice, square) = before.seat, parts_of(move)
    facts = {"seat": seat, "choice": NAMES.get(choice), "square": square}
    facts |= {"price": PRICES.get(choice), "points": BONUS if piece == "bonus" else WINNINGS}
    match piece, choice:
        case "bonus", _:
            return Message(
                "Seat {seat} uses a bonus and banks {points}.",
                to_you="You use a bonus and bank {points}.",
                **facts,
            )
        case "skip", _:
            return Message(
                "Seat {seat} uses a skip, so one more seat will miss its turn.",
                to_you="You use a skip, so one more seat will miss its turn.",
                **facts,
            )
        case "reverse", _:
            return Message(
                "Seat {seat} uses a reverse, and the order of play turns round.",
                to_you="You use a reverse, and the order of play turns round.",
                **facts,
            )
        case "season", _:
            return Message(
                "Seat {seat} uses a season and names {choice}.",
                to_you="You use a season and name {choice}.",
                **facts,
            )
        case "cross", "none":
            return Message("Seat {seat} discards a cross.", to_you="You discard a cross.", **facts)
        case "cross", "gamble" if after.banks[seat - 1] > before.banks[seat - 1]:
            return Message(
                "Seat {seat} uses a cross, pays {price} to gamble, and wins {points}.",
                to_you="You use a cross, pay {price} to gamble, and win {points}.",
                **facts,
            )
        case "cross", "gamble":
            return Message(
                "Seat {seat} uses a cross, pays {price} to gamble, and loses the toss.",
                to_you="You use a cross, pay {price} to gamble, and lose the toss.",
                **facts,
            )
        case "cross", "banish":
            return Message(
                "Seat {seat} uses a cross and pays {price} to banish {square}.",
                to_you="You use a cross and pay {price} to banish {square}.",
                **facts,
            )
        case "cross", "claim":
            return Message(
                "Seat {seat} uses a cross and pays {price} to claim {square}.",
                to_you="You use a cross and pay {price} to claim {square}.",
                **facts,
            )
        case "wild", _:
            return Message(
                "Seat {seat} places a wild on {square} as {choice}.",
                to_you="You place a wild on {square} as {choice}.",
                **facts,
            )
        case "morph", _:
            return Message(
                "Seat {seat} places a morph on {square} and names {choice}.",
                to_you="You place a morph on {square} and name {choice}.",
                **facts,
            )
    return Message(
        "Seat {seat} places {piece} on {square}.",
        to_you="You place {piece} on {square}.",
        piece=NAMES[piece],
        **facts,
    )


def sentences(steps: Sequence[Step]) -> Iterator[tuple[tuple[Square, ...], Message]]:
    """What a move led to, each with the squares that it is about."""
    for earlier, step in pairwise([*steps[:1], *steps]):
        # A push is two steps, the landing and the leaving, and one sentence.
        if step.kind not in ("place", "land"):
            about = (step.square, earlier.square) if step.kind == "push" else (step.square,)
            yield about, capitalised(_sentence(step, earlier.square))


def _sentence(step: Step, landing: Square) -> Message:
    assert step.before, "only placing and landing start from an empty square"
    agent = Message("the {piece} on {square}", piece=NAMES.get(step.agent), square=step.source)
    piece = Message("{piece} on {square}", piece=step.before.name, square=step.square)
    facts = {"agent": agent, "piece": piece, "new": step.after and step.after.name}
    match step.kind, step.after:
        case "push", _:
            return Message("{agent} pushes {piece} to {square}.", square=landing, **facts)
        case "topple", _:
            return Message("{agent} pushes {piece} off the board.", **facts)
        case "blocked", _:
            return Message("{agent} pushes {piece}, which is blocked and stays.", **facts)
        case "conduct", _:
            return Message("{piece} is struck, and passes the lightning on.", **facts)
        case "spent", _:
            return Message("{piece} is spent, and goes.", **facts)
        case "strike", None:
            return Message("{piece} is struck, and is removed.", **facts)
        case "strike", _:
            return Message("{piece} is struck, and becomes {new}.", **facts)
        case "season" | "spell", None:
            return Message("{piece} is removed.", **facts)
        case "season" | "spell", _:
            return Message("{piece} becomes {new}.", **facts)
        case "react", None:
            return Message("{agent} reacts: {piece} is removed.", **facts)
        case "react", _:
            return Message("{agent} reacts: {piece} becomes {new}.", **facts)
        case _, None:
            return Message("{agent} acts: {piece} is removed.", **facts)
    return Message("{agent} acts: {piece} becomes {new}.", **facts)


def working(table: DominTable, seat: int) -> Message:
    bank, score = table.banks[seat - 1], table.points[seat - 1]
    return Message("{board} on the board and {bank} in the bank", board=score - bank, bank=bank)


@cache
def reminder(piece: str) -> Message:
    return Message("{piece}: {reminder}", piece=NAMES[piece], reminder=_powers(piece))


def _powers(piece: str) -> Message:
    if piece in _POWERS:
        return _POWERS[piece]
    if piece == "season":
        seasons = pieces.SEASONS.items()
        return joined("; ", [joined(", ", [NAMES[name], _change(*how)]) for name, how in seasons])
    acts = [_change(old, new) for old, new in pieces.ACTS[piece].items()]
    if pushed := pieces.PUSHES.get(piece):
        acts.append(Message("pushes {element}", element=NAMES[pushed]))
    if piece == "lightning":
        return Message("through metal; {acts}", acts=joined(", ", acts))
    return Message("worth {points}; {acts}", points=POINTS[piece], acts=joined(", ", acts))


def _change(old: str, new: str) -> Message:
    if new == pieces.GONE:
        return Message("removes {element}", element=NAMES[old])
    return Message("{old} to {new}", old=NAMES[old], new=NAMES[new])


_POWERS = {
    "xenon": Message("stays as it is for good"),
    "antimatter": Message("removes normal elements, and goes with them"),
    "morph": Message("turns its neighbours into the element you name, yours"),
    "wild": Message("placed as the element you name"),
    "bonus": Message("banks {points}", points=BONUS),
    "skip": Message("one more seat misses its turn"),
    "reverse": Message("turns the order of play round"),
    "cross": Message(
        "gamble ({gamble}, may pay {winnings}), banish ({banish}), claim ({claim}) or none",
        winnings=WINNINGS,
        **PRICES,
    ),
}
