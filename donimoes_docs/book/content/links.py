"""Resolve the address of a link or an image to a place in the book, a file, or the web."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from dataclasses import replace
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from donimoes_docs.book.content.link_targets import name_targets
from donimoes_docs.book.content.obsidian_vault import Vault
from donimoes_docs.book.files.assets import Assets, BadImage, suffix_of
from donimoes_docs.book.files.chapter_files import FRONT_PAGES, MARKDOWN, find_file, path_in_book
from donimoes_docs.book.files.letter_case import LetterCase
from donimoes_docs.book.files.privacy import PublicFiles
from donimoes_docs.book.nodes import Anchor, Asset
from donimoes_docs.book.structure.outline import Outline
from donimoes_docs.book.structure.pages import untagged_headings
from donimoes_docs.book.text.slugs import Slugs, heading_slug
from donimoes_docs.book.text.source import Source
from donimoes_docs.book.text.spelling import Guesses
from donimoes_docs.diagnostics import Diagnostic, FileError, Span, did_you_mean, quoted

_SCHEME = re.compile(r"([A-Za-z][A-Za-z0-9+.-]+):")
_SAFE_SCHEMES = ("http", "https", "mailto", "tel", "ftp")
# Served from the book's own address, these could run a script there.
_WEB_PAGES = (".html", ".htm", ".xhtml", ".xht", ".shtml", ".xml", ".svgz")
# So could these, on some host or in some browser, unless they are published as text.
_ACTIVE_FILES = (
    r"[a-z]?html?|mht|xht|stm|hta|maff|webarchive|xml|xslt?|xul|rss|atom|rdf|svgz"
    r"|php[0-9]?|aspx?|jspx?|cfm|cgi"
)
_LONGEST_ADDRESS = 8000


def web_address(address: str) -> str | None:
    """The address, if it is a safe one outside the book."""
    address = "https:" + address if address.startswith("//") else address
    scheme = len(address) <= _LONGEST_ADDRESS and _SCHEME.match(address)
    return address if scheme and scheme[1].lower() in _SAFE_SCHEMES else None


class Links:
    """A link names a heading as it would on GitHub, whichever page that heading ends up on."""

    def __init__(self, public: PublicFiles, outlines: list[Outline], diagnostics: list[Diagnostic]):
        self.assets = Assets()
        self._public, self._folder = public, public.folder
        self._diagnostics = diagnostics
        self._paths = {o.source: path_in_book(o.source.path, public.folder) for o in outlines}
        chapters = {self._paths[outline.source]: outline for outline in outlines}
        self._vault = Vault(public, chapters)
        self._anchors = {
            path: name_targets(outline, _anchors(outline), diagnostics)
            for path, outline in chapters.items()
        }
        self._any_case = {name.lower(): name for name in self._anchors}
        self._holders = defaultdict[str, list[str]](list)
        for name, anchors in self._anchors.items():
            for fragment in anchors:
                self._holders[fragment].append(name)
        self._guesses = Guesses()
        self._case = LetterCase()

    def _refuse(self, code: str, message: str, span: Span, *hints: str) -> None:
        self._diagnostics.append(Diagnostic(code, message, span, hints))

    def _is_refused(self, path: Path, span: Span) -> bool:
        if refusal := self._public.refusal(path, span):
            self._diagnostics.append(refusal)
        return refusal is not None

    def target(self, address: str, source: Source, span: Span) -> Anchor | Asset | str | None:
        """None, with a warning, for a link that must be published as plain text."""
        if len(address) > _LONGEST_ADDRESS:
            message = f"this address is past the limit of {_LONGEST_ADDRESS:,} characters"
            self._refuse("dead-link", message, span)
            return None
        if outside := web_address(address):
            return outside
        if scheme := _SCHEME.match(address):
            message = f"a `{scheme[1].lower()}:` address like this one is not published as a link"
            self._refuse("unsafe-link", message, span)
            return None
        path, _, fragment = address.partition("#")
        path = _decoded(path.partition("?")[0])
        folder = "" if path.startswith("/") else posixpath.dirname(self._paths[source])
        relative = path_in_book(self._folder / folder / path.lstrip("/"), self._folder)
        if chapter := self._chapter(relative) if path else self._paths[source]:
            return self._heading(chapter, _decoded(fragment), source, span)
        asset = self._attachment(relative, path, span)
        return asset and _with_fragment(asset, address)

    def wiki_address(self, name: str, source: Source) -> str | None:
        """That of the file which Obsidian would find by this name."""
        return self._vault.address(name, self._paths[source])

    def wiki_target(self, name: str, source: Source, span: Span) -> Anchor | Asset | str | None:
        """For Obsidian's `Page#Heading`. None, with no warning: it may be prose in brackets."""
        page, *headings = (part.strip() for part in name.split("#"))
        if chapter := self._vault.chapter(page, self._paths[source]):
            fragment = "".join(headings[-1:])
            anchors = self._anchors[chapter]
            return anchors.get(fragment) or anchors.get(heading_slug(fragment))
        address = self.wiki_address(page, source) if PurePosixPath(page).suffix else None
        count = len(self._diagnostics)
        target = self.target(address, source, span) if address else None
        self._diagnostics[count:] = (d for d in self._diagnostics[count:] if d.severity == "error")
        return target

    def _chapter(self, relative: str) -> str | None:
        """The file that a path means: itself, the source of its page, or a folder's front page."""
        stem = relative.removesuffix(".html")
        names = [relative, *(stem + suffix for suffix in MARKDOWN)]
        if found := next((name for name in names if name in self._anchors), None):
            return found
        fronts = [f"{relative}/{front}.md".removeprefix("./").lower() for front in FRONT_PAGES]
        return next(filter(None, map(self._any_case.get, fronts)), None)

    def _heading(self, chapter: str, fragment: str, source: Source, span: Span) -> Anchor | None:
        anchors = self._anchors[chapter]
        if found := anchors.get(fragment) or anchors.get(fragment.lower()):
            return found
        if fragment.lower() == "top":  # which a browser knows without being told
            return self._heading(chapter, "", source, span)
        meant = self._guesses.nearest(fragment, anchors)
        hints: list[str] = [did_you_mean(f"#{meant}", f"#{fragment}")] if meant else []
        hints += [
            f"`{name}` has one: link to `{self._way(source, name)}#{fragment}`"
            for name in self._holders[fragment][:2]
        ]
        place = "this file" if chapter == self._paths[source] else f"`{chapter}`"
        self._refuse("dead-link", f"{place} has no heading {quoted('#' + fragment)}", span, *hints)
        return None

    def _way(self, source: Source, chapter: str) -> str:
        return posixpath.relpath("/" + chapter, "/" + posixpath.dirname(self._paths[source]))

    def _attachment(self, relative: str, typed: str, span: Span) -> Asset | None:
        path = find_file(self._folder, relative)
        hints = self._case.hints(self._folder, relative)
        if path is None or not path.is_file():
            cause = "does not exist" if path is None else "is a folder with no index.md"
            if not hints and (meant := self._guesses.nearest(relative, self._anchors)):
                hints.append(did_you_mean(meant, relative))
        elif path.suffix.lower() in MARKDOWN:
            cause = "is not a chapter of this book"
        elif path.suffix.lower() in _WEB_PAGES:
            cause = "is a web page, which a book does not publish"
        elif self._is_refused(path, span):
            return None
        else:
            self._diagnostics += self._case.check(self._folder, relative, span)
            try:
                is_active = bool(re.fullmatch(_ACTIVE_FILES, suffix_of(path)))
                asset = self.assets.add(path, is_image=False, as_text=is_active)
                if is_active:
                    message = f"{quoted(typed, 80)} could run a script, so it is published as text"
                    self._refuse("renamed-file", message, span, f"readers get `{asset.name}`")
                return asset
            except (FileError, BadImage) as error:
                cause = f"cannot be published: {_cause(error)}"
        self._refuse("dead-link", f"{quoted(typed, 80)} {cause}", span, *hints)
        return None

    def image(self, address: str, folder: Path, span: Span) -> Asset | None:
        """None, with an error, unless it is a real image. `/` stands for the book's folder."""
        if address[:5].lower() == "data:":
            try:
                return self.assets.add_embedded(address)
            except BadImage as error:
                self._refuse("bad-image", f"cannot use this `data:` image: {error}", span)
                return None
        address = address[: _LONGEST_ADDRESS + 1]
        if address.startswith("/"):
            address, folder = posixpath.normpath(address.lstrip("/")), self._folder
        typed = _decoded(address)
        if _SCHEME.match(address) or re.match(r"/|[A-Za-z]:", typed):
            self._refuse("bad-image", f"{quoted(typed)} is not a relative path to an image", span)
            return None
        is_whole = find_file(folder, typed)
        name = typed if is_whole else _decoded(re.split("[?#]", address)[0])
        path = find_file(folder, name)
        if path is None or not typed:
            hints = self._case.hints(folder, name) or ["the path starts from this file's folder"]
            message = f"the image {quoted(typed, 80)} does not exist"
            self._refuse("missing-image", message, span, *hints)
            return None
        if self._is_refused(path, span):
            return None
        self._diagnostics += self._case.check(folder, name, span)
        try:
            asset = self.assets.add(path, is_image=True)
        except (FileError, BadImage) as error:
            self._refuse("bad-image", f"cannot use {quoted(typed, 80)}: {_cause(error)}", span)
            return None
        return asset if is_whole else _with_fragment(asset, address)


def _with_fragment(asset: Asset, address: str) -> Asset:
    fragment = address.partition("#")[2]
    return replace(asset, fragment=f"#{fragment}") if fragment else asset


def _cause(error: FileError | BadImage) -> str:
    return error.diagnostic.message if isinstance(error, FileError) else str(error)


def _decoded(part: str) -> str:
    """markdown-it percent-encodes an address, and its slashes may be Windows's."""
    return unicodedata.normalize("NFC", unquote(part)).replace("\\", "/")


def _anchors(outline: Outline) -> dict[str, Anchor]:
    root, *sections = outline.sections
    slugs, githubs = Slugs(), Slugs()
    anchors = {
        githubs.take(heading_slug(text)): section.anchor
        for section, text in untagged_headings(outline).items()
    }
    anchors |= {section.anchor.id: section.anchor for section in sections if "<" in section.text}
    anchors |= {heading_slug(root.text): root.anchor}
    anchors |= {slugs.take(heading_slug(section.text)): section.anchor for section in sections}
    anchors |= {section.own_id: section.anchor for section in sections if section.own_id}
    return anchors | {"": root.anchor}
