"""Inline tokens to nodes."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from markdown_it.common.normalize_url import normalizeLink
from markdown_it.token import Token

from donimoes_docs.book.content.links import Links, web_address
from donimoes_docs.book.markdown.attributes import read_size
from donimoes_docs.book.markdown.html_tags import (
    BLOCKS,
    COMMENT,
    HARMLESS,
    NEED_AN_END,
    STYLES,
    WRAPPERS,
    Tag,
    closed_in,
    read_tag,
    style_of,
)
from donimoes_docs.book.markdown.inline_tiles import FACE, read_tile, with_tiles
from donimoes_docs.book.markdown.nesting import MOST_LEVELS, too_deep
from donimoes_docs.book.nodes import (
    Anchor,
    Code,
    Footnote,
    Image,
    Inline,
    Inlines,
    LineBreak,
    Link,
    Size,
    Styled,
    Target,
    Text,
)
from donimoes_docs.book.text.source import Excerpt
from donimoes_docs.diagnostics import Diagnostic, Span, quoted
from donimoes_docs.messages import listing

_PICTURE = re.compile(r"(?i).*\.(?:png|jpe?g|gif|webp|svg)")
_EMBED_SIZE = re.compile(r"(?:(.*)\|)?([0-9]+)(?:x([0-9]+))?")
_TILE_NAME = f"({FACE})-({FACE})"
# In a table's cell these are all that can be made of blocks: a line for each.
_LINES = "p", "div", "center", "ul", "ol", "li"


@dataclass
class _Open:
    """An element that has not been closed yet. `wrap` makes its nodes from its children."""

    name: str
    wrap: Callable[[Inlines], Inlines]
    children: list[Inline] = field(default_factory=list)


class InlineReader:
    """Reads the tokens of one run of words."""

    def __init__(
        self,
        excerpt: Excerpt,
        links: Links,
        note: Callable[[str, Span], Footnote | None],
        diagnostics: list[Diagnostic],
    ) -> None:
        self._excerpt = excerpt
        self._links = links
        self._note = note
        self._diagnostics = diagnostics
        self._open = [_Open("", tuple)]
        # A note's mark is a link itself, so one inside a link waits for the link's end.
        self._waiting: list[Footnote] = []
        self._tokens: list[Token] = []
        self._counts: list[int | None] = []  # for each open list, its last number
        self._owes_break = self._has_anchor = False

    def read(self, tokens: list[Token]) -> Inlines:
        self._tokens = tokens
        for token in tokens:
            if anchor := token.meta.get("anchor"):
                self._add(Target(anchor))
            self._read(token)
        while len(self._open) > 1:
            self._close(self._open[-1].name)
        return tuple(self._open[0].children)

    def _read(self, token: Token) -> None:
        match token.type:
            case "text":
                self._add(*with_tiles(token.content))
            case "tile":
                self._add(read_tile(token.content))
            case "wiki_link" | "wiki_embed":
                self._wiki(token)
            case "link_open" if token.info == "auto" and "at" not in token.meta:
                bare = web_address(str(token.attrs["href"]))
                is_link = bare and not self._is_in_link
                self._start(token.tag, lambda text: (Link(str(bare), text),) if is_link else text)
            case "softbreak":
                self._add(Text("\n"))
            case "hardbreak":
                self._add(LineBreak())
            case "code_inline":
                self._add(Code(token.content))
            case "link_open":
                self._start_link(
                    token.tag, str(token.attrs["href"]), token.attrs.get("title"), token
                )
            case "image":
                values = token.meta.get("attributes", {})
                if unknown := sorted(values.keys() - {"id", "class", "width", "height"}):
                    self._advise(f"an image's {quoted(unknown[0])} is ignored", token)
                title = str(token.attrs.get("title", ""))
                self._image(str(token.attrs["src"]), _alt(token), title, values, token)
            case "footnote_ref":
                label = token.meta["label"]
                note = self._note(label, self._span(token))
                if note and self._is_in_link:
                    self._waiting.append(note)
                else:
                    self._add(note or Text(f"[^{label}]"))
            case "html_inline":
                self._html(token)
            case "comment":
                pass
            case _ if token.nesting > 0:
                self._start_style(token.tag, token.tag)
            case _:
                self._close(token.tag)

    def _span(self, token: Token) -> Span:
        return self._excerpt.span_of(*token.meta.get("at", (0, 1)))

    def _advise(self, message: str, token: Token, *hints: str) -> None:
        self._diagnostics.append(
            Diagnostic("unsupported-markup", message, self._span(token), hints)
        )

    def _add(self, *nodes: Inline) -> None:
        children = self._open[-1].children
        if self._owes_break and any(not isinstance(n, Text) or n.text.strip() for n in nodes):
            self._owes_break = False
            children += [LineBreak()] if children and children[-1] != LineBreak() else []
        for node in nodes:
            last = children[-1] if children else None
            # Joining without end would take quadratic time on a huge paragraph.
            if isinstance(node, Text) and isinstance(last, Text) and len(last.text) < 4000:
                children[-1] = Text(last.text + node.text)
            elif not isinstance(node, Text) or node.text:
                children.append(node)

    def _start(self, name: str, wrap: Callable[[Inlines], Inlines]) -> None:
        if len(self._open) > MOST_LEVELS:
            raise too_deep(self._excerpt.span(1, 1))
        self._open.append(_Open(name, wrap))

    def _close(self, name: str) -> bool:
        """Close the element, and any that the author left open inside it."""
        if all(element.name != name for element in self._open):
            return False
        while True:
            element = self._open.pop()
            self._add(*element.wrap(tuple(element.children)))
            if self._waiting and not self._is_in_link:
                self._add(*self._waiting)
                self._waiting.clear()
            if element.name == name:
                return True

    def _start_style(self, name: str, tag: str) -> None:
        self._start(name, lambda children: (Styled(STYLES[tag], children),) if children else ())

    @property
    def _is_in_link(self) -> bool:
        return any(element.name in ("a", "<a>") for element in self._open)

    def _start_link(self, name: str, address: str, title: object, token: Token) -> None:
        target = self._links.target(address, self._excerpt.source, self._span(token))
        if target is None or self._is_in_link:
            self._start(name, tuple)
            return
        # With no text it is a reference, but `[](#)` is an old way to write nothing.
        is_reference = isinstance(target, Anchor) and name == "a" and address.strip("#")
        bare = (Link(target, (), str(title or ""), self._span(token)),) if is_reference else ()

        def link(text: Inlines) -> Inlines:
            if all(isinstance(each, Text) and each.text.isspace() for each in text):
                return bare or text
            return (Link(target, text, str(title or "")),)

        self._start(name, link)

    def _wiki(self, token: Token) -> None:
        name, text, span = token.meta["name"], token.meta["text"].strip(), self._span(token)
        source = self._excerpt.source
        if token.type == "wiki_embed" and _PICTURE.fullmatch(name):
            sized = _EMBED_SIZE.fullmatch(text)
            alt = (sized[1] if sized else text) or name.rpartition("/")[2].rpartition(".")[0]
            sizes = {"width": sized[2], "height": sized[3] or ""} if sized else {}
            if address := self._links.wiki_address(name, source):
                self._image(address, alt, "", sizes, token)
                return
            message = f"the book's folder has no image {quoted(name, 80)}"
            self._diagnostics.append(Diagnostic("dead-link", message, span))
        elif target := self._links.wiki_target(name, source, span):
            if token.type == "wiki_embed":
                self._advise("only an image can be embedded, so this is a link", token)
            words = tuple(with_tiles(text or name.strip("#").replace("#", " › ")))
            self._add(*(words if self._is_in_link else [Link(target, words, span=span)]))
            return
        else:
            self._advise(f"the book has no page {quoted(name)}, so this is shown as text", token)
        self._add(Text(token.content))

    def _size(self, name: str, values: Mapping[str, str], token: Token) -> Size | None:
        text = style_of(values, name) or values.get(name, "")
        size = read_size(text)
        if size and (name, size.unit) != ("height", "%"):
            return size
        if text not in ("", "auto"):
            hint = "write a size such as `120`, `3cm` or, for a width, `50%`"
            self._advise(f"the {name} {quoted(text)} is ignored", token, hint)
        return None

    @cached_property
    def _among_words(self) -> set[int]:
        return _among_words(self._tokens)

    def _image(
        self, address: str, alt: str, title: str, values: Mapping[str, str], token: Token
    ) -> None:
        span = self._span(token)
        if remote := web_address(address):
            message = "an image on the web is published as a link, since a build uses no network"
            hint = "save the image in the book's folder"
            self._diagnostics.append(Diagnostic("remote-image", message, span, (hint,)))
            text = Text(alt or remote)
            self._add(text if self._is_in_link else Link(remote, (text,)))
        elif asset := self._links.image(address, self._excerpt.source.path.parent, span):
            if not alt.strip():
                message = "this image has no alt text, so a screen reader cannot describe it"
                hint = "say what it shows between the brackets: `![Our table](table.jpg)`"
                self._diagnostics.append(Diagnostic("missing-alt", message, span, (hint,)))
            width, height = (self._size(name, values, token) for name in ("width", "height"))
            is_in_line = id(token) in self._among_words and not (width or height)
            self._add(Image(asset, alt, title, span, width, height, is_in_line))
        else:
            self._add(Text(alt))

    def _html(self, token: Token) -> None:
        if not self._keep_tag(token):
            message = f"{quoted(token.content)} is shown as text: it is not a tag that we keep"
            hints = f"the tags kept are {listing(HARMLESS)}", "to mean the text, write `\\<`"
            if (tag := read_tag(token.content)) and tag.name in BLOCKS:
                message = f"{quoted(token.content)} is shown as text: it cannot stand here"
                hints = "start a line with it, outside any table", hints[1]
            elif tag:
                message = f"{quoted(token.content)} is shown as text: it is not complete"
                hints = "give it its other half, or its `href` or `src`", hints[1]
            self._diagnostics.append(Diagnostic("unsafe-html", message, self._span(token), hints))
            self._add(Text(token.content))

    @property
    def _closed(self) -> set[str]:
        return closed_in(self._excerpt.text)

    def _keep_tag(self, token: Token) -> bool:
        tag = read_tag(token.content)
        if tag is None or (tag.name in NEED_AN_END and tag.name not in self._closed):
            return False
        values = tag.attributes
        if tag.name == "br":
            self._add(LineBreak())
        elif tag.name in WRAPPERS:
            pass
        elif tag.name in BLOCKS:
            return self._new_line(tag)
        elif tag.closes:
            return (
                self._close(f"<{tag.name}>")
                or tag.name in STYLES
                or (tag.name == "a" and self._has_anchor)
            )
        elif tag.name in STYLES:
            self._start_style(f"<{tag.name}>", tag.name)
        elif tag.name == "a" and "href" in values:
            self._start_link("<a>", normalizeLink(values["href"]), values.get("title"), token)
        elif tag.name == "a" and (values.keys() & {"name", "id"} or "a" in self._closed):
            self._has_anchor = True
        elif tag.name == "img" and "src" in values:
            self._tagged_image(values, token)
        else:
            return tag.name == COMMENT
        return True

    def _tagged_image(self, values: Mapping[str, str], token: Token) -> None:
        """An export draws a tile as an image of the class `inline-tile`."""
        address, alt = values["src"], values.get("alt", "")
        if values.get("class") == "inline-tile" and (name := re.fullmatch(_TILE_NAME, alt)):
            self._add(read_tile(f"[{name[1]}|{name[2]}]"))
        else:
            address = address if address[:5].lower() == "data:" else normalizeLink(address)
            self._image(address, alt, "", values, token)

    def _new_line(self, tag: Tag) -> bool:
        holders = {"ul", "ol"} if tag.name == "li" else {tag.name}
        if tag.name not in _LINES or not holders & self._closed:
            return False
        self._owes_break = True
        if tag.name in ("ul", "ol"):
            self._counts[len(self._counts) - tag.closes :] = (
                [] if tag.closes else [0 if tag.name == "ol" else None]
            )
        elif tag.name == "li" and not tag.closes:
            last = self._counts[-1] if self._counts else None
            if last is not None:
                self._counts[-1] = last + 1
            self._add(Text("• " if last is None else f"{last + 1}. "))
        return True


def _among_words(tokens: list[Token]) -> set[int]:
    """The `id` of each image or tag that shares its line of the source with words."""
    found: set[int] = set()
    line: list[int] = []
    has_words = False
    for token in tokens:
        if token.type.endswith("break") or token.content[:3].lower() == "<br":
            line, has_words = [], False
        elif token.type in ("image", "html_inline", "wiki_embed"):
            line.append(id(token))
        elif not has_words and token.type in ("text", "code_inline"):
            has_words = any(map(str.isalnum, token.content))
        if has_words and line:
            found.update(line)
            line = []
    return found


def _alt(token: Token) -> str:
    pieces = [
        _alt(child) if child.children else " " if child.type.endswith("break") else child.content
        for child in token.children or ()
    ]
    return "".join(pieces).strip()
