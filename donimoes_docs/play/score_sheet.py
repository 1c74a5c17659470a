"""The score sheet at the end of a hand. `Sheet` in `scripts/player/score-sheet.js` describes it."""

from itertools import accumulate
from typing import Any

from donimoes_docs.engine.game.board import boards_of
from donimoes_docs.engine.game.game import AnyGame, AnyTable
from donimoes_docs.engine.game.match import Match
from donimoes_docs.engine.game.seats import seat_name
from donimoes_docs.engine.game.table import FACE_DOWN
from donimoes_docs.messages import Message, capitalised, joined
from donimoes_docs.tiles import Tile


def score_sheet(match: Match, view: AnyTable) -> dict[str, Any] | None:
    """`view` is the reader's. A game with no points and no tiles left to show has no sheet."""
    game, seats = match.game, range(1, len(view.hands) + 1)
    points = [hand.table.points for hand in match.hands]
    is_scored = has_points(match)
    if not (is_scored or any(_tiles_left(view, seat) for seat in seats)):
        return None
    before, move = match.past[-1]
    said = game.announce(before, move, match.table) or ()
    gains = [[_signed(gain) if gain else "" for gain in hand] for hand in points]
    totals = zip(*map(accumulate, zip(*points, strict=True)), strict=True)
    return {
        # On a board, the last position says more than the sheet does.
        "isOpen": not any(boards_of(view)),
        "ending": said if isinstance(said, str) else joined(" ", said),
        "seats": [_seat(game, view, seat, is_scored) for seat in seats],
        "aim": _aim(match) if is_scored else "",
        "gains": gains if is_scored else [],
        "totals": [[*map(_number, hand)] for hand in totals] if is_scored else [],
    }


def has_points(match: Match) -> bool:
    """Until somebody scores, nothing shows that a game has any."""
    is_scored = any(any(hand.table.points) for hand in match.hands)
    return is_scored and bool(match.game.score_name(0))


def _seat(game: AnyGame, view: AnyTable, seat: int, is_scored: bool) -> dict[str, Any]:
    points = view.points[seat - 1]
    parts = [*game.score_parts(view, seat)] if is_scored else []
    # What a game does not explain is still shown, so that the parts always add up.
    if parts and (rest := points - sum(part for _, part in parts)):
        parts.append((Message("Other points in this hand"), rest))
    is_out = not view.hands[seat - 1] and any(view.hands) and not any(boards_of(view))
    return {
        "name": seat_name(seat),
        "note": Message("Went out") if is_out else "",
        "tiles": joined(" ", _tiles_left(view, seat)),
        "parts": [[capitalised(label), _number(part)] for label, part in parts],
        "gain": _signed(points) if is_scored else "",
    }


def _tiles_left(view: AnyTable, seat: int) -> list[Tile]:
    tiles = (each for each in view.hands[seat - 1] if isinstance(each, Tile) and each != FACE_DOWN)
    return [] if any(boards_of(view)) else sorted(tiles, key=lambda tile: -tile.pips)


def _aim(match: Match) -> str:
    if match.table.declared_winners is not None:
        return ""
    if match.game.LOWEST_WINS:
        return Message("Points are penalties: the lowest total wins.")
    return Message("The highest total wins.")


def _number(points: int) -> str:
    return str(points).replace("-", "−")


def _signed(points: int) -> str:
    return "+" * (points > 0) + _number(points)
