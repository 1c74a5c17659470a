"""Write a picture in the format that its file's name ends in."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from donimoes_docs.book.files.chapter_files import readable
from donimoes_docs.cli.terminal import printable, say, show_diagnostics
from donimoes_docs.diagnostics import Diagnostic, Span, quoted
from donimoes_docs.diagram.drawing.lettering import Fonts, Glyph, lacking
from donimoes_docs.diagram.drawing.picture import Picture
from donimoes_docs.messages import Translations
from donimoes_docs.publish.pictures.font_outlines import fonts_of
from donimoes_docs.publish.pictures.png import png_size, svg_to_png
from donimoes_docs.publish.pictures.svg_pages import svg_size
from donimoes_docs.publish.pictures.vector import NoCairoError, picture_to_eps, svg_to_pdf
from donimoes_docs.publish.writing.single_file import refusal, write_sealed

KINDS = ".svg", ".png", ".pdf", ".eps", ".gif"
_HOW_TO_GET_CAIRO = (
    "on Debian or Ubuntu, run `sudo apt install libcairo2`, and on macOS `brew install cairo`",
    "on Windows, install GTK, which brings it, and put GTK's `bin` folder on the PATH",
    "a .pdf or an .svg is a vector picture too, and needs nothing installed",
)


@dataclass(frozen=True)
class PictureFile:
    """`span` is where the picture is typed."""

    path: Path
    span: Span
    scale: float = 1
    style: str = "classic"
    translations: Translations | None = None
    fonts: Fonts = field(default_factory=fonts_of)

    def write(self, pictures: Sequence[Picture]) -> None:
        """Only a GIF takes more than one. Raises FileError, and then nothing is written."""
        kind, lettered = self.path.suffix.lower(), set[str]()

        def noting(character: str) -> Glyph | None:
            lettered.add(character)
            return self.fonts(character)

        write_sealed(self.path, replace(self, fonts=noting)._drawn(pictures, kind), kind)
        if missing := lacking(" ".join(sorted(lettered)), self.fonts):
            message = f"no font has {quoted(' '.join(missing))}, so a `?` is drawn"
            hint = "a book can add fonts of its own, in `book.toml`"
            show_diagnostics([Diagnostic("missing-glyph", message, self.span, (hint,))], err=True)
        say(printable(f"Wrote {readable(str(self.path))}"), err=True)

    def _drawn(self, pictures: Sequence[Picture], kind: str) -> bytes:
        if kind == ".gif":
            return self._gif(pictures)
        [picture] = pictures
        if kind == ".eps":
            return self._eps(picture)
        svg = self._svg(picture)
        return svg_to_pdf(svg) if kind == ".pdf" else _png(svg) if kind == ".png" else svg.encode()

    def _svg(self, picture: Picture) -> str:
        return picture.svg(
            self.style, scale=self.scale, translations=self.translations, fonts=self.fonts
        )

    def _eps(self, picture: Picture) -> bytes:
        try:
            return picture_to_eps(picture, self.style, self.scale, self.translations, self.fonts)
        except NoCairoError:
            message = "an EPS is drawn with Cairo, which this system lacks"
            raise refusal(self.path, message, *_HOW_TO_GET_CAIRO) from None

    def _gif(self, frames: Sequence[Picture]) -> bytes:
        from donimoes_docs.publish.pictures.gif import MOST_FRAMES, MOST_PIXELS, svgs_to_gif

        if len(frames) > MOST_FRAMES:
            message = f"a GIF may have {MOST_FRAMES:,} frames, and this has {len(frames):,}"
            raise refusal(self.path, message, "the site's player steps through longer ones")
        pixels = len(frames) * math.prod(svg_size(self._svg(frames[0])))
        if pixels > MOST_PIXELS:
            message = f"a GIF may have {MOST_PIXELS:,} pixels in all, and this has {pixels:,}"
            fitting = math.floor(95 * self.scale * math.sqrt(MOST_PIXELS / pixels)) / 100
            raise refusal(self.path, message, f"it fits at a scale of {fitting:g}")
        return svgs_to_gif([*map(self._svg, frames)])


def _png(svg: str) -> bytes:
    drawn, asked = png_size(svg), svg_size(svg)
    if drawn != asked:
        sizes = (f"{width:,} × {height:,}" for width, height in (asked, drawn))
        say("note: {} pixels is too large for a PNG, so it has {}".format(*sizes), err=True)
    return svg_to_png(svg)
