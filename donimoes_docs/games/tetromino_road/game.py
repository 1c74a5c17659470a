"""Tetromino Road: its rules, with its picture, its bot and what a playtest counts."""

from collections import Counter
from collections.abc import Sequence

from donimoes_docs.engine.game.game import Counts
from donimoes_docs.games.tetromino_road import bot, pictures, story
from donimoes_docs.games.tetromino_road.bitboard import square
from donimoes_docs.games.tetromino_road.rules import RoadTable, Rules, winner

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
    picture = pictures.picture
    announce = story.announce
    greedy = bot.greedy

    def counts(self, hands: Sequence[RoadTable]) -> Counts:
        (table,) = hands
        events = Counter(table.events)
        for board, spot in table.marked:
            cause, _ = story.explain(board, spot)
            events[cause] += 1
            events["forced back"] += board.token_owner(square(spot)) is not None
        by_four = int(winner(table.board) is not None)
        # A winning turn is never ended.
        events["turn"] += by_four
        tallies = {name: events[event] for event, name in _TALLIES.items()}
        return Counts(tallies, {"games ended by four tetrominoes": (by_four, 1)})
