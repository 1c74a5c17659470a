"""`donimoes play`: a person plays a whole game against the bots."""

import sys
import unicodedata
from collections.abc import Sequence
from random import Random
from typing import Any

import click

from donimoes_docs.cli.arguments import seed_or_fresh
from donimoes_docs.cli.game_group import Chosen, GameGroup, bots_flag, read_bots
from donimoes_docs.cli.move_list import in_brief, in_full
from donimoes_docs.cli.terminal import printable, say
from donimoes_docs.engine.game import Result
from donimoes_docs.engine.playing.playtest import AnyGame, bot_move, chances_for, play_listed
from donimoes_docs.engine.puzzle import Refusal
from donimoes_docs.messages import listing

_HELP = "Type a move, `moves` to list them all, `table` to see it again, or `quit`."
_LONGEST_LINE = 1000


def _run(chosen: Chosen, seat: int, seed: int | None, bots: str) -> None:
    game = chosen.game
    if not 1 <= seat <= game.seats:
        raise click.BadParameter(f"this game has seats 1 to {game.seats}", param_hint="'--seat'")
    seated = read_bots(bots, game.seats, person=seat)
    seed = seed_or_fresh(seed)
    if reconfigure := getattr(sys.stdin, "reconfigure", None):
        reconfigure(errors="replace")
    say(f"Playing {chosen.flags} --seed {seed}\nYou are seat {seat}. {_HELP}\n")
    try:
        _play(game, seat, seated, seed)
    except (EOFError, KeyboardInterrupt):
        say("\nYou left the game.")


def _play(game: AnyGame, person: int, bots: Sequence[str], seed: int) -> None:
    table, minds = chances_for(seed)
    state = game.start(table)
    while (seat := game.to_move(state)) is not None:
        if seat == person:
            move, after = _ask(game, state, person, table)
        else:
            move = bot_move(game, state, seat, bots[seat - 1], minds)
            after = play_listed(game, state, move, table)
        say(game.announce(state, move, after))
        state = after
    say(f"\n{game.show(game.view(state, person))}\n")
    say(click.style(_verdict(game.result(state), person), bold=True))


def _ask(game: AnyGame, state: Any, seat: int, table: Random) -> tuple[Any, Any]:
    """The person's move and the state that it leads to, asked for until it is legal."""
    moves = [str(move) for move in game.moves(state)]
    scene = f"\n{game.show(game.view(state, seat))}\n\n{in_brief(moves)}"
    say(scene)
    while True:
        match _read_words(f"Seat {seat}> "):
            case ["quit" | "exit" | "q"]:
                raise EOFError
            case [] | ["help" | "?"]:
                say(_HELP)
            case ["table"]:
                say(scene)
            case ["moves", *wanted]:
                found = [move for move in moves if set(wanted) <= set(move.split())]
                say(in_full(found) or "No legal move has that in it.")
            case words:
                move = game.parse(" ".join(words))
                after = move if isinstance(move, Refusal) else game.play(state, move, table)
                if not isinstance(after, Refusal):
                    return move, after
                say(f"{click.style('Try again', fg='red')}: {printable(after.reason)}")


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


def _verdict(result: Result, person: int) -> str:
    scores = ", ".join(f"seat {seat} has {score}" for seat, score in enumerate(result.scores, 1))
    if len(result.winners) == 1:
        outcome = "You win!" if person in result.winners else f"Seat {result.winners[0]} wins."
    else:
        outcome = f"Seats {listing(result.winners)} draw." if result.winners else "It is a draw."
    return f"Game over: {scores}. {outcome}"


command = GameGroup(
    "play",
    "Play a game against the bots in the terminal.",
    [
        click.Option(["--seat"], default=1, show_default=True, help="The seat that you play."),
        click.Option(["--seed"], type=int, help="The same seed deals the same game."),
        bots_flag("random or greedy: one for all other seats, or one for each."),
    ],
    _run,
)
