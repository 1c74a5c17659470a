"""Which of a reader's tiles or marks are wrong, whatever order they were made in."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from donimoes_docs.engine.budget import Budget
from donimoes_docs.messages import Message, listing, plural

Made = TypeVar("Made")

_MOST_NAMED = 3
# One search that is hard to settle must not use up the time of the rest.
_SECONDS_FOR_A_TRY = 0.4


def mistakes_among(
    made: Sequence[Made],
    trusted: set[Made],
    can_finish: Callable[[list[Made], Budget], object],
    budget: Budget,
) -> list[Made]:
    """What to take back, so that the rest is part of an answer.

    `trusted` is part of an answer that is known. A problem may have others, so whatever differs
    from that one still stays if the reader `can_finish` with it. If there is no time to tell,
    only one thing is taken back.
    """

    def can_stay(kept: list[Made]) -> bool:
        turn = Budget(_SECONDS_FOR_A_TRY, progress=budget.progress, memory=budget.memory)
        return not budget.is_late and bool(can_finish(kept, turn))

    doubted = [each for each in made if each not in trusted]
    if len(doubted) < 2:
        return doubted
    for slip in reversed(made):
        if can_stay([each for each in made if each != slip]):
            return [slip]
    kept = [each for each in made if each in trusted]
    for each in doubted:
        if can_stay([*kept, each]):
            kept.append(each)
    wrong = [each for each in doubted if each not in kept]
    return wrong[-1:] if budget.is_late else wrong


def taking_back(verdict: str, names: Sequence[str]) -> Message:
    """The words of a hint that points to the mistakes with these names."""
    if len(names) <= _MOST_NAMED:
        return Message("{verdict} Take back {pieces}.", verdict=verdict, pieces=listing(names))
    return plural(
        "{verdict} Take back the {count} that is marked.",
        "{verdict} Take back the {count} that are marked.",
        len(names),
        verdict=verdict,
    )
