"""Play a printed solution against a puzzle's rules."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from donimoes_docs.diagnostics import Mend
from donimoes_docs.diagram.model import Square
from donimoes_docs.engine.puzzle.notation import COUNT, MOST_STEPS
from donimoes_docs.engine.puzzle.puzzle import MovePuzzle, Step, Total, legal_moves
from donimoes_docs.engine.refusal import Refusal, Typo
from donimoes_docs.messages import Message, listing, plural

_MOST_HINTED = 24
# On the largest board, trying a move takes some milliseconds, and there may be thousands.
_MOST_TRIED = 1_000
_LONGEST_COUNT = 80


class Played(NamedTuple):
    """One move, the printed step that it is part of, and the state after it."""

    step: Step[Any]
    state: Hashable


class Failure(NamedTuple):
    """The first fault of a solution, at `text[start:end]`. `step` counts printed steps from 1."""

    code: str
    message: str
    start: int
    end: int
    step: int | None = None
    hints: tuple[str, ...] = ()
    cells: tuple[Square, ...] = ()
    attempt: Any = None
    is_typo: bool = False
    mends: tuple[Mend, ...] = ()


@dataclass(frozen=True)
class Replay:
    """The moves that were legal, and what stopped them. `steps` has the printed step of each."""

    puzzle: MovePuzzle[Any, Any]
    text: str
    start: Hashable
    steps: tuple[Step[Any], ...]
    last: Hashable
    failure: Failure | None

    @property
    def moves(self) -> int:
        return sum(step.counted for step in self.steps)

    @property
    def played(self) -> Iterator[Played]:
        """The moves are played again, since a long solution's states would fill the memory."""
        state = self.start
        for step in self.steps:
            state = self.puzzle.play(state, step.move)
            yield Played(step, state)


class _Advice(NamedTuple):
    """A hint, and the legal moves that it tells of."""

    hint: str
    moves: list[str]


def read_solution(puzzle: MovePuzzle[Any, Any], text: str) -> list[Step[Any] | Total]:
    """A count at its end, as in `12R (1 move)`, is a claim, unless the notation reads it."""
    items = _parsed(puzzle, text)
    count = COUNT.search(text, max(0, len(text) - _LONGEST_COUNT))
    if count and any(isinstance(each, Step) and isinstance(each.move, Refusal) for each in items):
        return [*_parsed(puzzle, text[: count.start()]), Total(int(count[1]), *count.span(1))]
    return items


def _parsed(puzzle: MovePuzzle[Any, Any], text: str) -> list[Step[Any] | Total]:
    parsed: object = puzzle.parse(text)
    items: list[Any] = list(parsed) if isinstance(parsed, Iterable) else [parsed]
    # A plug-in's moves that were passed over here would go unchecked.
    if not all(isinstance(item, Step | Total) for item in items):
        raise TypeError("`parse` must return a list of Step, as `read_steps` does")
    return items


def replay(
    puzzle: MovePuzzle[Any, Any], start: Hashable, text: str, *, to_goal: bool = True
) -> Replay:
    """With `to_goal`, the play must end at the goal. Passing through it is not enough."""
    items = read_solution(puzzle, text)
    steps = [item for item in items if isinstance(item, Step)]
    if len(steps) > MOST_STEPS:
        return Replay(puzzle, text, start, (), start, _too_long(steps[MOST_STEPS]))
    played: list[Step[Any]] = []
    last, failure = _play(puzzle, start, steps, played)
    moves = sum(step.counted for step in played)
    if failure is None and to_goal and not puzzle.is_solved(last):
        message = plural(
            "after {count} move, the goal is not reached",
            "after {count:,} moves, the goal is not reached",
            moves,
        )
        if lacking := puzzle.lacks(last):
            message = Message("{failure}: {reason}", failure=message, reason=lacking)
        at = (steps[-1].start, steps[-1].end) if steps else (0, 0)
        failure = Failure("goal-not-reached", message, *at, hints=(_advice(puzzle, last).hint,))
    for total in items:
        if failure is None and isinstance(total, Total) and total.moves != moves:
            message = plural(
                "the solution takes {count} move, not {claimed}",
                "the solution takes {count:,} moves, not {claimed}",
                moves,
                claimed=total.moves,
            )
            mends = (Mend(str(moves), str(total.moves)),)
            failure = Failure("wrong-claim", message, total.start, total.end, mends=mends)
    return Replay(puzzle, text, start, tuple(played), last, failure)


def _too_long(step: Step[Any]) -> Failure:
    message = Message("the solution goes on past the limit of {most:,} steps here", most=MOST_STEPS)
    return Failure("too-large", message, step.start, step.end)


def _play(
    puzzle: MovePuzzle[Any, Any], state: Hashable, steps: list[Step[Any]], played: list[Step[Any]]
) -> tuple[Hashable, Failure | None]:
    """The last state reached. A step joins `played` once for each move that it makes."""
    number = 0
    for step in steps:
        number += step.counted
        for done in range(step.repeat):
            if len(played) == MOST_STEPS:
                return state, _too_long(step)
            after = step.move if isinstance(step.move, Refusal) else puzzle.play(state, step.move)
            if isinstance(after, Refusal):
                return state, _refused(step, number, done, after, _advice(puzzle, state))
            if after is None:
                raise TypeError(
                    f"`play` must return a state or a Refusal, and gave None for {step.move}"
                )
            state = after
            played.append(step)
    return state, None


def _refused(step: Step[Any], number: int, done: int, refusal: Refusal, advice: _Advice) -> Failure:
    """The step of that `number` is refused once `done` of its repeats have been played."""
    if isinstance(step.move, Refusal):
        code = "unreadable-move"
    else:
        code = "illegal-move" if step.counted else "goal-not-reached"
    reason = refusal.reason
    if step.repeat > 1:
        reason = Message(
            "{reason} (repeat {number} of {total})",
            reason=reason,
            number=done + 1,
            total=step.repeat,
        )
    return Failure(
        code,
        reason,
        step.start,
        step.end,
        step=number if step.counted else None,
        hints=(advice.hint,),
        cells=refusal.cells,
        attempt=refusal.attempt,
        is_typo=isinstance(refusal, Typo),
        mends=tuple(map(Mend, advice.moves)) if step.counted and not done else (),
    )


def _advice(puzzle: MovePuzzle[Any, Any], state: Hashable) -> _Advice:
    names = list(dict.fromkeys(map(str, legal_moves(puzzle, state, _MOST_TRIED))))
    has_untried = bool(list(islice(puzzle.candidates(state), _MOST_TRIED, _MOST_TRIED + 1)))
    return _Advice(_hint(names, has_untried), names[:_MOST_HINTED])


def _hint(names: list[str], has_untried: bool) -> str:
    if has_untried:
        if not names:
            return Message("there are too many moves to try here")
        return Message("the legal moves here include {moves}", moves=listing(names[:_MOST_HINTED]))
    if not names:
        return Message("no move is legal here")
    if len(names) == 1:
        return Message("the only legal move here is {move}", move=names[0])
    if len(names) > _MOST_HINTED:
        more = len(names) - _MOST_HINTED + 1
        names = [*names[: _MOST_HINTED - 1], plural("{count} more", "{count} more", more)]
    return Message("the legal moves here are {moves}", moves=listing(names))
