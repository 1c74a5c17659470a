"""`donimoes odds`: the exact chance of an event when one tile is drawn."""

import json

import click

from donimoes_docs.cli.arguments import faults_as_usage, format_option
from donimoes_docs.cli.terminal import say, wrapped


@click.command("odds")
@click.argument("words", metavar="EVENT", nargs=-1, required=True)
@click.option(
    "--pool",
    "pool_name",
    metavar="POOL",
    default="double-6",
    show_default=True,
    help="double-N, d6 to d12 (d8+0 adds the 00), d28, 2d6, petition, or a list of tiles.",
)
@format_option
def command(words: tuple[str, ...], pool_name: str, output_format: str) -> None:
    """Work out the exact chance of drawing a tile.

    \b
    EVENT is `total 6`, `total 4-8`, `has 5`, `tile 56` or `double`,
    or several joined by `not`, `and`, `or` and brackets:
      donimoes odds "has 3 and not double" --pool double-9
    """
    from fractions import Fraction

    from donimoes_docs.engine.examples.phrase import Phrase
    from donimoes_docs.tools.odds.chance import percentage
    from donimoes_docs.tools.odds.events import hits_of
    from donimoes_docs.tools.odds.pools import read_pool

    event = " ".join(" ".join(words).lower().split())
    with faults_as_usage("--pool"):
        pool = read_pool(Phrase(pool_name, 1))
    with faults_as_usage("EVENT"):
        hits = [str(draw) for draw in hits_of(Phrase(event, 1), pool)]
    chance = Fraction(len(hits), len(pool.draws))
    if output_format == "json":
        report = {
            "event": event,
            "pool": pool.name,
            "size": len(pool.draws),
            "chance": str(chance),
            "percent": float(percentage(chance)[:-1]),
            "hits": hits,
        }
        say(json.dumps(report))
        return
    say(f"{chance} = {percentage(chance)}")
    count = f"{len(hits)} of {pool.size}"
    line = f"{count}: {' '.join(hits)}" if hits else count
    say(wrapped(line, indent=2))
