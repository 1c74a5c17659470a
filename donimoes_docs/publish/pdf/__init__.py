"""The book as a PDF, set by Typst from the templates in `templates/pdf`."""

from donimoes_docs.publish.pdf.drawings import unprintable_images
from donimoes_docs.publish.pdf.glyphs import missing_glyphs
from donimoes_docs.publish.pdf.screen_pdf import typeset

__all__ = ["missing_glyphs", "typeset", "unprintable_images"]
