import json
import re
from pathlib import Path
from random import Random

import pytest

from donimoes_docs import check_book
from donimoes_docs.gamekit import Piece
from donimoes_docs.games import GAMES
from donimoes_docs.games.tetromino_road.game import TetrominoRoad
from donimoes_docs.play import requests
from donimoes_docs.play.controls.move_presses import presses_for
from donimoes_docs.play.scene_data import in_units

ROOT = Path(__file__).parents[2]
SHORT = {"domin": {"size": "3"}, "mexican-train": {"set": "6"}, "chickenfoot": {"set": "6"}}
PLUG_INS = {
    "seesaw": "seesaw:Seesaw",
    "stones": "boards:SinkingStones",
    "quilt": "boards:Quilt",
    "crowding": "boards:Crowding",
}
TWO_PEOPLE = {"seat.2": "person"}


@pytest.fixture(scope="module", autouse=True)
def folder(tmp_path_factory):
    """With the manual's own plug-ins."""
    folder = tmp_path_factory.mktemp("games")
    source = re.search(r"(?s)```python\n(.*?)```", (ROOT / "docs/games.md").read_text("utf-8"))[1]
    (folder / "seesaw.py").write_text(source, "utf-8")
    boards = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/boards.md").read_text("utf-8"))
    (folder / "boards.py").write_text("\n".join(boards), "utf-8")
    lines = [f'{name} = "{target}"' for name, target in PLUG_INS.items()]
    (folder / "book.toml").write_text("\n".join(["[games]", *lines]), "utf-8")
    requests.start(json.dumps({"folder": str(folder), "games": PLUG_INS}))
    return folder


class Sitter:
    """Asks as the page's script does."""

    def __init__(self, game, values=None, moves=()):
        self.ask("open", game=game, moves=moves)
        if values is not None:
            self.ask("choose", values={"seed": "2"} | values, begins=True)
            self.wait()

    def ask(self, do, **request):
        self.view = json.loads(requests.answer(json.dumps({"do": do, **request})))
        return self.view["said"]

    def wait(self):
        said = []
        while self.view["pause"]:
            said.append(self.ask("step"))
        return said

    @property
    def news(self):
        return " ".join(self.view["news"])

    @property
    def marked(self):
        targets = requests._book.play.controller.seen.table.targets
        boxes = [mark[1:] for mark in self.view["marks"]]
        middles = {name: self.middle(name) for name, _ in targets}
        return {
            name
            for name, (x, y) in middles.items()
            if any(0 < x - left < wide and 0 < y - top < high for left, top, wide, high in boxes)
        }

    def follow_hint(self):
        self.ask("hint")
        self.press("Do it")
        self.wait()

    def labels(self, role):
        return [each["label"] for each in self.view["controls"] if each["role"] == role]

    def press(self, label):
        control = next(each for each in self.view["controls"] if each["label"] == label)
        return self.ask("press", control=control["id"])

    def middle(self, name):
        seating = requests._book.play.controller.seen
        left, top, width, height = dict(seating.scene.targets)[name]
        return [100 * (left + width / 2), 100 * (top + height / 2)]

    def finish_hand(self, rng):
        """By pressing anything that is offered."""
        while not self.view["record"]:
            controls = self.view["controls"]
            onward = [each for each in controls if each["role"] == "offer"] or controls
            self.ask("press", control=rng.choice(onward)["id"])
            assert not self.view["isRefused"], self.view["said"]
            self.wait()
        return self.view["record"]


@pytest.mark.slow
@pytest.mark.parametrize("game", [*GAMES, *PLUG_INS])
def test_a_hand_is_finished_by_pressing_and_its_record_verifies(game, folder):
    sitter, rng = Sitter(game, SHORT.get(game, {})), Random(1)
    records = [sitter.finish_hand(rng)]
    match, sheet = requests._book.play.controller.session.match, sitter.view["sheet"]
    assert len(sitter.view["log"]) == len(match.moves)
    if any(match.totals):
        for seat, points in zip(sheet["seats"], match.table.points, strict=True):
            assert not seat["parts"] or sum(int(part) for _, part in seat["parts"]) == points
            assert "Other points" not in str(seat["parts"])
    else:
        assert not any(seat["total"] for seat in sitter.view["seats"])
    if not sitter.view["isOver"]:
        assert sitter.labels("button") == ["Next hand"] and not sitter.view["pause"]
        sitter.press("Next hand")
        sitter.wait()
        dealt, sitter = sitter.view, Sitter(game, moves=sitter.view["history"])
        sitter.ask("undo")
        assert sitter.view["alt"] == dealt["alt"] and not sitter.view["canUndo"]
        records.append(sitter.finish_hand(rng))
    before = sitter.view
    again = Sitter(game, moves=before["history"]).view
    assert all(again[key] == before[key] for key in ("said", "record", "seats", "log", "sheet"))
    (folder / "index.md").write_text("\n".join(["# Hands\n", *records]), "utf-8")
    assert all("over: yes" in each for each in records)
    assert not [each for each in check_book(folder).diagnostics if each.severity != "note"]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_every_legal_move_can_be_pressed(game):
    sitter = Sitter(game, SHORT.get(game, {}))
    hand = requests._book.play.controller

    def reached(held):
        hand.hold(held)
        for control in hand.controls():
            hand.hold(held)
            if control.id == "move:":
                yield from (str(way.move) for way in hand._left(hand._chosen)[0])
            elif control.move:
                yield control.move
            elif control.id.startswith(f"{held} " if held else ""):
                if control.id.startswith(("by:", "cancel")):
                    continue
                wish = hand.press(control, None, False)
                yield from [wish] if wish else reached(control.id)

    for _ in range(1 if game == "tetromino-road" else 5):
        assert set(reached(None)) == set(hand.session.moves())
        sitter.follow_hint()
        if sitter.view["record"]:
            break


def test_the_form_has_the_games_options_and_heeds_its_refusal():
    sitter = Sitter("chickenfoot")
    labels = [field["label"] for field in sitter.view["form"] if "longest" not in field]
    assert labels == ["Players", "Set", "Hand size", "Seat 1", "Seat 2", "Seat 3", "Seat 4"]
    for values, reason in [
        ({"players": "5", "set": "6"}, "four seats at most"),
        ({"seat.1": "greedy"}, "needs a person"),
        ({"players": "many"}, "from 2 to 6"),
        ({"set": "7"}, "not one of the choices"),
    ]:
        assert reason in sitter.ask("choose", values=values, begins=True)
        assert sitter.view["form"] and not sitter.view["history"]
    assert "style" not in [field["name"] for field in Sitter("draw").view["form"]]


def test_bots_move_one_at_a_time_and_undo_takes_their_moves_back():
    sitter = Sitter("chickenfoot", {})
    start, (move, *_) = sitter.view, requests._book.play.controller.session.moves()
    assert sitter.ask("play", move=move) == "Seat 2 to play." and not sitter.view["controls"]
    assert sitter.news.startswith("You ")
    assert "seat 2 is still to move" in sitter.ask("play", move="pass")
    said = sitter.wait()
    assert "Seat 3 to play." in said and said[-1].startswith("Your turn.")
    assert [line[:6] for line in sitter.view["news"][-3:]] == ["Seat 2", "Seat 3", "Seat 4"]
    sitter.ask("undo")
    assert all(sitter.view[key] == start[key] for key in ("alt", "history", "log"))
    sitter.ask("play", move=move)
    assert sitter.wait() == said


def test_a_game_against_search_is_resumed_and_undone_without_searching_again(monkeypatch):
    monkeypatch.setattr("donimoes_docs.engine.bots.search._MOST_DEALS", 2)
    sitter = Sitter("all-fives", {"players": "3", "seat.2": "search", "seat.3": "random"})
    views = []
    for _ in range(3):
        sitter.ask("play", move=requests._book.play.controller.session.moves()[0])
        sitter.wait()
        views.append([sitter.view[key] for key in ("alt", "history", "log")])
    monkeypatch.delattr("donimoes_docs.engine.bots.search.Search.best")
    resumed = Sitter("all-fives", moves=sitter.view["history"])
    assert [resumed.view[key] for key in ("alt", "history", "log")] == views[-1]
    resumed.ask("undo")
    assert [resumed.view[key] for key in ("alt", "history", "log")] == views[-2]


def test_the_table_is_hidden_between_people():
    sitter = Sitter("all-fives", TWO_PEOPLE)
    assert not sitter.view["pieces"] and sitter.labels("button") == ["I am seat 1"]
    sitter.press("I am seat 1")
    own = sitter.view["alt"].partition("Your hand")[2]
    sitter.press("62")
    assert "not your turn" in sitter.ask("play", move="draw")
    assert sitter.wait() == ["Pass the device to seat 2."]
    for request in {"do": "hint"}, {"do": "play", "move": "66"}:
        assert sitter.ask(**request) == "Pass the device to seat 2."
    assert not (sitter.view["pieces"] or sitter.view["alt"] or sitter.view["notes"])
    assert not sitter.news and sitter.press("I am seat 2").startswith("Your turn.")
    assert sitter.news.startswith("Seat 1 plays [6|2].")
    assert not {*re.findall(r"\d\d", own)} & {*sitter.labels("piece")}
    assert sitter.ask("undo") == "Pass the device to seat 1."


def test_a_long_list_of_numbers_is_stepped_through():
    sitter = Sitter("khufu", {"seed": "1", "seat.2": "person", "seat.3": "person"})
    sitter.ask("press", control="go:sit")
    sitter.press("big…")
    first = int(sitter.labels("button")[2].split()[1])
    for label in "−1", "+10", "+10", "−1":
        sitter.press(label)
    assert len(sitter.view["controls"]) == 6
    sitter.press(f"big {first + 19}")
    assert sitter.view["history"][-1] == f"big {first + 19}"


def test_a_drag_plays_and_a_wrong_place_gets_the_rules_reason():
    sitter = Sitter("domin", {})
    square = "d4"
    for wanted in "You place", "Not allowed: ":
        piece = next(each for each in sitter.view["controls"] if each["role"] == "piece")
        sitter.ask("hold", control=piece["id"])
        said = sitter.ask("drop", **{"from": piece["box"][:2], "to": sitter.middle(square)})
        said = said if sitter.view["isRefused"] else sitter.news
        assert said.startswith(wanted) and square in said
        sitter.wait()
        square = re.search(r"[a-h][1-8]", sitter.view["news"][-1])[0]


def test_the_higher_half_goes_on_the_square_that_is_pressed_first():
    game = TetrominoRoad()
    moves = [game.parse(text) for text in ("34 a1 a2", "43 a1 a2", "tetromino a1 a2 a3 a4")]
    turned, straight, *orders = presses_for(game, moves)
    assert (turned.names, straight.names) == (("43", "a2", "a1"), ("43", "a1", "a2"))
    assert len(orders) == 24


def test_a_pawn_is_dragged_from_square_to_square():
    sitter = Sitter("stones", {})
    (pawn,) = requests._book.play.controller.controls()
    assert Piece(1) in pawn.drags.look.arguments
    end = requests._book.play.controller.session.moves()[-1].split()[1]
    sitter.press("a1")
    sitter.ask("drop", **{"from": sitter.middle("a1"), "to": sitter.middle(end)})
    assert sitter.news.startswith(f"You: a1 {end}.")


def test_the_higher_half_goes_on_the_square_that_is_tapped_first():
    sitter = Sitter("quilt", {})
    tile = next(label for label in sitter.labels("piece") if label[0] != label[1])
    sitter.press(tile)
    sitter.press("b1")
    assert requests._book.play.controller.session.history == [f"{tile[::-1]} a1 b1"]


def test_a_dragged_tile_is_laid_as_it_lies():
    sitter = Sitter("quilt", {})
    tile = next(label for label in sitter.labels("piece") if label[0] != label[1])
    sitter.press(tile)
    x, y = sitter.middle(tile)
    sitter.ask("drop", **{"from": [x, y + 50], "to": sitter.middle("a2")})
    assert requests._book.play.controller.session.history == [f"{tile} a1 a2"]


def test_all_that_the_other_seat_placed_stays_marked():
    sitter = Sitter("tetromino-road", {})
    while "Seat 2" not in sitter.news:
        sitter.follow_hint()
    placed = re.findall(r"places [^.]*? on (\w\d)(?: and (\w\d))?", sitter.view["news"][-1])
    squares = {square for each in placed for square in each if square}
    assert len(squares) == 3 and squares <= sitter.marked
    assert "token" in sitter.labels("piece")


def test_the_dummys_tiles_are_pressed_and_dragged():
    sitter = Sitter("khufu", {"players": "2", "bidding": "none"})
    while "dummy's hand" not in sitter.view["said"]:
        sitter.follow_hint()
    assert sitter.labels("piece") and not sitter.labels("button")
    assert all(each["piece"] is not None for each in sitter.view["controls"])


def test_a_second_press_on_next_hand_does_not_lift_the_curtain():
    sitter = Sitter("chickenfoot", {"set": "6", "players": "2"} | TWO_PEOPLE)
    sitter.finish_hand(Random(1))
    assert "lowest total wins" in sitter.view["sheet"]["aim"]
    (button,) = sitter.view["controls"]
    for _ in range(2):
        sitter.ask("press", control=button["id"])
    assert sitter.view["curtain"] and not sitter.view["pieces"]


def test_seats_have_their_names_and_each_tile_in_a_sentence_has_a_picture():
    sitter = Sitter("mexican-train")
    sitter.ask("choose", values={"seed": "2", "name.2": " Ana {x} "}, begins=True)
    assert [seat["name"] for seat in sitter.view["seats"]] == ["You", "Ana {x}", "Seat 3", "Seat 4"]
    move = requests._book.play.controller.session.moves()[0]
    sitter.ask("play", move=move)
    (tile,) = sitter.view["tiles"]
    assert sitter.news == f"You play {tile} on your train."
    sitter.wait()
    assert sitter.view["news"][0].startswith("Ana {x} ")
    assert Sitter("mexican-train", moves=sitter.view["history"]).news == sitter.news


@pytest.mark.parametrize("bot", ["random", "search"])
@pytest.mark.parametrize("bad", ["66 on 99", "fly", "next hand"])
def test_a_bad_move_in_a_link_is_named(monkeypatch, bot, bad):
    monkeypatch.setattr("donimoes_docs.engine.bots.search._MOST_DEALS", 2)
    sitter = Sitter("all-fives", {"players": "2", "seat.2": bot})
    sitter.ask("play", move=requests._book.play.controller.session.moves()[0])
    history = sitter.view["history"]
    view = Sitter("all-fives", moves=[*history, bad, "pass"]).view
    assert view["said"].startswith(f"Play was restored only up to “{bad}”, which is not allowed")
    assert view["isRefused"] and view["isToMove"] and view["history"][: len(history)] == history


def test_a_link_with_a_bad_setup_says_so():
    setup = Sitter("all-fives", {"players": "2"}).view["history"][0]
    view = Sitter("all-fives", moves=[setup.replace("players=2", "players=9")]).view
    assert view["isRefused"] and view["said"].startswith("Not allowed") and view["form"]


def test_a_tetromino_is_dragged_from_the_supply():
    sitter = Sitter("tetromino-road", {})
    while not (shapes := [label for label in sitter.labels("piece") if label in "IOTSZJL"]):
        assert "tetromino…" not in sitter.labels("button")
        sitter.follow_hint()
    other = next(name for name in "IOTSZJL" if name not in shapes and name in sitter.view["alt"])
    assert "has no move" in sitter.ask("press", at=sitter.middle(other))
    piece = next(each for each in sitter.view["controls"] if each["label"] == shapes[0])
    assert piece["piece"] is not None
    sitter.ask("hold", control=piece["id"])
    square = sitter.labels("offer")[0]
    sitter.ask("drop", **{"from": sitter.middle(shapes[0]), "to": sitter.middle(square)})
    while offers := sitter.labels("offer"):
        sitter.press(offers[0])
    assert f"You lay the {shapes[0]} on" in sitter.news and square in sitter.view["history"][-1]
    assert [kind for kind, *_ in sitter.view["marks"]] == ["tint"] * 4


def test_a_drawn_tile_is_marked_in_the_hand():
    sitter = Sitter("mexican-train", {"hand-size": "3"})
    while sitter.labels("button") != ["draw"]:
        sitter.follow_hint()
    controller = requests._book.play.controller
    before = dict(controller.seen.hand.targets)
    sitter.press("draw")
    (box,) = (box for name, box in controller.seen.hand.targets if name not in before)
    assert sitter.view["marks"] == [["last", *in_units(box)]]


def test_the_hand_stays_still_while_the_bots_play():
    sitter, controller = Sitter("mexican-train", {}), requests._book.play.controller
    for _ in range(4):
        sitter.ask("play", move=controller.session.moves()[0])
        hand = controller.seen.hand
        sitter.wait()
        assert controller.seen.hand == hand
