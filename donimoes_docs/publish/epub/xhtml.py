"""Our HTML as the XML that an EPUB needs."""

from collections.abc import Mapping
from html.parser import HTMLParser
from urllib.parse import unquote
from xml.etree.ElementTree import Element, TreeBuilder, tostring

from donimoes_docs.diagram.drawing.svg_elements import fit_for_xml

_VOID = {"br", "col", "hr", "img", "input", "link", "meta", "wbr"}


def xml_bytes(text: str) -> bytes:
    return b'<?xml version="1.0" encoding="utf-8"?>\n' + fit_for_xml(text).encode()


def xhtml_files(pages: Mapping[str, str]) -> dict[str, bytes]:
    """A link to a place that no page has leads to the top of its page, and one to "" is text."""
    roots = {name: _Reader().read(html) for name, html in pages.items()}
    ids = {name: {each.get("id") for each in root.iter()} for name, root in roots.items()}
    for name, root in roots.items():
        for link in root.iterfind(".//a[@href]"):
            page, mark, place = link.attrib["href"].partition("#")
            if not page and not mark:
                link.tag, link.attrib = "span", {}
            elif (page := page or name) in ids and unquote(place) not in ids[page]:
                link.set("href", page)
    return {
        name: xml_bytes(f"<!DOCTYPE html>\n{tostring(root, 'unicode')}\n")
        for name, root in roots.items()
    }


class _Reader(HTMLParser):
    """Only for what our templates write, where every element but a void one is closed."""

    def read(self, html: str) -> Element:
        self._tree = TreeBuilder()
        self.feed(html.strip())
        return self._tree.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._tree.start(tag, {name: value or "" for name, value in attrs if name != "tabindex"})
        if tag in _VOID:
            self._tree.end(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag not in _VOID:
            self._tree.end(tag)

    def handle_data(self, data: str) -> None:
        self._tree.data(data)
