"""GitHub shows only ten errors and ten warnings a step, so its job's summary gets them all."""

import os
from html import escape
from pathlib import Path

from donimoes_docs.check.report import Report
from donimoes_docs.cli.terminal import printable, say
from donimoes_docs.diagnostics import cause_of

# GitHub drops a step's summary whole if it passes 1 MiB.
_MOST_BYTES = 1_000_000


def write_job_summary(report: Report) -> None:
    if not (name := os.environ.get("GITHUB_STEP_SUMMARY")):
        return
    try:
        with Path(name).open("ab") as file:
            file.write(_summary(report, _MOST_BYTES - file.tell()))
    except OSError as error:
        say(f"note: cannot write the job's summary: {cause_of(error)}", err=True)


def _summary(report: Report, room: int) -> bytes:
    """Markdown reads nothing inside `<pre>`, so an author's text stays text."""
    entries = [_escaped(report.summary())]
    for number, each in enumerate(report.diagnostics):
        entry = _escaped(str(each), *(f"  hint: {hint}" for hint in each.hints))
        if (room := room - len(entry)) < 0:
            left = len(report.diagnostics) - number
            entries.append(_escaped(f"There is no room for {left:,} more: see the step's log."))
            break
        entries.append(entry)
    return b"\n<pre>\n%b</pre>\n" % b"".join(entries)


def _escaped(*lines: str) -> bytes:
    text = "".join(f"{escape(printable(line), quote=False)}\n" for line in lines)
    return text.encode(errors="replace")
