from donimoes_docs import parse_diagram
from donimoes_docs.diagram.drawing.scene import PieceTracker, diagram_scene, in_rows, stacked
from donimoes_docs.engine.game.pictures.scene_parts import tile_row, titled
from donimoes_docs.engine.game.table import FACE_DOWN
from donimoes_docs.gamekit import Board, board_scene
from donimoes_docs.tiles import Tile


def test_the_alt_text_and_the_terminal_name_everything():
    scene = in_rows(
        [
            titled(tile_row([Tile.of(3, 12), (0, 4)]), "Seat 1", "wins"),
            titled(tile_row([]), "Seat 2"),
            titled(tile_row([FACE_DOWN] * 2), "Seat 3"),
        ]
    )
    assert scene.picture().alt == "Seat 1: 12-3 and 04 (wins). Seat 2: no tiles. Seat 3: 2 tiles."
    assert scene.text() == "Seat 1 (wins): [12|3] [0|4]\nSeat 2: no tiles\nSeat 3: 2 tiles"
    assert [target.name for target in scene.targets] == ["12-3", "40"]


def test_many_tiles_wrap_to_fit_a_page():
    one, many = (in_rows([titled(tile_row([(1, 2)] * n), "Seat")] * 4).box for n in (1, 40))
    assert many.width < 18.5 and many.height > 8 * one.height


def test_a_target_moves_with_its_piece():
    scene = stacked([board_scene(Board(2, 2)), tile_row([(6, 2)])])
    *squares, (name, box) = scene.targets
    assert [square.name for square in squares] == ["a1", "b1", "a2", "b2"]
    assert (name, box[:2]) == ("62", scene.pieces[-1][1:])
    assert box.top >= squares[-1].box.top + 1


def test_a_piece_keeps_its_number_as_it_moves_and_turns():
    tracker = PieceTracker()
    before, after = (
        diagram_scene(parse_diagram(t)) for t in ("1|2 3|4 5|6", "1|2 4\n    -\n    3")
    )
    assert [target.name for target in before.targets] == ["12", "34", "56"]
    assert [number for number, _, _ in tracker.changes(before.pieces)] == [0, 1, 2]
    changes = {
        number: piece and piece.look.faces for number, _, piece in tracker.changes(after.pieces)
    }
    assert changes == {0: (1, 2), 1: (4, 3), 2: None}
