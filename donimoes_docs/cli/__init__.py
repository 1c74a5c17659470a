"""The `donimoes` command. Each subcommand is a module that is imported only when it runs."""

import atexit
import errno
import gc
import sys
from importlib import import_module
from typing import Any, cast

import click

from donimoes_docs.diagnostics import FileError, suggest

_COMMANDS = (
    "new", "build", "print", "ebook", "check", "serve", "studio", "export", "render", "solve",
    "fill", "generate", "playtest", "play", "dungeon", "odds", "recode",
)  # fmt: skip


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _COMMANDS:
            return cast(click.Command, import_module(f"{__name__}.commands.{cmd_name}").command)
        if ctx.resilient_parsing or cmd_name.startswith("-"):
            return None
        hint = suggest(cmd_name, _COMMANDS)
        raise click.UsageError(f"No such command {cmd_name!r}.\nhint: {hint}", ctx)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except FileError as error:
            from donimoes_docs.cli.terminal import show_diagnostics

            show_diagnostics([error.diagnostic], err=True)
            ctx.exit(1)
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
            raise click.ClickException("there is no space left for the output.") from None
        except MemoryError:
            pass  # Leaving this block frees the memory that the message needs.
        raise click.ClickException("there is not enough memory for this input.")


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="donimoes-docs")
def donimoes() -> None:
    """Publish domino rulebooks whose solutions and examples are checked."""


def main() -> None:
    # Pipes and files get UTF-8 in any locale, and no character can stop a message from printing.
    for stream in sys.stdout, sys.stderr:
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    # A book is many small objects and few cycles: at Python's threshold of 700, and at exit,
    # looking for garbage takes a fifth of a build.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    donimoes(prog_name="donimoes")
