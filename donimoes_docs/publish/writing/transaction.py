"""Change several files in a folder, so that either all of them change or none does."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from donimoes_docs.publish.writing.single_file import writing

_STAGING = ".donimoes-staging"

Change = tuple[Path, bytes | None]


def change_files(folder: Path, changes: Iterable[Change]) -> None:
    """Give each file its new bytes, in order, or remove it if it has none.

    Everything is written aside first, so a full disk changes nothing. Each file then moves in at
    a stroke, and all move back if one cannot.
    """
    staging = folder / _STAGING
    new_folders = _missing_folders([folder])
    try:
        with writing(folder):
            shutil.rmtree(staging, ignore_errors=True)
            staging.mkdir(parents=True)
        steps = [_staged(change, staging / str(n)) for n, change in enumerate(changes)]
        new_folders |= _missing_folders({step.target.parent for step in steps})
        for each in sorted(new_folders):
            with writing(each):
                each.mkdir(exist_ok=True)
        _take_all(steps)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
        remove_empty_folders(new_folders)


def remove_empty_folders(folders: Iterable[Path]) -> None:
    for folder in sorted(folders, reverse=True):
        with suppress(OSError):
            folder.rmdir()


def _missing_folders(folders: Iterable[Path]) -> set[Path]:
    above = {each for folder in folders for each in (folder, *folder.parents)}
    return {each for each in above if not os.path.lexists(each)}


@dataclass(frozen=True)
class _Step:
    """One file's arrival from `new`, or its removal if there is none. `old` keeps what it was."""

    target: Path
    new: Path | None
    old: Path

    def take(self) -> None:
        if self.new:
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
            self.target.unlink(missing_ok=True)


def _staged(change: Change, aside: Path) -> _Step:
    target, data = change
    old = aside.with_suffix(".old")
    if data is None:
        return _Step(target, None, old)
    with writing(target):
        aside.write_bytes(data)
        if os.path.lexists(target):
            shutil.copy2(target, old, follow_symlinks=False)
    return _Step(target, aside, old)


def _take_all(steps: list[_Step]) -> None:
    try:
        for step in steps:
            with writing(step.target):
                step.take()
    except BaseException:
        for step in reversed(steps):
            with writing(step.target):
                step.undo()
        raise
