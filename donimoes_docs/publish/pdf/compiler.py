"""Typst, at work in a scratch folder. It reads images and fonts only from files."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from donimoes_docs.publish.pdf.fonts import Font, shipped_folder
from donimoes_docs.publish.resources import templates_folder


class TypstError(Exception):
    """Typst stopped. The message is its own."""


class Compiler:
    """`families` are those of the author's fonts, in the order given."""

    def __init__(self, folder: Path, added: Sequence[Font]) -> None:
        import typst

        self._folder = folder
        self.add({path.name: path.read_bytes() for path in templates_folder().glob("pdf/*.typ")})
        self.families: list[str] = []
        folders = [folder / f"font-{number}" for number in range(len(added))]
        for own, font in zip(folders, added, strict=True):
            own.mkdir()
            (own / "font.otf").write_bytes(font.data)
            self.families += sorted(typst.Fonts(False, False, [own]).families())
        # Neither the machine's fonts nor Typst's own, so that the result is the same anywhere.
        self._fonts = typst.Fonts(False, False, [shipped_folder(), *folders])

    def add(self, files: Mapping[str, bytes]) -> None:
        for name, data in files.items():
            (self._folder / name).write_bytes(data)

    def run(self, name: str, **options: Any) -> bytes:
        """Set one of the files as a PDF."""
        import typst

        try:
            pdf: bytes = typst.compile(
                self._folder / name, font_paths=self._fonts, ignore_system_fonts=True, **options
            )
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # A panic in Typst is no Exception.
            raise TypstError(getattr(error, "message", None) or str(error)) from None
        return pdf
