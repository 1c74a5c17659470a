"""`donimoes render`: one diagram's text to a picture file."""

from pathlib import Path

import click

from donimoes_docs.cli.arguments import (
    Positive,
    diagram_argument,
    picture_option,
    read_diagram,
    style_option,
    write_picture,
)
from donimoes_docs.publish.svg import MOST_SCALE, render_svg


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
    svg = render_svg(read_diagram(file), style=style or "classic", scale=scale)
    write_picture(output, svg)
