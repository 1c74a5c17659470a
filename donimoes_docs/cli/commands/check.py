"""`donimoes check`."""

from pathlib import Path

import click

from donimoes_docs.cli.arguments import Positive, TypedPath, source_argument


@click.command("check")
@source_argument
@click.option(
    "--format", "output_format", type=click.Choice(["text", "json", "github"]), default="text"
)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--solve", is_flag=True, help="Also search: is each solution the shortest?")
@click.option("--seconds", type=Positive(), help="Each problem's budget for --solve.")
@click.option(
    "--cache",
    type=TypedPath(readable=False, path_type=Path),
    metavar="DIR",
    help="A folder in which --solve remembers what it found.",
)
def command(
    source: Path,
    output_format: str,
    strict: bool,
    solve: bool,
    seconds: float | None,
    cache: Path | None,
) -> None:
    """Check a book's diagrams, solutions, examples and links.

    SOURCE is a book's file or folder, and rules/ if left out. Nothing is written but the cache.
    """
    from donimoes_docs.check.checking import check_book
    from donimoes_docs.cli.reporting import show_report
    from donimoes_docs.cli.terminal import progress, say

    if cache and not solve:
        raise click.UsageError("--cache remembers what --solve finds, so it needs --solve.")
    report = check_book(source, strict=strict)
    if solve:
        from donimoes_docs.check.proofs.cache import ProofCache
        from donimoes_docs.check.proofs.proving import search_problems

        proofs = ProofCache(cache, report.book.sources) if cache else None
        with progress("Searching", "problems", len(report.verdicts)) as advance:
            report = search_problems(report, seconds, advance, proofs)
        for trouble in sorted(proofs.troubles if proofs else ()):
            say(f"Some searches are not remembered, since {trouble}.", err=True)
    show_report(report, output_format)
    raise click.exceptions.Exit(0 if report.ok else 1)
