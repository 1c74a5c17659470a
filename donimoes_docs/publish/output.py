"""Write results so that nothing is lost: not the source, the last output, or other files."""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from donimoes_docs.book.files import readable
from donimoes_docs.book.manifest import MANIFEST, manifest_of, read_manifest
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
        raise refusal(path, f"cannot write here: {cause_of(error)}") from None


def write_file(path: Path, data: bytes) -> None:
    """Replace one file at a stroke, keeping its permissions and any link that leads to it."""
    with writing(path):
        if path.exists() and not path.is_file() and not path.is_dir():
            path.write_bytes(data)  # a pipe or a device
            return
        real = Path(os.path.realpath(path))
        real.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".donimoes-", dir=real.parent) as folder:
            draft = Path(folder, "draft")
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if real.exists():
                shutil.copymode(real, draft)
            draft.replace(real)


def refuse_if_holds_source(output: Path, sources: Iterable[Path]) -> None:
    folder = Path(os.path.realpath(output))
    for source in sources:
        if Path(os.path.realpath(source)).is_relative_to(folder):
            message = f"the output folder holds the book's source, `{readable(str(source))}`"
            raise refusal(output, message, "choose another folder with -o")


def refuse_if_overwrites(output: Path, names: Iterable[str]) -> None:
    """Markdown that we did not write may be somebody's only copy."""
    ours = read_manifest(output)
    for name in names:
        if name not in ours and os.path.lexists(target := _on_disk(output, name)):
            message = "this file would be replaced, and no earlier export wrote it"
            raise refusal(target, message, "move it, or choose another folder with -o")


def write_folder(output: Path, files: Mapping[str, bytes]) -> None:
    """Publish `files`, named with `/`, and remove only what an earlier run wrote and this has not.

    Everything is written aside first, so a full disk leaves the last output as it was. Each file
    then moves in at a stroke. The manifest names the new files before any of them arrives, so the
    next run can tidy up after one that was killed.
    """
    with writing(output):
        output.mkdir(parents=True, exist_ok=True)
        with _locked(output):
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


def _publish(output: Path, staging: Path, files: Mapping[str, bytes]) -> None:
    earlier = read_manifest(output)
    moves = []
    # Pages go last, so none arrives before the pictures that it shows.
    for number, name in enumerate(sorted(files, key=lambda name: name.endswith((".html", ".md")))):
        target = _on_disk(output, name)
        if target.is_dir():
            raise refusal(target, "a folder is in the way of this file")
        if not _is_unchanged(target, files[name]):
            moves.append((staging / str(number), target))
            moves[-1][0].write_bytes(files[name])
    for draft, names in ("during", earlier | files.keys()), ("after", files.keys()):
        (staging / draft).write_bytes(manifest_of(names))
    for folder in {target.parent for _, target in moves}:
        folder.mkdir(parents=True, exist_ok=True)

    (staging / "during").replace(output / MANIFEST)
    for staged, target in moves:
        staged.replace(target)
    # Where letter case does not count, an old name may be a new file.
    kept = {name.casefold(): name for name in files}
    for name in earlier - files.keys():
        stale, twin = _on_disk(output, name), kept.get(name.casefold())
        if not (twin and stale.exists() and stale.samefile(_on_disk(output, twin))):
            _remove(output, stale)
    (staging / "after").replace(output / MANIFEST)


def _is_unchanged(target: Path, data: bytes) -> bool:
    return target.is_file() and target.stat().st_size == len(data) and target.read_bytes() == data


def _remove(output: Path, stale: Path) -> None:
    if stale.parent.resolve().is_relative_to(output.resolve()) and stale.is_file():
        stale.unlink()
        with suppress(OSError):
            for folder in stale.relative_to(output).parents[:-1]:
                (output / folder).rmdir()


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
