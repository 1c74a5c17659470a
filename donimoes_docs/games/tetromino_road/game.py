"""Tetromino Road: its rules, with its picture, its news, its bot and what a playtest counts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from donimoes_docs.gamekit import (
    Counts,
    Message,
    Move,
    Scene,
    Square,
    board_scene,
    boneyard_note,
    capitalised,
    in_rows,
    joined,
    listing,
    noted,
    piece_row,
    plural,
    stacked,
    titled,
)
from donimoes_docs.games.tetromino_road import bot
from donimoes_docs.games.tetromino_road.board import (
    COLOURS,
    DARK,
    SHAPES,
    TO_WIN,
    RoadBoard,
    Tetromino,
    Token,
)
from donimoes_docs.games.tetromino_road.roads import explain, forced
from donimoes_docs.games.tetromino_road.rules import (
    MOST_IDLE_TURNS,
    RoadTable,
    Rules,
    kind_of,
    legal_dominoes,
    legal_tetrominoes,
)

PLACEMENTS = "domino", "token", "tetromino"
_TALLIES = {
    "sum": "roads: a sum out of reach",
    "clash": "roads: two sums that clash",
    "isolation": "roads: no open neighbour",
    "bottleneck": "roads: the only path",
    "turn": "turns",
    "no domino": "turns with no legal domino",
    "domino": "dominoes placed",
    "token": "tokens placed",
    "forced back": "tokens forced back",
    "tetromino": "tetrominoes laid in turn",
    "out of turn": "tetrominoes laid out of turn",
}


class TetrominoRoad(Rules):
    def picture(self, view: RoadTable) -> Scene:
        seat, supply = view.turn or DARK, view.board.supply
        row = titled(supply_scene(supply, seat), supply_title(seat))
        key = Message(". empty   # road marker   d l tokens   D L tetrominoes")
        # In a column beside the board, the supply leaves a phone more room for the squares.
        column = stacked(supply_scene(piece, seat, 0.38) for piece in supply)
        column = replace(column, alt=row.alt, lines=["", key, *row.lines, *_typing_help(view)])
        ringed = [*forced(view.board)] if view.turn else []
        ringed = [view.threatened] if view.threatened else ringed
        board = board_scene(view.board, ringed, colours=dict.fromkeys(ringed, "orange"))
        return noted(in_rows([board, column]), boneyard_note(view), *_notes(view))

    def picture_hand(self, view: RoadTable, seat: int) -> Scene:
        """Beside the tiles that the seat can see is one of its spare tokens, to pick up."""
        tiles = super().picture_hand(view, seat)
        if not (tiles.targets and view.board.spare_tokens(seat)):
            return tiles
        token = piece_row([Token(seat, "token")])
        return replace(in_rows([tiles, token]), alt=tiles.alt, lines=tiles.lines)

    def score_name(self, score: int) -> str:
        return plural("{count} tetromino", "{count} tetrominoes", score)

    def prompt(self, view: RoadTable) -> str:
        if view.threatened:
            return _threat(view.threatened)
        extras = [Message("a token")] if view.may_place_token else []
        if legal_tetrominoes(view.board, view.seat):
            extras.append(Message("a tetromino"))
        said = [Message("You may place {pieces}.", pieces=listing(extras))] if extras else []
        if "domino" not in view.placed and any(legal_dominoes(view.board, view.hand)):
            said.insert(0, Message("Place a domino."))
        if forced(view.board):
            said.append(Message("Ringed squares become road when you end the turn."))
        return joined(" ", said)

    def announce(self, before: RoadTable, move: Move, after: RoadTable) -> Sequence[str]:
        seat, who = before.seat, _player(before.seat)
        is_placed = kind_of(move) in PLACEMENTS
        said = [*deed(who, seat, before.board, move, after.board)] if is_placed else []
        for board, at in after.marked[len(before.marked) :]:
            said.append(Message("{square} becomes road: {why}.", square=at, why=explain(board, at)))
            said += _taken_back(board, [at])
        if after.threatened:
            said.append(_threat(after.threatened))
        if after.mover != before.mover and "domino" in before.placed:
            said.append(
                Message("{who} ends the turn.", to_you="You end the turn.", who=who, seat=seat)
            )
        elif after.mover != before.mover:
            said.append(
                Message(
                    "{who} ends the turn, with no legal domino.",
                    to_you="You end the turn, with no legal domino.",
                    who=who,
                    seat=seat,
                )
            )
        if after.idle_turns == MOST_IDLE_TURNS:
            said.append(Message("Two turns have passed with nothing placed, so the game is over."))
        return said

    def greedy(self, view: RoadTable, moves: Sequence[Move], rng: Random) -> Move:
        return bot.choose(view.board, view.seat, moves, rng)

    def counts(self, hands: Sequence[RoadTable]) -> Counts:
        (table,) = hands
        events = Counter([*table.events, *(forced(board)[at] for board, at in table.marked)])
        events["forced back"] = sum(at in board.tokens for board, at in table.marked)
        by_four = int(bool(table.board.winner))
        # A winning turn is never ended.
        events["turn"] += by_four
        tallies = {name: events[event] for event, name in _TALLIES.items()}
        return Counts(tallies, {"games ended by four tetrominoes": (by_four, 1)})


def supply_title(seat: int) -> Message:
    return Message("The supply to choose from, {side} side up", side=COLOURS[seat])


def supply_scene(supply: str, seat: int, zoom: float = 0.52) -> Scene:
    row = piece_row([Tetromino(seat, shape) for shape in SHAPES[seat] if shape in supply], zoom)
    facts = {"pieces": listing(supply), "side": COLOURS[seat]}
    return replace(row, alt=Message("The tetrominoes {pieces}, {side} side up.", **facts))


def _notes(view: RoadTable) -> Iterator[Message]:
    for seat in COLOURS:
        spare, who = view.board.spare_tokens(seat), _player(seat)
        yield plural(
            "{who} holds {count} token.",
            "{who} holds {count} tokens.",
            spare,
            to_you="You ({side}) hold {tokens}.",
            who=who,
            seat=seat,
            side=COLOURS[seat],
            tokens=plural("{count} token", "{count} tokens", spare),
        )
    if view.threatened:
        yield _threat(view.threatened)


def _typing_help(view: RoadTable) -> Iterator[Message]:
    """For a terminal, which has no prompt and no buttons."""
    if view.turn and not view.threatened:
        if now := listing(forced(view.board)):
            yield Message(
                "Forced: {squares}. `mark` one square, or `end` marks them all.", squares=now
            )
        left = [] if "domino" in view.placed else [Message("a domino")]
        left += [Message("a token")] if view.may_place_token else []
        left.append(Message("tetrominoes"))
        yield Message("Still open this turn: {pieces}; then `end`.", pieces=listing(left))


def _player(seat: int) -> Message:
    return Message("Seat {seat} ({side})", seat=seat, side=COLOURS[seat])


def _threat(at: Square) -> Message:
    return Message("The token on {square} is forced: its owner lays over it or passes.", square=at)


def describe(move: Move) -> Message:
    """What is placed, and where."""
    at = move.in_reading_order.squares
    if move[0] == "token":
        return Message("a token on {square}", square=at[0])
    if move[0] == "tetromino":
        return Message("a tetromino on {squares}", squares=listing(at[:8]))
    tile = move.in_reading_order[0]
    return Message("the {tile} on {one} and {other}", tile=tile, one=at[0], other=at[1])


def deed(who: str, seat: int, before: RoadBoard, move: Move, after: RoadBoard) -> Iterator[Message]:
    """Of a piece placed."""
    if move[0] != "tetromino":
        yield Message(
            "{who} places {piece}.",
            to_you="You place {piece}.",
            who=who,
            seat=seat,
            piece=describe(move),
        )
        return
    piece, at = after.pieces[move.squares[0]].kind, listing(move.squares)
    yield Message(
        "{who} lays the {piece} on {squares}.",
        to_you="You lay the {piece} on {squares}.",
        who=who,
        seat=seat,
        piece=piece,
        squares=at,
    )
    yield from _taken_back(before, move.squares)
    if after.winner:
        facts = {"number": TO_WIN, "side": COLOURS[after.winner]}
        yield Message("That makes {number} tetrominoes, so {side} wins.", **facts)


def _taken_back(board: RoadBoard, covered: Sequence[Square]) -> Iterator[Message]:
    for seat, colour in COLOURS.items():
        if tokens := sorted(board.tokens_of(seat).intersection(covered)):
            yield plural(
                "{side} takes back the token on {squares}.",
                "{side} takes back the tokens on {squares}.",
                len(tokens),
                side=capitalised(colour),
                squares=listing(tokens),
            )
