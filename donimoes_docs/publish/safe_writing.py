"""Write results so that nothing is lost: not the source, the last output, or other files."""

import os
import shutil
import sys
import time
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from donimoes_docs.book.files.chapter_files import readable
from donimoes_docs.book.files.manifest import MANIFEST, listed_names, manifest_of, read_manifest
from donimoes_docs.diagnostics import Diagnostic, FileError, Span, cause_of

_LOCK = ".donimoes-lock"
_STAGING = ".donimoes-staging"


def refusal(path: Path, message: str, *hints: str) -> FileError:
    return FileError(Diagnostic("bad-output", message, Span(readable(str(path))), hints))


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a full disk or a missing permission into a diagnostic."""
    try:
        yield
    except OSError as error:
        # Windows says no more than this of a file that a viewer has open.
        may_be_open = isinstance(error, PermissionError) and os.path.isfile(path)  # noqa: PTH113
        hints = ["if another program has this file open, close it there"] * may_be_open
        raise refusal(path, f"cannot write here: {cause_of(error)}", *hints) from None


def write_file(path: Path, data: bytes) -> None:
    """Replace one file at a stroke, keeping its permissions and any link that leads to it."""
    with writing(path):
        if path.exists() and not path.is_file() and not path.is_dir():
            path.write_bytes(data)  # a pipe or a device
            return
        real = Path(os.path.realpath(path))
        real.parent.mkdir(parents=True, exist_ok=True)
        # Not in a temporary folder: on Windows that is private, and so is what is moved out of it.
        draft = real.with_name(f".donimoes-{os.urandom(8).hex()}")
        try:
            with draft.open("xb") as file:
                if real.is_file():
                    shutil.copymode(real, draft)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(real)
        finally:
            with suppress(OSError):
                draft.chmod(0o600)  # Windows deletes no file that is read-only.
            draft.unlink(missing_ok=True)


def refuse_if_holds_source(output: Path, sources: Iterable[Path]) -> None:
    folder = Path(os.path.realpath(output))
    for source in sources:
        if Path(os.path.realpath(source)).is_relative_to(folder):
            message = f"the output folder holds the book's source, `{readable(str(source))}`"
            raise refusal(output, message, "choose another folder with -o")


def write_folder(output: Path, files: Mapping[str, bytes]) -> None:
    """Publish `files`, named with `/`. Only what an earlier run wrote is replaced or removed.

    Everything is written aside first, so a full disk leaves the last output as it was. Each file
    then moves in at a stroke, and all move back if one cannot. The manifest names the new files
    before any of them arrives, so the next run can tidy up after one that was killed.
    """
    with writing(output):
        # A folder that is refused does not gain even a lock. One that has a lock may be changing.
        if (fault := _obstacle(output, files)) and not (output / _LOCK).exists():
            raise fault
        output.mkdir(parents=True, exist_ok=True)
        with _locked(output):
            if fault := _obstacle(output, files):
                raise fault
            staging = output / _STAGING
            shutil.rmtree(staging, ignore_errors=True)
            staging.mkdir()
            try:
                _publish(output, staging, files)
            finally:
                shutil.rmtree(staging, ignore_errors=True)


def _on_disk(folder: Path, name: str) -> Path:
    """Names are UTF-8 on disk in any locale, as the links to them are."""
    return folder / os.fsdecode(name.encode())


def _obstacle(output: Path, files: Mapping[str, bytes]) -> FileError | None:
    """A file that we did not write may be somebody's only copy."""
    ours = listed_names(output)
    foreign = []
    for name, data in files.items():
        target = _on_disk(output, name)
        if target.is_dir():
            return refusal(target, "a folder is in the way of this file")
        if name not in ours and os.path.lexists(target):
            with writing(target):
                if not _is_unchanged(target, data) and not _has_twin(output, name, ours):
                    foreign.append(target)
    if not foreign:
        return None
    others = f" and {len(foreign) - 1} more" * (len(foreign) > 1)
    message = f"this file{others} would be replaced, and no earlier build or export wrote "
    hint = "move what is yours, or choose another folder with -o"
    return refusal(foreign[0], message + ("them" if others else "it"), hint)


def _has_twin(output: Path, name: str, names: Iterable[str]) -> bool:
    """Where letter case and the spelling of accents do not count, two names may be one file."""

    def folded(name: str) -> str:
        return unicodedata.normalize("NFC", name).casefold()

    path, key = _on_disk(output, name), folded(name)
    twins = (_on_disk(output, each) for each in names if folded(each) == key)
    return path.exists() and any(twin.exists() and twin.samefile(path) for twin in twins)


def _publish(output: Path, staging: Path, files: Mapping[str, bytes]) -> None:
    earlier = read_manifest(output)
    # Pages go last, so none arrives before the pictures that it shows.
    names = sorted(files, key=lambda name: name.endswith((".html", ".md")))
    changes: list[tuple[str, bytes | None]] = [(MANIFEST, manifest_of(earlier | files.keys()))]
    changes += [(name, files[name]) for name in names]
    stale = [name for name in sorted(earlier - files.keys()) if _is_stale(output, name, files)]
    changes += [(name, None) for name in stale]

    steps = []
    for number, (name, data) in enumerate(changes):
        target, old = _on_disk(output, name), staging / f"{number}.old"
        with writing(target):
            if data is None:
                steps.append(_Step(target, None, old))
            elif not _is_unchanged(target, data):
                new = staging / str(number)
                new.write_bytes(data)
                if os.path.lexists(target):
                    shutil.copy2(target, old, follow_symlinks=False)
                steps.append(_Step(target, new, old))
    (staging / "after").write_bytes(manifest_of(files))

    folders = {step.target.parent for step in steps}
    new_folders = {
        each
        for folder in folders
        for each in (folder, *folder.parents)
        if not os.path.lexists(each)
    }
    try:
        for step in steps:
            with writing(step.target):
                step.take()
        (staging / "after").replace(output / MANIFEST)
    except BaseException:
        # The manifest goes back last, and only if everything else has.
        for step in reversed(steps):
            with writing(step.target):
                step.undo()
        _remove_if_empty(new_folders)
        raise
    _remove_if_empty(
        {output / folder for name in stale for folder in _on_disk(Path(), name).parents[:-1]}
    )


@dataclass(frozen=True)
class _Step:
    """One file's arrival from `new`, or its removal if there is none. `old` keeps what it was."""

    target: Path
    new: Path | None
    old: Path

    def take(self) -> None:
        if self.new:
            self.target.parent.mkdir(parents=True, exist_ok=True)
            self.new.replace(self.target)
        else:
            self.target.replace(self.old)

    def undo(self) -> None:
        """Nothing is done if the step was never taken."""
        if self.new and self.new.exists():
            return
        if os.path.lexists(self.old):
            self.old.replace(self.target)
        elif self.new:
            self.target.unlink()


def _is_unchanged(target: Path, data: bytes) -> bool:
    return target.is_file() and target.stat().st_size == len(data) and target.read_bytes() == data


def _is_stale(output: Path, name: str, kept: Iterable[str]) -> bool:
    path = _on_disk(output, name)
    is_inside = path.parent.resolve().is_relative_to(output.resolve())
    return is_inside and path.is_file() and not _has_twin(output, name, kept)


def _remove_if_empty(folders: Iterable[Path]) -> None:
    for folder in sorted(folders, reverse=True):
        with suppress(OSError):
            folder.rmdir()


@contextmanager
def _locked(output: Path) -> Iterator[None]:
    """Builds into one folder take turns. The system frees the lock of one that is killed."""
    with (output / _LOCK).open("ab") as file:
        while not _try_lock(file):
            time.sleep(0.05)
        yield


def _try_lock(file: BinaryIO) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        pass  # Some network drives have no locks, and one build at a time needs none.
    return True
