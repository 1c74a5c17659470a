"""The running text of one exported file, with its links and notes."""

import re
from collections.abc import Callable, Sequence
from html import escape
from typing import assert_never

from donimoes_docs.book import nodes
from donimoes_docs.book.nodes import Anchor, Asset, Inline
from donimoes_docs.publish.export.escaping import code_span, destination, escaped, styled
from donimoes_docs.publish.export.places import Places, way

_TILE_SIZE = 'width="36" height="18"'


class InlineWriter:
    """`notes` gains each footnote, with its number, at its first mention.

    `tile` gives the address of a tile's picture.
    """

    def __init__(self, places: Places, name: str, tile: Callable[[nodes.InlineTile], str]) -> None:
        self._tile = tile
        self.notes: dict[nodes.Footnote, int] = {}
        self._places = places
        self._name = name

    def target(self, target: Anchor | Asset | str, title: str = "") -> str:
        if isinstance(target, Anchor):
            target = self._places.address(target, self._name)
        elif isinstance(target, Asset):
            target = way(self._name, f"files/{target.name}") + target.fragment
        return destination(target, title)

    def write(self, inlines: Sequence[Inline]) -> str:
        written = [self._inline(inline) for inline in inlines]
        for index, inline in enumerate(inlines):
            if isinstance(inline, nodes.Styled):
                before = written[index - 1][-1:] if index else ""
                after = "".join(written[index + 1 : index + 2])[:1]
                is_beside_style = any(isinstance(n, nodes.Styled) for n in inlines[index + 1 :][:1])
                written[index] = styled(
                    inline.style, written[index], before, after, is_beside_style
                )
            elif isinstance(inline, nodes.Footnote | nodes.Code) and index + 1 < len(written):
                written[index + 1] = re.sub(r"^[(:]", r"\\\g<0>", written[index + 1])
        return re.sub(r"\\\n\Z", "<br>", "".join(written))

    def _inline(self, inline: Inline) -> str:
        match inline:
            case nodes.Text(text):
                return escaped(text)
            case nodes.Code(text):
                return code_span(text)
            case nodes.LineBreak():
                return "\\\n"
            case nodes.Styled(children=children):
                return self.write(children)
            case nodes.Link(target, children, title):
                return f"[{self.write(children)}]{self.target(target, title)}"
            case nodes.InlineTile():
                address = self._tile(inline)
                return f'<img class="inline-tile" src="{address}" alt="{inline}" {_TILE_SIZE}>'
            case nodes.Target(anchor):
                return f'<a id="{self._places.id_of(anchor)}"></a>'
            case nodes.Image(asset, alt, title):
                if inline.width or inline.height:
                    return self._sized(inline)
                return f"![{escaped(alt)}]{self.target(asset, title)}"
            case nodes.Footnote():
                return f"[^{self.notes.setdefault(inline, len(self.notes) + 1)}]"
            case _:
                assert_never(inline)

    def _sized(self, image: nodes.Image) -> str:
        """GitHub takes a size only from HTML."""
        values = {
            "src": way(self._name, f"files/{image.asset.name}") + image.asset.fragment,
            "alt": " ".join(image.alt.split()),
            "width": str(image.width or "").removesuffix("px"),
            "height": str(image.height or "").removesuffix("px"),
        }
        kept = (f'{key}="{escape(text)}"' for key, text in values.items() if text or key == "alt")
        return f"<img {' '.join(kept)}>"
