"""Drop what HTML hides, as with `<div hidden>`, as we drop a comment."""

from collections.abc import Iterator

from markdown_it.token import Token

from donimoes_docs.book.markdown.elements import Element
from donimoes_docs.book.markdown.html_tags import EMPTY, NEED_NO_END, is_hidden, read_tag
from donimoes_docs.book.text.source import Excerpt, Source
from donimoes_docs.diagnostics import Diagnostic, Span


def drop_hidden_blocks(
    holder: Element, source: Source, diagnostics: list[Diagnostic]
) -> Iterator[Element]:
    """Gives each one that it drops."""
    shown = []
    for element in holder.inside:
        if not (element.attributes and is_hidden(element.attributes)):
            shown.append(element)
            yield from drop_hidden_blocks(element, source, diagnostics)
            continue
        if not (element.is_closed or element.name in NEED_NO_END):
            diagnostics.append(_unclosed(element.name, source.span(element.line)))
        element.last_line = max(each.last_line for each in (element, *element.walk()))
        yield element
    holder.inside = shown


def shown_tokens(tokens: list[Token], text: Excerpt, diagnostics: list[Diagnostic]) -> list[Token]:
    shown, name, depth = [], "", 0
    for token in tokens:
        tag = read_tag(token.content) if token.type == "html_inline" else None
        if depth:
            if tag and tag.name == name:
                depth += -1 if tag.closes else 1
        elif tag and is_hidden(tag.attributes):
            name, depth = tag.name, int(tag.name not in EMPTY)
        else:
            shown.append(token)
    if depth:
        diagnostics.append(_unclosed(name, text.span(1, 1)))
    return shown


def _unclosed(name: str, span: Span) -> Diagnostic:
    message = f"this hidden `<{name}>` is not closed, so there is no telling what it should hide"
    hint = f"end it with `</{name}>`. To hide several paragraphs, start a line with `<div hidden>`"
    return Diagnostic("unclosed-block", message, span, (hint,))
