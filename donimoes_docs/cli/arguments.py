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

from donimoes_docs.cli.terminal import printable
from donimoes_docs.diagnostics import TextError, cause_of
from donimoes_docs.diagram.drawing.picture import STYLES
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


def output_file_option(kinds: tuple[str, ...], **settings: Any) -> Callable[[FC], FC]:
    """`-o`, for a file whose name ends in one of the `kinds`."""

    def require_kind(ctx: click.Context, param: click.Parameter, path: Path | None) -> Path | None:
        if path and path.suffix.lower() not in kinds:
            message = f"the name must end in {listing(kinds, 'or')}."
            raise click.BadParameter(message, param_hint="'-o'")
        return path

    path = TypedPath(dir_okay=False, readable=False, path_type=Path)
    return click.option("-o", "--output", type=path, callback=require_kind, **settings)


def source_or_rules(source: Path | None) -> Path:
    if source is None and not Path("rules").exists():
        raise click.UsageError(
            "there is no rules/ here. Name the book's folder or file, or type . for this folder."
        )
    return source or Path("rules")


optional_source = partial(
    click.argument,
    "source",
    required=False,
    type=TypedPath(exists=True, readable=False, path_type=Path),
)
source_argument = optional_source(callback=lambda ctx, param, source: source_or_rules(source))
port_option = partial(
    click.option,
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    show_default=True,
    help="0 takes any that is free.",
)
output_folder_option = partial(
    click.option,
    "-o",
    "--output",
    metavar="DIR",
    type=TypedPath(file_okay=False, path_type=Path),
    help="The folder to write.",
)
format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json"]),
    default="text",
    help="Print for a person or for a program.",
)
images_option = click.option(
    "--images",
    type=click.Choice(["png", "svg"], case_sensitive=False),
    default="png",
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
def faults_as_usage(argument: str) -> Iterator[None]:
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


def unusable_port(port: int, error: OSError) -> click.ClickException:
    return click.ClickException(f"cannot use port {port}: {cause_of(error)}. Try --port 0.")
