"""The `--record` flag of `play` and `playtest`, and its file."""

import re
from collections.abc import Iterable
from pathlib import Path

import click

from donimoes_docs.cli.arguments import TypedPath
from donimoes_docs.engine.game.match import Match
from donimoes_docs.engine.records.writing import write_record

# Records as we write them: with no caption, no names and no comment.
_BARE_RECORDS = re.compile(rb"(?:\s*+```record\r?\n(?:(?!names:)[^`#\n]*+\n)*+```)*+\s*+")
_MOST_BYTES = 20_000_000


def record_flag(help: str) -> click.Option:
    kind = TypedPath(dir_okay=False, path_type=Path)
    return click.Option(["--record"], type=kind, metavar="FILE", help=help, callback=_if_spare)


def _if_spare(ctx: click.Context, param: click.Parameter, path: Path | None) -> Path | None:
    """Refuse, before any game is played, a file that holds an author's own work."""
    if path is None or ctx.resilient_parsing:
        return path
    from donimoes_docs.publish.safe_writing import refusal, writing

    with writing(path):
        if path.is_file() and (
            path.stat().st_size > _MOST_BYTES or not _BARE_RECORDS.fullmatch(path.read_bytes())
        ):
            message = "this file holds more than bare records, and would be replaced"
            raise refusal(path, message, "name a new file")
    return path


def save_records(path: Path | None, name: str, hands: Iterable[Match]) -> None:
    """Those in which a move has been made."""
    if path and (blocks := [write_record(name, hand) for hand in hands if hand.moves]):
        from donimoes_docs.publish.safe_writing import write_file

        write_file(path, "\n".join(blocks).encode())
