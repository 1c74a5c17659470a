"""The files and labels that a manuscript refers to."""

from io import BytesIO
from xml.etree.ElementTree import canonicalize

from donimoes_docs.book.nodes import Anchor, Asset, Footnote, InlineTile
from donimoes_docs.diagnostics import Span
from donimoes_docs.diagram.drawing.picture import Picture
from donimoes_docs.publish.edition.edition import Edition, tile_picture
from donimoes_docs.publish.edition.page_parts import Panel
from donimoes_docs.publish.pdf.typst_code import Code, Value, points
from donimoes_docs.publish.pictures.print_profile import PrintProfile

_BLANK = b'<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'


class TypstNames:
    """Names are numbers, so nothing that an author types becomes a path or a label.

    `images` has the first place where each of the author's images is shown, and `pictures`
    that of each of ours. With a print `profile`, ours are left blank and `undrawn`, since how they
    are drawn depends on their size on the page. `widths` has that, unless it is left to Typst.
    Unless the book `is_whole`, a link may lead out of what is printed.
    """

    def __init__(
        self, edition: Edition, profile: PrintProfile | None = None, *, is_whole: bool = True
    ) -> None:
        self.edition, self.profile, self._is_whole = edition, profile, is_whole
        self.pictures: dict[str, Span] = {}
        self.undrawn: dict[str, Picture] = {}
        self.widths: dict[str, float] = {}
        self.files: dict[str, bytes] = {}
        self.images: dict[Asset, tuple[str, Span]] = {}
        self._drawn: dict[Panel | InlineTile, str] = {}
        self._labels: dict[Anchor | Footnote, Code] = {}
        self._placed: dict[Anchor | Footnote, None] = {}

    def picture(
        self, panel: Panel, tile: float, span: Span | None = None, *, may_shrink: bool = False
    ) -> dict[str, Value]:
        """At this size of a cell."""
        if panel not in self._drawn:
            self._drawn[panel] = self._draw(panel.picture)
        file, (width, height) = self._drawn[panel], (side * tile for side in panel.cells)
        self.pictures |= {file: span} if span else {}
        self.widths.pop(file, None)
        self.widths |= {} if may_shrink else {file: width}
        return {
            "name": self.place(panel.anchor) if panel.anchor else None,
            "file": file,
            "alt": panel.picture.alt,
            "width": points(width),
            "height": points(height),
        }

    def tile(self, tile: InlineTile, width: float) -> str:
        """It is drawn once, for the least width at which it is shown."""
        if tile not in self._drawn:
            self._drawn[tile] = self._draw(tile_picture(tile))
        file = self._drawn[tile]
        self.widths[file] = min(width, self.widths.get(file, width))
        return file

    def image(self, asset: Asset, span: Span) -> str:
        if asset not in self.images:
            data = asset.data
            if asset.kind == "svg" and not data.isascii():
                # Typst reads only UTF-8, and an SVG may be in any encoding.
                data = canonicalize(from_file=BytesIO(data)).encode()
            self.images[asset] = self._add(data, "image"), span
        return self.images[asset][0]

    def label(self, target: Anchor | Footnote) -> Code:
        return self._labels.setdefault(target, Code(f"<l{len(self._labels)}>"))

    def place(self, target: Anchor | Footnote) -> Code | None:
        """The label to print at a target, or None if it has been printed."""
        if target in self._placed:
            return None
        self._placed[target] = None
        return self.label(target)

    def mark(self) -> int:
        """Where to `undo` to, if what is written next is not used after all."""
        return len(self._placed)

    def undo(self, mark: int) -> None:
        while len(self._placed) > mark:
            self._placed.popitem()

    def unplaced(self) -> list[Code]:
        """Labels that are linked to but not printed, like a heading's in a note that is unused."""
        labels = self._labels if self._is_whole else {}
        return [label for target, label in labels.items() if target not in self._placed]

    def _draw(self, picture: Picture) -> str:
        if not self.profile:
            return self._add(self.edition.svg_file(picture), "svg")
        self.undrawn[file := self._add(_BLANK, "svg")] = picture
        return file

    def _add(self, data: bytes, suffix: str) -> str:
        name = f"{len(self.files)}.{suffix}"
        self.files[name] = data
        return name
