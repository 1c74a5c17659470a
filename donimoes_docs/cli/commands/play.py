"""`donimoes play`: a person plays a whole game against the bots."""

import re
import sys
import unicodedata
from collections.abc import Iterable
from pathlib import Path

import click

from donimoes_docs.cli.arguments import seed_or_fresh
from donimoes_docs.cli.game_group import ChosenGame, GameGroup, bots_flag, read_bots
from donimoes_docs.cli.move_list import in_brief, in_full
from donimoes_docs.cli.record_file import record_flag, save_records
from donimoes_docs.cli.terminal import printable, say, wrapped
from donimoes_docs.engine.game.match import Match
from donimoes_docs.engine.refusal import Refusal
from donimoes_docs.play.sessions.game_session import GameSession

_HELP = "Type a move, `moves` to list them all, `table` to see it again, or `quit`."
_LONGEST_LINE = 1000
# How a game's `--style` writes `[6|2]`.
_TILES = {"joyful": r"(\1*\2)", "delicious": r"{\1~\2}"}


def _run(chosen: ChosenGame, seat: int, seed: int | None, bots: str, record: Path | None) -> None:
    game = chosen.checked().game
    if not 1 <= seat <= game.players:
        raise click.BadParameter(f"this game has seats 1 to {game.players}", param_hint="'--seat'")
    seated = read_bots(bots, game, person=seat)
    seed = seed_or_fresh(seed)
    if reconfigure := getattr(sys.stdin, "reconfigure", None):
        reconfigure(errors="replace")
    say(f"Playing {chosen.flags()} --seed {seed}\nYou are seat {seat}. {_HELP}\n")
    session = GameSession(game, [None if n == seat else b for n, b in enumerate(seated, 1)], seed)
    style = _TILES.get(str(chosen.options.get("style")), r"\g<0>")
    try:
        _tell(session.opening)
        while not session.is_over:
            # Saved as it goes, so that a closed terminal loses nothing.
            save_records(record, chosen.name, session.match.hands)
            _tell(_ask(session, style))
    except (EOFError, KeyboardInterrupt):
        say("\nYou left the game.")
        return
    finally:
        save_records(record, chosen.name, session.match.hands)
    say(f"\n{_table(session, style)}\n")
    say(click.style(_result(session.match, seat), bold=True))


def _result(match: Match, seat: int) -> str:
    scores = ", ".join(f"seat {n} has {total}" for n, total in enumerate(match.totals, 1))
    is_won_on_points = match.table.declared_winners is None
    result = f"Game over: {scores}." if is_won_on_points else "Game over."
    return f"{result} You win!" if seat in match.winners and not match.is_drawn else result


def _tell(sentences: Iterable[str]) -> None:
    for sentence in sentences:
        say(wrapped(sentence))


def _table(session: GameSession, style: str) -> str:
    lines = re.sub(r"\[([0-9]+)\|([0-9]+)\]", style, session.scene().text()).split("\n")
    # A board's rows stay whole.
    return "\n".join(line if "  " in line.strip() else wrapped(line) for line in lines)


def _ask(session: GameSession, style: str) -> Iterable[str]:
    """Until the move is legal. Returns what came of it."""
    moves = session.moves()
    table = f"\n{_table(session, style)}\n\n{in_brief(moves)}"
    say(table)
    while True:
        match _read_words(f"Seat {session.seat}> "):
            case ["quit" | "exit" | "q"]:
                raise EOFError
            case [] | ["help" | "?"]:
                say(_HELP)
            case ["table"]:
                say(table)
            case ["moves", *wanted]:
                found = [move for move in moves if set(wanted) <= set(move.split())]
                say(in_full(found) or "No legal move has that in it.")
            case words:
                said = session.play(" ".join(words))
                if not isinstance(said, Refusal):
                    return said
                say(f"{click.style('Try again', fg='red')}: {printable(said.reason)}")


def _read_words(prompt: str) -> list[str]:
    click.echo(prompt, nl=False)
    line = rest = sys.stdin.readline(_LONGEST_LINE) if sys.stdin else ""
    if not line:
        raise EOFError
    while rest and not rest.endswith("\n"):
        rest = sys.stdin.readline(_LONGEST_LINE)
    if not sys.stdin.isatty():
        # A terminal echoes what is typed. Do the same for a pipe, so that the transcript reads.
        say(printable(line.strip()))
    return unicodedata.normalize("NFKC", line).lstrip("\ufeff").lower().split()


command = GameGroup(
    "play",
    "Play a game against the bots in the terminal.",
    [
        click.Option(
            ["--seat"], default=1, metavar="N", show_default=True, help="The seat that you play."
        ),
        click.Option(["--seed"], type=int, metavar="S", help="The same seed deals the same game."),
        bots_flag("all other seats"),
        record_flag("Write each hand, as a record block."),
    ],
    _run,
)
