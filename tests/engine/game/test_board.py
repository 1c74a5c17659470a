import pickle
from dataclasses import dataclass, replace
from random import Random

import pytest

from donimoes_docs import parse_diagram
from donimoes_docs.engine.bots.choice import bot_move
from donimoes_docs.engine.game.match import Match
from donimoes_docs.engine.game.news import verdict
from donimoes_docs.engine.game.pictures.table_scene import table_scene
from donimoes_docs.engine.game.square import read_square
from donimoes_docs.engine.game.table import FACE_DOWN
from donimoes_docs.engine.game.tile_count import tiles_in
from donimoes_docs.engine.records.replay import judge_record
from donimoes_docs.engine.records.writing import record_text
from donimoes_docs.gamekit import (
    Board,
    Dealer,
    Game,
    Move,
    Piece,
    Pile,
    Shape,
    Square,
    Table,
    Tile,
    board_scene,
    full_set,
)


def at(names):
    return [Square.named(name) for name in names.split()]


@dataclass(frozen=True)
class BoardTable(Table):
    board: Board = Board()  # noqa: RUF009


class Turning(Game):
    """Whoever turns up the last tile wins."""

    NOTATION = ("SQUARE",)

    def deal(self, dealer):
        squares = ["b2", "c2", "d2", "b3", "d3", "b4", "c4", "d4"]
        board, rest = dealer.cover(Board(5, 5), full_set(12), squares, face_down=True)
        return BoardTable(*dealer.deal(rest, 2), dealer.first(), (0, 0), board)

    def moves(self, table):
        return [Move(laid.squares[0]) for laid in table.board.tiles if laid.is_face_down]

    def play(self, table, move):
        after = table.but(board=table.board.flip(*move))
        return after.next_turn() if self.moves(after) else after.won_by(table.seat)


def test_every_square_of_an_endless_board_has_a_name():
    for square in [Square(row, column) for row in (-30, -1, 0, 99) for column in range(-60, 60)]:
        assert read_square(str(square)) == square
    assert [str(Square(-1, -1)), str(Square(0, 26))] == ["-a0", "aa1"]


def test_neighbours_rays_and_groups():
    board = Board(3, 3)
    assert list(board.neighbours("b1")) == at("c1 b2 a1")
    assert len(board.neighbours("b2", diagonal=True)) == len(Board().neighbours("a1", True)) == 8
    assert [*map(list, board.rays("a1", diagonal=True))] == [at("b1 c1"), at("a2 a3"), at("b2 c3")]
    assert board.groups(at("c3 a1 b2 b1")) == [at("a1 b1 b2"), at("c3")]
    assert len(board.groups(at("c3 a1 b2 b1"), diagonal=True)) == 1


def test_boards_with_the_same_things_are_equal():
    one = Board(4, 4).lay("62", "a1", "b1").lay(Tile(1, 3), "a2", "a3").put(Piece(1), "a1")
    other = Board(4, 4).put(Piece(1), "d4").lay("13", "a3", "a2").lay("26", "b1", "a1")
    other = other.move("d4", "a1")
    assert one == other == pickle.loads(pickle.dumps(one)) and hash(one) == hash(other)
    assert one != one.flip("a1") and one == one.flip("a1").flip("b1")
    assert one.lift("a3").numbers == dict(zip(at("a1 b1"), (6, 2), strict=True))


def test_each_placement_is_listed_once():
    assert len(Board(3, 3).placements([Tile(1, 2), Tile(4, 4)])) == 12 * 3
    board = Board().lay("62", "a1", "b1")
    moves = board.placements([Tile(0, 0)])
    assert len(set(moves)) == len(moves) == 16 and all(board.contacts(*move) for move in moves)
    assert board.contacts("15", "b2", "a2") == [(1, 2), (5, 6)]


def test_a_shape_is_turned_over_only_if_that_is_allowed():
    shape, board = Shape("s", ".##/##."), Board(3, 2)
    assert board.fits(shape) == [tuple(at("b1 c1 a2 b2"))]
    assert board.fits(shape.mirrored) == [tuple(at("a1 b1 b2 c2"))]
    assert len(board.fits(shape, turn_over=True)) == 2
    assert pickle.loads(pickle.dumps(shape)).squares == shape.squares
    with pytest.raises(ValueError, match="hang together"):
        Shape("x", "#.#")


def test_a_shape_moves_and_is_captured_whole():
    board = Board(4, 4).put(Piece(1, "i"), "a1", "a2").move("a2", "b3")
    assert board.squares_of(1) == at("b2 b3")
    assert board.put(Piece(2), "b2") == Board(4, 4).put(Piece(2), "b2")


def test_a_deal_covers_the_board_in_every_way():
    tilings = set()
    for seed in range(60):
        board, rest = Dealer(2, Random(seed)).cover(Board(4, 2), full_set(3))
        assert not board.empty and sorted([*rest, *tiles_in(board)]) == list(full_set(3))
        tilings.add(tuple(laid.squares for laid in board.tiles))
    assert len(tilings) == 5


def test_a_view_and_a_picture_hide_a_face_down_tile():
    game = Turning()
    table = Match.begin(game, 1).table
    view = game.view(table, 1)
    assert {laid.tile for laid in view.board.tiles} == {FACE_DOWN} and not view.board.numbers
    assert board_scene(table.board) == board_scene(view.board)


@pytest.mark.parametrize("seed", range(5))
def test_a_deal_onto_some_squares_replays_from_its_record(seed):
    match = Match.begin(Turning(), seed)
    while not match.is_over:
        match = match.playing(
            bot_move(match, ["greedy", "random"][match.table.seat - 1], Random(0))
        ).onward()
    worked = judge_record("turning", Turning, record_text("turning", match))
    assert (worked.status, verdict(match)) == ("verified", "Seat 2 wins.")
    assert worked.record.turns[-1].table.board == match.table.board


def test_a_bot_that_asks_for_earlier_gets_its_own_views():
    heard = []

    class Remembering(Turning):
        def greedy(self, view, moves, rng, earlier):
            heard.append(earlier[:])
            return moves[0]

    game = Remembering()
    first = Match.begin(game, 1)
    move = bot_move(first, "greedy", Random(0))
    bot_move(first.playing(move), "greedy", Random(0))
    assert heard == [[], [(game.view(first.table, 2), move)]]


def test_the_board_in_a_terminal_and_for_a_listener():
    board = Board(3, 2).lay("62", "a1", "b1").lay("00", "c1", "c2", face_down=True)
    scene = board_scene(board.put(Piece(1), "a1").put(Piece(2, 5), "b2"))
    assert scene.lines == ["   a   b    c", "1  6@1|2    ?", "            -", "2  .   (5)2 ?"]
    assert scene.alt.endswith("c1 and c2; seat 1's piece on a1; seat 2's die showing 5 on b2.")


def test_a_diagram_serves_as_a_picture_with_its_squares_named():
    class Typed(Turning):
        def picture(self, view):
            return replace(parse_diagram("1|2\n\n3|4"), origin=(4, 7))

    boxes = dict(table_scene(Typed(), None).targets)
    assert boxes["a2"][:2] == boxes["34"][:2]


@pytest.mark.parametrize(("size", "zoom"), [((4, 4), 1.5), ((5, 4), 1), ((), 1)])
def test_only_a_small_board_is_drawn_larger(size, zoom):
    table = BoardTable(((), ()), Pile(), 1, (0, 0), Board(*size))
    assert dict(table_scene(Turning(), table).targets)["a1"].width == zoom


def test_the_record_of_a_game_without_points_claims_only_its_winners():
    match = Match.begin(Turning(), 1)
    while match.table.turn:
        match = match.playing(match.legal_moves()[0])
    text = record_text("turning", match)
    assert "winners: 2" in text and "scores" not in text


def test_a_pile_that_is_used_up_says_so():
    with pytest.raises(IndexError, match="all 2 in this pile have been drawn"):
        Pile((3, 5), taken=2).draw()
