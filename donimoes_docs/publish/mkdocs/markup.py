"""The markup that no host has, added to its own markdown reader for the pages that are ours."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.blockprocessors import ReferenceProcessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor

from donimoes_docs.book.markdown import comments
from donimoes_docs.book.markdown.callouts import (
    ALERT,
    CLOSING_COLONS,
    COLONS,
    Opening,
    colon_opening,
)
from donimoes_docs.book.markdown.html_tags import HEADINGS
from donimoes_docs.book.markdown.inline_tiles import FACE, TILE_AND_WORD, read_tile
from donimoes_docs.book.nodes import Anchor, InlineTile
from donimoes_docs.publish.edition.glossary import Glossary
from donimoes_docs.tiles import CHARACTER

# After fences are put aside, at 25, and before HTML is, at 20.
_BEFORE_HTML = 22
# After the table of contents has taken its words, and before escapes are undone.
_AFTER_CONTENTS = 4
# That of the processor which ours replaces.
_REFERENCES = 15
_QUOTED = re.compile(r"( *)> ?(.*)")
_TILE = re.compile(rf"\[({FACE})(\||\x02124\x03)({FACE})\]|{CHARACTER}")
_CODE = r"(?<!`)(?P<ticks>`++)[^`]++(?P=ticks)|(?m:^ {4,}[^\n%]*+%%.*$)"
_COMMENT = re.compile(rf"(?P<code>{_CODE})|{comments.PERCENT_COMMENT.pattern}")
_PUT_ASIDE = re.compile("(\x02[^\x03]*\x03)")
_NO_TERMS = ("a", "dl", "summary", *HEADINGS)


@dataclass(frozen=True)
class Drawn:
    """How one page draws each thing. `callout` gives the HTML before, between and after its
    title and body. `used` has the terms that need no link."""

    tile: Callable[[InlineTile], str]
    callout: Callable[[Opening], tuple[Opening, list[str]]]
    term: Callable[[Anchor, str], str]
    glossary: Glossary
    used: set[Anchor] = field(default_factory=set)


class Markup(Extension):
    """`drawn` is that of the page being read, and None for one that is not ours."""

    drawn: Drawn | None = None

    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(_Blocks(md, self), "donimoes_blocks", _BEFORE_HTML)
        md.treeprocessors.register(_Words(md, self), "donimoes_words", _AFTER_CONTENTS)


class _References(ReferenceProcessor):
    """`[5|5]: ten` says what a tile is worth, and is no link's address."""

    RE = re.compile(rf"^(?! *{TILE_AND_WORD.pattern}){ReferenceProcessor.RE.pattern}", re.M)


class _Blocks(Preprocessor):
    def __init__(self, md: Markdown, markup: Markup) -> None:
        super().__init__(md)
        self._markup = markup

    def run(self, lines: list[str]) -> list[str]:
        if (drawn := self._markup.drawn) is None:
            return lines
        if "reference" in (blocks := self.md.parser.blockprocessors):
            blocks.register(_References(self.md.parser), "reference", _REFERENCES)
        text = _COMMENT.sub(lambda match: match["code"] or "", "\n".join(lines))
        return [*self._alerts(self._divisions(text.split("\n"), drawn), drawn)]

    def _ends(self, opening: Opening, margin: str, drawn: Drawn) -> tuple[list[str], list[str]]:
        titled, html = drawn.callout(opening)
        before, between, after = map(self.md.htmlStash.store, html)
        start = [line for each in (before, titled.title, between) for line in ("", margin + each)]
        return [*start, ""], ["", margin + after, ""]

    def _divisions(self, lines: list[str], drawn: Drawn) -> list[str]:
        made = [[line] for line in lines]
        waiting: list[tuple[int, re.Match[str]]] = []
        for index, line in enumerate(lines):
            if opener := COLONS.fullmatch(line.strip()):
                waiting.append((index, opener))
            elif waiting and CLOSING_COLONS.fullmatch(line.strip()):
                start, opener = waiting.pop()
                margin, opening = lines[start].partition(":")[0], colon_opening(opener)
                ends = self._ends(opening, margin, drawn) if opening else ([""], [""])
                made[start], made[index] = ends
        return [line for each in made for line in each]

    def _alerts(self, lines: list[str], drawn: Drawn) -> Iterator[str]:
        index = 0
        while index < len(lines):
            first = _QUOTED.fullmatch(lines[index])
            is_first = first and not (index and _QUOTED.fullmatch(lines[index - 1]))
            alert = ALERT.fullmatch(first[2].strip()) if first and is_first else None
            index += 1
            if not (first and alert):
                yield lines[index - 1]
                continue
            body = []
            while index < len(lines) and (line := _QUOTED.fullmatch(lines[index])):
                body.append(line[1] + line[2])
                index += 1
            start, end = self._ends(Opening.of(alert[1], alert[3], alert[2]), first[1], drawn)
            yield from (*start, *self._alerts(body, drawn), *end)


class _Words(Treeprocessor):
    def __init__(self, md: Markdown, markup: Markup) -> None:
        super().__init__(md)
        self._markup = markup

    def run(self, root: Any) -> None:
        if self._markup.drawn:
            self._element(root, self._markup.drawn, may_link=True)

    def _element(self, element: Element, drawn: Drawn, may_link: bool) -> None:
        if element.tag in ("code", "pre"):
            return
        may_link = may_link and element.tag not in _NO_TERMS

        def tile(match: re.Match[str]) -> str:
            """Outside a table, an escaped `|` keeps it text."""
            if match[2] not in (None, "|") and element.tag not in ("td", "th"):
                return match[0]
            found = read_tile(f"[{match[1]}|{match[3]}]" if match[1] else match[0])
            return self.md.htmlStash.store(drawn.tile(found))

        def set_in(text: str | None) -> str | None:
            pieces = _PUT_ASIDE.split(_TILE.sub(tile, text or ""))
            if may_link:
                pieces[::2] = [self._linked(piece, drawn) for piece in pieces[::2]]
            return text and "".join(pieces)

        element.text = set_in(element.text)
        for child in element:
            self._element(child, drawn, may_link)
            child.tail = set_in(child.tail)

    def _linked(self, text: str, drawn: Drawn) -> str:
        for start, end, anchor in [*drawn.glossary.first_uses(text, drawn.used)][::-1]:
            link = self.md.htmlStash.store(drawn.term(anchor, text[start:end]))
            text = text[:start] + link + text[end:]
        return text
