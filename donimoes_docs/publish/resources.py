"""Where the files that ship with the package are, and those of a book's own theme."""

from pathlib import Path


def templates_folder() -> Path:
    """Inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    shipped = package / "templates"
    return shipped if shipped.is_dir() else package.parent / "templates"


def overrides_of(source: Path) -> Path | None:
    """Only a folder has them: a template is code, and a markdown file alone never runs any."""
    return source / "_theme" if source.is_dir() else None
