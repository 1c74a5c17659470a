"""Print the speed table of docs/speed.md. Name some rows to measure only those.

Each figure is a ratio to a yardstick that is measured in the same run, so it holds on any machine.
DONIMOES_CORPUS names the folder with Don Kirkby's `rules.md`.
"""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import books
from measuring import DONIMOES, RUNS, Cost, fastest, measure, previewing

from donimoes_docs.book.reading import read_book
from donimoes_docs.engine.puzzle.grades import GRADES
from donimoes_docs.games import GAMES

# These have a hand for each double.
_LONG_GAMES = ("mexican-train", "chickenfoot")


class Row(NamedTuple):
    """A line of the table."""

    job: str
    measured: str
    cost: Cost
    limit: str
    is_met: bool

    def __str__(self) -> str:
        memory, met = f"{self.cost.megabytes:.0f} MB", "yes" if self.is_met else "NO"
        return f"| {self.job} | {self.measured} | {memory} | {self.limit} | {met} |"


class Bench:
    """The real book, a scratch folder, and the yardstick: MkDocs alone on that book."""

    def __init__(self, book: Path, scratch: Path) -> None:
        self.book, self.scratch, self.output = book, scratch, scratch / "out"
        (scratch / "plain/docs").mkdir(parents=True)
        shutil.copy(book, scratch / "plain/docs/index.md")
        settings = scratch / "plain/mkdocs.yml"
        settings.write_text("site_name: Yardstick\n")
        self.yardstick = [sys.executable, "-m", "mkdocs", "build", "--quiet", "-f", str(settings)]

    def command(self, name: str, *flags: str, source: Path | None = None) -> list[str]:
        """One of ours, on the real book unless there is a `source`."""
        command = [*DONIMOES, name, str(source or self.book), *flags]
        output = self.output / "book.epub" if name == "ebook" else self.output
        return command if name == "check" else [*command, "-o", str(output), "--keep-going"]

    def compare(
        self,
        job: str,
        command: list[str],
        *,
        most: float,
        megabytes: int | None = None,
        one_copy: list[str] | None = None,
    ) -> Row:
        """It may take `most` yardsticks, or that many times as long as on `one_copy`."""
        unit, cost = fastest([one_copy or self.yardstick, command], self.output)
        ratio, name = cost.cpu / unit.cpu, "times one" if one_copy else "yardsticks"
        measured = f"{ratio:.1f} {name} ({cost.cpu:.2f} s to {unit.cpu:.2f} s)"
        if megabytes is None:
            return Row(job, measured, cost, f"{most:g}", ratio <= most)
        is_met = ratio <= most and cost.megabytes <= megabytes
        return Row(job, measured, cost, f"{most:g}, {megabytes} MB", is_met)


def check(bench: Bench) -> Iterator[Row]:
    yield bench.compare("`check`", bench.command("check"), most=1.2)


def build(bench: Bench) -> Iterator[Row]:
    yield bench.compare("`build`", bench.command("build"), most=3.5, megabytes=200)


def export(bench: Bench) -> Iterator[Row]:
    yield bench.compare("`export`", bench.command("export"), most=5)


def paperback(bench: Bench) -> Iterator[Row]:
    command = bench.command("print", "--printer", "kdp")
    yield bench.compare("`print`, interior and cover", command, most=4)


def ebook(bench: Bench) -> Iterator[Row]:
    for images, most in ("png", 7), ("svg", 4):
        command = bench.command("ebook", "--images", images)
        yield bench.compare(f"`ebook` with {images.upper()}", command, most=most)


def ten_copies(bench: Bench) -> Iterator[Row]:
    folder = books.ten_copies(bench.book, bench.scratch / "ten")
    for name, most, megabytes in ("check", 12, None), ("build", 10, 600), ("export", 12, None):
        job, one, ten = (
            f"`{name}` of ten copies",
            bench.command(name),
            bench.command(name, source=folder),
        )
        yield bench.compare(job, ten, most=most, megabytes=megabytes, one_copy=one)


def rules(bench: Bench) -> Iterator[Row]:
    command = bench.command("build", source=books.released_rules(bench.scratch / "rules"))
    job = f"`build` of `rules/` at {books.RULES_RELEASE}"
    yield bench.compare(job, command, most=10, megabytes=300)


def serve(bench: Bench) -> Iterator[Row]:
    book = books.released_rules(bench.scratch / "served")
    with previewing(book, book / "puzzles/bee.md", "bee.html") as save:
        turns = [(measure(bench.yardstick), save()) for _ in range(RUNS)]
    unit, cost = (min(each) for each in zip(*turns, strict=True))
    ratio = cost.cpu / unit.cpu
    measured = f"{ratio:.1f} yardsticks ({cost.cpu:.2f} s to {unit.cpu:.2f} s)"
    measured += f", {cost.clock:.2f} s by the clock"
    yield Row("`serve` of `rules/`, from a save to its page", measured, cost, "1", ratio <= 1)


def long_records(bench: Bench) -> Iterator[Row]:
    """Only its memory has a limit, so one run is enough."""
    shutil.rmtree(bench.output, ignore_errors=True)
    cost = measure(bench.command("build", source=books.long_records(bench.scratch / "records")))
    yield Row("`build` of long records", f"{cost.cpu:.0f} s", cost, "600 MB", cost.megabytes <= 600)


def solve(bench: Bench) -> Iterator[Row]:
    problems = read_book(bench.book).problems
    [board] = (each.board for each in problems if (each.puzzle, each.name) == ("mirror", "9"))
    assert board, "the problem has a diagram"
    file = bench.scratch / "board.txt"
    file.write_text(board.excerpt.text, encoding="utf-8")
    command = [*DONIMOES, "solve", "mirror", str(file)]
    yield bench.compare("`solve mirror`, problem 9", command, most=2)


def playtest(bench: Bench) -> Iterator[Row]:
    for game in GAMES:
        cost = measure([*DONIMOES, "playtest", game, "--games", "200", "--seed", "1"])
        most = 60 if game in _LONG_GAMES else 15
        measured = f"{cost.clock:.0f} s by the clock"
        yield Row(f"`playtest {game}`, 200 games", measured, cost, f"{most} s", cost.clock <= most)


def search_bot(bench: Bench) -> Iterator[Row]:
    cost = measure(
        [*DONIMOES, "playtest", "all-fives", "--games", "200", "--bots", "search,greedy"]
    )
    job = "`playtest all-fives --bots search,greedy`, 200 games"
    yield Row(job, f"{cost.clock:.0f} s by the clock", cost, "600 s", cost.clock <= 600)


def search(bench: Bench) -> Iterator[Row]:
    cache = str(bench.scratch / "proofs")
    command = bench.command("check", "--solve", "--seconds", "10", "--cache", cache)
    cost = measure(command)
    unsettled = len(re.findall(r"\[unsettled\]", cost.output))
    measured = f"{cost.clock:.0f} s by the clock, {unsettled} problems unsettled"
    is_met = cost.clock <= 45 and cost.megabytes <= 2000 and unsettled <= 4
    yield Row("`check --solve --seconds 10`", measured, cost, "45 s, 4, 2 GB", is_met)
    yield bench.compare("The same again, with `--cache`", command, most=3)


def generate(bench: Bench) -> Iterator[Row]:
    yield _inventing("drivers --moves 20", count=5, most=30)
    for puzzle in "dominosa", "regions", "unmatched":
        for grade in GRADES:
            yield _inventing(f"{puzzle} --grade {grade}", count=20, most=60)


def _inventing(request: str, count: int, most: int) -> Row:
    words = f"generate {request} --count {count}"
    cost = measure([*DONIMOES, *words.split(), "--seed", "1"])
    made = cost.output.count("```solution")
    measured = f"{made} problems in {cost.clock:.0f} s by the clock"
    return Row(f"`{words}`", measured, cost, f"{most} s", made == count and cost.clock <= most)


def studio(bench: Bench) -> Iterator[Row]:
    folder = str(bench.scratch / "studio")
    measure([*DONIMOES, "studio", "-o", folder])
    cost = measure([sys.executable, str(Path(__file__).with_name("studio_timing.py")), folder])
    ready, follows = map(float, cost.output.split()[-2:])
    yield Row(
        "The static studio, until ready", f"{ready:.1f} s by the clock", cost, "5 s", ready <= 5
    )
    job = "The static studio, from a key in `drivers.md` to its page"
    yield Row(job, f"{follows:.2f} s by the clock", cost, "0.5 s", follows <= 0.5)


ROWS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    "check": check,
    "build": build,
    "export": export,
    "print": paperback,
    "ebook": ebook,
    "tenfold": ten_copies,
    "rules": rules,
    "serve": serve,
    "records": long_records,
    "solve": solve,
    "playtest": playtest,
    "search-bot": search_bot,
    "search": search,
    "generate": generate,
    "studio": studio,
}
# It takes about seven minutes.
_ONLY_BY_NAME = ("search-bot",)


def main(names: list[str]) -> None:
    book = Path(os.environ.get("DONIMOES_CORPUS", ""), "rules.md")
    if not book.is_file():
        sys.exit("Set DONIMOES_CORPUS to the folder that holds rules.md: see docs/speed.md.")
    if not ROWS.keys() >= set(names):
        sys.exit(f"The rows are: {' '.join(ROWS)}")
    print("| job | measured | peak memory | at most | met |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(book.resolve(), Path(scratch))
        for name in names or [name for name in ROWS if name not in _ONLY_BY_NAME]:
            for row in ROWS[name](bench):
                print(row, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
