"""A move and its steps in words, for the page and the table alike."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.game.square import Square
from donimoes_docs.games.domin.board import Step
from donimoes_docs.games.domin.pieces import BONUS, NAMES, PLACED, PRICES, WINNINGS, Piece
from donimoes_docs.games.domin.rules import DominTable, Rules, parts_of
from donimoes_docs.messages import Message, capitalised, listing


def announce(game: Rules, before: DominTable, move: Move, after: DominTable) -> Sequence[str]:
    """One sentence for the move, and one for each thing that it led to."""
    said = [_deed(before, move, after), *(sentence for _, sentence in _sentences(after.steps))]
    if move[0] == "season" and not after.steps:
        said.append(Message("Nothing on the board changes."))
    if move[0] in PLACED and before.skips:
        missed = [
            Message("seat {seat}", seat=before.seat_after(n + 1)) for n in range(before.skips)
        ]
        said.append(Message("Play passes over {seats}.", seats=listing(missed)))
    return said


def last_word_on(square: Square, steps: Sequence[Step]) -> str:
    """For an author: why a square holds what it does after those steps."""
    told = [sentence for about, sentence in _sentences(steps) if square in about]
    if told:
        return told[-1][0].lower() + told[-1][1:-1]
    is_placed = any(step.square == square for step in steps)
    return "it is placed there, and no neighbour reacts" if is_placed else "nothing changes it"


def working(table: DominTable, seat: int) -> Message:
    bank, score = table.banks[seat - 1], table.points[seat - 1]
    return Message("{board} on the board and {bank} in the bank", board=score - bank, bank=bank)


def piece_on(piece: Piece, square: Square) -> Message:
    return Message("{piece} on {square}", piece=_owned(piece), square=square)


def _owned(piece: Piece) -> Message:
    return Message("seat {seat}'s {element}", seat=piece.owner, element=NAMES[piece.element])


def _deed(before: DominTable, move: Move, after: DominTable) -> Message:
    seat, (piece, choice, square) = before.seat, parts_of(move)
    facts = {
        "seat": seat,
        "choice": NAMES.get(choice),
        "price": PRICES.get(choice),
        "square": square,
    }
    match piece, choice:
        case "bonus", _:
            return Message("Seat {seat} uses a bonus and banks {points}.", seat=seat, points=BONUS)
        case "skip", _:
            return Message("Seat {seat} uses a skip, so one more seat will miss its turn.", **facts)
        case "reverse", _:
            return Message(
                "Seat {seat} uses a reverse, and the order of play turns round.", **facts
            )
        case "season", _:
            return Message("Seat {seat} uses a season and names {choice}.", **facts)
        case "cross", "none":
            return Message("Seat {seat} discards a cross.", **facts)
        case "cross", "gamble" if after.banks[seat - 1] > before.banks[seat - 1]:
            facts["points"] = WINNINGS
            return Message(
                "Seat {seat} uses a cross, pays {price} to gamble, and wins {points}.", **facts
            )
        case "cross", "gamble":
            return Message(
                "Seat {seat} uses a cross, pays {price} to gamble, and loses the toss.", **facts
            )
        case "cross", "banish":
            return Message("Seat {seat} uses a cross and pays {price} to banish {square}.", **facts)
        case "cross", "claim":
            return Message("Seat {seat} uses a cross and pays {price} to claim {square}.", **facts)
        case "wild", _:
            return Message("Seat {seat} places a wild on {square} as {choice}.", **facts)
        case "morph", _:
            return Message("Seat {seat} places a morph on {square} and names {choice}.", **facts)
    return Message("Seat {seat} places {piece} on {square}.", piece=NAMES[piece], **facts)


def _sentences(steps: Sequence[Step]) -> Iterator[tuple[tuple[Square, ...], Message]]:
    """What a move led to, each with the squares that it is about."""
    for earlier, step in pairwise([*steps[:1], *steps]):
        # A push is two steps, the landing and the leaving, and one sentence.
        if step.kind not in ("place", "land"):
            about = (step.square, earlier.square) if step.kind == "push" else (step.square,)
            yield about, capitalised(_sentence(step, earlier.square))


def _sentence(step: Step, landing: Square) -> Message:
    assert step.before, "only placing and landing start from an empty square"
    facts = {
        "agent": Message(
            "the {piece} on {square}", piece=NAMES.get(step.agent), square=step.source
        ),
        "piece": piece_on(step.before, step.square),
        "new": step.after and _owned(step.after),
    }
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
