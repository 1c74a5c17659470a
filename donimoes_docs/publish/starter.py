"""The book that `donimoes new` writes."""

import os
import re
from pathlib import Path

from donimoes_docs.book.files.language import FOLDER
from donimoes_docs.languages.shipped import SHIPPED, fallbacks, template
from donimoes_docs.publish.resources import templates_folder
from donimoes_docs.publish.writing.single_file import refusal
from donimoes_docs.publish.writing.transaction import change_files

# Packaging tools and git treat these names specially, so the template spells them otherwise.
_HIDDEN = {
    "gitignore": ".gitignore",
    "workflow.yml": ".github/workflows/book.yml",
    "tasks.json": ".vscode/tasks.json",
}


def start_book(folder: Path, language: str = "en") -> str:
    """Returns the name of the catalogue to fill in, if we lack the language.

    Nothing is written if any of its files is there already, or cannot be written.
    """
    base, catalogue = fallbacks(language)[-1], ""
    # A language's own files stand in for the English ones.
    folders = ["starter", f"starter-{base}"] if base in SHIPPED else ["starter"]
    files = {
        _HIDDEN.get(each.name, each.name): each.read_text("utf-8")
        for name in folders
        for each in sorted((templates_folder() / name).iterdir())
    }
    files["book.toml"] = re.sub('(?m)(?<=^language = ")[a-z]+', language, files["book.toml"])
    if base not in ("en", *SHIPPED):
        catalogue = f"{FOLDER}/{language}.po"
        files[catalogue] = template(language)
    for target in (folder / name for name in files):
        if os.path.lexists(target):
            raise refusal(target, "this file is there already", "start the book in a new folder")
    change_files(folder, [(folder / name, text.encode()) for name, text in files.items()])
    return catalogue
