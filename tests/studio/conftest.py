import json

import pytest

from donimoes_docs.studio import workspace
from donimoes_docs.studio.disk import DiskWorkspace
from donimoes_docs.studio.requests import answer


@pytest.fixture
def ask():
    return lambda do, **request: json.loads(answer(json.dumps({"do": do, **request})))


@pytest.fixture
def book(write):
    """Open a book of these files in the studio, and return its folder."""

    def book(**files):
        folder = write("book/book.toml", files.pop("toml", "")).parent
        for name, content in files.items():
            write(f"book/{name}.md", content)
        workspace.use(DiskWorkspace(folder))
        return folder

    return book


@pytest.fixture
def show(book, ask):
    """The page of a text, as the one chapter of a book."""
    book(index="")
    return lambda text: ask("page", chapter="index.md", texts={"index.md": text})


@pytest.fixture
def applied():
    """The text after an edit, whose places are counted as a browser counts them."""

    def applied(text, edit):
        units = text.encode("utf-16-le")
        before, after = units[: 2 * edit["from"]], units[2 * edit["to"] :]
        return before.decode("utf-16-le") + edit["insert"] + after.decode("utf-16-le")

    return applied


@pytest.fixture(scope="session")
def hard_board():
    """A problem of Unmatched Donimoes whose search would take far longer than any test."""
    rows = "0|1 2|3 4|5 6|0", "1|2 3|4 5|6 0|2", "2|4 6|1 3|5 1|4", "  0|3 6|2 5|1", "4|0 5|2 3|6"
    return "\n\n".join(rows)
