"""The places that a link can reach besides headings: figures, `<a name>` and glossary terms."""

from collections import defaultdict
from collections.abc import Iterator

from markdown_it.token import Token

from donimoes_docs.book.content.fences import figure_name
from donimoes_docs.book.markdown.attributes import fence_id
from donimoes_docs.book.markdown.elements import Element
from donimoes_docs.book.markdown.html_tags import read_tag
from donimoes_docs.book.nodes import Anchor
from donimoes_docs.book.structure.outline import Outline, heading_text
from donimoes_docs.book.structure.section import Section
from donimoes_docs.book.text.slugs import Slugs, heading_slug
from donimoes_docs.diagnostics import Diagnostic, quoted


def name_targets(
    outline: Outline, headings: dict[str, Anchor], diagnostics: list[Diagnostic]
) -> dict[str, Anchor]:
    """Each name in a file, with those of its `headings`. Each target gains an `anchor`."""
    taken = defaultdict[str, list[str]](list)
    for section in outline.sections:
        taken[section.anchor.page].append(section.anchor.id)
    ids = {page: Slugs(own) for page, own in taken.items()}
    chosen = {each.own_id: each.anchor for each in outline.sections if each.own_id}
    terms: dict[str, Anchor] = {}

    def anchor(name: str, section: Section) -> Anchor:
        page = section.anchor.page
        return Anchor(page, ids[page].take(heading_slug(name.replace(":", "-")) or "place"))

    section = outline.sections[0]
    for element in outline.document.root.walk():
        _forget_anchors(element)
        if element.is_heading:
            section = outline.section_of[element]
            chosen = dict.fromkeys(element.names, section.anchor) | chosen
        is_term = element.name == "dt" and section.is_in_glossary
        for token, name, is_figure in _names(element, section):
            if element.is_heading:
                chosen.setdefault(name, section.anchor)
            elif name not in chosen:
                chosen[name] = anchor(name, section)
                if token is None or (is_term and element.anchor is None):
                    element.anchor = chosen[name]
                else:
                    token.meta["anchor"] = chosen[name]
            elif is_figure:
                message = f"something else in this file has the id {quoted(name)}"
                span = outline.source.span(element.line)
                diagnostics.append(Diagnostic("bad-attribute", message, span, may_suit_a_host=True))
        if is_term and element.anchor is None:
            name = heading_slug(heading_text(element.tokens))
            element.anchor = terms[name] = anchor(name, section)
    return terms | headings | chosen


def _forget_anchors(element: Element) -> None:
    """A tree may be remembered from an earlier reading, in which its page had another name."""
    element.anchor = None
    for token in element.tokens:
        token.meta.pop("anchor", None)


def _names(element: Element, section: Section) -> Iterator[tuple[Token | None, str, bool]]:
    """Each with the token that has it, or None if it is the element's own."""
    info = element.token.info if element.token and element.name == "code" else ""
    if name := (figure_name(info, section.catalogue) and fence_id(info)) or element.id:
        yield None, name, element.name != "place"
    for child in element.tokens:
        if child.type == "image" and (name := child.meta.get("attributes", {}).get("id")):
            yield child, name, True
        elif child.type == "html_inline" and (tag := read_tag(child.content)):
            values = tag.attributes
            if name := values.get("id") or (values.get("name", "") if tag.name == "a" else ""):
                yield child, name, False
