"""A problem's grade as a reader sees it."""

from donimoes_docs.engine.puzzle.grades import GRADES
from donimoes_docs.messages import in_context, plural
from donimoes_docs.publish.edition.words import Words

_NAMES = {
    "easy": in_context("a problem's grade", "Easy"),
    "medium": in_context("a problem's grade", "Medium"),
    "hard": in_context("a problem's grade", "Hard"),
    "expert": in_context("a problem's grade", "Expert"),
}


def grade_text(grade: str, moves: int | None, words: Words) -> str:
    """`★★☆☆ Medium · 12 moves`. `moves` are those of a solution that has been verified."""
    stars = ("★" * (GRADES.index(grade) + 1)).ljust(len(GRADES), "☆")
    text = f"{stars} {words.text(_NAMES[grade])}"
    if moves is None:
        return text
    return f"{text} · {words.text(plural('{count} move', '{count:,} moves', moves))}"
