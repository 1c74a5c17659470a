"""What Typst makes of an author's SVG. It draws less than a browser does, and says nothing."""

import re
from collections.abc import Iterator
from urllib.parse import unquote
from xml.etree.ElementTree import Element, fromstring

from donimoes_docs.book.model import Book
from donimoes_docs.book.nodes import Asset, Image, every
from donimoes_docs.diagnostics import Diagnostic, Span, quoted
from donimoes_docs.publish.fonts import setting_span

_SVG = "{http://www.w3.org/2000/svg}"
_PROPERTY = re.compile(
    r"(?:fill|stroke|stop|flood|font)(?:-[a-z]+)?|color|opacity|transform|width|height|[cr]?[xy]|r"
)
_FUNCTION = re.compile(
    r"(?i)(?<![\w-])(var|calc|color|color-mix|light-dark|(?:ok)?l(?:ab|ch))\("
    r"|(?<![\w-])(?:rgb|hsl)a?\([^()/]*+/"
)
_DECLARATION = re.compile(r"(?<![\w-])([\w-]++)\s*+:([^;{}]*+)")
# Comments, and rules such as `@media`, which Typst passes over.
_UNREAD = re.compile(r"(?s)/\*.*?(?:\*/|\Z)|@[^{};@]*+\{(?:[^{}]++|\{[^{}]*+\})*+\}")


def drawings(book: Book) -> Iterator[tuple[Element, Span]]:
    """Each SVG in the book, with the first place where it is shown."""
    if all(asset.kind != "svg" for asset in book.assets):
        return
    covers = (book.cover, "cover"), (book.back, "back")
    places = {asset: setting_span(book, key) for asset, key in covers if asset}
    for image in every(Image, book.blocks, stop_at=()):
        places.setdefault(image.asset, image.span)
    for asset, span in places.items():
        if asset.kind == "svg":
            yield fromstring(asset.data), span


def unprintable_images(book: Book, output: str = "the PDF") -> Iterator[Diagnostic]:
    for root, span in drawings(book):
        yield from (_unprintable(f"{output} {loss}", hint, span) for loss, hint in _losses(root))
    for image in every(Image, book.blocks, stop_at=()) if book.assets else ():
        if _picks_a_part(image.asset):
            loss = f"{output} ignores {quoted(image.asset.fragment)}"
            yield _unprintable(loss, "save that part as a file of its own", image.span)


def _unprintable(loss: str, hint: str, span: Span) -> Diagnostic:
    message = f"this SVG will print wrongly: {loss}"
    return Diagnostic("unprintable-image", message, span, (f"{hint}, or use a PNG",))


def _picks_a_part(asset: Asset) -> bool:
    if asset.kind != "svg" or not (name := unquote(asset.fragment[1:])):
        return False
    is_view = any(each.get("id") == name for each in fromstring(asset.data).iter(f"{_SVG}view"))
    return is_view or name.startswith("svgView(") or b":target" in asset.data


def lettering(root: Element) -> str:
    """The characters that need a font."""
    pieces = []
    for text in root.iter(f"{_SVG}text"):
        for element in text.iter():
            if element.tag not in (f"{_SVG}title", f"{_SVG}desc"):
                pieces += [element.text or "", *(child.tail or "" for child in element)]
    return "".join(pieces)


def _losses(root: Element) -> Iterator[tuple[str, str]]:
    """Each kind of thing that the PDF gets wrong, with a hint."""
    # In a `switch`, what follows stands in for what cannot be drawn.
    replaced = {child for switch in root.iter(f"{_SVG}switch") for child in switch[:-1]}
    for name in "foreignObject", "flowRoot":
        if any(each not in replaced and _has_content(each) for each in root.iter(_SVG + name)):
            yield f"leaves out what is in `{name}`", "save its labels as plain SVG text"
    found = (
        match
        for name, value in _settings(root)
        if _PROPERTY.fullmatch(name) and (match := _FUNCTION.search(value))
    )
    for form in dict.fromkeys(f"{m[1].lower()}()" if m[1] else "rgb(… / …)" for m in found):
        yield f"cannot work out `{form}`", "write the value itself, such as `#1a6b5c`"


def _has_content(element: Element) -> bool:
    has_picture = any(each.tag.endswith(("}img", "}svg")) for each in element.iter())
    return has_picture or bool("".join(element.itertext()).strip())


def _settings(root: Element) -> Iterator[tuple[str, str]]:
    for element in root.iter():
        yield from element.attrib.items()
        styles = element.text if element.tag == f"{_SVG}style" else element.get("style")
        for rule in _UNREAD.sub("", styles or "").split("{"):
            yield from _DECLARATION.findall(rule)
