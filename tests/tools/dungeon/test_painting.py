import re

import pytest

from donimoes_docs.diagram.drawing.canvas import Canvas
from donimoes_docs.diagram.drawing.palette import COLOURS
from donimoes_docs.tools.dungeon import symbols
from donimoes_docs.tools.dungeon.painting import paint_rooms
from donimoes_docs.tools.dungeon.plan import plan_of
from donimoes_docs.tools.dungeon.rules import draw_tiles, lay_out
from donimoes_docs.tools.dungeon.themes import CHASM


def markup(paint, *arguments):
    canvas = Canvas(1, 1)
    paint(canvas, *arguments)
    return canvas.markup


@pytest.mark.parametrize("seed", range(12))
def test_every_chasm_has_its_symbol_even_under_a_bridge(seed):
    plan = plan_of(lay_out(draw_tiles(seed, 28)))
    for room in plan.rooms:
        has_symbol = markup(symbols.emblem, CHASM) in markup(paint_rooms, plan, [room])
        assert has_symbol == (room.kind == CHASM)


def test_stairs_and_bridges_differ_in_the_dark():
    def blues(drawn):
        dark = dict(COLOURS.values())
        return [int(dark[light][-2:], 16) for light in re.findall(r'="(#\w+)"', drawn)]

    assert min(blues(markup(symbols.treads, 1))) - max(blues(markup(symbols.planks))) > 100
