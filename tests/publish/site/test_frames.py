import re
from itertools import compress
from pathlib import Path
from typing import get_args

import pytest

from donimoes_docs import check_book, parse_diagram
from donimoes_docs.diagram.drawing.paths import UNITS
from donimoes_docs.diagram.drawing.pieces import Kind, bounds, frames_of
from donimoes_docs.diagram.drawing.svg_elements import look_markup
from donimoes_docs.engine.puzzle.replay import replay as play
from donimoes_docs.play.scene_data import in_units
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.site.frames import MOST_FRAMES, has_frames, solution_frames
from donimoes_docs.puzzles.mirror.rules import Mirror
from tests.built_in import load_puzzle

ARROWS = get_args(Kind).index("arrow")


@pytest.mark.slow
def test_the_changes_add_up_to_the_engines_positions_in_every_puzzle():
    report = check_book(Path(__file__).parents[3] / "rules")
    replays = {
        verdict.problem.puzzle: judgement.replay
        for verdict in report.verdicts
        for judgement in verdict.judgements.values()
        if judgement.replay
    }
    assert len(replays) == 7
    for replay in replays.values():
        data = solution_frames(replay, Edition(report))
        states = [replay.start, *(played.state for played in replay.played)]
        expected = frames_of([replay.puzzle.draw(state) for state in states])
        assert data["box"] == in_units(bounds(*map(replay.puzzle.draw, states)))
        board, unit = {}, UNITS
        all_changes = [frame[2:] for frame in data["frames"]]
        # A first round's heading changes nothing, and has no frame.
        is_shown = [step.counted or at > 0 for at, step in enumerate(replay.steps)]
        for changes, pieces in zip(all_changes, compress(expected, [1, *is_shown]), strict=True):
            board |= {number: place for number, *place in changes}
            placed = [p for p in board.values() if len(p) == 3 and data["layers"][p[0]] != ARROWS]
            shown = [(data["looks"][p[0]], *p[1:]) for p in placed]
            drawn = [(look_markup(look), round(x * unit), round(y * unit)) for look, x, y in pieces]
            assert sorted(shown) == sorted(drawn)


def frames_of_moves(puzzle, board, moves):
    rules = load_puzzle(puzzle)
    replay = play(rules, rules.start(parse_diagram(board)), moves, to_goal=False)
    frames = solution_frames(
        replay, Edition(check_book(Path(__file__).parents[3] / "templates/starter"))
    )
    return [frames["captions"][frame[0]] for frame in frames["frames"]], frames["frames"]


def test_a_step_with_a_count_is_shown_and_named_one_move_at_a_time():
    captions, frames = frames_of_moves("mirror", "1|1 1|2\n\n3|4 5|6", "PR2")
    assert [(each["name"], each["said"]) for each in captions[1:]] == [
        ("PR", "piece P, one square right")
    ] * 2
    assert [frame[1] for frame in frames] == [[], [[100, -100, 100, 100]], [[200, -100, 100, 100]]]


def test_each_flight_of_the_rulebook_is_told_leg_by_leg_and_has_an_arrow():
    report = check_book(Path(__file__).parents[3] / "rules/puzzles/bee.md")
    ways, turning = {"left": "L", "right": "R", "up": "U", "down": "D"}, 0
    for verdict in report.verdicts:
        (judgement,) = verdict.judgements.values()
        data = solution_frames(judgement.replay, Edition(report))
        board = {}
        for caption, _, *changes in data["frames"]:
            board |= {number: place for number, *place in changes}
            told = data["captions"][caption]
            arrows = sum(data["layers"][place[0]] == ARROWS for place in board.values() if place)
            assert arrows == ("kind" in told)
            if arrows:
                legs = re.findall(r"(\w+) squares? (\w+)", told["said"].replace("one", "1"))
                assert "".join(ways[way] + length for length, way in legs) == told["name"][1:]
                turning += len(legs) > 1
    assert turning


def test_a_capture_slides_before_it_leaves():
    _, (_, (_, _, *changes)) = frames_of_moves("capturing", "1|2\n\n3|1", "21R")
    assert sorted(change[1:] for change in changes) == [[], [100, -100]]


def test_a_large_board_gets_a_player_only_for_a_short_solution():
    def has_player(rows, moves):
        board = parse_diagram("\n\n".join(["1|2 3|4 5|6 0|0"] * rows))
        text = "PR PL " * (moves // 2)
        return has_frames(play(Mirror(), Mirror().start(board), text), board)

    assert [has_player(7, moves) for moves in (0, MOST_FRAMES, MOST_FRAMES + 2)] == [0, 1, 0]
    assert [has_player(70, moves) for moves in (500, 502)] == [True, False]
