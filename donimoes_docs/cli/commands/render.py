"""`donimoes render`: one diagram's text to a picture file."""

from pathlib import Path

import click

from donimoes_docs.cli.arguments import (
    Positive,
    diagram_argument,
    file_name,
    picture_option,
    read_diagram,
    style_option,
    write_picture,
)
from donimoes_docs.cli.terminal import show_diagnostics
from donimoes_docs.diagnostics import Diagnostic, Span, quoted
from donimoes_docs.diagram.drawing.lettering import backward_notes, lacking
from donimoes_docs.publish.pictures.font_outlines import fonts_of
from donimoes_docs.publish.pictures.svg import MOST_SCALE, render_svg


@click.command()
@diagram_argument
@picture_option(required=True, help="The file to write. Its name ends in .svg or .png.")
@click.option(
    "--scale",
    type=Positive(MOST_SCALE),
    default=1.0,
    metavar="N",
    help="At 1, the default, a cell is 48 pixels wide.",
)
@style_option
def command(file: str, output: Path, scale: float, style: str | None) -> None:
    """Draw one diagram as SVG or PNG. FILE is - for standard input."""
    diagram = read_diagram(file)
    words, span = [label.text for label in diagram.labels], Span(file_name(file))
    said = [*backward_notes(words, span)]
    if missing := lacking(" ".join(words), fonts_of()):
        message = f"no font has {quoted(' '.join(missing))}, so a `?` is drawn"
        hint = "a book can add fonts of its own, in `book.toml`"
        said.append(Diagnostic("missing-glyph", message, span, (hint,)))
    if said:
        show_diagnostics(said, {}, err=True)
    write_picture(output, render_svg(diagram, style=style or "classic", scale=scale))
