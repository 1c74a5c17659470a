"""The books that are measured, other than the real one. Each is written into a new folder."""

import re
import shutil
import subprocess
import tarfile
from io import BytesIO
from pathlib import Path

from measuring import DONIMOES

_PROJECT = Path(__file__).parents[1]
# Our own book keeps growing, so it is measured as it was in this release.
RULES_RELEASE = "4cb7ac9"


def ten_copies(book: Path, folder: Path) -> Path:
    folder.mkdir()
    for copy in range(10):
        shutil.copy(book, folder / f"book-{copy}.md")
    return folder


def released_rules(folder: Path) -> Path:
    command = ["git", "archive", f"{RULES_RELEASE}:rules"]
    archive = subprocess.run(command, cwd=_PROJECT, stdout=subprocess.PIPE, check=True).stdout
    with tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder


def long_records(folder: Path) -> Path:
    """A hand of Mexican Train, ten times. Each move has a comment, and so a picture."""
    folder.mkdir()
    hand = folder.with_name("hand.md")
    command = [*DONIMOES, "playtest", "mexican-train", "--games", "1", "--record", str(hand)]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    record = re.sub(r"(?m)^[0-9]+: .*", r"\g<0> # A move to look at.", hand.read_text("utf-8"))
    (folder / "index.md").write_text("# Long records\n\n" + f"{record}\n" * 10, "utf-8")
    return folder
