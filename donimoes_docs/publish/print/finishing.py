"""Typst's PDF as a press wants it: with boxes and plain inks, and nothing but what is printed."""

from dataclasses import dataclass
from io import BytesIO
from typing import Any, NamedTuple

from pikepdf import Dictionary, Name, ObjectStreamMode, Page, Pdf, Rectangle, StreamDecodeLevel

from donimoes_docs.book.settings.lengths import INCH, Size
from donimoes_docs.diagnostics import Diagnostic, FileError, Span
from donimoes_docs.publish.pdf.typst_project import TypstProject
from donimoes_docs.publish.pictures.print_profile import WHITE, Colour, PrintProfile
from donimoes_docs.publish.print.order import Order
from donimoes_docs.publish.print.page_images import DEVICE_SPACES, converted
from donimoes_docs.publish.print.page_marks import mended, read_marks
from donimoes_docs.publish.print.pdf_x import PdfX


@dataclass(frozen=True)
class Sheet:
    """What the finished file is to be. Blank pages are added to make up the number of `pages`.

    `ground` is the colour of the page behind its images.
    """

    profile: PrintProfile
    trim: Size
    bleed: float = 0
    pages: int = 0
    most_ppi: int | None = None
    ground: Colour = WHITE
    pdf_x: PdfX | None = None


class Finished(NamedTuple):
    """`smallest_type` is by the number of the page, for those that had to be read."""

    pdf: bytes
    smallest_type: dict[int, float]


def finish(data: bytes, sheet: Sheet, project: TypstProject, order: Order) -> Finished:
    """`data` is the PDF that the `project` made. Raises FileError if a page cannot be mended."""
    (width, height), bleed = sheet.trim, sheet.bleed
    whole = width + 2 * bleed, height + 2 * bleed
    pdf = Pdf.open(BytesIO(data))
    _refuse_unfit_pages(pdf, whole, project, order)
    # Without a theme or an SVG of the author's, only our canvas and templates draw lines and text.
    is_all_ours = not project.theme and all(a.kind != "svg" for a in project.references.images)
    images: dict[tuple[object, tuple[int, int]], Any] = {}
    smallest_type = {}
    for number, page in enumerate(pdf.pages, 1):
        if type_sizes := _finish_page(pdf, page, sheet, is_all_ours, images):
            smallest_type[number] = min(type_sizes)
    while len(pdf.pages) < sheet.pages:
        pdf.add_blank_page(page_size=whole)
    for page in pdf.pages:
        _keep_only(page.obj, "/Type", "/Parent", "/Contents", "/Resources")
        page.mediabox = page.cropbox = page.bleedbox = Rectangle(0, 0, *whole)
        page.trimbox = Rectangle(bleed, bleed, bleed + width, bleed + height)
    _keep_only(pdf.Root, "/Type", "/Pages")
    del pdf.docinfo
    if sheet.pdf_x:
        sheet.pdf_x.label(pdf)
    pdf.save(
        output := BytesIO(),
        force_version=sheet.pdf_x.VERSION if sheet.pdf_x else "",
        object_stream_mode=ObjectStreamMode.disable,
        stream_decode_level=StreamDecodeLevel.none,
        deterministic_id=True,
    )
    return Finished(output.getvalue(), smallest_type)


def _refuse_unfit_pages(
    pdf: Pdf, size: tuple[float, float], project: TypstProject, order: Order
) -> None:
    for number, page in enumerate(pdf.pages, 1):
        _, _, across, up = map(float, page.mediabox)
        if abs(across - size[0]) + abs(up - size[1]) > 1:
            fault, hint = f"is not {order.trim}", "set the size with `paper`, not in a theme"
        elif has_effects(page):
            fault = "has a gradient, transparency or a colour font"
            hint = "use plain fonts and solid colours, such as `red.lighten(50%)`"
        else:
            continue
        span = Span(str(project.theme / "book.typ")) if project.theme else order.span("fonts")
        message = f"page {number} {fault}, which cannot go to a printer"
        raise FileError(Diagnostic("unfit-for-printer", message, span, (hint,)))


def has_effects(page: Page) -> bool:
    """Whether it has a gradient, a pattern, anything clear but an image, or a font of pictures."""
    states, shown, fonts = (_named(page, kind) for kind in ("/ExtGState", "/XObject", "/Font"))
    return (
        any(_named(page, kind) for kind in ("/Pattern", "/Shading"))
        or any({"/SMask", "/BM"} & set(each.keys()) for each in states.values())
        or any(each.get(key, 1) < 1 for each in states.values() for key in ("/ca", "/CA"))
        or any(each.Subtype != Name.Image for each in shown.values())
        or any(each.Subtype == Name.Type3 for each in fonts.values())
    )


def _finish_page(
    pdf: Pdf, page: Page, sheet: Sheet, is_all_ours: bool, images: dict[Any, Any]
) -> set[float]:
    """Gives its sizes of type, unless all was drawn to the profile and so need not be read.

    `images` has those converted so far, by their source and size.
    """
    profile, sources = sheet.profile, _named(page, "/XObject")
    # Typst gives each grey and each RGB colour an ICC profile, by a name in the page's resources.
    channels = {name: space[1].N for name, space in _named(page, "/ColorSpace").items()}
    resources = Dictionary(Font=_named(page, "/Font"), XObject={})
    is_in_inks = profile.inks == "rgb" or (profile.inks == "grey" and 3 not in channels.values())
    if is_all_ours and is_in_inks and not sources:
        resources.ColorSpace = {name: DEVICE_SPACES[count] for name, count in channels.items()}
        page.Resources = resources
        return set()
    marks = read_marks(page)
    for name, sides in marks.images.items():
        source = sources[name]
        size = source.Width, source.Height
        if sheet.most_ppi:
            across, up = (max(1, int(side / INCH * sheet.most_ppi)) for side in sides)
            size = min(size[0], across), min(size[1], up)
        if (key := (source.objgen, size)) not in images:
            images[key] = converted(pdf, source, size, profile.inks, sheet.ground)
        resources.XObject[name] = images[key]
    page.Contents, page.Resources = pdf.make_stream(mended(page, profile)), resources
    return marks.type_sizes


def _named(page: Page, kind: str) -> dict[str, Any]:
    """The page's resources of one kind."""
    return dict(page.Resources.get(kind, Dictionary()).items())


def _keep_only(dictionary: Any, *keys: str) -> None:
    for key in set(dictionary.keys()) - set(keys):
        del dictionary[key]
