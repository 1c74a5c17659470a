"""Link each term's first use in a chapter to the glossary, and make the index."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from donimoes_docs.book import nodes
from donimoes_docs.book.nodes import Anchor, Definition, Heading, Link, Node, Text, every, walk
from donimoes_docs.languages.alphabets import in_index_order
from donimoes_docs.publish.edition.page_parts import Box, IndexLine, IndexList, Page
from donimoes_docs.publish.edition.spoilers import Spoilers

_LONGEST_TERM = 100
# Chinese and Japanese have no spaces round a word.
_LETTER = r"[^\W\u2e80-\u9fff]"
_NO_LINKS = Heading | Link | Box | Definition | nodes.Footnote | nodes.Callout


class LinkedPage(NamedTuple):
    """`uses` has the place of each term's first use."""

    page: Page
    uses: dict[Anchor, Anchor]


class Glossary:
    """`is_indexed` says that the book has an index, which leads to each first use."""

    def __init__(self, terms: dict[Anchor, str], is_indexed: bool) -> None:
        self.terms = terms
        self._is_indexed = is_indexed
        self._anchors = {_key(term): anchor for anchor, term in reversed(self.terms.items())}
        words = sorted((k for k in self._anchors if 0 < len(k) <= _LONGEST_TERM), key=len)[::-1]
        choices = "|".join(r"\s+".join(map(re.escape, each.split())) for each in words)
        # Part of a longer word, as in "double-nine", is no use of the term.
        whole = rf"(?<!{_LETTER})(?<!{_LETTER}-)(?i:({choices})(?:e?s)?)(?!-?{_LETTER})"
        self._pattern = re.compile(whole if words else "(?!)")

    def first_uses(self, text: str, used: set[Anchor]) -> Iterator[tuple[int, int, Anchor]]:
        """Where each term starts and ends that is not among those `used`, which it joins."""
        for match in self._pattern.finditer(text):
            if (anchor := self._anchors.get(_key(match[1]))) and anchor not in used:
                used.add(anchor)
                yield match.start(), match.end(), anchor

    def linked(self, page: Page, spoilers: Spoilers) -> LinkedPage:
        """A link of the author's own counts as a use."""
        changes: dict[int, list[Node]] = {}
        places: dict[Anchor, Anchor] = {}
        used, section = set[Anchor](), page.heading.anchor
        for node in _prose(spoilers.removed_from(page).pieces) if self.terms else ():
            if isinstance(node, Heading):
                section = node.anchor
            elif isinstance(node, Link) and isinstance(node.target, Anchor):
                if node.target in self.terms and node.target not in used:
                    used.add(node.target)
                    places[node.target] = section
            elif isinstance(node, Text):
                made, at = list[Node](), 0
                for start, end, anchor in self.first_uses(node.text, used):
                    places[anchor] = Anchor(page.slug, f"use:{len(places) + 1}")
                    link = Link(anchor, (Text(node.text[start:end]),), is_term=True)
                    target = [nodes.Target(places[anchor])] * self._is_indexed
                    made += Text(node.text[at:start]), *target, link
                    at = end
                changes |= {id(node): [*made, Text(node.text[at:])]} if made else {}
        if not changes:
            return LinkedPage(page, places)
        rewrite = nodes.Rewriter(lambda node: changes.get(id(node), [node]))
        return LinkedPage(replace(page, pieces=rewrite(page.pieces)), places)


def terms_in(
    blocks: Iterable[Node], lower: Callable[[nodes.Inlines], nodes.Inlines]
) -> dict[Anchor, str]:
    """`lower` words a term that is only a reference."""
    return {
        each.anchor: nodes.plain_text(lower(each.term))
        for each in every(Definition, blocks, stop_at=nodes.Paragraph | nodes.Table)
        if each.anchor
    }


def book_index(
    glossary: Glossary, linked: list[LinkedPage], spoilers: Spoilers, language: str
) -> IndexList:
    """No line of it leads to an answer or a hint."""
    pages = [page for page, _ in linked]
    titles = {page.slug: page.heading.text for page in pages}
    places = {anchor: [anchor] for anchor in glossary.terms}
    for _, uses in linked:
        for term, place in uses.items():
            places[term].append(place)
    named = [(glossary.terms[term], place) for term in places for place in places[term]]
    headings = (each for page in pages for each in (page.heading, *page.headings))
    headings = (each for each in headings if each not in spoilers)
    return index_list(named, headings, titles, language)


def index_list(
    terms: Iterable[tuple[str, Anchor]],
    headings: Iterable[Heading],
    titles: dict[str, str],
    language: str,
) -> IndexList:
    """`titles` are those of the pages, by their slugs."""
    places = defaultdict[str, list[tuple[Anchor, str]]](list)
    sections = [(each.text, each.anchor) for each in headings if each.puzzle or each.game]
    for text, anchor in *terms, *sections:
        places[text].append((anchor, titles[anchor.page]))
    lines = (
        IndexLine(letter, t, tuple(places[t])) for letter, t in in_index_order(places, language)
    )
    return IndexList(tuple(lines))


def _prose(found: Iterable[Node]) -> Iterator[Node]:
    for node in walk(found, stop_at=_NO_LINKS):
        if isinstance(node, nodes.Callout):
            yield from _prose(node.blocks)
        elif isinstance(node, Definition) and not node.anchor:
            yield from _prose(block for meaning in node.meanings for block in meaning)
        else:
            yield node


def _key(term: str) -> str:
    return " ".join(term.lower().split())
