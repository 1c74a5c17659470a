"""What a site needs for play: Pyodide, our rules, and any plug-in that the book publishes."""

import ast
import gzip
import json
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from donimoes_docs.book.files.chapter_files import own_files
from donimoes_docs.book.files.privacy import PublicFiles
from donimoes_docs.book.settings.book_toml import FILE_NAME
from donimoes_docs.diagnostics import Diagnostic, Span
from donimoes_docs.plugins.registry import Registry
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.pictures.font_outlines import glyphs_for
from donimoes_docs.publish.resources import templates_folder
from donimoes_docs.publish.site.scripts import joined_script, script

_FOLDER = "play/"
_PACKAGE = Path(__file__).parents[2]
# These need more than the standard library, or have nothing to play.
_LEFT_OUT = ("book", "check", "cli", "publish", "templates", "tools", "__main__.py")


class Runtime:
    """A site gets it only if some page has something to play."""

    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self._is_wanted = False
        self._plugins: dict[str, dict[str, str]] = {"puzzle": {}, "game": {}}

    def plays(self, registry: Registry[Any], name: str) -> bool:
        """Whether that puzzle or game is to have a Play button."""
        play = self._edition.settings.play
        if play == "off" or name not in registry or not (play == "all" or registry.is_ours(name)):
            return False
        self._is_wanted = True
        if not registry.is_ours(name):
            self._plugins[registry.noun][name] = registry.target(name)
        return bool(self._parts)

    @cached_property
    def _parts(self) -> list[Path]:
        return sorted((templates_folder() / "runtime").glob("pyodide-*.js"))

    def files(self) -> dict[str, Callable[[], bytes]]:
        """Ask once every page is made."""
        if self._is_wanted and not self._parts:
            message = "the site has no play, since this install lacks the runtime, Pyodide"
            hints = (
                "install Donimoes Docs again on a machine that can reach npm's registry",
                '`play = "off"` in book.toml does without',
            )
            self._edition.diagnostics.append(Diagnostic("no-play", message, Span(FILE_NAME), hints))
        if not (self._is_wanted and self._parts):
            return {}
        copied = *self._parts, self._parts[0].with_name("LICENSE-Pyodide.txt")
        files: dict[str, Callable[[], bytes]] = {p.name: p.read_bytes for p in copied}
        return {_FOLDER + name: made for name, made in (files | {"rules.js": self._rules}).items()}

    def _rules(self) -> bytes:
        edition, plugins = self._edition, self._plugins
        modules = [each.partition(":")[0] for kind in plugins.values() for each in kind.values()]
        theirs = dict(_sources(modules, PublicFiles(edition.settings)))
        book = {
            "style": edition.style,
            "numerals": edition.settings.numerals,
            "folder": ".",
            "puzzles": plugins["puzzle"],
            "games": plugins["game"],
            "translations": getattr(edition.words.translations, "catalogues", []),
            "glyphs": glyphs_for(edition.book, b"".join(theirs.values()).decode(errors="ignore")),
        }
        data = {
            "worker": joined_script("worker").decode(),
            "parts": [part.name for part in self._parts],
            "files": _packed(theirs | _our_files()),
            "book": book,
        }
        return script("donimoes.loaded", data)


@cache
def _our_files() -> dict[str, bytes]:
    tops = (each for each in sorted(_PACKAGE.iterdir()) if each.name not in _LEFT_OUT)
    files = [file for top in tops for file in _python_files(top)]
    files += _PACKAGE / "diagram/drawing/lettering.json", _PACKAGE / "tools" / "__init__.py"
    return {path.relative_to(_PACKAGE.parent).as_posix(): path.read_bytes() for path in files}


def _python_files(top: Path) -> list[Path]:
    return sorted(p for p in (own_files(top) if top.is_dir() else [top]) if p.suffix == ".py")


def _sources(modules: Iterable[str], public: PublicFiles) -> Iterator[tuple[str, bytes]]:
    """Each plug-in's module or package, and those that it imports from the book's folder."""
    waiting, seen = [(module, True) for module in modules], {_PACKAGE.name}
    while waiting:
        module, may_be_installed = waiting.pop()
        if (name := module.partition(".")[0]) in seen:
            continue
        seen.add(name)
        own = PathFinder.find_spec(name, [str(public.folder.absolute())])
        if found := own or (find_spec(name) if may_be_installed else None):
            top = Path(next(iter(found.submodule_search_locations or [found.origin or ""])))
            for path in _python_files(top):
                if own:
                    public.require(path)
                yield path.relative_to(top.parent).as_posix(), path.read_bytes()
                waiting += ((each, False) for each in _imports(path))


def _imports(path: Path) -> Iterator[str]:
    """The top-level modules that it imports by name."""
    try:
        tree = ast.parse(path.read_bytes())
    except (SyntaxError, ValueError):  # Nothing imports it, or the check would have failed.
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (each.name.partition(".")[0] for each in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]


def _packed(files: dict[str, bytes]) -> str:
    """As `worker.js` unpacks them, and the same from a checkout on Windows."""
    files = {name: data.replace(b"\r\n", b"\n") for name, data in files.items()}
    sizes = json.dumps({name: len(data) for name, data in files.items()})
    whole = b"".join([sizes.encode(), b"\n", *files.values()])
    # With a time of 0, Python before 3.13 would name the system in the header.
    return b64encode(gzip.compress(whole, 1, mtime=1)).decode()
