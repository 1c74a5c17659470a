"""What the preview's server and the studio's share. Only this machine can reach either."""

import mimetypes
import sys
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

HOST = "127.0.0.1"

# Windows's registry often has these wrong.
_TYPES = {"js": "text/javascript", "css": "text/css", "html": "text/html", "svg": "image/svg+xml"}


def content_type(name: str) -> str:
    kind = _TYPES.get(name.rpartition(".")[2]) or mimetypes.guess_type(name)[0] or ""
    return kind + "; charset=utf-8" * kind.startswith("text/") or "application/octet-stream"


class LoopbackServer(ThreadingHTTPServer):
    allow_reuse_address = sys.platform != "win32"
    request_queue_size = 64

    def __init__(self, port: int, handler: type[BaseHTTPRequestHandler]) -> None:
        super().__init__((HOST, port), handler)


class QuietHandler(BaseHTTPRequestHandler):
    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is for the book's faults, and a studio's address holds its secret."""
