"""`donimoes export`."""

from pathlib import Path

import click

from donimoes_docs.cli.arguments import (
    images_option,
    keep_going_option,
    output_folder_option,
    source_argument,
)


@click.command("export")
@source_argument
@output_folder_option(required=True)
@images_option
@keep_going_option
def command(source: Path, output: Path, images: str, keep_going: bool) -> None:
    """Write a book as plain markdown with image files.

    SOURCE is a book's file or folder, and rules/ if left out.
    """
    from donimoes_docs.cli.reporting import show_published, wrote
    from donimoes_docs.publish.building import export_book

    show_published(export_book(source, output, images, keep_going), wrote(output))
