"""`donimoes render`: one picture, from a diagram's text or from a chapter, to a file."""

from contextlib import suppress
from pathlib import Path

import click

from donimoes_docs.book.files.chapter_files import MARKDOWN
from donimoes_docs.cli.arguments import Positive, TypedPath, output_file_option, style_option
from donimoes_docs.cli.diagram_input import FENCE, diagram_in, file_name, read_input
from donimoes_docs.cli.picture_file import KINDS, PictureFile
from donimoes_docs.cli.terminal import printable_lines, say, show_diagnostics
from donimoes_docs.diagnostics import Span, TextError
from donimoes_docs.diagram.drawing.diagrams import diagram_picture
from donimoes_docs.diagram.drawing.lettering import backward_notes
from donimoes_docs.diagram.text.parsing import is_nearly_diagram, parse_diagram
from donimoes_docs.publish.pictures.svg import MOST_SCALE

# A chapter that is read by itself lacks its book's `include`, and no such file is in our picture.
_HARMLESS = ("private-file",)


@click.command()
@click.argument("file", type=TypedPath(exists=True, readable=False, allow_dash=True))
@output_file_option(
    KINDS, metavar="OUT", required=True, help="The file to write: .svg, .png, .pdf, .eps or .gif."
)
@click.option("--only", metavar="ID", help="A figure, or the first picture under a heading.")
@click.option(
    "--scale",
    type=Positive(MOST_SCALE),
    default=1.0,
    metavar="N",
    help="At 1, the default, a cell is 48 pixels wide.",
)
@style_option
def command(file: str, output: Path, only: str | None, scale: float, style: str | None) -> None:
    """Draw one picture as a file of its own. A GIF plays a solution or a record.

    FILE is a diagram, a fenced block, a chapter or a book's folder, or - for standard input.
    """
    text = None if file != "-" and Path(file).is_dir() else read_input(file)
    if text is None or _is_markdown(file, text):
        _render_from_book(file, text, output, only, scale, style)
        return
    diagram, span = diagram_in(text, file), Span(file_name(file))
    if only is not None:
        raise click.UsageError("--only chooses from a chapter, and this file is one diagram.")
    if output.suffix.lower() == ".gif":
        raise click.UsageError("a GIF plays a solution or a record, and this file is one diagram.")
    show_diagnostics(backward_notes([label.text for label in diagram.labels], span), err=True)
    PictureFile(output, span, scale, style or "classic").write([diagram_picture(diagram)])


def _is_markdown(file: str, text: str) -> bool:
    """A bare diagram is one whatever its file is called, even with a slip in it."""
    with suppress(TextError):
        parse_diagram(text)
        return False
    is_named = file.lower().endswith(MARKDOWN)
    return bool(FENCE.search(text)) or (is_named and not is_nearly_diagram(text))


def _render_from_book(
    file: str, text: str | None, output: Path, only: str | None, scale: float, style: str | None
) -> None:
    from donimoes_docs.book.reading import read_book, read_sources
    from donimoes_docs.book.settings.book_toml import Settings
    from donimoes_docs.book.text.source import Source
    from donimoes_docs.check.checking import check
    from donimoes_docs.publish.edition.edition import Edition
    from donimoes_docs.publish.options import Options
    from donimoes_docs.publish.render.choosing import ChoiceError, choose
    from donimoes_docs.publish.render.drawing import frames, still

    if file == "-":
        source = Source(Path("index.md"), file_name(file), "index.md", text or "")
        report = check(read_sources([source], Settings(Path()), None, []))
    else:
        report = check(read_book(Path(file)))
    if errors := [d for d in report.faults if d.severity == "error" and d.code not in _HARMLESS]:
        show_diagnostics(errors, report.book.source_lines, err=True)
        say("Nothing was written.", err=True)
        raise click.exceptions.Exit(1)

    edition, is_gif = Edition(report, Options(style=style)), output.suffix.lower() == ".gif"
    try:
        choice = choose(edition, only, with_moves=is_gif)
    except ChoiceError as error:
        raise click.UsageError(printable_lines(str(error))) from None
    figure, moves = choice.figure, choice.moves
    look = scale * figure.panels[0].scale, edition.style, edition.words.translations, edition.fonts
    pictures = frames(moves, edition) if moves and is_gif else [still(figure)]
    PictureFile(output, figure.span, *look).write(pictures)
