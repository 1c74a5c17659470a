"""Our scripts are modules. A page opened from a folder cannot load one, so they are joined.

A module may use `import { a, b } from "./folder/name.js";` and put `export` before a declaration.
"""

import json
import posixpath
import re
from functools import partial
from typing import Any

from donimoes_docs.publish.resources import templates_folder

FOLDER = "scripts/"

_IMPORT = re.compile(r'(?m)^import \{([^}]*)\} from "(\.[\w./-]+)\.js";')
_EXPORT = re.compile(r"(?m)^export ((?:async )?(?:function\*?|const|class) (\w+))")


def script(function: str, *values: Any) -> bytes:
    """Data as a script, which a page can load even from a folder, with no server."""
    text = json.dumps(values, separators=(",", ":"), check_circular=False)[1:-1]
    return f"{function}({text})\n".replace("</", "<\\/").encode()


def joined_script(name: str) -> bytes:
    """The module of that name, after those that it imports, each in a scope of its own."""
    scopes: dict[str, str] = {}

    def variable(module: str) -> str:
        if module not in scopes:
            path = templates_folder() / "site" / FOLDER / f"{module}.js"
            text = _IMPORT.sub(partial(imported, module), path.read_text("utf-8"))
            exports = ", ".join(found[2] for found in _EXPORT.finditer(text))
            body = _EXPORT.sub(r"\1", text)
            scopes[module] = f"(() => {{\n{body}return {{ {exports} }};\n}})();\n"
        return "$" + re.sub(r"\W", "_", module)

    def imported(importer: str, found: re.Match[str]) -> str:
        module = posixpath.normpath(posixpath.join(posixpath.dirname(importer), found[2]))
        return f"const {{{found[1].replace(' as ', ': ')}}} = {variable(module)};"

    variable(name)
    body = "".join(f"const {variable(module)} = {scope}" for module, scope in scopes.items())
    return f'(() => {{\n"use strict";\n{body}}})();\n'.encode()
