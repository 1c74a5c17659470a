"""A command with one subcommand for each game, whose `OPTIONS` become its flags."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

import click

from donimoes_docs.cli.plugin_choice import NearbyPlugins, in_use, warn_of_near_misses
from donimoes_docs.cli.terminal import printable_lines, say
from donimoes_docs.diagnostics import counted, quoted, suggest
from donimoes_docs.engine.bots.choice import bot_names
from donimoes_docs.engine.game.game import AnyGame, Option
from donimoes_docs.engine.game.match import Breach
from donimoes_docs.engine.game.referee import refusal_of_options
from donimoes_docs.engine.records.writing import breach_record
from donimoes_docs.messages import capitalised, listing
from donimoes_docs.plugins.crashes import PluginError
from donimoes_docs.plugins.registry import Registry


class ChosenGame(NamedTuple):
    """The game that the command line names, made with its `options`."""

    registry: Registry[Any]
    name: str
    options: Mapping[str, int | str | bool]
    game: AnyGame

    @classmethod
    def of(
        cls, registry: Registry[Any], name: str, options: Mapping[str, int | str | bool]
    ) -> "ChosenGame":
        return cls(registry, name, options, _make(registry, name, options))

    @property
    def is_ours(self) -> bool:
        return self.registry.is_ours(self.name)

    @property
    def make(self) -> Callable[[], AnyGame]:
        """It gives the same game again, in any process."""
        return partial(_make, self.registry, self.name, self.options)

    def with_option(self, option: Option[Any], value: int | str | bool) -> "ChosenGame":
        return self.of(self.registry, self.name, {**self.options, option.name: value})

    def checked(self) -> "ChosenGame":
        """Itself, if the game can be played with these options."""
        if refusal := refusal_of_options(self.game):
            raise click.UsageError(refusal.reason)
        return self

    def flags(self, leaving_out: str = "") -> str:
        """The name and options as they would be typed."""
        words = [
            f"--{'no-' * (not value)}{option.name}"
            if isinstance(value, bool)
            else f"--{option.name} {value}"
            for option, value in zip(self.game.OPTIONS, self.options.values(), strict=True)
            if (value or option.default) and option.name != leaving_out
        ]
        return " ".join([self.name, *words])


class GameGroup(click.Group):
    """`run` takes the ChosenGame, then the values of the `shared` flags by keyword."""

    def __init__(
        self, name: str, help: str, shared: Sequence[click.Option], run: Callable[..., None]
    ) -> None:
        super().__init__(name, help=help, subcommand_metavar="GAME [OPTIONS]", options_metavar="")
        self._shared = shared
        self._run = run

    @property
    def _games(self) -> NearbyPlugins[Any]:
        return NearbyPlugins(attrgetter("games"))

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
            options = {option.name: values.pop(option.keyword) for option in kind.OPTIONS}
            with in_use(registry, cmd_name):
                try:
                    self._run(ChosenGame.of(registry, cmd_name, options), **values)
                except Breach as breach:
                    record = printable_lines(breach_record(cmd_name, breach))
                    say(f"This hand shows a fault:\n\n{record}", err=True)
                    raise breach.__cause__ or PluginError(str(breach)) from None

        flags: list[click.Parameter] = [*map(_flag, kind.OPTIONS), *self._shared]
        return click.Command(cmd_name, params=flags, callback=run, help=self.help)


def _make(registry: Registry[Any], name: str, options: Mapping[str, Any]) -> AnyGame:
    """A class from a book's folder cannot be sent to another process, but its registry can."""
    kind = registry.load(name)
    game: AnyGame = kind(**{option.keyword: options[option.name] for option in kind.OPTIONS})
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
    metavar = "N" if isinstance(option.choices, range) else None
    return click.Option(
        names,
        type=kind,
        default=option.default,
        show_default=True,
        metavar=metavar,
        help=option.help,
    )


def read_option(option: Option[Any], text: str) -> int | str | bool:
    """As its flag would take it. A switch is `yes` or `no`. Raises BadParameter."""
    if isinstance(option.default, bool):
        return click.Choice(("no", "yes"), case_sensitive=False).convert(text, None, None) == "yes"
    value: int | str = _flag(option).type.convert(text, None, None)
    return value


def bots_flag(seats: str) -> click.Option:
    help = f"random, greedy, search or one of the game's own: one for {seats}, or one for each."
    return click.Option(
        ["--bots"], default="greedy", show_default=True, metavar="BOT,...", help=help
    )


def read_bots(text: str, game: AnyGame, person: int | None = None) -> tuple[str, ...]:
    """A bot for each seat. One name fills every seat, and a `person`'s seat may be left out."""
    bots, names, seats = text.lower().replace(",", " ").split(), bot_names(game), game.players
    bots = [bot.replace("_", "-") for bot in bots]
    for bot in bots:
        if bot not in names:
            message = f"there is no bot {quoted(ascii(bot)[1:-1])}: {suggest(bot, names)}"
            raise click.BadParameter(message, param_hint="'--bots'")
    if len(bots) == 1:
        return tuple(bots * seats)
    if person and bots and len(bots) == seats - 1:
        bots.insert(person - 1, names[0])
    if len(bots) != seats:
        message = f"{counted(len(bots), 'bot')} for {seats} seats: name one, or one for each seat"
        raise click.BadParameter(message, param_hint="'--bots'")
    return tuple(bots)
