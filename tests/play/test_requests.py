import json
import re
from functools import cache
from itertools import product
from math import inf
from pathlib import Path
from random import Random

import pytest

from donimoes_docs import check_book, parse_diagram
from donimoes_docs.book.text.source import Excerpt
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.puzzle.layout import Layout
from donimoes_docs.messages import Message
from donimoes_docs.play import requests
from donimoes_docs.play.open_problem import controller_for
from donimoes_docs.play.sessions.mistakes import mistakes_among
from donimoes_docs.puzzles import PUZZLES
from tests.built_in import load_puzzle
from tests.slow_cases import slow_among

ROOT = Path(__file__).parents[2]
SLIDERS = "2|0\n\n  1 3|4\n  -\n  6"
GRID = "0 0 1\n\n1 0 1"
PLUG_INS = """
class Judged:
    def start(self, diagram):
        return diagram

    def verify(self, problem, answer):
        upright = any(tile.is_upright for tile in answer.tiles)
        return Refusal("a domino stands upright") if upright else None


class Broken(Somersault):
    def is_solved(self, row):
        return 1 / 0
"""


def first_moves(session):
    """Each way to join two numbers, or to lay a tile, at the start."""
    if hasattr(session, "pairs"):
        return [session.marking(pair, "-") for pair in session.pairs]
    start = session.position
    ways = product(session.board.tray(start), "RD")
    places = (each for tile, way in ways for each in session.places(start, tuple(tile), way))
    legal = (each for each in places if isinstance(session.tray.place(start, each), Layout))
    return [*map(session.laying, legal)]


class Reader:
    """Asks as the page's script does."""

    def __init__(self, puzzle, board, solution="", **more):
        self.ask("open", puzzle=puzzle, board=board, solution=solution, **more)

    def ask(self, do, **request):
        self.view = json.loads(requests.answer(json.dumps({"do": do, **request})))
        return re.sub(r"\[(\d)\|(\d)\]", r"\1\2", self.view.get("said", ""))

    def controls(self, *roles):
        return [each for each in self.view["controls"] if each["role"] in roles]

    def named(self, label):
        return next(each for each in self.view["controls"] if each["label"] == label)

    def press(self, label, **more):
        return self.ask("press", control=self.named(label)["id"], **more)

    def drag(self, label, dx, dy):
        left, top, *_ = self.named(label)["box"]
        self.ask("hold", control=self.named(label)["id"])
        x, y = left + 50, top + 50
        return self.ask("drop", **{"from": [x, y], "to": [x + 100 * dx, y + 100 * dy]})

    def marks(self, kind):
        return sorted(box for each, *box in self.view["marks"] if each == kind)


@pytest.fixture(autouse=True)
def started(tmp_path, monkeypatch):
    # On a busy machine a hint would run out of time.
    monkeypatch.setattr(requests, "_HINT_SECONDS", inf)
    monkeypatch.setattr("donimoes_docs.play.sessions.layout_session._SECONDS_FOR_A_REASON", inf)
    monkeypatch.setattr("donimoes_docs.play.sessions.mistakes._SECONDS_FOR_A_TRY", inf)
    manual = (ROOT / "docs/plug-ins.md").read_text("utf-8")
    classes = re.findall(r"```python\n(from .*?)```", manual, re.DOTALL)
    (tmp_path / "mine.py").write_text("\n".join([*classes[:2], PLUG_INS]), "utf-8")
    own = {name.lower(): f"mine:{name}" for name in ("Somersault", "Stairs", "Judged", "Broken")}
    requests.start(json.dumps({"folder": str(tmp_path), "puzzles": own}))


@cache
def problems():
    found = {}
    for problem in check_book(ROOT / "rules").book.problems:
        answer = problem.solutions[0].answer
        text = answer.text if isinstance(answer, Excerpt) else str(answer.diagram)
        found.setdefault(problem.puzzle, []).append((str(problem.board.diagram), text))
    return found


@pytest.mark.parametrize("puzzle", slow_among(PUZZLES, "dominosa", "regions"))
def test_hints_win_every_problem(puzzle, monkeypatch):
    monkeypatch.setattr("donimoes_docs.play.sessions.layout_session._SECONDS_FOR_A_REASON", 0)
    for board, solution in problems()[puzzle]:
        reader = Reader(puzzle, board, solution)
        session = requests._book.play.controller.session
        reader.ask("hint")
        said = reader.press("Do it")
        while not session.is_over:
            assert isinstance(session.play(session.advise(Budget()).move), list)
        said = reader.ask("open", puzzle=puzzle, board=board, moves=session.history)
        assert said == "Solved!" and reader.view["isOver"]


@pytest.mark.parametrize("puzzle", [name for name, each in PUZZLES.items() if not each.layout])
def test_each_move_of_a_solution_can_be_made_by_dragging(puzzle):
    reader = Reader(puzzle, *problems()[puzzle][0])
    while not reader.view["isOver"]:
        reader.ask("hint")
        if not (marks := [box for kind, *box in reader.view["marks"] if kind == "hint"]):
            reader.press("Next round")
            continue
        start, end = ([x + width / 2, y + height / 2] for x, y, width, height in marks)
        (piece,) = [each for each in reader.controls("piece") if each["box"] == marks[0]]
        reader.ask("hold", control=piece["id"])
        assert reader.controls("offer", "button")
        reader.ask("drop", **{"from": start, "to": end})
        assert not reader.view["isRefused"]
    made, book = re.findall("[0-9]+", reader.view["tally"])
    assert made == book and reader.view["said"].endswith("Solved!")


def test_a_tap_offers_the_legal_moves_and_another_makes_one():
    reader = Reader("unmatched", SLIDERS)
    reader.press("domino 20")
    (offer,) = reader.controls("offer")
    assert (offer["label"], offer["box"]) == (
        "20R: domino 20, one square right",
        [200, -200, 100, 100],
    )
    assert reader.press(offer["label"]) == "20R: domino 20, one square right."
    assert reader.marks("last") == [[100, -200, 200, 100]] and reader.view["tally"] == "Moves: 1"
    assert reader.ask("undo") == "Taken back." and reader.view["history"] == []


def test_a_long_drag_repeats_a_step_as_far_as_it_is_legal():
    reader = Reader("unmatched", SLIDERS)
    assert reader.drag("domino 20", 2, 0.2) == "20R ×2: domino 20, 2 squares right."
    assert reader.view["tally"] == "Moves: 2"
    reader = Reader("unmatched", SLIDERS, moves=reader.view["history"])
    reader.ask("undo")
    assert reader.view["history"] == [] and reader.view["tally"] == "Moves: 0"


STREET = "1|1 2 4\n    - -\n1 3 0 1\n- -\n3 0 3|2"


@pytest.mark.parametrize("die", "1234")
def test_a_refused_drag_is_never_blamed_on_another_piece(die):
    reader = Reader("drivers", STREET)
    for dx, dy in product((-2, -1, 1, 2), repeat=2):
        said = reader.drag(f"die {die}", dx, dy)
        assert said.startswith((f"Not allowed: {die}", f"Not allowed: die {die} "))


def test_a_piece_with_no_move_says_so():
    reader = Reader("drivers", STREET, moves=["3R"])
    assert reader.press("die 2") == "Die 2 has no move: 2L must wait until die 3 rests on a 3."
    assert reader.press("die 3").startswith("Drag a piece")
    reader.ask("hold")
    assert reader.ask("press", at=[250, -150]) == "Domino 20 has no move."


def test_a_flight_is_told_and_drawn_as_it_is_flown():
    def arrows():
        looks = list(requests._book.play._stage.looks)
        shown = [looks[look] for _, look, *_ in reader.view["pieces"]]
        return [look.runs for look in shown if look.kind == "arrow"]

    board, solution = next(each for each in problems()["bee"] if "2U3R1" in each[1])
    reader, words = (
        Reader("bee", board, solution),
        "2U3R1: die 2, 3 squares up, then one square right.",
    )
    while "2U3R1" not in (said := reader.ask("hint")):
        reader.press("Do it")
    route = (((0, 0), (0, -6)), ((0, -6), (2, -6)))
    assert (said, arrows()) == (f"Try {words}", [route])
    assert reader.press("Do it").startswith(words) and arrows() == [route]
    reader.ask("undo")
    assert arrows() == []


def test_a_hint_stays_while_its_piece_is_picked_up():
    reader = Reader("unmatched", SLIDERS, "20R, 20R, 16U")
    reader.ask("hint")
    reader.press("domino 20")
    assert reader.marks("hint") and reader.named("Do it")
    reader.drag("domino 20", 1, 0)
    assert not (reader.marks("hint") or reader.controls("button"))


def test_a_bad_move_in_a_link_is_told():
    reader = Reader("unmatched", SLIDERS, moves=["20R", "99U", "20R"])
    assert (
        reader.view["said"].startswith("Play was restored only up to")
        and "99U" in reader.view["said"]
    )
    assert reader.view["isRefused"] and reader.view["history"] == ["20R"]


def test_a_tap_far_from_the_piece_in_hand_puts_it_down():
    reader = Reader("unmatched", SLIDERS)
    reader.press("domino 20")
    reader.ask("press", at=[450, -150])
    assert reader.view["history"] == [] and not reader.controls("held")


MOUNTAIN = "1 2 3 4\n- - - -\n2 3 1 5"
HIVE = "0 1|3 2|0\n-\n1 2|1 0|0\n\n2 1 3 3|3\n- - -\n2 1 0 3|2"
QUEUE = "1 2 3 4\n- - - -\n2 3 1 5"


@pytest.mark.parametrize(
    ("puzzle", "board", "piece", "by", "reason"),
    [
        ("unmatched", SLIDERS, "domino 16", (0, -1), "16U runs into the 20"),
        ("unmatched", SLIDERS, "domino 34", (0, 0.4), "34D would slide the 34 sideways"),
        ("mirror", "1|2\n\n3|4\n\n5|6", "piece P", (0, 1), "PD would cross to another domino"),
        ("mirror", "1|2\n\n3|4\n\n5|6", "domino 12", (0, -1), "BdU would slide the 12 sideways"),
        ("fujisan", MOUNTAIN, "piece N", (1, 0), "NR1 travels 1 free cell, but would land on a 2"),
        ("fujisan", MOUNTAIN, "piece P", (3, 1), "piece P cannot move there"),
        ("bee", HIVE, "die 1", (1, 0), "1R1 would land on a 2"),
        ("adding", QUEUE, "domino 45", (-1, -3), "but the 31 is next in the queue"),
        ("somersault", "3 1 6 2\n- - - -\n0 4 5 2", "domino 14", (1, 0), "S2 would lift 16 pips"),
        ("somersault", "3 1 6 2\n- - - -\n0 4 5 2", "domino 30", (0, 2), "30 cannot move there"),
    ],
)
def test_an_illegal_drag_gets_the_rules_own_reason(puzzle, board, piece, by, reason):
    reader = Reader(puzzle, board)
    assert reason in reader.drag(piece, *by)
    assert reader.view["isRefused"] and reader.view["history"] == []


def test_a_capture_is_seen_to_slide():
    reader = Reader("capturing", "1|2\n\n3|1")
    said = reader.drag("domino 12", 1, 0)
    assert said.startswith("12R: domino 12, one square right, which takes off")
    assert reader.view["via"][0][1:] == [100, -100] and reader.view["pieces"] == []


def test_the_end_of_a_round_is_told_and_a_typed_flight_starts_the_next():
    board, solution = next(each for each in problems()["bee"] if "for 4" in each[1])
    first, second = re.findall(r"for [34]:\s(.*?)\.", solution, re.DOTALL)
    reader = Reader("bee", board, solution)
    assert reader.ask("play", move=first).endswith("The round for queen 3 is won.")
    assert reader.named("Next round")
    reader.ask("play", move="1R99")
    assert "Moves for 4:" not in reader.view["history"]
    reader.ask("play", move=second)
    history = reader.view["history"]
    assert len(history) == 2 and history[1].startswith("Moves for 4:")
    assert Reader("bee", board, solution, moves=history).view["history"] == history


def test_a_plug_in_is_played_by_dragging_and_hinted_off_the_books_way():
    reader = Reader("somersault", "4 3 0 0 5\n- - - - -\n4 1 0 4 4", "S1, S2, S1, S3")
    assert reader.drag("domino 04", -1, 0).startswith("S3: ")
    while not reader.view["isOver"]:
        assert reader.ask("hint").startswith("Try S")
        reader.press("Do it")


def test_a_hint_rubs_out_only_the_wrong_marks_wherever_they_came():
    reader = Reader("dominosa", GRID)
    for move in "r2c1/r2c2", "r1c1-r1c2", "r1c3-r2c3", "r2c2/r2c3":
        reader.ask("play", move=move)
    assert (
        reader.ask("hint")
        == "The goal cannot be reached from here. Take back the bar at r2c1–r2c2."
    )
    assert reader.marks("fault") == [[0, 0, 200, 100]]
    reader.ask("look", shape=2)
    reader.press("Do it")
    assert reader.view["tally"] == "2 of 3 dominoes joined"
    assert reader.ask("hint").startswith("One Neighbour: ")


@pytest.mark.parametrize("puzzle", ["regions", "square-of-six", "dominosa"])
def test_a_hint_takes_back_an_early_slip_and_keeps_the_right_work_after_it(puzzle):
    board, solution = problems()[puzzle][min(3, len(problems()[puzzle]) - 1)]

    def fresh():
        return controller_for(load_puzzle(puzzle), board, solution).session

    def is_lost(move):
        session = fresh()
        session.play(move)
        return session.outlook(session.position, Budget()) == "lost"

    session = fresh()
    dominoes = Layout.read(parse_diagram(solution)).dominoes
    if puzzle == "dominosa":
        right = [session.marking(each, "-") for each in dominoes]
    else:
        right = [*map(session.laying, dominoes)]
    slip = next(filter(is_lost, first_moves(session)))
    session.play(slip)
    taken = {*re.findall(r"r\d+c\d+", slip)}
    for move in right:
        if taken.isdisjoint(re.findall(r"r\d+c\d+", move)):
            session.play(move)
    made = len(session.history)
    reader = Reader(puzzle, board, solution, moves=session.history)
    assert made > 2 and "–".join(re.findall(r"r\d+c\d+", slip)) in reader.ask("hint")
    reader.press("Do it")
    assert reader.view["tally"].startswith(f"{made - 1} of ")
    assert "Take back" not in reader.ask("hint")


def test_a_hint_keeps_work_towards_an_answer_that_is_not_the_books():
    def can_finish(made, budget):
        return {*made} <= {*"abcd"} or {*made} <= {*"wxyz"}

    assert mistakes_among("awxy", {"a"}, can_finish, Budget()) == ["a"]
    assert mistakes_among("a?b!", {"a"}, can_finish, Budget()) == ["?", "!"]
    assert mistakes_among("a?b!", {"a"}, can_finish, Budget(0)) == ["!"]


def test_a_plug_in_with_no_search_is_hinted_from_the_printed_answer():
    reader = Reader("judged", "1|2", "1|2\n\n3|4\n\n5|6", moves=["21 r1c1 r1c2", "34 r2c1 r2c2"])
    assert reader.ask("hint").endswith("Take back domino 21 on r1c1–r1c2.")
    reader.press("Do it")
    assert reader.view["tally"] == "1 of 3 tiles laid"


def test_a_tap_on_a_number_and_one_on_its_neighbour_join_those_two():
    def tap(x, y):
        """As the page does, it names the smallest control there."""
        there = [
            each
            for each in reader.controls("place", "offer", "held")
            for left, top, width, height in [each["box"]]
            if left <= x <= left + width and top <= y <= top + height
        ]
        control = min(there, key=lambda each: each["box"][2] * each["box"][3])
        reader.ask("press", control=control["id"], at=[x, y])

    reader = Reader("dominosa", GRID)
    tap(170, -45)
    assert reader.view["history"] == [] and len(reader.controls("offer")) == 3
    tap(110, 60)
    assert reader.view["history"] == ["r1c2-r2c2"] and not reader.controls("held")
    tap(250, 5)
    assert reader.view["history"][1:] == ["r2c3-r1c3"]
    reader.press("Bars")
    for at in (50, -50), (50, -50), (50, -50), (50, 50):
        tap(*at)
    assert reader.view["history"][2:] == ["r1c1/r2c1"]


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_each_puzzle_states_its_goal_in_a_line(puzzle):
    goal = load_puzzle(puzzle).GOAL_TEXT
    assert isinstance(goal, Message) and 0 < len(goal) < 80


def test_a_search_that_runs_out_leads_back_to_the_books_way(monkeypatch):
    monkeypatch.setattr(requests, "_HINT_SECONDS", 0)
    reader = Reader("somersault", "4 3 0 0 5\n- - - - -\n4 1 0 4 4", "S1, S2, S1, S3")
    reader.ask("play", move="S1, S3")
    assert reader.ask("hint") == "No way to the goal was found from here. Take back 1 move."
    reader.press("Do it")
    assert reader.view["history"] == ["S1"]


@pytest.mark.parametrize("puzzle", ["unmatched", "dominosa", "regions"])
def test_a_hint_gives_way_to_a_waiting_request(puzzle):
    reader = Reader(puzzle, problems()[puzzle][0][0])
    assert (
        json.loads(requests.answer('{"do": "hint"}', lambda: True))["said"] == reader.view["said"]
    )
    assert "Do it" in requests.answer('{"do": "hint"}', lambda: False)


def test_numbers_are_joined_and_barred_and_a_repeat_shows():
    reader = Reader("dominosa", GRID)
    assert reader.press("00 at r1c1–r1c2, open", other=True) == "00 at r1c1–r1c2, barred."
    reader.ask("drop", **{"from": [50, -50], "to": [55, 30]})
    assert "the 10 is used twice" in reader.press("01 at r1c2–r1c3, open").lower()
    assert reader.marks("fault") == [[0, -100, 100, 200], [100, -100, 200, 100]]
    reader.press("00 at r1c2–r2c2, open")
    assert reader.marks("fault") == [] and reader.view["tally"] == "2 of 3 dominoes joined"
    assert reader.press("11 at r1c3–r2c3, open").endswith("Solved!")


STEPS = "? ? ? ?\n\n? ? 0|1\n===\n1 1 2\n- - -\n1 2 2"


def test_a_tile_is_turned_laid_refused_and_taken_back():
    reader = Reader("stairs", STEPS)
    reader.press("domino 12")
    assert [each["label"] for each in reader.controls("offer")] == [
        "domino 12 on r1c1–r1c2",
        "domino 12 on r1c3–r1c4",
    ]
    assert "0 touches 2" in reader.press("domino 12 on r1c2–r1c3") and reader.marks("fault")
    reader.press("Turn")
    assert reader.press("domino 12 on r1c1–r2c1") == "Domino 12 on r1c1–r2c1."
    reader.drag("domino 12 on r1c1–r2c1", 0, 9)
    assert reader.view["history"] == ["12 r1c1 r2c1", "x r1c1"]
    assert "laid no tile on r2c3" in reader.ask("play", move="x r2c3")
    assert "touch along an edge" in reader.ask("play", move="11 r1c1 r2c2")
    assert reader.ask("play", move="22 R1C1 r1c2, 21 r1c4-r1c3, 11 r2c1r2c2").endswith("Solved!")


def test_a_layout_with_only_verify_is_played_on_the_shape_of_its_answer():
    reader = Reader("judged", "1|2", "1|2\n\n3|4")
    assert "stands upright" in reader.ask("play", move="12 r1c1 r2c1, 34 r1c2 r2c2")
    assert reader.ask("play", move="34 r1c1 r1c2, 12 r2c1 r2c2").endswith("Solved!")
    reader = Reader("judged", "1 2\n\n3 4", "1|2\n\n3|4")
    assert reader.ask("play", move="r1c1-r2c1, r1c2-r2c2") == "A domino stands upright."
    assert reader.ask("play", move="r1c1-r1c2, r2c1-r2c2").endswith("Solved!")


def test_a_plug_in_that_fails_says_where():
    assert "ZeroDivisionError" in Reader("broken", "1 2\n- -\n3 4").view["failure"]


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_any_touch_is_answered_and_its_history_restores_the_position(puzzle):
    rng, (board, solution) = Random(puzzle), problems()[puzzle][0]
    reader = Reader(puzzle, board, solution)
    for _ in range(40):
        left, top, width, height = reader.view["box"]
        control = rng.choice([*reader.view["controls"], {"id": "", "box": None}])
        x, y = (control["box"] or [left + rng.random() * width, top + rng.random() * height])[:2]
        at = [x + 50, y + 50]
        if rng.random() < 0.5:
            reader.ask("press", control=control["id"], at=at, other=rng.random() < 0.1)
        else:
            reader.ask("hold", control=control["id"])
            reader.ask("drop", **{"from": at, "to": [n + rng.gauss(0, 120) for n in at]})
    again = Reader(puzzle, board, solution, moves=reader.view["history"]).view
    assert (again["history"], again["alt"]) == (reader.view["history"], reader.view["alt"])


def test_addings_board_shows_the_numbers_that_its_moves_use():
    reader = Reader("adding", "1 3 1\n- - -\n2 4 3")
    controller = requests._book.play.controller
    numbers = [each for each in controller.scene().pieces if each.look.kind == "coordinate"]
    columns, rows = (
        {getattr(each, along): each.look.label for each in numbers if getattr(each, along) % 1 == 0}
        for along in "xy"
    )
    reader.press("domino 13")
    offers = [each for each in controller.controls() if each.role == "offer"]
    assert offers
    assert all(each.move[3:] == columns[each.box.left] + rows[each.box.top] for each in offers)
