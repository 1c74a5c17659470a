"""What checking a book found."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from donimoes_docs.book.model import Book, Problem, Solution
from donimoes_docs.book.nodes import ExampleBlock
from donimoes_docs.diagnostics import ALLOWABLE_ERRORS, Diagnostic, counted
from donimoes_docs.diagram.model import Square
from donimoes_docs.engine.puzzle.replay import Replay

if TYPE_CHECKING:
    from donimoes_docs.engine.examples.figure import Worked

Status = Literal["verified", "wrong", "missing", "unchecked"]


class Judgement(NamedTuple):
    """One printed solution, checked. `cells` are the squares at fault in an answer's diagram."""

    status: Status
    replay: Replay | None = None
    cells: tuple[Square, ...] = ()


@dataclass(frozen=True)
class Verdict:
    """One problem, checked. `start` is what its puzzle made of its board, if it accepted it."""

    problem: Problem
    status: Status
    start: Any = None
    judgements: Mapping[Solution, Judgement] = field(default_factory=dict)
    moves: int | None = None
    failed_step: int | None = None
    shortest: int | None = None
    unique: bool | None = None


@dataclass(frozen=True)
class Report:
    """The result of `check_book` and `build_book`. `written` says that a build published.

    `ok`, `written`, `diagnostics`, `summary()` and `as_dict()` are public. The rest may change.
    """

    book: Book = field(repr=False)
    verdicts: tuple[Verdict, ...] = field(default=(), repr=False)
    examples: Mapping[ExampleBlock, "Worked"] = field(default_factory=dict, repr=False)
    diagnostics: tuple[Diagnostic, ...] = ()
    strict: bool = False
    written: bool = False
    without_drafts: "Report | None" = field(default=None, repr=False)

    @property
    def ok(self) -> bool:
        """No errors and, in a strict run, no warnings."""
        return not any(self.strict or each.severity == "error" for each in self.faults)

    @property
    def published(self) -> "Report":
        """That of the chapters which go into an output."""
        return self.without_drafts or self

    @property
    def faults(self) -> tuple[Diagnostic, ...]:
        """The errors and warnings, without the notes."""
        return tuple(each for each in self.diagnostics if each.severity != "note")

    def adding(self, diagnostics: Iterable[Diagnostic]) -> "Report":
        """With more diagnostics, less those that the book allows, all in the book's order."""
        kept = dict.fromkeys(
            [*self.diagnostics, *(_with_way_out(d) for d in diagnostics if not self.book.allows(d))]
        )
        ordered = sorted(kept, key=lambda each: self.book.order_of(each.span))
        return replace(self, diagnostics=tuple(ordered))

    def summary(self) -> str:
        """The counts, on one line."""
        severities = Counter(diagnostic.severity for diagnostic in self.diagnostics)
        parts = [
            counted(len(self.book.diagrams), "diagram"),
            _tally("problem", [verdict.status for verdict in self.verdicts]),
            _tally("example", [worked.status for worked in self.examples.values()]),
        ]
        if self.book.orphans:
            parts.append(counted(len(self.book.orphans), "solution") + " without a problem")
        faults = (
            f"{counted(severities['error'], 'error')}, {counted(severities['warning'], 'warning')}"
        )
        if severities["note"]:
            faults += f", {counted(severities['note'], 'note')}"
        return f"{'; '.join(filter(None, parts))}; {faults}"

    def as_dict(self) -> dict[str, Any]:
        """What `check --format json` prints."""
        return {
            "diagrams": len(self.book.diagrams),
            "diagnostics": [
                {
                    "severity": each.severity,
                    "code": each.code,
                    "file": each.span.file,
                    "line": each.span.line,
                    "column": each.span.column,
                    "message": each.message,
                    "hints": list(each.hints),
                }
                for each in self.diagnostics
            ],
            "problems": [
                {
                    "puzzle": each.problem.puzzle,
                    "name": each.problem.name,
                    "file": each.problem.heading.span.file,
                    "line": each.problem.heading.span.line,
                    "status": each.status,
                    "moves": each.moves,
                    "failed_step": each.failed_step,
                    "shortest": each.shortest,
                    "unique": each.unique,
                }
                for each in self.verdicts
            ],
            "examples": [
                {
                    "kind": block.kind,
                    "file": block.span.file,
                    "line": block.span.line,
                    "status": worked.status,
                }
                | ({"failed_step": worked.failed_step} if block.kind == "record" else {})
                for block, worked in self.examples.items()
            ],
        }


def _with_way_out(diagnostic: Diagnostic) -> Diagnostic:
    """What we cannot check may still be right, so the hint says how to publish it."""
    code = diagnostic.code
    if diagnostic.severity != "error" or code not in (*ALLOWABLE_ERRORS, "unchecked-problem"):
        return diagnostic
    allow = f"put `{{allow={code}}}` on a heading above"
    if code in ("unclosed-block", "bad-table", "not-unique"):
        hint = f"to publish it as it is, {allow}"
    else:
        hint = f"to publish it unchecked, {allow}, or show it in a `text` fence"
    return replace(diagnostic, hints=(*diagnostic.hints, hint))


def _tally(noun: str, statuses: list[str]) -> str:
    order = "verified", "computed", "wrong", "missing", "unchecked"
    counts = ", ".join(f"{statuses.count(s):,} {s}" for s in order if s in statuses)
    return f"{counted(len(statuses), noun)} ({counts})" if statuses else ""
