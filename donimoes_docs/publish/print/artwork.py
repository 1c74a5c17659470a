"""Our pictures and the author's images, made ready for a press, and what is wrong with them."""

from collections.abc import Iterator, Mapping
from io import BytesIO

from pikepdf import Pdf
from PIL import Image

from donimoes_docs.book.nodes import Asset
from donimoes_docs.book.settings.lengths import INCH, inches
from donimoes_docs.diagnostics import Diagnostic, Span, quoted
from donimoes_docs.publish.pdf.svg_alone import SvgAlone
from donimoes_docs.publish.pdf.typst_project import TypstProject
from donimoes_docs.publish.pictures.print_canvas import PrintCanvas
from donimoes_docs.publish.pictures.print_profile import BRIGHTNESS, WHITE, Inks, PrintProfile
from donimoes_docs.publish.print.finishing import has_effects
from donimoes_docs.publish.print.inks import flat_colours, grey_mix, in_inks, on_ground
from donimoes_docs.publish.print.page_marks import read_marks
from donimoes_docs.publish.print.printers import LEAST_PPI, SMALLEST_TYPE

# The longer side of an SVG that has to become an image: over 300 ppi on the largest page.
_PIXELS = 3800
_MOST_COLOURS = 16


def prepare_images(
    project: TypstProject, inks: Inks, images: Mapping[Asset, tuple[str, Span]]
) -> None:
    """An SVG stays a drawing, unless only its pixels can be flattened or told apart in grey."""
    for asset, (file, span) in images.items():
        is_told_apart = True
        if asset.kind == "svg":
            is_told_apart = _prepare_drawing(project, file, inks)
        elif inks == "grey":
            is_told_apart = grey_mix(flat_colours(on_ground(Image.open(BytesIO(asset.data)))))[1]
        if not is_told_apart:
            message = f"in black ink, some colours of {quoted(asset.name)} will be the same grey"
            hint = "tell them apart by labels, patterns or lightness, or choose `--ink colour`"
            project.references.edition.diagnostics += [
                Diagnostic("lost-colour", message, span, (hint,))
            ]


def draw_pictures(
    project: TypstProject, profile: PrintProfile, widths: Mapping[str, float]
) -> list[Diagnostic]:
    """Draws those of ours whose printed width is given, and says which have lettering too small."""
    references, edition = project.references, project.references.edition
    faults = []
    for file, picture in references.undrawn.items():
        if file not in widths:
            continue
        canvas = PrintCanvas(
            picture.width,
            picture.height,
            edition.style,
            profile=profile,
            cell=widths[file] / picture.width,
            translations=edition.words.translations,
            fonts=edition.fonts,
        )
        picture.paint(canvas)
        project.compiler.add({file: canvas.svg("").encode()})
        span = references.pictures.get(file)
        if span and canvas.smallest_type < profile.least_type - 0.01:
            hint = "give it a larger `scale`, make it smaller, or choose larger paper"
            what = "this picture's lettering"
            faults.append(small_type(what, canvas.smallest_type, profile.least_type, span, hint))
    return faults


def small_type(what: str, size: float, least: float, span: Span, hint: str) -> Diagnostic:
    cause = "is not large print" if least > SMALLEST_TYPE else "may be refused"
    message = f"{what} is {int(size * 10) / 10}pt, and type under {least:g}pt {cause}"
    return Diagnostic("small-type", message, span, (hint,))


def coarse_image(asset: Asset, span: Span, width: float, height: float) -> Iterator[Diagnostic]:
    """For an image that covers this much of the page, in points. A photograph may be turned."""
    if asset.size:
        is_turned = Image.open(BytesIO(asset.data)).getexif().get(0x0112, 1) > 4
        across, down = asset.size[:: -1 if is_turned else 1]
        if (ppi := round(INCH * min(across / width, down / height))) < LEAST_PPI:
            message = f"{quoted(asset.name)} prints at {ppi} ppi, and a printer wants {LEAST_PPI}"
            pixels = " × ".join(f"{side / INCH * LEAST_PPI:,.0f}" for side in (width, height))
            hint = f"it is printed {inches(width)} wide, so it needs {pixels} pixels"
            yield Diagnostic("coarse-image", message, span, (hint,))


def _prepare_drawing(project: TypstProject, file: str, inks: Inks) -> bool:
    alone = SvgAlone(project.compiler, file, _PIXELS)
    trial = Pdf.open(BytesIO(alone.pdf()))
    [printed] = trial.pages
    marks = read_marks(printed)
    is_plain = not has_effects(printed) and not marks.images
    colours = {WHITE, *marks.colours}
    is_keyed = inks == "grey" and len(colours) <= _MOST_COLOURS
    mix, is_told_apart = grey_mix(colours) if is_keyed else (BRIGHTNESS, True)
    if not is_plain or mix != BRIGHTNESS:
        image: Image.Image = Image.open(BytesIO(alone.png()))
        ppi = INCH * image.width / alone.own_width()
        image = in_inks(on_ground(image), inks, mix) if mix != BRIGHTNESS else image
        image.save(data := BytesIO(), "PNG", dpi=(ppi, ppi), compress_level=1)
        project.compiler.add({file: data.getvalue()})
    return is_told_apart
