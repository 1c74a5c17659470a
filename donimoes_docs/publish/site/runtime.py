"""What a site needs for play: Pyodide, our rules, and any plug-in that the book publishes."""

import ast
import gzip
import json
import posixpath
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property
from hashlib import sha256
from importlib.machinery import PathFinder
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import Any
from zipfile import ZipFile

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
PACKAGE = Path(__file__).parents[2]
# These need more than the standard library, or have nothing to play.
_LEFT_OUT = ("book", "check", "cli", "publish", "studio", "templates", "tools")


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
        return self._has_pyodide

    @cached_property
    def _has_pyodide(self) -> bool:
        return bool(pyodide_parts())

    def files(self) -> dict[str, Callable[[], bytes]]:
        """Ask once every page is made."""
        if self._is_wanted and not self._has_pyodide:
            message = "the site has no play, since this install lacks the runtime, Pyodide"
            hints = (
                "install Donimoes Docs again on a machine that can reach npm's registry",
                '`play = "off"` in book.toml does without',
            )
            self._edition.diagnostics.append(Diagnostic("no-play", message, Span(FILE_NAME), hints))
        if not (self._is_wanted and self._has_pyodide):
            return {}
        module = "donimoes_docs.play.requests"
        return pyodide_files() | {f"{_FOLDER}rules.js": lambda: self.script(module, _rules_packs())}

    def script(self, module: str, packs: list[str], letters: str = "") -> bytes:
        """For a worker in which `module` answers. Its pictures may need more `letters`."""
        edition, plugins = self._edition, self._plugins
        modules = [each.partition(":")[0] for kind in plugins.values() for each in kind.values()]
        theirs = dict(_sources(modules, PublicFiles(edition.settings)))
        letters += b"".join(theirs.values()).decode(errors="ignore")
        data = {
            "worker": joined_script("worker").decode(),
            "parts": [part.name for part in pyodide_parts()],
            "packs": [packed(theirs), *packs],
            "module": module,
            "book": rules_settings(edition, plugins["puzzle"], plugins["game"], letters),
        }
        return script("donimoes.loaded", data)


def rules_settings(
    edition: Edition, puzzles: Mapping[str, str], games: Mapping[str, str], letters: str = ""
) -> dict[str, Any]:
    """What `start` is given in the worker."""
    return {
        "style": edition.style,
        "numerals": edition.settings.numerals,
        "language": edition.book.language.ours,
        "folder": ".",
        "puzzles": puzzles,
        "games": games,
        "translations": getattr(edition.words.translations, "catalogues", []),
        "glyphs": glyphs_for(edition.book, letters),
    }


def runtime_folder() -> Path:
    """It holds what `scripts/fetch_runtime.py` fetched."""
    return templates_folder() / "runtime"


def pyodide_parts() -> list[Path]:
    return sorted(runtime_folder().glob("pyodide-*.js"))


def editor_script() -> Path | None:
    return next(runtime_folder().glob("codemirror-*.js"), None)


def pyodide_files() -> dict[str, Callable[[], bytes]]:
    copied = *pyodide_parts(), runtime_folder() / "LICENSE-Pyodide.txt"
    return {_FOLDER + path.name: path.read_bytes for path in copied}


@cache
def _rules_packs() -> list[str]:
    tools = {"donimoes_docs/tools/__init__.py": (PACKAGE / "tools/__init__.py").read_bytes()}
    return [*our_packs(_LEFT_OUT), packed(tools)]


def our_packs(left_out: tuple[str, ...]) -> list[str]:
    """The package, but for the folders that are `left_out`."""
    paths = {path.relative_to(PACKAGE).as_posix(): path for path in PACKAGE.rglob("[!.]*.py")}
    modules = {
        f"{PACKAGE.name}/{name}": path.read_bytes()
        for name, path in paths.items()
        if not name.startswith(left_out)
    }
    lettering = "diagram/drawing/lettering.json"
    data = {f"{PACKAGE.name}/{lettering}": (PACKAGE / lettering).read_bytes()}
    return [*module_packs(modules), packed(data)]


def module_packs(modules: dict[str, bytes]) -> Iterator[str]:
    """One for each folder. It is bytecode, if `fetch_runtime.py` compiled just these sources."""
    compiled: dict[str, bytes] = {}
    for path in runtime_folder().glob("bytecode-*.zip"):
        with ZipFile(path) as archive:
            compiled |= {digest: archive.read(digest) for digest in archive.namelist()}
    for _, names in groupby(sorted(modules, key=posixpath.split), posixpath.dirname):
        sources = {name: modules[name].replace(b"\r\n", b"\n") for name in names}
        digest = sha256(b"".join(name.encode() + source for name, source in sources.items()))
        pack = compiled.get(digest.hexdigest())
        yield b64encode(pack).decode() if pack else packed(sources)


def python_files(top: Path) -> list[Path]:
    return sorted(p for p in (own_files(top) if top.is_dir() else [top]) if p.suffix == ".py")


def _sources(modules: Iterable[str], public: PublicFiles) -> Iterator[tuple[str, bytes]]:
    """Each plug-in's module or package, and those that it imports from the book's folder."""
    waiting, seen = [(module, True) for module in modules], {PACKAGE.name}
    while waiting:
        module, may_be_installed = waiting.pop()
        if (name := module.partition(".")[0]) in seen:
            continue
        seen.add(name)
        own = PathFinder.find_spec(name, [str(public.folder.absolute())])
        if found := own or (find_spec(name) if may_be_installed else None):
            top = Path(next(iter(found.submodule_search_locations or [found.origin or ""])))
            for path in python_files(top):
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


def packed(files: dict[str, bytes]) -> str:
    """As `worker.js` unpacks them, and the same from a checkout on Windows."""
    files = {name: data.replace(b"\r\n", b"\n") for name, data in files.items()}
    sizes = json.dumps({name: len(data) for name, data in files.items()})
    whole = b"".join([sizes.encode(), b"\n", *files.values()])
    # With a time of 0, Python before 3.13 would name the system in the header.
    return b64encode(gzip.compress(whole, 1, mtime=1)).decode()
