"""The list, in every folder that we publish into, of the files there that are ours."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

MANIFEST = ".donimoes-files"


class Listed(NamedTuple):
    """The commands that publish a file, and the digests of what we may have left in it.

    There are two digests while a file is being replaced, and none in the first form of the list.
    """

    commands: frozenset[str] = frozenset()
    digests: frozenset[str] = frozenset()


def manifest_bytes(files: Mapping[str, Listed]) -> bytes:
    """A line for each file, so that a change reads well in version control."""
    lines = (
        f"{json.dumps(name)}: {json.dumps([sorted(commands), sorted(digests)])}"
        for name, (commands, digests) in sorted(files.items())
    )
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def read_manifest(folder: Path) -> dict[str, Listed]:
    """By name, with `/`. A list that is missing or damaged names nothing."""
    try:
        stored = json.loads((folder / MANIFEST).read_bytes())
        if isinstance(stored, list):
            return _from_names([name for name in stored if isinstance(name, str)])
        return {
            name: Listed(frozenset(map(str, commands)), frozenset(map(str, digests)))
            for name, (commands, digests) in stored.items()
        }
    except (OSError, ValueError, TypeError, AttributeError, RecursionError):
        return {}


def _from_names(names: list[str]) -> dict[str, Listed]:
    """The list's first form has only the names that one command wrote, and they tell which."""
    if "index.html" in names:
        command = "build"
    elif all(name.endswith(".pdf") for name in names):
        command = "print"
    else:
        command = "export"
    return dict.fromkeys(names, Listed(frozenset([command])))
