"""A move in words, and why a square is forced, for the page and the table alike."""

from collections.abc import Iterator, Sequence

from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.game.square import Square, list_squares
from donimoes_docs.games.tetromino_road import rules
from donimoes_docs.games.tetromino_road.bitboard import (
    EVERYWHERE,
    Squares,
    first_parted,
    spots,
    square,
)
from donimoes_docs.games.tetromino_road.board import DARK, HIGHEST, LIGHT, SIDES, Board, Side
from donimoes_docs.games.tetromino_road.notation import kind_of, spots_of
from donimoes_docs.games.tetromino_road.rules import RoadTable, Rules
from donimoes_docs.games.tetromino_road.sums import Sum
from donimoes_docs.messages import Message, capitalised, plural


def announce(game: Rules, before: RoadTable, move: Move, after: RoadTable) -> Sequence[str]:
    who = player(before.side)
    is_placing = kind_of(move) in ("domino", "token", "tetromino")
    said = list(deed(who, before.board, move, after.board)) if is_placing else []
    for board, spot in after.marked[len(before.marked) :]:
        _, why = explain(board, spot)
        said.append(Message("{square} becomes road: {why}.", square=spot, why=why))
        said += _taken_back(board, square(spot))
    if after.threatened:
        said.append(threat(after.threatened))
    if after.mover != before.mover and "domino" in before.placed:
        said.append(Message("{who} ends the turn.", who=who))
    elif after.mover != before.mover:
        said.append(Message("{who} ends the turn, with no legal domino.", who=who))
    if after.idle_turns == rules.MOST_IDLE_TURNS:
        said.append(Message("Two turns have passed with nothing placed, so the game is over."))
    return said


def player(side: Side) -> Message:
    return Message("Seat {seat} ({side})", seat=side + 1, side=SIDES[side])


def threat(spot: Square) -> Message:
    return Message(
        "The token on {square} is forced: its owner lays over it or passes.", square=spot
    )


def describe(move: Move) -> Message:
    """What is placed, and where."""
    at = spots_of(move)
    if move[0] == "token":
        return Message("a token on {square}", square=at[0])
    if move[0] == "tetromino":
        return Message("a tetromino on {squares}", squares=list_squares(at[:8]))
    return Message("the {tile} on {one} and {other}", tile=move[0], one=at[0], other=at[1])


def deed(who: str, before: Board, move: Move, after: Board) -> Iterator[Message]:
    """Of a piece placed."""
    if move[0] != "tetromino":
        yield Message("{who} places {piece}.", who=who, piece=describe(move))
        return
    side, piece, shape = after.tetrominoes[-1]
    at = list_squares(spots(shape))
    yield Message("{who} lays the {piece} on {squares}.", who=who, piece=piece, squares=at)
    yield from _taken_back(before, shape)
    if rules.winner(after) == side:
        yield Message(
            "That makes {number} tetrominoes, so {side} wins.",
            number=rules.TO_WIN,
            side=SIDES[side],
        )


def _taken_back(board: Board, covered: Squares) -> Iterator[Message]:
    for side in DARK, LIGHT:
        if tokens := spots(board.tokens[side] & covered):
            yield plural(
                "{side} takes back the token on {squares}.",
                "{side} takes back the tokens on {squares}.",
                len(tokens),
                side=capitalised(SIDES[side]),
                squares=list_squares(tokens),
            )


def explain(board: Board, spot: Square) -> tuple[str, Message]:
    """The first rule that forces a square: a playtest's name for it, and how it applies."""
    gap = square(spot)
    waiting = rules.last_chances(board, gap)
    if hopeless := next((s for s in waiting if not 0 <= s.lack <= HIGHEST), None):
        return "sum", Message("{need}, and no domino has one", need=_need(board, hopeless))
    if rival := next((s for s in waiting if s.lack != waiting[0].lack), None):
        one, other = _need(board, waiting[0]), _need(board, rival)
        return "clash", Message("{need}, but {other}", need=one, other=other)
    if gap & rules.no_domino_fits(board):
        return "isolation", Message("it has no open neighbour, so no domino fits")
    start, end = first_parted(board.roads, EVERYWHERE ^ board.covered ^ gap)
    why = Message(
        "every path between the roads on {one} and {other} crosses it", one=start, other=end
    )
    return "bottleneck", why


def _need(board: Board, waiting: Sum) -> Message:
    working = " − ".join(map(str, [waiting.total, *waiting.terms]))
    return Message(
        "the {number} on {square} needs {sum} there",
        number=board.numbers[waiting.spot],
        square=waiting.spot,
        sum=f"{working} = {waiting.lack}".replace("-", "−"),
    )


def why_not(board: Board, spot: Square) -> str:
    """For an author: what spares a square that marking has left alone."""
    at = square(spot)
    if at & board.covered:
        return "a domino covers it"
    if at & board.roads:
        return "it is road already"
    waiting = rules.last_chances(board, at)
    sums = f"a {waiting[0].lack} there would meet every sum" if waiting else "no sum depends on it"
    return f"{sums}, it has an open neighbour, and no two roads need it to join them"
