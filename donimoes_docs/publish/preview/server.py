"""Serve a preview on loopback, and tell open pages when it changes."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from urllib.parse import quote, unquote

from donimoes_docs.diagnostics import FileError
from donimoes_docs.publish.preview.live_book import LiveBook
from donimoes_docs.publish.preview.loopback import HOST, LoopbackServer, QuietHandler, content_type
from donimoes_docs.publish.site.scripts import joined_script

_CHANGES = ".changes"
_SCRIPT = ".preview.js"
_HEARTBEAT_SECONDS = 10
_STOPPING_SECONDS = 0.2


class PreviewServer(LoopbackServer):
    """`version` differs for each reading of the book, even after a restart."""

    def __init__(self, port: int, book: LiveBook) -> None:
        super().__init__(port, _Handler)
        self.book = book
        self.version = time.time_ns()
        self.changed = threading.Condition()

    def reload_pages(self) -> None:
        with self.changed:
            self.version += 1
            self.changed.notify_all()

    @contextmanager
    def serving(self) -> Iterator[None]:
        """It stops before its socket is closed, which on Windows would raise in its thread."""
        threading.Thread(target=self.serve_forever, args=[_STOPPING_SECONDS], daemon=True).start()
        try:
            yield
        finally:
            self.shutdown()


class _Handler(QuietHandler):
    server: PreviewServer

    def do_GET(self) -> None:
        name = unquote(self.path.partition("?")[0]).lstrip("/") or "index.html"
        # Under any other name, the request is from a web page that was pointed at this machine.
        if self.headers.get("Host", HOST).partition(":")[0].lower() not in (HOST, "localhost"):
            self.send_error(HTTPStatus.FORBIDDEN)
        elif name == _CHANGES:
            self._stream_versions()
        elif name == _SCRIPT:
            self._send(HTTPStatus.OK, name, joined_script("preview"))
        else:
            try:
                self._send_from_book(name)
            except FileError as error:
                fault = str(error.diagnostic).encode(errors="replace")
                self._send(HTTPStatus.INTERNAL_SERVER_ERROR, "fault.txt", fault)

    do_HEAD = do_GET

    def _send_from_book(self, name: str) -> None:
        # The version is taken first, so a page that is overtaken by a save reloads again.
        version, book = self.server.version, self.server.book
        if renamed := book.renamed(name):
            self._start(HTTPStatus.FOUND, "text/html")
            self.send_header("Location", "/" + quote(renamed))
            self.end_headers()
            return
        status, body = HTTPStatus.OK, book.file(name)
        if body is None:
            status, name, body = HTTPStatus.NOT_FOUND, "404.html", book.file("404.html") or b""
        if name.endswith(".html"):
            body += f'<script src="/{_SCRIPT}" data-version="{version}"></script>\n'.encode()
        self._send(status, name, body)

    def _send(self, status: HTTPStatus, name: str, body: bytes) -> None:
        self._start(status, content_type(name))
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def _stream_versions(self) -> None:
        self._start(HTTPStatus.OK, "text/event-stream")
        self.end_headers()
        while self.command == "GET":
            version = self.server.version
            self.wfile.write(f"retry: 500\ndata: {version}\n\n".encode())
            with self.server.changed:
                if self.server.version == version:
                    self.server.changed.wait(_HEARTBEAT_SECONDS)

    def _start(self, status: HTTPStatus, kind: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Cache-Control", "no-store")
