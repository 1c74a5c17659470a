from dataclasses import replace
from functools import cache
from random import Random

import pytest

from donimoes_docs.diagram.drawing.scene import PieceTracker
from donimoes_docs.engine.bots.playtest import playtest
from donimoes_docs.engine.examples.phrase import Phrase
from donimoes_docs.engine.game.match import Match
from donimoes_docs.engine.game.moves import Move
from donimoes_docs.engine.game.pictures.board_scene import board_scene
from donimoes_docs.engine.game.pictures.table_scene import whole_scene
from donimoes_docs.engine.game.pieces import at_top_left
from donimoes_docs.engine.game.table import Pile
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.games.tetromino_road import roads, rules
from donimoes_docs.games.tetromino_road.board import DARK, LIGHT, SHAPES, Marker, RoadBoard
from donimoes_docs.games.tetromino_road.game import TetrominoRoad
from donimoes_docs.games.tetromino_road.position import read_boards
from donimoes_docs.games.tetromino_road.rules import RoadTable
from donimoes_docs.tiles import Tile, tile_name

GAME = TetrominoRoad()
SQUARES = RoadBoard().squares
# The 53 on c1 and d1 forces b2.
THREAT = "6|6\n\n. l\n\n. # # #"


def board_of(text):
    return read_boards([Phrase(line, n) for n, line in enumerate(text.split("\n"), 1)], None)[0]


def position(board, dark=((3, 5),), light=((0, 0),), boneyard=()):
    hands = [tuple(Tile(*tile) for tile in tiles) for tiles in (dark, light, boneyard)]
    board = board_of(board)
    points = board.laid_by(DARK), board.laid_by(LIGHT)
    return RoadTable(tuple(hands[:2]), Pile(hands[2]), 1, points, board, DARK)


def after(state, moves):
    for text in moves.split(", "):
        assert not isinstance(state, Refusal), state
        state = GAME.play(state, GAME.parse(text))
    return state


@cache
def played_states():
    states = []
    for seed in range(8):
        rng = Random(seed)
        states.append(state := Match.begin(GAME, seed).table)
        while seat := state.turn:
            moves = GAME.moves(state)
            move = rng.choice(moves) if seed else GAME.greedy(GAME.view(state, seat), moves, rng)
            states.append(state := GAME.play(state, move))
    return states


def around(spot):
    return RoadBoard().neighbours(spot)


def are_joined(ends, over):
    reached = [*ends][:1]
    for spot in reached:
        reached += [near for near in around(spot) if near in over and near not in reached]
    return set(ends) <= set(reached)


def forced_by_the_book(board):
    """The rule as it is written, a square at a time."""
    numbers, road = board.numbers, sorted(board.roads)
    free = set(SQUARES) - set(numbers)
    open_squares = free - set(road)
    for spot in sorted(open_squares):
        needs = {
            3 * len(around(number)) - sum(numbers.get(near, 0) for near in around(number))
            for number in around(spot)
            if number in numbers and free.intersection(around(number)) == {spot}
        }
        if (
            len(needs) > 1
            or needs - set(range(7))
            or not open_squares.intersection(around(spot))
            or not are_joined(road, free - {spot})
        ):
            yield spot


def test_there_are_nineteen_ways_to_turn_the_seven_pieces():
    dark, light = (
        {at_top_left(way): shape for shape in SHAPES[seat] for way in RoadBoard().fits(shape)}
        for seat in (DARK, LIGHT)
    )
    assert len(dark) == len(light) == 19
    trades = {(piece, light[way]) for way, piece in dark.items()}
    assert sorted(map("".join, trades)) == ["II", "JL", "LJ", "OO", "SZ", "TT", "ZS"]


@pytest.mark.slow
def test_the_one_walk_forces_what_the_written_rule_does():
    boards = [state.board for state in played_states()[::4]]
    assert sum(bool(roads.forced(board)) for board in boards) > 20
    for board in boards:
        assert list(roads.forced(board)) == list(forced_by_the_book(board))


def test_the_order_of_marking_never_changes_what_is_forced():
    rng = Random(0)
    for state in played_states()[::2]:
        board = state.board
        while now := roads.forced(board):
            board = board.put(Marker(), rng.choice([*now]))
        rounds = roads.forced_rounds(state.board.numbers, state.board.roads)
        assert board.roads == state.board.roads.union(*rounds)


def test_sums_and_the_network_hold_and_nothing_is_forced_between_turns():
    for state in played_states():
        numbers = state.board.numbers
        for spot in numbers:
            if all(near in numbers for near in around(spot)):
                assert sum(numbers[near] for near in around(spot)) == 3 * len(around(spot))
        if not state.placed:
            free = [spot for spot in SQUARES if spot not in numbers]
            assert are_joined(free, set(free))
            assert not roads.forced(state.board)


def test_the_listed_dominoes_are_exactly_those_that_can_be_placed():
    tile = Tile(1, 4)
    tries = [
        Move(tile_name(*numbers), one, other)
        for one in SQUARES
        for other in around(one)
        for numbers in ((1, 4), (4, 1))
        if one < other
    ]
    for state in played_states()[::20]:
        if not state.board.winner:
            legal = {m for m in tries if not isinstance(rules.place(state.board, DARK, m), Refusal)}
            assert set(rules.legal_dominoes(state.board, [tile])) == legal


def test_the_terminals_board_reads_back_as_an_example():
    for state in played_states()[::5]:
        if state.board.tiles:
            rows = [line[3:] for line in board_scene(state.board).lines[1:]]
            assert board_of("\n".join(rows)) == state.board


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("end", "you must place a domino first"),
        ("12 h1 h2", "seat 1 does not hold the 21"),
        ("35 h1 h2, 00 a8 b8", "you have placed this turn's domino"),
        ("token h1, token h2", "you have placed this turn's token"),
        ("mark h1", "h1 is not forced"),
        ("pass", "only gives up a forced token"),
        ("53 c1 d1, mark b2, token h1", "lay a tetromino over it, or `pass`"),
        ("53 c1 d1, mark b2, tetromino b3 c3 d3 e3", "lay a tetromino over it, or `pass`"),
    ],
)
def test_a_turn_refuses(moves, reason):
    assert reason in after(position(f"{THREAT} l", dark=[(3, 5), (0, 0)]), moves).reason


def test_ending_a_turn_marks_the_roads_and_draws_to_three():
    state = after(position("6|6", boneyard=[(0, 1), (0, 2), (0, 3), (0, 4)]), "53 c1 d1, end")
    assert [*map(str, state.board.roads)] == ["b2"]
    assert (len(state.hands[0]), len(state.boneyard), state.turn) == (3, 1, 2)


def test_a_forced_token_may_be_covered_out_of_turn_and_the_turn_goes_on():
    state = after(position(THREAT), "53 c1 d1, end")
    assert state.turn == 2
    assert [str(move) for move in GAME.moves(state)] == ["tetromino b2 b3 c3 d3", "pass"]
    state = after(state, "tetromino b2 b3 c3 d3")
    assert (state.board.laid_by(LIGHT), state.board.spare_tokens(LIGHT)) == (1, 3)
    assert state.turn == 1
    assert after(state, "token h1, end").turn == 2


@pytest.mark.parametrize(("board", "moves"), [(THREAT, ", pass"), ("6|6\n\n. l", "")])
def test_a_forced_token_that_is_not_covered_goes_back(board, moves):
    state = after(position(board), f"53 c1 d1, mark b2{moves}")
    assert (state.board.spare_tokens(LIGHT), state.turn) == (3, 1)
    assert "b2" in map(str, state.board.roads)


def test_two_turns_with_nothing_placed_end_the_game():
    state = position("L L L L", dark=(), light=())
    assert after(state, "end, token h8, end, end").turn == 2
    assert (over := after(state, "end, end")).turn is None
    assert GAME.winners(over.points, [over]) == (2,)
    drawn = after(position(".", dark=(), light=()), "end, end")
    assert drawn.turn is None and GAME.winners(drawn.points, [drawn]) == (1, 2)


def test_the_fourth_tetromino_ends_the_game_at_once():
    state = position("D D D D . D D\n\n. . . . . D D\n\nD D D\n\n. D\n\n.\n\nd #\n\n. # #")
    state = after(state, "tetromino a6 b6 b7 c7")
    assert state.turn is None
    assert state.points == (4, 0)
    assert GAME.counts([state]).tallies["turns"] == 1
    assert GAME.counts([state]).rates == {"games ended by four tetrominoes": (1, 1)}


def test_a_seat_sees_nothing_of_the_other_hand_or_the_boneyard():
    changed = 0
    for state in [state for state in played_states()[::10] if state.turn]:
        for seat in 1, 2:
            own, other = state.hands[seat - 1], state.hands[2 - seat]
            unseen = (*other, *state.boneyard.order[state.boneyard.taken :])[::-1]
            hands = own, unseen[: len(other)]
            redealt = replace(
                state,
                hands=hands if seat == 1 else hands[::-1],
                boneyard=Pile(unseen[len(other) :]),
            )
            changed += redealt.hands != state.hands
            assert GAME.view(redealt, seat) == GAME.view(state, seat)
            if seat == state.turn:
                assert GAME.moves(redealt) == GAME.moves(state)
    assert changed > 50


def test_a_fourth_tetromino_out_of_turn_ends_the_game_too():
    three = "\n\nL L L L . L L\n\n. . . . . L L\n\nL L L\n\nL"
    state = after(position(THREAT.replace(". # # #", ". # #\n\n. . #") + three), "53 c1 d1, end")
    state = after(state, "tetromino b2 b3 c3 c4")
    assert (state.turn, state.points) == (None, (0, 4))
    assert GAME.counts([state]).tallies["tetrominoes laid out of turn"] == 1


def test_a_domino_keeps_its_identity_from_the_hand_to_the_board():
    tracker, start = PieceTracker(), position(".")
    numbers = [
        number
        for state in (start, after(start, "53 a1 a2"))
        for number, _, piece in tracker.changes(
            whole_scene(GAME, state, (0, 0), ["One", "Two"]).pieces
        )
        if piece and getattr(piece.look, "faces", ()) == (5, 3)
    ]
    assert len(numbers) == 2 and len(set(numbers)) == 1


@pytest.mark.slow
@pytest.mark.parametrize("seat", [1, 2])
def test_the_greedy_bot_beats_the_random_one(seat):
    bots = ["random"] * 2
    bots[seat - 1] = "greedy"
    assert playtest(GAME, bots, games=8, seed=1).wins[seat] >= 7
