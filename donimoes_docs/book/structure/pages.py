"""Decide which headings open pages, and give every heading its anchor."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from donimoes_docs.book.files.chapter_files import FRONT_PAGES
from donimoes_docs.book.nodes import HOME, Anchor
from donimoes_docs.book.structure.headings import title_key
from donimoes_docs.book.structure.outline import Outline
from donimoes_docs.book.structure.section import Section
from donimoes_docs.book.text.slugs import Slugs, file_slug, heading_slug
from donimoes_docs.diagnostics import Diagnostic, quoted

_WORDS = "text", "code_inline", "tile"


@dataclass(eq=False)
class PagePlan:
    """The first section is the page's title. `silent` sections add their blocks but no heading.

    `part` is the section, or the name of the folder, that groups this page with others.
    """

    sections: list[Section]
    part: Section | str | None = None
    silent: list[Section] = field(default_factory=list)
    slug: str = ""


def home_of(outlines: list[Outline]) -> Outline | None:
    """The file that opens the book, if one does."""
    for first in outlines[:1]:
        is_front = first.stem.lower() in FRONT_PAGES and "/" not in first.source.relative
        if len(outlines) == 1 or is_front:
            return first
    return None


def lay_out_pages(
    outlines: list[Outline], title: str, diagnostics: list[Diagnostic]
) -> list[PagePlan]:
    """The first page has the slug HOME only if a file opens the book. `title` is the book's."""
    pages: list[PagePlan] = []
    slugs = Slugs.for_pages()
    folder_titles: dict[str, str] = {}
    stems = Counter(file_slug(outline.stem, "") for outline in outlines)
    for outline in outlines:
        path = PurePosixPath(outline.source.relative)
        is_front = outline.stem.lower() in FRONT_PAGES
        is_home = outline is home_of(outlines)
        if is_home and len(outline.sections) == 1:
            outline.sections[0].text = outline.sections[0].text or title
        own = list(_split(outline, is_alone=len(outlines) == 1, is_home=is_home))
        untagged = untagged_headings(outline)
        for page in own:
            wanted = file_slug(page.sections[0].text, "chapter")
            if page is own[0] and outline.sections[0] in (*page.sections, *page.silent):
                wanted = _file_slug(path, is_front, stems) or wanted
            page.slug = HOME if is_home and page is own[0] else slugs.take(wanted)
            if len(path.parts) > 1 and page.part is None and page.slug != HOME:
                front = own[0].sections[0].text if is_front and len(path.parts) == 2 else ""
                page.part = folder_titles.setdefault(path.parts[0], front or _named(path.parts[0]))
            _give_anchors(page, untagged, diagnostics)
        pages += own
    return pages


def untagged_headings(outline: Outline) -> dict[Section, str]:
    """The text that GitHub makes each heading's id from. It has no tag, and no image's alt text."""
    return {
        section: "".join(each.content for each in heading.tokens if each.type in _WORDS)
        for heading, section in outline.section_of.items()
    }


def _file_slug(path: PurePosixPath, is_front: bool, stems: Counter[str]) -> str:
    """The file's name, with its folder where the name alone would not do."""
    if is_front:
        return file_slug(str(path.parent), "")
    stem = file_slug(path.stem, "")
    return stem if stems[stem] == 1 else file_slug(str(path.with_suffix("")), "")


def _named(file_name: str) -> str:
    """`02_board-games` reads as "Board games"."""
    words = file_name.replace("_", " ").replace("-", " ").split()
    text = " ".join(words[1:] if len(words) > 1 and words[0].isdigit() else words) or file_name
    return text[:1].upper() + text[1:]


def _split(outline: Outline, is_alone: bool, is_home: bool) -> Iterator[PagePlan]:
    root, *sections = outline.sections
    lead = _title_heading(root, is_home)
    page = PagePlan([lead], silent=[root]) if lead else PagePlan([root])
    if lead:
        sections.remove(lead)
        lead.description = root.description
        lead.stands_for = root
    top = [s for s in sections if not s.is_nested and not s.is_contents]
    level = min((section.level for section in top), default=0)
    top = [section for section in top if section.level == level]
    is_titled = bool(lead or root.text)
    is_long = (is_alone or (level == 1 and len(top) > 1)) and _are_chapters(top, 1)
    is_long = not (lead or root).puzzle and (
        is_long or (level == 1 and not is_titled and not is_home)
    )
    if not is_titled:
        root.text = sections[0].text if is_home and sections else _named(outline.stem)

    parts = {section for section in top if is_long and _is_part(section)}
    part = None
    pages = [page]
    for section in sections:
        opener = pages[-1].sections[0]
        is_top = is_long and section.level == level
        in_part = section.parent in parts and section.level == level + 1
        if section.is_nested or section.is_contents:
            pages[-1].sections.append(section)
        elif is_top or in_part or _is_puzzle_chapter(section) or _ends(opener, section):
            part = (section if section in parts else None) if is_top else part
            pages.append(PagePlan([section], part))
        else:
            pages[-1].sections.append(section)

    carried: list[Section] = []
    for each in pages:
        first = each.sections[0]
        is_bare = len(each.sections) == 1 and first.is_empty and each is not pages[-1]
        if is_bare and (first in parts or (first is root and not is_titled and not is_home)):
            carried.append(first)
        else:
            each.silent += carried
            carried = []
            yield each


def _title_heading(root: Section, is_home: bool) -> Section | None:
    """The heading that is the whole file's title, where the front matter gives no other."""
    first = root.children[0] if root.children else None
    if first is None or first.is_nested or first.is_contents:
        return None
    if root.text:
        return first if root.is_empty and title_key(first.text) == title_key(root.text) else None
    if len(root.children) == 1:
        return first if root.is_empty or first.level == 1 else None
    is_one_chapter = not is_home and all(child.level > 1 for child in root.children)
    is_one_of_a_series = root.puzzle or first.problem_name
    return first if is_one_chapter and root.is_empty and not is_one_of_a_series else None


def _are_chapters(sections: list[Section], needed: int) -> bool:
    """Whether these siblings look like puzzles and games, and not like the steps of one."""
    if any(section.own_puzzle and not section.is_classic for section in sections):
        return True
    return sum(bool(section.children) for section in sections) >= needed


def _is_part(section: Section) -> bool:
    children = [child for child in section.children if child.level == section.level + 1]
    if section.puzzle or section.is_in_solutions or any(c.problem_name for c in children):
        return False
    # A game's `### Problems` has headings under it, but is no chapter.
    children = [c for c in children if c.own_puzzle or not any(g.problem_name for g in c.children)]
    if section.is_empty and section.level == 1:
        return _are_chapters(children, 1) or len(children) == 1
    return _are_chapters(children, max(2, (len(children) + 1) // 2))


def _is_puzzle_chapter(section: Section) -> bool:
    """A puzzle with problems has a page of its own, however deep its heading is."""
    if not section.own_puzzle or section.problem_name or (section.parent and section.parent.puzzle):
        return False
    return section.holds_problems


def _ends(opener: Section, section: Section) -> bool:
    """Whether the section is past the end of a page. "Dominosa Strategy" stays with "Dominosa"."""
    if opener.parent is None or section.level > opener.level:
        return False
    if not _is_puzzle_chapter(opener):
        return False
    is_about = title_key(section.text).startswith(title_key(opener.text) + " ")
    return section.level < opener.level or not is_about


def _give_anchors(
    page: PagePlan, untagged: dict[Section, str], diagnostics: list[Diagnostic]
) -> None:
    """Ids are numbered within their page, so they stay the same when chapters move."""
    chosen: dict[str, Section] = {}
    for section in page.sections:
        if section.own_id and chosen.setdefault(section.own_id, section) is not section:
            message = f"another heading on this page has the id {quoted(section.own_id)}"
            diagnostics.append(
                Diagnostic("bad-attribute", message, section.span, may_suit_a_host=True)
            )
            section.own_id = ""
    ids = Slugs(chosen)
    title, *rest = page.sections
    for section in page.sections:
        text = untagged.get(section, section.text) if "<" in section.text else section.text
        slug = section.own_id or ids.take(heading_slug(" ".join(text.split())) or "section")
        section.anchor = Anchor(page.slug, slug)
    on_page = set(page.sections)
    for section in rest:
        parent = section.parent if section.parent in on_page else title
        section.depth = min(6, (parent or title).depth + 1)
    for section in page.silent:
        section.anchor = title.anchor
