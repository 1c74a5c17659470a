"""The parts of a turn, as people type them. A move's squares are in reading order."""

from donimoes_docs.diagnostics import quoted
from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.game.square import Square, read_square
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.games.tetromino_road.board import HIGHEST
from donimoes_docs.messages import Message, listing
from donimoes_docs.tiles import TileName, read_numbers, tile_name

END = Move("end")
PLACEMENTS = ("`52 d1 d2`", "`token b4`", "`tetromino a1 b1 c1 b2`")
_FORMS = ("`mark b2`", "`end`", "`pass`", *PLACEMENTS)


def parse(text: str, forms: tuple[str, ...] = _FORMS) -> Move | Refusal:
    """`forms` are what to suggest for text that is no move."""
    verb, *names = text.lower().replace(",", " ").split() or [""]
    spots = [spot for spot in map(read_square, names) if spot]
    match verb, spots:
        case _ if len(spots) < len(names):
            pass
        # A tetromino of the wrong size can be read, and is left for the rules to refuse.
        case ("end" | "pass", []) | ("token" | "mark", [_]) | ("tetromino", [_, *_]):
            return Move(verb, *sorted(spots))
        case _, [one, other] if numbers := read_numbers(verb):
            if max(numbers) > HIGHEST:
                return Refusal(Message("{tile} is not in the double-6 set", tile=verb))
            return Move(tile_name(*numbers[:: -1 if other < one else 1]), *sorted(spots))
    typed, either = quoted(text.strip()), listing(forms, "or")
    return Refusal(Message("cannot read {text}: write {forms}", text=typed, forms=either))


def kind_of(move: Move) -> str:
    """`domino`, or else the move's first word."""
    return "domino" if isinstance(move[0], TileName) else str(move[0])


def spots_of(move: Move) -> list[Square]:
    return [word for word in move if isinstance(word, Square)]


def numbers_of(domino: Move) -> tuple[int, int]:
    """In the order of its squares."""
    first, second = map(int, str(domino[0]))
    return first, second
