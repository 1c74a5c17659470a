"""A digest of all the code that a search runs, which changes whenever that code does."""

import ast
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from donimoes_docs.plugins.registry import Registry, imported_by

# With one of these, code can run other code that no `import` statement names.
_LOADERS = {"import_module", "__import__", "exec", "eval", "runpy", "spec_from_file_location"}
_INSTALLED = {"site-packages", "dist-packages"}


class Untraceable(Exception):
    """There is no telling what code would run. The message says why."""


def our_fingerprint() -> str:
    folder = Path(__file__).parents[2]
    if not (files := sorted(folder.rglob("*.py"))):
        raise Untraceable("Donimoes Docs is installed without its source")
    return f"{sys.implementation.cache_tag} {_digest(files, folder)}"


def plugin_fingerprint(shelf: Registry[Any], name: str) -> str:
    """Of its module or package, of each that this imports in turn, and of the files they name.

    An installed library's imports are not followed: pip's lists of what it installed stand in.
    """
    target = shelf.target(name)
    parts, modules = [target], [target.partition(":")[0].partition(".")[0]]
    for module in modules:
        for place in _places(module, shelf.folder):
            files = sorted(_files_in(place))
            if _INSTALLED.intersection(place.parts):
                parts.append(_digest(sorted(place.parent.glob("*.dist-info/RECORD")), place.parent))
            if module == modules[0] or not _INSTALLED.intersection(place.parts):
                for source in [file for file in files if file.suffix == ".py"]:
                    nodes = list(ast.walk(ast.parse(source.read_bytes())))
                    _refuse_loaders(nodes, source)
                    modules += sorted(set(imported_by(nodes)).difference(modules))
                    files += _files_named(nodes, source.parent)
            parts.append(_digest(files, place.parent))
    return " ".join(parts)


def _places(module: str, folder: Path) -> list[Path]:
    """Its file or its folders: none for Python's own, for ours, or for one that is not there."""
    if module == "donimoes_docs":
        return []
    specs = [PathFinder.find_spec(module, [str(folder.resolve())])]
    if specs[0] and specs[0].origin:  # `find_spec` might give another book's, of the same name
        specs.append(PathFinder.find_spec(module))
    elif module not in sys.stdlib_module_names:
        with suppress(ValueError):  # such as `__main__`
            specs.append(find_spec(module))
    places: dict[Path, None] = {}
    for spec in filter(None, specs):
        found = spec.submodule_search_locations or filter(None, [spec.origin])
        places |= dict.fromkeys(map(Path, found))
    return list(places)


def _files_in(place: Path) -> Iterator[Path]:
    if not place.is_dir():
        yield place
        return
    for each in place.iterdir():
        if each.name != "__pycache__" and not each.name.startswith(".") and each.exists():
            yield from _files_in(each)


def _refuse_loaders(nodes: list[ast.AST], source: Path) -> None:
    for node in nodes:
        if used := _LOADERS.intersection(getattr(node, f, None) for f in ("id", "attr", "name")):
            raise Untraceable(f"{source.name} uses `{used.pop()}`, so it may run any code")


def _files_named(nodes: list[ast.AST], folder: Path) -> Iterator[Path]:
    """Rules may be kept as data."""
    for node in nodes:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            with suppress(OSError, ValueError):
                if (path := folder / node.value).is_file() and path.is_relative_to(folder):
                    yield path


def _digest(files: Iterable[Path], folder: Path) -> str:
    digest = sha256()
    for file in files:
        name = file.relative_to(folder).as_posix()
        digest.update(ascii(name).encode() + sha256(file.read_bytes()).digest())
    return digest.hexdigest()
