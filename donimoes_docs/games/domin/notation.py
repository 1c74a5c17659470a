"""A move, as people type it: `fire b1`, `wild ice b1`, `season fall`, `cross claim a1`."""

from donimoes_docs.diagnostics import nearest, quoted
from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.game.square import read_square
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.games.domin.pieces import AIMED_SPELLS, NAMING_PIECES, PLACED, WEIGHTS, choices
from donimoes_docs.messages import Message, listing


def parse(text: str) -> Move | Refusal:
    """It says which word is amiss, as there are too many forms to show them all."""
    piece, *words = text.lower().split() or [""]
    if piece not in WEIGHTS:
        near = nearest(piece, WEIGHTS)
        hint = Message("the choices are {choices}", choices=listing(sorted(WEIGHTS)))
        hint = Message("did you mean `{word}`?", word=near) if near else hint
        return Refusal(
            Message("{word} is no piece of Domin; {hint}", word=quoted(piece), hint=hint)
        )
    move = Move(piece)
    if names := choices(piece):
        # `wild xenon a1` can be read, and is left for the rules to refuse.
        if not words or words[0] not in (WEIGHTS if piece in NAMING_PIECES else names):
            either = listing(names, "or")
            return Refusal(Message("after `{piece}`, name {choices}", piece=piece, choices=either))
        move = Move(piece, words.pop(0))
    if piece in PLACED or move[-1] in AIMED_SPELLS:
        square = read_square(words.pop(0)) if words else None
        if square is None:
            return Refusal(Message("`{move}` needs a square, as in `{move} b1`", move=str(move)))
        move = Move(*move, square)
    if words:
        rest = quoted(" ".join(words))
        return Refusal(Message("{words} is left over after `{move}`", words=rest, move=str(move)))
    return move
