"""The text of new problems."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from donimoes_docs.engine.generating.generate import NewProblem
from donimoes_docs.engine.puzzle.notation import wrap_solution
from donimoes_docs.plugins.registry import Catalogue


def puzzle_title(name: str) -> str:
    return Catalogue.of().entry(name).title or name.replace("-", " ").title()


@dataclass(frozen=True)
class NewProblems:
    """Those of the puzzle with that `name`, and the `command` that invented them."""

    name: str
    is_layout: bool
    problems: tuple[NewProblem, ...]
    command: str

    def chapter(self, heading: str = "Problems", label: str = "Problem") -> str:
        """With the front matter that names the puzzle."""
        title = puzzle_title(self.name)
        if Catalogue.of().entry(self.name).title:
            keys = f"title: {title}"
        else:  # a plug-in's id may be anything, and JSON's strings are YAML's too
            title, name = (json.dumps(text, ensure_ascii=False) for text in (title, self.name))
            keys = f"title: {title}\npuzzle: {name}"
        return "\n\n".join([f"---\n{keys}\n---", f"## {heading}", *self.blocks(3, label, 1)])

    def blocks(self, level: int, label: str, first: int) -> Iterator[str]:
        """Each has a heading of that level, with the label and a number from `first` on."""
        yield f"<!-- {self.command.replace('>', '')} -->"
        for number, problem in enumerate(self.problems, first):
            solution = problem.solution if self.is_layout else wrap_solution(problem.solution)
            yield f"{'#' * level} {label} {number} {{grade={problem.grade}}}"
            yield f"```domino\n{problem.diagram}\n```"
            yield f"```solution\n{solution}\n```"
