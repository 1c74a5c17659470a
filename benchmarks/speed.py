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
# These have a hand for each double.
_LONG_GAMES = ("mexican-train", "chickenfoot")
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
        output = self.scratch / "out" / ("book.epub" if name == "ebook" else "")
        publishing = ["-o", str(output), "--keep-going"] * (name != "check")
        return [*DONIMOES, name, str(source), *publishing]

    def against(
        self, job: str, base: list[str], command: list[str], most: float, megabytes: int = 0
    ) -> Row:
        unit, cost = fastest([base, command], self.scratch / "out")
        ratio = cost.cpu / unit.cpu
        name = "yardsticks" if base is self.yardstick else "times one"
        measured = f"{ratio:.1f} {name} ({cost.cpu:.2f} s to {unit.cpu:.2f} s)"
        is_met = ratio <= most and cost.megabytes <= (megabytes or cost.megabytes)
        return job, measured, f"{most:g}" + f", {megabytes} MB" * bool(megabytes), is_met, cost

    def check(self) -> Iterator[Row]:
        yield self.against("`check`", self.yardstick, self.command("check", self.book), 1.2)

    def build(self) -> Iterator[Row]:
        yield self.against("`build`", self.yardstick, self.command("build", self.book), 3.5, 200)

    def export(self) -> Iterator[Row]:
        yield self.against("`export`", self.yardstick, self.command("export", self.book), 6)

    def print(self) -> Iterator[Row]:
        command = [*self.command("print", self.book), "--printer", "kdp"]
        yield self.against("`print`, interior and cover", self.yardstick, command, 4)

    def ebook(self) -> Iterator[Row]:
        command = self.command("ebook", self.book)
        yield self.against("`ebook`", self.yardstick, command, 7)
        yield self.against("`ebook --images svg`", self.yardstick, [*command, "--images", "svg"], 4)

    def tenfold(self) -> Iterator[Row]:
        folder = self.scratch / "tenfold"
        folder.mkdir()
        for copy in range(10):
            shutil.copy(self.book, folder / f"book-{copy}.md")
        for name, *most in ("check", 12), ("build", 10, 500), ("export", 12):
            one, ten = self.command(name, self.book), self.command(name, folder)
            yield self.against(f"`{name}` of ten copies", one, ten, *most)

    def solve(self) -> Iterator[Row]:
        problems = read_book(self.book).problems
        [board] = (p.board for p in problems if (p.puzzle, p.name) == ("mirror", "9"))
        (self.scratch / "board.txt").write_text(board.excerpt.text, encoding="utf-8")
        command = [*DONIMOES, "solve", "mirror", str(self.scratch / "board.txt")]
        yield self.against("`solve mirror`, problem 9", self.yardstick, command, 2)

    def search(self) -> Iterator[Row]:
        flags = "--solve", "--seconds", "10", "--cache", str(self.scratch / "proofs")
        command = [*self.command("check", self.book), *flags]
        cost = measure(command)
        unsettled = len(re.findall(r"\[unsettled\]", cost.output))
        measured = f"{cost.clock:.0f} s by the clock, {unsettled} problems unsettled"
        is_met = cost.clock <= 45 and cost.megabytes <= 2000 and unsettled <= 4
        yield "`check --solve --seconds 10`", measured, "45 s, 4, 2 GB", is_met, cost
        yield self.against("The same again, with `--cache`", self.yardstick, command, 3)

    def generate(self) -> Iterator[Row]:
        words = "generate drivers --moves 20 --count 5"
        cost = measure([*DONIMOES, *words.split(), "--seed", "1"])
        made = cost.output.count("```solution")
        measured = f"{made} problems in {cost.clock:.0f} s by the clock"
        yield f"`{words}`", measured, "30 s", made == 5 and cost.clock <= 30, cost

    def playtest(self) -> Iterator[Row]:
        for game in GAMES:
            cost = measure([*DONIMOES, "playtest", game, "--games", "200", "--seed", "1"])
            most = 60 if game in _LONG_GAMES else 15
            measured = f"{cost.clock:.0f} s by the clock"
            yield f"`playtest {game}`, 200 games", measured, f"{most} s", cost.clock <= most, cost


ROWS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    name: getattr(Bench, name)
    for name in (
        "check", "build", "export", "print", "ebook", "tenfold", "solve", "playtest", "search",
        "generate",
    )
}  # fmt: skip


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
