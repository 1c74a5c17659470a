"""`donimoes build`."""

from pathlib import Path

import click

from donimoes_docs.cli.arguments import (
    keep_going_option,
    output_folder_option,
    paper_option,
    source_argument,
    strict_option,
    style_option,
)


@click.command("build")
@source_argument
@output_folder_option(default="site", show_default=True)
@click.option("--no-pdf", is_flag=True, help="Write only the site.")
@paper_option
@click.option("--booklet", is_flag=True, help="Two pages to a sheet, in order for folding.")
@style_option
@strict_option
@keep_going_option
def command(
    source: Path,
    output: Path,
    no_pdf: bool,
    paper: str | None,
    booklet: bool,
    style: str | None,
    strict: bool,
    keep_going: bool,
) -> None:
    """Check a book, then write its site and its PDF.

    SOURCE is a book's file or folder, and rules/ if left out.
    """
    from donimoes_docs.cli.reporting import show_published, wrote
    from donimoes_docs.publish.building import build_book, pdf_name

    if no_pdf and booklet:
        raise click.UsageError("--booklet is a form of the PDF, so it cannot go with --no-pdf.")
    report = build_book(
        source,
        output,
        pdf=not no_pdf,
        paper=paper,
        booklet=booklet,
        style=style,
        strict=strict,
        keep_going=keep_going,
    )
    names = ["index.html"] if no_pdf else ["index.html", pdf_name(report.published.book.settings)]
    show_published(report, wrote(*(output / name for name in names)))
