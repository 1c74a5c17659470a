"""Drawing in the studio, on its own server and in Pyodide. Places are in whole cells."""

import pytest
from playwright.sync_api import expect

from tests.studio.test_browser import only_served, studio  # noqa: F401

BEFORE, AFTER = "# Boards\n\n```domino\n1|1\n```\n\n```domino\n", "\n```"
ON_SCREEN = """(svg, [x, y]) => {
    const point = new DOMPoint(2 * x, -2 * y).matrixTransform(svg.getScreenCTM());
    return [point.x, point.y];
}"""


class BoardEditor:
    def __init__(self, studio):  # noqa: F811
        self.studio, self.tab = studio, studio.tab
        self.whole = self.tab.get_by_role("region", name="Board editor")
        self.surface = self.whole.get_by_role("application", name="Board")
        self.status = self.whole.get_by_role("status")

    def open(self, text):
        self.studio.write(BEFORE + text + AFTER)
        self.tab.keyboard.press("ArrowUp")
        self.settle()

    def settle(self):
        expect(self.whole).to_have_attribute("aria-busy", "false")

    def holds(self, text):
        self.studio.holds(BEFORE + text.replace("/", "\n") + AFTER)

    def tool(self, name):
        return self.whole.get_by_role("radio", name=name, exact=True)

    def point(self, place):
        self.settle()
        return self.surface.locator("svg").evaluate(ON_SCREEN, place)

    def draw(self, tool, *path):
        self.tool(tool).click()
        first, *rest = map(self.point, path)
        self.tab.mouse.move(*first)
        self.tab.mouse.down()
        for point in rest:
            self.tab.mouse.move(*point)
        self.tab.mouse.up()
        self.settle()

    def press(self, *names):
        for name in names:
            self.whole.get_by_role("button", name=name, exact=True).first.click()
            self.settle()

    def keys(self, keys):
        for key in keys.split():
            self.tab.keyboard.press(key)


@pytest.fixture
def board(studio):  # noqa: F811
    return BoardEditor(studio)


def test_tiles_are_drawn_in_an_empty_fence_and_each_edit_is_one_step_of_undo(board):
    board.open("")
    board.draw("Tile", (0, 0))
    board.press("1", "2")
    board.draw("Tile", (-1, 0), (-1, -1))
    board.press("3", "12", "Added")
    board.holds("3 1|2/+/A/---/pips:A12")

    board.draw("Move", (1, 1), (1, 0))
    board.holds("3/+/A 1|2/---/pips:A12")
    board.press("Turn")
    board.holds("3/+/A 1/  -/  2/---/pips:A12")
    board.draw("Erase", (0, 2))
    board.holds("1/-/2")

    board.keys("ControlOrMeta+z ControlOrMeta+z")
    board.holds("3/+/A 1|2/---/pips:A12")


def test_the_extras_are_placed_and_changed(board):
    board.open("1|2 3")
    board.draw("Marker", (0, 0))
    board.press("Black disc")
    board.draw("Die", (2, 0))
    board.press("5")
    board.draw("Arrow", (0, 0), (0, 1), (2, 1))
    board.draw("Label", (1, 0))
    board.tab.keyboard.type("an end\n")
    board.draw("Shade", (1, 0), (2, 0))
    board.draw("Ring", (0, 0))
    board.draw("Bar", (1.5, 0))
    board.draw("Region", (2, 0), (3, 0))
    board.whole.get_by_label("Condition").select_option("Less than")
    board.whole.get_by_label("Total").fill("9")
    board.press("Add a tile", "Numerals")
    board.whole.get_by_label("Top of tile 1").select_option("6")

    board.holds(
        'x//b|2S3 A/---/b1/dice:(2,0)5/arrows:(0,0)U1R2/label:(1,0)"an end"/shade:(1,0), (2,0)/'
        "ring:(0,0)/regions:A<9(2,0)/show:numerals/===/6/-/0"
    )
    board.studio.is_accessible()


def test_keys_draw_however_fast_they_come(board):
    board.open("")
    board.tool("Tile").click()
    board.keys("Tab Enter 1 2 ArrowRight Space ArrowDown Space 3 4")
    board.holds("1|2 3/    -/    4")
    expect(board.status).to_have_text("(2,0): Tile 3-4")

    board.keys("r Space ArrowUp ArrowLeft Space")
    expect(board.status).to_have_text("Something is in the way.")
    board.keys("Shift+Tab ArrowRight ArrowRight ArrowRight Tab Enter 6")
    board.holds("1|2//    4|3/---/dice:(2,0)6")
    board.keys("Delete Delete")
    board.holds("1|2")


@only_served
def test_a_tool_is_dragged_onto_the_board_at_a_half_step(board):
    board.open("1|2")
    board.whole.get_by_label("Half steps").check()
    board.tool("Solid").hover()
    board.tab.mouse.down()
    board.tab.mouse.move(*board.point((0.5, 1)))
    board.tab.mouse.up()
    board.whole.get_by_label("Half steps").uncheck()

    board.holds(" #//1|2")


@only_served
def test_a_fence_with_a_fault_is_left_alone(board):
    board.open("1|2")
    place = board.point((0, 1))
    board.keys("End Backspace")
    expect(board.status).to_contain_text("Mend the text")

    board.tab.mouse.click(*place)
    board.settle()

    board.holds("1|")
    board.studio.is_accessible()


@only_served
def test_a_finger_draws_on_a_phone(board, visit):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
    address = board.tab.url
    board = BoardEditor(type(board.studio)(visit(address, **phone), board.studio.folder))
    board.studio.settle()
    board.open("1|2")
    touches = board.tab.context.new_cdp_session(board.tab)
    (x, y), (_, below) = board.point((2, 0)), board.point((2, -1))
    for kind, points in ("touchStart", [y]), ("touchMove", [below]), ("touchEnd", []):
        at = [{"x": x, "y": each} for each in points]
        touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": at})
    board.whole.get_by_role("button", name="5", exact=True).tap()
    board.tool("Marker").tap()
    board.tab.touchscreen.tap(*board.point((0, 1)))

    board.holds("A|2 5/    -/    0/---/A1")
    assert board.tab.evaluate("document.documentElement.scrollWidth") == 360
    board.studio.is_accessible()


@only_served
def test_an_indented_diagram_is_drawn_on_and_gets_a_fence(board):
    board.studio.write("# Boards\n\n    1|2")
    board.draw("Tile", (0, 1))
    board.press("3", "4")
    board.studio.holds("# Boards\n\n```domino\n3|4\n\n1|2\n```")
