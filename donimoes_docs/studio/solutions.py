"""Search for a problem's solution, and write one into the editor's text."""

from donimoes_docs.book.model import Problem
from donimoes_docs.book.nodes import DiagramBlock
from donimoes_docs.book.text.source import Excerpt
from donimoes_docs.check.filling import solution_block
from donimoes_docs.check.report import Report, Verdict
from donimoes_docs.diagram.text.parsing import parse_diagram
from donimoes_docs.engine.budget import Budget
from donimoes_docs.engine.puzzle.notation import wrap_solution
from donimoes_docs.engine.search import shortest
from donimoes_docs.plugins.crashes import PluginError
from donimoes_docs.publish.edition.lowering.pointers import problem_key
from donimoes_docs.studio import Json, workspace
from donimoes_docs.studio.editor_text import INDENT, EditorText, fence_data

# A phone's browser ends a page that takes much more.
_MOST_BYTES = 300_000_000

_stopped: set[str] = set()


class _Stopped(BaseException):
    """It is no `Exception`, which a plug-in's solver might catch."""


def solve(request: Json) -> Json:
    """Search for `seconds`, or until the search of this `id` is stopped."""

    def heed(_: int) -> None:
        if request["id"] in _stopped:
            raise _Stopped

    budget = Budget(request["seconds"], progress=heed, memory=_MOST_BYTES)
    board, puzzles = parse_diagram(request["board"]), workspace.current().catalogue().puzzles
    try:
        with puzzles.using(request["puzzle"], shortest.NoSolverError) as puzzle:
            outcome = shortest.solve(puzzle, puzzle.start(board), budget, board)
    except _Stopped:
        return {"status": "stopped"}
    except shortest.NoSolverError as error:
        return {"refusal": f"this puzzle cannot be searched, since {error}"}
    except PluginError as error:
        return {"refusal": str(error)}
    return {"status": outcome.status, "solution": outcome.solution}


def stop(request: Json) -> Json:
    """On a server, this comes while the search runs. A browser ends the search's worker."""
    _stopped.add(request["id"])
    return {}


def write(request: Json) -> Json:
    """The edit that gives a problem its `solution`, in whichever chapter holds the old one.

    The problem is known by its `key`, and from any twin by its `line`. The result is checked first.
    """
    chapter, texts = request["chapter"], request["texts"]
    report = workspace.checked(chapter, texts)
    if not (verdict := _verdict(report, request)):
        return {"refusal": "the problem has been changed meanwhile"}
    problem = verdict.problem
    span = problem.solutions[0].span if problem.solutions else problem.heading.span
    if not (holder := workspace.current().chapter_of(span.file)):
        return {"refusal": f"its solution is in {span.file}, outside the book's folder"}
    if holder not in texts:
        texts[holder] = workspace.on_disk().read({"chapter": holder})["text"]
    text = EditorText(texts[holder])
    if edit := _edit(report, problem, request["solution"].rstrip("\n"), text):
        edited = text.between(0, edit["from"]) + edit["insert"] + text.between(edit["to"])
        after = workspace.checked(chapter, texts | {holder: edited})
        if (verdict := _verdict(after, request)) and verdict.status == "verified":
            return {"chapter": holder, "before": texts[holder], "edit": edit}
    return {"refusal": f"it would not be read where it belongs, so type it: {request['solution']}"}


def _verdict(report: Report, request: Json) -> Verdict | None:
    def distance(verdict: Verdict) -> tuple[bool, int]:
        span = verdict.problem.heading.span
        is_elsewhere = workspace.current().chapter_of(span.file) != request["chapter"]
        assert verdict.problem.board
        return is_elsewhere, abs((verdict.problem.board.span.line or 0) - request["line"])

    posed = (each for each in report.verdicts if isinstance(each.problem.board, DiagramBlock))
    twins = [each for each in posed if problem_key(each.problem) == request["key"]]
    return min(twins, key=distance, default=None)


def _edit(report: Report, problem: Problem, solution: str, text: EditorText) -> Json | None:
    if not problem.solutions:
        line, lines = solution_block(report.book, problem, solution)
        return _lines(text.end_of(line), text.end_of(line), "", lines)
    old = problem.solutions[0]
    is_moves = isinstance(old.answer, Excerpt)
    excerpt = old.answer if isinstance(old.answer, Excerpt) else old.answer.excerpt
    opening = old.span if isinstance(old.answer, Excerpt) else old.answer.span
    if fence := fence_data(opening, excerpt, text):
        lines = (wrap_solution(solution) if is_moves else solution).split("\n")
        if "lacks" in fence:  # It is indented, and its `from` is past the line end before it.
            return _lines(fence["from"] - 1, fence["to"], fence["margin"] + INDENT, lines)
        return _lines(fence["from"], fence["to"], fence["margin"], lines)
    # Moves in running text. Their label and their markup were made spaces in the excerpt.
    if not (is_moves and (moves := excerpt.text.strip())):
        return None
    start = excerpt.text.index(moves)
    ends = (text.range(excerpt.span_of(at, at + 1)) for at in (start, start + len(moves) - 1))
    insert = solution.replace("\n", " ")
    return {"from": next(ends)["from"], "to": next(ends)["to"], "insert": insert}


def _lines(start: int, end: int, margin: str, lines: list[str]) -> Json:
    return {
        "from": start,
        "to": end,
        "insert": "".join(f"\n{margin}{s}".rstrip(" ") for s in lines),
    }
