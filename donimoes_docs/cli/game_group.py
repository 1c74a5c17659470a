"""A command with one subcommand for each game, whose `OPTIONS` become its flags."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import click

from donimoes_docs.catalogue import Catalogue
from donimoes_docs.diagnostics import counted, quoted, suggest
from donimoes_docs.engine.game import AnyGame, Option
from donimoes_docs.engine.playing.match import BOTS
from donimoes_docs.messages import listing


class Chosen(NamedTuple):
    """The game that the command line names, made with its `options`."""

    name: str
    options: Mapping[str, int | str | bool]
    game: AnyGame

    @property
    def flags(self) -> str:
        """The name and options as they would be typed."""
        words = [
            f"--{name}" if value is True else f"--{name} {value}"
            for name, value in self.options.items()
            if value is not False
        ]
        return " ".join([self.name, *words])


class GameGroup(click.Group):
    """`run` takes the Chosen game, then the values of the `shared` flags by keyword."""

    def __init__(
        self, name: str, help: str, shared: Sequence[click.Option], run: Callable[..., None]
    ) -> None:
        super().__init__(name, help=help, subcommand_metavar="GAME [OPTIONS]", options_metavar="")
        self._shared = shared
        self._run = run
        self._games = Catalogue.of().games

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # The game decides which flags there are, so it is read first wherever it was typed.
        for index, word in enumerate(args):
            if word.lower() in self._games:
                return super().parse_args(ctx, [word.lower(), *args[:index], *args[index + 1 :]])
        if args and args[0] not in ctx.help_option_names and not ctx.resilient_parsing:
            if args[0].startswith("-"):
                ctx.fail(f"Name a game: {listing(self._games, 'or')}.")
            ctx.fail(f"There is no game {args[0][:40]!r}: {suggest(args[0], self._games)}")
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._games)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Options for every game"):
            records = [flag.get_help_record(ctx) for flag in self._shared]
            formatter.write_dl([record for record in records if record])
        with formatter.section("Games"):
            formatter.write_text(
                f"{listing(self._games)}. Add --help after one to see its own options."
            )

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._games:
            return None
        kind = self._games.load(cmd_name)

        def run(**values: Any) -> None:
            keywords = {option.keyword: values.pop(option.keyword) for option in kind.OPTIONS}
            options = {option.name: keywords[option.keyword] for option in kind.OPTIONS}
            game = kind(**keywords)
            if refusal := game.refuse_options():
                raise click.UsageError(refusal.reason)
            self._run(Chosen(cmd_name, options, game), **values)

        flags: list[click.Parameter] = [*map(_flag, kind.OPTIONS), *self._shared]
        return click.Command(cmd_name, params=flags, callback=run, help=self.help)


def _flag(option: Option[Any]) -> click.Option:
    names = [f"--{option.name}"]
    if isinstance(option.default, bool):
        return click.Option(names, is_flag=True, help=option.help)
    kind: Any = type(option.default)
    if isinstance(option.choices, range):
        kind = click.IntRange(option.choices[0], option.choices[-1])
    elif option.choices:
        kind = click.Choice(option.choices, case_sensitive=False)
    return click.Option(
        names, type=kind, default=option.default, show_default=True, help=option.help
    )


def bots_flag(help: str) -> click.Option:
    return click.Option(
        ["--bots"], default="greedy", show_default=True, metavar="BOT,...", help=help
    )


def read_bots(text: str, seats: int, person: int | None = None) -> tuple[str, ...]:
    """A bot for each seat. One name fills every seat, and a `person`'s seat may be left out."""
    bots = text.lower().replace(",", " ").split()
    for bot in bots:
        if bot not in BOTS:
            message = f"there is no bot {quoted(ascii(bot)[1:-1])}: {suggest(bot, BOTS)}"
            raise click.BadParameter(message, param_hint="'--bots'")
    if len(bots) == 1:
        return tuple(bots * seats)
    if person and bots and len(bots) == seats - 1:
        bots.insert(person - 1, BOTS[0])
    if len(bots) != seats:
        message = f"{counted(len(bots), 'bot')} for {seats} seats: name one, or one for each seat"
        raise click.BadParameter(message, param_hint="'--bots'")
    return tuple(bots)
