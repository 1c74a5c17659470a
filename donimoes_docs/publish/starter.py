"""The book that `donimoes new` writes."""

import os
from pathlib import Path

from donimoes_docs.publish.output import refusal, write_file
from donimoes_docs.publish.resources import templates_folder

# Packaging tools and git treat these names specially, so the template spells them otherwise.
_HIDDEN = {"gitignore": ".gitignore", "workflow.yml": ".github/workflows/book.yml"}


def start_book(folder: Path) -> None:
    """Nothing is written if any of its files is there already."""
    templates = sorted((templates_folder() / "starter").iterdir())
    targets = {folder / _HIDDEN.get(each.name, each.name): each for each in templates}
    for target in targets:
        if os.path.lexists(target):
            raise refusal(target, "this file is there already", "start the book in a new folder")
    for target, template in targets.items():
        write_file(target, template.read_bytes())
