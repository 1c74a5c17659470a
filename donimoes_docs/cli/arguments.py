"""Arguments and options that several commands take."""

import math
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import click
from click.decorators import FC

from donimoes_docs.book.text.decoding import MOST_BYTES, decode, read_text, refuse_if_too_large
from donimoes_docs.cli.terminal import printable, show_diagnostics
from donimoes_docs.diagnostics import Diagnostic, Span, TextError, cause_of
from donimoes_docs.diagram.drawing.picture import STYLES
from donimoes_docs.diagram.model import Diagram
from donimoes_docs.messages import listing


class Positive(click.FloatRange):
    """A number above 0. FloatRange by itself lets `nan` through."""

    def __init__(self, highest: float | None = None) -> None:
        super().__init__(0, highest, min_open=True)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if math.isnan(number):
            self.fail(f"{value!r} is not a number.", param, ctx)
        return number


class TypedPath(click.Path):
    r"""Windows reads the end of `".\My book\"` as a quote in the name, where none can be."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if isinstance(value, str) and '"' in value and not os.path.lexists(value):
            name, _, rest = value.partition('"')
            if sys.platform == "win32" or os.path.isdir(name):  # noqa: PTH112 - never raises
                if rest.strip():
                    cause = "a \\ before the closing quote joins the next words to the name"
                    self.fail(f"{cause}. Leave it out.", param, ctx)
                value = name
        return super().convert(value, param, ctx)


def as_in_print_table(ctx: click.Context, param: click.Parameter, value: str | None) -> Any:
    """A callback that reads a flag as `[print]` in `book.toml` reads the key of that name."""
    from donimoes_docs.book.settings.print_settings import Unfit, print_value

    try:
        return None if value is None else print_value(str(param.name), value)
    except Unfit as unfit:
        raise click.BadParameter("\nhint: ".join(map(printable, unfit.args))) from None


def picture_option(kinds: tuple[str, ...], **settings: Any) -> Callable[[FC], FC]:
    """`-o`, for a file whose name ends in one of the `kinds`."""

    def require_kind(ctx: click.Context, param: click.Parameter, path: Path | None) -> Path | None:
        if path and path.suffix.lower() not in kinds:
            message = f"the name must end in {listing(kinds, 'or')}."
            raise click.BadParameter(message, param_hint="'-o'")
        return path

    path = TypedPath(dir_okay=False, readable=False, path_type=Path)
    return click.option(
        "-o", "--output", metavar="OUT", type=path, callback=require_kind, **settings
    )


source_argument = click.argument(
    "source", default="rules", type=TypedPath(exists=True, readable=False, path_type=Path)
)
diagram_argument = click.argument(
    "file", type=TypedPath(exists=True, dir_okay=False, readable=False, allow_dash=True)
)
port_option = partial(
    click.option,
    "--port",
    type=click.IntRange(0, 65535),
    show_default=True,
    help="0 takes any that is free.",
)
output_option = partial(
    click.option,
    "-o",
    "--output",
    metavar="DIR",
    type=TypedPath(file_okay=False, path_type=Path),
    help="The folder to write.",
)
images_option = partial(
    click.option,
    "--images",
    type=click.Choice(["png", "svg"], case_sensitive=False),
    show_default=True,
    help="The format of the pictures.",
)
strict_option = click.option("--strict", is_flag=True, help="Stop on warnings too.")
keep_going_option = click.option(
    "--keep-going", is_flag=True, help="Publish despite errors, with each marked. Still exits 1."
)
paper_option = click.option(
    "--paper",
    metavar="SIZE",
    callback=as_in_print_table,
    help="letter, a4, a5, pocket, or a size such as 6x9in or 170x240mm.",
)
style_option = click.option("--style", type=click.Choice(STYLES), help="The look of the tiles.")


@contextmanager
def reading(argument: str) -> Iterator[None]:
    """Text that cannot be read, given on the command line as `argument`, is wrong usage."""
    try:
        yield
    except TextError as error:
        fault = error.faults[0]
        lines = fault.message, *(f"hint: {hint}" for hint in fault.hints)
        raise click.BadParameter("\n".join(map(printable, lines)), param_hint=argument) from None


def seed_or_fresh(seed: int | None) -> int:
    """A fresh one is short enough to type again."""
    from random import randrange

    return randrange(1_000_000) if seed is None else seed


def file_name(file: str) -> str:
    """What a diagnostic calls the `diagram_argument`."""
    return "<stdin>" if file == "-" else file


def read_input(file: str) -> str:
    """The text of a file, or of standard input for `-`."""
    name = file_name(file)
    if file != "-":
        return read_text(Path(file), name)
    data = sys.stdin.buffer.read(MOST_BYTES + 1)
    refuse_if_too_large(len(data), name)
    return decode(data, name).clean


def diagram_in(text: str, file: str) -> Diagram:
    """`text` is that of `file`. Its faults end the command."""
    from donimoes_docs.diagram.text.parsing import parse_diagram

    name = file_name(file)
    try:
        return parse_diagram(text)
    except TextError as error:
        diagnostics = [
            Diagnostic(f.code, f.message, Span(name, f.line, f.column, f.length), f.hints)
            for f in error.faults
        ]
        show_diagnostics(diagnostics, {name: text.split("\n")}, err=True)
        raise click.exceptions.Exit(1) from None


def unusable_port(port: int, error: OSError) -> click.ClickException:
    return click.ClickException(f"cannot use port {port}: {cause_of(error)}. Try --port 0.")
