import json
import os
import shutil
import signal
import socket
import subprocess
import threading
import time
from functools import partial
from http.client import HTTPConnection
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO

import pytest
from PIL import Image

HOME = """\
# Table Talk

A *short* book[^why], with [a puzzle](slide.md#problem-1) and [цель](цель.md#цель).

![Our table](photo.png)

| Tile | Pips | A heading that is far too long for a narrow telephone | Another, longer yet |
| --- | --: | :-: | --- |
| `1\\|2` | 3 | Antidisestablishmentarianism | Floccinaucinihilipilification |

[^why]: Short, to be quick.
"""
SLIDE = """\
# Sliders {puzzle=unmatched}

Slide the dominoes into a rectangle.

```move
play: 25R

2|5

1|3 4|6
```

## Problem 1

```domino
2|0

  1 3|4
  -
  6
```

```solution
20R, 20R, 16U
```
"""
GRID = """\
# Dominosa

## Problem 1

```domino
0 0 1

1 1 0
```

```solution
0|0 1
    -
1|1 0
```
"""


@pytest.fixture(scope="session")
def make_sample():
    """Write a small book that has one of everything into a folder."""

    def make(folder):
        photo = BytesIO()
        Image.new("RGB", (900, 60), "teal").save(photo, "JPEG")
        files = {
            "book.toml": 'subtitle = "For testing"\nauthor = "The project"\n',
            "index.md": HOME,
            "slide.md": SLIDE,
            "grid.md": GRID,
            "цель.md": "# Ходы\n\n## Цель\n\nСоберите прямоугольник. Café.\n",
        }
        folder.mkdir(parents=True)
        for name, text in files.items():
            (folder / name).write_bytes(text.encode())
        (folder / "photo.png").write_bytes(photo.getvalue())
        return folder

    return make


@pytest.fixture
def sample(make_sample, tmp_path):
    return make_sample(tmp_path / "my bóok")


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def host():
    """Serve a folder under a sub-path, and return its address."""
    servers = []

    def host(folder):
        handler = partial(QuietHandler, directory=folder.parent)
        servers.append(ThreadingHTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=servers[-1].serve_forever, args=[0.02], daemon=True).start()
        return f"http://127.0.0.1:{servers[-1].server_port}/{folder.name}/"

    yield host
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture(scope="session")
def eventually():
    """Wait until `look()` gives what is wanted."""

    def eventually(look, wanted, seconds=30):
        for _ in range(10 * seconds):
            if (seen := look()) == wanted:
                break
            time.sleep(0.1)
        assert seen == wanted

    return eventually


@pytest.fixture
def webkit(request, eventually, tmp_path):
    """Sends a WebDriver command to WebKit, on a system of the shade that the test names."""
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        refuse = pytest.fail if os.environ.get("DONIMOES_CI") else pytest.skip
        refuse("this test needs the packages webkit2gtk-driver, xvfb and xauth")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]

    def send(path, method="POST", **values):
        connection = HTTPConnection("127.0.0.1", port, timeout=120)
        try:
            connection.request(method, path, json.dumps(values) if method == "POST" else None)
            response = connection.getresponse()
            value = json.load(response)["value"]
        finally:
            connection.close()
        assert response.status == 200, value
        return value

    def is_ready():
        try:
            return send("/status", "GET")["ready"]
        except ConnectionError:
            return False

    system = {"GTK_THEME": f"Adwaita:{request.param}", "HOME": str(tmp_path)}
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    with subprocess.Popen(command, env=os.environ | system, start_new_session=True) as driver:
        try:
            eventually(is_ready, True)
            session = "/session/" + send("/session", capabilities={})["sessionId"]
            yield lambda path, *method, **values: send(session + path, *method, **values)
            send(session, "DELETE")
        finally:
            os.killpg(driver.pid, signal.SIGTERM)
