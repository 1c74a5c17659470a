"""The list, in every folder that we publish into, of the files there that are ours."""

import json
from collections.abc import Iterable
from pathlib import Path, PurePosixPath, PureWindowsPath

MANIFEST = ".donimoes-files"


def manifest_of(names: Iterable[str]) -> bytes:
    return json.dumps(sorted(names), indent=0).encode()


def read_manifest(folder: Path) -> set[str]:
    try:
        names = json.loads((folder / MANIFEST).read_bytes())
    except (OSError, ValueError, RecursionError):
        return set()
    return {name for name in names if _is_ours(name)} if isinstance(names, list) else set()


def _is_ours(name: object) -> bool:
    """Whether we could have written this name. A damaged manifest must not reach other files."""
    if not isinstance(name, str) or "\0" in name or name != name.encode(errors="ignore").decode():
        return False
    parts = PurePosixPath(name.replace("\\", "/")).parts
    is_hidden = any(part.startswith(".") for part in parts)
    return bool(parts) and not is_hidden and not PureWindowsPath(name).anchor
