"""Where the files that ship with the package are, and those of a book's own theme."""

import re
from pathlib import Path

from donimoes_docs.book.files.chapter_files import readable


def templates_folder() -> Path:
    """Inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    shipped = package / "templates"
    return shipped if shipped.is_dir() else package.parent / "templates"


def overrides_of(source: Path) -> Path | None:
    """Only a folder has them: a template is code, and a markdown file alone never runs any."""
    return source / "_theme" if source.is_dir() else None


def listed_files(folder: Path) -> dict[str, Path]:
    """All that are not hidden, by their names within it."""
    named = {readable(path.relative_to(folder).as_posix()): path for path in folder.rglob("*")}
    return {
        name: path
        for name, path in sorted(named.items())
        if path.is_file() and not re.search(r"(^|/)\.", name)
    }
