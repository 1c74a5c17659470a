"""An author's SVG on a page of its own, so that it can be looked into or turned to a PNG."""

from donimoes_docs.publish.fonts import SHIPPED_FAMILIES
from donimoes_docs.publish.pdf.typst_code import call, literal
from donimoes_docs.publish.pdf.typst_compiler import Compiler

_PAGE = """#set page(width: auto, height: auto, margin: 0pt, fill: none)
#set text(font: {fonts})
#context {{
  let (width, height) = measure({image})
  [#metadata((width: width.pt()))<size>]
  scale(100% * ({longer_side}pt / calc.max(width, height)), reflow: true, {image})
}}"""
_NAME = "svg-alone.typ"


class SvgAlone:
    """`file` is the name that the compiler has for it. Its longer side becomes so many `pixels`."""

    def __init__(self, compiler: Compiler, file: str, pixels: int) -> None:
        self._compiler = compiler
        fonts = [*SHIPPED_FAMILIES, *(name for each in compiler.families.values() for name in each)]
        image = call("image", file).code
        page = _PAGE.format(fonts=literal(fonts), image=image, longer_side=pixels)
        compiler.add({_NAME: page.encode()})

    def own_width(self) -> float:
        """In points."""
        [size] = self._compiler.query(_NAME, "size")
        return float(size["width"])

    def pdf(self) -> bytes:
        return self._compiler.run(_NAME, pdf_tags=False)

    def png(self) -> bytes:
        return self._compiler.run(_NAME, format="png", ppi=72)
