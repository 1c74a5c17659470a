import threading
from functools import partial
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
