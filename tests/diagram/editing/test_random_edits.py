"""Whatever is done to a board, its text reads back as that board."""

from collections import Counter
from random import Random

import pytest

from donimoes_docs.diagram.editing.changes import CHANGES
from donimoes_docs.diagram.editing.edited_diagram import EditedDiagram, EditError
from donimoes_docs.diagram.editing.edits import Edit, apply_edit, change
from donimoes_docs.diagram.editing.tools import TOOLS
from donimoes_docs.diagram.model import OPTIONS
from donimoes_docs.diagram.text.parsing import read_typed

STARTS = [
    "",
    "K|1 6\n    -\n0>3 2\n---\nK4\ndice:(2,0)5\n",
    "\n 1|2 3\n     -\n x   4\n\n===\nT  2\n-  -\n4  L\n---\nPIPS: T10;L3\n\n( 0 , 1 )7 (1,1)S",
    "    A A ?\n\n\tB ?|? #|#\n---\nregions:A≠ B9(3,0) C(4,0)\nshow:paths paths\n---\nring:(0,0),",
    '    5\n2|5 - 5|1\n    5\n---\nlabel:(0,0.5)„a; b“, (2,1)"\\""\narrows:(0,0)r1U.5(0,0)R2L1',
    "G  1S2\n   ~\nG  2 w\n---\nGxw12\nshade:(1,0)\nshade:(2,1)",
]
FACES = [*range(19), "?"]
WAYS = [(1, 0), (-1, 0), (0, 1), (0, -1)]
VALUES = {
    "remove": ["die", "marker", "arrow", "label", "ring", "shade", "bar", "piece", "region"],
    "set-face": FACES,
    "set-sign": ["", *"><^v+*"],
    "set-die": range(19),
    "set-marker": [*"AATEbwSvx7é", ""],
    "set-label": ["a", " open  end ", 'a "b", (1,2)\\', "“ß” – 骨", "---", "```", ""],
    "lead-arrow": "LRUD",
    "join-region": "ABC",
    "set-condition": ["total", "less", "more", "same", "different", "free"],
    "set-total": ["0", "12", "-1"],
    "set-queued": [(0, 1, 2), (0, 10, "?"), (1, 18, 11)],
    "advance-queued": range(3),
    "remove-queued": range(2),
    "switch-option": OPTIONS,
}


def random_edit(random, diagram):
    action = random.choice([*TOOLS, *CHANGES, "tile", "move", "move", "erase", "erase", "erase"])
    stride = random.choice([1, 2, 2, 2])
    anywhere = tuple(stride * random.randint(-1, 4) for _ in "xy")
    path = [random.choice([anywhere] * 3 + sorted({*diagram.faces, *diagram.extra_places}))]
    for _ in range(random.choice([0, 1, 1, 2, 4])):
        dx, dy = random.choice(WAYS)
        path.append((path[-1][0] + stride * dx, path[-1][1] + stride * dy))
    return Edit(action, path, random.choice(VALUES.get(action, [None])))


def play(start, seed, count):
    """The actions that changed the text, and how often."""
    random, typed, changes = Random(seed), read_typed(start), Counter()
    for _ in range(count):
        edit, board = random_edit(random, typed.diagram), EditedDiagram(typed)
        try:
            edited = apply_edit(typed, edit)
        except EditError as error:
            # These boards are far below every limit, so this would hide text that is wrong.
            assert "cannot hold" not in error.reason, (typed.text, edit)
            continue
        change(board, edit)
        wanted, blanks, _ = board.framed()
        read = read_typed(edited.typed.text)
        assert read.diagram == wanted, (typed.text, edit)
        assert blanks <= EditedDiagram(read).extras["blank"].keys() | read.grid.characters.keys()
        changes[edit.action] += read.text != typed.text
        typed = read
    return +changes


@pytest.mark.parametrize("start", STARTS)
def test_the_text_reads_back_as_the_board(start):
    changes = sum((play(start, seed, 60) for seed in range(8)), Counter())
    assert len(changes) > 22


@pytest.mark.slow
def test_every_action_is_tried_on_longer_runs():
    runs = (play(start, seed, 150) for start in STARTS for seed in range(100, 105))
    assert sum(runs, Counter()).keys() == {*TOOLS, *CHANGES}
