import os
import signal
import time
from operator import call

import pytest

from donimoes_docs.engine.workers import Limit, WorkerError, in_workers


def results(*arguments, **options):
    with in_workers(*arguments, **options) as found:
        return list(found)


@pytest.mark.parametrize("count", [1, 2])
def test_results_keep_their_order(count):
    heard = []
    assert results(abs, range(0, -50, -1), count, done=heard.append) == list(range(50))
    assert sorted(heard) == list(range(50))


def test_one_child_does_job_after_job():
    first, second = results(call, [os.getpid] * 2, 1)
    assert first == second != os.getpid()


def test_an_exception_is_reported_here_and_printed_nowhere(capfd):
    with pytest.raises(WorkerError, match=r"ValueError.*'two'"):
        results(int, ["1", "two", "3"], 1)
    assert capfd.readouterr().err == ""


def test_work_that_cannot_be_sent_is_an_error():
    with pytest.raises(WorkerError, match="could not be started"):
        results(lambda _: os.getpid(), [1, 2], 2)


def test_a_child_that_dies_is_an_error():
    with pytest.raises(WorkerError, match="died"):
        results(os._exit, [1], 1)


def test_a_job_past_its_limit_is_killed():
    assert results(time.sleep, [600], 1, limit=Limit(0.1, "late")) == ["late"]


def test_a_child_leaves_ctrl_c_to_its_parent():
    assert results(signal.raise_signal, [signal.SIGINT], 1, limit=Limit(600, "died")) == [None]
