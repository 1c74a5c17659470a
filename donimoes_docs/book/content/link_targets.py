"""The places that a link can reach besides headings: figures, `<a name>` and glossary terms."""

from collections import defaultdict
from collections.abc import Iterator

from markdown_it.token import Token

from donimoes_docs.book.content.fences import figure_name
from donimoes_docs.book.files.slugs import Slugs, heading_slug
from donimoes_docs.book.markdown.attributes import fence_id
from donimoes_docs.book.markdown.html_tags import read_tag
from donimoes_docs.book.nodes import Anchor
from donimoes_docs.book.structure.outline import Outline, Section, words_of
from donimoes_docs.diagnostics import Diagnostic, quoted


def name_targets(
    outline: Outline, headings: dict[str, Anchor], diagnostics: list[Diagnostic]
) -> dict[str, Anchor]:
    """Each name in a file, with those of its `headings`. A target's token gains an `anchor`."""
    taken = defaultdict[str, list[str]](list)
    for section in outline.sections:
        taken[section.anchor.page].append(section.anchor.id)
    ids = {page: Slugs(own) for page, own in taken.items()}
    chosen = {each.own_id: each.anchor for each in outline.sections if each.own_id}
    terms: dict[str, Anchor] = {}

    def anchor(name: str, section: Section) -> Anchor:
        page = section.anchor.page
        return Anchor(page, ids[page].take(heading_slug(name.replace(":", "-")) or "place"))

    sections = iter(outline.sections)
    section, opening = next(sections), Token("", "", 0)
    for token in outline.tokens:
        if token.type == "heading_open":
            section = next(sections)
            chosen = dict.fromkeys(token.meta.get("names", ()), section.anchor) | chosen
        is_term = opening.type == "dt_open" and section.is_in_glossary
        for holder, name, is_figure in _names(token, section):
            if opening.type == "heading_open":
                chosen.setdefault(name, section.anchor)
            elif name not in chosen:
                chosen[name] = holder.meta["anchor"] = anchor(name, section)
                if is_term and "term" not in token.meta:
                    token.meta["term"] = holder.meta.pop("anchor")
            elif is_figure:
                span = outline.source.span((token.map or [0])[0] + 1)
                message = f"something else in this file has the id {quoted(name)}"
                diagnostics.append(Diagnostic("bad-attribute", message, span))
        if is_term and "term" not in token.meta:
            name = heading_slug(words_of(token))
            token.meta["term"] = terms[name] = anchor(name, section)
        opening = token
    return terms | headings | chosen


def _names(token: Token, section: Section) -> Iterator[tuple[Token, str, bool]]:
    is_figure = token.type == "fence" and figure_name(token.info, section.catalogue)
    if name := (is_figure and fence_id(token.info)) or token.meta.get("id"):
        yield token, name, True
    for child in token.children or ():
        if child.type == "image" and (name := child.meta.get("attributes", {}).get("id")):
            yield child, name, True
        elif child.type == "html_inline" and (tag := read_tag(child.content)):
            values = tag.attributes
            if name := values.get("id") or (tag.name == "a" and values.get("name")):
                yield child, name, False
