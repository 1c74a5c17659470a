from itertools import groupby

import pytest

from donimoes_docs.diagram.drawing.pieces import Look, Piece, bounds, frames_of, pieces_of
from donimoes_docs.diagram.model import Diagram
from donimoes_docs.diagram.text.parsing import parse_diagram


def test_the_order_from_bottom_to_top():
    diagram = parse_diagram("1+2\n\n3S4\n---\narrows:(0,0)R1\ndice:(0,0)1\n(1,1)K\nshow:peak,paths")
    kinds = [kind for kind, _ in groupby(piece.look.kind for piece in pieces_of(diagram))]
    assert kinds == ["peak", "tile", "cell", "paths", "marker", "bar", "sign", "die", "arrow"]


def test_paths_join_numbers_that_differ_by_0_or_1():
    (look,) = [
        piece.look
        for piece in pieces_of(parse_diagram("1|2 4\n\n1 ? 3\n---\nshow:paths"))
        if piece.look.kind == "paths"
    ]
    assert set(look.runs) == {((0, -2), (2, -2)), ((0, -2), (0, 0)), ((4, -2), (4, 0))}


def test_the_peak_lies_behind_the_middle_and_shows_above_and_below():
    plain = parse_diagram("1 2 3 4\n- - - -\n5 6 0 1")
    assert pieces_of(plain.showing("peak"))[0] == Piece(Look("peak"), 1, -1.5)
    assert bounds(plain.showing("peak")).height == bounds(plain).height + 1


def test_frames_line_up_and_keep_the_queue_below_every_board():
    def frame(y):
        tile = (0, y), (1, y)
        return Diagram.of_table(dict(zip(tile, (1, 2), strict=True)), [tile], queue=[(3, 4)])

    before, after = frames_of([frame(0), frame(-2)])
    assert [piece[1:] for piece in before] == [(0, 0), (0, 3.5), (0, 3.25)]
    assert [piece[1:] for piece in after] == [(0, 2), (0, 3.5), (0, 3.25)]
    assert after[-1].look.kind == "fence"


def test_a_piece_keeps_its_identity_when_it_turns_or_covers_other_pips():
    assert Look("tile", (1, 2)).identity == Look("tile", (2, 1), upright=True).identity
    assert Look("tile", (1, 2)).identity != Look("tile", (1, 3)).identity
    assert Look("marker", (1,), label="K").identity == Look("marker", (5,), label="K").identity


def test_coordinates_number_each_column_and_row_outside_the_frame():
    diagram = parse_diagram("1|2 5\n    -\n3|4 6\n---\nshow:coordinates")
    numbers = [(look.label, x, y) for look, x, y in pieces_of(diagram) if look.kind == "coordinate"]
    below, beside = [(str(x), x, 0.75) for x in range(3)], [("0", -0.75, 0), ("1", -0.75, -1)]
    assert numbers == below + beside
    assert bounds(diagram) == pytest.approx((-0.56, -1.06, 3.62, 2.62))


def test_the_tiles_under_a_board_with_regions_wrap_into_even_rows():
    queue = "\n".join(" ".join(sign * 15) for sign in "1-2")
    diagram = parse_diagram(f"A A\n---\nregions:A3\n===\n{queue}")
    tiles = [piece for piece in pieces_of(diagram) if piece.look.kind == "tile"]
    rows = [len(list(row)) for _, row in groupby(tiles, lambda piece: piece.y)]
    assert rows == [5, 5, 5]
    assert bounds(diagram).left < tiles[0].x < tiles[-1].x + 1 < bounds(diagram).left + 5


@pytest.mark.parametrize(("board", "is_small"), [("? ?", False), ("6|6", True)])
def test_a_condition_fills_an_empty_square_and_keeps_to_the_edge_of_a_tile(board, is_small):
    pieces = pieces_of(parse_diagram(f"{board}\n---\nregions:A12(0,0)(1,0)"))
    (badge,) = [piece for piece in pieces if piece.look.kind == "badge"]
    assert (badge.x, badge.y, badge.look.is_small) == (0, 0, is_small)
