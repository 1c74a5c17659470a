"""Settle problems on all cores, in child processes that can be stopped.

multiprocessing would run a library caller's unguarded script again, so the children are plain
processes that read jobs on standard input and answer on standard output.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import replace
from queue import SimpleQueue

from donimoes_docs.check.settling import Finding, Job, settle
from donimoes_docs.engine.cores import cores
from donimoes_docs.engine.solving.budget import MOST_BYTES

# So many searches at once may each have all the memory that one is allowed.
_FULL_SEARCHES = 2
# Each is 20 MB before it starts to search.
_MOST_WORKERS = 16
# How long past its budget a search is waited for. Only a plug-in's endless loop should take it.
_GRACE_SECONDS = 10


def settle_all(jobs: Sequence[Job], progress: Callable[[int], None] | None) -> list[Finding]:
    """Many cores share out the memory, and the jobs that are too big for a share wait."""
    findings: dict[int, Finding] = {}
    waiting: dict[int, Job] = {}

    def record(index: int, result: Finding | Job) -> None:
        if isinstance(result, Job):
            waiting[index] = result
            return
        findings[index] = result
        if progress:
            progress(len(findings))

    count = min(cores(), len(jobs), _MOST_WORKERS)
    # Half a share is left for the process itself and its tables.
    memory = MOST_BYTES * _FULL_SEARCHES // count // 2 if count > _FULL_SEARCHES else MOST_BYTES
    _run({index: replace(job, memory=memory) for index, job in enumerate(jobs)}, count, record)
    _run(dict(waiting), _FULL_SEARCHES, record)
    return [findings[index] for index in range(len(jobs))]


def _run(jobs: dict[int, Job], count: int, record: Callable[[int, Finding | Job], None]) -> None:
    workers = [_Worker() for _ in range(count)]
    idle: SimpleQueue[_Worker] = SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def on_any_worker(job: Job) -> Finding | Job:
        worker = idle.get()
        try:
            return worker.settle(job)
        finally:
            idle.put(worker)

    pool = ThreadPoolExecutor(max(1, count))
    try:
        futures = {pool.submit(on_any_worker, job): index for index, job in jobs.items()}
        for future in as_completed(futures):
            record(futures[future], future.result())
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            worker.dismiss()
        pool.shutdown()
        for worker in workers:
            worker.tidy()


class _Worker:
    """One child, started when it is first needed and again if it dies."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._is_dismissed = False
        self._lock = threading.Lock()

    def settle(self, job: Job) -> Finding | Job:
        with self._lock:
            if self._is_dismissed:
                return Finding("unsettled", cause="the search was stopped")
            with suppress(OSError):
                self._child = self._child or _start_child()
        if (child := self._child) is None:
            return settle(job)  # this system starts no processes
        assert child.stdin and child.stdout
        alarm = threading.Timer(
            min(job.seconds + _GRACE_SECONDS, threading.TIMEOUT_MAX), child.kill
        )
        alarm.start()
        try:
            pickle.dump(job, child.stdin)
            child.stdin.flush()
            result: Finding | Job = pickle.load(child.stdout)
            return result
        except (OSError, EOFError, pickle.UnpicklingError):
            self.tidy()
            return Finding("unsettled", cause="the search overran its time or was killed")
        finally:
            alarm.cancel()

    def dismiss(self) -> None:
        """Safe while another thread waits for the child's answer."""
        with self._lock:
            self._is_dismissed = True
            if child := self._child:
                child.kill()

    def tidy(self) -> None:
        if child := self._child:
            self._child = None
            with suppress(OSError), child:  # closes its pipes, and waits for it
                child.kill()


def _start_child() -> "subprocess.Popen[bytes]":
    """It imports from where this process does, and with -P from nowhere else."""
    folders = os.pathsep.join(folder for folder in sys.path if folder)
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": folders},
    )


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C, and stops us
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a plug-in prints must not get among the answers
    jobs: SimpleQueue[Job] = SimpleQueue()

    def listen() -> None:
        """Input ends when the parent does, however it died, and so must a search in progress."""
        try:
            while True:
                jobs.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        pickle.dump(settle(jobs.get()), answers)
        answers.flush()
        gc.collect()  # a packing's caches refer to the packing


if __name__ == "__main__":
    _serve()
