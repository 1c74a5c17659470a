import json
from pathlib import Path
from random import Random

import pytest

from donimoes_docs import check_book
from donimoes_docs.book.nodes import every
from donimoes_docs.play import requests
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.edition.page_parts import Box

GAMES = Path(__file__).parents[2] / "rules/games"


def ask(do, **request):
    view = json.loads(requests.answer(json.dumps({"do": do, **request})))
    return ask("step") if view.get("pause") else view


@pytest.fixture(scope="module", params=["draw", "forty-two", "mexican-train"])
def quizzes(request):
    requests.start("{}")
    pages = Edition(check_book(GAMES / f"{request.param}.md")).pages
    found = [box.quiz.request for page in pages for box in every(Box, page.pieces) if box.quiz]
    assert len(found) == 2
    return found


def test_following_the_hints_solves_it(quizzes):
    for quiz in quizzes:
        view = ask("open", **quiz)
        while view["isToMove"]:
            ask("hint")
            view = ask("press", control="hint")
        assert view["isOver"] and view["said"].startswith("Solved!")
        assert ask("open", **quiz, moves=view["history"])["isOver"]


@pytest.mark.slow
def test_the_defence_punishes_a_wrong_start_whatever_follows(quizzes):
    rng = Random(0)
    for quiz in quizzes:
        for margin, (first, *_) in quiz["lines"][1:] * 3:
            ask("open", **quiz)
            view, session = ask("play", move=first), requests._book.play.controller.session
            while view["isToMove"]:
                view = ask("play", move=rng.choice(session.moves()))
            assert not view["isOver"] and "Your first mistake was" in view["said"]
            assert session.outcome.margin <= margin and str(session.outcome.mistake) == first
            assert ask("press", control="go:again")["history"] == []


def test_house_rules_leave_the_form_and_hold_in_play():
    requests.start("{}")
    view = ask("open", game="mexican-train", options=[["set", 6], ["hand_size", 10]])
    assert {field["name"]: field["value"] for field in view["form"]}["players"] == "2"
    assert not {"set", "hand-size"} & {field["name"] for field in view["form"]}
    ask("choose", values={"players": "2", "hand-size": "3"}, begins=True)
    assert [*map(len, requests._book.play.controller.session.match.table.hands)] == [10, 10]
    assert ask("choose", values={"players": "4"}, begins=True)["isRefused"]
