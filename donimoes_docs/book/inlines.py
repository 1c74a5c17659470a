"""Inline tokens to nodes."""

from collections.abc import Callable
from dataclasses import dataclass, field

from markdown_it.common.normalize_url import normalizeLink
from markdown_it.token import Token

from donimoes_docs.book.links import Links, web_address
from donimoes_docs.book.markdown import MOST_LEVELS, too_deep
from donimoes_docs.book.nodes import (
    Code,
    Footnote,
    Image,
    Inline,
    Inlines,
    LineBreak,
    Link,
    Styled,
    Text,
)
from donimoes_docs.book.source import Excerpt
from donimoes_docs.book.tags import COMMENT, HARMLESS, STYLES, WRAPPERS, read_tag
from donimoes_docs.diagnostics import Diagnostic, Span, quoted
from donimoes_docs.messages import listing


@dataclass
class _Open:
    """An element that has not been closed yet. `wrap` makes its nodes from its children."""

    name: str
    wrap: Callable[[Inlines], Inlines]
    children: list[Inline] = field(default_factory=list)


class InlineReader:
    """Reads the children of one `inline` token."""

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

    def read(self, tokens: list[Token]) -> Inlines:
        for token in tokens:
            self._read(token)
        while len(self._open) > 1:
            self._close(self._open[-1].name)
        return tuple(self._open[0].children)

    def _read(self, token: Token) -> None:
        match token.type:
            case "text":
                self._add(Text(token.content))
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
                self._image(str(token.attrs["src"]), _alt(token), token.attrs.get("title"), token)
            case "footnote_ref":
                label = token.meta["label"]
                note = self._note(label, self._span(token))
                if note and self._is_in_link:
                    self._waiting.append(note)
                else:
                    self._add(note or Text(f"[^{label}]"))
            case "html_inline":
                self._html(token)
            case _ if token.nesting > 0:
                self._start_style(token.tag, token.tag)
            case _:
                self._close(token.tag)

    def _span(self, token: Token) -> Span:
        return self._excerpt.span_of(*token.meta.get("at", (0, 1)))

    def _add(self, *nodes: Inline) -> None:
        children = self._open[-1].children
        for node in nodes:
            last = children[-1] if children else None
            # Joining without end would take quadratic time on a huge paragraph.
            if isinstance(node, Text) and isinstance(last, Text) and len(last.text) < 4000:
                children[-1] = Text(last.text + node.text)
            elif node != Text(""):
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
        else:
            self._start(name, lambda text: (Link(target, text, str(title or "")),) if text else ())

    def _image(self, address: str, alt: str, title: object, token: Token) -> None:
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
            self._add(Image(asset, alt, str(title or ""), span))
        else:
            self._add(Text(alt))

    def _html(self, token: Token) -> None:
        if not self._keep_tag(token):
            message = f"{quoted(token.content)} is shown as text: it is not a tag that we keep"
            hints = f"the tags kept are {listing(HARMLESS)}", "to mean the text, write `\\<`"
            self._diagnostics.append(Diagnostic("unsafe-html", message, self._span(token), hints))
            self._add(Text(token.content))

    def _keep_tag(self, token: Token) -> bool:
        tag = read_tag(token.content)
        if tag is None:
            return False
        values = tag.attributes
        if tag.name == "br":
            self._add(LineBreak())
        elif tag.name in WRAPPERS:
            pass
        elif tag.closes:
            return self._close(f"<{tag.name}>") or tag.name in STYLES
        elif tag.name in STYLES:
            self._start_style(f"<{tag.name}>", tag.name)
        elif tag.name == "a" and "href" in values:
            self._start_link("<a>", normalizeLink(values["href"]), values.get("title"), token)
        elif tag.name == "img" and "src" in values:
            self._image(normalizeLink(values["src"]), values.get("alt", ""), None, token)
        else:
            return tag.name == COMMENT
        return True


def _alt(token: Token) -> str:
    pieces = [
        _alt(child) if child.children else " " if child.type.endswith("break") else child.content
        for child in token.children or ()
    ]
    return "".join(pieces).strip()
