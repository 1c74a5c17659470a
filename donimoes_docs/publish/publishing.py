"""The steps that a build and an export share: check, make every file, and only then write."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from donimoes_docs.book.reading import read_book
from donimoes_docs.check.checking import check
from donimoes_docs.check.report import Report
from donimoes_docs.diagnostics import Diagnostic, FileError, cause_of
from donimoes_docs.messages import listing
from donimoes_docs.publish.output import refusal, refuse_if_holds_source, write_folder

_Make = Callable[[Report], Mapping[str, bytes]]


def require_choice(name: str, value: str | None, choices: Sequence[str]) -> None:
    if value is not None and value not in choices:
        raise ValueError(f"the {name} must be {listing(choices, 'or')}, not {value!r}")


def publish(
    source: Path,
    output: Path,
    make: _Make,
    more_checks: Callable[[Report], Iterable[Diagnostic]] = lambda report: (),
    strict: bool = False,
    keep_going: bool = False,
) -> Report:
    """A fault in making or writing the files joins the report, and leaves `output` as it was."""
    report = check(read_book(source, output), strict=strict)
    try:
        refuse_if_holds_source(output, [source, *(each.path for each in report.book.sources)])
        report = report.adding(more_checks(report))
        if report.book.chapters and (report.ok or keep_going):
            write_folder(output, _made(make, report, output))
            return replace(report, written=True)
    except FileError as error:
        return report.adding([error.diagnostic])
    return report


def _made(make: _Make, report: Report, output: Path) -> Mapping[str, bytes]:
    try:
        return make(report)
    except OSError as error:
        hint = "a build needs some room in the system's temporary folder too"
        raise refusal(output, f"cannot make the files: {cause_of(error)}", hint) from None
