"""The files and labels that a manuscript refers to."""

from donimoes_docs.book.nodes import Anchor, Asset, Footnote, InlineTile
from donimoes_docs.diagnostics import Span
from donimoes_docs.diagram.drawing.picture import Picture
from donimoes_docs.publish.edition.edition import Edition, tile_picture
from donimoes_docs.publish.edition.page_parts import Panel
from donimoes_docs.publish.pdf.typst_code import Code, Value
from donimoes_docs.publish.pictures.print_profile import PrintProfile

_BLANK = b'<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'


class References:
    """Names are numbers, so nothing that an author types becomes a path or a label.

    `images` has the first place where each of the author's images is shown, and `pictures`
    that of each of ours. With a print `profile`, ours are left blank and `undrawn`, since how they
    are drawn depends on their size on the page. Unless the book `is_whole`, a link may lead out
    of what is printed.
    """

    def __init__(
        self, edition: Edition, profile: PrintProfile | None = None, *, is_whole: bool = True
    ) -> None:
        self.edition, self.profile, self._is_whole = edition, profile, is_whole
        self.pictures: dict[str, Span] = {}
        self.undrawn: dict[str, Picture] = {}
        self.files: dict[str, bytes] = {}
        self.images: dict[Asset, tuple[str, Span]] = {}
        self._tiles: dict[InlineTile, str] = {}
        self._labels: dict[Anchor | Footnote, Code] = {}
        self._placed: set[Anchor | Footnote] = set()

    def picture(self, panel: Panel, span: Span | None = None) -> dict[str, Value]:
        picture = panel.picture
        file = self._draw(picture)
        self.pictures |= {file: span} if span else {}
        width, height = (max(side * panel.scale, 0.01) for side in (picture.width, picture.height))
        name = self.place(panel.anchor) if panel.anchor else None
        return {"name": name, "file": file, "alt": picture.alt, "width": width, "height": height}

    def tile(self, tile: InlineTile) -> str:
        if tile not in self._tiles:
            self._tiles[tile] = self._draw(tile_picture(tile))
        return self._tiles[tile]

    def image(self, asset: Asset, span: Span) -> str:
        if asset not in self.images:
            self.images[asset] = self._add(asset.data, "image"), span
        return self.images[asset][0]

    def label(self, target: Anchor | Footnote) -> Code:
        return self._labels.setdefault(target, Code(f"<l{len(self._labels)}>"))

    def place(self, target: Anchor | Footnote) -> Code | None:
        """The label to print at a target, or None if it has been printed."""
        if target in self._placed:
            return None
        self._placed.add(target)
        return self.label(target)

    def unplaced(self) -> list[Code]:
        """Labels that are linked to but not printed, like a heading's in a note that is unused."""
        labels = self._labels if self._is_whole else {}
        return [label for target, label in labels.items() if target not in self._placed]

    def _draw(self, picture: Picture) -> str:
        if not self.profile:
            return self._add(self.edition.svg(picture).encode(), "svg")
        self.undrawn[file := self._add(_BLANK, "svg")] = picture
        return file

    def _add(self, data: bytes, suffix: str) -> str:
        name = f"{len(self.files)}.{suffix}"
        self.files[name] = data
        return name
