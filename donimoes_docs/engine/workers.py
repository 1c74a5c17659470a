"""Share jobs among child processes that can be stopped.

The children are plain processes, which read pickles and answer in pickles. No pool will do:
multiprocessing's, and Pebble's, run a library caller's unguarded script again, while loky's loses
every job when one is killed, and its workers outlive a parent that dies.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from typing import Any, Generic, NamedTuple, TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")


class Limit(NamedTuple, Generic[Result]):
    """For work that may never end: `instead` is the result of a job that overruns or dies."""

    seconds: float
    instead: Result


class WorkerError(Exception):
    """A job raised an exception, or no child could do it. The message says which."""


def cores() -> int:
    """How many cores this process may use."""
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


@contextmanager
def in_workers(
    work: Callable[[Job], Result],
    jobs: Sequence[Job],
    count: int,
    *,
    limit: Limit[Result] | None = None,
    done: Callable[[Result], None] = lambda result: None,
) -> Iterator[Iterator[Result]]:
    """`map(work, jobs)` in `count` children, which start at once and are killed on leaving.

    `done` is told of each result as it comes, in any order. A job that fails raises WorkerError
    in its turn.
    """
    waiting = iter(range(len(jobs)))
    turn = threading.Lock()
    answers: SimpleQueue[tuple[int, Result | WorkerError]] = SimpleQueue()

    def feed(worker: _Worker[Job, Result]) -> None:
        if sys.platform != "win32":  # its child inherits this, and so is deaf even while it starts
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        while not worker.is_dismissed:
            with turn:
                index = next(waiting, None)
            if index is None:
                break
            answers.put((index, worker.do(jobs[index])))
        worker.end_child()

    def in_order() -> Iterator[Result]:
        early: dict[int, Result | WorkerError] = {}
        for due in range(len(jobs)):
            while due not in early:
                index, answer = answers.get()
                early[index] = answer
                if not isinstance(answer, WorkerError):
                    done(answer)
            answer = early.pop(due)
            if isinstance(answer, WorkerError):
                raise answer
            yield answer

    count = max(1, count)
    workers = [_Worker(work, limit) for _ in range(min(count, len(jobs)))]
    with ThreadPoolExecutor(count) as threads:
        try:
            for worker in workers:
                threads.submit(feed, worker)
            yield in_order()
        finally:
            for worker in workers:
                worker.dismiss()


class _Worker(Generic[Job, Result]):
    """One child, started when it is first needed, and again if it dies."""

    def __init__(self, work: Callable[[Job], Result], limit: Limit[Result] | None) -> None:
        self.is_dismissed = False
        self._work = work
        self._limit = limit
        self._child: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def do(self, job: Job) -> Result | WorkerError:
        try:
            request = pickle.dumps(job)
            with self._lock:
                if self.is_dismissed:
                    return WorkerError("the work was stopped")
                if self._child is None:
                    request = pickle.dumps(self._work) + request
                    self._child = _start_child()
                child = self._child
        except Exception as error:  # the work cannot be pickled, or the system refuses a process
            return WorkerError(f"a worker process could not be started: {error}")
        return self._ask(child, request)

    def _ask(self, child: "subprocess.Popen[bytes]", request: bytes) -> Result | WorkerError:
        assert child.stdin and child.stdout
        alarm = None
        try:
            if self._limit:
                alarm = threading.Timer(min(self._limit.seconds, threading.TIMEOUT_MAX), child.kill)
                alarm.start()
            child.stdin.write(request)
            child.stdin.flush()
            result: Result | WorkerError = pickle.load(child.stdout)
            return result
        except Exception:  # a pickle that is cut short may raise anything
            self.end_child()
            return self._limit.instead if self._limit else WorkerError("a worker process died")
        finally:
            if alarm:
                alarm.cancel()

    def dismiss(self) -> None:
        """Safe while another thread waits for the child's answer."""
        with self._lock:
            self.is_dismissed = True
            if child := self._child:
                child.kill()

    def end_child(self) -> None:
        if child := self._child:
            self._child = None
            with suppress(OSError), child:  # closes its pipes, and waits for it
                child.kill()


def _start_child() -> "subprocess.Popen[bytes]":
    """It imports from where this process does, and with -P not from a stranger's book."""
    folders = os.pathsep.join(folder for folder in sys.path if folder)
    return subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": folders},
    )


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C, and stops us
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a plug-in prints must not get among the answers
    requests: SimpleQueue[Any] = SimpleQueue()

    def listen() -> None:
        """Input ends when the parent does, however it died, and so must a job in progress."""
        try:
            while True:
                requests.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    try:
        work = requests.get()
        while True:
            try:
                result = work(requests.get())
            except (Exception, SystemExit) as error:
                result = WorkerError(f"a worker process failed: {type(error).__name__}: {error}")
            sys.stdout.flush()
            answers.write(pickle.dumps(result))
            answers.flush()
    finally:
        os._exit(1)  # with no traceback: the parent says what went wrong
