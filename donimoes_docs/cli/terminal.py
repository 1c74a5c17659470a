"""Diagnostics and progress on a terminal. An author's text can never steer it."""

import os
import sys
import textwrap
import time
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from math import inf

import click

from donimoes_docs.diagnostics import Diagnostic

WIDTH = 79
_WIDEST_EXCERPT = 100
_CONTROLS = {code: f"\\x{code:02x}" for code in (*range(32), *range(127, 160))} | {
    code: f"\\u{code:04x}" for code in (*range(0x2028, 0x202F), *range(0x2066, 0x206A))
}


def printable(text: str) -> str:
    """One line, with control codes and changes of writing direction spelt out."""
    return text.replace("\t", " ").translate(_CONTROLS)


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def wrapped(text: str, indent: int = 4) -> str:
    """Each line after the first is indented."""
    return textwrap.fill(text, WIDTH, subsequent_indent=" " * indent, break_on_hyphens=False)


def show_diagnostics(
    diagnostics: Iterable[Diagnostic],
    sources: Mapping[str, Sequence[str]] | None = None,
    *,
    err: bool = False,
) -> None:
    """`sources` are the lines of each file, by name, for the excerpt under each message."""
    for diagnostic in diagnostics:
        lines = (sources or {}).get(diagnostic.span.file, ())
        say("\n".join(_describe(diagnostic, lines)), err=err)


def say(text: str, *, err: bool = False) -> None:
    """Print text that `click.style` may have coloured."""
    click.echo(text, err=err, color=False if os.environ.get("NO_COLOR") else None)


def _describe(diagnostic: Diagnostic, lines: Sequence[str]) -> Iterator[str]:
    span = diagnostic.span
    colour = {"error": "red", "warning": "yellow", "note": "cyan"}[diagnostic.severity]
    kind = click.style(f"{diagnostic.severity}[{diagnostic.code}]", fg=colour, bold=True)
    # In a CI log, a line that starts with `::` is a command.
    place = "./" * span.file.lstrip().startswith("::") + printable(str(span))
    yield f"{place}: {kind}: {printable(diagnostic.message)}"
    if span.line and span.line <= len(lines):
        line, index = lines[span.line - 1], (span.column or 1) - 1
        start = max(0, index - _WIDEST_EXCERPT // 2) if len(line) > _WIDEST_EXCERPT else 0
        end = start + _WIDEST_EXCERPT
        before = "…" * bool(start) + line[start:index]
        marked = line[index : min(index + span.length, end)]
        excerpt = before + line[index:end] + "…" * (len(line) > end)
        yield f"{span.line:5} | {printable(excerpt.expandtabs(4)).rstrip()}"
        if span.column:
            carets = click.style("^" * max(1, _width(marked)), fg=colour, bold=True)
            gutter = " " * max(5, len(str(span.line)))
            label = printable(diagnostic.label)
            yield f"{gutter} | {' ' * _width(before)}{carets} {label}".rstrip()
    for hint in diagnostic.hints:
        yield f"  {click.style('hint', fg='cyan')}: {printable(hint)}"


def _width(text: str) -> int:
    return sum(
        0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1
        for c in printable(text.expandtabs(4))
    )


@contextmanager
def progress(
    task: str, unit: str, total: int | None = None, quiet_seconds: float = inf
) -> Iterator[Callable[[int], None]]:
    """Yields a function to call with the count done so far.

    A terminal shows a bar. Anything else gets a line each time that `quiet_seconds` have passed.
    """
    of_total, shown = f" of {total:,}" if total else "", time.monotonic()

    def log(done: int) -> None:
        nonlocal shown
        if time.monotonic() >= shown + quiet_seconds:
            shown = time.monotonic()
            say(f"{task}: {done:,}{of_total} {unit}", err=True)

    if not sys.stderr.isatty():
        yield log
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    count = "{task.completed:,}" + of_total
    columns = TextColumn(task, markup=False), BarColumn(), TextColumn(f"{count} {unit}")
    console = Console(stderr=True)
    with Progress(*columns, TimeElapsedColumn(), console=console, transient=True) as bar:
        row = bar.add_task(task, total=total)

        def advance(done: int) -> None:
            nonlocal shown
            if time.monotonic() > shown + 0.05 or total:
                shown = time.monotonic()
                bar.update(row, completed=done)

        yield advance
