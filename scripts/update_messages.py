"""Bring the shipped catalogues up to date with the messages in the source: `make messages`."""

import ast
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po
from jinja2 import Environment, nodes

ROOT = Path(__file__).resolve().parent.parent
_ONE, _PLURAL, _IN_CONTEXT = (1,), (1, 2), ((1, "c"), 2)
_KEYWORDS = {
    "Message": _ONE, "plural": _PLURAL, "in_context": _IN_CONTEXT,
    "_": _ONE, "ngettext": _PLURAL, "pgettext": _IN_CONTEXT,
}  # fmt: skip

Call = tuple[int, str, list[object]]
Found = tuple[str | None, str | tuple[str, ...], str]


def _python_calls(text: str) -> Iterator[Call]:
    """Babel's own reader loses a message that is an argument of another."""
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Call):
            name = getattr(node.func, "id", "")
            for to_you in (each.value for each in node.keywords if each.arg == "to_you"):
                yield node.lineno, "Message", [getattr(to_you, "value", None)]
            yield node.lineno, name, [getattr(each, "value", None) for each in node.args]


def _template_calls(text: str) -> Iterator[Call]:
    for node in Environment().parse(text).find_all(nodes.Call):
        name = getattr(node.node, "name", "")
        yield node.lineno, name, [getattr(each, "value", None) for each in node.args]


def _extractor(
    file: BinaryIO, *_: Any, **__: Any
) -> Iterator[tuple[int, str, tuple[Any, ...], list[str]]]:
    calls = _python_calls if file.name.endswith(".py") else _template_calls
    for line, name, arguments in sorted(calls(file.read().decode()), key=lambda call: call[0]):
        if name in _KEYWORDS:
            ids = tuple(arguments[: len(_KEYWORDS[name])])
            if not ids or not all(isinstance(each, str) for each in ids):
                raise ValueError(f"{file.name}:{line}: a message's id must be a literal")
            yield line, name, ids, []


def messages(root: Path = ROOT) -> Iterator[Found]:
    """The context, id and file of each. Raises ValueError where an id is not a literal."""
    templates = [path for path in root.glob("templates/**/*") if path.suffix in (".html", ".xml")]
    for path in sorted([*root.glob("donimoes_docs/**/*.py"), *templates]):
        for _, id, _, context in extract_from_file(_extractor, path, _KEYWORDS):
            yield context, id, path.relative_to(root).as_posix().removeprefix("donimoes_docs/")


def update(path: Path, found: list[Found]) -> int:
    """Returns how many messages are left to translate. The header stays as it was typed."""
    before = read_po(BytesIO(path.read_bytes()))
    after = Catalog(before.locale)
    after.mime_headers = before.mime_headers
    for context, id, file in found:
        old = before.get(id, context)
        kept = old.string if old and old.id == id and not old.fuzzy else None
        after.add(id, kept, [(file, None)], context=context)
    written = BytesIO()
    write_po(written, after, width=0, omit_header=True)
    header = path.read_bytes().partition(b"\n\n")[0].rstrip()
    path.write_bytes(header + b"\n\n" + written.getvalue().rstrip() + b"\n")
    forms = (each.string if each.pluralizable else [each.string] for each in after if each.id)
    return sum(not (each and all(each)) for each in forms)


if __name__ == "__main__":
    try:
        in_source = list(messages())
    except ValueError as error:
        sys.exit(str(error))
    for catalogue in sorted(ROOT.glob("donimoes_docs/languages/*.po")):
        print(f"{catalogue.name}: {update(catalogue, in_source)} to translate")
