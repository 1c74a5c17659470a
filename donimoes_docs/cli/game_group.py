"""A command with one subcommand for each game, whose `OPTIONS` become its flags."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

import click

from donimoes_docs.cli.plugin_choice import Nearby, in_use, warn_of_near_misses
from donimoes_docs.cli.terminal import printable, say
from donimoes_docs.diagnostics import counted, quoted, suggest
from donimoes_docs.engine.game.game import AnyGame, Option
from donimoes_docs.engine.game.match import BOTS, Breach
from donimoes_docs.engine.puzzle.puzzle import returned
from donimoes_docs.engine.records.writing import breach_record
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.messages import capitalised, listing
from donimoes_docs.plugins.crashes import PluginError
from donimoes_docs.plugins.registry import Registry


class Chosen(NamedTuple):
    """The game that the command line names, made with its `options`.

    `make` gives the same game again, in any process.
    """

    name: str
    options: Mapping[str, int | str | bool]
    game: AnyGame
    make: Callable[[], AnyGame]
    is_ours: bool

    @property
    def flags(self) -> str:
        """The name and options as they would be typed."""
        words = [
            f"--{'no-' * (not value)}{option.name}"
            if isinstance(value, bool)
            else f"--{option.name} {value}"
            for option, value in zip(self.game.OPTIONS, self.options.values(), strict=True)
            if value is not False or option.default is True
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

    @property
    def _games(self) -> Nearby[Any]:
        return Nearby(attrgetter("games"))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # The game decides which flags there are, so it is read first wherever it was typed.
        games = self._games
        for index, word in enumerate(args):
            if args[index - 1 : index] != ["--record"] and games.registry_with(word.lower()):
                return super().parse_args(ctx, [word.lower(), *args[:index], *args[index + 1 :]])
        if args and args[0] not in ctx.help_option_names and not ctx.resilient_parsing:
            if args[0].startswith("-"):
                ctx.fail(f"Name a game: {listing(games, 'or')}.")
            ctx.fail(capitalised(games.unknown(args[0])))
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
        if (registry := self._games.registry_with(cmd_name)) is None:
            return None
        with in_use(registry, cmd_name) as kind:
            warn_of_near_misses(registry, cmd_name)

        def run(**values: Any) -> None:
            keywords = {option.keyword: values.pop(option.keyword) for option in kind.OPTIONS}
            options = {option.name: keywords[option.keyword] for option in kind.OPTIONS}
            make, is_ours = partial(_make, registry, cmd_name, keywords), registry.is_ours(cmd_name)
            with in_use(registry, cmd_name):
                refusal = (game := make()).refuse_options()
                if refusal := returned("refuse_options", refusal, Refusal, may_be_none=True):
                    raise click.UsageError(refusal.reason)
                try:
                    self._run(Chosen(cmd_name, options, game, make, is_ours), **values)
                except Breach as breach:
                    lines = breach_record(cmd_name, breach).split("\n")
                    say(
                        "\n".join(["This hand shows a fault:", "", *map(printable, lines)]),
                        err=True,
                    )
                    raise breach.__cause__ or PluginError(str(breach)) from None

        flags: list[click.Parameter] = [*map(_flag, kind.OPTIONS), *self._shared]
        return click.Command(cmd_name, params=flags, callback=run, help=self.help)


def _make(registry: Registry[Any], name: str, keywords: Mapping[str, Any]) -> AnyGame:
    """A class from a book's folder cannot be sent to another process, but its registry can."""
    game: AnyGame = registry.load(name)(**keywords)
    return game


def _flag(option: Option[Any]) -> click.Option:
    names = [f"--{option.name}"]
    if option.default is True:
        return click.Option([f"{names[0]}/--no-{option.name}"], default=True, help=option.help)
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
