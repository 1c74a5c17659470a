"""Serve the studio on loopback, to the one person who has the address that was printed."""

import hmac
import json
import secrets
import threading
import traceback
from contextlib import nullcontext
from http import HTTPStatus
from pathlib import Path
from urllib.parse import unquote

from donimoes_docs.book.reading import read_book
from donimoes_docs.book.text.decoding import MOST_BYTES
from donimoes_docs.check.report import Report
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.preview.loopback import HOST, LoopbackServer, QuietHandler, content_type
from donimoes_docs.publish.resources import overrides_of
from donimoes_docs.publish.site.studio.files import served_files
from donimoes_docs.studio import workspace
from donimoes_docs.studio.disk import DiskWorkspace
from donimoes_docs.studio.requests import answer

# Some unsaved chapters of the greatest size, as JSON.
_MOST_REQUEST_BYTES = 5 * MOST_BYTES
# These do not wait their turn, so the page follows the typing while a search runs.
_BESIDE_OTHERS = ("solve", "stop")


class StudioServer(LoopbackServer):
    def __init__(self, source: Path, port: int) -> None:
        edition = Edition(Report(read_book(source)))
        self.files = served_files(edition, overrides_of(source), source.is_dir())
        workspace.use(DiskWorkspace(source))
        self.secret = secrets.token_urlsafe(24)
        self.turn = threading.Lock()
        super().__init__(port, _Handler)

    @property
    def address(self) -> str:
        return f"http://{HOST}:{self.server_port}/{self.secret}/"


class _Handler(QuietHandler):
    server: StudioServer

    def _admitted(self) -> str | None:
        """What is asked for below the secret. Anyone else is refused here."""
        host, port = self.headers.get("Host", "").lower(), self.server.server_port
        secret, slash, name = self.path.partition("?")[0][1:].partition("/")
        # A browser names the page that makes a POST, and may leave that out of a GET.
        origin = self.headers.get("Origin", f"http://{host}" if self.command == "GET" else "")
        if (
            host in (f"{HOST}:{port}", f"localhost:{port}")
            and origin == f"http://{host}"
            and hmac.compare_digest(f"{secret}{slash}".encode(), f"{self.server.secret}/".encode())
        ):
            return unquote(name) or "index.html"
        self.send_error(HTTPStatus.FORBIDDEN, explain="Open the address that the studio printed")
        return None

    def do_GET(self) -> None:
        if (name := self._admitted()) in self.server.files:
            self._send(name, self.server.files[name]())
        elif name:
            self.send_error(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        if not (name := self._admitted()):
            return
        size = self.headers.get("Content-Length", "")
        if name != "ask":
            self.send_error(HTTPStatus.NOT_FOUND)
        elif not (size.isdecimal() and len(size) < 12 and int(size) <= _MOST_REQUEST_BYTES):
            self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        else:
            self._send("answer.json", self._answer(self.rfile.read(int(size))).encode())

    def _answer(self, body: bytes) -> str:
        try:
            is_beside = json.loads(body)["do"] in _BESIDE_OTHERS
            with nullcontext() if is_beside else self.server.turn:
                return answer(body.decode())
        except Exception as error:  # The page says so, and the author's text is still in it.
            traceback.print_exc()
            return json.dumps({"refusal": f"{type(error).__name__}: {error}"})

    def _send(self, name: str, body: bytes) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", content_type(name))
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("Referrer-Policy", "same-origin")
        self.send_header("Content-Security-Policy", "frame-ancestors 'none'")
        self.end_headers()
        self.wfile.write(body)
