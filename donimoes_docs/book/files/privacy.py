"""Which of an author's files may leave their machine. Whatever publishes a file asks here first."""

from collections.abc import Iterable, Iterator
from pathlib import Path, PureWindowsPath

from donimoes_docs.book.files.chapter_files import find_file, path_in_book, readable, real_path
from donimoes_docs.book.settings.book_toml import FILE_NAME, Settings
from donimoes_docs.diagnostics import Diagnostic, FileError, Span, quoted


class PublicFiles:
    """Those that really are in the book's folder, or one that it includes, and are not hidden."""

    def __init__(self, settings: Settings) -> None:
        self.folder = settings.folder
        self.included = [
            path for each in settings.include if (path := find_file(self.folder, each))
        ]
        self._roots = {*map(real_path, [self.folder, *self.included])}
        for entry in settings.chapters:
            path = find_file(self.folder, entry)
            if path and path.is_dir():
                self._roots.add(real_path(path))
            elif path and ".." not in PureWindowsPath(entry).parts:
                # The file that is named, and not one that it is only a link to.
                self._roots.add(real_path(path.parent) / path.name)

    def __contains__(self, path: Path) -> bool:
        real = real_path(path)
        for place in real, *real.parents:
            if place in self._roots:
                return True
            if place.name.startswith("."):
                break
        return False

    def refusal(self, path: Path, span: Span | None = None) -> Diagnostic | None:
        """For a private file. It never says where a link leads, since that is private too."""
        if path in self:
            return None
        name, real = path_in_book(path, self.folder), real_path(path)
        is_inside = real.is_relative_to(real_path(self.folder))
        cause = "hidden" if is_inside else "outside the book's folder"
        if path_in_book(real, real_path(self.folder)) != name:
            cause = f"reached by a symbolic link, and is really {cause}"
        folder = name.rpartition("/")[0]
        wanted = name if path.parent in self or not folder.strip("./") else folder
        hints = (
            "if readers are to have it, copy it into the book's folder",
            f'or write `include = ["{wanted}"]` in {FILE_NAME}',
            f'a book that is one file takes `include: ["{wanted}"]` in its front matter',
        )
        message = f"{quoted(name, 80)} is not published, since it is {cause}"
        return Diagnostic("private-file", message, span or Span(readable(str(path))), hints)

    def require(self, path: Path, span: Span | None = None) -> None:
        """Raises FileError for a private file."""
        if refusal := self.refusal(path, span):
            raise FileError(refusal)

    def among(self, paths: Iterable[Path], diagnostics: list[Diagnostic]) -> Iterator[Path]:
        """Each of the others is reported."""
        for path in paths:
            if refusal := self.refusal(path):
                diagnostics.append(refusal)
            else:
                yield path
