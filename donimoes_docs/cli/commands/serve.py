"""`donimoes serve`."""

from contextlib import suppress
from pathlib import Path

import click

from donimoes_docs.cli.arguments import port_option, source_argument, unusable_port


@click.command("serve")
@source_argument
@port_option(default=8000)
def command(source: Path, port: int) -> None:
    """Preview a book in the browser as you write it.

    SOURCE is a book's file or folder, and rules/ if left out. Nothing is written.
    """
    from donimoes_docs.cli.reporting import show_report
    from donimoes_docs.cli.terminal import say
    from donimoes_docs.publish.preview.live_book import LiveBook
    from donimoes_docs.publish.preview.loopback import HOST
    from donimoes_docs.publish.preview.server import PreviewServer
    from donimoes_docs.publish.preview.watching import watching

    book = LiveBook(source, show_report)
    try:
        server = PreviewServer(port, book)
    except OSError as error:
        raise unusable_port(port, error) from None

    with suppress(KeyboardInterrupt), server, watching(source) as watch:
        watch.follow(book.read().book)
        with server.serving():
            say(f"Serving at http://{HOST}:{server.server_port}/ (Ctrl+C stops it)")
            while True:
                watch.wait_for_change()
                watch.follow(book.read().book)
                server.reload_pages()
