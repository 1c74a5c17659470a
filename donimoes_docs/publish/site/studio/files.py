"""The files of the studio: for its own server, for a site, or for a folder by themselves."""

from collections.abc import Iterator
from functools import cache, partial
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from jinja2 import ModuleLoader

from donimoes_docs.book.settings.book_toml import FILE_NAME
from donimoes_docs.diagnostics import Diagnostic, FileError, Span
from donimoes_docs.publish.edition.edition import Edition
from donimoes_docs.publish.resources import templates_folder
from donimoes_docs.publish.site import runtime
from donimoes_docs.publish.site.design import DESIGN, design_files
from donimoes_docs.publish.site.scripts import joined_script
from donimoes_docs.publish.site.templating import COMPILED_TEMPLATES, environment
from donimoes_docs.publish.site.theme import Theme
from donimoes_docs.publish.site.view import STUDIO, Files

_SHEETS = ("theme.css", "blocks.css", DESIGN, "extra.css")
# What reading a chapter and writing its page import, and the distribution of each. They are this
# install's own, so a browser judges a chapter exactly as `check` does here.
_LIBRARIES = {
    "babel": "babel", "jinja2": "jinja2", "markdown_it": "markdown-it-py",
    "markupsafe": "markupsafe", "mdit_py_plugins": "mdit-py-plugins", "mdurl": "mdurl",
    "webencodings": "webencodings", "yaml": "pyyaml",
}  # fmt: skip
_LEFT_OUT = (
    "cli", "templates", "publish/epub", "publish/export", "publish/mkdocs",
    "publish/pdf", "publish/preview", "publish/print",
)  # fmt: skip
# No font can be opened there, so it gets the outlines of the Latin, Greek and Cyrillic letters.
_LETTERS = "".join(
    chr(code) for span in ((0xA1, 0x180), (0x386, 0x3CF), (0x400, 0x460)) for code in range(*span)
)


def served_files(edition: Edition, overrides: Path | None, can_add: bool) -> Files:
    """For a page that asks its server."""
    looks = _looks(edition, overrides)
    return looks | _page(edition, "", looks, is_served=True, can_add=can_add)


def folder_files(edition: Edition, overrides: Path | None) -> Files:
    """For a folder that holds the studio alone."""
    looks = _looks(edition, overrides)
    return looks | runtime.pyodide_files() | _static(edition, runtime.Runtime(edition), "", looks)


def site_studio_files(edition: Edition, played: runtime.Runtime, site: Files) -> Files:
    """To add to those of a `site`. One whose install lacks the studio gets a note."""
    try:
        own = _static(edition, played, "../", site)
    except FileError as error:
        edition.diagnostics.append(error.diagnostic)
        return {}
    return runtime.pyodide_files() | {STUDIO + name: made for name, made in own.items()}


def _looks(edition: Edition, overrides: Path | None) -> Files:
    files = Theme(edition.settings, overrides).files | design_files(edition.book)
    return {name: files[name] for name in files.keys() - {"finder.js", "player.js"}}


def _static(edition: Edition, played: runtime.Runtime, root: str, looks: Files) -> Files:
    if not runtime.pyodide_parts():
        raise _lacking("Pyodide")

    def python() -> bytes:
        packs = [*_python_packs(), _templates_pack(edition)]
        return played.script("donimoes_docs.studio.requests", packs, _LETTERS)

    return _page(edition, root, looks, is_served=False, can_add=False) | {
        "python.js": python,
        "LICENSE-libraries.txt": _licences,
    }


def _page(edition: Edition, root: str, looks: Files, is_served: bool, can_add: bool) -> Files:
    """`root` leads to the folder that holds the site's `looks`."""
    folder, fetched = templates_folder() / "studio", runtime.runtime_folder()
    if not (editor := runtime.editor_script()):
        raise _lacking("CodeMirror")

    def page() -> bytes:
        ours = edition.book.language.ours
        starter = templates_folder() / (f"starter-{ours}" if ours else "starter") / "puzzle.md"
        html = environment(edition.words).get_template("studio/index.html")
        return html.render(
            book=edition.settings,
            root=root,
            sheets=[root + name for name in _SHEETS if name in looks],
            is_served=is_served,
            can_add=can_add,
            starter=starter.read_text("utf-8"),
            examples={p.stem: p.read_text("utf-8") for p in (folder / "examples").iterdir()},
        ).encode(errors="replace")

    copied = [*sorted(folder.glob("*.css")), fetched / "LICENSE-CodeMirror.txt"]
    return {path.name: path.read_bytes for path in copied} | {
        "index.html": page,
        "studio.js": partial(joined_script, "../../studio/scripts/studio"),
        "codemirror.js": editor.read_bytes,
    }


def _lacking(name: str) -> FileError:
    message = f"there is no studio, since this install lacks {name}"
    hints = (
        "install Donimoes Docs again on a machine that can reach npm's registry",
        "in a checkout, `python scripts/fetch_runtime.py` fetches it",
    )
    return FileError(Diagnostic("no-play", message, Span(FILE_NAME), hints))


@cache
def _python_packs() -> list[str]:
    catalogues = sorted((runtime.PACKAGE / "languages").glob("*.po"))
    data = {f"donimoes_docs/languages/{path.name}": path.read_bytes() for path in catalogues}
    libraries = runtime.module_packs(dict(_library_files()))
    return [*runtime.our_packs(_LEFT_OUT), *libraries, runtime.packed(data)]


def _templates_pack(edition: Edition) -> str:
    """As Python, since Jinja2 would take a tenth of the studio's start to compile them."""
    env, modules = environment(edition.words), {}
    assert env.loader
    for name in "blocks.html", "studio/blocks.html", "studio/chapter.html":
        code = env.compile(env.loader.get_source(env, name)[0], name, raw=True, defer_init=True)
        modules[f"{COMPILED_TEMPLATES}/{ModuleLoader.get_module_filename(name)}"] = code.encode()
    return runtime.packed(modules)


def _library_files() -> Iterator[tuple[str, bytes]]:
    for name in _LIBRARIES:
        found = find_spec(name)
        assert found and found.origin, "each is one of our dependencies"
        top = Path(found.origin).parent
        for path in runtime.python_files(top):
            yield path.relative_to(top.parent).as_posix(), path.read_bytes()


def _licences() -> bytes:
    parts = []
    for library in map(distribution, _LIBRARIES.values()):
        texts = [f.read_text("utf-8") for f in library.files or () if "LICEN" in f.name.upper()]
        parts += [f"{library.name} {library.version}", *texts]
    return "\n\n".join(parts).encode()
