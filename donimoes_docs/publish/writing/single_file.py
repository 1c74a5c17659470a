"""Write one file so that nothing is lost: not by a failure, and not an author's own work."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from donimoes_docs.book.files.chapter_files import readable
from donimoes_docs.book.files.inserting import changed_meanwhile
from donimoes_docs.book.text.decoding import read_bytes
from donimoes_docs.diagnostics import Diagnostic, FileError, Span, cause_of
from donimoes_docs.publish.writing.seals import is_sealed, sealed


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


def rewrite_file(path: Path, before: bytes | None, after: bytes) -> None:
    """Replace an author's file if it still holds `before`, or with None is still not there."""
    refuse_if_read_only(path)
    name = readable(str(path))
    if before != (read_bytes(path, name) if os.path.lexists(path) else None):
        raise changed_meanwhile(name)
    write_file(path, after)


def refuse_if_read_only(path: Path) -> None:
    if os.path.lexists(path) and not os.access(path, os.W_OK):
        raise refusal(path, "the file is read-only")


def write_sealed(path: Path, data: bytes, kind: str) -> None:
    """For a file that no output folder lists: its seal shows the next run that it is ours."""
    refuse_unless_sealed(path, kind)
    write_file(path, sealed(data, kind))


def refuse_unless_sealed(path: Path, kind: str) -> None:
    """A file that is not as we left it may be somebody's only copy."""
    with writing(path):
        if path.is_file() and (data := path.read_bytes()) and not is_sealed(data, kind):
            cause = "we did not write it, or it has been changed since"
            hint = "move or delete it, or choose another name"
            raise refusal(path, f"this file would be replaced, and {cause}", hint)
