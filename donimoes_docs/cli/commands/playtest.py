"""`donimoes playtest`: bots play whole games, and the report says whether the game is fair."""

import json
from functools import partial
from pathlib import Path

import click
from click.core import ParameterSource

from donimoes_docs.cli.game_group import ChosenGame, GameGroup, bots_flag, read_bots, read_option
from donimoes_docs.cli.playtest_report import (
    Figures,
    comparison_sections,
    difference_figures,
    figures_of,
    report_sections,
)
from donimoes_docs.cli.record_file import record_flag, save_records
from donimoes_docs.cli.terminal import printable, progress, say
from donimoes_docs.diagnostics import counted, quoted, suggest
from donimoes_docs.engine.bots.comparison import play_pairs
from donimoes_docs.engine.bots.playtest import PlaytestResults, nth_game, play_made, playtest
from donimoes_docs.engine.game.match import Match

# In a log or a pipe, a line tells of progress after each so many seconds.
_QUIET_SECONDS = 10


def _run(
    chosen: ChosenGame,
    games: int,
    seed: int,
    bots: str,
    compare: tuple[str, ...],
    output_format: str,
    record: Path | None,
) -> None:
    option, variants = _variants(chosen, compare) if compare else ("", [chosen.checked()])
    seated = [read_bots(bots, each.game) for each in variants]
    first = variants[0]

    def report(index: int, results: PlaytestResults) -> Figures:
        played = {"game": chosen.name, "options": variants[index].options, "seed": seed}
        return played | figures_of(results, seated[index])

    unit = "pairs of games" if compare else "games"
    with progress(f"Playing {chosen.name}", unit, games, _QUIET_SECONDS) as advance:
        if not chosen.is_ours:
            from donimoes_docs.plugins.game_contract import hold_to_contract

            for each in variants:
                hold_to_contract(chosen.name, Match.begin(each.game, seed))
        if record:
            save_records(record, chosen.name, nth_game(first.game, seated[0], seed, 0)[0].hands[:1])
        if compare:
            one, other = (partial(play_made, variants[n].make, seated[n], seed) for n in (0, 1))
            comparison = play_pairs(one, other, games, advance)
            figures = report(0, comparison.results[0])
            figures["compare"] = {
                "option": option,
                "values": [each.options[option] for each in variants],
                "differences": [*map(difference_figures, comparison.differences())],
                "second": report(1, comparison.results[1]),
            }
        else:
            figures = report(0, playtest(first.game, seated[0], games, seed, advance, first.make))
    title = f"{counted(games, 'game')} of {first.flags(option)} --seed {seed}"
    if output_format == "json":
        say(json.dumps(figures, indent=2))
    elif compare:
        title += f" --bots {','.join(bots.replace(',', ' ').split())} --compare {compare[0]}"
        say("\n\n".join([title, *comparison_sections(figures["compare"])]))
    else:
        say("\n\n".join([title, *report_sections(figures)]))


def _variants(chosen: ChosenGame, compare: tuple[str, ...]) -> tuple[str, list[ChosenGame]]:
    """The name of the option that `--compare` names, and the game under each of its values."""

    def error(message: str) -> click.BadParameter:
        return click.BadParameter(printable(message), param_hint="'--compare'")

    options = {option.name: option for option in chosen.game.OPTIONS}
    if not options:
        raise error(f"{chosen.name} has no options to compare")
    if len(compare) > 1:
        raise error("compare one option at a time")
    name, _, typed = compare[0].partition("=")
    name, texts = name.strip().lower().replace("_", "-"), typed.split(",")
    if not (option := options.get(name)):
        raise error(f"{chosen.name} has no option {quoted(name)}: {suggest(name, list(options))}")
    if len(texts) != 2:
        raise error(f"give two values, as in `{name}=A,B`")
    if click.get_current_context().get_parameter_source(option.keyword) != ParameterSource.DEFAULT:
        raise error(f"it sets `{name}` itself, so leave out `--{name}`")
    try:
        values = [read_option(option, text.strip()) for text in texts]
    except click.BadParameter as fault:
        raise error(fault.message) from None
    if values[0] == values[1]:
        raise error("the two values are the same")
    return name, [chosen.with_option(option, value).checked() for value in values]


command = GameGroup(
    "playtest",
    "Play games between bots and report on balance.",
    [
        click.Option(
            ["--games"],
            type=click.IntRange(1, 100_000),
            metavar="N",
            default=200,
            show_default=True,
            help="How many games to play.",
        ),
        click.Option(
            ["--seed"],
            default=1,
            metavar="S",
            show_default=True,
            help="The same seed plays the same games.",
        ),
        bots_flag("all seats"),
        click.Option(
            ["--compare"],
            multiple=True,
            metavar="OPTION=A,B",
            help="Play the same deals under two values of an option, and say what differs.",
        ),
        click.Option(
            ["--format", "output_format"],
            type=click.Choice(("text", "json")),
            default="text",
            show_default=True,
            help="The form of the report.",
        ),
        record_flag("Write the first hand played, as a record block."),
    ],
    _run,
)
