"""What an author wrote in a plug-in's class, and where."""

import ast
from collections.abc import Iterator
from pathlib import Path
from types import FunctionType

from donimoes_docs.engine.blame import is_authors

# What a plug-in inherits from these modules is a default or a stub.
_CONTRACTS = "donimoes_docs.engine.game.game", "donimoes_docs.engine.puzzle.puzzle"
_PACKAGE = ("donimoes_docs.",)


def class_of(plugin: object) -> type:
    return plugin if isinstance(plugin, type) else type(plugin)


def written_names(plugin: object) -> list[str]:
    """Its attributes, less those that it only inherits from a class of ours."""
    return [name for name in dir(plugin) if has_own(plugin, name, _PACKAGE)]


def has_own(plugin: object, name: str, unless_from: tuple[str, ...] = _CONTRACTS) -> bool:
    if name in getattr(plugin, "__dict__", ()):
        return True
    owner = _owner(plugin, name)
    return not owner.__module__.startswith(unless_from) if owner else hasattr(plugin, name)


def place_of(plugin: object, name: str | None) -> str:
    """` (FILE, line N)` for that attribute, or else for the class. It is empty if unknown."""
    owner = _owner(plugin, name) or class_of(plugin)
    for file, node in _nodes(owner):
        if isinstance(node, ast.ClassDef) and node.name == owner.__name__:
            line = next((each.lineno for each in node.body if name in _defines(each)), node.lineno)
            return f" ({file.name}, line {line})"
    return ""


def is_mentioned(plugin: object, name: str) -> bool:
    """Whether its own code uses that attribute, as it would a helper."""
    return any(
        (isinstance(node, ast.Attribute) and node.attr == name)
        or (isinstance(node, ast.Constant) and node.value == name)
        for _, node in _nodes(class_of(plugin))
    )


def _owner(plugin: object, name: str | None) -> type | None:
    return next((each for each in class_of(plugin).__mro__ if name in vars(each)), None)


def _defines(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef):
        return [statement.name]
    names = (node for node in ast.iter_child_nodes(statement) if isinstance(node, ast.Name))
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]


def _nodes(kind: type) -> Iterator[tuple[Path, ast.AST]]:
    """The syntax of each file that its methods are in.

    `inspect` would go by the module's name, which may by now be that of another book's module.
    """
    members = (value for each in kind.__mro__ for value in vars(each).values())
    files = (each.__code__.co_filename for each in members if isinstance(each, FunctionType))
    for file in map(Path, filter(is_authors, dict.fromkeys(files))):
        try:
            tree = ast.parse(file.read_bytes())
        except (OSError, SyntaxError, ValueError):  # it has changed since it was imported
            continue
        yield from ((file, node) for node in ast.walk(tree))
