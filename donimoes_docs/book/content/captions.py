"""The caption of a figure, which is markdown."""

from collections.abc import Callable
from dataclasses import replace

from markdown_it.common.utils import unescapeAll
from markdown_it.token import Token

from donimoes_docs.book.content.inlines import InlineReader
from donimoes_docs.book.content.links import Links
from donimoes_docs.book.markdown.parser import tokenize_line
from donimoes_docs.book.nodes import Anchor, Footnote, Image, Inlines, Link, Target, Text
from donimoes_docs.book.text.source import Excerpt
from donimoes_docs.diagnostics import Diagnostic, FileError, Span


def lone_image(tokens: list[Token], children: Inlines) -> tuple[str, Anchor | None] | None:
    """The title and id of an image that stands alone, perhaps in a link, if it has either."""
    match (
        children[0].children if len(children) == 1 and isinstance(children[0], Link) else children
    ):
        case [Image(title=title)] | [Target(), Image(title=title)]:
            images = (token for token in tokens if token.type == "image")
            anchor = next((token.meta.get("anchor") for token in images), None)
            return (title, anchor) if title or anchor else None
    return None


def read_caption(
    text: Excerpt,
    links: Links,
    note: Callable[[str, Span], Footnote | None],
    diagnostics: list[Diagnostic],
    is_figure: bool,
) -> Inlines:
    """Any caption but a figure's may be meant as plain text: with a fault, it stays as typed."""
    count = len(diagnostics)
    try:
        caption = InlineReader(text, links, note, diagnostics).read(
            tokenize_line(text, diagnostics)
        )
    except FileError as error:
        diagnostics.append(error.diagnostic)
        caption = ()
    if is_figure or all(each.severity == "note" for each in diagnostics[count:]):
        return caption if text.text.strip() else ()
    fault = diagnostics[count]
    message = f"this caption is shown as typed: {fault.message}"
    diagnostics[count:] = [replace(fault, code="unsupported-markup", message=message)]
    return (Text(unescapeAll(text.text)),)
