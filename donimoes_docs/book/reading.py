"""Read a file or a folder as a Book."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from donimoes_docs.book.content.blocks import BlockReader
from donimoes_docs.book.content.fences import block_names
from donimoes_docs.book.content.links import Links
from donimoes_docs.book.content.stray_diagrams import stray_blocks
from donimoes_docs.book.files.chapter_files import (
    chapter_files,
    open_settings,
    open_source,
    readable,
)
from donimoes_docs.book.files.language import read_language
from donimoes_docs.book.files.privacy import PublicFiles
from donimoes_docs.book.markdown.front_matter import read_front_matter
from donimoes_docs.book.model import Book, Chapter
from donimoes_docs.book.nodes import HOME, Anchor, Block, made_heading
from donimoes_docs.book.problems.keyed_blocks import find_keyed_blocks
from donimoes_docs.book.problems.pairing import pair
from donimoes_docs.book.problems.passages import passages_of
from donimoes_docs.book.problems.scanning import scan
from donimoes_docs.book.settings.book_toml import Settings, find_setting
from donimoes_docs.book.structure.contents import describe_sections
from donimoes_docs.book.structure.outline import Outline, read_outline
from donimoes_docs.book.structure.pages import PagePlan, home_of, lay_out_pages
from donimoes_docs.book.structure.section import Section
from donimoes_docs.book.structure.vocabulary import understanding
from donimoes_docs.book.text.slugs import heading_slug
from donimoes_docs.book.text.source import Source
from donimoes_docs.diagnostics import Diagnostic, FileError, Span
from donimoes_docs.plugins.registry import Catalogue


def read_book(path: Path, output: Path | None = None, unsaved: Mapping[Path, str] = {}) -> Book:
    """Every fault becomes a diagnostic. `output` is a folder to leave out.

    `unsaved` has the text to read in place of some chapters' own.

    A file by itself takes nothing from `book.toml`, so reading one never runs an author's code.
    """
    diagnostics: list[Diagnostic] = []
    settings, toml, paths = Settings(path.parent), None, [path]
    if path.is_dir():
        settings, toml = open_settings(path, diagnostics)
        found = chapter_files(settings, toml, output, diagnostics)
        paths = list(PublicFiles(settings).among(found, diagnostics))
    if not paths and all(each.severity != "error" for each in diagnostics):
        message = "this folder holds no markdown file"
        hint = "`donimoes new FOLDER` starts a book"
        diagnostics.append(Diagnostic("empty-book", message, Span(readable(str(path))), (hint,)))
    sources = []
    for each in paths:
        try:
            sources.append(open_source(each, settings.folder, unsaved.get(each)))
        except FileError as error:
            diagnostics.append(error.diagnostic)
    if sources and not path.is_dir():
        settings = replace(settings, include=read_front_matter(sources[0], []).include)
    catalogue = None if path.is_dir() else _catalogue_of_one_file(path)
    book = read_sources(sources, settings, toml, [*diagnostics], catalogue)
    if not book.drafts:
        return book
    # Read again, as if the drafts were not there, so that no trace of them can be left.
    finished = [source for source in sources if source not in book.drafts]
    published = read_sources(finished, settings, toml, diagnostics, book.catalogue)
    return replace(book, without_drafts=published)


def _catalogue_of_one_file(path: Path) -> Catalogue:
    """It knows the ids of the plug-ins of the file's book, only to say why they are missing."""
    catalogue = Catalogue.of(path.parent)
    for folder in *path.parents, *path.absolute().parents:
        if (folder / "book.toml").is_file():
            settings, _ = open_settings(folder, [])
            return catalogue.withholding(readable(str(folder)), settings.puzzles, settings.games)
    return catalogue


def read_sources(
    sources: list[Source],
    settings: Settings,
    toml: Source | None,
    diagnostics: list[Diagnostic],
    catalogue: Catalogue | None = None,
) -> Book:
    """`catalogue` is that of an earlier reading with these settings, if there was one."""
    catalogue = catalogue or Catalogue.of(settings.folder, settings.puzzles, settings.games)
    outlines = []
    for source in sources:
        try:
            outlines.append(read_outline(source, catalogue, diagnostics))
        except FileError as error:
            diagnostics.append(error.diagnostic)
    tag, named_at = _language_tag(settings, toml, home_of(outlines))
    language = read_language(tag, PublicFiles(settings), named_at, diagnostics)
    with understanding(language):
        book = _book(
            sources, outlines, replace(settings, language=tag), toml, catalogue, diagnostics
        )
    own = (source for source, _ in language.own)
    drafts = tuple(outline.source for outline in outlines if outline.front.is_draft)
    return replace(book, language=language, sources=(*book.sources, *own), drafts=drafts)


def _language_tag(
    settings: Settings, toml: Source | None, home: Outline | None
) -> tuple[str, Span]:
    """With the place that names it."""
    tag, span = settings.language or "en", Span(readable(str(settings.folder)))
    if settings.language and toml:
        span = find_setting(toml, "language")
    elif not settings.language and home and home.front.values.get("language"):
        tag, span = home.front.values["language"], home.front.spans["language"]
    return tag.replace("_", "-"), span


def _book(
    sources: list[Source],
    outlines: list[Outline],
    settings: Settings,
    toml: Source | None,
    catalogue: Catalogue,
    diagnostics: list[Diagnostic],
) -> Book:
    pages = lay_out_pages(outlines, settings.title, diagnostics)
    public = PublicFiles(settings)
    contents = describe_sections(outlines, public, diagnostics)
    links = Links(public, outlines, diagnostics)
    cover = None
    if toml and settings.cover:
        cover = links.image(settings.cover, settings.folder, find_setting(toml, "cover"))
    back = None
    if toml and settings.print.back:
        back = links.image(settings.print.back, settings.folder, find_setting(toml, "back"))

    readers = [BlockReader(outline, links, diagnostics) for outline in outlines]
    for outline, reader in zip(outlines, readers, strict=True):
        diagnostics += stray_blocks(
            outline.source, outline.document, outline.front.end, block_names(catalogue)
        )
        reader.read()
    passages = {each: passages_of(each) for outline in outlines for each in outline.sections}
    boards, answers, doubtful = scan(passages)
    paired = pair(boards, answers, diagnostics)
    settings = _with_defaults(settings, outlines, pages)
    return Book(
        settings=settings,
        catalogue=catalogue,
        sources=(*filter(None, [toml]), *sources, *contents),
        chapters=_chapters(pages, settings.title) if pages else (),
        diagrams=tuple(diagram for reader in readers for diagram in reader.diagrams),
        examples=tuple(example for reader in readers for example in reader.examples),
        problems=paired.problems,
        orphans=paired.orphans,
        assets=links.assets.all,
        cover=cover,
        allowances=tuple(allowance for outline in outlines for allowance in outline.allowances()),
        diagnostics=tuple(diagnostics),
        back=back,
        attempts=paired.attempts,
        unanswered=paired.unanswered,
        unread=paired.unread,
        keyed_blocks=tuple(find_keyed_blocks(passages)),
        doubtful=tuple(doubtful),
    )


def _with_defaults(settings: Settings, outlines: list[Outline], pages: list[PagePlan]) -> Settings:
    """What `book.toml` leaves out comes from the first file."""
    front = outlines[0].front.values if pages and pages[0].slug == HOME else {}
    first_title = pages[0].sections[0].text if pages else ""
    return replace(
        settings,
        title=settings.title or first_title or readable(settings.folder.resolve().name),
        subtitle=settings.subtitle or front.get("subtitle", ""),
        author=settings.author or front.get("author", ""),
    )


def _chapters(pages: list[PagePlan], title: str) -> tuple[Chapter, ...]:
    chapters = []
    if pages[0].slug != HOME:
        anchor = Anchor(HOME, heading_slug(title) or "section")
        chapters.append(Chapter(made_heading(title, anchor, level=0), (), None))
    for page in pages:
        first, *rest = page.sections
        blocks: list[Block] = [block for each in (*page.silent, first) for block in each.blocks]
        for section in rest:
            blocks += [] if section.is_nested else [section.titled(), *section.blocks]
        part = page.part.titled() if isinstance(page.part, Section) else None
        if isinstance(page.part, str):
            before = chapters[-1].part if chapters else None
            is_same = before is not None and before.text == page.part
            part = before if is_same else made_heading(page.part, first.anchor, level=0)
        chapters.append(Chapter(first.titled(), tuple(blocks), first.source, part))
    return tuple(chapters)
