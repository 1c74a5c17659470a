from pathlib import Path

from donimoes_docs import check_book, parse_diagram
from donimoes_docs.diagram.markup import look_markup
from donimoes_docs.diagram.pieces import frames_of
from donimoes_docs.engine.replay import replay as play
from donimoes_docs.publish.edition import Edition
from donimoes_docs.publish.site.frames import MOST_FRAMES, has_frames, solution_frames
from donimoes_docs.puzzles.mirror.rules import Mirror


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
        all_changes = [data["start"], *(frame[1:] for frame in data["frames"])]
        board, unit = {}, data["unit"]
        for changes, pieces in zip(all_changes, expected, strict=True):
            board |= {number: place for number, *place in changes}
            shown = [(data["looks"][p[0]], *p[1:]) for p in board.values() if p]
            drawn = [(look_markup(look), round(x * unit), round(y * unit)) for look, x, y in pieces]
            assert sorted(shown) == sorted(drawn)


def test_a_large_board_gets_a_player_only_for_a_short_solution():
    def has_player(rows, moves):
        board = parse_diagram("\n\n".join(["1|2 3|4 5|6 0|0"] * rows))
        text = "PR PL " * (moves // 2)
        return has_frames(play(Mirror(), Mirror().start(board), text), board)

    assert [has_player(7, moves) for moves in (0, MOST_FRAMES, MOST_FRAMES + 2)] == [0, 1, 0]
    assert [has_player(70, moves) for moves in (500, 502)] == [True, False]
