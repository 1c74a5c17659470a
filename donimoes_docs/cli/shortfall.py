"""Tell an author why `generate` fell short, and what to try."""

from collections.abc import Iterator

from donimoes_docs.diagnostics import counted
from donimoes_docs.engine.generating.generate import Batch, Request, takes_tiles
from donimoes_docs.engine.puzzle.puzzle import AnyPuzzle, has_moves
from donimoes_docs.messages import listing


def shortfall(puzzle: AnyPuzzle, request: Request, batch: Batch, seconds: float) -> str:
    wanted = counted(request.count, f"{request.grade or ''} problem".strip())
    why = _ending(puzzle, request, batch, seconds)
    if _lacks_the_grade(request, batch):
        why += f", and every problem was {listing(batch.grades, 'or')}"
    elif has_moves(puzzle) and batch.hardest and batch.hardest < request.moves:
        longest = f"longest {request.grade} one" if request.grade else "longest"
        why += f", and the {longest} took {counted(batch.hardest, 'move')}, not {request.moves:,}"
    remedies = [*_remedies(puzzle, request, batch)]
    advice = f" Try {listing(remedies, 'or')}." if remedies else ""
    return f"Found {len(batch.problems):,} of {wanted}: {why}.{advice}"


def _lacks_the_grade(request: Request, batch: Batch) -> bool:
    return bool(request.grade and batch.grades and request.grade not in batch.grades)


def _ending(puzzle: AnyPuzzle, request: Request, batch: Batch, seconds: float) -> str:
    tries = counted(batch.tries, "try", "tries")
    if batch.ended == "out-of-time":
        return f"time ran out after {seconds:g} s and {tries}"
    if batch.ended == "out-of-reach":
        is_length = has_moves(puzzle) and not _lacks_the_grade(request, batch)
        change = "longer" if is_length else "nearer to that grade"
        return f"the problems stopped getting {change} after {tries}"
    if request.shape:
        return "that shape stopped giving new layouts of tiles"
    return f"the double-{request.highest} set stopped giving new boards"


def _remedies(puzzle: AnyPuzzle, request: Request, batch: Batch) -> Iterator[str]:
    is_late = batch.ended == "out-of-time"
    if batch.problems:
        yield "a smaller --count"
    if is_late:
        yield "more --seconds"
    if request.grade:
        yield "another --grade"
    is_length = not request.grade or (batch.hardest or 0) < request.moves
    if has_moves(puzzle) and batch.hardest and request.moves > 1 and is_length:
        yield "fewer --moves"
    if takes_tiles(puzzle):
        yield "another --shape" if request.shape else "another number of --tiles"
    if request.highest < puzzle.SETS[-1] and not is_late and not request.grade:
        yield "a larger --set"
    elif len(puzzle.SETS) > 1:
        yield "another --set"
