"""Small books for tests. In their text, a word in capitals between `<` and `>` is a whole block."""

import re
from io import BytesIO

from PIL import Image

from donimoes_docs import check_book

BLOCKS = {
    # Two Unmatched boards, and the move that solves each.
    "A": "```domino\n1|2\n\n  3|4\n```",
    "B": "```domino\n5|6\n\n  3|4\n```",
    "SOLVES-A": "```solution\n12R\n```",
    "SOLVES-B": "```solution\n56R\n```",
    # A Dominosa board and its answer.
    "GRID": "```domino\n0 0 1\n\n1 1 0\n```",
    "TILED": "```domino\n0|0 1\n    -\n1|1 0\n```",
    "SOLVES-GRID": "```solution\n0|0 1\n    -\n1|1 0\n```",
    "RING": "```domino\n?|? ?|?\n\n?     ?\n-     -\n?     ?\n\n?|? ?|?\n```",
    "UNMATCHED": "## Unmatched Donimoes",
}


def spelt_out(text):
    return re.sub(f"<({'|'.join(BLOCKS)})>", lambda match: f"\n{BLOCKS[match[1]]}\n", text)


def write_book(folder, files):
    """`files` is one file's text, or maps names to text or bytes. Returns the book's path."""
    named = files if isinstance(files, dict) else {"book.md": files}
    for name, content in named.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        is_text = isinstance(content, str)
        (folder / name).write_bytes(spelt_out(content).encode() if is_text else content)
    return folder if named is files else folder / "book.md"


def checked(folder, files, **options):
    return check_book(write_book(folder, files), **options)


def codes(report):
    return " ".join(each.code for each in report.diagnostics)


def statuses(report):
    return " ".join(f"{each.problem.name}:{each.status}" for each in report.verdicts)


def contents_of(folder):
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def picture(kind="PNG"):
    data = BytesIO()
    Image.new("RGB", (8, 4), "teal").save(data, kind)
    return data.getvalue()
