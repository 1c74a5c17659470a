"""The `--record` flag of `play` and `playtest`, and its file."""

from collections.abc import Iterable
from pathlib import Path

import click

from donimoes_docs.cli.arguments import TypedPath
from donimoes_docs.engine.game.match import Match
from donimoes_docs.engine.records.writing import write_record


def record_flag(help: str) -> click.Option:
    kind = TypedPath(dir_okay=False, path_type=Path)
    return click.Option(["--record"], type=kind, metavar="FILE", help=help, callback=_if_spare)


def _if_spare(ctx: click.Context, param: click.Parameter, path: Path | None) -> Path | None:
    """Refuse, before any game is played, a file that holds an author's own work."""
    if path is None or ctx.resilient_parsing:
        return path
    from donimoes_docs.publish.writing.single_file import refuse_unless_sealed

    refuse_unless_sealed(path, ".md")
    return path


def save_records(path: Path | None, name: str, hands: Iterable[Match]) -> None:
    """Those in which a move has been made. A file that somebody has saved meanwhile is refused."""
    if path and (blocks := [write_record(name, hand) for hand in hands if hand.moves]):
        from donimoes_docs.publish.writing.single_file import write_sealed

        write_sealed(path, "\n".join(blocks).encode(), ".md")
