"""Print a report for a person, a program or GitHub."""

import json

import click

from donimoes_docs.check.report import Report
from donimoes_docs.cli.terminal import printable, say, show_diagnostics
from donimoes_docs.diagnostics import Diagnostic


def show_report(report: Report, form: str = "text") -> None:
    if form == "json":
        click.echo(json.dumps(report.as_dict(), indent=1))
        return
    if form == "github":
        for diagnostic in report.diagnostics:
            click.echo(_annotation(diagnostic))
    else:
        show_diagnostics(report.diagnostics, report.book.source_lines)
    say(click.style(report.summary(), fg="green" if report.ok else "red", bold=True))


def _annotation(diagnostic: Diagnostic) -> str:
    """A workflow command. GitHub reads `%`, line ends, and in a property `:` and `,` too."""

    def escaped(text: str) -> str:
        return printable(text).replace("%", "%25")

    span = diagnostic.span
    properties = {
        "file": span.file.replace("\\", "/"),
        "line": span.line,
        "col": span.column,
        "title": diagnostic.code,
    }
    listed = ",".join(
        f"{name}={escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for name, value in properties.items()
        if value is not None
    )
    message = diagnostic.message + (f" ({diagnostic.label})" if diagnostic.label else "")
    lines = [message, *(f"hint: {hint}" for hint in diagnostic.hints)]
    return f"::{diagnostic.severity} {listed}::{'%0A'.join(map(escaped, lines))}"
