"""A playtest's figures, as its JSON has them, and the same figures as text."""

from collections.abc import Iterator, Sequence
from typing import Any

import click

from donimoes_docs.cli.terminal import printable, wrapped
from donimoes_docs.engine.bots.comparison import FEWEST_GAMES, Difference
from donimoes_docs.engine.bots.playtest import PlaytestResults, wilson_interval
from donimoes_docs.engine.game.game import typed_value
from donimoes_docs.messages import listing

Figures = dict[str, Any]

# The kinds of figure that are shares, from 0 to 1.
_SHARES = "wins", "draws", "lost", "only_one", "rates"


def figures_of(report: PlaytestResults, bots: Sequence[str]) -> Figures:
    games, moves = report.games, sum(report.lengths)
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
            "mean": _mean(moves, games),
            "fewest": min(report.lengths),
            "most": max(report.lengths),
        },
        "choices": {
            "mean": _mean(sum(count * times for count, times in report.choices.items()), moves),
            "most": max(report.choices, default=0),
            "only_one": _mean(report.choices[1], moves),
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


def difference_figures(difference: Difference) -> Figures:
    interval = difference.interval
    return {
        **difference.figure._asdict(),
        "values": [_rounded(difference.first), _rounded(difference.second)],
        "difference": _rounded(difference.size),
        "interval": interval and [*map(_rounded, interval)],
        "real": difference.is_real,
    }


def _rounded(number: float | None) -> float | None:
    return None if number is None else round(number, 4)


def _mean(total: int, count: int) -> float | None:
    return round(total / count, 4) if count else None


def _rate(hits: int, chances: int) -> Figures:
    interval = [round(end, 4) for end in wilson_interval(hits, chances)] if chances else None
    return {"rate": _mean(hits, chances), "interval": interval}


def report_sections(figures: Figures) -> Iterator[str]:
    head = "Seat", "Wins", "Rate", "95% interval", "Mean score"
    seats = [
        (f"{s['seat']} {s['bot']}", f"{s['wins']:,}", *_shares(s), f"{s['mean_score']:,.1f}")
        for s in figures["seats"]
    ]
    has_points = any(seat["mean_score"] for seat in figures["seats"])
    columns = slice(None if has_points else -1)
    yield _table(head[columns], [seat[columns] for seat in seats])
    yield "\n".join(_summary(figures))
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


def _summary(figures: Figures) -> Iterator[str]:
    moves, choices = figures["moves"], figures["choices"]
    yield f"Draws: {figures['draws']:,}"
    if figures["lost"]:
        yield f"Lost by every seat: {figures['lost']:,}"
    span = f"from {moves['fewest']:,} to {moves['most']:,}"
    yield f"Length: {moves['mean']:,.1f} moves a game, {span}"
    if choices["most"]:
        yield (
            f"Choice: {choices['mean']:,.1f} moves to choose from, at most {choices['most']:,}, "
            f"and only one {choices['only_one']:.1%} of the time"
        )


def comparison_sections(compared: Figures) -> Iterator[str]:
    """A table of the differences, and then in words those that are real."""
    option, differences = compared["option"], compared["differences"]
    first, second = map(typed_value, compared["values"])
    yield _table(
        (f"With --{option}", first, second, "Difference", "95% interval", "Real"),
        [_difference_row(each) for each in differences],
    )
    if real := [each for each in differences if each["real"]]:
        lead = f"With --{option} {second} in place of {first}, these differences are real:"
        yield "\n".join([lead, *(f"  {_change(each)}" for each in real)])
    yield wrapped(printable(" ".join(_cautions(differences))), indent=0)


def _difference_row(difference: Figures) -> list[str]:
    interval, kind = difference["interval"], difference["kind"]
    return [
        difference["name"],
        *(_shown(value, kind) for value in difference["values"]),
        _shown(difference["difference"], kind, "+"),
        " to ".join(_shown(end, kind, "+") for end in interval) if interval else "-",
        ("yes" if difference["real"] else "no") if interval else "-",
    ]


def _change(difference: Figures) -> str:
    before, after = (_shown(value, difference["kind"]) for value in difference["values"])
    way = "up" if difference["difference"] > 0 else "down"
    return f"{difference['name']}: {way} from {before} to {after}"


def _cautions(differences: Sequence[Figures]) -> Iterator[str]:
    judged = [each["real"] for each in differences if each["interval"]]
    if not judged:
        yield f"It takes {FEWEST_GAMES} games at least to tell a real difference from luck."
        return
    if not any(judged):
        yield "No difference is real: each could be luck. More games would show smaller ones."
    elif not all(judged):
        yield "The others could be luck."
    if any(judged):
        yield "Luck alone makes about one figure in twenty seem to differ."
    if rare := [each["name"] for each in differences if not each["interval"]]:
        yield f"Under one value or both, too few games had these: {listing(rare)}."


def _shown(number: float | None, kind: str, sign: str = "") -> str:
    if number is None:
        return "-"
    return f"{number:{sign}z.1%}" if kind in _SHARES else f"{number:{sign}z,.2f}"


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
