"""Check the pages of a MkDocs site that are about dominoes, and no others."""

import re
from collections.abc import Iterator
from dataclasses import replace

from donimoes_docs.book.markdown.comments import PERCENT_COMMENT
from donimoes_docs.book.model import Book
from donimoes_docs.book.nodes import Heading, InlineTile, TilesBlock, every
from donimoes_docs.book.problems.moves import is_meant_as_moves, is_move, is_written_in, words_of
from donimoes_docs.book.reading import read_sources
from donimoes_docs.book.settings.book_toml import Settings
from donimoes_docs.book.structure.headings import puzzle_titled, solutions_title
from donimoes_docs.book.structure.vocabulary import understanding
from donimoes_docs.book.text.source import Source
from donimoes_docs.check.checking import check
from donimoes_docs.check.report import Report
from donimoes_docs.diagnostics import Diagnostic
from donimoes_docs.publish.mkdocs.late_fences import OPENING, our_fences

_NAMES_RULES = re.compile(r"(?im)^#.*\{[^{}\n]*(?<![\w-])(?:puzzle|game) *=")
_LEFT_TO_MKDOCS = {
    "bad-contents", "bad-footnote", "bad-front-matter", "bad-image", "dead-link", "missing-alt",
    "missing-image", "remote-image", "unsafe-html", "unsafe-link", "wrong-case",
    "unsupported-markup", "private-file",
}  # fmt: skip
# Only a slip in something of ours gives one of these.
_SLIPS = {"unknown-puzzle", "diagram-in-text"}
# How the text of a block of ours starts: with a key, or with a row of a diagram.
_OUR_TEXT = re.compile(r"(?m)^[ >]*(?:[\w-]+: |[0-9?#][| ][0-9?#])")


def check_site(sources: list[Source], settings: Settings) -> Report:
    """A page of troubleshooting has problems and solutions too, so all are read to find ours."""
    report = check(read_sources(sources, settings, None, []))
    names = {*_pages_of_ours(report), *_pages_with_slips(report)}
    ours = [source for source in sources if source.name in names]
    if ours != sources:
        report = check(read_sources(ours, settings, None, [], report.book.catalogue))
    return replace(report, diagnostics=tuple(filter(_is_ours_to_report, report.diagnostics)))


def _is_ours_to_report(diagnostic: Diagnostic) -> bool:
    return not diagnostic.may_suit_a_host and diagnostic.code not in _LEFT_TO_MKDOCS


def stands_alone(source: Source, settings: Settings) -> bool:
    """Whether a page is drawn the same whatever the other pages say."""
    book = read_sources([source], settings, None, [])
    return not book.orphans and all(problem.puzzle for problem in book.problems)


def _pages_of_ours(report: Report) -> Iterator[str]:
    book = report.book
    for source in book.sources:
        if any(our_fences(source.text)) or _NAMES_RULES.search(source.text):
            yield source.name
        # The host would show this comment, and a solution in it that nothing has checked.
        if any(map(OPENING.search, PERCENT_COMMENT.findall(source.text))):
            yield source.name
    yield from (diagram.span.file for diagram in book.diagrams)
    yield from (example.span.file for example in book.examples)
    yield from (tiles.span.file for tiles in every(TilesBlock, book.blocks))
    yield from (problem.heading.span.file for problem in book.problems if problem.puzzle)
    for block in book.blocks:
        if any(every(InlineTile, [block])):
            yield block.span.file
    for block in every(Heading, book.blocks):
        if block.game or any(fact.key == "players" for fact in block.facts):
            yield block.span.file
    with understanding(book.language):
        titles = [(solutions_title(each.text), each.span) for each in every(Heading, book.blocks)]
    yield from (span.file for title, span in titles if puzzle_titled(title or ""))
    for verdict in report.verdicts:
        for solution, judgement in verdict.judgements.items():
            failure = judgement.replay and judgement.replay.failure
            if judgement.replay and not (failure and failure.code == "unreadable-move"):
                yield solution.span.file


def _pages_with_slips(report: Report) -> Iterator[str]:
    """A slip may hide every other sign that a page is ours, and its solutions would pass."""
    sources = {source.name: source for source in report.book.sources}
    fenced = {name for name, source in sources.items() if OPENING.search(source.text)}
    for fault in filter(_is_ours_to_report, report.faults):
        name, line = fault.span.file, fault.span.line or 1
        start = "\n".join(sources[name].lines[line - 1 : line + 2]) if name in sources else ""
        is_misnamed = fault.code == "unknown-block" and _OUR_TEXT.search(start)
        is_swallowed = fault.code == "unclosed-block" and name in fenced
        if fault.code in _SLIPS or is_misnamed or is_swallowed or _holds_moves(start, report.book):
            yield name


def _holds_moves(lines: str, book: Book) -> bool:
    """By their shape, or as a word in the notation of one of the site's puzzles."""
    puzzles = {each.puzzle for each in book.problems if each.puzzle in book.catalogue.puzzles}
    unlabelled = (re.sub(r"^.*:|^\W*[0-9]+[.)]", "", each) for each in re.split(r"[\n|]", lines))
    return any(map(is_meant_as_moves, unlabelled)) or any(
        is_written_in(book.catalogue, puzzle, word)
        for word in filter(is_move, words_of(lines))
        for puzzle in filter(None, puzzles)
    )
