"""`donimoes ebook`."""

from pathlib import Path

import click

from donimoes_docs.cli.arguments import (
    images_option,
    keep_going_option,
    output_file_option,
    source_argument,
    strict_option,
    style_option,
)


@click.command("ebook")
@source_argument
@output_file_option((".epub",), required=True, metavar="FILE.epub", help="The file to write.")
@images_option
@style_option
@strict_option
@keep_going_option
def command(
    source: Path, output: Path, images: str, style: str | None, strict: bool, keep_going: bool
) -> None:
    """Check a book, then write it as an EPUB.

    SOURCE is a book's file or folder, and rules/ if left out.
    """
    from donimoes_docs.cli.reporting import show_published, wrote
    from donimoes_docs.publish.building import write_ebook
    from donimoes_docs.publish.options import Options

    options = Options(pdf=False, images=images, style=style, strict=strict, keep_going=keep_going)
    show_published(write_ebook(source, output, options), wrote(output))
