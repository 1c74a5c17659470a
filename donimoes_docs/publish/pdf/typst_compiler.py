"""Typst, at work in a scratch folder. It reads images and fonts only from files."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from donimoes_docs.publish.fonts import Font, shipped_folder
from donimoes_docs.publish.resources import templates_folder


class TypstError(Exception):
    """Typst stopped. The message is its own, and `report` has the files and lines too."""

    def __init__(self, message: str, report: str = "") -> None:
        super().__init__(message)
        self.report = report


class Compiler:
    """`families` has those of each of the author's fonts, in the order given."""

    def __init__(self, folder: Path, added: Sequence[Font]) -> None:
        import typst

        self._folder = folder
        self.add({path.name: path.read_bytes() for path in templates_folder().glob("pdf/*.typ")})
        self.families: dict[Font, list[str]] = {}
        folders = [folder / f"font-{number}" for number in range(len(added))]
        for own, font in zip(folders, added, strict=True):
            own.mkdir()
            (own / "font.otf").write_bytes(font.data)
            self.families[font] = sorted(typst.Fonts(False, False, [own]).families())
        # Neither the machine's fonts nor Typst's own, so that the result is the same anywhere.
        self._fonts = typst.Fonts(False, False, [shipped_folder(), *folders])

    def add(self, files: Mapping[str, bytes]) -> None:
        for name, data in files.items():
            (self._folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self._folder / name).write_bytes(data)

    def run(self, name: str, **options: Any) -> bytes:
        """Set one of the files, as a PDF unless there is a `format`."""
        with _failing():
            made: bytes = self._typst(name).compile(**options)
        return made

    def query(self, name: str, label: str) -> list[Any]:
        """The metadata with this label, each with its `page`. A `run` then reuses the work."""
        found = f"query(<{label}>).map(each => each.value + (page: each.location().page()))"
        with _failing():
            values: list[Any] = json.loads(self._typst(name).eval(found))
        return values

    def _typst(self, name: str) -> Any:
        import typst

        return typst.Compiler(self._folder / name, font_paths=self._fonts, ignore_system_fonts=True)


def page_count(pdf: bytes) -> int:
    """Of a PDF just as Typst made it."""
    count = re.search(rb"/Type\s*/Pages\s*/Count\s+([0-9]+)", pdf)
    assert count, "Typst writes its page tree as plain text"
    return int(count[1])


@contextmanager
def _failing() -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in Typst is no Exception.
        message = getattr(error, "message", None) or str(error)
        raise TypstError(message, getattr(error, "diagnostic", None) or message) from None
