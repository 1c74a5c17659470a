"""`donimoes studio`."""

import sys
from contextlib import suppress
from pathlib import Path

import click

from donimoes_docs.cli.arguments import (
    optional_source,
    output_folder_option,
    port_option,
    source_or_rules,
    unusable_port,
)


@click.command("studio")
@optional_source()
@port_option(default=8001)
@output_folder_option(help="Write the studio there as static files, and do not start it.")
def command(source: Path | None, port: int, output: Path | None) -> None:
    """Write, draw and prove a book's chapters in the browser.

    SOURCE is a book's file or folder, and rules/ if left out. With -o, the studio needs no book,
    and takes only its language and its looks from a SOURCE that is given.
    """
    if output:
        _write(source, output)
    else:
        _serve(source_or_rules(source), port)


def _write(source: Path | None, output: Path) -> None:
    from donimoes_docs.book.files.chapter_files import readable
    from donimoes_docs.book.reading import read_book, read_sources
    from donimoes_docs.book.settings.book_toml import Settings
    from donimoes_docs.check.report import Report
    from donimoes_docs.cli.terminal import printable, say
    from donimoes_docs.publish.edition.edition import Edition
    from donimoes_docs.publish.resources import overrides_of
    from donimoes_docs.publish.site.studio.files import folder_files
    from donimoes_docs.publish.writing.output_folder import refuse_if_holds_source, write_folder

    book = read_book(source, output) if source else read_sources([], Settings(Path()), None, [])
    refuse_if_holds_source(output, [each.path for each in book.sources])
    files = folder_files(
        Edition(Report(book.without_drafts or book)), source and overrides_of(source)
    )
    write_folder(output, "studio", {name: files[name]() for name in sorted(files)})
    say(printable(f"Wrote {readable(str(output / 'index.html'))}"))


def _serve(source: Path, port: int) -> None:
    import gc
    import threading
    import webbrowser

    from donimoes_docs.cli.terminal import say
    from donimoes_docs.studio.server import StudioServer

    try:
        server = StudioServer(source, port)
    except OSError as error:
        raise unusable_port(port, error) from None
    gc.set_threshold(20_000)  # The command line collects rarely, and each key drops a book.
    with suppress(KeyboardInterrupt), server:
        say(f"The studio is at {server.address} (Ctrl+C stops it)")
        if sys.stdout.isatty():
            # A browser that runs in the terminal would not return until it was closed.
            threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.serve_forever()
