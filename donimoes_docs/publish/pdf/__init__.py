"""The book as a PDF, set by Typst from the templates in `templates/pdf`."""

from donimoes_docs.publish.pdf.glyph_warnings import missing_glyphs
from donimoes_docs.publish.pdf.screen_pdf import typeset
from donimoes_docs.publish.pdf.svg_warnings import unprintable_images

__all__ = ["missing_glyphs", "typeset", "unprintable_images"]
