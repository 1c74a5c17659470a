import pytest

from donimoes_docs import parse_diagram
from donimoes_docs.engine.bots.playtest import playtest
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.game.game import Game, Option
from donimoes_docs.engine.game.moves import Move, read_move
from donimoes_docs.engine.game.pictures.scene_parts import tile_row
from donimoes_docs.engine.game.referee import Unclear, make_move
from donimoes_docs.engine.game.square import Square
from donimoes_docs.engine.game.table import Pile, Table
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.games.draw.game import Draw
from donimoes_docs.play.sessions.game_session import GameSession
from donimoes_docs.play.sessions.move_session import MoveSession
from donimoes_docs.tiles import Tile, full_set
from tests.built_in import load_puzzle


def puzzle_session(text):
    puzzle = load_puzzle("unmatched")
    return MoveSession(puzzle, puzzle.start(parse_diagram(text)))


def test_a_puzzle_is_played_refused_and_undone():
    session = puzzle_session("2|0\n\n  1 3|4\n  -\n  6")
    start = session.scene()
    assert session.play("16U").reason == "16U runs into the 20"
    assert session.play("").reason and not session.undo()
    assert session.play("20R") == [] and session.scene().text() != start.text()
    assert session.undo() and session.scene() == start


def test_hints_lead_to_the_goal():
    session, said = puzzle_session("1|2\n\n  3|4"), []
    while not session.is_over:
        said = session.play(session.advise(Budget(states=1000)).move)
    assert said == ["Solved!"]


def test_undo_takes_back_the_bots_replies_and_changes_no_later_deal():
    session = GameSession(Draw(), [None, "greedy"], seed=3)
    start = session.scene()
    assert isinstance(session.play("99"), Refusal) and not session.undo()
    assert session.play(session.moves()[0])[0].startswith("Seat 1 ")
    assert session.undo() and session.scene().text() == start.text()
    while not session.is_over:
        said = session.play(str(session.hint()))
    assert said[-1] == f"Seat {session.match.winners[0]} wins."
    assert not session.moves() and isinstance(session.play("pass"), Refusal)


class Shedding(Game):
    """Discard a tile, to the left or the right, for its pips. Its `play` checks nothing."""

    NOTATION = ("TILE", "TILE left|right|up")
    size = Option(3, "Tiles each.")

    def deal(self, dealer):
        return Table(*dealer.deal(full_set(6), self.size), dealer.first(), (0, 0))

    def moves(self, table):
        return [Move(tile, side) for tile in table.hand for side in ("left", "right")]

    def play(self, table, move):
        after = table.without(move[0]).scoring(table.seat, move[0].pips * (move[1] == "left"))
        return after.next_turn() if any(after.hands) else after.ended()

    def picture(self, view):
        return tile_row([])


def test_a_game_of_four_methods_has_a_bot_and_a_session():
    assert playtest(Shedding(size=12), ["greedy", "random"], 7, seed=1).wins[1] >= 6
    session = GameSession(Shedding(), [None, None], seed=1)
    assert "Seat 2 (0 points): 3 tiles" in session.scene().text()
    with pytest.raises(TypeError, match="no option sise"):
        Shedding(sise=4)


def test_only_a_listed_move_is_made():
    tile = Tile.of(6, 2)
    table = Table(((tile,), (Tile.of(1, 1),)), Pile(), 1, (0, 0))
    assert make_move(Shedding(), table, Move(tile, "left"))[1].points == (8, 0)
    assert make_move(Shedding(), table, Move(tile, "up")) == Refusal(
        "62 up is not a legal move here"
    )
    assert isinstance(make_move(Shedding(), table, Move(tile)), Unclear)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("BID 30", Move("bid", 30)),
        ("play 0-3", Move(Tile.of(3, 0))),
        ("3|4 a1, B1", Move("34", Square(0, 0), Square(0, 1))),
        ("bid", Refusal("`bid` is not a move: they look like `52`, `bid 3` and `34 a1 b1`")),
    ],
)
def test_notation(text, move):
    assert read_move(text, ["TILE", "bid|call NUMBER", "HALVES SQUARE SQUARE"]) == move
