import signal
import subprocess
from functools import partial

import pytest

from donimoes_docs.engine.bots.playtest import (
    GameResult,
    PlaytestResults,
    playtest,
    wilson_interval,
)
from donimoes_docs.engine.game.game import Counts
from donimoes_docs.games.draw.game import Draw


@pytest.mark.parametrize(
    ("hits", "chances", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))],
)
def test_wilson_interval(hits, chances, interval):
    assert wilson_interval(hits, chances) == pytest.approx(interval, abs=1e-4)


def test_a_report_adds_games_up():
    report = PlaytestResults()
    report.add(GameResult((5, -2), (1,), Counts({"turns": 3}, {"hits": (1, 2)}), (1,) * 10))
    report.add(GameResult((0, 0), (), Counts({"turns": 4}, {"hits": (0, 3)}), (1, 3) * 10))
    assert (report.games, report.draws, report.wins) == (2, 1, {1: 1})
    assert (report.scores, report.lengths) == ({1: 5, 2: -2}, [10, 20])
    assert report.choices == {1: 20, 3: 10}
    assert (report.tallies, report.rates) == ({"turns": 7}, {"hits": (1, 5)})


@pytest.fixture
def use_cores(monkeypatch):
    return lambda count: monkeypatch.setattr(
        "donimoes_docs.engine.bots.playtest.cores", lambda: count
    )


@pytest.mark.slow
def test_the_number_of_cores_changes_nothing(use_cores):
    done = []
    use_cores(1)
    alone = playtest(Draw(), ["random"] * 2, 16, seed=5)
    use_cores(2)
    assert playtest(Draw(), ["random"] * 2, 16, seed=5, progress=done.append) == alone
    assert done == list(range(1, 17))
    assert len(set(alone.lengths)) > 8


def test_an_interrupt_kills_the_workers_without_waiting_for_their_games(use_cores, monkeypatch):
    use_cores(2)
    handler, workers = signal.getsignal(signal.SIGINT), []
    start = subprocess.Popen
    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: workers.append(start(*a, **k)) or workers[-1]
    )

    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        playtest(Draw(), ["random"] * 2, 100_000, seed=5, progress=interrupt)
    assert [worker.returncode for worker in workers] == [-signal.SIGKILL] * 2
    assert signal.getsignal(signal.SIGINT) == handler


def test_a_fault_in_a_worker_is_raised_here_with_its_own_traceback(use_cores):
    use_cores(2)
    with pytest.raises(ValueError, match="'no game'"):
        playtest(Draw(), ["random"] * 2, 16, seed=5, make=partial(int, "no game"))
