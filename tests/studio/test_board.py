import pytest

from donimoes_docs.diagram.editing.changes import CHANGES
from donimoes_docs.diagram.editing.tools import TOOLS

EVERYTHING = """\
K|1S6 #|# A

x 2
---
K4
dice:(0,1)5
arrows:(0,1)R1
label:(0,1)"here"
ring:(0,1)
shade:(0,1)
regions:A7, B=(0,1)
===
1 3
- -
2 4"""


@pytest.fixture
def board(show, ask):
    show("# Boards\n")

    def board(text, selected=(0, 0), tool="tile", **more):
        return ask("board", chapter="index.md", text=text, selected=selected, tool=tool, **more)

    return board


def controls_of(view):
    for group in view["groups"]:
        yield from ((group, each) for row in group["rows"] for each in row["controls"])


def test_each_tool_has_a_button(show, ask):
    show("# Boards\n")
    tools = ask("board-tools", chapter="index.md")["tools"]
    assert [tool["name"] for tool in tools] == [*TOOLS]
    assert all(tool["icon"] or "<path" in tool["markup"] for tool in tools)


@pytest.mark.slow
def test_each_change_has_a_control_and_each_control_changes_the_text(board):
    actions = set()
    for selected in (0, 2), (2, 2), (6, 2), (10, 2), (0, 0):
        for group, control in controls_of(board(EVERYTHING, selected)):
            value = "9" if control["kind"] == "field" else control.get("value")
            if control["kind"] == "menu":
                value = control["choices"][control["chosen"] - 1]["value"]
            edit = {"action": control["action"], "path": [group["at"]], "value": value}
            view = board(EVERYTHING, selected, edit=edit)
            assert control.get("pressed") or view["text"] != EVERYTHING or view["reason"], control
            actions.add(control["action"])
    assert actions == CHANGES.keys()


def test_a_place_is_told_with_the_chosen_tools_thing_first(board):
    told = "(0,1): Tile 4-1, Die 5, Marker K, Arrow, Label, Ring, Shade, Region B"
    assert board(EVERYTHING, (0, 2))["status"] == told


def test_the_selection_moves_with_the_frame(board):
    view = board("1|2", edit={"action": "tile", "path": [[-2, 0], [-2, -2]]})
    assert (view["text"], view["shift"], view["selected"]) == ("0 1|2\n-\n0", [2, 2], [0, 2])


def test_text_with_a_fault_is_never_rewritten(board):
    view = board("1|", edit={"action": "tile", "path": [[4, 0]]})
    assert view == {"fault": "Mend the text to draw here: “|” has no cell on its right."}


def test_it_speaks_the_books_language(book, ask):
    book(toml='language = "de"', index="# Bretter\n")
    ask("page", chapter="index.md", texts={"index.md": "# Bretter\n"})
    edit = {"action": "move", "path": [[0, 0], [2, 0]]}
    view = ask("board", chapter="index.md", text="1|2 3", selected=[0, 0], tool="move", edit=edit)
    assert (view["status"], view["reason"]) == ("(0,0): Stein 1-2", "Etwas ist im Weg.")
