"""Digests of the code and data that a search runs on, which change whenever those do."""

import os
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from hashlib import file_digest, sha256
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from donimoes_docs.book.files.manifest import MANIFEST, read_manifest
from donimoes_docs.engine.blame import is_installed
from donimoes_docs.plugins.importing import is_in_folder
from donimoes_docs.plugins.registry import Registry

PROOF = ".proof"
# Other programs keep these folders, and no rules are in them.
_TOOL_FOLDERS = {".git", ".hg", ".svn", "__pycache__", "node_modules"}


def our_fingerprint() -> str:
    folder = Path(__file__).parents[2]
    if not (files := sorted(folder.rglob("*.py"))):
        raise FileNotFoundError("Donimoes Docs is installed without its source")
    return f"{sys.implementation.cache_tag} {_Digests().of(files, folder)}"


class PluginFiles:
    """A plug-in may read any file in its folder, so all count but chapters, output and proofs."""

    def __init__(self, chapters: Iterable[Path]) -> None:
        self._chapters = {os.path.realpath(path) for path in chapters}
        self._digests = _Digests()

    def fingerprint(self, registry: Registry[Any], name: str) -> str:
        """Raises OSError if a file cannot be read."""
        target = registry.target(name)
        module = target.partition(":")[0].partition(".")[0]
        places = [registry.folder] if name in registry.own else []
        if not (places and is_in_folder(module, registry.folder)):
            places += _installed_places(module)
        digests = (
            self._digests.of(self._files(each, set(self._chapters)), each) for each in places
        )
        return " ".join([target, *digests])

    def _files(self, path: Path, skipped: set[str]) -> Iterator[Path]:
        """`skipped` gains each folder's real path, since a link may lead back to it."""
        if (real := os.path.realpath(path)) in skipped:
            return
        if path.is_file() and path.suffix != PROOF and path.name != MANIFEST:
            yield path
        elif path.is_dir():
            skipped.add(real)
            skipped.update(str(Path(real, name)) for name in read_manifest(path))
            for each in sorted(path.iterdir()):
                if each.name not in _TOOL_FOLDERS and not (each / "pyvenv.cfg").exists():
                    yield from self._files(each, skipped)


def _installed_places(module: str) -> list[Path]:
    """Its folder. Where pip shares that among packages, its own files, and pip's lists of all."""
    spec = find_spec(module)
    if spec is None:
        raise FileNotFoundError(f"there is no module `{module}`")
    places = []
    for path in map(Path, spec.submodule_search_locations or [spec.origin or ""]):
        if is_installed(path):
            places += sorted(path.parent.glob(f"{module}*"))
            places += sorted(path.parent.glob("*.dist-info/RECORD"))
        else:
            places.append(path.parent)
    return places


class _Digests:
    """It reads a file again only if the file has changed."""

    def __init__(self) -> None:
        self._of_file = cache(self._read)

    def of(self, files: Iterable[Path], folder: Path) -> str:
        digest = sha256()
        for file in files:
            name, status = file.relative_to(folder).as_posix(), file.stat()
            digest.update(ascii(name).encode())
            digest.update(self._of_file(file, (status.st_mtime_ns, status.st_size)))
        return digest.hexdigest()

    def _read(self, file: Path, version: tuple[int, int]) -> bytes:
        with file.open("rb") as stream:
            return file_digest(stream, sha256).digest()
