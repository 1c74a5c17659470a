"""Cover a shape one domino at a time, and take back any that breaks a condition."""

from collections import Counter
from collections.abc import Iterator, Sequence

from donimoes_docs.diagram.model import Square
from donimoes_docs.engine.budget import Budget, Outcome
from donimoes_docs.engine.puzzle.layout import Domino, Layout, spare_tiles
from donimoes_docs.puzzles.classics.conditions import Condition, first_broken
from donimoes_docs.tiles import full_set


def solve(
    squares: Sequence[Square], highest: int, conditions: Sequence[Condition], budget: Budget
) -> Outcome:
    """Each of the `squares` must come before the ones below it and to its right."""
    stack: list[Iterator[Layout]] = [iter([Layout(())])]
    while stack:
        layout = next(stack[-1], None)
        if layout is None:
            stack.pop()
        elif not budget.spend():
            return Outcome("out-of-budget", budget.states)
        elif not first_broken(conditions, layout.numbers):
            if len(layout.numbers) == len(squares):
                return Outcome("solved", budget.states, str(layout.draw()))
            stack.append(_one_more(layout, squares, highest))
    return Outcome("unsolvable", budget.states)


def _one_more(layout: Layout, squares: Sequence[Square], highest: int) -> Iterator[Layout]:
    """Each way to cover the first empty square with a domino that is left."""
    empty = [square for square in squares if square not in layout.numbers]
    x, y = empty[0]
    # Numbers that are left to the end clash with themselves, so spend them evenly.
    shown = Counter(layout.numbers.values())
    tiles = spare_tiles(layout, full_set(highest))
    tiles.sort(key=lambda tile: shown[tile.low] + shown[tile.high])
    for second in filter(empty.__contains__, [(x, y - 1), (x + 1, y)]):
        for low, high in tiles:
            for numbers in dict.fromkeys([(low, high), (high, low)]):
                yield Layout((*layout.dominoes, Domino((x, y), second, numbers)))
