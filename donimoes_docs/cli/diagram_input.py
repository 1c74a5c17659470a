"""The diagram that a command reads from a file, or from standard input if the file is `-`."""

import re
import sys
from pathlib import Path

import click

from donimoes_docs.book.text.decoding import MOST_BYTES, decode, read_text, refuse_if_too_large
from donimoes_docs.cli.terminal import show_diagnostics
from donimoes_docs.diagnostics import Diagnostic, FileError, Span, TextError
from donimoes_docs.diagram.model import Diagram
from donimoes_docs.diagram.text.parsing import parse_diagram

FENCE = re.compile("```|~~~")


def file_name(file: str) -> str:
    """What a diagnostic calls it."""
    return "<stdin>" if file == "-" else file


def read_input(file: str) -> str:
    name = file_name(file)
    if file != "-":
        return read_text(Path(file), name)
    data = sys.stdin.buffer.read(MOST_BYTES + 1)
    refuse_if_too_large(len(data), name)
    return decode(data, name).clean


def diagram_in(text: str, file: str) -> Diagram:
    """`text` is that of `file`. Its faults end the command."""
    name = file_name(file)
    try:
        return parse_diagram(text)
    except TextError as error:
        faults = error.faults
    if fence := FENCE.search(text):
        span = Span(name, text.count("\n", 0, fence.start()) + 1)
        message = "this is markdown, and the command takes the bare text of one diagram"
        hints = (
            "copy the lines between the diagram's fences into a file of their own",
            "to solve the problems of a chapter, use `donimoes fill` or `donimoes check --solve`",
        )
        raise FileError(Diagnostic("unknown-character", message, span, hints))
    diagnostics = [
        Diagnostic(f.code, f.message, Span(name, f.line, f.column, f.length), f.hints)
        for f in faults
    ]
    show_diagnostics(diagnostics, {name: text.split("\n")}, err=True)
    raise click.exceptions.Exit(1)
