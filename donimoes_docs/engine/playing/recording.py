"""Write a hand that has been played as a `record` block."""

from collections.abc import Iterator

from donimoes_docs.engine.playing.match import Match
from donimoes_docs.engine.playing.table import Pile


def write_record(name: str, match: Match, *, claims: bool = True) -> str:
    """The hand that is on the table, as far as it has gone. `name` is the game's id."""
    lines = [f"{key}: {value}" for key, value in _keys(name, match) if value != ""]
    if claims:
        lines.append(f"scores: {' '.join(map(str, match.table.points))}")
        lines.append(f"over: {'no' if match.table.turn else 'yes'}")
    moves = [f"{seat}: {move}" for seat, move in match.moves]
    return "\n".join(["```record", *lines, "", *moves, "```", ""])


def _keys(name: str, match: Match) -> Iterator[tuple[str, object]]:
    game, table = match.game, match.table
    yield "game", name
    for option in game.OPTIONS:
        value = getattr(game, option.keyword)
        usual = len(table.hands) if option.name == "players" else option.default
        if value != usual:
            yield option.name, ("yes" if value else "no") if isinstance(value, bool) else value
    piles = [pile for pile in vars(table).values() if isinstance(pile, Pile)]
    for key, settled in match.dealer.settled.items():
        if isinstance(settled, Pile):
            taken = next((pile.taken for pile in piles if pile.order is settled.order), None)
            yield key, " ".join(map(str, settled.order[:taken]))
        elif key == "hands" and isinstance(settled, tuple):
            yield key, " / ".join(" ".join(map(str, hand)) for hand in settled)
        else:
            yield key, settled
