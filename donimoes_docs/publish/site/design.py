"""The author's typefaces and accent colour, which the site shares with the PDF."""

import colorsys
from functools import partial

from donimoes_docs.book.model import Book
from donimoes_docs.publish.fonts import chosen_fonts, shipped_fonts
from donimoes_docs.publish.site.view import Files

DESIGN = "design.css"
_VARIABLES = {"text_font": "--text-font", "heading_font": "--title-font"}
# How light the accent is on a dark page, at least.
_ON_DARK = 0.76


def font_faces(book: Book) -> tuple[Files, dict[str, str]]:
    """The files of the fonts that it chooses, and the CSS that names each after its key."""
    files: Files = {}
    faces = {}
    for key, (name, fonts) in chosen_fonts(book).items():
        faces[key] = ""
        for number, font in enumerate(fonts or shipped_fonts(name), 1):
            file = f"fonts/{key.replace('_', '-')}-{number}.otf"
            files[file] = partial(bytes, font.data)
            faces[key] += (
                f"@font-face {{ font-family: {key}; src: url({file}); font-display: swap; "
                f"font-weight: {font.weights}; font-style: {font.style}; }}\n"
            )
    return files, faces


def design_files(book: Book) -> Files:
    """DESIGN and its fonts, or nothing if the book chooses none of these."""
    files, faces = font_faces(book)
    rules = [
        f"{css}:root {{ {_VARIABLES[key]}: {key}, system-ui, sans-serif; }}"
        for key, css in faces.items()
    ]
    if accent := book.settings.print.accent:
        pair = f"var(--on-light, {accent}) var(--on-dark, {_lightened(accent)})"
        rules.append(f":root {{ --accent: {pair}; }}")
    return files | {DESIGN: "".join(f"{rule}\n" for rule in rules).encode} if rules else {}


def _lightened(colour: str) -> str:
    hue, light, strength = colorsys.rgb_to_hls(*(n / 255 for n in bytes.fromhex(colour[1:])))
    channels = colorsys.hls_to_rgb(hue, max(light, _ON_DARK), strength)
    return "#" + bytes(round(255 * each) for each in channels).hex()
