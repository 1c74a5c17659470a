"""What one run of a command costs, its child processes included. This needs Linux."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

DONIMOES = [sys.executable, "-m", "donimoes_docs"]
RUNS = 5


class Cost(NamedTuple):
    """`cpu` and `clock` are in seconds."""

    cpu: float
    clock: float
    megabytes: float
    output: str


def measure(command: list[str]) -> Cost:
    """Memory is the larger of the biggest process's peak and the biggest sum of all of them."""
    started, together = time.monotonic(), 0
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(command, stdout=log, stderr=log)
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            together = max(together, _resident_bytes(process.pid))
            time.sleep(0.02)
        process.returncode = os.waitstatus_to_exitcode(ended[1])
        log.seek(0)
        output = log.read().decode()
    # Status 1 is a book with faults, as the real one is.
    if process.returncode not in (0, 1) or "Traceback" in output or "Nothing was written" in output:
        sys.exit(f"{' '.join(command)} failed:\n{output}")
    usage = ended[2]
    peak = max(together, usage.ru_maxrss * 1024) / 1e6
    return Cost(usage.ru_utime + usage.ru_stime, time.monotonic() - started, peak, output)


def fastest(commands: list[list[str]], output: Path) -> list[Cost]:
    """The commands take turns, so that a busy machine slows each alike."""
    costs: list[list[Cost]] = [[] for _ in commands]
    for _ in range(RUNS):
        for command, runs in zip(commands, costs, strict=True):
            shutil.rmtree(output, ignore_errors=True)
            runs.append(measure(command))
    return [min(runs)._replace(megabytes=max(run.megabytes for run in runs)) for runs in costs]


def _resident_bytes(pid: int) -> int:
    total = 0
    with suppress(OSError):
        total = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            total += sum(_resident_bytes(int(child)) for child in children.read_text().split())
    return total
