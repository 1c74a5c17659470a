"""The list, in every folder that we publish into, of the files there that are ours."""

import json
from collections.abc import Iterable
from pathlib import Path, PurePosixPath, PureWindowsPath

MANIFEST = ".donimoes-files"


def manifest_of(names: Iterable[str]) -> bytes:
    return json.dumps(sorted(names), indent=0).encode()


def listed_names(folder: Path) -> set[str]:
    """The files that may be replaced."""
    try:
        names = json.loads((folder / MANIFEST).read_bytes())
    except (OSError, ValueError, RecursionError):
        return set()
    return {name for name in names if isinstance(name, str)} if isinstance(names, list) else set()


def read_manifest(folder: Path) -> set[str]:
    """The files that may be removed. A damaged manifest must not reach any others."""
    return set(filter(_is_plain, listed_names(folder)))


def _is_plain(name: str) -> bool:
    if "\0" in name or name != name.encode(errors="ignore").decode():
        return False
    parts = PurePosixPath(name.replace("\\", "/")).parts
    is_hidden = any(part.startswith(".") for part in parts)
    return bool(parts) and not is_hidden and not PureWindowsPath(name).anchor
