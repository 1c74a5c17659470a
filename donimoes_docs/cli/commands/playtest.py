"""`donimoes playtest`: bots play whole games, and the report says whether the game is fair."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from donimoes_docs.cli.game_group import Chosen, GameGroup, bots_flag, read_bots
from donimoes_docs.cli.record_file import record_flag, save_records
from donimoes_docs.cli.terminal import progress, say
from donimoes_docs.diagnostics import counted
from donimoes_docs.engine.game.match import Match
from donimoes_docs.engine.game.playtest import PlaytestResults, nth_game, playtest, wilson_interval

Figures = dict[str, Any]


def _run(
    chosen: Chosen, games: int, seed: int, bots: str, output_format: str, record: Path | None
) -> None:
    seated = read_bots(bots, chosen.game.players)
    if not chosen.is_ours:
        from donimoes_docs.plugins.game_contract import hold_to_contract

        hold_to_contract(chosen.name, Match.begin(chosen.game, seed))
    if record:
        save_records(record, chosen.name, nth_game(chosen.game, seated, seed, 0).hands[:1])
    with progress(f"Playing {chosen.name}", "games", games) as advance:
        report = playtest(chosen.game, seated, games, seed, advance, chosen.make)
    figures = {"game": chosen.name, "options": chosen.options, "seed": seed}
    figures |= _figures(report, seated)
    if output_format == "json":
        say(json.dumps(figures, indent=2))
    else:
        title = f"{counted(games, 'game')} of {chosen.flags} --seed {seed}"
        say("\n\n".join([title, *_sections(figures)]))


def _figures(report: PlaytestResults, bots: Sequence[str]) -> Figures:
    games = report.games
    return {
        "games": games,
        "seats": [
            {
                "seat": seat,
                "bot": bots[seat - 1] if seat <= len(bots) else "dummy",
                "wins": report.wins[seat],
                **_rate(report.wins[seat], games),
                "mean_score": _mean(score, games),
            }
            for seat, score in report.scores.items()
        ],
        "draws": report.draws,
        "lost": report.lost,
        "moves": {
            "mean": _mean(sum(report.lengths), games),
            "fewest": min(report.lengths),
            "most": max(report.lengths),
        },
        "tallies": {
            name: {"total": total, "per_game": _mean(total, games)}
            for name, total in report.tallies.items()
        },
        "rates": {
            name: {"hits": hits, "chances": chances, **_rate(hits, chances)}
            for name, (hits, chances) in report.rates.items()
        },
        "means": {
            name: {"total": total, "count": count, "mean": _mean(total, count)}
            for name, (total, count) in report.means.items()
        },
    }


def _mean(total: int, count: int) -> float | None:
    return round(total / count, 4) if count else None


def _rate(hits: int, chances: int) -> Figures:
    interval = [round(end, 4) for end in wilson_interval(hits, chances)] if chances else None
    return {"rate": _mean(hits, chances), "interval": interval}


def _sections(figures: Figures) -> Iterator[str]:
    yield _table(
        ("Seat", "Wins", "Rate", "95% interval", "Mean score"),
        [
            (f"{s['seat']} {s['bot']}", f"{s['wins']:,}", *_shares(s), f"{s['mean_score']:,.1f}")
            for s in figures["seats"]
        ],
    )
    moves = figures["moves"]
    lost = f"Lost by every seat: {figures['lost']:,}\n" if figures["lost"] else ""
    yield (
        f"Draws: {figures['draws']:,}\n{lost}"
        f"Length: {moves['mean']:,.1f} moves a game, from {moves['fewest']:,} to {moves['most']:,}"
    )
    tallies = [
        (name, f"{tally['total']:,}", f"{tally['per_game']:,.2f}")
        for name, tally in figures["tallies"].items()
    ]
    rates = [
        (name, f"{rate['hits']:,}", f"{rate['chances']:,}", *_shares(rate))
        for name, rate in figures["rates"].items()
        if rate["chances"]
    ]
    means = [
        (name, f"{mean['mean']:,.2f}", f"{mean['count']:,}")
        for name, mean in figures["means"].items()
        if mean["count"]
    ]
    if tallies:
        yield _table(("How much", "In all", "A game"), tallies)
    if rates:
        yield _table(("How often", "Times", "Out of", "Rate", "95% interval"), rates)
    if means:
        yield _table(("On average", "Mean", "Out of"), means)


def _shares(figures: Figures) -> tuple[str, str]:
    low, high = figures["interval"]
    return f"{figures['rate']:.1%}", f"{low:.1%} to {high:6.1%}"


def _table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Names to the left and numbers to the right."""
    widths = [max(map(len, column)) for column in zip(head, *rows, strict=True)]
    lines = [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])])
        for row in (head, *rows)
    ]
    return "\n".join([click.style(lines[0], bold=True), *lines[1:]])


command = GameGroup(
    "playtest",
    "Play games between bots and report on balance.",
    [
        click.Option(
            ["--games"],
            type=click.IntRange(1, 100_000),
            default=200,
            show_default=True,
            help="How many games to play.",
        ),
        click.Option(
            ["--seed"], default=1, show_default=True, help="The same seed plays the same games."
        ),
        bots_flag("random or greedy: one for all seats, or one for each."),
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
