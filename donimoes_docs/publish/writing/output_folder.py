"""Publish into a folder, replacing or removing only what we wrote and nobody has changed since."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath, PureWindowsPath

from donimoes_docs.book.files.chapter_files import readable
from donimoes_docs.book.files.letter_case import folded
from donimoes_docs.book.files.manifest import MANIFEST, Listed, manifest_bytes, read_manifest
from donimoes_docs.diagnostics import FileError
from donimoes_docs.publish.writing.seals import digest
from donimoes_docs.publish.writing.single_file import refusal, writing
from donimoes_docs.publish.writing.transaction import Change, change_files, remove_empty_folders

_LOCK = ".donimoes-lock"
# The files of a folder that is copied, or checked out by git, get their times one after another.
_COPYING_SECONDS = 2


def refuse_if_holds_source(output: Path, sources: Iterable[Path]) -> None:
    folder = Path(os.path.realpath(output))
    for source in sources:
        if Path(os.path.realpath(source)).is_relative_to(folder):
            message = f"the output folder holds the book's source, `{readable(str(source))}`"
            raise refusal(output, message, "choose another folder with -o")


def write_folder(output: Path, command: str, files: Mapping[str, bytes]) -> None:
    """Publish `files`, named with `/`, in place of those that `command` last wrote there."""
    from filelock import FileLock

    with writing(output):
        # A folder that is refused does not gain even a lock. One that has a lock may be changing.
        is_foreign = output.exists() and not (output / _LOCK).exists()
        fault = _Update(output, command, files).obstacle() if is_foreign else None
        if fault and not (output / _LOCK).exists():
            raise fault
        output.mkdir(parents=True, exist_ok=True)
        with FileLock(output / _LOCK):
            update = _Update(output, command, files)
            if fault := update.obstacle():
                raise fault
            update.apply()


class _Update:
    """What one command's files do to a folder, as that folder is now."""

    def __init__(self, folder: Path, command: str, files: Mapping[str, bytes]) -> None:
        self._folder, self._command, self._files = folder, command, files
        self._listed = read_manifest(folder)
        # Where letter case and the spelling of accents do not count, two names may be one file.
        spellings = {folded(name): name for name in self._listed.keys() - files.keys()}
        for name in files.keys() - self._listed.keys():
            if (other := spellings.get(folded(name))) and self._is_one_file(name, other):
                self._listed[name] = self._listed.pop(other, Listed())
        self._differing = [name for name in files if not self._holds(name, files[name])]

    def obstacle(self) -> FileError | None:
        """A file that is not as we left it may be somebody's only copy."""
        faults = []
        for name in self._differing:
            if not os.path.lexists(path := self._path(name)):
                continue
            if path.is_dir():
                return refusal(path, "a folder is in the way of this file")
            if cause := self._why_kept(name):
                faults.append((path, cause))
        if not faults:
            return None
        (path, cause), *rest = faults
        hints = ["move or delete it, or choose another folder with -o"]
        hints += [f"`{readable(str(other))}` is in the way too" for other, _ in rest[:5]]
        hints += [f"so are {len(rest) - 5} more"] * (len(rest) > 5)
        return refusal(path, f"this file would be replaced, and {cause}", *hints)

    def _why_kept(self, name: str) -> str | None:
        if name not in self._listed:
            return "no earlier run wrote it"
        if not self._is_as_written(name):
            return "it has been changed since it was written"
        if self._command not in (commands := self._listed[name].commands):
            return f"it is part of what `donimoes {min(commands, default='build')}` wrote here"
        return None

    def apply(self) -> None:
        """The list has the new files before they arrive, so a killed run can be tidied up."""
        during, after, stale = dict(self._listed), {}, []
        for name, (commands, digests) in self._listed.items():
            if not digests and self._is_as_written(name):
                digests = frozenset([digest(self._path(name).read_bytes())])
            if not digests:
                del during[name]
                continue
            during[name] = Listed(commands, digests)
            if others := commands - {self._command}:
                after[name] = Listed(others, digests)
            elif name not in self._files and self._may_be_removed(name):
                stale.append(name)
        for name, data in self._files.items():
            commands, digests = during.get(name, Listed())
            after[name] = Listed(commands | {self._command}, frozenset([digest(data)]))
            during[name] = Listed(after[name].commands, digests | after[name].digests)

        # Pages go last, so none arrives before the pictures that it shows.
        arriving = sorted(self._differing, key=lambda name: name.endswith((".html", ".md")))
        changes: list[Change] = [(self._path(MANIFEST), manifest_bytes(during))]
        changes += [(self._path(name), self._files[name]) for name in arriving]
        changes += [(self._path(name), None) for name in stale]
        changes += [(self._path(MANIFEST), manifest_bytes(after))]
        change_files(self._folder, changes)
        emptied = {each for name in stale for each in PurePosixPath(name).parents[:-1]}
        remove_empty_folders(self._path(str(each)) for each in emptied)

    def _path(self, name: str) -> Path:
        """Names are UTF-8 on disk in any locale, as the links to them are."""
        return self._folder / os.fsdecode(name.encode(errors="replace"))

    def _holds(self, name: str, data: bytes) -> bool:
        with writing(path := self._path(name)):
            return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data

    def _is_one_file(self, name: str, other: str) -> bool:
        paths = self._path(name), self._path(other)
        return all(path.exists() for path in paths) and paths[0].samefile(paths[1])

    def _is_as_written(self, name: str) -> bool:
        with writing(path := self._path(name)):
            if not path.is_file():
                return False
            if digests := self._listed[name].digests:
                return digest(path.read_bytes()) in digests
            # A list with no digests was written after its files, so a newer file has been edited.
            listed_at = self._path(MANIFEST).stat().st_mtime
            return path.stat().st_mtime <= listed_at + _COPYING_SECONDS

    def _may_be_removed(self, name: str) -> bool:
        """A damaged list must not reach a hidden file, or one outside the folder."""
        is_hidden = any(part.startswith(".") for part in PureWindowsPath(name).parts)
        if is_hidden or not self._is_as_written(name):
            return False
        return self._path(name).parent.resolve().is_relative_to(self._folder.resolve())
