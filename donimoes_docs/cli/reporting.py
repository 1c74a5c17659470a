"""Print a report for a person, a program or GitHub."""

import json
import os
from pathlib import Path
from typing import NoReturn

import click

from donimoes_docs.book.files.chapter_files import readable
from donimoes_docs.check.report import Report
from donimoes_docs.cli.job_summary import write_job_summary
from donimoes_docs.cli.terminal import printable, say, show_diagnostics
from donimoes_docs.diagnostics import Diagnostic
from donimoes_docs.messages import listing

# `--keep-going` may not get past these.
_FATAL = "bad-output", "bad-template", "bad-font", "bad-setting", "empty-book", "unfit-for-printer"


def show_report(report: Report, output_format: str = "text") -> None:
    if output_format == "json":
        click.echo(json.dumps(report.as_dict(), indent=1))
        return
    if output_format == "github":
        for diagnostic in report.diagnostics:
            click.echo(_annotation(diagnostic))
        write_job_summary(report)
    else:
        show_diagnostics(report.diagnostics, report.book.source_lines)
    say(click.style(report.summary(), fg="green" if report.ok else "red", bold=True))


def wrote(*paths: Path) -> list[str]:
    return [f"Wrote {listing(readable(str(path)) for path in paths)}"]


def show_published(report: Report, lines: list[str]) -> NoReturn:
    """End a command that publishes. `lines` say what was made, if it was."""
    show_report(report)
    if report.written:
        marked = "" if report.ok else ", with its faults marked"
        say("\n".join(map(printable, lines)) + marked)
    elif report.book.chapters and all(each.code not in _FATAL for each in report.diagnostics):
        say("Nothing was written. --keep-going publishes a book with its faults marked.")
    else:
        say("Nothing was written.")
    raise click.exceptions.Exit(0 if report.ok else 1)


def _annotation(diagnostic: Diagnostic) -> str:
    """A workflow command. GitHub reads `%`, line ends, and in a property `:` and `,` too."""

    def escaped(text: str) -> str:
        return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))

    span = diagnostic.span
    properties = {
        "file": span.file.replace(os.sep, "/"),
        "line": span.line,
        "col": span.column,
        "title": diagnostic.code,
    }
    listed = ",".join(
        f"{name}={escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for name, value in properties.items()
        if value is not None
    )
    lines = [diagnostic.labelled, *(f"hint: {hint}" for hint in diagnostic.hints)]
    command = "notice" if diagnostic.severity == "note" else diagnostic.severity
    return f"::{command} {listed}::{'%0A'.join(map(escaped, lines))}"
