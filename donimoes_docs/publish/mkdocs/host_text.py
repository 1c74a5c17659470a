"""Link the glossary's terms in the host's own text, and join its wrapped Chinese and Japanese."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.treeprocessors import Treeprocessor

from donimoes_docs.book.markdown.html_tags import HEADINGS
from donimoes_docs.book.markdown.line_wraps import WRAP
from donimoes_docs.book.nodes import Anchor
from donimoes_docs.publish.edition.glossary import Glossary

# After the table of contents has taken its words, and before escapes are undone.
_AFTER_CONTENTS = 4
_PUT_ASIDE = re.compile("(\x02[^\x03]*\x03)")
_NO_TERMS = ("a", "dl", "summary", *HEADINGS)


@dataclass(frozen=True)
class Terms:
    """`link` gives the HTML of a term on one page. `used` has those that need no more links."""

    glossary: Glossary
    link: Callable[[Anchor, str], str]
    used: set[Anchor] = field(default_factory=set)


class HostText(Extension):
    """`terms` are those of the page being read, and None for one that is not ours."""

    terms: Terms | None = None

    def extendMarkdown(self, md: Markdown) -> None:
        md.treeprocessors.register(_Processor(md, self), "donimoes", _AFTER_CONTENTS)


class _Processor(Treeprocessor):
    def __init__(self, md: Markdown, extension: HostText) -> None:
        super().__init__(md)
        self._extension = extension

    def run(self, root: Any) -> None:
        if terms := self._extension.terms:
            self._element(root, terms)

    def _element(self, element: Element, terms: Terms | None) -> None:
        if element.tag in ("code", "pre"):
            return
        terms = None if element.tag in _NO_TERMS else terms
        inner = ["".join(child.itertext()) for child in element]
        element.text = self._text("", element.text, "".join(inner[:1]), terms)
        for child, own, following in zip(element, inner, [*inner[1:], ""], strict=False):
            self._element(child, terms)
            child.tail = self._text(own, child.tail, following, terms)

    def _text(self, before: str, text: str | None, after: str, terms: Terms | None) -> str | None:
        """`before` and `after` are the words beside it, since a line may be wrapped at a style."""
        if not text:
            return text
        before, after = before[-1:].strip(), after[:1].strip()
        joined = re.sub(WRAP, "", before + text + after)
        pieces = _PUT_ASIDE.split(joined[len(before) : len(joined) - len(after)])
        if terms:
            pieces[::2] = [self._linked(piece, terms) for piece in pieces[::2]]
        return "".join(pieces)

    def _linked(self, text: str, terms: Terms) -> str:
        for start, end, anchor in [*terms.glossary.first_uses(text, terms.used)][::-1]:
            link = self.md.htmlStash.store(terms.link(anchor, text[start:end]))
            text = text[:start] + link + text[end:]
        return text
