"""What one run of a command costs, its child processes included. This needs Linux."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.request import urlopen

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


@contextmanager
def previewing(book: Path, chapter: Path, page: str) -> Iterator[Callable[[], Cost]]:
    """Gives what one save of the chapter costs `serve`, until it has sent the page's new HTML."""
    command = [*DONIMOES, "serve", str(book), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            assert server.stdout
            address = next(line for line in server.stdout if "Serving" in line).split()[2]
            urlopen(address + page).close()

            def save() -> Cost:
                with urlopen(f"{address}.changes") as changes:
                    versions = (line for line in changes if line.startswith(b"data:"))
                    before, words = next(versions), f"Saved at {time.time_ns()}."
                    cpu, started = _cpu_seconds(server.pid), time.monotonic()
                    text = chapter.read_text("utf-8").replace("\n## ", f"\n{words}\n\n## ", 1)
                    chapter.write_text(text, "utf-8")
                    next(each for each in versions if each != before)
                with urlopen(address + page) as response:
                    assert words in response.read().decode()
                cpu, clock = _cpu_seconds(server.pid) - cpu, time.monotonic() - started
                return Cost(cpu, clock, _resident_bytes(server.pid) / 1e6, "")

            yield save
        finally:
            server.kill()


def _cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _resident_bytes(pid: int) -> int:
    total = 0
    with suppress(OSError):
        total = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            total += sum(_resident_bytes(int(child)) for child in children.read_text().split())
    return total
