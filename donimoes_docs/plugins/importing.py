"""Import the object that a `module:Object` names, from a book's folder or an installed package."""

import sys
from functools import cache
from importlib import import_module, invalidate_caches
from pathlib import Path
from typing import Any

from donimoes_docs.diagnostics import nearest
from donimoes_docs.plugins.crashes import PluginError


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
    """Import afresh from the book's folder: two books may each have a `puzzle.py`."""
    top = module.partition(".")[0]
    if not is_in_folder(top, folder):
        return None

    def forget() -> dict[str, Any]:
        names = [name for name in sys.modules if name.partition(".")[0] == top]
        return {name: sys.modules.pop(name) for name in names}

    shadowed, wrote_bytecode = forget(), sys.dont_write_bytecode
    sys.path.insert(0, str(folder.resolve()))
    sys.dont_write_bytecode = True  # `check` writes nothing
    invalidate_caches()
    try:
        return import_module(module)
    finally:
        sys.path.remove(str(folder.resolve()))
        sys.dont_write_bytecode = wrote_bytecode
        sys.modules.update(shadowed)


@cache
def installed(group: str) -> dict[str, str]:
    """The target of each id that an installed package offers in that entry point group."""
    if not group:
        return {}
    from importlib.metadata import entry_points

    return {point.name.lower(): point.value for point in entry_points(group=group)}
