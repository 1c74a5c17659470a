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

from measuring import Cost, fastest, measure

from donimoes_docs.book.reading import read_book
from donimoes_docs.games import GAMES

DONIMOES = [sys.executable, "-m", "donimoes_docs"]
Row = tuple[str, str, str, bool, Cost]


class Bench:
    def __init__(self, corpus: Path, scratch: Path) -> None:
        self.book = corpus / "rules.md"
        self.scratch = scratch
        (scratch / "plain/docs").mkdir(parents=True)
        shutil.copy(self.book, scratch / "plain/docs/index.md")
        (scratch / "plain/mkdocs.yml").write_text("site_name: Yardstick\n")
        settings = str(scratch / "plain/mkdocs.yml")
        self.yardstick = [sys.executable, "-m", "mkdocs", "build", "--quiet", "-f", settings]

    def command(self, name: str, source: Path) -> list[str]:
        publishing = ["-o", str(self.scratch / "out"), "--keep-going"] * (name != "check")
        return [*DONIMOES, name, str(source), *publishing]

    def against(self, job: str, base: list[str], command: list[str], most: float) -> Row:
        unit, cost = fastest([base, command], self.scratch / "out")
        ratio = cost.cpu / unit.cpu
        name = "yardsticks" if base is self.yardstick else "times one"
        measured = f"{ratio:.1f} {name} ({cost.cpu:.2f} s to {unit.cpu:.2f} s)"
        return job, measured, f"{most:g}", ratio <= most, cost

    def check(self) -> Iterator[Row]:
        yield self.against("`check`", self.yardstick, self.command("check", self.book), 1.5)

    def build(self) -> Iterator[Row]:
        command = self.command("build", self.book)
        job, measured, most, is_met, cost = self.against("`build`", self.yardstick, command, 5)
        yield job, measured, f"{most}, 250 MB", is_met and cost.megabytes <= 250, cost

    def export(self) -> Iterator[Row]:
        yield self.against("`export`", self.yardstick, self.command("export", self.book), 10)

    def tenfold(self) -> Iterator[Row]:
        folder = self.scratch / "tenfold"
        folder.mkdir()
        for copy in range(10):
            shutil.copy(self.book, folder / f"book-{copy}.md")
        for name in "check", "build", "export":
            one, ten = self.command(name, self.book), self.command(name, folder)
            yield self.against(f"`{name}` of ten copies", one, ten, 12)

    def solve(self) -> Iterator[Row]:
        problems = read_book(self.book).problems
        [board] = (p.board for p in problems if (p.puzzle, p.name) == ("mirror", "9"))
        (self.scratch / "board.txt").write_text(board.excerpt.text, encoding="utf-8")
        command = [*DONIMOES, "solve", "mirror", str(self.scratch / "board.txt")]
        yield self.against("`solve mirror`, problem 9", self.yardstick, command, 2)

    def search(self) -> Iterator[Row]:
        cost = measure([*self.command("check", self.book), "--solve"])
        unsettled = len(re.findall(r"\[unsettled\]", cost.output))
        measured = f"{cost.clock:.0f} s by the clock, {unsettled} problems unsettled"
        is_met = cost.clock <= 300 and cost.megabytes <= 2000 and unsettled <= 4
        yield "`check --solve`", measured, "300 s, 4, 2 GB", is_met, cost

    def playtest(self) -> Iterator[Row]:
        for game in GAMES:
            cost = measure([*DONIMOES, "playtest", game, "--games", "200", "--seed", "1"])
            measured = f"{cost.clock:.0f} s by the clock"
            yield f"`playtest {game}`, 200 games", measured, "60 s", cost.clock <= 60, cost


ROWS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    name: getattr(Bench, name)
    for name in ("check", "build", "export", "tenfold", "solve", "playtest", "search")
}


def main(names: list[str]) -> None:
    corpus = Path(os.environ.get("DONIMOES_CORPUS", ""))
    if not (corpus / "rules.md").is_file():
        sys.exit("Set DONIMOES_CORPUS to the folder that holds rules.md: see docs/speed.md.")
    if not ROWS.keys() >= set(names):
        sys.exit(f"The rows are: {' '.join(ROWS)}")
    print("| job | measured | peak memory | at most | met |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(corpus.resolve(), Path(scratch))
        for name in names or ROWS:
            for job, measured, most, is_met, cost in ROWS[name](bench):
                cells = job, measured, f"{cost.megabytes:.0f} MB", most, "yes" if is_met else "NO"
                print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
