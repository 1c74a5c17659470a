"""Write a hand that has been played as a `record` block."""

from collections.abc import Iterable, Iterator

from donimoes_docs.diagram.model import Diagram
from donimoes_docs.engine.game.board import LaidTile
from donimoes_docs.engine.game.game import typed_value
from donimoes_docs.engine.game.match import Breach, Match, outright_result
from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.game.table import Pile
from donimoes_docs.engine.records.text import MOST_MOVES

_START_OF_AN_ENDLESS_HAND = 60


def write_record(name: str, match: Match) -> str:
    """The hand that is on the table, as far as it has gone. `name` is the game's id."""
    return _fenced(record_text(name, match))


def record_text(name: str, match: Match) -> str:
    claims = {
        "scores": " ".join(map(str, match.table.points)),
        "over": "no" if match.table.turn else "yes",
    }
    if match.table.declared_winners is not None:
        claims["winners"] = str(outright_result(match.game, match.table))
        if not any(match.table.points):
            del claims["scores"]
    return _text([*_keys(name, match), *claims.items()], match.moves)


def breach_record(name: str, breach: Breach) -> str:
    """With the move at fault, which may draw anything. An endless hand is cut short."""
    match, moves = breach.match, breach.match.moves
    moves += ((match.table.seat, breach.move),) if breach.move else ()
    shown = moves[:_START_OF_AN_ENDLESS_HAND] if len(moves) > MOST_MOVES else moves
    return _fenced(_text(_keys(name, match, has_whole_piles=True), shown))


def _text(keys: Iterable[tuple[str, object]], moves: Iterable[tuple[int, Move]]) -> str:
    values = dict(keys)
    diagrams = [values.pop(key) for key in list(values) if isinstance(values[key], Diagram)]
    lines = [f"{key}: {value}" for key, value in values.items() if value != ""]
    lines += [f"\n{diagram}" for diagram in diagrams]
    return "\n".join([*lines, "", *(f"{seat}: {move}" for seat, move in moves)])


def _fenced(text: str) -> str:
    return f"```record\n{text}\n```\n"


def _keys(name: str, match: Match, has_whole_piles: bool = False) -> Iterator[tuple[str, object]]:
    game, table = match.game, match.table
    yield "game", name
    for option in game.OPTIONS:
        value = getattr(game, option.keyword)
        is_told_by_hands = option.name == "players" and "hands" in match.dealer.settled
        usual = len(table.hands) if is_told_by_hands else option.default
        if value != usual:
            yield option.name, typed_value(value)
    piles = [
        pile for pile in vars(table).values() if isinstance(pile, Pile) and not has_whole_piles
    ]
    for key, settled in match.dealer.settled.items():
        if isinstance(settled, Pile):
            taken = next((pile.taken for pile in piles if pile.order is settled.order), None)
            yield key, " ".join(map(str, settled.order[:taken]))
        elif key == "hands" and isinstance(settled, tuple):
            yield key, " / ".join(" ".join(map(str, hand)) for hand in settled)
        elif key == "board" and isinstance(settled, list):
            yield key, _diagram(settled)
        else:
            yield key, settled


def _diagram(tiles: list[LaidTile]) -> Diagram:
    ends = [((one.column, -one.row), (other.column, -other.row)) for (one, other), _, _ in tiles]
    halves = (zip(pair, laid.numbers, strict=True) for pair, laid in zip(ends, tiles, strict=True))
    return Diagram.of_table(dict(half for tile in halves for half in tile), ends)
