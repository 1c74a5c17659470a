"""MkDocs publishes the author's files as they are, so they are held to a book's privacy here."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from donimoes_docs.book.files.chapter_files import path_in_book, real_path
from donimoes_docs.book.files.image_metadata import IMAGE_SUFFIXES, without_metadata
from donimoes_docs.book.files.privacy import PublicFiles
from donimoes_docs.book.settings.book_toml import Settings
from donimoes_docs.diagnostics import Diagnostic, Span


def authors_files(files: Files, config: MkDocsConfig) -> list[File]:
    """Those to be published from `docs_dir` and from the theme's `custom_dir`."""
    folders = {config.docs_dir, config.theme.custom_dir} - {None}
    own = (file for file in files if file.src_dir in folders)
    return [file for file in own if file.inclusion.is_included()]  # type: ignore[no-untyped-call]


def private_links(files: Iterable[File], settings: Settings) -> Iterator[Diagnostic]:
    """An error for each symbolic link on the way to a file, if it leads to a private place."""
    places = {
        Path(str(file.src_dir), step)
        for file in files
        for step in (Path(file.src_uri), *Path(file.src_uri).parents[:-1])
    }
    public = PublicFiles(settings)
    for path in sorted(places):
        name = path_in_book(path, settings.folder)
        is_link = real_path(path) != real_path(path.parent) / path.name
        if is_link and (refusal := public.refusal(path, Span(name))):
            hint = f'if readers are to have it, give the plug-in `include: ["{name}"]`'
            yield replace(refusal, hints=(hint, "or remove the link, or list it in `exclude_docs`"))


def strip_copied_images(files: Iterable[File]) -> None:
    """Their copies in the built site lose their metadata."""
    for file in files:
        copy, suffix = Path(file.abs_dest_path), Path(file.src_uri).suffix.lower()
        if suffix in IMAGE_SUFFIXES and copy.is_file():
            with suppress(ValueError):  # A damaged SVG is left to MkDocs.
                copy.write_bytes(without_metadata(copy.read_bytes(), is_svg=suffix == ".svg"))
