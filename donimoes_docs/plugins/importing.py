"""Import the object that a `module:Object` names, from a book's folder or an installed package."""

import sys
from functools import cache
from importlib import import_module, invalidate_caches
from pathlib import Path

from donimoes_docs.diagnostics import nearest
from donimoes_docs.plugins.crashes import PluginError

# The top-level modules that have been imported from any book's folder.
_FROM_BOOKS: set[str] = set()


def import_target(target: str, folder: Path | None = None) -> object:
    """With a book's `folder`, the module is looked for there first."""
    name, _, attribute = target.partition(":")
    if folder and name.endswith(".py") and (folder / name).is_file():
        raise PluginError("in book.toml, name the module without its `.py`")
    try:
        module = (folder and _import_from(folder, name)) or import_module(name)
    except ModuleNotFoundError as error:
        if folder and error.name == name:
            file = f"{name.replace('.', '/')}.py"
            raise PluginError(
                f"book.toml has no `{file}` beside it, and none is installed"
            ) from None
        raise
    if not hasattr(module, attribute) and (meant := nearest(attribute, dir(module))):
        raise PluginError(f"`{name}` has no `{attribute}`: did you mean `{meant}`?")
    return getattr(module, attribute)


def is_in_folder(module: str, folder: Path) -> bool:
    """Whether that top-level module or package is there."""
    return (folder / f"{module}.py").is_file() or (folder / module).is_dir()


def _import_from(folder: Path, module: str) -> object:
    """Import afresh from the book's folder, with any helpers that are there.

    Two books may each have a `puzzle.py`, and a preview must see each edit.
    """
    top, home = _top(module), str(folder.resolve())
    if not is_in_folder(top, folder):
        return None
    fresh = {top, *_FROM_BOOKS}
    aside = {name: sys.modules.pop(name) for name in [*sys.modules] if _top(name) in fresh}
    before, wrote_bytecode = set(sys.modules), sys.dont_write_bytecode
    sys.path.insert(0, home)
    sys.dont_write_bytecode = True  # `check` writes nothing
    invalidate_caches()
    try:
        return import_module(module)
    finally:
        added = {name for name in sys.modules.keys() - before if "." not in name}
        replaced = added & _FROM_BOOKS
        _FROM_BOOKS.update(name for name in added - aside.keys() if _is_at(name, Path(home)))
        sys.modules.update({name: aside[name] for name in aside if _top(name) not in replaced})
        sys.path.remove(home)
        sys.dont_write_bytecode = wrote_bytecode


def _top(module: str) -> str:
    return module.partition(".")[0]


def _is_at(module: str, folder: Path) -> bool:
    """Whether that imported top-level module or package came from the folder."""
    spec = getattr(sys.modules[module], "__spec__", None)
    places = (spec.submodule_search_locations or [spec.origin or ""]) if spec else []
    return any(Path(place).parent == folder for place in places)


@cache
def installed(group: str) -> dict[str, str]:
    """The target of each id that an installed package offers in that entry point group."""
    if not group:
        return {}
    from importlib.metadata import entry_points

    return {point.name.lower(): point.value for point in entry_points(group=group)}
