"""`donimoes render`: one diagram's text to a picture file."""

from pathlib import Path

import click

from donimoes_docs.cli.arguments import (
    Positive,
    diagram_argument,
    picture_option,
    read_diagram,
    style_option,
)
from donimoes_docs.cli.terminal import say
from donimoes_docs.diagram.drawing import MOST_SCALE, render_svg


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
    from donimoes_docs.publish.output import write_file

    svg = render_svg(read_diagram(file), style=style or "classic", scale=scale)
    write_file(output, _png(svg) if output.suffix.lower() == ".png" else svg.encode())


def _png(svg: str) -> bytes:
    from donimoes_docs.publish.png import png_size, svg_size, svg_to_png

    drawn, asked = png_size(svg), svg_size(svg)
    if drawn != asked:
        sizes = (f"{width:,} × {height:,}" for width, height in (asked, drawn))
        say("note: {} pixels is too large for a PNG, so it has {}".format(*sizes), err=True)
    return svg_to_png(svg)
