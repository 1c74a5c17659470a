"""Check a whole book."""

from collections.abc import Iterator
from dataclasses import replace
from os import PathLike
from pathlib import Path

from donimoes_docs.book.model import Book
from donimoes_docs.book.reading import read_book
from donimoes_docs.check.follow_on_faults import without_follow_on_faults
from donimoes_docs.check.report import Report
from donimoes_docs.check.verdicts.attempts import with_attempts_judged
from donimoes_docs.check.verdicts.examples import judge_example
from donimoes_docs.check.verdicts.house_rules import house_rule_faults
from donimoes_docs.check.verdicts.problems import judge_problems, misspelt_hooks
from donimoes_docs.check.verdicts.repeats import repeated_problems
from donimoes_docs.check.verdicts.unfenced_examples import unfenced_examples
from donimoes_docs.check.verdicts.uniqueness import second_answers
from donimoes_docs.diagnostics import Diagnostic


def check_book(
    source: str | PathLike[str] = "rules",
    *,
    strict: bool = False,
    solve: bool = False,
    seconds: float | None = None,
    cache: str | PathLike[str] | None = None,
) -> Report:
    """Check a markdown file or a folder, as `donimoes check` does. Faults are in the report.

    With `solve`, also search each problem for its shortest solution, for `seconds` at most.
    What is found is remembered in the folder `cache`.
    """
    report = check(read_book(Path(source)), strict=strict)
    if solve:
        from donimoes_docs.check.proofs.cache import ProofCache
        from donimoes_docs.check.proofs.proving import search_problems

        proofs = ProofCache(Path(cache), report.book.sources) if cache else None
        return search_problems(report, seconds, None, proofs)
    return report


def check(book: Book, *, strict: bool = False) -> Report:
    report = _check(book, strict)
    if not book.without_drafts:
        return report
    published = _check(book.without_drafts, strict)
    return replace(report, without_drafts=published).adding(_needing_drafts(report, published))


def _needing_drafts(whole: Report, published: Report) -> Iterator[Diagnostic]:
    """The faults that leaving the drafts out causes, such as a link that leads into one."""
    known = {(each.code, each.span) for each in whole.diagnostics}
    for each in published.diagnostics:
        # A draft's line in the table of contents just waits for it.
        if (each.code, each.span) not in known and each.code != "bad-contents":
            yield replace(each, hints=("this needs a draft, and no draft is published",))


def _check(book: Book, strict: bool) -> Report:
    diagnostics = [*book.diagnostics, *unfenced_examples(book), *house_rule_faults(book)]
    book = with_attempts_judged(book, diagnostics)
    verdicts = judge_problems(book, diagnostics)
    examples = {block: judge_example(book.catalogue, block, diagnostics) for block in book.examples}
    diagnostics += misspelt_hooks(book)
    diagnostics += repeated_problems(verdicts)
    diagnostics += second_answers(book, verdicts)
    return Report(book, verdicts, examples, strict=strict).adding(
        without_follow_on_faults(book, diagnostics)
    )
